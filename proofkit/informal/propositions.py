"""Relations, memberships and events as terms."""

from functools import reduce

from proofkit.errors import ReadError
from proofkit.informal import arrays, binding
from proofkit.informal.shapes import MATRIX, NUMBER
from proofkit.informal.spelling import spell
from proofkit.informal.tree import DOTS, INFINITY, Expr, counted, node
from proofkit.terms import BOOL, Form, Term, app, bind, set_of
from proofkit.terms.build import TRUE, ZERO, conjunction, disjunction, eq, implies, le, lt, negate
lazy from proofkit.informal.meaning import Meaning, Place

_ORDERS = {r"\le": ("le", ""), "<": ("lt", ""), r"\ge": ("le", "reversed"), ">": ("lt", "reversed")}
_EQUALS = ("=", ":=", "=:", r"\doteq")
_CONNECTIVES = {r"\land": "and", r"\lor": "or", r"\implies": "implies", r"\iff": "eq", r"\cap": "and", r"\cup": "or"}
_OPTIMIZERS = {"argmin": 1, "arginf": 1, "argmax": -1, "argsup": -1}
_REALS = r"\mathbb{R}"


def claim(m: Meaning, tree: Expr) -> Term:
    """Two objectives have the same optimizers if they order the points alike, so that is what is claimed of them."""
    sides = tree.args if tree.kind == "relation" and tree.text == "=" else ()
    if not sides or not all(side.kind == "bind" and side.text in _OPTIMIZERS for side in sides):
        return proposition(m, tree, m.top)
    if sides[0].args[:2] != sides[1].args[:2]:
        return proposition(m, tree, m.top)
    (x, at_x), (y, at_y) = (binding.opened(m, sides[0], m.top) for _ in range(2))
    ends = [[m.number(side.args[2], at) for at in (at_x, at_y)][:: _OPTIMIZERS[side.text]] for side in sides]
    return bind("forall", x, None, bind("forall", y, None, eq(le(*ends[0]), le(*ends[1]))))


def proposition(m: Meaning, tree: Expr, at: Place) -> Term:
    if not tree.is_proposition:
        raise ReadError(f"`{spell(tree)}` states nothing; a relation is needed here")
    if tree.kind == "logic":
        return reduce(lambda a, b: app(_CONNECTIVES[tree.text], a, b), [proposition(m, arg, at) for arg in tree.args])
    if tree.kind == "not":
        return negate(proposition(m, tree.args[0], at))
    if tree.kind == "bind":
        return _quantified(m, tree, at, tree.text)
    return _relation(m, tree, at)


def event(m: Meaning, tree: Expr, at: Place) -> Term:
    """A proposition, or a name or combination of events."""
    if tree.kind in ("logic", "operation") and tree.text in _CONNECTIVES:
        return reduce(lambda a, b: app(_CONNECTIVES[tree.text], a, b), [event(m, arg, at) for arg in tree.args])
    if tree.kind == "operation" and tree.text == r"\setminus":
        return app("and", event(m, tree.args[0], at), negate(event(m, tree.args[1], at)))
    if tree.kind == "not" or (tree.kind == "power" and tree.args[1].text in ("c", "C", r"\mathrm{c}")):
        return negate(event(m, tree.args[0], at))
    if tree.kind == "bind" and tree.text in ("bigcup", "bigcap"):
        return _quantified(m, tree, at, "exists" if tree.text == "bigcup" else "forall")
    if tree.is_proposition:
        return proposition(m, tree, at)
    return m.named(tree, at, BOOL) if tree.kind == "symbol" else m.truth(r"\mathrm{holds}", [tree], at)


def _quantified(m: Meaning, tree: Expr, at: Place, kind: str) -> Term:
    variable, inside = binding.opened(m, tree, at)
    body, domain = event(m, tree.args[2], inside), tree.args[1]
    if domain.kind == "range" or (domain.kind == "in" and not is_explicit(domain.args[0])) or tree.text != kind:
        return bind(kind, variable, binding.members(m, tree, at), body)
    guard = binding.condition(m, tree, inside)
    return bind(kind, variable, None, body if guard == TRUE else (implies if kind == "forall" else _both)(guard, body))


def _both(first: Term, second: Term) -> Term:
    return app("and", first, second)


def _relation(m: Meaning, tree: Expr, at: Place) -> Term:
    sign, (left, right) = tree.text, tree.args
    if sign in (r"\in", r"\notin"):
        inside = membership(m, left, right, at)
        return inside if sign == r"\in" else negate(inside)
    if sign == r"\ne":
        return negate(_relation(m, node("relation", left, right, text="="), at))
    shape = max(m.shapes.of(left), m.shapes.of(right))
    if not (sign in _EQUALS or (sign in _ORDERS and shape is not MATRIX)):
        return m.truth(rf"\mathrm{{relation}}_{{{sign}}}", tree.args, at)
    op, style = _ORDERS.get(sign, ("eq", ""))
    sides = [arrays.as_shape(m.value(side, at), shape) for side in (tree.args[::-1] if style else tree.args)]

    def entries(*indices: Term) -> Term:
        return app(op, *(side.at(*indices) for side in sides), form=Form(style))

    return arrays.over_entries("forall", arrays.rank(shape), entries)


def is_explicit(container: Expr) -> bool:
    """Whether it is a set of numbers that is given by a condition."""
    base = container.args[0] if container.kind == "power" else container
    return base.text.startswith((_REALS, r"\mathbb{Z}", r"\mathbb{N}")) or container.kind == "tuple"


def membership(m: Meaning, element: Expr, container: Expr, at: Place) -> Term:
    if container.text == _REALS or (container.kind == "power" and container.args[0].text == _REALS):
        return TRUE if container.kind == "power" or container.is_letter else _opaque(m, element, container, at)
    if m.shapes.of(element) is not NUMBER or element.kind == "tuple":
        return _opaque(m, element, container, at)
    value, ends = m.number(element, at), container.args
    is_positive = container.text.endswith(("^{+}", "_{+}"))
    if container.is_letter and container.text.startswith((r"\mathbb{Z}", r"\mathbb{N}")):
        is_signed = container.text == r"\mathbb{Z}"
        return conjunction([app("integer", value), *([] if is_signed else [le(ZERO, value)])])
    if container.is_letter and container.text.startswith(_REALS) and is_positive:  # authors differ on whether it has 0
        return app("or", lt(ZERO, value), _both(eq(value, ZERO), m.truth(r"\mathrm{closed}", [container], at)))
    if container.kind != "tuple":
        return _opaque(m, element, container, at)
    if container.text == r"\{\}" and DOTS not in ends:
        return disjunction([eq(value, m.number(end, at)) for end in ends])
    if limits := counted(container):
        return app("in", value, binding.whole_range(m, *limits, at))
    if container.text == r"\{\}" or len(ends) != 2:
        return _opaque(m, element, container, at)
    below = [] if ends[0] == node("neg", INFINITY) else [(container.text[0] == "[", m.number(ends[0], at), value)]
    above = [] if ends[1] == INFINITY else [(container.text[1] == "]", value, m.number(ends[1], at))]
    return conjunction([(le if is_closed else lt)(low, high) for is_closed, low, high in below + above])


def _opaque(m: Meaning, element: Expr, container: Expr, at: Place) -> Term:
    value = m.argument(element, at)
    return app("in", value, binding.set_named(m, container, at, set_of(value.type)))
