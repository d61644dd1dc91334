"""Massart's lemma again, for a finite class of functions."""

from proofkit import chain, have, law, let, step, use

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
