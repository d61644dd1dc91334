"""A slip that the next steps of its chain carry on: mending it alone would break them, so they are mended with it."""

from collections.abc import Sequence

from proofkit.checking.claims import Premises
from proofkit.notation.outline import Outline
from proofkit.repairs import trials
from proofkit.repairs.search import Neighbour, repairs
from proofkit.repairs.writing import applied
from proofkit.results import Counterexample, Edit, Repair, Verdict

_MOST_STEPS = 4  # that follow the slip


def carried(premises: Premises, text: str, found: Counterexample | None, after: Sequence[Neighbour]) -> Repair | None:
    """Its claim is the chain from this step to the last of those `after` it."""
    if not 0 < len(after) <= _MOST_STEPS or not (first := _on_the_right(premises, text, found)):
        return None
    chain, parts, edits, last = text, [first], list(first.edits), first.claim
    for neighbour in after:
        side = _right_side(last)
        last = neighbour.beside(side)
        step = trials.posed(trials.assuming(neighbour.premises, *first.assume), last)
        if step is None:
            return None
        if trials.attempt(neighbour.premises, step, 0.5).verdict is not Verdict.PROVED:
            if (repair := _on_the_right(neighbour.premises, last, None)) is None:
                return None
            shift = len(chain) - len(side)
            edits += [Edit(edit.start + shift, edit.end + shift, edit.text) for edit in repair.edits]
            parts.append(repair)
            last = repair.claim
        chain += neighbour.rest
    if len(parts) == 1:
        return None
    change = "; then in a later step ".join(each.change for each in parts)
    assume = tuple(dict.fromkeys(condition for each in parts for condition in each.assume))
    return Repair(applied(chain, edits), change, tuple(edits), assume, first.cost + 0.2 * (len(parts) - 1))


def _right_side(text: str) -> str:
    outline = Outline(text)
    return outline.source(outline.top.sums[-1])


def _on_the_right(premises: Premises, text: str, found: Counterexample | None) -> Repair | None:
    if len(Outline(text).relations) != 1:
        return None
    start = text.rindex(_right_side(text))
    return next((r for r in repairs(premises, text, found) if r.edits and r.edits[0].start >= start), None)
