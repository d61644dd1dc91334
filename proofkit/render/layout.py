"""Fitting chains to a line. Lengths are in em."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from typing import ClassVar

from proofkit.render.boxes import measure
from proofkit.render.breaking import broken
from proofkit.render.changes import Range, by_line, changes
from proofkit.render.pieces import Chain, Check, Item, Paragraph, Row, Span, Spans, text, width

_SAFE = 0.86  # of a width: what is estimated to be wider than this is measured by TeX
LEADING = 1.25  # the height of a line of text
SMALL = 0.85  # the size of a reason, against the text
_NARROWEST_REASON = 7.0
_GAP = 2.0  # between a formula and its reason


@dataclass(frozen=True)
class SetRow:
    """One printed line of a chain. `room` is 0, or the share of the line to which TeX must hold `right`."""

    left: str
    relation: str
    right: str
    hanging: bool = False  # it goes on with the side that the line before began
    room: float = 0
    reason: Spans = ()
    reason_room: float = 0  # 0, or the share of the line in which the reason is wrapped
    height: float = 0
    changed: tuple[Range, ...] = ()  # the parts of `right` that are new in this step
    check: Check | None = None  # on the last line of a step
    step: int = 0  # on a frame: the overlay at which it appears
    recalled: bool = False  # on a frame: it repeats the last line of the frame before


@dataclass(frozen=True)
class SetChain:
    kind: ClassVar[str] = "chain"
    rows: tuple[SetRow, ...]


Placed = Paragraph | SetChain


def place(items: Iterable[Item], line: float) -> list[Placed]:
    return [_set(item, line) if isinstance(item, Chain) else _fitted(item, line) for item in items]


def is_beside(chain: Chain, line: float) -> bool:
    """The left side stands beside the first step if every step then has room, and otherwise above it."""
    left = measure(chain.left).width
    widest = max(measure(row.right).width + min(SMALL * width(row.reason), 8) for row in chain.rows)
    return left <= 3 or (left < 0.45 * line and left + widest + _GAP + 1.5 < 0.95 * line)


def interrupted(chain: SetChain) -> list[SetChain]:
    """Cut after each step that has workings, for formats in which words cannot stand between the lines."""
    ends = [k for k, row in enumerate(chain.rows[:-1], 1) if row.check and row.check.workings]
    return [SetChain(chain.rows[a:b]) for a, b in pairwise([0, *ends, len(chain.rows)])]


def joined(items: Iterable[Item | Placed], space: str, by_step: bool = False) -> list[Item | Placed]:
    """With each paragraph that continues another made part of it, for formats in which a new line starts a block.

    Workings end a paragraph. With `by_step`, so does every sentence that was checked.
    """
    merged: list[Item | Placed] = []
    for item in items:
        last = merged[-1] if merged else None
        if isinstance(item, Paragraph) and isinstance(last, Paragraph) and _runs_on(last, item, by_step):
            merged[-1] = replace(last, spans=(*last.spans, text(space), *item.spans), check=item.check)
        else:
            merged.append(item)
    return merged


def _runs_on(first: Paragraph, second: Paragraph, by_step: bool) -> bool:
    return second.continues and not (first.check and (by_step or first.check.workings))


def _set(chain: Chain, line: float) -> SetChain:
    beside, before = is_beside(chain, line), chain.left
    rows = [] if beside else _lines(Row("", chain.left), line, 0)
    for k, row in enumerate(chain.rows):
        lines = _lines(row, line, measure(chain.left).width if beside else 1)
        new = by_line([each.right for each in lines], changes(before, row.right.rstrip(".,")) if row.relation else ())
        lines = [replace(each, changed=ranges) for each, ranges in zip(lines, new, strict=True)]
        if beside and k == 0:
            lines[0] = replace(lines[0], left=chain.left, height=max(lines[0].height, _height(chain.left)))
        rows += lines if beside else [replace(each, relation=rf"\quad {each.relation}") for each in lines]
        before = row.right
    return SetChain(tuple(rows))


def _fitted[Checked: (Paragraph, SetRow)](holder: Checked, line: float) -> Checked:
    """With the formulas of its workings in parts, between which a line may break."""
    if holder.check is None:
        return holder

    def parts(span: Span) -> Spans:
        pieces = broken(span.text, 0.85 * line) if span.kind == "large" else []
        return tuple(each for piece in pieces for each in (text(" "), Span("large", piece)))[1:] or (span,)

    workings = tuple(tuple(part for span in spans for part in parts(span)) for spans in holder.check.workings)
    return replace(holder, check=replace(holder.check, workings=workings))


def _height(latex: str) -> float:
    return max(LEADING, measure(latex).height) + 0.4


def _lines(row: Row, line: float, indent: float) -> list[SetRow]:
    relation = row.relation
    indent += measure(relation).width
    rows = []
    for k, part in enumerate(broken(row.right, 0.97 * line - indent - 1)):
        room = line - 1.15 * indent - (2.3 if k else 0.2)
        share = round(room / line - 0.005, 2) if measure(part).width > _SAFE * room else 0
        rows.append(SetRow("", "" if k else relation, part, hanging=k > 0, room=share, height=_height(part)))
    free = line - indent - measure(rows[-1].right).width - 2 * rows[-1].hanging - _GAP
    return [*rows[:-1], _with_reason(_fitted(replace(rows[-1], check=row.check), line), row.reason, free, line)]


def _with_reason(row: SetRow, reason: Spans, free: float, line: float) -> SetRow:
    needed = SMALL * width(reason)
    if needed <= max(free, 0):
        return replace(row, reason=reason)
    widest = SMALL * max((span.width for span in reason if span.kind == "math"), default=0)  # TeX may not break it
    if free >= max(_NARROWEST_REASON, needed / 2.5, 1.2 * widest):
        height = max(row.height, ceil(1.15 * needed / free) + 0.4)
        return replace(row, reason=reason, reason_room=round(0.92 * free / line, 2), height=height)
    # amsmath moves a reason that has no room beside its formula to a line of its own.
    share = 0.8 if needed > 0.7 * line else 0
    reason = tuple(replace(s, kind="large") if s.kind == "math" and SMALL * s.width > 0.7 * line else s for s in reason)
    return replace(row, reason=reason, reason_room=share, height=row.height + LEADING * ceil(needed / (0.7 * line)))
