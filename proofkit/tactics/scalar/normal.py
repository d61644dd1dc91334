"""The normal form: a rational function of variables, logarithms and roots of irreducibles, and simple exponentials."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.derived import equalities, need, rewrite, right, transport
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.inference import carried, infer, opposite
from proofkit.tactics.scalar.lemmas import root_equation
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import Product, atoms, factored, power, product, rational, summands, total
from proofkit.tactics.scalar.signs import POSITIVE, equal, evident, side, strict_sign
from proofkit.terms import App, Num, Term, app, parts, subterms
from proofkit.terms.build import ONE, ZERO, div, eq, head, le, lt, mul, ne, neg
from proofkit.terms.constants import degree

_MAX_POWER = 24  # of one exponential; e^{100x} stays an atom of its own


def normal(problem: Problem, term: Term) -> Fact:
    """`term = its normal form`. An atom whose law cannot be shown to apply is left as it is."""
    if term not in problem.normal_forms:
        fact = _expand(problem, term)
        for _ in range(6):
            fact = equalities(fact, equal(problem, right(fact), rational(right(fact))))
            if not (merges := _common_exponentials(problem, right(fact)) or _powers_of_roots(problem, right(fact))):
                break
            fact = equalities(fact, _within_ratio(problem, right(fact), merges.get))
        problem.normal_forms[term] = fact
    return problem.normal_forms[term]


def _expand(problem: Problem, term: Term) -> Fact:
    leaves = set(atoms(term))
    return _within_ratio(problem, term, lambda part: _atom(problem, part) if part in leaves else None)


def _within_ratio(problem: Problem, term: Term, change: Callable[[Term], Fact | None]) -> Fact:
    """Rewrite parts of a rational function, remembering that its divisors are still not 0."""
    if fact := change(term):
        return fact
    if not isinstance(term, App) or atoms(term) in ((), (term,)):
        return kernel.reflexive(term)
    equations = [_within_ratio(problem, arg, change) for arg in term.args]
    if term.op == "div":
        _keep(problem, ne(term.args[1], ZERO), equations[1])
    return kernel.congruent(term.op, equations)


def _keep(problem: Problem, prop: Term, equation: Fact) -> None:
    """Restate a fact that is known, such as a condition for being defined, about the rewritten term."""
    if right(equation) != kernel.sides(equation)[0] and (fact := problem.recall(prop)):
        problem.remember(transport(fact, equation))


def _atom(problem: Problem, atom: Term) -> Fact:
    if not isinstance(atom, App) or not atom.args:
        return kernel.reflexive(atom)
    if atom not in problem.expansions:
        problem.search.spend(0.1)
        fact = kernel.reflexive(atom)
        with suppress(StuckError):
            if atom.op in ("exp", "log", "sqrt", "abs"):
                inner = normal(problem, atom.args[0])
                for relation in (lt, le):
                    _keep(problem, relation(ZERO, atom.args[0]), inner)
                fact = kernel.congruent(atom.op, [inner])
            fact = equalities(fact, _SPLITTERS.get(atom.op, _branch)(problem, right(fact)))
        problem.expansions[atom] = fact
    return problem.expansions[atom]


def _then_expand(problem: Problem, fact: Fact) -> Fact:
    return equalities(fact, _expand(problem, right(fact)))


def _inside(op: str, equation: Fact) -> Fact:
    return kernel.congruent(op, [equation])


def _exponential(problem: Problem, atom: Term) -> Fact:
    """e^{a + b} = e^a e^b, over the monomials of the exponent."""
    (exponent,) = parts(atom)
    if exponent == ZERO:
        return problem.law("exp_zero")
    pieces = {piece.term: piece for piece in summands(exponent)}

    def apart(term: Term) -> Fact:
        if term in pieces:
            return _simple_exponential(problem, pieces[term])
        x, y = parts(term)
        return equalities(problem.law("exp_add", x=x, y=y), kernel.congruent("mul", [apart(x), apart(y)]))

    spread = total(list(pieces))
    return equalities(_inside("exp", equal(problem, exponent, spread)), apart(spread))


def _simple_exponential(problem: Problem, exponent: Product) -> Fact:
    number, powers = exponent
    if [(head(base), k) for base, k in powers] == [("log", 1)] and abs(number.numerator) <= _MAX_POWER:
        (x,) = parts(powers[0][0])
        if number.denominator <= 2 and (positive := side(problem, lt(ZERO, x))):
            undone = problem.law("exp_log" if number.denominator == 1 else "exp_half_log", positive, x=x)
            fact = _as_power(problem, exponent.term, parts(kernel.sides(undone)[0])[0], number.numerator)
            return equalities(fact, rewrite(right(fact), {kernel.sides(undone)[0]: undone}))
    small = abs(number.numerator) <= _MAX_POWER // 2
    unit = Fraction(1, number.denominator) if small else abs(number)
    return _as_power(problem, exponent.term, rational(Product(unit, powers).term), int(number / unit))


def _as_power(problem: Problem, exponent: Term, unit: Term, count: int) -> Fact:
    """e^{exponent} = (e^{unit})^{count}"""
    if count == 1:
        return _inside("exp", equal(problem, exponent, unit))
    law = kernel.symmetric(problem.law("exp_power", x=unit, y=Num(count)))
    return equalities(_inside("exp", equal(problem, exponent, parts(kernel.sides(law)[0])[0])), law)


def _common_exponentials(problem: Problem, term: Term) -> dict[Term, Fact]:
    """e^{x/2} and e^{x/3} as powers of e^{x/6}."""
    groups: dict[object, list[tuple[Term, Product]]] = {}
    for atom in atoms(term):
        if head(atom) == "exp" and (exponent := factored(parts(atom)[0])).number:
            groups.setdefault(exponent.powers, []).append((atom, exponent))
    merges = {}
    for group in (group for group in groups.values() if len(group) > 1):
        numbers = [exponent.number for _, exponent in group]
        unit = Fraction(math.gcd(*(n.numerator for n in numbers)), math.lcm(*(n.denominator for n in numbers)))
        for atom, (number, powers) in group if max(map(abs, numbers)) <= _MAX_POWER * unit else ():
            if number != unit:
                base = rational(Product(unit, powers).term)
                merges[atom] = _as_power(problem, parts(atom)[0], base, int(number / unit))
    return merges


def _powers_of_roots(problem: Problem, term: Term) -> dict[Term, Fact]:
    """(√u)³ as u√u, and likewise for higher roots."""
    merges = {}
    roots = [atom for atom in atoms(term) if head(atom) in ("sqrt", "exp")]
    for part in dict.fromkeys(subterms(term)) if roots else ():
        if head(part) == "pow" and (root := parts(part)[0]) in roots and (equation := _undo_root(problem, root)):
            whole = kernel.sides(equation)[0]
            count, rest = divmod(degree(parts(part)[1]) or 0, degree(parts(whole)[1]) or 1)
            if count > 0:
                grouped = kernel.field(part, mul(power(whole, count), power(root, rest) if rest else ONE))
                merges[part] = equalities(grouped, rewrite(right(grouped), {whole: equation}))
    return merges


def _undo_root(problem: Problem, root: Term) -> Fact | None:
    if head(root) == "exp":
        return root_equation(problem, root)
    defined = side(problem, le(ZERO, parts(root)[0]))
    return defined and infer(r"0 \le a", r"(\sqrt{a})^2 = a", defined)


def _positive_factors(problem: Problem, term: Term, strict: bool) -> list[tuple[Term, int]]:
    """The term as a product of powers of primes and irreducibles, each of which is positive, or not negative."""
    number, powers = factored(term)
    factors = []
    for factor, k in powers:
        if strict or k < 0:
            upright = _upright(problem, factor)
        else:
            upright = factor if 1 in problem.signs(factor) else rational(neg(factor))
            need(evident(problem, le(ZERO, upright)))
        number *= -1 if upright != factor and k % 2 else 1
        factors.append((upright, k))
    if number <= 0:
        raise StuckError
    return [*_primes(number.numerator, 1), *_primes(number.denominator, -1), *factors]


def _upright(problem: Problem, factor: Term) -> Term:
    """The factor or its negative, whichever is positive."""
    signed = strict_sign(problem, factor)
    if signed is None:
        raise StuckError
    if signed.signs == POSITIVE:
        return factor
    flipped = rational(neg(factor))
    problem.remember(carried(infer("a < 0", "0 < -a", signed.fact), equal(problem, neg(factor), flipped)))
    return flipped


def _primes(number: int, sign: int) -> list[tuple[Term, int]]:
    """The small prime factors, and what is left."""
    found: list[tuple[Term, int]] = []
    for prime in range(2, min(number + 1, 200)):
        count = 0
        while number % prime == 0:
            number, count = number // prime, count + 1
        found += [(Num(prime), sign * count)] * (count > 0)
    return found + [(Num(number), sign)] * (number > 1)


def _logarithm(problem: Problem, atom: Term) -> Fact:
    """log(a b^k) = log a + k log b"""
    (argument,) = parts(atom)
    if argument == ONE:
        return problem.law("log_one")
    pieces = {power(factor, k): (factor, k) for factor, k in _positive_factors(problem, argument, True)}

    def positive(term: Term) -> Fact:
        return need(side(problem, lt(ZERO, term)))

    def apart(term: Term) -> Fact:
        if term not in pieces:
            x, y = parts(term)
            law = problem.law("log_product", positive(x), positive(y), x=x, y=y)
            return equalities(law, kernel.congruent("add", [apart(x), apart(y)]))
        factor, k = pieces[term]
        if k == 1:
            return simple(factor)
        law = problem.law("log_power", positive(factor), x=factor, y=Num(k))
        return equalities(law, rewrite(right(law), {app("log", factor): simple(factor)}))

    def simple(factor: Term) -> Fact:
        if head(factor) == "exp":
            return problem.law("log_exp", x=parts(factor)[0])
        if head(factor) == "sqrt":
            return _then_expand(problem, problem.law("log_root", positive(x := parts(factor)[0]), x=x))
        return kernel.reflexive(app("log", factor))

    spread = product(list(pieces))
    return equalities(_inside("log", equal(problem, argument, spread)), apart(spread))


def _root(problem: Problem, atom: Term) -> Fact:
    """√(a b²) = |b| √a"""
    (argument,) = parts(atom)
    if argument in (ZERO, ONE):
        return infer("", rf"\sqrt{{{argument!r}}} = {argument!r}")
    number, powers = factored(argument)
    unsigned = tuple((factor, k) for factor, k in powers if k % 2 == 0 and {-1, 1} <= problem.signs(factor))
    rest = Product(number, tuple(pair for pair in powers if pair not in unsigned)).term
    squares = []  # each is v² = w for one factor v of the root
    for factor, k in [*_positive_factors(problem, rest, False), *unsigned]:
        if k // 2:
            whole = power(factor, k // 2)
            squares.append(
                infer("", "|a|^2 = a^2", a=whole) if (factor, k) in unsigned else kernel.reflexive(power(whole, 2))
            )
        if k % 2 and head(factor) == "exp":
            exponent = parts(factor)[0]
            squares.append(kernel.symmetric(_as_power(problem, exponent, rational(div(exponent, Num(2))), 2)))
        elif k % 2:
            squares.append(need(_undo_root(problem, app("sqrt", factor))))
    fact = squares[0]
    for square in squares[1:]:
        fact = infer("a^2 = c; b^2 = d", r"(a \cdot b)^2 = c \cdot d", fact, square)
    value = parts(kernel.sides(fact)[0])[0]
    if value == atom:
        return kernel.reflexive(atom)
    fact = equalities(fact, equal(problem, right(fact), argument))
    return infer(r"0 \le a; a^2 = b", r"\sqrt{b} = a", need(evident(problem, le(ZERO, value))), fact)


def _power(problem: Problem, atom: Term) -> Fact:
    """x^y = e^{y log x} if x is positive. What is left has a base that may be 0 or negative."""
    base, exponent = parts(atom)
    if positive := side(problem, lt(ZERO, base)):
        return _then_expand(problem, problem.law("power_real", positive, x=base, y=exponent))
    if side(problem, lt(base, ZERO)):
        with suppress(StuckError):
            premises = [need(side(problem, prop)) for prop in (app("integer", exponent), le(ZERO, exponent))]
            return _then_expand(problem, problem.law("power_reflected", *premises, x=base, n=exponent))
    tidied = kernel.congruent("pow", [normal(problem, base), normal(problem, exponent)])
    base, exponent = parts(right(tidied))
    if degree(exponent) is not None:
        return tidied
    if vanishes := side(problem, eq(exponent, ZERO)):
        return equalities(tidied, rewrite(right(tidied), {exponent: vanishes}))
    if (vanishes := side(problem, eq(base, ZERO))) and (positive := side(problem, lt(ZERO, exponent))):
        zero = kernel.congruent("pow", [vanishes, kernel.reflexive(exponent)])
        return equalities(tidied, zero, problem.law("power_of_zero", positive, y=exponent))
    return tidied


def branches(atom: Term) -> Sequence[tuple[Term, Term]]:
    """For abs, min, max and if-then-else: the two conditions, and the value under each."""
    match atom:
        case App("abs", (a,)):
            return (le(ZERO, a), a), (le(a, ZERO), neg(a))
        case App("min", (a, b)):
            return (le(a, b), a), (le(b, a), b)
        case App("max", (a, b)):
            return (le(b, a), a), (le(a, b), b)
        case App("ite", (test, a, b)):
            return (test, a), (opposite(test), b)
    return ()


def _branch(problem: Problem, atom: Term) -> Fact:
    for condition, value in branches(atom):
        if holds := side(problem, condition):
            problem.search.spend(0.7)
            return _then_expand(problem, need(kernel.decide(eq(atom, value), [holds])))
    return kernel.reflexive(atom)


_SPLITTERS = {"exp": _exponential, "log": _logarithm, "sqrt": _root, "pow": _power}
