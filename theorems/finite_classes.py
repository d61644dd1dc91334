"""Agnostic learning of a finite class. No hypothesis need be perfect."""

from proofkit import chain, conclude, definition, have, let, obtain, step, theorem, use, witness

SAMPLE = [r"n \in \mathbb{Z}", r"n \ge 1", r"Z, Z_i \text{ iid}"]
FINITE = [r"H \text{ finite}", r"H \ne \emptyset"]
LOSS = r"\forall h \in H: 0 \le \ell(h, Z) \le 1"
CONFIDENCE = r"0 < \delta \le 1"
RADIUS = r"\sqrt{\frac{\log(2|H| / \delta)}{2n}}"

definition(
    "risk",
    "Risk and empirical risk",
    about=r"The hypothesis $h$ suffers the loss $\ell(h, z)$ on the example $z$. Its risk is its mean loss on a new"
    " example, and its empirical risk is its mean loss on the sample.",
    assume=r"Z, Z_i \text{ iid}",
    let=[r"R(h) = \mathbb{E}[\ell(h, Z)]", r"\hat{R}(h) = \frac{1}{n} \sum_{i=1}^n \ell(h, Z_i)"],
)

theorem(
    "uniform_convergence",
    "Uniform convergence for a finite class",
    about="Hoeffding's inequality bounds the error of each estimate, and the union bound covers all of them at once.",
    assume=[*SAMPLE, r"H \text{ finite}", LOSS, r"\gamma \ge 0"],
    let="risk",
    claim=r"\mathbb{P}(\exists h \in H: |R(h) - \hat{R}(h)| > \gamma) \le 2|H| e^{-2\gamma^2 n}",
    proof=[
        have(
            r"\mathbb{P}(|R(g) - \hat{R}(g)| > \gamma) \le 2 e^{-2\gamma^2 n}",
            chain(
                r"\mathbb{P}(|R(g) - \hat{R}(g)| > \gamma)",
                r"\le \mathbb{P}(|\frac{1}{n} \sum_{i=1}^n (\ell(g, Z_i) - \mathbb{E}[\ell(g, Z_i)])| \ge \gamma)",
                step(r"\le 2 e^{-2\gamma^2 n}", by=use("hoeffding_two_sided", a="0", b="1")),
            ),
            assume=r"g \in H",
        ),
        chain(
            r"\mathbb{P}(\exists h \in H: |R(h) - \hat{R}(h)| > \gamma)",
            step(r"\le \sum_{h \in H} \mathbb{P}(|R(h) - \hat{R}(h)| > \gamma)", by="union_bound"),
            r"\le 2|H| e^{-2\gamma^2 n}",
        ),
    ],
)

theorem(
    "sample_complexity",
    "Sample complexity of a finite class",
    about="The number of examples that makes every estimate accurate grows only as the logarithm of the class's size.",
    assume=[*SAMPLE, *FINITE, LOSS, r"\gamma > 0", r"\delta > 0", r"n \ge \frac{\log(2|H| / \delta)}{2\gamma^2}"],
    let="risk",
    claim=r"\mathbb{P}(\forall h \in H: |R(h) - \hat{R}(h)| \le \gamma) \ge 1 - \delta",
    proof=[
        chain(
            r"\mathbb{P}(\forall h \in H: |R(h) - \hat{R}(h)| \le \gamma)",
            step(r"= 1 - \mathbb{P}(\exists h \in H: |R(h) - \hat{R}(h)| > \gamma)", why="the complement"),
            step(r"\ge 1 - 2|H| e^{-2\gamma^2 n}", by="uniform_convergence"),
            step(r"\ge 1 - \delta", why="the choice of $n$"),
        )
    ],
)

theorem(
    "finite_error_bound",
    "The error bound for a given sample",
    about="The same condition, solved for the accuracy.",
    assume=[*SAMPLE, *FINITE, LOSS, CONFIDENCE],
    let="risk",
    claim=rf"\mathbb{{P}}(\forall h \in H: |R(h) - \hat{{R}}(h)| \le {RADIUS}) \ge 1 - \delta",
    proof=[
        let(rf"\gamma = {RADIUS}"),
        have(r"\log(2|H| / \delta) > 0"),
        have(r"\gamma > 0"),
        have(r"n \ge \frac{\log(2|H| / \delta)}{2\gamma^2}"),
        conclude(by="sample_complexity"),
    ],
)

MINIMIZER = r"(\forall h \in H: \hat{R}(g) \le \hat{R}(h))"

theorem(
    "erm_finite",
    "Empirical risk minimization over a finite class",
    about="Whichever hypothesis of least empirical risk a learner returns, its risk is close to the best in the class.",
    assume=[*SAMPLE, *FINITE, LOSS, CONFIDENCE],
    let="risk",
    claim=rf"\mathbb{{P}}(\forall g \in H: ({MINIMIZER} \implies R(g) \le (\min_{{h \in H}} R(h)) + 2{RADIUS}))"
    r" \ge 1 - \delta",
    proof=[
        let(rf"\gamma = {RADIUS}"),
        r"If every estimate is within $\gamma$, then"
        r" $R(g) \le \hat{R}(g) + \gamma \le \hat{R}(h) + \gamma \le R(h) + 2\gamma$ for each $h$.",
        chain(
            rf"\mathbb{{P}}(\forall g \in H: ({MINIMIZER} \implies R(g) \le (\min_{{h \in H}} R(h)) + 2\gamma))",
            r"\ge \mathbb{P}(\forall h \in H: |R(h) - \hat{R}(h)| \le \gamma)",
            step(r"\ge 1 - \delta", by="finite_error_bound"),
        ),
    ],
)

theorem(
    "bias_variance",
    "The trade-off between bias and variance",
    about="In the bound for empirical risk minimization, a larger class can only lower the first term"
    " and raise the second.",
    assume=[*SAMPLE, r"H' \text{ finite}", r"H \subset H'", r"H \ne \emptyset", CONFIDENCE],
    let=["risk", r"\mathrm{Bias}(H) = \min_{h \in H} R(h)", rf"\mathrm{{Variance}}(H) = 2{RADIUS}"],
    claim=r"\mathrm{Bias}(H') \le \mathrm{Bias}(H) \land \mathrm{Variance}(H) \le \mathrm{Variance}(H')",
    proof=[
        have(r"\mathrm{Bias}(H') \le \mathrm{Bias}(H)", why="the minimum is over more hypotheses"),
        have(r"1 \le |H| \le |H'|"),
        have(r"\mathrm{Variance}(H) \le \mathrm{Variance}(H')"),
    ],
)

CHOSEN = r"(\forall j \in [k]: \hat{R}(f_m) \le \hat{R}(f_j))"

theorem(
    "holdout",
    "Hold-out validation",
    about="The models $f_j$ were trained on other data, so to the validation sample they are a fixed finite class."
    " The one that does best on it is nearly the best of them, however complex each may be.",
    assume=[
        *SAMPLE,
        r"k \in \mathbb{Z}",
        r"k \ge 1",
        r"\forall j \in [k]: 0 \le \ell(f_j, Z) \le 1",
        CONFIDENCE,
    ],
    let="risk",
    claim=rf"\mathbb{{P}}(\forall m \in [k]: ({CHOSEN} \implies"
    r" R(f_m) \le (\min_{j \in [k]} R(f_j)) + 2\sqrt{\frac{\log(2k / \delta)}{2n}})) \ge 1 - \delta",
    proof=[
        chain(
            rf"\mathbb{{P}}(\forall m \in [k]: ({CHOSEN} \implies"
            r" R(f_m) \le (\min_{j \in [k]} R(f_j)) + 2\sqrt{\frac{\log(2k / \delta)}{2n}}))",
            step(r"\ge 1 - \delta", by=use("erm_finite", {r"\delta": r"\delta"})),
        )
    ],
)

theorem(
    "pac_parameters",
    "PAC learning with finitely many parameters",
    about=r"A hypothesis $h_\theta$ is given by $N$ parameters, each with one of the $r$ values in $V$."
    " So there are at most $r^N$ hypotheses, and the sample need only grow in proportion to $N$.",
    assume=[
        r"V \text{ finite}",
        r"V \ne \emptyset",
        r"r = |V|",
        r"N \in \mathbb{N}",
        r"X, X_i \text{ iid}",
        r"\epsilon > 0",
        r"\delta > 0",
        r"m \in \mathbb{N}",
        r"m \ge \frac{N \ln r - \ln \delta}{\epsilon}",
    ],
    let=[
        r"H = \{h_\theta : \theta \in V^N\}",
        r"R(g) = \mathbb{P}(g(X) \ne c(X))",
        r"\mathrm{Fits}(g) \iff \forall i \in [m]: g(X_i) = c(X_i)",
    ],
    claim=r"\mathbb{P}(\forall g \in H: (\mathrm{Fits}(g) \implies R(g) \le \epsilon)) \ge 1 - \delta",
    proof=[
        have(r"V^N \ne \emptyset", obtain("v", r"v \in V"), witness(r"(v)_{i=1}^N")),
        chain(step(r"|H| \le |V^N|", by="count_image"), "= r^N"),
        have(r"1 \le |H|"),
        chain(r"\ln(|H| / \delta) \le \ln(r^N / \delta)", r"= N \ln r - \ln \delta"),
        have(r"m \ge \frac{\ln(|H| / \delta)}{\epsilon}"),
        conclude(by="pac_realizable"),
    ],
)
