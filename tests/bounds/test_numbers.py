"""Checked against mpmath and plain fractions, which share nothing with the code."""

import math
import random
from fractions import Fraction

import mpmath
import pytest

from proofkit.axioms import Statement
from proofkit.bounds import numbers
from proofkit.bounds.evaluation import evaluate
from proofkit.bounds.instance import Instance
from proofkit.bounds.quantities import read_value
from proofkit.bounds.solving import solve
from proofkit.errors import HypothesisError, UsageError
from proofkit.notation import Scope
from proofkit.theory import Library


def instance(name, givens, unknown=""):
    return Instance(Library.load().theorems[name], givens.split(), unknown)


@pytest.mark.parametrize(
    ("text", "value"),
    [("2^10", "1024"), ("2**10", "1024"), ("1e-3", "0.001"), ("5%", "0.05"), ("10^-2", "0.01"), ("3*1.5E2", "450"),
     ("sqrt(9)", "3"), (r"\frac{1}{4}", "0.25"), ("2^100", "1.26766e30"), ("-1/3", "-0.333333"), ("log(1)", "0")],
)  # fmt: skip
def test_values_as_people_type_them(text, value):
    assert str(numbers.rounded(read_value(Scope(), text), numbers.UP, 6)) == value


@pytest.mark.parametrize("text", ["1,000", "1 000", "0,5", "2^", "x > 1"])
def test_a_doubtful_value_is_refused(text):
    with pytest.raises(UsageError):
        read_value(Scope(), text)


def test_rounding_brackets_the_true_value():
    rng = random.Random(1)
    with mpmath.workdps(80):
        for _ in range(60):
            a, b, digits = rng.randint(-3000, 3000), rng.randint(2, 99), rng.randint(1, 30)
            term = read_value(Scope(), rf"e^{{{a}/7}} \log(1/{b})")
            low, high = (mpmath.mpf(str(numbers.rounded(term, way, digits))) for way in (numbers.DOWN, numbers.UP))
            true = mpmath.exp(mpmath.mpf(a) / 7) * -mpmath.log(b)
            assert low < true < high
            assert high - low <= abs(true) * mpmath.mpf(10) ** (1 - digits) * 1.01


def test_sample_sizes_are_the_least_that_suffice():
    rng = random.Random(2)
    with mpmath.workdps(60):
        for _ in range(8):
            bits, k, d = rng.randint(1, 5000), rng.randint(1, 12), rng.randint(2, 10**6)
            found = solve(instance("pac_realizable", f"|H|=2^{bits} eps=10^-{k} delta=1/{d}", "m"), "", 6)
            assert found.value.value == int(mpmath.ceil(mpmath.log(mpmath.mpf(2) ** bits * d) * 10**k))
            assert found.neighbour.value == found.value.value - 1


@pytest.mark.parametrize(
    ("name", "givens", "unknown", "target", "value", "neighbour"),
    [
        ("pac_realizable", "|H|=2^1000 m=7000 δ=0.001", r"\varepsilon", "", "0.100008", "0.100007"),
        ("pac_realizable", "m=100 eps=0.1 delta=0.001", "|H|", "", "22", "23"),
        ("pac_realizable", "m=7001 eps=0.1 delta=0.001", "|H|", "", "1.12089e301", "1.1209e301"),
        ("hoeffding_two_sided", "a=0 b=1 t=0.1", "n", "0.05", "185", "184"),
        ("markov", "E[X]=1", "t", "0.25", "4", "3.99999"),
    ],
)
def test_solving(name, givens, unknown, target, value, neighbour):
    found = solve(instance(name, givens, unknown), target, 6)
    assert (str(found.value), str(found.neighbour)) == (value, neighbour)


@pytest.mark.parametrize(
    ("name", "givens"),
    [
        ("pac_realizable", "|H|=2^1000 m=7000 eps=0.1 delta=0.001"),
        ("pac_realizable", "|H|=2.5 m=7000 eps=0.1 delta=0.001"),
        ("pac_realizable", "|H|=2 m=7000.5 eps=0.1 delta=0.001"),
        ("markov", "E[X]=-1 t=2"),
        ("markov", "E[X]=1 t=0"),
        ("markov", "X~Rademacher t=1"),
        ("markov", "X~Bernoulli(0.5) E[X]=0.1 t=1"),
        ("hoeffding_lemma", "a=1 b=0 s=1"),
        ("hoeffding", "a=1 b=0 t=1 n=3"),
        ("hoeffding_two_sided", "a=0 b=1 t=1 n=50 X~Rademacher"),
    ],
)
def test_values_outside_the_hypotheses(name, givens):
    with pytest.raises(HypothesisError):
        evaluate(instance(name, givens), 6)


def test_the_exact_tail_of_a_binomial():
    found = evaluate(instance("hoeffding", "a_i=0 b_i=1 n=60 t=6 X_i~Bernoulli(1/3)"), 12)
    tail = sum(math.comb(60, k) * Fraction(2 ** (60 - k), 3**60) for k in range(26, 61))
    assert float(found.exact.value) == pytest.approx(float(tail), rel=1e-11)
    assert float(found.bound.value) == pytest.approx(math.exp(-1.2), rel=1e-11)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (r"\mathbb{P}(X \le c) \ge c", r"\mathbb{P}(X \le 0.34) \ge 0.33"),
        (r"\mathbb{P}(X \le c) \le c", r"\mathbb{P}(X \le 0.33) \le 0.34"),
        (r"\mathbb{P}(X \ge c) \le c", r"\mathbb{P}(X \ge 0.34) \le 0.34"),
        (r"\mathbb{E}[X] \le \mathbb{E}[X^2] - c", r"\mathbb{E}[X] \le \mathbb{E}[X^2] - 0.33"),
        (r"\mathbb{E}[|X - c|] \le c", r"\mathbb{E}[|X - 1/3|] \le 0.34"),
    ],
)
def test_each_number_is_rounded_so_that_the_claim_is_no_stronger(claim, expected):
    statement = Statement(name="t", claim=claim, assume=(r"X \text{ random}",))
    assert evaluate(Instance(statement, ["c=1/3"]), 2).statement == expected
