"""What a document asks of the prover, as plain values that can be cached and sent to another process."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from proofkit.errors import ProofkitError
from proofkit.informal import Habits, Notes
from proofkit.notation import Scope
from proofkit.results import Result, Verdict
from proofkit.work import storable
lazy from proofkit import theory  # a run that is all cached does without the prover
lazy from proofkit.checking.claims import Premises
lazy from proofkit.repairs import Neighbour, diagnosed


@dataclass(frozen=True)
class Grounds:
    """`Premises` as text. With `habits` it is read as informal notes are."""

    assume: tuple[str, ...] = ()
    let: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    effort: float = 1.0
    habits: Habits | None = None

    @staticmethod
    def of(premises: Premises) -> Grounds:
        by = tuple(rule.name for rule in premises.hints)
        habits = premises.scope.habits if isinstance(premises.scope, Notes) else None
        return Grounds(premises.assume, premises.let, premises.known, by, premises.effort, habits)

    def premises(self) -> Premises:

        scope = Scope() if self.habits is None else Notes(habits=self.habits)
        return replace(theory.premises(scope, self.assume, self.let, self.known, self.by), effort=self.effort)


class Answer(NamedTuple):
    result: Result
    grounds: Grounds | None = None  # what the step was checked against, if it came to that


def unanswered(reason: str) -> Answer:
    return Answer(Result(Verdict.OPEN, reason))


@dataclass(frozen=True)
class Directed:
    """A step under the assumptions that directives give."""

    text: str
    grounds: Grounds

    def answer(self) -> Answer:
        grounds = self.grounds
        result = grounds.premises().check(self.text)
        if result.verdict is Verdict.UNREAD and grounds.known:  # an earlier step may use a letter in another sense
            grounds = replace(grounds, known=())
            result = grounds.premises().check(self.text)
        return Answer(result, grounds)

    def unanswered(self, reason: str) -> Answer:
        return unanswered(reason)


@dataclass(frozen=True)
class Diagnosis:
    """A refuted result with its repairs, and the subterm at fault."""

    text: str
    grounds: Grounds
    result: Result
    neighbours: tuple[tuple[Grounds, str, bool], ...]  # see `Neighbour`

    def answer(self) -> Result:

        beside = [Neighbour(grounds.premises(), rest, is_after) for grounds, rest, is_after in self.neighbours]
        try:
            return diagnosed(self.grounds.premises(), self.text, self.result, beside)
        except ProofkitError as error:  # the verdict stands, and the other steps are still to be reported
            return replace(
                self.result, reason=f"{self.result.reason}; a bug in proofkit stopped the search for a repair: {error}"
            )

    def unanswered(self, reason: str) -> Result:
        return replace(self.result, reason=f"{self.result.reason}; the search for a repair failed: {reason}")


storable(Grounds, Answer, Habits)
