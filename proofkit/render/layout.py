"""Fitting chains to a line and proofs to frames. Lengths are in em."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import ClassVar

from proofkit.render.boxes import measure
from proofkit.render.breaking import broken
from proofkit.render.pieces import Chain, Item, Paragraph, Spans, text, width

_SAFE = 0.86  # of a width: what is estimated to be wider than this is measured by TeX
_LINE = 1.25  # the height of a line of text
_SMALL = 0.85  # the size of a reason, against the text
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


@dataclass(frozen=True)
class SetChain:
    kind: ClassVar[str] = "chain"
    rows: tuple[SetRow, ...]


Placed = Paragraph | SetChain


def place(items: Iterable[Item], line: float) -> list[Placed]:
    return [_set(item, line) if isinstance(item, Chain) else item for item in items]


def joined(items: Iterable[Placed]) -> list[Placed]:
    """With each paragraph that continues another made part of it, for formats in which a new line starts a block."""
    merged: list[Placed] = []
    for item in items:
        if isinstance(item, Paragraph) and item.continues and merged and isinstance(last := merged[-1], Paragraph):
            merged[-1] = replace(last, spans=(*last.spans, text(" "), *item.spans))
        else:
            merged.append(item)
    return merged


def _set(chain: Chain, line: float) -> SetChain:
    """The left side stands beside the first step if every step then has room, and otherwise above it."""
    left = measure(chain.left).width
    widest = max(measure(row.right).width + min(_SMALL * width(row.reason), 10) for row in chain.rows)
    beside = left <= 3 or (left < 0.45 * line and left + widest + _GAP + 1.5 < _SAFE * line)
    rows = [] if beside else _lines("", chain.left, (), line, 0)
    for k, row in enumerate(chain.rows):
        lines = _lines(row.relation, row.right, row.reason, line, left if beside else 1)
        if beside and k == 0:
            lines[0] = replace(lines[0], left=chain.left, height=max(lines[0].height, _height(chain.left)))
        rows += lines if beside else [replace(each, relation=rf"\quad {each.relation}") for each in lines]
    return SetChain(tuple(rows))


def _height(latex: str) -> float:
    return max(_LINE, measure(latex).height) + 0.4


def _lines(relation: str, side: str, reason: Spans, line: float, indent: float) -> list[SetRow]:
    indent += measure(relation).width
    rows = []
    for k, part in enumerate(broken(side, 0.97 * line - indent - 1)):
        room = line - 1.15 * indent - (2.3 if k else 0.2)
        share = round(room / line - 0.005, 2) if measure(part).width > _SAFE * room else 0
        rows.append(SetRow("", "" if k else relation, part, hanging=k > 0, room=share, height=_height(part)))
    free = line - indent - measure(rows[-1].right).width - 2 * rows[-1].hanging - _GAP
    return [*rows[:-1], _with_reason(rows[-1], reason, free, line)]


def _with_reason(row: SetRow, reason: Spans, free: float, line: float) -> SetRow:
    needed = _SMALL * width(reason)
    if needed <= max(free, 0):
        return replace(row, reason=reason)
    if free >= max(_NARROWEST_REASON, needed / 2.5):
        height = max(row.height, ceil(1.15 * needed / free) + 0.4)
        return replace(row, reason=reason, reason_room=round(0.92 * free / line, 2), height=height)
    # amsmath moves a reason that has no room beside its formula to a line of its own.
    share = 0.8 if needed > 0.7 * line else 0
    return replace(row, reason=reason, reason_room=share, height=row.height + _LINE * ceil(needed / (0.7 * line)))


def frames(items: Iterable[Placed], line: float, height: float, reserve: float = 0) -> list[list[Placed]]:
    """As few frames as will hold the items, filled evenly. A chain is split between its steps."""
    height -= reserve
    units = _units(items)
    count = len(_fill(units, line, height))
    even = next(
        filled for percent in range(50, 101, 5) if len(filled := _fill(units, line, height * percent / 100)) <= count
    )
    return [_chains_mended(frame) for frame in even]


@dataclass(frozen=True)
class _Unit:
    item: Placed
    continues: bool = False  # it is a later step of the chain, or sentence of the paragraph, before it


def _units(items: Iterable[Placed]) -> list[list[_Unit]]:
    """Runs that stay on one frame: a step with all its lines, and with the sentence that leads to it."""
    runs: list[list[_Unit]] = []
    for item in items:
        if isinstance(item, Paragraph):
            runs.append([_Unit(item, item.continues and bool(runs) and isinstance(runs[-1][-1].item, Paragraph))])
            continue
        for k, row in enumerate(item.rows):
            unit = _Unit(SetChain((row,)), continues=k > 0)
            if k:
                stays = row.hanging or not any(before.relation for before in item.rows[:k])
            else:
                stays = bool(runs) and isinstance(runs[-1][-1].item, Paragraph)
            if stays:
                runs[-1].append(unit)
            else:
                runs.append([unit])
    return runs


def _unit_height(unit: _Unit, line: float) -> float:
    if isinstance(unit.item, Paragraph):
        return _LINE * width(unit.item.spans) / (0.92 * line) + (0 if unit.continues else 0.5 + _LINE / 2)
    return unit.item.rows[0].height + (0 if unit.continues else 1.2)


def _fill(runs: list[list[_Unit]], line: float, height: float) -> list[list[_Unit]]:
    filled: list[list[_Unit]] = []
    used = height
    for run in runs:
        needed = sum(_unit_height(unit, line) for unit in run)
        if used + needed > height:
            filled.append([])
            used = 1.2 if run[0].continues else 0
        filled[-1] += run
        used += needed
    return filled


def _chains_mended(units: list[_Unit]) -> list[Placed]:
    items: list[Placed] = []
    for unit in units:
        if unit.continues and items and isinstance(items[-1], SetChain) and isinstance(unit.item, SetChain):
            items[-1] = SetChain(items[-1].rows + unit.item.rows)
        else:
            items.append(unit.item)
    return items
