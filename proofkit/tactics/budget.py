"""A limit on search, counted in work so that a verdict does not depend on the machine's load."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager

STOP_SECONDS = 12.0


class ExhaustedError(Exception):
    """The search has used its budget."""


class Budget:
    """One unit is about a millisecond of an idle machine. The clock is only a stop behind the count."""

    def __init__(self, units: float = 6000) -> None:
        self.left = units
        self._deadline = time.monotonic() + STOP_SECONDS

    def spend(self, units: float = 1) -> None:
        self.left -= units
        if self.left < 0 or time.monotonic() > self._deadline:
            raise ExhaustedError

    @contextmanager
    def share(self, units: float) -> Iterator[None]:
        """Give up on the block once it has spent `units`, so that one way of searching cannot starve the others."""
        held = max(self.left - units, 0)
        self.left -= held
        try:
            yield
        except ExhaustedError:
            pass
        finally:
            self.left += held
        self.spend(0)
