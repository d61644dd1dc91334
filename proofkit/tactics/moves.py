"""Rewrite one part of a side by a law, a theorem or a hypothesis, under whatever binders it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from proofkit import kernel
from proofkit.errors import TermError
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, operands, schema
from proofkit.tactics.matching import Match, head
from proofkit.tactics.rules import Rule, StuckError
from proofkit.tactics.side import Solver
from proofkit.tactics.symmetry import symmetries
from proofkit.terms import REAL, App, Bind, Term, app, bind, open_body, subterms
from proofkit.terms.build import eq, le, spine
from proofkit.terms.constants import constant

# How each operator's value goes with each argument, where the other arguments are positive. 0: neither way.
_DIRECTIONS = {"add": (1, 1), "sub": (1, -1), "neg": (-1,), "mul": (1, 1), "div": (1, -1), "pow": (1, 0)}
_DIRECTIONS |= {"exp": (1,), "log": (1,), "sqrt": (1,), "min": (1, 1), "max": (1, 1)}
_LANDMARKS = {"sum", "prod", "sup", "expect", "image", "vector", "power", "ite", "exp", "log", "abs", "binom", "factorial"}


@dataclass(frozen=True)
class Mover:
    """Finds the ways to change `goal` by one of `rules`. `check` proves the hypotheses of the rule."""

    goal: Term
    rules: Sequence[Rule]
    check: Solver
    symmetric: bool  # whether to try the symmetries of random signs and samples too

    def changed_goals(self, context: Context) -> Iterator[tuple[Term, bool]]:
        """Each new goal, and whether its sides equal the old ones. `side` can then prove the link."""
        (small, large), relation = operands(self.goal), head(self.goal)
        up = 0 if relation == "eq" else 1
        yield from ((app(relation, new, large), equal) for new, equal in self._rewrites(context, small, up))
        yield from ((app(relation, small, new), equal) for new, equal in self._rewrites(context, large, -up))

    def _rewrites(self, context: Context, term: Term, direction: int) -> Iterator[tuple[Term, bool]]:
        """Terms that are at least `term` (direction 1), at most it (−1) or equal to it (0)."""
        if term.type != REAL or not isinstance(term, App | Bind):
            return
        yield from self._here(context, term, direction)
        if isinstance(term, Bind):
            if term.domain is not None:
                inside, variable = context.enter(term.variable, term.domain)
                for new, equal in self._rewrites(inside, open_body(term, variable), direction):
                    yield bind(term.kind, variable, term.domain, new, term.form), equal
            return
        directions = _DIRECTIONS.get(term.op, (0,) * len(term.args))
        if term.op in ("mul", "div") and any((constant(arg) or 0) < 0 for arg in term.args):
            direction = -direction
        for place, arg in enumerate(term.args):
            for new, equal in self._rewrites(context, arg, direction * directions[place]):
                yield app(term.op, *term.args[:place], new, *term.args[place + 1 :], form=term.form), equal

    def _here(self, context: Context, term: Term, direction: int) -> Iterator[tuple[Term, bool]]:
        for equation in symmetries(context, term, self.goal) if self.symmetric else ():
            yield _keep_equation(context, equation), True
        for rule in self.rules:
            relation = head(rule.conclusion)
            if relation not in ("eq", "le") or operands(rule.conclusion)[0].type != REAL:
                continue
            for start in (0, 1):
                pattern = operands(rule.conclusion)[start]
                allowed = relation == "eq" or direction == (1, -1)[start]
                if allowed and head(pattern) == head(term) and _resembles(rule, pattern, term):
                    context.spend(0.2)
                    with suppress(StuckError):
                        yield self._apply(context, rule, start, term)

    def _apply(self, context: Context, rule: Rule, start: int, term: Term) -> tuple[Term, bool]:
        match = Match(rule, lenient=True)
        if not match.extend(operands(rule.conclusion)[start], term) or (rule.variables and not match.values):
            raise StuckError
        match = complete(context, match, operands(rule.conclusion)[1 - start], self.goal)
        old, new = (match.value(operands(rule.conclusion)[k]) for k in (start, 1 - start))
        equal = head(rule.conclusion) == "eq"
        if new == term or (old != term and not rule.variables and not rule.name):
            raise StuckError
        link = self.check(context, eq(term, old) if equal else le(*(term, old)[:: 1 - 2 * start]))
        if link is None:
            raise StuckError
        fact = proved_instance(context, match, self.check)
        if equal:
            return _keep_equation(context, kernel.transitive(link, kernel.symmetric(fact) if start else fact)), True
        first, second = (fact, link) if start else (link, fact)
        (a, b), (_, c) = operands(first.prop), operands(second.prop)
        context.remember(chain(schema(r"a \le b; b \le c", r"a \le c").at(a=a, b=b, c=c), first, second))
        return new, False


def _keep_equation(context: Context, equation: Fact) -> Term:
    context.remember(kernel.symmetric(equation))
    return kernel.sides(context.remember(equation))[1]


def _resembles(rule: Rule, pattern: Term, term: Term) -> bool:
    """Whether the term has all the pattern's landmarks. A side such as f(x) or E f(x) has none, and matches anything."""
    inner = pattern
    while isinstance(inner, Bind) and inner.kind == "expect":
        inner = inner.body
    if spine(inner)[0] in rule.variables or not isinstance(inner, App | Bind):
        return False
    return _landmarks(pattern) <= _landmarks(term)


@lru_cache(maxsize=4096)
def _landmarks(term: Term) -> frozenset[str]:
    return frozenset(map(head, subterms(term))) & _LANDMARKS


def complete(context: Context, match: Match, other: Term, goal: Term) -> Match:
    """Settle the variables that are left, from the rule's other side in the goal or from its hypotheses."""
    alike = [term for term in subterms(goal) if not term.loose and head(term) == head(other)]
    match = match.settled(other, alike)
    for premise in match.rule.premises:
        match = match.settled(premise, (fact.prop for fact in context.facts))
    match = match.settled(other, alike, lenient=True)
    if not match.complete:
        raise StuckError
    return match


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
