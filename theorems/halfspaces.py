"""The VC dimension of linear classifiers."""

from proofkit import (
    cases,
    chain,
    conclude,
    definition,
    have,
    induction,
    law,
    lemma,
    let,
    obtain,
    step,
    theorem,
    use,
    witness,
)

DIMENSION = r"d \in \mathbb{N}"
DEPENDENT = (
    r"(\exists x \in {0}: {1}(x) > 0) \land (\forall j \in [d]: \sum_{{x \in {0}}} {1}(x) \cdot {2}(x, j) = 0)".format
)

lemma(
    "linear_dependence",
    "More vectors than dimensions are dependent",
    about="Entry $j$ of the vector $x$ is $v(x, j)$. The proof is Gaussian elimination.",
    assume=[DIMENSION, r"C \text{ finite}", r"|C| \ge d + 1"],
    claim=r"\exists a: (" + DEPENDENT("C", "a", "v") + ")",
    proof=[
        induction(
            "d",
            generalizing=["C", "v"],
            base=[
                have(r"C \ne \emptyset", by=use("count_inhabited", S="C")),
                witness(r"x \mapsto 1"),
            ],
            step=[
                cases(
                    {
                        r"\forall x \in C: v(x, d + 1) = 0": [
                            obtain("b", DEPENDENT("C", "b", "v"), why="the induction hypothesis"),
                            have(
                                r"\sum_{x \in C} b(x) \cdot v(x, k) = 0",
                                cases(
                                    {
                                        r"k \in [d]": [],
                                        "k = d + 1": [have(r"\sum_{x \in C} b(x) \cdot v(x, d + 1) = 0")],
                                    }
                                ),
                                assume=r"k \in [d + 1]",
                            ),
                            witness("b"),
                        ],
                        r"\exists x \in C: v(x, d + 1) \ne 0": [
                            obtain("p", r"p \in C \land v(p, d + 1) \ne 0"),
                            let(
                                r"S = \{y \in C : y \ne p\}",
                                r"u(x, j) = v(x, j) - \frac{v(x, d + 1)}{v(p, d + 1)} \cdot v(p, j)",
                            ),
                            have(r"|S| = |C| - 1"),
                            obtain("b", DEPENDENT("S", "b", "u"), why="the induction hypothesis"),
                            let(
                                r"c = \sum_{y \in S} b(y) \cdot \frac{v(y, d + 1)}{v(p, d + 1)}",
                                r"g(x) = \mathbb{1}[x \ne p] \cdot b(x) - \mathbb{1}[x = p] \cdot c",
                            ),
                            have(
                                r"\sum_{x \in C} g(x) \cdot v(x, k) = 0",
                                have(r"\sum_{x \in C} g(x) \cdot v(x, k) = \sum_{x \in S} b(x) \cdot u(x, k)"),
                                cases(
                                    {
                                        r"k \in [d]": [],
                                        "k = d + 1": [have(r"\sum_{x \in S} b(x) \cdot u(x, d + 1) = 0")],
                                    }
                                ),
                                assume=r"k \in [d + 1]",
                            ),
                            obtain("q", r"q \in S \land b(q) > 0"),
                            have(r"q \in C \land g(q) > 0"),
                            witness(r"x \mapsto g(x)"),
                        ],
                    }
                )
            ],
        )
    ],
)

definition(
    "affine_shattering",
    "Shattering by affine classifiers",
    about=r"The classifier with weights $w$ and offset $b$ says 1 where $\langle w, x \rangle + b$ is positive.",
    assume=DIMENSION,
    let=r"\mathrm{Halved}(C) \iff \forall B \subset C: \exists w \in \mathbb{R}^d: \exists b:"
    r" \forall x \in C: ((\sum_{j=1}^d w_j x_j) + b > 0 \iff x \in B)",
)

law(
    "signs_disagree",
    [r"C \text{ finite}", r"\exists x \in C: a(x) > 0", r"\sum_{x \in C} a(x) \cdot f(x) = 0"],
    r"\neg (\forall x \in C: (f(x) > 0 \iff a(x) > 0))",
    obtain("p", r"p \in C \land a(p) > 0"),
    have(
        r"a(p) \cdot f(p) \le 0",
        conclude(by=use("sum_member", S="C", f=r"x \mapsto a(x) \cdot f(x)", y="p")),
        assume=r"\forall x \in C: a(x) \cdot f(x) \ge 0",
    ),
    have(r"a(y) \cdot f(y) \ge 0", assume=r"f(y) > 0 \iff a(y) > 0"),
    have(r"f(p) > 0 \implies a(p) \cdot f(p) > 0"),
    title="the terms of a sum that is 0 cannot all have one sign",
)

AFFINE = r"(\sum_{j=1}^d w_j x_j) + c"

law(
    "affine_sum",
    [
        DIMENSION,
        r"C \text{ finite}",
        r"\sum_{x \in C} a(x) = 0",
        r"\forall j \in [d]: \sum_{x \in C} a(x) \cdot x_j = 0",
    ],
    rf"\sum_{{x \in C}} a(x) \cdot ({AFFINE}) = 0",
    chain(
        rf"\sum_{{x \in C}} a(x) \cdot ({AFFINE})",
        r"= (\sum_{j=1}^d w_j \sum_{x \in C} a(x) \cdot x_j) + c \sum_{x \in C} a(x)",
        "= 0",
    ),
    title="linearity",
)

lemma(
    "radon",
    "Radon's lemma",
    about="Any $d + 2$ points have an affine dependence, and no classifier picks out its positive terms.",
    assume=[DIMENSION, r"C \text{ finite}", r"|C| \ge d + 2"],
    let="affine_shattering",
    claim=r"\neg \mathrm{Halved}(C)",
    proof=[
        let(r"v(x, j) = \begin{cases} x_j & j \le d \\ 1 & \text{otherwise} \end{cases}"),
        obtain(
            "a",
            DEPENDENT("C", "a", "v").replace("[d]", "[d + 1]"),
            by=use("linear_dependence", C="C", d="d + 1", v=r"x \mapsto j \mapsto v(x, j)"),
        ),
        chain(r"\sum_{x \in C} a(x) = \sum_{x \in C} a(x) \cdot v(x, d + 1)", "= 0"),
        have(
            r"\sum_{x \in C} a(x) \cdot x_k = 0",
            chain(r"\sum_{x \in C} a(x) \cdot x_k = \sum_{x \in C} a(x) \cdot v(x, k)", "= 0"),
            assume=r"k \in [d]",
        ),
        let(r"P = \{y \in C : a(y) > 0\}"),
        have(r"P \subset C"),
        have(
            r"\bot",
            obtain("w", rf"\exists c: \forall x \in C: ({AFFINE} > 0 \iff x \in P)"),
            obtain("c", rf"\forall x \in C: ({AFFINE} > 0 \iff x \in P)"),
            have(
                rf"\sum_{{x \in C}} a(x) \cdot ({AFFINE}) = 0", by=use("affine_sum", C="C", a="a", w="w", c="c", d="d")
            ),
            conclude(by=use("signs_disagree", C="C", a="a", f=rf"x \mapsto {AFFINE}")),
            assume=r"\mathrm{Halved}(C)",
        ),
    ],
)

theorem(
    "vc_halfspaces",
    "The VC dimension of affine classifiers",
    about=r"It is $d + 1$ in $\mathbb{R}^d$: the origin and the unit vectors are shattered, and no larger set is.",
    assume=DIMENSION,
    let="affine_shattering",
    claim=r"(\exists C: (C \text{ finite} \land |C| = d + 1 \land \mathrm{Halved}(C)))"
    r" \land (\forall C: (C \text{ finite} \land \mathrm{Halved}(C) \implies |C| \le d + 1))",
    proof=[
        let(r"u(i) = (\mathbb{1}[j = i])_{j=1}^d", r"U = \{u(i) : i \in \{0, \dots, d\}\}"),
        have(
            "i = k",
            have(r"u(i)_i = u(k)_i \land u(i)_k = u(k)_k"),
            assume=[r"i \in \{0, \dots, d\}", r"k \in \{0, \dots, d\}", r"u(i) \equiv u(k)"],
        ),
        have("|U| = d + 1", by="sum_reindex"),
        have(
            r"\exists w \in \mathbb{R}^d: \exists b: \forall x \in U: ((\sum_{j=1}^d w_j x_j) + b > 0 \iff x \in B)",
            let(r"y(i) = \mathbb{1}[u(i) \in B]"),
            have(
                r"(\sum_{j=1}^d (y(j) - y(0)) \cdot u(m)_j) + y(0) = y(m)",
                cases({"m = 0": [], r"m \in [d]": []}),
                assume=r"m \in \{0, \dots, d\}",
            ),
            witness(r"j \mapsto y(j) - y(0)"),
            witness("y(0)"),
        ),
        have(
            r"\exists C: (C \text{ finite} \land |C| = d + 1 \land \mathrm{Halved}(C))",
            witness("U"),
        ),
        have(
            r"|A| \le d + 1",
            assume=[r"A \text{ finite}", r"\mathrm{Halved}(A)"],
            by=[use("radon", C="A", d="d"), use("count_whole", S="A")],
        ),
    ],
)

theorem(
    "vc_of_halfspaces",
    "A class of affine classifiers has a small VC dimension",
    about="This is the form in which the bounds by the VC dimension use it.",
    assume=[
        DIMENSION,
        r"\forall f \in \mathcal{F}: \exists w \in \mathbb{R}^d: \exists b:"
        r" \forall x: ((\sum_{j=1}^d w_j x_j) + b > 0 \iff f(x) = 1)",
    ],
    let="vc_dimension",
    claim=r"\mathrm{VCAtMost}(\mathcal{F}, d + 1)",
    proof=[
        let("affine_shattering"),
        have(
            r"|A| \le d + 1",
            have(
                rf"\exists w: \exists c: \forall x \in A: ({AFFINE} > 0 \iff x \in P)",
                have(r"\exists f \in \mathcal{F}: \forall z \in A: (f(z) = 1 \iff z \in P)"),
                obtain("g", r"g \in \mathcal{F} \land (\forall z \in A: (g(z) = 1 \iff z \in P))"),
                obtain("u", r"\exists b: \forall x: ((\sum_{j=1}^d u_j x_j) + b > 0 \iff g(x) = 1)"),
                obtain("a", r"\forall x: ((\sum_{j=1}^d u_j x_j) + a > 0 \iff g(x) = 1)"),
                witness("u"),
                witness("a"),
                assume=r"P \subset A",
            ),
            have(r"\mathrm{Halved}(A)"),
            by=use("vc_halfspaces", d="d"),
            assume=[r"A \text{ finite}", r"\mathrm{Shatters}(\mathcal{F}, A)"],
        ),
    ],
)

lemma(
    "margin_sum",
    "A signed sum of separated points is long",
    about="Each signed point goes at least the margin in the direction of $w$.",
    assume=[
        DIMENSION,
        r"n \in \mathbb{N}",
        r"w, x_i \in \mathbb{R}^d",
        r"\Delta > 0",
        r"\|w\| \le 1",
        r"\forall i \in [n]: y_i \langle w, x_i \rangle \ge \Delta",
    ],
    claim=r"(n \Delta)^2 \le \|\sum_{i=1}^n y_i x_i\|^2",
    proof=[
        chain(r"n \Delta \le \sum_{i=1}^n y_i \langle w, x_i \rangle", r"= \langle w, \sum_{i=1}^n y_i x_i \rangle"),
        chain(
            r"(n \Delta)^2 \le \langle w, \sum_{i=1}^n y_i x_i \rangle^2",
            step(r"\le \|\sum_{i=1}^n y_i x_i\|^2", by="inner_product_of_unit"),
        ),
    ],
)

theorem(
    "vc_margin",
    "Shattering with a margin",
    about=r"Suppose that every labelling of $n$ points in a ball of radius $R$ is met with margin $\Delta$ by a"
    " hyperplane through the origin. Then every signed sum of the points is long, but a random one is short.",
    assume=[
        DIMENSION,
        r"n \in \mathbb{Z}",
        r"n \ge 1",
        r"x_i \in \mathbb{R}^d",
        r"\forall i \in [n]: \|x_i\| \le R",
        r"\Delta > 0",
        r"\forall y \in \{-1, 1\}^n: \exists w \in \mathbb{R}^d:"
        r" (\|w\| \le 1 \land (\forall i \in [n]: y_i \langle w, x_i \rangle \ge \Delta))",
        r"\forall i \in [n]: i \text{ sampled}",
    ],
    claim=r"n \le \frac{R^2}{\Delta^2}",
    proof=[
        have(
            r"(n \Delta)^2 \le \|\sum_{i=1}^n s_i x_i\|^2",
            let(r"y = (s_i)_{i=1}^n"),
            have(r"y \in \{-1, 1\}^n"),
            obtain(
                "u",
                r"\sqrt{\sum_{j=1}^d u_j^2} \le 1"
                r" \land (\forall i \in [n]: y_i \sum_{j=1}^d u_j \cdot (x_i)_j \ge \Delta)",
            ),
            conclude(by=use("margin_sum", {r"\Delta": r"\Delta"}, w="u", y="s", x="x", n="n", d="d")),
            assume=r"\forall i \in [n]: s_i \in \{-1, 1\}",
        ),
        have(
            r"(n \Delta)^2 \le n R^2",
            chain(
                r"(n \Delta)^2 \le \mathbb{E}[\|\sum_{i=1}^n \epsilon_i x_i\|^2]",
                step(r"= \sum_{i=1}^n \|x_i\|^2", by="signed_sum_squared"),
                r"\le n R^2",
            ),
            assume=r"\epsilon_i \text{ Rademacher}",
        ),
    ],
)
