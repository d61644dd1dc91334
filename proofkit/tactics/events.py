"""Write the event in a probability as t ≤ Y, with all that is random in Y, which is how tail bounds state it."""

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.binders import lift
from proofkit.tactics.context import Context
from proofkit.tactics.derived import need
from proofkit.tactics.leaves import outer_binders
from proofkit.tactics.normal import normal_form, same
from proofkit.tactics.polynomial import expand, group, scale, sum_of, term_of, total
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import establish
from proofkit.terms import App, Bind, Num, Term, Var, app, bind, open_body, opened
from proofkit.terms.build import ONE, ZERO, add, div, head, le, neg, negate, operands, sub


def as_tail(context: Context, probability: Term) -> Fact:
    """`probability ≤ P(t ≤ Y)`, where a Y that is a sum, or the size of one, is written as a single Σ."""
    if not isinstance(probability, Bind) or probability.kind != "expect" or probability.domain is None:
        raise StuckError
    inside, outcome = context.enter(probability.variable, probability.domain)
    body = open_body(probability, outcome)
    match body:
        case App(
            "ite", (App("le" | "lt", (small, large)) | App("not", (App("le" | "lt", (large, small)),)), Num(1), Num(0))
        ):
            pass
        case _:
            raise StuckError
    difference = expand(sub(large, small))
    fixed = group(difference, lambda atom: outcome in atom.free).get((), {})
    t, y = term_of(scale(fixed, -1)), term_of(total([difference, scale(fixed, -1)]))
    if head(y) == "abs":
        y = app("abs", _gathered(inside, operands(y)[0], outcome))
    elif head(y) != "sup":
        y = _gathered(inside, y, outcome)
    tail = app("ite", le(t, y), ONE, ZERO)
    pointwise = need(kernel.decide(le(body, tail), [need(same(inside, sub(large, small), sub(y, t)))]))
    context.remember(kernel.generalize(outcome, pointwise, probability.domain))
    f, g = (bind("lambda", outcome, None, each) for each in (body, tail))
    return establish(context, "expect_monotone", D=probability.domain, f=f, g=g)


def complemented(goal: Term) -> Term:
    """A lower bound on the probability of a comparison, as an upper bound on that of its failing."""
    small, large = operands(goal)
    if head(goal) == "le" and isinstance(large, Bind) and large.kind == "expect" and not outer_binders(small):
        outcome, body = opened(large)
        match body:
            case App("ite", (App("le" | "lt") as event, Num(1), Num(0))):
                failing = bind("expect", outcome, large.domain, app("ite", negate(event), ONE, ZERO), large.form)
                return le(failing, term_of(expand(sub(ONE, small))))
    return goal


def two_tails(goal: Term) -> list[Term]:
    """For P(t ≤ |Y|) ≤ b: that this is at most the sum of two tails, and that each is at most b/2."""
    small, large = operands(goal) if head(goal) == "le" else (goal, goal)
    if isinstance(small, Bind) and small.kind == "expect" and not outer_binders(large):
        outcome, body = opened(small)
        match body:
            case App("ite", (App("le" | "lt" as op, (t, App("abs", (y,)))), Num(1), Num(0))):
                events = (app("ite", app(op, t, each), ONE, ZERO) for each in (y, neg(y)))
                upper, lower = (bind("expect", outcome, small.domain, event, small.form) for event in events)
                return [le(small, add(upper, lower)), *(le(tail, div(large, Num(2))) for tail in (upper, lower))]
    return []


def _gathered(context: Context, term: Term, outcome: Var) -> Term:
    sums = (atom for monomial in expand(term) for atom, _ in monomial if head(atom) == "sum" and outcome in atom.free)
    first = next(sums, None)
    if not isinstance(first, Bind) or first.domain is None:
        return term
    _, index = context.enter(first.variable, first.domain)
    pieces, rest = lift(term, "sum", first.domain, index)
    count = normal_form(context, bind("sum", index, first.domain, ONE))
    return bind("sum", index, first.domain, sum_of([*pieces, *[div(term_of(rest), count)] * bool(rest)]))
