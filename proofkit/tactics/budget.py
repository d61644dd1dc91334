"""A limit on search, counted in work so that a verdict does not depend on the machine's load."""

from __future__ import annotations

import time


class ExhaustedError(Exception):
    """The search has used its budget."""


class Budget:
    """One unit is about a millisecond of an idle machine. The clock is only a stop behind the count."""

    def __init__(self, units: float = 4000, seconds: float = 15) -> None:
        self.left = units
        self._deadline = time.monotonic() + seconds

    def spend(self, units: float = 1) -> None:
        self.left -= units
        if self.left < 0 or time.monotonic() > self._deadline:
            raise ExhaustedError
