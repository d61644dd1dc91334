"""Guesses at the points where an inequality is tight, or where its derivative changes sign. None is trusted."""

from collections.abc import Iterator
from contextlib import suppress

from proofkit.tactics.derived import right
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.bounds import relations
from proofkit.tactics.scalar.inference import subject
from proofkit.tactics.scalar.logarithms import exponents_of
from proofkit.tactics.scalar.normal import normal
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import atoms, coefficients, factored, nested_atoms, rational, summands
from proofkit.terms import Num, Term, Var, app, parts
from proofkit.terms.build import ONE, ZERO, add, div, free_variables, head, mul, neg, sub

_INVERSES = {"log": lambda v: app("exp", v), "exp": lambda v: app("log", v), "sqrt": lambda v: mul(v, v)}


def roots(problem: Problem, term: Term, x: Var, depth: int = 3) -> list[Term]:
    """Values of x, in closed form, at which the term may be 0."""
    found: list[Term] = []
    with suppress(StuckError):
        for factor, k in factored(term).powers if depth else ():
            if k > 0 and x in factor.free:
                found += _solutions(problem, factor, x, depth - 1)
    return found


def _solutions(problem: Problem, polynomial: Term, x: Var, depth: int) -> Iterator[Term]:
    moving = [atom for atom in atoms(polynomial) if x in atom.free]
    if len(moving) == 1:
        for value in _polynomial_roots(coefficients(polynomial, moving[0])):
            if moving[0] == x:
                yield rational(value)
            elif (op := head(moving[0])) in _INVERSES and (value != ZERO or op != "exp"):
                yield from roots(problem, sub(parts(moving[0])[0], _INVERSES[op](value)), x, depth)
    elif len(terms := summands(polynomial)) == 2:
        ratio = app("log", div(neg(terms[0].term), terms[1].term))
        yield from roots(problem, right(normal(problem, ratio)), x, depth)
    elif found := exponents_of(polynomial):
        yield from roots(problem, right(normal(problem, sub(app("exp", found[2]), app("exp", found[1])))), x, depth)


def _polynomial_roots(by_power: dict[int, Term]) -> list[Term]:
    c, b, a = (by_power.get(k, ZERO) for k in range(3))
    if by_power.keys() <= {0, 1}:
        return [rational(div(neg(c), b))]
    if not by_power.keys() <= {0, 1, 2}:
        return []
    root = app("sqrt", rational(sub(mul(b, b), mul(Num(4), mul(a, c)))))
    return [div(signed(neg(b), root), mul(Num(2), a)) for signed in (add, sub)]


def ends(problem: Problem, x: Var) -> list[Term]:
    """The values of x at which a hypothesis is on the point of failing."""
    return list(dict.fromkeys(end for fact in relations(problem, x) for end in roots(problem, subject(fact), x)))


def landmarks(problem: Problem, polynomial: Term, x: Var) -> list[Term]:
    """The ends of x's range, and where the polynomial's atoms take simple values."""
    found = [ZERO, ONE, *ends(problem, x), *(y for y in free_variables([polynomial]) if y != x)]
    for atom in nested_atoms(polynomial):
        if head(atom) in ("exp", "log") and x in atom.free:
            found += roots(problem, sub(parts(atom)[0], ONE if head(atom) == "log" else ZERO), x)
    return list(dict.fromkeys(found))
