"""From a partial match of a rule to a proved instance of it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from proofkit import kernel
from proofkit.errors import KernelError, TermError
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.limits import limits
from proofkit.tactics.matching import Match
from proofkit.tactics.polynomial import cancel, expand, term_of
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.ratios import rational
from proofkit.tactics.side import Solver
from proofkit.terms import REAL, Bind, Term, Var, app, bind, open_body, subterms
from proofkit.terms.build import ONE, contains, div, free_variables, head, neg, operands, spine


def completions(context: Context, match: Match, side: int, goal: Term) -> Iterator[Match]:
    """Ways to settle the variables that are left: from the given side of the rule, or from its hypotheses."""
    sides = operands(match.rule.conclusion) if head(match.rule.conclusion) in ("le", "eq") else ()
    other, matched = (sides[side], sides[1 - side]) if sides else (match.rule.conclusion,) * 2
    alike = [term for term in subterms(goal) if not term.loose and head(term) == head(other)]
    match = match.settled(other, alike)
    telling = [premise for premise in match.rule.premises if head(premise) not in ("le", "lt") or premise.size > 3]
    for premise in telling:
        match = match.settled(premise, (fact.prop for fact in context.facts))
    uniform = not any(contains(each, "sum") for each in operands(goal)[1:])
    for premise in telling:
        if match.unknowns(premise):
            _guess_bound(context, match, match.value(premise), frozenset(), uniform)
    if (loose := match.settled(other, alike, lenient=True)).complete:
        yield loose
    left = [variable for variable in match.rule.variables if variable not in match.values]
    if len(left) == 1 and left[0].type == REAL:  # a factor 1 that is not written, or a parameter such as Chernoff's s
        for value in [ONE] if left[0] in matched.free else dict.fromkeys(_parameters(alike or [goal], match, goal)):
            if value.type == REAL and value != loose.values.get(left[0]):
                trial = match.copy()
                trial.values[left[0]] = value
                yield trial


def _parameters(terms: list[Term], match: Match, goal: Term) -> Iterator[Term]:
    """Guesses at the best multiplier: the rate at which the bound falls, a symbol at hand, or a logarithm."""
    exponents = (operands(t)[0] for t in subterms(goal) if head(t) == "exp" and not t.loose)
    for exponent, level in product(exponents, match.values.values()):
        if isinstance(level, Var) and level in exponent.free:
            with suppress(KernelError, StuckError):
                yield term_of(cancel(expand(neg(kernel.derivative(exponent, level).slope))))
    for bound, level in product(operands(goal)[1:], match.values.values()):
        if isinstance(level, Var) and level.type == bound.type == REAL and head(bound) == "pow":
            with suppress(KernelError, StuckError):
                yield rational(neg(div(kernel.derivative(bound, level).slope, bound)))
    yield from free_variables(terms)
    powers = (operands(t) for t in subterms(goal) if head(t) == "pow" and not t.loose)
    bases = (base for base, exponent in powers if exponent.free and not contains(base, "pow", "exp"))
    logarithms = (t for t in subterms(goal) if head(t) == "log" and not t.loose)
    yield from dict.fromkeys([*(app("log", base) for base in bases), *logarithms])
    if any(contains(value, "log") for value in match.values.values()):
        yield ONE


def _guess_bound(context: Context, match: Match, premise: Term, varying: frozenset[Var], uniform: bool) -> None:
    """If the premise asks for a bound, as ∀x: a ≤ f(x) does for `a`, take the one that the hypotheses suggest.

    With `uniform`, one bound for all indices is preferred to the size of each coefficient.
    """
    unknown = [variable for variable in match.rule.variables if variable not in match.values]
    if isinstance(premise, Bind) and premise.kind == "forall":
        if premise.domain is None or premise.domain.free.isdisjoint(unknown):
            inside, variable = context.enter(premise.variable, premise.domain)
            _guess_bound(inside, match, open_body(premise, variable), varying | {variable}, uniform)
    elif head(premise) == "and":
        for part in operands(premise):
            _guess_bound(context, match, part, varying, uniform)
    elif head(premise) == "le":
        for end in (0, 1):
            (bound, arguments), term = spine(operands(premise)[end]), operands(premise)[1 - end]
            if not isinstance(bound, Var) or bound not in unknown or not term.free.isdisjoint(unknown):
                continue
            moving = varying.difference(arguments)
            value = limits(context, term, moving)[end] or (_largest(context, term, moving) if end else None)
            if value and uniform and contains(value, "abs") and not value.free.isdisjoint(arguments):
                value = limits(context, term, varying)[end] or value
            if value:
                match.assign(bound, arguments, value)


def _largest(context: Context, term: Term, moving: frozenset[Var]) -> Term | None:
    """The supremum, if the term varies only with the member of a set that is in hand."""
    if context.variable and moving == {context.variable} and context.domain and context.domain.type.name == "set":
        return bind("sup", context.variable, context.domain, term)
    return None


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
