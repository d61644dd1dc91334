"""Guess the constants between which a term lies. A guess is proved like any other goal before it is used."""

from collections.abc import Set
from fractions import Fraction

from proofkit.tactics.context import Context
from proofkit.tactics.ground import Grounding
from proofkit.tactics.polynomial import Monomial, expand, group, monomial_term, scale, sum_of, term_of
from proofkit.tactics.side import side
from proofkit.terms import Bind, Term, Var, app, bind, open_body, subterms
from proofkit.terms.build import ONE, ZERO, add, head, le, mul, operands
from proofkit.terms.constants import constant

Limits = tuple[Term | None, Term | None]


def limits(context: Context, term: Term, varying: Set[Var]) -> Limits:
    """A lower and an upper bound in which none of the `varying` variables occurs."""
    if term.free.isdisjoint(varying):
        return term, term
    stated = _stated(context, term, varying)
    if None not in stated:
        return stated
    lows: list[Term | None] = []
    highs: list[Term | None] = []
    for monomial, coefficient in group(expand(term), lambda atom: not atom.free.isdisjoint(varying)).items():
        ends, factor = _of_monomial(context, monomial, varying), term_of(coefficient)
        if monomial and not side(context, le(ZERO, factor)):
            if side(context, le(ZERO, term_of(scale(coefficient, -1)))):
                ends = ends[::-1]
            else:
                ends, factor = _symmetric(ends), app("abs", factor)
        for found, end in zip((lows, highs), ends, strict=True):
            found.append(end and mul(factor, end))
    low, high = (None if None in ends else term_of(expand(sum_of(filter(None, ends)))) for ends in (lows, highs))
    return stated[0] or low, stated[1] or high


def _symmetric(ends: Limits) -> Limits:
    """Limits for both the term and its negative."""
    low, high = ends
    return ends if low and high and not expand(add(low, high)) else (None, None)


def _of_monomial(context: Context, monomial: Monomial, varying: Set[Var]) -> Limits:
    if len(monomial) == 1 and monomial[0][1] == 1:
        return _of_atom(context, monomial[0][0], varying)
    if len(monomial) == 1 and monomial[0][1] == 2:
        low, high = _of_atom(context, monomial[0][0], varying)
        if high and high.free and (low == ZERO or _symmetric((low, high))[0]):
            return ZERO, mul(high, high)
    products = {Fraction(1)}
    for atom, power in monomial:
        ends = [None if end is None else constant(end) for end in _of_atom(context, atom, varying)]
        values = {end for end in ends if end is not None}
        if None in ends or power < 0:
            return ZERO if all(power % 2 == 0 for _, power in monomial) else None, None
        values |= {Fraction(0)} if min(values) < 0 < max(values) else set()
        products = {product * value**power for product in products for value in values}
    return monomial_term((), min(products)), monomial_term((), max(products))


def _of_atom(context: Context, atom: Term, varying: Set[Var]) -> Limits:
    stated = _stated(context, atom, varying)
    if head(atom) == "ite" and operands(atom)[1:] == (ONE, ZERO):
        return ZERO, ONE
    if isinstance(atom, Bind) and atom.kind in ("sum", "expect", "sup") and None in stated:
        inside, variable = context.enter(atom.variable, atom.domain)
        ends = limits(inside, open_body(atom, variable), varying if atom.kind == "sum" else {*varying, variable})
        low, high = (end and (bind("sum", variable, atom.domain, end) if atom.kind == "sum" else end) for end in ends)
        return stated[0] or low, stated[1] or high
    if head(atom) == "sqrt" and None in stated:
        high = limits(context, operands(atom)[0], varying)[1]
        return stated[0] or ZERO, stated[1] or (high and app("sqrt", high))
    return stated


def _stated(context: Context, term: Term, varying: Set[Var]) -> Limits:
    """The bounds that instances of the hypotheses give for this very term."""
    grounding = Grounding(context, le(term, term), limit=60)
    for _ in range(3):
        grounding.grow()
    lows: list[Term] = []
    highs: list[Term] = []
    for prop in (t for fact in grounding.facts for t in subterms(_conclusion(fact.prop)) if not t.loose):
        first, second = (*operands(prop), term, term)[:2]
        if head(prop) in ("le", "lt"):
            lows += [first] * (second == term) + [app("neg", second)] * (first == app("abs", term))
            highs += [second] * (first in (term, app("abs", term)))
        elif head(prop) == "in" and first == term and head(second) == "literal":
            members = sorted(operands(second), key=lambda member: constant(member) or 0)
            lows, highs = [*lows, members[0]], [*highs, members[-1]]
    low, high = (next((end for end in ends if end.free.isdisjoint(varying)), None) for ends in (lows, highs))
    return low, high


def _conclusion(prop: Term) -> Term:
    while head(prop) == "implies":
        prop = operands(prop)[1]
    return prop
