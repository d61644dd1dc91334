"""How the letters of a formula are used, which decides between `f(x)` and a product before types are known."""

from collections.abc import Iterable
from functools import lru_cache

from proofkit.notation.tree import Node

_ARITHMETIC = frozenset(
    {"add", "sub", "neg", "mul", "div", "power", "function", "sqrt", "binom", "factorial", "floor", "ceil"}
    | {"extremum", "positive", "range", "bars"}
)
_NUMERIC = _ARITHMETIC | {"number"}
_ORDERS = ("<", ">", r"\le", r"\ge")
_FUNCTION_LETTERS = frozenset(("f", "g", "h", "F", r"\phi", r"\varphi", r"\psi", r"\Phi", r"\Psi", r"\ell"))
NUMBER_SETS = (r"\mathbb{R}", r"\mathbb{Z}", r"\mathbb{N}")


def key(node: Node) -> str:
    """The letter, with `_` added if it has a subscript."""
    if node.kind == "index" and node.args[0].kind == "name":
        return node.args[0].text + "_"
    return node.text if node.kind == "name" else ""


def brackets(node: Node) -> Node | None:
    """The round brackets that a factor such as `(x)^2` begins with."""
    while node.kind in ("power", "index", "factorial", "update"):
        node = node.args[0]
    return node if node.kind == "group" and node.text == "()" else None


def looks_like_function(name: str) -> bool:
    letter = name.rstrip("_'")
    return letter in _FUNCTION_LETTERS or (letter.startswith(r"\mathrm{") and len(letter) > len(r"\mathrm{x}"))


class Usage:
    """Sets of keys. Uses of a bound variable are left out."""

    def __init__(self) -> None:
        self.numbers: set[str] = set()
        self.calls: set[str] = set()
        self.families: set[str] = set()  # with a subscript that is not a numeral
        self.values: set[str] = set()  # followed by neither subscript nor brackets

    def is_called(self, name: str) -> bool:
        return name in self.calls and name not in self.numbers

    def is_seen_alone(self, name: str) -> bool:
        return name in self.numbers or name in self.values

    def visit(self, node: Node, bound: frozenset[str], numeric: bool = False, followed: bool = False) -> None:
        kind, args = node.kind, node.args
        if (name := key(node)) and name.rstrip("_") not in bound:
            if numeric:
                self.numbers.add(node.numbered or name)
            if kind == "index" and not node.numbered:
                self.families.add(name)
            if kind == "name" and not followed:
                self.values.add(name)
        if kind == "product":
            self.product(args, bound)
        elif kind == "binder":
            inside = bound | {args[0].text}
            self.visit(args[1], inside if args[1].kind == "where" else bound)
            self.visit(args[2], inside, node.text in ("sum", "prod", "sup", "inf", "max", "min", "expect"))
        else:
            numeric = kind in _ARITHMETIC or (kind == "group" and numeric) or (kind == "relation" and _compares(node))
            for k, arg in enumerate(args):
                self.visit(arg, bound, numeric or (kind == "expect" and k == len(args) - 1), kind == "index" and not k)

    def product(self, factors: tuple[Node, ...], bound: frozenset[str]) -> None:
        for factor, following in zip(factors, (*factors[1:], None), strict=True):
            group = brackets(following) if following else None
            name = key(factor)
            if (
                group
                and following
                and name
                and name.rstrip("_") not in bound
                and _suggests_call(name, group, following)
            ):
                self.calls.update((name, factor.numbered or name))
            self.visit(factor, bound, group is None and brackets(factor) is None, group is not None)


def _suggests_call(name: str, group: Node, factor: Node) -> bool:
    """A product needs its brackets only around a sum or a sign, or under a power."""
    inner = group.args[0]
    needed = inner.kind in ("add", "sub", "neg") or (factor is not group and inner.kind in ("div", "product", "mul"))
    return len(group.args) > 1 or not needed or looks_like_function(name)


def _compares(relation: Node) -> bool:
    left, right = relation.args
    if relation.text == r"\in":
        return right.text in NUMBER_SETS or (right.kind in ("group", "literal") and right.args[0].kind in _NUMERIC)
    return relation.text in _ORDERS or left.kind in _NUMERIC or right.kind in _NUMERIC


@lru_cache(maxsize=8192)
def _usage(node: Node) -> Usage:
    usage = Usage()
    usage.visit(node, frozenset())
    return usage


def usage_of(nodes: Iterable[Node]) -> Usage:
    total = Usage()
    for usage in map(_usage, nodes):
        total.numbers |= usage.numbers
        total.calls |= usage.calls
        total.families |= usage.families
        total.values |= usage.values
    return total
