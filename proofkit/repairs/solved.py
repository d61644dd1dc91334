"""Constants, factors and terms that are solved for: put an unknown in the step, and see what value makes it tight."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from flint import fmpq, fmpq_mat

from proofkit.checking.claims import Posed, Premises
from proofkit.errors import ReadError
from proofkit.notation.lexicon import FRACTIONS
from proofkit.notation.outline import Outline, Sum, Summand
from proofkit.repairs import numbers, trials, writing
from proofkit.repairs.numbers import Monomial
from proofkit.repairs.samples import Measure, Samples, gap, measure
from proofkit.repairs.slips import is_variable, scaling
from proofkit.repairs.writing import Candidate
from proofkit.results import Edit
from proofkit.terms import REAL, App, Num, Term, Var, map_parts

# The unknown is written as a numeral, since a new letter could change how its neighbours are read.
_MARK = 987654321
_UNKNOWN = Var("?")
_POINTS = 6
_MOST_HOLES = 60
_MOST_TERMS = 10


class Solver:
    def __init__(self, premises: Premises, outline: Outline, step: Posed, samples: Samples) -> None:
        self._premises, self._outline, self._step = premises, outline, step
        self._points = samples.ordinary[:_POINTS]
        goal = step.goals[0]
        self._failures = samples.failures[:8] if isinstance(goal, App) and goal.op != "eq" else []
        self._atoms = self._measured_atoms()

    def candidates(self) -> Iterator[Candidate]:
        if not self._points or gap(self._step.goals[0]) is None:
            return
        sums = [whole for whole in self._outline.sums if whole.role != "index"]
        terms = [(whole, term) for whole in sums for term in whole.terms]
        for whole, term in terms[:_MOST_HOLES]:
            yield from self._factors(whole, term)
        for whole in sums[:_MOST_HOLES]:
            yield from self._terms(whole)
        yield from self._coefficients()

    def _reading(self, *edits: Edit) -> Term | None:
        step = trials.posed(self._premises, writing.applied(self._outline.text, edits))
        return None if step is None else step.goals[0]

    def _with_unknown(self, edits: Sequence[Edit]) -> Measure | None:
        goal = self._reading(*edits)
        difference = None if goal is None else gap(goal)
        return None if difference is None else measure(_unmarked(difference), _UNKNOWN)

    def _measured_atoms(self) -> dict[str, list[float]]:
        """The values of the step's own factors, of which a missing factor or term is likely to be made."""
        outline, texts = self._outline, list[str]()
        whole_sides = {outline.source(side) for side in outline.top.sums if len(outline.source(side)) > 8}
        for term in (term for whole in outline.sums for term in whole.terms):
            for before, factor in zip([None, *term.factors], term.factors, strict=False):
                text = outline.text[factor.start : factor.raised[0] if factor.raised[1] == factor.end else factor.end]
                if is_variable(factor) or (factor.kind == "bracket" and factor.head != "{"):
                    texts.append(text)
                if factor.sup or (factor.groups and factor.head not in FRACTIONS):
                    texts.append(outline.source(factor))
                if before and (
                    (before.kind == "letter" and factor.kind == "bracket") or before.head in (r"\log", r"\ln")
                ):
                    texts.append(outline.text[before.start : factor.end])
        texts += [
            f"({outline.source(whole)})" for whole in outline.sums if len(whole.terms) > 1 and whole.role != "side"
        ]
        found: dict[tuple[float, ...], str] = {}
        for text in sorted(set(texts) - whole_sides, key=lambda text: (len(text), text))[:40]:
            if values := self._values(text):
                found.setdefault(values, text)
        return {text: list(values) for values, text in found.items()}

    def _values(self, text: str) -> tuple[float, ...]:
        """Empty unless the text is a number that the step's letters determine."""
        scope = self._step.reading.scope
        try:
            term = scope.unfold(scope.term(text, REAL))
        except ReadError:
            return ()
        return tuple(map(measure(term), self._points)) if term.free <= self._step.goals[0].free else ()

    def _solutions(self, difference: Measure, start: float) -> list[float]:
        found = []
        for point in self._points:
            found.append(numbers.root(partial(difference, point), start))
            if sum(map(math.isnan, found)) > 2:
                return []
        return found

    def _recognised(self, values: list[float], most: int) -> Monomial | None:
        kept = [k for k, value in enumerate(values) if not math.isnan(value)]
        atoms = {text: [at[k] for k in kept] for text, at in self._atoms.items()}
        return numbers.recognise([values[k] for k in kept], atoms, most)

    def _factors(self, whole: Sum, term: Summand) -> Iterator[Candidate]:
        outline = self._outline
        difference = self._with_unknown(writing.within(outline, term, Edit(term.body, term.body, rf" {_MARK} \cdot ")))
        if difference is None:
            return
        by = self._recognised(self._solutions(difference, 1.0), 2)
        if by and by != Monomial(Fraction(1)):
            yield scaling(outline, whole, term, by)
        # An inequality holds for a range of constants. The worst failure shows roughly where that begins.
        needed = [x for point in self._failures if (x := numbers.root(partial(difference, point), 1.0)) > 0]
        old = writing.coefficient(term)
        if needed and old and (min(needed) >= 1) != (max(needed) <= 1):
            upwards = max(needed) > 1
            for new in numbers.rounded(float(old) * (max(needed) if upwards else min(needed)), upwards):
                if 0 < new != old:
                    found = scaling(outline, whole, term, Monomial(new / old))
                    yield found._replace(cost=found.cost + numbers.intricacy(new) - numbers.intricacy(new / old) + 0.05)

    def _terms(self, whole: Sum) -> Iterator[Candidate]:
        outline = self._outline
        difference = self._with_unknown(writing.within(outline, whole, Edit(whole.end, whole.end, f" + {_MARK} ")))
        more = difference and self._recognised(self._solutions(difference, 0.0), 3 if whole.role == "side" else 2)
        if more and more.coefficient:
            merges = not more.powers and any(len(t.factors) == 1 and writing.number_of(t) for t in whole.terms)
            nests = whole.role != "side" and more.coefficient.denominator > 1
            yield Candidate((1.1 if merges else 1.5) + 0.4 * nests + more.size, writing.extended(outline, whole, more))

    def _coefficients(self) -> Iterator[Candidate]:
        """New constants for two or three of the outermost terms at once, which make the two sides equal."""
        outline, points = self._outline, self._points
        terms = [(side, term) for side in outline.top.sums for term in side.terms]
        if not 3 <= len(terms) <= _MOST_TERMS or len(points) < 5:
            return
        edits = (Edit(term.body, term.body, rf" {_MARK} \cdot ") for _, term in terms)
        gaps = [each for edit in edits if (each := self._with_unknown([edit]))]
        columns = [[each(point, 1.0) - each(point, 0.0) for point in points] for each in gaps]
        if len(gaps) < len(terms) or not all(math.isfinite(x) for column in columns for x in column):
            return
        wanted = [-gaps[0](point, 1.0) for point in points]
        for count in range(2, min(4, len(terms))):
            for chosen in combinations(range(len(terms)), count):
                steps = _combination([columns[k] for k in chosen], wanted)
                if steps and all(step not in (0, -1) for step in steps):
                    found = [scaling(outline, *terms[k], Monomial(1 + x)) for k, x in zip(chosen, steps, strict=True)]
                    cost = sum(each.cost for each in found) - 0.9 * (len(set(steps)) == 1)
                    yield Candidate(cost, tuple(edit for each in found for edit in each.edits))


def _combination(columns: list[list[float]], wanted: list[float]) -> list[Fraction]:
    """The short fractions with which the columns add up to `wanted`, if there are such."""

    def matrix(rows: Sequence[Sequence[float]]) -> fmpq_mat:
        return fmpq_mat([[fmpq(*x.as_integer_ratio()) for x in row] for row in rows])

    across = matrix(columns)
    try:
        solution = (across * across.transpose()).solve(across * matrix([wanted]).transpose())
    except ZeroDivisionError:
        return []
    found = [numbers.fraction(float(x)) if abs(x) < 10**6 else None for x in solution.entries()]
    steps = [step for step in found if step is not None]
    totals = (sum(float(step) * x for step, x in zip(steps, row, strict=True)) for row in zip(*columns, strict=True))
    return steps if len(steps) == len(columns) and all(map(numbers.close, totals, wanted, strict=True)) else []


def _unmarked(term: Term) -> Term:
    return _UNKNOWN if isinstance(term, Num) and term.value == _MARK else map_parts(term, _unmarked)
