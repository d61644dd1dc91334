"""The subgoal to show when a search fails: the simplest plausible one that the step was reduced to."""

from collections.abc import Iterator

from proofkit.tactics.context import Context
from proofkit.terms import REAL, App, Bind, Num, Term, app, bind, opened, subterms
from proofkit.terms.build import ONE, ZERO, head, neg, operands, sub

_INTERNAL = ("choice", "update", "lambda")  # only proofs speak of these


def leftovers(context: Context, goal: Term) -> Iterator[tuple[Context, Term]]:
    """Subgoals that were not proved, each with its context, the simplest first."""
    found = []
    for subgoal, where in context.session.reduced.items():
        if subgoal != goal and not where.lookup(subgoal) and _is_readable(subgoal, goal):
            shown = tidy(subgoal)
            if shown != goal and where.plausible_so_far(subgoal):
                found.append((where, shown))
    yield from sorted(found, key=lambda pair: _complexity(pair[1]))


def _is_readable(subgoal: Term, goal: Term) -> bool:
    written = {head(term) for term in subterms(goal)}
    return not any(head(term) in _INTERNAL and head(term) not in written for term in subterms(subgoal))


def _complexity(prop: Term) -> int:
    return prop.size + 10 * sum(isinstance(term, Bind) and term.type == REAL for term in subterms(prop))


def tidy(term: Term) -> Term:
    """With a − b for the normal form's a + (−b), and no factor 1 or term 0."""
    if isinstance(term, Bind):
        variable, body = opened(term)
        return bind(term.kind, variable, term.domain and tidy(term.domain), tidy(body), term.form)
    if not isinstance(term, App):
        return term
    args = [tidy(arg) for arg in operands(term)]
    match term.op, args:
        case ("add", [a, App("neg", (b,))]) | ("add", [App("neg", (b,)), a]):
            return sub(a, b)
        case ("mul", [App("neg", (Num(1),)), a]):
            return neg(a)
        case ("mul" | "div", [a, unit]) | ("mul", [unit, a]) if unit == ONE:
            return a
        case ("add" | "sub", [a, zero]) if zero == ZERO:
            return a
    return app(term.op, *args, form=term.form)
