"""How an author uses each symbol, which decides between `f(x)` and a product, and what is a matrix or random."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from proofkit.informal.tree import SLOTS, Expr
from proofkit.notation.usage import looks_like_function

_CAPITAL = re.compile(r"(\\[a-z]+\{)*([A-Z]|\\(Gamma|Theta|Lambda|Xi|Pi|Sigma|Phi|Psi|Omega))(?![a-z ])")


def is_capital(symbol: Expr) -> bool:
    return bool(_CAPITAL.match(symbol.text)) and not symbol.text.startswith((r"\mathcal", r"\mathbb"))


def _is_function(symbol: Expr) -> bool:
    core = re.sub(r"^(\\(hat|bar|tilde|nabla)[{ ]+)+|[}^_'].*", "", symbol.text)
    is_ornate = symbol.text.startswith((r"\mathcal", r"\mathbb", r"\nabla", r"\partial", r"\mathfrak"))
    return is_ornate or looks_like_function(core) or looks_like_function(symbol.text) or core in ("O", "o")


@dataclass(frozen=True)
class Calls:
    """What the parser needs to know of the formulas that are read together. Symbols are given by their keys."""

    numbers: frozenset[str] = frozenset()  # with no brackets after them
    functions: frozenset[str] = frozenset()  # with brackets that a product would not need
    usual_numbers: frozenset[str] = frozenset()  # the same in the rest of the document
    usual_functions: frozenset[str] = frozenset()
    has_events: bool = False  # whether a plain P is seen round a union or an intersection
    prefers_products: bool = False  # the other reading of every doubtful case

    def is_call(self, head: Expr, argument: Expr, is_raised: bool, has_power: bool) -> bool:
        """`is_raised` says that the head has a power, and `has_power` that the brackets have."""
        key = head.key
        if argument.is_proposition:
            return True
        is_shielded = has_power and argument.kind == "symbol" and re.search(r"['^]", argument.text)  # as in m(ε')^2
        if is_shielded and key in self.usual_numbers and not (_is_function(head) or is_capital(head)):
            return False
        if key in self.numbers and (self.prefers_products or key not in self.functions):
            return _is_function(head) and key in self.usual_functions
        if _is_function(head):
            return True
        if argument.kind in ("symbol", "number") and not is_raised:
            return True
        if self.prefers_products or key in self.numbers:
            return False
        if key in self.functions:
            return True
        if key in self.usual_functions:
            return key not in self.usual_numbers or (is_capital(head) and not is_raised)
        return key not in self.usual_numbers and not is_raised and (is_capital(head) or head.text == r"\sigma")


@dataclass(frozen=True)
class Habits:
    """What some formulas show of their symbols."""

    numbers: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    matrices: frozenset[str] = frozenset()  # these three by name
    vectors: frozenset[str] = frozenset()
    random: frozenset[str] = frozenset()
    has_events: bool = False

    @staticmethod
    def of(trees: Iterable[Expr]) -> Habits:
        trees = list(trees)
        parts = [part for tree in trees for part in tree.walk()]
        called = [part for part in parts if part.is_called]
        arrays = [array for part in parts for array in _arrays(part)]
        return Habits(
            frozenset(key for tree in trees for key in _operands(tree)),
            frozenset(_head(part).key for part in called if _is_surely_called(part)),
            frozenset(symbol.text for symbol, is_matrix in arrays if is_matrix),
            frozenset(symbol.text for symbol, is_matrix in arrays if not is_matrix),
            frozenset(name for part in parts for name in _random(part)),
            any(part.kind == "indicator" and part.args[0].kind == "operation" for part in parts),
        )


def _head(symbol: Expr) -> Expr:
    return symbol.having(*(slot for slot in symbol.args if slot.kind != "call"))


def _is_surely_called(symbol: Expr) -> bool:
    call = next(slot for slot in symbol.args if slot.kind == "call")
    return bool(call.text) or call.args[0].kind in ("symbol", "number")


def _operands(tree: Expr, is_operand: bool = False) -> Iterator[str]:
    """The symbols that are computed with, other than by standing before a bracket."""
    if tree.kind == "symbol" and is_operand and not tree.is_called:
        yield tree.key
    is_arithmetic = tree.kind not in (*SLOTS, "symbol", "tuple", "over", "law", "given", "in", "where", "norm", "bars")
    is_arithmetic &= tree.kind not in ("mean", "variance", "indicator") and tree.text not in (r"\in", r"\sim", r"\to")
    for k, arg in enumerate(tree.args):
        precedes = tree.kind == "mul" and k + 1 < len(tree.args) and _is_bracketed(tree.args[k + 1])
        yield from _operands(arg, is_arithmetic and not precedes and not (tree.kind == "bind" and k == 0))


def _is_bracketed(tree: Expr) -> bool:
    return (tree.args[0] if tree.kind in ("power", "transpose") else tree).kind in ("add", "neg", "mul")


def _arrays(tree: Expr) -> Iterator[tuple[Expr, bool]]:
    """The symbols that the tree shows to be vectors or matrices, and for each whether it is a matrix."""
    if tree.kind in ("transpose", "inner") or (tree.kind == "norm" and tree.args[-1].text != "F"):
        for side in tree.args[: 2 if tree.kind == "inner" else 1]:
            terms = [
                term.args[0] if term.kind == "neg" else term for term in (side.args if side.kind == "add" else [side])
            ]
            arrays = [term for term in terms if term.kind == "symbol" and not term.is_opaque]
            yield from ((each, is_capital(each) and tree.kind == "transpose" and not each.is_called) for each in arrays)
    elif tree.kind == "relation" and tree.args[0].kind == "symbol":
        subject, space = tree.args
        if tree.text == r"\in" and space.kind == "power" and space.args[0].text in (r"\mathbb{R}", r"\mathbb{C}"):
            yield subject, space.args[1].kind == "mul" and space.args[1].args[0].kind != "number"
        elif tree.text in (r"\succeq", r"\succ", r"\preceq") and is_capital(subject):
            yield subject, True
    elif tree.kind == "norm" or (tree.kind == "function" and tree.text == "tr") or tree.text == r"\mathrm{det}":
        yield from ((part, True) for part in tree.args[0].walk() if part.kind == "symbol" and is_capital(part))


def _random(tree: Expr) -> Iterator[str]:
    if tree.kind in ("mean", "variance") and tree.args[-1].kind == "symbol" and is_capital(tree.args[-1]):
        yield from [] if tree.args[-1].is_called else [tree.args[-1].text]
    elif tree.kind == "relation" and tree.text == r"\sim" and tree.args[0].kind == "symbol":
        yield tree.args[0].text
