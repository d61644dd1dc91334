"""Using every core on documents in which each step may rest on those before it.

One reader goes through the documents in order, and only its verdicts count. Scouts start further on, with guesses for
the verdicts that they have passed over, and leave their answers at the desk. Where a guess was wrong the reader's
question differs from the scout's, and is asked afresh. So the results are those of a run with no scouts.
"""

import threading
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from proofkit.documents.events import Event, Formulas, Heading
from proofkit.work import Desk

_FEWEST = 6  # displays that are worth sharing out

# Reads the document of that number. Before each display it calls the function, which says whether to judge it.
Read = Callable[[int, Callable[[], bool]], object]


class _DoneError(Exception):
    """A scout has come to the end of its stretch."""


@dataclass
class _Stretch:
    """Displays are numbered through all the documents."""

    at: int
    end: int


class Scouts:
    def __init__(self, documents: Sequence[Sequence[Event]], read: Read, desk: Desk) -> None:
        self._read, self._desk = read, desk
        self._starts = list(accumulate((_displays(events) for events in documents), initial=0))
        self._headings = [
            start + count
            for start, events in zip(self._starts, documents, strict=False)
            for event, count in zip(events, accumulate(isinstance(e, Formulas) for e in events), strict=True)
            if isinstance(event, Heading)
        ]
        self.total = self._starts[-1]
        self._own = _Stretch(0, self.total)
        self._stretches = [self._own]
        self._threads: list[threading.Thread] = []
        self._lock = threading.Lock()

    def pace(self) -> bool:
        """The reader calls this before each display."""
        own = self._own
        if not self._threads and own.end - own.at >= _FEWEST:
            self._threads = [threading.Thread(target=self._scout, daemon=True) for _ in range(self._desk.widened() - 1)]
            for thread in self._threads:
                thread.start()
        if own.at == own.end:
            self._scout()
            for thread in self._threads:
                thread.join()
        own.at += 1
        return True

    @property
    def done(self) -> int:
        """How many displays have been seen by anyone."""
        return self.total - sum(max(0, each.end - each.at) for each in self._stretches)

    def recall(self) -> None:
        with self._lock:
            for stretch in self._stretches:
                stretch.end = 0

    def _scout(self) -> None:
        while stretch := self._stolen():
            with suppress(Exception):  # if it matters, the reader will meet it too
                while stretch.at < stretch.end:
                    self._explore(stretch, bisect_left(self._starts, stretch.at + 1) - 1)
            stretch.end = 0

    def _explore(self, stretch: _Stretch, document: int) -> None:
        at = self._starts[document] - 1

        def pace() -> bool:
            nonlocal at
            at += 1
            if at >= stretch.end:
                raise _DoneError
            is_due = at >= stretch.at
            stretch.at += is_due
            return is_due

        self._read(document, pace)

    def _stolen(self) -> _Stretch | None:
        """About half of the longest stretch: from the start of a document or a section, where less carries over."""
        with self._lock:
            longest = max(self._stretches, key=lambda each: each.end - each.at)
            at, end = longest.at, longest.end
            if end - at < _FEWEST:
                return None
            middle = (at + end + 1) // 2
            nearest = (
                min(cuts, key=lambda cut: abs(cut - middle), default=0) for cuts in (self._starts, self._headings)
            )
            longest.end = next((cut for cut in nearest if abs(cut - middle) <= (end - at) / 4), middle)
            self._stretches.append(_Stretch(longest.end, end))
            return self._stretches[-1]


def _displays(events: Sequence[Event]) -> int:
    return sum(isinstance(event, Formulas) for event in events)
