"""Check one claim, with the shipped library to draw on."""

from __future__ import annotations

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


@cache
def _laws() -> Laws:
    return Laws(shipped().theorems.values())


def prove(claim: object, assume: Iterable[object] | object = ()) -> Result:
    r"""The verdict on a claim or a chain, in LaTeX or as a SymPy relation, under assumptions that are complete.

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
    return Premises(Scope(), _laws(), tuple(assumptions)).check(text)


def premises(
    scope: Scope, assume: Sequence[str] = (), let: Sequence[str] = (), known: Sequence[str] = (), by: Sequence[str] = ()
) -> Premises:
    """What a step of a document is checked against. `by` names library theorems; raises UsageError for any other."""
    hints = tuple(resolve(Use(name), shipped().statements, Scope()) for name in by)
    return Premises(scope, _laws(), tuple(assume), tuple(let), tuple(known), hints)
