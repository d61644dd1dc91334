"""Enclose a sum that is too long to add up: the first terms one by one, and the others in growing blocks."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from flint import arb, arb_series, fmpq, fmpq_poly

from proofkit.models import reals
from proofkit.models.instances import Code, Env
from proofkit.models.truth import Undecided
from proofkit.terms import App, Bound, Term, mentions

_BLOCK = 12  # a block is this fraction of its distance from the start
_ORDER = 8  # of the remainder in Taylor's formula. It is even, so that no power of the offset is negative


def long_sum(body: Term, compiled: Callable[[Term], Code], env: Env, low: int, high: int, work: int) -> arb:
    """For a body that is continuous in its variable. `work` is that of one evaluation."""
    total, first, term = arb(0), low, compiled(body)

    def expansion(part: Term, at: arb) -> arb_series:
        if isinstance(part, Bound) and mentions(part):
            return arb_series([at, 1], _ORDER + 1)
        if isinstance(part, App) and mentions(part):
            return _operate(part.op, [expansion(arg, at) for arg in part.args])
        return arb_series([reals.ball(compiled(part)((*env, low)))], _ORDER + 1)

    while first <= high:
        last = min(first + (first - low) // _BLOCK, high)
        env[0].spend(3 * work + 10 if first == last else 6 * work + 40)
        block = arb(first).union(arb(last))
        part = reals.ball(term((*env, first if first == last else block))) * (last - first + 1)
        with suppress(Undecided):
            if first < last:
                middle = expansion(body, arb(fmpq(first + last, 2)))
                part = _narrower(part, _by_taylor(middle, expansion(body, block), fmpq(last - first, 2)))
        total += part
        first = last + 1
    return total


def _narrower(one: arb, other: arb) -> arb:
    return other if other.is_finite() and other.rad() < one.rad() else one


def _by_taylor(middle: arb_series, anywhere: arb_series, reach: fmpq) -> arb:
    """The sum over the offsets from −reach to reach, at which the odd powers cancel."""
    if min(middle.prec, anywhere.prec) <= _ORDER:
        raise Undecided
    factors = {k: (anywhere if k == _ORDER else middle)[k] for k in range(0, _ORDER + 1, 2)}
    return sum((factor * _power_sum(k)(reach) for k, factor in factors.items()), arb(0))


@cache
def _power_sum(k: int) -> fmpq_poly:
    """(−h)^k + … + h^k as a polynomial in h, for an even k."""
    return fmpq_poly.bernoulli_poly(k + 1)(fmpq_poly([1, 1])) * fmpq(2, k + 1)


def _operate(op: str, args: list[arb_series]) -> arb_series:
    x, y = args[0], args[-1]
    match op:
        case "add":
            return x + y
        case "sub":
            return x - y
        case "neg":
            return -x
        case "mul":
            return x * y
        case "exp":
            return x.exp()
        case "div" if y[0] > 0 or y[0] < 0:
            return x / y
        case "abs" if x[0] > 0 or x[0] < 0:
            return x if x[0] > 0 else -x
        case "min" | "max" if x[0] > y[0] or x[0] < y[0]:
            return x if (x[0] > y[0]) == (op == "max") else y
        case "log" if x[0] > 0:
            return x.log()
        case "sqrt" if x[0] > 0:
            return x.sqrt()
        case "pow" if x[0] > 0:
            return (y * x.log()).exp()
    raise Undecided
