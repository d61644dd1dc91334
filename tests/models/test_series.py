"""Infinite sums and derivatives in the numeric checker, against direct evaluation."""

from contextlib import suppress
from random import Random

import pytest
from flint import arb, ctx

from proofkit import models
from proofkit.axioms import Statement
from proofkit.models import reals
from proofkit.models.series import _Tail
from proofkit.models.truth import NoValue, Undecided
from proofkit.terms import REAL, App, Bound, Num

K = Bound(0, REAL)
PLAIN = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "neg": lambda a: -a,
    **reals.RATIONAL,
}


def search(claim, *assume):
    statement = Statement(name="", assume=assume, claim=claim)
    return models.search(statement.premises, statement.conclusion, 2)


def random_term(random, depth):
    if not depth:
        return random.choice([K, K, K, Num(1), Num(2), Num(-1), App("div", (Num(1), Num(2))), Num(3), Num(40)])
    op = random.choice(
        ["add", "sub", "mul", "div", "div", "pow", "pow", "neg", "exp", "log", "sqrt", "abs", "factorial"]
    )
    count = 2 if op in ("add", "sub", "mul", "div", "pow") else 1
    return App(op, tuple(random_term(random, random.randrange(depth)) for _ in range(count)))


def value(term, k):
    if not isinstance(term, App):
        return k if term == K else int(term.value)
    args = [value(arg, k) for arg in term.args]
    return PLAIN[term.op](*args) if term.op in PLAIN else reals.ROUNDED[term.op](*args, False)


def test_every_later_term_lies_within_its_bound():
    random, checked = Random(1), 0
    with ctx.workprec(128):
        for term in (random_term(random, 5) for _ in range(4000)):
            try:
                size, ratio, power = _Tail(value, 16, False).growth(term)
            except NoValue:
                continue
            for k in (16, 17, 18, 25, 60):
                bound = size * reals.ball(ratio) ** (k - 16) * (arb(k) / 16) ** reals.ball(power)
                with suppress(Undecided):  # too large to evaluate
                    assert bound.overlaps(reals.ball(value(term, k))), (term, k)
            checked += bool(term.loose)
    assert checked > 1000


@pytest.mark.parametrize(
    ("total", "low", "high"),
    [
        (r"\sum_{k=1}^{\infty} \frac{1}{k^2}", "1.644", "1.645"),
        (r"\sum_{k=1}^{\infty} \frac{1}{k^{3/2}}", "2.61", "2.62"),
        (r"\sum_{k=1}^{\infty} \frac{(-1)^k}{k^3}", "-0.902", "-0.901"),
        (r"\sum_{k=0}^{\infty} \frac{3^k}{k!}", "20.0855", "20.0856"),
        (r"\sum_{k=1}^{\infty} \frac{1}{2^k - 1}", "1.6066", "1.6067"),
        (r"\sum_{k=-2}^{\infty} e^{-k^2}", "1.7725", "1.7726"),
        (r"\sum_{k=1}^{\infty} \frac{\log k}{k^2}", "0.9", "1"),
    ],
)
def test_a_sum_is_enclosed(total, low, high):
    assert search(f"{total} < {low}").counterexample
    assert search(f"{total} > {high}").counterexample
    assert not search(f"{low} < {total} < {high}").counterexample


@pytest.mark.parametrize(
    ("term", "diverges"),
    [
        (r"\frac{1}{k}", True),
        ("(-1)^k", True),
        (r"\frac{2^k}{k^3}", True),
        (r"\frac{(-1)^k}{k}", False),
        ("a_k", False),
    ],
)
def test_a_sum_is_undefined_only_if_it_certainly_diverges(term, diverges):
    report = search(rf"\sum_{{k=1}}^{{\infty}} {term} = 7")
    assert report.counterexample is None
    assert bool(report.undefined) == diverges


def test_a_root_of_zero_is_no_counterexample(short_hunt):
    report = search(r"\frac{d}{dx}(\sqrt{x^4}) = 2x")
    assert (report.counterexample, report.undefined) == (None, None)
    assert search(r"\frac{d}{dx}(\sqrt{x^4}) = x").counterexample
