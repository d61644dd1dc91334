"""Draw the numbers of a model. Each model has its own style, so that rare combinations come up together."""

from collections.abc import Sequence
from random import Random

from flint import fmpq

from proofkit.models.model import Span

_NICE = [fmpq(p, q) for p, q in ((0, 1), (1, 1), (1, 1), (2, 1), (1, 2), (3, 1), (1, 4), (3, 2), (1, 3), (4, 1))]
_SHARES = [fmpq(p, q) for p, q in ((0, 1), (1, 1), (1, 2), (1, 2), (1, 4), (3, 4), (1, 3), (2, 3), (1, 10), (9, 10))]
_STYLES = ("nice", "nice", "nice", "signs", "signs", "fine", "fine", "fine", "wide", "wide", "vast")


class Sampler:
    def __init__(self, random: Random, size: int, numerals: Sequence[fmpq], tame: bool = False) -> None:
        self._random, self._size, self._numerals = random, size, numerals
        self._style = "nice" if tame else random.choice(_STYLES)
        self._echo = random.choice((0, 0, 0, 0.3, 1))  # the chance that an entry repeats the one before it
        self._even = random.random() < 0.4
        self._last: dict[Span, fmpq] = {}

    def __call__(self, span: Span) -> fmpq:
        if span.role == "number" and span in self._last and self._random.random() < self._echo:
            return self._last[span]
        self._last[span] = value = self.fresh(span)
        return value

    def fresh(self, span: Span) -> fmpq:
        random = self._random
        if span.role == "present":
            return fmpq(int(random.random() < 0.93))
        if span.role == "size":
            return fmpq(random.choice((1, 2, 2, min(self._size, 4), min(self._size, 7))))
        if span.role == "scale":
            return fmpq(random.randint(2, 8))
        if span.role == "choice":
            return fmpq(random.randrange(12))
        if span.role == "weight":
            return fmpq(1 if self._even else random.choice((1, 1, 1, 2, 3, 9, 30, 1000)))
        if span.options:
            return random.choice(span.options)
        for _ in range(6):
            value = self._number(span)
            if span.allows(value):
                break
        return value

    def _number(self, span: Span) -> fmpq:
        random, low, high = self._random, span.low, span.high
        if span.counts and (span.whole or random.random() < 0.9):
            start = fmpq(1) if low is None else fmpq(low.ceil())
            return start + random.randrange(-2 if low is None else 0, self._size)
        if self._numerals and random.random() < 0.06:
            value = random.choice(self._numerals) * random.choice((1, 1, -1))
        elif low is not None and high is not None and (high - low <= 20 or random.random() < 0.4):
            value = low + (high - low) * self._share()
        elif low is not None and (high is None or random.random() < 0.7):
            value = low + self._magnitude()
        elif high is not None:
            value = high - self._magnitude()
        else:
            value = self._magnitude() * random.choice((1, 1, 1, -1, -1))
        return fmpq(value.ceil()) if span.whole else value

    def _magnitude(self) -> fmpq:
        random = self._random
        if self._style == "signs":
            return fmpq(random.choice((0, 1, 1)))
        if self._style == "nice" or random.random() < 0.25:
            return random.choice(_NICE)
        if self._style == "fine":
            return fmpq(random.randint(1, 60), random.choice((5, 10, 20)))
        reach = 3 if self._style == "wide" else random.choice((8, 12, 40, 40, 200))
        return random.randint(1, 9) * fmpq(10) ** random.randint(-reach, reach)

    def _share(self) -> fmpq:
        random = self._random
        if self._style == "signs":
            return random.choice(_SHARES[:3])
        if self._style == "nice":
            return random.choice(_SHARES)
        if self._style == "fine":
            return fmpq(random.randint(0, 100), 100)
        share = 1 / (1 + self._magnitude())
        return share if random.random() < 0.5 else 1 - share
