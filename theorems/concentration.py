"""Concentration beyond Hoeffding's inequality. Small variances, maxima, and functions other than sums."""

from proofkit import chain, conclude, have, induction, lemma, let, obtain, step, theorem, use, witness

N = [r"n \in \mathbb{Z}", r"n \ge 1"]

lemma(
    "bernstein_lemma",
    "The moment generating function of a variable with small variance",
    about="Below a fixed level the exponential lies under a parabola, whose mean involves only the variance.",
    assume=[r"X \text{ random}", r"X - \mathbb{E}[X] \le b", r"s \ge 0", "sb < 3"],
    claim=r"\mathbb{E}[e^{s(X - \mathbb{E}[X])}] \le \exp(\frac{s^2 \mathrm{Var}(X)}{2(1 - sb/3)})",
    proof=[
        have(r"(1 - u/3)(e^u - 1 - u) \le \frac{u^2}{2}", why="three derivatives"),
        have(
            r"e^w \le 1 + w + \frac{w^2}{2(1 - sb/3)}",
            chain(r"(1 - sb/3)(e^w - 1 - w) \le (1 - w/3)(e^w - 1 - w)", r"\le \frac{w^2}{2}"),
            assume=r"w \le sb",
        ),
        let(r"Y = s \cdot (X - \mathbb{E}[X])"),
        chain(
            r"\mathbb{E}[e^Y] \le \mathbb{E}[1 + Y + \frac{Y^2}{2(1 - sb/3)}]",
            r"= 1 + \frac{s^2 \mathrm{Var}(X)}{2(1 - sb/3)}",
            step(r"\le \exp(\frac{s^2 \mathrm{Var}(X)}{2(1 - sb/3)})", by="exp_tangent"),
        ),
    ],
)

theorem(
    "bernstein",
    "Bernstein's inequality",
    about="For small deviations the tail is Gaussian with the true variance, which may be far less than the square of"
    " the range. The variables need only be bounded above.",
    assume=[
        *N,
        r"X_i \text{ independent}",
        r"\forall i \in [n]: X_i - \mathbb{E}[X_i] \le b",
        r"\sum_{i=1}^n \mathrm{Var}(X_i) \le v",
        r"b \ge 0",
        "v > 0",
        r"t \ge 0",
    ],
    claim=r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge t) \le \exp(-\frac{t^2}{2(v + bt/3)})",
    proof=[
        have(
            r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge t) \le \exp(-st + \frac{s^2 v}{2(1 - sb/3)})",
            chain(
                r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge t)",
                step(r"\le e^{-st} \mathbb{E}[e^{s \sum_{i=1}^n (X_i - \mathbb{E}[X_i])}]", by=use("chernoff", s="s")),
                r"= e^{-st} \prod_{i=1}^n \mathbb{E}[e^{s(X_i - \mathbb{E}[X_i])}]",
                step(
                    r"\le e^{-st} \prod_{i=1}^n \exp(\frac{s^2 \mathrm{Var}(X_i)}{2(1 - sb/3)})",
                    by=use("bernstein_lemma", b="b", s="s"),
                ),
                r"= \exp(-st + \frac{s^2 \sum_{i=1}^n \mathrm{Var}(X_i)}{2(1 - sb/3)})",
                r"\le \exp(-st + \frac{s^2 v}{2(1 - sb/3)})",
            ),
            assume=[r"s \ge 0", "sb < 3"],
        ),
        let(r"r = \frac{t}{v + bt/3}"),
        have(r"r \ge 0"),
        have("rb < 3"),
        chain(
            r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge t) \le \exp(-rt + \frac{r^2 v}{2(1 - rb/3)})",
            r"= \exp(-\frac{t^2}{2(v + bt/3)})",
        ),
    ],
)

theorem(
    "subgaussian_max",
    "The maximum of sub-Gaussian variables",
    about="The largest of $N$ variables with Gaussian tails grows only as the root of $\\log N$."
    " They may depend on each other in any way.",
    assume=[
        r"N \in \mathbb{Z}",
        r"N \ge 1",
        r"X_i \text{ random}",
        r"\sigma \ge 0",
        r"\forall i \in [N]: \forall s > 0: \mathbb{E}[e^{s X_i}] \le e^{s^2 \sigma^2 / 2}",
    ],
    claim=r"\mathbb{E}[\max_{i \in [N]} X_i] \le \sigma \sqrt{2 \log N}",
    proof=[
        let(r"M = \mathbb{E}[\max_{i \in [N]} X_i]"),
        have(
            r"M \le \frac{\log N}{t} + \frac{\sigma^2}{2} t",
            chain(
                step(r"e^{tM} \le \mathbb{E}[\exp(t \max_{i \in [N]} X_i)]", by="jensen_exp"),
                r"= \mathbb{E}[\max_{i \in [N]} e^{t X_i}]",
                r"\le \sum_{i=1}^N \mathbb{E}[e^{t X_i}]",
                r"\le N e^{t^2 \sigma^2 / 2}",
            ),
            "Take logarithms.",
            assume="t > 0",
        ),
        have(r"M \le 2 \sqrt{\log N \cdot \frac{\sigma^2}{2}}", by="best_multiplier"),
    ],
)

MEAN = r"\mathbb{E}_{z \sim D}[g(z)]"
OUTCOME = r"\in \operatorname{supp}(D)"

lemma(
    "hoeffding_oscillation",
    "Hoeffding's lemma for a function of small oscillation",
    about="Values that differ by at most $c$ lie in an interval of length $c$.",
    assume=r"\forall y \sim D: \forall z \sim D: g(y) - g(z) \le c",
    claim=rf"\mathbb{{E}}_{{y \sim D}}[e^{{s \cdot (g(y) - {MEAN})}}] \le e^{{s^2 c^2 / 8}}",
    proof=[
        have(
            rf"\exists y: y {OUTCOME}",
            conclude(by=use("expect_positive", D="D", f=r"y \mapsto 0")),
        ),
        obtain("w", f"w {OUTCOME}"),
        have(rf"\exists M: \forall y: (y {OUTCOME} \implies g(y) \le M)", witness("g(w) + c")),
        let(rf"b = \sup_{{y : y {OUTCOME}}} g(y)"),
        have(r"\forall z \sim D: g(z) \le b"),
        have(r"\forall z \sim D: b \le g(z) + c"),
        chain(
            rf"\mathbb{{E}}_{{y \sim D}}[e^{{s \cdot (g(y) - {MEAN})}}]",
            step(r"\le e^{s^2 (b - (b - c))^2 / 8}", by=use("hoeffding_lemma", a="b - c", b="b")),
            r"= e^{s^2 c^2 / 8}",
        ),
    ],
)

INDEPENDENT = [r"X_i \text{ independent}", r"X_i \sim D_i", r"\forall i \in [n]: i \text{ sampled}"]
FIRST = r"\forall x: \forall y: ((\forall i \in [n]: x_i = y_i) \implies f(x) = f(y))"
SAMPLE = r"\in \operatorname{supp}(\bigotimes_i D_i)"
DIFFERENCES = r"\forall k \in [n]: \forall x \sim \bigotimes_i D_i: \forall z \sim D_k: |f(x[k := z]) - f(x)| \le c_k"
LAST = r"\mathbb{{E}}_{{z \sim D_{{n + 1}}}}[{}]".format

lemma(
    "mcdiarmid_lemma",
    "The moment generating function under bounded differences",
    about="Average over one variable at a time, and apply Hoeffding's lemma to each.",
    assume=[r"n \in \mathbb{N}", *INDEPENDENT, FIRST, DIFFERENCES],
    claim=r"\mathbb{E}[e^{s \cdot (f(X) - \mathbb{E}[f(X)])}] \le \exp(\frac{s^2}{8} \sum_{i=1}^n c_i^2)",
    proof=[
        induction(
            "n",
            generalizing="f",
            base=[have(r"f(X) = \mathbb{E}[f(X)]")],
            step=[
                "Averaging over the last variable leaves a function of the others with the same bounded differences.",
                let("g(x) = " + LAST("f(x[n + 1 := z])")),
                have(
                    "g(u) = g(v)",
                    have("f(u[n + 1 := w]) = f(v[n + 1 := w])"),
                    assume=r"\forall i \in [n]: u_i = v_i",
                ),
                have(
                    r"|g(u[j := w]) - g(u)| \le c_j",
                    have(r"u[j := w][n + 1 := y] \equiv u[n + 1 := y][j := w]"),
                    have(
                        r"|f(u[n + 1 := y][j := w]) - f(u[n + 1 := y])| \le c_j",
                        have(f"u[n + 1 := y] {SAMPLE}", by="update_possible"),
                        assume=r"y \in \operatorname{supp}(D_{n + 1})",
                    ),
                    chain(
                        r"|g(u[j := w]) - g(u)| = |" + LAST("f(u[n + 1 := z][j := w]) - f(u[n + 1 := z])") + "|",
                        step(r"\le " + LAST("|f(u[n + 1 := z][j := w]) - f(u[n + 1 := z])|"), by="expect_absolute"),
                        r"\le c_j",
                    ),
                    assume=[r"j \in [n]", f"u {SAMPLE}", r"w \in \operatorname{supp}(D_j)"],
                ),
                have(
                    LAST(r"e^{s \cdot (f(u[n + 1 := z]) - g(u))}") + r" \le e^{s^2 c_{n + 1}^2 / 8}",
                    have(
                        r"f(u[n + 1 := y]) - f(u[n + 1 := w]) \le c_{n + 1}",
                        have(f"u[n + 1 := w] {SAMPLE}", by="update_possible"),
                        have(r"|f(u[n + 1 := w][n + 1 := y]) - f(u[n + 1 := w])| \le c_{n + 1}"),
                        assume=[rf"{each} \in \operatorname{{supp}}(D_{{n + 1}})" for each in "yw"],
                    ),
                    by=use("hoeffding_oscillation", c="c_{n + 1}"),
                    assume=f"u {SAMPLE}",
                ),
                have(r"\mathbb{E}[f(X)] = \mathbb{E}[g(X)]", by=use("expect_coordinate", D="D", f="f", k="n + 1")),
                let(r"\mu = \mathbb{E}[g(X)]"),
                chain(
                    r"\mathbb{E}[e^{s \cdot (f(X) - \mathbb{E}[f(X)])}] = \mathbb{E}[e^{s \cdot (f(X) - \mu)}]",
                    step(
                        r"= \mathbb{E}_X[e^{s \cdot (g(X) - \mu)} "
                        + LAST(r"e^{s \cdot (f(X[n + 1 := z]) - g(X))}")
                        + "]",
                        by=use("expect_coordinate", D="D", f=r"x \mapsto e^{s \cdot (f(x) - \mu)}", k="n + 1"),
                    ),
                    r"\le \mathbb{E}[e^{s \cdot (g(X) - \mu)} e^{s^2 c_{n + 1}^2 / 8}]",
                    r"= \mathbb{E}[e^{s \cdot (g(X) - \mu)}] e^{s^2 c_{n + 1}^2 / 8}",
                    step(
                        r"\le \exp(\frac{s^2}{8} \sum_{i=1}^n c_i^2) e^{s^2 c_{n + 1}^2 / 8}",
                        why="the induction hypothesis",
                    ),
                    r"= \exp(\frac{s^2}{8} \sum_{i=1}^{n + 1} c_i^2)",
                ),
            ],
        )
    ],
)

theorem(
    "mcdiarmid",
    "McDiarmid's inequality",
    about="Here $X$ is the whole sample, with values of any kind, and $f$ reads its first $n$ entries. If changing"
    " one entry changes $f$ only a little, then $f$ is as concentrated as a sum.",
    assume=[*N, *INDEPENDENT, FIRST, DIFFERENCES, r"\sum_{i=1}^n c_i^2 > 0", r"t \ge 0"],
    claim=r"\mathbb{P}(f(X) - \mathbb{E}[f(X)] \ge t) \le \exp(-\frac{2t^2}{\sum_{i=1}^n c_i^2})",
    proof=[
        let(r"V = \sum_{i=1}^n c_i^2", r"s = \frac{4t}{V}"),
        chain(
            r"\mathbb{P}(f(X) - \mathbb{E}[f(X)] \ge t)",
            step(r"\le e^{-st} \mathbb{E}[e^{s \cdot (f(X) - \mathbb{E}[f(X)])}]", by=use("chernoff", s="s")),
            step(r"\le e^{-st} \exp(\frac{s^2}{8} V)", by=use("mcdiarmid_lemma", n="n", c="c")),
            step(r"= \exp(-\frac{2t^2}{V})", why="the choice of $s$"),
        ),
    ],
)
