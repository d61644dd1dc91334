"""The verdict on an unaided step as a question for `work`, from which all that cannot affect it has been removed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from proofkit.documents.context import symbols
from proofkit.documents.questions import Answer, Grounds, unanswered
from proofkit.documents.unaided import plans
from proofkit.documents.unaided.knowledge import Fact, same_claim
from proofkit.documents.unaided.verdicts import Situation, verdict
from proofkit.errors import ReadError
from proofkit.informal import Expr, Habits, spell
from proofkit.results import Result, Verdict
from proofkit.work import Desk, digest

_MARK = re.compile("line \ue000(\\d+)\ue001")


@dataclass(frozen=True)
class Unaided:
    situation: Situation
    habits: Habits
    facts: tuple[Fact, ...]

    def answer(self) -> Answer:
        text, base = self.situation.own.text, Grounds(habits=self.habits).premises()
        try:
            base.pose(text)
        except ReadError as error:
            return Answer(Result(Verdict.UNREAD, str(error), statement=text))
        result, premises = verdict(self.situation, base, self.facts)
        return Answer(
            replace(result, statement=spell(self.situation.parsed.tree)), Grounds.of(premises) if premises else None
        )

    def unanswered(self, reason: str) -> Answer:
        return unanswered(reason)


def ask(desk: Desk, situation: Situation, habits: Habits, facts: Sequence[Fact]) -> Answer:
    """The least context is tried first. So a proof from the ranges of the step's symbols holds whatever else is said,
    and is kept under those alone: an edit to a neighbouring step does not disturb it.
    """
    own = situation.own
    step = replace(situation.step, offset=0, start=0, end=0, left_tokens=(), right_tokens=())
    situation = situation._replace(step=step)
    ranges = plans.ranges([own.tree], facts)
    near = _View(situation, habits, [*ranges, *(fact for fact in facts if same_claim(fact.tree, own.tree))])
    if (found := desk.recall(near_key := near.key("ranges"))) is not None:
        return near.placed(found)
    whole = _View(situation, habits, facts)
    if (found := desk.recall(key := whole.key("all"))) is None:
        found = desk.ask(whole.question(), key)
    answer = whole.placed(found)
    result, grounds = answer
    is_alone = grounds and not grounds.let and set(grounds.assume) <= {fact.text for fact in ranges}
    if is_alone and result.verdict is Verdict.PROVED and not situation.parsed.vague:
        desk.keep(near_key, near.adopted(found, whole), desk.is_lasting(key))
    return answer


class _View:
    """A step with some facts. Line numbers and times are given by their order, so that moving lines changes nothing."""

    def __init__(self, situation: Situation, habits: Habits, facts: Sequence[Fact]) -> None:
        self._situation, self._facts = situation, (situation.own, *facts)
        self._places = list(dict.fromkeys(fact.place for fact in self._facts if fact.place[-1:].isdigit()))
        self._marks = {place: f"line \ue000{k}\ue001" for k, place in enumerate(self._places)}
        self._times = {time: k for k, time in enumerate(sorted({fact.time for fact in self._facts}))}
        self._habits = _concerning(habits, frozenset[str]().union(*(_letters(fact.tree) for fact in self._facts)))

    def key(self, kind: str) -> str:
        rest = tuple(value for value in self._situation if value is not self._situation.own)
        facts = [f"{_content(fact)} {self._mark(fact.place)} {self._times[fact.time]}" for fact in self._facts]
        return digest(kind, _digest(rest), _digest(self._habits), facts)

    def question(self) -> Unaided:
        own, *facts = (replace(fact, place=self._mark(fact.place), time=self._times[fact.time]) for fact in self._facts)
        return Unaided(self._situation._replace(own=own), self._habits, tuple(facts))

    def placed(self, answer: Answer) -> Answer:
        return answer._replace(result=_renamed(answer.result, self._places))

    def adopted(self, answer: Answer, other: _View) -> Answer:
        """An answer in the marks of another view, in those of this one."""
        result = _renamed(answer.result, [self._mark(place) for place in other._places])
        return Answer(result, answer.grounds and replace(answer.grounds, habits=self._habits))

    def _mark(self, place: str) -> str:
        return self._marks.get(place, place)


def _renamed(result: Result, places: Sequence[str]) -> Result:
    def renamed(text: str) -> str:
        return _MARK.sub(lambda found: places[int(found[1]) % len(places)], text)

    return replace(result, reason=renamed(result.reason), context=tuple(map(renamed, result.context)))


def _content(fact: Fact) -> str:
    return _digest(_CONTENT(fact))


_CONTENT = attrgetter(*(each.name for each in fields(Fact) if each.name not in ("place", "time")))
_digest = lru_cache(maxsize=1 << 15)(digest)
_symbols = cache(symbols)


@lru_cache(maxsize=1 << 15)
def _letters(tree: Expr) -> frozenset[str]:
    return frozenset[str]().union(*(_symbols(part.text) for part in tree.walk() if part.kind == "symbol"))


@lru_cache(maxsize=1 << 12)
def _concerning(habits: Habits, letters: frozenset[str]) -> Habits:
    """A new symbol in one place must not cost the whole document its verdicts."""

    def kept(keys: Iterable[str]) -> frozenset[str]:
        return frozenset(key for key in keys if not (own := _symbols(_SLOTS.sub("", key))) or own & letters)

    changes: dict[str, Any] = {name: kept(keys) for name, keys in vars(habits).items() if isinstance(keys, frozenset)}
    return replace(habits, **changes)


_SLOTS = re.compile(r" (sub|sup|call)\d.*")
