"""Exact irrational numbers, for the ties that balls can never settle, such as e^1 against 1·e.

A number is a rational combination of monomials, and a monomial is a product of positive atoms with
rational exponents. Every rewrite here is an identity, so equal forms are equal numbers. Different
forms may be equal too: their order is left to balls.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from flint import arb, fmpq, fmpz

from proofkit.models.truth import Undecided

MAX_TERMS = 40
MAX_BITS = 4096
_FACTORED_BITS = 48  # a larger integer is an atom as it stands

# The atoms: an integer above 1; π; exp of a monomial; log of a number above 1; a positive sum.
WHOLE, PI, EXP, LOG, SUM = range(5)


class Atom(NamedTuple):
    kind: int
    of: Any


type Monomial = frozenset[tuple[Atom, fmpq]]
type Exact = int | fmpq | Closed
_UNIT: Monomial = frozenset()
_ONE = fmpq(1)


class Closed:
    """A number that is not plainly rational. Arithmetic returns a rational as soon as it can."""

    __slots__ = ("terms",)

    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Closed) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms))

    def __add__(self, other: Exact) -> Exact:
        return _total((self, other))

    def __sub__(self, other: Exact) -> Exact:
        return _total((self, -other))

    def __rsub__(self, other: Exact) -> Exact:
        return _total((-self, other))

    def __neg__(self) -> Closed:
        return Closed({monomial: -factor for monomial, factor in self.terms.items()})

    def __mul__(self, other: Exact) -> Exact:
        theirs = _terms(other)
        if len(theirs) * len(self.terms) > 4 * MAX_TERMS:
            raise Undecided
        return _total(_product(a * b, [*m, *n]) for m, a in self.terms.items() for n, b in theirs.items())

    __radd__ = __add__
    __rmul__ = __mul__


def ball(x: Exact) -> arb:
    """An enclosure at the working precision."""
    if not isinstance(x, Closed):
        return arb(x)
    return sum((_monomial_ball(monomial) * factor for monomial, factor in x.terms.items()), arb(0))


def pi() -> Exact:
    return _product(_ONE, [(Atom(PI, 0), _ONE)])


def exp(x: Exact) -> Exact:
    result: Exact = _ONE
    for monomial, factor in _terms(x).items():
        atom = _lone(monomial)
        if atom and atom.kind == LOG:
            result = result * power(atom.of, factor)
        else:
            result = result * _product(_ONE, [(Atom(EXP, monomial), factor)])
    return result


def log(x: Exact) -> Exact:
    """Of a positive number."""
    return _total(_atom_log(atom) * exponent for atom, exponent in _factors(x))


def power(x: Exact, exponent: fmpq) -> Exact:
    """Of a positive number, or of any but 0 if the exponent is whole."""
    if exponent.q == 1 and 0 <= exponent <= 8:
        result: Exact = _ONE
        for _ in range(int(exponent.p)):
            result = result * x
        return result
    if not _positive(x):
        return power(-x, exponent) * (-1 if exponent.p % 2 else 1)
    return _product(_ONE, [(atom, own * exponent) for atom, own in _factors(x)])


def _positive(x: Exact) -> bool:
    enclosure = ball(x)
    if not (enclosure > 0 or enclosure < 0):
        raise Undecided
    return enclosure > 0


def _terms(x: Exact) -> dict[Monomial, fmpq]:
    if isinstance(x, Closed):
        return x.terms
    if not isinstance(x, int | fmpq):
        raise Undecided
    return {_UNIT: fmpq(x)} if x else {}


def _total(parts: Iterable[Exact]) -> Exact:
    terms: dict[Monomial, fmpq] = {}
    for part in parts:
        for monomial, factor in _terms(part).items():
            terms[monomial] = terms[monomial] + factor if monomial in terms else factor
    terms = {monomial: factor for monomial, factor in terms.items() if factor}
    if len(terms) > MAX_TERMS:
        raise Undecided
    return Closed(terms) if any(terms) else terms.get(_UNIT, fmpq(0))


def _product(factor: fmpq, powers: Iterable[tuple[Atom, fmpq]]) -> Exact:
    """The normal form: whole powers of integers join the factor, and small whole powers of sums are expanded."""
    exponents: dict[Atom, fmpq] = {}
    for atom, exponent in powers:
        exponents[atom] = exponents[atom] + exponent if atom in exponents else exponent
    kept, sums = [], []
    for atom, exponent in exponents.items():
        if atom.kind == WHOLE:
            whole = int(exponent.floor())
            if abs(whole) * atom.of.bit_length() > MAX_BITS:
                raise Undecided
            factor, exponent = factor * fmpq(atom.of) ** whole, exponent - whole
        if atom.kind == SUM and exponent.q == 1 and 0 < exponent <= 8:
            sums.append(power(atom.of, exponent))
        elif exponent:
            kept.append((atom, exponent))
    result: Exact = Closed({frozenset(kept): factor}) if kept else factor
    for expanded in sums:
        result = result * expanded
    return result


def _factors(x: Exact) -> list[tuple[Atom, fmpq]]:
    """A positive number as a product of powers of atoms."""
    terms = _terms(x)
    if len(terms) != 1:
        return [(Atom(SUM, x), _ONE)]
    ((monomial, factor),) = terms.items()
    return [*monomial, *_primes(factor.p, 1), *_primes(factor.q, -1)]


def _primes(n: fmpz, sign: int) -> list[tuple[Atom, fmpq]]:
    factors = n.factor() if n.bit_length() <= _FACTORED_BITS else [(n, 1)]
    return [(Atom(WHOLE, int(prime)), fmpq(sign * count)) for prime, count in factors]


def _lone(monomial: Monomial) -> Atom | None:
    return next((atom for atom, exponent in monomial if len(monomial) == 1 and exponent == 1), None)


def _atom_log(atom: Atom) -> Exact:
    if atom.kind == EXP:
        return _product(_ONE, atom.of)
    value = _product(_ONE, [(atom, _ONE)])
    if _positive(value - 1):
        return _product(_ONE, [(Atom(LOG, value), _ONE)])
    return _product(-_ONE, [(Atom(LOG, _product(_ONE, [(atom, -_ONE)])), _ONE)])


def _monomial_ball(monomial: Monomial) -> arb:
    result = arb(1)
    for atom, exponent in monomial:
        if atom.kind == EXP:
            result *= (_monomial_ball(atom.of) * exponent).exp()
        else:
            base = arb.pi() if atom.kind == PI else ball(atom.of).log() if atom.kind == LOG else ball(atom.of)
            result *= base ** arb(exponent)
    return result
