"""`prove`, from text to verdict."""

import pytest
import sympy

import proofkit
from proofkit import models, prove
from proofkit.checking import judge
from proofkit.errors import InternalError

RANDOM = r"X \text{ random}"


def test_a_chain_has_the_verdict_of_its_worst_step():
    result = prove(r"x - 1 < x \le x^2 < x^2 + 1")
    assert [str(step.verdict) for step in result.steps] == ["proved", "refuted", "proved"]
    assert result.verdict == "refuted"
    assert result.counterexample == result.steps[1].counterexample


def test_a_proof_says_what_it_rests_on():
    result = prove(r"P(X \ge 2) \le E[X]/2", [RANDOM, r"X \ge 0"])
    assert (result.verdict, result.models > 0) == ("proved", True)
    assert "expect_monotone" in result.axioms
    assert any("expectation" in sentence for sentence in result.regularity)


@pytest.mark.parametrize(
    ("claim", "assume", "conditions"),
    [
        (r"e^{\log x} = x", [], ("0 < x",)),
        (r"\sqrt{x}^2 = x", [], (r"0 \le x",)),
        (r"\sum_{i=1}^n 0 = 0", [], (r"n \in \mathbb{Z}",)),
        (r"|A| \ge 0", [r"a \in A"], (r"A \text{ finite}",)),
    ],
)
def test_what_holds_only_where_it_is_defined_is_conditional(claim, assume, conditions):
    result = prove(claim, assume)
    assert (result.verdict, result.conditions) == ("conditional", conditions)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("1 = 2", ["x > 1", "x < 0"]),
        ("x = x", ["x > 1", "x < 0"]),
        ("1/0 = 1/0", []),
        (r"\sup_{s > 0} s \ge 1", []),
        (r"\sup_{s > 0} s = \sup_{s > 0} s", []),
        (r"\sup_{a \in A} f(a) < c", [r"\forall a \in A: f(a) < c"]),  # true of every finite class
        (r"\sum_{i=1}^n a_i > 0", [r"n \in \mathbb{N}", "a_i > 0"]),
        (r"\exists M: \forall y \in S: y \le M", [r"0 \in S", r"\forall x \in S: x + 1 \in S"]),
        (r"\exists M: \forall y \in S: f(y) \le M", []),
        (r"1 \le \sup_{y \in S} y", [r"0 \in S", r"\forall x \in S: x + 1 \in S"]),
        ("E[XY] = E[X] E[Y]", [r"X, Y \text{ random}"]),
        ("E[XY] = pq", [r"X \sim \mathrm{Bernoulli}(p)", r"Y \sim \mathrm{Bernoulli}(q)", "0 < p < 1", "0 < q < 1"]),
        ("E[X_1 X_2] = p^2", [r"X_i \sim \mathrm{Bernoulli}(p)", "0 < p < 1"]),
        ("E[XY] = E[X] E[Y]", [r"X, Z \text{ independent}", r"Y, W \text{ independent}"]),
        (r"\mathrm{Var}(X) = 0", [RANDOM, "Y = 2X"]),
        (r"\mathrm{Var}(S) = 0", [r"X_i \text{ iid}", r"S = \sum_{i=1}^n X_i", r"n \in \mathbb{N}"]),
        (r"\mathrm{Var}(X_3) = 0", [r"X_1, X_2 \text{ iid}"]),
        (r"E[\bar{X}] = \bar{X}", [r"X_i \text{ iid}"]),
        (r"\exists c: |X| \le c", [RANDOM]),
        ("w_1 = w_2", ["w_T = 0"]),
        (r"\lambda_2 \le 1", [r"\lambda_d \le 1"]),
        (r"a_5 \le 1", [r"a_n \le 1"]),
        (r"\sigma(x + y) + \sigma(x - y) = \sigma(x + x)", []),
        (r"2\frac{1}{2} = 1", []),
        ("1e-3 < 0", []),
        ("p = 1", [r"X \sim \mathrm{Bernoulli}(p)", r"X \le 0"]),
    ],
)
def test_never_proved(claim, assume, short_hunt):
    assert prove(claim, assume).verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "assume", "expected"),
    [
        (r"\sum_{i=1}^n i = n(n+1)/2", [r"n \ge 1"], "conditional"),
        (r"\mathrm{Var}(Y) = 4 \mathrm{Var}(X)", [RANDOM, "Y := 2X"], "proved"),
        (r"a_i + \sum_{i=1}^n a_i \ge 0", [r"a_i \ge 0", r"n \in \mathbb{N}"], "proved"),
        (r"\sum_{i=1}^n a_i \ge 0", [r"a_i \ge 0, i \in [n]", r"n \in \mathbb{N}"], "unread"),
        (r"\mathrm{ReLU}(x) \ge 0", [], "proved"),
        (r"\operatorname{sgn}(x) \le 1", [], "proved"),
        ("Cov(X, X) = Var(X)", [RANDOM], "proved"),
        (r"\text{Cov}(X, X) \ge 0", [RANDOM], "proved"),
        (r"\mathrm{Cov}(X, Y) = \mathrm{Cov}(Y, X)", [], "open"),
        (r"\mathrm{Corr}(X, X) \le 1", [RANDOM], "open"),
        (r"\operatorname{erf}(x) \le 1", [], "open"),
        (r"c \ge 0", [r"\mathrm{KL}(p, q) \le c"], "open"),
        (r"\mathrm{KL}(p, q) \le 2", [r"\mathrm{KL}(p, q) \le 1"], "proved"),
        (r"\mathrm{err}(h) \le 1", [], "refuted"),
        (r"e^x + x^2 \ge 0.82", [r"x \le 10^{400}"], "proved"),
        (r"\sum_{i=1}^n 1 = n", [r"n \in \mathbb{Z}"], "refuted"),
        (r"9^{9^{9^9}} > 0", [], "proved"),
        (r"9^{9^{9^9}} < 1", [], "tested"),
        (r"\sum_{i=1}^{10^{15}} i \le 10^{30}", [], "proved"),
        (r"\sum_{i=1}^{10^{15}} \frac{1}{i} \le 3", [], "refuted"),
        (r"\sqrt[3]{-8} = -2", [], "open"),
        (r"E X^2 \ge (E X)^2", [RANDOM], "unread"),
        ("E[X] = 0", [r"X \sim \mathrm{Normal}(0, 1)"], "unread"),
    ],
)
def test_no_false_alarm(claim, assume, expected):
    assert prove(claim, assume).verdict == expected


def test_contradictory_assumptions_are_named():
    result = prove("x = 3", ["x > 1", "x < 0"])
    assert (result.verdict, result.reason) == ("open", "the assumptions contradict each other")


def test_an_unproved_step_says_where_the_search_stopped(short_search):
    result = prove(r"\binom{2n}{n} \le \frac{4^n}{\sqrt{\pi n}}", [r"n \in \mathbb{Z}", r"n \ge 1"])
    assert result.verdict == "tested"
    assert result.models > 0
    assert "the search stopped at" in result.reason


@pytest.mark.parametrize("text", ["", r"x \le", r"\frac{1}{", "x + 1", r"\foo \le 1", "\0", "(" * 5000, None, 3])
def test_any_input_gets_a_result(text):
    result = prove(text)
    assert result.verdict == "unread"
    assert result.reason


def test_sympy_relations():
    x, n = sympy.Symbol("x", real=True), sympy.Symbol("n", integer=True)
    assert prove(sympy.exp(x) >= 1 + x).verdict == "proved"
    assert prove(n <= n**2).verdict == "proved"
    assert prove(x <= x**2).verdict == "refuted"
    assert prove(x <= x**2, assume=[x >= 1]).verdict == "proved"


def test_a_tactic_that_answers_another_question_is_caught(monkeypatch):
    monkeypatch.setattr(models, "search", lambda *_: models.Report(1))
    monkeypatch.setattr(judge, "search", lambda _, goal, *__: proofkit.kernel.assume(goal))
    with pytest.raises(InternalError):
        prove("x < x")


def test_no_condition_follows_from_the_others():
    assert prove(r"\sqrt{a + b} \le \sqrt{a} + \sqrt{b}").conditions == (r"0 \le a", r"0 \le b")


@pytest.mark.parametrize("kind", ["admitted", "theorem", "axiom"])
@pytest.mark.parametrize("name", ["no_such_name", "exp_zero", "exp_add"])
def test_a_tactic_that_cites_what_is_not_listed_is_caught(monkeypatch, kind, name):
    monkeypatch.setattr(
        judge, "search", lambda _, goal, *__: proofkit.kernel.cite(proofkit.kernel.Source(kind, name, goal))
    )
    with pytest.raises(InternalError):
        prove(r"1 \le 2")


def test_a_sum_up_to_an_undeclared_letter_is_conditional_on_it(short_hunt):
    result = prove(r"\sum_{v \in V} \prod_{k=1}^m e^{v_k} = \sum_{v \in V} e^{\sum_{k=1}^m v_k}")
    assert (result.verdict, set(result.conditions)) == (
        "conditional",
        {r"0 \le m", r"m \in \mathbb{Z}", r"V \text{ finite}"},
    )
