"""Guesses at what kind of thing a symbol is: a convex function, a symmetric matrix or a label."""

from collections.abc import Iterator

from proofkit.documents.unaided.knowledge import Fact
from proofkit.documents.unaided.unsaid.guesses import guess
from proofkit.informal import Expr, Habits, spell
from proofkit.informal.grammar import ORDERS
from proofkit.informal.shapes import MATRIX, Shapes, is_averaging
from proofkit.informal.tree import letter, node, number

_GRADIENT = r"\nabla "
_MOST_TANGENTS = 4
_MOST_LABELS = 3


def convexity(tree: Expr) -> Iterator[tuple[Fact, ...]]:
    """For each function: it lies above its tangents, or below its chords."""
    calls = [part for part in dict.fromkeys(tree.walk()) if part.is_called and len(part.args[-1].args) == 1]
    for head in dict.fromkeys(map(_head, calls)) if tree.text in ORDERS else ():
        values = {call.args[-1].args[0]: call for call in calls if _head(call) == head}
        slopes = [call for call in calls if _head(call) == Expr("symbol", _GRADIENT + head.text, head.args)]
        words = rf"{spell(head)} \text{{ is convex}}"
        tangents = [
            guess(r"\ge", value, _tangent(values[point], slope, other), words)
            for slope in slopes
            if (point := slope.args[-1].args[0]) in values
            for other, value in values.items()
            if other != point
        ]
        if tangents:
            yield tuple(tangents[:_MOST_TANGENTS])
        for point, value in values.items():
            others = {other: each for other, each in values.items() if other != point}
            chord, total = _spread(point, others), _spread(point, dict.fromkeys(others, number(1)))
            if chord and total:
                said = words if point.kind == "mean" else words[:-1] + ", and the weights are a distribution}"
                yield guess(r"\le", value, chord, said), guess("=", total, number(1), said)


def _head(call: Expr) -> Expr:
    return call.having(*(slot for slot in call.args if slot.kind in ("sub", "sup")))


def _tangent(value: Expr, slope: Expr, at: Expr) -> Expr:
    return node("add", value, node("inner", slope, node("add", at, node("neg", slope.args[-1].args[0]))))


def _spread(mixture: Expr, values: dict[Expr, Expr]) -> Expr | None:
    """The same weighted mean, with the value at each of its points in the place of the point."""
    if mixture in values:
        return values[mixture]
    parts = [_spread(part, values) for part in mixture.args]
    found = [k for k, part in enumerate(parts) if part]
    place = {"add": list(range(len(parts))), "mul": found[:1], "div": [0]}.get(mixture.kind)
    if not found or found != ([len(parts) - 1] if is_averaging(mixture) else place):
        return None
    return mixture.having(*(new or old for new, old in zip(parts, mixture.args, strict=True)))


def symmetry(tree: Expr) -> Iterator[Fact]:
    """A symmetric matrix is the sum of some matrix and its transpose."""
    shapes = Shapes([tree], Habits())
    for part in dict.fromkeys(tree.walk()) if tree.text == "=" else ():
        if part.is_letter and shapes.of(part) is MATRIX and part.text != "I":
            half = letter(part.text + "'")
            if half.text not in tree.letters:
                yield guess(
                    "=", part, node("add", half, node("transpose", half)), rf"{part.text} \text{{ is symmetric}}"
                )


def labels(tree: Expr) -> Iterator[tuple[Fact, ...]]:
    """What is tested for equality, and is computed with too, takes one of two values."""
    tests = [part.args[0] for part in tree.walk() if part.kind == "indicator" and part.args[0].text in ("=", r"\ne")]
    outside = set(tree.rewritten(lambda part: number(1) if part.kind == "indicator" else None).walk())
    tested = dict.fromkeys(side for test in tests for side in test.args if side.kind == "symbol")
    if len(tested) <= _MOST_LABELS and outside.intersection(tested):
        for low in (node("neg", number(1)), number(0)):
            yield tuple(guess(r"\in", each, node("tuple", low, number(1), text=r"\{\}")) for each in tested)
