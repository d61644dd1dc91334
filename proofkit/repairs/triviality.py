"""Candidates that are true for an idle reason, and so repair nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from proofkit.repairs.samples import sides
from proofkit.terms import App, Bind, Num, Term

_Values = Sequence[tuple[float, float]]


def is_trivial(old: Term, new: Term, values: _Values, old_values: _Values) -> bool:
    """`values` are those of the new goal's two sides at some points, and `old_values` those of the old one's."""
    if (compared := sides(new)) is None:
        return False
    if _shape(compared[0]) == _shape(compared[1]):
        return True
    if old.free and not new.free:
        return True
    if _is_constant(values) and not _is_constant(old_values):
        return True
    # A bound by something of the other sign says nothing, unless the step was about a sign.
    return _signs_differ(values) and not _signs_differ([(b, a) for a, b in old_values])


def _is_constant(values: _Values) -> bool:
    return len({(round(a, 9), round(b, 9)) for a, b in values}) == 1


def _signs_differ(values: _Values) -> bool:
    return all(a <= 0 <= b for a, b in values) and any(a < 0 < b for a, b in values)


def _shape(term: Term) -> Hashable:
    """The same for terms that differ only in the order of sums and products, or as `x x` does from `x^2`."""
    match term:
        case App("add" | "sub" | "neg"):
            counts: Counter[Hashable] = Counter()
            for part, sign in _summands(term, 1):
                counts[_shape(part)] += sign
            return _collected("add", counts)
        case App("mul") | App("pow") if (factors := list(_factors(term))) != [(term, 1)]:
            powers: Counter[Hashable] = Counter()
            for part, power in factors:
                powers[_shape(part)] += power
            return _collected("mul", powers)
        case App(op, args):
            return op, *map(_shape, args)
        case Bind(kind, domain, body):
            return kind, domain, _shape(body)
    return term


def _collected(op: str, counts: Counter[Hashable]) -> Hashable:
    kept = {part: count for part, count in counts.items() if count}
    return next(iter(kept)) if list(kept.values()) == [1] else (op, frozenset(kept.items()))


def _summands(term: Term, sign: int) -> Iterator[tuple[Term, int]]:
    match term:
        case App("add" | "sub" as op, (a, b)):
            yield from (*_summands(a, sign), *_summands(b, sign if op == "add" else -sign))
        case App("neg", (a,)):
            yield from _summands(a, -sign)
        case _:
            yield term, sign


def _factors(term: Term) -> Iterator[tuple[Term, int]]:
    match term:
        case App("mul", (a, b)):
            yield from (*_factors(a), *_factors(b))
        case App("pow", (base, Num(power))) if power.denominator == 1:
            yield base, int(power)
        case _:
            yield term, 1
