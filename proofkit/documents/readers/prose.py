"""Giving each formula the words around it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from proofkit.documents.events import Enter, Event, Formulas, Heading, Inline, Label, Leave, Paragraph
from proofkit.notation import Token
from proofkit.notation.tokens import MAX_CHARACTERS

Found = Event | str  # a reader passes on the plain words between its events

_LAYOUT = r"(?:[\s&~]|\\[,;! \\]|\\(?:q?quad|displaystyle|nonumber|notag)|\\(?:begin|end|label|hspace\*?)\{[^{}]*\})*"
_GOES_ON = re.compile(_LAYOUT + r"(\+|\\times|\\cdot(?!s)|-(?!.*([=<>]|\\[lg](e|t))))", re.DOTALL)
_BREAKS_OFF = re.compile(rf"((?<![_^])[+=-]|\\(times|cdot|[lg]eq?|[lg]eqslant)){_LAYOUT}$")


def with_prose(found: Iterable[Found]) -> list[Event]:
    """A paragraph break just before a display does not part it from the sentence that leads up to it."""
    events: list[Event] = []
    words: list[str] = []
    last: int | None = None  # where the formula is that the words follow
    lead = ""  # the words that ended the paragraph before, if nothing has come since
    for item in (*_balanced(found), Paragraph()):
        if isinstance(item, str):
            words.append(item)
            continue
        if isinstance(item, Formulas | Inline | Paragraph | Heading | Enter | Leave):
            text, words = " ".join("".join(words).split()), []
            if last is not None and isinstance(formula := events[last], Formulas | Inline) and text:
                events[last] = replace(formula, after=text)
            if isinstance(item, Formulas) and not text and not lead:
                item = _rejoined(events, item)
            last = len(events) if isinstance(item, Formulas | Inline) else None
            if isinstance(item, Formulas | Inline):
                item = replace(item, before=item.before or text or (lead if isinstance(item, Formulas) else ""))
            elif isinstance(item, Paragraph) and not text and (not events or events[-1] == item):
                continue
            item = Paragraph(text) if isinstance(item, Paragraph) else item
            lead = text if isinstance(item, Paragraph) else ""
        events.append(item)
    return events


def _balanced(found: Iterable[Found]) -> Iterator[Found]:
    """A theorem may begin or end in a file that is not shown. A heading at its start is its title."""
    depth, is_fresh = 0, False
    for item in found:
        is_title = is_fresh and isinstance(item, Heading)
        is_blank = isinstance(item, Label | Paragraph) or (isinstance(item, str) and not item.strip())
        is_fresh = isinstance(item, Enter) or (is_fresh and is_blank)
        if not is_title and (depth or not isinstance(item, Leave)):
            depth += isinstance(item, Enter) - isinstance(item, Leave)
            yield item
    yield from [Leave()] * depth


def _rejoined(events: list[Event], display: Formulas) -> Formulas:
    """A side that runs on into the next display would be misread in both. The first is taken out of `events`."""
    at = len(events) - 1 - (events[-1:] == [Paragraph()])
    first = events[at] if at >= 0 else None
    if not isinstance(first, Formulas) or first.source is not display.source or first.after:
        return display
    ending, beginning = ("".join(token.text for token in tokens) for tokens in (first.tokens[-40:], display.tokens))
    is_short = len(first.tokens) + len(display.tokens) < MAX_CHARACTERS // 4
    if not is_short or not (_BREAKS_OFF.search(ending) or _GOES_ON.match(beginning)):
        return display
    del events[at:]
    return replace(
        first,
        end=display.end,
        tokens=(*first.tokens, Token("\\\\", first.end, 0, first.end), *display.tokens),
        macros=display.macros,
        directives=first.directives + display.directives,
        labels=first.labels + display.labels,
    )
