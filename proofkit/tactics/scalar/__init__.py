"""The prover for goals about real numbers. Anything that is not arithmetic is an unknown number to it."""

from collections.abc import Sequence
from functools import partial

from flint import ctx

from proofkit.kernel import Fact
from proofkit.tactics.asking import decide
from proofkit.tactics.budget import Budget
from proofkit.tactics.rules import Laws
from proofkit.tactics.scalar.abstraction import Abstraction, usable, without_strangers
from proofkit.tactics.scalar.anchors import roots
from proofkit.tactics.scalar.goals import solve
from proofkit.tactics.scalar.inference import discharged
from proofkit.tactics.scalar.plain import is_plain, plainly
from proofkit.tactics.scalar.problem import Search
from proofkit.tactics.scalar.ratios import rational
from proofkit.terms import Term, Var, substitute

__all__ = ["is_plain", "plainly", "prove_scalar", "zeros"]

_WORK = (40, 1500)  # for each effort
_PRECISION = 96


def prove_scalar(goal: Term, facts: Sequence[Fact], laws: Laws, budget: Budget, effort: int) -> Fact | None:
    """The goal from the facts, or None. Effort 0 is algebra, logarithms and tangents; effort 1 adds calculus."""
    budget.spend(0.7 + len(facts) / 20)
    if fact := decide(goal, facts):
        return fact
    search, effort = Search(laws, budget, solve), min(effort, 1)
    with ctx.workprec(_PRECISION):
        known = usable(goal, facts)
        near = without_strangers(goal, known)
        choices = [near, known] if len(near) < len(known) else [known]
        proofs = (search.within(_WORK[effort], partial(_abstractly, search, goal, each, effort)) for each in choices)
        return next(filter(None, proofs), None)


def zeros(term: Term, x: Var, facts: Sequence[Fact], laws: Laws, budget: Budget) -> list[Term]:
    """Guesses, in closed form, at the x for which the term is 0."""
    rename, search = Abstraction(), Search(laws, budget, solve)
    plain, found = rename(term), list[Term]()

    def attempt() -> None:
        problem = search.problem(rename(each.prop) for each in usable(term, facts))
        found.extend(roots(problem, rational(plain), rename.names[x]))

    with ctx.workprec(_PRECISION):
        if x in rename.names:
            search.within(_WORK[0], attempt)
    return [substitute(root, {name: atom for atom, name in rename.names.items()}) for root in found]


def _abstractly(search: Search, goal: Term, known: Sequence[Fact], effort: int) -> Fact | None:
    rename = Abstraction()
    plain = rename(goal)
    fact = search.problem(rename(each.prop) for each in known).prove(plain, effort)
    return fact and discharged(rename.restore(fact), *known)
