"""A user's own theorems. Check them with `proofkit verify examples/my_theorems.py`."""

from proofkit import admit, cases, chain, conclude, have, induction, lemma, let, obtain, step, theorem, use, witness

theorem(
    "fourth_moment",
    "A tail bound from the fourth moment",
    about="Markov's inequality applies to any increasing function of $|X|$.",
    assume=[r"X \text{ random}", "t > 0"],
    claim=r"\mathbb{P}(|X| \ge t) \le \frac{\mathbb{E}[X^4]}{t^4}",
    proof=[
        chain(
            r"\mathbb{P}(|X| \ge t) = \mathbb{P}(X^4 \ge t^4)",
            step(r"\le \frac{\mathbb{E}[X^4]}{t^4}", by="markov"),
        )
    ],
)

lemma(
    "odd_numbers",
    "The sum of the first odd numbers",
    assume=r"n \in \mathbb{N}",
    claim=r"\sum_{i=1}^n (2i - 1) = n^2",
    proof=[induction("n", step=[chain(r"\sum_{i=1}^{n + 1} (2i - 1) = n^2 + 2n + 1", "= (n + 1)^2")])],
)

theorem(
    "hinge_dominates",
    "The hinge loss dominates the zero-one loss",
    claim=r"\mathbb{1}[m \le 0] \le \max(0, 1 - m)",
    proof=[cases({r"m \le 0": [have(r"1 \le 1 - m")], "m > 0": ["The left side is 0."]})],
)

theorem(
    "empirical_minimizer",
    "Empirical risk minimization",
    about="If every estimate is within $\\gamma$ of the risk, the hypothesis with the least one is nearly best.",
    assume=[r"H \text{ finite}", r"g \in H", r"\forall h \in H: |R(h) - \hat{R}(h)| \le \gamma"],
    claim=r"\exists h \in H: (\hat{R}(h) \le \hat{R}(g) \land R(h) \le R(g) + 2\gamma)",
    proof=[
        obtain(
            "f",
            r"f \in H \land (\forall h \in H: \hat{R}(f) \le \hat{R}(h))",
            by=use("finite_maximum", S="H", f=r"h \mapsto -\hat{R}(h)"),
        ),
        chain(r"R(f) \le \hat{R}(f) + \gamma", r"\le \hat{R}(g) + \gamma", r"\le R(g) + 2\gamma"),
        witness("f"),
    ],
)

theorem(
    "sub_gaussian_tail",
    "A tail bound from an admitted fact",
    about="This one is conditional, since the bound on the moment generating function is not proved here.",
    assume=[r"X \text{ random}", r"-1 \le X \le 1", r"\mathbb{E}[X] = 0", "t > 0"],
    claim=r"\mathbb{P}(X \ge t) \le e^{-t^2/2}",
    proof=[
        let(r"M = \mathbb{E}[e^{tX}]"),
        admit(r"M \le e^{t^2/2}", name="the moment bound"),
        have(r"\mathbb{P}(X \ge t) \le e^{-t t} M", by=use("chernoff", s="t")),
        conclude(why="multiply the two bounds"),
    ],
)
