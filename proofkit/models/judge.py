"""Decide what a model shows. The search only proposes models; what is reported is decided here."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from flint import ctx

from proofkit.models.evaluate import Comparison
from proofkit.models.model import Model
from proofkit.models.problem import Formula, Problem
from proofkit.models.reals import PRECISION
from proofkit.models.truth import Undecided, Undefined

# Bits, whether exact, and slowness.
_ARITHMETICS = ((PRECISION, False, 1), (256, False, 2), (256, True, 15), (2048, False, 20), (16384, False, 400))
QUICK, EXACT, FINE, FINEST = 1, 3, 4, 5  # how many of those to try
_PASSES = 8


class Status(Enum):
    TRUE, FALSE, UNDEFINED, UNKNOWN = range(4)


class Judgement(NamedTuple):
    """About a model of the hypotheses."""

    claim: Status
    comparison: Comparison | None  # the claim's last
    certain: bool  # no quantifier was merely sampled


def decide(model: Model, formula: Formula, depth: int) -> Status:
    """Evaluate in ever finer arithmetic until the truth is known."""
    status = _evaluate(model, formula)
    for bits, exact, slowness in _ARITHMETICS[1:depth]:
        if status is not Status.UNKNOWN:
            break
        saved, model.fuel = divmod(model.fuel, slowness)[::-1]
        ctx.prec, model.exact = bits, exact
        model.memo.clear()
        try:
            status = _evaluate(model, formula)
        finally:
            ctx.prec, model.exact, model.fuel = PRECISION, False, model.fuel * slowness + saved
            model.memo.clear()
    return status


def _evaluate(model: Model, formula: Formula) -> Status:
    model.spend(formula.work)
    model.comparison = None
    try:
        truth = formula.code((model,))
    except Undefined:
        return Status.UNDEFINED
    except Undecided:
        return Status.UNKNOWN
    return Status.UNKNOWN if truth is None else Status.TRUE if truth else Status.FALSE


def judge(
    problem: Problem, model: Model, depth: int, mend: Callable[[Formula], bool] | None = None
) -> Judgement | None:
    """None unless every hypothesis holds. `mend` may change cells to meet one, and says whether it did.

    A judgement comes from one whole pass in which no cell changed and nothing relied on went stale.
    """
    model.restart()
    for _ in range(_PASSES):
        model.stale = model.sampled = False
        model.memo.clear()
        changes = len(model.history)
        if not _meet(model, problem.hypotheses, mend):
            return None
        if len(model.history) > changes:
            continue
        status = decide(model, problem.claim, depth)
        comparison = model.comparison
        for members in list(model.sets):
            while switch := members.repeated():
                if mend is None:
                    return None
                model.set(switch, 0)
        if not model.stale and len(model.history) == changes:
            return Judgement(status, comparison, not model.sampled)
    return None


def _meet(model: Model, hypotheses: Sequence[Formula], mend: Callable[[Formula], bool] | None) -> bool:
    for hypothesis in hypotheses:
        while decide(model, hypothesis, EXACT) is not Status.TRUE:
            if mend is None or not mend(hypothesis):
                return False
    return True
