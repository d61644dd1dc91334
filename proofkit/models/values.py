"""What terms evaluate to, apart from numbers and truth values.

A function is a Python callable, a member of an unspecified type is an `int` below the size of its
carrier, every set is finite, and every law is finitely supported or a product of such laws.
"""

import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NoReturn

from flint import fmpq

from proofkit.models import reals
from proofkit.models.reals import Real
from proofkit.models.truth import Exhausted, Truth, Undecided, Undefined, certain, every, some

type Value = Any
type Function = Callable[[Value], Value]
type Same = Callable[[Value, Value], Truth]

MAX_MEMBERS = 5000
_serial = itertools.count()


def real_key(x: Real) -> Hashable:
    """A dictionary key for a rational number, and None for any other."""
    if type(x) is int:
        return x
    value = reals.rational(x)
    if value is None:
        return None
    return int(value.p) if value.q == 1 else (int(value.p), int(value.q))


class Generic:
    """A real number that differs from every number it is compared with.

    A formula's value here is its value at all reals but the `exceptions`, which are those numbers.
    So a quantifier is decided by finitely many cases, provided that no arithmetic is asked for.
    """

    def __init__(self) -> None:
        self.serial = next(_serial)
        self.exceptions: dict[Hashable, Real] = {}

    def avoid(self, points: Iterable[Real]) -> None:
        for point in points:
            if type(point) is Generic and point.serial > self.serial:
                point.avoid((self,))  # the inner quantifier has to try the outer one's point
            elif point is not self:
                key = real_key(point)
                self.exceptions.setdefault(("object", id(point)) if key is None else key, point)

    def _refuse(self, *_: object) -> NoReturn:
        raise Undecided

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = _refuse


def same_real(x: Real, y: Real) -> Truth:
    for one, other in ((x, y), (y, x)):
        if type(one) is Generic:
            one.avoid((other,))
            return one is other
    return reals.equal(x, y)


def all_reals(holds: Callable[[Real], Truth]) -> Truth:
    """Whether something holds for every real, by way of a generic one."""
    point = Generic()
    elsewhere = holds(point)
    return every(itertools.chain((elsewhere,), map(holds, list(point.exceptions.values()))))


class Listed:
    """A set given by its members, which are distinct."""

    def __init__(self, members: Sequence[Value], same: Same) -> None:
        self._members, self._same = members, same

    def members(self) -> Sequence[Value]:
        return self._members

    def contains(self, x: Value) -> Truth:
        return some(self._same(x, member) for member in self._members)


class Range:
    """The whole numbers between two bounds."""

    def __init__(self, low: Real, high: Real) -> None:
        if not (certain(reals.is_whole(low)) and certain(reals.is_whole(high))):
            raise Undefined
        self.low, self.high = reals.ceil(low), reals.floor(high)

    def members(self) -> Sequence[int]:
        if self.high - self.low >= MAX_MEMBERS:
            raise Exhausted
        return range(self.low, self.high + 1)

    def contains(self, x: Real) -> Truth:
        if type(x) is int:
            return self.low <= x <= self.high
        if type(x) is Generic:
            x.avoid(self.members())
            return False
        return every((reals.is_whole(x), reals.at_most(self.low, x), reals.at_most(x, self.high)))


class Power:
    """S^n: the vectors with entries 1..n in S and all others 0."""

    def __init__(self, base: Listed | Range, length: Real) -> None:
        self._base, self._indices = base, Range(1, length)

    def members(self) -> Sequence[Function]:
        entries, length = self._base.members(), len(self._indices.members())
        if len(entries) ** length > MAX_MEMBERS:
            raise Exhausted
        return [self._vector(row) for row in itertools.product(entries, repeat=length)]

    def _vector(self, row: tuple[Real, ...]) -> Function:
        inside = self._indices.contains

        def entry(i: Real) -> Real:
            found = inside(i)
            if found is None:
                raise Undecided
            return row[reals.floor(i) - 1] if found else 0

        return entry

    def contains(self, vector: Function) -> Truth:
        def fits(i: Real) -> Truth:
            inside = self._indices.contains(i)
            return None if inside is None else self._base.contains(vector(i)) if inside else same_real(vector(i), 0)

        return all_reals(fits)


class Branching:
    """Runs through every way to answer the questions that an evaluation asks, one evaluation a way.

    Only what is asked is branched on, so a body that reads two entries of an infinite sequence
    costs as much as two variables. `weight` is the probability of the answers given so far.
    """

    def __init__(self) -> None:
        self._trail: list[list[int]] = []
        self._asked = 0
        self.weight: Real = 1

    def choose(self, count: int) -> int:
        if self._asked == len(self._trail):
            self._trail.append([0, count])
        answer, expected = self._trail[self._asked]
        if expected != count:
            raise Undecided  # the model grew between two runs
        self._asked += 1
        return answer

    def advance(self) -> bool:
        """Move to the next way, or return False after the last."""
        trail = self._trail
        while trail and trail[-1][0] + 1 == trail[-1][1]:
            trail.pop()
        if trail:
            trail[-1][0] += 1
        self._asked, self.weight = 0, 1
        return bool(trail)


class Chosen:
    """A function whose entries are branched on when they are first read."""

    def __init__(self, key: Callable[[Value], Hashable], choose: Function) -> None:
        self._key, self._choose = key, choose
        self._serial = next(_serial)
        self._arguments: list[Value] = []
        self._generic = False
        self.entries: dict[Hashable, Value] = {}

    def __call__(self, argument: Value) -> Value:
        key = argument if type(argument) in (int, Generic) else self._key(argument)
        if key not in self.entries:
            self._admit(argument, key)
            self.entries[key] = self._choose(argument)
        return self.entries[key]

    def _admit(self, argument: Value, key: Hashable) -> None:
        if type(argument) is Generic:
            self._generic = True
            if argument.serial > self._serial:
                raise Undecided  # one entry cannot stand for infinitely many that are chosen freely
        if key is None:
            raise Undecided
        if self._generic:
            for earlier in self._arguments:
                same_real(argument, earlier)  # makes each an exception for the other
        self._arguments.append(argument)


class Finite:
    """A law with finitely many outcomes, each of positive probability. They need not be distinct."""

    def __init__(self, outcomes: Sequence[Value], weights: Sequence[Real]) -> None:
        self.outcomes, self.weights = outcomes, weights

    def draw(self, branching: Branching) -> Value:
        answer = branching.choose(len(self.outcomes))
        branching.weight *= self.weights[answer]
        return self.outcomes[answer]


class Product:
    """The law of a sequence of independent variables. `read` is told each index that is drawn."""

    def __init__(self, laws: Function, read: Callable[[Real], None]) -> None:
        self.laws, self.read = laws, read

    def draw(self, branching: Branching) -> Chosen:
        def entry(index: Real) -> Value:
            self.read(index)
            return self.laws(index).draw(branching)

        return Chosen(real_key, entry)


RADEMACHER = Finite((-1, 1), (fmpq(1, 2), fmpq(1, 2)))
