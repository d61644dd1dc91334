"""Bound a sum of monotone terms by an integral."""

from contextlib import suppress
from fractions import Fraction

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, detach, function_of, need
from proofkit.tactics.descent import balanced, restate
from proofkit.tactics.leaves import by_scalar, outer_binders
from proofkit.tactics.matching import replace
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.ratios import rational
from proofkit.tactics.side import side
from proofkit.terms import REAL, App, Bind, Num, Term, Var, app, bind, fresh, opened, substitute, subterms
from proofkit.terms.build import ONE, add, contains, div, head, le, mul, operands, sub

_LAWS = {True: "sum_below_potential", False: "sum_above_potential"}


def by_integral(context: Context, goal: Term) -> Fact | None:
    if head(goal) not in ("le", "lt"):
        return None
    for view in dict.fromkeys([goal, balanced(context, goal)]):
        for place, each in enumerate(operands(view)):
            for total in filter(_is_formula, outer_binders(each)):
                with suppress(StuckError):
                    fact = _estimated(context, view, total, above=place == 0)
                    return fact if view == goal else restate(context, fact, goal)
    return None


def is_about_formulas(goal: Term) -> bool:
    """Whether it has sums, and the terms of each are given outright."""
    return bool(binders := outer_binders(goal)) and all(map(_is_formula, binders))


def _is_formula(total: Bind) -> bool:
    numbers = all(variable.type == REAL for variable in total.free) and not contains(total.body, "expect", "sup")
    return total.kind == "sum" and head(total.domain or total) == "range" and numbers


def _estimated(context: Context, goal: Term, total: Bind, above: bool) -> Fact:
    """Each term is set against the integral over the unit interval before or after it."""
    (k, body), (a, b) = opened(total), operands(total.domain or total)
    integral, following = _antiderivative(body, k), add(k, ONE)
    inside = context.assume(le(a, k)).assume(le(following, b))
    rule = context.laws[_LAWS[above]]
    # A potential, and the place of the term and the two ends of the interval in one step of it.
    for potential, at, low in (
        (integral, following, k),
        (add(integral, body), k, k),
        (substitute(integral, {k: following}), following, following),
    ):
        law = rule.at(a=a, b=b, f=function_of(total), g=bind("lambda", k, None, potential))
        premises, bound = operands(detach(law, 3, lambda premise: side(context, premise)).prop)
        step = operands(operands(kernel.instantiate(kernel.assume(premises), k).prop)[1])[1]
        rest = replace(goal, total, operands(bound)[above])
        if not (inside.likely(step) and context.likely(rest)):
            continue
        with suppress(StuckError), context.session.budget.half():
            piece = _one_step(inside, body, integral, k, at, low, above)
            fact = need(restate(inside, piece, step) or by_scalar(inside.derive(piece), step, 0))
            each = kernel.generalize(k, kernel.discharge(le(a, k), kernel.discharge(le(following, b), fact)))
            estimate = chain(detach(law, 3, lambda premise: side(context, premise)), each)
            return need(by_scalar(context.derive(estimate, need(by_scalar(context, rest, 1))), goal, 0))
    raise StuckError


def _one_step(context: Context, body: Term, integral: Term, k: Var, at: Term, low: Term, above: bool) -> Fact:
    """The term at one end of [low, low + 1] against the integral. The other end is made a variable."""
    x, high = fresh(Var("x")), add(low, ONE)
    (start, end), other = ((low, x), high) if at == low else ((x, high), low)
    area = sub(substitute(integral, {k: end}), substitute(integral, {k: start}))
    rectangle = mul(substitute(body, {k: at}), sub(end, start))
    limits = le(low, x), le(x, high)
    between = context.assume(limits[0]).assume(limits[1])
    fact = need(by_scalar(between, le(rectangle, area) if above else le(area, rectangle), 1))
    fact = kernel.specialize(kernel.discharge(limits[0], kernel.discharge(limits[1], fact)), {x: other})
    return detach(fact, 2, kernel.decide)


def _antiderivative(body: Term, k: Var) -> Term:
    """A guess at an antiderivative, for a term that is a power or an exponential of some part times its slope."""
    term = _with_powers(body)
    parts = (part for part in dict.fromkeys(subterms(term)) if k in part.free)
    for part in sorted(parts, key=lambda part: part.size):
        with suppress(StuckError, KernelError):
            scaled = div(term, kernel.derivative(part, k).slope)
            for shape in (mul(part, scaled), app("log", part), scaled):
                with suppress(StuckError):
                    if k not in (factor := rational(div(term, kernel.derivative(shape, k).slope))).free:
                        return rational(mul(factor, shape))
    raise StuckError


def _with_powers(term: Term) -> Term:
    """The slope of a power is a multiple of it, which that of a root is not as written."""
    if not isinstance(term, App):
        return term
    args = map(_with_powers, term.args)
    return app("pow", *args, Num(Fraction(1, 2))) if term.op == "sqrt" else app(term.op, *args)
