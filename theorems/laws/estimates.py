"""Estimates that the tactics fit to a step: means of products, chords, supporting lines and weighted averages."""

from proofkit import chain, conclude, have, induction, law, let, obtain, use, witness

FINITE = r"S \text{ finite}"
SUM, MEAN = r"(\sum_{{x \in S}} {})".format, r"\mathbb{{E}}_{{x \sim D}}[{}]".format

for kind, total, each, assume in (
    ("sum", SUM, r"\forall x \in S: ", [FINITE]),
    ("expect", MEAN, r"\forall x \sim D: ", []),
):
    F, G, H = map(total, ("f(x)", "g(x)", "h(x)"))
    law(
        f"{kind}_geometric_mean",
        [*assume, each + r"0 \le f(x)", each + r"0 \le g(x)", each + r"h(x)^2 \le f(x) \cdot g(x)"],
        rf"{H}^2 \le {F} \cdot {G}",
        chain(
            r"0 \le " + total(r"(f(x) \cdot t^2 - 2 h(x) \cdot t + g(x))"), rf"= {F} \cdot t^2 - 2 {H} \cdot t + {G}"
        ),
        conclude(by=use("discriminant", a=F, b=H, c=G)),
        title="Cauchy–Schwarz",
    )

law(
    "mean_below_root",
    MEAN("f(x)^2") + r" \le c",
    MEAN("f(x)") + r" \le \sqrt{c}",
    have(MEAN("f(x)") + r"^2 \le " + MEAN("f(x)^2")),
    role="backward",
    title="Jensen's inequality",
)
law("size_of_sum", "", r"|a + b| \le |a| + |b|", role="step", title="the triangle inequality")
law("size_of_difference", "", r"|a - b| \le |a| + |b|", role="step", title="the triangle inequality")

law(
    "supporting_line_concave",
    r"\phi \text{ concave}",
    r"\exists c: \forall z: \phi(z) \le \phi(m) + c \cdot (z - m)",
    obtain(
        "s",
        r"\forall z: -\phi(m) + s \cdot (z - m) \le -\phi(z)",
        by=use("supporting_line", {r"\phi": r"z \mapsto -\phi(z)"}, m="m"),
    ),
    witness("-s"),
)

WEIGHT = SUM("w(x)")
CENTRE, AVERAGE = (r"\frac{" + SUM(rf"w(x) \cdot {term}") + "}{" + WEIGHT + "}" for term in ("f(x)", r"\phi(f(x))"))
for shape, line, relation in (("convex", "supporting_line", r"\le"), ("concave", "supporting_line_concave", r"\ge")):
    law(
        f"jensen_unscaled_{shape}",
        [rf"\phi \text{{ {shape}}}", FINITE, r"\forall x \in S: 0 \le w(x)", f"0 < {WEIGHT}"],
        rf"\phi({CENTRE}) {relation} {AVERAGE}",
        let(f"m = {CENTRE}"),
        obtain(
            "c", rf"\forall z: \phi(m) + c \cdot (z - m) {relation} \phi(z)", by=use(line, {r"\phi": r"\phi"}, m="m")
        ),
        chain(
            rf"\phi(m) \cdot {WEIGHT} = " + SUM(r"w(x) \cdot (\phi(m) + c \cdot (f(x) - m))"),
            relation + SUM(r"w(x) \cdot \phi(f(x))"),
        ),
        role="step",
        title="Jensen's inequality",
    )

law(
    "sum_first",
    [r"a \in \mathbb{Z}", r"b \in \mathbb{Z}", r"a \le b"],
    r"\sum_{i=a}^b f(i) = f(a) + \sum_{i=a + 1}^b f(i)",
    induction("b", start="a"),
)

SPAN = [r"a \in \mathbb{Z}", r"b \in \mathbb{Z}", r"a - 1 \le b", r"\forall i \in \{a, \dots, b\}: 0 \le f(i)"]
PRODUCT = r"\prod_{i=a}^b f(i)"
law("product_at_most_one", [*SPAN, r"\forall i \in \{a, \dots, b\}: f(i) \le 1"], PRODUCT + r" \le 1", role="backward")
law("product_below_exponential", SPAN, PRODUCT + r" \le e^{\sum_{i=a}^b (f(i) - 1)}", role="step")

COUNT = [r"n \in \mathbb{Z}", r"1 \le n"]
law(
    "binomial_times_index",
    COUNT,
    r"\sum_{k=0}^n \binom{n}{k} \cdot (k \cdot f(k)) = n \cdot \sum_{k=0}^{n - 1} \binom{n - 1}{k} f(k + 1)",
    have(r"\binom{n}{j + 1} \cdot (j + 1) = n \binom{n - 1}{j}", assume=r"j \in \{0, \dots, n - 1\}"),
    have(
        r"\binom{n}{j + 1} \cdot ((j + 1) \cdot f(j + 1)) = n \cdot (\binom{n - 1}{j} f(j + 1))",
        have(r"\binom{n}{j + 1} \cdot (j + 1) = n \binom{n - 1}{j}"),
        assume=r"j \in \{0, \dots, n - 1\}",
    ),
    have(
        r"\sum_{k=0}^n \binom{n}{k} \cdot (k \cdot f(k))"
        r" = \sum_{j=0}^{n - 1} \binom{n}{j + 1} \cdot ((j + 1) \cdot f(j + 1))",
        by=use("sum_shifted", a="0", b="n", f=r"k \mapsto \binom{n}{k} \cdot (k \cdot f(k))"),
    ),
    chain(
        r"\sum_{j=0}^{n - 1} \binom{n}{j + 1} \cdot ((j + 1) \cdot f(j + 1))"
        r" = \sum_{j=0}^{n - 1} n \cdot (\binom{n - 1}{j} f(j + 1))",
        r"= n \cdot \sum_{k=0}^{n - 1} \binom{n - 1}{k} f(k + 1)",
    ),
    title="the binomial theorem",
)

for name, relation in (("sum_below_potential", r"\le"), ("sum_above_potential", r"\ge")):
    law(
        name,
        [
            r"a \in \mathbb{Z}",
            r"b \in \mathbb{Z}",
            r"a \le b",
            rf"\forall k: (a \le k \implies (k + 1 \le b \implies f(k + 1) {relation} g(k + 1) - g(k)))",
        ],
        rf"\sum_{{k=a}}^b f(k) {relation} f(a) + g(b) - g(a)",
        induction("b", start="a"),
        title="comparison with an integral",
    )
law(
    "sum_moved",
    [r"a \in \mathbb{Z}", r"b \in \mathbb{Z}", r"c \in \mathbb{Z}", r"a - 1 \le b"],
    r"\sum_{k=a}^b f(k + c) = \sum_{k=a + c}^{b + c} f(k)",
    induction("b", start="a - 1"),
    title="reindexing",
)

LARGEST = r"(\sup_{x \in S} f(x))"
law(
    "sum_below_maximum",
    [FINITE, r"S \ne \emptyset"],
    SUM("f(x)") + rf" \le |S| \cdot {LARGEST}",
    title="a mean is at most the maximum",
)
SIZE = r"(\sup_{y \in S} |g(y)|)"
law(
    "hoelder_by_maximum",
    [FINITE, r"S \ne \emptyset"],
    "|" + SUM(r"f(x) \cdot g(x)") + r"| \le " + SUM("|f(x)|") + rf" \cdot {SIZE}",
    title="Hölder's inequality",
)
for prefix, reaches, below in (("", r"\le", "<"), ("strict_", "<", r"\le")):
    TOP = r"(\sup_{i \in [n]} f(i))"
    law(
        f"{prefix}indicator_of_large_maximum",
        COUNT,
        rf"\mathbb{{1}}[t {reaches} {TOP}] = 1 - \prod_{{i=1}}^n \mathbb{{1}}[f(i) {below} t]",
        chain(
            rf"\mathbb{{1}}[t {reaches} {TOP}] = 1 - \mathbb{{1}}[{TOP} {below} t]",
            rf"= 1 - \prod_{{i=1}}^n \mathbb{{1}}[f(i) {below} t]",
        ),
        role="step",
    )
law(
    "maximum_above_mean",
    COUNT,
    r"\frac{1}{n} \sum_{i=1}^n f(i) \le \sup_{i \in [n]} f(i)",
    role="step",
    title="a mean is at most the maximum",
)
law(
    "square_of_supremum",
    [rf"0 \le {LARGEST}", r"0 \le c", rf"{LARGEST} \le \sqrt{{c}}"],
    rf"{LARGEST}^2 \le c",
    role="backward",
)
for name, both in (("maximum", r"\max(a, b) {0} t"), ("minimum", r"t {0} \min(a, b)")):
    for prefix, sign in (("", r"\le"), ("strict_", "<")):
        one, other = (both.replace(rf"\{name[:3]}(a, b)", each).format(sign) for each in "ab")
        law(
            f"{prefix}indicator_of_pair_{name}",
            "",
            rf"\mathbb{{1}}[{both.format(sign)}] = \mathbb{{1}}[{one}] \cdot \mathbb{{1}}[{other}]",
            role="simplify",
        )
