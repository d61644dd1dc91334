"""Differentiation: a function is at least its value at an anchor from which it only rises."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from flint import arb

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.derived import chain, need, rewrite, right, split
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.anchors import ends, landmarks, roots
from proofkit.tactics.scalar.cases import by_cases, either_side, in_each, sign_cases
from proofkit.tactics.scalar.inference import above, discharged, infer, is_strict, order, weakened, whichever
from proofkit.tactics.scalar.normal import normal
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import Product, atoms, coefficients, difficulty, factored, rational
from proofkit.tactics.scalar.signs import side
from proofkit.terms import Bind, Term, Var, open_body, parts, substitute
from proofkit.terms.build import ONE, ZERO, conjunction, div, eq, free_variables, head, le, lt, neg

_TRIED = 4


class Curve(NamedTuple):
    """The polynomial over a positive `divisor`, as a function of x."""

    function: Term
    divisor: Term
    x: Var
    slope: Term

    def at(self, value: Term) -> Term:
        return substitute(self.function, {self.x: value})


def curves(problem: Problem, polynomial: Term) -> list[Curve]:
    """For each variable, the polynomial divided so that an atom stands alone, which differentiation then removes."""
    found = []
    for x in free_variables([polynomial]):
        for divisor in dict.fromkeys(_divisors(problem, polynomial, x)):
            with suppress(StuckError, KernelError):
                problem.search.spend(0.5 + polynomial.size / 60)
                function = polynomial if divisor == ONE else div(polynomial, divisor)
                found.append(Curve(function, divisor, x, rational(kernel.derivative(function, x).slope)))
    return sorted(found, key=lambda curve: difficulty(curve.slope))


def _divisors(problem: Problem, polynomial: Term, x: Var) -> Iterator[Term]:
    yield ONE
    moving = [atom for atom in atoms(polynomial) if x in atom.free]
    exponential = any(head(atom) == "exp" for atom in moving)
    for atom in (atom for atom in moving if atom != x or exponential):
        by_power = coefficients(polynomial, atom)
        top = max(by_power)
        options = [factored(by_power[top]).powers]
        if head(atom) == "exp":
            options = [(*options[0], (atom, top)), factored(by_power[min(by_power)]).powers]
        for powers in options:
            divisor = Product(factored(ONE).number, tuple(pair for pair in powers if x in pair[0].free)).term
            if (signs := problem.signs(divisor)) in ({1}, {-1}):
                yield divisor if 1 in signs else neg(divisor)


def _holds_at(problem: Problem, curve: Curve, anchor: Term, strict: bool = False) -> bool:
    values = problem.points(curve.function, anchor).values(curve.at(anchor))
    return all(v > 0 or (not strict and v.is_finite() and not v < 0) for v in values)


def _rises_from(problem: Problem, curve: Curve, anchor: Term) -> bool:
    """Whether the samples agree that the function rises all the way from the anchor to x."""
    points = problem.points(curve.function, anchor)
    pairs = list(zip(points.values(anchor), points.values(curve.x), strict=True))
    for share in (1, 0.5, 0.02, 0.2, 0.8):
        problem.search.spend(0.03 if share == 1 else curve.slope.size / 80)
        between = points if share == 1 else points.moved(curve.x, [a + (x - a) * arb(share) for a, x in pairs])
        if any(slope * (x - a) < 0 for slope, (a, x) in zip(between.values(curve.slope), pairs, strict=True)):
            return False
    return True


def by_slope(problem: Problem, polynomial: Term, strict: bool, found: list[Curve]) -> Fact | None:
    plans = []
    marks = {x: landmarks(problem, polynomial, x) for x in free_variables([polynomial])}
    for curve in found:
        anchors = dict.fromkeys([*roots(problem, curve.slope, curve.x), *marks[curve.x]])
        for anchor in (anchor for anchor in anchors if curve.x not in anchor.free):
            if _rises_from(problem, curve, anchor) and _holds_at(problem, curve, anchor):
                tight = 1 not in problem.signs(curve.at(anchor))
                rest = 0 if tight or len(polynomial.free) == 1 else 1 + difficulty(polynomial) / 3
                plans.append((difficulty(curve.slope) + rest, partial(_from_anchor, problem, curve, anchor, strict)))
                break
    for _, attempt in sorted(plans, key=lambda plan: plan[0])[:_TRIED]:
        if fact := problem.search.within(problem.search.left * 0.75, attempt):
            return fact
    return None


def _undivided(problem: Problem, curve: Curve, fact: Fact) -> Fact:
    if curve.divisor == ONE:
        return fact
    relation = order(is_strict(fact.prop))
    positive = need(side(problem, above(curve.divisor, True)))
    return infer(rf"0 {relation} \frac{{a}}{{b}}; 0 < b", f"0 {relation} a", fact, positive)


def _from_anchor(problem: Problem, curve: Curve, anchor: Term, strict: bool) -> Fact:
    steep = strict and not _holds_at(problem, curve, anchor, True)
    start = need(problem.prove(above(curve.at(anchor), strict and not steep), 1))
    goal = above(curve.function, strict)

    def outwards(inside: Problem, case: Term) -> Fact | None:
        if head(case) == "eq":
            return (
                None if steep else kernel.apply(kernel.symmetric(rewrite(goal, {curve.x: kernel.assume(case)})), start)
            )
        rising = parts(case)[0] == anchor
        step = monotone(inside, curve.function, curve.x, kernel.assume(case), rising, steep, _prove_sign)
        return _onwards(start, step, strict)

    return _undivided(problem, curve, by_cases(problem, goal, sign_cases(curve.x, anchor), outwards))


def _onwards(start: Fact, step: Fact, strict: bool) -> Fact:
    first, second = is_strict(start.prop), is_strict(step.prop)
    return weakened(
        infer(f"0 {order(first)} a; a {order(second)} b", f"0 {order(first or second)} b", start, step), strict
    )


def _prove_sign(problem: Problem, goal: Term, _: Var) -> Fact | None:
    return problem.prove(goal, 1)


def monotone(
    problem: Problem,
    function: Term,
    x: Var,
    ordered: Fact,
    rising: bool,
    strict: bool,
    prove: Callable[[Problem, Term, Var], Fact | None],
) -> Fact:
    """From a < b conclude f(a) ≤ f(b) if `rising`, or else f(b) ≤ f(a). `prove` finds the slope's sign between them."""
    low, high = parts(ordered.prop)
    t = problem.unused(function, ordered.prop)
    function = substitute(function, {x: t})
    slope, continuous, smooth = kernel.derivative(function, t)
    closed, inside = [le(low, t), le(t, high)], [lt(low, t), lt(t, high)]
    conditions = []
    for props, interval in ((continuous, closed), (smooth, inside)):
        fact = need(problem.assuming(*interval).prove(conjunction(props)))
        conditions.append(kernel.generalize(t, kernel.discharge(interval[0], kernel.discharge(interval[1], fact))))
    sign = need(prove(problem.assuming(*inside), above(slope if rising else neg(slope), strict), t))
    existence = chain(kernel.mean_value(function, t, low, high), ordered, *conditions)
    if not isinstance(existence.prop, Bind):
        raise StuckError
    *within, equation = split(kernel.assume(open_body(existence.prop, t)))
    relation = order(strict)
    assume = rf"a < b; d - c = m \cdot (b - a); 0 {relation} {'m' if rising else '-m'}"
    step = infer(assume, f"c {relation} d" if rising else f"d {relation} c", ordered, equation, sign)
    return whichever(existence, t, discharged(step, *within))


def by_concavity(problem: Problem, strict: bool, found: list[Curve]) -> Fact | None:
    """A concave function that is not negative at both ends of an interval is not negative between them."""
    for curve in found:
        x = curve.x
        problem.search.spend(curve.slope.size / 20)
        if 1 in problem.signs(kernel.derivative(curve.slope, x).slope):
            continue
        usable = [end for end in ends(problem, x) if x not in end.free and _holds_at(problem, curve, end, strict)]
        low = next((end for end in usable if side(problem, le(end, x))), None)
        high = next((end for end in usable if side(problem, le(x, end))), None)
        attempt = low and high and partial(_between_ends, problem, curve, low, high, strict)
        if attempt and (fact := problem.search.within(problem.search.left * 0.6, attempt)):
            return fact
    return None


def _between_ends(problem: Problem, curve: Curve, low: Term, high: Term, strict: bool) -> Fact:
    """Where the slope at x is positive it was so all the way from `low`, and otherwise it stays negative to `high`."""
    x, goal = curve.x, above(curve.function, strict)
    slope = kernel.derivative(curve.function, x).slope
    interior = problem.assuming(lt(low, x), lt(x, high))
    facts = [need(side(problem, le(low, x))), need(side(problem, le(x, high)))]

    def sign(case: Term, _: Problem, wanted: Term, t: Var) -> Fact:
        ordered, bound = (lt(t, x), lt(low, t)) if case == le(ZERO, slope) else (lt(x, t), lt(t, high))
        falls = monotone(interior.assuming(ordered, bound), slope, x, kernel.assume(ordered), False, False, _prove_sign)
        return need(kernel.decide(wanted, [falls, kernel.assume(case)]))

    for end, apart, case in zip((low, high), (lt(low, x), lt(x, high)), either_side(slope), strict=True):
        facts.append(need(problem.prove(above(curve.at(end), strict), 1)))
        facts.append(kernel.discharge(eq(x, end), rewrite(goal, {x: kernel.assume(eq(x, end))})))
        step = monotone(interior, curve.function, x, kernel.assume(apart), end == low, False, partial(sign, case))
        for premise in (case, lt(low, x), lt(x, high)):
            step = kernel.discharge(premise, step)
        facts.append(step)
    return _undivided(problem, curve, need(kernel.decide(goal, facts)))


def by_least_value(problem: Problem, goal: Term, found: list[Curve]) -> Fact | None:
    """Cases on the sign of the least value. If it is negative the hypotheses must keep x away from that point."""
    for curve in found[:3]:
        for anchor in (anchor for anchor in roots(problem, curve.slope, curve.x) if curve.x not in anchor.free):
            if {-1, 1} <= problem.signs(curve.at(anchor)) and _rises_from(problem, curve, anchor):
                least = right(normal(problem, curve.at(anchor)))
                return in_each(problem, goal, [lt(least, ZERO), le(ZERO, least)], 1)
    return None
