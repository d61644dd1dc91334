"""Equality of rational functions, checked with FLINT's exact polynomials."""

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from proofkit.errors import KernelError
from proofkit.kernel.facts import Fact, conclude, standalone
from proofkit.terms import REAL, App, Term
from proofkit.terms.build import ZERO, eq, ne, operands
from proofkit.terms.constants import constant, degree, is_arithmetic

_MAX_TERMS = 200_000
_Ratio = tuple[fmpq_mpoly, fmpq_mpoly]


def field(left: Term, right: Term) -> Fact:
    """d₁ ≠ 0, d₂ ≠ 0, … ⊢ left = right, where the d are all that either side divides by.

    Whatever is not built from numbers by + − × ÷ and whole powers counts as an unknown.
    """
    standalone(left, right)
    if left.type != REAL or right.type != REAL:
        raise KernelError("field equality is about numbers")
    unknowns = list(dict.fromkeys([*_unknowns(left), *_unknowns(right)]))
    ring = fmpq_mpoly_ctx.get(("x", max(len(unknowns), 1)), "lex")
    generators = dict(zip(unknowns, ring.gens(), strict=False))
    one = ring.constant(1)
    divisors: list[Term] = []

    def inverse(term: Term) -> _Ratio:
        top, bottom = ratio(term)
        if top.is_zero():
            raise KernelError(f"{term!r} is zero, and is divided by")
        if constant(term) is None:
            divisors.append(term)
        return bottom, top

    def ratio(term: Term) -> _Ratio:
        if (value := constant(term)) is not None:
            return ring.constant(fmpq(value.numerator, value.denominator)), one
        if not isinstance(term, App) or term in generators:
            return generators[term], one
        if term.op == "pow":
            power = degree(term.args[1]) or 0
            a, b = inverse(term.args[0]) if power < 0 else ratio(term.args[0])
            top, bottom = one, one
            for _ in range(abs(power)):
                top, bottom = _times(top, a), _times(bottom, b)
            return top, bottom
        a, b = ratio(term.args[0])
        if term.op == "neg":
            return -a, b
        c, d = inverse(term.args[1]) if term.op == "div" else ratio(term.args[1])
        if term.op in ("mul", "div"):
            return _times(a, c), _times(b, d)
        c = c if term.op == "add" else -c
        return (a + c, b) if b == d else (_times(a, d) + _times(c, b), _times(b, d))

    (a, b), (c, d) = ratio(left), ratio(right)
    if _times(a, d) != _times(c, b):
        raise KernelError(f"{left!r} and {right!r} differ as rational functions")
    return conclude(eq(left, right), hyps=[ne(divisor, ZERO) for divisor in divisors])


def _unknowns(term: Term) -> list[Term]:
    if constant(term) is not None:
        return []
    return [unknown for arg in operands(term) for unknown in _unknowns(arg)] if is_arithmetic(term) else [term]


def _times(a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
    if len(a) * len(b) > _MAX_TERMS:
        raise KernelError("the polynomials are too large to multiply out")
    return a * b
