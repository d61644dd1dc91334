"""Whether a step that fails is a slip: whether nothing that its author may have left unsaid could rescue it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from proofkit import models
from proofkit.checking.judge import judge
from proofkit.documents.unaided.inquiry import DECIDED, THOROUGH, Inquiry, Settled, Trial
from proofkit.documents.unaided.plans import Plan, loose_ends, replayed
from proofkit.informal import Expr, Notes, spell
from proofkit.informal.arrays import DIMENSION, STAND_INS
from proofkit.informal.tree import joined
from proofkit.models.judge import Status
from proofkit.repairs import trials
from proofkit.repairs.samples import Point, Samples, measure
from proofkit.results import Result, Verdict
from proofkit.tactics.budget import Budget, ExhaustedError
from proofkit.tactics.normal import normal_form
from proofkit.tactics.polynomial import expand
from proofkit.tactics.rules import StuckError
from proofkit.terms import REAL, App, Bind, Num, Term, Var, app, open_body, opened, subterms
from proofkit.terms.build import ONE, eq, le, spine, sub

_POINTS = 12
_MOST_SYMBOLS = 10
_NORMAL_WORK = 300
_LABELS = (("@ = 0", "@ = 1"), ("@ = -1", "@ = 1"))
_REGIONS = ((r"@ \in \mathbb{N}",), ("0 < @ < 1",), ("@ > 1",), ("@ < 0",))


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
        if (
            is_sure
            and not loose_ends(trial.plan.tree)
            and _has_constant_gap(trial)
            and _fails_otherwise(inquiry, trial)
        ):
            return refutation(inquiry, trial, reason)
    for other in _without_a_numeral(tree):  # samples cannot show a gap where an assumption is hard to satisfy
        nearby = Inquiry(inquiry.base, spell(other), other, sure)
        if nearby.settle() and (proof := nearby.proof):
            plan = replayed(tree, proof.plan.rewriting)._replace(hypotheses=proof.plan.hypotheses)
            if (same := inquiry.trial(plan, proof.signs)) and _fails_otherwise(inquiry, same):
                return refutation(inquiry, same, reason)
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
    is_slip = _has_same_terms(trial) and _fails_throughout(trial) and _fails_in_one_dimension(trial)
    is_slip = is_slip and _fails_otherwise(inquiry, trial)
    if not is_slip or _holds_in_a_special_case(inquiry, trial):
        return None
    return refutation(inquiry, trial, "both sides have the same unknowns, and they are not equal")


def false_number(inquiry: Inquiry) -> Settled | None:
    """A step with no letters, which is not right even when its decimals are taken as rounded."""
    trial = next(iter(inquiry.failures), None)
    if trial is None or trial.posed.goals[0].free or not _fails_otherwise(inquiry, trial):
        return None
    goal, tree = trial.posed.goals[0], inquiry.tree
    places = [len(part.text.partition(".")[2]) for part in tree.walk() if part.kind == "number" and "." in part.text]
    if places and isinstance(goal, App) and goal.op == "eq":
        slack = Num(Fraction(len(places), 10 ** min(places)))
        if not models.breaks((), app("le", app("abs", sub(*goal.args)), slack)):
            return None
    return refutation(inquiry, trial, "it is false as it stands")


def only_rearranges(tree: Expr) -> bool:
    """Whether both sides have the same unknowns, and neither is just one of them."""
    if tree.kind != "relation" or any(side.kind in ("symbol", "number") for side in tree.args):
        return False
    left, right = map(_unknowns, tree.args)
    return left == right and bool(left) and _operators(tree.args[0]) == _operators(tree.args[1])


def _unknowns(tree: Expr) -> set[Expr]:
    if tree.kind == "symbol":
        return set() if tree.key in ("e", r"\pi", "I") else {tree}
    found = {unknown for part in tree.args for unknown in _unknowns(part)}
    return found - {tree.args[0]} if tree.kind == "bind" else found


def _operators(tree: Expr) -> set[tuple[str, ...]]:
    """The laws, ranges and operations about which the author may know more than is written."""
    found: set[tuple[str, ...]] = set()
    for part in tree.walk():
        if part.kind in ("mean", "variance"):
            found.add(tuple(spell(each) for slot in part.args[:3] for each in slot.args))
        elif part.kind == "bind" and not (part.text in ("sum", "prod") and part.args[1].kind == "range"):
            found.add((part.text, *map(spell, part.args[1].args)))
        elif part.kind in ("operation", "tuple", "derivative") or (part.kind == "norm" and part.args[1:]):
            found.add((spell(part),))
    return found


def _has_same_terms(trial: Trial) -> bool:
    """A sum, a mean or an inner product that only one side has may be known to vanish, or to equal another."""
    goal, context = trial.posed.goals[0], trial.posed.setting.context
    while isinstance(goal, Bind):
        _, goal = opened(goal)
    if not isinstance(goal, App):
        return False
    context.session.begin(Budget(_NORMAL_WORK))
    with suppress(ExhaustedError, StuckError):
        sides = [expand(normal_form(context, side)) for side in goal.args]
        left, right = ({_summaries(factor for factor, _ in monomial) for monomial in side} for side in sides)
        return left - {frozenset()} == right - {frozenset()}
    return not _summaries(goal.args)


def _summaries(terms: Iterable[Term]) -> frozenset[Term]:
    """The parts that sum up unknown values, or whose meaning the reader does not know in full."""

    def is_summary(part: Term) -> bool:
        if isinstance(part, Bind):
            return any(each.loose and isinstance(spine(each)[0], Var) for each in subterms(part.body))
        head = spine(part)[0]
        return part.type == REAL and isinstance(head, Var) and bool(STAND_INS.match(head.name))

    return frozenset(part for term in terms for part in subterms(term) if not part.loose and is_summary(part))


def _fails_in_one_dimension(trial: Trial) -> bool:
    """Otherwise it may be true of matrices that are known to be symmetric, or to commute."""
    return models.breaks([*trial.posed.setting.hypotheses, le(DIMENSION, ONE)], trial.posed.goals[0])


def _ordinary_points(trial: Trial) -> list[Point]:
    return Samples(trial.posed.setting.hypotheses, trial.posed.goals[0], 2 * _POINTS).ordinary


def _fails_throughout(trial: Trial) -> bool:
    """If it holds in a whole region, as `|a - b| = a - b` does, the author may be working there."""
    goal, points = trial.posed.goals[0], _ordinary_points(trial)
    is_piecewise = any(
        isinstance(part, App) and part.op in ("abs", "max", "min", "ite", "floor", "ceil") for part in subterms(goal)
    )
    failures = sum(point.status is Status.FALSE for point in points)
    return len(points) >= 3 and failures >= len(points) * (1 if is_piecewise else 0.7)


def _holds_in_a_special_case(inquiry: Inquiry, trial: Trial) -> bool:
    """Labels, counts and probabilities obey identities that other numbers do not."""
    symbols = dict.fromkeys(part for part in inquiry.tree.walk() if part.kind == "symbol" and not part.is_opaque)
    names = [spell(symbol) for symbol in islice(symbols, _MOST_SYMBOLS)]

    def holds(*conditions: str) -> bool:
        special = inquiry.trial(trial.plan, conditions)
        if special is None or special.is_partial > trial.is_partial:
            return False
        points = _ordinary_points(special)  # a tie that the author broke the other way is no slip worth an alarm
        return bool(points) and not any(point.status is Status.FALSE for point in points)

    for name in names:
        usual = [sign for sign in trial.signs if sign != f"{name} > 0"]
        small = [f"0 < {other} < 1" for other in names if other != name]
        for forms, others in (*product((*_LABELS, *_REGIONS), [usual]), *product(_LABELS, [small])):
            if all(holds(*others, form.replace("@", name)) for form in forms):
                return True
    return False


def _fails_otherwise(inquiry: Inquiry, trial: Trial) -> bool:
    """Whether it fails too where brackets mean products, and where `\\log` is to base 2."""
    scope = trial.premises.scope
    if not isinstance(scope, Notes):
        return False
    readings = [replace(scope, prefers_products=True)]
    readings += [replace(scope, is_binary=True)] if re.search(r"log|ln", inquiry.text) else []
    others = (trials.posed(replace(trial.premises, scope=reading), inquiry.text) for reading in readings)
    return all(other is None or trials.is_broken(other) for other in others)


def refutation(inquiry: Inquiry, trial: Trial, reason: str) -> Settled | None:
    report = models.search(trial.posed.setting.hypotheses, _first_entry(trial.posed.goals[0]), 1)
    if report.counterexample is None:
        return None
    context = tuple(map(str, (*trial.plan.rewriting, *trial.facts)))
    result = Result(
        Verdict.REFUTED, reason, counterexample=report.counterexample, models=report.models, context=context
    )
    return result, replace(trial.premises, effort=1.0)
