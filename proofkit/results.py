"""What checking a step, a chain or a theorem returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

lazy from proofkit.render.notebook import markdown  # the one upward import: Jupyter asks a value to show itself


class Verdict(StrEnum):
    """From best to worst."""

    PROVED = "proved"
    CONDITIONAL = "conditional"
    TESTED = "tested"
    OPEN = "open"
    UNREAD = "unread"
    REFUTED = "refuted"


class Cause(StrEnum):
    """Why a step of a document is not simply proved or refuted, where that changes how it is reported."""

    OTHER = "may rest on something that was not found"
    STATEMENT = "definitions or statements"
    UNCLAIMED = "informal or not claimed"
    SKIPPED = "skipped by a directive"
    QUESTION = "put as a question"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=list(Verdict).index, default=Verdict.PROVED)


class Typeset:
    """Jupyter shows it as mathematics."""

    def _repr_markdown_(self) -> str:
        return markdown(cast("Result | Display | TheoremResult | Verified", self))


@dataclass(frozen=True)
class Counterexample:
    """Values that satisfy every assumption and break the claim, all as plain text.

    `values` maps each symbol, in LaTeX, to its value. `left` and `right` are the values of the two
    sides in the order they were written, and are empty for a claim that is not a relation.
    """

    values: Mapping[str, str]
    left: str = ""
    right: str = ""

    def __str__(self) -> str:
        at = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        sides = f"the left side is {self.left} and the right side is {self.right}" if self.left else "it is false"
        return f"at {at}, {sides}" if at else sides


@dataclass(frozen=True)
class Edit:
    """The characters from `start` up to `end` of some text are to be replaced by `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Repair:
    """A claim near a false one, which has been proved: the same text with `edits`, or under more assumptions."""

    claim: str  # in LaTeX, as the author would have written it
    change: str  # in words
    edits: tuple[Edit, ...] = ()  # of the text that was checked
    assume: tuple[str, ...] = ()
    cost: float = 0.0  # the size of the change; about 1 for one symbol
    is_certain: bool = False  # it has no rival, and may be applied unasked


@dataclass(frozen=True)
class Result(Typeset):
    """The verdict on one step, or on a chain, which has the worst verdict of its `steps`."""

    verdict: Verdict
    reason: str = ""
    statement: str = ""  # in LaTeX, printed from the term that was checked
    conditions: tuple[str, ...] = ()  # in LaTeX
    counterexample: Counterexample | None = None
    models: int = 0  # numeric models that satisfied the assumptions
    uses: tuple[str, ...] = ()  # the theorems and laws that the proof cites
    axioms: tuple[str, ...] = ()
    admitted: tuple[str, ...] = ()
    regularity: tuple[str, ...] = ()  # what is taken to exist, as plain sentences
    steps: tuple[Result, ...] = ()
    context: tuple[str, ...] = ()  # what a document said that the verdict used, such as "line 12: $x > 0$"
    repairs: tuple[Repair, ...] = ()  # the nearest first; they are sought only on request
    fault: tuple[str, ...] = ()  # the subterm at fault, or the two in which the sides differ, as they were written
    workings: tuple[Result, ...] = ()  # in a theorem: facts on the way to this one, each with its reason
    cause: Cause = Cause.OTHER

    @property
    def is_question(self) -> bool:
        return self.cause is Cause.QUESTION


@dataclass(frozen=True)
class Prose:
    """The author's words: plain text, in which `$...$` is a formula."""

    text: str


@dataclass(frozen=True)
class Line:
    """One step of a displayed chain: `relation right`, both in LaTeX, with the reason to show beside it."""

    relation: str
    right: str
    why: str  # plain text; may be empty
    result: Result
    place: str = ""  # `file:line` where it was written


@dataclass(frozen=True)
class Display(Typeset):
    """A chain: `left` in LaTeX, then its steps. A statement that is no relation is one line with `left` empty."""

    left: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Passage:
    """A part of a proof that has a fixed opening, such as "Let …" or "Case …:".

    | role     | `formulas`, in LaTeX                        | `body`                                      |
    |----------|---------------------------------------------|---------------------------------------------|
    | let      | the definitions                             |                                             |
    | suppose  | local hypotheses                            | what is shown under them                    |
    | claim    | a statement that `body` proves              | its proof                                   |
    | admit    | the fact that is taken without proof        |                                             |
    | obtain   | the new symbol, then what it satisfies      |                                             |
    | witness  | the value that is chosen, then its letter   |                                             |
    | case     | the condition                               | the proof in that case                      |
    | induct   | the variable                                | a `base` and a `step` passage               |
    | base     | `n = 0`                                     | the proof for the first value               |
    | step     | `n`, then `n + 1`                           | the proof of the second from the first      |
    | conclude | the goal that follows from what came before |                                             |

    `result` is the verdict on what the passage itself asserts, where it asserts something, and
    `why` is the reason to show with it.
    """

    role: str
    formulas: tuple[str, ...] = ()
    body: tuple[Block, ...] = ()
    result: Result | None = None
    why: str = ""
    place: str = ""


Block = Prose | Display | Passage


@dataclass(frozen=True)
class TheoremResult(Typeset):
    """A checked theorem, with all that is needed to print it. Formulas are LaTeX, printed from the checked terms."""

    name: str
    title: str
    kind: str  # "theorem", "lemma", or "law" for a basic fact that the tactics apply unasked and the notes leave out
    verdict: Verdict
    reason: str
    place: str  # `file:line` of the declaration
    about: str  # the author's introduction, as in `Prose`
    hypotheses: tuple[str, ...]
    definitions: tuple[str, ...]
    statement: str  # the claim
    proof: tuple[Block, ...]
    steps: int  # as the author wrote them
    models: int  # that satisfied the hypotheses
    uses: tuple[str, ...]  # cited by this proof itself
    axioms: tuple[str, ...]  # these three cover all that the theorem rests on, however indirectly
    admitted: tuple[str, ...]
    regularity: tuple[str, ...]
    conditions: tuple[str, ...] = ()
    counterexample: Counterexample | None = None


class Verified(dict[str, TheoremResult], Typeset):
    """Theorems by name, each after those that it uses."""
