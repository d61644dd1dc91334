"""Whether a step that fails is a slip: whether nothing that its author may have left unsaid could rescue it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from proofkit import models
from proofkit.checking.judge import judge
from proofkit.documents.unaided.inquiry import DECIDED, THOROUGH, Inquiry, Settled, Trial
from proofkit.documents.unaided.plans import Plan, loose_ends, replayed
from proofkit.documents.unaided.rescues import (
    fails_otherwise,
    fails_regardless,
    fails_throughout,
    has_same_terms,
    has_same_unknowns,
    holds_in_a_special_case,
    may_cancel,
    only_rearranges,
)
from proofkit.documents.unaided.signs import positives
from proofkit.informal import Expr, spell
from proofkit.informal.grammar import ORDERS
from proofkit.informal.tree import joined, node
from proofkit.repairs import slight_repair, trials
from proofkit.repairs.samples import Samples, measure
from proofkit.results import Result, Verdict
from proofkit.terms import REAL, App, Bind, Num, Term, app, open_body
from proofkit.terms.build import ONE, eq, sub

_TELLING = 12  # parts; a shorter equation can lie next to an identity by chance
_MOST_READINGS = 2
_UNTIED = 0.5  # of the samples; in the others a random variable may be constant, so that the sides are equal


def _has_constant_gap(trial: Trial) -> bool:
    """Whether the sides of an equation are proved always to differ by one number, which is not 0."""
    goal, setting = trial.posed.goals[0], trial.posed.setting
    entry = _first_entry(goal)
    if not (isinstance(entry, App) and entry.op == "eq" and entry.args[0].type == REAL):
        return False
    value = measure(sub(*entry.args))
    gaps = [gap for point in Samples(setting.hypotheses, goal, 6).points if not math.isnan(gap := value(point))]
    if not gaps or abs(gaps[0]) < 1e-6 or max(gaps) - min(gaps) > 1e-6:
        return False
    found = judge(replace(setting, effort=THOROUGH), _shifted(goal, Fraction(gaps[0]).limit_denominator(1000)))
    return found.result.verdict in DECIDED


def _first_entry(goal: Term) -> Term:
    """Of a relation between arrays."""
    while isinstance(goal, Bind) and goal.kind == "forall" and goal.domain is not None and goal.variable.type == REAL:
        goal = open_body(goal, ONE)
    return goal


def _shifted(goal: Term, gap: Fraction) -> Term:
    if isinstance(goal, Bind):
        return Bind(goal.kind, goal.variable, goal.domain, _shifted(goal.body, gap))
    left, right = goal.args if isinstance(goal, App) else ()
    return eq(left, app("add" if gap > 0 else "sub", right, Num(abs(gap))))


def never_true(inquiry: Inquiry, may_redefine: bool) -> Settled | None:
    """An equation that is off by a constant. `t = t + 1` is an assignment, and `x = 1` after `x = 0` a new case."""
    tree = inquiry.tree
    if tree.text != "=" or not tree.letters or _is_assignment(tree):
        return None
    is_open = may_redefine or not all(side.letters or side.size > 2 for side in tree.args)
    sure = [] if is_open else [fact for fact in inquiry.facts if fact.is_sure]
    reason = "its two sides always differ by the same number"
    for trial in inquiry.failures:
        is_sure = all(fact in sure for fact in (*trial.plan.rewriting, *trial.plan.hypotheses))
        if is_sure and not loose_ends(trial.plan.tree) and _has_constant_gap(trial) and fails_otherwise(inquiry, trial):
            return _refutation(trial, reason)
    for other in _without_a_numeral(tree):  # samples cannot show a gap where an assumption is hard to satisfy
        nearby = Inquiry(inquiry.base, spell(other), other, sure)
        if nearby.settle() and (proof := nearby.proof):
            plan = replayed(tree, proof.plan.rewriting)._replace(hypotheses=proof.plan.hypotheses)
            if (same := inquiry.trial(plan, proof.signs)) and fails_otherwise(inquiry, same):
                return _refutation(same, reason)
    return None


def _is_assignment(tree: Expr) -> bool:
    name, value = tree.args
    return name.kind == "symbol" and value.kind == "add" and len(value.args) == 2 and value.args[0] == name


def _without_a_numeral(tree: Expr) -> Iterator[Expr]:
    for k, side in enumerate(tree.args):
        for at, term in enumerate(side.args if side.kind == "add" else ()):
            if term.kind == "number" and Fraction(term.text):
                rest = joined("add", [*side.args[:at], *side.args[at + 1 :]])
                yield tree.having(*tree.args[:k], rest, *tree.args[k + 1 :])


def false_identity(inquiry: Inquiry) -> Settled | None:
    """An equation that only rearranges its unknowns, and does so wrongly."""
    tree = inquiry.tree
    trial = next((each for each in inquiry.failures if each.plan == Plan(tree)), None)
    if trial is None or tree.text != "=" or not only_rearranges(tree):
        return None
    if not (has_same_terms(trial) and fails_regardless(inquiry, trial)) or holds_in_a_special_case(inquiry, trial):
        return None
    return _refutation(trial, "both sides have the same unknowns, and they are not equal")


def near_identity(inquiry: Inquiry) -> Settled | None:
    """An equation that one constant or sign keeps from being an identity. An equation to be solved is not so."""
    for trial in _by_definitions(inquiry) if inquiry.tree.text == "=" else ():
        if (
            trial.plan.tree.size >= _TELLING
            and fails_regardless(inquiry, trial)
            and slight_repair(trial.premises, inquiry.text)
            and not holds_in_a_special_case(inquiry, trial)
        ):
            return _refutation(trial, "it is an identity but for one constant or sign")
    return None


def backwards(inquiry: Inquiry, trusts_ranges: bool) -> Settled | None:
    """An inequality whose opposite is proved, where only denominators and the like are taken to be positive."""
    tree = inquiry.tree
    opposite = node("relation", *tree.args, text=r"\ge" if tree.text in ("<", r"\le") else r"\le")
    for plan in (trial.plan for trial in _by_definitions(inquiry)) if tree.text in ORDERS else ():
        facts = [fact for fact in inquiry.facts if fact.is_sure] if trusts_ranges else []
        signs = list(positives([node("relation", *plan.tree.args, text="=")]))
        claimed = Inquiry(inquiry.base, inquiry.text, tree, facts).trial(plan, signs)
        reverse = Inquiry(inquiry.base, spell(opposite), opposite, facts).trial(plan, signs)
        if not (claimed and reverse) or reverse.is_broken:
            continue
        is_proved = trials.attempt(reverse.premises, reverse.posed, THOROUGH).verdict in DECIDED
        if is_proved and fails_throughout(claimed, _UNTIED) and fails_otherwise(inquiry, claimed):
            return _refutation(claimed, "the opposite inequality holds")
    return None


def _by_definitions(inquiry: Inquiry) -> list[Trial]:
    """The failures in which both sides have the same unknowns, perhaps after definitions that are in force."""
    return [
        trial
        for trial in inquiry.failures
        if (has_same_unknowns(trial.plan.tree) or may_cancel(trial.plan.tree))
        and not trial.plan.hypotheses
        and all(fact.is_sure and fact.rule and not fact.is_value for fact in trial.plan.rewriting)
    ][:_MOST_READINGS]


def false_number(inquiry: Inquiry) -> Settled | None:
    """A step with no letters, which is not right even when its decimals are taken as rounded."""
    trial = next(iter(inquiry.failures), None)
    if trial is None or trial.posed.goals[0].free or not fails_otherwise(inquiry, trial):
        return None
    goal, tree = trial.posed.goals[0], inquiry.tree
    places = [len(part.text.partition(".")[2]) for part in tree.walk() if part.kind == "number" and "." in part.text]
    if places and isinstance(goal, App) and goal.op == "eq":
        slack = Num(Fraction(len(places), 10 ** min(places)))
        if not models.breaks((), app("le", app("abs", sub(*goal.args)), slack)):
            return None
    return _refutation(trial, "it is false as it stands")


def _refutation(trial: Trial, reason: str) -> Settled | None:
    report = models.search(trial.posed.setting.hypotheses, _first_entry(trial.posed.goals[0]), 1)
    if report.counterexample is None:
        return None
    context = tuple(map(str, (*trial.plan.rewriting, *trial.facts)))
    result = Result(
        Verdict.REFUTED, reason, counterexample=report.counterexample, models=report.models, context=context
    )
    return result, replace(trial.premises, effort=1.0)
