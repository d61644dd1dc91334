"""Check one claim, with the shipped library to draw on."""

from collections.abc import Iterable, Sequence
from functools import cache

from proofkit.checking.claims import Premises
from proofkit.errors import ReadError
from proofkit.notation import Scope
from proofkit.notation.symbolic import from_sympy, sympy_assumptions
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
    given = [claim, *(assume if isinstance(assume, Iterable) and not isinstance(assume, str) else [assume])]
    symbolic = [each for each in given if not isinstance(each, str)]
    try:
        text, *assumptions = (each if isinstance(each, str) else from_sympy(each) for each in given)
        assumptions += sympy_assumptions(symbolic) if symbolic else []
    except ReadError as error:
        return Result(Verdict.UNREAD, str(error))
    premises = Premises(Scope(), _laws(), tuple(assumptions))
    result = premises.check(text)
    if repair and result.verdict is Verdict.REFUTED:
        return diagnosed_chain(premises, text, result)
    return result


def premises(
    scope: Scope, assume: Sequence[str] = (), let: Sequence[str] = (), known: Sequence[str] = (), by: Sequence[str] = ()
) -> Premises:
    """What a step of a document is checked against. `by` names library theorems; raises UsageError for any other."""
    hints = tuple(resolve(Use(name), shipped().statements, Scope()) for name in by)
    return Premises(scope, _laws(), tuple(assume), tuple(let), tuple(known), hints)
