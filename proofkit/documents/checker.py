"""Checking one document, event by event."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from operator import methodcaller

from proofkit.documents.chains import UNCLAIMED, Step
from proofkit.documents.context import MAX_KNOWN, Context, Doubt, Given, symbols
from proofkit.documents.cuts import cut, full_steps, spelled
from proofkit.documents.displays.signs import DEFINING, INFORMAL
from proofkit.documents.events import Directive, Enter, Event, Formulas, Heading, Label, Leave, Problem, Source
from proofkit.documents.lints import Lint
from proofkit.documents.questions import Answer, Directed, Grounds
from proofkit.documents.unaided import Narrative
from proofkit.errors import ProofkitError, ReadError
from proofkit.notation import Macros
from proofkit.notation.tokens import MAX_CHARACTERS
from proofkit.results import Cause, Result, Verdict
from proofkit.work import Desk
lazy from proofkit.checking.claims import Premises
lazy from proofkit.theory import Library

_VERBS = ("assume", "let", "by", "skip")
_AHEAD = 20  # events in which the sentence of a display may go on
_NO_MACROS = Macros()
_GUESS = Result(Verdict.OPEN)  # of a scout, for a step that nobody has judged yet

Verdicts = dict[tuple[str, int], Result]  # by file and offset: what the reader and the scouts have found so far


@dataclass(frozen=True)
class CheckedStep:
    display: Formulas = field(repr=False)
    bare: Step  # without its tokens, which take time to find
    result: Result
    grounds: Grounds | None = None  # what it was checked against, if it came to that
    is_skipped: bool = False

    @cached_property
    def step(self) -> Step:
        place = self.bare.chain, self.bare.index, self.bare.offset
        found = next(each for each in full_steps(self.display)[0] if (each.chain, each.index, each.offset) == place)
        return replace(found, left=self.bare.left)

    @property
    def source(self) -> Source:
        return self.display.source

    @property
    def offset(self) -> int:
        return self.bare.offset

    @cached_property
    def premises(self) -> Premises | None:
        return self.grounds.premises() if self.grounds else None

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return self.source.line(self.offset)

    @property
    def column(self) -> int:
        return self.source.column(self.offset)

    @property
    def text(self) -> str:
        """The step, with its macros expanded."""
        return self.bare.text


class Checker:
    def __init__(self, events: Sequence[Event], assumed: Sequence[str], desk: Desk, verdicts: Verdicts) -> None:
        self.steps: list[CheckedStep] = []
        self.problems: list[Problem] = []
        self.lints: list[Lint] = []
        self._events, self._assumed = events, assumed
        self._has_directives = any(
            isinstance(e, Directive) or (isinstance(e, Formulas) and e.directives) for e in events
        )
        self._source = Source("", "")
        self._desk, self._verdicts = desk, verdicts
        self._context = Context(desk)
        self._untold: list[Callable[[Narrative], None]] = []  # see `_told`
        self._waiting: list[Directive] = []  # `skip` and `by` that stand before their display
        self._labelled: defaultdict[str, list[str]] = defaultdict(list)  # the proved steps under each label
        self._theorem_labels: list[list[str]] = []  # of each theorem that is open

    def run(self, pace: Callable[[], bool], progress: Callable[[str], None]) -> None:
        """`pace` is called before each display, and says whether to judge it or, as a scout may, to guess."""
        self._progress = progress
        for at, event in enumerate(self._events):
            if isinstance(event, Directive | Formulas):
                self._source = event.source
            if isinstance(event, Directive):
                self._directive(event)
            elif isinstance(event, Formulas):
                self._is_guessing = not pace()
                self._display(event, self._events[at + 1 : at + _AHEAD])
            elif isinstance(event, Problem):
                self.problems.append(event)
            elif isinstance(event, Label) and self._theorem_labels:
                self._theorem_labels[-1].append(event.name)
                self._labelled.setdefault(event.name, [])
            elif isinstance(event, Heading | Enter | Leave):
                self._boundary(event)
            self._untold.append(methodcaller("hear", event))
        self._boundary(Heading())
        self.problems.sort(key=lambda problem: problem.line)

    @cached_property
    def _narrative(self) -> Narrative:
        return Narrative(self._events, self._assumed, self._desk)

    def _told(self) -> Narrative:
        """It is brought up to date only for a step that needs it, so a document with directives never pays for it."""
        for tell in self._untold:
            tell(self._narrative)
        self._untold.clear()
        return self._narrative

    def _boundary(self, event: Heading | Enter | Leave) -> None:
        self._settle()
        if isinstance(event, Enter):
            self._context.enter()
            self._theorem_labels.append([])
        elif isinstance(event, Leave):
            self._context.leave()
            self._theorem_labels.pop()
        else:
            self._context.heading()
            for directive in self._waiting:
                self._report(directive, f"no display follows this `{directive.verb}`; put it on the line of its step")
            self._waiting = []

    def _line(self, item: Directive | Step) -> int:
        return self._source.line(item.offset)

    def _report(self, directive: Directive, message: str) -> None:
        self.problems.append(Problem(self._source.name, self._line(directive), message))

    def _directive(self, directive: Directive) -> None:
        verb, line = directive.verb, self._line(directive)
        if verb not in _VERBS:
            near = "".join(f"; did you mean `{each}`?" for each in get_close_matches(verb, _VERBS, 1))
            self._report(directive, f"a directive starts with assume, let, by or skip, not `{verb}`{near}")
            self._context.distrust(directive.argument, line)
        elif verb != "skip" and not directive.argument.strip("; "):
            self._report(directive, f"nothing follows `{verb}`; write it on the same line")
            if verb != "by":
                self._context.distrust("", line)
        elif verb in ("skip", "by"):
            self._waiting.append(directive)
        else:
            for text in filter(str.strip, re.split(r"(?<!\\);(?![^(]*\))", directive.argument)):
                try:
                    self._context.give(Given(verb, spelled(text, directive.macros).rstrip(",."), line))
                except ReadError as error:
                    self._report(directive, f"this `{verb}` is not read: {error}")
                    self._context.distrust(text, line)

    def _settle(self) -> None:
        for given, error in self._context.settle():
            self.problems.append(Problem(self._source.name, given.line, f"this `{given.verb}` is not read: {error}"))

    def _display(self, display: Formulas, following: Sequence[Event]) -> None:
        if len(display.tokens) > MAX_CHARACTERS:
            message = f"this display is not checked, since it is longer than {MAX_CHARACTERS} characters; split it"
            self.problems.append(Problem(self._source.name, self._source.line(display.start), message))
            return
        found = cut(display, self._desk)
        self.lints += found.lints
        steps = [self._continued(step) for step in found.steps]
        macros = _NO_MACROS if found.is_expanded else display.macros
        self._untold.append(methodcaller("open", display, steps, following))
        givens = [directive for directive in display.directives if directive.verb not in ("skip", "by")]
        for directive in display.directives:
            if directive not in givens:
                self._directive(directive)
        hints, self._waiting = self._waiting, []
        targets = {hint: self._targets(hint, steps) for hint in hints}
        for step, text in zip(steps, found.texts, strict=True):
            while givens and self._line(givens[0]) <= self._line(step):
                self._directive(givens.pop(0))
            self._settle()
            self._step(display, step, text, [hint for hint in hints if step in targets[hint]], macros)
        for directive in givens:
            self._directive(directive)
        self._untold.append(methodcaller("close"))

    def _continued(self, step: Step) -> Step:
        """A display that starts with a relation goes on from the step before."""
        if step.left or not self.steps or self.steps[-1].source != self._source:
            return step
        return replace(step, left=self.steps[-1].bare.right)

    def _targets(self, hint: Directive, steps: list[Step]) -> list[Step]:
        """The steps on the hint's line; failing that the next one, or the whole display if it precedes them all."""
        line = self._line(hint)
        here = [step for step in steps if self._line(step) == line]
        here = here or [step for step in steps if self._line(step) < line <= self._source.line(step.end - 1)]
        later = [step for step in steps if self._line(step) > line]
        return here or (later if later == steps else later[:1] or steps[-1:])

    def _step(self, display: Formulas, step: Step, text: str, hints: list[Directive], macros: Macros) -> None:
        if any(hint.verb == "skip" for hint in hints):
            skipped = Result(Verdict.OPEN, "skipped, as the directive asks", cause=Cause.SKIPPED)
            self.steps.append(CheckedStep(display, step, skipped, is_skipped=True))
            return
        try:
            text = text or spelled(step.text, macros)
        except ReadError as error:
            self.steps.append(CheckedStep(display, step, Result(Verdict.UNREAD, str(error))))
            return
        place = f"line {self._line(step)}"
        if self._is_guessing:
            result, grounds = self._verdicts.get((self._source.name, step.offset), _GUESS), None
            if result.verdict is Verdict.PROVED and self._has_directives:
                self._context.learn(text)
        else:
            self._progress(f"{self._source.name}:{self._line(step)}")
            result, grounds = self._judge(step, text, hints, place)
            self._verdicts[self._source.name, step.offset] = result
        self._untold.append(methodcaller("record", step, text, place, result))
        for label in (*step.labels, *(name for names in self._theorem_labels for name in names)):
            self._labelled[label] += [text] if result.verdict is Verdict.PROVED and not result.context else []
        self.steps.append(CheckedStep(display, step, result, grounds))

    def _judge(self, step: Step, text: str, hints: list[Directive], place: str) -> tuple[Result, Grounds | None]:
        if step.relation in DEFINING:
            defined = symbols(re.split(r"[(_]", step.right if step.relation in ("=:", r"\eqqcolon") else step.left)[0])
            self._context.doubt(Doubt(f"the definition on line {self._line(step)} is not a `let`", defined))
            return Result(Verdict.OPEN, "a definition", cause=Cause.STATEMENT), None
        if step.relation in INFORMAL:
            return Result(
                Verdict.OPEN, f"`{step.relation}` makes no claim that can be checked", cause=Cause.UNCLAIMED
            ), None
        if step.aside:
            return Result(
                Verdict.OPEN, step.aside, cause=Cause.UNCLAIMED if step.aside in UNCLAIMED else Cause.OTHER
            ), None
        if not step.left:
            return Result(Verdict.OPEN, "its left side is not in this display"), None
        try:
            result, grounds = self._by_either_road(step, text, hints, place)
        except ProofkitError as error:  # it costs this step its verdict, and no more
            return Result(Verdict.OPEN, f"a bug in proofkit: {error}"), None
        return self._tempered(result, text, step.proviso), grounds

    def _by_either_road(self, step: Step, text: str, hints: list[Directive], place: str) -> Answer:
        """Assumptions that a directive gives are complete. Without them, only a proof from the directives is final."""
        context = self._context
        by, cited = self._hints(hints)
        directed = self._check(text, by, cited) if context.assumptions or context.definitions or by or cited else None
        verdict = directed[0].verdict if directed else Verdict.UNREAD
        if verdict is Verdict.PROVED:
            context.learn(text)
        is_final = verdict in (Verdict.PROVED, Verdict.CONDITIONAL) or (bool(by) and verdict is Verdict.TESTED)
        if directed and (is_final or (context.assumptions and verdict is not Verdict.UNREAD)):
            return directed
        result, grounds = self._told().judge(step, text, place, [*context.assumptions, *context.definitions])
        is_lemma = result.verdict is Verdict.PROVED and not result.context and self._has_directives and not directed
        if is_lemma and self._check(text)[0].verdict is Verdict.PROVED:  # the two readers may differ
            context.learn(text)
        return directed if directed and result.verdict is verdict is Verdict.UNREAD else Answer(result, grounds)

    def _hints(self, hints: list[Directive]) -> tuple[list[str], list[str]]:
        """The library theorems that are named, and the labelled steps that hold here."""
        by, cited = [], []
        for hint in hints:
            for written in re.split(r"[\s,;]+", hint.argument.strip(" .,;")):
                name = re.sub(r"\\[A-Za-z]*ref\{(.*)\}", r"\1", written)
                if name in self._labelled:
                    # Where it was proved, other assumptions may have been in force.
                    known = self._context.known
                    recalled = self._labelled[name][-MAX_KNOWN:]
                    cited += [t for t in recalled if t in known or self._check(t)[0].verdict is Verdict.PROVED]
                elif name in (theorems := self._desk.remembered("theorems", _library_names)):
                    by.append(name)
                else:
                    near = get_close_matches(name, [*self._labelled, *theorems], 1)
                    remedy = f"did you mean `{near[0]}`?" if near else "see `proofkit list`"
                    self._report(hint, f"`{name}` is neither a library theorem nor an earlier label; {remedy}")
        return by, cited

    def _check(self, text: str, by: Sequence[str] = (), cited: Sequence[str] = ()) -> Answer:
        context = self._context
        known = [*(each for each in context.known if each not in cited), *cited]
        grounds = Grounds(tuple(context.assumptions), tuple(context.definitions), tuple(known), tuple(by))
        return self._desk.ask(Directed(text, grounds))

    def _tempered(self, result: Result, text: str, proviso: str) -> Result:
        """A verdict is withheld where the author said something that the checker could not use."""
        doubts = self._context.doubts
        used = symbols(" ".join([text, *self._context.definitions])) if doubts else frozenset()
        if result.verdict is Verdict.REFUTED:
            reasons = [f"the display adds `{proviso}`"] if proviso else []
            reasons += [doubt.reason for doubt in doubts if doubt.about is None or doubt.about & used]
            if reasons:
                reason = f"it does not follow from the assumptions in force, but {reasons[0]}"
                return replace(result, verdict=Verdict.OPEN, reason=reason, counterexample=None)
        elif result.verdict in (Verdict.PROVED, Verdict.CONDITIONAL):
            for doubt in doubts:
                if doubt.retypes & used:
                    return Result(Verdict.OPEN, f"{doubt.reason}, and it may change what this step means")
        return result


def _library_names() -> tuple[str, ...]:

    return tuple(Library.load().theorems)
