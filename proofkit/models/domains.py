"""What depends on a value's type: equality, keys, and running through all the values of the type."""

import itertools
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, partial

from flint import fmpq

from proofkit.models import reals
from proofkit.models.model import Model
from proofkit.models.truth import Truth, Undecided, certain, every, some
from proofkit.models.values import Branching, Chosen, Finite, Listed, Same, Value, all_reals, real_key, same_real
from proofkit.terms import BOOL, REAL, Type

ENTRIES_SEEN = "entries"  # names the number of entries on which a function of a whole sequence depends
_SOME_REALS = (0, 1, fmpq(-1, 2))


def is_plain(type_: Type) -> bool:
    """Whether the values are the few members of a carrier, or the truth values."""
    return type_.is_variable or type_ == BOOL


@cache
def is_finite(type_: Type) -> bool:
    return is_plain(type_) or (type_.name in ("function", "set") and all(map(is_finite, type_.args)))


def carrier(model: Model, type_: Type) -> Sequence[Value]:
    return (False, True) if type_ == BOOL else range(model.size(type_))


def equality(model: Model, type_: Type) -> Same:
    """Extensional equality."""
    if type_ == REAL:
        return same_real
    if is_plain(type_):
        return operator.eq
    compare = {"function": _same_function, "set": _same_set, "law": _same_law}[type_.name]
    return lambda x, y: x is y or compare(model, type_, x, y)


def _same_function(model: Model, type_: Type, f: Value, g: Value) -> Truth:
    same = equality(model, type_.args[1])

    def agree(x: Value) -> Truth:
        model.spend(8)
        return same(f(x), g(x))

    if type_.args[0] == REAL:
        return all_reals(agree)
    values = Exploration(model, type_.args[0])
    result = every(map(agree, values))
    return None if result and not values.complete else result


def _same_set(model: Model, type_: Type, a: Value, b: Value) -> Truth:
    ours = a.members()
    return len(ours) == len(b.members()) and every(map(b.contains, ours))


def _same_law(model: Model, type_: Type, a: Value, b: Value) -> Truth:
    if not (isinstance(a, Finite) and isinstance(b, Finite)):
        return None
    same = equality(model, type_.args[0])

    def mass(law: Finite, x: Value) -> Value:
        return sum(
            weight for outcome, weight in zip(law.outcomes, law.weights, strict=True) if certain(same(x, outcome))
        )

    return every(reals.equal(mass(a, x), mass(b, x)) for x in a.outcomes)


def is_outcome(model: Model, type_: Type, x: Value, law: Value) -> Truth:
    if isinstance(law, Finite):
        return some(map(partial(equality(model, type_), x), law.outcomes))
    return all_reals(lambda i: is_outcome(model, type_.args[1], x(i), law.laws(i)))


def distinct(model: Model, type_: Type, values: Iterable[Value]) -> Listed:
    """The set of the values."""
    same = equality(model, type_)
    members: list[Value] = []
    for value in values:
        model.spend(2 * len(members))
        if not certain(some(same(value, member) for member in members)):
            members.append(value)
    return Listed(members, same)


def key_function(model: Model, type_: Type) -> Callable[[Value], Hashable]:
    """What a free function looks at in its argument. Equal arguments get equal keys.

    Of a sequence it sees the first few entries, and of a law nothing.
    """
    return real_key if type_ == REAL else partial(_key, model, type_)


def _key(model: Model, type_: Type, x: Value) -> Hashable:
    if type_ == REAL:
        key = real_key(x)
        if key is None:
            raise Undecided
        return key
    if is_plain(type_):
        return int(x)
    if type_.name == "set":
        return frozenset(_key(model, type_.args[0], member) for member in x.members())
    if type_.name == "law":
        return ()
    domain, result = type_.args
    points: Iterable[Value] = ()
    if domain == REAL:
        points = range(1, min(model.size(ENTRIES_SEEN), 4) + 1)
    elif is_finite(domain):
        points = Exploration(model, domain)
    model.spend(20)
    return tuple(_key(model, result, x(point)) for point in points)


def subsets(model: Model, type_: Type, members: Sequence[Value]) -> Iterable[Listed]:
    model.spend(1 << min(len(members), 40))
    same = equality(model, type_)
    for size in range(len(members) + 1):
        for chosen in itertools.combinations(members, size):
            yield Listed(chosen, same)


class Exploration:
    """The values of a type, as far as their user tells them apart. Use each before asking for the next.

    `complete` turns False if some had to be left out.
    """

    def __init__(self, model: Model, type_: Type) -> None:
        self._model, self._type = model, type_
        self._branching = Branching()
        self.complete = True

    def __iter__(self) -> Iterator[Value]:
        yield self._choose(self._type)
        while self._branching.advance():
            self._model.spend(10)
            yield self._choose(self._type)

    def _pick(self, options: Sequence[Value]) -> Value:
        return options[self._branching.choose(len(options))]

    def _choose(self, type_: Type) -> Value:
        model = self._model
        if is_plain(type_):
            return self._pick(carrier(model, type_))
        if type_.name == "function":
            domain, result = type_.args
            if not is_finite(type_.args[0]) and domain != REAL:
                self.complete = False
            if is_finite(type_):  # in full, as it may be kept: in a set, or as a key
                return self._filled(Chosen(key_function(model, domain), lambda _: self._choose(result)), domain)
            return Chosen(key_function(model, domain), lambda _: self._choose(result))
        if type_.name == "set" and is_finite(type_):
            members = [x for x in Exploration(model, type_.args[0]) if self._pick((False, True))]
            return Listed(members, equality(model, type_.args[0]))
        self.complete = False
        if type_ == REAL:
            return self._pick(_SOME_REALS)
        (member,) = type_.args
        if type_.name == "law":
            return Finite([self._choose(member), self._choose(member)], [fmpq(1, 3), fmpq(2, 3)])
        return distinct(model, member, [self._choose(member) for _ in range(self._pick((0, 1, 2)))])

    def _filled(self, function: Chosen, domain: Type) -> Chosen:
        for point in Exploration(self._model, domain):
            function(point)
        return function
