"""The real operators, with no tolerance.

A real is an `int` or `fmpq` while it can be. After that it is an Arb ball, or a `Closed` form when
`exact` is asked for. Each operator returns an enclosure of the true value or raises.
"""

import math
from collections.abc import Callable
from typing import Any

from flint import arb, ctx, fmpq, fmpz

from proofkit.models import closed
from proofkit.models.closed import Closed
from proofkit.models.truth import Truth, Undecided, Undefined, certain

type Real = Any  # int | fmpq | arb | Closed, which mix through Python's operators

ZERO, HALF, ONE = fmpq(0), fmpq(1, 2), fmpq(1)
PRECISION = 64  # bits of a ball, unless a comparison needs more
_BITS_PER_PRECISION = 16  # a rational result may be this many times as long as a ball
_MAX_LOG_SIZE = 1 << 200  # Arb takes long over the exponential of anything larger


def ball(x: Real) -> arb:
    if type(x) is arb:
        return x
    if type(x) not in (int, fmpq, Closed):
        raise Undecided
    return closed.ball(x)


def rational(x: Real) -> fmpq | None:
    """The number as a fraction, if it is known to be one."""
    if type(x) is fmpq:
        return x
    if type(x) is int:
        return fmpq(x)
    return ZERO if type(x) is arb and x.is_zero() else None


def sign(x: Real) -> int | None:
    if type(x) is not fmpq and type(x) is not int:
        x = ball(x)
    return 1 if x > 0 else -1 if x < 0 else 0 if x == 0 else None


def known_sign(x: Real) -> int:
    result = sign(x)
    if result is None:
        raise Undecided
    return result


def at_most(x: Real, y: Real) -> Truth:
    order = sign(x - y)
    return None if order is None else order <= 0


def below(x: Real, y: Real) -> Truth:
    order = sign(x - y)
    return None if order is None else order < 0


def equal(x: Real, y: Real) -> Truth:
    order = sign(x - y)
    return None if order is None else order == 0


def is_whole(x: Real) -> Truth:
    value = rational(x)
    if value is not None:
        return value.q == 1
    return None if ball(x).contains_integer() else False


def whole(x: Real) -> int:
    """The argument of an operator that takes whole numbers only."""
    if type(x) is int:
        return x
    if not certain(is_whole(x)):
        raise Undefined
    return floor(x)


def floor(x: Real) -> int:
    value = rational(x)
    if value is not None:
        return int(value.floor())
    enclosure = ball(x)
    result = enclosure.floor().unique_fmpz() if abs(enclosure) < 1 << ctx.prec else None
    if result is None:
        raise Undecided
    return int(result)


def ceil(x: Real) -> int:
    return -floor(-x)


def divide(x: Real, y: Real) -> Real:
    if not known_sign(y):
        raise Undefined
    if type(y) is Closed:
        return ONE if x == y else x * closed.power(y, -ONE)
    return x * (ONE / y)


def absolute(x: Real) -> Real:
    return x * known_sign(x) if type(x) is Closed else abs(x)


def maximum(x: Real, y: Real) -> Real:
    order = sign(x - y)
    if order is not None:
        return x if order >= 0 else y
    if Closed in (type(x), type(y)):
        raise Undecided
    return ball(x).max(ball(y))


def minimum(x: Real, y: Real) -> Real:
    return -maximum(-x, -y)


def exp(x: Real, exact: bool) -> Real:
    enclosure = ball(x)
    if enclosure.is_zero():
        return ONE
    if not abs(enclosure) < _MAX_LOG_SIZE:
        raise Undecided
    return closed.exp(x) if exact else enclosure.exp()


def log(x: Real, exact: bool) -> Real:
    if known_sign(x) <= 0:
        raise Undefined
    if rational(x) == ONE:
        return ZERO
    return closed.log(x) if exact else ball(x).log()


def sin(x: Real, exact: bool) -> Real:
    enclosure = ball(x)
    if enclosure.is_zero():
        return ZERO
    if exact:
        raise Undecided
    return enclosure.sin()


def sqrt(x: Real, exact: bool) -> Real:
    return power(x, HALF, exact)


def power(x: Real, y: Real, exact: bool) -> Real:
    exponent = rational(y)
    if exponent is not None and exponent.q == 1:
        return _whole_power(x, int(exponent.p), exact)
    base = known_sign(x)
    if base < 0:
        raise Undefined if is_whole(y) is False else Undecided
    if base == 0:
        if known_sign(y) < 0:
            raise Undefined
        return ZERO
    if exponent is None:
        return exp(y * log(x, exact), exact)
    root = _rational_root(x, exponent.q)
    if root is not None:
        return _whole_power(root, int(exponent.p), exact)
    if exact:
        return closed.power(x, exponent)
    return ball(x).sqrt() if exponent == HALF else exp(ball(x).log() * exponent, False)


def _rational_root(x: Real, degree: fmpz) -> fmpq | None:
    value = rational(x)
    if value is None or degree > 64:
        return value if value == ONE else None
    root = fmpq(value.p.root(int(degree)), value.q.root(int(degree)))
    return root if root ** int(degree) == value else None


def _whole_power(x: Real, n: int, exact: bool) -> Real:
    enclosure = ball(x)
    if n < 0 and not known_sign(x):
        raise Undefined
    if n == 0:
        return ONE
    value = rational(x)
    if value is not None:
        if value.height_bits() <= 1:  # 0, 1 or -1
            return value if n % 2 else value * value
        if _fits(value.height_bits() * abs(n)):
            return value**n
    if abs(n) >= _MAX_LOG_SIZE:
        raise Undecided
    if exact:
        return closed.power(x, fmpq(n))
    if n > 2 and enclosure.mid().is_zero():  # Arb's own power of such a ball is NaN
        return arb(0, (abs(enclosure).upper() ** n).upper())
    return enclosure * enclosure if n == 2 else enclosure**n


def factorial(x: Real, exact: bool) -> Real:
    n = whole(x)
    if n < 0:
        raise Undefined
    return math.factorial(n) if _fits(n * n.bit_length()) else exp(_log_factorial(n, exact), False)


def binomial(x: Real, y: Real, exact: bool) -> Real:
    n, k = whole(x), whole(y)
    if n < 0:
        raise Undefined
    if not 0 <= k <= n:
        return 0
    if _fits(min(n, min(k, n - k) * n.bit_length())):
        return math.comb(n, k)
    return exp(_log_factorial(n, exact) - _log_factorial(k, exact) - _log_factorial(n - k, exact), False)


def _log_factorial(n: int, exact: bool) -> arb:
    if exact:
        raise Undecided
    return arb(n + 1).lgamma()


def _fits(bits: int) -> bool:
    return bool(bits <= _BITS_PER_PRECISION * ctx.prec)


def pi(exact: bool) -> Real:
    return closed.pi() if exact else arb.pi()


# Those that stay rational on rationals, and those that are told whether to be exact.
RATIONAL: dict[str, Callable[..., Real]] = {
    "div": divide,
    "abs": absolute,
    "min": minimum,
    "max": maximum,
    "floor": floor,
    "ceil": ceil,
}
ROUNDED: dict[str, Callable[..., Real]] = {
    "pow": power,
    "exp": exp,
    "log": log,
    "sin": sin,
    "sqrt": sqrt,
    "binom": binomial,
    "factorial": factorial,
    "pi": pi,
}
