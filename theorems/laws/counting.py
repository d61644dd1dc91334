"""What follows by induction on the size of a finite set."""

from proofkit import cases, conclude, have, induction, law, let, obtain, use, witness

FINITE = r"S \text{ finite}"

law(
    "count_inhabited",
    [FINITE, "|S| > 0"],
    r"S \ne \emptyset",
    have(r"|S| \le \sum_{x \in S} 0", assume=r"\neg (S \ne \emptyset)"),
)
law(
    "count_whole_below",
    [r"n \in \mathbb{N}", FINITE, r"|S| \le n"],
    r"|S| \in \mathbb{Z}",
    induction(
        "n",
        generalizing="S",
        base=[have("|S| = 0")],
        step=[
            cases(
                {
                    r"|S| \le 0": [have("|S| = 0")],
                    "|S| > 0": [
                        obtain("p", r"p \in S", by=use("count_inhabited", S="S")),
                        let(r"T = \{x \in S : x \ne p\}"),
                        have("|T| = |S| - 1"),
                        have(r"|T| \in \mathbb{Z}"),
                    ],
                }
            )
        ],
    ),
)
law(
    "count_whole",
    FINITE,
    r"|S| \in \mathbb{Z}",
    have(r"|S| \ge 0"),
    have(r"|S| \in \mathbb{Z}", by=use("count_whole_below", S="S", n=r"\lceil |S| \rceil")),
)

LARGEST = r"\exists x \in S: \forall y \in S: f(y) \le f(x)"
law(
    "finite_maximum_below",
    [r"n \in \mathbb{N}", FINITE, r"S \ne \emptyset", r"|S| \le n"],
    LARGEST,
    induction(
        "n",
        generalizing="S",
        base=[have(r"1 \le |S|")],
        step=[
            obtain("p", r"p \in S"),
            let(r"T = \{z \in S : z \ne p\}"),
            have("|T| = |S| - 1"),
            have(r"T \text{ finite} \land |T| \le n"),
            cases(
                {
                    r"T \ne \emptyset": [
                        obtain("q", r"q \in T \land (\forall y \in T: f(y) \le f(q))"),
                        cases({r"f(q) \le f(p)": [witness("p")], "f(q) > f(p)": [witness("q")]}),
                    ],
                    r"\neg (T \ne \emptyset)": [witness("p")],
                }
            ),
        ],
    ),
)
law(
    "finite_maximum",
    [FINITE, r"S \ne \emptyset"],
    LARGEST,
    have(r"1 \le |S|"),
    conclude(by=use("finite_maximum_below", S="S", f="f", n=r"\lceil |S| \rceil")),
    title="a finite set has a largest value",
)
