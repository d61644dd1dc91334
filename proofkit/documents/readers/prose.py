"""Giving each formula the words around it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from proofkit.documents.events import Enter, Event, Formulas, Heading, Inline, Leave, Paragraph

Found = Event | str  # a reader passes on the plain words between its events


def with_prose(found: Iterable[Found]) -> list[Event]:
    """A paragraph break just before a display does not part it from the sentence that leads up to it."""
    events: list[Event] = []
    words: list[str] = []
    last: int | None = None  # where the formula is that the words follow
    lead = ""  # the words that ended the paragraph before, if nothing has come since
    for item in (*found, Paragraph()):
        if isinstance(item, str):
            words.append(item)
            continue
        if isinstance(item, Formulas | Inline | Paragraph | Heading | Enter | Leave):
            text, words = " ".join("".join(words).split()), []
            if last is not None and isinstance(formula := events[last], Formulas | Inline) and text:
                events[last] = replace(formula, after=text)
            is_repeated = isinstance(item, Paragraph) and not text and (not events or events[-1] == item)
            if isinstance(item, Formulas | Inline):
                last, item = len(events), replace(item, before=text or (lead if isinstance(item, Formulas) else ""))
            else:
                last = None
            if is_repeated:
                continue
            lead = text if isinstance(item, Paragraph) else ""
        events.append(item)
    return events
