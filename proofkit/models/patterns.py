"""Recognise the shapes of terms that say which values matter."""

from collections.abc import Iterator
from typing import NamedTuple

from proofkit.terms import REAL, App, Bind, Bound, Term, Var, mentions, parts
from proofkit.terms.build import conjuncts, spine


class Limits(NamedTuple):
    """What the guard of a quantifier says about its variable, in terms that do not mention it."""

    whole: bool
    lows: list[Term]
    highs: list[Term]
    within: Term | None  # a set that it belongs to, or is a subset of


def guards(binder: Bind) -> list[Term]:
    """Conditions outside which an instance does not matter, with the binder's variable as `Bound(0)`."""
    if binder.kind == "sup":
        return conjuncts(binder.domain.body) if isinstance(binder.domain, Bind) else []
    if binder.kind == "exists":
        return conjuncts(binder.body)
    found, body = [], binder.body
    while isinstance(body, App) and body.op == "implies":
        found += conjuncts(body.args[0])
        body = body.args[1]
    return found


def limits(binder: Bind) -> Limits:
    whole, lows, highs, within = False, [], [], None
    for guard in guards(binder):
        match guard:
            case App("integer", (Bound(0),)):
                whole = True
            case App("le" | "lt", (low, Bound(0))) if not mentions(low):
                lows.append(low)
            case App("le" | "lt", (Bound(0), high)) if not mentions(high):
                highs.append(high)
            case App("in", (Bound(0), members)) if not mentions(members) and binder.variable.type.name != "set":
                within = members
    return Limits(whole, lows, highs, within)


def superset(prop: Term, subset: Term) -> Term | None:
    """The C of `subset ⊂ C`, as it stands under the binder that spells the relation out."""
    match prop:
        case Bind("forall", domain, App("in", (Bound(0), members))) if domain == subset and not mentions(members):
            return members
    return None


def with_depth(term: Term, depth: int = 0) -> Iterator[tuple[Term, int]]:
    """Every subterm, with the number of binders above it."""
    yield term, depth
    for part in parts(term):
        inside = isinstance(term, Bind) and part is term.body
        yield from with_depth(part, depth + inside)


def indexed_reads(binder: Bind) -> list[tuple[Var | None, int, bool]]:
    """Where the variable serves as an index: the family (None if it is bound), the position, and whether shifted."""
    found = []
    for term, depth in with_depth(binder.body):
        head, arguments = spine(term)
        if arguments and arguments[-1].type == REAL and mentions(arguments[-1], depth):
            index = arguments[-1]
            if isinstance(index, Bound) or _is_arithmetic(index):
                found.append(
                    (head if isinstance(head, Var) else None, len(arguments) - 1, not isinstance(index, Bound))
                )
    return found


def _is_arithmetic(term: Term) -> bool:
    """Not so the x_i of f(x_i), which is a point and not an index."""
    return not (isinstance(term, App) and term.op == "apply" and term.loose) and all(map(_is_arithmetic, parts(term)))
