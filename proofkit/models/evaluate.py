"""Compile a term to a closure that gives its value in a model."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from flint import fmpq

from proofkit.errors import TermError
from proofkit.models import binders, reals
from proofkit.models.binders import Code, Env
from proofkit.models.domains import distinct, equality, is_outcome
from proofkit.models.model import SHARED
from proofkit.models.reals import Real
from proofkit.models.series import compile_series
from proofkit.models.slopes import compile_derivative
from proofkit.models.truth import Truth, Undecided, Undefined, certain, negation
from proofkit.models.values import RADEMACHER, Finite, Generic, Power, Product, Range, Value, same_real
from proofkit.terms import BOOL, REAL, App, Bind, Bound, Num, Term, Var

_ARITHMETIC: dict[str, Callable[..., Real]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
}
_RELATIONS = {"le": reals.at_most, "lt": reals.below, "eq": same_real}


class Comparison(NamedTuple):
    """One evaluation of `left op right`, kept so that the search can work on it."""

    op: str
    left: Code
    right: Code
    env: Env
    values: tuple[Real, Real]
    work: int


def compile_term(term: Term, report: bool = False) -> Code:
    """A closure that takes the model followed by the values of the enclosing binders' variables.

    With `report`, each comparison whose failure would count against the formula leaves itself in
    `model.comparison`.
    """
    match term:
        case Num(value):
            number = value.numerator if value.denominator == 1 else fmpq(value.numerator, value.denominator)
            return lambda env: number
        case Bound(index):
            return operator.itemgetter(-1 - index)
        case Var():
            return _variable(term)
        case Bind():
            return binders.compile_binder(term, compile_term, report)
        case App(op, args) if op in _RELATIONS:
            return _relation(op, args[0], args[1], report)
        case App("and" | "or" | "implies" as op, (left, right)):
            return _connective(op, compile_term(left, report and op != "implies"), compile_term(right, report))
        case App("series", (function, start)):
            return compile_series(function, compile_term(start), compile_term)
        case App("derivative", (function, point)):
            return compile_derivative(function, compile_term(point), compile_term)
        case App(op, args):
            return _operator(term, [compile_term(arg) for arg in args])
    raise TermError(f"{term!r} is not a term")


def _variable(variable: Var) -> Code:
    # Hashing a term is slow, so the node is looked up once for each model.
    owner = get = None

    def value(env: Env) -> Value:
        nonlocal owner, get
        if env[0] is not owner or get is None:
            owner, get = env[0], env[0].root(variable).get
        return get()

    return value


def _relation(op: str, left: Term, right: Term, report: bool) -> Code:
    a, b, type_ = compile_term(left), compile_term(right), left.type
    if left == right:  # balls could not tell

        def reflexive(env: Env) -> bool:
            a(env)
            return op != "lt"

        return reflexive
    if type_ == BOOL:
        return lambda env: _iff(a(env), b(env))
    if type_ != REAL:
        return lambda env: equality(env[0], type_)(a(env), b(env))
    holds, work = _RELATIONS[op], binders.cost(left) + binders.cost(right) if report else 0

    def compare(env: Env) -> Truth:
        x, y = a(env), b(env)
        if type(x) is Generic or type(y) is Generic:
            return same_real(x, y) if op == "eq" else None
        if report:
            env[0].comparison = Comparison(op, a, b, env, (x, y), work)
        return holds(x, y)

    return compare


def _iff(p: Truth, q: Truth) -> Truth:
    return None if p is None or q is None else p == q


def _connective(op: str, left: Code, right: Code) -> Code:
    stops_at, result = op == "or", op != "and"

    def connect(env: Env) -> Truth:
        first = left(env)
        if first is stops_at:
            return result
        if first is not None:
            return right(env)  # type: ignore[no-any-return]
        try:
            return result if right(env) is result else None
        except Undefined:
            raise Undecided from None  # the guard may well have excluded this

    return connect


def _operator(term: App, args: list[Code]) -> Code:
    op = term.op
    if op in reals.ROUNDED:
        return _call(reals.ROUNDED[op], [*args, lambda env: env[0].exact])
    if op == "apply":
        function, argument = args
        if term.args[1].type == BOOL:
            return lambda env: function(env)(certain(argument(env)))
        return lambda env: function(env)(argument(env))
    if op == "ite":
        condition, then, otherwise = args
        return lambda env: then(env) if certain(condition(env)) else otherwise(env)
    if op != "not":
        args = [binders.settled(code, arg.type) for code, arg in zip(args, term.args, strict=True)]
    plain = _ARITHMETIC.get(op) or reals.RATIONAL.get(op) or _PLAIN.get(op)
    return _call(plain, args) if plain else _typed(term, args)


def _call(function: Callable[..., Value], args: list[Code]) -> Code:
    match args:
        case [a]:
            return lambda env: function(a(env))
        case [a, b]:
            return lambda env: function(a(env), b(env))
        case [a, b, c]:
            return lambda env: function(a(env), b(env), c(env))
    return lambda env: function()


def _typed(term: App, args: list[Code]) -> Code:
    """The operators that need the model, mostly to compare values."""
    type_ = term.args[0].type
    if term.op == "literal":
        return lambda env: distinct(env[0], type_, [arg(env) for arg in args])
    if term.op == "possible":
        return lambda env: is_outcome(env[0], type_, args[0](env), args[1](env))
    if term.op == "product":
        return lambda env: Product(args[0](env), lambda index: env[0].note_index(SHARED, index))

    def update(env: Env) -> Value:
        function, place, value = (arg(env) for arg in args)
        same = equality(env[0], type_.args[0])
        return lambda x: value if certain(same(x, place)) else function(x)

    return update


def _bernoulli(p: Real) -> Finite:
    weights = (1 - p, p)
    signs = [reals.known_sign(weight) for weight in weights]
    if min(signs) < 0:
        raise Undefined
    return Finite((0, 1), weights) if min(signs) else Finite((signs[1],), (1,))


_PLAIN: dict[str, Callable[..., Value]] = {
    "true": lambda: True,
    "false": lambda: False,
    "not": negation,
    "integer": lambda x: None if type(x) is Generic else reals.is_whole(x),
    "in": lambda x, members: members.contains(x),
    "finite": lambda members: True,
    "sampled": lambda index: True,
    "range": Range,
    "power": Power,
    "rademacher": lambda: RADEMACHER,
    "bernoulli": _bernoulli,
}
