"""Following a document: what its prose and its displays say, and with what force."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from proofkit.documents.chains import Step
from proofkit.documents.events import Enter, Event, Formulas, Heading, Inline, Leave, Paragraph, Source
from proofkit.documents.questions import Answer
from proofkit.documents.texts import expand, spell
from proofkit.documents.unaided import asking, moods
from proofkit.documents.unaided.knowledge import Fact, Knowledge, same_claim
from proofkit.documents.unaided.moods import Mood
from proofkit.documents.unaided.parses import Parses
from proofkit.documents.unaided.verdicts import Situation
from proofkit.errors import ReadError
from proofkit.informal import Expr
from proofkit.informal import spell as spell_tree
from proofkit.informal.tree import node
from proofkit.results import Result, Verdict
from proofkit.work import Desk

# For how many displays a fact is kept in mind. Definitions, hypotheses and theorems are kept for good.
_CASE, _REMARK, _CLAIM = 1, 4, 12
_INLINE = re.compile(r"\$([^$]+)\$|\\\((.+?)\\\)")


class Narrative:
    def __init__(self, events: Sequence[Event], assumed: Sequence[str], desk: Desk) -> None:
        self._desk = desk
        self._notes = Parses(events, desk)
        # What the document takes the probability of, or makes a case of, is no fact where the prose names it.
        self._events = self._notes.events
        self._knowledge = Knowledge()
        self._standing = [fact for text in assumed for fact in self._facts(text, "proofkit.toml", True)]
        self._mood = Mood.NONE
        self._seen: set[str] = set()  # the keys of the symbols that have stood in a relation
        self._declared: set[str] = set()  # the letters whose range the prose has given since the last display
        self._later: list[Fact] = []  # what the sentence of the present display goes on to say
        self._chain: Expr | None = None  # what the present chain has shown so far, from its first side to its last
        self._is_sound = True  # whether all of that is given or proved
        self._source = Source("", "")
        self._ends: dict[int, int] = {}  # the index of the last step of each chain in the present display

    def hear(self, event: Event) -> None:
        """Any event but a display."""
        if isinstance(event, Inline):
            self._listen(event.before)
            facts = self._inline(event, self._mood)
            self._declared |= {name for fact in facts if fact.subject for name in fact.subject.letters}
            self._declared |= self._universal(event)
            self._note(facts)
        elif isinstance(event, Paragraph | Heading | Enter | Leave):
            self._mood = self._mood if isinstance(event, Paragraph) and self._mood is Mood.DOUBTED else Mood.NONE
            if isinstance(event, Paragraph) and moods.opens_proof(event.prose):
                self._listen(event.prose)
            elif isinstance(event, Heading):
                self._knowledge.heading(event.level)
            elif isinstance(event, Enter):
                self._knowledge.enter(event.kind)
            elif isinstance(event, Leave):
                self._knowledge.leave()
            self._declared = self._declared if isinstance(event, Paragraph) else set()

    def _listen(self, prose: str) -> None:
        if moods.opens_proof(prose) and self._knowledge.setting != "proof":
            self._knowledge.begin_proof()
        mood = moods.mood_after(prose, self._mood)
        self._mood = Mood.ASSUMED if mood is Mood.SUPPOSED and self._knowledge.setting == "statement" else mood

    def _note(self, facts: Sequence[Fact]) -> None:
        if self._mood is Mood.DOUBTED:
            self._knowledge.announce(*(fact for fact in facts if not fact.is_given))
        self._knowledge.add(*facts)
        self._seen |= {part.key for fact in facts for part in fact.tree.walk() if part.kind == "symbol"}

    def _inline(self, event: Inline, mood: Mood) -> list[Fact]:
        try:
            text = spell(expand(event.tokens, event.macros))
        except ReadError:
            return []
        is_here = self._source.name in ("", event.source.name)
        place = ("line " if is_here else f"{event.source.name}:") + str(event.source.line(event.start))
        facts = [fact for fact in self._facts(text, place, False) if fact.tree not in self._events]
        is_range = mood not in (Mood.CLAIMED, Mood.DOUBTED) or moods.is_range_cue(event.before)
        is_chain = mood.grants and any(fact.subject for fact in facts)  # "for m ≥ d ≥ 1" grants all of it
        return [
            self._weighed(fact, is_range if fact.subject or is_chain else self._is_given(fact, mood), mood, _REMARK)
            for fact in facts
        ]

    def _universal(self, event: Inline) -> frozenset[str]:
        """The letters of "for all $x, y$"."""
        with suppress(ReadError):
            if moods.is_universal_cue(event.before):
                trees = [self._notes.parse(text).tree for text in spell(expand(event.tokens, event.macros)).split(",")]
                return frozenset(tree.text for tree in trees if tree.is_letter)
        return frozenset()

    def _is_given(self, fact: Fact, mood: Mood) -> bool:
        """A symbol's first equation defines it, in any language."""
        if (
            mood in (Mood.ASSUMED, Mood.SUPPOSED)
            or (mood is Mood.GIVEN and fact.rule)
            or fact.tree.text in (":=", "=:")
        ):
            return True
        if fact.rule is None or mood is Mood.DOUBTED or self._knowledge.setting == "statement":
            return False
        return self._knowledge.setting == "definition" or fact.rule.pattern.key not in self._seen

    def _weighed(self, fact: Fact, is_given: bool, mood: Mood, life: float) -> Fact:
        if self._knowledge.setting in ("statement", "definition"):
            life = math.inf
        elif mood is Mood.SUPPOSED or fact.is_value:
            life = _CASE if mood is Mood.SUPPOSED and not fact.subject else _REMARK
            is_given &= mood.grants or fact.tree.text in (":=", "=:")
        elif is_given or fact.subject:
            life = math.inf
        return replace(fact, is_given=is_given, life=life)

    def _facts(self, text: str, place: str, is_given: bool) -> list[Fact]:
        try:
            parsed = self._notes.parse(text)
        except ReadError:
            return []
        tree = parsed.tree
        usable = [link for link in _links(tree) if link.is_proposition and not parsed.vague]
        facts = [Fact(text if link is tree else spell_tree(link), link, place, is_given) for link in usable]
        ends = (_joined(a, b) for a, b in pairwise(usable) if a.kind == b.kind == "relation" and a.args[1] == b.args[0])
        implied = (Fact(spell_tree(link), link, place, is_given) for link in ends if link)
        return [*facts, *(fact for fact in implied if fact.subject)]

    def _is_last(self, step: Step) -> bool:
        return step.index >= self._ends.get(step.chain, 0)

    def open(self, display: Formulas, steps: Sequence[Step], following: Iterable[Event]) -> None:
        """A display begins. Its sentence may go on to say what the letters are."""
        self._source, self._ends = display.source, dict(sorted((step.chain, step.index) for step in steps))
        self._listen(display.before)
        self._knowledge.time += 1
        self._later, mood = [], Mood.NONE
        for event in following:
            if isinstance(event, Paragraph) and not self._later:
                continue
            if not isinstance(event, Inline) or not moods.explains(event.before, bool(self._later)):
                break
            mood = moods.mood_after(event.before, mood)
            self._later += self._inline(event, mood)

    def close(self) -> None:
        self._mood = Mood.NONE

    def judge(self, step: Step, text: str, place: str, stated: Sequence[str] = ()) -> Answer:
        """`stated` is what directives have said."""
        try:
            parsed = self._notes.parse(text)
        except ReadError as error:
            return Answer(Result(Verdict.UNREAD, str(error), statement=text))
        remarks = [found[1] or found[2] for found in _INLINE.finditer(step.reason)]
        near = [
            *(fact for each in stated for fact in self._facts(each, "a directive", True)),
            *(fact for each in step.conditions for fact in self._facts(each, place, True)),
            *(fact for each in remarks for fact in self._facts(each, place, False)),
            *self._later,
        ]
        facts = [
            *(fact for fact in near if not same_claim(fact.tree, parsed.tree)),
            *self._knowledge.recalled(step.cites),
        ]
        if step.cites:
            facts.sort(key=lambda fact: set(fact.labels).isdisjoint(step.cites))
        own = Fact(text, parsed.tree, place, False)
        own = replace(own, is_given=step.index == 0 and self._is_given(own, self._mood))
        is_declared = parsed.tree.letters - {"e", r"\pi"} <= self._declared
        situation = Situation(step, own, parsed, self._mood, self._is_last(step), is_declared)
        return asking.ask(self._desk, situation, self._notes.habits, [*facts, *self._standing])

    def record(self, step: Step, text: str, place: str, result: Result) -> None:
        """Take in a step that has been judged. One that is refuted is never used, nor is the chain through it."""
        facts = self._facts(text, place, False) if result.verdict is not Verdict.REFUTED else []
        if len(facts) == 1 and facts[0].tree.text in (r"\implies", r"\iff"):  # a derivation claims its last line too
            facts += self._facts(spell_tree(facts[0].tree.args[1]), place, False)
        link = facts[0].tree if len(facts) == 1 and facts[0].tree.kind == "relation" else None
        is_stated = self._knowledge.setting == "statement" and self._mood is not Mood.ASSUMED
        is_proved = result.verdict is Verdict.PROVED and not is_stated
        is_opening = step.index == 0 and (self._is_last(step) or any(fact.rule for fact in facts))
        is_granted = (
            not step.aside
            and len(facts) == 1
            and any(self._is_given(fact, self._mood if is_opening else Mood.DOUBTED) for fact in facts)
        )
        is_given = is_proved or (is_granted and (not step.proviso or any(fact.rule for fact in facts)))
        self._is_sound = is_given and (step.index == 0 or self._is_sound)
        self._chain = link if step.index == 0 else _joined(self._chain, link)
        is_evident = is_proved and not result.context and not any(fact.rule for fact in facts)
        facts = [] if is_evident else [self._weighed(fact, is_given, self._mood, _CLAIM) for fact in facts]
        facts = [replace(fact, life=min(fact.life, _CLAIM)) if is_proved else fact for fact in facts]
        if self._chain and step.index and self._is_last(step):
            whole = Fact(spell_tree(self._chain), self._chain, place, False)
            facts.append(self._weighed(whole, self._is_sound, self._mood, 2 * _CLAIM))
        is_derived = result.verdict is Verdict.CONDITIONAL
        self._note([replace(fact, labels=step.labels, is_derived=is_derived and fact.tree == link) for fact in facts])


def _links(tree: Expr) -> Iterator[Expr]:
    if tree.kind == "logic" and tree.text == r"\land":
        for part in tree.args:
            yield from _links(part)
    else:
        yield tree


def _joined(first: Expr | None, second: Expr | None) -> Expr | None:
    """`a \\le c` from `a \\le b` and `b = c`."""
    if first is None or second is None:
        return None
    signs = {link.text for link in (first, second)} - {"=", ":=", "=:"}
    for family in (("<", r"\le"), (">", r"\ge")):
        if signs <= set(family):
            return node("relation", first.args[0], second.args[1], text=next((s for s in family if s in signs), "="))
    return None
