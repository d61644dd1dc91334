"""A line that is drawn from the one before, but with a constant or a sign that this does not give.

It may be true for another reason, so it is put as a question and is never refuted.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from proofkit.documents.unaided.inquiry import Inquiry, Trial
from proofkit.documents.unaided.knowledge import Fact
from proofkit.documents.unaided.plans import Plan, atoms, replayed
from proofkit.documents.unaided.signs import positives
from proofkit.documents.unaided.unsaid.guesses import guess
from proofkit.informal import Expr
from proofkit.informal.grammar import ORDERS
from proofkit.informal.tree import letter, node
from proofkit.repairs import slight_repair, trials
from proofkit.results import Cause, Result, Verdict

_MOST_SOURCES = 2
_MOST_DEFINITIONS = 3
_FEWEST_UNKNOWNS = 2
_CARRIED = ("mean", "variance", "bind", "norm", "inner")
_TELLING = 9  # parts; a shorter line can lie next to another by chance


def leap(inquiry: Inquiry) -> Result | None:
    tree = inquiry.tree
    sources = (fact for fact in inquiry.facts if fact.is_latest and not fact.subject and _is_alike(fact.tree, tree))
    for source in islice(sources, _MOST_SOURCES) if tree.size >= _TELLING else ():
        chosen = _chosen(source.tree, tree, inquiry.facts)
        rewriting = (*chosen, *_named(source.tree, tree))
        before, after = (replayed(each, rewriting).tree for each in (source.tree, tree))
        if atoms(before) != atoms(after) or len(atoms(after)) < _FEWEST_UNKNOWNS:
            continue
        signs = list(positives([node("relation", *after.args, text=r"\le"), before]))
        trial = inquiry.trial(Plan(after, rewriting, (source,)), signs)
        if not (trial and trial.is_broken) or _may_suffice(trial, source, inquiry):
            continue
        if repair := slight_repair(trial.premises, inquiry.text, partial(_gives_back, trial)):
            reason = f"this does not follow from {source.place}, but does if you {repair.change}"
            return Result(Verdict.OPEN, reason, context=tuple(map(str, (source, *chosen))), cause=Cause.QUESTION)
    return None


def _is_alike(first: Expr, second: Expr) -> bool:
    signs = {tree.text for tree in (first, second)}
    return first.kind == second.kind == "relation" and (signs == {"="} or signs <= set(ORDERS))


def _chosen(before: Expr, after: Expr, facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """The definitions of the symbols that only one of the lines has."""
    odd = atoms(before) ^ atoms(after)
    found: dict[Expr, Fact] = {}
    for fact in facts:
        if fact.is_sure and fact.rule and fact.rule.pattern in odd and fact.tree != before:
            found.setdefault(fact.rule.pattern, fact)
    return tuple(islice(found.values(), _MOST_DEFINITIONS))


def _named(before: Expr, after: Expr) -> list[Fact]:
    """A letter for each probability, sum or norm that is only carried along, so that models are easy to find."""
    shared = set(before.walk())
    parts = (part for part in dict.fromkeys(after.walk()) if part.kind in _CARRIED and part in shared)
    names = (name for name in "UVWQ" if name not in before.letters | after.letters)
    return [guess("=", part, letter(name)) for part, name in zip(parts, names, strict=False)]


def _may_suffice(trial: Trial, source: Fact, inquiry: Inquiry) -> bool:
    """An inequality that is solved for a sample size is often made stronger, so that it still implies its source."""
    return source.tree.args[0] != inquiry.tree.args[0] and _gives_back(trial, inquiry.text)


def _gives_back(trial: Trial, text: str) -> bool:
    """Whether the repaired line says as much as its source, so that it is no arbitrary weakening."""
    source, *rest = trial.premises.assume
    back = trials.posed(replace(trial.premises, assume=(text, *rest)), source)
    return back is not None and not trials.is_broken(back)
