"""Check one claim, with the shipped library to draw on."""

from collections.abc import Iterable, Sequence
from functools import cache

from proofkit.checking.claims import Premises
from proofkit.errors import ReadError
from proofkit.notation import Scope
from proofkit.notation.sympy_claims import translated
from proofkit.results import Result, Verdict
from proofkit.tactics.rules import Laws
from proofkit.theory.declare import Use
from proofkit.theory.hints import resolve
from proofkit.theory.library import shipped
lazy from proofkit.repairs import diagnosed_chain


@cache
def _laws() -> Laws:
    return Laws(shipped().theorems.values())


def prove(claim: object, assume: Iterable[object] | object = (), *, repair: bool = False) -> Result:
    r"""The verdict on a claim or a chain, in LaTeX or as a SymPy relation, under assumptions that are complete.

    With `repair`, a refuted result also has its `repairs` and the subterm at `fault`, which takes longer.

    >>> str(prove(r"1 - x \le e^{-x}").verdict)
    'proved'
    """
    given = [*assume] if isinstance(assume, Iterable) and not isinstance(assume, str) else [assume]
    try:
        text, assumptions, unsaid = translated(claim, given)
    except ReadError as error:
        return Result(Verdict.UNREAD, str(error))
    premises = Premises(Scope(), _laws(), assumptions)
    result = premises.check(text)
    if unsaid and result.verdict is Verdict.REFUTED:
        return Result(Verdict.OPEN, f"it does not follow from what is read of the flags of `{unsaid[0]}`")
    if repair and result.verdict is Verdict.REFUTED:
        return diagnosed_chain(premises, text, result)
    return result


def premises(
    scope: Scope, assume: Sequence[str] = (), let: Sequence[str] = (), known: Sequence[str] = (), by: Sequence[str] = ()
) -> Premises:
    """What a step of a document is checked against. `by` names library theorems; raises UsageError for any other."""
    hints = tuple(resolve(Use(name), shipped().statements, Scope()) for name in by)
    return Premises(scope, _laws(), tuple(assume), tuple(let), tuple(known), hints)
