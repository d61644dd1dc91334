"""What an author may have left unsaid that would make a failing step true."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, product

from proofkit import models
from proofkit.documents.unaided.inquiry import Inquiry, Trial
from proofkit.documents.unaided.plans import loose_ends
from proofkit.informal import Expr, Notes, spell
from proofkit.informal.arrays import DIMENSION, STAND_INS
from proofkit.models.judge import Status
from proofkit.repairs import trials
from proofkit.repairs.samples import Point, Samples
from proofkit.tactics.budget import Budget, ExhaustedError
from proofkit.tactics.normal import normal_form
from proofkit.tactics.polynomial import expand
from proofkit.tactics.rules import StuckError
from proofkit.terms import REAL, App, Bind, Term, Var, opened, subterms
from proofkit.terms.build import ONE, add, le, spine

_POINTS = 12
_MOST_SYMBOLS = 10
_MOST_PAIRS = 15
_NORMAL_WORK = 300
_TIES = ("p + q = 1", "p + q = p q")  # complementary probabilities, and conjugate exponents
_LABELS = (("@ = 0", "@ = 1"), ("@ = -1", "@ = 1"))
_REGIONS = ((r"@ \in \mathbb{N} \land @ \ge 1",), ("0 < @ < 1",), ("@ > 1",), ("@ < 0",))


def fails_regardless(inquiry: Inquiry, trial: Trial) -> bool:
    """Whether no region, symmetry or other reading makes the equation true."""
    return fails_throughout(trial) and _fails_in_one_dimension(trial) and fails_otherwise(inquiry, trial)


def only_rearranges(tree: Expr) -> bool:
    return has_same_unknowns(tree) and _operators(tree.args[0]) == _operators(tree.args[1])


def has_same_unknowns(tree: Expr) -> bool:
    """Whether both sides have the same unknowns, and neither is just one of them."""
    if tree.kind != "relation" or any(side.kind in ("symbol", "number") for side in tree.args):
        return False
    left, right = map(_unknowns, tree.args)
    return left == right and bool(left)


def may_cancel(tree: Expr) -> bool:
    """Whether one side of an equation has all the unknowns of the other, and each further one more than once."""
    if tree.text != "=" or any(side.kind in ("symbol", "number") for side in tree.args):
        return False
    fewer, more = sorted(map(_unknowns, tree.args), key=len)
    return bool(fewer) and fewer < more and not loose_ends(tree)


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


def has_same_terms(trial: Trial) -> bool:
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
    """Where a sum has one term or none, false identities hold."""
    goal = trial.posed.goals[0]
    ranges = (part for part in subterms(goal) if isinstance(part, App) and part.op == "range" and not part.loose)
    lengths = dict.fromkeys(le(add(each.args[0], ONE), each.args[1]) for each in ranges if each.free)
    return Samples([*trial.posed.setting.hypotheses, *lengths], goal, 2 * _POINTS).ordinary


def fails_throughout(trial: Trial, share: float = 0.7) -> bool:
    """If it holds in a whole region, as `|a - b| = a - b` does, the author may be working there."""
    goal, points = trial.posed.goals[0], _ordinary_points(trial)
    is_piecewise = any(
        isinstance(part, App) and part.op in ("abs", "max", "min", "ite", "floor", "ceil") for part in subterms(goal)
    )
    failures = sum(point.status is Status.FALSE for point in points)
    return len(points) >= 3 and failures >= len(points) * (1 if is_piecewise else share)


def holds_in_a_special_case(inquiry: Inquiry, trial: Trial) -> bool:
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
    for pair in islice(combinations(names, 2), _MOST_PAIRS):
        usual = [sign for sign in trial.signs if sign.removesuffix(" > 0") not in pair]
        if any(all(holds(*usual, *_each(forms, pair)) for forms in product(label, repeat=2)) for label in _LABELS):
            return True
    return any(holds(*trial.signs, tie) for tie in _TIES if {"p", "q"} <= set(names))


def _each(forms: Iterable[str], names: Iterable[str]) -> list[str]:
    return [form.replace("@", name) for form, name in zip(forms, names, strict=True)]


def fails_otherwise(inquiry: Inquiry, trial: Trial) -> bool:
    """Whether it fails too where brackets mean products, and where `\\log` is to base 2."""
    scope = trial.premises.scope
    if not isinstance(scope, Notes):
        return False
    readings = [replace(scope, prefers_products=True)]
    readings += [replace(scope, is_binary=True)] if re.search(r"log|ln", inquiry.text) else []
    others = (trials.posed(replace(trial.premises, scope=reading), inquiry.text) for reading in readings)
    return all(other is None or trials.is_broken(other) for other in others)
