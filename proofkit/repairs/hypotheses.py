"""The hypothesis that a false step lacks, if it misapplies a theorem about random variables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations

from proofkit import models
from proofkit.checking.claims import Posed, Premises
from proofkit.repairs import trials
from proofkit.results import Repair, Verdict
from proofkit.terms import REAL, Bind, stem, subterms
from proofkit.terms.build import conjunction

_RANDOM, _INDEPENDENT = r"\text{ random}", r"\text{ independent}"
_MOST_SYMBOLS, _MOST_LETTERS, _MOST_PROOFS = 2, 5, 3
_EFFORT = 0.9


def misapplied(premises: Premises, text: str, repairs: Sequence[Repair]) -> str:
    """A sentence that names both, once the theorem has proved the step with that hypothesis. Otherwise nothing."""
    step = trials.posed(premises, text)
    if step is None or not _expectations(step):
        return ""
    for needed, mended in islice(_plausible(premises, text, step, repairs), _MOST_PROOFS):
        result = trials.attempt(premises, mended, _EFFORT)
        used = (premises.laws.statements()[name] for name in result.uses)
        if result.verdict is Verdict.PROVED and any(s.title == result.reason and s.role == "step" for s in used):
            return f"{result.reason} would give it, but needs ${needed}$"
    return ""


def _plausible(premises: Premises, text: str, step: Posed, repairs: Sequence[Repair]) -> Iterator[tuple[str, Posed]]:
    for needed, changed in _guesses(premises, step, repairs):
        if (mended := trials.posed(changed, text)) and _adds_to(step, mended) and not trials.is_broken(mended):
            report = models.search(mended.setting.hypotheses, mended.goals[0])
            if report.models and not report.counterexample:
                yield needed, mended


def _adds_to(step: Posed, mended: Posed) -> bool:
    added = [each for each in mended.setting.hypotheses if each not in step.setting.hypotheses]
    return mended.goals != step.goals or models.breaks(step.setting.hypotheses, conjunction(added))


def _guesses(premises: Premises, step: Posed, repairs: Sequence[Repair]) -> Iterator[tuple[str, Premises]]:
    """A condition that mends the step, independence, or a range for a random variable."""
    for repair in repairs:
        if not repair.edits:
            yield "$ and $".join(repair.assume), trials.assuming(premises, *repair.assume)
    for written, read in zip(premises.assume, step.reading.assumptions, strict=False):
        if read.latex.endswith(_RANDOM):
            needed = read.latex.removesuffix(_RANDOM) + _INDEPENDENT
            yield needed, replace(premises, assume=tuple(needed if h == written else h for h in premises.assume))
    entries = [entry for named in step.reading.scope.context.entries.values() for entry in named]
    spelt = {entry: stem(entry.variable) + "_i" * entry.indices for entry in entries if entry.indices < 2}
    random = [name for entry, name in spelt.items() if entry.outcome]
    in_bound = step.goals[0].free.difference(*(each.free for each in _expectations(step)))
    letters = [
        name
        for entry, name in spelt.items()
        if entry.variable in in_bound and (entry.indices or entry.variable.type == REAL)
    ][:_MOST_LETTERS]
    highs = [*letters, "1"]
    for name in random[:_MOST_SYMBOLS]:
        for low, high in (*permutations(letters, 2), *((f"-{c}", c) for c in highs), *(("0", c) for c in highs)):
            needed = rf"{low} \le {name} \le {high}"
            yield needed, trials.assuming(premises, needed)


def _expectations(step: Posed) -> list[Bind]:
    return [part for part in subterms(step.goals[0]) if isinstance(part, Bind) and part.kind == "expect"]
