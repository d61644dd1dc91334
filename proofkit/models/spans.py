"""Read off the ranges from which numbers are worth drawing. Nothing here bears on what is reported."""

from collections import defaultdict
from collections.abc import Sequence

from flint import fmpq

from proofkit.models.model import Span
from proofkit.terms import REAL, App, Bind, Bound, Term, Var, subterms
from proofkit.terms.build import spine
from proofkit.terms.constants import constant


def number(term: Term) -> fmpq | None:
    value = constant(term)
    return None if value is None else fmpq(value.numerator, value.denominator)


def spans_of(hypotheses: Sequence[Term], claim: Term) -> defaultdict[Var, Span]:
    """For each variable, the range of the numbers in it: its value, entries, members or outcomes."""
    spans: defaultdict[Var, Span] = defaultdict(Span)
    for hypothesis in hypotheses:
        _narrow(spans, hypothesis, [])
    for term in (part for whole in (*hypotheses, claim) for part in subterms(whole)):
        if isinstance(term, App) and term.op in ("range", "power"):
            for variable in term.free:
                spans[variable].counts = variable.type == REAL
    return spans


def _narrow(spans: defaultdict[Var, Span], prop: Term, domains: list[Term | None]) -> None:
    def span(term: Term) -> Span:
        owner = _owner(term, domains)
        return Span() if owner is None else spans[owner]

    match prop:
        case Bind("forall", domain, App("implies", (_, body))) if prop.form.style == "index":
            _narrow(spans, body, [*domains, domain])
        case Bind("forall", domain, body):
            _narrow(spans, body, [*domains, domain])
        case App("and", args):
            for arg in args:
                _narrow(spans, arg, domains)
        case App("integer", (term,)):
            span(term).whole = True
        case App("in", (term, App("literal", members))) if None not in (options := [number(m) for m in members]):
            span(term).options = tuple(option for option in options if option is not None)
        case App("le" | "lt" as op, (App("abs", (term,)), high)) if (bound := number(high)) is not None:
            _above(span(term), -bound, op == "lt")
            _below(span(term), bound, op == "lt")
        case App("le" | "lt" as op, (low, term)) if (bound := number(low)) is not None:
            _above(span(term), bound, op == "lt")
        case App("le" | "lt" as op, (term, high)) if (bound := number(high)) is not None:
            _below(span(term), bound, op == "lt")


def _above(span: Span, bound: fmpq, strict: bool) -> None:
    if span.low is None or bound > span.low or (bound == span.low and strict):
        span.low, span.low_open = bound, strict


def _below(span: Span, bound: fmpq, strict: bool) -> None:
    if span.high is None or bound < span.high or (bound == span.high and strict):
        span.high, span.high_open = bound, strict


def _owner(term: Term, domains: list[Term | None]) -> Var | None:
    """The variable of which `term` is a typical number."""
    head, arguments = spine(term)
    if not all(argument.loose for argument in arguments):
        return None
    if isinstance(head, Bound):
        domain = domains[-1 - head.index]
        head = next(iter(domain.free)) if domain is not None and len(domain.free) == 1 else head
        return head if isinstance(head, Var) and head.type != REAL else None
    return head if isinstance(head, Var) else None
