"""What the general term of a series looks like. These are proposals: the laws of series check them."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, reduce

from flint import arb, ctx

from proofkit.notation.symbolic import antidifference
from proofkit.tactics.polynomial import expand, monomial_term, sum_of, term_of
from proofkit.tactics.scalar.samples import Points
from proofkit.terms import App, Num, Term, Var, app, bind, fresh, substitute, subterms
from proofkit.terms.build import ONE, ZERO, add, call, contains, div, head, mul, neg, operands, sub
from proofkit.terms.constants import constant, degree

NOTHING = bind("lambda", Var("k"), None, ZERO)
_GRID = 1000  # a multiplier is rounded to a multiple of one over this
_LARGEST = 500  # a multiplier above this is taken to grow without bound
_HIGHEST_DEGREE = 6
_RATIONAL = ("", "add", "sub", "mul", "div", "neg", "factorial")

Factors = list[tuple[Term, bool]]  # each with whether it is a divisor


def _factors(term: Term, below: bool = False) -> Factors:
    match term:
        case App("mul" | "div" as op, (a, b)):
            return _factors(a, below) + _factors(b, below != (op == "div"))
        case App("neg", (a,)):
            return [(neg(ONE), False), *_factors(a, below)]
    return [] if term == ONE else [(term, below)]


def _product(factors: Factors) -> Term:
    top, bottom = (reduce(mul, [term for term, below in factors if below == side] or [ONE]) for side in (False, True))
    return top if bottom == ONE else div(top, bottom)


class Summand:
    def __init__(self, function: Term) -> None:
        self.k = fresh(Var("k"), function)
        self.body = call(function, self.k)
        self._factors = _factors(self.body)

    def function(self, body: Term) -> Term:
        return bind("lambda", self.k, None, body)

    def _next(self, term: Term) -> Term:
        return substitute(term, {self.k: add(self.k, ONE)})

    def _difference(self, term: Term) -> Term:
        return term_of(expand(sub(self._next(term), term)))

    def _ratio(self, factor: Term) -> Term | None:
        """By how much a power of a constant grows with each step."""
        if head(factor) not in ("exp", "pow"):
            return None
        *base, exponent = operands(factor)
        slope = self._difference(exponent)
        if self.k in slope.free or any(self.k in term.free for term in base):
            return None
        return base[0] if base and slope == ONE else app(head(factor), *base, slope)

    @cached_property
    def geometric(self) -> tuple[Term, Term, Term] | None:
        """The ratio, the factors that grow by it, and the others."""
        varying = (each for each in self._factors if self.k in each[0].free)
        ratios = [(each, ratio) for each in varying if (ratio := self._ratio(each[0]))]
        powers = [each for each, _ in ratios]
        rest = _product([each for each in self._factors if each not in powers])
        return (_product([(ratio, below) for (_, below), ratio in ratios]), _product(powers), rest) if ratios else None

    def recurrence(self) -> tuple[Term, Term] | None:
        """c and h with f(k + 1) = c f(k) + h(k), for a geometric term times a polynomial. h has a lower degree."""
        if self.geometric is None:
            absorbed = self._absorbed(ONE, self.body)
            return (ZERO, absorbed) if absorbed else None
        ratio, powers, rest = self.geometric
        if absorbed := self._absorbed(powers, rest):
            return ZERO, absorbed
        atoms = [(atom, power) for monomial in expand(rest) for atom, power in monomial if self.k in atom.free]
        if not all(atom == self.k and 0 < power <= _HIGHEST_DEGREE for atom, power in atoms):
            return None
        return ratio, self.function(mul(mul(ratio, self._difference(rest)), powers)) if atoms else NOTHING

    def _absorbed(self, powers: Term, rest: Term) -> Term | None:
        """The next term, for a multiple of k over k!. That is a polynomial of lower degree over k!."""
        factorial = app("factorial", self.k)
        polynomial = expand(mul(rest, div(factorial, self.k)))
        atoms = [(atom, power) for monomial in polynomial for atom, power in monomial if self.k in atom.free]
        if not all(atom == self.k and 0 < power <= _HIGHEST_DEGREE for atom, power in atoms):
            return None
        terms = (monomial_term(*pair) for pair in expand(self._next(term_of(polynomial))).items())
        return self.function(sum_of(div(mul(term, self._next(powers)), factorial) for term in terms))

    @cached_property
    def hyperbolic(self) -> tuple[Term, int] | None:
        """c and j, for a multiple of c^(2k) over (2k + j)!, where j is 0 or 1."""
        ratio, _, rest = self.geometric or (ONE, ONE, self.body)
        match [each for each in _factors(rest) if self.k in each[0].free], ratio:
            case [(App("factorial", (n,)), True)], App("pow", (c, Num(2))) | (Num(1) as c):
                j = constant(term_of(expand(sub(n, mul(Num(2), self.k)))))
                return (c, int(j)) if j is not None and j in (0, 1) else None
        return None

    @cached_property
    def factorial(self) -> tuple[Term, bool] | None:
        """c, for a term such as c^k over a factorial, and whether that factorial is k! and there is nothing else."""
        ratio, _, rest = self.geometric or (ONE, ONE, self.body)
        varying = [each for each in _factors(rest) if self.k in each[0].free]
        if not any(head(factor) == "factorial" and below for factor, below in varying):
            return None
        return ratio, varying == [(app("factorial", self.k), True)]

    @property
    def is_inverse_square(self) -> bool:
        return expand(self.body) == {((self.k, -2),): 1}

    @cached_property
    def integral(self) -> Term | None:
        """For a term k^p, its integral from k − 1 on, which bounds the tail from k."""
        match self._factors:
            case [(App("pow", (base, exponent)), below)] if base == self.k and self.k not in exponent.free:
                power = sub(ONE, exponent) if below else add(exponent, ONE)
                return self.function(div(app("pow", sub(self.k, ONE), power), neg(power)))
        return None

    def combination(self) -> tuple[Term, Term, Term] | None:
        """c, g and h with f = c g + h, where g and h are simpler."""
        if fixed := [each for each in self._factors if self.k not in each[0].free]:
            rest = _product([each for each in self._factors if each not in fixed])
            return (_product(fixed), self.function(rest), NOTHING) if self.k in rest.free else None
        if head(self.body) in ("add", "sub"):
            first, second = operands(self.body)
            return ONE if head(self.body) == "add" else neg(ONE), self.function(second), self.function(first)
        return None

    @cached_property
    def potential(self) -> Term | None:
        """g with f(k) = g(k) − g(k + 1), if the term is written so, or is rational and has one."""
        if head(self.body) == "sub" and self._vanishes(sub(self._next(operands(self.body)[0]), operands(self.body)[1])):
            return self.function(operands(self.body)[0])
        varying = (term for term in subterms(self.body) if self.k in term.free)
        rational = all(head(t) in _RATIONAL or (head(t) == "pow" and degree(operands(t)[1])) for t in varying)
        shifted = contains(self.body, "add", "sub")  # else there is one pole at most
        found = antidifference(neg(self.body), self.k) if rational and shifted else None
        return found and self.function(found)

    def _vanishes(self, term: Term) -> bool:
        points = Points({variable: [arb(5), arb(7)] for variable in term.free}, 2)
        return all(value.is_finite() and value.contains(0) for value in points.values(term))

    def tails(self, start: int) -> Iterator[tuple[Term, Term]]:
        """g and h such that, from `start` on, the term seems to lie between h(k + 1) − h(k) and g(k) − g(k + 1).

        This is Kummer's test: g is a multiple of f(k) if the terms fall by a ratio, and of k f(k) if as a power.
        """
        places = [arb(k) for k in (*range(start, start + 24), *(abs(start) + 4**j for j in range(3, 12)))]
        points = Points({self.k: places}, len(places))
        for shape in (self.body, mul(self.k, self.body)):
            with ctx.workprec(192):
                shares = [float(share) for share in points.values(div(self.body, sub(shape, self._next(shape))))]
            if all(0 < share < _LARGEST for share in shares):
                ends = math.ceil(max(shares) * _GRID - 1e-9), -math.floor(min(shares) * _GRID + 1e-9)
                above, below = (self.function(mul(Num(Fraction(end, _GRID)), shape)) for end in ends)
                yield above, below
