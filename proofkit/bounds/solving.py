"""The value of one unknown at which a theorem begins to apply, or its bound reaches a target.

Each condition is tried on a wide grid, and each place where it turns is narrowed down by bisection. All is decided
in exact or interval arithmetic, so the answer is certain to meet every condition and its neighbour to break one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from proofkit.bounds import numbers
from proofkit.bounds.instance import Instance
from proofkit.bounds.numbers import Rounded
from proofkit.bounds.quantities import read_value
from proofkit.bounds.sides import bound_of
from proofkit.errors import HypothesisError, UsageError
from proofkit.terms import App, Num, Term
from proofkit.terms.build import le

_FARTHEST = 1000  # the unknown is sought between 10^-1000 and 10^1000 in size
_ENDS = (Num(0), Num(1))
_DECADES = (*range(-12, 13), *(sign * e for e in (15, 20, 30, 50, 100, 300, _FARTHEST) for sign in (1, -1)))


@dataclass(frozen=True)
class Solution:
    unknown: str  # in LaTeX, as is `condition`
    value: Rounded
    neighbour: Rounded  # the next whole number or decimal, at which `condition` is false
    condition: str

    @property
    def is_least(self) -> bool:
        return self.neighbour.value < self.value.value


def solve(instance: Instance, target: str, digits: int) -> Solution:
    """`target` is what the bound must reach. Without one, the hypotheses alone must pin the unknown down."""
    name = instance.unknown_latex
    for latex, prop in instance.conditions:
        if not prop.free and not numbers.truth(prop):
            raise instance.outside(f"${latex}$ does not hold")
    goal = _goal(instance, target) if target else None
    deciding = [goal] if goal else [each for each in instance.conditions if each[1].free and _is_a_demand(each[1])]
    if not deciding:
        instance.require(
            each for each in instance.theorem.premises if isinstance(each, App) and each.op in ("le", "lt")
        )
        raise UsageError(f"no hypothesis ties ${name}$ to the other values; say with --bound what the bound must reach")
    ladder = _Ladder(digits, instance.is_whole)
    for latex, prop in (*deciding, *(each for each in instance.conditions if goal and each[1].free)):
        for good, bad in ladder.turns(_tester(instance, prop)):
            if not instance.violation(Num(good)) and not (goal and not _tester(instance, goal[1])(good)):
                return Solution(name, numbers.decimal(good, digits), numbers.decimal(bad, digits), latex)
    wanted = " and ".join(f"${latex}$" for latex, _ in deciding)
    if any(not instance.violation(Num(x)) and all(_tester(instance, p)(x) for _, p in deciding) for x in ladder.grid()):
        raise UsageError(f"{wanted} holds at every value of ${name}$ that was tried, so there is nothing to solve")
    raise HypothesisError(f"no value of ${name}$ was found that gives {wanted} within the hypotheses")


def _is_a_demand(prop: Term) -> bool:
    """Not so a range such as `m ≥ 0`, which nobody needs solved."""
    is_range = isinstance(prop, App) and all(arg.size == 1 and (arg.free or arg in _ENDS) for arg in prop.args)
    return not is_range


def _goal(instance: Instance, target: str) -> tuple[str, Term]:
    part, limit = bound_of(instance), read_value(instance.scope, target)
    if limit.free or not part.direction or not part.number.free:
        reason = "it must be a number" if limit.free else "the claim has no bound that depends on the unknown"
        raise UsageError(f"--bound {target}: {reason}")
    latex = instance.scope.latex
    if part.direction > 0:
        return rf"{latex(part.written)} \le {latex(limit)}", le(part.number, limit)
    return rf"{latex(part.written)} \ge {latex(limit)}", le(limit, part.number)


def _tester(instance: Instance, prop: Term) -> Callable[[Fraction], bool | None]:
    return lambda value: numbers.truth(instance.at(prop, Num(value)))


@dataclass(frozen=True)
class _Ladder:
    """The decimals with `digits` significant digits, counted from 0 in either direction.

    With `whole`, the short whole numbers take the place of all that lie below them.
    """

    digits: int
    whole: bool

    @property
    def _foot(self) -> tuple[int, int]:
        """The rung at which the decimals begin, and the exponent of the first."""
        return (numbers.LONG, len(str(numbers.LONG)) - 1) if self.whole else (1, -_FARTHEST)

    def value(self, rung: int) -> Fraction:
        (start, exponent), first = self._foot, int(10 ** (self.digits - 1))
        if abs(rung) < start:
            return Fraction(rung)
        decade, offset = divmod(abs(rung) - start, 9 * first)
        return Fraction(first + offset, first) * Fraction(10) ** (decade + exponent) * (1 if rung > 0 else -1)

    def rungs(self) -> list[int]:
        (start, exponent), first = self._foot, 10 ** (self.digits - 1)
        positive = [
            start + (9 * (e - exponent) + lead - 1) * first if e >= exponent else lead * 10**e
            for e in _DECADES
            for lead in (1, 2, 5)
            if e >= 0 or not self.whole
        ]
        return sorted({0, *positive, *(-rung for rung in positive)})

    def grid(self) -> Iterator[Fraction]:
        return map(self.value, self.rungs())

    def turns(self, holds: Callable[[Fraction], bool | None]) -> Iterator[tuple[Fraction, Fraction]]:
        """Neighbours of which the first passes and the second fails, from the largest down."""
        tried = [(rung, truth) for rung in self.rungs()[::-1] if (truth := holds(self.value(rung))) is not None]
        for (one, passes), (other, too) in pairwise(tried):
            if passes != too:
                good, bad = (one, other) if passes else (other, one)
                while abs(good - bad) > 1:
                    middle = (good + bad) // 2
                    good, bad = (middle, bad) if holds(self.value(middle)) else (good, middle)
                if holds(self.value(bad)) is False:
                    yield self.value(good), self.value(bad)
