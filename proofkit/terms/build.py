"""Short names for building and taking apart common terms."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce

from proofkit.terms.binding import app, bind, subterms
from proofkit.terms.nodes import App, Bind, Form, Num, Term, Var

ZERO, ONE = Num(0), Num(1)
TRUE, FALSE = App("true"), App("false")

add, sub, mul, div, neg = (partial(app, op) for op in ("add", "sub", "mul", "div", "neg"))
eq, le, lt, negate, implies = (partial(app, op) for op in ("eq", "le", "lt", "not", "implies"))


def ne(left: Term, right: Term) -> Term:
    return negate(eq(left, right))


def call(function: Term, *arguments: Term) -> Term:
    return reduce(partial(app, "apply"), arguments, function)


def spine(term: Term) -> tuple[Term, list[Term]]:
    """`f(a)(b)` as `f` and `[a, b]`."""
    arguments: list[Term] = []
    while isinstance(term, App) and term.op == "apply":
        arguments.insert(0, term.args[1])
        term = term.args[0]
    return term, arguments


def conjunction(props: Iterable[Term]) -> Term:
    return reduce(partial(app, "and"), list(props) or [TRUE])


def linked(links: Iterable[Term]) -> Term:
    """The conjunction of a chain's links, marked to be printed as a chain."""
    return reduce(partial(app, "and", form=Form("chain")), links)


def disjunction(props: Iterable[Term]) -> Term:
    return reduce(partial(app, "or"), list(props) or [FALSE])


def conjuncts(prop: Term) -> list[Term]:
    if isinstance(prop, App) and prop.op == "and":
        return [part for side in prop.args for part in conjuncts(side)]
    return [prop]


def member(element: Term, domain: Term | None) -> Term:
    """That `element` lies in a binder's domain, whichever kind of domain it is."""
    if domain is None:
        return TRUE
    if domain.type.name == "function":
        return call(domain, element)
    return app("in" if domain.type.name == "set" else "possible", element, domain)


def closure(variables: Sequence[Var], premises: Sequence[Term], conclusion: Term) -> Term:
    """∀ variables: premise → … → conclusion."""
    for premise in reversed(premises):
        conclusion = implies(premise, conclusion)
    for variable in reversed(variables):
        conclusion = bind("forall", variable, None, conclusion)
    return conclusion


def free_variables(terms: Iterable[Term]) -> list[Var]:
    """The free variables of the terms, in an order that is the same in every run."""
    return sorted({variable for term in terms for variable in term.free}, key=lambda v: (v.name, v.type))


def head(term: Term) -> str:
    """The operator or the kind of binder at the top of a term, if it has one."""
    return term.op if isinstance(term, App) else term.kind if isinstance(term, Bind) else ""


def operands(term: Term) -> tuple[Term, ...]:
    return term.args if isinstance(term, App) else ()


def contains(term: Term, *heads: str) -> bool:
    return any(head(part) in heads for part in subterms(term))
