"""Polynomials over atoms, with negative powers allowed. They only propose: `kernel.field` checks."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, reduce

from proofkit.tactics.rules import StuckError
from proofkit.terms import App, Bind, Bound, Num, Term, Var, app, parts, stem
from proofkit.terms.build import ONE, ZERO, add, div, mul, neg
from proofkit.terms.constants import constant, degree, is_arithmetic

# A sum that is divided by counts as one atom, and only ever has a negative power.
Monomial = tuple[tuple[Term, int], ...]
Polynomial = dict[Monomial, Fraction]

_MAX_TERMS = 2000
_UNIT: Polynomial = {(): Fraction(1)}


@lru_cache(maxsize=2048)
def rank(term: Term) -> tuple[object, ...]:
    """A total order on terms that does not depend on what bound variables are called."""
    match term:
        case Var(name):  # a variable opened from an inner binder is made later, so comes later
            return (1, 1, int(name[len(stem(term)) + 1 :] or 0), name, term.type)
        case Num(value):
            return (1, 0, value)
        case Bound(index):
            return (1, 2, -index)
    head = term.op if isinstance(term, App) else term.kind if isinstance(term, Bind) else ""
    return (term.size, 3, head, *map(rank, parts(term)))


@lru_cache(maxsize=2048)
def expand(term: Term) -> Polynomial:
    """The term multiplied out. The result is shared: do not change it."""
    if (value := constant(term)) is not None:
        return {(): value} if value else {}
    match term:
        case App("add", (a, b)):
            return total([expand(a), expand(b)])
        case App("sub", (a, b)):
            return total([expand(a), scale(expand(b), -1)])
        case App("neg", (a,)):
            return scale(expand(a), -1)
        case App("mul", (a, b)):
            return times(expand(a), expand(b))
        case App("div", (a, b)):
            return times(expand(a), inverse(b))
        case App("pow", (a, b)) if (power := degree(b)) is not None:
            return reduce(times, [expand(a) if power >= 0 else inverse(a)] * abs(power), _UNIT)
    return {((term, 1),): Fraction(1)}


def inverse(term: Term) -> Polynomial:
    """1/term, with the factors that the term shows kept apart."""
    match term:
        case App("mul", (a, b)):
            return times(inverse(a), inverse(b))
        case App("div", (a, b)):
            return times(inverse(a), expand(b))
        case App("pow", (a, b)) if (power := degree(b)) is not None and power > 0:
            return reduce(times, [inverse(a)] * power)
    polynomial = expand(term)
    if not polynomial:
        raise StuckError
    number, common = content(polynomial)
    reciprocal = {tuple((atom, -power) for atom, power in common): 1 / number}
    rest = times(polynomial, reciprocal)
    return times(reciprocal, _UNIT if rest == _UNIT else {((term_of(rest), -1),): Fraction(1)})


def content(polynomial: Polynomial) -> tuple[Fraction, Monomial]:
    """The first coefficient, and each atom to the lowest power that any term has."""
    powers = [dict(monomial) for monomial in polynomial]
    lowest = {atom: min(each.get(atom, 0) for each in powers) for power in powers for atom in power}
    return polynomial[ordered(polynomial)[0]], monomial_of(lowest)


def monomial_of(powers: dict[Term, int]) -> Monomial:
    return tuple(sorted(((atom, power) for atom, power in powers.items() if power), key=lambda pair: rank(pair[0])))


def without(monomial: Monomial, *factors: tuple[Term, int]) -> Monomial:
    powers = dict(monomial)
    for atom, power in factors:
        powers[atom] = powers.get(atom, 0) - power
    return monomial_of(powers)


def total(polynomials: Iterable[Polynomial]) -> Polynomial:
    result: Polynomial = {}
    for polynomial in polynomials:
        for monomial, number in polynomial.items():
            result[monomial] = result.get(monomial, 0) + number
    return {monomial: number for monomial, number in result.items() if number}


def scale(polynomial: Polynomial, factor: int | Fraction) -> Polynomial:
    return {monomial: number * factor for monomial, number in polynomial.items()}


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    if len(first) * len(second) > _MAX_TERMS:
        raise StuckError
    return total(_product(m, n, a * b) for m, a in first.items() for n, b in second.items())


def _product(first: Monomial, second: Monomial, number: Fraction) -> Polynomial:
    monomial = without(first, *((atom, -power) for atom, power in second)) if first and second else first or second
    for atom, power in monomial:
        if power > 0 and is_arithmetic(atom):
            return times({without(monomial, (atom, 1)): number}, expand(atom))
    return {monomial: number}


def cancel(polynomial: Polynomial) -> Polynomial:
    """Divide out each sum in a denominator that divides all that stands over it."""
    for divisor in sorted({atom for monomial in polynomial for atom, _ in monomial if is_arithmetic(atom)}, key=rank):
        for power in range(min((dict(monomial).get(divisor, 0) for monomial in polynomial), default=0), 0):
            above = {m: number for m, number in polynomial.items() if (divisor, power) in m}
            if above and (quotient := _divide(above, expand(divisor))) is not None:
                lifted = {without(m, (divisor, -1)): number for m, number in quotient.items()}
                polynomial = total([polynomial, scale(above, -1), lifted])
    return polynomial


def _divide(dividend: Polynomial, divisor: Polynomial) -> Polynomial | None:
    atoms = sorted({atom for monomial in (*dividend, *divisor) for atom, _ in monomial}, key=rank)

    def powers(monomial: Monomial) -> list[int]:
        return [dict(monomial).get(atom, 0) for atom in atoms]

    floor, lead = powers(content(dividend)[1]), max(divisor, key=powers)
    quotient: Polynomial = {}
    while dividend:
        top = max(dividend, key=powers)
        factor = without(top, *lead)
        if any(power < least for power, least in zip(powers(factor), floor, strict=True)):
            return None
        quotient[factor] = dividend[top] / divisor[lead]
        dividend = total([dividend, times({factor: -quotient[factor]}, divisor)])
    return quotient


def ordered(polynomial: Polynomial) -> list[Monomial]:
    """The monomials in the order of the normal form, in which a constant comes last."""
    return sorted(polynomial, key=lambda monomial: (not monomial, [(rank(atom), power) for atom, power in monomial]))


def group(polynomial: Polynomial, varies: Callable[[Term], bool]) -> dict[Monomial, Polynomial]:
    """The polynomial as one in the atoms that vary, with polynomials in the others for coefficients."""
    groups: dict[Monomial, Polynomial] = {}
    for monomial, number in polynomial.items():
        varying = tuple(pair for pair in monomial if varies(pair[0]))
        groups.setdefault(varying, {})[tuple(pair for pair in monomial if not varies(pair[0]))] = number
    return groups


def term_of(polynomial: Polynomial) -> Term:
    """The one term that stands for this polynomial."""
    return sum_of(monomial_term(monomial, polynomial[monomial]) for monomial in ordered(polynomial))


def sum_of(terms: Iterable[Term]) -> Term:
    return reduce(add, list(terms) or [ZERO])


def monomial_term(monomial: Monomial, number: Fraction = Fraction(1)) -> Term:
    def factors(sign: int, numeral: int) -> list[Term]:
        powers = [(atom, sign * power) for atom, power in monomial if sign * power > 0]
        raised = [atom if power == 1 else app("pow", atom, Num(power)) for atom, power in powers]
        return raised if numeral == 1 else [Num(numeral), *raised]

    term = reduce(mul, factors(1, abs(number.numerator)) or [ONE])
    if below := factors(-1, number.denominator):
        term = div(term, reduce(mul, below))
    return neg(term) if number < 0 else term
