"""Inequalities with room to spare: bisection of a bounded box, and cutting a line where the slope changes sign."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from flint import arb

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.derived import need, split
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.anchors import ends
from proofkit.tactics.scalar.cases import by_cases, either_side, in_each
from proofkit.tactics.scalar.inference import discharged, infer, is_strict, weakened
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.samples import Points
from proofkit.tactics.scalar.signs import evident
from proofkit.tactics.scalar.slopes import Curve
from proofkit.terms import Num, Term, Var, parts, substitute
from proofkit.terms.build import ZERO, conjunction, free_variables, le
from proofkit.terms.constants import constant

_Box = dict[Var, tuple[Fraction, Fraction]]
_MAX_CUTS = 40  # of one box, one inside another
_FARTHEST = 10**100  # an end beyond this is none, to a float
_GRID = 240


def _range(problem: Problem, x: Var) -> tuple[Fraction | None, Fraction | None]:
    """The best rational bounds on x that are evident, among those that the hypotheses put on any variable."""
    numbers = set()
    for end in (end for y in free_variables(problem.hypotheses) for end in ends(problem, y) if not end.free):
        if (exact := constant(end)) is not None:
            numbers.add(exact)
        elif math.isfinite(value := float(Points({}, 1).values(end)[0]) * 1024):
            numbers |= {Fraction(math.floor(value), 1024), Fraction(math.ceil(value), 1024)}
    low = next((n for n in sorted(numbers, reverse=True) if evident(problem, le(Num(n), x))), None)
    return low, next((n for n in sorted(numbers) if evident(problem, le(x, Num(n)))), None)


def _encloses(term: Term, box: _Box) -> Fact | None:
    try:
        return kernel.enclose(ZERO, term, box, 96)
    except KernelError:
        return None


def by_bisection(problem: Problem, term: Term, strict: bool) -> Fact | None:
    box = {}
    for x in free_variables([term]):
        low, high = _range(problem, x)
        if low is None or high is None or low > high:
            return None
        box[x] = low, high
    for corner in itertools.islice(itertools.product(*box.values()), 16):
        if not _encloses(term, {x: (at, at) for x, at in zip(box, corner, strict=True)}):
            return None
    limits = [prop for x, (low, high) in box.items() for prop in (le(Num(low), x), le(x, Num(high)))]
    fact = _bisect(problem, term, box, 0)
    return weakened(discharged(fact, *(need(evident(problem, prop)) for prop in limits)), strict)


def _bisect(problem: Problem, term: Term, box: _Box, depth: int) -> Fact:
    problem.search.spend(0.3 + term.size * len(box) / 50)
    if fact := _encloses(term, box):
        return fact
    if depth > _MAX_CUTS or not box:
        raise StuckError
    x = list(box)[depth % len(box)]
    low, high = box[x]
    middle = (low + high) / 2
    lower = kernel.discharge(le(x, Num(middle)), _bisect(problem, term, {**box, x: (low, middle)}, depth + 1))
    upper = kernel.discharge(le(Num(middle), x), _bisect(problem, term, {**box, x: (middle, high)}, depth + 1))
    return infer(r"(x \le m \implies 0 < a); (m \le x \implies 0 < a)", "0 < a", lower, upper)


def by_pieces(problem: Problem, goal: Term, found: list[Curve]) -> Fact | None:
    """For one variable: cut at a turning point, or cut out a small interval around it on which bisection works."""
    for curve in found[:3]:
        x = curve.x
        for turn in itertools.islice(_turns(problem, curve), 1):
            exact = Fraction(turn).limit_denominator(60)
            if not Points({}, 1).signs(substitute(curve.slope, {x: Num(exact)})) - {0}:
                attempt = partial(in_each, problem, goal, either_side(x, Num(exact)), 1)
            else:
                attempt = partial(_around, problem, goal, curve, turn)
            if fact := problem.search.within(problem.search.left * 0.7, attempt):
                return fact
    return None


def _turns(problem: Problem, curve: Curve) -> Iterator[float]:
    """Where the slope changes sign, on a grid that is finer near the ends."""
    low, high = (end if end is not None and abs(end) < _FARTHEST else None for end in _range(problem, curve.x))
    steps = [24 * k / _GRID - 12 + 0.013 for k in range(_GRID)]
    if low is not None and high is not None:
        grid = [float(low) + float(high - low) / (1 + math.exp(-step)) for step in steps]
    elif low is not None or high is not None:
        grid = sorted(float(low or high or 0) + (1 if high is None else -1) * math.exp(step) for step in steps)
    else:
        grid = [math.sinh(step) / 50 for step in steps]

    def signed(places: list[float]) -> list[tuple[float, bool]]:
        problem.search.spend(curve.slope.size * (len(places) + 10) / 2000)
        values = Points({curve.x: list(map(arb, places))}, len(places)).values(curve.slope)
        return [(place, bool(value > 0)) for place, value in zip(places, values, strict=True) if value > 0 or value < 0]

    for (a, before), (b, after) in itertools.pairwise(signed(grid)):
        if before != after:
            for _ in range(36):
                if middle := signed([(a + b) / 2]):
                    a, b = (middle[0][0], b) if middle[0][1] == before else (a, middle[0][0])
            yield (a + b) / 2


def _around(problem: Problem, goal: Term, curve: Curve, turn: float) -> Fact | None:
    x = curve.x
    polynomial = parts(goal)[1]
    for halvings in range(2, 30, 2):
        problem.search.spend(0.3 + polynomial.size / 50)
        width = Fraction(2) ** (math.frexp(turn)[1] - halvings)
        centre = round(Fraction(turn) / width) * width
        if inner := _encloses(polynomial, {x: (centre - width, centre + width)}):
            break
    else:
        return None
    low, high = Num(centre - width), Num(centre + width)
    near = conjunction([le(low, x), le(x, high)])

    def piece(inside: Problem, case: Term) -> Fact | None:
        if case != near:
            return inside.prove(goal, 1)
        return weakened(discharged(inner, *split(kernel.assume(near))), is_strict(goal))

    return by_cases(problem, goal, [near, le(x, low), le(high, x)], piece)
