"""From a partial match of a rule to a proved instance of it."""

from __future__ import annotations

from collections.abc import Iterator

from proofkit import kernel
from proofkit.errors import TermError
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import operands
from proofkit.tactics.limits import limits
from proofkit.tactics.matching import Match, head
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import Solver
from proofkit.terms import REAL, Bind, Term, Var, open_body, subterms
from proofkit.terms.build import free_variables, spine


def completions(context: Context, match: Match, other: Term, goal: Term) -> Iterator[Match]:
    """Ways to settle the variables that are left: from the rule's other side in the goal, or from its hypotheses."""
    alike = [term for term in subterms(goal) if not term.loose and head(term) == head(other)]
    match = match.settled(other, alike)
    for premise in match.rule.premises:
        match = match.settled(premise, (fact.prop for fact in context.facts))
    for premise in match.rule.premises:
        if match.unknowns(premise):
            _guess_bound(context, match, match.value(premise), frozenset())
    match = match.settled(other, alike, lenient=True)
    left = [variable for variable in match.rule.variables if variable not in match.values]
    if not left:
        yield match
    elif len(left) == 1 and left[0].type == REAL:  # a free parameter, such as Chernoff's s
        for value in free_variables(alike or [goal]):
            if value.type == REAL:
                trial = match.copy()
                trial.values[left[0]] = value
                yield trial


def _guess_bound(context: Context, match: Match, premise: Term, varying: frozenset[Var]) -> None:
    """If the premise asks for a bound, as ∀x: a ≤ f(x) does for `a`, take the one that the hypotheses suggest."""
    unknown = [variable for variable in match.rule.variables if variable not in match.values]
    if isinstance(premise, Bind) and premise.kind == "forall":
        if premise.domain is None or premise.domain.free.isdisjoint(unknown):
            inside, variable = context.enter(premise.variable, premise.domain)
            _guess_bound(inside, match, open_body(premise, variable), varying | {variable})
    elif head(premise) == "and":
        for part in operands(premise):
            _guess_bound(context, match, part, varying)
    elif head(premise) == "le":
        for end in (0, 1):
            (bound, arguments), term = spine(operands(premise)[end]), operands(premise)[1 - end]
            if isinstance(bound, Var) and bound in unknown and term.free.isdisjoint(unknown):
                if value := limits(context, term, varying.difference(arguments))[end]:
                    match.assign(bound, arguments, value)


def proved_instance(context: Context, match: Match, check: Solver) -> Fact:
    """The rule's conclusion at a complete match. A hypothesis that is not proved is noted for the user."""
    try:
        fact = match.instance()
    except TermError as error:
        raise StuckError from error
    for _ in match.rule.premises:
        premise = operands(fact.prop)[0]
        if (proof := check(context, premise)) is None:
            context.session.unmet.setdefault(match.rule.name, premise)
            raise StuckError
        fact = kernel.apply(fact, proof)
    return fact
