"""Judge a step of a long proof, in which facts that have nothing to do with it may use up the search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofkit.axioms import BOUNDED
from proofkit.checking.judge import Judgement, Setting, judge
from proofkit.results import Verdict
from proofkit.tactics.context import Context
from proofkit.tactics.rules import Rule
from proofkit.terms import Term

_RECENT = 2  # facts, which the author has most likely written for this very step
_EFFORT = 0.9  # below 1, so that there is no second hunt for a counterexample


def judge_with_less(setting: Setting, goal: Term, hints: Sequence[Rule], defined: bool) -> Judgement:
    """What `judge` says, unless it finds no proof and fewer facts give one."""
    judgement = judge(setting, goal, hints, defined)
    for narrower in _narrowed(setting, goal) if judgement.result.verdict is Verdict.TESTED else ():
        other = judge(narrower, goal, hints, defined)
        # Only a model of all the assumptions shows that they allow a class to be finite.
        if other.result.verdict is Verdict.PROVED and (
            judgement.result.models or BOUNDED not in other.result.regularity
        ):
            return other
    return judgement


def _narrowed(setting: Setting, goal: Term) -> Iterator[Setting]:
    """The facts about the goal's own letters with the latest ones, and then without."""
    facts, session = setting.context.facts, setting.context.session
    tried = {facts}
    for recent in (facts[-_RECENT:], ()):
        letters = goal.free.union(*(fact.prop.free for fact in recent))
        kept = tuple(fact for fact in facts if fact in recent or (fact.prop.free and fact.prop.free <= letters))
        if kept not in tried:
            tried.add(kept)
            props = tuple(fact.prop for fact in kept)
            yield replace(setting, context=Context(session, kept), hypotheses=props, effort=_EFFORT)
