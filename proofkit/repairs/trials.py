"""The two tests that a candidate must pass: no counterexample, and then a proof."""

from dataclasses import replace

from proofkit import kernel, models
from proofkit.checking.claims import Posed, Premises
from proofkit.checking.judge import judge
from proofkit.errors import ReadError
from proofkit.results import Result
from proofkit.terms import Var
from proofkit.terms.build import conjunction, conjuncts


def posed(premises: Premises, text: str) -> Posed | None:
    """None unless the text is read, and as one step."""
    try:
        found = premises.pose(text)
    except ReadError:
        return None
    return found if len(found.links) == 1 else None


def assuming(premises: Premises, *conditions: str) -> Premises:
    return replace(premises, assume=(*premises.assume, *conditions))


def is_broken(step: Posed, share: float = 1.0) -> bool:
    return models.breaks(step.setting.hypotheses, step.goals[0], share)


def may_be_undefined(step: Posed) -> bool:
    needs = kernel.definedness(step.goals[0])
    return bool(needs) and models.breaks(step.setting.hypotheses, conjunction(needs))


def tied(step: Posed, letters: frozenset[Var]) -> frozenset[Var]:
    """These letters, and those that a run of assumptions connects with them."""
    groups = [each.free for hypothesis in step.setting.hypotheses for each in conjuncts(hypothesis)]
    while more := [group for group in groups if group & letters and not group <= letters]:
        letters = letters.union(*more)
    return letters


def attempt(premises: Premises, step: Posed, effort: float) -> Result:
    return judge(replace(step.setting, effort=effort), step.goals[0], premises.hints).result
