"""Check a claim or a chain, given as text, under assumptions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from proofkit import kernel
from proofkit.axioms import sampled_indices, stated_premises
from proofkit.checking.judge import Setting, judge
from proofkit.errors import ReadError
from proofkit.notation import Reading, Scope
from proofkit.results import Result, Verdict, worst
from proofkit.tactics.rules import Laws, Rule
from proofkit.terms.build import conjunction, linked


def check_claim(
    text: str,
    scope: Scope,
    laws: Laws,
    assume: Sequence[str] = (),
    let: Sequence[str] = (),
    known: Sequence[str] = (),
    hints: Sequence[Rule] = (),
) -> Result:
    """The result for each link of `text`, summed up. `known` has been proved from the same assumptions."""
    try:
        reading = scope.read(assume, let, [*known, text])
    except ReadError as error:
        return Result(Verdict.UNREAD, str(error), statement=text)
    scope, (*earlier, links) = reading.scope, reading.formulas
    setting = _setting(reading, laws).knowing(*(scope.unfold(link) for chain in earlier for link in chain))
    steps = [replace(judge(setting, scope.unfold(link), hints).result, statement=scope.latex(link)) for link in links]
    return summary(steps, scope.latex(linked(links)))


def _setting(reading: Reading, laws: Laws) -> Setting:
    """To assume something is to assume that it is defined, too."""
    premises = [*stated_premises(reading), *reading.inhabited]
    hypotheses = [each for premise in premises for each in (*kernel.definedness(premise), premise)]
    claims = [reading.scope.unfold(link) for links in reading.formulas for link in links]
    hypotheses += sampled_indices(conjunction([*premises, *claims]))
    return Setting.blank(laws, reading.scope.latex).assuming(*dict.fromkeys(hypotheses))


def summary(steps: Sequence[Result], statement: str) -> Result:
    """One result for a chain: that of its worst step, with what all of them rest on."""
    verdict = worst(step.verdict for step in steps)
    return replace(
        next(step for step in steps if step.verdict == verdict),
        statement=statement,
        conditions=tuple(dict.fromkeys(each for step in steps for each in step.conditions)),
        models=min(step.models for step in steps),
        uses=tuple(sorted({each for step in steps for each in step.uses})),
        axioms=tuple(sorted({each for step in steps for each in step.axioms})),
        regularity=tuple(dict.fromkeys(each for step in steps for each in step.regularity)),
        steps=tuple(steps),
    )
