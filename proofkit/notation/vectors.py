"""Vectors are functions on indices: their arithmetic is entrywise, and norms and inner products are sums."""

from collections.abc import Callable, Sequence

from proofkit.notation.environment import Environment
from proofkit.notation.inference import Draft, Extent, ready
from proofkit.notation.tree import Node
from proofkit.terms import REAL, Form, Num, Term
from proofkit.terms.build import ONE

TRANSPOSES = (r"\top", "T", r"\mathsf{T}", r"\mathrm{T}")
_TRACES = (r"\mathrm{tr}", r"\mathrm{Tr}", r"\mathrm{trace}")
_TWO = ready(Num(2))


def entry(env: Environment, node: Node, vector: Draft, index: Draft) -> Draft:
    draft = env.op("apply", node, vector, index, form=Form("index"))
    draft.extent = vector.extent.inner if vector.extent else None
    return draft


def entrywise(env: Environment, node: Node, like: Draft, general: Callable[[Draft], Draft]) -> Draft:
    index = env.require(env.local("j"), REAL, node)
    draft = env.binder("lambda", node, index, None, general(index), "entrywise")
    draft.extent = like.extent._replace(padded=False) if like.extent else None
    return draft


def combine(env: Environment, op: str, node: Node, args: Sequence[Draft], style: str = "") -> Draft:
    """An arithmetic operation on numbers or vectors."""
    vectors = [arg for arg in args if arg.size]
    if not vectors:
        return env.op(op, node, *args, form=Form(style))
    if op == "mul" and len(vectors) == 2:
        if is_matrix(args[0]):
            return _matrix_product(env, node, args[0], args[1])
        if style != "cdot" or is_matrix(args[1]):
            raise env.error("a column vector cannot multiply this; write `u^\\top v` or `\\langle u, v \\rangle`", node)
        return dot(env, node, args[0], args[1])
    if (op in ("add", "sub") and len(vectors) == 1) or (op == "div" and args[1].size):
        raise env.error("a vector is combined with a number here; declare each vector with `\\in \\mathbb{R}^d`", node)
    size = common_size(env, node, vectors)

    def general(index: Draft) -> Draft:
        return combine(env, op, node, [entry(env, node, arg, index) if arg.size else arg for arg in args], style)

    result = entrywise(env, node, vectors[0], general)
    result.extent = result.extent._replace(size=size) if result.extent else None
    return result


def is_matrix(draft: Draft) -> bool:
    return bool(draft.size and draft.extent and draft.extent.inner and draft.extent.inner.size)


def _matrix_product(env: Environment, node: Node, matrix: Draft, other: Draft) -> Draft:
    def general(index: Draft) -> Draft:
        row = entry(env, node, matrix, index)
        if is_matrix(other):
            return _matrix_product(env, node, transpose(env, node, other), row)
        return dot(env, node, row, other, "")

    result = entrywise(env, node, matrix, general)
    if result.extent and other.extent:
        result.extent = result.extent._replace(inner=other.extent.inner)
    return result


def transpose(env: Environment, node: Node, matrix: Draft) -> Draft:
    def of_rows(j: Draft) -> Draft:
        draft = entrywise(env, node, matrix, lambda i: entry(env, node, entry(env, node, matrix, i), j))
        draft.extent = rows
        return draft

    rows = Extent("vector", None, matrix.size)
    result = entrywise(env, node, matrix, of_rows)
    result.extent = matrix.extent and matrix.extent.inner and matrix.extent.inner._replace(inner=rows)
    return result


def trace(env: Environment, head: Node, group: Node) -> Draft | None:
    """`\\mathrm{tr}(M)`, for a matrix M."""
    if head.text not in _TRACES or env.exists(head.text) or not is_matrix(matrix := env.read(group)):
        return None
    index = env.require(env.local("j"), REAL, head)
    row = entry(env, head, matrix, index)
    indices = env.op("range", head, ready(ONE), common_size(env, head, [matrix, row]))
    return env.binder("sum", head, index, indices, entry(env, head, row, index), "")


def common_size(env: Environment, node: Node, vectors: Sequence[Draft]) -> Draft:
    sizes = [vector.size for vector in vectors if vector.size]
    if len(sizes) < len(vectors):
        raise env.error("the dimension is unknown; declare each vector, as in `u \\in \\mathbb{R}^d`", node)
    mismatch = env.error("these vectors have different dimensions; declare them with the same", node)

    def build() -> Term:
        if any(size.term != sizes[0].term for size in sizes):
            raise mismatch
        return sizes[0].term

    return Draft(REAL, build)


def over_entries(
    env: Environment, kind: str, node: Node, vectors: Sequence[Draft], body: Callable[..., Draft], style: str = ""
) -> Draft:
    """Bind an index over the vectors' dimension in `body(*entries)`."""
    indices = env.op("range", node, ready(ONE), common_size(env, node, vectors))
    index = env.require(env.local("j"), REAL, node)
    return env.binder(kind, node, index, indices, body(*[entry(env, node, v, index) for v in vectors]), style)


def dot(env: Environment, node: Node, left: Draft, right: Draft, style: str = "inner") -> Draft:
    return over_entries(env, "sum", node, [left, right], lambda a, b: env.op("mul", node, a, b), style)


def inner(env: Environment, node: Node) -> Draft:
    return dot(env, node, env.read(node.args[0]), env.read(node.args[1]))


def transposed(env: Environment, node: Node) -> Draft | None:
    """The vector u, if `node` is `u^\\top`."""
    if node.kind != "power" or node.args[1].text not in TRANSPOSES:
        return None
    vector = env.read(node.args[0])
    return vector if (vector.size or node.args[1].text != "T") and not is_matrix(vector) else None


def column(env: Environment, pending: list[Node]) -> Draft:
    """What a row vector is multiplied by: the next factor, with any matrices before it. These leave `pending`."""
    factor = env.read(node := pending.pop(0))
    return combine(env, "mul", node, [factor, column(env, pending)]) if is_matrix(factor) and pending else factor


def _squares(env: Environment, node: Node, value: Draft) -> Draft:
    if not value.size:
        return env.op("pow", node, value, _TWO)
    return over_entries(env, "sum", node, [value], lambda part: _squares(env, node, part))


def norm(env: Environment, node: Node) -> Draft:
    vector = env.read(node.args[0])
    order = node.args[1] if len(node.args) == 2 else Node("number", node.offset, "2")
    common_size(env, node, [vector])
    if vector.extent and bool(vector.extent.inner) != (order.text == "F"):
        raise env.error("the Frobenius norm `\\|M\\|_F` is for matrices, and is their only norm that is read", node)
    if order.text in ("2", "F"):
        style = "norm" if len(node.args) == 1 else f"norm_{order.text}"
        return env.op("sqrt", node, _squares(env, node, vector), form=Form(style))
    if order.text == "1" or order.kind == "infinity":
        kind = "sum" if order.text == "1" else "sup"
        return over_entries(env, kind, node, [vector], lambda part: env.op("abs", node, part), "norm")
    if order.kind != "number" and order.text not in ("p", "q"):
        raise env.error("this norm is unknown; use 1, 2, p, q or `\\infty`", order)
    p = env.read(order, REAL)
    total = over_entries(env, "sum", node, [vector], lambda part: env.op("pow", node, env.op("abs", node, part), p))
    return env.op("pow", node, total, env.op("div", node, ready(ONE), p))


def equation(env: Environment, node: Node, left: Draft, right: Draft, form: Form) -> Draft:
    """Equality, which for members of ℝ^d is equality of the d entries."""
    if not any(side.size and side.extent and not side.extent.padded for side in (left, right)):
        return env.op("eq", node, left, right, form=form)
    if node.args[1].text == "0" and not right.size:
        return over_entries(env, "forall", node, [left], lambda part: equation(env, node, part, right, form))
    return over_entries(env, "forall", node, [left, right], lambda a, b: equation(env, node, a, b, form), "entrywise")


def space(env: Environment, node: Node) -> Extent | None:
    """The dimensions, if `node` is ℝ^d, ℝ^{m×n} or a cube such as [0,1]^d."""
    if node.kind != "power" or not (node.args[0].text == r"\mathbb{R}" or is_interval(node.args[0])):
        return None
    exponent, extent = node.args[1], None
    for size in reversed(exponent.args if exponent.text == "times" else [exponent]):
        extent = Extent("vector", extent, env.read(size, REAL))
    return extent


def is_interval(node: Node) -> bool:
    return node.kind == "group" and len(node.args) == 2
