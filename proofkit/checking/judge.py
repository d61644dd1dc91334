"""The verdict on one step, from the numeric checker and the kernel together. Every command comes through here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from proofkit import kernel, models
from proofkit.axioms import BOUNDED
from proofkit.checking.acceptance import require_proof
from proofkit.checking.provenance import describe
from proofkit.errors import KernelError, SolverError, TermError
from proofkit.kernel import Fact
from proofkit.notation.functions import is_standard
from proofkit.results import Result, Verdict
from proofkit.tactics.absurdity import absurdity
from proofkit.tactics.budget import WORK, Budget, Clock
from proofkit.tactics.context import Context, Session
from proofkit.tactics.derived import need
from proofkit.tactics.leftover import leftovers
from proofkit.tactics.rules import Laws, Rule
from proofkit.tactics.scalar import is_plain, plainly
from proofkit.tactics.search import quickly, search
from proofkit.tactics.series import fixed_sums
from proofkit.terms import REAL, App, Bind, Num, Term, Var, stem, subterms
from proofkit.terms.build import FALSE, ZERO, conjunction, contains, eq, free_variables, le
from proofkit.terms.constants import degree

_SIDE_WORK = 800  # for all the conditions of one term
_ABSURD_WORK = 200
_LEAST_WORK = 20  # for one condition, however much those before it took
_FOR_A_MODEL = 0.25  # the share of a hunt that goes to a proved step for which the test found no model
_SHORT_PROOF = 40  # a search that takes more work than this waits for the full test
_SHORT_INNER_PROOF = 800
_INNER_PATIENCE = 5  # a theorem has many steps, and a busy machine must not cost it one of them
_SCALAR_HUNT = 0.4  # the share of a hunt for a claim about a few numbers, which has no arrays to grow
_SHORT_TEST, _SHORT_SCALAR_TEST, _FEW_MODELS = 0.25, 0.08, 5  # shares of the full test
_LEFTOVERS, _CONFIRMING = 3, 20  # how many are tested before one is shown, and with the work of how many glances


@dataclass(frozen=True)
class Setting:
    """Where a step stands. `context` may know more than `hypotheses`, but only what follows from them."""

    context: Context
    hypotheses: tuple[Term, ...]
    latex: Callable[[Term], str]
    is_branch: bool = False  # a case of a proof, which may well be one that cannot occur
    effort: float = 1.0  # scales every budget; below 1 there is no hunt for a counterexample
    is_inner: bool = False  # a step of a theorem whose statement is tested in full, so that a short test will do

    @staticmethod
    def blank(laws: Laws, latex: Callable[[Term], str]) -> Setting:
        return Setting(Context(Session(laws, _is_broken)), (), latex)

    def assuming(self, *props: Term) -> Setting:
        return replace(self.knowing(*props), hypotheses=(*self.hypotheses, *props))

    def knowing(self, *props: Term) -> Setting:
        return replace(self, context=self.context.add(*map(kernel.assume, props)))


def _is_broken(hypotheses: Sequence[Term], goal: Term, share: float) -> bool:
    """The numeric checker steers the search away from false subgoals. It can make it miss a proof, never find one."""
    return _is_testable(goal, *hypotheses) and models.breaks(hypotheses, goal, share)


def _is_testable(*props: Term) -> bool:
    return not any(contains(prop, "choice") for prop in props)


@dataclass(frozen=True)
class Judgement:
    result: Result
    fact: Fact | None = None  # the goal, which may rest on `conditions` as well as on the setting
    conditions: tuple[Term, ...] = ()


def judge(setting: Setting, goal: Term, hints: Sequence[Rule] = (), defined: bool = False) -> Judgement:
    """Test the goal, then try to prove it. `defined` says that its definedness has been dealt with."""
    trial = _Trial(setting, goal, hints, Clock(_INNER_PATIENCE if setting.is_inner else 1))
    try:
        return trial.run(defined)
    except (KernelError, TermError, RecursionError, ArithmeticError) as error:  # tactics may end badly
        return trial.abandoned(error)


def well_defined(
    context: Context, term: Term, effort: float = 1.0, clock: Clock | None = None
) -> tuple[Context, tuple[Term, ...]]:
    """A context in which every part of the term is defined, and what had to be assumed for that."""
    assumed, clock, left = [], clock or Clock(), _scaled(_SIDE_WORK, effort)
    context.session.conventions = True
    for condition in kernel.definedness(term):
        context.session.begin(budget := Budget(max(left, _LEAST_WORK), effort, clock))
        if fact := quickly(context, condition) or search(context, condition):
            context = context.add(fact) if _informs(condition) else context
        else:
            assumed.append(condition)
            context = context.assume(condition)
        left = budget.left
    return context, tuple(assumed)


def contradiction(context: Context, effort: float = 1.0, clock: Clock | None = None) -> Fact | None:
    context.session.begin(Budget(_scaled(_ABSURD_WORK, effort), effort, clock))
    return absurdity(context)


def _scaled(units: float, effort: float) -> float:
    """A small effort is for the first few ways of searching alone, each of which has its share scaled too."""
    return units * effort * min(1.0, 0.3 + effort)


def _informs(condition: Term) -> bool:
    """Whether a proved condition may be of use to the solvers, which the others would only slow."""
    return bool(condition.free) and isinstance(condition, App) and condition.op not in ("finite", "or")


class _Stuck(NamedTuple):
    """Where a search that found no proof stood."""

    context: Context
    conditions: tuple[Term, ...]
    report: models.Report


@dataclass(frozen=True)
class _Trial:
    """All the work on one goal, which one clock stops."""

    setting: Setting
    goal: Term
    hints: Sequence[Rule]
    clock: Clock

    def run(self, defined: bool) -> Judgement:
        found = self._search(defined)
        if isinstance(found, Judgement):
            return found
        unproved = self._unproved(*found)
        if unproved.result.verdict is not Verdict.TESTED or defined or self.setting.is_inner or self.setting.effort < 1:
            return unproved
        return self._with_ordered_limits() or unproved

    def _search(self, defined: bool) -> Judgement | _Stuck:
        setting, goal = self.setting, self.goal
        report = self._short_test()
        if report.counterexample:
            return self._refuted(report)
        if not report.models and (false := contradiction(setting.context, setting.effort, self.clock)):
            return self._absurd(false)
        context, conditions = setting.context, tuple[Term, ...]()
        if not defined:
            context, conditions = well_defined(context, goal, setting.effort, self.clock)
        context.session.begin(budget := Budget(_scaled(WORK, setting.effort), setting.effort, self.clock))
        short = _SHORT_INNER_PROOF if setting.is_inner else _SHORT_PROOF
        budget.review_after(short, lambda: self._full_test.counterexample)
        context.session.conventions = not _asks_for_a_number(goal)
        fact = search(context, goal, self.hints)
        if (fact is None or budget.spent > short) and (report := self._full_test).counterexample:
            return self._refuted(report)
        if fact is None:
            return _Stuck(context, conditions, report)
        given = (*setting.context.facts, *(rule.fact for rule in self.hints))
        require_proof(fact, goal, (*setting.hypotheses, *conditions), given, context.laws.statements())
        return self._proved(fact, context, conditions, report)

    def _with_ordered_limits(self) -> Judgement | None:
        """A sum from 1 to n is meant for n ≥ 0, which authors seldom say."""
        hypotheses = self.setting.hypotheses
        orders = tuple(each for each in dict.fromkeys(_orders(self.goal)) if _is_broken(hypotheses, each, 1.0))
        if not orders or self.clock.rang:
            return None
        found = replace(self, setting=self.setting.assuming(*orders))._search(False)
        if isinstance(found, _Stuck) or found.fact is None or not found.result.models:
            return None
        shown = (*map(self.setting.latex, orders), *found.result.conditions)
        reason = "it holds where the limits of its sums are in order"
        result = replace(found.result, verdict=Verdict.CONDITIONAL, reason=reason, conditions=shown)
        return Judgement(result, found.fact, (*orders, *found.conditions))

    def abandoned(self, error: Exception) -> Judgement:
        if (report := self._full_test).counterexample:
            return self._refuted(report)
        cause = str(error) if isinstance(error, SolverError) else "it met a term that it cannot handle"
        reason = f"the search for a proof ended early, as {cause}; there is no counterexample in {report.models} models"
        return Judgement(Result(Verdict.TESTED, reason, models=report.models))

    def _test(self, conditions: Sequence[Term] = (), share: float = 1.0) -> models.Report:
        """The clock does not stop this, since `proved` promises it."""
        return models.search([*self.setting.hypotheses, *conditions], self.goal, 1, min(share, 2 * self.setting.effort))

    @cached_property
    def _full_test(self) -> models.Report:
        return self._test()

    def _short_test(self) -> models.Report:
        """Enough to refute most slips, and to check a short proof. If it finds few models the full test is made."""
        if self.setting.is_inner:
            return self._test((), _SHORT_SCALAR_TEST)
        is_scalar = all(variable.type == REAL for variable in self.goal.free)
        share = _SHORT_SCALAR_TEST if is_scalar else _SHORT_TEST
        if share < 2 * self.setting.effort:
            report = self._test((), share)
            if report.counterexample or report.valued >= (_FEW_MODELS if self.goal.free else 1):
                return report
        return self._full_test

    def _hunt(self, conditions: Sequence[Term] = (), share: float = 1.0) -> models.Report:
        share *= min(1.0, self.setting.effort**2)
        return models.search([*self.setting.hypotheses, *conditions], self.goal, 2, share, self.clock.end)

    def _refuted(self, report: models.Report) -> Judgement:
        symbols = free_variables([self.goal, *self.setting.hypotheses])
        if names := [stem(each) for each in symbols if each.type.name == "function" and is_standard(stem(each))]:
            reason = f"it depends on the meaning of ${names[0]}$, which is not built in; define it with `let`"
            return Judgement(Result(Verdict.OPEN, reason))
        reason = "a counterexample satisfies every assumption"
        return Judgement(Result(Verdict.REFUTED, reason, counterexample=report.counterexample, models=report.models))

    def _absurd(self, false: Fact) -> Judgement:
        if not self.setting.is_branch:
            return Judgement(Result(Verdict.OPEN, "the assumptions contradict each other"))
        void, context = need(kernel.decide(self.goal, [false])), self.setting.context
        require_proof(void, self.goal, self.setting.hypotheses, context.facts, context.laws.statements())
        result = describe(void, context, self.goal)
        return Judgement(replace(result, reason="this case cannot occur"), void)

    def _proved(self, fact: Fact, context: Context, conditions: tuple[Term, ...], first: models.Report) -> Judgement:
        report = self._test(conditions) if conditions else first
        result = describe(fact, context, self.goal, [rule.name for rule in self.hints])
        needs_model = conditions or BOUNDED in result.regularity or not self.setting.is_inner
        if needs_model and not (report.valued if conditions else report.models):
            report = self._hunt(conditions, _FOR_A_MODEL)
        if report.counterexample:
            return self._refuted(report)
        if conditions and not report.valued:
            return self._never_defined(context, conditions, first)
        shown = tuple(map(self.setting.latex, _independent(self.setting.context, conditions)))
        result = replace(result, conditions=shown, models=report.models)
        if not report.models and BOUNDED in result.regularity:
            reason = "it holds if the suprema exist, but the assumptions may force a class to be infinite"
            return Judgement(Result(Verdict.OPEN, reason))
        if conditions:
            result = replace(result, verdict=Verdict.CONDITIONAL, reason="it holds wherever it is defined")
        return Judgement(result, fact, conditions)

    def _unproved(self, context: Context, conditions: tuple[Term, ...], first: models.Report) -> Judgement:
        stopped, stop = self.clock.rang, self._stopping_point(context)
        share = _SCALAR_HUNT if all(map(is_plain, (self.goal, *self.setting.hypotheses))) else 1.0
        report = self._hunt((), share) if self.setting.effort >= 1 else models.Report(0)
        if report.counterexample:
            return self._refuted(report)
        if conditions and not first.valued + report.valued and not self._test(conditions).valued:
            return self._never_defined(context, conditions, first if first.undefined else report)
        tried = first.models + report.models
        reason = f"no proof was found{' before the clock ran out' * stopped}, and no counterexample in {tried} models"
        if conditions and (first.undefined or report.undefined):
            reason += f"; it has no value in some, as it needs ${self.setting.latex(conjunction(conditions))}$"
        return Judgement(Result(Verdict.TESTED, f"{reason}; {stop}", models=tried))

    def _stopping_point(self, context: Context) -> str:
        unmet, latex = context.session.unmet, self.setting.latex
        for rule in self.hints:
            if rule.name in unmet:
                return f"`{rule.name}` needs ${latex(unmet[rule.name])}$"
        for where, subgoal in islice(leftovers(context, self.goal), _LEFTOVERS):
            if _is_borne_out(where.assumptions(), subgoal, _CONFIRMING * min(1.0, self.setting.effort) ** 1.3):
                return f"the search stopped at ${latex(subgoal)}$"
        return f"the search stopped at ${latex(self.goal)}$ itself"

    def _never_defined(self, context: Context, conditions: tuple[Term, ...], report: models.Report) -> Judgement:
        """The verdict on a goal that had no value in any model. It is refuted only if it surely never has one."""
        needs = self.setting.latex(conjunction(conditions))
        if report.undefined and not _has_other_conventions(self.goal):
            reason = ""
            if any(_has_no_value(total) for total in fixed_sums(self.setting.context, self.goal)):
                reason = "it is never defined: its infinite sum diverges or has a term with no value"
            elif contradiction(context, self.setting.effort, self.clock):
                reason = f"it is never defined: that needs ${needs}$, which cannot hold"
            if reason:
                return Judgement(Result(Verdict.REFUTED, reason, counterexample=report.undefined))
        return Judgement(Result(Verdict.OPEN, f"it is defined only where ${needs}$, and no such case was found"))


def _orders(goal: Term) -> Iterator[Term]:
    """For each range from 0 or 1 up to a letter, that the letter is not negative."""
    for part in subterms(goal):
        match part:
            case App("range", (Num(0 | 1), Var() as last)):
                yield le(ZERO, last)


def _independent(context: Context, conditions: Sequence[Term]) -> list[Term]:
    """The conditions, less each that plainly follows from others which need no condition themselves."""
    kept = list(dict.fromkeys(map(_without_idle_quantifiers, conditions)))
    for condition in sorted(kept, key=lambda condition: -condition.size):
        others = [other for other in kept if other != condition and not kernel.definedness(other)]
        if others and plainly(condition, [*context.facts, *map(kernel.assume, others)], context.laws):
            kept.remove(condition)
    return kept


def _without_idle_quantifiers(condition: Term) -> Term:
    """`n ∈ ℤ` for `∀a ∈ A: n ∈ ℤ`, which it implies."""
    while isinstance(condition, Bind) and condition.kind == "forall" and not condition.body.loose:
        condition = condition.body
    return condition


def _is_borne_out(hypotheses: Sequence[Term], goal: Term, share: float) -> bool:
    """Whether the goal survives a test that a false one could fail."""
    return _is_broken(hypotheses, FALSE, share) and not _is_broken(hypotheses, goal, share)


def _has_no_value(number: Term) -> bool:
    """Certain, for a term with no variable: it has only one model."""
    return models.search([], eq(number, number), 1).undefined is not None


def _asks_for_a_number(goal: Term) -> bool:
    """To claim that a bound exists is not to use a supremum: the convention must not answer that claim."""
    quantifiers = (part for part in subterms(goal) if isinstance(part, Bind) and part.domain is None)
    return any(part.kind == "exists" and part.variable.type == REAL for part in quantifiers)


def _has_other_conventions(goal: Term) -> bool:
    """Some authors give a value to the cube root of −8 or to any binomial, and call a divergent sum large."""
    parts = [part for part in subterms(goal) if isinstance(part, App)]
    if contains(goal, "series"):
        match goal:
            case App("le" | "lt", (small, _)) if not contains(small, "series"):
                return True
            case App("le" | "lt" | "eq", (small, large)) if contains(small, "series") and contains(large, "series"):
                return True
    return any(p.op in ("binom", "factorial") or (p.op == "pow" and _is_root(p)) for p in parts)


def _is_root(power: App) -> bool:
    """Whether the exponent may be a fraction. In an infinite sum it is the index, most often."""
    return degree(power.args[1]) is None and not power.args[1].loose
