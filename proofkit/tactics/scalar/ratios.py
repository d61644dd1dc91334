"""Terms as rational functions of their atoms. Nothing here is proved: `kernel.field` checks the results."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from proofkit.tactics.rules import StuckError
from proofkit.terms import App, Num, Term, app, parts
from proofkit.terms.build import ONE, ZERO, div, head
from proofkit.terms.constants import MAX_DEGREE, constant, degree, is_arithmetic

Powers = tuple[tuple[Term, int], ...]
TRANSCENDENTAL = ("exp", "log", "pow")

_MAX_TERMS = 600
_remembered = lru_cache(maxsize=2048)


class Product(NamedTuple):
    """A number times whole powers of terms."""

    number: Fraction
    powers: Powers

    @property
    def term(self) -> Term:
        top = [power(base, k) for base, k in self.powers if k > 0]
        bottom = [power(base, -k) for base, k in self.powers if k < 0]
        numerator = product(top if self.number == 1 else [Num(self.number), *top])
        return div(numerator, product(bottom)) if bottom else numerator


def power(base: Term, exponent: int) -> Term:
    return base if exponent == 1 else app("pow", base, Num(exponent))


def product(terms: Sequence[Term]) -> Term:
    return _balanced("mul", terms) if terms else ONE


def total(terms: Sequence[Term]) -> Term:
    return _balanced("add", terms) if terms else ZERO


def _balanced(op: str, terms: Sequence[Term]) -> Term:
    """A shallow tree, so that a long sum does not exhaust the stack."""
    half = len(terms) // 2
    return app(op, _balanced(op, terms[:half]), _balanced(op, terms[half:])) if half else terms[0]


@_remembered
def atoms(term: Term) -> tuple[Term, ...]:
    """The largest parts that are not built by + − × ÷ and small whole powers. A proposition has those of its sides."""
    if constant(term) is not None:
        return ()
    if isinstance(term, App) and (is_arithmetic(term) or term.type != ONE.type):
        return tuple(dict.fromkeys(atom for arg in term.args for atom in atoms(arg)))
    return (term,)


@_remembered
def nested_atoms(term: Term) -> tuple[Term, ...]:
    """The atoms, and those inside them, innermost first."""
    inner = [each for atom in atoms(term) for part in parts(atom) for each in nested_atoms(part)]
    return tuple(dict.fromkeys([*inner, *atoms(term)]))


def varying(term: Term, *ops: str) -> list[Term]:
    """The atoms with one of these operators that are not constants."""
    return [atom for atom in atoms(term) if atom.free and head(atom) in ops]


def is_algebraic(term: Term) -> bool:
    return not any(atom.free and head(atom) in TRANSCENDENTAL for atom in nested_atoms(term))


@_remembered
def _order(atom: Term) -> tuple[bool, int, str]:
    return not atom.free, -atom.size, repr(atom)


class _Ring:
    """Polynomials in the atoms of some terms. Atoms have one order everywhere, so normal forms are unique."""

    def __init__(self, *terms: Term) -> None:
        self.atoms = sorted({atom for term in terms for atom in atoms(term)}, key=_order)
        self._ring = fmpq_mpoly_ctx.get(("x", max(len(self.atoms), 1)), "lex")
        self._one = self._ring.constant(1)
        self._read = {atom: (x, self._one) for atom, x in zip(self.atoms, self._ring.gens(), strict=False)}

    def read(self, term: Term) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        """Numerator and denominator, in lowest terms."""
        if term not in self._read:
            top, bottom = self._combine(term)
            if bottom.is_zero() or max(len(top), len(bottom)) > _MAX_TERMS:
                raise StuckError
            if not bottom.is_one():
                common = top.gcd(bottom) * bottom.leading_coefficient()
                top, bottom = top / common, bottom / common
            self._read[term] = top, bottom
        return self._read[term]

    def _combine(self, term: Term) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        if (value := constant(term)) is not None:
            return self._ring.constant(fmpq(value.numerator, value.denominator)), self._one
        op, (first, *rest) = head(term), parts(term)
        a, b = self.read(first)
        if op == "neg":
            return -a, b
        if op == "pow":
            k = degree(rest[0]) or 0
            if _terms_of_power(max(len(a), len(b)), abs(k)) > 50 * _MAX_TERMS:
                raise StuckError
            return (a**k, b**k) if k >= 0 else (b**-k, a**-k)
        c, d = self.read(rest[0])
        if op in ("mul", "div"):
            return (a * c, b * d) if op == "mul" else (a * d, b * c)
        c = c if op == "add" else -c
        return (a + c, b) if b == d else (a * d + c * b, b * d)

    def monomials(self, polynomial: fmpq_mpoly) -> list[Product]:
        if polynomial.total_degree() > MAX_DEGREE and max(polynomial.degrees()) > MAX_DEGREE:
            raise StuckError
        return [
            Product(_fraction(number), tuple((atom, int(k)) for atom, k in zip(self.atoms, powers, strict=False) if k))
            for powers, number in polynomial.terms()
        ]

    def write(self, polynomial: fmpq_mpoly) -> Term:
        return total([monomial.term for monomial in self.monomials(polynomial)])

    def factor(self, polynomial: fmpq_mpoly) -> Product:
        number, factors = polynomial.factor()
        powers = [(self.write(factor), int(k)) for factor, k in factors]
        return Product(_fraction(number), tuple(sorted(powers, key=lambda pair: _order(pair[0]), reverse=True)))


def _terms_of_power(terms: int, exponent: int) -> int:
    return math.comb(terms + exponent - 1, exponent)


def _fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


@_remembered
def rational(term: Term) -> Term:
    """The normal form: a polynomial, over a product of irreducible polynomials."""
    ring = _Ring(term)
    top, bottom = ring.read(term)
    if bottom.is_one():
        return ring.write(top)
    number, powers = ring.factor(bottom)
    return div(ring.write(top / fmpq(number.numerator, number.denominator)), Product(Fraction(1), powers).term)


@_remembered
def factored(term: Term) -> Product:
    """The irreducible factors, simplest first, with negative powers for those of the denominator."""
    ring = _Ring(term)
    top, bottom = map(ring.factor, ring.read(term))
    return Product(top.number / bottom.number, (*top.powers, *((base, -k) for base, k in bottom.powers)))


@_remembered
def summands(term: Term) -> tuple[Product, ...]:
    """The term as a sum of monomials, which may have negative powers, and of one proper fraction."""
    ring = _Ring(term)
    top, bottom = ring.read(term)
    if bottom.is_one():
        return tuple(ring.monomials(top))
    if len(bottom) == 1:
        return tuple(factored(div(monomial.term, ring.write(bottom))) for monomial in ring.monomials(top))
    quotient, remainder = divmod(top, bottom)
    return (*ring.monomials(quotient), factored(div(ring.write(remainder), ring.write(bottom))))


def gather(monomials: Iterable[Product]) -> Term:
    return total([monomial.term for monomial in monomials])


@_remembered
def coefficients(polynomial: Term, atom: Term) -> dict[int, Term]:
    """The coefficient of each power of `atom` that occurs. Occurrences inside other atoms are not counted."""
    groups: dict[int, list[Product]] = {}
    for number, powers in summands(polynomial):
        rest = tuple(pair for pair in powers if pair[0] != atom)
        groups.setdefault(dict(powers).get(atom, 0), []).append(Product(number, rest))
    return {k: gather(group) for k, group in sorted(groups.items())}


def linear_in(polynomial: Term, atom: Term) -> tuple[Term, Term] | None:
    """a and b such that the polynomial is a · atom + b."""
    found = coefficients(polynomial, atom)
    if 1 not in found or not found.keys() <= {0, 1} or any(atom in atoms(each) for each in found.values()):
        return None
    return found[1], found.get(0, ZERO)


def affine_in(term: Term, variable: Term) -> tuple[Term, Term] | None:
    """As `linear_in`, where the variable occurs inside no atom either."""
    if any(variable in atom.free for atom in atoms(term) if atom != variable):
        return None
    return linear_in(term, variable) if variable in term.free else None


def numerator(term: Term) -> Term:
    normal = rational(term)
    return parts(normal)[0] if head(normal) == "div" else normal


def replace(term: Term, old: Term, new: Term) -> Term:
    """The term with `new` for the atom `old`, except inside other atoms."""
    if term == old:
        return new
    if not isinstance(term, App) or old not in atoms(term):
        return term
    return app(term.op, *(replace(arg, old, new) for arg in term.args))


def tidy(term: Term) -> Term:
    """The term with the arguments of its atoms, and itself, in normal form."""
    for atom in atoms(term):
        if isinstance(atom, App):
            term = replace(term, atom, app(atom.op, *map(tidy, atom.args)))
    return rational(term) if term.type == ONE.type else term


def difficulty(term: Term) -> float:
    """A guess at how hard it is to find the term's sign, by which moves are ranked."""
    score = 0.0
    for factor, k in factored(term).powers:
        if k % 2 and head(factor) not in ("exp", "sqrt"):
            hard = [atom for atom in nested_atoms(factor) if atom.free and head(atom) in TRANSCENDENTAL]
            score += 10 * len(hard) + 3 * len(factor.free) + factor.size / 20
    return score
