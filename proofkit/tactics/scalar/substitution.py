"""Removing a variable by an equation, and changing to a variable in which the goal is simpler."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.derived import equalities, need, rewrite, right, transport
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.cases import by_cases
from proofkit.tactics.scalar.inference import discharged, infer
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import affine_in, is_algebraic, nested_atoms, rational, tidy
from proofkit.tactics.scalar.signs import equal, evident
from proofkit.terms import REAL, Num, Term, Var, app, parts, substitute
from proofkit.terms.build import ONE, ZERO, add, div, eq, free_variables, head, le, lt, mul, ne, neg, sub


def solved_equation(problem: Problem, goal: Term) -> tuple[Term, Fact] | None:
    """A hypothesis that is an equation, and what it says of one variable in terms of the others."""
    for hypothesis in problem.hypotheses:
        if head(hypothesis) == "eq" and parts(hypothesis)[0].type == REAL:
            for x in sorted(free_variables([hypothesis]), key=partial(_reluctance, problem, hypothesis, goal)):
                stated = kernel.assume(hypothesis)
                for equation in (stated, kernel.congruent("mul", [stated, kernel.reflexive(x)])):  # x may be a divisor
                    with suppress(StuckError):
                        return hypothesis, _solve(problem, equation, x)
    return None


def _reluctance(problem: Problem, equation: Term, goal: Term, x: Var) -> tuple[bool, ...]:
    return problem.whole(x), x not in parts(equation), x in goal.free


def _solve(problem: Problem, equation: Fact, x: Var) -> Fact:
    for fact in (equation, kernel.symmetric(equation)):
        if kernel.sides(fact)[0] == x and x not in right(fact).free:
            return fact
    gap = sub(*kernel.sides(equation))
    if not (line := affine_in(gap, x)):
        raise StuckError
    slope, rest = line
    nonzero = need(evident(problem, ne(slope, ZERO)))
    spread = equal(problem, gap, add(mul(slope, x), rest))
    fact = infer(r"a = b; a - b = c \cdot x + d; c \ne 0", r"x = \frac{-d}{c}", equation, spread, nonzero)
    return equalities(fact, equal(problem, right(fact), rational(div(neg(rest), slope))))


def by_substitution(problem: Problem, goal: Term, effort: int, used: Term, solution: Fact) -> Fact | None:
    """Prove the goal with `solution`, which says x = t, in place of x and of the hypothesis `used`."""
    facts = [transport(fact, solution) for fact in problem.facts if fact.prop != used]
    restated = rewrite(goal, {kernel.sides(solution)[0]: solution})
    fact = problem.prove_from(facts, right(restated), effort)
    return fact and kernel.apply(kernel.symmetric(restated), fact)


def fewer_variables(problem: Problem, goal: Term) -> Iterator[tuple[Var, Term]]:
    """Each x and argument t, linear in x, such that the goal has fewer variables when written in terms of t."""
    u = Var("u")
    tied = {x for prop in problem.hypotheses if len(prop.free) > 1 and head(prop) != "not" for x in prop.free}
    arguments = [parts(atom)[0] for atom in nested_atoms(goal) if head(atom) in ("exp", "log", "sqrt", "pow")]
    for argument in sorted(
        (t for t in dict.fromkeys(arguments) if len(t.free) > 1 and is_algebraic(t)), key=lambda t: t.size
    )[:4]:
        for x in (x for x in free_variables([argument]) if x not in tied):  # the hypotheses must not get harder
            with suppress(StuckError):
                if line := affine_in(argument, x):
                    changed = tidy(substitute(goal, {x: div(sub(u, line[1]), line[0])}))
                    if len(changed.free) < len(goal.free):
                        yield x, argument
                        break


def by_new_variable(problem: Problem, goal: Term, x: Var, argument: Term) -> Fact | None:
    """Write the goal in terms of u = `argument`, which is linear in x."""
    slope, rest = affine_in(argument, x) or (ONE, ZERO)
    u = problem.unused(goal)

    def prove(inside: Problem, case: Term) -> Fact | None:
        if head(case) == "eq":
            return inside.prove(goal, 1)
        return _changed(inside, goal, x, div(sub(u, rest), slope), u, argument)

    return by_cases(problem, goal, [ne(slope, ZERO), eq(slope, ZERO)], prove)


def by_reciprocal(problem: Problem, goal: Term, x: Var) -> Fact | None:
    """Write the goal in terms of 1/x, so that what happens at infinity happens at 0."""
    u = problem.unused(goal)
    if problem.search.inverted or not (positive := evident(problem, lt(ZERO, x))):
        return None
    inverse = infer("0 < a", r"0 < \frac{1}{a}", positive)
    problem.search.inverted = True
    try:
        fact = _changed(problem, goal, x, div(ONE, u), u, div(ONE, x), lt(ZERO, u))
    finally:
        problem.search.inverted = False
    return fact and discharged(fact, inverse)


def by_root(problem: Problem, goal: Term, x: Var) -> Fact | None:
    """Write the goal in terms of √x, which leaves no root of x to differentiate."""
    u, root = problem.unused(goal), app("sqrt", x)
    if not (sign := evident(problem, le(ZERO, x))):
        return None
    square = infer(r"0 \le a", r"a = (\sqrt{a})^2", sign)
    fact = _in_terms_of(problem, goal, x, app("pow", u, Num(2)), le(ZERO, u))
    return fact and discharged(kernel.specialize(fact, {u: root}), square, infer(r"0 \le a", r"0 \le \sqrt{a}", sign))


def _changed(problem: Problem, goal: Term, x: Var, old: Term, u: Var, new: Term, *known: Term) -> Fact | None:
    """The goal, by way of x = `old`, which holds when u is `new`."""
    fact = _in_terms_of(problem, goal, x, old, *known)
    return fact and discharged(kernel.specialize(fact, {u: new}), equal(problem, x, substitute(old, {u: new})))


def _in_terms_of(problem: Problem, goal: Term, x: Var, old: Term, *known: Term) -> Fact | None:
    definition = eq(x, old)
    inside = problem.search.problem([*(prop for prop in problem.hypotheses if head(prop) != "integer"), *known])
    return by_substitution(inside, goal, 1, definition, kernel.assume(definition))
