"""Check one claim, with the shipped library to draw on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from proofkit.checking.claims import Premises
from proofkit.errors import ReadError, UsageError
from proofkit.notation import Macros, Scope
from proofkit.notation.symbolic import from_sympy, sympy_assumptions
from proofkit.results import Result, Verdict
from proofkit.tactics.rules import Laws
from proofkit.theory.declare import Use
from proofkit.theory.hints import resolve
from proofkit.theory.library import shipped

_CONSTANT = re.compile(r"\\pi\b|(?<![A-Za-z\\])e(?![A-Za-z^])")  # which some authors use for a prior or an error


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


def check_step(
    relation: str,
    *,
    assume: Sequence[str] = (),
    let: Sequence[str] = (),
    known: Sequence[str] = (),
    macros: Macros | None = None,
    by: Sequence[str] = (),
    complete: bool = True,
) -> Result:
    """A step of a document. Unless the assumptions are `complete`, only a step about numbers alone is refuted."""
    scope = Scope(macros or Macros())
    try:
        hints = [resolve(Use(name), shipped().statements, scope) for name in by]
    except UsageError as error:
        return Result(Verdict.UNREAD, str(error), statement=relation)
    result = Premises(scope, _laws(), tuple(assume), tuple(let), tuple(known), tuple(hints)).check(relation)
    has_letters = (result.counterexample and result.counterexample.values) or _CONSTANT.search(result.statement)
    if result.verdict == Verdict.REFUTED and not complete and has_letters:
        reason = "it does not hold by itself, and may be a definition or rest on something that is not stated"
        return replace(result, verdict=Verdict.OPEN, reason=reason, counterexample=None)
    return result
