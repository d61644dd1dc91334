"""Binders as terms. A range that the author leaves out is an unknown set, and a law that is left out an unknown law."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from proofkit.errors import KernelError
from proofkit.informal import arrays, propositions
from proofkit.informal.arrays import Value, type_of, unknown, valued
from proofkit.informal.chance import OUTCOME, coordinate
from proofkit.informal.operators import EVENT
from proofkit.informal.shapes import NUMBER
from proofkit.informal.spelling import spell
from proofkit.informal.tree import DOTS, INFINITY, Expr, letter, node, number
from proofkit.kernel.calculus import slope_at
from proofkit.terms import REAL, App, Bind, Form, Num, Term, Type, Var, app, bind, fresh, law_of, set_of, substitute
from proofkit.terms import opened as opened_term
from proofkit.terms.build import ONE, TRUE, ZERO, add, div, le, mul, neg, sub
from proofkit.terms.constants import constant
lazy from proofkit.informal.meaning import Meaning, Place

_FINITE = "A sum whose range is not written out is taken to be finite."
_WHOLE = "The limits of a sum are whole numbers in their usual order."
_BOOLE = (7, 32, 12, 32, 7)  # these weights on five even points integrate a polynomial of degree 5 exactly


def value(m: Meaning, tree: Expr, at: Place) -> Value:
    if tree.kind in ("mean", "variance"):
        return _moment(m, tree, at)
    if tree.kind == "derivative":
        return _derivative(m, tree, at)
    kind, domain = tree.text, tree.args[1]
    variable, inside = opened(m, tree, at)
    body = m.value(tree.args[2], inside)
    is_infinite = domain.kind == "range" and domain.args[1] == INFINITY
    if kind == "int":
        return _integral(m, tree, at, variable, body)
    if kind == "sum" and is_infinite and domain.args[0] != node("neg", INFINITY):
        start = m.number(domain.args[0], at)
        return body.map(lambda term: app("series", bind("lambda", variable, None, term), start))
    if kind == "sum":
        over = members(m, tree, at)
        return body.map(lambda term: bind(kind, variable, over, term))
    if body.shape is NUMBER and kind in ("prod", "sup", "max") and not (is_infinite and kind == "prod"):
        over = members(m, tree, at)
        return valued(bind("prod" if kind == "prod" else "sup", variable, over, body.at(), Form(kind)))
    if body.shape is NUMBER and kind in ("inf", "min"):
        return valued(app("neg", bind("sup", variable, members(m, tree, at), neg(body.at())), form=Form(kind)))
    shape = m.shapes.of(tree)
    name, silent = _label(m, tree, at)
    function = bind("lambda", variable, None, body.term)
    return valued(unknown(rf"\mathrm{{{kind}}}_{{{name}}}", [function, *silent], type_of(shape)), shape)


def opened(m: Meaning, tree: Expr, at: Place) -> tuple[Var, Place]:
    name = coordinate(tree)
    is_index = tree.kind == "bind" and tree.args[1].kind == "range"
    variable = fresh(Var(name) if is_index else m.variable(name))
    held = {part: each for part, each in at.held.items() if tree.kind != "bind" or name not in part.letters}
    return variable, replace(at, held=held).binding(name, variable)


def _label(m: Meaning, tree: Expr, at: Place) -> tuple[str, list[Term]]:
    """A name for the binder's domain, and the variables that it depends on."""
    variable, domain = tree.args[:2]
    if domain.kind == "any":
        return variable.text, []
    anonymous = domain.rewritten(lambda part: letter(r"\cdot") if part == variable and domain.kind == "where" else None)
    return ", ".join(map(spell, anonymous.args)), m.silent(sorted(anonymous.letters), at)


def condition(m: Meaning, tree: Expr, inside: Place) -> Term:
    """What the domain says of the variable."""
    variable, domain = tree.args[:2]
    if domain.kind == "in":
        return propositions.membership(m, variable, domain.args[0], inside)
    return propositions.proposition(m, domain.args[0], inside) if domain.kind == "where" else TRUE


def set_named(m: Meaning, container: Expr, at: Place, type_: Type) -> Term:
    if container.kind == "symbol":
        return m.named(container, at, type_)
    return unknown(spell(container), m.silent(sorted(container.letters), at), type_)


def whole_range(m: Meaning, low: Expr, high: Expr, at: Place) -> Term:
    ends = [m.number(low, at), m.number(high, at)]
    bound = set(at.bound.values())
    for tree, end in zip((low, high), ends, strict=True):
        parts = [term.args[0] if term.kind == "neg" else term for term in tree.args] if tree.kind == "add" else []
        for whole in (end, *(m.number(part, at) for part in parts if part.kind == "symbol")):
            if whole.free and not whole.free & bound:
                m.grant(app("integer", whole), _WHOLE)
    if (ends[0].free or ends[1].free) and not (ends[0].free | ends[1].free) & bound:
        m.grant(le(ends[0], ends[1] if high.kind != "add" else add(ends[1], ONE)), _WHOLE)
    return app("range", *ends)


def members(m: Meaning, tree: Expr, at: Place) -> Term:
    """The set that a sum, product or supremum ranges over."""
    domain, is_finite = tree.args[1], tree.text in ("sum", "prod")
    variable, inside = opened(m, tree, at)
    type_ = set_of(variable.type)
    container = domain.args[0] if domain.kind == "in" else None
    if domain.kind == "range" and not any(INFINITY in end.walk() for end in domain.args):
        return whole_range(m, domain.args[0], domain.args[1], at)
    if container and container.kind == "tuple" and container.text == r"\{\}" and DOTS not in container.args:
        listed = [m.argument(each, at) for each in container.args]
        if all(each.type == variable.type for each in listed):
            return app("literal", *listed)
    is_filtered = domain.kind == "where" and is_finite
    if container and not propositions.is_explicit(container):
        over = set_named(m, container, at, type_)
    else:
        name, silent = _label(m, tree.having(tree.args[0], Expr("any")) if is_filtered else tree, at)
        over = unknown(rf"\mathrm{{range}}({name})", silent, type_)
        if not is_filtered and (guard := condition(m, tree, inside)) != TRUE:
            m.grant(bind("forall", variable, over, guard))
    if is_finite:
        m.grant(app("finite", over), _FINITE)
    elif tree.text not in ("forall", "exists", "bigcup", "bigcap"):
        m.grant(bind("exists", variable, over, TRUE))
        if domain.kind == "any" or (container and container.text == r"\mathbb{R}"):
            _grant_points(m, tree.args[0].text, over)
    return bind("filter", variable, over, condition(m, tree, inside)) if is_filtered else over


def _grant_points(m: Meaning, name: str, over: Term) -> None:
    """The points x*, x_t and x̂ are among those that `\\min_x` ranges over."""
    variant = re.compile(rf"(\\(hat|bar|tilde)\{{)?{re.escape(name)}\}}?('|\^\*)?")
    for tree in m.trees:
        for point in dict.fromkeys(part for part in tree.walk() if part.kind == "symbol" and not part.is_called):
            if variant.fullmatch(point.text) and point.letters <= tree.letters:
                term = m.argument(point, m.top)
                if set_of(term.type) == over.type:
                    m.grant(app("in", term, over), f"${spell(point)}$ is one of the values that ${name}$ ranges over.")


def _moment(m: Meaning, tree: Expr, at: Place) -> Value:
    over, law, given, body = tree.args
    if len(given.args) == 1 and body.kind == "indicator" and all(map(_is_named_event, (*given.args, *body.args))):
        both, condition_ = node("logic", *body.args, *given.args, text=r"\land"), given.args[0]
        parts = [tree.having(over, law, node("given"), node("indicator", each)) for each in (both, condition_)]
        return m.value(node("div", *parts), at)
    if tree.kind == body.kind == "mean" and not (over.args or given.args or body.args[0].args):  # the tower law
        return m.value(body.having(over, law, given, body.args[3]), at)
    variable, inside = opened(m, tree, at)
    known = {part: m.value(part, at) for part in given.args if part.kind == "symbol" and part not in over.args}
    values = m.value(body, replace(inside, held={**inside.held, **known}))
    stated = [m.argument(part, at) for part in (*law.args, *given.args)]
    silent = (
        [] if law.args else [at.bound[name] for name in sorted(over.letters) if name in at.bound and name != OUTCOME]
    )
    owner = "" if law.args and len(over.args) == 1 else coordinate(tree).removeprefix(OUTCOME)
    name = f"{OUTCOME}P{':' * bool(owner)}{owner}" + "|" * bool(given.args) + "~" * bool(law.args)
    distribution = unknown(name, [*stated, *silent], law_of(variable.type))

    def mean(term: Term) -> Term:
        return bind("expect", variable, distribution, term)

    if tree.kind == "mean":
        return values.map(mean)
    term = arrays.as_shape(values, NUMBER).at()
    return valued(mean(app("pow", sub(term, mean(term)), Num(2))))


def _is_named_event(tree: Expr) -> bool:
    if tree.kind in ("operation", "power"):
        return all(map(_is_named_event, tree.args[: 1 if tree.kind == "power" else 2]))
    return tree.kind == "symbol" and bool(EVENT.fullmatch(tree.key)) and not re.search(r"mathcal|[XYZ]", tree.text)


def _integral(m: Meaning, tree: Expr, at: Place, variable: Var, body: Value) -> Value:
    """Any integral is an expectation under some law, of the integrand times some weight."""
    domain = tree.args[1]
    is_proper = domain.kind == "range" and not any(INFINITY in end.walk() for end in domain.args)
    ends = [m.number(end, at) for end in domain.args] if domain.kind == "range" else []
    name, silent = ("", ends) if ends else _label(m, tree, at)
    law = unknown(f"{OUTCOME}P:d{name}", silent, law_of(variable.type))
    weight = unknown(rf"\mathrm{{d}}_{{{name}}}", [*silent, variable], REAL)
    low, high = map(constant, ends) if is_proper else (0, 0)
    weight = app("abs", weight) if low is not None and high is not None and low <= high else weight

    def integrated(term: Term) -> Term:
        if is_proper and variable.type == REAL and _degree(term, variable) < len(_BOOLE) + 1:
            width = sub(ends[1], ends[0])
            points = [add(ends[0], mul(Num(Fraction(k, 4)), width)) for k in range(len(_BOOLE))]
            values = [mul(Num(w), substitute(term, {variable: x})) for w, x in zip(_BOOLE, points, strict=True)]
            return mul(div(width, Num(sum(_BOOLE))), reduce(add, values)) if variable in term.free else mul(width, term)
        return bind("expect", variable, law, mul(term, weight))

    return body.map(integrated)


def _degree(term: Term, variable: Var) -> float:
    """An upper bound, and infinity if the term is not a polynomial."""
    if variable not in term.free or term == variable:
        return term == variable
    match term:
        case App("add" | "sub" | "neg", args):
            return max(_degree(arg, variable) for arg in args)
        case App("mul", args):
            return sum(_degree(arg, variable) for arg in args)
        case App("div", (top, bottom)) if variable not in bottom.free:
            return _degree(top, variable)
        case App("pow", (base, Num(power))) if power.denominator == 1 and power > 0:
            return _degree(base, variable) * int(power)
    return float("inf")


def _derivative(m: Meaning, tree: Expr, at: Place) -> Value:
    """A partial derivative: letters that are not seen to depend on the variable are constants."""
    target, body = tree.args
    point = m.value(target, at)
    variable = fresh(Var(target.text, type_of(point.shape)))
    inside = replace(at, held={**at.held, target: valued(variable, point.shape)}).binding(coordinate(tree), variable)
    rest = body.rewritten(lambda part: number(0) if part == target else None)
    rebound = (part.args[0].letters for part in body.walk() if part.kind in ("bind", "mean", "variance"))
    if not target.is_letter and (target.text in rest.letters or any(own & target.letters for own in rebound)):
        # θ_k beside θ_j may or may not be the variable.
        inside = inside.binding(target.text, variable)
    values = m.value(body, inside)
    if point.shape is NUMBER:
        return values.map(lambda term: _slope(term, variable, point.at()))
    return valued(unknown(r"\nabla", [bind("lambda", variable, None, values.term), point.term], REAL))


def _slope(term: Term, variable: Var, point: Term) -> Term:
    """The kernel's derivative where it has one. Otherwise it is only known to be linear."""
    function = bind("lambda", variable, None, term)
    with suppress(KernelError):
        return slope_at(function, point)[0]
    match term:
        case App("add" | "sub" | "neg" as op, args):
            return app(op, *(_slope(arg, variable, point) for arg in args))
        case App("mul", (factor, rest)) if variable not in factor.free:
            return mul(factor, _slope(rest, variable, point))
        case App("mul" | "div" as op, (rest, factor)) if variable not in factor.free:
            return app(op, _slope(rest, variable, point), factor)
        case Bind("sum", Term() as over, _) if variable not in over.free:
            index, summand = opened_term(term)
            return bind("sum", index, over, _slope(summand, variable, point))
    return unknown(r"\partial", [function, point], REAL) if variable in term.free else ZERO
