"""Infinite sums: that one converges, and what its value is or lies between.

Each sum in the step is an unknown number, about which the laws in theorems/laws/series.py give facts.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, permutations

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.budget import Budget, ExhaustedError
from proofkit.tactics.context import Context
from proofkit.tactics.derived import cut, detach, function_of, need, rewrite
from proofkit.tactics.leaves import outer_binders
from proofkit.tactics.matching import replace
from proofkit.tactics.normal import normalize
from proofkit.tactics.polynomial import rank
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar import prove_scalar
from proofkit.tactics.side import Solver, introduce, is_compound, side
from proofkit.tactics.summands import NOTHING, Summand
from proofkit.terms import (
    REAL,
    App,
    Bind,
    Bound,
    Num,
    Term,
    Var,
    app,
    bind,
    fresh,
    open_body,
    opened,
    substitute,
    subterms,
)
from proofkit.terms.build import (
    FALSE,
    ONE,
    ZERO,
    add,
    conjuncts,
    contains,
    free_variables,
    head,
    mul,
    ne,
    negate,
    operands,
    sub,
)
from proofkit.terms.constants import constant

_HEADS = (0, 1, 3, 7, 15, 31)  # how many terms are taken as they are
_FAR = Num(10**6)
_WORK, _PREMISE_WORK = 2000, 500

Series = tuple[Term, Term]  # the general term as a function, and the first index
Use = tuple[str, dict[str, Term]]  # a law and the values of its symbols


def by_series(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """A proof of a goal about infinite sums. `solve` gets the premises about their terms."""
    relations = [fact.prop for fact in context.facts if head(fact.prop) in ("le", "lt", "eq")]
    props = [goal, *relations] if head(goal) not in ("finite", "integer", "in") else [goal]
    found = [term for prop in props for term in subterms(prop) if head(term) == "series"]
    if goal == FALSE:
        return _divergence(context, solve)
    if not found and not any(map(_asks_for_bound, subterms(goal))):
        return None
    if is_compound(goal):
        return introduce(context, goal, lambda inside, part: by_series(inside, part, solve) or solve(inside, part))
    prover = _Prover(context, solve)
    with context.session.budget.share(_WORK), suppress(StuckError, KernelError):
        if _summed(goal):
            return prover.premise(goal)
        sums = [(operands(term)[0], operands(term)[1]) for term in dict.fromkeys(found) if not term.loose]
        return prover.settle(goal, sums) if sums else None
    return None


def by_whole_series(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Bound a sum of terms that are not negative by the infinite one, where the bound does not depend on its length."""
    small, large = operands(goal) if head(goal) in ("le", "lt") else (ZERO, ZERO)
    for total in outer_binders(small):
        if total.kind != "sum" or total.domain is None or head(total.domain) != "range":
            continue
        a, n = operands(total.domain)
        is_formula = all(variable.type == REAL for variable in total.free)
        if n.free and is_formula and n.free.isdisjoint(large.free | total.body.free | a.free):
            bound = _Prover(context, solve).law("series_at_least_part", f=function_of(total), a=a, n=n)
            return by_series(context.derive(bound), goal, solve)
    return None


def _divergence(context: Context, solve: Solver) -> Fact | None:
    """A contradiction, if a sum that is taken to converge has terms that never shrink."""
    for f, a in filter(None, (_summed(fact.prop) for fact in context.facts)):
        with suppress(StuckError, KernelError):
            vanishes = _Prover(context, solve).law("terms_must_shrink", f=f, a=a)
            return kernel.decide(FALSE, [vanishes, need(solve(context, negate(vanishes.prop)))])
    return None


def fixed_sums(context: Context, goal: Term) -> Iterator[Term]:
    """Infinite sums with no variable that must converge for the goal to have a value."""
    for total in _unguarded_sums(goal):
        f, a = operands(total)
        context.session.begin(Budget(_PREMISE_WORK))
        with suppress(ExhaustedError):
            match Summand(f).combination():
                case (c, g, h) if h == NOTHING and side(context, ne(c, ZERO)):
                    f = g
        if not f.free | a.free:
            yield app("series", f, a)


def _unguarded_sums(term: Term) -> list[Term]:
    if head(term) == "series":
        return [term]
    guards = head(term) in ("and", "or", "implies", "ite")
    return [total for arg in operands(term)[: 1 if guards else None] for total in _unguarded_sums(arg)]


def _asks_for_bound(term: Term) -> bool:
    match term:
        case Bind("exists", None, Bind("forall", None, App("implies", (App("integer"), App("le", (total, Bound(1))))))):
            return isinstance(total, Bind) and total.kind == "sum" and head(total.body) == "abs"
    return False


def _summable(f: Term, a: Term) -> Term:
    return kernel.definedness(app("series", f, a))[-1]


def _summed(prop: Term) -> Series | None:
    """The series of which `prop` says that it converges."""
    if isinstance(prop, Bind) and _asks_for_bound(prop) and isinstance(universal := open_body(prop, ZERO), Bind):
        total = operands(operands(open_body(universal, ZERO))[1])[0]
        if isinstance(total, Bind) and total.domain and head(total.domain) == "range":
            k, size = opened(total)
            series = bind("lambda", k, None, operands(size)[0]), operands(total.domain)[0]
            return series if _summable(*series) == prop else None
    return None


def _starts(a: Term, counts: tuple[int, ...]) -> Iterator[tuple[Term, int]]:
    """Where a tail may begin, and a number that this is likely to be at least."""
    first = constant(a)
    if first is None:
        yield from ((a, 1), (a, 2))
    else:
        yield from ((Num(first + count), int(first) + count) for count in counts)


class _Prover:
    def __init__(self, context: Context, solve: Solver) -> None:
        self.context, self.solve = context, solve
        self.unsolved: list[Series] = []  # those for which no equation was found
        self.speaks_of_pi = False  # if the goal does not, it has no need of the axiom about π

    def premise(self, goal: Term) -> Fact | None:
        context = self.context
        if known := context.lookup(goal):
            return known
        if (goal, "series") in context.failures:
            return None
        fact = None
        if series := _summed(goal):
            context.failures.add((goal, "series"))  # also stops a comparison from going in a circle
            fact = self._first(self._ways_to_converge(*series))
        elif g := _vanishing(goal):
            gap, rule = fresh(Var("t")), context.laws["vanishing_by_decay"]
            with suppress(StuckError):
                within = detach(rule.at(g=g, m=_FAR, c=_FAR, t=gap), len(rule.premises) - 1, self.premise)
                fact = kernel.generalize(gap, within)
        else:
            with context.session.budget.share(_PREMISE_WORK):
                fact = self.solve(context, goal)
        if fact is None:
            context.failures.add((goal, "series"))
        return fact and context.remember(fact)

    def law(self, name: str, /, **values: Term) -> Fact:
        rule = self.context.laws[name]
        return detach(rule.at(**values), len(rule.premises), self.premise)

    def _all(self, uses: Iterator[Use]) -> Iterator[Fact]:
        for name, values in uses:
            with suppress(StuckError):
                yield self.law(name, **values)

    def _first(self, uses: Iterator[Use]) -> Fact | None:
        return next(self._all(uses), None)

    def _ways_to_converge(self, f: Term, a: Term) -> Iterator[Use]:
        term, own = Summand(f), {"f": f, "a": a}
        known = [series for fact in self.context.facts if (series := _summed(fact.prop))]
        if f == NOTHING:
            yield "summable_zero", {"a": a}
        for b in (b for g, b in known if g == f):
            yield "summable_later", {"f": f, "a": b, "m": a}
            yield "summable_earlier", {**own, "m": b}
        if recurrence := term.recurrence():
            yield "summable_by_recurrence", {**own, "c": recurrence[0], "h": recurrence[1]}
            return
        if combination := term.combination():
            yield "summable_linear", {**own, **dict(zip("cgh", combination, strict=True))}
        if term.factorial and f.free:
            yield "summable_by_factorial", {**own, "c": app("abs", term.factorial[0])}
        if term.integral and f.free:
            yield "summable_by_tail", {**own, "m": add(a, ONE), "g": term.integral}
        others = [g for g, b in known if b == a]
        if term.geometric and term.body.free != {term.k}:
            others += [term.function(mul(weight, term.geometric[1])) for weight in (ONE, term.k)]
        others += self._majorants(f)
        for g, h in (*((g, NOTHING) for g in others), *combinations(others[:3], 2)):
            yield "summable_by_comparison", {**own, "c": ONE, "g": g, "h": h}
        for m, least in _starts(a, (1, 7, 31)) if not f.free else ():
            yield from (("summable_by_tail", {**own, "m": m, "g": g}) for g, _ in term.tails(least))
        if term.potential:
            yield "summable_by_tail", {**own, "m": a, "g": term.potential}

    def _majorants(self, f: Term) -> list[Term]:
        """The general term with an entry or an expectation replaced by a bound that is assumed for every index."""
        term, found = Summand(f), []
        for rule in (self.context.rule(fact) for fact in self.context.facts if head(fact.prop) == "forall"):
            for prop in conjuncts(rule.conclusion) if len(rule.variables) == 1 else ():
                if head(prop) in ("le", "lt") and rule.variables[0].type == term.k.type:
                    small, large = operands(substitute(prop, {rule.variables[0]: term.k}))
                    entry = operands(small)[0] if head(small) == "abs" else small
                    if head(entry) in ("apply", "expect") and entry not in subterms(large):
                        found.append(term.function(replace(term.body, entry, large)))
        return [g for g in found if g != f]

    def equations(self, f: Term, a: Term) -> list[Fact]:
        """Facts that give the sum's value, or give it in terms of simpler sums."""
        term, own = Summand(f), {"f": f, "a": a}
        if f == NOTHING:
            return [self.law("series_zero", a=a)]
        with suppress(StuckError):
            if recurrence := term.recurrence():
                c, h = recurrence
                return [self.law("series_recurrence", c=c, h=h, **own), *self.equations(h, a)]
        with suppress(StuckError):
            if combination := term.combination():
                c, g, h = combination
                linear = self.law("series_linear", c=c, g=g, h=h, **own)
                return [linear, *self.equations(g, a), *self.equations(h, a)]
        with suppress(StuckError):
            if term.factorial and term.factorial[1]:
                whole = self.law("series_exponential", f=f, c=term.factorial[0])
                return [whole, self._written_out(self.law("series_in_two", f=f, a=ZERO, m=a))]
        with suppress(StuckError):
            if term.hyperbolic:
                whole = self.law(("series_even", "series_odd")[term.hyperbolic[1]], f=f, c=term.hyperbolic[0])
                return [whole, self._written_out(self.law("series_in_two", f=f, a=ZERO, m=a))]
        with suppress(StuckError):
            if term.is_inverse_square and constant(a) and self.speaks_of_pi:
                whole = self.law("series_inverse_squares", f=f)
                return [whole, self._written_out(self.law("series_in_two", f=f, a=ONE, m=a))]
        with suppress(StuckError):
            if term.potential:
                return [self._written_out(self.law("series_telescoping", m=a, g=term.potential, **own))]
        self.unsolved.append((f, a))
        return []

    def settle(self, goal: Term, sums: list[Series]) -> Fact | None:
        self.speaks_of_pi = App("pi") in subterms(goal)
        facts = [fact for series in sums for fact in self.equations(*series)]
        if fact := self._finish(goal, facts) or self._by_tails(goal, facts):
            return fact
        larger = [(g, a) for f, a in sums for g in self._majorants(f) if (g, a) not in sums]
        facts += [fact for series in larger for fact in self.equations(*series)]
        related = list(dict.fromkeys([*sums, *larger, *self.unsolved]))
        facts += map(self._written_out, self._all(self._relations(goal, related)))
        fact = self._finish(goal, facts) or (self._by_tails(goal, facts) if larger else None)
        return fact or self.solve(self.context.add(*facts), goal)

    def _finish(self, goal: Term, facts: list[Fact]) -> Fact | None:
        context = self.context
        return prove_scalar(goal, [*context.facts, *facts], context.laws, context.session.budget, not self.unsolved)

    def _relations(self, goal: Term, sums: list[Series]) -> Iterator[Use]:
        """How the sums compare with each other, with their partial sums, and with a bound that the goal offers."""
        for (f, a), (g, b) in permutations(sums[:4], 2):
            if f == g:
                yield "series_in_two", {"f": f, "a": a, "m": b}
            elif a == b:
                yield "series_monotone", {"f": f, "g": g, "a": a}
        ranges = [operands(t) for t in subterms(goal) if head(t) == "range" and not t.loose]
        indices = [operands(t)[1] for t in subterms(goal) if head(t) == "apply" and not t.loose]
        indices = [index for index in indices if index.type == REAL]
        for f, a in sums:
            for m in dict.fromkeys([a, *(add(high, ONE) for low, high in ranges if low == a)]):
                yield "series_at_least_head", {"f": f, "a": a, "m": m}
            if integral := Summand(f).integral:
                yield "series_tail_above", {"f": f, "a": a, "m": add(a, ONE), "g": integral}
            yield from (("series_at_least_term", {"f": f, "a": a, "m": m}) for m in dict.fromkeys(indices))
            if head(goal) == "le" and operands(goal)[0] == app("series", f, a):
                term = Summand(f)
                for n in (n for n in free_variables([a]) if n not in f.free):
                    g = term.function(substitute(operands(goal)[1], {n: sub(term.k, substitute(a, {n: ZERO}))}))
                    yield "series_tail_above", {"f": f, "a": a, "m": a, "g": g}

    def _by_tails(self, goal: Term, facts: list[Fact]) -> Fact | None:
        """More and more first terms, and a bound on the rest. A bound is proved only once it is seen to be enough."""
        for count in _HEADS if any(not f.free for f, _ in self.unsolved) else ():
            owed: set[Term] = set()
            uses = [use for series in self.unsolved for use in self._tails(*series, count)]
            bounds = [self._written_out(self._on_credit(use, owed)) for use in uses]
            for chosen in (bounds[::2], bounds) if bounds else ():  # the upper bounds alone are cheaper to prove
                with suppress(StuckError):
                    fact = need(self._finish(goal, [*facts, *chosen]))
                    for debt in sorted(owed & fact.hyps, key=rank):
                        fact = cut(fact, need(self.premise(debt)))
                    return fact
        return None

    def _tails(self, f: Term, a: Term, count: int) -> Iterator[Use]:
        for m, least in _starts(a, (count,)) if not f.free else ():
            own = {"f": f, "a": a, "m": m}
            for above, below in Summand(f).tails(least):
                yield "series_tail_above", {**own, "g": above}
                geometric = Summand(f).geometric or contains(f, "factorial")
                yield ("series_at_least_head", own) if geometric else ("series_tail_below", {**own, "g": below})
                break

    def _on_credit(self, use: Use, owed: set[Term]) -> Fact:
        rule = self.context.laws[use[0]]

        def borrow(premise: Term) -> Fact:
            owed.add(premise)
            return kernel.assume(premise)

        return detach(rule.at(**use[1]), len(rule.premises), borrow)

    def _written_out(self, fact: Fact) -> Fact:
        """The fact with its finite sums term by term, where their length is known."""
        sums = (t for t in subterms(fact.prop) if head(t) == "sum" and not t.loose)
        equations = {total: normalize(self.context, total) for total in sums}
        return kernel.apply(rewrite(fact.prop, equations), fact)


def _vanishing(goal: Term) -> Term | None:
    """The g of which the goal says that it tends to 0."""
    if not isinstance(goal, Bind) or head(goal.body) != "implies" or head(operands(goal.body)[1]) != "exists":
        return None
    size = next((term for term in subterms(goal) if head(term) == "abs" and term.loose == 1), None)
    return size and function_of(Bind("lambda", goal.variable, None, operands(size)[0]))
