"""A limit on search, counted in work so that a verdict does not depend on the machine's load."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from proofkit.clock import passed

WORK = 2400  # for one claim
STOP_SECONDS = 8.0  # for one claim, with its hunt for a counterexample
_SEARCH_SHARE = 0.8  # of that time, so that a search which is stopped still leaves some for the hunt


class ExhaustedError(Exception):
    """The search has used its budget."""


class Clock:
    """The wall-clock stop behind the count of work."""

    def __init__(self, patience: float = 1.0) -> None:
        now, seconds = time.monotonic(), patience * STOP_SECONDS
        self.end = now + seconds
        self._end_of_search = now + _SEARCH_SHARE * seconds
        self.rang = False

    def stops_search(self) -> bool:
        self.rang = passed(self._end_of_search)
        return self.rang


class Budget:
    """One unit is about a millisecond of an idle machine. `scale` is applied to each share."""

    def __init__(self, units: float = WORK, scale: float = 1.0, clock: Clock | None = None) -> None:
        self.left = units
        self.spent = 0.0
        self.scale = scale
        self._clock = clock or Clock()
        self._review: tuple[float, Callable[[], object]] = math.inf, bool

    def review_after(self, units: float, is_futile: Callable[[], object]) -> None:
        """Once this much is spent, ask whether to give up."""
        self._review = units, is_futile

    def spend(self, units: float = 1) -> None:
        self.left -= units
        self.spent += units
        if self.spent > self._review[0]:
            is_futile, self._review = self._review[1], (math.inf, bool)
            self.left = -math.inf if is_futile() else self.left
        if self.left < 0 or self._clock.stops_search():
            raise ExhaustedError

    def half(self) -> AbstractContextManager[None]:
        """A share that leaves as much again for what comes after."""
        return self.share(self.left / 2 / self.scale)

    @contextmanager
    def share(self, units: float) -> Iterator[None]:
        """Give up on the block once it has spent `units`, so that one way of searching cannot starve the others."""
        held = max(self.left - units * self.scale, 0)
        self.left -= held
        try:
            yield
        except ExhaustedError:
            pass
        finally:
            self.left += held
        self.spend(0)
