"""Finite sets, sums and products. Each law is proved from the axioms and the laws above it."""

from proofkit import cases, chain, conclude, have, induction, law, obtain, step, use, witness

FINITE = r"S \text{ finite}"
LIMITS = [r"a \in \mathbb{Z}", r"b \in \mathbb{Z}"]
SPAN = [*LIMITS, r"a - 1 \le b"]
BY_LENGTH = induction("b", start="a - 1")

law("exp_negate", "", r"\frac{1}{e^x} = e^{-x}", conclude(by=use("exp_add", x="x", y="-x")))
law("exp_at_least", "", r"1 + x \le e^x", role="step")
law("log_at_most", "0 < x", r"\log x \le x - 1", role="step")
law("log_nonnegative", r"1 \le x", r"0 \le \log x", role="backward")
law("log_of_product", ["0 < x", "0 < y"], r"\log(x \cdot y) = \log x + \log y", role="simplify")
law("log_of_quotient", ["0 < x", "0 < y"], r"\log \frac{x}{y} = \log x - \log y", role="simplify")
law("log_of_power", "0 < x", r"\log(x^y) = y \cdot \log x", role="simplify")
law("log_of_root", "0 < x", r"\log \sqrt{x} = \frac{\log x}{2}", role="simplify")
law("log_of_one", "", r"\log 1 = 0", conclude(by="log_one"), role="simplify")
law("power_of_exp", "", r"(e^x)^y = e^{x \cdot y}", role="simplify")

law("update_same", "i = k", "v[k := z]_i = z", role="simplify")
law("update_other", r"i \ne k", "v[k := z]_i = v_i", role="simplify")
law("update_twice", "", "v[k := y][k := z] = v[k := z]", role="simplify")
law("vector_inside", [r"n \in \mathbb{Z}", r"i \in [n]"], "((f(j))_{j=1}^n)_i = f(i)", role="simplify")
law("case_true", "p", r"\begin{cases} x & p \\ y & \text{otherwise} \end{cases} = x", role="simplify")
law("case_false", r"\neg p", r"\begin{cases} x & p \\ y & \text{otherwise} \end{cases} = y", role="simplify")

law("indicator_not", "", r"\mathbb{1}[\neg p] = 1 - \mathbb{1}[p]", role="simplify")
law(
    "indicator_of_signs",
    [r"a \in \{-1, 1\}", r"b \in \{-1, 1\}"],
    r"\mathbb{1}[a = b] = \frac{1 + ab}{2}",
    role="simplify",
)

PAIR = r"\{a + (b - a) \cdot i : i \in \{0, \dots, 1\}\}"
law(
    "finite_pair",
    "",
    r"\{a, b\} \text{ finite}",
    have(r"\exists i \in \{0, \dots, 1\}: a = a + (b - a) \cdot i", witness("0")),
    have(r"\exists i \in \{0, \dots, 1\}: b = a + (b - a) \cdot i", witness("1")),
    conclude(by=use("finite_subset", T=PAIR)),
    role="backward",
)
law("finite_single", "", r"\{a\} \text{ finite}", conclude(by=use("finite_subset", T=r"\{a, a\}")), role="backward")
law(
    "finite_filter",
    FINITE,
    r"\{x \in S : p(x)\} \text{ finite}",
    conclude(by=use("finite_subset", T="S")),
    role="backward",
)
law("range_inhabited", [*LIMITS, r"a \le b"], r"\{a, \dots, b\} \ne \emptyset", witness("a"), role="backward")
law(
    "image_inhabited",
    r"S \ne \emptyset",
    r"\{f(x) : x \in S\} \ne \emptyset",
    obtain("y", r"y \in S"),
    witness("f(y)"),
    role="backward",
)

law("all_of_image", r"\forall x \in S: p(g(x))", r"\forall y \in \{g(x) : x \in S\}: p(y)")
law(
    "vector_in_power",
    [r"n \in \mathbb{N}", r"\forall i \in [n]: f(i) \in S"],
    r"(f(i))_{i=1}^n \in S^n",
    role="backward",
)

law(
    "sum_zero",
    FINITE,
    r"\sum_{x \in S} 0 = 0",
    conclude(by=use("sum_linear", S="S", c="1", f=r"x \mapsto 0", g=r"x \mapsto 0")),
    role="simplify",
)
law("sum_scale", FINITE, r"\sum_{x \in S} c \cdot f(x) = c \cdot \sum_{x \in S} f(x)")
law(
    "sum_nonnegative",
    [FINITE, r"\forall x \in S: 0 \le f(x)"],
    r"0 \le \sum_{x \in S} f(x)",
    role="backward",
)
law(
    "sum_member",
    [FINITE, r"\forall x \in S: 0 \le f(x)", r"y \in S"],
    r"f(y) \le \sum_{x \in S} f(x)",
    chain(
        r"f(y) = \sum_{x \in \{y\}} f(x)",
        step(r"= \sum_{x \in S} \mathbb{1}[x \in \{y\}] \cdot f(x)", by=use("sum_subset", S=r"\{y\}", T="S", f="f")),
        r"\le \sum_{x \in S} f(x)",
    ),
    title="a sum is at least each term",
)
law(
    "sum_at",
    [FINITE, r"y \in S"],
    r"\sum_{x \in S} \mathbb{1}[x = y] \cdot f(x) = f(y)",
    chain(
        r"\sum_{x \in S} \mathbb{1}[x = y] \cdot f(x) = \sum_{x \in S} \mathbb{1}[x \in \{y\}] \cdot f(x)",
        step("= f(y)", by=use("sum_subset", S=r"\{y\}", T="S", f="f")),
    ),
)
law(
    "sum_positive",
    [FINITE, r"S \ne \emptyset", r"\forall x \in S: 0 < f(x)"],
    r"0 < \sum_{x \in S} f(x)",
    role="backward",
)
law(
    "count_positive",
    [FINITE, r"S \ne \emptyset"],
    r"1 \le |S|",
    obtain("y", r"y \in S"),
    conclude(by=use("sum_member", S="S", f=r"x \mapsto 1", y="y")),
    role="backward",
)
law(
    "sum_filter",
    FINITE,
    r"\sum_{x \in \{y \in S : p(y)\}} f(x) = \sum_{x \in S} \mathbb{1}[p(x)] \cdot f(x)",
    conclude(by=use("sum_subset", T="S")),
    role="simplify",
)
law(
    "sum_over_more",
    [r"T \text{ finite}", r"S \subset T", r"\forall x \in T: 0 \le f(x)"],
    r"\sum_{x \in S} f(x) \le \sum_{x \in T} f(x)",
    conclude(by=use("sum_subset", T="T")),
    role="backward",
    title="adding terms that are not negative",
)
law(
    "sum_split",
    [r"T \text{ finite}", r"S \subset T", r"y \in T", r"y \notin S", r"\forall x \in T: (x \in S \lor x = y)"],
    r"\sum_{x \in T} f(x) = (\sum_{x \in S} f(x)) + f(y)",
    have(
        r"f(y) = \sum_{x \in T} \mathbb{1}[x \in \{y\}] \cdot f(x)",
        by=use("sum_subset", S=r"\{y\}", T="T", f="f"),
    ),
    chain(
        r"\sum_{x \in T} f(x) = (\sum_{x \in T} \mathbb{1}[x \in S] \cdot f(x))"
        r" + \sum_{x \in T} \mathbb{1}[x \in \{y\}] \cdot f(x)",
        step(r"= (\sum_{x \in S} f(x)) + f(y)", by=use("sum_subset", S="S", T="T", f="f")),
    ),
)
law(
    "sum_pair",
    [r"a \in \mathbb{R}", r"a \ne b"],
    r"\sum_{x \in \{a, b\}} f(x) = f(a) + f(b)",
    conclude(by=use("sum_split", S=r"\{a\}", T=r"\{a, b\}", y="b", f="f")),
    role="simplify",
)
law(
    "sum_empty",
    [*LIMITS, "b < a"],
    r"\sum_{i=a}^b f(i) = 0",
    conclude(by=use("sum_subset", S=r"\{a, \dots, b\}", T=r"\{a\}", f="f")),
    role="simplify",
)
law(
    "sum_last",
    [*LIMITS, r"a \le b"],
    r"\sum_{i=a}^b f(i) = (\sum_{i=a}^{b - 1} f(i)) + f(b)",
    conclude(by=use("sum_split", S=r"\{a, \dots, b - 1\}", T=r"\{a, \dots, b\}", y="b", f="f")),
)
law(
    "sum_all_but_last",
    [*LIMITS, r"a \le b"],
    r"\sum_{i=a}^{b - 1} f(i) = (\sum_{i=a}^b f(i)) - f(b)",
    conclude(by=use("sum_last", a="a", b="b", f="f")),
)
MIRROR = r"\{a + b - i : i \in \{a, \dots, b\}\}"
law(
    "sum_reversed",
    LIMITS,
    r"\sum_{i=a}^b f(i) = \sum_{i=a}^b f(a + b - i)",
    have(r"\exists i \in \{a, \dots, b\}: j = a + b - i", witness("a + b - j"), assume=r"j \in \{a, \dots, b\}"),
    chain(
        rf"\sum_{{i=a}}^b f(i) = \sum_{{j=a}}^b \mathbb{{1}}[j \in {MIRROR}] \cdot f(j)",
        step(rf"= \sum_{{j \in {MIRROR}}} f(j)", by=use("sum_subset", S=MIRROR, T=r"\{a, \dots, b\}", f="f")),
        step(r"= \sum_{i=a}^b f(a + b - i)", by="sum_reindex"),
    ),
    title="reindexing",
)
law(
    "sum_shifted",
    [*LIMITS, r"a \le b"],
    r"\sum_{i=a}^b f(i) = f(a) + \sum_{i=a}^{b - 1} f(i + 1)",
    induction("b", start="a"),
    title="reindexing",
)
law("count_range", SPAN, r"\sum_{i=a}^b 1 = b - a + 1", BY_LENGTH, role="simplify")
for name, term, total in (
    ("sum_of_indices", "i", r"\frac{{{0} \cdot ({0} + 1)}}{{2}}".format),
    ("sum_of_squares", "i^2", r"\frac{{{0} \cdot ({0} + 1) \cdot (2 {0} + 1)}}{{6}}".format),
    ("sum_of_cubes", "i^3", r"\frac{{{0}^2 \cdot ({0} + 1)^2}}{{4}}".format),
):
    law(name, SPAN, rf"\sum_{{i=a}}^b {term} = {total('b')} - {total('(a - 1)')}", BY_LENGTH, role="simplify")
for name, shifted, ends in (
    ("sum_ahead", "f(i + 1)", "f(b + 1) - f(a)"),
    ("sum_behind", "f(i - 1)", "f(a - 1) - f(b)"),
):
    law(name, SPAN, rf"\sum_{{i=a}}^b {shifted} = (\sum_{{i=a}}^b f(i)) + {ends}", BY_LENGTH, title="reindexing")
law(
    "sum_geometric",
    [*SPAN, r"\forall i \in \{a, \dots, b\}: f(i + 1) = c \cdot f(i)"],
    r"(1 - c) \cdot (\sum_{i=a}^b f(i)) = f(a) - f(b + 1)",
    have(r"\sum_{i=a}^b f(i + 1) = \sum_{i=a}^b c \cdot f(i)"),
    have(r"\sum_{i=a}^b f(i + 1) = (\sum_{i=a}^b f(i)) + f(b + 1) - f(a)", by=use("sum_ahead", a="a", b="b", f="f")),
    title="a geometric sum",
)

law(
    "count_power",
    [FINITE, r"n \in \mathbb{N}"],
    r"|S^n| = |S|^n",
    induction("n", step=[conclude(by=use("power_step", x="|S|", n="n"))]),
    role="simplify",
)

law("product_exp", SPAN, r"\prod_{i=a}^b e^{f(i)} = e^{\sum_{i=a}^b f(i)}", BY_LENGTH, role="simplify")
law(
    "product_constant",
    SPAN,
    r"\prod_{i=a}^b c = c^{b - a + 1}",
    induction("b", start="a - 1", step=[conclude(by=use("power_step", x="c", n="b - a + 1"))]),
    role="simplify",
)
law(
    "product_split",
    SPAN,
    r"\prod_{i=a}^b (f(i) \cdot g(i)) = (\prod_{i=a}^b f(i)) \cdot \prod_{i=a}^b g(i)",
    BY_LENGTH,
    role="simplify",
)
EACH = r"\forall i \in \{a, \dots, b\}: "
law("product_nonnegative", [*SPAN, EACH + r"0 \le f(i)"], r"0 \le \prod_{i=a}^b f(i)", BY_LENGTH, role="backward")
law("product_positive", [*SPAN, EACH + "0 < f(i)"], r"0 < \prod_{i=a}^b f(i)", BY_LENGTH, role="backward")
law(
    "product_monotone",
    [*SPAN, EACH + r"0 \le f(i)", EACH + r"f(i) \le g(i)"],
    r"\prod_{i=a}^b f(i) \le \prod_{i=a}^b g(i)",
    induction("b", start="a - 1", step=[have(r"\prod_{i=a}^b f(i) \le \prod_{i=a}^b g(i)")]),
    role="backward",
)
law(
    "product_by_logs",
    [*SPAN, EACH + "0 < f(i)"],
    r"\prod_{i=a}^b f(i) = e^{\sum_{i=a}^b \log f(i)}",
    chain(r"\prod_{i=a}^b f(i) = \prod_{i=a}^b e^{\log f(i)}", r"= e^{\sum_{i=a}^b \log f(i)}"),
    role="step",
)
law(
    "log_of_long_product",
    [*SPAN, EACH + "0 < f(i)"],
    r"\log \prod_{i=a}^b f(i) = \sum_{i=a}^b \log f(i)",
    conclude(by="product_by_logs"),
    role="simplify",
)
law(
    "indicator_of_all",
    SPAN,
    r"\mathbb{1}[\forall i \in \{a, \dots, b\}: p(i)] = \prod_{i=a}^b \mathbb{1}[p(i)]",
    induction("b", start="a - 1", step=[cases({"p(b + 1)": [], r"\neg p(b + 1)": []})]),
    role="step",
)
law(
    "indicator_of_some",
    SPAN,
    r"\mathbb{1}[\exists i \in \{a, \dots, b\}: p(i)] = 1 - \prod_{i=a}^b \mathbb{1}[\neg p(i)]",
    conclude(by=use("indicator_of_all", a="a", b="b", p=r"i \mapsto \neg p(i)")),
    role="step",
)
law(
    "indicator_of_zero_sum",
    [*SPAN, EACH + r"0 \le f(i)"],
    r"\mathbb{1}[(\sum_{i=a}^b f(i)) = 0] = \prod_{i=a}^b \mathbb{1}[f(i) = 0]",
    chain(
        r"\mathbb{1}[(\sum_{i=a}^b f(i)) = 0] = \mathbb{1}[\forall i \in \{a, \dots, b\}: f(i) = 0]",
        r"= \prod_{i=a}^b \mathbb{1}[f(i) = 0]",
    ),
    role="step",
)
