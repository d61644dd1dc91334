"""Hypotheses about every step t of a process, taken at the step that leads to the goal's latest entry."""

from collections.abc import Iterator
from contextlib import suppress

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import split, transport
from proofkit.tactics.normal import normal_form, normalize
from proofkit.tactics.polynomial import expand, term_of
from proofkit.tactics.rules import Rule, StuckError
from proofkit.tactics.side import side
from proofkit.terms import REAL, App, Bind, Bound, Term, Var, subterms
from proofkit.terms.build import ONE, ZERO, add, head, operands, spine, sub


def _leads(context: Context) -> Iterator[tuple[Term, Term]]:
    """Each sequence of which a hypothesis ties neighbouring entries, and how far its later entry is ahead of t."""
    for fact in context.facts:
        for term in subterms(fact.prop) if head(fact.prop) == "forall" else ():
            match term:
                case App("apply", (sequence, App("add" | "sub" as op, (Bound(), step)))) if step == ONE:
                    yield spine(sequence)[0], ONE if op == "add" else ZERO


def has_recurrence(context: Context) -> bool:
    return any(_leads(context))


def unrolled(context: Context, goal: Term) -> Context:
    """The context with those hypotheses at that step. One that gives the latest entry becomes a rewrite."""
    leads = dict(_leads(context))
    reads = (operands(term) for term in subterms(normal_form(context, goal)) if head(term) == "apply") if leads else ()
    steps = [expand(sub(index, leads[f])) for f, index in reads if f in leads and not index.loose]
    if not steps:
        return context
    step = term_of(max(steps, key=lambda step: (len(step) - (() in step), step.get((), 0))))
    facts = [each for fact in context.facts for each in _at(context, fact, step)]
    latest = {(f, term_of(expand(add(step, lead)))) for f, lead in leads.items()}
    result = context.add(*facts)
    for rule in map(Rule.of, facts):
        entry, value = operands(rule.conclusion) if head(rule.conclusion) == "eq" else (ZERO, ZERO)
        sequence, indices = spine(entry)
        if indices and (sequence, indices[0]) in latest and entry not in subterms(value):
            result = result.rewriting(rule)
    return result


def _at(context: Context, fact: Fact, step: Term) -> list[Fact]:
    prop = fact.prop
    if not isinstance(prop, Bind) or (prop.kind, prop.variable.type, head(prop.body)) != ("forall", REAL, "implies"):
        return []
    fact = kernel.instantiate(fact, step)
    while head(fact.prop) == "implies":
        if (premise := side(context, operands(fact.prop)[0])) is None:
            return []
        fact = kernel.apply(fact, premise)
    for index in (add(step, ONE), sub(step, ONE)):
        with suppress(StuckError):
            fact = transport(fact, normalize(context, index))
    return [] if isinstance(fact.prop, Var) else split(fact)
