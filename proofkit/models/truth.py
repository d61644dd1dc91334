"""Three-valued truth, and the three ways in which an evaluation ends without a value."""

from collections.abc import Iterable

Truth = bool | None  # None: the formula has a truth value, but the arithmetic cannot tell which


class NoValue(Exception):
    """An evaluation stopped. These never leave the package."""


class Undefined(NoValue):
    """The term certainly has no value in this model."""


class Undecided(NoValue):
    """It is not known what the value is, or whether there is one. Finer arithmetic may tell."""


class Exhausted(NoValue):
    """The evaluation would take more work than is allowed."""


def certain(truth: Truth) -> bool:
    if truth is None:
        raise Undecided
    return truth


def negation(truth: Truth) -> Truth:
    return None if truth is None else not truth


def every(truths: Iterable[Truth]) -> Truth:
    result: Truth = True
    for truth in truths:
        if truth is False:
            return False
        if truth is None:
            result = None
    return result


def some(truths: Iterable[Truth]) -> Truth:
    return negation(every(map(negation, truths)))
