"""What the text under a Σ, a sup or a quantifier binds, and how far the binder reaches."""

from collections.abc import Sequence

from proofkit.notation.cursor import Cursor
from proofkit.notation.tree import QUANTIFIERS, Node, pattern

_DISCRETE = ("sum", "prod", "bigcup", "bigcap")
Term = tuple[str, Node]  # of a sum, with its sign


def binder(cursor: Cursor, kind: str, items: Sequence[Node], upper: Node | None, body: Node, at: int) -> Node:
    """Nested binders, one for each variable in `items`. A last item of kind "where" restricts the last variable."""
    items = list(items)
    condition = items.pop().args[0] if items[-1].kind == "where" else None
    general = pattern(items)
    if general and general[2].kind == "index":  # x_1, …, x_n stands for the sequence x
        items = [general[2].args[0]]
    pairs: list[tuple[Node, Node]] = []
    waiting: list[Node] = []
    for item in items:
        if item.kind == "name" or item.numbered:
            waiting.append(_variable(item))
            continue
        variable, domain = _domain(cursor, kind, item, upper, body)
        pairs += [(other, _shared(cursor, domain, variable, other)) for other in waiting] + [(variable, domain)]
        waiting = []
    pairs += [(variable, Node("any", at)) for variable in waiting]
    if len({variable.text for variable, _ in pairs}) < len(pairs):
        raise cursor.error("a variable is bound twice here; put its further conditions after a colon", items[0])
    if upper is not None and items[-1].text != "=":
        raise cursor.error("an upper limit needs a lower one of the form `i=1`", upper)
    if condition:
        pairs[-1] = pairs[-1][0], _restricted(cursor, *pairs[-1], condition)
    for variable, domain in reversed(pairs):
        if kind in _DISCRETE and domain.kind != "over":
            raise cursor.error(
                f"the range of `{variable.text}` is not given; write `i=1` to `n` or `i \\in S`", variable
            )
        body = Node("binder", at, kind, [variable, domain, body], "open")
    return body


def _variable(node: Node) -> Node:
    return Node("name", node.offset, node.numbered) if node.numbered else node


def _shared(cursor: Cursor, domain: Node, variable: Node, other: Node) -> Node:
    if domain.kind != "where":
        return domain
    relation = domain.args[0]
    if relation.kind != "relation" or relation.args[0] is not variable:
        raise cursor.error("give each variable its own condition", other)
    return domain.replace(relation.replace(other, relation.args[1]))


def _restricted(cursor: Cursor, variable: Node, domain: Node, condition: Node) -> Node:
    if domain.kind == "any":
        return Node("where", domain.offset, "colon", [condition])
    if domain.kind != "over":
        raise cursor.error("put all the conditions after the colon", condition)
    return domain.replace(Node("binder", domain.offset, "filter", [variable, domain, condition]))


def _domain(cursor: Cursor, kind: str, item: Node, upper: Node | None, body: Node) -> tuple[Node, Node]:
    at = item.offset
    if item.kind == "relation":
        left, right = _variable(item.args[0]), item.args[1]
        if left.kind == "name" and item.text in (r"\in", r"\sim"):
            return left, Node("over" if item.text == r"\in" else "law", at, args=[right])
        if left.kind == "name" and item.text == "=" and upper is not None:
            return left, Node("over", at, args=[Node("range", at, args=[right, upper])])
        if left.kind == "name" and item.text == r"\ge" and kind == "sum" and right.kind == "number":
            return left, Node("over", at, args=[Node("range", at, args=[right, Node("infinity", at)])])
        if left.kind == "name" and item.text != "=":
            return left, Node("where", at, "index" if body.indexes_with(left.text) else "", [item.replace(left, right)])
        if left.kind in ("bars", "norm") and left.args[0].kind == "name":
            return left.args[0], Node("where", at, args=[item])
    if item.kind == "chain" and len(item.args) == 2 and item.args[0].args[1].kind == "name":
        below, above = item.args
        low, variable, high = below.args[0], below.args[1], above.args[1]
        if not ({below.text, above.text} <= {"<", r"\le"} and _counts(kind, low, variable, high, body)):
            return variable, Node("where", at, args=[item])
        one = Node("number", at, "1")
        low = Node("add", at, args=[low, one]) if below.text == "<" else low
        high = Node("sub", at, args=[high, one]) if above.text == "<" else high
        return variable, Node("over", at, args=[Node("range", at, "between", [low, high])])
    raise cursor.error("cannot tell which variable is bound here; write `x \\in S` or `x : condition`", item)


def _counts(kind: str, low: Node, variable: Node, high: Node, body: Node) -> bool:
    """Whether `a \\le k \\le b` means the whole numbers between a and b."""
    if kind in _DISCRETE or body.indexes_with(variable.text):
        return True
    usual = variable.text in tuple("ijklmn") or (variable.text == "t" and low.text == "1" and high.kind == "name")
    return usual and kind in ("max", "min")


def release(node: Node) -> Node:
    """`\\prod_i a_i \\prod_j b_j` is a product of two products: a last binder that ignores the variable moves out."""
    variable, domain, body = node.args
    if body.kind not in ("product", "mul", "div") or body.text == "frac":
        return node
    *kept, last = body.args
    starts = last.args[0] if last.kind == "product" else last
    if starts.mark != "open" or starts.kind != "binder" or last.uses(variable.text) or not body.uses(variable.text):
        return node
    inner = node.replace(variable, domain, kept[0] if len(kept) == 1 else body.replace(*kept))
    return Node("mul" if body.kind == "product" else body.kind, body.offset, body.text, [inner, last])


def summed(terms: Sequence[Term]) -> Node:
    """The sum of the terms, in which a binder reaches through the last term that uses its variable."""
    total, rest = None, list(terms)
    while rest:
        sign, node = rest.pop(0)
        node = _reach(node, rest) if rest else node
        if total is None:
            total = Node("neg", node.offset, args=[node]) if sign == "-" else node
        else:
            total = Node("sub" if sign == "-" else "add", total.offset, args=[total, node])
    return total or terms[0][1]


def _reach(node: Node, rest: list[Term]) -> Node:
    """Move terms from `rest` into the binders at the right end of `node`."""
    if node.kind == "binder" and node.mark in ("open", "wide") and node.text not in QUANTIFIERS:
        variable, domain, body = node.args
        count = max((k for k, (_, term) in enumerate(rest, 1) if term.uses(variable.text)), default=0)
        if count:
            body = summed([("+", body), *rest[:count]])
            del rest[:count]
            return Node("binder", node.offset, node.text, [variable, domain, body], "wide")
    elif not (node.kind in ("product", "mul", "neg") or node.mark == "open"):
        return node
    last = _reach(node.args[-1], rest)
    return node if last is node.args[-1] else node.replace(*node.args[:-1], last)
