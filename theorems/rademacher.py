"""Rademacher averages."""

from proofkit import cases, chain, definition, have, lemma, let, step, theorem

N = [r"n \in \mathbb{Z}", r"n \ge 1"]
SIGNS = r"\epsilon_i \text{ Rademacher}"

definition(
    "rademacher_average",
    "Rademacher average",
    about="How well a class of functions can correlate with random signs on a random sample.",
    assume=[r"Z_i \text{ iid}", SIGNS],
    let=r"\mathrm{Rad}_n(\mathcal{G})"
    r" = \mathbb{E}[\sup_{g \in \mathcal{G}} \frac{1}{n} \sum_{i=1}^n \epsilon_i g(Z_i)]",
)

lemma(
    "best_multiplier",
    "The best multiplier",
    about=r"The minimum is at $s = \sqrt{a/b}$, and is only approached if $a$ or $b$ is 0.",
    assume=[r"a \ge 0", r"b \ge 0", r"\forall s > 0: R \le \frac{a}{s} + bs"],
    claim=r"R \le 2\sqrt{ab}",
    proof=[
        cases(
            {
                r"R \le 0": [],
                r"R > 0 \land b > 0": [let(r"t = \frac{R}{2b}"), have(r"R \le \frac{a}{t} + bt")],
                r"R > 0 \land b = 0": [let(r"t = \frac{a + 1}{R}"), have(r"R \le \frac{a}{t} + bt")],
            }
        )
    ],
)

theorem(
    "massart",
    "Massart's lemma",
    about="A finite set of short vectors cannot correlate well with random signs.",
    assume=[*N, SIGNS, r"A \subset \mathbb{R}^n", r"A \text{ finite}", r"\forall a \in A: \|a\| \le r"],
    claim=r"\mathbb{E}[\sup_{a \in A} \frac{1}{n} \sum_{i=1}^n \epsilon_i a_i] \le \frac{r \sqrt{2 \log |A|}}{n}",
    proof=[
        let(r"M = \mathbb{E}[\sup_{a \in A} \sum_{i=1}^n \epsilon_i a_i]"),
        have(
            r"M \le \frac{\log |A|}{s} + \frac{r^2}{2} s",
            chain(
                r"e^{sM} \le \mathbb{E}[\exp(\sup_{a \in A} s \sum_{i=1}^n \epsilon_i a_i)]",
                r"\le \sum_{a \in A} \mathbb{E}[\exp(s \sum_{i=1}^n \epsilon_i a_i)]",
                r"= \sum_{a \in A} \prod_{i=1}^n \cosh(s a_i)",
                step(r"\le \sum_{a \in A} \prod_{i=1}^n e^{s^2 a_i^2 / 2}", why=r"$\cosh x \le e^{x^2/2}$"),
                r"= \sum_{a \in A} e^{s^2 \|a\|^2 / 2}",
                r"\le |A| e^{s^2 r^2 / 2}",
            ),
            "Take logarithms.",
            assume="s > 0",
        ),
        have(r"r \ge 0"),
        have(r"M \le 2 \sqrt{\log |A| \cdot \frac{r^2}{2}}", by="best_multiplier"),
    ],
)

theorem(
    "symmetrization",
    "Symmetrization",
    about="The expected largest gap between a mean and its estimate is at most twice the Rademacher average."
    " The class may be infinite.",
    assume=[*N, r"Z, Z_i, Z'_i \text{ iid}", SIGNS],
    let="rademacher_average",
    claim=r"\mathbb{E}[\sup_{g \in \mathcal{G}} (\mathbb{E}[g(Z)] - \frac{1}{n} \sum_{i=1}^n g(Z_i))]"
    r" \le 2 \mathrm{Rad}_n(\mathcal{G})",
    proof=[
        "The ghost sample $Z'_i$ stands in for the mean.",
        chain(
            r"\mathbb{E}[\sup_{g \in \mathcal{G}} (\mathbb{E}[g(Z)] - \frac{1}{n} \sum_{i=1}^n g(Z_i))]",
            r"= \mathbb{E}[\sup_{g \in \mathcal{G}} \mathbb{E}_{Z'}[\frac{1}{n} \sum_{i=1}^n (g(Z'_i) - g(Z_i))]]",
            r"\le \mathbb{E}[\sup_{g \in \mathcal{G}} \frac{1}{n} \sum_{i=1}^n (g(Z'_i) - g(Z_i))]",
            r"= \mathbb{E}[\sup_{g \in \mathcal{G}} \frac{1}{n} \sum_{i=1}^n \epsilon_i (g(Z'_i) - g(Z_i))]",
            r"\le \mathbb{E}[\sup_{g \in \mathcal{G}} \frac{1}{n} \sum_{i=1}^n \epsilon_i g(Z'_i)]"
            r" + \mathbb{E}[\sup_{g \in \mathcal{G}} \frac{1}{n} \sum_{i=1}^n (-\epsilon_i) g(Z_i)]",
            r"= 2 \mathrm{Rad}_n(\mathcal{G})",
        ),
    ],
)
