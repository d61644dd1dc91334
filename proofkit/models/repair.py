"""Change one cell at a time until a hypothesis holds."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from flint import arb, ctx, fmpq

from proofkit.models import reals, solving
from proofkit.models.closed import Closed
from proofkit.models.evaluate import Comparison
from proofkit.models.judge import QUICK, Status, decide
from proofkit.models.model import Cell, Model, Span
from proofkit.models.problem import Formula
from proofkit.models.reals import Real
from proofkit.models.sampling import Sampler
from proofkit.models.truth import Undecided, Undefined
from proofkit.models.values import Chosen, Value

_Move = Callable[[Real, Real], Real]  # the new value of a cell, from its old one and the amount
_CANDIDATES = 4
_SLACK = (fmpq(1), fmpq(1), fmpq(1, 2), fmpq(2), fmpq(1, 10), fmpq(1, 1000), fmpq(5))


class _Lever:
    """Stands in for a cell, and moves several. At 1 they are as they were."""

    span = Span()

    def __init__(self, cells: list[Cell], move: _Move) -> None:
        self._starts, self._move = [(cell, cell.value) for cell in cells], move
        self._rest = fmpq(1)

    @property
    def value(self) -> Real:
        return self._rest

    @value.setter
    def value(self, amount: Real) -> None:
        values = [start if amount is self._rest else self._move(start, amount) for _, start in self._starts]
        for (cell, _), value in zip(self._starts, values, strict=True):
            cell.value = value


class Mender:
    """`tight` keeps each change as small as it can. Cells in `fixed` are left alone."""

    def __init__(
        self, model: Model, random: Random, sampler: Sampler, tight: bool, fixed: tuple[Cell, ...] = ()
    ) -> None:
        self._model, self._random, self._sampler, self._tight, self._fixed = model, random, sampler, tight, fixed
        self._involved: Counter[Cell] = Counter()
        self._centre: Real = 0  # the value of the last equation that was mended, which may be a mean
        self._patience = 10 + len(model.cells)

    def __call__(self, hypothesis: Formula) -> bool:
        model = self._model
        self._patience -= 1
        if self._patience < -len(model.cells):
            return False
        start = model.tick()
        decide(model, hypothesis, QUICK)
        read, failed = model.cells_read(start), model.comparison
        if failed and self._is_broken(failed) and self._solve(failed, read, failed.op):
            self._centre = reals.rational(failed.values[1]) or 0 if failed.op == "eq" else self._centre
            return True
        self._patience -= 2
        cells = [cell for cell in read if cell not in self._fixed]
        if not cells or self._fixed:
            return False
        cell = self._random.choice(cells)
        model.set(cell, self._sampler.fresh(cell.span))
        return True

    def pin(self, formula: Formula) -> None:
        """Try to meet a condition with nothing to spare, and to keep it so."""
        start = self._model.tick()
        status = decide(self._model, formula, QUICK)
        if self._model.comparison:
            self._solve(self._model.comparison, self._model.cells_read(start), "eq")
        elif status is not Status.TRUE:
            self(formula)

    @staticmethod
    def _is_broken(comparison: Comparison) -> bool:
        sign = reals.sign(comparison.values[0] - comparison.values[1])
        return sign not in {"eq": (0,), "le": (-1, 0), "lt": (-1,)}[comparison.op]

    def _solve(self, comparison: Comparison, read: list[Cell], op: str) -> bool:
        model = self._model
        bound = {id(value) for value in _bound_values(comparison.env[1:])}
        start = model.tick()
        _difference(comparison, comparison.env)
        cells = [cell for cell in read if cell.read_at >= start or id(cell.value) in bound]
        movable = [c for c in cells if c.span.role in ("number", "weight") and c not in self._fixed]
        # Prefer a cell that earlier repairs do not depend on, and one that is a whole side by itself.
        sides = {id(value) for value in comparison.values}
        movable.sort(
            key=lambda c: self._involved[c] + 1.5 * self._random.random() - (id(c.value) in sides) + c.span.counts
        )
        array = [c for c in movable if c.span is movable[0].span and c.span.role == "number" and not c.span.whole]
        together = op == "eq" and len(array) > 1
        # Moving a whole array keeps the homogeneous equations that it already meets.
        first = together and (self._involved[movable[0]] > 0 or self._random.random() < 0.5)
        self._involved.update(cells)
        if first and self._move_together(array, comparison):
            return True
        for cell in movable[:_CANDIDATES]:
            value = self._value_for(cell, comparison, op)
            if value is not None:
                model.set(cell, value)
                self._involved[cell] += 1
                return True
        return together and not first and self._move_together(array, comparison)

    def _move_together(self, cells: list[Cell], comparison: Comparison) -> bool:
        centre = self._centre if self._random.random() < 0.5 else 0
        moves: list[_Move] = [lambda x, by: centre + (x - centre) * by, lambda x, by: x + by - 1]
        for move in moves if self._random.random() < 0.75 else moves[::-1]:
            lever = _Lever(cells, move)
            amount = self._value_for(lever, comparison, "eq")
            if amount is not None and reals.sign(amount):
                values = [move(cell.value, amount) for cell in cells]
                for cell, value in zip(cells, values, strict=True):
                    self._model.set(cell, value)
                return True
        return False

    def _value_for(self, cell: Cell | _Lever, comparison: Comparison, op: str) -> Real | None:
        model, old, span = self._model, cell.value, cell.span
        start = solving.approximate(old)

        def gap(x: Real) -> Real | None:
            cell.value = x
            model.memo.clear()
            try:
                return _difference(comparison, (model, *(_swap(value, old, x) for value in comparison.env[1:])))
            finally:
                cell.value = old
                model.memo.clear()

        def good(x: Real) -> bool:
            near = solving.approximate(x)
            if near is None or not span.allows(near) or (type(x) is not Closed and (type(x) is arb or x != near)):
                return False
            value = gap(x)
            sign = None if value is None else reals.sign(value)
            return sign is not None and (sign == 0 if op == "eq" else sign < 0 or (sign == 0 and op == "le"))

        if start is None:
            return None
        try:
            proposals = self._zeros(gap, start, cell) if op == "eq" else self._beyond(gap, start, cell)
            return next(filter(good, span.options or proposals), None)
        except Undecided, Undefined:
            return None
        finally:
            model.exact = False

    def _zeros(self, gap: solving.Gap, start: fmpq, cell: Cell | _Lever) -> Iterator[Real]:
        step = _step(start, cell)
        value = gap(start)
        self._model.exact = value is not None and reals.rational(value) is None
        if (root := solving.linear_root(gap, start, step)) is None:
            return
        yield root
        self._model.exact = True
        yield from solving.quadratic_roots(gap, start, step / 2)
        self._model.exact = False
        if (point := solving.crossing(gap, start, cell.span, 8)) is not None:
            yield point

    def _beyond(self, gap: solving.Gap, start: fmpq, cell: Cell | _Lever) -> Iterator[Real]:
        root = solving.linear_root(gap, start, _step(start, cell))
        edge = None if root is None else solving.approximate(root)
        if edge is not None:
            direction = 1 if edge > start else -1 if edge < start else self._random.choice((1, -1))
            if cell.span.whole:
                edge = fmpq(edge.ceil() if direction > 0 else edge.floor())
            if not self._tight:
                yield edge + direction * self._random.choice(_SLACK)
            if reals.rational(root) is not None or cell.span.whole:
                yield edge
            tiny = fmpq(1) if cell.span.whole else (abs(edge) or reals.ONE) / (1 << ctx.prec // 2)
            yield solving.simplest(*sorted((edge + direction * tiny, edge + 2 * direction * tiny)))
        if (point := solving.crossing(gap, start, cell.span, 14 if self._tight else 2)) is not None:
            yield point


def _step(start: fmpq, cell: Cell | _Lever) -> fmpq:
    steps = [side * size for size in (reals.ONE, fmpq(1, 64)) for side in (1, -1)]
    return next((step for step in steps if cell.span.allows(start + step)), reals.ONE)


def _difference(comparison: Comparison, env: tuple[Value, ...]) -> Real | None:
    env[0].spend(comparison.work * (15 if env[0].exact else 1) + 25)
    env[0].in_index = True  # or mending a recurrence would keep extending the indices at which it must hold
    try:
        return comparison.left(env) - comparison.right(env)
    except Undecided, Undefined:
        return None
    finally:
        env[0].in_index = False


def _bound_values(values: tuple[Value, ...]) -> Iterator[Value]:
    for value in values:
        yield from value.entries.values() if type(value) is Chosen else (value,)


def _swap(value: Value, old: Real, new: Real) -> Value:
    """A bound variable's value, as it would be had the cell held `new`."""
    if type(value) is Chosen:
        return lambda index: _swap(value(index), old, new)
    return new if value is old else value
