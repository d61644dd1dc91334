"""Which symbols are vectors and which are matrices.

A vector that is only added and scaled obeys the laws of numbers, so a symbol is taken for an array only where the
notation needs one, and that need spreads through sums, products and equations.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import reduce

from proofkit.informal.grammar import ORDERS
from proofkit.informal.habits import Habits, is_capital
from proofkit.informal.tree import Expr


class Shape(IntEnum):
    NUMBER = 0
    VECTOR = 1
    ROW = 2
    MATRIX = 3

    @property
    def transposed(self) -> Shape:
        return {Shape.VECTOR: Shape.ROW, Shape.ROW: Shape.VECTOR}.get(self, self)


NUMBER, VECTOR, ROW, MATRIX = Shape
PRODUCTS = {
    (ROW, VECTOR): NUMBER,
    (VECTOR, VECTOR): NUMBER,
    (VECTOR, ROW): MATRIX,
    (MATRIX, VECTOR): VECTOR,
    (ROW, MATRIX): ROW,
    (MATRIX, MATRIX): MATRIX,
}
_MOST_ROUNDS = 6
_LINEAR = ("neg", "div", "power")  # these have the shape of their first argument
_SCALAR_LETTERS = re.compile(r"\\(alpha|beta|gamma|delta|(var)?epsilon|eta|kappa|lambda|rho|sigma|tau)\b|[LNTnmkt]\b")
IDENTITY = re.compile(r"(\\math[a-z]+\{)?I\}?( sub1)?")
_BOLD = re.compile(r"\\mathbf|\\vec|\\nabla")


def times(left: Shape, right: Shape) -> Shape:
    return max(left, right) if NUMBER in (left, right) else PRODUCTS.get((left, right), MATRIX)


def is_averaging(tree: Expr) -> bool:
    """Whether it acts on an array entry by entry."""
    return tree.kind == "mean" or (tree.kind == "bind" and tree.text in ("sum", "int"))


class Shapes:
    def __init__(self, trees: Sequence[Expr], habits: Habits) -> None:
        self._habits = habits
        self._table: dict[str, Shape] = {}
        parts = [part for tree in trees for part in tree.walk()]
        self._numbers = {symbol.key for part in parts for symbol in _certain_numbers(part)}
        self._arguments: dict[tuple[str, int], list[Expr]] = {}
        for part in parts:
            called = (slot.args for slot in part.args if slot.kind == "call")
            for position, argument in enumerate(next(called, ())):
                self._arguments.setdefault((part.key, position), []).append(argument)
            for matrix in self._multiplied_matrices(part):
                self._table[matrix.key] = MATRIX
        # A lone symbol shows its shape for certain, so those go before the guesses about products.
        parts.sort(key=lambda part: not (part.args and part.args[0].kind == "symbol"))
        for _ in range(_MOST_ROUNDS):
            before = dict(self._table)
            for part in (*parts, *parts):  # a product has its final shape only once all its factors have theirs
                self._visit(part)
            for group in (*map(_alike, parts), *self._arguments.values()):
                self._share(group)
            if self._table == before:
                break

    def of(self, tree: Expr) -> Shape:
        if tree.kind == "symbol":
            marks = {slot.text for slot in tree.args if slot.kind == "hidden"}
            return MATRIX if "matrix" in marks else VECTOR if "vector" in marks else self._table.get(tree.key, NUMBER)
        if tree.kind in ("add", "operation"):
            return max(map(self.of, tree.args))
        if tree.kind == "mul":
            return reduce(times, map(self.of, tree.args))
        if tree.kind == "transpose":
            return self.of(tree.args[0]).transposed
        if tree.kind in _LINEAR:
            return self.of(tree.args[0])
        if is_averaging(tree) or (tree.kind == "bind" and tree.text == "prod"):
            return self.of(tree.args[-1])
        return NUMBER

    def _multiplied_matrices(self, tree: Expr) -> list[Expr]:
        """Matrices by their font or by the rest of the document, where it matters that they do not commute."""
        found = [[*filter(self._is_known_matrix, _plain_symbols(factor, True))] for factor in tree.args]
        return [matrix for each in found for matrix in each] if tree.kind == "mul" and sum(map(bool, found)) > 1 else []

    def _is_known_matrix(self, symbol: Expr) -> bool:
        is_entry = symbol.is_called or any(slot.kind == "sub" and len(slot.args) == 2 for slot in symbol.args)
        is_marked = symbol.text in self._habits.matrices or (is_capital(symbol) and r"\mathbf" in symbol.text)
        return is_marked and not is_entry and symbol.key not in self._numbers

    def _visit(self, tree: Expr) -> None:
        if tree.kind in ("transpose", "inner", "norm"):
            is_frobenius = tree.kind == "norm" and tree.args[-1].text in ("F", r"\mathrm{F}")
            for operand in tree.args[: 2 if tree.kind == "inner" else 1]:
                is_matrix = tree.kind == "transpose" and self._is_capital_array(operand)
                self._demand(operand, MATRIX if is_frobenius or is_matrix else VECTOR)
        elif tree.kind == "function" and tree.text == "tr":
            self._demand(tree.args[0], MATRIX)
        elif tree.kind == "add" and any(IDENTITY.fullmatch(term.key) for term in _unsigned(tree.args)):
            self._demand(tree, MATRIX if sum(map(self._may_be_matrix, tree.args)) > 1 else NUMBER)
        elif tree.kind == "mul":
            self._visit_product(tree.args)

    def _share(self, parts: Sequence[Expr]) -> None:
        shape = max(map(self.of, parts), default=NUMBER)
        for part in parts if shape else ():
            self._demand(part, shape)

    def _visit_product(self, factors: Sequence[Expr]) -> None:
        for k, factor in enumerate(factors):
            before = reduce(times, map(self.of, factors[:k]), NUMBER)
            after = reduce(times, map(self.of, factors[k + 1 :]), NUMBER)
            if self.of(factor) or not (before or after):
                continue
            if self._may_be_matrix(factor) and (before in (ROW, MATRIX) or after in (VECTOR, MATRIX)):
                self._demand(factor, MATRIX)
            elif self._merit(factor) > 2 or (before in (ROW, MATRIX) and not after and self._is_best(factors, k)):
                self._demand(factor, VECTOR)

    def _is_best(self, factors: Sequence[Expr], at: int) -> bool:
        merits = [self._merit(factor) for factor in factors[at:]]
        return merits[0] > 0 and all(merits[0] > other for other in merits[1:])

    def _is_capital_array(self, tree: Expr) -> bool:
        """Whether it is a matrix, given that it is no number."""
        is_vector = tree.text in self._habits.vectors and tree.text not in self._habits.matrices
        return tree.kind == "symbol" and (tree.text.startswith(r"\nabla^{2}") or (is_capital(tree) and not is_vector))

    def _may_be_matrix(self, tree: Expr) -> bool:
        if tree.kind == "symbol":
            return self._is_capital_array(tree) and not (tree.key in self._numbers or _SCALAR_LETTERS.match(tree.text))
        parts = tree.args if tree.kind in ("add", "mul") else tree.args[:1] if tree.kind in _LINEAR else ()
        return any(map(self._may_be_matrix, parts))

    def _merit(self, tree: Expr) -> int:
        """How likely it is to be the vector among some factors: 0 never, 1 unlikely, 2 likely, 3 marked as one."""
        if tree.kind == "symbol":
            is_marked = _BOLD.search(tree.text) or (tree.text in self._habits.vectors and not tree.is_called)
            is_greek = _SCALAR_LETTERS.match(tree.text)
            return 0 if tree.key in self._numbers else 3 if is_marked and not is_greek else 1 if is_greek else 2
        if tree.kind == "add":
            return 0 if any(term.kind == "number" for term in tree.args) else min(map(self._merit, tree.args))
        if tree.kind == "mul":
            return 0 if any(map(self.of, tree.args)) else max(map(self._merit, tree.args))
        if tree.kind == "power" and tree.args[1].kind in ("number", "neg"):
            return 0
        if tree.kind in _LINEAR or is_averaging(tree):
            return self._merit(tree.args[-1 if is_averaging(tree) else 0])
        return 0

    def _demand(self, tree: Expr, shape: Shape) -> None:
        if self.of(tree) or shape in (NUMBER, ROW):
            return
        if tree.kind == "symbol" and (
            shape is VECTOR or self._is_capital_array(tree) or tree.is_called or tree.is_opaque
        ):
            self._table[tree.key] = shape
        elif tree.kind in ("add", "operation"):
            for term in tree.args:
                self._demand(term, shape)
        elif tree.kind == "mul" and shape is MATRIX:
            for factor in filter(self._may_be_matrix, tree.args):
                self._demand(factor, shape)
        elif tree.kind == "mul" and self._merit(tree):
            self._demand(max(reversed(tree.args), key=self._merit), shape)
        elif tree.kind in _LINEAR and (shape is MATRIX or self._merit(tree)):
            self._demand(tree.args[0], shape)
        elif is_averaging(tree) or (tree.kind == "bind" and tree.text == "prod" and shape is MATRIX):
            self._demand(tree.args[-1], shape)


def _alike(tree: Expr) -> Sequence[Expr]:
    """The parts that must have one shape."""
    return tree.args if tree.kind == "add" or (tree.kind == "relation" and tree.text in ("=", ":=", r"\ne")) else ()


def _unsigned(terms: Sequence[Expr]) -> list[Expr]:
    return [term.args[0] if term.kind == "neg" else term for term in terms]


def _certain_numbers(tree: Expr) -> Iterator[Expr]:
    """The symbols that this part computes with as only numbers can be."""
    places: Sequence[Expr] = ()
    if tree.kind in ("root", "binom", "factorial", "range", "floor", "ceil", "sub"):
        places = tree.args
    elif (tree.kind == "relation" and tree.text in ORDERS) or (tree.kind == "function" and tree.text != "tr"):
        places = [
            side for side in tree.args if not any(part.kind in ("transpose", "norm", "inner") for part in side.walk())
        ]
    elif tree.kind in ("div", "power"):
        is_squared = tree.kind == "power" and tree.args[1].kind == "number" and not is_capital(tree.args[0])
        places = tree.args if is_squared else tree.args[1:]
    elif tree.kind == "mul" and any(
        (f.args[0] if f.kind == "power" else f).kind in ("norm", "inner") for f in tree.args
    ):
        places = [factor for factor in tree.args if factor.kind == "div" or _SCALAR_LETTERS.match(factor.text)]
    for place in places:
        yield from _plain_symbols(place)


def _plain_symbols(tree: Expr, with_powers: bool = False) -> Iterator[Expr]:
    if tree.kind == "symbol":
        yield tree
    elif tree.kind in ("add", "neg", "div") or (tree.kind == "mul" and all(f.kind != "transpose" for f in tree.args)):
        for part in tree.args:
            yield from _plain_symbols(part, with_powers)
    elif tree.kind == "power" and with_powers:
        yield from _plain_symbols(tree.args[0], with_powers)
