"""Cauchy–Schwarz, the triangle inequality and Jensen's inequality for a function that is only known to be convex."""

from proofkit import cases, chain, conclude, have, induction, law, let, obtain, use, witness

FINITE = r"S \text{ finite}"

law(
    "discriminant",
    [r"0 \le a", r"\forall t: 0 \le a t^2 - 2bt + c"],
    r"b^2 \le ac",
    cases(
        {
            "a > 0": [let("u = b / a"), have(r"0 \le a u^2 - 2bu + c")],
            r"a = 0 \land b \ne 0": [let(r"u = \frac{c + 1}{2b}"), have(r"0 \le a u^2 - 2bu + c")],
            r"a = 0 \land b = 0": [],
        }
    ),
)

for kind, total, domain, assume in (
    ("sum", r"(\sum_{{x \in S}} {})".format, {"S": "S"}, [FINITE]),
    ("expect", r"\mathbb{{E}}_{{x \sim D}}[{}]".format, {"D": "D"}, []),
):
    A, B, C = total("f(x)^2"), total(r"f(x) \cdot g(x)"), total("g(x)^2")
    law(
        f"{kind}_cauchy_schwarz",
        assume,
        rf"{B}^2 \le {A} \cdot {C}",
        chain(r"0 \le " + total(r"(t \cdot f(x) - g(x))^2"), rf"= {A} \cdot t^2 - 2 {B} \cdot t + {C}"),
        conclude(by=use("discriminant", a=A, b=B, c=C)),
        title="Cauchy–Schwarz",
    )
    law(
        f"{kind}_cauchy_schwarz_absolute",
        assume,
        total(r"|f(x)| \cdot |g(x)|") + rf"^2 \le {A} \cdot {C}",
        conclude(by=use(f"{kind}_cauchy_schwarz", domain, f=r"x \mapsto |f(x)|", g=r"x \mapsto |g(x)|")),
        title="Cauchy–Schwarz",
    )
    SIZE = total("|f(x)|")
    law(
        f"{kind}_absolute",
        assume,
        rf"|{total('f(x)')}| \le {SIZE}",
        have(rf"{total('f(x)')} \le {SIZE}"),
        have(rf"-{total('f(x)')} \le {SIZE}"),
        role="step",
        title="the triangle inequality",
    )

law(
    "jensen_sqrt",
    r"\forall x \sim D: 0 \le f(x)",
    r"\mathbb{E}_{x \sim D}[\sqrt{f(x)}] \le \sqrt{\mathbb{E}_{x \sim D}[f(x)]}",
    role="step",
    title="Jensen's inequality",
)
law(
    "norm_of_sum",
    [FINITE, r"n \in \mathbb{N}"],
    r"\sqrt{\sum_{x \in S} (\sum_{i=1}^n f(i, x))^2} \le \sum_{i=1}^n \sqrt{\sum_{x \in S} f(i, x)^2}",
    induction(
        "n",
        step=[
            have(
                r"\sqrt{\sum_{x \in S} (u(x) + v(x))^2} \le \sqrt{\sum_{x \in S} u(x)^2} + \sqrt{\sum_{x \in S} v(x)^2}"
            ),
            chain(
                r"\sqrt{\sum_{x \in S} (\sum_{i=1}^{n + 1} f(i, x))^2}",
                r"= \sqrt{\sum_{x \in S} ((\sum_{i=1}^n f(i, x)) + f(n + 1, x))^2}",
                r"\le \sqrt{\sum_{x \in S} (\sum_{i=1}^n f(i, x))^2} + \sqrt{\sum_{x \in S} f(n + 1, x)^2}",
            ),
        ],
    ),
    role="step",
    title="the triangle inequality",
)

CONVEX = r"\phi \text{ convex}"
LEFT = r"\frac{\phi(m) - \phi(y)}{m - y}"
SLOPE = rf"\sup_{{y : y < m}} {LEFT}"
law(
    "slopes_increase",
    [CONVEX, "y < m", "m < z"],
    LEFT + r" \le \frac{\phi(z) - \phi(m)}{z - m}",
    let(r"u = \frac{z - m}{z - y}"),
    have(r"\phi(uy + (1 - u) z) \le u \phi(y) + (1 - u) \phi(z)"),
    have(r"\phi(m) \le u \phi(y) + (1 - u) \phi(z)"),
)
law(
    "supporting_line",
    CONVEX,
    r"\exists c: \forall z: \phi(m) + c \cdot (z - m) \le \phi(z)",
    have(LEFT + r" \le \frac{\phi(z) - \phi(m)}{z - m}", assume=["y < m", "m < z"], by="slopes_increase"),
    have(
        rf"\exists M: \forall y: (y < m \implies {LEFT} \le M)",
        witness(r"\frac{\phi(m + 1) - \phi(m)}{m + 1 - m}"),
    ),
    have(r"\exists y: y < m", witness("m - 1")),
    have(
        rf"\phi(m) + ({SLOPE}) \cdot (z - m) \le \phi(z)",
        cases(
            {
                "z < m": [have(rf"\frac{{\phi(m) - \phi(z)}}{{m - z}} \le {SLOPE}")],
                "z = m": [],
                "z > m": [have(SLOPE + r" \le \frac{\phi(z) - \phi(m)}{z - m}")],
            }
        ),
    ),
    witness(SLOPE),
)

for kind, mean, domain, assume in (
    (
        "weighted",
        r"(\sum_{{x \in S}} w(x) \cdot {})".format,
        {"S": "S", "w": "w"},
        [FINITE, r"\forall x \in S: 0 \le w(x)", r"(\sum_{x \in S} w(x)) = 1"],
    ),
    ("mean", r"(\frac{{1}}{{n}} \sum_{{x=1}}^n {})".format, {"n": "n"}, [r"n \in \mathbb{Z}", r"n \ge 1"]),
    ("expect", r"\mathbb{{E}}_{{x \sim D}}[{}]".format, {"D": "D"}, []),
):
    M, OUTER = mean("f(x)"), mean(r"\phi(f(x))")
    law(
        f"jensen_{kind}",
        [CONVEX, *assume],
        rf"\phi({M}) \le {OUTER}",
        obtain(
            "c",
            rf"\forall z: \phi({M}) + c \cdot (z - {M}) \le \phi(z)",
            by=use("supporting_line", {r"\phi": r"\phi"}, m=M),
        ),
        chain(rf"\phi({M}) = " + mean(rf"(\phi({M}) + c \cdot (f(x) - {M}))"), rf"\le {OUTER}"),
        role="step",
        title="Jensen's inequality",
    )
    law(
        f"jensen_{kind}_concave",
        [r"\phi \text{ concave}", *assume],
        rf"{OUTER} \le \phi({M})",
        conclude(by=use(f"jensen_{kind}", {r"\phi": r"z \mapsto -\phi(z)", **domain}, f="f")),
        role="step",
        title="Jensen's inequality",
    )
