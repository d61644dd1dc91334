"""Slips that show without a proof: brackets that do not pair, and the index of a sum in the wrong place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from proofkit.documents import chains
from proofkit.documents.brackets import unpaired
from proofkit.documents.chains import Step
from proofkit.documents.events import Formulas, Source
from proofkit.documents.indices import misplaced
from proofkit.documents.texts import expand, spell
from proofkit.errors import ReadError
from proofkit.notation import Token
from proofkit.notation.tokens import MAX_CHARACTERS


@dataclass(frozen=True)
class Lint:
    source: Source
    rule: str  # "brackets" or "index"
    message: str
    start: int
    end: int
    text: str  # of the step or display in which it stands

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return self.source.line(self.start)

    @property
    def column(self) -> int:
        return self.source.column(self.start)


@lru_cache(maxsize=16)
def parsed(display: Formulas, tokens: tuple[Token, ...]) -> tuple[list[Token], list[Step]]:
    """The tokens with the display's macros expanded, and their steps. Both are empty if that cannot be done."""
    try:
        expanded = expand(tokens, display.macros) if len(tokens) <= MAX_CHARACTERS else []
    except ReadError:
        return [], []
    return expanded, chains.steps(expanded, display.environment)


def lints(display: Formulas) -> Iterator[Lint]:
    tokens, steps = parsed(display, display.tokens)
    found = [("brackets", *each) for each in unpaired(tokens)][:1]  # the others are likely to be its echoes
    if not found:
        found = [("index", *each) for each in misplaced(steps)]
    for rule, token, message in found:
        around = (step.text for step in steps if step.start <= token.offset < step.end)
        yield Lint(display.source, rule, message, token.offset, token.end, next(around, spell(tokens)))
