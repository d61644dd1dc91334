"""Binding, opening and substitution. What these functions return has no β- or η-redex."""

import itertools
from collections.abc import Callable, Iterator, Mapping

from proofkit.errors import TermError
from proofkit.terms.nodes import PLAIN, App, Bind, Bound, Form, Term, Var
from proofkit.terms.types import Type, substitute_type

_serial = itertools.count(1)


def fresh(like: Var, *apart_from: Term) -> Var:
    """A new variable, named as `like` is and then `#` and a number. It is certain not to occur in the given terms."""
    while True:
        variable = Var(f"{stem(like)}#{next(_serial)}", like.type, like.form)
        if not any(variable in term.free for term in apart_from):
            return variable


def stem(variable: Var) -> str:
    """The name without what `fresh` added."""
    name, mark, number = variable.name.rpartition("#")
    return name if mark and number.isdigit() else variable.name


def app(op: str, *args: Term, form: Form = PLAIN) -> Term:
    """`op(args)`. A λ that is applied is evaluated."""
    term = App(op, args, form)
    if op == "apply" and isinstance(args[0], Bind) and args[0].kind == "lambda":
        return open_body(args[0], args[1])
    return term


def bind(kind: str, variable: Var, domain: Term | None, body: Term, form: Form = PLAIN) -> Term:
    """Bind `variable` in `body`, though not in `domain`."""
    closed = _replace(body, lambda t, _: variable in t.free, lambda t, depth: Bound(depth, t.type, t.form))
    return _binder(kind, variable, domain, closed, form)


def open_body(binder: Bind, value: Term) -> Term:
    """The binder's body with `value` for its variable."""
    if value.type != binder.variable.type:
        raise TermError(f"`{stem(binder.variable)}` has type {binder.variable.type}, not {value.type}")

    def put(term: Term, depth: int) -> Term:
        if isinstance(term, Bound) and term.index > depth:
            return Bound(term.index - 1, term.type, term.form)
        if term.type != value.type:
            raise TermError("a bound variable does not have its binder's type")
        return _shift(value, depth)

    return _replace(binder.body, _escapes, put)


def opened(binder: Bind) -> tuple[Var, Term]:
    """A fresh variable, and the binder's body in terms of it."""
    variable = fresh(binder.variable, binder)
    return variable, open_body(binder, variable)


def substitute(term: Term, values: Mapping[Var, Term]) -> Term:
    """Replace free variables, all at once."""
    for variable, value in values.items():
        if variable.type != value.type:
            raise TermError(f"`{stem(variable)}` has type {variable.type}, not {value.type}")
    by_term: dict[Term, Term] = dict(values.items())
    return _replace(term, lambda t, _: not t.free.isdisjoint(values), lambda t, depth: _shift(by_term[t], depth))


def substitute_types(term: Term, values: Mapping[Type, Type]) -> Term:
    """Replace type variables throughout."""
    match term:
        case Var(name):
            return Var(name, substitute_type(term.type, values), term.form)
        case Bound(index):
            return Bound(index, substitute_type(term.type, values), term.form)
        case App(op, args):
            return App(op, tuple(substitute_types(arg, values) for arg in args), term.form)
        case Bind(kind, domain, body):
            variable = Var(term.variable.name, substitute_type(term.variable.type, values), term.variable.form)
            domain = None if domain is None else substitute_types(domain, values)
            return Bind(kind, variable, domain, substitute_types(body, values), term.form)
    return term


def parts(term: Term) -> tuple[Term, ...]:
    """The immediate subterms. The body of a binder is given as it is stored."""
    if isinstance(term, App):
        return term.args
    if isinstance(term, Bind):
        return (term.body,) if term.domain is None else (term.domain, term.body)
    return ()


def map_parts(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with each of its `parts` changed. Unlike the other functions here, it reduces no redex that results."""
    if isinstance(term, App):
        return App(term.op, tuple(map(change, term.args)), term.form)
    if isinstance(term, Bind):
        return Bind(term.kind, term.variable, term.domain and change(term.domain), change(term.body), term.form)
    return term


def subterms(term: Term) -> Iterator[Term]:
    """Every subterm, outermost first. Those that mention an enclosing binder's variable have `loose > 0`."""
    pending = [term]
    while pending:
        term = pending.pop()
        yield term
        pending.extend(reversed(parts(term)))


def mentions(term: Term, index: int = 0) -> bool:
    """Whether the variable of the binder `index` levels above `term` occurs in it."""
    if term.loose <= index:
        return False
    if isinstance(term, Bind):
        return mentions(term.body, index + 1) or (term.domain is not None and mentions(term.domain, index))
    return term.index == index if isinstance(term, Bound) else any(mentions(part, index) for part in parts(term))


def _binder(kind: str, variable: Var, domain: Term | None, body: Term, form: Form) -> Term:
    term = Bind(kind, variable, domain, body, form)
    if kind == "lambda":
        match body:
            case App("apply", (inner, Bound(0))) if not mentions(inner) and inner.type == term.type:
                return _shift(inner, -1)
    return term


def _escapes(term: Term, depth: int) -> bool:
    return term.loose > depth


def _shift(term: Term, by: int) -> Term:
    if not by or not term.loose:
        return term
    return _replace(term, _escapes, lambda t, _: Bound(t.loose - 1 + by, t.type, t.form))


def _replace(term: Term, affected: Callable[[Term, int], bool], put: Callable[[Term, int], Term]) -> Term:
    """Rebuild `term` with `put` for each affected leaf. Both functions are told how many binders lie above."""

    def visit(term: Term, depth: int) -> Term:
        if not affected(term, depth):
            return term
        if isinstance(term, App):
            return app(term.op, *[visit(arg, depth) for arg in term.args], form=term.form)
        if isinstance(term, Bind):
            domain = None if term.domain is None else visit(term.domain, depth)
            return _binder(term.kind, term.variable, domain, visit(term.body, depth + 1), term.form)
        return put(term, depth)

    return visit(term, 0)
