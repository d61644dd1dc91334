from fractions import Fraction

import pytest

from proofkit.errors import TermError
from proofkit.terms import (
    BOOL,
    REAL,
    VECTOR,
    Bind,
    Bound,
    Form,
    Num,
    Type,
    Var,
    app,
    bind,
    open_body,
    opened,
    set_of,
    substitute,
    substitute_types,
)
from proofkit.terms.build import ONE, ZERO, add, call, div, le, mul
from proofkit.terms.constants import constant

i, j, n, x = map(Var, "ijnx")
a = Var("a", VECTOR)
UP_TO_N = app("range", ONE, n)


def test_bound_names_and_notation_take_no_part_in_equality():
    assert bind("sum", i, UP_TO_N, call(a, i)) == bind("sum", j, UP_TO_N, call(a, j), Form("styled"))
    assert bind("sum", i, UP_TO_N, call(a, i)) != bind("sum", j, UP_TO_N, call(a, i))


def test_nothing_is_simplified():
    assert div(x, x) != ONE
    assert add(x, n) != add(n, x)


def test_substitution_does_not_capture():
    assert substitute(bind("sum", i, UP_TO_N, mul(i, x)), {x: i}) == bind("sum", j, UP_TO_N, mul(j, i))


def test_a_domain_lies_outside_its_binder():
    total = bind("sum", n, UP_TO_N, n)
    assert total.free == {n}
    assert substitute(total, {n: x}) == bind("sum", i, app("range", ONE, x), i)


def test_an_applied_function_is_evaluated_under_binders():
    inner_sum = bind("lambda", x, None, bind("sum", j, UP_TO_N, mul(x, j)))
    result = substitute(bind("sum", i, UP_TO_N, call(a, i)), {a: inner_sum})
    assert result == bind("sum", i, UP_TO_N, bind("sum", j, UP_TO_N, mul(i, j)))


def test_a_function_is_its_own_table_of_values():
    assert bind("lambda", i, None, call(a, i)) == a
    assert bind("lambda", i, None, call(Var("m", Type("function", (REAL, VECTOR))), i, i)).kind == "lambda"


def test_opening_and_binding_again_gives_the_term_back():
    total = bind("sum", i, UP_TO_N, bind("sum", j, app("range", ONE, i), mul(i, j)))
    variable, body = opened(total)
    assert not body.loose
    assert bind("sum", variable, UP_TO_N, body) == total


def test_types_are_replaced_in_binders_too():
    any_type = Type("'t")
    count = bind("sum", Var("z", any_type), Var("S", set_of(any_type)), ONE)
    assert substitute_types(count, {any_type: REAL}) == bind("sum", i, Var("S", set_of(REAL)), ONE)


@pytest.mark.parametrize(
    "build",
    [
        lambda: add(x, a),
        lambda: app("add", x),
        lambda: app("sine", x),
        lambda: bind("sum", i, None, i),
        lambda: bind("sum", i, bind("lambda", x, None, le(ZERO, x)), i),
        lambda: bind("forall", i, None, i),
        lambda: substitute(x, {x: a}),
        lambda: Num(0.1),
        lambda: open_body(Bind("forall", x, None, Bound(0, BOOL)), ONE),
    ],
)
def test_parts_that_do_not_fit_are_refused(build):
    with pytest.raises(TermError):
        build()


def test_terms_are_frozen():
    with pytest.raises(AttributeError):
        x.name = "y"


def test_constants_are_exact_and_refuse_what_is_undefined_or_huge():
    assert constant(div(ONE, Num(3))) == Fraction(1, 3)
    assert constant(div(ONE, ZERO)) is None
    assert constant(app("pow", ZERO, Num(-1))) is None
    assert constant(app("pow", Num(9), app("pow", Num(9), Num(9)))) is None
