"""Jensen's inequality and its reverse, for whatever function turns out to be convex.

To show 0 ≤ E[g] + F(E f), it is enough to show 0 ≤ g + F(E f) + λ(f − E f) at every point, for
any λ, as what was added has mean 0. The tangent's slope F′(E f) serves where F is concave, and
the slope of a chord of g where f is bounded.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.kernel.calculus import derivative
from proofkit.tactics.binders import lift
from proofkit.tactics.context import Context
from proofkit.tactics.derived import conjoin, right
from proofkit.tactics.leaves import outer_binders
from proofkit.tactics.limits import limits
from proofkit.tactics.matching import Match, replace
from proofkit.tactics.normal import normalize
from proofkit.tactics.polynomial import cancel, expand, sum_of, term_of
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import side
from proofkit.terms import REAL, Bind, Num, Term, Var, bind, fresh, open_body, substitute
from proofkit.terms.build import ONE, ZERO, add, div, head, le, lt, member, mul, neg, operands, sub
from proofkit.terms.types import set_of

_MOST_HYPOTHESES = 3


def tilts(context: Context, rest: Term, body: Term, binder: Bind, variable: Var, weight: Term) -> Iterator[Term]:
    """Terms of total 0 to add to `body`. `rest` is what stands outside binders like this one; `weight` has total 1."""
    domain = binder.domain or weight
    entries = {
        mean: sum_of(pieces) for mean in outer_binders(rest) if (pieces := lift(mean, binder.kind, domain, variable)[0])
    }
    with suppress(KernelError, StuckError):
        if entries:
            yield sum_of(mul(_slope(rest, mean), sub(f, mul(weight, mean))) for mean, f in entries.items())
    stated = dict(_stated_means(context, binder, variable))
    inside, _ = context.enter(binder.variable, binder.domain)
    for mean, f in (entries if len(entries) == 1 else stated).items():
        deviation = sub(f, mul(weight, mean))
        with suppress(StuckError):
            g, unweighted = (term_of(expand(div(t, weight))) if variable in weight.free else t for t in (f, body))
            low, high = limits(inside, g, {variable})
            if low and high and variable not in replace(unweighted, g, low).free:
                chord = div(sub(replace(unweighted, g, low), replace(unweighted, g, high)), sub(high, low))
                yield mul(term_of(cancel(expand(chord))), deviation)
        yield from (mul(neg(slope), deviation) for slope in _balancing(body, f, mul(weight, mean)) if not entries)


def _stated_means(context: Context, binder: Bind, variable: Var) -> Iterator[tuple[Term, Term]]:
    """The value and the body of each binder like this one that the normal form replaces by a hypothesis."""
    for rule in context.rewrites:
        (old, new), match = operands(rule.conclusion), Match(rule)
        if isinstance(old, Bind) and old.kind == binder.kind and old.domain and binder.domain:
            known = match.extend(old.domain, binder.domain) and match.complete and match.value(old)
            if isinstance(known, Bind) and not outer_binders(new):
                yield match.value(new), open_body(known, variable)


def weights(context: Context, binder: Bind, variable: Var) -> Iterator[Term]:
    """What a hypothesis says sums to 1 over the binder's domain."""
    yield from (body for total, body in _stated_means(context, binder, variable) if total == ONE)


def with_multipliers(context: Context, goal: Term, binder: Bind, variable: Var) -> Iterator[tuple[Term, list[Fact]]]:
    """Goals that imply this one, made by taking off multiples of hypotheses about binders like this one."""
    domain, (small, large) = binder.domain or goal, operands(goal)
    body = sum_of(lift(sub(large, small), binder.kind, domain, variable)[0])
    count = ONE if binder.kind == "expect" else bind("sum", variable, domain, ONE)
    choices: list[list[tuple[Term, Fact] | None]] = []
    stated = [fact for fact in context.facts if fact.prop in fact.hyps]
    for fact in dict.fromkeys([*stated, *_instances(context, goal)]):
        if head(fact.prop) in ("le", "lt", "eq") and operands(fact.prop)[0].type == REAL:
            slack = sub(*operands(fact.prop)[::-1])
            pieces, rest = lift(slack, binder.kind, domain, variable)
            if not pieces and outer_binders(slack):
                fact = kernel.apply(normalize(context, fact.prop), fact)
                slack = sub(*operands(fact.prop)[::-1])
                pieces, rest = lift(slack, binder.kind, domain, variable)
            multipliers = [ONE, neg(ONE)] if head(fact.prop) == "eq" else [ONE]
            if len(pieces) == 1 and head(fact.prop) == "eq":
                multipliers += _balancing(body, pieces[0], div(neg(term_of(rest)), count))
            elif len(pieces) == 1 and binder.kind == "expect":
                outside = term_of(lift(sub(large, small), binder.kind, domain, variable)[1])
                multipliers += _touching(context, binder, add(body, outside), add(pieces[0], term_of(rest)))
            options: list[tuple[Term, Fact] | None] = [(mul(m, slack), fact) for m in multipliers]
            if len(pieces) == 1 and head(fact.prop) != "eq":  # the tangent at the bound on the mean
                slopes = _balancing(body, pieces[0], div(neg(term_of(rest)), count))
                curved = (m for m in slopes if variable in term_of(expand(sub(body, mul(m, pieces[0])))).free)
                signs = ((m, side(context, le(ZERO, m))) for m in curved if variable not in m.free)
                options += [(mul(m, slack), conjoin(fact, sign)) for m, sign in signs if sign]
            choices += [[*options, None]] * bool(pieces)
    if len(choices) == 2:  # as for √(pq) ≤ (p + q)/2
        both = [each[0] for each in choices if each[0]]
        for sign in (1, -1) if all(head(fact.prop) == "eq" for _, fact in both) else (1,):
            for other in (1, -1) if head(both[1][1].prop) == "eq" else (1,):
                mean = div(add(mul(Num(sign), both[0][0]), mul(Num(other), both[1][0])), Num(2))
                yield le(add(small, mean), large), [fact for _, fact in both]
    for chosen in itertools.product(*choices[:_MOST_HYPOTHESES]):
        if taken := [each for each in chosen if each]:
            yield le(add(small, sum_of(term for term, _ in taken)), large), [fact for _, fact in taken]


def _instances(context: Context, goal: Term) -> Iterator[Fact]:
    """Hypotheses about every member of a class, at the member in hand."""
    entered = [outer.variable for outer in context.lineage() if outer.variable and outer.variable in goal.free]
    for fact, value in itertools.product(context.facts, entered):
        match fact.prop:
            case Bind("forall", domain, body) if domain and domain.type == set_of(value.type) and outer_binders(body):
                if membership := side(context, member(value, domain)):
                    yield kernel.apply(kernel.instantiate(fact, value), membership)


def _touching(context: Context, binder: Bind, gap: Term, slack: Term) -> list[Term]:
    """The multiple of a hypothesis's slack that equals the goal's gap where that slack is largest."""
    inside, variable = context.enter(binder.variable, binder.domain)
    varying = [(atom, number) for m, number in expand(slack).items() for atom, _ in m if variable in atom.free]
    if len(varying) != 1 or not (end := limits(inside, varying[0][0], {variable})[varying[0][1] > 0]):
        return []
    gap, slack = (replace(each, varying[0][0], end) for each in (gap, slack))
    if variable in gap.free or not side(context, lt(ZERO, slack)):
        return []
    return [right(normalize(context, div(gap, slack)))]


def _balancing(body: Term, piece: Term, mean: Term) -> list[Term]:
    """The slope of the body by the piece, where the piece has its mean."""
    ((monomial, number), *others) = expand(piece).items()
    if others or len(monomial) != 1 or monomial[0][1] != 1:
        return []
    atom, scale = monomial[0][0], term_of({(): number})
    try:
        return [div(replace(_slope(body, atom), atom, term_of(expand(div(mean, scale)))), scale)]
    except KernelError:  # a corner, as in max(x, 0)
        secant = div(sub(replace(body, atom, ONE), replace(body, atom, neg(ONE))), mul(Num(2), scale))
        return [secant] if secant.free <= mean.free else []
    except StuckError:
        return []


def _slope(term: Term, atom: Term) -> Term:
    variable = fresh(Var("m"))
    return term_of(
        cancel(expand(substitute(derivative(replace(term, atom, variable), variable).slope, {variable: atom})))
    )
