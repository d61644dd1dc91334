"""From floating-point values to the formulas that they suggest."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, product
from typing import NamedTuple

_HALF = Fraction(1, 2)
_IRRATIONAL = {r"\sqrt{2}": math.sqrt(2), r"\ln 2": math.log(2), "e": math.e, r"\pi": math.pi}
_POWERS = (*map(Fraction, (1, -1, 2, -2)), _HALF, -_HALF)
_GRID = [sign * size for sign in (-1, 1) for size in (1e-3, 0.11, 0.37, 0.71, 1.3, 2.3, 4.7, 11, 37, 1010)]
_MOST_ATOMS = 14


class Monomial(NamedTuple):
    """A fraction times powers of pieces of LaTeX."""

    coefficient: Fraction
    powers: tuple[tuple[str, Fraction], ...] = ()

    @property
    def size(self) -> float:
        return intricacy(self.coefficient) + sum(
            0.3 + 0.15 * (abs(p) != 1) + 0.01 * len(atom) for atom, p in self.powers
        )

    def latex(self) -> str:
        above = [_raised(atom, power) for atom, power in self.powers if power > 0]
        below = [_raised(atom, -power) for atom, power in self.powers if power < 0]
        top, bottom = _product(abs(self.coefficient.numerator), above), _product(self.coefficient.denominator, below)
        return "-" * (self.coefficient < 0) + (top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}")


def _product(number: int, factors: list[str]) -> str:
    factors = sorted(factors, key=lambda factor: factor.startswith((r"\l", r"\exp")))  # a function takes what follows
    return ("" if number == 1 and factors else str(number)) + " ".join(factors)


def _raised(atom: str, power: Fraction) -> str:
    if power == _HALF:
        return rf"\sqrt{{{atom}}}"
    return atom if power == 1 else f"({atom})^{power}" if "^" in atom or " " in atom else f"{atom}^{power}"


def intricacy(number: Fraction) -> float:
    """0 for ±1, and more for each digit that it takes to write."""
    return 0.05 * math.log2(max(1, abs(number.numerator)) * number.denominator)


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-10)


def fraction(value: float) -> Fraction | None:
    """The short fraction that this is, if any."""
    if not abs(value) < 1e7:
        return None
    near = Fraction(value).limit_denominator(1000)
    return near if abs(near - value) <= 1e-10 * max(1, abs(value)) else None


def recognise(values: Sequence[float], atoms: Mapping[str, Sequence[float]], most: int = 2) -> Monomial | None:
    """The simplest monomial, in at most `most` of the atoms, that takes these values where the atoms take theirs."""
    if not values or not all(map(math.isfinite, values)):
        return None
    if all(close(value, values[0]) for value in values):
        return _constant(values[0])
    if len(values) < 3 or not all(values):
        return None
    varying = {name: at for name, at in atoms.items() if all(x and math.isfinite(x) for x in at) and len(set(at)) > 1}
    logs = {name: [math.log(abs(x / at[0])) for x in at[1:]] for name, at in list(varying.items())[:_MOST_ATOMS]}
    wanted = [math.log(abs(value / values[0])) for value in values[1:]]
    for count in range(1, most + 1):
        for powers in product(_POWERS if count < 3 else _POWERS[:2], repeat=count):
            weights = [float(power) for power in powers]
            for names in combinations(logs, count):
                for k, target in enumerate(wanted):
                    if abs(sum([w * logs[name][k] for w, name in zip(weights, names, strict=True)]) - target) > 1e-7:
                        break
                else:
                    if found := _with_coefficient(values, tuple(zip(names, powers, strict=True)), atoms):
                        return found
    return None


def _with_coefficient(
    values: Sequence[float], powers: tuple[tuple[str, Fraction], ...], atoms: Mapping[str, Sequence[float]]
) -> Monomial | None:
    if any(power.denominator > 1 and min(atoms[name]) < 0 for name, power in powers):
        return None
    rest = [value / math.prod(atoms[name][k] ** float(p) for name, p in powers) for k, value in enumerate(values)]
    found = fraction(rest[0]) if all(close(each, rest[0]) for each in rest) else None
    return Monomial(found, powers) if found else None


def _constant(value: float) -> Monomial | None:
    if (exact := fraction(value)) is not None:
        return Monomial(exact)
    for (name, number), power in product(_IRRATIONAL.items(), (1, -1)):
        if (rest := fraction(value / number**power)) and intricacy(rest) < 0.3:
            return Monomial(rest, ((name, Fraction(power)),))
    return None


def rounded(bound: float, upwards: bool) -> Iterator[Fraction]:
    """Short fractions beyond a bound, from the nearest on."""
    for slack in (0.03, 0.3, 1.0):
        reach = abs(bound) * slack / (1 if upwards == (bound > 0) else 1 + slack)
        low, high = (bound - 1e-9, bound + reach) if upwards else (bound - reach, bound + 1e-9)
        for denominator in (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 32):
            near = Fraction(math.ceil(low * denominator) if upwards else math.floor(high * denominator), denominator)
            if low <= near <= high:
                yield near
                break


def root(function: Callable[[float], float], start: float) -> float:
    """A zero near `start` by the secant method, or NaN. A linear function takes three evaluations."""
    a, b = start, start + 0.5
    at_a, at_b = function(a), function(b)
    scale = abs(at_a) + abs(at_b)
    for _ in range(14):
        if not abs(at_a - at_b) > 1e-14 * scale:
            break
        step = at_b * (a - b) / (at_b - at_a)
        if not abs(step) < 1e7:
            break
        value = function(b + step)
        if math.isnan(value):  # beyond the edge of the domain
            step = -0.75 * b if b + step < 0 < b else step / 4
            value = function(b + step)
        a, at_a, b, at_b = b, at_b, b + step, value
        if abs(at_b) <= 1e-13 * scale:
            return b
    return math.nan


def crossings(function: Callable[[float], float]) -> Iterator[float]:
    """Where the function begins or ceases to have a value that is at most 0, as far as a coarse grid shows."""
    for (low, at_low), (high, at_high) in pairwise((x, function(x) <= 0) for x in sorted(_GRID)):
        if at_low != at_high and low * high > 0:
            for _ in range(40):
                middle = (low + high) / 2
                low, high = (middle, high) if (function(middle) <= 0) == at_low else (low, middle)
            yield (low + high) / 2
