"""Interval arithmetic, and attempts to make it prove what is false."""

import random
from fractions import Fraction

import pytest

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.notation import Scope
from proofkit.terms import Num, Term, Var, app, substitute
from proofkit.terms.build import ONE, ZERO, le, lt
from proofkit.terms.constants import constant

x, y = Var("x"), Var("y")
read = Scope().term


def on(low: Fraction | int, high: Fraction | int) -> dict[Var, tuple[Fraction, Fraction]]:
    return {x: (Fraction(low), Fraction(high))}


@pytest.mark.parametrize(
    ("low", "term", "high"),
    [
        ("3.14159265358979323846", r"\pi", "3.14159265358979323847"),
        ("0.693147180559945309417232", r"\log 2", "0.693147180559945309417233"),
        ("1.41421356", "2^{1/2}", "1.41421357"),
        ("-7.39", r"(1 - e - 1)^3 / e", "-7.38"),
    ],
)
def test_constants_are_enclosed_on_the_right_sides(low: str, term: str, high: str) -> None:
    for small, large in ((read(low), read(term)), (read(term), read(high))):
        fact = kernel.enclose(small, large, precision=128)
        assert fact and fact.prop == lt(small, large) and not fact.hyps
        assert kernel.enclose(large, small, precision=128) is None


@pytest.mark.parametrize("precision", [2, 10, 64, 1000])
def test_equal_constants_are_never_separated(precision: int) -> None:
    for a, b in ((r"\sqrt{2} \sqrt{2}", "2"), (r"\log e", "1"), ("1/3", "1/3")):
        assert kernel.enclose(read(a), read(b), precision=precision) is None
        assert kernel.enclose(read(b), read(a), precision=precision) is None


@pytest.mark.parametrize(
    "text",
    [
        r"\log 0",
        r"\sqrt{-1}",
        "1/0",
        "0^{-1}",
        "(-8)^{1/3}",
        r"(\log(-1))^0",
        r"0 \cdot \log 0",
        r"1/(\pi - \pi)",
        "y",
        "e^{e^{e^{100}}}",
        r"\min(1, \log 0)",
    ],
)
def test_what_may_have_no_value_is_refused(text: str) -> None:
    with pytest.raises(KernelError):
        kernel.enclose(read("-100"), read(text))


@pytest.mark.parametrize("text", ["1/x", "x^{-2}", r"\log x", r"\sqrt{x}", "x^x", r"\lfloor x \rfloor"])
def test_a_singularity_inside_the_box_is_refused(text: str) -> None:
    with pytest.raises(KernelError):
        kernel.enclose(read("-100"), read(text), on(-1, 1))


@pytest.mark.parametrize("text", ["x^2", "|x|", r"x \cdot x", r"\sqrt{x^2}", r"\max(x, -x)", r"\sqrt{x + 1}"])
def test_a_zero_between_the_ends_is_not_missed(text: str) -> None:
    assert kernel.enclose(ZERO, read(text), on(-1, 2)) is None


def test_the_fact_rests_on_the_box() -> None:
    fact = kernel.enclose(read("-1"), read(r"\log x"), on(1, 10**10))
    assert fact and fact.hyps == {le(ONE, x), le(x, Num(10**10))}
    with pytest.raises(KernelError):
        kernel.enclose(ZERO, x, on(1, -1))


def test_the_centred_form_sees_through_cancellation() -> None:
    assert kernel.enclose(read("0.99"), read("e^x - x"), on(Fraction(-1, 20), Fraction(1, 20)))


def random_term(generator: random.Random, depth: int) -> Term:
    if not depth:
        return generator.choice([x, y, Num(generator.randint(1, 3))])
    op = generator.choice(["add", "sub", "mul", "div", "pow"])
    other = Num(generator.choice([-2, -1, 2, 3])) if op == "pow" else random_term(generator, depth - 1)
    return app(op, random_term(generator, depth - 1), other)


def test_no_term_is_shown_to_avoid_a_value_that_it_takes() -> None:
    generator, checked = random.Random(1), 0
    for _ in range(600):
        term = random_term(generator, 3)
        box = {v: (low := Fraction(generator.randint(-20, 20), 8), low + Fraction(1, 2)) for v in (x, y)}
        point = {v: Num(low + Fraction(generator.randint(0, 4), 8)) for v, (low, _) in box.items()}
        value = constant(substitute(term, point))
        try:
            claims = kernel.enclose(Num(value or 0), term, box), kernel.enclose(term, Num(value or 0), box)
        except KernelError:
            continue
        assert value is not None and claims == (None, None), term
        checked += 1
    assert checked > 300
