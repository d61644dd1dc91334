"""A refuted result, with its repairs and the subterm at fault added."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from proofkit.checking.claims import Premises
from proofkit.notation.outline import Outline
from proofkit.repairs.carrying import carried
from proofkit.repairs.faults import difference, place
from proofkit.repairs.hypotheses import misapplied
from proofkit.repairs.search import Neighbour, repairs
from proofkit.repairs.trials import assuming, posed, tied
from proofkit.repairs.writing import applied
from proofkit.results import Counterexample, Edit, Repair, Result, Verdict


def diagnosed(premises: Premises, text: str, result: Result, neighbours: Sequence[Neighbour] = ()) -> Result:
    """`result` is the verdict on the one step in `text`. The neighbours are the step before it and all after it."""
    if result.verdict is not Verdict.REFUTED:
        return result
    outline = Outline(text)
    before, after = ([each for each in neighbours if each.is_after is side] for side in (False, True))
    found = repairs(premises, text, result.counterexample, [*before, *after[:1]])
    if not (found and found[0].is_certain) and (longer := carried(premises, text, result.counterexample, after)):
        found = tuple(sorted([longer, *found], key=lambda each: each.cost))[:3]
    own = [edit for edit in found[0].edits if edit.end <= len(text)] if found else []
    fault = difference(outline)
    if len(own) == 1 and (found[0].is_certain or not fault):
        fault = (text[slice(*place(outline, own[0]))],)
    lacking = misapplied(premises, text, found)
    return replace(result, reason=result.reason + (lacking and f"; {lacking}"), repairs=found, fault=fault)


def essential(premises: Premises, text: str, found: Counterexample) -> Counterexample:
    """Without the letters that neither occur in the step nor are tied to it by an assumption."""
    if (step := posed(premises, text)) is None:
        return found
    names = {each.name for each in tied(step, step.goals[0].free)}
    idle = {each.name for hypothesis in step.setting.hypotheses for each in hypothesis.free} - names
    return replace(found, values={name: value for name, value in found.values.items() if name not in idle})


def diagnosed_chain(premises: Premises, text: str, result: Result) -> Result:
    """`result` is the verdict on the claim or chain in `text`. Each repair is given as the whole chain."""
    if result.verdict is not Verdict.REFUTED:
        return result
    if len(result.steps) == 1:
        step = diagnosed(premises, text, result.steps[0])
        return replace(result, steps=(step,), reason=step.reason, repairs=step.repairs, fault=step.fault)
    outline = Outline(text)
    if len(outline.relations) != len(result.steps):
        return result
    sides, steps = outline.top.sums, []
    for k, step in enumerate(result.steps):
        left, right = sides[k : k + 2]
        beside = [Neighbour(premises, text[sides[k - 1].start : left.start], False)] if k else []
        beside += [Neighbour(premises, text[a.end : b.end], True) for a, b in pairwise(sides[k + 1 :])]
        step = diagnosed(premises, text[left.start : right.end], step, beside)
        steps.append(replace(step, repairs=tuple(_in_chain(text, left.start, each) for each in step.repairs)))
    first = next(step for step in steps if step.verdict is Verdict.REFUTED)
    whole = [each for each in first.repairs if _proves_all(premises, each)]
    return replace(result, steps=tuple(steps), reason=first.reason, repairs=tuple(whole), fault=first.fault)


def _in_chain(text: str, start: int, repair: Repair) -> Repair:
    edits = tuple(Edit(start + edit.start, start + edit.end, edit.text) for edit in repair.edits)
    return replace(repair, claim=applied(text, edits), edits=edits)


def _proves_all(premises: Premises, repair: Repair) -> bool:
    return assuming(premises, *repair.assume).check(repair.claim).verdict is Verdict.PROVED
