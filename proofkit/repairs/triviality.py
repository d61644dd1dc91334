"""Candidates that are true for an idle reason, and so repair nothing."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from proofkit.repairs.numbers import close
from proofkit.repairs.samples import Samples, measure, sides
from proofkit.terms import App, Bind, Num, Term, mentions, subterms
from proofkit.terms.build import ONE, ZERO, sub

_Values = Sequence[tuple[float, float]]
_FEWEST = 6  # points from which to tell that something is constant


def is_clumsy(old: Term, new: Term) -> bool:
    """Whether the new goal has gained a part that does nothing, or has lost all of its letters."""
    before, after = (
        sum(_is_idle(part) for side in sides(goal) or [goal] for part in subterms(side)) for goal in (old, new)
    )
    return after > before or bool(old.free and not new.free)


def repeats_itself(goal: Term) -> bool:
    both = sides(goal)
    return both is not None and _shape(both[0]) == _shape(both[1])


def is_trivial(old: Term, new: Term, values: _Values, old_values: _Values) -> bool:
    """`values` are those of the new goal's two sides at some points, and `old_values` those of the old one's."""
    before, after = sides(old), sides(new)
    if before is None or after is None:
        return False
    if set(before) == set(after) or min(len(values), len(old_values)) < (_FEWEST if old.free else 1):
        return False
    varying, was_varying = _varying(values), _varying(old_values)
    if isinstance(new, App) and new.op != "eq":
        # Nothing is said by sides that lie apart, as a probability and something above 1 do.
        is_apart = any(all(a <= middle <= b for a, b in values) for middle in (0, 1))
        return varying < was_varying or (is_apart and all(side.free for side in after))
    # A side may turn out to be a number, but not through a change that makes its letters cancel.
    return varying < was_varying and any(side.free and side not in before for side in after)


def has_empty_range(old: Term, new: Term, samples: Samples) -> bool:
    """Whether a range that is new holds one number at most."""
    for part in set(subterms(new)).difference(subterms(old)):
        if isinstance(part, App) and part.op == "range" and not part.loose:
            length = measure(sub(part.args[1], part.args[0]))
            if not any(length(point) > 0 for point in samples.points):
                return True
    return False


def _varying(values: _Values) -> int:
    """How many of the two sides are not constant."""
    return sum(not all(close(x, side[0]) for x in side) for side in zip(*values, strict=True))


def _is_idle(term: Term) -> bool:
    """As `x - x`, `x^1` and a sum whose index is not used."""
    match term:
        case App("add" | "sub"):
            signed = set(_summands(term, 1))
            return any((part, -sign) in signed for part, sign in signed)
        case App("sqrt", (App("pow", (_, Num(power))),)):
            return power == 2
        case App("div" | "le" | "lt" | "eq" | "min" | "max", (a, b)):
            return a == b or (term.op == "div" and (b == ONE or a == ZERO))
        case App("pow", (base, power)):
            return power in (ZERO, ONE) or base == ONE
        case App("mul", (a, b)):
            return ZERO in (a, b)
        case Bind("sum" | "prod" | "sup" | "expect", _, body):
            return not mentions(body)
    return False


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
