"""Formulas mean what their authors mean, and print so that they read back the same."""

import json
from pathlib import Path

import pytest

from proofkit.errors import ReadError
from proofkit.notation import Reading, Scope
from proofkit.terms import REAL, Var

RANDOM = [r"X, Y \text{ random}"]
VECTORS = [r"u, v \in \mathbb{R}^d"]


def checked(assume=(), let=(), formulas=()) -> Reading:
    reading = Scope().read(assume, let, formulas)
    terms = [*(t for links in reading.formulas for t in links), *(p for a in reading.assumptions for p in a.props)]
    for term in terms:
        assert reading.scope.term(reading.scope.latex(term)) == term
    return reading


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (r"a/bc", "div(a, mul(b, c))"),
        (r"-x^2", "neg(pow(x, 2))"),
        (r"\frac12 x", "mul(div(1, 2), x)"),
        (r"p(1-p)^2", "mul(p, pow(sub(1, p), 2))"),
        (r"f(x)^2", "pow(apply(f, x), 2)"),
        (r"\log 2/\delta", r"log(div(2, \delta))"),
        (r"\log_2 n \log m", "mul(div(log(n), log(2)), log(m))"),
        (r"||x|-|y||", "abs(sub(abs(x), abs(y)))"),
        (r"1{,}000 ≥ 0.25ε", r"le(mul(1/4, \epsilon), 1000)"),
        (r"{n \choose k}", "binom(n, k)"),
        (r"exp(x) + x_1", "add(exp(x), x_1)"),
        (r"\sum_{i=1}^n a_i + b_i + c", "add(sum[i in range(1, n)](add(apply(a, #0), apply(b, #0))), c)"),
        (r"a_1 + \dots + a_n", "sum[i in range(1, n)](apply(a, #0))"),
        (r"\inf_{s>0} s", "neg(sup[s in lambda[s](lt(0, #0))](neg(#0)))"),
        (r"\max_{0 \le x \le 1} x", "sup[x in lambda[x](and(le(0, #0), le(#0, 1)))](#0)"),
        (
            r"\prod_{i=1}^n a_i \prod_{j=1}^m b_j",
            "mul(prod[i in range(1, n)](apply(a, #0)), prod[j in range(1, m)](apply(b, #0)))",
        ),
    ],
)
def test_meaning(text, meaning):
    assert repr(Scope().term(text)) == meaning


@pytest.mark.parametrize(
    ("assume", "text", "same"),
    [
        (RANDOM, r"\Pr\{X > t, Y > t\}", r"\mathbb{E}[\mathbb{1}_{t < X \land t < Y}]"),
        (RANDOM, r"\operatorname{Var}[X]", r"E[(X - E(X))^2]"),
        (RANDOM, r"\mathbb{E} X \mathbb{E} Y", r"E[X] \cdot E[Y]"),
        ([r"A, B \text{ events}"], r"P(A \cup B^c)", r"\mathbb{P}(A \lor \neg B)"),
        (VECTORS, r"||u - 2v||_2", r"\sqrt{\sum_{k=1}^d (u_k - 2 v_k)^2}"),
        (VECTORS, r"u^T v", r"\sum_{k \in [d]} u_k v_k"),
        (VECTORS, r"u = v", r"\forall k \in [d]: u_k = v_k"),
        ([r"Z, Z_i \text{ iid}", "Z > 0"], r"E[Z]", r"\mathbb{E}_{z \sim \mathrm{Law}(Z)}[z]"),
    ],
)
def test_spellings_agree(assume, text, same):
    scope = Scope().read(assume).scope
    assert scope.term(text) == scope.term(same)


@pytest.mark.parametrize(
    "text",
    [
        r"\sum_{x \in S} (a f(x) + g(x)) = a \sum_{x \in S} f(x) + \sum_{x \in S} g(x)",
        r"\{x \in S : p(x)\} \text{ finite}",
        r"\{a, \dots, b\} \text{ finite}",
        r"S^n \text{ finite}",
        r"\{f(x) : x \in S\} \text{ finite}",
        r"\sup_{x : p(x)} f(x) \ge \mathbb{1}[y \in S]",
        r"v[k := z]_i = \begin{cases} z & i = k \\ v_i & \text{otherwise} \end{cases}",
        r"((f(j))_{j=1}^n)_i = f(i)",
        r"\sum_{v \in S^{n+1}} f(v) = \sum_{v \in S^n} \sum_{b \in S} f(v[n+1 := b])",
        r"v \in \{-1,1\}^n \implies v_1 \le 1",
        r"\mathbb{E}_{x \sim \bigotimes_i D_i}[f(x)]"
        r" = \mathbb{E}_{x \sim \bigotimes_i D_i}[\mathbb{E}_{z \sim D_k}[f(x[k := z])]]",
        r"\forall x \sim D: f(x) \le g(x)",
        r"f(i \mapsto y_i x_i) = f(x)",
        r"\prod_{i=1}^n f_i(x_i) \le \mathbb{E}_{x \sim \mathrm{Rademacher}}[g(x)]",
        r"\forall s > 0: R \le a/s + bs",
        r"\exists M: \forall x \in S: f(x) \le M",
        r"\sum_{i=0}^{h} \binom{n}{i} \le \left(\frac{en}{h}\right)^h",
        r"\tanh(x) \le \sqrt[3]{\cosh x}",
    ],
)
def test_laws_round_trip(text):
    assert len(checked(formulas=[text]).formulas[0]) == 1


@pytest.mark.parametrize("name", ["scalar", "structural", "reported", "analysis"])
def test_cases_round_trip(name):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, lines):
        assert checked(case["assume"], formulas=[case["claim"]]).formulas[0]


def test_open_types_stay_open():
    scope = checked(formulas=[r"\sum_{x \in S} f(x) \ge a_i", "b = c"]).scope
    assert scope.symbol("S").type.args[0].is_variable
    assert scope.symbol("i") == Var("i", REAL)
    assert scope.symbol("b").type == REAL


def test_events_over_a_set():
    reading = checked(
        [r"A_i \text{ events}", r"I \text{ finite}"],
        formulas=[r"\mathbb{P}(\bigcup_{i \in I} A_i) \le \sum_{i \in I} \mathbb{P}(A_i)"],
    )
    left = reading.formulas[0][0].args[0]
    assert repr(left) == "expect[@w in @P](ite(exists[i in I](apply(apply(A, #0), #1)), 1, 0))"
    assert repr(reading.inhabited) == "(exists[x in I](true()),)"


@pytest.mark.parametrize(
    ("assume", "claim", "prop"),
    [
        (r"a_i > 0", r"\sum_{i=0}^n a_i > 0", r"\forall i: i \in \mathbb{Z} \land 0 \le i \implies a_i > 0"),
        (r"a_i > 0", r"\sum_{i=1}^n a_i > 0", r"\forall i: i \in \mathbb{Z} \land 1 \le i \implies a_i > 0"),
        (r"a_k > 0", r"a_k \ge 0", r"a_k > 0"),
        (r"p_h > 0", r"\sum_{h \in H} p_h > 0", r"\forall h \in H: p_h > 0"),
        (r"\forall f \in F: f(z) \le r", r"\sup_{f \in F} f(x) \le 1", r"\forall z: \forall f \in F: f(z) \le r"),
    ],
)
def test_free_letters_of_assumptions(assume, claim, prop):
    reading = checked([assume], formulas=[claim])
    assert reading.assumptions[0].props == (reading.scope.term(prop),)


def test_random_definition_is_a_function_of_the_outcome():
    reading = checked([r"X \text{ random}", r"a \le X"], [r"T = \frac{X - a}{b - a}"], [r"T \ge \mathbb{E}[T]"])
    assert reading.scope.unfold(reading.formulas[0][0]) == reading.scope.term(r"\frac{X-a}{b-a} \ge E[\frac{X-a}{b-a}]")
    assert repr(reading.implicit) == "(possible(@w, @P),)"
    assert repr(reading.assumptions[1].props) == "(forall[@w in @P](le(a, apply(X, #0))),)"


def test_parameters_reach_into_earlier_definitions():
    reading = checked(
        [r"Z_i \text{ iid}", r"\epsilon_i \text{ Rademacher}", r"\forall f \in \mathcal{F}: f(z) \in \{-1, 1\}"],
        [
            r"\mathcal{F}|_x = \{(f(x_1), \dots, f(x_n)) : f \in \mathcal{F}\}",
            r"G_{\mathcal{F}}(n) = \sup_{x_1,\dots,x_n} \lvert \mathcal{F}|_x \rvert",
            r"\mathrm{Rad}_n(\mathcal{F}) = \mathbb{E}[\sup_{f \in \mathcal{F}} \frac1n\sum_{i=1}^n \epsilon_i f(Z_i)]",
        ],
        [r"\mathrm{Rad}_n(\mathcal{F}) \le \mathbb{E}[\log |\mathcal{F}|_Z|] \le G_{\mathcal{F}}(n)"],
    )
    scope = reading.scope.read([r"H \subset \mathcal{F}"]).scope
    assert scope.unfold(scope.term(r"G_{\mathcal{F} \cap H}(2m)")) == scope.term(
        r"\sup_x |\{(f(x_i))_{i=1}^{2m} : f \in \mathcal{F} \cap H\}|"
    )


def test_predicates_and_sets_can_be_defined():
    reading = checked(
        [r"\forall C: (C \text{ finite} \land \mathrm{Shatters}(\mathcal{F}, C)) \implies |C| \le d"],
        [
            r"\mathrm{Sh}_n(A, u) \iff \forall B: \exists v \in A: \forall i \in [n]:"
            r" (u_i = 1 \implies (v_i = 1 \iff i \in B))",
            r"\mathrm{Shatters}(\mathcal{F}, C) \iff \forall B \subset C: \exists f \in \mathcal{F}:"
            r" \forall z \in C: (f(z) = 1 \iff z \in B)",
            r"A_0 = \{v \in \{-1,1\}^n : v[n+1 := -1] \in A\}",
        ],
        [r"|A_0| \le \sum_{u \in \{-1,1\}^n} \mathbb{1}[\mathrm{Sh}_n(A_0, u)]"],
    )
    assert [d.symbol.name for d in reading.definitions] == [r"\mathrm{Sh}", r"\mathrm{Shatters}", "A_0"]
    assert {v.name for v in reading.scope.unfold(reading.assumptions[0].props[0]).free} == {r"\mathcal{F}", "d"}


def test_a_sample_and_one_more_draw():
    reading = checked(
        [r"X, X_i \text{ iid}"],
        [r"R(h) = \mathbb{P}(h(X) \ne c(X))"],
        [r"\mathbb{P}(\exists h \in H: R(h) > \epsilon \land \forall i \in [m]: h(X_i) = c(X_i)) \le \delta"],
    )
    assert {v.name for v in reading.definitions[0].value.free} == {"c", "@P:X"}


def test_sides_keep_the_authors_order():
    reading = Scope().read(formulas=[r"\ln x \geq 1 - 1/x = y"])
    assert [reading.scope.sides(link) for link in reading.formulas[0]] == [
        (r"\ln x", r"\ge", "1 - 1/x"),
        ("1 - 1/x", "=", "y"),
    ]


@pytest.mark.parametrize(
    ("assume", "text", "reason"),
    [
        ([], "", "ends"),
        ([], r"\frac{1}{x", "ends"),
        ([], r"x \foo 1", "macro"),
        ([], r"x + 1", "proposition"),
        ([], r"2^10 > 1", "first digit"),
        ([], r"2{a+b} > 1", "braces"),
        ([], r"\log n/n < 1", "inside or outside"),
        ([], r"1/n \sum_{i=1}^n a_i < 1", "divisor"),
        ([], r"\prod_{k=1}^\infty a_k < 1", "infinity"),
        ([], r"\frac{d}{dx} x = 1", "derivative"),
        ([], r"f(y) \ge f(x) + f'(x)", "derivatives"),
        ([], r"x = O(n)", "asymptotic"),
        ([], r"E[X^2] = E[X]^2", "nothing here is random"),
        ([], r"\|w\| \le 1", "dimension"),
        ([], "(" * 500 + "x" + ")" * 500 + "=1", "nested"),
        ([], "9" * 500 + "=1", "digits"),
        ([], "+".join("x" * 500) + "=1", "terms"),
        (RANDOM, r"E_X[XY] = 0", "may depend"),
        (RANDOM, r"\mathbb{P}(X > 0 \mid Y > 0) = 1", "conditioning"),
        ([r"X_i \text{ iid}"], r"E[X] \le E[X_1]", "is not"),
        ([r"X_i \text{ iid}"], r"E_{X_1}[X_1 X_2] = 0", "other entries"),
        ([r"X, Y \text{ independent}", r"Z \text{ random}"], r"E[XZ] = 0", "depend on each other"),
        ([r"u \in \mathbb{R}^d", r"v \in \mathbb{R}^n"], r"\langle u, v \rangle = 0", "different dimensions"),
    ],
)
def test_refusals(assume, text, reason):
    with pytest.raises(ReadError, match=reason) as caught:
        Scope().read(assume, formulas=[text])
    assert caught.value.text == text


@pytest.mark.parametrize("text", [r"\frac1.65", r"\frac.5x", r"\frac{1}2.5"])
def test_a_decimal_is_not_cut_at_its_point(text):
    with pytest.raises(ReadError, match="only the first character"):
        Scope().term(text)


def test_circular_definitions_are_refused():
    with pytest.raises(ReadError, match="in use"):
        Scope().read(let=["a = b + 1", "b = a"])
