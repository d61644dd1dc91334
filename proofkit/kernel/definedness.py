"""What must hold for every part of a term to have a value."""

from proofkit.errors import KernelError
from proofkit.kernel.calculus import slope_at
from proofkit.terms import App, Bind, Term, Var, app, bind, fresh, opened
from proofkit.terms.build import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    call,
    closure,
    conjunction,
    disjunction,
    implies,
    le,
    lt,
    member,
    ne,
    negate,
)
from proofkit.terms.constants import constant


def definedness(term: Term) -> list[Term]:
    """The conditions, innermost first, so that each is defined if those before it hold.

    The right side of `and`, `or` and `implies`, and each branch of `ite`, is guarded by what precedes it.
    """
    conditions: list[Term] = []
    match term:
        case App("and" | "implies", (first, second)):
            conditions = definedness(first) + _given(first, second)
        case App("or", (first, second)):
            conditions = definedness(first) + _given(negate(first), second)
        case App("ite", (test, then, otherwise)):
            conditions = definedness(test) + _given(test, then) + _given(negate(test), otherwise)
        case App("series", (function, start)):
            conditions = definedness(start) + _of_series(function, start)
        case App("derivative", (function, point)):
            conditions = definedness(point) + definedness(call(function, point)) + _smoothness(function, point)
        case App(op, args):
            conditions = [condition for arg in args for condition in definedness(arg)] + _of_operator(op, args)
        case Bind(_, domain, _):
            variable, body = opened(term)
            conditions = [] if domain is None else definedness(domain)
            conditions += [_throughout(variable, domain, condition) for condition in definedness(body)]
            conditions += _of_binder(term, variable, body)
    return list(dict.fromkeys(conditions))


def _given(guard: Term, term: Term) -> list[Term]:
    return [implies(guard, condition) for condition in definedness(term)]


def _throughout(variable: Var, domain: Term | None, prop: Term) -> Term:
    if domain is not None and domain.type.name == "function":
        return bind("forall", variable, None, implies(member(variable, domain), prop))
    return bind("forall", variable, domain, prop)


def _whole(term: Term) -> list[Term]:
    value = constant(term)
    return [] if value is not None and value.denominator == 1 else [app("integer", term)]


def _of_operator(op: str, args: tuple[Term, ...]) -> list[Term]:
    match op, args:
        case "div", (_, divisor):
            return [] if constant(divisor) else [ne(divisor, ZERO)]
        case "log", (x,):
            return [lt(ZERO, x)]
        case "sqrt", (x,):
            return [le(ZERO, x)]
        case "pow", (base, exponent):
            return _of_power(base, exponent)
        case "binom", (n, k):
            return [*_whole(n), le(ZERO, n), *_whole(k)]
        case ("factorial", (n,)) | ("power", (_, n)):
            return [*_whole(n), le(ZERO, n)]
        case "range", (low, high):
            return [*_whole(low), *_whole(high)]
        case "bernoulli", (p,):
            return [le(ZERO, p), le(p, ONE)]
    return []


def _of_series(function: Term, start: Term) -> list[Term]:
    """Each term is defined, and the partial sums of their sizes are bounded."""
    k, n, limit = (fresh(Var(name), function, start) for name in "knM")
    terms = [closure([k], [app("integer", k), le(start, k)], prop) for prop in definedness(call(function, k))]
    partial = bind("sum", k, app("range", start, n), app("abs", call(function, k)))
    return [*_whole(start), *terms, bind("exists", limit, None, closure([n], [app("integer", n)], le(partial, limit)))]


def _smoothness(function: Term, point: Term) -> list[Term]:
    try:
        return slope_at(function, point)[1]
    except KernelError:  # nothing is known of such a derivative
        return [FALSE]


def _of_power(base: Term, exponent: Term) -> list[Term]:
    value = constant(exponent)
    if value is not None and value.denominator == 1:
        return [] if value >= 0 else [ne(base, ZERO)]
    if value is not None:
        return [le(ZERO, base) if value > 0 else lt(ZERO, base)]
    whole = conjunction([app("integer", exponent), disjunction([le(ZERO, exponent), ne(base, ZERO)])])
    return [disjunction([lt(ZERO, base), conjunction([le(ZERO, base), le(ZERO, exponent)]), whole])]


def _of_binder(binder: Bind, variable: Var, body: Term) -> list[Term]:
    domain = binder.domain
    if domain is None:
        return []
    if binder.kind in ("sum", "prod"):
        return [app("finite", domain)]
    if binder.kind != "sup":
        return []
    if domain.type.name == "set":  # that it is bounded is a convention: see `logic.bounded`
        return [bind("exists", variable, domain, TRUE)]
    limit = fresh(Var("M"), binder)
    return [
        bind("exists", variable, None, member(variable, domain)),
        bind("exists", limit, None, _throughout(variable, domain, le(body, limit))),
    ]
