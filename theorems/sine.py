"""A class with one parameter and no finite VC dimension."""

from proofkit import cases, chain, conclude, have, induction, law, lemma, let, obtain, step, theorem, use, witness

law(
    "sin_whole_turns",
    r"k \in \mathbb{N}",
    r"\sin(x + 2^k \cdot 2 \pi) = \sin(x)",
    induction(
        "k",
        generalizing="x",
        base=[conclude(by=[use("sin_half_turn", x="x"), use("sin_half_turn", x=r"x + \pi")])],
        step=[
            have(r"x + 2^{k + 1} \cdot 2 \pi = (x + 2^k \cdot 2 \pi) + 2^k \cdot 2 \pi"),
            chain(
                r"\sin(x + 2^{k + 1} \cdot 2 \pi) = \sin((x + 2^k \cdot 2 \pi) + 2^k \cdot 2 \pi)",
                r"= \sin(x + 2^k \cdot 2 \pi)",
                r"= \sin(x)",
            ),
        ],
    ),
    title=r"the sine has period $2 \pi$",
)

LABELS = r"(\forall i \in [{}]: (\sin({} / 2^i) > 0 \iff p(i)))".format

lemma(
    "sine_labels",
    "A frequency for each labelling",
    about=r"Adding $2^{n + 1} \pi$ to the frequency changes the sign at the point $2^{-(n + 1)}$ and at none before.",
    assume=r"n \in \mathbb{N}",
    claim=r"\exists w: (0 < w < 2^{n + 1} \pi \land " + LABELS("n", "w") + ")",
    proof=[
        induction(
            "n",
            base=[witness(r"\pi")],
            step=[
                obtain("u", r"0 < u < 2^{n + 1} \pi \land " + LABELS("n", "u"), why="the induction hypothesis"),
                let(r"v = u + 2^{n + 1} \pi"),
                have(r"\sin(u / 2^{n + 1}) > 0", by=use("sin_positive", x="u / 2^{n + 1}")),
                chain(
                    r"\sin(v / 2^{n + 1}) = \sin(u / 2^{n + 1} + \pi)",
                    step(r"= -\sin(u / 2^{n + 1})", by=use("sin_half_turn", x="u / 2^{n + 1}")),
                ),
                have(
                    r"\sin(v / 2^j) = \sin(u / 2^j)",
                    have(r"v / 2^j = u / 2^j + 2^{n - j} \cdot 2 \pi"),
                    by=use("sin_whole_turns", x="u / 2^j", k="n - j"),
                    assume=r"j \in [n]",
                ),
                have(r"0 < u < v < 2^{n + 1 + 1} \pi"),
                cases({"p(n + 1)": [witness("u")], r"\neg p(n + 1)": [witness("v")]}),
            ],
        )
    ],
)

theorem(
    "vc_sine",
    "One parameter, and no VC dimension",
    about=r"The signs of $\sin(wx)$ shatter sets of every size, so the VC dimension does not count parameters.",
    assume=r"n \in \mathbb{N}",
    claim=r"\exists C: (C \text{ finite} \land |C| = n \land"
    r" (\forall B \subset C: \exists w: \forall x \in C: (\sin(wx) > 0 \iff x \in B)))",
    proof=[
        let(r"U = \{1 / 2^i : i \in [n]\}"),
        have(
            "j = k",
            have("2^j = 2^k"),
            chain(r"j \log 2 = \log(2^j)", r"= \log(2^k)", r"= k \log 2"),
            assume=[r"j \in [n]", r"k \in [n]", "1 / 2^j = 1 / 2^k"],
        ),
        have("|U| = n", by="sum_reindex"),
        have(
            r"\exists w: \forall x \in U: (\sin(wx) > 0 \iff x \in A)",
            obtain(
                "u",
                r"0 < u < 2^{n + 1} \pi \land (\forall i \in [n]: (\sin(u / 2^i) > 0 \iff 1 / 2^i \in A))",
                by=use("sine_labels", n="n", p=r"i \mapsto 1 / 2^i \in A"),
            ),
            witness("u"),
        ),
        witness("U"),
    ],
)
