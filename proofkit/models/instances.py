"""The values at which a quantifier or a supremum has to be evaluated."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from flint import fmpq

from proofkit.models import reals
from proofkit.models.domains import Exploration, subsets
from proofkit.models.model import Model
from proofkit.models.patterns import guards, indexed_reads, limits, superset
from proofkit.models.reals import Real
from proofkit.models.truth import Undecided, Undefined
from proofkit.models.values import Branching, Finite, Generic, Range, Value
from proofkit.terms import REAL, Bind, Bound, Term, Type, mentions

type Env = tuple[Any, ...]  # the model, then the bound variables' values, innermost last
type Code = Callable[[Env], Any]
type Compile = Callable[[Term, bool], Code]

_STEPS = (0, 1, 2, fmpq(1, 2), fmpq(1, 16), 8)


class Instances:
    """`complete` says, once they are used up, whether they stood for all the values."""

    generic: object = object()
    complete = True

    def __init__(self, values: Iterable[Value]) -> None:
        self._values = values

    def __iter__(self) -> Iterator[Value]:
        return iter(self._values)

    def give_up(self) -> None:
        """The body has no known value at the generic point."""
        self.complete = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass


class _Explored(Instances):
    def __init__(self, model: Model, type_: Type) -> None:
        self._exploration = Exploration(model, type_)

    def __iter__(self) -> Iterator[Value]:
        yield from self._exploration
        self.complete = self._exploration.complete


class _Reals(Instances):
    """A generic point and its exceptions; failing that, a few points near the bounds."""

    def __init__(self, samples: Callable[[], Iterable[Real]]) -> None:
        self._samples = samples

    def __iter__(self) -> Iterator[Value]:
        self.generic = point = Generic()
        yield point
        yield from list(point.exceptions.values())
        if not self.complete:
            yield from self._samples()


class _Indices(Instances):
    """While these are in use, what is read counts as read by an assumption."""

    def __init__(self, model: Model, values: Iterable[int], complete: bool) -> None:
        self._model, self._values, self.complete = model, values, complete

    def __enter__(self) -> None:
        self._outer, self._model.in_index = self._model.in_index, True

    def __exit__(self, *_: object) -> None:
        self._model.in_index = self._outer


def outcomes(model: Model, law: Value) -> Iterator[tuple[Value, Branching]]:
    """Each outcome, as far as its user reads it. Its probability is the branching's weight after use."""
    branching = Branching()
    while True:
        yield law.draw(branching), branching
        if not branching.advance():
            return
        model.spend(15)


def instances_of(binder: Bind, compile_: Compile) -> Callable[[Env], Instances]:
    if binder.domain is not None and binder.domain.type.name != "function":
        return partial(_of_set if binder.domain.type.name == "set" else _of_law, compile_(binder.domain, False))
    type_ = binder.variable.type
    whole, lows, highs, within = limits(binder)
    bounds = [[compile_(term, False) for term in side] for side in (lows, highs)]
    narrowed: Callable[[Env], Instances]
    if whole and lows and highs:
        narrowed = partial(_between, bounds[0], bounds[1])
    elif whole and lows and binder.kind == "forall" and binder.form.style == "index":
        narrowed = partial(_indices, indexed_reads(binder), bounds[0])
    elif within is not None:
        narrowed = partial(_of_set, compile_(within, False))
    elif above := _superset(binder):
        narrowed = partial(_subsets, type_.args[0], compile_(above, False))
    else:
        return partial(_unlimited, type_, whole, bounds)

    def attempt(env: Env) -> Instances:
        try:
            return narrowed((*env, None))
        except Undefined:  # an earlier guard may keep the body from ever evaluating this bound
            return _unlimited(type_, whole, [[], []], env)

    return attempt


def _superset(binder: Bind) -> Term | None:
    found = (superset(guard, Bound(0, binder.variable.type)) for guard in guards(binder))
    return next((members for members in found if members is not None and not mentions(members, 1)), None)


def _of_set(domain: Code, env: Env) -> Instances:
    return Instances(domain(env).members())


def _of_law(domain: Code, env: Env) -> Instances:
    law = domain(env)
    return Instances(law.outcomes if type(law) is Finite else (x for x, _ in outcomes(env[0], law)))


def _subsets(type_: Type, members: Code, env: Env) -> Instances:
    return Instances(subsets(env[0], type_, members((*env, None)).members()))


def _between(lows: Sequence[Code], highs: Sequence[Code], env: Env) -> Instances:
    low, high = max(reals.ceil(low(env)) for low in lows), min(reals.floor(high(env)) for high in highs)
    return Instances(Range(low, high).members())


def _indices(reads: Sequence[tuple[Any, int, bool]], lows: Sequence[Code], env: Env) -> Instances:
    """From the lowest index to the highest at which the families are read.

    A recurrence reads beyond its own index, so its own reads cannot count. It runs to the last
    index that anything else reads, and one further for each other recurrence that could feed it.
    """
    model = env[0]
    low = max(reals.ceil(low(env)) for low in lows)
    if any(shifted for _, _, shifted in reads):
        high = max([low, *model.reach(model.plan.indexed, False)]) + max(model.plan.recurrences - 1, 0)
    else:
        families: list[Hashable] = [model.plan.family(variable, position) for variable, position, _ in reads]
        high = max([low, *model.reach(families, True)])
    # With no family in it, nothing tells which values the index takes.
    return _Indices(model, Range(low, high).members(), complete=bool(reads))


def _unlimited(type_: Type, whole: bool, bounds: Sequence[Sequence[Code]], env: Env) -> Instances:
    if type_ != REAL:
        return _Explored(env[0], type_)
    return _Reals(partial(_near, whole, bounds, (*env, None)))


def _near(whole: bool, bounds: Sequence[Sequence[Code]], env: Env) -> Sequence[Real]:
    try:
        lows, highs = ([code(env) for code in side[:1]] for side in bounds)
        if whole:
            lows, highs = [reals.ceil(low) for low in lows], [reals.floor(high) for high in highs]
        steps = range(4) if whole else _STEPS
        if lows and highs:
            return [lows[0] + (highs[0] - lows[0]) * fmpq(k, 8) for k in (0, 8, 4, 2, 6, 1, 7)]
        if lows or highs:
            return [lows[0] + step if lows else highs[0] - step for step in steps]
    except Undefined, Undecided:
        pass
    return (0, 1, -1, 2) if whole else (0, 1, -1, fmpq(1, 2), 3)
