import pytest

import proofkit
from proofkit import chain, let, theorem
from proofkit.checking.workings import LINEARITY, MONOTONICITY
from proofkit.results import Display
from proofkit.theory import Library

SUM = [r"n \in \mathbb{N}", r"\forall i \in [n]: 0 \le p_i \le 1"]


def lines(*steps, assume=(), defining=()):
    claim = " ".join(steps)
    proof = [*map(let, defining), chain(*steps)]
    own = theorem("own", claim=r"0 \le 1" if defining else claim, assume=assume, proof=proof)
    result = Library([*Library.load().theorems.values(), own]).verify_alone("own")
    assert result.verdict == "proved"
    return next(block for block in result.proof if isinstance(block, Display)).lines


def test_the_titles_that_choose_a_reason_are_the_library_s():
    assert {LINEARITY, MONOTONICITY} <= {each.title for each in Library.load().statements.values()}


def test_an_identity_is_not_put_down_to_an_inequality():
    space = [r"d \in \mathbb{N}", r"u, v \in \mathbb{R}^d"]
    [line] = lines(r"\|u + c v\|^2 = \|u\|^2 + 2c \langle u, v \rangle + c^2 \|v\|^2", assume=space)
    assert line.why in ("algebra", "linearity")


@pytest.mark.parametrize(
    ("step", "hypothesis"),
    [
        (r"\sum_{h \in H} c w(h) \le c", r"\sum_{h \in H} w(h) \le 1"),
        ("a_{k + 1} - a_k = c a_k", r"\forall t: a_{t + 1} = (1 + c) a_t"),
    ],
)
def test_a_step_that_needs_a_hypothesis_says_so(step, hypothesis):
    [line] = lines(step, assume=[r"H \text{ finite}", "c > 0", hypothesis])
    assert line.why == "by assumption"


def test_a_comparison_of_sums_shows_what_holds_of_each_term():
    [line] = lines(r"\sum_{k=1}^n (1 - p_k) \le \sum_{k=1}^n e^{-p_k}", assume=SUM)
    assert any(
        each.statement.startswith(r"\forall k") and "e^{-p_k}" in each.statement for each in line.result.workings
    )


def test_workings_keep_the_author_s_definitions_and_hold_by_themselves():
    assume = [r"X \text{ random}", r"0 \le X \le 2"]
    [line] = lines(r"3 \mathbb{E}[T^2] \le 3 \mathbb{E}[T]", assume=assume, defining=["T = X/2"])
    statements = [each.statement for each in line.result.workings]
    assert r"T^2 \le T" in statements
    for statement in statements:
        assert proofkit.prove(statement.replace("T", "(X/2)"), assume=assume).verdict == "proved"


@pytest.mark.parametrize(
    ("step", "defining", "reason"),
    [
        ("(a + b)^2 = a^2 + 2ab + b^2", (), "algebra"),
        (r"1 + a \le e^a", (), "calculus"),
        ("2 M = 2 a^2", ["M = a^2"], "definition of $M$"),
    ],
)
def test_every_step_has_a_reason(step, defining, reason):
    assert [line.why for line in lines(step, assume=["a > 0", "b > 0"], defining=defining)] == [reason]
