"""The search: draw models, mend them, walk from the closest towards a violation, and shrink what is found."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from flint import ctx, fmpq

from proofkit.clock import passed
from proofkit.errors import UsageError
from proofkit.models import moves, solving
from proofkit.models.describe import describe
from proofkit.models.judge import EXACT, FINE, FINEST, QUICK, Judgement, Status, judge
from proofkit.models.model import Cell, Model
from proofkit.models.problem import Problem
from proofkit.models.reals import PRECISION, Real
from proofkit.models.repair import Mender
from proofkit.models.sampling import Sampler
from proofkit.models.truth import Exhausted, NoValue
from proofkit.results import Counterexample
from proofkit.terms import REAL, Term

BUDGETS = (5_000, 60_000, 4_000_000)  # work for each effort; a unit is about one operator evaluated
_MOST_PER_MODEL = 150_000
_REGULAR_FUEL = (*[6_000] * 12, *[25_000] * 4, _MOST_PER_MODEL)  # most are cheap or of no use
_SHRINKING = 250_000
_SIZES = (2, 2, 3, 3, 4, 5, 6, 8, 12, 20, 40, 150, 1000, 10**7, 10**12)
_ROUND = 12  # models drawn between two walks


@dataclass(frozen=True)
class Report:
    models: int  # in which every hypothesis is defined and true
    counterexample: Counterexample | None = None
    undefined: Counterexample | None = None  # such a model in which the claim has no value
    valued: int = 0  # how many of the models were not seen to leave the claim without a value


class _Draw(NamedTuple):
    model: Model
    sampler: Sampler
    regular: bool
    fuel: int  # for one judgement while searching, if it is to be less than usual


def search(
    hypotheses: Sequence[Term], claim: Term, effort: int = 1, share: float = 1.0, until: float = math.inf
) -> Report:
    """Look for a model of the hypotheses in which the claim is false. The same call gives the same report.

    Effort 0 is a glance, 1 a test and 2 a hunt. `share` scales its work, and it stops early if
    `time.monotonic()` passes `until`.
    """
    if effort not in range(len(BUDGETS)):
        raise UsageError(f"the effort must be 0, 1 or 2, not {effort!r}")
    with ctx.workprec(PRECISION):
        report = _Hunt(Problem(hypotheses, claim), int(share * BUDGETS[effort]), until).run()
        if effort < 2 or report.counterexample or not (solved := Problem(hypotheses, claim, roots=True)).has_roots:
            return report
        more = _Hunt(solved, int(share * BUDGETS[2]) // 5, until).run()
        undefined = report.undefined or more.undefined
        return Report(report.models + more.models, more.counterexample, undefined, report.valued + more.valued)


def breaks(hypotheses: Sequence[Term], claim: Term, share: float = 1.0) -> bool:
    """Whether a glance finds a counterexample, which is neither shrunk nor described. `share` scales its work."""
    with ctx.workprec(PRECISION):
        return _Glance(Problem(hypotheses, claim), int(2 * share * BUDGETS[0])).run().counterexample is not None


class _Hunt:
    def __init__(self, problem: Problem, budget: int, until: float = math.inf) -> None:
        self._until = until
        self._problem, self._budget, self._left = problem, budget, budget
        self._random = Random(0)
        self._models = self._valued = self._drawn = 0
        self._ceiling = len(_SIZES)  # sizes from here on have proved too costly
        self._next_walk = budget - BUDGETS[1] // 4
        self._ties = 0  # work spent on finer arithmetic
        self._scalar = all(variable.type == REAL for variable in problem.variables)
        self._depth = FINE  # the finest arithmetic that is in use
        self._regular = 0  # work spent on regular models
        self._found: dict[Status, Counterexample] = {}

    def run(self) -> Report:
        if not self._problem.variables and self._budget > BUDGETS[0]:
            self._left = min(self._left, _MOST_PER_MODEL)
        while self._going():
            regular = self._wants_regular()
            relative = self._random.random() < 0.6 or regular
            best, start, before = math.inf, None, self._left
            for _ in range(_ROUND):
                draw, judgement = self._draw(regular) if self._going() else (None, None)
                if judgement and (margin := moves.margin(judgement.comparison, relative, regular)) < best:
                    best, start = margin, draw
            if start and self._going() and (regular or self._left <= self._next_walk):
                drawn = self._left
                self._walk(start, best, relative)
                if not regular:
                    self._next_walk = self._left - (drawn - self._left)  # drawing gets as much work as walking
            if regular:
                self._regular += before - self._left
                self._next_walk -= before - self._left
        return Report(self._models, self._found.get(Status.FALSE), self._found.get(Status.UNDEFINED), self._valued)

    def _wants_regular(self) -> bool:
        """A hunt gives half of its work to regular models, once small ones have had their turn."""
        if self._budget < BUDGETS[2] or self._scalar:
            return False
        return 2 * self._regular < self._budget - self._left - BUDGETS[1]

    def _going(self) -> bool:
        if Status.FALSE in self._found or passed(self._until):
            return False
        # Having no model at all is taken as a sign of contradictory hypotheses, so it is worth more work.
        return self._left > (0 if self._models else -min(4 * self._budget, BUDGETS[1] * 4))

    def _draw(self, regular: bool) -> tuple[_Draw, Judgement | None]:
        problem, random = self._problem, self._random
        self._drawn += 1
        grown = min(self._ceiling, 1 + self._drawn // 4)
        level = random.randrange(grown if random.random() < 0.3 else min(grown, 6))
        tame = self._drawn < 4 or (regular and random.random() < 0.7)
        sampler = Sampler(random, _SIZES[level], problem.numerals, tame=tame)
        model = problem.regular_model(sampler, random) if regular else problem.model(sampler)
        draw = _Draw(model, sampler, regular, random.choice(_REGULAR_FUEL) if regular else 0)
        mender = Mender(draw.model, random, sampler, tight=random.random() < 0.4 or regular)
        judgement = self._judge(draw.model, QUICK, mender, draw.fuel)
        if draw.model.fuel < 0 and not regular:
            self._ceiling = max(2, min(self._ceiling, level))
        self._valued += judgement is not None and judgement.claim is not Status.UNDEFINED
        if judgement and not draw.model.cells:  # there is no other model
            self._consider(draw, judgement)
            self._models, self._left = 1, 0
            return draw, None
        self._models += judgement is not None
        self._consider(draw, judgement)
        if judgement and self._drawn > 3 and random.random() < 0.25 and self._going():
            judgement = self._aim(draw)
        return draw, judgement

    def _aim(self, draw: _Draw) -> Judgement | None:
        """Move onto an edge of the claim or of a hypothesis."""
        targets = self._problem.aims + [h for h in self._problem.hypotheses if h.term.size > 3]
        if not targets:
            return None
        mender = Mender(draw.model, self._random, draw.sampler, tight=True)
        draw.model.fuel = fuel = 3000
        try:
            mender.pin(self._random.choice(targets))
        except NoValue:
            return None
        finally:
            self._left -= fuel - max(draw.model.fuel, 0)
        judgement = self._judge(draw.model, QUICK, mender)
        self._consider(draw, judgement)
        return judgement

    def _judge(self, model: Model, depth: int, mender: Mender | None, fuel: int = 0) -> Judgement | None:
        fuel = fuel or min(_MOST_PER_MODEL, max(self._budget // 4, 4000 if self._models else 20_000))
        model.fuel, cells = fuel, len(model.cells)
        try:
            return judge(self._problem, model, depth, mender)
        except NoValue as stop:
            if isinstance(stop, Exhausted):
                self._left -= 500 if model.fuel < -fuel or model.fuel >= 0 else fuel
                fuel = model.fuel = -1
            return None
        finally:
            self._left -= fuel - model.fuel + 40 + 25 * (len(model.cells) - cells) + 2 * len(model.cells)

    def _consider(self, draw: _Draw, judgement: Judgement | None) -> None:
        if judgement is None or not judgement.certain:
            return
        status = judgement.claim
        if status is Status.UNKNOWN and 4 * self._ties <= self._budget - self._left + 1000:
            before = self._left
            self._depth = FINEST if self._ties > BUDGETS[1] else FINE
            status = self._status(draw.model)
            self._ties += before - self._left
        if status in (Status.FALSE, Status.UNDEFINED) and status not in self._found:
            self._record(draw, status)

    def _status(self, model: Model) -> Status:
        """What the model shows as it stands."""
        judgement = self._judge(model, self._depth, None)
        return judgement.claim if judgement and judgement.certain else Status.UNKNOWN

    def _record(self, draw: _Draw, status: Status) -> None:
        left = self._left
        self._shrink(draw, status)
        judgement = self._judge(draw.model, self._depth, None, 4 * _MOST_PER_MODEL)
        if judgement and judgement.certain and judgement.claim is status:
            self._found[status] = describe(self._problem, draw.model, judgement)
            self._left = left

    def _change(self, draw: _Draw, changes: Sequence[tuple[Cell, Real]], depth: int, fuel: int = 0) -> Judgement | None:
        for cell, value in changes:
            draw.model.set(cell, value)
        mender = Mender(draw.model, self._random, draw.sampler, True, tuple(cell for cell, _ in changes))
        return self._judge(draw.model, depth, mender, fuel)

    def _shrink(self, draw: _Draw, status: Status) -> None:
        model, stop = draw.model, self._left - _SHRINKING
        for _ in range(3):
            before = len(model.history)
            for cell in sorted(model.cells_read(), key=lambda cell: not (cell.span.counts or cell.span.role == "size")):
                for value in moves.simpler(cell):
                    if self._left < stop:
                        return
                    mark, old = len(model.history), cell.value
                    judgement = self._change(draw, [(cell, value)], self._depth)
                    worse = any(
                        moves.complexity(c.value) > max(moves.complexity(was), moves.complexity(old))
                        for c, was in model.history[mark:]
                    )
                    if judgement and not worse and judgement.claim is status and self._status(model) is status:
                        break
                    model.undo(mark)
            if len(model.history) == before or self._status(model) is not status:
                return

    def _walk(self, draw: _Draw, best: float, relative: bool) -> None:
        """A pattern search: each cell has its own step, which doubles on success and turns and halves on failure."""
        model, random = draw.model, self._random
        cells = model.cells_read()
        numbers = [cell for cell in cells if cell.span.role in ("number", "weight", "scale") and not cell.span.options]
        if len(numbers) > 1 and random.random() < 0.25:
            cells = numbers = [random.choice(numbers)]
        steps = {cell: _first_step(cell) for cell in numbers}
        stop = self._left - self._budget // (80 if draw.regular else 25)
        anchor = [cell.value for cell in numbers]

        def improves(changes: Sequence[tuple[Cell, Real]]) -> bool:
            nonlocal best
            mark = len(model.history)
            judgement = self._change(draw, changes, QUICK, 2 * draw.fuel)
            self._consider(draw, judgement)
            margin = moves.margin(judgement.comparison, relative, draw.regular) if judgement else math.inf
            if margin < best:
                best = margin
                return True
            model.undo(mark)
            return False

        stalled, patience = 0, 3 if draw.regular else 45 if self._scalar else 7
        for sweep in range(45):
            previous = best
            for cell in cells:
                if not self._going() or self._left < stop:
                    return
                if cell not in steps:
                    if sweep < 6 and (other := draw.sampler.fresh(cell.span)) != cell.value:
                        improves([(cell, other)])
                    continue
                if draw.regular and sweep < 4 and improves([(cell, draw.sampler.fresh(cell.span))]):
                    steps[cell] = _first_step(cell)  # a leap, as a probability is flat between its jumps
                value = moves.stepped(cell, steps[cell])
                steps[cell] *= 2 if value is not None and improves([(cell, value)]) else fmpq(-1, 2)
            if len(numbers) > 1 and sweep % 3 == 2:  # along a valley
                while self._going() and self._left > stop and (leap := _leap(numbers, anchor)) and improves(leap):
                    pass
                anchor = [cell.value for cell in numbers]
            stalled = stalled + 1 if best > previous - 0.002 else 0
            if stalled >= patience:
                break
        self._snap(draw, numbers)

    def _snap(self, draw: _Draw, cells: list[Cell]) -> None:
        """A walk only nears the tight point of a strict inequality, so try the exact numbers around its end."""
        if getattr(self._problem.claim.term, "op", "") != "lt":
            return
        cells = [cell for cell in cells if not cell.span.whole]
        options = [list(moves.closed_forms(cell.value)) for cell in cells]
        for k in range(15 if cells else 0):
            picks = [each[k % len(each)] if k < 6 or len(cells) == 1 else self._random.choice(each) for each in options]
            if self._going():
                self._consider(draw, self._change(draw, list(zip(cells, picks, strict=True)), EXACT))


class _Glance(_Hunt):
    def _going(self) -> bool:
        return Status.FALSE not in self._found and self._left > 0

    def _record(self, draw: _Draw, status: Status) -> None:
        self._found[status] = Counterexample({})


def _first_step(cell: Cell) -> fmpq:
    value = solving.approximate(cell.value) or fmpq(1)
    return fmpq(2) ** (int(value.p.bit_length()) - int(value.q.bit_length()) - 2)


def _leap(cells: list[Cell], anchor: list[Real]) -> list[tuple[Cell, Real]]:
    """As far again as the cells have come from the anchor."""
    steps = [(cell, solving.approximate(cell.value - start)) for cell, start in zip(cells, anchor, strict=True)]
    return [(cell, value) for cell, step in steps if step and (value := moves.stepped(cell, step)) is not None]
