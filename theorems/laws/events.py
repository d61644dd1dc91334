"""Events that are compared by what they say at each outcome."""

from proofkit import law

P = r"\mathbb{P}_{x \sim D}"

law("event_implies", r"\forall x \sim D: (p(x) \implies q(x))", rf"{P}(p(x)) \le {P}(q(x))")
law(
    "event_unless",
    r"\forall x \sim D: (\neg p(x) \implies q(x))",
    rf"1 - {P}(p(x)) \le {P}(q(x))",
    title="the complement",
)
law(
    "event_except",
    r"\forall x \sim D: (p(x) \land \neg q(x) \implies r(x))",
    rf"{P}(p(x)) - {P}(q(x)) \le {P}(r(x))",
    title="the union bound",
)
law(
    "all_within",
    r"S \ne \emptyset",
    rf"1 - {P}(t < \sup_{{y \in S}} (f(y, x) - g(y, x))) \le {P}(\forall y \in S: f(y, x) \le g(y, x) + t)",
    title="the complement",
)
