"""Expectations: bounds, Jensen's inequality for exp, independence, and the symmetries of signs and samples."""

from proofkit import cases, chain, conclude, have, induction, law, step, use

E = r"\mathbb{E}_{x \sim D}"
SAMPLE = r"\mathbb{E}_{x \sim \bigotimes_i D_i}"
GHOST = r"\mathbb{E}_{y \sim \bigotimes_i D_i}"
SIGNS = r"\mathbb{E}_{s \sim \bigotimes_i \mathrm{Rademacher}}"
COUNT = [r"n \in \mathbb{Z}", r"0 \le n", r"\forall i \in [n]: i \text{ sampled}"]


def either(first: str, condition: str, second: str) -> str:
    """The sequence whose entry i is `first` under the condition, and otherwise `second`."""
    return rf"(i \mapsto \begin{{cases}} {first} & {condition} \\ {second} & \text{{otherwise}} \end{{cases}})"


def flipped(s: str, n: str = "n") -> str:
    return either(rf"y_i \cdot {s}_i", rf"i \in [{n}]", f"{s}_i")


def swapped(x: str, y: str, n: str = "n") -> str:
    """The pair of samples, exchanged at each i ≤ n where s_i is negative."""
    condition = rf"i \in [{n}] \land s_i < 0"
    return f"{either(f'{y}_i', condition, f'{x}_i')}, {either(f'{x}_i', condition, f'{y}_i')}"


law("expect_scale", "", rf"{E}[c \cdot f(x)] = c \cdot {E}[f(x)]")
law("expect_at_least", r"\forall x \sim D: c \le f(x)", rf"c \le {E}[f(x)]", role="backward")
law("expect_at_most", r"\forall x \sim D: f(x) \le c", rf"{E}[f(x)] \le c")
law(
    "jensen_exp",
    "",
    rf"e^{{{E}[f(x)]}} \le {E}[e^{{f(x)}}]",
    chain(rf"e^{{{E}[f(x)]}} = {E}[e^{{{E}[f(x)]}} \cdot (1 + f(x) - {E}[f(x)])]", rf"\le {E}[e^{{f(x)}}]"),
    role="step",
    title="Jensen's inequality",
)

law(
    "surely_entry",
    r"\forall x \sim \bigotimes_i D_i: p(x_k)",
    r"\forall z \sim D_k: p(z)",
    have("p(y)", assume=r"y \in \operatorname{supp}(D_k)", by=use("outcome_entry", D="D", k="k", z="y")),
)
law(
    "update_possible",
    [r"x \in \operatorname{supp}(\bigotimes_i D_i)", r"z \in \operatorname{supp}(D_k)"],
    r"x[k := z] \in \operatorname{supp}(\bigotimes_i D_i)",
)
law(
    "expect_product",
    COUNT,
    rf"{SAMPLE}[\prod_{{i=1}}^n f_i(x_i)] = \prod_{{i=1}}^n \mathbb{{E}}_{{z \sim D_i}}[f_i(z)]",
    induction("n"),
    role="simplify",
    title="independence",
)
law(
    "expect_exp_sum",
    COUNT,
    rf"{SAMPLE}[e^{{\sum_{{i=1}}^n f_i(x_i)}}] = \prod_{{i=1}}^n \mathbb{{E}}_{{z \sim D_i}}[e^{{f_i(z)}}]",
    conclude(by=use("expect_product", D="D", n="n", f=r"i \mapsto (z \mapsto e^{f_i(z)})")),
    title="independence",
)

RADEMACHER = r"i \mapsto \mathrm{Rademacher}"
law(
    "sign_flip_one",
    r"c \in \{-1, 1\}",
    rf"{SIGNS}[f(s)] = {SIGNS}[f(s[k := c \cdot s_k])]",
    chain(
        step(
            rf"{SIGNS}[f(s)] = {SIGNS}[\frac{{f(s[k := 1]) + f(s[k := -1])}}{{2}}]",
            by=use("expect_coordinate", D=RADEMACHER, f="f", k="k"),
        ),
        rf"= {SIGNS}[\frac{{f(s[k := c]) + f(s[k := -c])}}{{2}}]",
        step(
            rf"= {SIGNS}[f(s[k := c \cdot s_k])]",
            by=use("expect_coordinate", D=RADEMACHER, f=r"s \mapsto f(s[k := c \cdot s_k])", k="k"),
        ),
    ),
)
ONE_FLIPPED = r"s[n + 1 := y_{n + 1} \cdot s_{n + 1}]"
law(
    "sign_flip",
    [*COUNT, r"\forall i \in [n]: y_i \in \{-1, 1\}"],
    rf"{SIGNS}[f(s)] = {SIGNS}[f({flipped('s')})]",
    induction(
        "n",
        step=[
            chain(
                rf"{SIGNS}[f(s)] = {SIGNS}[f({flipped('s')})]",
                step(
                    rf"= {SIGNS}[f({flipped(ONE_FLIPPED)})]",
                    by=use("sign_flip_one", f=rf"s \mapsto f({flipped('s')})", k="n + 1", c="y_{n + 1}"),
                ),
                rf"= {SIGNS}[f({flipped('s', 'n + 1')})]",
            )
        ],
    ),
    title="the signs are symmetric",
)

U, V = r"\mathbb{E}_{u \sim D_k}", r"\mathbb{E}_{v \sim D_k}"
law(
    "two_coordinates",
    r"k \text{ sampled}",
    rf"{SAMPLE}[{GHOST}[f(x, y)]] = {SAMPLE}[{GHOST}[{U}[{V}[f(x[k := u], y[k := v])]]]]",
    chain(
        step(
            rf"{SAMPLE}[{GHOST}[f(x, y)]] = {SAMPLE}[{GHOST}[{U}[f(x[k := u], y)]]]",
            by=use("expect_coordinate", D="D", k="k", f=rf"x \mapsto {GHOST}[f(x, y)]"),
        ),
        step(
            rf"= {SAMPLE}[{GHOST}[{V}[{U}[f(x[k := u], y[k := v])]]]]",
            by=use("expect_coordinate", D="D", k="k", f=rf"y \mapsto {U}[f(w[k := u], y)]"),
        ),
        step(rf"= {SAMPLE}[{GHOST}[{U}[{V}[f(x[k := u], y[k := v])]]]]", by="fubini"),
    ),
)
law(
    "swap_one",
    "",
    rf"{SAMPLE}[{GHOST}[f(x, y)]] = {SAMPLE}[{GHOST}[f(x[k := y_k], y[k := x_k])]]",
    chain(
        step(
            rf"{SAMPLE}[{GHOST}[f(x, y)]] = {SAMPLE}[{GHOST}[{U}[{V}[f(x[k := u], y[k := v])]]]]",
            by=use("two_coordinates", D="D", k="k", f="f"),
        ),
        step(rf"= {SAMPLE}[{GHOST}[{V}[{U}[f(x[k := u], y[k := v])]]]]", by="fubini"),
        step(
            rf"= {SAMPLE}[{GHOST}[f(x[k := y_k], y[k := x_k])]]",
            by=use("two_coordinates", D="D", k="k", f=r"x \mapsto y \mapsto f(x[k := y_k], y[k := x_k])"),
        ),
    ),
)
ONE_SWAPPED = swapped("x[n + 1 := y_{n + 1}]", "y[n + 1 := x_{n + 1}]")
law(
    "swap_some",
    COUNT,
    rf"{SAMPLE}[{GHOST}[f(x, y)]] = {SAMPLE}[{GHOST}[f({swapped('x', 'y')})]]",
    induction(
        "n",
        step=[
            cases(
                {
                    "s_{n + 1} < 0": [
                        chain(
                            step(
                                rf"{SAMPLE}[{GHOST}[f({swapped('x', 'y')})]] = {SAMPLE}[{GHOST}[f({ONE_SWAPPED})]]",
                                by=use("swap_one", D="D", k="n + 1", f=rf"x \mapsto y \mapsto f({swapped('x', 'y')})"),
                            ),
                            rf"= {SAMPLE}[{GHOST}[f({swapped('x', 'y', 'n + 1')})]]",
                        )
                    ],
                    r"s_{n + 1} \ge 0": [
                        r"Nothing more is exchanged.",
                        have(
                            rf"{SAMPLE}[{GHOST}[f({swapped('x', 'y')})]]"
                            rf" = {SAMPLE}[{GHOST}[f({swapped('x', 'y', 'n + 1')})]]"
                        ),
                    ],
                }
            )
        ],
    ),
)
law(
    "ghost_swap",
    COUNT,
    rf"{SAMPLE}[{GHOST}[f(x, y)]] = {SAMPLE}[{GHOST}[{SIGNS}[f({swapped('x', 'y')})]]]",
    chain(
        step(
            rf"{SAMPLE}[{GHOST}[f(x, y)]] = {SIGNS}[{SAMPLE}[{GHOST}[f({swapped('x', 'y')})]]]",
            by=use("swap_some", D="D", f="f", n="n"),
        ),
        rf"= {SAMPLE}[{GHOST}[{SIGNS}[f({swapped('x', 'y')})]]]",
    ),
    title="each point and its ghost can be swapped",
)
