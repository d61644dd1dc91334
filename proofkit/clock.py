"""The wall clock, which stands behind the counts of work. A verdict that it has cut short must not be remembered."""

import time

stops = 0  # how often this process has found a deadline passed


def passed(deadline: float) -> bool:
    """Whether `time.monotonic()` is past the deadline. Whatever gives up for lack of time must ask this."""
    global stops
    is_late = time.monotonic() > deadline
    stops += is_late
    return is_late
