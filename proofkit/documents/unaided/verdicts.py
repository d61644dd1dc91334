"""The verdict on a step that no directive governs: a proof, an alarm, a question, or the reason for none of these."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from proofkit.checking.claims import Premises
from proofkit.documents.chains import Step
from proofkit.documents.unaided import alarms, leaps, rescues, unsaid
from proofkit.documents.unaided.inquiry import SIDE_CONDITION, Inquiry, Settled
from proofkit.documents.unaided.knowledge import Fact, same_claim
from proofkit.documents.unaided.moods import Mood
from proofkit.documents.unaided.plans import Plan, loose_ends
from proofkit.documents.unaided.unsaid.declarations import declared
from proofkit.informal.grammar import ORDERS, Parsed
from proofkit.repairs import side_conditions
from proofkit.results import Cause, Result, Verdict

_MANY_MODELS = 40


class Situation(NamedTuple):
    step: Step
    own: Fact  # it is given if the step introduces its left side, or is a hypothesis
    parsed: Parsed
    mood: Mood
    is_last: bool  # of its chain
    is_declared: bool  # whether the prose has just given the range of every letter, as it does for an identity

    @property
    def stands_alone(self) -> bool:
        return self.step.index == 0 and self.is_last


def verdict(situation: Situation, base: Premises, facts: Sequence[Fact]) -> tuple[Result, Premises | None]:
    step, own, parsed = situation.step, situation.own, situation.parsed
    tree = own.tree
    if parsed.vague and _keeps_remainders(parsed) and (found := Inquiry(base, own.text, tree, facts).settle()):
        return found
    if parsed.vague:
        return Result(
            Verdict.OPEN, f"with `{parsed.vague[0]}` it makes no claim that can be checked", cause=Cause.UNCLAIMED
        ), None
    if tree.text == r"\in" and any(part.text.startswith(r"\mathbb") for part in tree.args[1].walk()):
        return Result(Verdict.OPEN, "a declaration", cause=Cause.STATEMENT), None
    repeated = next((fact for fact in facts if same_claim(fact.tree, tree)), None)
    if repeated and repeated.is_derived:
        facts, repeated = [fact for fact in facts if fact.time < repeated.time], None
    is_use = repeated is not None and repeated.is_given and repeated.rule is not None and not situation.stands_alone
    is_new = own.is_given and situation.mood is not Mood.CLAIMED and (situation.stands_alone or not own.rule)
    inquiry = Inquiry(base, own.text, tree, facts)
    if found := inquiry.settle(with_context=is_use or not (repeated or is_new)):
        is_condition = situation.stands_alone and step.chain > 0 and found[0].is_question  # as in `…, \quad a b > 0`
        return (Result(Verdict.OPEN, "a condition", cause=Cause.STATEMENT), None) if is_condition else found
    if found := _alarm(situation, inquiry):
        return found
    if not is_new and (found := _question(situation, inquiry)):
        return found
    if not (is_new or repeated) and (result := declared(base, own.text, tree)):
        return result, None
    is_drawn = situation.mood is Mood.CLAIMED and not (step.index or step.cites or step.proviso or parsed.guesses)
    if is_drawn and not repeated and (doubt := leaps.leap(inquiry)):
        return doubt, None
    for trial, result in inquiry.survivors[:1]:
        is_plausible = result.models > (_MANY_MODELS if loose_ends(tree) else 0)  # samples of functions are scarce
        if result.verdict is Verdict.TESTED and is_plausible and trial.plan == Plan(tree):
            return replace(result, context=tuple(map(str, trial.facts)), conditions=trial.signs), trial.premises
    if repeated:
        reason = f"it repeats {repeated.place}"
    elif own.rule and step.index == 0:
        reason = "a definition" if own.is_given else "a definition or a statement"
    elif situation.stands_alone:
        reason = "a statement, which does not follow from the context that was found"
    else:
        return Result(Verdict.OPEN, "it does not hold by itself, and may rest on something that is not stated"), None
    return Result(Verdict.OPEN, reason, cause=Cause.STATEMENT), None


def _keeps_remainders(parsed: Parsed) -> bool:
    """Whether all that is vague is one term such as O(x), which both sides have."""
    if parsed.tree.kind != "relation" or len(parsed.vague) != 2 or any(side.kind != "add" for side in parsed.tree.args):
        return False
    left, right = ([term for term in side.args if f"{term.text}(·)" in parsed.vague] for side in parsed.tree.args)
    return left == right != []


def _alarm(situation: Situation, inquiry: Inquiry) -> Settled | None:
    step, own, guesses = situation.step, situation.own, situation.parsed.guesses
    if situation.mood is Mood.DOUBTED and situation.stands_alone and own.tree.letters:
        return None
    may_redefine = own.rule is not None and (situation.stands_alone or situation.mood.grants) and not step.index
    if found := alarms.never_true(inquiry, may_redefine):
        return found
    if guesses or step.proviso:
        return None
    if found := alarms.false_number(inquiry):
        return found
    if step.cites:
        return None
    is_derived = step.index > 0 or situation.is_declared
    if is_derived and (found := alarms.false_identity(inquiry) or alarms.backwards(inquiry, situation.is_declared)):
        return found
    is_supposed = not step.index and situation.mood in (Mood.ASSUMED, Mood.SUPPOSED, Mood.DOUBTED)
    names = own.tree.args[0]
    is_name = all(item.kind == "symbol" for slot in names.args for item in slot.args if slot.kind == "call")
    return None if is_supposed or (may_redefine and is_name) else alarms.near_identity(inquiry)


def _question(situation: Situation, inquiry: Inquiry) -> Settled | None:
    """A proof under what the author may have left unsaid."""
    tree = inquiry.tree
    if found := inquiry.first_of(unsaid.plans(tree, is_derived=not situation.stands_alone)):
        return found
    if tree.text in ORDERS and rescues.only_rearranges(tree) and inquiry.failures:
        first = inquiry.failures[0]
        premises = replace(first.premises, assume=tuple(fact.text for fact in first.facts), let=())
        if conditions := side_conditions(premises, inquiry.text):
            return Result(
                Verdict.CONDITIONAL, SIDE_CONDITION, conditions=tuple(conditions), cause=Cause.QUESTION
            ), premises
    return None
