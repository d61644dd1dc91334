"""Relations, sets and binders: surface trees to drafts of terms."""

from collections.abc import Callable
from functools import reduce

from proofkit.notation import analysis, arithmetic, chance, vectors
from proofkit.notation.environment import Environment, Read
from proofkit.notation.inference import Draft, Extent, ready
from proofkit.notation.tree import Node
from proofkit.notation.usage import NUMBER_SETS
from proofkit.terms import BOOL, REAL, Form, law_of, set_of
from proofkit.terms.build import FALSE, ONE, TRUE, ZERO

_ORDERS = {r"\le": ("le", ""), "<": ("lt", ""), r"\ge": ("le", "reversed"), ">": ("lt", "reversed")}
_CONNECTIVES = {r"\land": "and", r"\lor": "or", r"\implies": "implies", r"\iff": "eq"}
_BINDERS = {"max": "sup", "inf": "sup", "min": "sup", "bigcup": "exists", "bigcap": "forall", "bigotimes": "lambda"}


def truth(env: Environment, node: Node) -> Draft:
    return ready(TRUE if node.text in (r"\top", r"\true") else FALSE)


def connective(env: Environment, node: Node) -> Draft:
    op = _CONNECTIVES.get(node.text, "not")
    return env.op(op, node, *[env.read(arg, BOOL) for arg in node.args], form=Form("", _span(node)))


def _span(node: Node) -> tuple[int, int]:
    return node.offset, node.offset + 1


def chain(env: Environment, node: Node) -> Draft:
    return reduce(lambda a, b: env.op("and", node, a, b, form=Form("chain")), map(env.read, node.args))


def relation(env: Environment, node: Node) -> Draft:
    sign, (left, right) = node.text, node.args
    if sign in _ORDERS:
        op, style = _ORDERS[sign]
        sides = [env.read(left, REAL), env.read(right, REAL)]
        return env.op(op, node, *(sides[::-1] if style else sides), form=Form(style, _span(node)))
    if sign in (r"\in", r"\notin"):
        draft = membership(env, node, env.read(left), right)
        return draft if sign == r"\in" else env.op("not", node, draft, form=Form("", _span(node)))
    if sign in (r"\subset", r"\supset"):
        return _subset(env, node, *(node.args if sign == r"\subset" else node.args[::-1]))
    if sign == r"\equiv":
        return env.op("eq", node, env.read(left), env.read(right), form=Form("", _span(node)))
    if sign not in ("=", r"\ne"):
        raise env.error(f"`{sign}` declares or defines, and states nothing; put it in an assumption or a `let`", node)
    if right.kind == "empty":
        draft = _each(env, "exists", node, as_set(env, left), lambda _: ready(TRUE), "nonempty")
        return draft if sign == r"\ne" else env.op("not", node, draft)
    draft = vectors.equation(env, node, env.read(left), env.read(right), Form("", _span(node)))
    return draft if sign == "=" else env.op("not", node, draft, form=Form("", _span(node)))


def _each(env: Environment, kind: str, node: Node, domain: Draft, body: Callable[[Draft], Draft], style: str) -> Draft:
    member = env.local("x", domain.extent.inner if domain.extent else None)
    return env.binder(kind, node, member, domain, body(member), style)


def _subset(env: Environment, node: Node, left: Node, right: Node) -> Draft:
    smaller = _operand(env, left)
    if env.kind(smaller) == "bool":
        return env.op("implies", node, smaller, env.read(right, BOOL))
    env.require(smaller, env.a_set(), left)
    return _each(env, "forall", node, smaller, lambda member: membership(env, node, member, right), "subset")


def is_condition(node: Node) -> bool:
    """Whether this set exists only as a condition on its members, having no term of its own."""
    if node.kind in ("power", "positive"):
        return node.args[0].text in NUMBER_SETS or vectors.is_interval(node.args[0])
    return node.text in NUMBER_SETS or vectors.is_interval(node) or node.kind == "supp"


def membership(env: Environment, node: Node, element: Draft, container: Node) -> Draft:
    if container.kind == "sets" and container.text == r"\cup":
        return env.op("or", node, *[membership(env, node, element, part) for part in container.args])
    if not is_condition(container):
        return env.op("in", node, element, as_set(env, container), form=Form("", _span(node)))
    if container.kind == "supp":
        return env.op("possible", node, element, env.read(container.args[0]))
    if container.kind == "power":
        extent = vectors.space(env, container)
        if extent is None:
            raise env.error(
                "only ℝ^d and cubes such as [0,1]^d are read; state the condition on the entries", container
            )
        return _in_space(env, node, Draft(element.type, lambda: element.term, extent), container.args[0])
    env.require(element, REAL, node)
    if container.kind == "positive":
        raise env.error("authors differ on whether this holds 0; write `\\ge 0` or `> 0`", container)
    if container.kind == "group":
        return _in_interval(env, node, element, container)
    if container.text == r"\mathbb{R}":
        return ready(TRUE)
    whole = env.op("integer", node, element)
    if container.text == r"\mathbb{Z}":
        return whole
    return env.op("and", node, whole, env.op("le", node, ready(ZERO), element), form=Form("natural"))


def _in_space(env: Environment, node: Node, element: Draft, base: Node) -> Draft:
    if not element.size:
        return membership(env, node, element, base)
    draft = vectors.over_entries(env, "forall", node, [element], lambda part: _in_space(env, node, part, base))
    return ready(TRUE) if base.text == r"\mathbb{R}" else draft


def _in_interval(env: Environment, node: Node, element: Draft, interval: Node) -> Draft:
    (low, high), bounds = interval.args, []
    if not (low.kind == "neg" and low.args[0].kind == "infinity"):
        bounds.append(env.op("le" if interval.text[0] == "[" else "lt", node, env.read(low, REAL), element))
    if high.kind != "infinity":
        bounds.append(env.op("le" if interval.text[1] == "]" else "lt", node, element, env.read(high, REAL)))
    return env.op("and", node, *bounds, form=Form("interval")) if bounds[1:] else bounds[0] if bounds else ready(TRUE)


def _operand(env: Environment, node: Node) -> Draft:
    """A set or an event."""
    if node.kind == "group" and node.text == "[]" and len(node.args) == 1:
        return env.op("range", node, ready(ONE), env.read(node.args[0], REAL))
    if node.kind == "power":
        base = _operand(env, node.args[0])
        if env.kind(base) != "bool":
            return arithmetic.tuples(env, node, env.require(base, env.a_set(), node))
        node = node.replace(Read(node, base), node.args[1])
    return env.read(node)


def as_set(env: Environment, node: Node) -> Draft:
    return env.require(_operand(env, node), env.a_set(), node)


def group(env: Environment, node: Node) -> Draft:
    if len(node.args) > 1:
        raise env.error("a pair or an interval cannot stand here; an interval is read after `\\in`", node)
    if node.text == "[]" and node.args[0].kind in ("name", "number"):
        return as_set(env, node)
    return env.read(node.args[0])


def literal(env: Environment, node: Node) -> Draft:
    if len(node.args) == 1 and node.args[0].is_proposition:  # the event {X > t}
        return env.read(node.args[0])
    return env.op("literal", node, *map(env.read, node.args))


def whole_range(env: Environment, node: Node) -> Draft:
    ends = [env.read(end, REAL) for end in node.args] or [ready(ONE), ready(ZERO)]
    return env.op("range", node, *ends, form=Form(node.text))


def set_operation(env: Environment, node: Node) -> Draft:
    left, right = _operand(env, node.args[0]), node.args[1]
    if env.kind(left) == "bool":
        other = env.read(right, BOOL)
        other = env.op("not", node, other, form=Form("event")) if node.text == r"\setminus" else other
        return env.op("or" if node.text == r"\cup" else "and", node, left, other, form=Form("event"))
    if node.text == r"\cup":
        raise env.error("a union is read for events and after `\\in`; declare the events, or use a filter", node)

    def kept(member: Draft) -> Draft:
        inside = membership(env, node, member, right)
        return inside if node.text == r"\cap" else env.op("not", node, inside)

    draft = _each(env, "filter", node, env.require(left, env.a_set(), node), kept, "operation")
    draft.extent = left.extent
    return draft


def has_property(env: Environment, node: Node) -> Draft:
    subject = node.args[0]
    if node.text == "finite":
        return env.op("finite", node, as_set(env, subject))
    if node.text == "sampled":
        return env.op("sampled", node, env.read(subject, REAL))
    if node.text == "surely":
        return chance.surely(env, subject)
    if node.text not in SHAPES:
        raise env.error(
            f"`{node.text}` declares a variable, and states nothing; make it an assumption of its own", node
        )
    subject = arithmetic.plain(env, subject)
    return _shape(env, node, env.mention(subject, True) if subject.kind == "name" else env.read(subject))


SHAPES = ("convex", "concave", "increasing", "decreasing", "nondecreasing", "nonincreasing")


def _shape(env: Environment, node: Node, shaped: Draft) -> Draft:
    """The defining inequality. Monotone is meant in the weak sense."""
    x, y, t = env.local("x"), env.local("y"), env.local("t")

    def op(name: str, *args: Draft) -> Draft:
        return env.op(name, node, *args)

    def mix(a: Draft, b: Draft) -> Draft:
        return op("add", op("mul", t, a), op("mul", op("sub", ready(ONE), t), b))

    if node.text in ("convex", "concave"):
        variables = [x, y, t]
        premise = op("and", op("le", ready(ZERO), t), op("le", t, ready(ONE)))
        sides = [op("apply", shaped, mix(x, y)), mix(op("apply", shaped, x), op("apply", shaped, y))]
    else:
        variables, premise, sides = [x, y], op("le", x, y), [op("apply", shaped, x), op("apply", shaped, y)]
    upward = node.text in ("convex", "increasing", "nondecreasing")
    draft = op("implies", premise, op("le", *(sides if upward else sides[::-1])))
    for variable in reversed(variables):
        draft = env.binder("forall", node, variable, None, draft, node.text if variable is x else "")
    return draft


def _domain(env: Environment, node: Node, variable: Draft) -> tuple[Draft | None, Draft | None]:
    """A binder's set or law, or else the condition on its variable."""
    letter, domain, _ = node.args
    if domain.kind == "any":
        return None, None
    container = domain.args[0]
    if domain.kind == "law":
        return env.read(container, law_of(variable.type)), None
    if domain.kind == "where":
        with env.binding(letter.text, variable, node.text, node.args[1:]):
            condition = env.read(container, BOOL)
        if domain.text == "index" and node.text not in ("forall", "exists"):  # sup_{n ≥ 1} a_n
            condition = env.op("and", node, env.op("integer", node, variable), condition)
        return None, condition
    if is_condition(container):
        variable.extent = vectors.space(env, container)
        condition = membership(env, node, variable, container)
        everything = r"\mathbb{R}" in (container.text, *(part.text for part in container.args[:1]))
        return None, None if everything else condition
    members = env.require(as_set(env, container), set_of(variable.type), container)
    variable.extent = members.extent.inner if members.extent else None
    return members, None


def binder(env: Environment, node: Node) -> Draft:
    letter, limits, operand = node.args
    kind, name = _BINDERS.get(node.text, node.text), letter.text
    if node.mark == "wide" and (env.bound_symbol(name) or env.find(name, False)):
        raise env.error(f"it is unclear which `{name}` the later terms use; add brackets, or rename it", node)
    if analysis.is_series(node):
        return analysis.series(env, node)
    variable = env.local(name)
    domain, condition = _domain(env, node, variable)
    with env.binding(name, variable, "law" if limits.kind == "law" else kind, node.args[1:]):
        body = env.read(operand)
    style = node.text if node.text in _BINDERS else node.mark if node.mark == "dots" else ""
    if kind in ("forall", "exists") and condition:
        body, style = env.op("implies" if kind == "forall" else "and", node, condition, body), "guard"
    elif kind == "sup" and domain is None:
        domain = env.binder("lambda", node, variable, None, condition or ready(TRUE))
    elif kind == "lambda":  # a product of laws is over all indices
        domain = None
    elif kind not in ("forall", "exists") and domain is None:
        raise env.error(f"`{name}` must range over a set here; name the set, or use `\\{{a, \\dots, b\\}}`", limits)
    if (limits.kind == "law") != (kind == "expect") and kind not in ("forall", "exists"):
        raise env.error("a law goes with E, `\\forall` and `\\exists`, and a set with the other binders", limits)
    return _bound(env, node, kind, variable, domain, body, style)


def _bound(
    env: Environment, node: Node, kind: str, variable: Draft, domain: Draft | None, body: Draft, style: str
) -> Draft:
    if kind == "sum" and body.size:
        return vectors.entrywise(
            env,
            node,
            body,
            lambda j: _bound(env, node, kind, variable, domain, vectors.entry(env, node, body, j), style),
        )
    if node.text in ("inf", "min"):
        lowest = env.binder(kind, node, variable, domain, env.op("neg", node, body), style)
        return env.op("neg", node, lowest, form=Form(style))
    draft = env.binder(kind, node, variable, domain, body, style)
    if node.text == "bigotimes":
        return env.op("product", node, draft)
    limits = node.args[1].args[:1]
    if kind == "filter" and domain:
        draft.extent = domain.extent
    elif kind == "image" and body.extent:
        draft.extent = Extent("set", body.extent)
    elif kind == "vector" and limits[0].kind == "range" and limits[0].args[0].text == "1":
        draft.extent = Extent("vector", size=env.read(limits[0].args[1]), padded=True)
    return draft


RULES: dict[str, Callable[[Environment, Node], Draft]] = {
    **dict.fromkeys(("add", "sub", "neg", "mul", "div"), arithmetic.operation),
    **dict.fromkeys(("binom", "factorial", "floor", "ceil"), arithmetic.scalar),
    **dict.fromkeys(("rademacher", "bernoulli"), arithmetic.scalar),
    **dict.fromkeys(("logic", "not"), connective),
    **dict.fromkeys(("range", "empty"), whole_range),
    "number": arithmetic.number,
    "name": arithmetic.name,
    "index": arithmetic.index,
    "update": arithmetic.update,
    "product": arithmetic.product,
    "power": arithmetic.power,
    "function": arithmetic.function,
    "sqrt": arithmetic.root,
    "extremum": arithmetic.extremum,
    "positive": arithmetic.positive,
    "bars": arithmetic.bars,
    "indicator": arithmetic.indicator,
    "cases": arithmetic.cases,
    "norm": vectors.norm,
    "inner": vectors.inner,
    "expect": chance.expectation,
    "law": chance.law_of_variable,
    "truth": truth,
    "chain": chain,
    "relation": relation,
    "group": group,
    "literal": literal,
    "sets": set_operation,
    "is": has_property,
    "binder": binder,
    "derivative": analysis.derivative,
}
