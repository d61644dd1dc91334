"""The prover for goals about real numbers. Anything that is not arithmetic is an unknown number to it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from flint import ctx

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.budget import Budget
from proofkit.tactics.rules import Laws
from proofkit.tactics.scalar.abstraction import Abstraction, usable, without_binders
from proofkit.tactics.scalar.goals import solve
from proofkit.tactics.scalar.inference import discharged
from proofkit.tactics.scalar.problem import Search
from proofkit.terms import Term

__all__ = ["prove_scalar"]

_WORK = (40, 2500)  # for each effort
_PRECISION = 96


def prove_scalar(goal: Term, facts: Sequence[Fact], laws: Laws, budget: Budget, effort: int) -> Fact | None:
    """The goal from the facts, or None. Effort 0 is algebra, logarithms and tangents; effort 1 adds calculus."""
    budget.spend(0.7 + len(facts) / 20)
    if fact := kernel.decide(goal, facts):
        return fact
    search, effort = Search(laws, budget, solve), min(effort, 1)
    with ctx.workprec(_PRECISION):
        known = usable(goal, facts)
        near = without_binders(goal, known)
        choices = [near, known] if len(near) < len(known) else [known]
        proofs = (search.within(_WORK[effort], partial(_abstractly, search, goal, each, effort)) for each in choices)
        return next(filter(None, proofs), None)


def _abstractly(search: Search, goal: Term, known: Sequence[Fact], effort: int) -> Fact | None:
    rename = Abstraction()
    plain = rename(goal)
    fact = search.problem(rename(each.prop) for each in known).prove(plain, effort)
    return fact and discharged(rename.restore(fact), *known)
