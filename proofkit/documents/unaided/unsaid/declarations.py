"""Guesses at what the prose declares in words: random signs, independence, and the length of a vector.

Only the strict reader knows what these mean, so a step is read again by it, with the guesses as its assumptions.
"""

from collections.abc import Iterator
from dataclasses import replace

from proofkit.checking.claims import Premises
from proofkit.documents.unaided.inquiry import DECIDED, THOROUGH
from proofkit.documents.unaided.signs import positives
from proofkit.informal import Expr, spell
from proofkit.notation import Scope
from proofkit.repairs import trials
from proofkit.results import Result, Verdict

_SIGNS = (r"\sigma", r"\epsilon", r"\varepsilon", r"\xi")
_RANDOM = ("X", "Y", "Z")


def declared(base: Premises, text: str, tree: Expr) -> Result | None:
    guesses = tuple(dict.fromkeys([*_laws(tree), *_lengths(tree)]))
    usual = tuple(dict.fromkeys(_conventions(tree)))
    signs = tuple(sign for sign in positives([tree]) if "_" not in sign) if guesses else ()
    for more in dict.fromkeys([(), signs]) if guesses else ():
        premises = replace(base, scope=Scope(), assume=(*guesses, *usual, *more))
        if (posed := trials.posed(premises, text)) is None:
            return None
        if trials.is_broken(posed):
            continue
        result = trials.attempt(premises, posed, THOROUGH)
        if result.verdict not in DECIDED or not result.models:
            return None
        reason = "it holds under an assumption that was not found in the text"
        conditions = (*guesses, *usual, *more, *result.conditions)
        return replace(result, verdict=Verdict.CONDITIONAL, reason=reason, conditions=conditions)
    return None


def _counted(tree: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Each entry such as `a_i`, with the sum or product that counts through it."""
    for binder in tree.walk():
        if binder.kind == "bind" and binder.text in ("sum", "prod") and binder.args[1].kind == "range":
            for part in binder.args[2].walk():
                if part.kind == "symbol" and [(s.kind, s.args) for s in part.args] == [("sub", binder.args[:1])]:
                    yield part, binder


def _laws(tree: Expr) -> Iterator[str]:
    averaged = {part for mean in tree.walk() if mean.kind in ("mean", "variance") for part in mean.walk()}
    for entry in {entry.text: entry for entry, _ in _counted(tree) if entry in averaged}.values():
        if entry.text in _SIGNS:
            yield rf"{spell(entry)} \text{{ Rademacher}}"
        elif entry.text in _RANDOM:
            yield rf"{spell(entry)} \text{{ independent}}"


def _lengths(tree: Expr) -> Iterator[str]:
    measured = {part.args[0].text for part in tree.walk() if part.kind == "norm" and part.args[0].is_letter}
    members = {binder.args[0].text: domain for binder, domain in _sets(tree)}
    for entry, binder in _counted(tree):
        if entry.text in measured:
            space = rf"\mathbb{{R}}^{{{spell(binder.args[1].args[1])}}}"
            yield rf"{members[entry.text]} \subset {space}" if entry.text in members else rf"{entry.text} \in {space}"


def _sets(tree: Expr) -> Iterator[tuple[Expr, str]]:
    for part in tree.walk():
        if part.kind == "bind" and part.args[1].kind == "in":
            yield part, spell(part.args[1].args[0])


def _conventions(tree: Expr) -> Iterator[str]:
    for _, binder in _counted(tree):
        if (last := binder.args[1].args[1]).is_letter:
            yield from (rf"{last.text} \in \mathbb{{N}}", rf"{last.text} \ge 1")
    yield from (rf"{domain} \text{{ finite}}" for binder, domain in _sets(tree) if binder.text not in ("sup", "inf"))
