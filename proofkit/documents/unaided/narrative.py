"""Following a document: what its prose and displays say, and the verdict on each step in the light of that."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from proofkit import theory
from proofkit.checking.claims import Premises
from proofkit.documents import chains
from proofkit.documents.chains import Step
from proofkit.documents.events import Enter, Event, Formulas, Heading, Inline, Leave, Paragraph, Source
from proofkit.documents.texts import expand, spell
from proofkit.documents.unaided import alarms, moods
from proofkit.documents.unaided.inquiry import Inquiry, same_claim
from proofkit.documents.unaided.knowledge import Fact, Knowledge
from proofkit.documents.unaided.moods import Mood
from proofkit.errors import ReadError
from proofkit.informal import Expr, Habits, Notes
from proofkit.informal import spell as spell_tree
from proofkit.informal.grammar import ORDERS
from proofkit.informal.propositions import is_explicit
from proofkit.informal.tree import node
from proofkit.repairs import side_conditions
from proofkit.results import Result, Verdict

_WORDS = re.compile(r"\\(?:text[a-z]*|mbox)\s*\{[^{}]*\}|\\forall|\\q?quad")


class Narrative:
    def __init__(self, events: Sequence[Event], assumed: Sequence[str] = ()) -> None:
        self._notes = Notes(habits=Habits.of(_trees(events)))
        self._knowledge = Knowledge()
        self._standing = [fact for text in assumed for fact in self._facts(text, "proofkit.toml", True)]
        self._mood = Mood.NONE
        self._seen: set[str] = set()  # the keys of the symbols that have stood in a relation
        self._declared: set[str] = set()  # the letters whose range this paragraph has given
        self._later: list[Fact] = []  # what the sentence of the present display goes on to say
        self._chain: Expr | None = None  # what the present chain has shown so far, from its first side to its last
        self._is_sound = True  # whether all of that is given or proved
        self._source = Source("", "")
        self._steps: Sequence[Step] = ()  # of the present display

    def hear(self, event: Event) -> None:
        """Any event but a display."""
        if isinstance(event, Inline):
            self._listen(event.before)
            facts = self._inline(event, self._mood)
            self._declared |= {name for fact in facts if fact.subject for name in fact.subject.letters}
            self._note(facts)
        elif isinstance(event, Paragraph | Heading | Enter | Leave):
            self._mood = Mood.NONE
            if isinstance(event, Heading):
                self._knowledge.heading(event.level)
            elif isinstance(event, Enter):
                self._knowledge.enter(event.kind)
            elif isinstance(event, Leave):
                self._knowledge.leave()
            self._declared = self._declared if isinstance(event, Paragraph) else set()

    def _listen(self, prose: str) -> None:
        if moods.opens_proof(prose) and self._knowledge.setting != "proof":
            self._knowledge.begin_proof()
        self._mood = moods.mood_after(prose, self._mood)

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
        facts = self._facts(text, self._place(event.source, event.start), False)
        is_range = mood in (Mood.GIVEN, Mood.NONE) or moods.is_range_cue(event.before)
        return [replace(fact, is_given=is_range if fact.subject else self._is_given(fact, mood)) for fact in facts]

    def _is_given(self, fact: Fact, mood: Mood) -> bool:
        """A symbol's first equation defines it, in any language."""
        if fact.tree.text in (":=", "=:"):
            return True
        is_stated = self._knowledge.setting == "statement" and mood is not Mood.GIVEN
        if fact.rule is None or mood is Mood.DOUBTED or is_stated:
            return mood is Mood.GIVEN
        return mood is Mood.GIVEN or self._knowledge.setting == "definition" or fact.rule.pattern.key not in self._seen

    def _place(self, source: Source, offset: int) -> str:
        is_here = source.name == self._source.name or not self._source.name
        return f"line {source.line(offset)}" if is_here else f"{source.name}:{source.line(offset)}"

    def _facts(self, text: str, place: str, is_given: bool) -> list[Fact]:
        try:
            parsed = self._notes.parse(text)
        except ReadError:
            return []
        tree = parsed.tree
        links = tree.args if tree.kind == "logic" and tree.text == r"\land" else (tree,)
        links = tuple(each for link in links for each in (link.args if link.text == r"\land" else (link,)))
        usable = [link for link in links if link.is_proposition and not parsed.vague]
        return [Fact(text if link is tree else spell_tree(link), link, place, is_given) for link in usable]

    def _is_last(self, step: Step) -> bool:
        return not any(other.chain == step.chain and other.index > step.index for other in self._steps)

    def open(self, display: Formulas, steps: Sequence[Step], following: Iterable[Event]) -> None:
        """A display begins. Its sentence may go on to say what the letters are."""
        self._source, self._steps = display.source, steps
        self._listen(display.before)
        self._knowledge.time += 1
        self._later, mood = [], Mood.NONE
        for event in following:
            if isinstance(event, Paragraph) and not self._later and mood is Mood.NONE:
                continue
            if not isinstance(event, Inline) or moods.ends_sentence(event.before.lstrip(" .")):
                break
            mood = moods.mood_after(event.before, mood)
            is_remark = mood is Mood.GIVEN and not re.search(r"\b(let|if|set|suppose|now)", event.before, re.I)
            if not is_remark and not self._later:
                break
            self._later += [fact for fact in self._inline(event, mood) if fact.is_given]

    def close(self) -> None:
        self._mood = Mood.NONE

    def judge(self, step: Step, text: str, place: str, stated: Sequence[str] = ()) -> tuple[Result, Premises | None]:
        """`stated` is what directives have said."""
        try:
            parsed = self._notes.parse(text)
            base = theory.premises(self._notes)
            base.pose(text)
        except ReadError as error:
            return Result(Verdict.UNREAD, str(error), statement=text), None
        tree = parsed.tree
        given = [fact for each in stated for fact in self._facts(each, "a directive", True)]
        given += self._facts(_WORDS.sub(" ", step.proviso).strip(" ,()"), place, True)
        result, premises = self._verdict(step, text, tree, parsed.vague, parsed.guesses, base, given)
        return replace(result, statement=spell_tree(tree)), premises

    def _verdict(
        self,
        step: Step,
        text: str,
        tree: Expr,
        vague: Sequence[str],
        guesses: Sequence[str],
        base: Premises,
        given: list[Fact],
    ) -> tuple[Result, Premises | None]:
        if vague:
            return Result(Verdict.OPEN, f"with `{vague[0]}` it makes no claim that can be checked"), None
        if (tree.kind == "relation" and tree.text == r"\in" and tree.args[1].text.startswith(r"\mathbb")) or (
            tree.text == r"\in" and is_explicit(tree.args[1]) and tree.args[1].kind == "power"
        ):
            return Result(Verdict.OPEN, "a declaration"), None
        own = Fact(text, tree, "", False)
        is_first = step.index == 0
        if is_first and own.rule and self._mood is Mood.GIVEN and self._is_last(step):
            return Result(Verdict.OPEN, "a definition"), None
        earlier = [fact for fact in (*given, *self._later) if not same_claim(fact.tree, tree)]
        facts = [*earlier, *self._knowledge, *self._standing]
        facts.sort(key=lambda fact: not set(fact.labels) & set(step.cites))
        if is_first and self._is_last(step):
            facts = [fact for fact in facts if not same_claim(fact.tree, tree) or fact.rule]
        inquiry = Inquiry(base, text, tree, facts)
        if found := inquiry.settle():
            return found
        may_redefine = is_first and (self._mood is Mood.GIVEN or self._is_last(step)) and own.rule is not None
        is_plain = not (guesses or step.proviso or step.cites or self._mood is Mood.DOUBTED)
        is_derived = not is_first or (tree.letters <= self._declared and self._mood is not Mood.DOUBTED)
        found = alarms.never_true(inquiry, may_redefine) or (alarms.false_number(inquiry) if not guesses else None)
        if not found and is_plain and is_derived and not inquiry.survivors:
            found = alarms.false_identity(inquiry)
        return found or self._undecided(inquiry, step, own, facts)

    def _undecided(
        self, inquiry: Inquiry, step: Step, own: Fact, facts: Sequence[Fact]
    ) -> tuple[Result, Premises | None]:
        tree = own.tree
        for trial, result in inquiry.survivors:
            if result.verdict is Verdict.TESTED and result.models and not trial.plan.hypotheses:
                context = tuple(map(str, (*trial.plan.rewriting, *trial.facts)))
                return replace(result, context=context, conditions=trial.signs), trial.premises
        if tree.text in ORDERS and alarms.only_rearranges(tree) and inquiry.failures:
            premises = replace(
                inquiry.failures[0].premises, assume=tuple(f.text for f in inquiry.failures[0].facts), let=()
            )
            if conditions := side_conditions(premises, inquiry.text):
                return Result(Verdict.CONDITIONAL, "it needs a side condition", conditions=tuple(conditions)), premises
        if again := next((fact for fact in self._knowledge if same_claim(fact.tree, tree)), None):
            return Result(Verdict.OPEN, f"it repeats {again.place}"), None
        if own.rule and step.index == 0:
            return Result(
                Verdict.OPEN, "a definition" if self._is_given(own, self._mood) else "a definition or a statement"
            ), None
        if step.index == 0 and self._is_last(step):
            return Result(Verdict.OPEN, "a statement, which does not follow from the context that was found"), None
        return Result(Verdict.OPEN, "it does not hold by itself, and may rest on something that is not stated"), None

    def record(self, step: Step, text: str, place: str, result: Result) -> None:
        """Take in a step that has been judged. One that is refuted is never used, nor is the chain through it."""
        facts = self._facts(text, place, False) if result.verdict is not Verdict.REFUTED else []
        link = facts[0].tree if len(facts) == 1 and facts[0].tree.kind == "relation" else None
        is_stated = self._knowledge.setting == "statement" and self._mood is not Mood.GIVEN
        is_proved = result.verdict is Verdict.PROVED and not is_stated
        mood = self._mood if step.index == 0 or (link and link.text in ORDERS) else Mood.CLAIMED
        is_given = is_proved or any(
            self._is_given(fact, mood) for fact in facts if step.index == 0 or step.relation != "="
        )
        is_given &= is_proved or not step.proviso or bool(facts and facts[0].rule)
        self._is_sound = is_given and (step.index == 0 or self._is_sound)
        self._chain = link if step.index == 0 else _joined(self._chain, link)
        facts = [] if is_proved and not result.context and not (facts and facts[0].rule) else facts
        facts = [replace(fact, is_given=is_given, labels=step.labels) for fact in facts]
        if self._chain and step.index and self._is_last(step):
            facts.append(Fact(spell_tree(self._chain), self._chain, place, self._is_sound, labels=step.labels))
        self._note(facts)


def _joined(first: Expr | None, second: Expr | None) -> Expr | None:
    """`a \\le c` from `a \\le b` and `b = c`."""
    if first is None or second is None:
        return None
    signs = {{":=": "=", "=:": "="}.get(link.text, link.text) for link in (first, second)} - {"="}
    for family in (("<", r"\le"), (">", r"\ge")):
        if signs <= set(family):
            return node("relation", first.args[0], second.args[1], text=next((s for s in family if s in signs), "="))
    return None


def _trees(events: Sequence[Event]) -> Iterator[Expr]:
    plain = Notes()
    for event in events:
        if isinstance(event, Inline | Formulas):
            with suppress(ReadError):
                tokens = expand(event.tokens, event.macros)
                is_inline = isinstance(event, Inline)
                texts = (
                    [spell(tokens)] if is_inline else [step.text for step in chains.steps(tokens, event.environment)]
                )
                for text in texts:
                    with suppress(ReadError):
                        yield plain.parse(text).tree
