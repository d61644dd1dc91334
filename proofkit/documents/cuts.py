"""The steps and lints of a display, remembered: to find them takes longer than to look up their verdicts."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from proofkit.documents import chains
from proofkit.documents.chains import Step
from proofkit.documents.events import Formulas
from proofkit.documents.lints import Lint, lints, parsed
from proofkit.documents.texts import spell
from proofkit.errors import ReadError
from proofkit.notation import Macros, tokenize
from proofkit.notation.tokens import MAX_CHARACTERS
from proofkit.work import Desk, digest, storable


class Cut(NamedTuple):
    steps: tuple[Step, ...]  # without their tokens, which `full_steps` gives
    lints: tuple[Lint, ...]
    texts: tuple[str, ...]  # of each step, as `spelled` gives it; empty where that must be tried again
    is_expanded: bool  # or else the fault is in some of the steps, and each is to be expanded alone


def cut(display: Formulas, desk: Desk) -> Cut:
    written, at = display.source.text[display.start : display.end], display.start
    read = "".join([token.text for token in display.tokens])
    key = digest("display", written, read, display.environment, _digest(display.macros))
    steps, found, texts, is_expanded = desk.remembered(key, lambda: _from_its_start(display))
    return Cut(
        tuple(_moved(step, at) for step in steps),
        tuple(Lint(display.source, rule, said, at + start, at + end, text) for rule, said, start, end, text in found),
        texts,
        is_expanded,
    )


def full_steps(display: Formulas) -> tuple[list[Step], bool]:
    """With their tokens; and whether the macros are expanded."""
    tokens, steps = parsed(display, display.tokens)
    if tokens or len(display.tokens) > MAX_CHARACTERS:
        return steps, True
    return chains.steps(display.tokens, display.environment), False


def spelled(text: str, macros: Macros) -> str:
    """With its macros expanded. Raises ReadError."""
    return spell(tokenize(text, macros))


def _text(step: Step, macros: Macros) -> str:
    try:
        return spelled(step.text, macros) if step.left else ""  # or else it goes on from the display before
    except ReadError:
        return ""


def _from_its_start(display: Formulas) -> tuple[Any, ...]:
    (steps, is_expanded), at = full_steps(display), display.start
    return (
        tuple(replace(_moved(step, -at), left_tokens=(), right_tokens=()) for step in steps),
        tuple((lint.rule, lint.message, lint.start - at, lint.end - at, lint.text) for lint in lints(display)),
        tuple(_text(step, Macros() if is_expanded else display.macros) for step in steps),
        is_expanded,
    )


def _moved(step: Step, by: int) -> Step:
    return replace(step, offset=step.offset + by, start=step.start + by, end=step.end + by)


@lru_cache(maxsize=64)
def _digest(macros: Macros) -> str:
    return digest(macros.table)


storable(Step)
