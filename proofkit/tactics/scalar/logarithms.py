"""Taking logarithms of both sides, and undoing them."""

from collections.abc import Iterator
from fractions import Fraction

from proofkit.kernel import Fact
from proofkit.tactics.derived import need
from proofkit.tactics.scalar.inference import as_gap, carried, from_gap, infer, is_strict, order
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import (
    Powers,
    Product,
    atoms,
    factored,
    gather,
    linear_in,
    rational,
    summands,
    total,
    varying,
)
from proofkit.tactics.scalar.signs import equal, side
from proofkit.terms import Num, Term, app, parts
from proofkit.terms.build import ZERO, head, le, lt, mul, neg, sub


def sides_of(problem: Problem, polynomial: Term) -> list[tuple[Term, Term]]:
    """Ways to write the polynomial as `large − small` with neither side negative, best for logarithms first."""
    monomials = summands(polynomial)
    cuts = [[m.number > 0 for m in monomials]]
    for atom in varying(polynomial, "exp"):
        degrees = [dict(m.powers).get(atom, 0) for m in monomials]
        cuts += [[k == extreme for k in degrees] for extreme in (max(degrees), min(degrees))]
    found = []
    for cut in cuts:
        for choice in (True, False):
            large = gather(m for m, chosen in zip(monomials, cut, strict=True) if chosen == choice)
            small = rational(sub(large, polynomial))
            if ZERO not in (small, large) and -1 not in problem.signs(large) | problem.signs(small):
                found.append((small, large))
    return sorted(dict.fromkeys(found), key=trapped)


def trapped(sides: tuple[Term, Term]) -> int:
    """The size of the factors whose exponentials would be left inside a logarithm."""
    factors = [factor for each in sides for factor, _ in factored(each).powers if head(factor) == "add"]
    return sum(
        factor.size + 100 * len(varying(factor, "exp", "log")) for factor in factors if varying(factor, "exp", "log")
    )


def _law(problem: Problem, op: str, strict: bool, *premises: Fact, x: Term, y: Term) -> Fact:
    return problem.law(f"{op}_increasing" if strict else f"{op}_monotone", *premises, x=x, y=y)


def _reflected(problem: Problem, op: str, gap: Fact, x: Term, y: Term, *premises: Fact) -> Fact:
    """From 0 ≤ op(y) − op(x) conclude 0 ≤ y − x, and likewise with <."""
    strict = is_strict(gap.prop)
    converse = _law(problem, op, not strict, *premises, x=y, y=x)
    same, other = order(strict), order(not strict)
    return infer(rf"0 {same} d - c; (b {other} a \implies d {other} c)", f"0 {same} b - a", gap, converse)


def by_logarithms(problem: Problem, small: Term, large: Term, strict: bool, effort: int) -> Fact | None:
    """0 ≤ large − small, for positive sides."""
    positive = need(side(problem, lt(ZERO, large)))
    gap = problem.prove((lt if strict else le)(ZERO, sub(app("log", large), app("log", small))), effort)
    return gap and _reflected(problem, "log", gap, small, large, positive)


def logarithm_of(problem: Problem, fact: Fact, small: Term, large: Term) -> Fact:
    """From 0 ≤ large − small, in any form, conclude 0 ≤ log large − log small."""
    ordered = from_gap(carried(fact, equal(problem, parts(fact.prop)[1], sub(large, small))))
    positive = need(side(problem, lt(ZERO, small)))
    return as_gap(_law(problem, "log", is_strict(fact.prop), positive, ordered, x=small, y=large))


def log_groups(polynomial: Term) -> Iterator[tuple[Term, Term]]:
    """Pairs (c, Σ nᵢ log uᵢ) with small whole nᵢ, whose products add up to the polynomial's varying logarithms."""
    groups: dict[Powers, list[tuple[Fraction, Term]]] = {}
    for atom in varying(polynomial, "log"):
        if found := linear_in(polynomial, atom):
            number, powers = factored(found[0])
            groups.setdefault(powers, []).append((number, atom))
    for powers, members in groups.items():
        unit = min(abs(number) for number, _ in members)
        unit /= max((number / unit).denominator for number, _ in members)
        if all((number / unit).denominator == 1 and abs(number / unit) <= 6 for number, _ in members):
            yield Product(unit, powers).term, total([mul(Num(number / unit), atom) for number, atom in members])


def exponents_of(polynomial: Term) -> tuple[Term, Term, Term] | None:
    """c, x and y such that the polynomial is c (y − x), where y holds all its varying logarithms."""
    groups = list(log_groups(polynomial))
    if len(groups) != 1 or set(atoms(groups[0][1])) != set(varying(polynomial, "log")):
        return None
    scale, logs = groups[0]
    return (scale, rational(sub(logs, app("div", polynomial, scale))), logs) if not varying(scale, "log") else None


def by_exponentials(problem: Problem, polynomial: Term, strict: bool, effort: int) -> Fact | None:
    if (found := exponents_of(polynomial)) is None:
        return None
    scale, x, y = found
    if not effort and any(k < 0 and head(factor) == "add" and factor.free & y.free for factor, k in factored(x).powers):
        return None  # the exponential of such a fraction is no simpler, and is costly to try
    if 1 not in problem.signs(scale):
        scale, x, y = neg(scale), neg(x), neg(y)
    positive = need(side(problem, lt(ZERO, scale)))
    gap = need(problem.prove((lt if strict else le)(ZERO, sub(app("exp", y), app("exp", x))), effort))
    relation = order(strict)
    scaled = infer(
        f"0 < c; 0 {relation} a", rf"0 {relation} c \cdot a", positive, _reflected(problem, "exp", gap, x, y)
    )
    return carried(scaled, equal(problem, parts(scaled.prop)[1], polynomial))
