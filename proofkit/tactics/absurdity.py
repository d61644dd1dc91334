"""That the assumptions contradict each other."""

from contextlib import suppress

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.budget import ExhaustedError
from proofkit.tactics.context import Context
from proofkit.tactics.matching import head
from proofkit.tactics.scalar import prove_scalar
from proofkit.tactics.search import quickly
from proofkit.terms.build import FALSE, negate

_SUSPECTS = 4


def absurdity(context: Context) -> Fact | None:
    """Failing plain logic, one of the latest assumptions may be shown false from the others."""
    if fact := quickly(context, FALSE):
        return fact
    suspects = [fact for fact in reversed(context.facts) if head(fact.prop) in ("le", "lt", "not")]
    with suppress(ExhaustedError):
        for suspect in suspects[:_SUSPECTS]:
            others = [fact for fact in context.facts if fact.prop != suspect.prop]
            if denial := prove_scalar(negate(suspect.prop), others, context.laws, context.session.budget, 0):
                return kernel.decide(FALSE, [suspect, denial])
    return None
