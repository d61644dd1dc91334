"""Rewrite one part of a side by a law, a theorem or a hypothesis, under whatever binders it stands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, schema
from proofkit.tactics.events import as_tail
from proofkit.tactics.instances import completions, proved_instance
from proofkit.tactics.leaves import at_least_term, members, outer_binders
from proofkit.tactics.matching import Match, may_match, replace
from proofkit.tactics.normal import normal_form
from proofkit.tactics.rules import Rule, StuckError
from proofkit.tactics.side import Solver, side
from proofkit.tactics.symmetry import symmetries
from proofkit.terms import REAL, App, Bind, Term, app, bind, open_body, subterms
from proofkit.terms.build import eq, head, le, operands, spine
from proofkit.terms.constants import constant
from proofkit.terms.signature import MONOTONE

# How each operator's value goes with each argument, where the other arguments are positive. 0: neither way.
_DIRECTIONS = MONOTONE | {"mul": (1, 1), "div": (1, -1), "pow": (1, 0), "log": (1,), "sqrt": (1,)}
_LANDMARKS = {
    "sum",
    "prod",
    "sup",
    "expect",
    "image",
    "vector",
    "power",
    "ite",
    "exists",
    "exp",
    "log",
    "abs",
    "binom",
    "factorial",
}


@dataclass(frozen=True)
class Mover:
    """Finds the ways to change `goal` by one of `rules`. `check` proves the hypotheses of the rule."""

    goal: Term
    rules: Sequence[Rule]
    check: Solver
    unasked: bool  # whether to try the symmetries of random signs and samples too
    link: Solver = side  # proves that a part may be replaced by the side of a rule that it only resembles
    # Instances that are about an atom of the goal, though not about the very term that they were matched to.
    near_misses: list[tuple[Context, Fact]] = field(default_factory=list)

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
        if self.unasked:
            for equation in symmetries(context, term, self.goal):
                yield _keep_equation(context, equation), True
        if direction < 0 and isinstance(term, Bind) and term.kind == "sup":
            for value, membership in members(
                context, term, arbitrary=self.unasked and self._any_member_will_do(context, term)
            ):
                yield operands(context.remember(chain(at_least_term(context, term, value), membership)).prop)[0], False
        views = [term]
        with suppress(StuckError):
            views += (
                [operands(context.remember(as_tail(context, term)).prop)[1]] if direction > 0 and self.rules else []
            )
        sides = [each for each in _sides(self.rules, direction) if head(_pattern(*each)) == head(term)]
        sides = [
            (rule, start) for rule, start in sides if not (rule.name and self._brings_in(_pattern(rule, 1 - start)))
        ]
        sides = [(rule, start) for rule, start in sides if not self._is_too_weak(context, _pattern(rule, 1 - start))]
        for rule, start in sorted(sides, key=lambda each: _fit(each[0], each[1], views)) if self.unasked else sides:
            pattern = _pattern(rule, start)
            for view in dict.fromkeys(views):
                context.spend(0.2)
                match = Match(rule, lenient=bool(_landmarks(pattern)) or not self.unasked)
                if (
                    _resembles(rule, pattern, view)
                    and match.extend(pattern, view)
                    and (match.values or view == pattern)
                ):
                    for completed in completions(context, match, 1 - start, self.goal):
                        with suppress(StuckError):
                            yield self._apply(context, completed, start, term)

    def _any_member_will_do(self, context: Context, supremum: Bind) -> bool:
        inside, member = context.enter(supremum.variable, supremum.domain)
        return inside.plausible(replace(self.goal, supremum, open_body(supremum, member)))

    def _brings_in(self, result: Term) -> bool:
        """Whether an unasked rewrite would bring in a kind of term that the other side could not be rid of."""
        return self.unasked and bool(_landmarks(result) & {"sup", "binom"} - _landmarks(self.goal))

    def _is_too_weak(self, context: Context, result: Term) -> bool:
        """Whether an unasked bound by a variance is set against an exponential, with no variance known to be small."""
        if not (self.unasked and _has_moment(result) and "exp" in _landmarks(self.goal) - _landmarks(result)):
            return False
        return not any(map(_has_moment, (self.goal, *(fact.prop for fact in context.facts))))

    def _apply(self, context: Context, match: Match, start: int, term: Term) -> tuple[Term, bool]:
        old, new = (match.value(operands(match.rule.conclusion)[k]) for k in (start, 1 - start))
        equal = head(match.rule.conclusion) == "eq"
        if new == term or (old != term and not match.rule.name):
            raise StuckError
        wanted = eq(term, old) if equal else le(*(term, old)[:: 1 - 2 * start])
        link = side(context, wanted) if old == term else self.link(context, wanted)
        if link is None and not _shares_atom(context, term, old):
            raise StuckError
        fact = proved_instance(context, match, self.check)
        if link is None:
            self.near_misses.append((context, fact))
            raise StuckError
        if equal:
            return _keep_equation(context, kernel.transitive(link, kernel.symmetric(fact) if start else fact)), True
        first, second = (fact, link) if start else (link, fact)
        (a, b), (_, c) = operands(first.prop), operands(second.prop)
        context.remember(chain(schema(r"a \le b; b \le c", r"a \le c").at(a=a, b=b, c=c), first, second))
        return new, False


def _sides(rules: Sequence[Rule], direction: int) -> Iterator[tuple[Rule, int]]:
    """Each rule with the side, 0 or 1, from which it leads in the direction."""
    for rule in rules:
        relation = head(rule.conclusion)
        if relation in ("eq", "le") and operands(rule.conclusion)[0].type == REAL:
            yield from ((rule, start) for start in (0, 1) if relation == "eq" or direction == (1, -1)[start])


def _pattern(rule: Rule, start: int) -> Term:
    return operands(rule.conclusion)[start]


def _fit(rule: Rule, start: int, views: Sequence[Term]) -> tuple[bool, bool, int]:
    """Hypotheses come first. Then the rule that has most of the term's shape, as it makes most use of it."""
    pattern = _pattern(rule, start)
    return bool(rule.name), not any(may_match(rule, pattern, view) for view in views), -len(_landmarks(pattern))


def _shares_atom(context: Context, first: Term, second: Term) -> bool:
    return not set(outer_binders(normal_form(context, first))).isdisjoint(outer_binders(normal_form(context, second)))


def _keep_equation(context: Context, equation: Fact) -> Term:
    context.remember(kernel.symmetric(equation))
    return kernel.sides(context.remember(equation))[1]


def _resembles(rule: Rule, pattern: Term, term: Term) -> bool:
    """Whether the term has all the pattern's landmarks. A side such as f(x) or E f(x) would match anything."""
    inner = pattern
    while isinstance(inner, Bind) and inner.kind == "expect":
        inner = inner.body
    if head(inner) == "apply" and head(operands(inner)[1]) == "apply" and inner is not pattern:  # as in E φ(f(x))
        return isinstance(term, Bind) and head(term.body) == "apply"
    if (spine(inner)[0] in rule.variables and not _landmarks(inner)) or not isinstance(inner, App | Bind):
        return False
    return _landmarks(pattern) <= _landmarks(term)


@lru_cache(maxsize=1024)
def _has_moment(term: Term) -> bool:
    return any(isinstance(t, Bind) and t.kind == "expect" and head(t.body) == "pow" for t in subterms(term))


@lru_cache(maxsize=1024)
def _landmarks(term: Term) -> frozenset[str]:
    return frozenset(map(head, subterms(term))) & _LANDMARKS
