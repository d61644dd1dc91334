"""Find a zero of a function of one number, exactly where that is possible. The result is only a proposal."""

from collections.abc import Callable

from flint import fmpq

from proofkit.models import reals
from proofkit.models.model import Span
from proofkit.models.reals import Real

Gap = Callable[[Real], Real | None]  # None where it has no value


def simplest(low: fmpq, high: fmpq) -> fmpq:
    """The fraction with the least denominator in [low, high]."""
    if low <= 0 <= high:
        return reals.ZERO
    if high < 0:
        return -simplest(-high, -low)
    if low.ceil() <= high:
        return fmpq(low.ceil())
    whole = low.floor()
    return whole + 1 / simplest(1 / (high - whole), 1 / (low - whole))


def approximate(x: Real) -> fmpq | None:
    """A fraction near `x`, of modest length."""
    value = reals.rational(x)
    if value is not None and value.height_bits() <= 160:
        return value
    middle = reals.ball(x).mid()
    if not middle.is_finite():
        return None
    mantissa, exponent = middle.man_exp()
    return mantissa * fmpq(2) ** int(exponent) if abs(exponent) < 400 else None


def linear_root(gap: Gap, start: fmpq, step: fmpq) -> Real | None:
    """Where the secant over one step meets zero."""
    here, there = gap(start), gap(start + step)
    if here is None or there is None or not reals.sign(here - there):
        return None
    return start + reals.divide(here, here - there) * step


def quadratic_roots(gap: Gap, start: fmpq, step: fmpq) -> list[Real]:
    """The exact zeros of the parabola through three points."""
    y0, y1, y2 = (reals.rational(gap(start + k * step)) for k in range(3))
    if y0 is None or y1 is None or y2 is None:
        return []
    a, b = (y2 - 2 * y1 + y0) / 2, (4 * y1 - 3 * y0 - y2) / 2
    if not a or b * b < 4 * a * y0:
        return []
    root = reals.sqrt(b * b - 4 * a * y0, True)
    return [start + (root * side - b) * (step / (2 * a)) for side in (1, -1)]


def crossing(gap: Gap, start: fmpq, span: Span, halvings: int) -> fmpq | None:
    """A point just past the nearest change of sign, or on it if it is a simple fraction."""

    def allowed(x: fmpq) -> Real | None:
        return gap(x) if span.allows(x) else None

    here = _sign(allowed(start))
    far = next((x for x in _outwards(start, span) if _sign(allowed(x)) not in (here, None)), None)
    return None if far is None else narrowed(allowed, start, far, halvings)[1]


def _sign(value: Real | None) -> int | None:
    return None if value is None else reals.sign(value)


def narrowed(gap: Gap, near: fmpq, far: fmpq, halvings: int) -> tuple[fmpq, fmpq]:
    """Closer ends for an interval over which the sign changes. They are equal if a zero was met."""
    here = _sign(gap(near))
    for _ in range(halvings):
        third = (far - near) / 3
        middle = simplest(*sorted((near + third, far - third)))
        side = _sign(gap(middle))
        if side is None or side == 0:
            return (near, far) if side is None else (middle, middle)
        near, far = (middle, far) if side == here else (near, middle)
    return near, far


def _outwards(start: fmpq, span: Span) -> list[fmpq]:
    points = [start + side * (abs(start) + 1) * size for size in (1, 8, 1000, 10**7) for side in (1, -1)]
    for edge in (span.low, span.high):
        edge = reals.ZERO if edge is None else edge
        points += [edge + (start - edge) * share for share in (reals.HALF, 0, fmpq(1, 30), fmpq(1, 10**5))]
    return sorted((fmpq(x.ceil()) if span.whole else x for x in points), key=lambda x: abs(x - start))
