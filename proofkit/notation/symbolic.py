"""SymPy expressions in and out. SymPy is imported on first use, and no text is ever evaluated."""

import operator
import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

lazy import sympy
lazy from sympy.concrete.gosper import gosper_term
lazy from sympy.core.function import AppliedUndef

from proofkit.errors import ReadError, TermError
from proofkit.notation.context import Context, Entry
from proofkit.notation.functions import FUNCTIONS, expand
from proofkit.notation.lexicon import LETTERS
from proofkit.notation.printer import Printer
from proofkit.notation.tree import subscripted
from proofkit.notation.usage import looks_like_function
from proofkit.terms import (
    REAL,
    VECTOR,
    App,
    Bind,
    Form,
    Num,
    Term,
    Var,
    app,
    bind,
    fresh,
    function,
    opened,
    stem,
    substitute,
)
from proofkit.terms.build import FALSE, ONE, TRUE, add, call, div, free_variables, mul, ne, neg, sub

# Core operators that are one SymPy class, by that class's name.
_CLASSES = {
    "exp": "exp", "log": "log", "abs": "Abs", "min": "Min", "max": "Max", "floor": "floor", "ceil": "ceiling",
    "binom": "binomial", "factorial": "factorial", "not": "Not", "and": "And", "or": "Or", "implies": "Implies",
    "eq": "Equality", "le": "LessThan", "lt": "StrictLessThan", "sin": "sin",
}  # fmt: skip
_OPERATORS = {name: op for op, name in _CLASSES.items()} | {"Equivalent": "eq"}
_REVERSED = {"GreaterThan": "le", "StrictGreaterThan": "lt"}
_BINDERS = {"Sum": "sum", "Product": "prod"}


def _name(text: str) -> str:
    """The LaTeX name of a SymPy symbol. Different symbols get different names."""
    match = re.fullmatch(r"(\\?[A-Za-z][A-Za-z0-9]*)(?:_([A-Za-z0-9]+))?", text)
    if not match or (text.startswith("\\") and match.group(1) not in LETTERS):
        raise ReadError(f"the SymPy name `{text}` has no LaTeX form; use letters and digits, with at most one `_`")
    word, label = match.groups()
    if word in ("e", "pi", r"\pi"):  # these are variables here, not the constants
        word = r"\mathit{" + (word if word == "e" else r"\pi") + "}"
    elif word == "lamda" or "\\" + word in LETTERS:
        word = r"\lambda" if word == "lamda" else "\\" + word
    elif len(word) > 1 and word not in LETTERS:
        word = rf"\mathit{{{word}}}"
    return subscripted(word, label if label.isdigit() else rf"\mathrm{{{label}}}") if label else word


def unknowns(expr: Any) -> set[Any]:
    """The symbols, the entries of families and the values of undefined functions in it."""
    if isinstance(expr, sympy.Symbol | sympy.Idx):
        return {expr}
    is_value = isinstance(expr, sympy.Indexed | AppliedUndef)
    return {expr}.union(*map(unknowns, arguments(expr))) if is_value else set().union(*map(unknowns, expr.args))


def arguments(unknown: Any) -> tuple[Any, ...]:
    if isinstance(unknown, sympy.Indexed):
        return tuple(unknown.indices)
    return tuple(unknown.args) if isinstance(unknown, AppliedUndef) else ()


def head_of(unknown: Any) -> Any:
    """The family or function of which it is a value, or else itself."""
    if isinstance(unknown, sympy.Indexed):
        return unknown.base
    return unknown.func if isinstance(unknown, AppliedUndef) else unknown


def name_of(unknown: Any) -> str:
    return _name(str(head_of(unknown).name))


def require_distinct_names(exprs: Iterable[Any]) -> None:
    """SymPy tells apart things that are written alike, such as two symbols `x` with different flags."""
    found = {each for expr in exprs for each in unknowns(expr)}
    heads = {head_of(each): name_of(each) for each in found}
    families = {name_of(each) for each in found if isinstance(each, sympy.Indexed)}
    for name, count in Counter(heads.values()).items():
        if count > 1 or ("_" in name and name.partition("_")[0] in families):
            raise ReadError(f"two different SymPy objects would both be written `{name}`; rename one")


def _number(value: Fraction) -> Term:
    size = Num(abs(value.numerator))
    term = size if value.denominator == 1 else div(size, Num(value.denominator))
    return neg(term) if value < 0 else term


def _term(expr: Any) -> Term:
    kind = type(expr).__name__
    if kind == "Indexed" or isinstance(expr, AppliedUndef):  # first, since a user's function may be called `Pi`
        head: Term = Var(name_of(expr), reduce(lambda result, _: function(REAL, result), arguments(expr)[1:], VECTOR))
        for arg in arguments(expr):
            head = app("apply", head, _term(arg), form=Form("index" if kind == "Indexed" else "call"))
        return head
    if expr.is_Rational:
        return _number(Fraction(int(expr.p), int(expr.q)))
    if expr.is_Float:  # the decimal that the user typed, not the nearest binary fraction
        if sympy.Float(str(expr), precision=expr._prec) != expr:
            raise ReadError(f"the float near {expr} is no short decimal; write it with `sympy.Rational`")
        value = Fraction(str(expr))
        return neg(Num(-value)) if value < 0 else Num(value)
    if kind in ("Symbol", "Idx"):
        return Var(_name(str(expr.name)))
    constants = {"Exp1": app("exp", ONE), "Pi": App("pi"), "BooleanTrue": TRUE, "BooleanFalse": FALSE}
    if kind in constants:
        return constants[kind]
    if kind in _BINDERS:
        body = _term(expr.function)
        for index, low, high in expr.limits:
            variable = Var(_name(str(index.name)))
            if (kind, type(high).__name__) == ("Sum", "Infinity"):
                body = app("series", bind("lambda", variable, None, body), _term(low))
            else:
                body = _between(_BINDERS[kind], variable, low, high, body)
        return body
    if kind == "Derivative" and expr.derivative_count == 1 and isinstance(point := _term(expr.variables[0]), Var):
        return app("derivative", bind("lambda", point, None, _term(expr.expr)), point)
    if kind == "Piecewise" and type(expr.args[-1].cond).__name__ == "BooleanTrue":
        rest = _term(expr.args[-1].expr)
        return reduce(lambda other, row: app("ite", _term(row.cond), _term(row.expr), other), expr.args[-2::-1], rest)
    return _compound(expr, kind)


def _between(kind: str, index: Var, low: Any, high: Any, body: Term) -> Term:
    """Where the limits are reversed, SymPy's sum is not empty: it is minus the sum of what lies between them."""
    forward = bind(kind, index, app("range", _term(low), _term(high)), body)
    if (high - low + 1).is_nonnegative:
        return forward
    skipped = bind(kind, index, app("range", _term(high + 1), _term(low - 1)), body)
    backward = neg(skipped) if kind == "sum" else div(ONE, skipped)
    return app("ite", app("le", _term(low - 1), _term(high)), forward, backward)


def _compound(expr: Any, kind: str) -> Term:
    if kind == "Mul":
        return _product(expr.args)
    known = ("Add", "Pow", "Unequality", *_OPERATORS, *_REVERSED, *FUNCTIONS)
    if kind not in known:
        raise ReadError(f"SymPy's `{kind}` is not read; write the claim in LaTeX, or without it")
    parts = [_term(arg) for arg in expr.args]
    if kind == "Add":
        return reduce(lambda a, b: sub(a, b.args[0]) if isinstance(b, App) and b.op == "neg" else add(a, b), parts)
    if kind == "Pow":
        if parts[1] == div(ONE, Num(2)):
            return app("sqrt", parts[0])
        return div(ONE, parts[0]) if parts[1] == neg(ONE) else app("pow", *parts)
    if kind in _REVERSED:
        return app(_REVERSED[kind], *parts[::-1], form=Form("reversed"))
    if kind == "Unequality":
        return ne(*parts)
    if kind in FUNCTIONS:
        return reduce(div, [expand(kind, part) for part in parts])  # log(x, b) has two
    if kind == "Equivalent" and len(parts) > 2:
        raise ReadError("`Equivalent` is read with two arguments only; state each pair")
    op = _OPERATORS[kind]
    return reduce(lambda a, b: app(op, a, b), parts) if len(parts) > 1 else app(op, *parts)


def _product(factors: Iterable[Any]) -> Term:
    above: list[Term] = []
    below: list[Term] = []
    negative = False
    for factor in factors:
        if factor.is_Rational:
            negative ^= factor.p < 0
            above += [Num(abs(int(factor.p)))] * (abs(factor.p) != 1)
            below += [Num(int(factor.q))] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp.is_negative:
            below.append(
                _term(factor.base if factor.exp == -1 else factor.func(factor.base, -factor.exp, evaluate=False))
            )
        else:
            above.append(_term(factor))
    term = reduce(mul, above or [ONE])
    term = div(term, reduce(mul, below)) if below else term
    return neg(term) if negative else term


def from_sympy(expr: Any) -> str:
    """LaTeX that the reader reads with the same meaning."""
    if isinstance(expr, bool):
        raise ReadError(f"Python has already made this `{expr}`; write `Eq(a, b)` or `Ne(a, b)` for `==` or `!=`")
    if not isinstance(expr, sympy.Basic):
        raise ReadError(f"expected LaTeX or a SymPy expression, not a Python `{type(expr).__name__}`")
    require_distinct_names([expr])
    try:
        term = _term(expr)
    except TermError as error:
        raise ReadError(f"the SymPy expression is not about real numbers: {error}") from None
    # Subscripts never read as products, so unknown functions are printed as families.
    families = {stem(v): (Entry(v, v, 9),) for v in term.free if v.type != REAL and not looks_like_function(v.name)}
    return Printer(Context(families), term).text(term)


def antidifference(term: Term, index: Var) -> Term | None:
    """A proposal for g with g(k + 1) − g(k) = term and no constant part, by Gosper's algorithm."""
    names = {variable: Var(f"x_{n}") for n, variable in enumerate(free_variables([index, term]))}
    try:
        expr, k = to_sympy(substitute(term, names)), to_sympy(names[index])
        if (multiple := gosper_term(expr, k)) is None:
            return None
        total = multiple * expr
        found = _term(
            sympy.factor(
                sympy.apart(total, k).as_independent(k, as_Add=True)[1] if total.is_rational_function(k) else total
            )
        )
    except Exception:  # SymPy has many ways to give up, and a proposal may be lost
        return None
    return substitute(found, {Var(_name(new.name)): old for old, new in names.items()})


_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
_ARITHMETIC |= {"pow": operator.pow}


def to_sympy(term: Term) -> Any:
    """The term as SymPy has it. SymPy simplifies as it builds (x/x is 1), so this is for proposals, not proofs."""
    match term:
        case Num(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Var(name) if term.type == REAL:
            return sympy.Symbol(name.removeprefix("\\") if name in LETTERS else name, real=True)
        case App("true" | "false" | "pi" as op):
            return getattr(sympy, op)
        case App("apply"):
            head: Term = term
            given: list[Term] = []
            while isinstance(head, App) and head.op == "apply":
                given.insert(0, head.args[1])
                head = head.args[0]
            if isinstance(head, Var):
                return sympy.Function(head.name.removeprefix("\\"), real=True)(*map(to_sympy, given))
        case App(op, args) if op in (*_ARITHMETIC, *_CLASSES, "neg", "sqrt", "ite", "integer"):
            return _operation(sympy, op, [to_sympy(arg) for arg in args], args[0].type == REAL)
        case App("series", (terms, low)):
            variable, index = fresh(Var("k")), sympy.Dummy("k", integer=True)
            summand = to_sympy(call(terms, variable)).xreplace({to_sympy(variable): index})
            return sympy.Sum(summand, (index, to_sympy(low), sympy.oo))
        case App("derivative", (formula, Var() as point)) if point not in formula.free:
            return sympy.Derivative(to_sympy(call(formula, point)), to_sympy(point))
        case Bind("sum" | "prod" as kind, App("range", (low, high)), _):
            variable, body = opened(term)
            index = sympy.Dummy(stem(variable), integer=True)
            summand = to_sympy(body).xreplace({to_sympy(variable): index})
            return (sympy.Sum if kind == "sum" else sympy.Product)(summand, (index, to_sympy(low), to_sympy(high)))
    raise TermError(f"SymPy has no form for `{Printer(Context(), term).text(term)}`")


def _operation(sympy: Any, op: str, args: list[Any], numeric: bool) -> Any:
    try:
        if op in _ARITHMETIC:
            return _ARITHMETIC[op](*args)
        if op == "neg":
            return -args[0]
        if op == "ite":
            return sympy.Piecewise((args[1], args[0]), (args[2], True))
        if op == "integer":
            return sympy.Contains(args[0], sympy.S.Integers)
        return getattr(sympy, "Equivalent" if op == "eq" and not numeric else _CLASSES.get(op, op))(*args)
    except (TypeError, ValueError) as error:  # as when it compares 1/0
        raise TermError(f"SymPy refuses this `{op}`: {error}") from None
