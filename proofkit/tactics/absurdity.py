"""That the assumptions contradict each other."""

from contextlib import suppress

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.budget import ExhaustedError
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, need
from proofkit.tactics.leaves import by_scalar
from proofkit.tactics.normal import normalize
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar import prove_scalar
from proofkit.tactics.search import quickly
from proofkit.tactics.side import establish, side
from proofkit.terms import Bind, bind
from proofkit.terms.build import FALSE, ZERO, head, lt, member, negate, operands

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
        universals = [fact for fact in reversed(context.facts) if head(fact.prop) == "forall"]
        return next(filter(None, (_of_every_member(context, fact) for fact in universals[:1])), None)
    return None


def _of_every_member(context: Context, universal: Fact) -> Fact | None:
    """What is assumed of every outcome of a law, or every member of a set that has some, may hold of none."""
    if not isinstance(prop := universal.prop, Bind) or (domain := prop.domain) is None:
        return None
    inside, x = context.enter(prop.variable, domain)
    with suppress(StuckError):
        each = chain(kernel.instantiate(universal, x), kernel.assume(member(x, domain)))
        denial = need(by_scalar(inside, negate(each.prop), 0))
        never = kernel.generalize(x, need(kernel.decide(lt(ZERO, ZERO), [each, denial])), domain)
        binder, law = ("expect", "D") if domain.type.name == "law" else ("sum", "S")
        nothing = bind("lambda", x, None, ZERO)
        positive = establish(context.derive(never), f"{binder}_positive", side, f=nothing, **{law: domain})
        return kernel.decide(FALSE, [positive, normalize(context, operands(positive.prop)[1])])
    return None
