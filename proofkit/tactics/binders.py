"""How the normal form treats sums, expectations, products and suprema.

Constants leave a binder, an expectation goes inside a sum, binders that commute are sorted, and an
expectation over an independent sample comes down to the coordinates that it reads.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, detach, equalities, need, rewrite, right, schema
from proofkit.tactics.matching import instance_for
from proofkit.tactics.polynomial import (
    Monomial,
    Polynomial,
    content,
    expand,
    group,
    monomial_term,
    rank,
    scale,
    sum_of,
    term_of,
    times,
    total,
    without,
)
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import establish, ring, side
from proofkit.terms import App, Bind, Term, Var, app, bind, open_body, opened, subterms
from proofkit.terms.build import ONE, ZERO, add, eq, head, le, mul, neg, negate, operands, sub
from proofkit.terms.constants import constant

Normalizer = Callable[[Context, Term], Fact]

LINEAR = {"sum": "S", "expect": "D"}  # what the laws of each call its domain
SIGNS = app("product", bind("lambda", Var("i"), None, App("rademacher")))
_LONGEST = 40  # a sum or product between numerals is written out if it has no more terms than this


@dataclass(frozen=True)
class _Opened:
    """A binder whose domain and body are in normal form."""

    outside: Context
    inside: Context
    term: Bind
    domain: Term
    variable: Var
    body: Term
    normalize: Normalizer

    def function(self, body: Term) -> Term:
        return bind("lambda", self.variable, None, body)

    def under(self, *bodies: Fact) -> Fact:
        domains = kernel.reflexive(self.domain)
        return kernel.congruent_under(self.term.kind, self.variable, domains, equalities(*bodies))

    def varies(self, term: Term) -> bool:
        return self.variable in term.free


def rearrangements(context: Context, term: Bind, normalize: Normalizer, by_law: Iterator[Fact]) -> Iterator[Fact]:
    """Equations that take the binder nearer its normal form, of which the caller uses the first."""
    if term.domain is None:
        yield from by_law
        return
    inside, variable = context.enter(term.variable, term.domain)
    it = _Opened(context, inside, term, term.domain, variable, open_body(term, variable), normalize)
    before, after = _STAGES.get(term.kind, ((), ()))
    yield from _applying(before, it)
    yield from by_law
    yield from _applying(after, it)


def _applying(stages: tuple[Callable[[_Opened], Fact | None], ...], it: _Opened) -> Iterator[Fact]:
    for stage in stages:
        try:
            fact = stage(it)
        except StuckError:
            continue
        if fact is not None:
            yield fact


def lift(term: Term, kind: str, domain: Term, variable: Var, alone: bool = False) -> tuple[list[Term], Polynomial]:
    """Write a polynomial as one binder plus a rest. Returns the parts of the binder's body, and the rest.

    With `alone`, a term in which the binder is not the only one of its kind goes to the rest.
    """
    pieces, rest = [], {}
    for monomial, number in expand(term).items():
        binders = (atom for atom, power in monomial if power == 1 and isinstance(atom, Bind))
        binder = next((each for each in binders if (each.kind, each.domain) == (kind, domain)), None)
        body = None if binder is None else open_body(binder, variable)
        if binder is None:
            binder, body = _under_sum(monomial, kind, domain, variable)
        others = (t for atom, _ in monomial if alone and atom != binder for t in subterms(atom) if head(t) == kind)
        if binder is None or body is None or any(others):
            rest[monomial] = number
        else:
            factor = monomial_term(without(monomial, (binder, 1)), number)
            pieces.append(body if factor == ONE else mul(factor, body))
    return pieces, rest


def _under_sum(monomial: Monomial, kind: str, domain: Term, variable: Var) -> tuple[Bind | None, Term | None]:
    """A factor Σ E f, and the Σ f of which it is the expectation. Likewise with a second Σ for E."""
    for atom, power in monomial:
        if power > 0 and isinstance(atom, Bind) and atom.kind == "sum":
            index, body = opened(atom)
            pieces, rest = lift(body, kind, domain, variable)
            if pieces and (kind == "expect" or not rest):
                return atom, bind("sum", index, atom.domain, sum_of([*pieces, *[term_of(rest)] * bool(rest)]))
    return None, None


def _separate(it: _Opened) -> Fact:
    """Split each exponential in the body into a factor that varies and one that does not."""
    equations = {}
    for atom in {atom for monomial in expand(it.body) for atom, _ in monomial if head(atom) == "exp"}:
        argument = operands(atom)[0]
        fixed = group(expand(argument), it.varies).get((), {})
        if fixed and it.varies(atom):
            x, y = term_of(fixed), term_of(total([expand(argument), scale(fixed, -1)]))
            parts = kernel.congruent("exp", [ring(it.inside, argument, add(x, y))])
            equations[atom] = equalities(parts, establish(it.inside, "exp_add", x=x, y=y))
    return rewrite(it.body, equations)


def _linearity(it: _Opened) -> Fact | None:
    separated = _separate(it)
    groups = group(expand(right(separated)), it.varies)
    if not groups or list(groups.values()) == [{(): 1}]:
        return None
    kind, domain = it.term.kind, {LINEAR[it.term.kind]: it.domain}
    body: Term = ZERO
    fact = kernel.reflexive(bind(kind, it.variable, it.domain, body))
    for monomial, coefficient in groups.items():
        c, f = term_of(coefficient), monomial_term(monomial)
        step = establish(it.outside, f"{kind}_linear", c=c, f=it.function(f), g=it.function(body), **domain)
        fact = equalities(step, kernel.congruent("add", [kernel.reflexive(operands(right(step))[0]), fact]))
        body = add(mul(c, f), body)
    return equalities(it.under(separated, ring(it.inside, right(separated), body)), fact)


def _constant_expectation(it: _Opened) -> Fact | None:
    return None if it.varies(it.body) else establish(it.outside, "expect_constant", c=it.body, D=it.domain)


def _last_index(it: _Opened) -> Fact | None:
    """Take off the last term where the upper limit is n + 1 or the like, or both limits are numerals."""
    if head(it.domain) != "range":
        return None
    low, high = operands(it.domain)
    length = constant(term_of(expand(sub(high, low))))
    beyond = expand(high).get((), 0) if high.free else 0
    if length is None and -_LONGEST < beyond < 0 and it.term.kind == "sum":
        return _one_more_index(it, low, term_of(expand(add(high, ONE))))
    if not (0 <= length < _LONGEST if length is not None else 0 < beyond < _LONGEST):
        return None
    law = "sum_last" if it.term.kind == "sum" else "product_last"
    return establish(it.outside, law, a=low, b=high, f=it.function(it.body))


def _one_more_index(it: _Opened, low: Term, high: Term) -> Fact | None:
    """A sum up to n − 1 is the sum up to n less its last term, if that term is defined."""
    if not all(side(it.outside, condition) for condition in kernel.definedness(open_body(it.term, high))):
        return None
    step = establish(it.outside, "sum_all_but_last", a=low, b=high, f=it.function(it.body))
    limit = it.normalize(it.outside, app("range", low, sub(high, ONE)))
    return equalities(kernel.symmetric(rewrite(kernel.sides(step)[0], {kernel.sides(limit)[0]: limit})), step)


def _order(binder: Bind) -> tuple[object, ...]:
    return binder.kind == "expect", rank(binder.domain or ZERO)


def _exchange(it: _Opened) -> Fact | None:
    """Bring outside an inner binder that comes first in the order: sums, then expectations, each by domain."""
    for monomial in expand(it.body):
        for inner, power in monomial:
            if not isinstance(inner, Bind) or inner.kind not in LINEAR or power < 0 or inner.domain is None:
                continue
            if it.varies(inner.domain) or _order(inner) >= _order(it.term):
                continue
            _, y = it.inside.enter(inner.variable, inner.domain)
            body, pushed = open_body(inner, y), kernel.reflexive(it.body)
            if inner != it.body:
                c, domain = monomial_term(without(monomial, (inner, 1))), {LINEAR[inner.kind]: inner.domain}
                scaled = establish(it.inside, f"{inner.kind}_scale", c=c, f=bind("lambda", y, None, body), **domain)
                body = mul(c, body)
                pushed = equalities(ring(it.inside, it.body, right(scaled)), kernel.symmetric(scaled))
            law, outer_name, inner_name = _EXCHANGES[it.term.kind, inner.kind]
            f = it.function(bind("lambda", y, None, body))
            swap = establish(it.outside, law, f=f, **{outer_name: it.domain, inner_name: inner.domain})
            return equalities(it.under(pushed), swap)
    return None


_EXCHANGES = {
    ("sum", "sum"): ("sum_swap", "S", "T"),
    ("expect", "sum"): ("expect_sum", "D", "S"),
    ("expect", "expect"): ("fubini", "D", "Q"),
}


def _coordinate(it: _Opened) -> Fact | None:
    """Integrate first over an entry of the sample, if every other entry that is read is surely a different one."""
    for index in _indices_read(it):
        laws = operands(it.domain)[0]
        step = establish(it.outside, "expect_coordinate", D=laws, f=it.function(it.body), k=index)
        outer = right(step)
        if isinstance(outer, Bind):
            simpler = it.normalize(it.inside, open_body(outer, it.variable))
            if not any(head(t) == "update" and operands(t)[0] == it.variable for t in subterms(right(simpler))):
                return equalities(step, it.under(simpler))
    return None


def _two_coordinates(it: _Opened) -> Fact | None:
    """Entries i and j of a sample are either one entry or independent."""
    indices = _indices_read(it)
    if len(indices) != 2 or not isinstance(indices[1], Var):
        return None
    equal = eq(indices[1], indices[0])
    if side(it.outside, negate(equal)) or any(fact.prop == equal for fact in it.outside.facts):
        return None
    renamed = rewrite(it.term, {indices[1]: kernel.assume(equal)})
    together = equalities(renamed, it.normalize(it.outside, right(renamed)))
    apart = it.normalize(it.outside.assume(negate(equal)), it.term)
    if any(t == it.domain for t in subterms(right(apart))):
        return None
    rule = schema(r"p \implies x = a; \neg p \implies x = b", r"x = b + \mathbb{1}[p] \cdot (a - b)")
    instance = rule.at(p=equal, x=it.term, a=right(together), b=right(apart))
    return chain(instance, kernel.discharge(equal, together), kernel.discharge(negate(equal), apart))


def _indices_read(it: _Opened) -> list[Term]:
    if head(it.domain) != "product":
        return []
    entries = [t for t in subterms(it.body) if head(t) == "apply" and operands(t)[0] == it.variable and not t.loose]
    return sorted({index for entry in entries if not it.varies(index := operands(entry)[1])}, key=rank)


def _single_term(it: _Opened) -> Fact | None:
    """Σ_j 1[j = i] f(j) = f(i)"""
    for monomial in expand(it.body):
        for atom, power in monomial:
            match atom:
                case App("ite", (App("eq", (j, i)), one, zero)) if (j, one, zero, power) == (it.variable, ONE, ZERO, 1):
                    rest = monomial_term(without(monomial, (atom, 1)))
                    step = establish(it.outside, "sum_at", S=it.domain, y=i, f=it.function(rest))
                    return equalities(it.under(ring(it.inside, it.body, mul(atom, rest))), step)
    return None


def _exponential_of_sum(it: _Opened) -> Fact | None:
    """E e^{Σ f_i(x_i)} is a product, in whatever way the normal form has spread the sum."""
    if head(it.domain) != "product" or head(it.body) != "exp":
        return None
    exponent = operands(it.body)[0]
    first = next((a for monomial in expand(exponent) for a, _ in monomial if head(a) == "sum" and it.varies(a)), None)
    if not isinstance(first, Bind) or first.domain is None:
        return None
    _, index = it.inside.enter(first.variable, first.domain)
    pieces, rest = lift(exponent, "sum", first.domain, index)
    spread = it.normalize(it.inside, bind("sum", index, first.domain, sum_of(pieces)))
    if rest or right(spread) != exponent:
        return None
    gathered = it.under(kernel.congruent("exp", [kernel.symmetric(spread)]))
    rule = it.outside.laws["expect_exp_sum"]
    instance = need(instance_for(rule, operands(rule.conclusion)[0], right(gathered)))
    return equalities(gathered, detach(instance, len(rule.premises), lambda premise: side(it.outside, premise)))


def _flipped(it: _Opened) -> Fact | None:
    """E sup(−Σ σ f) = E sup(Σ σ f)"""
    if it.domain != SIGNS or not isinstance(it.body, Bind) or it.body.kind != "sup":
        return None
    terms = expand(opened(it.body)[1])
    sums = [atom for monomial in terms for atom, _ in monomial if isinstance(atom, Bind) and it.varies(atom)]
    if not sums or any(number > 0 for number in terms.values()) or head(sums[0].domain or ZERO) != "range":
        return None
    n, minus = operands(sums[0].domain or ZERO)[1], bind("lambda", Var("i"), None, neg(ONE))
    flip = establish(it.outside, "sign_flip", n=n, y=minus, f=it.function(it.body))
    if not isinstance(flipped := right(flip), Bind):
        return None
    simpler = it.normalize(it.inside, open_body(flipped, it.variable))
    return equalities(flip, it.under(simpler)) if right(simpler).size < it.body.size else None


def _affine_supremum(it: _Opened) -> Fact | None:
    """sup(c f + d) = c sup f + d, for the largest common factor c whose sign is known."""
    if it.domain.type.name != "set":
        return None
    polynomial = expand(it.body)
    fixed = group(polynomial, it.varies).get((), {})
    varying = total([polynomial, scale(fixed, -1)])
    if not varying:
        return establish(it.outside, "sup_constant", c=it.body, S=it.domain)
    _, common = content(varying)
    factor: Polynomial = {(): Fraction(1)}
    for atom, power in common:
        signs = (sign for sign in (1, -1) if side(it.outside, le(ZERO, monomial_term(((atom, 1),), Fraction(sign)))))
        if not it.varies(atom) and (sign := next(signs, None)):
            factor = times(factor, {((atom, power),): Fraction(sign) ** power})
    ((monomial, number),) = factor.items()
    scaled = times(varying, {without((), *monomial): 1 / number})
    size = abs(content(scaled)[0])
    if not fixed and not monomial and size == 1:
        return None
    c, f, d = monomial_term(monomial, number * size), term_of(scale(scaled, 1 / size)), term_of(fixed)
    step = establish(it.outside, "sup_affine", c=c, d=d, f=it.function(f), S=it.domain)
    return equalities(it.under(ring(it.inside, it.body, add(mul(c, f), d))), step)


# What is tried before the laws with the role "simplify", and what after them.
_STAGES: dict[str, tuple[tuple[Callable[[_Opened], Fact | None], ...], ...]] = {
    "sum": ((_linearity,), (_single_term, _last_index, _exchange)),
    "expect": (
        (_constant_expectation, _linearity),
        (_coordinate, _two_coordinates, _exponential_of_sum, _exchange, _flipped),
    ),
    "prod": ((), (_last_index,)),
    "sup": ((_affine_supremum,), ()),
}
