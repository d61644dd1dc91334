"""The verdict on one step, from the least context that proves it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, islice

from proofkit.checking.claims import Posed, Premises
from proofkit.checking.judge import Judgement, judge
from proofkit.documents.unaided import plans
from proofkit.documents.unaided.knowledge import Fact, same_claim
from proofkit.documents.unaided.plans import Plan
from proofkit.documents.unaided.signs import positives
from proofkit.informal import Expr, Notes
from proofkit.informal.grammar import ORDERS
from proofkit.repairs import trials
from proofkit.results import Cause, Result, Verdict
from proofkit.terms import REAL
from proofkit.terms.build import conjuncts

QUICK, THOROUGH = 0.1, 0.4  # the efforts of a first attempt, and of a second at a step that looks true
_MOST_ATTEMPTS = 2  # with hypotheses, which the numeric checker often cannot tell from a proof
_MOST_PLANS = 12
_MOST_GROUPS = 6  # of hypotheses, for each rewriting
_CONVINCING = 5  # models
_MOST_SIGNS = 12
_FIRST_LOOK = 0.1  # the share of a glance that finds most counterexamples
SIDE_CONDITION = "it needs a side condition"
Settled = tuple[Result, Premises]
DECIDED = (Verdict.PROVED, Verdict.CONDITIONAL)


@dataclass(frozen=True)
class Trial:
    """A step with some context, read."""

    plan: Plan
    facts: tuple[Fact, ...]  # what is assumed: the plan's hypotheses and the ranges of the symbols
    signs: tuple[str, ...]  # what is supposed beyond that
    premises: Premises
    posed: Posed

    @property
    def is_scalar(self) -> bool:
        return all(variable.type == REAL for variable in self.posed.goals[0].free)

    @cached_property
    def is_plainly_broken(self) -> bool:
        return self.is_scalar and trials.is_broken(self.posed, _FIRST_LOOK)

    @cached_property
    def is_broken(self) -> bool:
        return self.is_plainly_broken or trials.is_broken(self.posed)

    @cached_property
    def judgement(self) -> Judgement:
        setting = replace(self.posed.setting, effort=self.premises.effort)
        return judge(setting, self.posed.goals[0], self.premises.hints)

    @property
    def is_plainly_true(self) -> bool:
        """Most scalar steps that survive a first look are true, and to prove one is quicker than to test it fully."""
        is_likely = self.is_scalar and not (self.plan.hypotheses or self.is_plainly_broken or self.is_partial)
        return is_likely and self.judgement.result.verdict is Verdict.PROVED

    @cached_property
    def is_partial(self) -> bool:
        """Whether it is seen to have no value somewhere."""
        return trials.may_be_undefined(self.posed)


class Inquiry:
    def __init__(self, base: Premises, text: str, tree: Expr, facts: Sequence[Fact]) -> None:
        self.base, self.text, self.tree, self.facts = base, text, tree, facts
        self.failures: list[Trial] = []  # with a counterexample, though every sign is as one would expect
        self.proof: Trial | None = None
        self.survivors: list[tuple[Trial, Result]] = []  # with neither that nor a proof

    def trial(self, plan: Plan, signs: Sequence[str] = ()) -> Trial | None:
        trees = [plan.tree, *(fact.tree for fact in plan.hypotheses)]
        facts = (*plan.hypotheses, *plans.ranges(trees, self.facts))
        assume, let = (*(fact.text for fact in facts), *signs), tuple(fact.text for fact in reversed(plan.rewriting))
        premises = replace(self.base, assume=assume, let=let, effort=QUICK)
        posed = trials.posed(premises, self.text)
        return Trial(plan, facts, tuple(signs), premises, posed) if posed else None

    def settle(self, with_context: bool = True) -> Settled | None:
        """A proof, if there is one. What else is seen is left in `failures` and `survivors`."""
        alone = Plan(self.tree)
        if found := self.attempt(alone):
            return found
        if found := self._persist(self.survivors):
            return found
        if not with_context:
            return None
        rewritten = list(plans.rewritings(self.tree, self.facts))
        # Rewriting cannot leave an unknown that nothing cancels, unless it only has to have the right sign.
        most = 0 if self.tree.text == "=" else max(1, len(plans.loose_ends(self.tree)) - 1)
        hopeful = [plan for plan in rewritten if len(plans.loose_ends(plan.tree)) <= most or plan.has_value]
        bases = [
            alone,
            *islice((plan for plan in rewritten if all(f.rule and not f.is_value for f in plan.rewriting)), 3),
        ]
        assuming = (each for plan in bases for each in islice(plans.assumings(plan, self.facts), _MOST_GROUPS))
        first = len(self.survivors)
        # A special value can make an inequality trivial, so the general reasons for one are sought first.
        special = [plan for plan in hopeful if self.tree.text != "=" and plan.has_value]
        for batch in ([plan for plan in hopeful if plan not in special], assuming, special):
            limit = len(self.survivors) + _MOST_ATTEMPTS
            for plan in islice(batch, _MOST_PLANS):
                if len(self.survivors) < limit and (found := self.attempt(plan)):
                    return self._without_detours(plan) or found
        return self._persist(self.survivors[first:])

    def first_of(self, guesses: Iterable[Plan]) -> Settled | None:
        first = len(self.survivors)
        return next(filter(None, map(self.attempt, guesses)), None) or self._persist(self.survivors[first:])

    def _persist(self, survivors: Sequence[tuple[Trial, Result]]) -> Settled | None:
        """Try harder at the attempt that looked truest."""
        trial, result = max(survivors, key=lambda survivor: survivor[1].models, default=(None, None))
        if trial is None or result is None or result.models < _CONVINCING:
            return None
        is_plain = not trial.facts and trial.is_scalar
        return self._prove(replace(trial, premises=replace(trial.premises, effort=1.0 if is_plain else THOROUGH)))

    def _without_detours(self, plan: Plan) -> Settled | None:
        """A proof with fewer equations, if one of them did nothing for it."""
        for fact in plan.rewriting if len(plan.rewriting) + len(plan.hypotheses) > 1 else ():
            fewer = plans.replayed(self.tree, [each for each in plan.rewriting if each is not fact])
            fewer = fewer._replace(hypotheses=plan.hypotheses)
            is_hopeful = plan.hypotheses or len(plans.loose_ends(fewer.tree)) <= len(plans.loose_ends(plan.tree))
            if is_hopeful and (fewer.rewriting or fewer.hypotheses) and (found := self.attempt(fewer)):
                return self._without_detours(fewer) or found
        return None

    def attempt(self, plan: Plan) -> Settled | None:
        if any(fact.is_stale for fact in plan.rewriting) and self.tree.text != "=":
            return None  # an inequality can be true of an old example by chance
        if any(same_claim(fact.tree, self.tree) and not fact.general for fact in plan.hypotheses):
            return None
        signs = list(islice(positives([plan.tree, *(fact.tree for fact in plan.hypotheses)]), _MOST_SIGNS))
        signed = self.trial(plan, signs)
        if signed is None:
            return None
        is_broken = signed.is_plainly_broken if signed.is_scalar else signed.is_broken
        bare = self.trial(plan) if signs and not is_broken else None
        is_true = (bare or signed).is_plainly_true
        if not is_true and signed.is_broken:
            self.failures.append(signed)
            return None
        if bare and (is_true or not (bare.is_broken or bare.is_partial)):
            survivors = len(self.survivors)
            if (found := self._prove(bare)) or len(self.survivors) > survivors:
                return found
        found = self._prove(signed)
        fewer = self._fewest_signs(signed) if found else signed
        leaner = self._prove(fewer) if fewer is not signed else None
        return leaner if leaner and found and len(leaner[0].conditions) <= len(found[0].conditions) else found

    def _fewest_signs(self, trial: Trial) -> Trial:
        for sign in trial.signs:
            fewer = self.trial(trial.plan, [each for each in trial.signs if each != sign])
            if fewer and not (fewer.is_broken or fewer.is_partial > trial.is_partial):
                trial = fewer
        return trial

    def _prove(self, trial: Trial) -> Settled | None:
        found = trial.judgement
        if found.result.verdict in DECIDED and found.result.models:
            self.proof = trial
            return self._explained(trial, found), trial.premises
        if found.result.verdict is Verdict.REFUTED:
            self.failures += [trial] if found.result.counterexample and not trial.signs else []
        elif trial.premises.effort == QUICK:
            self.survivors.append((trial, found.result))
        return None

    def _explained(self, trial: Trial, found: Judgement) -> Result:
        """With what the proof used of the context, of the signs and of the conventions."""
        reading, result = trial.posed.reading, found.result
        hyps = found.fact.hyps if found.fact else frozenset()
        used = [
            bool(parts) and (not hyps.isdisjoint(parts) or self._defines(trial, k))
            for k, assumption in enumerate(reading.assumptions)
            for parts in [[part for prop in assumption.props for part in conjuncts(prop)]]
        ]
        facts = [*trial.plan.rewriting, *compress(trial.facts, used)]
        signs = list(compress(trial.signs, used[len(trial.facts) :]))
        doubtful = [fact for fact in facts if not fact.is_sure]
        conditions = tuple(dict.fromkeys([*(f.general or f.text for f in doubtful), *signs, *result.conditions]))
        is_question = False
        if doubtful and all(fact.place for fact in doubtful):
            reason = f"it follows from {' and '.join(dict.fromkeys(fact.place for fact in doubtful))}"
        elif doubtful:
            is_question = any(_is_renaming(fact.tree) for fact in doubtful if not fact.place)
            reason = "it holds under an assumption that was not found in the text"
        elif signs:
            is_needed = (bare := self.trial(trial.plan)) is not None and bare.is_broken
            is_question = is_needed and self.tree.text in ORDERS
            reason = "it holds where these are positive" if is_needed else "it holds wherever it is defined"
        else:
            reason = result.reason
        granted = reading.scope.granted if isinstance(reading.scope, Notes) else ()
        return replace(
            result,
            verdict=Verdict.CONDITIONAL if conditions else Verdict.PROVED,
            reason=SIDE_CONDITION if is_question else reason,
            cause=Cause.QUESTION if is_question else Cause.OTHER,
            conditions=conditions,
            context=tuple(dict.fromkeys(str(fact) for fact in facts if fact.place)),
            regularity=tuple(dict.fromkeys([*result.regularity, *granted])),
        )

    def _defines(self, trial: Trial, position: int) -> bool:
        """Whether an assumption that the proof does not cite is still needed for the step to have a value."""
        assume = trial.premises.assume
        without = trials.posed(replace(trial.premises, assume=assume[:position] + assume[position + 1 :]), self.text)
        return without is None or trials.may_be_undefined(without) > trial.is_partial


def _is_renaming(guess: Expr) -> bool:
    """One symbol in the place of another is often a slip of the pen. A change of font is not worth a question."""
    return (
        all(side.kind == "symbol" for side in guess.args) and guess.args[1].text != rf"\mathbf{{{guess.args[0].text}}}"
    )
