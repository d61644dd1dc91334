"""Reasons and workings for the steps of a document, which `check` has no need to find."""

from dataclasses import dataclass, replace

from proofkit.checking.judge import judge
from proofkit.checking.workings import explained
from proofkit.documents import CheckedStep
from proofkit.documents.questions import Grounds
from proofkit.errors import ProofkitError
from proofkit.results import Result, Verdict
from proofkit.theory import Library
from proofkit.work import Desk


@dataclass(frozen=True)
class Explanation:
    """A proved step is proved again, to read its derivation. Whatever comes of that, its verdict stays."""

    text: str
    grounds: Grounds
    result: Result

    def answer(self) -> Result:
        premises = self.grounds.premises()
        try:
            posed = premises.pose(self.text)
            found = judge(posed.setting, posed.goals[0], premises.hints)
        except ProofkitError:
            return self.result
        if len(posed.links) > 1 or found.fact is None or found.result.verdict is not Verdict.PROVED:
            return self.result
        scope, statements = posed.reading.scope, Library.load().statements
        told = explained(found.result, found.fact, posed.links[0], scope, posed.setting.hypotheses, statements)
        return replace(self.result, reason=told.reason, workings=told.workings)

    def unanswered(self, reason: str) -> Result:
        return self.result


def with_reasons(checked: CheckedStep, desk: Desk) -> CheckedStep:
    if checked.grounds is None or checked.result.verdict is not Verdict.PROVED:
        return checked
    return replace(checked, result=desk.ask(Explanation(checked.text, checked.grounds, checked.result)))
