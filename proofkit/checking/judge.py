"""The verdict on one step, from the numeric checker and the kernel together. Every command comes through here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from proofkit import kernel, models
from proofkit.checking.provenance import BOUNDED, describe
from proofkit.errors import InternalError
from proofkit.kernel import Fact
from proofkit.results import Result, Verdict
from proofkit.tactics.budget import Budget
from proofkit.tactics.context import Context, Session
from proofkit.tactics.derived import need
from proofkit.tactics.rules import Laws, Rule
from proofkit.tactics.search import quickly, search
from proofkit.terms import REAL, App, Bind, Term, subterms
from proofkit.terms.build import FALSE, TRUE, conjunction
from proofkit.terms.constants import constant, degree

_WORK = 6000
_SIDE_WORK = 800


@dataclass(frozen=True)
class Setting:
    """Where a step stands. `context` may know more than `hypotheses`, but only what follows from them."""

    context: Context
    hypotheses: tuple[Term, ...]
    latex: Callable[[Term], str]
    is_branch: bool = False  # a case of a proof, which may well be one that cannot occur
    effort: float = 1.0  # scales every budget; below 1 there is no hunt for a counterexample

    @staticmethod
    def blank(laws: Laws, latex: Callable[[Term], str]) -> Setting:
        return Setting(Context(Session(laws, _is_broken)), (), latex)

    def assuming(self, *props: Term) -> Setting:
        return replace(self.knowing(*props), hypotheses=(*self.hypotheses, *props))

    def knowing(self, *props: Term) -> Setting:
        return replace(self, context=self.context.add(*map(kernel.assume, props)))


def _is_broken(hypotheses: Sequence[Term], goal: Term) -> bool:
    """The numeric checker steers the search away from false subgoals. It can make it miss a proof, never find one."""
    if any(isinstance(part, Bind) and part.kind == "choice" for term in (goal, *hypotheses) for part in subterms(term)):
        return False
    return models.breaks(hypotheses, goal)


@dataclass(frozen=True)
class Judgement:
    result: Result
    fact: Fact | None = None  # the goal, which may rest on `conditions` as well as on the setting
    conditions: tuple[Term, ...] = ()


def judge(setting: Setting, goal: Term, hints: Sequence[Rule] = (), defined: bool = False) -> Judgement:
    """Test the goal, then try to prove it. `defined` says that its definedness has been dealt with."""
    report = _test(setting, goal)
    if report.counterexample:
        return _refuted(report)
    if not report.models and (absurdity := contradiction(setting.context, setting.effort)):
        if setting.is_branch:
            void = need(kernel.decide(goal, [absurdity]))
            return Judgement(replace(describe(void, setting.context, goal), reason="this case cannot occur"), void)
        return Judgement(Result(Verdict.OPEN, "the assumptions contradict each other"))
    context, conditions = (setting.context, ()) if defined else well_defined(setting.context, goal, setting.effort)
    context.session.begin(_budget(_WORK, setting.effort))
    context.session.conventions = not _asks_for_a_number(goal)
    fact = search(context, goal, hints)
    if fact is None:
        return _unproved(setting, goal, hints, conditions, report)
    _require_sound(fact, goal, setting, conditions)
    if conditions:
        report = _test(setting, goal, conditions)
    if not report.models:
        report = _hunt(setting, goal, conditions)
    if report.counterexample:
        return _refuted(report)
    if not report.models and (vacuous := _vacuous(setting, goal, context, conditions)):
        return vacuous
    shown = tuple(map(setting.latex, conditions))
    result = replace(
        describe(fact, context, goal, [rule.name for rule in hints]), conditions=shown, models=report.models
    )
    if not report.models and BOUNDED in result.regularity:
        reason = "it holds if the suprema exist, but the assumptions may force a class to be infinite"
        return Judgement(Result(Verdict.OPEN, reason))
    if conditions:
        result = replace(result, verdict=Verdict.CONDITIONAL, reason="it holds wherever it is defined")
    return Judgement(result, fact, conditions)


def _test(setting: Setting, goal: Term, conditions: Sequence[Term] = ()) -> models.Report:
    return models.search([*setting.hypotheses, *conditions], goal, 1, min(1.0, 2 * setting.effort))


def _hunt(setting: Setting, goal: Term, conditions: Sequence[Term] = ()) -> models.Report:
    return models.search([*setting.hypotheses, *conditions], goal, 2, min(1.0, setting.effort**2))


def _budget(units: float, effort: float) -> Budget:
    return Budget(units * effort * min(1.0, 0.15 + effort))


def _asks_for_a_number(goal: Term) -> bool:
    """To claim that a bound exists is not to use a supremum: the convention must not answer that claim."""
    quantifiers = (part for part in subterms(goal) if isinstance(part, Bind) and part.domain is None)
    return any(part.kind == "exists" and part.variable.type == REAL for part in quantifiers)


def well_defined(context: Context, term: Term, effort: float = 1.0) -> tuple[Context, tuple[Term, ...]]:
    """A context in which every part of the term is defined, and what had to be assumed for that."""
    assumed = []
    context.session.conventions = True
    for condition in kernel.definedness(term):
        context.session.begin(_budget(_SIDE_WORK, effort))
        if fact := quickly(context, condition) or search(context, condition):
            context = context.add(fact) if _informs(condition) else context
        else:
            assumed.append(condition)
            context = context.assume(condition)
    return context, tuple(assumed)


def _informs(condition: Term) -> bool:
    """Whether a proved condition may be of use to the solvers, which the others would only slow."""
    return bool(condition.free) and isinstance(condition, App) and condition.op != "finite"


def contradiction(context: Context, effort: float = 1.0) -> Fact | None:
    context.session.begin(_budget(_SIDE_WORK, effort))
    return search(context, FALSE)


def _require_sound(fact: Fact, goal: Term, setting: Setting, conditions: tuple[Term, ...]) -> None:
    """Tactics are not trusted to return what they were asked for."""
    allowed = {hyp for known in setting.context.facts for hyp in known.hyps}
    if fact.prop != goal or not fact.hyps <= {*allowed, *setting.hypotheses, *conditions, TRUE}:
        raise InternalError(f"a tactic returned {fact!r} when asked for {goal!r}")


def _refuted(report: models.Report) -> Judgement:
    reason = "a counterexample satisfies every assumption"
    return Judgement(Result(Verdict.REFUTED, reason, counterexample=report.counterexample, models=report.models))


def _vacuous(setting: Setting, goal: Term, context: Context, conditions: tuple[Term, ...]) -> Judgement | None:
    """The verdict on a proof that no model bears out, unless that is only because models are hard to find."""
    if not conditions:
        return None
    needs = setting.latex(conjunction(conditions))
    undefined = _test(setting, goal).undefined
    if undefined and not _has_other_conventions(goal) and contradiction(context, setting.effort):
        reason = f"it is never defined: that needs ${needs}$, which cannot hold"
        return Judgement(Result(Verdict.REFUTED, reason, counterexample=undefined))
    return Judgement(Result(Verdict.OPEN, f"it is defined only where ${needs}$, and no such case was found"))


def _has_other_conventions(goal: Term) -> bool:
    """Some authors give a value to the cube root of −8, or to a binomial coefficient of any real number."""
    parts = [part for part in subterms(goal) if isinstance(part, App)]
    return any(p.op in ("binom", "factorial") or (p.op == "pow" and degree(p.args[1]) is None) for p in parts)


def _bounds_a_fixed_series(goal: Term) -> bool:
    """Not so if the sum is said to be large, which some authors would call true of one that diverges."""
    match goal:
        case App("le" | "lt" | "eq", (App("series"), limit)) if not goal.free:
            return constant(limit) is not None
    return False


def _unproved(
    setting: Setting, goal: Term, hints: Sequence[Rule], conditions: tuple[Term, ...], first: models.Report
) -> Judgement:
    session = setting.context.session
    left = min((subgoal for subgoal in session.unproved if subgoal != goal), key=lambda t: t.size, default=None)
    unmet = [(rule.name, session.unmet[rule.name]) for rule in hints if rule.name in session.unmet]
    report = _hunt(setting, goal) if setting.effort >= 1 else replace(first, models=0)
    if report.counterexample:
        return _refuted(report)
    if report.undefined and _bounds_a_fixed_series(goal):
        reason = "it is never defined: its infinite sum diverges or has a term with no value"
        return Judgement(Result(Verdict.REFUTED, reason, counterexample=report.undefined))
    tried = first.models + report.models
    if not tried and (vacuous := _vacuous(setting, goal, setting.knowing(*conditions).context, conditions)):
        return vacuous
    reason = f"no proof was found, and no counterexample in {tried} models"
    if unmet:
        reason += f"; `{unmet[0][0]}` needs ${setting.latex(unmet[0][1])}$"
    elif left is not None:
        reason += f"; the search stopped at ${setting.latex(left)}$"
    return Judgement(Result(Verdict.TESTED, reason, models=tried))
