"""Sharing a proof out among frames, and the order in which a frame reveals it. Lengths are in em."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import ceil

from proofkit.render.boxes import measure
from proofkit.render.layout import LEADING, SMALL, Placed, SetChain, SetRow
from proofkit.render.pieces import Check, Paragraph, plain, width

_AROUND_DISPLAY = 1.2
_SQUEEZE = 1.08  # a frame that is too tall by less than this looks better scaled than split


@dataclass
class _Step:
    """What appears at once, and so stays on one frame: a step with all its lines and the words that lead to it."""

    lead: list[Paragraph] = field(default_factory=list)
    rows: list[SetRow] = field(default_factory=list)
    before: Sequence[SetRow] = ()  # the lines of the step before, if that is in the same chain


def frames(items: Iterable[Placed], line: float, height: float, reserve: float = 0) -> list[list[Placed]]:
    """Few frames, filled evenly, that end where the argument pauses. A chain is split only between its steps."""
    height -= reserve
    steps = _steps(items)
    later = [_height(step, line, is_first=False) for step in steps]
    best: dict[int, tuple[float, int]] = {len(steps): (0, 0)}  # for the steps from each on: the cost, and the first cut
    for start in reversed(range(len(steps))):
        used, choices = _height(steps[start], line, is_first=True), list[tuple[float, int]]()
        for end in range(start + 1, len(steps) + 1):
            misfit = (1 - used / height) ** 2 if used <= height else 0.5
            choices.append((1 + misfit + _awkwardness(steps[start]) + _dangles(steps[end - 1]) + best[end][0], end))
            if end == len(steps) or (used := used + later[end]) > _SQUEEZE * height:
                break
        best[start] = min(choices)
    cuts = [0]
    while cuts[-1] < len(steps):
        cuts.append(best[cuts[-1]][1])
    return [_assembled(steps[start:end]) for start, end in pairwise(cuts)]


def _awkwardness(first: _Step) -> float:
    """Of beginning a frame with this step."""
    if not first.lead:
        return 0.5
    if first.lead[0].closes or plain(first.lead[0].spans).lstrip()[:1].islower():  # the end of what went before
        return 2
    return 0 if not first.lead[0].continues else 0.2 if first.rows else 0.7


def _dangles(last: _Step) -> bool:
    """Whether a frame that ends with this step would end on a heading, such as "Proof of the claim."."""
    return bool(last.lead) and not last.rows and all(span.kind == "lead" for span in last.lead[-1].spans)


def _steps(items: Iterable[Placed]) -> list[_Step]:
    steps: list[_Step] = []
    for item in items:
        last = steps[-1].lead[-1] if steps and not steps[-1].rows else None
        is_led = last is not None and not (last.check or last.closes)
        if isinstance(item, Paragraph):
            item = replace(item, continues=False) if last and last.closes and not item.closes else item
            if is_led and item.continues and (width(steps[-1].lead[-1].spans) < 12 or width(item.spans) < 4):
                steps[-1].lead.append(item)
            else:
                steps.append(_Step([item]))
            continue
        if not is_led:
            steps.append(_Step())
        for k, row in enumerate(item.rows):
            if k and not row.hanging and any(each.relation.removeprefix(r"\quad ") for each in steps[-1].rows):
                steps.append(_Step(before=steps[-1].rows))
            steps[-1].rows.append(row)
    return steps


def _recalled(step: _Step) -> list[SetRow]:
    """The line from which the step starts, to open a frame with."""
    start = max((k for k, row in enumerate(step.before) if not row.hanging), default=0)
    return [replace(row, recalled=True, reason=(), changed=(), check=None) for row in step.before[start:]]


def _workings_height(check: Check | None, line: float) -> float:
    height = 0.0
    for spans in check.workings if check else ():
        tallest = max((measure(span.text).height for span in spans if span.kind == "large"), default=1)
        height += ceil(SMALL * width(spans) / (0.85 * line)) * SMALL * (tallest + 0.4)
    return height


def _height(step: _Step, line: float, is_first: bool) -> float:
    words = sum(LEADING * width(each.spans) / (0.92 * line) + _workings_height(each.check, line) for each in step.lead)
    words += 0.5 * bool(step.lead) + (LEADING / 2 + 0.3) * sum(is_first or not each.continues for each in step.lead[:1])
    rows = [*_recalled(step), *step.rows] if is_first else step.rows
    display = _AROUND_DISPLAY if rows and (is_first or not step.before) else 0
    return words + display + sum(row.height + _workings_height(row.check, line) for row in rows)


def _assembled(steps: list[_Step]) -> list[Placed]:
    items: list[Placed] = [SetChain(tuple(recalled))] if (recalled := _recalled(steps[0])) else []
    for number, step in enumerate(steps, 1):
        items += [replace(each, step=number) for each in step.lead]
        rows = tuple(replace(row, step=number) for row in step.rows)
        if step.before and isinstance(last := items[-1], SetChain):
            items[-1] = SetChain(last.rows + rows)
        elif rows:
            items.append(SetChain(rows))
    return items
