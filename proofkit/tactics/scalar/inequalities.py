"""The sign of a term: factor its normal form, then try each method on the irreducible factors."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.derived import need, rewrite, right
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.anchors import ends
from proofkit.tactics.scalar.bounds import by_bounds, estimates, relations, without_bystander
from proofkit.tactics.scalar.boxes import by_bisection, by_pieces
from proofkit.tactics.scalar.cases import either_side, in_each, sign_cases
from proofkit.tactics.scalar.inference import above, carried, weakened
from proofkit.tactics.scalar.lemmas import ask, connected, separate
from proofkit.tactics.scalar.logarithms import by_exponentials, by_logarithms, sides_of, trapped
from proofkit.tactics.scalar.normal import branches, normal
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import factored, is_algebraic, nested_atoms, varying
from proofkit.tactics.scalar.signs import (
    NONZERO,
    Signed,
    Signs,
    by_signs,
    claim,
    combine,
    equal,
    evident,
    number,
    side,
    trivial,
    widened,
)
from proofkit.tactics.scalar.slopes import by_concavity, by_least_value, by_slope, curves
from proofkit.tactics.scalar.substitution import by_reciprocal, by_root
from proofkit.terms import Num, Term, Var, app, parts
from proofkit.terms.build import ZERO, eq, free_variables, head, le, lt, sub
from proofkit.terms.constants import constant

Attempt = Callable[[], Fact | None]
_WHOLE_STEPS = 8


def first(problem: Problem, attempts: Iterator[Attempt], share: float = 0.7) -> Fact | None:
    """The first attempt to succeed. None may use all the work that is left."""
    results = (problem.search.within(problem.search.left * share, attempt) for attempt in attempts)
    return next(filter(None, results), None)


def by_normal_form(problem: Problem, term: Term, strict: bool, effort: int) -> Fact | None:
    """0 ≤ term, or 0 < term."""
    equation = normal(problem, term)
    value = right(equation)
    fact = by_signs(problem, above(value, strict)) if not value.free else None
    fact = fact or _by_factors(problem, value, strict, effort)
    return fact and carried(fact, kernel.symmetric(equation))


def _by_factors(problem: Problem, value: Term, strict: bool, effort: int) -> Fact | None:
    goal = above(value, strict)
    if any(head(atom) == "pow" or branches(atom) for atom in nested_atoms(value)):
        return first(problem, _piecewise(problem, value, strict, effort), 1)
    scale, powers = factored(value)
    if len(powers) == 1 and powers[0][1] == 1 and abs(scale) == 1:
        return _irreducible(problem, value, strict, effort)
    if mixed := [factor for factor, k in powers if k % 2 and {-1, 1} <= problem.signs(factor)]:
        pivot = min(mixed, key=lambda factor: (not is_algebraic(factor), factor.size))
        return in_each(problem, goal, sign_cases(pivot), effort)
    result = number(Num(scale))
    for factor, k in powers:
        signed = _factor_sign(problem, factor, k, strict or k < 0, effort)
        result = combine("mul", [result, signed if k == 1 else combine("pow", [signed], k)])
    if not result.signs <= (wanted := Signs({1} if strict else {0, 1})):
        return None
    return carried(widened(result, wanted), equal(problem, result.term, value))


def _irreducible(problem: Problem, polynomial: Term, strict: bool, effort: int) -> Fact | None:
    """Many routes lead to one polynomial, some in a circle, so it is tried again only with much more work."""
    goal, search = above(polynomial, strict), problem.search
    if (fact := problem.recall(goal)) or search.left < 2 * problem.allowed.get((goal, effort), 0):
        return fact
    problem.allowed[goal, effort] = search.left
    fact = first(problem, (_expensive if effort else _cheap)(problem, polynomial, strict), 0.75 if effort else 0.9)
    return fact and problem.remember(fact)


def _factor_sign(problem: Problem, factor: Term, power: int, strict: bool, effort: int) -> Signed:
    if power % 2 == 0 and not strict:
        return trivial(factor)
    seen = problem.signs(factor) - {0}
    guesses = [NONZERO] if power % 2 == 0 else [seen] if seen else [Signs({1}), Signs({-1})]
    for signs in (guess if strict else guess | {0} for guess in guesses):
        goal = claim(factor, signs)
        if fact := (evident(problem, goal) if head(factor) != "add" else None) or problem.prove(goal, effort):
            return Signed(factor, signs, fact)
    raise StuckError


def _piecewise(problem: Problem, value: Term, strict: bool, effort: int) -> Iterator[Attempt]:
    """Cases for an abs, min, max or if, or for a power whose base may not be positive."""
    goal = above(value, strict)
    # The parts of a min, max or if are not in normal form until it is gone, so it goes first.
    pieces = [atom for atom in nested_atoms(value) if head(atom) == "pow" or branches(atom)]
    atom = min(pieces, key=lambda atom: head(atom) in ("pow", "abs"))
    if head(atom) == "pow":
        base, exponent = parts(atom)
        if -1 in problem.signs(base):
            yield partial(ask, problem, goal, connected(problem.facts, goal), "mixed")
        vanishes = evident(problem, eq(base, ZERO))
        yield partial(in_each, problem, goal, sign_cases(exponent if vanishes else base), effort)
        return
    options = [kernel.assume(eq(atom, each)) for _, each in branches(atom)]
    restated = [rewrite(goal, {atom: option}) for option in options]
    if not any(problem.refutes(right(each)) for each in restated):
        proofs = (
            kernel.discharge(o.prop, kernel.apply(kernel.symmetric(r), need(problem.prove(right(r), effort))))
            for o, r in zip(options, restated, strict=True)
        )
        yield lambda: kernel.decide(goal, list(proofs))
    yield partial(in_each, problem, goal, [condition for condition, _ in branches(atom)], effort)


def _cheap(problem: Problem, polynomial: Term, strict: bool) -> Iterator[Attempt]:
    goal = above(polynomial, strict)
    if not polynomial.free:
        yield lambda: (fact := separate(ZERO, polynomial)) and weakened(fact, strict)
    if is_algebraic(polynomial):
        yield partial(evident, problem, goal)
    yield from _logarithms(problem, polynomial, strict, 0)
    yield lambda: by_bounds(problem, polynomial, strict, 0, relations(problem, goal) + estimates(problem, polynomial))
    yield partial(by_exponentials, problem, polynomial, strict, 0)
    yield partial(_by_oracle, problem, goal, 20_000)


def _by_oracle(problem: Problem, goal: Term, work: int) -> Fact | None:
    facts = relations(problem, goal)
    facts += [fact for fact in connected(problem.facts, goal) if not problem.relations.get(fact.prop)]
    return by_oracle(problem, goal, facts, work)


def by_oracle(problem: Problem, goal: Term, facts: list[Fact], work: int) -> Fact | None:
    fact = ask(problem, goal, facts, "real", work)
    if fact is None and any(head(prop) == "integer" for prop in (goal, *(each.prop for each in facts))):
        return ask(problem, goal, facts, "mixed", work)
    return fact


def _logarithms(problem: Problem, polynomial: Term, strict: bool, effort: int) -> Iterator[Attempt]:
    def attempt(small: Term, large: Term) -> Fact | None:
        factors = [factor for each in (small, large) for factor, _ in factored(each).powers]
        for factor in (factor for factor in factors if is_algebraic(factor) and head(factor) != "sqrt"):
            if not evident(problem, claim(factor, NONZERO)):
                return in_each(problem, above(polynomial, strict), sign_cases(factor), effort)
        need(side(problem, lt(ZERO, small)))
        fact = need(by_logarithms(problem, small, large, strict, effort))
        return carried(fact, equal(problem, parts(fact.prop)[1], polynomial))

    for sides in sides_of(problem, polynomial)[:1] if varying(polynomial, "exp") else ():
        if not trapped(sides) or (effort and not all(trapped((each, ZERO)) for each in sides)):
            yield partial(attempt, *sides)


def _expensive(problem: Problem, polynomial: Term, strict: bool) -> Iterator[Attempt]:
    goal = above(polynomial, strict)
    if (facts := without_bystander(problem, goal)) is not None:
        yield partial(problem.prove_from, facts, goal, 1)
        return
    if is_algebraic(polynomial):
        yield partial(_by_oracle, problem, goal, 150_000)
    exponents = [parts(atom)[0] for atom in varying(polynomial, "exp")]
    simple = all(len(exponent.free) == 1 and exponent.size <= 3 and head(exponent) != "pow" for exponent in exponents)
    if not simple:  # otherwise each derivative lowers a degree, and logarithms only make things worse
        yield from _logarithms(problem, polynomial, strict, 1)
    substitute = partial(by_bounds, problem, polynomial, strict, 1)
    if crowded := len(polynomial.free) > 2:
        yield lambda: problem.search.within(problem.search.left / 2, lambda: substitute(relations(problem, goal)))
    found = curves(problem, polynomial)
    yield partial(by_slope, problem, polynomial, strict, found)
    yield partial(by_concavity, problem, strict, found)
    if not crowded:
        yield lambda: substitute(relations(problem, goal))
    yield partial(by_least_value, problem, goal, found)
    for x in free_variables([polynomial]) if not is_algebraic(polynomial) else ():
        if app("sqrt", x) in nested_atoms(polynomial):
            yield partial(by_root, problem, goal, x)
    yield lambda: problem.search.within(300, partial(by_bisection, problem, polynomial, strict))
    if len(polynomial.free) == 1:
        yield partial(by_pieces, problem, goal, found)
    if simple:
        yield from _logarithms(problem, polynomial, strict, 1)
    for x in free_variables([polynomial]):
        if problem.whole(x):
            yield partial(_by_first_values, problem, goal, x)
    yield lambda: substitute(estimates(problem, polynomial))
    for x in free_variables([polynomial]):
        if {-1, 1} <= problem.signs(x):
            yield partial(in_each, problem, goal, sign_cases(x), 1)
        elif varying(polynomial, "log") and not crowded:
            yield partial(by_reciprocal, problem, goal, x)
    yield partial(by_exponentials, problem, polynomial, strict, 1)
    for x, y in itertools.combinations(free_variables([polynomial]), 2):
        if {-1, 1} <= problem.signs(sub(x, y)) and problem.points(polynomial).is_symmetric(polynomial, x, y):
            yield partial(in_each, problem, goal, either_side(x, y), 1)


def _by_first_values(problem: Problem, goal: Term, n: Var) -> Fact | None:
    """Take a whole number's least value apart from the rest, where the claim may fail between whole numbers."""
    bounds = [
        value for end in ends(problem, n) if (value := constant(end)) is not None and evident(problem, le(end, n))
    ]
    if not 0 < len(bounds) <= _WHOLE_STEPS:
        return None
    least = math.ceil(max(bounds))
    return in_each(problem, goal, [eq(n, Num(least)), le(Num(least + 1), n)], 1)
