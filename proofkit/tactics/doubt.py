"""A closer look, by the numeric checker, at each subgoal that has cost much. Most of those are false."""

from collections.abc import Callable
from dataclasses import dataclass

from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.terms import Term

_PATIENCE = 30  # the work on a subgoal before the closer look


class _RefutedError(Exception):
    """Abandons all the work below the subgoal that proved false."""


@dataclass(eq=False)
class _Doubt:
    context: Context
    goal: Term
    start: float

    def __call__(self) -> None:
        if self.context.session.budget.spent - self.start > _PATIENCE and not self.context.likely(self.goal):
            raise _RefutedError(self)


def doubting(context: Context, goal: Term, attempt: Callable[[], Fact | None]) -> Fact | None:
    """The attempt's result. It is given up if, when a subgoal of its own begins, the goal is found to be false."""
    session = context.session
    for earlier in session.doubts[1:]:  # the outermost has had a test
        earlier()
    session.doubts.append(doubt := _Doubt(context, goal, session.budget.spent))
    try:
        return attempt()
    except _RefutedError as error:
        if error.args[0] is not doubt:
            raise
        return None
    finally:
        session.doubts.pop()
