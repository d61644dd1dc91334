"""Lines of a source file with a part underlined, as a compiler shows them."""

import unicodedata
from collections.abc import Iterable, Iterator

lazy from proofkit.documents.events import Source

_WIDEST = 160  # characters of a line
_MOST_LINES = 8
_TAB = 4


def printable(text: str) -> str:
    """A user's text must not be able to move the cursor, or to start a line of its own."""
    return "".join(c if c.isprintable() or c == "\u3000" else " " for c in text)


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _window(text: str, focus: int) -> range:
    start = max(0, min(focus - _WIDEST // 2, len(text) - _WIDEST))
    return range(start, min(len(text), start + _WIDEST))


def shown(text: str, focus: int, marked: range = range(0), caret: range = range(0)) -> tuple[str, str]:
    """The part of a line around `focus`, and the marks to print under it."""
    window = _window(text, focus)
    line, marks = ("…", " ") if window.start else ("", "")
    for at in window:
        piece = " " * (_TAB - len(marks) % _TAB) if text[at] == "\t" else printable(text[at])
        line += piece
        marks += ("^" if at in caret else "~" if at in marked else " ") * sum(map(_width, piece))
    return line.rstrip() + "…" * (window.stop < len(text)), marks.rstrip()


def excerpt(source: Source, spans: Iterable[tuple[int, int]], caret: tuple[int, int]) -> Iterator[str]:
    """On each line the marks reach from the first of the spans to the last."""
    reach: dict[int, tuple[int, int, int]] = {}  # the start of each line, and of its marks, and their end
    for start, end in (*spans, caret):
        while start < end:
            number, text = source.line(start), source.line_text(start)
            first = start - source.column(start) + 1
            low, high = max(start - first, len(text) - len(text.lstrip())), min(end - first, len(text))
            _, old_low, old_high = reach.get(number, (first, low, high))
            reach[number] = first, min(low, old_low), max(high, old_high)
            start = first + len(text) + 1
    numbers, focal = sorted(reach), source.line(caret[0])
    half = _MOST_LINES // 2 - 1
    kept = {*numbers[:half], focal, *numbers[-half:]} if len(numbers) > _MOST_LINES else set(numbers)
    gutter, previous = len(str(max(numbers, default=0))), min(numbers, default=0) - 1
    for number in sorted(kept & reach.keys()):
        first, low, high = reach[number]
        pointed = range(caret[0] - first, caret[1] - first)
        line, marks = shown(
            source.line_text(first), pointed.start if number == focal else low, range(low, high), pointed
        )
        if number > previous + 1:
            yield f"  {'':{gutter}} :"
        yield f"  {number:{gutter}} | {line}"
        yield f"  {'':{gutter}} | {marks}"
        previous = number
