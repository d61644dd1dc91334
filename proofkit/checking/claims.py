"""Check a claim or a chain, given as text, under assumptions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofkit import kernel
from proofkit.axioms import sampled_indices, stated_premises
from proofkit.checking.judge import Setting, judge
from proofkit.errors import ReadError, SizeError
from proofkit.notation import Reading, Scope
from proofkit.results import Result, Verdict, worst
from proofkit.tactics.rules import Laws, Rule
from proofkit.terms import Term
from proofkit.terms.build import conjunction, linked

MAX_PARTS = 10_000  # of a claim. The terms of its proof may be ten times as large.


@dataclass(frozen=True)
class Posed:
    """A text that has been read: its links as written, and the setting in which they are judged."""

    reading: Reading
    setting: Setting
    links: tuple[Term, ...]

    @property
    def goals(self) -> tuple[Term, ...]:
        """The links with every definition unfolded."""
        return tuple(map(self.reading.scope.unfold, self.links))


@dataclass(frozen=True)
class Premises:
    """All that a claim is checked against. `known` has been proved from the same assumptions."""

    scope: Scope
    laws: Laws
    assume: tuple[str, ...] = ()
    let: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    hints: tuple[Rule, ...] = ()
    effort: float = 1.0  # see `Setting`

    def pose(self, text: str) -> Posed:
        """Raises ReadError."""
        reading = self.scope.read(self.assume, self.let, [*self.known, text])
        *earlier, links = reading.formulas
        known = (reading.scope.unfold(link) for chain in earlier for link in chain)
        try:
            posed = Posed(reading, replace(_setting(reading, self.laws), effort=self.effort).knowing(*known), links)
            if any(term.size > MAX_PARTS for term in (*posed.goals, *posed.setting.hypotheses)):
                raise SizeError
        except SizeError as error:
            raise ReadError(str(error)) from None
        return posed

    def check(self, text: str) -> Result:
        """The result for each link of `text`, summed up."""
        try:
            posed = self.pose(text)
        except ReadError as error:
            return Result(Verdict.UNREAD, str(error), statement=text)
        latex = posed.reading.scope.latex
        steps = [
            replace(judge(posed.setting, goal, self.hints).result, statement=latex(link))
            for link, goal in zip(posed.links, posed.goals, strict=True)
        ]
        return summary(steps, latex(linked(posed.links)))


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
