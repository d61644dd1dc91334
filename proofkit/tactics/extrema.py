"""Where a supremum over a condition, such as s > 0, may be attained: at a zero of the slope, or at an end."""

from contextlib import suppress

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import by_witness
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar import zeros
from proofkit.tactics.side import Solver
from proofkit.terms import REAL, Bind, Term, Var, open_body, opened, substitute
from proofkit.terms.build import ONE, ZERO, add, conjuncts, head, operands, sub


def peaks(context: Context, x: Var, condition: Term, value: Term) -> list[Term]:
    """Guesses at the x that meets the condition and makes the value largest."""
    if x.type != REAL:
        return []
    found = []
    with suppress(KernelError, StuckError):
        found = zeros(kernel.derivative(value, x).slope, x, context.facts, context.laws, context.session.budget)
    bounds = [operands(prop) for prop in conjuncts(condition) if head(prop) in ("le", "lt") and x in operands(prop)]
    ends = [end for pair in bounds for end in pair if x not in end.free]
    inner = [add(low, ONE) if high == x else sub(high, ONE) for low, high in bounds]
    return [point for point in dict.fromkeys([*found, *ends, *inner, ZERO]) if x not in point.free]


def by_peak(context: Context, goal: Bind, solve: Solver) -> Fact | None:
    """∃M ∀x: p(x) → f(x) ≤ M, with the value at a peak for M. Or ∃x: p(x), with an x at the edge of p."""
    limit, universal = opened(goal)
    if isinstance(universal, Bind) and universal.kind == "forall":
        x, body = opened(universal)
        condition, bound = operands(body) if head(body) == "implies" else (body, body)
        value = operands(bound)[0] if head(bound) == "le" else limit
        points = [] if limit in value.free else peaks(context, x, condition, value)
        guesses = [ZERO, *(substitute(value, {x: point}) for point in points)]
    else:
        guesses = peaks(context, limit, universal, ZERO)
    for guess in guesses if goal.domain is None and limit.type == REAL else ():
        if all(solve(context, each) for each in kernel.definedness(guess)) and (
            fact := solve(context, open_body(goal, guess))
        ):
            return by_witness(goal, guess, fact)
    return None
