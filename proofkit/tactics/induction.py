"""Induction on a whole number, with the hypotheses that mention it carried along."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, cut, need, operands
from proofkit.tactics.matching import head
from proofkit.tactics.polynomial import expand, term_of
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import Solver, side
from proofkit.terms import Term, Var, app, bind, substitute, subterms
from proofkit.terms.build import ONE, add, closure, free_variables, le

# Proves the goal with the given value for n, from the given assumptions and the hypotheses that mention nothing moving.
Case = Callable[[Term, Sequence[Term]], Fact]


def counting(n: Var, start: Term) -> list[Term]:
    return [app("integer", n), le(start, n)]


def induct(goal: Term, n: Var, start: Term, general: Sequence[Var], carried: Sequence[Term], case: Case) -> Fact:
    """The goal, resting on `carried`, on `counting(n, start)` and on the start's being whole."""
    counts, prop = counting(n, start), closure(general, carried, goal)

    def prove_at(value: Term, given: Sequence[Term]) -> Fact:
        moved = [substitute(hypothesis, {n: value}) for hypothesis in carried]
        fact = case(value, [*given, *moved])
        for hypothesis in reversed(moved):
            fact = kernel.discharge(hypothesis, fact)
        for variable in reversed(general):
            fact = kernel.generalize(variable, fact)
        for hypothesis in reversed(given):
            fact = kernel.discharge(hypothesis, fact)
        return fact

    base = prove_at(start, ())
    step = kernel.generalize(n, prove_at(add(n, ONE), [*counts, prop]))
    principle = kernel.induction(bind("lambda", n, None, prop), start)
    fact = kernel.instantiate(chain(principle, kernel.assume(app("integer", start)), base, step), n)
    fact = chain(fact, *map(kernel.assume, counts))
    for variable in general:
        fact = kernel.instantiate(fact, variable)
    return chain(fact, *map(kernel.assume, carried))


def by_induction(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Try each whole number that counts something in the goal, from each lower bound that is stated for it."""
    for n, start in _candidates(context, goal):
        with suppress(StuckError):
            return _attempt(context, goal, n, start, solve)
    return None


def _candidates(context: Context, goal: Term) -> Iterator[tuple[Var, Term]]:
    counted = [
        operands(term)[0 if head(term) == "factorial" else 1]
        for term in subterms(goal)
        if head(term) in ("range", "factorial", "binom", "pow")
    ]
    counted += [operands(term)[0] for term in subterms(goal) if head(term) == "binom"]
    for n in dict.fromkeys(v for term in counted for v in free_variables([term])):
        if n.type == ONE.type and side(context, app("integer", n)):
            below = [fact.prop for fact in context.facts if head(fact.prop) in ("le", "lt")]
            starts = [add(a, ONE) if head(p) == "lt" else a for p in below for a, b in [operands(p)] if b == n]
            whole = [term_of(expand(s)) for s in starts if n not in s.free and side(context, app("integer", s))]
            yield from ((n, start) for start in dict.fromkeys(whole))


def _attempt(context: Context, goal: Term, n: Var, start: Term, solve: Solver) -> Fact:
    counts = counting(n, start)
    stated = [fact.prop for fact in context.facts]
    carried = [prop for prop in stated if n in prop.free and prop not in counts and not _follows(context, counts, prop)]
    staying = [prop for prop in stated if n not in prop.free]
    outside = Context(context.session, map(kernel.assume, staying))

    def case(value: Term, given: Sequence[Term]) -> Fact:
        inside = outside.add(*map(kernel.assume, given))
        for prop in given:  # the induction hypothesis, without the premises that plainly hold
            fact = kernel.assume(prop)
            while head(fact.prop) == "implies" and (premise := side(inside, operands(fact.prop)[0])):
                fact = kernel.apply(fact, premise)
            inside = inside.add(fact) if fact.prop != prop else inside
        return need(solve(inside, substitute(goal, {n: value})))

    fact = induct(goal, n, start, (), carried, case)
    for prop in (app("integer", start), *counts, *carried, *staying):
        fact = cut(fact, need(side(context, prop))) if prop in fact.hyps else fact
    return fact


def _follows(context: Context, counts: Sequence[Term], prop: Term) -> bool:
    """Whether a hypothesis, such as one of definedness, holds for every n and so need not be carried."""
    return side(Context(context.session, map(kernel.assume, counts)), prop) is not None
