"""The normal form: a polynomial over atoms that are themselves in normal form, with at most one exponential a term."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.binders import rearrangements
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, detach, equalities, need, rewrite, right, schema, transport
from proofkit.tactics.matching import instance_for
from proofkit.tactics.polynomial import (
    Monomial,
    Polynomial,
    cancel,
    content,
    expand,
    inverse,
    monomial_term,
    sum_of,
    term_of,
    without,
)
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import establish, ring, side
from proofkit.terms import App, Bind, Term, Var, app, open_body, subterms
from proofkit.terms.build import ONE, ZERO, contains, head, le, mul, ne, operands
from proofkit.terms.constants import constant, degree, is_arithmetic

_MOST_SHIFTS = 8


def normalize(context: Context, term: Term) -> Fact:
    """`term = normal form`. A part that resists, such as a quotient that may be undefined, stays as it is."""
    if not isinstance(term, App | Bind):
        return kernel.reflexive(term)
    context = context.home(term)
    forms = context.normal_forms
    if term not in forms:
        context.spend(0.15)
        forms[term] = kernel.reflexive(term)  # should rewriting come back to this term, it ends here
        try:
            forms[term] = _normalize(context, term)
        except StuckError, KernelError:
            return forms[term]
        except BaseException:
            del forms[term]
            raise
        result = right(forms[term])
        forms.setdefault(result, kernel.reflexive(result))
    return forms[term]


def normal_form(context: Context, term: Term) -> Term:
    return right(normalize(context, term))


def same(context: Context, left: Term, right_: Term) -> Fact | None:
    """`left = right`, if they have one normal form."""
    ours, theirs = normalize(context, left), normalize(context, right_)
    return equalities(ours, kernel.symmetric(theirs)) if right(ours) == right(theirs) else None


def _normalize(context: Context, term: Term) -> Fact:
    if is_arithmetic(term):
        return _arithmetic(context, term)
    if isinstance(term, Bind):
        return _binder(context, term)
    arguments = [normalize(context, arg) for arg in operands(term)]
    fact = kernel.congruent(head(term), arguments)
    if head(term) == "sqrt" and right(fact) != term and (sign := side(context, le(ZERO, operands(term)[0]))):
        context.remember(transport(sign, arguments[0]))  # a sum of squares no longer shows it once it is multiplied out
    if is_arithmetic(right(fact)) or head(right(fact)) != head(term):
        return _continue(context, fact)
    return _finish(context, fact, _simplifications(context, right(fact)))


def _continue(context: Context, *steps: Fact) -> Fact:
    fact = equalities(*steps)
    return equalities(fact, normalize(context, right(fact)))


def _finish(context: Context, fact: Fact, rewrites: Iterator[Fact]) -> Fact:
    step = next(rewrites, None)
    return fact if step is None else _continue(context, fact, step)


def _simplifications(context: Context, term: Term) -> Iterator[Fact]:
    if term == app("exp", ZERO):
        yield establish(context, "exp_zero")
    if head(term) == "factorial":
        with suppress(StuckError):
            yield _shifted_factorial(context, operands(term)[0])
    if head(term) == "abs":
        with suppress(StuckError):
            yield _plain_size(context, operands(term)[0])
    if head(term) == "binom" and 0 < (constant(operands(term)[1]) or 0) <= _MOST_SHIFTS:
        with suppress(StuckError):
            yield establish(context, "binomial_down", n=operands(term)[0], k=operands(term)[1])
    for rule in (*context.rewrites, *context.laws.with_role("simplify")):
        if instance := instance_for(rule, operands(rule.conclusion)[0], term):
            with suppress(StuckError):
                equation = detach(instance, len(rule.premises), lambda premise: side(context, premise))
                if kernel.sides(equation)[0] == term:
                    yield equation


def _plain_size(context: Context, argument: Term) -> Fact:
    """|−a| is |a|, a product that is plainly not negative is its own size, and |c Σ| is |c| |Σ|."""
    polynomial = expand(argument)
    if polynomial and content(polynomial)[0] < 0:
        return schema("", "|a| = |-a|").at(a=argument)
    if len(polynomial) > 1:
        raise StuckError
    if sign := side(context, le(ZERO, argument)):
        return kernel.apply(schema(r"0 \le a", "|a| = a").at(a=argument), sign)
    ((monomial, number),) = polynomial.items()
    outside = tuple(pair for pair in monomial if isinstance(pair[0], Var))
    if not contains(argument, "sum") or (not outside and number == 1):
        raise StuckError
    c, a = monomial_term(outside, number), monomial_term(without(monomial, *outside))
    rule = schema(r"b = c \cdot a", r"|b| = |c| \cdot |a|").at(a=a, b=argument, c=c)
    return chain(rule, ring(context, argument, mul(c, a)))


def _shifted_factorial(context: Context, argument: Term) -> Fact:
    """One step from (n + c)! towards n!."""
    shift = expand(argument).get((), Fraction(0))
    if not 0 < abs(shift) <= _MOST_SHIFTS or shift.denominator != 1:
        raise StuckError
    return establish(context, "factorial_down" if shift > 0 else "factorial_up", n=argument)


def _binder(context: Context, term: Bind) -> Fact:
    if term.kind == "choice":
        return kernel.reflexive(term)
    domains = None if term.domain is None else normalize(context, term.domain)
    inside, variable = context.enter(term.variable, term.domain)
    body = open_body(term, variable)
    if domains is not None and right(domains) != term.domain:
        return _continue(context, kernel.congruent_under(term.kind, variable, domains, kernel.reflexive(body)))
    fact = kernel.congruent_under(term.kind, variable, domains, normalize(inside, body))
    result = right(fact)

    def rewrites() -> Iterator[Fact]:
        if isinstance(result, Bind):
            yield from rearrangements(context, result, normalize, _simplifications(context, result))

    return _finish(context, fact, rewrites())


def _arithmetic(context: Context, term: Term) -> Fact:
    fact = _leaves(context, term)
    polynomial = cancel(expand(right(fact)))
    merged = {monomial: found for monomial in polynomial if (found := _merge(context, monomial))}
    if not merged:
        return equalities(fact, ring(context, right(fact), term_of(polynomial)))
    equations = {kernel.sides(equation)[0]: equation for _, equation in merged.values()}
    spread = sum_of(
        mul(monomial_term(merged[m][0], number), kernel.sides(merged[m][1])[0])
        if m in merged
        else monomial_term(m, number)
        for m, number in polynomial.items()
    )
    return _continue(context, fact, ring(context, right(fact), spread), rewrite(spread, equations))


def _merge(context: Context, monomial: Monomial) -> tuple[Monomial, Fact] | None:
    """An equation that makes one atom of two factors, and the factors that are left."""
    exponentials = [(atom, power) for atom, power in monomial if head(atom) == "exp"]
    with suppress(StuckError):
        for atom, power in monomial:
            argument = operands(atom)[:1]
            if head(atom) == "exp" and power < 0:
                return without(monomial, (atom, -1)), establish(context, "exp_negate", x=argument[0])
            if head(atom) == "exp" and (power > 1 or (len(exponentials) > 1 and exponentials[-1][1] > 0)):
                other = atom if power > 1 else exponentials[-1][0]
                if other is atom and power == 1:
                    continue
                equation = establish(context, "exp_add", x=argument[0], y=operands(other)[0])
                return without(monomial, (atom, 1), (other, 1)), kernel.symmetric(equation)
            if head(atom) == "ite" and power > 1 and operands(atom)[1:] == (ONE, ZERO):
                return without(monomial, (atom, 2)), schema("", r"\mathbb{1}[p]^2 = \mathbb{1}[p]").at(p=argument[0])
            if head(atom) in _SQUARES and abs(power) > 1:
                rule = schema(*_SQUARES[head(atom)])
                equation = detach(rule.at(a=argument[0]), len(rule.premises), lambda premise: side(context, premise))
                if power > 0:
                    return without(monomial, (atom, 2)), equation
                nonzero = need(side(context, ne(atom, ZERO)))
                context.remember(need(kernel.decide(ne(right(equation), ZERO), [nonzero, equation], "real")))
                one = kernel.reflexive(monomial_term(()))
                return without(monomial, (atom, -2)), kernel.congruent("div", [one, equation])
    return None


_SQUARES = {"sqrt": (r"0 \le a", r"\sqrt{a}^2 = a"), "abs": ("", "|a|^2 = a^2")}


def _leaves(context: Context, term: Term, divisor: bool = False) -> Fact:
    """Normalize the atoms of an arithmetic term, and each sum that it divides by."""
    if constant(term) is not None:
        return kernel.reflexive(term)
    match term:
        case App("div", (a, b)):
            return kernel.congruent("div", [_leaves(context, a, divisor), _leaves(context, b, True)])
        case App("pow", (a, b)) if (power := degree(b)) is not None:
            return kernel.congruent("pow", [_leaves(context, a, divisor or power < 0), kernel.reflexive(b)])
        case App(op, args) if op == "mul" or (is_arithmetic(term) and not divisor):
            return kernel.congruent(op, [_leaves(context, arg, divisor) for arg in args])
    return _divisor(context.home(term), term) if divisor else normalize(context, term)


def _divisor(context: Context, term: Term) -> Fact:
    """Normalize a divisor, and carry the fact that it is not 0 over to the factors of its normal form."""
    fact = normalize(context, term)
    nonzero = context.remember(transport(need(side(context, ne(term, ZERO))), fact))
    for factor in _factors(inverse(right(fact))):
        if not context.lookup(ne(factor, ZERO)):
            below = [operands(t)[1] for t in subterms(right(fact)) if head(t) == "div" and not t.loose]
            known = [nonzero, *filter(None, (side(context, ne(each, ZERO)) for each in below))]
            context.spend(2)
            context.remember(need(kernel.decide(ne(factor, ZERO), known, "real")))
    return fact


def _factors(polynomial: Polynomial) -> list[Term]:
    return list(dict.fromkeys(atom for monomial in polynomial for atom, power in monomial if power < 0))
