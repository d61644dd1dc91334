"""The points of a plot: a bound, the quantity that it bounds, and the lines of the chain between them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from proofkit.bounds import numbers
from proofkit.bounds.instance import Instance
from proofkit.bounds.quantities import read_value, relation
from proofkit.bounds.sides import bound_of
from proofkit.bounds.solving import solve
from proofkit.errors import HypothesisError, ReadError, UsageError
from proofkit.notation import Scope
from proofkit.results import Block, Display, Passage, TheoremResult
from proofkit.terms import REAL, Num, Term

_DIGITS = 6


@dataclass(frozen=True)
class Curve:
    kind: str  # "bound", "exact" or "step"
    label: str
    formula: str  # in LaTeX
    values: tuple[float | None, ...]  # None outside the hypotheses, or where it cannot be computed


@dataclass(frozen=True)
class Loss:
    """What one step of a chain gives away: the geometric mean of its ratios, or else the mean of its differences."""

    number: int
    step: str  # in LaTeX
    why: str
    amount: float
    is_ratio: bool


def points(span: str, whole: bool, logarithmic: bool, count: int = 60) -> list[Fraction]:
    """From `LOW..HIGH`."""
    texts = span.split("..")
    ends = [read_value(Scope(), text) for text in texts] if len(texts) == 2 and all(texts) else []
    found = [_float(end, numbers.NEAREST) for end in ends if not end.free]
    if len(found) != 2 or found[0] is None or found[1] is None or not found[0] < found[1]:
        raise UsageError(f"`{span}` is not a range; write the lower end first, as in `--over n=10..500`")
    low, high = found[0], found[1]
    if logarithmic and low <= 0:
        raise UsageError(f"`{span}`: a logarithmic axis needs a range above 0")
    shares = [k / count for k in range(count + 1)]
    spread = [low ** (1 - s) * high**s if logarithmic else low * (1 - s) + high * s for s in shares]
    return sorted({Fraction(round(x)) if whole else Fraction(f"{x:.12g}") for x in spread})


def _float(term: Term, direction: int) -> float | None:
    value = numbers.rounded(term, direction, _DIGITS)
    return float(value.value) if value and math.isfinite(float(value.value)) else None


class Tracer:
    """Computes curves of one theorem at those points that meet its hypotheses."""

    def __init__(self, instance: Instance, xs: Sequence[Fraction]) -> None:
        self.instance = instance
        violations = [instance.violation(Num(x)) for x in xs]
        self.points = [None if violation else Num(x) for x, violation in zip(xs, violations, strict=True)]
        if not (allowed := [point for point in self.points if point is not None]):
            raise instance.outside(violations[-1])
        instance.check(allowed[len(allowed) // 2])

    def _values(self, number: Term, direction: int, given: Sequence[Term] = ()) -> tuple[float | None, ...]:
        at = self.instance.at
        return tuple(
            _float(at(number, x), direction) if x and all(numbers.truth(at(each, x)) for each in given) else None
            for x in self.points
        )

    def bound(self) -> Curve:
        part = bound_of(self.instance)
        formula = self.instance.scope.latex(part.written)
        return Curve("bound", self.instance.theorem.title, formula, self._values(part.number, part.direction))

    def exact(self) -> Curve | None:
        sides = relation(self.instance.theorem.reading.formulas[0][-1])
        if not sides or sides[1] != bound_of(self.instance).written or not (number := self.instance.number(sides[0])):
            return None
        values = self._values(number, numbers.NEAREST)
        curve = Curve("exact", self.instance.theorem.title, self.instance.scope.latex(sides[0]), values)
        return curve if any(value is not None for value in values) else None

    def steps(self, result: TheoremResult) -> tuple[list[Curve], list[Loss]]:
        """The lines of the longest chain that can be computed, where they differ, and the loss of each inequality."""
        for display, terms, given in sorted(self._chains(result.proof, self.instance.scope, ()), key=_shortness):
            lines = [self._values(term, numbers.NEAREST, given) for term in terms]
            curves, losses = [Curve("step", "", display.left, lines[0])], list[Loss]()
            for number, (line, (before, after)) in enumerate(zip(display.lines, pairwise(lines), strict=True), 1):
                pairs = [(a, b) for a, b in zip(before, after, strict=True) if a is not None and b is not None]
                if line.relation != "=" and pairs:
                    is_ratio = all(value is None or value >= 0 for values in lines for value in values)
                    curves.append(Curve("step", str(number), line.right, after))
                    step = f"{line.relation} {line.right}"
                    losses.append(Loss(number, step, line.why, _loss(pairs, is_ratio), is_ratio))
            if losses:
                return curves, losses
        remedy = "give its random variable a law, as in `'X~Bernoulli(0.5)'`, and every quantity a value"
        raise UsageError(f"the proof of `{result.name}` has no chain whose lines can all be computed; {remedy}")

    def _chains(
        self, blocks: Iterable[Block], scope: Scope, given: tuple[Term, ...]
    ) -> Iterator[tuple[Display, list[Term], tuple[Term, ...]]]:
        """Each with the numbers of its lines, and the conditions of the cases that it stands in."""
        for block in blocks:
            if isinstance(block, Display):
                if terms := self._numbers(scope, [block.left, *(line.right for line in block.lines)]):
                    yield block, terms, given
            elif isinstance(block, Passage) and block.role == "let":
                scope = scope.read(let=block.formulas).scope
            elif isinstance(block, Passage) and block.role == "claim":
                yield from self._chains(block.body, scope, given)
            elif isinstance(block, Passage) and block.role == "case":
                conditions = self._numbers(scope, block.formulas, are_numbers=False)
                yield from self._chains(block.body if conditions else (), scope, (*given, *conditions))

    def _numbers(self, scope: Scope, texts: Sequence[str], are_numbers: bool = True) -> list[Term]:
        """Empty unless every one of the texts can be computed."""
        try:
            found = [self.instance.number(scope.unfold(scope.term(t, REAL if are_numbers else None))) for t in texts]
        except ReadError:
            return []
        return [term for term in found if term is not None] if None not in found else []


def solved(instances: Sequence[Instance], target: str) -> Curve:
    """The value of the unknown that the theorem calls for in each instance."""
    values: list[float | None] = []
    refusals: list[HypothesisError] = []
    for instance in instances:
        try:
            solution = solve(instance, target, _DIGITS)
            if not any(values):
                instance.check(Num(Fraction(solution.value.value)))
        except HypothesisError as refusal:
            refusals.append(refusal)
            values.append(None)
        else:
            values.append(value if math.isfinite(value := float(solution.value.value)) else None)
            condition = solution.condition
    if len(refusals) == len(instances):
        raise refusals[-1]
    return Curve("bound", instance.theorem.title, condition, tuple(values))


def merged(curves: Iterable[Curve]) -> list[Curve]:
    """One curve for each formula, at the points of all the theorems that bound it."""
    found: dict[str, Curve] = {}
    for curve in curves:
        pairs = zip(found.get(curve.formula, curve).values, curve.values, strict=True)
        found[curve.formula] = replace(curve, values=tuple(new if old is None else old for old, new in pairs))
    return list(found.values())


def _shortness(chain: tuple[Display, list[Term], tuple[Term, ...]]) -> int:
    return -len(chain[1])


def _loss(pairs: Sequence[tuple[float, float]], is_ratio: bool) -> float:
    if not is_ratio:
        return sum(abs(a - b) for a, b in pairs) / len(pairs)
    logarithms = [abs(math.log(a) - math.log(b)) for a, b in pairs if a and b]
    return math.exp(min(sum(logarithms) / len(logarithms), 700)) if logarithms else 1.0
