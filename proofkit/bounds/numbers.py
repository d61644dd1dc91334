"""The certified value of a term with no free symbol, and decimals that are rounded in a known direction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from typing import NoReturn

from flint import arb, ctx, fmpq

from proofkit.models import reals
from proofkit.models.evaluate import compile_term
from proofkit.models.model import Indexing, Model
from proofkit.models.reals import Real
from proofkit.models.truth import Exhausted, Undecided, Undefined
from proofkit.terms import Term

UP, NEAREST, DOWN = 1, 0, -1

_ARITHMETICS = ((128, False), (1024, False), (256, True), (8192, False))  # bits, and whether closed forms are kept
_WORK = 30_000_000
_LARGEST_EXPONENT = 10**15
LONG = 10**18  # a whole number below this is written in full


@dataclass(frozen=True)
class Rounded:
    value: Decimal
    is_exact: bool

    def __str__(self) -> str:
        is_plain = self.is_exact and self.value.as_tuple().exponent == 0
        return format(self.value, "f" if is_plain or -6 <= self.value.adjusted() < 12 else "e").replace("e+", "e")

    @property
    def latex(self) -> str:
        digits, _, exponent = str(self).partition("e")
        return rf"{digits} \cdot 10^{{{exponent}}}" if exponent else digits


def _nothing(*_: object) -> NoReturn:
    raise Undecided


def _readings[T](term: Term, read: Callable[[Real], T | None]) -> Iterator[T]:
    """What `read` makes of its value in ever finer arithmetic. Raises Undefined if it certainly has none."""
    code = compile_term(term)
    for bits, exact in _ARITHMETICS:
        model = Model(_nothing, _nothing, Indexing(set(), [], 0))
        model.fuel, model.exact = _WORK, exact
        try:
            with ctx.workprec(bits):  # the precision is global, so nothing is yielded while it is set
                found = code((model,))
                reading = None if found is None or model.sampled else read(found)
        except Undecided:
            continue
        except Exhausted:
            return
        if reading is not None:
            yield reading


def truth(prop: Term) -> bool | None:
    """None if the arithmetic cannot tell. What is undefined does not hold."""
    try:
        return next(_readings(prop, bool), None)
    except Undefined:
        return False


def rounded(term: Term, direction: int, digits: int) -> Rounded | None:
    """A decimal on the given side of the value. None if it is undefined or out of reach."""

    def read(found: Real) -> tuple[Rounded, bool] | None:
        if (bracket := _bracket(found, digits)) is None:
            return None
        low, high, exponent = bracket
        near = low if direction == DOWN else high if direction == UP else _nearer(found, low, high, exponent)
        return Rounded(_decimal(near, exponent), low == high), high - low <= 1

    best = None
    try:
        for best, is_tight in _readings(term, read):
            if is_tight:
                return best
    except Undefined:
        return None
    return best


def decimal(value: Fraction, digits: int) -> Rounded:
    """For a fraction that has no more than `digits` significant digits, or is a short whole number."""
    if value.denominator == 1 and abs(value) < LONG:
        return Rounded(Decimal(value.numerator), True)
    context = Context(prec=digits)
    return Rounded(context.divide(value.numerator, value.denominator).normalize(context), True)


def _bracket(found: Real, digits: int) -> tuple[int, int, int] | None:
    """`low`, `high` and `e` such that the number lies between low · 10^e and high · 10^e."""
    exact, ball = reals.rational(found), reals.ball(found)
    if exact is not None and exact.q == 1 and abs(exact) < LONG:
        return int(exact.p), int(exact.p), 0
    if not (ball.is_finite() and abs(ball) > 0):
        return None
    size = abs(ball).upper().log() / arb(10).log()
    if not abs(size) < _LARGEST_EXPONENT:
        return None
    exponent = reals.floor(size.mid()) - digits + 1
    if exact is not None:
        scaled = exact / fmpq(10) ** exponent
        return int(scaled.floor()), int(scaled.ceil()), exponent
    enclosure = ball / arb(10) ** exponent
    return reals.floor(enclosure.lower()), reals.ceil(enclosure.upper()), exponent


def _nearer(found: Real, low: int, high: int, exponent: int) -> int:
    return high if 2 * reals.ball(found) / arb(10) ** exponent > low + high else low


def _decimal(digits: int, exponent: int) -> Decimal:
    while exponent < 0 and digits % 10 == 0:
        digits, exponent = digits // 10, exponent + 1
    return Decimal(f"{digits}E{exponent}")
