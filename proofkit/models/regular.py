"""Large models made of a few cells.

Bounds in learning theory are tight on regular arrays: disjoint events, copies of one variable, an orthonormal basis,
the whole cube of signs. Entries drawn one by one never fall into such a pattern. Here each array takes two values in
a pattern, and most sizes follow one scale, so that a step of the search moves a whole array or grows the whole model.
"""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import NamedTuple

from flint import fmpq

from proofkit.models import reals
from proofkit.models.model import Address, Cell, Indexing, Leaf, Model, Node, Span
from proofkit.models.reals import Real
from proofkit.models.sampling import Sampler
from proofkit.models.truth import Exhausted
from proofkit.terms import Var

Pattern = Callable[[Sequence[int]], bool]  # whether the entry at these coordinates takes the special value


class _Theme(NamedTuple):
    """A pattern for arrays with several indices, and the sizes at which it shows, as functions of the scale."""

    pattern: Pattern
    members: Callable[[int], int]  # of a set
    points: Callable[[int], int]  # of a carrier or a law
    scales: Sequence[int] = (2, 3, 3, 4, 4, 5, 6, 8, 12, 16, 25, 40, 100)


def _power(k: int) -> int:
    return 1 << min(k, 6)


_BASIS = _Theme(lambda at: at[0] == at[-1], lambda k: k, lambda k: k)  # or disjoint events
_COPIES = _Theme(lambda at: at[-1] == 0, lambda k: 2, lambda k: 2)  # of one variable or vector
_SUBSETS = _Theme(lambda at: at[0] >> at[-1] & 1 == 1, _power, lambda k: k, (2, 3, 3, 4))
_BITS = _Theme(lambda at: at[-1] >> at[0] & 1 == 1, lambda k: k, _power, (2, 3, 3, 4, 5))  # independent events
_THRESHOLDS = _Theme(lambda at: at[0] <= at[-1], lambda k: k + 1, lambda k: k + 1)
_THEMES = (_BASIS, _BASIS, _BASIS, _COPIES, _COPIES, _COPIES, _SUBSETS, _SUBSETS, _BITS, _THRESHOLDS)
_OF_ONE_INDEX: Sequence[Pattern | None] = (*[lambda at: False, lambda at: at[0] == 0] * 2, None)
_SCALE = Span("scale", low=fmpq(1), high=fmpq(300), whole=True, counts=True)


class _Derived:
    def __init__(self, get: Callable[[], Real]) -> None:
        self.get = self.count = get


class RegularModel(Model):
    def __init__(self, sampler: Sampler, random: Random, make: Callable[[Model, Var], Node], plan: Indexing) -> None:
        super().__init__(self._fill, make, plan)
        self._sampler, self._random = sampler, random
        self._theme = random.choice(_THEMES)
        self._scale = Cell(self, _SCALE)
        self._arrays: dict[Hashable, Callable[[Sequence[int]], Leaf]] = {}

    def _fill(self, span: Span) -> fmpq:
        if span is _SCALE:
            return fmpq(self._random.choice(self._theme.scales))
        if span.role == "present" or (span.counts and span.allows(reals.ONE) and self._random.random() < 0.5):
            return reals.ONE
        return self._sampler.fresh(span)

    def _usual_theme(self) -> _Theme:
        return self._theme if self._random.random() < 0.85 else self._random.choice(_THEMES)

    def leaf(self, span: Span, array: Hashable = None, address: Address = ()) -> Leaf:
        if span.role == "size":
            theme = self._usual_theme()
            size = theme.members if array == "set" else theme.points
            return _Derived(lambda: size(self._scale.count()))
        if not address and span.counts and self._random.random() < 0.65:
            return self._scale
        at = [k for k in address if type(k) is int and k >= 0]
        if not at or len(at) < len(address):
            return Cell(self, span)
        if span.role == "choice":
            return _Derived(lambda: at[-1])
        key = span, array, len(at)
        if key not in self._arrays:
            self._arrays[key] = self._array(span, len(at))
        return self._arrays[key](at)

    def _array(self, span: Span, indices: int) -> Callable[[Sequence[int]], Leaf]:
        pattern = self._usual_theme().pattern if indices > 1 else self._random.choice(_OF_ONE_INDEX)
        usual, special = Cell(self, span), Cell(self, span)
        if pattern is None and not span.options:  # a geometric sequence
            return lambda at: _Derived(lambda: self._geometric(usual, special, at[0]))
        if span.role != "weight" and self._random.random() < 0.85:
            usual.value, special.value = (value + 0 for value in self._extremes(span))
        elif span.role == "weight" and self._random.random() < 0.5:
            special.value = usual.value + 0
        return lambda at: special if pattern and pattern(at) else usual

    def _geometric(self, first: Cell, ratio: Cell, steps: int) -> Real:
        self.spend(10)
        value = first.get() * reals.power(ratio.get(), steps, self.exact)
        if reals.rational(value) is None:  # too long a fraction, and an entry must not change with the precision
            raise Exhausted
        return value

    def _extremes(self, span: Span) -> list[fmpq]:
        """Two values as far apart as the span allows, since that is where most bounds are tight."""
        low = self._random.choice((reals.ZERO, -reals.ONE)) if span.low is None else span.low
        high = max(low, reals.ZERO) + 1 if span.high is None else span.high
        ends = [min(span.options), max(span.options)] if span.options else [low, high]
        ends = [end if span.allows(end) else self._sampler.fresh(span) for end in ends]
        return ends if self._random.random() < 0.7 else ends[::-1]
