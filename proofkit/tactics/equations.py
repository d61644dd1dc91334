"""Hypotheses such as E[X_i] = μ and Var(X) = σ², turned into rules of the normal form."""

from __future__ import annotations

from contextlib import suppress

from proofkit import kernel
from proofkit.axioms import sampled_indices
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, need, operands, right
from proofkit.tactics.leaves import outer_binders
from proofkit.tactics.matching import head
from proofkit.tactics.normal import normalize
from proofkit.tactics.polynomial import expand, rank, scale, term_of, total
from proofkit.tactics.rules import Rule, StuckError
from proofkit.tactics.side import ring
from proofkit.terms import REAL, subterms
from proofkit.terms.build import ONE, eq, mul, sub


def with_equations(context: Context) -> Context:
    """The context in which each equation about an expectation rewrites the largest one that it mentions."""
    if context.oriented is None:
        oriented = context
        for fact in context.facts:
            with suppress(StuckError, KernelError):
                oriented = oriented.rewriting(_orient(oriented, fact))
        context.oriented = oriented.oriented = oriented
    return context.oriented


def _orient(context: Context, fact: Fact) -> Rule:
    if head(fact.prop) not in ("forall", "eq") or not any(head(term) == "expect" for term in subterms(fact.prop)):
        raise StuckError
    rule = context.rule(fact)
    if head(rule.conclusion) != "eq" or operands(rule.conclusion)[0].type != REAL or not outer_binders(rule.conclusion):
        raise StuckError
    premises = (*rule.premises, *sampled_indices(rule.conclusion))
    inside, equation = context.add(*map(kernel.assume, premises)), chain(rule.fact, *map(kernel.assume, rule.premises))
    difference = normalize(inside, sub(*kernel.sides(equation)))
    polynomial = expand(right(difference))
    alone = [m[0][0] for m in polynomial if len(m) == 1 and m[0][1] == 1 and head(m[0][0]) == "expect"]
    atom = max(alone, key=rank, default=None)
    if atom is None:
        raise StuckError
    number = polynomial[((atom, 1),)]
    value = term_of(total([scale(polynomial, -1 / number), {((atom, 1),): number / number}]))
    if any(term == atom for term in subterms(value)):
        raise StuckError
    split = ring(inside, right(difference), mul(term_of({(): number}), sub(atom, value)))
    solved = need(kernel.decide(eq(atom, value), [equation, difference, split]))
    for premise in reversed(premises):
        solved = kernel.discharge(premise, solved)
    oriented = Rule("", rule.variables, frozenset(), premises, eq(atom, value), solved)
    # The law of an entry of an iid sample does not depend on its index, so the first will do.
    return oriented.partly({v: ONE for v in rule.variables if v not in atom.free and v.type == REAL}, ())
