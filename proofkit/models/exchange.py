"""Expectations over an iid sample whose order does not matter. They need one term for each histogram, not sequence."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from proofkit.models.model import Model
from proofkit.models.reals import Real
from proofkit.models.truth import Exhausted
from proofkit.models.values import Finite, Function
from proofkit.terms import App, Bind, Bound, Term, mentions, parts

_UNORDERED = ("sum", "prod", "sup", "forall", "exists")


def sample_indices(expectation: Bind) -> Term | None:
    """The range of indices, if the body sees the sample only through binders over it that treat all entries alike."""
    match expectation.domain:
        case App("product", (Bind(_, None, law),)) if not mentions(law):
            ranges = set(_ranges(expectation.body, 0))
            return ranges.pop() if len(ranges) == 1 else None
    return None


def _ranges(term: Term, sample: int, indices: tuple[tuple[int, Term], ...] = ()) -> Iterator[Term | None]:
    """For each use of the sample, the range of its index, or None if the use could tell the order."""
    match term:
        case _ if not mentions(term, sample):
            return
        case Bound():
            yield None
        case App("apply", (Bound(used), Bound(index))) if used == sample:
            yield dict(indices).get(sample - index)
        case Bind(kind, domain, body):
            if domain is not None:
                yield from _ranges(domain, sample, indices)
            fixed = isinstance(domain, App) and domain.op == "range" and not domain.loose
            if domain is not None and fixed and kind in _UNORDERED and _only_indexes(body, sample + 1, 0):
                indices = (*indices, (sample + 1, domain))
            yield from _ranges(body, sample + 1, indices)
        case _:
            for part in parts(term):
                yield from _ranges(part, sample, indices)


def _only_indexes(term: Term, sample: int, index: int) -> bool:
    """Whether the index does nothing but pick an entry of the sample."""
    match term:
        case App("apply", (Bound(used), Bound(at))) if (used, at) == (sample, index):
            return True
        case Bound(used):
            return used != index
        case Bind(_, domain, body):
            outside = domain is None or _only_indexes(domain, sample, index)
            return outside and _only_indexes(body, sample + 1, index + 1)
    return all(_only_indexes(part, sample, index) for part in parts(term))


def histograms(model: Model, law: Finite, indices: Sequence[int]) -> Iterator[tuple[Function, Real]]:
    """One sample for each histogram, with the probability of all that share it."""
    length, kinds = len(indices), len(law.outcomes)
    count, fuel = math.comb(length + kinds - 1, length), model.fuel
    for done, picks in enumerate(combinations_with_replacement(range(kinds), length)):
        if done == 2 and (fuel - model.fuel) * (count - done) > model.fuel:  # it would run out of work anyway
            raise Exhausted
        fuel = model.fuel
        model.spend(30 + length)
        weight: Real = 1
        left = length
        for kind, times in Counter(picks).items():
            weight = weight * math.comb(left, times) * math.prod([law.weights[kind]] * times)
            left -= times
        yield dict(zip(indices, (law.outcomes[kind] for kind in picks), strict=True)).__getitem__, weight
