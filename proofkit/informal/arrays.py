"""Numbers, vectors and matrices as terms for their entries.

All arrays share one dimension. That loses nothing, since smaller ones can be padded with zeros.
"""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from proofkit.informal.shapes import MATRIX, NUMBER, PRODUCTS, VECTOR, Shape
from proofkit.terms import REAL, Form, Num, Term, Type, Var, app, bind, fresh, function
from proofkit.terms.build import ONE, ZERO, add, call, eq, mul

DIMENSION = Var(r"\mathrm{dim}")
# The unknown functions that stand for operations which the reader does not spell out.
STAND_INS = re.compile(r"\\(mathrm\{(value|times|norm|tr|power|operation|tuple|dots|logic)\}|partial$|nabla$)")
_INDICES = app("range", ONE, DIMENSION)


class Value(NamedTuple):
    """A matrix is `entry` plus `diagonal` times the identity, and may lack either."""

    shape: Shape
    entry: Callable[..., Term] | None
    diagonal: Term | None = None

    @property
    def rank(self) -> int:
        return rank(self.shape)

    def at(self, *indices: Term) -> Term:
        parts = [self.entry(*indices)] if self.entry else []
        if self.diagonal is not None:
            parts.append(app("ite", eq(*indices), self.diagonal, ZERO))
        return reduce(add, parts)

    @property
    def term(self) -> Term:
        """The whole, as a function of its indices."""
        indices = [fresh(Var(name)) for name in "ij"[: self.rank]]
        return reduce(lambda body, index: bind("lambda", index, None, body), reversed(indices), self.at(*indices))

    def map(self, change: Callable[[Term], Term]) -> Value:
        """Apply a linear operation to each entry."""
        entry = self.entry
        changed = (lambda *indices: change(entry(*indices))) if entry else None
        return Value(self.shape, changed, None if self.diagonal is None else change(self.diagonal))


def rank(shape: Shape) -> int:
    return 2 if shape is MATRIX else int(shape is not NUMBER)


def type_of(shape: Shape) -> Type:
    return reduce(lambda result, _: function(REAL, result), range(rank(shape)), REAL)


def valued(term: Term, shape: Shape = NUMBER) -> Value:
    return Value(shape, lambda *indices: reduce(lambda f, i: app("apply", f, i, form=Form("index")), indices, term))


def unknown(name: str, arguments: Sequence[Term], result: Type, styles: Sequence[str] = ()) -> Term:
    """A function about which nothing is known, applied."""
    term: Term = Var(name, reduce(lambda type_, each: function(each.type, type_), reversed(arguments), result))
    for k, argument in enumerate(arguments):
        term = app("apply", term, argument, form=Form(styles[k] if k < len(styles) else "call"))
    return term


def opaque_value(name: str, arguments: Sequence[Value], shape: Shape) -> Value:
    return valued(unknown(name, [each.term for each in arguments], type_of(shape)), shape)


def over_entries(kind: str, count: int, body: Callable[..., Term]) -> Term:
    indices = [fresh(Var(name)) for name in "ij"[2 - count :]] if count else []
    return reduce(lambda inner, index: bind(kind, index, _INDICES, inner), reversed(indices), body(*indices))


def as_shape(value: Value, shape: Shape) -> Value:
    """A number among matrices is a multiple of the identity, and a numeral among vectors stands for each entry."""
    if value.rank == rank(shape):
        return value._replace(shape=shape)
    if value.shape is NUMBER and shape is MATRIX:
        return Value(MATRIX, None, value.at())
    if value.shape is NUMBER and not value.at().free:
        return Value(shape, lambda *_: value.at())
    return opaque_value(r"\mathrm{value}", [value], shape)


def plus(left: Value, right: Value, combine: Callable[[Term, Term], Term] = add) -> Value:
    shape = max(left.shape, right.shape)
    left, right = as_shape(left, shape), as_shape(right, shape)
    first, second = left.entry, right.entry

    def entry(*indices: Term) -> Term:
        if second is None:
            return first(*indices) if first else ZERO
        return combine(first(*indices) if first else ZERO, second(*indices))

    has_diagonal = left.diagonal is not None or right.diagonal is not None
    diagonal = combine(left.diagonal or ZERO, right.diagonal or ZERO) if has_diagonal else None
    return Value(shape, entry if first or second else None, diagonal)


def product(left: Value, right: Value) -> Value:
    if left.shape is NUMBER:
        return right.map(lambda term: mul(left.at(), term))
    if right.shape is NUMBER:
        return left.map(lambda term: mul(term, right.at()))
    if (left.shape, right.shape) not in PRODUCTS:
        return opaque_value(r"\mathrm{times}", [left, right], MATRIX)
    for matrix, other in ((left, right), (right, left)):
        if matrix.diagonal is not None:
            scaled, rest = product(valued(matrix.diagonal), other), matrix._replace(diagonal=None)
            return (
                plus(scaled, product(*((rest, other) if matrix is left else (other, rest)))) if rest.entry else scaled
            )
    shape = PRODUCTS[left.shape, right.shape]
    if shape is MATRIX and left.shape is VECTOR:
        return Value(shape, lambda i, j: mul(left.at(i), right.at(j)))
    kept = left.rank - 1

    def entry(*indices: Term) -> Term:
        return over_entries("sum", 1, lambda k: mul(left.at(*indices[:kept], k), right.at(k, *indices[kept:])))

    return Value(shape, entry)


def transposed(value: Value) -> Value:
    entry = value.entry
    if value.shape is MATRIX and entry:
        return value._replace(entry=lambda i, j: entry(j, i))
    return value._replace(shape=value.shape.transposed)


def inner(left: Value, right: Value) -> Term:
    shape = max(left.shape, right.shape, VECTOR)
    left, right = (_as_array(side, shape) for side in (left, right))
    return over_entries("sum", left.rank, lambda *indices: mul(left.at(*indices), right.at(*indices)))


def _as_array(value: Value, shape: Shape) -> Value:
    is_nonzero_numeral = value.shape is NUMBER and not value.at().free and value.at() != ZERO
    return opaque_value(r"\mathrm{value}", [value], shape) if is_nonzero_numeral else as_shape(value, shape)


def norm(value: Value, order: str, others: Sequence[Value]) -> Term:
    """Of any but the usual norms it is known only that they are not negative."""
    value = _as_array(value, max(value.shape, VECTOR))
    if order in (("F", r"\mathrm{F}") if value.shape is MATRIX else ("", "2")):
        return app("sqrt", over_entries("sum", value.rank, lambda *indices: app("pow", value.at(*indices), Num(2))))
    if order in ("1", r"\infty") and value.shape is not MATRIX:
        return over_entries("sum" if order == "1" else "sup", 1, lambda j: app("abs", value.at(j)))
    return app("abs", opaque_value(r"\mathrm{norm}", [value, *others], NUMBER).at())


def trace(matrix: Value, identity: str) -> Term:
    """The identity keeps a size of its own, which padding would change."""
    parts = [over_entries("sum", 1, lambda j: entry(j, j))] if (entry := matrix.entry) else []
    if matrix.diagonal is not None:
        parts.append(call(Var(rf"\mathrm{{tr}}_{{{identity}}}", function(REAL, REAL)), matrix.diagonal))
    return reduce(add, parts)
