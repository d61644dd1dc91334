"""Proof by cases."""

from collections.abc import Callable, Sequence

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.asking import decide
from proofkit.tactics.derived import need
from proofkit.tactics.scalar.inference import opposite
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.signs import side
from proofkit.terms import Term
from proofkit.terms.build import ZERO, eq, le, lt


def by_cases(
    problem: Problem, goal: Term, cases: Sequence[Term], prove: Callable[[Problem, Term], Fact | None]
) -> Fact:
    """The goal from its proof in each case, where the cases plainly cover all that the hypotheses allow."""
    facts = []
    for case in cases:
        excluded = side(problem, opposite(case))
        facts.append(excluded or kernel.discharge(case, need(prove(problem.assuming(case), case))))
    problem.search.spend(1 + goal.size / 100)
    return need(decide(goal, facts) or decide(goal, [*facts, *problem.facts]))


def in_each(problem: Problem, goal: Term, cases: Sequence[Term], effort: int) -> Fact | None:
    if not problem.given.isdisjoint(cases):
        return None
    return by_cases(problem, goal, cases, lambda inside, _: inside.prove(goal, effort))


def sign_cases(term: Term, pivot: Term = ZERO) -> list[Term]:
    return [lt(pivot, term), lt(term, pivot), eq(term, pivot)]


def either_side(term: Term, pivot: Term = ZERO) -> list[Term]:
    return [le(pivot, term), le(term, pivot)]
