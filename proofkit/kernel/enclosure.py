"""Strict inequalities certified by interval arithmetic, for constants and on boxes.

An interval is a pair of exact numbers. Arb is only asked about its ends, since it loses a wide ball.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeGuard

from flint import arb, ctx, fmpq

from proofkit.errors import KernelError
from proofkit.kernel.calculus import derivative
from proofkit.kernel.facts import Fact, conclude, standalone
from proofkit.terms import App, Bind, Num, Term, Var, open_body
from proofkit.terms.build import ZERO, add, le, lt, mul, sub
from proofkit.terms.constants import constant

Box = Mapping[Var, tuple[Fraction, Fraction]]
_Interval = tuple[arb, arb]
_FOLDS = {"sum": App("add", (ZERO, ZERO)), "prod": App("mul", (ZERO, ZERO))}
_MAX_PARTS = 20_000


def enclose(left: Term, right: Term, box: Box | None = None, precision: int = 64) -> Fact | None:
    """a ≤ x, x ≤ b, … ⊢ left < right, or None if `precision` bits do not separate the sides throughout the box.

    A term is refused unless all of it is certainly defined on the whole box.
    """
    standalone(left, right)
    box = dict(box or {})
    if not all(isinstance(x, Var) and low <= high for x, (low, high) in box.items()):
        raise KernelError("a box gives each of some variables an interval that is not empty")
    hyps = [prop for x, (low, high) in box.items() for prop in (le(Num(low), x), le(x, Num(high)))]
    gap = sub(right, left)
    with ctx.workprec(precision):
        known: dict[Term, _Interval] = {x: _hull(_ball(low), _ball(high)) for x, (low, high) in box.items()}
        separated = _interval(gap, known)[0] > 0 or _centred(gap, box, known)
    return conclude(lt(left, right), hyps=hyps) if separated else None


def _centred(gap: Term, box: Box, known: dict[Term, _Interval]) -> bool:
    """Whether f(m) + Σ ∂f/∂x(box) (x − m) is positive, where m is the centre. This encloses f if f is smooth."""
    centre: dict[Term, Fraction] = {x: Fraction(low + high, 2) for x, (low, high) in box.items()}
    change: Term = ZERO
    try:
        for x in box:
            # The slope has a value on the whole box only if no root is of 0, and that is all that smoothness adds.
            change = add(change, mul(derivative(gap, x).slope, sub(x, Num(centre[x]))))
        least = _interval(change, known)[0]
    except KernelError:
        return False
    return bool(_interval(gap, {x: _hull(_ball(m)) for x, m in centre.items()})[0] + least > 0)


def _interval(term: Term, known: dict[Term, _Interval]) -> _Interval:
    if term not in known:
        if (value := constant(term)) is not None:
            known[term] = _hull(_ball(value))
        elif isinstance(term, App):
            known[term] = _operate(term, [_interval(arg, known) for arg in term.args])
        elif isinstance(term, Bind) and term.kind in _FOLDS:
            known[term] = _fold(term, known)
        else:
            raise KernelError(f"{term!r} has no known value")
    return known[term]


def _fold(binder: Bind, known: dict[Term, _Interval]) -> _Interval:
    """A sum or product between two given whole numbers, term by term."""
    low, high = map(constant, binder.domain.args) if _is_range(binder.domain) else (None, None)
    if low is None or high is None or low.denominator != 1 or high.denominator != 1:
        raise KernelError(f"{binder!r} has no known number of terms")
    step, result = _FOLDS[binder.kind], _hull(arb(1 if binder.kind == "prod" else 0))
    for k in range(int(low), int(high) + 1):
        if len(known) + high - low > _MAX_PARTS:
            raise KernelError(f"{binder!r} has too many terms")
        result = _operate(step, [result, _interval(open_body(binder, Num(k)), known)])
    return result


def _is_range(domain: Term | None) -> TypeGuard[App]:
    return isinstance(domain, App) and domain.op == "range"


def _operate(term: App, args: list[_Interval]) -> _Interval:
    match term.op, args:
        case "pi", []:
            return _hull(arb.pi())
        case "add", [(a, b), (c, d)]:
            return _hull(a + c, b + d)
        case "sub", [(a, b), (c, d)]:
            return _hull(a - d, b - c)
        case "neg", [(a, b)]:
            return _hull(-a, -b)
        case "mul", [(a, b), (c, d)]:
            return _hull(a * c, a * d, b * c, b * d)
        case "div", [(a, b), (c, d)] if c > 0 or d < 0:
            return _hull(a / c, a / d, b / c, b / d)
        case "exp", [(a, b)]:
            return _hull(a.exp(), b.exp())
        case "log", [(a, b)] if a > 0:
            return _hull(a.log(), b.log())
        case "sqrt", [(a, b)] if a >= 0:
            return _hull(a.sqrt(), b.sqrt())
        case "abs", [(a, b)]:
            return _hull(abs(a), abs(b), *([arb(0)] if a < 0 < b else []))
        case "min", [(a, b), (c, d)]:
            return min(a, c), min(b, d)
        case "max", [(a, b), (c, d)]:
            return max(a, c), max(b, d)
        case "pow", [(a, b), (c, d)] if a > 0:  # monotone in each argument
            return _hull(a**c, a**d, b**c, b**d)
        case "pow", [(a, b), _] if (n := constant(term.args[1])) and n.denominator == 1 and (n > 0 or b < 0):
            return _hull(a**n.numerator, b**n.numerator, *([arb(0)] if a < 0 < b else []))
    raise KernelError(f"{term!r} is not certainly defined, or is not arithmetic")


def _ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def _hull(*balls: arb) -> _Interval:
    if not all(ball.is_finite() for ball in balls):
        raise KernelError("a value is too large to enclose")
    return min(ball.lower() for ball in balls), max(ball.upper() for ball in balls)
