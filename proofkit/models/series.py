"""Infinite sums: the first terms one by one, and a certified enclosure of all the others.

A sum is undefined only if it certainly diverges. Whatever cannot be enclosed is undecided.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from flint import arb, ctx, fmpq

from proofkit.models import reals
from proofkit.models.binders import cost
from proofkit.models.instances import Code, Compile, Env
from proofkit.models.reals import HALF, ONE, PRECISION, ZERO, Real, ball, known_sign
from proofkit.models.truth import Undecided, Undefined
from proofkit.terms import App, Bind, Bound, Term, mentions

_MOST_TERMS = 1500
_LOG_GROWTH = fmpq(1, 8)  # a logarithm is bounded by this power


class Growth(NamedTuple):
    """For every whole k ≥ m, a term is defined and lies in size · ratio^(k − m) · (k/m)^power, where ratio > 0."""

    size: arb
    ratio: Real = ONE
    power: Real = ZERO


def compile_series(function: Term, start: Code, compile_: Compile) -> Code:
    body = function.body if isinstance(function, Bind) and function.kind == "lambda" else None
    compiled = cache(lambda term: compile_(term, False))

    def total(env: Env) -> Real:
        first = reals.whole(start(env))
        if body is None:
            raise Undecided

        def value(term: Term, k: int) -> Real:
            env[0].spend(cost(term) + 2)
            return compiled(term)((*env, k))

        return _total(body, value, first, env[0].exact)

    return total


def _total(body: Term, value: Callable[[Term, int], Real], first: int, exact: bool) -> Real:
    leading = value(body, first)
    try:
        ratio = _Tail(value, first, exact).ratio(body)
    except Undecided, Undefined:
        ratio = None
    if ratio is not None:
        if known_sign(reals.absolute(ratio) - 1) < 0:
            return reals.divide(leading, 1 - ratio)
        if known_sign(leading):
            raise Undefined
        return ZERO
    if exact:
        raise Undecided
    m = max(first, 0) + (16 if ctx.prec <= PRECISION else min(ctx.prec, _MOST_TERMS))
    try:
        growth = _Tail(value, m, exact).growth(body)
    except Undefined:  # of a bound, which says nothing about the term itself
        raise Undecided from None
    return _remainder(growth, m) + sum(ball(value(body, k)) for k in range(first, m))


def _remainder(growth: Growth, m: int) -> arb:
    """The sum over k ≥ m."""
    size, ratio, power = growth
    if size.is_zero():
        return size
    order = known_sign(ratio - 1)
    if order < 0:  # (k/m)^p lies between 1 and exp(p (k − m)/m)
        ratios = ball(ratio), ball(ratio) * (ball(power) / m).exp()
        if all(each < 1 for each in ratios):
            return size * (1 / (1 - ratios[0])).union(1 / (1 - ratios[1]))
    elif order == 0 and known_sign(power + 1) < 0:  # between the integral from m, and that plus the first term
        integral = m / ball(-power - 1)
        return size * integral.union(integral + 1)
    elif not size.contains(0):
        raise Undefined
    raise Undecided


def _is_affine(term: Term) -> bool:
    match term:
        case App("add" | "sub" | "neg", args):
            return all(map(_is_affine, args))
        case App("mul" | "div", (a, b)) if not mentions(b):
            return _is_affine(a)
        case App("mul", (a, b)) if not mentions(a):
            return _is_affine(b)
    return isinstance(term, Bound) or not mentions(term)


def _up_to(limit: arb) -> arb:
    return limit.union(arb(0))


def _times(a: Growth, b: Growth) -> Growth:
    return Growth(a.size * b.size, a.ratio * b.ratio, a.power + b.power)


class _Tail:
    """How the parts of a summand behave from the index m on."""

    def __init__(self, value: Callable[[Term, int], Real], m: int, exact: bool) -> None:
        self._value, self._m, self._exact = value, m, exact

    def _at(self, term: Term) -> Real:
        return self._value(term, self._m)

    def _slope(self, affine: Term) -> Real:
        return self._value(affine, self._m + 1) - self._at(affine)

    def ratio(self, term: Term) -> Real:
        """The r with term(k + 1) = r · term(k), if the term is built of constants and their powers."""
        match term:
            case _ if not mentions(term):
                return ONE
            case App("neg", (a,)):
                return self.ratio(a)
            case App("mul", (a, b)):
                return self.ratio(a) * self.ratio(b)
            case App("div", (a, b)):
                return reals.divide(self.ratio(a), self.ratio(b))
            case App("exp", (a,)) if _is_affine(a):
                return reals.exp(self._slope(a), self._exact)
            case App("pow", (a, b)) if not mentions(a) and _is_affine(b):
                return reals.power(self._at(a), self._slope(b), self._exact)
            case App("pow", (a, b)) if not mentions(b):
                return reals.power(self.ratio(a), self._at(b), self._exact)
        raise Undecided

    def growth(self, term: Term) -> Growth:
        match term:
            case _ if not mentions(term):
                return Growth(ball(self._at(term)))
            case Bound():
                return Growth(arb(self._m), ONE, ONE)
            case App("neg", (a,)):
                return _times(Growth(arb(-1)), self.growth(a))
            case App("abs", (a,)):
                inner = self.growth(a)
                return inner._replace(size=abs(inner.size))
            case App("add", (a, b)):
                return self._plus(self.growth(a), self.growth(b))
            case App("sub", (a, b)):
                return self._plus(self.growth(a), self.growth(App("neg", (b,))))
            case App("mul", (a, b)):
                return _times(self.growth(a), self.growth(b))
            case App("div", (a, b)):
                return _times(self.growth(a), self._reciprocal(b))
            case App("sqrt", (a,)):
                return self._raised(self.growth(a), HALF)
            case App("pow", (a, b)) if not mentions(b):
                return self._raised(self.growth(a), self._at(b))
            case App("pow", (a, b)) if not mentions(a) and not _is_affine(b):
                return self._exponential(_times(Growth(ball(reals.log(self._at(a), False))), self.growth(b)))
            case App("exp", (a,)) if not _is_affine(a):
                return self._exponential(self.growth(a))
            case App("log", (a,)):
                return self._logarithm(self.growth(a))
        ratio, size = self.ratio(term), ball(self._at(term))
        if not (sign := known_sign(ratio)):
            return Growth(_up_to(size))
        return Growth(size, ratio) if sign > 0 else Growth(size.union(-size), -ratio)

    def _reciprocal(self, term: Term) -> Growth:
        match term:
            case App("mul", (a, b)):
                return _times(self._reciprocal(a), self._reciprocal(b))
            case App("factorial", (n,)) if _is_affine(n) and (step := reals.whole(self._slope(n))) > 0:
                least = reals.power(self._at(n) + 1, -step, False)  # each further factor is at least n + 1
                return Growth(_up_to(1 / ball(self._at(term))), least)
        return self._raised(self.growth(term), -ONE)

    def _raised(self, base: Growth, exponent: Real) -> Growth:
        size, ratio = (reals.power(part, exponent, False) for part in (base.size, base.ratio))
        return Growth(ball(size), ratio, base.power * exponent)

    def _plus(self, a: Growth, b: Growth) -> Growth:
        """The slower term is a share of the faster one that never rises."""
        if a.size.is_zero() or b.size.is_zero():
            return b if a.size.is_zero() else a
        order = known_sign(a.ratio - b.ratio) or known_sign(a.power - b.power)
        if not order:
            return a._replace(size=a.size + b.size)
        fast, slow = (a, b) if order > 0 else (b, a)
        gain = slow.power - fast.power
        if known_sign(gain) > 0 and not ball(slow.ratio) * (ball(gain) / self._m).exp() < ball(fast.ratio):
            raise Undecided
        return fast._replace(size=fast.size + _up_to(slow.size))

    def _exponential(self, exponent: Growth) -> Growth:
        size, ratio, power = exponent
        order = known_sign(ratio - 1)
        if order <= 0 and known_sign(power) <= 0:
            return Growth(_up_to(size).exp())
        if order < 0 or known_sign(power) < 0 or not size < 0:
            raise Undecided
        top = size.upper()  # and (k/m)^p is at least 1 + p log(k/m), or for p ≥ 1 at least 1 + p (k − m)/m
        if known_sign(power - 1) < 0:
            return Growth(_up_to(top.exp()), ONE, top * ball(power))
        return Growth(_up_to(top.exp()), (top * ball(power) / self._m).exp())

    def _logarithm(self, inner: Growth) -> Growth:
        if known_sign(inner.ratio - 1) or not inner.size > 0:
            raise Undecided
        # 0 ≤ log x ≤ x^p / (e p) for x ≥ 1
        rise = Growth(_up_to(ball(inner.power) / (arb(1).exp() * _LOG_GROWTH)), ONE, _LOG_GROWTH)
        return self._plus(Growth(inner.size.log()), rise)
