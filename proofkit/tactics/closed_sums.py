"""Finite sums whose terms grow by a fixed ratio, perhaps beside a binomial coefficient."""

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import function_of, need, operands
from proofkit.tactics.matching import head, replace
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar import prove_scalar
from proofkit.tactics.side import establish, introduce, is_compound, side
from proofkit.tactics.summands import Summand
from proofkit.terms import Bind, Term, app, bind, opened, substitute, subterms
from proofkit.terms.build import ONE, ZERO, eq, mul


def closed_form(context: Context, total: Bind) -> Fact:
    """An equation that gives the sum's value, by the geometric sum or the binomial theorem."""
    if total.domain is None or head(total.domain) != "range":
        raise StuckError
    (k, body), (low, high) = opened(total), operands(total.domain)
    coefficient = app("binom", high, k)
    if low != ZERO or coefficient not in subterms(body):
        return establish(context, "sum_geometric", _termwise, a=low, b=high, f=(f := function_of(total)), c=_ratio(f))
    f = bind("lambda", k, None, rest := replace(body, coefficient, ONE))
    fact = establish(context, "binomial_geometric", _termwise, n=high, f=f, c=_ratio(f))
    inside, j = context.enter(k, total.domain)
    bodies = need(_termwise(inside, substitute(eq(body, mul(coefficient, rest)), {k: j})))
    return kernel.transitive(kernel.congruent_under("sum", j, kernel.reflexive(total.domain), bodies), fact)


def _ratio(function: Term) -> Term:
    term = Summand(function)
    if term.geometric is None or term.k in term.geometric[2].free:
        raise StuckError
    return term.geometric[0]


def _termwise(context: Context, goal: Term) -> Fact | None:
    if is_compound(goal):
        return introduce(context, goal, _termwise)
    if head(goal) != "eq":
        return side(context, goal)
    return prove_scalar(goal, context.facts, context.laws, context.session.budget, 0)
