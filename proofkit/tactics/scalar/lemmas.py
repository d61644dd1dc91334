"""Asking z3, which is told the signs and the order of the exponentials, logarithms and powers that it will meet."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.kernel.oracle import Theory
from proofkit.tactics.asking import decide
from proofkit.tactics.derived import equalities, need, right
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import factored, nested_atoms, rational
from proofkit.tactics.scalar.samples import Points
from proofkit.terms import Num, Term, app, parts
from proofkit.terms.build import ONE, ZERO, eq, head, sub
from proofkit.terms.constants import constant

_MAX_PAIRS = 6
_WORK_PER_UNIT = 6000


def ask(problem: Problem, goal: Term, facts: Sequence[Fact], theory: Theory, work: int = 20_000) -> Fact | None:
    """The goal from these facts and the lemmas about their atoms."""
    props = [goal, *(fact.prop for fact in facts)]
    atoms = list(dict.fromkeys(atom for prop in props for atom in nested_atoms(prop)))
    facts = [*facts, *_lemmas(problem, atoms)]
    problem.search.spend(0.6 + (goal.size + sum(fact.prop.size for fact in facts)) / 200)
    fact = decide(goal, facts, theory, work)
    if fact is None and theory != "linear":
        problem.search.spend(work / _WORK_PER_UNIT)
    return fact


def connected(facts: Sequence[Fact], goal: Term) -> list[Fact]:
    """The facts that a chain of shared variables links to the goal, and those with no variable."""
    reached = set(goal.free)
    while more := [fact.prop.free for fact in facts if fact.prop.free & reached and not fact.prop.free <= reached]:
        reached.update(*more)
    return [fact for fact in facts if fact.prop.free <= reached]


def _lemmas(problem: Problem, atoms: Sequence[Term]) -> list[Fact]:
    """Those whose laws are not proved yet are left out."""
    lemmas: list[Fact] = []
    for atom in atoms:
        if not atom.free and head(atom) != "sqrt":
            lemmas += digits(atom)
    for op, source in _SOURCES.items():
        if chosen := [atom for atom in atoms if head(atom) == op]:
            with suppress(StuckError):
                for lemma in source(problem, chosen):
                    lemmas.append(lemma)
    return lemmas


def _of_exponentials(problem: Problem, atoms: Sequence[Term]) -> Iterator[Fact]:
    exponents = [parts(atom)[0] for atom in atoms]
    yield from (problem.law("exp_positive", x=x) for x in exponents)
    yield from filter(None, (root_equation(problem, atom) for atom in atoms))
    yield problem.law("exp_zero")
    yield from _monotone(problem, "exp", ZERO, exponents)


def _of_logarithms(problem: Problem, atoms: Sequence[Term]) -> Iterator[Fact]:
    yield problem.law("log_one")
    yield from _monotone(problem, "log", ONE, [parts(atom)[0] for atom in atoms])


def _monotone(problem: Problem, op: str, origin: Term, arguments: Sequence[Term]) -> Iterator[Fact]:
    """Each argument against the one whose value is known, and against others if the samples show an order."""
    pairs = [(origin, x) for x in arguments if x.free]
    ordered = ((x, y) for x, y in itertools.combinations(arguments, 2) if x.free or y.free)
    pairs += itertools.islice(((x, y) for x, y in ordered if not {-1, 1} <= problem.signs(sub(y, x))), _MAX_PAIRS)
    for x, y in pairs:
        signs = problem.signs(sub(y, x))
        for low, high, sign in ((x, y, 1), (y, x, -1)):
            if sign in signs or -sign not in signs:
                yield problem.law(f"{op}_increasing", x=low, y=high)
                yield problem.law(f"{op}_monotone", x=low, y=high)


def _of_powers(problem: Problem, atoms: Sequence[Term]) -> Iterator[Fact]:
    powers = [parts(atom) for atom in atoms]
    for x, y in powers:
        yield from (kernel.discharge(eq(y, k), _with_exponent(x, kernel.assume(eq(y, k)))) for k in (ZERO, ONE))
    for (x, y), (z, w) in itertools.permutations(powers[:4], 2):
        if x == z and (shift := constant(rational(sub(w, y)))) in (1, 2, 3):
            yield from _steps(problem, x, y, w, int(shift))
    for x, y in powers:
        yield problem.law("power_positive", x=x, y=y)
        yield problem.law("power_nonnegative", x=x, y=y)
    for (x, y), (z, w) in itertools.permutations(powers[:4], 2):
        if y == w:
            yield problem.law("power_monotone", x=x, y=y, z=z)


def _with_exponent(base: Term, equation: Fact) -> Fact:
    return kernel.congruent("pow", [kernel.reflexive(base), equation])


def _steps(problem: Problem, base: Term, low: Term, high: Term, count: int) -> Iterator[Fact]:
    """The recursion for whole powers, from the exponent `low` up to `high`."""
    for _ in range(count):
        yield problem.law("power_step", x=base, n=low)
        low = app("add", low, ONE)
    if not (equation := kernel.field(low, high)).hyps:
        yield _with_exponent(base, equation)


_SOURCES: dict[str, Callable[[Problem, Sequence[Term]], Iterator[Fact]]] = {
    "exp": _of_exponentials,
    "log": _of_logarithms,
    "pow": _of_powers,
}


def root_equation(problem: Problem, atom: Term) -> Fact | None:
    """(e^{(log u)/k})^k = u, which makes a k-th root algebraic."""
    number, powers = factored(exponent := parts(atom)[0])
    if [(head(base), k) for base, k in powers] != [("log", 1)] or number.numerator != 1 or number.denominator > 12:
        return None
    logarithm = powers[0][0]
    if (positive := problem.prove(app("lt", ZERO, *parts(logarithm)))) is None:
        return None
    merged = problem.law("exp_power", x=exponent, y=Num(number.denominator))
    cancelled = kernel.congruent("exp", [kernel.field(parts(right(merged))[0], logarithm)])
    return equalities(merged, cancelled, problem.law("exp_log", positive, x=parts(logarithm)[0]))


def separate(left: Term, right: Term, *, precisions: Sequence[int] = (64, 256, 4096)) -> Fact | None:
    """`left < right` for constants, with as many digits as it takes."""
    for precision in precisions:
        with suppress(KernelError):
            if fact := kernel.enclose(left, right, precision=precision):
                return fact
    return None


@lru_cache(maxsize=1024)
def digits(term: Term) -> tuple[Fact, ...]:
    """Rational bounds on either side of a constant, good to about ten digits."""
    value = Points({}, 1).values(term)[0]
    if not 1e-100 < abs(middle := float(value)) < 1e100:
        return ()
    unit = Fraction(10) ** (len(str(int(abs(middle) * 1e100))) - 110)
    nearest = round(Fraction(middle) / unit)
    with suppress(StuckError):
        return need(separate(Num((nearest - 1) * unit), term)), need(separate(term, Num((nearest + 1) * unit)))
    return ()
