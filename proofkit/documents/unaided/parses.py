"""The trees of a document's formulas, and the habits that they show, remembered from one run to the next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from proofkit.documents.cuts import cut
from proofkit.documents.events import Event, Formulas, Inline
from proofkit.documents.texts import expand, spell
from proofkit.errors import ReadError
from proofkit.informal import Expr, Habits, Notes
from proofkit.informal.grammar import Parsed
from proofkit.work import Desk, digest, storable


class Parses:
    def __init__(self, events: Sequence[Event], desk: Desk) -> None:
        groups = dict.fromkeys(_texts(events, desk))
        surveys = [desk.remembered(digest("survey", texts), partial(_survey, texts)) for texts in groups]
        self.habits = _united([habits for habits, _ in surveys])
        # What the document takes the probability of, or makes a case of.
        self.events = {event for _, found in surveys for event in found}
        self._desk, self._key = desk, digest(self.habits)

    def parse(self, text: str) -> Parsed:
        """Raises ReadError."""
        found = self._desk.remembered(f"{self._key} {text!a}", lambda: self._parse(text))
        if not isinstance(found, Parsed):
            raise ReadError(*found)
        return found

    def _parse(self, text: str) -> Parsed | tuple[str, str, int]:
        try:
            return Notes(habits=self.habits).parse(text)
        except ReadError as error:
            return error.reason, error.text, error.offset


def _texts(events: Sequence[Event], desk: Desk) -> Iterator[tuple[str, ...]]:
    for event in events:
        if isinstance(event, Inline):
            with suppress(ReadError):
                yield (spell(expand(event.tokens, event.macros)),)
        elif isinstance(event, Formulas) and (found := cut(event, desk)).is_expanded:
            yield tuple(step.text for step in found.steps)


def _survey(texts: Sequence[str]) -> tuple[Habits, tuple[Expr, ...]]:
    trees, plain = [], Notes()
    for text in texts:
        with suppress(ReadError):
            trees.append(plain.parse(text).tree)
    parts = (part for tree in trees for part in tree.walk())
    return Habits.of(trees), tuple(part.args[0] for part in parts if part.kind in ("indicator", "cases"))


def _united(parts: Sequence[Habits]) -> Habits:
    """A document has every habit that some formula of it shows."""
    whole: dict[str, Any] = dict(vars(Habits()))
    for part in parts:
        for name, value in vars(part).items():
            whole[name] |= value
    return Habits(**whole)


storable(Expr, Parsed)
