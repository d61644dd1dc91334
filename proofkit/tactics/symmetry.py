"""Symmetries: random signs can be flipped, a sample swapped with its ghost, a sum run backwards or transposed."""

from collections.abc import Iterator
from contextlib import suppress

from proofkit.kernel import Fact
from proofkit.tactics.binders import SIGNS
from proofkit.tactics.context import Context
from proofkit.tactics.derived import function_of
from proofkit.tactics.polynomial import expand
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import establish
from proofkit.terms import REAL, VECTOR, Bind, Term, Var, bind, fresh, opened, subterms
from proofkit.terms.build import ONE, call, head, neg, operands

_EXCHANGES = {"sum": ("sum_swap", "ST"), "expect": ("fubini", "DQ")}
_INDEX = fresh(Var("i"))


def symmetries(context: Context, term: Term, goal: Term) -> Iterator[Fact]:
    """Equations `term = …`. The goal suggests the length of the sample and the signs to try."""
    if isinstance(term, Bind) and term.kind == "sum" and term.domain and head(term.domain) == "range":
        index, body = opened(term)
        subscripts = (operands(t)[1] for t in subterms(body) if head(t) == "apply" and t.type == REAL and not t.loose)
        with suppress(StuckError):
            if any(each.type == REAL and expand(each).get(((index, 1),)) == -1 for each in subscripts):
                a, b = operands(term.domain)
                yield establish(context, "sum_reversed", a=a, b=b, f=function_of(term))
    with suppress(StuckError):
        yield _transposed(context, term)
    if not isinstance(term, Bind) or term.kind != "expect" or term.domain is None or head(term.domain) != "product":
        return
    parts = [part for part in subterms(goal) if not part.loose]
    lengths = dict.fromkeys(operands(t)[1] for t in parts if head(t) == "range" and operands(t)[0] == ONE)
    x, body = opened(term)
    signed = any(outer.domain == SIGNS and outer.variable in term.free for outer in context.lineage())
    lacks_signs = SIGNS in parts and not signed and SIGNS not in subterms(term)
    for n in lengths:
        if term.domain == SIGNS:
            for y in _sign_patterns(parts):
                with suppress(StuckError):
                    yield establish(context, "sign_flip", n=n, y=y, f=bind("lambda", x, None, body))
        elif isinstance(body, Bind) and (body.kind, body.domain) == ("expect", term.domain) and lacks_signs:
            ghost, inner = opened(body)
            f = bind("lambda", x, None, bind("lambda", ghost, None, inner))
            with suppress(StuckError):
                yield establish(context, "ghost_swap", n=n, D=operands(term.domain)[0], f=f)


def _transposed(context: Context, term: Term) -> Fact:
    """Two binders over one domain in the other order. The normal form only sorts those that differ."""
    if not isinstance(term, Bind) or term.kind not in _EXCHANGES or term.domain is None:
        raise StuckError
    x, inner = opened(term)
    if not isinstance(inner, Bind) or (inner.kind, inner.domain) != (term.kind, term.domain):
        raise StuckError
    law, names = _EXCHANGES[term.kind]
    return establish(context, law, f=bind("lambda", x, None, function_of(inner)), **dict.fromkeys(names, term.domain))


def _sign_patterns(parts: list[Term]) -> Iterator[Term]:
    yield bind("lambda", _INDEX, None, neg(ONE))
    for vector in dict.fromkeys(part for part in parts if part.type == VECTOR and isinstance(part, Var)):
        yield vector
        yield bind("lambda", _INDEX, None, neg(call(vector, _INDEX)))
