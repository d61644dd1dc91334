"""Induction on a whole number, with the hypotheses that mention it carried along."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, cut, need, schema
from proofkit.tactics.leaves import by_scalar, outer_binders
from proofkit.tactics.matching import replace
from proofkit.tactics.polynomial import expand, term_of
from proofkit.tactics.recurrences import has_recurrence, unrolled
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import Solver, side
from proofkit.terms import Bind, Num, Term, Var, app, bind, open_body, substitute, subterms
from proofkit.terms.build import ONE, ZERO, add, call, closure, div, free_variables, head, le, lt, mul, operands, sub

# Proves the goal with the given value for n, from the given assumptions and the hypotheses that mention nothing moving.
Case = Callable[[Term, Sequence[Term]], Fact]


def counting(n: Var, start: Term) -> list[Term]:
    return [app("integer", n), le(start, n)]


def induct(goal: Term, n: Var, start: Term, general: Sequence[Var], carried: Sequence[Term], case: Case) -> Fact:
    """The goal, resting on `carried`, on `counting(n, start)` and on the start's being whole."""
    counts, prop = counting(n, start), closure(general, carried, goal)

    def prove_at(value: Term, given: Sequence[Term]) -> Fact:
        moved = [substitute(hypothesis, {n: value}) for hypothesis in carried]
        fact = case(value, [*given, *moved])
        for hypothesis in reversed(moved):
            fact = kernel.discharge(hypothesis, fact)
        for variable in reversed(general):
            fact = kernel.generalize(variable, fact)
        for hypothesis in reversed(given):
            fact = kernel.discharge(hypothesis, fact)
        return fact

    base = prove_at(start, ())
    step = kernel.generalize(n, prove_at(add(n, ONE), [*counts, prop]))
    principle = kernel.induction(bind("lambda", n, None, prop), start)
    fact = kernel.instantiate(chain(principle, kernel.assume(app("integer", start)), base, step), n)
    fact = chain(fact, *map(kernel.assume, counts))
    for variable in general:
        fact = kernel.instantiate(fact, variable)
    return chain(fact, *map(kernel.assume, carried))


def by_induction(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Try each whole number that counts something in the goal, from each lower bound that is stated for it."""
    for n, start in _candidates(context, goal):
        for stronger in dict.fromkeys([*_strengthenings(context, goal, n), goal]):
            with suppress(StuckError):
                if stronger == goal:
                    return _attempt(context, goal, n, start, solve)
                if context.plausible(stronger) and (link := _weakening(context, stronger, goal, solve)):
                    return cut(link, _attempt(context, stronger, n, start, solve))
        rows = (operands(term) for term in subterms(goal) if head(term) == "binom")
        others = [v for v in free_variables([goal]) if v != n and v.type == n.type and side(context, app("integer", v))]
        with suppress(StuckError):  # Pascal's rule needs the row above at other places too
            if others and any(n in row.free for row, _ in rows):
                return _attempt(context, goal, n, start, solve, others)
    return None


def _weakening(context: Context, stronger: Term, goal: Term, solve: Solver) -> Fact | None:
    """The goal, resting on the stronger statement."""
    small = operands(stronger)[0]
    if head(small) == "add" and operands(small)[0] == operands(goal)[0]:
        return kernel.decide(goal, [kernel.assume(stronger), need(solve(context, le(ZERO, operands(small)[1])))])
    return solve(context.assume(stronger), goal)


def _strengthenings(context: Context, goal: Term, n: Var) -> Iterator[Term]:
    """Statements that may imply the goal and, unlike it, carry themselves from n to n + 1."""
    for fact in context.facts:  # a symbol that is only known to be beyond something that grows with n
        for symbol, limit in permutations(operands(fact.prop)) if head(fact.prop) == "le" else ():
            if isinstance(symbol, Var) and symbol in goal.free and symbol != n and n in limit.free and limit != n:
                yield substitute(goal, {symbol: limit})
    small, large = operands(goal) if head(goal) in ("le", "lt") else (goal, goal)
    if head(goal) == "le" and _is_multiplicative(goal) and not outer_binders(goal):
        yield from _margins(context, goal, n)
    for total in outer_binders(small) if small is not large else ():
        if total.kind == "sum" and total.domain and head(total.domain) == "range" and operands(total.domain)[1] == n:
            yield from (le(add(small, rest), large) for rest in _remainders(context, total, large, n))


def _margins(context: Context, goal: Term, n: Var) -> Iterator[Term]:
    """If the sides close in on each other as n grows, a factor 1 + c/n on the smaller may take up that loss."""

    def carries(small: Term) -> bool:
        c, d = (substitute(each, {n: add(n, ONE)}) for each in (small, large))
        return context.likely(le(mul(c, large), mul(d, small)))

    small, large = operands(goal)
    if goal.free == {n} and not carries(small):
        smaller = (mul(small, add(ONE, div(ONE, mul(Num(k), n)))) for k in (11, 7, 5, 3, 2, 1))
        yield from islice((le(each, large) for each in smaller if carries(each)), 1)


def _remainders(context: Context, total: Bind, bound: Term, n: Var) -> Iterator[Term]:
    """What the terms after the n-th may add up to: a potential that the bound shows at the start, or a known tail."""
    first = operands(total.domain or n)[0]
    entries = [t for t in subterms(bound) if head(t) == "apply" and operands(t)[1] == first and not t.loose]
    potential = {m: c for m, c in expand(bound).items() if any(t in entries for atom, _ in m for t in subterms(atom))}
    if potential:
        later = term_of(potential)
        for entry in entries:
            later = replace(later, entry, call(operands(entry)[0], add(n, ONE)))
        yield later
    elif ahead := _owed(total, n):
        yield ahead
    elif n not in bound.free:
        last, following = open_body(total, n), open_body(total, add(n, ONE))
        yield from (mul(n, last), mul(add(n, ONE), last), last, mul(Num(2), mul(n, last)))
        if context.plausible(lt(following, last)):
            yield div(mul(last, following), sub(last, following))


def _owed(total: Bind, n: Var) -> Term | None:
    """What the last term takes off for entry n + 1, which the next term would bring back."""
    following = expand(add(n, ONE))

    def is_ahead(atom: Term) -> bool:
        indices = (operands(t)[1] for t in subterms(atom) if head(t) == "apply" and not operands(t)[1].loose)
        return any(index.type == n.type and expand(index) == following for index in indices)

    last = expand(open_body(total, n))
    owed = {m: -number for m, number in last.items() if number < 0 and any(is_ahead(atom) for atom, _ in m)}
    return term_of(owed) if owed else None


def _candidates(context: Context, goal: Term) -> Iterator[tuple[Var, Term]]:
    counted = [
        operands(term)[0 if head(term) == "factorial" else 1]
        for term in subterms(goal)
        if head(term) in ("range", "factorial", "binom", "pow")
    ]
    counted += [operands(term)[0] for term in subterms(goal) if head(term) == "binom"]
    if has_recurrence(context):
        counted[:0] = [operands(term)[1] for term in subterms(goal) if head(term) == "apply"]
    for n in dict.fromkeys(v for term in counted for v in free_variables([term])):
        if n.type == ONE.type and side(context, app("integer", n)):
            below = [fact.prop for fact in context.facts if head(fact.prop) in ("le", "lt")]
            starts = [add(a, ONE) if head(p) == "lt" else a for p in below for a, b in [operands(p)] if b == n]
            whole = [term_of(expand(s)) for s in starts if n not in s.free and side(context, app("integer", s))]
            yield from ((n, start) for start in dict.fromkeys(whole))


def _attempt(context: Context, goal: Term, n: Var, start: Term, solve: Solver, general: Sequence[Var] = ()) -> Fact:
    counts = counting(n, start)
    stated = [fact.prop for fact in context.facts]
    staying = [prop for prop in stated if prop.free.isdisjoint([n, *general])]
    carried = [prop for prop in stated if prop not in (*staying, *counts) and not _follows(context, counts, prop)]
    carried = [prop for prop in carried if not _bounds_a_bystander(prop, goal, stated)]
    outside = Context(context.session, map(kernel.assume, staying))

    def case(value: Term, given: Sequence[Term]) -> Fact:
        inside = outside.add(*map(kernel.assume, given))
        for prop in given:  # the induction hypothesis, without the premises that plainly hold
            fact = kernel.assume(prop)
            while head(fact.prop) == "implies" and (premise := side(inside, operands(fact.prop)[0])):
                fact = kernel.apply(fact, premise)
            inside = inside.add(fact) if fact.prop != prop else inside
        following = substitute(goal, {n: value})
        by_ratio = _by_ratio(inside, goal, following) if value != start and not general else None
        return need(by_ratio or solve(unrolled(inside, following), following))

    fact = induct(goal, n, start, general, carried, case)
    for prop in (app("integer", start), *counts, *carried, *staying):
        fact = cut(fact, need(side(context, prop))) if prop in fact.hyps else fact
    return fact


def _by_ratio(context: Context, goal: Term, following: Term) -> Fact | None:
    """The step of an induction about products, from how the sides grow. What is common to n and n + 1 then cancels."""
    known = context.lookup(goal)
    if not known or head(goal) != "le" or not _is_multiplicative(goal):
        return None
    (a, b), (c, d) = operands(goal), operands(following)
    with context.session.budget.half(), suppress(StuckError):
        if context.likely(growth := le(mul(c, b), mul(d, a))):
            signs = [need(side(context, prop) or by_scalar(context, prop, 0)) for prop in (lt(ZERO, b), le(ZERO, d))]
            alone = Context(context.session, (fact for fact in context.facts if goal not in subterms(fact.prop)))
            rule = schema(r"0 < b; 0 \le d; a \le b; c \cdot b \le d \cdot a", r"c \le d").at(a=a, b=b, c=c, d=d)
            return chain(rule, *signs, known, need(by_scalar(alone, growth, 1)))
    return None


def _is_multiplicative(goal: Term) -> bool:
    heads = {head(term) for term in subterms(goal)}
    return "sum" not in heads and not heads.isdisjoint(("factorial", "binom", "prod"))


def _bounds_a_bystander(prop: Term, goal: Term, stated: Sequence[Term]) -> bool:
    """Whether a hypothesis only says that some symbol, which nothing ties to the goal, is large enough."""
    symbol = operands(prop)[1] if head(prop) in ("le", "lt") else goal
    others = (other for other in stated if other != prop and symbol in other.free)
    return isinstance(symbol, Var) and symbol not in goal.free and all(len(other.free) == 1 for other in others)


def _follows(context: Context, counts: Sequence[Term], prop: Term) -> bool:
    """Whether a hypothesis, such as one of definedness, holds for every n and so need not be carried."""
    return side(Context(context.session, map(kernel.assume, counts)), prop) is not None
