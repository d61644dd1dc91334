"""Signs that are evident from a term's shape and the hypotheses. These are the side conditions of all other methods."""

import itertools
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.derived import need, truism
from proofkit.tactics.rules import Rule
from proofkit.tactics.scalar.inference import discharged, follow
from proofkit.tactics.scalar.lemmas import ask, connected, separate
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import is_algebraic, product
from proofkit.terms import App, Num, Term, Var, app, parts
from proofkit.terms.build import TRUE, ZERO, eq, head, le, lt, ne
from proofkit.terms.constants import constant, degree

Signs = frozenset[int]  # those of −1, 0 and 1 that a term's sign may be
POSITIVE, NEGATIVE, NONZERO = Signs({1}), Signs({-1}), Signs({-1, 1})
NONNEGATIVE, NONPOSITIVE, ANY = Signs({0, 1}), Signs({-1, 0}), Signs({-1, 0, 1})

_CLAIMS: dict[Signs, Callable[[Term], Term]] = {  # weakest first
    ANY: lambda _: TRUE,
    NONNEGATIVE: lambda term: le(ZERO, term),
    NONPOSITIVE: lambda term: le(term, ZERO),
    NONZERO: lambda term: ne(term, ZERO),
    POSITIVE: lambda term: lt(ZERO, term),
    NEGATIVE: lambda term: lt(term, ZERO),
    Signs({0}): lambda term: eq(term, ZERO),
}
_RULES: dict[str, Callable[..., set[int] | Signs]] = {
    "add": lambda a, b: ANY if a * b < 0 else {a or b},
    "sub": lambda a, b: ANY if a * b > 0 else {a or -b},
    "mul": lambda a, b: {a * b},
    "div": lambda a, b: {a * b} if b else ANY,
    "neg": lambda a: {-a},
    "abs": lambda a: {a * a},
    "sqrt": lambda a: {a} if a >= 0 else ANY,
}


class Signed(NamedTuple):
    term: Term
    signs: Signs
    fact: Fact


def claim(term: Term, signs: Signs) -> Term:
    return _CLAIMS[signs](term)


def trivial(term: Term) -> Signed:
    return Signed(term, ANY, _closed(TRUE))


def number(term: Term) -> Signed:
    value = constant(term) or 0
    signs = Signs({(value > 0) - (value < 0)})
    return Signed(term, signs, _closed(claim(term, signs)))


@lru_cache(maxsize=1024)
def _closed(prop: Term) -> Fact:
    return need(separate(*parts(prop)) if head(prop) == "lt" else kernel.decide(prop))


@cache
def _widening(old: Signs, new: Signs) -> Rule:
    return truism([claim(Var("a"), old)], claim(Var("a"), new))


def widened(signed: Signed, signs: Signs) -> Fact:
    return signed.fact if signed.signs == signs else follow(_widening(signed.signs, signs), signed.fact, a=signed.term)


@cache
def _outcome(op: str, exponent: int, inputs: tuple[Signs, ...]) -> Signs:
    rule = _RULES[op] if op != "pow" else lambda a: {a ** abs(exponent)} if a or exponent >= 0 else ANY
    return Signs(sign for signs in itertools.product(*inputs) for sign in rule(*signs))


@cache
def _rule(op: str, exponent: int, inputs: tuple[Signs, ...]) -> Rule:
    letters = [Var(name) for name in "ab"[: len(inputs)]]
    term = app(op, *letters, *([Num(exponent)] if op == "pow" else []))
    return truism(list(map(claim, letters, inputs, strict=True)), claim(term, _outcome(op, exponent, inputs)))


def combine(op: str, arguments: Sequence[Signed], exponent: int = 0) -> Signed:
    """The sign of an operation's result, from those of its arguments."""
    inputs, terms = tuple(each.signs for each in arguments), [each.term for each in arguments]
    fact = follow(
        _rule(op, exponent, inputs), *(each.fact for each in arguments), **dict(zip("ab", terms, strict=False))
    )
    return Signed(app(op, *terms, *([Num(exponent)] if op == "pow" else [])), _outcome(op, exponent, inputs), fact)


def evident(problem: Problem, goal: Term) -> Fact | None:
    """The goal, if it follows from signs or from a small question to z3. No normal form is needed."""
    if fact := problem.recall(goal):
        return fact
    if (goal, -1) in problem.failed or problem.refutes(goal):
        return None
    problem.search.spend(0.05)
    fact = _by_shape(problem, goal) or _by_arithmetic(problem, goal)
    if fact is None:
        problem.failed.add((goal, -1))
    return fact and problem.remember(fact)


def by_signs(problem: Problem, goal: Term) -> Fact | None:
    """The goal, if it is about a sign that was found before, or that follows from the signs of the term's parts."""
    return problem.recall(goal) or _by_shape(problem, goal)


def _by_shape(problem: Problem, goal: Term) -> Fact | None:
    sides = parts(parts(goal)[0] if head(goal) == "not" else goal)
    if len(sides) != 2 or ZERO not in sides:
        return None
    term = sides[sides[0] == ZERO]
    wanted = next((signs for signs in _CLAIMS if claim(term, signs) == goal), None)
    signed = wanted and (_known(problem, term, wanted) or _from_parts(problem, term, wanted))
    return widened(signed, wanted) if wanted and signed and signed.signs <= wanted else None


def _known(problem: Problem, term: Term, wanted: Signs) -> Signed | None:
    if constant(term) is not None:
        return number(term)
    if head(term) == "exp" and "exp_positive" in problem.search.laws:
        return Signed(term, POSITIVE, problem.law("exp_positive", x=parts(term)[0]))
    for signs in _CLAIMS:
        if signs < wanted and (fact := problem.recall(claim(term, signs))):
            return Signed(term, signs, fact)
    for signs in (POSITIVE, NEGATIVE) if not term.free else ():
        if signs <= wanted and (fact := separate(*parts(claim(term, signs)))):
            return Signed(term, signs, fact)
    return None


def _from_parts(problem: Problem, term: Term, wanted: Signs) -> Signed | None:
    """Ask of each argument the least that will do, among the signs that the samples allow."""
    op, args, exponent = head(term), parts(term), 0
    if op == "pow" and isinstance(args[1], Num) and (k := degree(args[1])) is not None:
        args, exponent = args[:1], k
    elif op not in _RULES:
        return None
    seen = [problem.signs(arg) for arg in args]
    options = [[signs for signs in _CLAIMS if found <= signs] for found in seen]
    enough = (inputs for inputs in itertools.product(*options) if _outcome(op, exponent, inputs) <= wanted)
    for inputs in itertools.islice(enough, 2 if op in ("add", "sub") else 1) if all(seen) else ():
        proved = []
        for arg, signs in zip(args, inputs, strict=True):
            if (fact := _closed(TRUE) if signs == ANY else evident(problem, claim(arg, signs))) is None:
                break
            proved.append(Signed(arg, signs, fact))
        else:
            return combine(op, proved, exponent)
    return None


def _by_arithmetic(problem: Problem, goal: Term) -> Fact | None:
    facts = connected(problem.facts, goal)
    if fact := _by_one_bound(problem, goal):
        return fact
    near = [fact for fact in facts if fact.prop.free <= goal.free or is_linear(fact.prop)]
    if is_linear(goal) and (fact := ask(problem, goal, near, "linear")):
        return fact
    if is_linear(goal) and all(is_linear(fact.prop) for fact in facts) and is_algebraic(goal):
        return None
    return ask(problem, goal, near, "real", 8000) or (
        ask(problem, goal, facts, "real", 8000) if near != facts else None
    )


def _by_one_bound(problem: Problem, goal: Term) -> Fact | None:
    """A goal that is linear in one variable, from that variable's own bounds. The same question comes up often."""
    if len(goal.free) > 1 or not is_linear(goal):
        return None
    return _linear(goal, tuple(prop for prop in problem.hypotheses if prop.free == goal.free and is_linear(prop)))


@lru_cache(maxsize=1024)
def _linear(goal: Term, hypotheses: tuple[Term, ...]) -> Fact | None:
    return kernel.decide(goal, list(map(kernel.assume, hypotheses)))


def wholeness(problem: Problem, term: Term) -> Fact | None:
    """That the term is a whole number, if it is built from such by + − × and powers."""
    goal = app("integer", term)
    if head(term) == "pow" and (k := degree(parts(term)[1])) and k > 0:
        spread = product([parts(term)[0]] * k)
        fact = wholeness(problem, spread)
        return fact and kernel.decide(goal, [fact, kernel.field(term, spread)])
    if head(term) not in ("add", "sub", "mul", "neg"):
        return problem.recall(goal) or (None if term.free else kernel.decide(goal))
    facts = [wholeness(problem, part) for part in parts(term)]
    return follow(_closure_rule(head(term)), *map(need, facts)) if all(facts) else None


@cache
def _closure_rule(op: str) -> Rule:
    letters = [Var(name) for name in ("a" if op == "neg" else "ab")]
    premises, conclusion = [app("integer", letter) for letter in letters], app("integer", app(op, *letters))
    fact = need(kernel.decide(conclusion, list(map(kernel.assume, premises)), "mixed"))
    for premise in reversed(premises):
        fact = kernel.discharge(premise, fact)
    return Rule("", tuple(letters), frozenset(), tuple(premises), conclusion, fact)


@lru_cache(maxsize=1024)
def is_linear(term: Term) -> bool:
    """Whether it is linear in variables and constants, as written."""
    match term:
        case _ if not term.free:
            return constant(term) is not None or term.type != ZERO.type
        case App("mul", (a, b)) if a.free and b.free:
            return False
        case App("div", (_, b)) if b.free:
            return False
        case App("pow" | "sqrt" | "exp" | "log"):
            return False
    return all(map(is_linear, parts(term)))


def side(problem: Problem, goal: Term) -> Fact | None:
    """A side condition: evident, or within reach of the cheap methods."""
    return evident(problem, goal) or problem.prove(goal)


def strict_sign(problem: Problem, term: Term) -> Signed | None:
    """That the term is positive, or that it is negative."""
    for signs in (POSITIVE, NEGATIVE):
        if problem.signs(term) <= signs and (fact := side(problem, claim(term, signs))):
            return Signed(term, signs, fact)
    return None


def equal(problem: Problem, left: Term, right: Term) -> Fact:
    """`left = right` as rational functions, with each divisor shown not to be 0."""
    if left == right:
        return kernel.reflexive(left)
    problem.search.spend(0.05 + (left.size + right.size) / 250)
    fact, divisors = _field(left, right)
    return discharged(fact, *(need(side(problem, prop)) for prop in divisors))


@lru_cache(maxsize=2048)
def _field(left: Term, right: Term) -> tuple[Fact, list[Term]]:
    fact = kernel.field(left, right)
    return fact, sorted(fact.hyps, key=repr)
