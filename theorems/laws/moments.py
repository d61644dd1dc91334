"""Powers under sums and expectations: the inequalities of Jensen, Lyapunov and Hölder."""

from proofkit import cases, chain, conclude, have, law, let, step, use

E = r"\mathbb{{E}}_{{x \sim D}}[{}]".format

law(
    "jensen_power",
    [r"1 \le p", r"\forall x \sim D: 0 \le f(x)"],
    rf"({E('f(x)')})^p \le {E('f(x)^p')}",
    let(f"m = {E('f(x)')}"),
    have(r"u^p + p u^{p - 1} \cdot (v - u) \le v^p", assume=["0 < u", r"0 \le v"]),
    cases(
        {
            "m = 0": [],
            "0 < m": [chain("m^p = " + E(r"m^p + p m^{p - 1} \cdot (f(x) - m)"), rf"\le {E('f(x)^p')}")],
        }
    ),
    role="step",
    title="Jensen's inequality",
)
law(
    "lyapunov",
    ["0 < a", r"a \le b", r"\forall x \sim D: 0 \le f(x)"],
    rf"({E('f(x)^a')})^{{1/a}} \le ({E('f(x)^b')})^{{1/b}}",
    chain(
        step(
            rf"({E('f(x)^a')})^{{b/a}} \le {E('(f(x)^a)^{b/a}')}",
            by=use("jensen_power", D="D", p="b/a", f=r"x \mapsto f(x)^a"),
        ),
        f"= {E('f(x)^b')}",
    ),
    chain(rf"({E('f(x)^a')})^{{1/a}} = (({E('f(x)^a')})^{{b/a}})^{{1/b}}", rf"\le ({E('f(x)^b')})^{{1/b}}"),
    role="step",
    title="Lyapunov's inequality",
)
law(
    "jensen_root",
    [r"0 < p \le 1", r"\forall x \sim D: 0 \le f(x)"],
    rf"{E('f(x)^p')} \le ({E('f(x)')})^p",
    have(rf"({E('f(x)^p')})^{{1/p}} \le {E('f(x)')}", by=use("lyapunov", D="D", a="p", b="1", f="f")),
    chain(rf"{E('f(x)^p')} = (({E('f(x)^p')})^{{1/p}})^p \le ({E('f(x)')})^p"),
    role="step",
    title="Jensen's inequality",
)
law("size_by_square", "", rf"{E('|f(x)|')} \le \sqrt{{{E('f(x)^2')}}}", role="step", title="Jensen's inequality")

CONJUGATE = ["1 < p", "1 < q", "1/p + 1/q = 1"]
law("young", [*CONJUGATE, r"0 \le a", r"0 \le b"], r"ab \le \frac{a^p}{p} + \frac{b^q}{q}")
law("power_of_quotient", ["0 < p", r"0 \le a", "0 < u"], r"(a/u)^p = \frac{a^p}{u^p}")
law(
    "young_scaled",
    [*CONJUGATE, "0 < u", "0 < v", r"0 \le a", r"0 \le b"],
    r"ab \le uv \cdot (\frac{a^p}{p u^p} + \frac{b^q}{q v^q})",
    chain(
        r"ab = uv \cdot ((a/u) \cdot (b/v))",
        step(r"\le uv \cdot (\frac{(a/u)^p}{p} + \frac{(b/v)^q}{q})", by=use("young", a="a/u", b="b/v", p="p", q="q")),
        step(r"= uv \cdot (\frac{a^p}{p u^p} + \frac{(b/v)^q}{q})", by="power_of_quotient"),
        step(r"= uv \cdot (\frac{a^p}{p u^p} + \frac{b^q}{q v^q})", by="power_of_quotient"),
    ),
)
law(
    "below_every_product",
    [r"0 \le a", r"0 \le b", r"\forall t: (0 < t \implies x \le (a + t) \cdot (b + t))"],
    r"x \le ab",
    cases(
        {
            r"x \le ab": [],
            "ab < x": [
                let(r"s = \min(1, \frac{x - ab}{a + b + 2})"),
                have("0 < s"),
                have(r"x \le (a + s) \cdot (b + s)"),
            ],
        }
    ),
)
law(
    "root_exceeded",
    ["0 < p", r"0 \le a", "0 < t"],
    r"a \le (a^{1/p} + t)^p",
    chain(r"a = (a^{1/p})^p \le (a^{1/p} + t)^p"),
)

for kind, total, assume in (("sum", r"(\sum_{{x \in S}} {})".format, [r"S \text{ finite}"]), ("expect", E, [])):
    A, B, BOTH = total("|f(x)|^p"), total("|g(x)|^q"), total(r"|f(x)| \cdot |g(x)|")
    U, V = f"({A})^{{1/p}}", f"({B})^{{1/q}}"
    law(
        f"{kind}_hoelder",
        [*assume, *CONJUGATE],
        rf"{BOTH} \le {U} \cdot {V}",
        have(
            rf"{BOTH} \le uv",
            chain(
                step(
                    rf"{BOTH} \le " + total(r"uv \cdot (\frac{|f(x)|^p}{p u^p} + \frac{|g(x)|^q}{q v^q})"),
                    by=use("young_scaled", p="p", q="q", u="u", v="v"),
                ),
                rf"= uv \cdot (\frac{{{A}}}{{u^p}} / p + \frac{{{B}}}{{v^q}} / q)",
                r"\le uv \cdot (1/p + 1/q)",
                "= uv",
            ),
            assume=["0 < u", "0 < v", rf"{A} \le u^p", rf"{B} \le v^q"],
        ),
        have(
            rf"{BOTH} \le ({U} + t) \cdot ({V} + t)",
            have(rf"{A} \le ({U} + t)^p", by=use("root_exceeded", a=A, p="p", t="t")),
            have(rf"{B} \le ({V} + t)^q", by=use("root_exceeded", a=B, p="q", t="t")),
            assume="0 < t",
        ),
        conclude(by=use("below_every_product", x=BOTH, a=U, b=V)),
        role="step",
        title="Hölder's inequality",
    )
