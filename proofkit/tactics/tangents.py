"""Jensen's inequality and its reverse, for whatever function turns out to be convex.

To show 0 ≤ E[g] + F(E f), it is enough to show 0 ≤ g + F(E f) + λ(f − E f) at every point, for
any λ, as what was added has mean 0. The tangent's slope F′(E f) serves where F is concave, and
the slope of a chord of g where f is bounded.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from proofkit.errors import KernelError
from proofkit.kernel.calculus import derivative
from proofkit.tactics.context import Context
from proofkit.tactics.leaves import outer_binders
from proofkit.tactics.limits import limits
from proofkit.tactics.matching import replace
from proofkit.tactics.polynomial import cancel, expand, sum_of, term_of
from proofkit.tactics.rules import StuckError
from proofkit.terms import Bind, Term, Var, fresh, open_body, substitute
from proofkit.terms.build import div, mul, sub


def tilts(context: Context, rest: Term, body: Term, binder: Bind, variable: Var, count: Term) -> Iterator[Term]:
    """Terms of mean 0 to add to `body`, where `rest` is what stands outside binders like this one."""
    means = [b for b in dict.fromkeys(outer_binders(rest)) if (b.kind, b.domain) == (binder.kind, binder.domain)]
    deviations = [sub(open_body(mean, variable), div(mean, count)) for mean in means]
    with suppress(KernelError, StuckError):
        if means:
            yield sum_of(mul(_slope(rest, mean), each) for mean, each in zip(means, deviations, strict=True))
    with suppress(StuckError):
        if len(means) == 1:
            inside, _ = context.enter(binder.variable, binder.domain)
            f = open_body(means[0], variable)
            low, high = limits(inside, f, {variable})
            if low and high and variable not in replace(body, f, low).free:
                chord = div(sub(replace(body, f, low), replace(body, f, high)), sub(high, low))
                yield mul(term_of(cancel(expand(chord))), deviations[0])


def _slope(term: Term, atom: Term) -> Term:
    variable = fresh(Var("m"))
    return term_of(
        cancel(expand(substitute(derivative(replace(term, atom, variable), variable).slope, {variable: atom})))
    )
