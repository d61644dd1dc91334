"""How large a poll must be.

A lecture that rests on the library. Build it with the command in README.md.
"""

from proofkit import chain, definition, lemma, step, theorem, use

VOTERS = [r"n \in \mathbb{Z}", r"n \ge 1", r"X_i \text{ independent}", r"\forall i \in [n]: 0 \le X_i \le 1"]

definition(
    "poll_error",
    "The error of a poll",
    about="Each of $n$ voters answers with a number between 0 and 1, and the poll reports the mean.",
    assume=r"X_i \text{ independent}",
    let=r"D_n = \frac{1}{n} \sum_{i=1}^n (X_i - \mathbb{E}[X_i])",
)

lemma(
    "enough_voters",
    "Solving for the number of voters",
    assume=[r"t > 0", r"\delta > 0", r"n \ge \frac{\log(2/\delta)}{2t^2}"],
    claim=r"2 e^{-2nt^2} \le \delta",
    proof=[chain(step(r"2 e^{-2nt^2} \le 2 e^{-\log(2/\delta)}", why="the choice of $n$"), r"= \delta")],
)

theorem(
    "poll_size",
    "The size of a poll",
    about="The size of the population plays no part.",
    assume=[*VOTERS, "t > 0", r"\delta > 0", r"n \ge \frac{\log(2/\delta)}{2t^2}"],
    let="poll_error",
    claim=r"\mathbb{P}(|D_n| \ge t) \le \delta",
    proof=[
        chain(
            step(
                r"\mathbb{P}(|D_n| \ge t) \le 2 \exp(-\frac{2nt^2}{(1 - 0)^2})",
                by=use("hoeffding_two_sided", a="0", b="1"),
            ),
            r"= 2 e^{-2nt^2}",
            step(r"\le \delta", by="enough_voters"),
        )
    ],
)
