"""Massart's lemma and symmetrization again, for families of functions with any index."""

from proofkit import chain, conclude, have, law, let, step, use

FINITE = r"S \text{ finite}"
SIGNS = r"\mathbb{E}_{s \sim \bigotimes_i \mathrm{Rademacher}}"
IMAGE = r"\{g(x) : x \in S\}"

law(
    "count_image",
    FINITE,
    rf"|{IMAGE}| \le |S|",
    have(r"\sum_{y \in " + IMAGE + r"} \mathbb{1}[y = g(z)] = 1", have(r"g(z) \in " + IMAGE), assume=r"z \in S"),
    chain(
        rf"|{IMAGE}| \le \sum_{{y \in {IMAGE}}} \sum_{{z \in S}} \mathbb{{1}}[y = g(z)]",
        rf"= \sum_{{z \in S}} \sum_{{y \in {IMAGE}}} \mathbb{{1}}[y = g(z)]",
        "= |S|",
    ),
    role="step",
)
law(
    "massart_for_functions",
    [FINITE, r"n \in \mathbb{Z}", r"n \ge 1", r"\forall x \in S: \sqrt{\sum_{i=1}^n f(x, i)^2} \le r"],
    SIGNS + r"[\sup_{x \in S} \sum_{i=1}^n s_i \cdot f(x, i)] \le r \sqrt{2 \log |S|}",
    let(r"A = \{(f(x, i))_{i=1}^n : x \in S\}"),
    have(r"0 \le r"),
    have(r"|A| \le |S|", by="count_image"),
    chain(
        SIGNS + r"[\sup_{x \in S} \sum_{i=1}^n s_i \cdot f(x, i)]",
        r"= n \cdot " + SIGNS + r"[\sup_{a \in A} \frac{1}{n} \sum_{i=1}^n s_i a_i]",
        step(r"\le n \cdot \frac{r \sqrt{2 \log |A|}}{n}", by=use("massart", r="r")),
        r"\le r \sqrt{2 \log |S|}",
    ),
    role="step",
    title="Massart's lemma",
)

SIGNED = (SIGNS.replace("{", "{{").replace("}", "}}") + r"[\sup_{{x \in S}} c \sum_{{i=1}}^n {}]").format
law(
    "rademacher_difference",
    [r"n \in \mathbb{Z}", r"n \ge 1", "c > 0"],
    SIGNED(r"s_i \cdot (f(x, i) - g(x, i))") + r" \le " + SIGNED("s_i f(x, i)") + " + " + SIGNED("s_i g(x, i)"),
    chain(
        SIGNED(r"s_i \cdot (f(x, i) - g(x, i))"),
        r"\le " + SIGNED("s_i f(x, i)") + " + " + SIGNED(r"(-s_i) \cdot g(x, i)"),
        "= " + SIGNED("s_i f(x, i)") + " + " + SIGNED("s_i g(x, i)"),
    ),
    role="step",
    title="a Rademacher average is subadditive",
)

N = [r"n \in \mathbb{Z}", r"n \ge 1", r"Z, Z_i, Z'_i \text{ iid}", r"\epsilon_i \text{ Rademacher}"]
GAP = r"\mathbb{E}[f(x, Z)]", r"\frac{1}{n} \sum_{i=1}^n f(x, Z_i)"
AVERAGE = r"\mathbb{{E}}[\sup_{{x \in S}} \frac{{1}}{{n}} \sum_{{i=1}}^n {}]".format
for name, (first, second), (u, v) in (
    ("symmetrization_for_functions", GAP, ("f(x, Z'_i)", "f(x, Z_i)")),
    ("symmetrization_reversed", GAP[::-1], ("f(x, Z_i)", "f(x, Z'_i)")),
):
    law(
        name,
        N,
        rf"\mathbb{{E}}[\sup_{{x \in S}} ({first} - {second})] \le 2 " + AVERAGE(r"\epsilon_i f(x, Z_i)"),
        chain(
            rf"\mathbb{{E}}[\sup_{{x \in S}} ({first} - {second})] \le " + AVERAGE(f"({u} - {v})"),
            "= " + AVERAGE(rf"\epsilon_i \cdot ({u} - {v})"),
            r"\le " + AVERAGE(rf"\epsilon_i {u}") + " + " + AVERAGE(rf"(-\epsilon_i) \cdot {v}"),
            "= 2 " + AVERAGE(r"\epsilon_i f(x, Z_i)"),
        ),
        role="step",
        title="symmetrization",
    )

SIZE = (SIGNS.replace("{", "{{").replace("}", "}}") + r"[\sup_{{x \in S}} |c \sum_{{i=1}}^n {}|]").format
law(
    "rademacher_difference_absolute",
    [r"n \in \mathbb{Z}", r"n \ge 1"],
    SIZE(r"s_i \cdot (f(x, i) - g(x, i))") + r" \le " + SIZE("s_i f(x, i)") + " + " + SIZE("s_i g(x, i)"),
    role="step",
    title="a Rademacher average is subadditive",
)
LARGEST = r"\mathbb{{E}}[\sup_{{x \in S}} |{}|]".format
MEAN = r"\frac{{1}}{{n}} \sum_{{i=1}}^n {}".format
GHOSTS = "(f(x, Z'_i) - f(x, Z_i))"
law(
    "symmetrization_absolute",
    N,
    LARGEST(" - ".join(GAP)) + r" \le 2 " + LARGEST(MEAN(r"\epsilon_i f(x, Z_i)")),
    chain(
        LARGEST(" - ".join(GAP)) + r" = \mathbb{E}_Z[\sup_{x \in S} |\mathbb{E}_{Z'}[" + MEAN(GHOSTS) + "]|]",
        r"\le \mathbb{E}_Z[\sup_{x \in S} \mathbb{E}_{Z'}[|" + MEAN(GHOSTS) + "|]]",
        r"\le " + LARGEST(MEAN(GHOSTS)),
        "= " + LARGEST(MEAN(rf"\epsilon_i \cdot {GHOSTS}")),
        step(r"\le 2 " + LARGEST(MEAN(r"\epsilon_i f(x, Z_i)")), by="rademacher_difference_absolute"),
    ),
    role="step",
    title="symmetrization",
)
law(
    "maximal_inequality",
    [
        FINITE,
        "0 < c",
        r"\forall y \in S: \forall s: (0 < s \implies \mathbb{E}_{x \sim D}[e^{s f(y, x)}] \le e^{s^2 c^2 / 2})",
    ],
    r"\mathbb{E}_{x \sim D}[\sup_{y \in S} f(y, x)] \le c \sqrt{2 \log |S|}",
    let(r"R = \mathbb{E}_{x \sim D}[\sup_{y \in S} f(y, x)]"),
    have(
        r"R \le \frac{\log |S|}{t} + \frac{c^2}{2} \cdot t",
        have(r"(\sum_{y \in S} \mathbb{E}_{x \sim D}[e^{t f(y, x)}]) \le |S| \cdot e^{t^2 c^2 / 2}"),
        by=use("maximum_by_exponentials", s="t", S="S", D="D", f="f"),
        assume="0 < t",
    ),
    have(
        r"R \le 2 \sqrt{(\log |S|) \cdot \frac{c^2}{2}}", by=use("best_multiplier", R="R", a=r"\log |S|", b="c^2 / 2")
    ),
    role="step",
    title="the maximal inequality",
)
law(
    "maximal_inequality_absolute",
    [FINITE, r"0 \le c", r"\forall y \in S: \forall s: \mathbb{E}_{x \sim D}[e^{s f(y, x)}] \le e^{s^2 c^2 / 2}"],
    r"\mathbb{E}_{x \sim D}[\sup_{y \in S} |f(y, x)|] \le c \sqrt{2 \log (2 |S|)}",
    let(r"R = \mathbb{E}_{x \sim D}[\sup_{y \in S} |f(y, x)|]"),
    have(
        r"R \le \frac{\log (2 |S|)}{t} + \frac{c^2}{2} \cdot t",
        have(
            r"\mathbb{E}_{x \sim D}[e^{t |f(z, x)|}] \le 2 e^{t^2 c^2 / 2}",
            chain(
                r"\mathbb{E}_{x \sim D}[e^{t |f(z, x)|}]",
                r"\le \mathbb{E}_{x \sim D}[e^{t f(z, x)}] + \mathbb{E}_{x \sim D}[e^{(-t) f(z, x)}]",
                r"\le e^{t^2 c^2 / 2} + e^{(-t)^2 c^2 / 2}",
                r"= 2 e^{t^2 c^2 / 2}",
            ),
            assume=r"z \in S",
        ),
        have(r"(\sum_{y \in S} \mathbb{E}_{x \sim D}[e^{t |f(y, x)|}]) \le 2 |S| \cdot e^{t^2 c^2 / 2}"),
        by=use("maximum_by_exponentials", s="t", S="S", D="D", f=r"y \mapsto x \mapsto |f(y, x)|"),
        assume="0 < t",
    ),
    have(
        r"R \le 2 \sqrt{(\log (2 |S|)) \cdot \frac{c^2}{2}}",
        by=use("best_multiplier", R="R", a=r"\log (2 |S|)", b="c^2 / 2"),
    ),
    role="step",
    title="the maximal inequality",
)
CORRELATION = r"\sum_{i=1}^n s_i \cdot f(y, i)"
law(
    "massart_absolute",
    [FINITE, r"n \in \mathbb{Z}", r"n \ge 1", r"\forall x \in S: \sqrt{\sum_{i=1}^n f(x, i)^2} \le r"],
    SIGNS + rf"[\sup_{{y \in S}} |{CORRELATION}|] \le r \sqrt{{2 \log (2 |S|)}}",
    have(r"0 \le r"),
    have(
        SIGNS + rf"[e^{{t {CORRELATION}}}] \le e^{{t^2 r^2 / 2}}",
        have(r"\sqrt{\sum_{i=1}^n f(y, i)^2} \le r"),
        chain(
            SIGNS + rf"[e^{{t {CORRELATION}}}] \le e^{{t^2 (\sum_{{i=1}}^n f(y, i)^2) / 2}}",
            r"\le e^{t^2 r^2 / 2}",
        ),
        assume=r"y \in S",
    ),
    conclude(by=use("maximal_inequality_absolute", c="r")),
    role="step",
    title="Massart's lemma",
)
