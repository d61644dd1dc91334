"""A fixed stock of models of the assumptions, in which many candidates can be evaluated at little cost.

Nothing here bears on what is reported: samples only suggest and discard candidates, and the kernel has the last word.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import islice
from random import Random
from typing import NamedTuple

from flint import ctx, fmpq

from proofkit.models import reals
from proofkit.models.evaluate import compile_term
from proofkit.models.judge import QUICK, Status, decide, judge
from proofkit.models.model import Model, Span, Table
from proofkit.models.problem import Problem, formula
from proofkit.models.repair import Mender
from proofkit.models.sampling import Sampler
from proofkit.models.truth import NoValue
from proofkit.terms import REAL, App, Bind, Term, Var, bind, parts
from proofkit.terms.build import ZERO, add, sub

_FUEL = 6000  # for one evaluation
_DRAWS = 3  # for each model that is wanted
_DRAWING = 600  # work for each; where models cost more than this, there are fewer


class Point(NamedTuple):
    model: Model
    status: Status  # of the claim
    is_ordinary: bool  # its numbers are moderate and unrelated, so that what holds here is no accident


class Samples:
    """The ordinary points come first."""

    def __init__(self, hypotheses: Sequence[Term], goal: Term, count: int) -> None:
        self._problem = Problem(hypotheses, goal)
        self._random = Random(0)
        self._reach = 4  # how far a count goes above its least value; it shrinks if models prove costly
        self.work = 0  # done so far, in the units of the numeric checker
        self.points: list[Point] = []
        with ctx.workprec(reals.PRECISION):
            for is_ordinary in (True, False):
                self.points += islice(self._drawn(is_ordinary, count // 2), count // 2)

    def _drawn(self, is_ordinary: bool, count: int) -> Iterator[Point]:
        stop = self.work + _FUEL + _DRAWING * count
        for _ in range(_DRAWS * count):
            if self.work < stop and (point := self._draw(is_ordinary)):
                yield point

    def _draw(self, is_ordinary: bool) -> Point | None:
        random = self._random
        sampler = Sampler(random, random.randint(2, self._reach + 1), self._problem.numerals)
        fill = _ordinary(random, sampler, self._reach) if is_ordinary else sampler
        model = self._problem.model(fill)
        model.fuel = _FUEL
        try:
            found = judge(self._problem, model, QUICK, Mender(model, random, sampler, tight=False))
        except NoValue:
            return None
        finally:
            self.work += _FUEL - max(0, model.fuel)
            self._reach = max(1, self._reach - (model.fuel < _FUEL // 2))
        return found and Point(model, found.claim, is_ordinary)

    @property
    def failures(self) -> list[Point]:
        return [point for point in self.points if point.status in (Status.FALSE, Status.UNDEFINED)]

    @property
    def ordinary(self) -> list[Point]:
        return [point for point in self.points if point.is_ordinary and point.status is not Status.UNDEFINED]

    def rule_out(self, goal: Term) -> bool:
        """Whether the goal is false, or has no value, at a point where the claim has one."""
        other = copy(self._problem)
        other.claim = formula(goal)
        points = [point for point in self.points if point.status is not Status.UNDEFINED] or self.points
        with ctx.workprec(reals.PRECISION):
            for point in sorted(points, key=lambda point: point.status is not Status.FALSE):
                fails = _fails(other, point.model)
                self.work += _FUEL - max(0, point.model.fuel)
                if fails:
                    return True
        return False


def _fails(problem: Problem, model: Model) -> bool:
    model.fuel = _FUEL
    try:
        if decide(model, problem.claim, QUICK) not in (Status.FALSE, Status.UNDEFINED):
            return False
        return judge(problem, model, QUICK) is not None  # it may have read an entry that breaks an assumption
    except NoValue:
        return False


def _ordinary(random: Random, sampler: Sampler, reach: int) -> Callable[[Span], fmpq]:
    positive = random.choice((1, 0.5))

    def fill(span: Span) -> fmpq:
        if span.role != "number" or span.options:
            return sampler.fresh(span)
        low, high = span.low, span.high
        if span.whole or span.counts:
            value = fmpq(1 if low is None else low.ceil()) + random.randint(1, reach)
        else:
            size = fmpq(random.randint(5, 96), 101) * random.choice((1, 3))
            if low is not None and high is not None:
                value = low + (high - low) * fmpq(random.randint(5, 96), 101)
            elif high is not None:
                value = high - size
            else:
                value = low + size if low is not None else size if random.random() < positive else -size
        return value if span.allows(value) else sampler.fresh(span)

    return fill


Measure = Callable[..., float]


def measure(term: Term, unknown: Var | None = None) -> Measure:
    """The term's value at a point, and then at a value of `unknown`. It is NaN where there is none."""
    # As the body of a binder, the term takes the unknown's value after the model. `+ 0` keeps the λ from being reduced.
    code = compile_term(term if unknown is None else parts(bind("lambda", unknown, None, add(term, ZERO)))[-1])

    def value(point: Point, *at: float) -> float:
        point.model.fuel = _FUEL
        try:
            with ctx.workprec(reals.PRECISION):
                found = reals.ball(code((point.model, *(fmpq(*x.as_integer_ratio()) for x in at))))
                middle, radius = float(found.mid()), float(found.rad())
        except NoValue, OverflowError:
            return math.nan
        return middle if math.isfinite(middle) and radius <= 1e-9 * (1 + abs(middle)) else math.nan

    return value


def entries(function: Var, point: Point) -> list[float]:
    """The values that a sequence, a function or a random variable was seen to take."""

    def walk(value: object) -> Iterator[float]:
        if isinstance(value, Table):
            for _, node in list(value.entries.values()):
                yield from walk(node.get())
        else:
            yield float(reals.ball(value).mid())

    try:
        return list(walk(point.model.root(function).get()))
    except NoValue:
        return [math.nan]


def sides(goal: Term) -> tuple[Term, Term] | None:
    """The two numbers that a goal compares, the smaller first. For vectors, the sums of their entries."""
    match goal:
        case App("le" | "lt" | "eq", (left, right)) if left.type == REAL:
            return left, right
        case Bind("forall", Term() as domain, App("eq", (left, right))) if left.type == REAL:
            if domain.type.name == "set":
                return Bind("sum", goal.variable, domain, left), Bind("sum", goal.variable, domain, right)
    return None


def gap(goal: Term) -> Term | None:
    """What is 0 where the goal is tight."""
    compared = sides(goal)
    return compared and sub(*compared)
