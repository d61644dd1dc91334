"""Jensen's inequality and its reverse, for whatever function turns out to be convex.

To show 0 ≤ E[g] + F(E f), it is enough to show 0 ≤ g + F(E f) + λ(f − E f) at every point, for
any λ, as what was added has mean 0. The tangent's slope F′(E f) serves where F is concave, and
the slope of a chord of g where f is bounded.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import suppress

from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.kernel.calculus import derivative
from proofkit.tactics.binders import lift
from proofkit.tactics.context import Context
from proofkit.tactics.derived import operands
from proofkit.tactics.leaves import outer_binders
from proofkit.tactics.limits import limits
from proofkit.tactics.matching import head, replace
from proofkit.tactics.polynomial import cancel, expand, sum_of, term_of
from proofkit.tactics.rules import StuckError
from proofkit.terms import REAL, Bind, Term, Var, bind, fresh, substitute
from proofkit.terms.build import ONE, add, div, le, mul, neg, sub

_MOST_HYPOTHESES = 3


def tilts(context: Context, rest: Term, body: Term, binder: Bind, variable: Var, count: Term) -> Iterator[Term]:
    """Terms of mean 0 to add to `body`, where `rest` is what stands outside binders like this one."""
    domain = binder.domain or count
    entries = {b: lift(b, binder.kind, domain, variable)[0] for b in outer_binders(rest)}
    means = [mean for mean, pieces in entries.items() if pieces]
    deviations = [sub(sum_of(entries[mean]), div(mean, count)) for mean in means]
    with suppress(KernelError, StuckError):
        if means:
            yield sum_of(mul(_slope(rest, mean), each) for mean, each in zip(means, deviations, strict=True))
    with suppress(StuckError):
        if len(means) == 1:
            inside, _ = context.enter(binder.variable, binder.domain)
            f = sum_of(entries[means[0]])
            low, high = limits(inside, f, {variable})
            if low and high and variable not in replace(body, f, low).free:
                chord = div(sub(replace(body, f, low), replace(body, f, high)), sub(high, low))
                yield mul(term_of(cancel(expand(chord))), deviations[0])


def with_multipliers(context: Context, goal: Term, binder: Bind, variable: Var) -> Iterator[tuple[Term, list[Fact]]]:
    """Goals that imply this one, made by taking off multiples of hypotheses about binders like this one."""
    domain, (small, large) = binder.domain or goal, operands(goal)
    body = sum_of(lift(sub(large, small), binder.kind, domain, variable)[0])
    count = ONE if binder.kind == "expect" else bind("sum", variable, domain, ONE)
    choices: list[list[tuple[Term, Fact] | None]] = []
    for fact in context.facts:
        if fact.prop in fact.hyps and head(fact.prop) in ("le", "lt", "eq") and operands(fact.prop)[0].type == REAL:
            slack = sub(*operands(fact.prop)[::-1])
            pieces, rest = lift(slack, binder.kind, domain, variable)
            multipliers = [ONE, neg(ONE)] if head(fact.prop) == "eq" else [ONE]
            if len(pieces) == 1 and head(fact.prop) == "eq":
                multipliers += _balancing(body, pieces[0], div(neg(term_of(rest)), count))
            choices += [[*((mul(m, slack), fact) for m in multipliers), None]] * bool(pieces)
    for chosen in itertools.product(*choices[:_MOST_HYPOTHESES]):
        if taken := [each for each in chosen if each]:
            yield le(add(small, sum_of(term for term, _ in taken)), large), [fact for _, fact in taken]


def _balancing(body: Term, piece: Term, mean: Term) -> list[Term]:
    """The slope of the body by the piece, where the piece has its mean."""
    ((monomial, number), *others) = expand(piece).items()
    if others or len(monomial) != 1 or monomial[0][1] != 1:
        return []
    atom, scale = monomial[0][0], term_of({(): number})
    try:
        return [div(replace(_slope(body, atom), atom, term_of(expand(div(mean, scale)))), scale)]
    except (KernelError, StuckError):
        return []


def _slope(term: Term, atom: Term) -> Term:
    variable = fresh(Var("m"))
    return term_of(
        cancel(expand(substitute(derivative(replace(term, atom, variable), variable).slope, {variable: atom})))
    )
