"""What a document has said so far, and how long each thing that it said holds."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from proofkit.documents.events import FRAME
from proofkit.informal import Expr
from proofkit.informal.grammar import ORDERS
from proofkit.informal.propositions import is_explicit
from proofkit.informal.rewriting import Rule, definition
from proofkit.informal.tree import letter

_MOST_FACTS = 150


@dataclass(frozen=True)
class Fact:
    text: str
    tree: Expr
    place: str  # such as "line 12"; empty for a guess at what the author left unsaid
    is_given: bool  # a definition, a hypothesis or a proved step. What rests on anything else is only conditional.
    time: int = 0  # how many displays came before it
    labels: tuple[str, ...] = ()
    life: float = math.inf  # for how many displays it is kept in mind, if it is not cited
    is_derived: bool = False  # a step that followed from its context, and may do so again
    is_stale: bool = False  # from before the last heading, so that its letters may have a new meaning
    is_latest: bool = False  # from the display before the step's own
    general: str = ""  # for an instance of a fact, that fact

    @cached_property
    def rule(self) -> Rule | None:
        return definition(self.tree)

    @cached_property
    def subject(self) -> Expr | None:
        """The symbol, if the fact gives a range of numbers for one."""
        if self.tree.kind != "relation":
            return None
        sign, (left, right) = self.tree.text, self.tree.args
        if sign == r"\in":
            return left if left.kind == "symbol" and is_explicit(right) else None
        for symbol, bound in ((left, right), (right, left)):
            if symbol.kind == "symbol" and not bound.letters and (sign in ORDERS or sign == r"\ne"):
                return symbol
        return None

    @cached_property
    def as_latest(self) -> Fact:
        return replace(self, is_latest=True)

    @cached_property
    def is_value(self) -> bool:
        """Whether it is as `t = 0` or `y = x` are, which are usually one case among several."""
        rule = self.rule
        if rule is None:
            return False
        return rule.value.kind == "symbol" or (not rule.value.letters and not rule.pattern.is_called)

    @property
    def is_declaration(self) -> bool:
        """Whether it only names a space, as `x \\in \\mathbb{R}^d` does."""
        space = self.tree.args[1] if self.tree.text == r"\in" else self.tree
        return (space.args[0] if space.kind == "power" else space) == letter(r"\mathbb{R}")

    @property
    def is_sure(self) -> bool:
        return self.is_given and not self.is_stale

    def __getstate__(self) -> dict[str, object]:
        """A worker needs few of the cached properties, and is quicker to find them than to receive them."""
        return {name: getattr(self, name) for name in self.__match_args__}

    def __str__(self) -> str:
        return f"{self.place}: ${self.general or self.text}$"


def same_claim(first: Expr, second: Expr) -> bool:
    """Whether two relations are one, perhaps written the other way round."""
    if first.kind != "relation" or second.kind != "relation":
        return first == second
    if first.size != second.size:
        return False
    signs = [{":=": "=", "=:": "="}.get(tree.text, tree.text) for tree in (first, second)]
    mirrored = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}.get(signs[1], signs[1])
    return (signs[0], first.args) in ((signs[1], second.args), (mirrored, second.args[::-1]))


@dataclass
class _Frame:
    kind: str
    facts: list[Fact] = field(default_factory=list)
    goals: list[Fact] = field(default_factory=list)  # what is being proved here, which must not prove itself


class Knowledge:
    def __init__(self) -> None:
        self.time = 0
        self._frames = [_Frame("document")]
        self._statement: _Frame | None = None  # the last theorem, for the proof that follows it
        self._start = 0  # the time of the last heading, or of the last proof in prose

    @property
    def setting(self) -> str:
        return self._frames[-1].kind

    def recalled(self, cited: Collection[str] = ()) -> Iterator[Fact]:
        """The latest first."""
        goals = {fact.tree for frame in self._frames for fact in frame.goals}
        for frame in reversed(self._frames):
            for fact in reversed(frame.facts):
                is_fresh = self.time - fact.time <= fact.life or any(label in cited for label in fact.labels)
                if is_fresh and not (goals and fact.tree in goals):
                    yield fact.as_latest if fact.time == self.time - 1 else fact

    def add(self, *facts: Fact) -> None:
        """Facts that are said together. A new range for a symbol ends the old one, as a new case does."""
        if not facts:
            return
        frame = self._frames[-1]
        subjects = {fact.subject for fact in facts if fact.subject and fact.tree.text != r"\in"}
        trees, sizes = {fact.tree for fact in facts}, {fact.tree.size for fact in facts}
        kept, given = list[Fact](), set[Expr]()
        for old in frame.facts:
            if old.tree.size in sizes and old.tree in trees:  # the first test is much the quicker
                given |= {old.tree} if old.is_sure else set()
            elif not (subjects and old.subject in subjects and old.time < self.time):
                kept.append(old)
        fresh = [replace(fact, time=self.time, is_given=fact.is_given or fact.tree in given) for fact in facts]
        frame.facts = [*kept, *fresh][-_MOST_FACTS:]

    def announce(self, *facts: Fact) -> None:
        self._frames[-1].goals += facts

    def enter(self, kind: str) -> None:
        frame = _Frame(kind)
        if kind == "proof" and self._statement:
            frame.facts = [replace(fact, life=math.inf) for fact in self._statement.facts if fact.is_given]
            frame.goals = [fact for fact in self._statement.facts if not fact.is_given]
        self._frames.append(frame)

    def leave(self) -> None:
        if len(self._frames) == 1:
            return
        frame = self._frames.pop()
        self._statement = frame if frame.kind == "statement" else None
        if frame.kind == "definition":
            self.add(
                *(fact if fact.rule else replace(fact, is_given=False) for fact in frame.facts if not fact.subject)
            )
        else:  # it holds under hypotheses that have now lapsed
            lasting = (fact for fact in frame.facts if not (fact.subject or fact.is_value))
            self._frames[-1].facts += [
                replace(fact, is_stale=fact.is_given or frame.kind == "proof") for fact in lasting
            ]

    def begin_proof(self) -> None:
        """A proof in prose: what has been claimed since the heading may be just what it proves."""
        frame = self._frames[-1]
        claims = [fact for fact in frame.facts if not fact.is_given and fact.time >= self._start]
        frame.goals = claims or frame.goals
        self._start = self.time + 1

    def heading(self, level: int) -> None:
        frame = self._frames[0]
        self._start = self.time
        for inner in self._frames[1:] if level < FRAME else ():
            inner.facts = [fact for fact in inner.facts if not (fact.is_value and fact.life < math.inf)]
        if level < FRAME:
            lasting = (fact for fact in frame.facts if not (fact.subject or fact.is_value))
            frame.facts = [fact if fact.is_stale else replace(fact, is_stale=True) for fact in lasting]
            frame.goals = []
