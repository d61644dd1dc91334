"""The derivative rule, and attempts to make it prove what is false."""

from fractions import Fraction

import pytest

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.notation import Scope
from proofkit.terms import REAL, VECTOR, Bound, Num, Term, Var, app, bind, open_body, parts, substitute
from proofkit.terms.build import ONE, ZERO, add, call, div, le, lt, mul, ne, neg, sub

x, y = Var("x"), Var("y")
S = app("range", ONE, Var("n"))


@pytest.mark.parametrize(
    "text",
    [
        "3x - x^3",
        "-x^{-2}",
        r"\frac{x}{1 + x^2}",
        r"x \log(1 + x)",
        r"e^{-x^2}",
        r"\sqrt{1 + x}",
        "x^x",
        "2^x",
        "x^{1/3}",
        "x^0",
        "x^1",
        "|1 - x^2|",
    ],
)
def test_the_slope_is_the_limit_of_difference_quotients(text: str) -> None:
    term = Scope().term(text)
    at, step = Fraction(7, 5), Fraction(1, 10**12)
    rise = sub(substitute(term, {x: Num(at + step)}), substitute(term, {x: Num(at)}))
    error = sub(div(rise, Num(step)), substitute(kernel.derivative(term, x).slope, {x: Num(at)}))
    assert kernel.enclose(app("abs", error), Num(Fraction(1, 10**9)), precision=200)


@pytest.mark.parametrize(
    "term",
    [
        *(app(op, x) for op in ("floor", "ceil", "factorial")),
        *(app(op, x, y) for op in ("min", "max", "binom")),
        app("ite", lt(x, ZERO), ZERO, ONE),
        call(Var("f", VECTOR), x),
        bind("sum", y, app("range", ONE, x), y),
        mul(ZERO, app("floor", x)),
        app("pow", app("floor", x), ZERO),
    ],
    ids=repr,
)
def test_a_variable_inside_anything_but_smooth_arithmetic_is_refused(term: Term) -> None:
    with pytest.raises(KernelError):
        kernel.mean_value(add(x, term), x, ZERO, ONE)


def test_an_opaque_part_without_the_variable_is_a_constant() -> None:
    slope = kernel.derivative(mul(app("floor", y), x), x).slope
    assert not kernel.field(slope, app("floor", y)).hyps


@pytest.mark.parametrize(
    ("term", "continuous", "smooth"),
    [
        (div(ONE, x), [ne(x, ZERO)], []),
        (div(x, y), [ne(y, ZERO)], []),
        (mul(ZERO, div(ONE, x)), [ne(x, ZERO)], []),
        (app("pow", x, neg(ONE)), [ne(x, ZERO)], []),
        (app("log", x), [lt(ZERO, x)], []),
        (app("abs", x), [], [ne(x, ZERO)]),
        (bind("sum", y, S, div(y, x)), [app("finite", S), bind("forall", y, S, ne(x, ZERO))], []),
        (bind("sum", y, S, app("abs", x)), [app("finite", S)], [bind("forall", y, S, ne(x, ZERO))]),
        (app("sqrt", x), [le(ZERO, x)], [lt(ZERO, x)]),
        (app("pow", x, y), [lt(ZERO, x)], []),
        (app("pow", y, x), [lt(ZERO, y)], []),
        (app("pow", x, Num(Fraction(1, 2))), [lt(ZERO, x)], []),
    ],
    ids=repr,
)
def test_every_singularity_is_a_condition(term: Term, continuous: list[Term], smooth: list[Term]) -> None:
    found = kernel.derivative(term, x)
    assert (list(found.continuous), list(found.smooth)) == (continuous, smooth)


@pytest.mark.parametrize("low", [neg(ONE), ZERO])
def test_a_pole_inside_or_at_an_end_makes_a_premise_false(low: Term) -> None:
    fact = kernel.mean_value(div(ONE, x), x, low, ONE)
    continuity = parts(parts(fact.prop)[1])[0]
    assert not fact.hyps
    assert kernel.decide(app("not", open_body(continuity, ZERO)))


def test_the_interval_must_run_upwards() -> None:
    assert parts(kernel.mean_value(x, x, ONE, ZERO).prop)[0] == lt(ONE, ZERO)


@pytest.mark.parametrize(
    "arguments",
    [(x, x, ZERO, x), (x, x, x, ONE), (Bound(0, REAL), x, ZERO, ONE), (x, ONE, ZERO, ONE), (lt(x, y), x, ZERO, ONE)],
    ids=repr,
)
def test_captured_ends_and_malformed_calls_are_refused(arguments: tuple[Term, Var, Term, Term]) -> None:
    with pytest.raises(KernelError):
        kernel.mean_value(*arguments)
