"""The search for repairs: rank the candidates, discard what the numbers refute, and prove the best of the rest."""

import math
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import islice, starmap
from typing import NamedTuple

from proofkit import kernel, models
from proofkit.checking.claims import Posed, Premises
from proofkit.notation.outline import AT_LEAST, AT_MOST, Outline
from proofkit.repairs import conditions, trials, writing
from proofkit.repairs.faults import described
from proofkit.repairs.numbers import close
from proofkit.repairs.samples import Samples, measure, sides
from proofkit.repairs.slips import slips
from proofkit.repairs.solved import Solver
from proofkit.repairs.triviality import has_empty_range, is_clumsy, is_trivial, repeats_itself
from proofkit.repairs.writing import Candidate
from proofkit.results import Counterexample, Edit, Repair, Verdict
from proofkit.terms import REAL, App, Num, Term, Var, parts, stem
from proofkit.terms.build import eq

MOST_CHARACTERS = 2000
_MOST_REPAIRS = 3
_POINTS = 48
_READING = 120_000  # characters of all the candidates that are read for one step
_MOST_TESTS = 40
_MOST_ALIKE = 2  # constants in one place for which a proof is sought
_WORK = 400_000  # of evaluating them, in the units of the numeric checker
_EFFORTS = (0.9, 0.3, 0.3, 0.2, 0.1)  # of the proofs that may fail
_MARGIN = 0.6  # a rival that costs less than this more makes the best repair uncertain
_SHOWN = 0.45  # and within this it is worth showing
_LEFT = 0.15  # a step is more often wrong in what it arrives at than in what it starts from
_MENDS = 1.0  # in favour of a repair that also mends the step beside it
_TURNS = 1.0  # against one that leaves a chain going two ways, so that it bounds nothing
_SLIGHT = 1.6  # the most that a single slip of the pen costs
_SURE = 1.6  # the most that a repair may cost if it is to be applied unasked


class Neighbour(NamedTuple):
    """The step before or after in a chain. `rest` is its text without the side that the two share."""

    premises: Premises
    rest: str
    is_after: bool

    def beside(self, side: str) -> str:
        return side + self.rest if self.is_after else f"{self.rest} {side}"


@dataclass(frozen=True)
class _Survivor:
    cost: float
    text: str
    edits: tuple[Edit, ...]
    step: Posed
    assume: tuple[str, ...] = ()
    is_sharp: bool = False  # nothing stronger of its kind holds, so it is not one choice among many
    touched: tuple[tuple[Neighbour, str], ...] = ()  # the steps beside it that change too, with their new texts

    @property
    def family(self) -> Hashable:
        """The same for candidates that differ only in a constant."""
        return self.assume, *((edit.start, re.sub(r"\\frac|[\d{}. ]", "", edit.text)) for edit in self.edits)


def repairs(
    premises: Premises, text: str, found: Counterexample | None = None, neighbours: Sequence[Neighbour] = ()
) -> tuple[Repair, ...]:
    """The proved steps that lie nearest to a false one, the nearest first. `found` is its counterexample."""
    step = trials.posed(premises, text) if len(text) <= MOST_CHARACTERS else None
    return () if step is None else _Search(premises, Outline(text), step, found, neighbours).run()


def slight_repair(premises: Premises, text: str, is_exact: Callable[[str], bool] | None = None) -> Repair | None:
    """One other constant or sign that makes the step true, and not trivially.

    `is_exact` tells the right constant from one that is merely safe. By default the sides must be equal.
    """
    step = trials.posed(premises, text) if len(text) <= MOST_CHARACTERS else None
    return None if step is None else _Search(premises, Outline(text), step, None, ()).slight(is_exact)


class _Search:
    def __init__(
        self,
        premises: Premises,
        outline: Outline,
        step: Posed,
        found: Counterexample | None,
        neighbours: Sequence[Neighbour],
    ) -> None:
        self._premises, self._outline, self._step = premises, outline, step
        self._goal = goal = step.goals[0]
        self._is_inequality = isinstance(goal, App) and goal.op != "eq"
        hypotheses = step.setting.hypotheses
        self._samples = Samples(hypotheses, goal, _POINTS)
        pinned = _pinned(goal, found)
        self._witness = Samples([*hypotheses, *pinned], goal, 4) if pinned else None
        self._letters = {variable for term in (goal, *hypotheses) for variable in term.free}
        self._neighbours = [(each, self._holds(each, outline)) for each in neighbours if outline.relations]
        self._old_values = self._values(goal)
        self._meanings: set[Hashable] = set()

    def run(self) -> tuple[Repair, ...]:
        offered: list[Repair] = []
        rivals: list[_Survivor] = []
        efforts = list(_EFFORTS)
        for survivor in self._survivors(offered):
            rivals.append(survivor)
            if sum(each.family == survivor.family for each in rivals) > _MOST_ALIKE:
                continue
            outcome = self._proved(survivor, efforts[0])
            if isinstance(outcome, Repair):
                offered.append(outcome)
                efforts = efforts[-2:]
            elif outcome is Verdict.REFUTED:
                rivals.pop()
            else:
                del efforts[0]
            if not efforts or len(offered) == _MOST_REPAIRS:
                break
        if len(rivals) == len(offered) == 1 and self._is_safe(rivals[0], offered[0]):
            return (replace(offered[0], is_certain=True),)
        return tuple(each for each in offered if each.cost <= offered[0].cost + _SHOWN)

    def slight(self, is_exact: Callable[[str], bool] | None) -> Repair | None:
        outline = self._outline
        slight = (each for each in self._candidates() if each.cost <= _SLIGHT and _is_numerical(outline, each.edits))
        survivors = filter(None, map(self._sifted, slight))
        exact = (each for each in survivors if (is_exact(each.text) if is_exact else each.is_sharp))
        outcomes = (self._proved(each, _EFFORTS[1]) for each in islice(exact, _MOST_ALIKE + bool(is_exact)))
        return next((each for each in outcomes if isinstance(each, Repair)), None)

    def _survivors(self, offered: Sequence[Repair]) -> Iterator[_Survivor]:
        """In the order of their final costs, until those lie well beyond that of the first repair offered."""
        waiting = [(each.cost, -k, each) for k, each in enumerate(self._conditions(), 1)]
        heapify(waiting)
        bonus, tests = _MENDS * any(held is False for _, held in self._neighbours), _MOST_TESTS
        for number, candidate in enumerate([*self._candidates(), None]):
            floor = math.inf if candidate is None else candidate.cost - bonus
            while waiting and waiting[0][0] <= floor and tests:
                survivor = heappop(waiting)[2]
                if offered and survivor.cost > offered[0].cost + _MARGIN:
                    return
                tests -= 1
                if not self._is_refuted(survivor.step):
                    yield survivor
            if not tests or (offered and floor > offered[0].cost + _MARGIN):
                return
            if candidate and self._samples.work < _WORK and (passed := self._sifted(candidate)):
                heappush(waiting, (passed.cost, number, passed))

    def _is_refuted(self, step: Posed) -> bool:
        """If the slip itself was hard to show, so will the falsity of its neighbours be."""
        level = (1, 0.5) if self._samples.failures or self._witness else (2, 0.04)
        return models.search(step.setting.hypotheses, step.goals[0], *level).counterexample is not None

    def _candidates(self) -> list[Candidate]:
        outline = self._outline
        letters = sorted({stem(each) for each in self._letters if not each.name.startswith("@")})
        solved = Solver(self._premises, outline, self._step, self._samples).candidates()
        middle = outline.relations[0].offset if outline.relations else 0
        cheapest: dict[str, Candidate] = {}
        for cost, raw in (*slips(outline, letters), *solved):
            if edits := writing.settled(outline, raw):
                text, cost = writing.applied(outline.text, edits), cost + _LEFT * (edits[0].start < middle)
                cost += _clumsiness(edits)
                if text != outline.text and (text not in cheapest or cost < cheapest[text].cost):
                    cheapest[text] = Candidate(cost, edits)
        return sorted(cheapest.values(), key=lambda each: each.cost)[: _READING // len(outline.text)]

    def _conditions(self) -> Iterator[_Survivor]:
        text = self._outline.text
        for guess in islice(conditions.guesses(self._premises, text, self._step), 2):
            if step := trials.posed(trials.assuming(self._premises, *guess.texts), text):
                yield _Survivor(guess.cost, text, (), step, guess.texts)

    def _sifted(self, candidate: Candidate) -> _Survivor | None:
        """The candidate with its final cost, unless it is seen to be false, idle or harmful."""
        text = writing.applied(self._outline.text, candidate.edits)
        step = trials.posed(self._premises, text)
        if step is None or not (goal := step.goals[0]).free <= self._letters or is_clumsy(self._goal, goal):
            return None
        if (self._witness and self._witness.rule_out(goal)) or self._samples.rule_out(goal):
            return None
        pairs = self._values(goal)
        meaning = (getattr(goal, "op", ""), *(f"{x:.8g}" for pair in pairs[:4] for x in pair)) if pairs else goal
        if meaning in self._meanings:
            return None
        self._meanings.add(meaning)
        written = trials.posed(replace(self._premises, let=()), text) if self._premises.let else step
        if repeats_itself((written or step).goals[0]) or is_trivial(self._goal, goal, pairs, self._old_values):
            return None  # to unfold a definition is a step, though the sides then look alike
        if has_empty_range(self._goal, goal, self._samples):
            return None
        cost, touched, new = candidate.cost + self._weakness(goal, pairs), [], Outline(text)
        for neighbour, held in self._neighbours:
            if not new.relations:
                return None
            cost += _TURNS * (_opposes(neighbour, new) > _opposes(neighbour, self._outline))
            if _shared(neighbour, new) != _shared(neighbour, self._outline):
                holds = self._holds(neighbour, new)
                if held and not holds:
                    return None
                cost -= _MENDS * (held is False and holds is True)
                touched.append((neighbour, neighbour.beside(_shared(neighbour, new))))
        is_sharp = not self._is_inequality and bool(pairs) and all(starmap(close, pairs))
        return _Survivor(cost, text, candidate.edits, step, (), is_sharp or self._only_turns(goal), tuple(touched))

    def _values(self, goal: Term) -> list[tuple[float, float]]:
        if (compared := sides(goal)) is None:
            return []
        left, right = map(measure, compared)
        pairs = ((left(point), right(point)) for point in self._samples.points)
        return [pair for pair in pairs if not math.isnan(sum(pair))]

    def _keeps_sides(self, goal: Term) -> bool:
        return set(sides(self._goal) or ()) == set(sides(goal) or [goal])

    def _weakness(self, goal: Term, pairs: Sequence[tuple[float, float]]) -> float:
        """A loose bound is easily true, and so is one that has lost a letter."""
        return _slack(pairs) * (0.3 if self._keeps_sides(goal) else 1.0) + 0.2 * (goal.free < self._goal.free)

    def _only_turns(self, goal: Term) -> bool:
        """Whether just the sign of an inequality changes, and no chain's direction rests on it."""
        if not (self._is_inequality and self._keeps_sides(goal)):
            return False
        # Between unrelated sides it is as likely that an assumption is the wrong way round.
        left, right = parts(self._goal)
        return not self._neighbours and not left.free.isdisjoint(right.free)

    def _holds(self, neighbour: Neighbour, outline: Outline) -> bool | None:
        step = trials.posed(neighbour.premises, neighbour.beside(_shared(neighbour, outline)))
        return None if step is None else not trials.is_broken(step)

    def _proved(self, survivor: _Survivor, effort: float) -> Repair | Verdict:
        result = trials.attempt(self._premises, survivor.step, effort)
        assume = survivor.assume
        if result.verdict is Verdict.CONDITIONAL and not assume:
            assume = result.conditions
            narrowed = trials.assuming(self._premises, *assume)
            if (step := trials.posed(narrowed, survivor.text)) is None:
                return Verdict.UNREAD
            result = trials.attempt(narrowed, step, effort)
        if result.verdict is not Verdict.PROVED or not result.models:
            return result.verdict
        change = described(self._outline, survivor.edits) or "assume " + " and ".join(f"${each}$" for each in assume)
        return Repair(survivor.text, change, survivor.edits, assume, round(survivor.cost, 2))

    def _is_safe(self, survivor: _Survivor, repair: Repair) -> bool:
        """Whether it may be applied unasked, given that it has no rival."""
        needs = set(kernel.definedness(survivor.step.goals[0])) - set(kernel.definedness(self._goal))
        if not survivor.is_sharp or (repair.assume and needs) or survivor.cost > _SURE:
            return False
        for neighbour, text in survivor.touched:
            step = trials.posed(trials.assuming(neighbour.premises, *repair.assume), text)
            if step is None or trials.attempt(neighbour.premises, step, 0.5).verdict is not Verdict.PROVED:
                return False
        return True


def _is_numerical(outline: Outline, edits: Sequence[Edit]) -> bool:
    """Whether only numerals and signs change."""
    old, new = (
        re.sub(r"\\frac|\\cdot|[-+\d{}()/^.\s]", "", text)
        for text in (outline.text, writing.applied(outline.text, edits))
    )
    return sorted(old) == sorted(new)


def _clumsiness(edits: Sequence[Edit]) -> float:
    """A fraction with many digits makes the sides agree, but is not what anyone meant to write."""
    fractions = (found for edit in edits for found in re.findall(r"\\frac\{(\d+)\}\{(\d+)\}", edit.text))
    return sum(0.3 * max(0, len(above + below) - 3) for above, below in fractions)


def _opposes(neighbour: Neighbour, outline: Outline) -> bool:
    signs = {sign.text for each in (outline, Outline(neighbour.beside("x"))) for sign in each.relations}
    return bool(signs & {*AT_MOST, "<"} and signs & {*AT_LEAST, ">"})


def _shared(neighbour: Neighbour, outline: Outline) -> str:
    return outline.source(outline.top.sums[-1 if neighbour.is_after else 0])


def _slack(pairs: Sequence[tuple[float, float]]) -> float:
    """From 0 where the sides are mostly close to 1 where they never are."""
    gaps = sorted(abs(a - b) / (abs(a) + abs(b)) for a, b in pairs if a and b)
    return (gaps[0] + gaps[len(gaps) // 2]) / 2 if gaps else 0.0


def _pinned(goal: Term, found: Counterexample | None) -> list[Term]:
    """The counterexample's fractions as hypotheses, since sampling may not come upon them again."""
    pinned = []
    for name, value in (found.values if found else {}).items():
        if Var(name, REAL) in goal.free and re.fullmatch(r"-?\d+(/\d+)?", value):
            pinned.append(eq(Var(name, REAL), Num(Fraction(value))))
    return pinned
