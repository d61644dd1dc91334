"""The exact value of a term that is plain arithmetic on numerals."""

import math
from fractions import Fraction

from proofkit.terms.nodes import App, Num, Term

_EXACT = ("add", "sub", "mul", "div", "neg", "pow", "factorial", "binom")
_MAX_COUNT = 10_000
MAX_BITS = 1 << 17  # a larger power is left as it is written
MAX_DEGREE = 64  # a higher power of anything but a number is never multiplied out


def constant(term: Term) -> Fraction | None:
    """The value, or None if the term has other parts, is undefined or is too large."""
    if isinstance(term, Num):
        return term.value
    if term.free or not isinstance(term, App) or term.op not in _EXACT:
        return None
    left = constant(term.args[0])
    if left is None or term.op == "neg":
        return None if left is None else -left
    if term.op == "factorial":
        return Fraction(math.factorial(left.numerator)) if _is_count(left) else None
    right = constant(term.args[1])
    if right is None:
        return None
    match term.op:
        case "add":
            return left + right
        case "sub":
            return left - right
        case "mul":
            return left * right
        case "div":
            return left / right if right else None
        case "binom":
            defined = _is_count(left) and right.denominator == 1
            return Fraction(math.comb(left.numerator, right.numerator) if right >= 0 else 0) if defined else None
    bits = max(left.numerator.bit_length(), left.denominator.bit_length()) * abs(right)
    if right.denominator != 1 or bits > MAX_BITS or (not left and right < 0):
        return None
    return left**right.numerator


def _is_count(value: Fraction) -> bool:
    return value.denominator == 1 and 0 <= value <= _MAX_COUNT


def degree(exponent: Term) -> int | None:
    """The exponent's value if it is a whole number small enough to multiply out."""
    value = constant(exponent)
    return value.numerator if value is not None and value.denominator == 1 and abs(value) <= MAX_DEGREE else None


def is_arithmetic(term: Term) -> bool:
    """Whether the term is a number, or its head is an operation of the field. Anything else is an atom."""
    if isinstance(term, App):
        whole_power = term.op == "pow" and degree(term.args[1]) is not None
        return whole_power or term.op in ("add", "sub", "mul", "div", "neg") or constant(term) is not None
    return isinstance(term, Num)
