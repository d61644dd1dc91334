"""Suprema over sets."""

from proofkit import cases, chain, conclude, have, law, obtain, step, use, witness

INHABITED = r"S \ne \emptyset"
BOUNDED = r"\exists M: \forall x \in S: f(x) \le M"
MEMBERS = r"x \mapsto x \in S"

law(
    "finite_bounded",
    r"S \text{ finite}",
    BOUNDED,
    cases(
        {
            INHABITED: [
                obtain("y", r"y \in S \land (\forall x \in S: f(x) \le f(y))", by=use("finite_maximum", S="S", f="f")),
                witness("f(y)"),
            ],
            rf"\neg ({INHABITED})": [witness("0")],
        }
    ),
    role="backward",
)
law(
    "sup_member",
    [INHABITED, BOUNDED, r"y \in S"],
    r"f(y) \le \sup_{x \in S} f(x)",
    obtain("L", r"\forall x \in S: f(x) \le L"),
    have(r"\exists M: \forall x: (x \in S \implies f(x) \le M)", witness("L")),
    conclude(by=[use("sup_set", S="S", f="f"), use("sup_upper", p=MEMBERS, f="f", y="y")]),
    title="the supremum is an upper bound",
)
law(
    "sup_bound",
    [INHABITED, r"\forall x \in S: f(x) \le M"],
    r"\sup_{x \in S} f(x) \le M",
    conclude(by=[use("sup_set", S="S", f="f"), use("sup_least", p=MEMBERS, f="f", M="M")]),
)
law("sup_constant", INHABITED, r"\sup_{x \in S} c = c", obtain("y", r"y \in S"))
law(
    "sup_attained",
    [r"S \text{ finite}", INHABITED],
    r"\exists y \in S: (\sup_{x \in S} f(x)) = f(y)",
    obtain("z", r"z \in S \land (\forall x \in S: f(x) \le f(z))", by=use("finite_maximum", S="S", f="f")),
    have(r"\sup_{x \in S} f(x) = f(z)"),
    witness("z"),
)
law(
    "sup_monotone",
    [INHABITED, r"\exists M: \forall x \in S: g(x) \le M", r"\forall x \in S: f(x) \le g(x)"],
    r"\sup_{x \in S} f(x) \le \sup_{x \in S} g(x)",
    role="backward",
)
law(
    "sup_affine",
    [INHABITED, BOUNDED, r"0 \le c"],
    r"\sup_{x \in S} (c \cdot f(x) + d) = c \cdot (\sup_{x \in S} f(x)) + d",
    have(r"c \cdot f(y) + d \le c \cdot (\sup_{x \in S} f(x)) + d", assume=r"y \in S"),
    have(r"\exists M: \forall x \in S: c \cdot f(x) + d \le M", witness(r"c \cdot (\sup_{x \in S} f(x)) + d")),
    cases({"c > 0": [], "c = 0": [obtain("y", r"y \in S")]}),
)
law(
    "sup_image",
    [INHABITED, r"\exists M: \forall x \in S: f(g(x)) \le M"],
    r"\sup_{y \in \{g(x) : x \in S\}} f(y) = \sup_{x \in S} f(g(x))",
    have(r"f(y) \le \sup_{x \in S} f(g(x))", assume=r"y \in \{g(x) : x \in S\}"),
    have(r"\exists M: \forall y \in \{g(x) : x \in S\}: f(y) \le M", witness(r"\sup_{x \in S} f(g(x))")),
    have(r"f(g(z)) \le \sup_{y \in \{g(x) : x \in S\}} f(y)", have(r"g(z) \in \{g(x) : x \in S\}"), assume=r"z \in S"),
    role="simplify",
)
law(
    "sup_exp",
    [INHABITED, BOUNDED],
    r"\sup_{x \in S} e^{f(x)} = e^{\sup_{x \in S} f(x)}",
    have(r"e^{f(y)} \le e^{\sup_{x \in S} f(x)}", assume=r"y \in S"),
    have(r"\exists M: \forall x \in S: e^{f(x)} \le M", witness(r"e^{\sup_{x \in S} f(x)}")),
    have(r"0 < \sup_{x \in S} e^{f(x)}"),
    have(r"f(y) \le \log (\sup_{x \in S} e^{f(x)})", have(r"e^{f(y)} \le \sup_{x \in S} e^{f(x)}"), assume=r"y \in S"),
    chain(
        r"e^{\sup_{x \in S} f(x)} \le e^{\log (\sup_{x \in S} e^{f(x)})}",
        step(r"= \sup_{x \in S} e^{f(x)}"),
    ),
    role="simplify",
    title="exp is increasing",
)
law(
    "sup_of_large",
    [INHABITED, BOUNDED, r"\forall x \in S: c \le f(x)"],
    r"c \le \sup_{x \in S} f(x)",
    role="backward",
)
law(
    "sup_below_sum",
    [r"S \text{ finite}", INHABITED, r"\forall x \in S: 0 \le f(x)"],
    r"\sup_{x \in S} f(x) \le \sum_{x \in S} f(x)",
    role="step",
    title="a maximum is at most the sum",
)
law(
    "sup_add",
    [INHABITED, BOUNDED, r"\exists M: \forall x \in S: g(x) \le M"],
    r"\sup_{x \in S} (f(x) + g(x)) \le (\sup_{x \in S} f(x)) + \sup_{x \in S} g(x)",
    role="step",
    title="the supremum is subadditive",
)

CONDITION = [r"\exists x: p(x)", r"\exists M: \forall x: (p(x) \implies f(x) \le M)"]
BY_A_MEMBER = obtain("y", "p(y)"), conclude(by=use("sup_upper", p="p", f="f", y="y"))
law(
    "sup_at_least",
    [*CONDITION, r"\forall x: (p(x) \implies c \le f(x))"],
    r"c \le \sup_{x : p(x)} f(x)",
    *BY_A_MEMBER,
    role="backward",
)
law(
    "sup_above",
    [*CONDITION, r"\forall x: (p(x) \implies c < f(x))"],
    r"c < \sup_{x : p(x)} f(x)",
    *BY_A_MEMBER,
    role="backward",
)

INDICES = r"i \in \{a, \dots, b\}"
for name, extreme, event in (
    ("indicator_of_maximum", r"\sup", r"{} \le t".format),
    ("strict_indicator_of_maximum", r"\sup", "{} < t".format),
    ("indicator_of_minimum", r"\inf", r"t \le {}".format),
    ("strict_indicator_of_minimum", r"\inf", "t < {}".format),
):
    WHOLE = r"\mathbb{1}[" + event(f"({extreme}_{{{INDICES}}} f(i))") + "]"
    EACH = rf"\prod_{{i=a}}^b \mathbb{{1}}[{event('f(i)')}]"
    law(
        name,
        [r"a \in \mathbb{Z}", r"b \in \mathbb{Z}", r"a \le b"],
        f"{WHOLE} = {EACH}",
        chain(rf"{WHOLE} = \mathbb{{1}}[\forall {INDICES}: {event('f(i)')}]", step(f"= {EACH}", by="indicator_of_all")),
        role="step",
    )
