"""Where a step goes wrong, in the author's own words."""

from collections.abc import Sequence

from proofkit.notation.outline import Factor, Outline, Sum, Summand
from proofkit.repairs.writing import applied
from proofkit.results import Edit

_Span = tuple[int, int]
_SHORTEST = 2  # characters that make a part easy to find


def place(outline: Outline, edit: Edit) -> _Span:
    """The smallest term or sum around an edit."""
    parts: list[Sum | Summand] = [*outline.terms, *outline.sums]
    spans = [(part.start, part.end) for part in parts] + [(term.body, term.end) for term in outline.terms]
    spans = [(start, end) for start, end in spans if start <= edit.start and edit.end <= end]
    spans = [span for span in spans if edit.text or span != (edit.start, edit.end)]
    if edit.text.lstrip().startswith(("+", "-")) and edit.start == edit.end:
        spans = [span for span in spans if span in {(each.start, each.end) for each in outline.sums}]
    return min(spans, key=lambda s: (s[1] - s[0] < _SHORTEST, s[1] - s[0]), default=(edit.start, edit.end))


def described(outline: Outline, edits: Sequence[Edit]) -> str:
    spans = sorted({place(outline, edit) for edit in edits})
    if len(edits) == 2 and all(edit.start == edit.end for edit in edits):  # as of a pair of brackets
        spans = [place(outline, Edit(edits[0].start, edits[1].end, ""))]
    changes = []
    for start, end in spans:
        if not any(a <= start and end <= b and (a, b) != (start, end) for a, b in spans):
            inside = [Edit(e.start - start, e.end - start, e.text) for e in edits if start <= e.start <= e.end <= end]
            old = outline.text[start:end]
            new = applied(old, inside).strip()
            changes.append(f"write `{new}` for `{old}`")
    return ", and ".join(changes)


def difference(outline: Outline) -> tuple[str, ...]:
    """The smallest parts in which the two sides differ, if all around them is the same."""
    if len(outline.relations) != 1:
        return ()
    left, right = outline.top.sums
    spans = _in_sums(outline, left, right)
    is_everything = spans == ((left.start, left.end), (right.start, right.end))
    return () if is_everything else tuple(outline.text[start:end] for start, end in spans)


def _plain(outline: Outline, start: int, end: int) -> str:
    return "".join(outline.text[start:end].split())


def _unshared[Part: (Sum, Summand, Factor)](
    outline: Outline, a: list[Part], b: list[Part]
) -> tuple[list[Part], list[Part]]:
    """Without what both begin and end with, but never empty."""
    for at, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while len(a) > 1 < len(b) and _plain(outline, a[at].start, a[at].end) == _plain(
            outline, b[at].start, b[at].end
        ):
            a, b = a[rest], b[rest]
    return a, b


def _in_sums(outline: Outline, left: Sum, right: Sum) -> tuple[_Span, _Span]:
    a, b = _unshared(outline, left.terms, right.terms)
    if len(a) == len(b) == 1 and a[0].is_negative == b[0].is_negative:
        f, g = _unshared(outline, a[0].factors, b[0].factors)
        if len(f) == len(g) == 1 and (inner := _in_factors(outline, f[0], g[0])):
            return inner
        return (f[0].start, f[-1].end), (g[0].start, g[-1].end)
    return (a[0].start, a[-1].end), (b[0].start, b[-1].end)


def _in_factors(outline: Outline, f: Factor, g: Factor) -> tuple[_Span, _Span] | None:
    inside = [[each for child in factor.children for each in child.sums] for factor in (f, g)]
    if not inside[0] or not inside[1]:
        return None
    a, b = _unshared(outline, *(sorted(sums, key=lambda each: each.start) for sums in inside))
    if len(a) != 1 or len(b) != 1 or "index" in (a[0].role, b[0].role):
        return None
    around = [(_plain(outline, x.start, y.start), _plain(outline, y.end, x.end)) for x, y in ((f, a[0]), (g, b[0]))]
    return _in_sums(outline, a[0], b[0]) if around[0] == around[1] else None
