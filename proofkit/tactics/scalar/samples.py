"""Points that satisfy the hypotheses. They only steer the search, away from subgoals that are false."""

import math
import operator as python
import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from flint import arb, fmpq

from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.ratios import affine_in, numerator, rational
from proofkit.terms import App, Num, Term, Var, parts
from proofkit.terms.build import ZERO, div, eq, free_variables, head, neg, sub
from proofkit.terms.constants import constant, degree

_COUNT = 40
_NOISE = arb(1e-15)
_NAN = arb.nan()


def _power(base: arb, exponent: arb) -> arb:
    return base**exponent if base.is_finite() else _NAN


def _root(value: arb) -> arb:
    return _NAN if value < 0 or not value.is_finite() else value.nonnegative_part().sqrt()


_OPERATIONS: dict[str, Callable[..., arb]] = {
    "add": python.add,
    "sub": python.sub,
    "mul": python.mul,
    "div": python.truediv,
    "neg": python.neg,
    "abs": python.abs,
    "pow": _power,
    "sqrt": _root,
    "factorial": lambda n: (n + 1).gamma(),
    **{name: getattr(arb, name) for name in ("exp", "log", "min", "max", "floor", "ceil")},
}


def is_tight(value: arb) -> bool:
    """Whether the value is 0 up to rounding."""
    return not (value > 0 or value < 0) and bool(value.rad() < _NOISE)


class Points:
    """The value of each variable at each of `count` points, as balls, so that rounding never passes for a sign."""

    def __init__(self, values: Mapping[Var, list[arb]], count: int) -> None:
        self.variables = dict(values)
        self.count = count
        self._values: dict[Term, list[arb]] = dict(values.items())
        self._signs: dict[Term, frozenset[int]] = {}

    def moved(self, variable: Var, values: list[arb]) -> Points:
        return Points({**self.variables, variable: values}, self.count)

    def where(self, keep: Sequence[bool | None]) -> Points:
        chosen = [k for k, kept in enumerate(keep) if kept]
        return Points({x: [values[k] for k in chosen] for x, values in self.variables.items()}, len(chosen))

    def values(self, term: Term) -> list[arb]:
        found = self._values.get(term)
        if found is None:
            found = self._values[term] = self._evaluate(term)
        return found

    def _evaluate(self, term: Term) -> list[arb]:
        match term:
            case Num(value):
                return [arb(fmpq(value.numerator, value.denominator))] * self.count
            case App("pi"):
                return [arb.pi()] * self.count
            case App("pow", (base, exponent)) if (k := degree(exponent)) and k > 0:
                return [math.prod([value] * (k - 1), start=value) for value in self.values(base)]
            case App("ite", (test, then, otherwise)):
                rows = zip(self.truth(test, True), self.values(then), self.values(otherwise), strict=True)
                return [_NAN if holds is None else a if holds else b for holds, a, b in rows]
            case App(op, args) if op in _OPERATIONS:
                return list(map(_OPERATIONS[op], *map(self.values, args), strict=True))
        return [_NAN] * self.count

    def signs(self, term: Term) -> frozenset[int]:
        """The signs that the term certainly takes."""
        if term not in self._signs:
            found = {1 if v > 0 else -1 if v < 0 else 0 if v.is_zero() else 2 for v in self.values(term)}
            self._signs[term] = frozenset(found - {2})
        return self._signs[term]

    def is_symmetric(self, term: Term, x: Var, y: Var) -> bool:
        swapped = self.moved(x, self.variables[y]).moved(y, self.variables[x])
        return all(a.overlaps(b) for a, b in zip(self.values(term), swapped.values(term), strict=True))

    def refutes(self, prop: Term) -> bool:
        return False in self.truth(prop)

    def truth(self, prop: Term, rounded: bool = False) -> list[bool | None]:
        """Whether it holds at each point, or None if that is unclear. If `rounded`, sides that are tight are equal."""
        op, args = head(prop), parts(prop)
        if op in ("le", "lt", "eq") and args[0].type == ZERO.type:
            equal = is_tight if rounded else arb.is_zero
            gaps = map(python.sub, self.values(args[1]), self.values(args[0]), strict=True)
            return [op != "eq" if v > 0 else False if v < 0 else op != "lt" if equal(v) else None for v in gaps]
        if op == "integer":
            return [v.contains_integer() and (True if rounded or v.is_exact() else None) for v in self.values(args[0])]
        if op in ("true", "false"):
            return [op == "true"] * self.count
        if op in _CONNECTIVES:
            return list(map(_CONNECTIVES[op], *(self.truth(arg, rounded) for arg in args), strict=True))
        return [None] * self.count


def _not(p: bool | None) -> bool | None:
    return None if p is None else not p


def _or(p: bool | None, q: bool | None) -> bool | None:
    return True if p or q else None if p is None or q is None else False


_CONNECTIVES: dict[str, Callable[..., bool | None]] = {
    "not": _not,
    "or": _or,
    "and": lambda p, q: _not(_or(_not(p), _not(q))),
    "implies": lambda p, q: _or(_not(p), q),
    "eq": lambda p, q: None if p is None or q is None else p == q,
}


class _Limit(NamedTuple):
    """That `gap` is zero (`eq`), positive (`lt`) or not negative (`le`)."""

    gap: Term
    op: str


class _Bound(NamedTuple):
    """A limit solved for a variable: the sign of `slope` says on which side of `root` the variable lies."""

    slope: Term
    root: Term
    op: str


def sample(hypotheses: Sequence[Term], variables: Sequence[Var], spend: Callable[[int], None]) -> Points:
    """Up to about 40 points at which the hypotheses hold. The same problem always gets the same points."""
    generator = random.Random(0)
    plan = _plan(hypotheses, variables)
    whole = {parts(prop)[0] for prop in hypotheses if head(prop) == "integer"}
    kept: dict[Var, list[arb]] = {x: [] for x in variables}
    count = 0
    for attempt in range(1, 5) if variables else [1]:
        spend(attempt)
        points = Points({}, _COUNT * attempt if variables else 1)
        for x, bounds in plan:
            columns = [(points.values(b.slope), points.values(b.root), b.op) for b in bounds]
            rows = ([(slopes[k], roots[k], op) for slopes, roots, op in columns] for k in range(points.count))
            points = points.moved(x, [_draw(generator, row, x in whole) for row in rows])
        points = points.where(
            [all(row) for row in zip(*(points.truth(h, True) for h in (eq(ZERO, ZERO), *hypotheses)), strict=True)]
        )
        for x in variables:
            kept[x] += points.variables[x]
        count += points.count
        if count >= _COUNT * 0.6:
            break
    return Points(kept, count)


def _plan(hypotheses: Sequence[Term], variables: Sequence[Var]) -> list[tuple[Var, list[_Bound]]]:
    """An order in which to draw the variables, each between bounds in terms of those before it."""
    limits = [_Limit(sub(*reversed(parts(h))), head(h)) for h in hypotheses if _is_comparison(h)]
    plan = []
    left = list(variables)
    while left:
        solved = {x: [_solve(limit, x) for limit in limits if x in limit.gap.free] for x in left}
        last = min(left, key=lambda x: (solved[x].count(None), not any(b and b.op == "eq" for b in solved[x])))
        bounds = [bound for bound in solved[last] if bound]
        limits = list(dict.fromkeys([*(limit for limit in limits if last not in limit.gap.free), *_implied(bounds)]))
        plan.append((last, bounds))
        left.remove(last)
    return plan[::-1]


def _is_comparison(prop: Term) -> bool:
    return head(prop) in ("le", "lt", "eq") and parts(prop)[0].type == ZERO.type


def _solve(limit: _Limit, variable: Var) -> _Bound | None:
    with suppress(StuckError):
        if found := affine_in(numerator(limit.gap) if limit.op == "eq" else limit.gap, variable):
            return _Bound(found[0], div(neg(found[1]), found[0]), limit.op)
    return None


def _implied(bounds: Sequence[_Bound]) -> list[_Limit]:
    """That no lower bound exceeds an upper one, so that few draws are wasted."""
    signed = [(bound, slope) for bound in bounds if (slope := constant(bound.slope))]
    lower = [bound for bound, slope in signed if slope > 0 or bound.op == "eq"][:3]
    upper = [bound for bound, slope in signed if slope < 0 or bound.op == "eq"][:3]
    limits = []
    for low, high in ((low, high) for low in lower for high in upper if low is not high):
        with suppress(StuckError):
            limits.append(_Limit(rational(sub(high.root, low.root)), "lt" if "lt" in (low.op, high.op) else "le"))
    return [limit for limit in limits if free_variables([limit.gap])]


def _draw(generator: random.Random, bounds: Sequence[tuple[arb, arb, str]], whole: bool) -> arb:
    """A value between the bounds: often on one or near it, since that is where inequalities fail."""
    low, high = -math.inf, math.inf
    closed: list[tuple[float, arb]] = []
    for slope, root, op in bounds:
        if op == "eq":
            return root
        if math.isfinite(at := float(root)):
            low, high = (max(low, at), high) if slope > 0 else (low, min(high, at))
            if op == "le":
                closed.append((at, root))
    chance = generator.random()
    if chance < 0.15 and not whole and (ends := [root for at, root in closed if at in (low, high)]):
        return generator.choice(ends)
    value = _between(generator, low, high)
    if chance > 0.92 and low < (special := generator.choice((0, 0, 1))) < high:
        value = special
    if whole and math.isfinite(value):
        value = (
            round(value) if low <= round(value) <= high else math.ceil(value) if value < low + 1 else math.floor(value)
        )
    return arb(value)


def _between(generator: random.Random, low: float, high: float) -> float:
    spread = generator.choice((0.5, 0.5, 1.0, 2.0, 4.0))
    if math.isfinite(low) and math.isfinite(high):
        share = math.pow(generator.random(), 2 * spread)
        return low + (high - low) * (share if generator.random() < 0.5 else 1 - share)
    distance = math.pow(10, generator.uniform(-spread, spread))
    if math.isfinite(low) or math.isfinite(high):
        return low + distance if math.isfinite(low) else high - distance
    return generator.choice((-1, 1)) * distance
