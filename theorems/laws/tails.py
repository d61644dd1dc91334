"""The tail bounds again, in the shapes that steps usually have."""

from proofkit import chain, conclude, have, law, let, step, use

P = r"\mathbb{P}_{x \sim D}"
SAMPLE = r"_{x \sim \bigotimes_i D_i}"
FINITE = r"S \text{ finite}"

law(
    "all_at_once",
    FINITE,
    rf"1 - \sum_{{y \in S}} {P}(\neg p(y, x)) \le {P}(\forall y \in S: p(y, x))",
    have(rf"{P}(\exists y \in S: \neg p(y, x)) \le \sum_{{y \in S}} {P}(\neg p(y, x))", by="union_bound"),
    have(rf"{P}(\forall y \in S: p(y, x)) = 1 - {P}(\exists y \in S: \neg p(y, x))"),
    role="step",
    title="the union bound",
)
for name, sign in (("tail_of_maximum", r"\le"), ("strict_tail_of_maximum", "<")):
    LARGEST, EACH = rf"{P}(t {sign} \sup_{{y \in S}} f(y, x))", rf"\sum_{{y \in S}} {P}(t {sign} f(y, x))"
    law(
        name,
        FINITE,
        rf"{LARGEST} \le {EACH}",
        chain(rf"{LARGEST} \le {P}(\exists y \in S: t {sign} f(y, x))", step(rf"\le {EACH}", by="union_bound")),
        role="step",
        title="the union bound",
    )
law(
    "tail_by_square",
    "t > 0",
    rf"{P}(t \le |f(x)|) \le \frac{{\mathbb{{E}}_{{x \sim D}}[f(x)^2]}}{{t^2}}",
    role="step",
    title="Chebyshev's inequality",
)

TOTAL, MEAN = r"\sum_{i=1}^n f_i(x_i)", rf"\sum_{{i=1}}^n \mathbb{{E}}{SAMPLE}[f_i(x_i)]"
WIDTH = r"\sum_{i=1}^n (b_i - a_i)^2"
BOUNDED = [
    r"n \in \mathbb{Z}",
    r"n \ge 1",
    r"\forall i \in [n]: \forall x \sim \bigotimes_j D_j: a_i \le f_i(x_i) \le b_i",
    WIDTH + " > 0",
]
law(
    "tail_of_sum",
    [*BOUNDED, MEAN + r" \le t"],
    rf"\mathbb{{P}}{SAMPLE}(t \le {TOTAL}) \le \exp(-\frac{{2(t - {MEAN})^2}}{{{WIDTH}}})",
    let(f"u = t - {MEAN}"),
    chain(
        rf"\mathbb{{P}}{SAMPLE}(t \le {TOTAL})",
        rf"= \mathbb{{P}}{SAMPLE}(u \le \sum_{{i=1}}^n (f_i(x_i) - \mathbb{{E}}{SAMPLE}[f_i(x_i)]))",
        step(rf"\le \exp(-\frac{{2u^2}}{{{WIDTH}}})", by=use("hoeffding", a="a", b="b")),
    ),
    role="step",
    title="Hoeffding's inequality",
)
law(
    "tails_of_sum",
    [*BOUNDED, MEAN + " = 0", r"0 \le t"],
    rf"\mathbb{{P}}{SAMPLE}(t \le |{TOTAL}|) \le 2 \exp(-\frac{{2t^2}}{{{WIDTH}}})",
    let(rf"B = \exp(-\frac{{2t^2}}{{{WIDTH}}})"),
    have(
        rf"\mathbb{{P}}{SAMPLE}(t \le {TOTAL}) \le B", by=use("tail_of_sum", D="D", f="f", n="n", t="t", a="a", b="b")
    ),
    have(
        rf"\mathbb{{P}}{SAMPLE}(t \le \sum_{{i=1}}^n (-f_i(x_i))) \le B",
        by=use(
            "tail_of_sum",
            D="D",
            f=r"i \mapsto z \mapsto -f_i(z)",
            n="n",
            t="t",
            a=r"i \mapsto -b_i",
            b=r"i \mapsto -a_i",
        ),
    ),
    have(
        rf"\mathbb{{P}}{SAMPLE}(t \le |{TOTAL}|) \le \mathbb{{P}}{SAMPLE}(t \le {TOTAL})"
        rf" + \mathbb{{P}}{SAMPLE}(t \le \sum_{{i=1}}^n (-f_i(x_i)))"
    ),
    conclude(),
    role="step",
    title="Hoeffding's inequality",
)
