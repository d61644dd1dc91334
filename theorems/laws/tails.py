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

E = r"\mathbb{{E}}_{{x \sim D}}[{}]".format
law(
    "moment_of_shortfall",
    r"\forall x \sim D: a \le f(x) \le b",
    E(r"e^{s (\mathbb{E}_{y \sim D}[f(y)] - f(x))}") + r" \le e^{s^2 (b - a)^2 / 8}",
    chain(
        E(r"e^{s (\mathbb{E}_{y \sim D}[f(y)] - f(x))}") + " = " + E(r"e^{(-s) (f(x) - \mathbb{E}_{y \sim D}[f(y)])}"),
        step(r"\le e^{(-s)^2 (b - a)^2 / 8}", by="hoeffding_lemma"),
        r"= e^{s^2 (b - a)^2 / 8}",
    ),
    role="step",
    title="Hoeffding's lemma",
)
VARIANCE = E(r"(f(x) - \mathbb{E}_{y \sim D}[f(y)])^2")
law(
    "cantelli",
    "t > 0",
    rf"{P}(t \le f(x) - \mathbb{{E}}_{{y \sim D}}[f(y)]) \le \frac{{{VARIANCE}}}{{{VARIANCE} + t^2}}",
    let(r"m = \mathbb{E}_{y \sim D}[f(y)]", f"v = {VARIANCE}"),
    have(
        rf"{P}(t \le f(x) - m) \le \frac{{v + u^2}}{{(t + u)^2}}",
        chain(rf"{P}(t \le f(x) - m) \le " + E(r"\frac{(f(x) - m + u)^2}{(t + u)^2}"), r"= \frac{v + u^2}{(t + u)^2}"),
        assume=r"0 \le u",
    ),
    have(r"0 \le v/t"),
    have(rf"{P}(t \le f(x) - m) \le \frac{{v + (v/t)^2}}{{(t + v/t)^2}}"),
    role="step",
    title="Cantelli's inequality",
)
for name, sign in (("tail_by_terms", r"\le"), ("strict_tail_by_terms", "<")):
    LARGEST = rf"{P}(t/|S| {sign} \sup_{{y \in S}} f(y, x))"
    WHOLE, EACH = rf"{P}(t {sign} \sum_{{y \in S}} f(y, x))", rf"\sum_{{y \in S}} {P}(t/|S| {sign} f(y, x))"
    law(
        name,
        [FINITE, r"S \ne \emptyset"],
        rf"{WHOLE} \le {EACH}",
        have(r"(\sum_{y \in S} f(y, z)) \le |S| \cdot \sup_{y \in S} f(y, z)"),
        chain(rf"{WHOLE} \le {LARGEST}", step(rf"\le {EACH}", by=name.replace("by_terms", "of_maximum"))),
        role="step",
        title="the union bound",
    )

MAXIMUM = E(r"\sup_{y \in S} f(y, x)")
law(
    "maximum_by_exponentials",
    [FINITE, "0 < s"],
    rf"{MAXIMUM} \le \frac{{1}}{{s}} \log (\sum_{{y \in S}} {E('e^{s f(y, x)}')})",
    chain(
        rf"e^{{s {MAXIMUM}}} \le " + E(r"e^{s \sup_{y \in S} f(y, x)}"),
        "= " + E(r"\sup_{y \in S} e^{s f(y, x)}"),
        r"\le " + E(r"\sum_{y \in S} e^{s f(y, x)}"),
        rf"= \sum_{{y \in S}} {E('e^{s f(y, x)}')}",
    ),
    role="step",
    title="Jensen's inequality, and a maximum is at most the sum",
)
