"""Concentration of sums of bounded independent variables."""

from proofkit import cases, chain, have, let, step, theorem, use

N = [r"n \in \mathbb{Z}", r"n \ge 1"]

theorem(
    "hoeffding_lemma",
    "Hoeffding's lemma",
    about="A bounded variable has a moment generating function no larger than a Gaussian's.",
    assume=[r"X \text{ random}", r"a \le X \le b"],
    claim=r"\mathbb{E}[e^{s(X - \mathbb{E}[X])}] \le e^{s^2 (b - a)^2 / 8}",
    proof=[
        have(
            r"e^{-qu} (1 - q + q e^u) \le e^{u^2 / 8}",
            assume=r"0 \le q \le 1",
            why="the logarithm has second derivative at most 1/4",
        ),
        have(r"e^{qu} \le 1 - q + q e^u", assume=r"0 \le q \le 1", why="exp is convex"),
        have(r"a \le \mathbb{E}[X] \le b"),
        cases(
            {
                "a = b": [],
                "a < b": [
                    let(r"T = \frac{X - a}{b - a}", r"p = \mathbb{E}[T]", r"h = s \cdot (b - a)"),
                    have(r"0 \le p \le 1"),
                    chain(
                        r"\mathbb{E}[e^{s(X - \mathbb{E}[X])}] = e^{-ph} \mathbb{E}[e^{Th}]",
                        step(r"\le e^{-ph} \mathbb{E}[1 - T + T e^h]", why="exp is convex"),
                        r"= e^{-ph} (1 - p + p e^h)",
                        step(r"\le e^{h^2 / 8}", why="the first inequality"),
                    ),
                ],
            }
        ),
    ],
)

theorem(
    "hoeffding",
    "Hoeffding's inequality",
    about="A sum of bounded independent variables has a Gaussian tail.",
    assume=[
        *N,
        r"X_i \text{ independent}",
        r"\forall i \in [n]: a_i \le X_i \le b_i",
        r"\sum_{i=1}^n (b_i - a_i)^2 > 0",
        r"t \ge 0",
    ],
    claim=r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge t) \le \exp(-\frac{2t^2}{\sum_{i=1}^n (b_i - a_i)^2})",
    proof=[
        let(r"V = \sum_{i=1}^n (b_i - a_i)^2", r"s = \frac{4t}{V}"),
        chain(
            r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge t)",
            step(r"\le e^{-st} \mathbb{E}[e^{s \sum_{i=1}^n (X_i - \mathbb{E}[X_i])}]", by=use("chernoff", s="s")),
            r"= e^{-st} \prod_{i=1}^n \mathbb{E}[e^{s(X_i - \mathbb{E}[X_i])}]",
            step(r"\le e^{-st} \prod_{i=1}^n e^{s^2 (b_i - a_i)^2 / 8}", by="hoeffding_lemma"),
            r"= e^{-st + s^2 V / 8}",
            step(r"= \exp(-\frac{2t^2}{V})", why="the choice of $s$"),
        ),
    ],
)

theorem(
    "hoeffding_two_sided",
    "Hoeffding's inequality for a mean",
    about="Apply the one-sided bound to the variables and to their negatives.",
    assume=[*N, r"X_i \text{ independent}", r"\forall i \in [n]: a \le X_i \le b", "a < b", r"t \ge 0"],
    claim=r"\mathbb{P}(|\frac{1}{n} \sum_{i=1}^n (X_i - \mathbb{E}[X_i])| \ge t) \le 2 \exp(-\frac{2nt^2}{(b - a)^2})",
    proof=[
        let(r"B = \exp(-\frac{2(nt)^2}{\sum_{i=1}^n (b - a)^2})"),
        have(r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge nt) \le B", by="hoeffding"),
        have(
            r"\mathbb{P}(\sum_{i=1}^n (-X_i - \mathbb{E}[-X_i]) \ge nt) \le B",
            by=use("hoeffding", a=r"i \mapsto -b", b=r"i \mapsto -a"),
        ),
        chain(
            r"\mathbb{P}(|\frac{1}{n} \sum_{i=1}^n (X_i - \mathbb{E}[X_i])| \ge t)",
            step(
                r"\le \mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge nt)"
                r" + \mathbb{P}(\sum_{i=1}^n (-X_i - \mathbb{E}[-X_i]) \ge nt)",
                why="one tail or the other",
            ),
            r"\le 2B",
            r"= 2 \exp(-\frac{2nt^2}{(b - a)^2})",
        ),
    ],
)
