"""The mean of a convex function of a bounded quantity is at most that of its chord, which needs one moment only."""

from collections.abc import Iterator
from contextlib import suppress

from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import need
from proofkit.tactics.leaves import by_scalar, outer_binders
from proofkit.tactics.limits import limits
from proofkit.tactics.matching import replace
from proofkit.tactics.normal import normal_form
from proofkit.tactics.polynomial import expand, monomial_term
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import Solver, side
from proofkit.terms import REAL, Bind, Term, Var, bind, open_body, subterms
from proofkit.terms.build import ONE, add, div, head, le, lt, mul, sub


def by_chords(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """For a sum or expectation that stands inside a logarithm or the like, where no tangent can open it."""
    for binder in dict.fromkeys(outer_binders(normal_form(context, goal))):
        for bounds in _chords(context, binder):
            with suppress(StuckError):
                facts = [need(solve(context, bound)) for bound in bounds]
                if fact := by_scalar(context.derive(*facts), goal, 1):
                    return fact
    return None


def _chords(context: Context, binder: Bind) -> Iterator[list[Term]]:
    """The bound by the chord, and the limits of the moment in it."""
    if binder.kind not in ("sum", "expect"):
        return
    inside, x = context.enter(binder.variable, binder.domain)
    body = open_body(binder, x)
    factors = next(iter(expand(body)), ())
    curved = [atom for atom, power in factors if power == 1 and head(atom) in ("exp", "log", "sqrt")]
    if len(curved) != 1 or len(entries := _entries(curved[0], x)) != 1:
        return
    curve, (entry,) = curved[0], entries
    low, high = limits(inside, entry, {x})
    if low is None or high is None or not side(context, lt(low, high)):
        return
    weight = monomial_term(tuple(pair for pair in factors if pair[0] != curve))
    mass, moment = (bind(binder.kind, x, binder.domain, each) for each in (weight, mul(weight, entry)))
    start, end = (replace(curve, entry, each) for each in (low, high))
    share = div(sub(moment, mul(low, mass)), sub(high, low))
    chord = normal_form(context, add(mul(start, mass), mul(sub(end, start), share)))
    bound = le(binder, chord) if head(curve) == "exp" else le(chord, binder)
    if context.plausible(bound):
        yield [bound, le(mul(low, mass), moment), le(moment, mul(high, mass))]


def _entries(term: Term, x: Var) -> set[Term]:
    reads = {part for part in subterms(term) if head(part) == "apply" and part.type == REAL and x in part.free}
    return reads or ({x} if x.type == ONE.type else set())
