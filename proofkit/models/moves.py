"""The changes that are tried on a model: towards a violation, and towards simpler numbers."""

import math
from collections.abc import Iterator
from itertools import product

from flint import arb, fmpq, fmpz

from proofkit.models import reals, solving
from proofkit.models.evaluate import Comparison
from proofkit.models.model import Cell
from proofkit.models.reals import Real

_SIMPLE = [fmpq(p, q) for p, q in ((0, 1), (1, 1), (-1, 1), (2, 1), (1, 2), (-2, 1), (3, 1), (-1, 2), (4, 1), (1, 4))]


def margin(comparison: Comparison | None, relative: bool, retreat: bool = False) -> float:
    """How far the claim is from failing. This float only steers the search.

    A tail probability of 0 is left by making its bound worse, which `retreat` counts as progress.
    """
    if comparison is None:
        return math.inf
    left, right = (reals.ball(value) for value in comparison.values)
    gap: arb = reals.ball(comparison.values[1] - comparison.values[0])
    if comparison.op == "eq" or not gap > 0:
        return math.inf
    if relative and left * right > 0:
        gap /= abs(left).min(abs(right))
    elif relative and (left.is_zero() or right.is_zero()):
        # A probability of 0 is a plateau, so anywhere else is a better place to be.
        gap = 1000 * ((1 / gap.min(1) if retreat else gap) + 1)
    size = float(gap.mid().log())
    return size if math.isfinite(size) else math.inf


def stepped(cell: Cell, step: fmpq) -> fmpq | None:
    """The cell's value after a step, which stops at a closed bound and short of an open one."""
    start, span = solving.approximate(cell.value), cell.span
    if start is None:
        return None
    if span.whole:
        step = fmpq(step.ceil() if step > 0 else step.floor())
    edge = span.high if step > 0 else span.low
    options = [start + step] if edge is None else [start + step, edge, edge + (start - edge) / 8]
    return next((x for x in options if x != start and span.allows(x)), None)


def roundings(x: Real, digits: range) -> Iterator[fmpq]:
    value = solving.approximate(x)
    if value is not None:
        slacks = (abs(value) / 10**k if k else abs(value) / 2 for k in digits)
        yield from dict.fromkeys(solving.simplest(value - slack, value + slack) for slack in slacks)


def closed_forms(x: Real) -> Iterator[Real]:
    """Short exact numbers that `x` may be an approximation of, as a tight point is met only exactly."""
    value = solving.approximate(x)
    if value is None or not fmpq(1, 10**4) < abs(value) < 10**4:
        yield reals.ZERO
        return
    sign, size, e = reals.known_sign(value), abs(value), reals.exp(1, True)
    yield from roundings(value, range(1, 6))
    yield from _surds(float(value))
    for image, back in (
        (size * size, lambda q: reals.sqrt(q, True)),
        (size**3, lambda q: reals.power(q, fmpq(1, 3), True)),
        (size**4, lambda q: reals.power(q, fmpq(1, 4), True)),
        (reals.log(size, False), lambda q: reals.exp(q, True)),
        (reals.exp(min(size, fmpq(20)), False), lambda q: reals.log(q, True)),
        (size / reals.ball(e), lambda q: e * q),
        (size * reals.ball(e), lambda q: reals.divide(q, e)),
    ):
        yield from (back(q) * sign for q in roundings(image, range(4, 5)) if q.height_bits() <= 6)  # type: ignore[no-untyped-call]


def _surds(x: float) -> Iterator[Real]:
    """The root near `x` of a quadratic with small whole coefficients, if there is one."""
    for a, b in product(range(1, 13), range(-12, 13)):
        c = -round(a * x * x + b * x)
        if abs(a * x * x + b * x + c) < 1e-6 and b * b > 4 * a * c:
            root = reals.sqrt(b * b - 4 * a * c, True)
            yield (root * (1 if 2 * a * x > -b else -1) - b) * fmpq(1, 2 * a)
            return


def complexity(x: Real) -> int:
    value = reals.rational(x)
    if value is None:
        return 10**6
    return 2 * (_weight(abs(value.p)) + 2 * _weight(value.q)) + (value < 0)


def _weight(n: fmpz) -> int:
    """A small number is the simpler for being smaller, and a large one for being rounder."""
    if n <= 1000:
        return int(n)
    digits = str(n)
    return 1000 * len(digits.rstrip("0")) + 100 * len(digits) + int(digits[0])


def _decimals(value: fmpq) -> Iterator[fmpq]:
    """The neighbours with one, two or three significant digits."""
    order = len(str(abs(value.p))) - len(str(value.q))
    for unit in (fmpq(10) ** (order - k) for k in range(-1, 3)):
        yield from ((value / unit).floor() * unit, (value / unit).ceil() * unit)


def simpler(cell: Cell) -> list[fmpq]:
    value = solving.approximate(cell.value)
    options = [*_SIMPLE, *roundings(cell.value, range(10))]
    if value is not None and max(abs(value.p), value.q) > 1000:
        options += _decimals(value)
    if value is not None and value.q == 1:
        options += [
            value - 1,
            value - 2,
            fmpq((3 * value / 4).ceil()),
            fmpq((value / 10).ceil()),
            fmpq((value / 1000).ceil()),
        ]
    now = complexity(cell.value)
    return sorted({x for x in options if complexity(x) < now and cell.span.allows(x)}, key=lambda x: (complexity(x), x))
