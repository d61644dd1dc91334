"""Finite sums whose terms grow by a fixed ratio, perhaps beside a binomial coefficient."""

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import function_of, need, right
from proofkit.tactics.ground import Grounding
from proofkit.tactics.matching import replace
from proofkit.tactics.polynomial import expand, monomial_term, without
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar import prove_scalar
from proofkit.tactics.side import establish, introduce, is_compound, side
from proofkit.tactics.summands import Summand
from proofkit.terms import Bind, Term, Var, app, bind, open_body, opened, subterms
from proofkit.terms.build import ONE, ZERO, eq, head, operands


def closed_form(context: Context, total: Bind) -> Fact:
    """An equation that gives the sum's value, by the geometric sum or the binomial theorem."""
    if total.domain is None or head(total.domain) != "range":
        raise StuckError
    (k, body), (low, high) = opened(total), operands(total.domain)
    coefficient = app("binom", high, k)
    if low != ZERO or coefficient not in subterms(body):
        return establish(context, "sum_geometric", termwise, a=low, b=high, f=(f := function_of(total)), c=_ratio(f))
    rest = replace(body, coefficient, ONE)
    fact = _binomial_sum(context, k, high, rest)
    inside, j = context.enter(k, total.domain)
    if not isinstance(written := kernel.sides(fact)[0], Bind):
        raise StuckError
    bodies = need(termwise(inside, eq(open_body(total, j), open_body(written, j))))
    return kernel.transitive(kernel.congruent_under("sum", j, kernel.reflexive(total.domain), bodies), fact)


def _binomial_sum(context: Context, k: Var, n: Term, rest: Term) -> Fact:
    """The value of Σ C(n, k) · rest. A factor k is absorbed into the row above."""
    terms = expand(rest)
    if len(terms) == 1 and (k, 1) in (monomial := next(iter(terms))):
        f = bind("lambda", k, None, monomial_term(without(monomial, (k, 1)), terms[monomial]))
        fact = establish(context, "binomial_times_index", n=n, f=f)
        shorter = operands(right(fact))[1]
        value = closed_form(context, shorter) if isinstance(shorter, Bind) else kernel.reflexive(shorter)
        return kernel.transitive(fact, kernel.congruent("mul", [kernel.reflexive(n), value]))
    f = bind("lambda", k, None, rest)
    return establish(context, "binomial_geometric", termwise, n=n, f=f, c=_ratio(f) if k in rest.free else ONE)


def _ratio(function: Term) -> Term:
    term = Summand(function)
    if term.geometric is None or term.k in term.geometric[2].free:
        raise StuckError
    return term.geometric[0]


def termwise(context: Context, goal: Term) -> Fact | None:
    if is_compound(goal):
        return introduce(context, goal, termwise)
    if head(goal) != "eq" and ((fact := side(context, goal)) or head(goal) != "le"):
        return fact
    return prove_scalar(goal, _instances(context, goal), context.laws, context.session.budget, 0)


def _instances(context: Context, goal: Term) -> list[Fact]:
    grounding = Grounding(context, goal)
    for _ in range(2):
        grounding.grow()
    return grounding.facts
