"""Tail bounds from one moment, and the union bound."""

from proofkit import chain, step, theorem

theorem(
    "markov",
    "Markov's inequality",
    about="A variable that is never negative is seldom much larger than its mean.",
    assume=[r"X \text{ random}", r"X \ge 0", "t > 0"],
    claim=r"\mathbb{P}(X \ge t) \le \frac{\mathbb{E}[X]}{t}",
    proof=[
        chain(
            r"\mathbb{P}(X \ge t) = \mathbb{E}[\mathbb{1}[X \ge t]]",
            step(r"\le \mathbb{E}[\frac{X}{t}]", why="the ratio is at least 1 on the event"),
            r"= \frac{\mathbb{E}[X]}{t}",
        )
    ],
)

theorem(
    "chebyshev",
    "Chebyshev's inequality",
    about="Markov's inequality for the squared deviation bounds both tails by the variance.",
    assume=[r"X \text{ random}", "t > 0"],
    claim=r"\mathbb{P}(|X - \mathbb{E}[X]| \ge t) \le \frac{\mathrm{Var}(X)}{t^2}",
    proof=[
        chain(
            r"\mathbb{P}(|X - \mathbb{E}[X]| \ge t) = \mathbb{P}((X - \mathbb{E}[X])^2 \ge t^2)",
            step(r"\le \frac{\mathbb{E}[(X - \mathbb{E}[X])^2]}{t^2}", by="markov"),
            r"= \frac{\mathrm{Var}(X)}{t^2}",
        )
    ],
)

theorem(
    "chernoff",
    "Chernoff's bound",
    about="Markov's inequality for an exponential gives one bound for each $s$, and the best can be chosen later.",
    assume=[r"X \text{ random}", r"s \ge 0"],
    claim=r"\mathbb{P}(X \ge t) \le e^{-st} \mathbb{E}[e^{sX}]",
    proof=[
        chain(
            r"\mathbb{P}(X \ge t) \le \mathbb{P}(e^{sX} \ge e^{st})",
            step(r"\le \frac{\mathbb{E}[e^{sX}]}{e^{st}}", by="markov"),
            r"= e^{-st} \mathbb{E}[e^{sX}]",
        )
    ],
)

theorem(
    "union_bound",
    "The union bound",
    about="The events may depend on each other in any way.",
    assume=[r"I \text{ finite}", r"A_i \text{ events}"],
    claim=r"\mathbb{P}(\bigcup_{i \in I} A_i) \le \sum_{i \in I} \mathbb{P}(A_i)",
    proof=[
        chain(
            r"\mathbb{P}(\bigcup_{i \in I} A_i) \le \mathbb{E}[\sum_{i \in I} \mathbb{1}[A_i]]",
            r"= \sum_{i \in I} \mathbb{P}(A_i)",
        )
    ],
)
