"""What the hypotheses and the tangent lines say about a polynomial's atoms, and substituting those bounds."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.derived import need, right
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.inference import above, as_gap, carried, infer, is_strict, order, subject
from proofkit.tactics.scalar.lemmas import connected
from proofkit.tactics.scalar.logarithms import log_groups, logarithm_of, sides_of, trapped
from proofkit.tactics.scalar.normal import normal
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import (
    Product,
    affine_in,
    atoms,
    difficulty,
    factored,
    linear_in,
    rational,
    replace,
    varying,
)
from proofkit.tactics.scalar.signs import POSITIVE, equal, side, strict_sign
from proofkit.terms import Num, Term, Var, app, parts
from proofkit.terms.build import ZERO, div, free_variables, head, lt, mul, neg, sub
from proofkit.terms.constants import constant

_TRIED = 4


def cleared(problem: Problem, fact: Fact) -> Fact:
    """0 ≤ a with a in normal form, less its denominator and its other factors of known sign."""
    fact = carried(fact, normal(problem, subject(fact)))
    number, powers = factored(subject(fact))
    if len(powers) <= 1 and all(k == 1 for _, k in powers):
        return fact
    hardest = max((factor for factor, k in powers if k == 1), key=lambda factor: factor.size, default=None)
    signed = [(s, k) for factor, k in powers if factor != hardest and (s := strict_sign(problem, factor))]
    negatives = sum(k for s, k in signed if s.signs != POSITIVE)
    scale = Product(abs(number) * (-1) ** (negatives % 2), tuple((s.term, k) for s, k in signed)).term
    relation = order(is_strict(fact.prop))
    fact = infer(f"0 {relation} a; 0 < c", rf"0 {relation} \frac{{a}}{{c}}", fact, need(side(problem, lt(ZERO, scale))))
    return carried(fact, equal(problem, subject(fact), rational(subject(fact))))


def relations_of(problem: Problem, hypothesis: Term) -> list[Fact]:
    """An inequality as 0 ≤ polynomial, and then without its exponentials or roots."""
    if hypothesis not in problem.relations:
        found: list[Fact] = []
        problem.relations[hypothesis] = found  # the side conditions of a hypothesis may not use it
        if head(hypothesis) in ("le", "lt") and hypothesis.free:
            with suppress(StuckError):
                found.append(fact := cleared(problem, as_gap(kernel.assume(hypothesis))))
                if varying(subject(fact), "exp"):
                    found += _in_logarithms(problem, fact)
                elif varying(subject(fact), "sqrt"):
                    found += _squared(problem, fact)
    return problem.relations[hypothesis]


def _in_logarithms(problem: Problem, fact: Fact) -> list[Fact]:
    for sides in sides_of(problem, subject(fact))[:1]:
        if not trapped(sides):
            with suppress(StuckError):
                return [cleared(problem, logarithm_of(problem, fact, *sides))]
    return []


def _squared(problem: Problem, fact: Fact) -> list[Fact]:
    """The inequality with both sides squared, if that leaves no root."""
    for small, large in sides_of(problem, subject(fact))[:1]:
        squares = sub(mul(large, large), mul(small, small))
        if not varying(right(normal(problem, squares)), "sqrt"):
            relation = order(is_strict(fact.prop))
            gap = carried(fact, equal(problem, subject(fact), sub(large, small)))
            sign = need(side(problem, above(small, False)))
            return [cleared(problem, infer(rf"0 \le a; 0 {relation} b - a", f"0 {relation} b^2 - a^2", sign, gap))]
    return []


def relations(problem: Problem, term: Term) -> list[Fact]:
    return [each for fact in connected(problem.facts, term) for each in relations_of(problem, fact.prop)]


def estimates(problem: Problem, polynomial: Term) -> list[Fact]:
    """Bounds on the polynomial's logarithms and exponentials: by the hypotheses, and by tangents."""
    found = []
    arguments = {atom for log in varying(polynomial, "log") for atom in atoms(parts(log)[0])}
    for fact in relations(problem, polynomial):
        if atoms(subject(fact)) and set(atoms(subject(fact))) <= arguments:
            found += _in_logarithms(problem, fact)
    for source in _tangents(problem, polynomial):
        with suppress(StuckError):
            found.append(cleared(problem, as_gap(source())))
    return found


def _tangents(problem: Problem, polynomial: Term) -> Iterator[partial[Fact]]:
    def of_log(logarithm: Term) -> Fact:
        x = right(normal(problem, app("exp", logarithm)))
        return problem.law("log_tangent", need(side(problem, lt(ZERO, x))), x=x)

    logs = [*(logs for _, logs in log_groups(polynomial) if len(atoms(logs)) > 1), *varying(polynomial, "log")[:3]]
    yield from (partial(of_log, signed) for logarithm in logs for signed in (logarithm, neg(logarithm)))
    exponents = [parts(atom)[0] for atom in varying(polynomial, "exp")[:3]]
    yield from (partial(problem.law, "exp_tangent", x=signed) for x in exponents for signed in (x, neg(x)))
    yield from (partial(problem.law, "exp_positive", x=x) for x in exponents)


def by_bounds(problem: Problem, polynomial: Term, strict: bool, effort: int, known: list[Fact]) -> Fact | None:
    """Put a bound in an atom's place, where the polynomial is monotone in that atom and stays positive."""
    moves = []
    before = difficulty(polynomial)
    for fact in known:
        for atom in (atom for atom in atoms(subject(fact)) if atom.free and atom in atoms(polynomial)):
            with suppress(StuckError):
                problem.search.spend(0.15)
                if not (line := linear_in(subject(fact), atom)):
                    continue
                rest = rational(replace(polynomial, atom, div(neg(line[1]), line[0])))
                if problem.refutes(above(rest, strict and not is_strict(fact.prop))):
                    continue
                scale = rational(div(sub(polynomial, rest), subject(fact)))
                if -1 not in problem.signs(scale) and (cost := difficulty(rest)) < before:
                    moves.append((cost + difficulty(scale) / 2, scale, fact))
    for _, scale, fact in sorted(moves, key=lambda move: move[0])[: _TRIED - effort * 2]:
        attempt = partial(_subtract, problem, polynomial, strict, effort, scale, fact)
        if proof := problem.search.within(problem.search.left * 0.6, attempt):
            return proof
    return None


def _subtract(problem: Problem, polynomial: Term, strict: bool, effort: int, scale: Term, known: Fact) -> Fact:
    rest = sub(polynomial, mul(scale, subject(known)))
    if strict and is_strict(known.prop) and (positive := side(problem, lt(ZERO, scale))):
        remainder = need(problem.prove(above(rest, False), effort))
        return infer(r"0 < c; 0 < b; 0 \le a - c \cdot b", "0 < a", positive, known, remainder)
    sign = need(problem.prove(above(scale, False), effort))
    remainder, relation = need(problem.prove(above(rest, strict), effort)), order(strict)
    assume = rf"0 \le c; 0 {order(is_strict(known.prop))} b; 0 {relation} a - c \cdot b"
    return infer(assume, f"0 {relation} a", sign, known, remainder)


def without_bystander(problem: Problem, goal: Term) -> list[Fact] | None:
    """Hypotheses that say as much about the goal's variables, with one other variable eliminated."""
    for variable in free_variables(problem.hypotheses):
        if variable not in goal.free and (combined := _eliminated(problem, variable)) is not None:
            return [*(fact for fact in problem.facts if variable not in fact.prop.free), *combined]
    return None


def _eliminated(problem: Problem, variable: Var) -> list[Fact] | None:
    """That each of the variable's lower bounds is below each upper one, if it has nothing but bounds."""
    lower: list[tuple[Term, Fact]] = []
    upper: list[tuple[Term, Fact]] = []
    for hypothesis in problem.hypotheses:
        if variable in hypothesis.free and head(hypothesis) in ("le", "lt"):
            fact = as_gap(kernel.assume(hypothesis))
            line = affine_in(subject(fact), variable)
            if not line or not (slope := constant(line[0])):
                return None
            (lower if slope > 0 else upper).append((Num(abs(slope)), fact))
        elif variable in hypothesis.free and head(hypothesis) not in ("integer", "not"):
            return None
    combined = []
    for (a, first), (b, second) in ((low, high) for low in lower for high in upper):
        one, other = is_strict(first.prop), is_strict(second.prop)
        assume = f"0 < a; 0 < b; 0 {order(one)} c; 0 {order(other)} d"
        scales = [need(side(problem, lt(ZERO, number))) for number in (a, b)]
        fact = infer(assume, rf"0 {order(one or other)} b \cdot c + a \cdot d", *scales, first, second)
        if rational(subject(fact)).free:
            combined.append(carried(fact, equal(problem, subject(fact), rational(subject(fact)))))
    return combined
