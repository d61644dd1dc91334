"""Replaces each derivative in a goal by what the chain rule gives."""

from contextlib import suppress

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import detach, rewrite, right
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import Solver, introduce, is_compound
from proofkit.terms import Term, subterms
from proofkit.terms.build import head, operands


def by_differentiating(context: Context, goal: Term, solve: Solver) -> Fact | None:
    found = dict.fromkeys(term for term in subterms(goal) if head(term) == "derivative")
    if found and is_compound(goal):
        return introduce(context, goal, solve)
    slopes = {}
    for term in found:
        with suppress(StuckError, KernelError):
            slopes[term] = detach(kernel.differentiate(*operands(term)), 1, lambda smooth: solve(context, smooth))
    plain = rewrite(goal, slopes)
    fact = solve(context, right(plain)) if right(plain) != goal else None
    return fact and kernel.apply(kernel.symmetric(plain), fact)
