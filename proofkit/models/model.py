"""A model: a value for each free variable, made of cells that are filled when they are first read.

The search changes cells. A function on the reals is its entries that were read since `restart`,
and one default value everywhere else. Whatever relied on "everywhere else" is void once another
entry is read, so the model is then marked `stale` and is evaluated again.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from flint import fmpq

from proofkit.models import reals
from proofkit.models.closed import Closed, ball
from proofkit.models.reals import Real
from proofkit.models.truth import Exhausted, Undecided, certain
from proofkit.models.values import Generic, Value, real_key
from proofkit.terms import Type, Var

SHARED = "shared"  # the family of all functions that are reached through a set, a law or another function

Address = tuple[Hashable, ...]  # the place of a number in its array, with whole coordinates counted from 0


@dataclass(eq=False)
class Span:
    """The values that a cell may take. Cells with the same role share one.

    For numbers it only saves time, since every hypothesis is checked anyway. Other roles are
    "truth", "choice" (a position in a list), "size" and "weight".
    """

    role: str = "number"
    low: fmpq | None = None
    high: fmpq | None = None
    low_open: bool = False
    high_open: bool = False
    whole: bool = False
    counts: bool = False  # it bounds a sum or the like, so work grows with it
    options: tuple[fmpq, ...] = ()

    def allows(self, x: fmpq) -> bool:
        if self.low is not None and (x <= self.low if self.low_open else x < self.low):
            return False
        if self.high is not None and (x >= self.high if self.high_open else x > self.high):
            return False
        return x in self.options if self.options else not self.whole or x.q == 1


@dataclass
class Indexing:
    """The families that assumptions with a free index speak of."""

    direct: set[Var]  # the functions that are only ever read by name
    indexed: list[Hashable]
    recurrences: int

    def family(self, variable: Var | None, position: int) -> Hashable:
        return (variable.name, position) if variable is not None and variable in self.direct else SHARED


class Node(Protocol):
    def get(self) -> Value: ...


class Leaf(Node, Protocol):
    def count(self) -> int: ...


class Cell:
    """One number of the model."""

    __slots__ = ("model", "read_at", "span", "value")

    def __init__(self, model: Model, span: Span) -> None:
        self.model, self.span = model, span
        self.value: Real = model.fill(span) + 0  # a copy, as in `set`
        self.read_at = -1
        model.cells.append(self)

    def get(self) -> Real:
        model = self.model
        self.read_at = model.clock
        return ball(self.value) if type(self.value) is Closed and not model.exact else self.value

    def count(self) -> int:
        if type(value := self.get()) is not fmpq:
            raise Undecided
        return int(value.p)


class Model:
    def __init__(self, fill: Callable[[Span], fmpq], make: Callable[[Model, Var], Node], plan: Indexing) -> None:
        self.fill, self._make, self.plan = fill, make, plan
        self.cells: list[Cell] = []
        self.tables: list[Table] = []
        self.roots: dict[Var, Node] = {}
        self._sizes: dict[Hashable, Leaf] = {}
        self.history: list[tuple[Cell, Real]] = []  # for `undo`
        self.memo: dict[object, Value] = {}  # values that hold until a cell or the arithmetic changes
        self.clock = self._started = 0
        self.fuel = 0
        self.exact = False
        self.sampled = False  # a quantifier was only tried at some points
        self.stale = False
        self.sets: dict[Any, None] = {}  # the free sets that were read, whose members must prove distinct
        self.comparison: Any = None  # the last one that was asked to report itself
        self.in_index = False  # an assumption with a free index is being evaluated
        self._reach: dict[Hashable, int] = {}
        self._consulted: set[Hashable] = set()

    def root(self, variable: Var) -> Node:
        if variable not in self.roots:
            self.roots[variable] = self._make(self, variable)
        return self.roots[variable]

    def leaf(self, span: Span, array: Hashable = None, address: Address = ()) -> Leaf:
        """A number of the model. Here each is its own cell, wherever it stands."""
        return Cell(self, span)

    def size(self, of: Hashable) -> int:
        """The size of a type's carrier, or some other count that the whole model shares."""
        if of not in self._sizes:
            self._sizes[of] = self.leaf(SIZE)
        return self._sizes[of].count()

    def remember(self, key: object, compute: Callable[[], Value]) -> Value:
        if key not in self.memo:
            outer, self.sampled = self.sampled, False
            try:
                self.memo[key] = compute(), self.sampled
            finally:
                self.sampled |= outer
        value, sampled = self.memo[key]
        self.sampled |= sampled
        return value

    def spend(self, work: int) -> None:
        self.fuel -= work
        if self.fuel < 0:
            raise Exhausted

    def restart(self) -> None:
        """Forget what was read, though not the cells' values."""
        self._started = self.tick()
        self.sets.clear()
        self._reach.clear()
        self._consulted.clear()
        for table in self.tables:
            table.forget()

    def tick(self) -> int:
        self.memo.clear()
        self.clock += 1
        return self.clock

    def cells_read(self, since: int | None = None) -> list[Cell]:
        start = self._started if since is None else since
        return [cell for cell in self.cells if cell.read_at >= start]

    def set(self, cell: Cell, value: Real) -> None:
        self.history.append((cell, cell.value))
        # A copy, so that a bound variable's value can be traced to its cell by identity.
        cell.value = value if type(value) is Closed else fmpq(value) + 0
        self.memo.clear()

    def undo(self, length: int) -> None:
        while len(self.history) > length:
            cell, value = self.history.pop()
            cell.value = value
        self.memo.clear()

    def note_index(self, family: Hashable, index: Real) -> None:
        """Record a read, for the assumptions that hold at every index that is read."""
        key = real_key(index)
        if type(key) is int:
            for record in ((family, True),) if self.in_index else ((family, True), (family, False)):
                if record not in self._reach or key > self._reach[record]:
                    self._reach[record] = key
                    self.stale |= record in self._consulted

    def reach(self, families: Sequence[Hashable], by_assumptions: bool) -> list[int]:
        """The highest index at which each family was read, with or without the reads of such assumptions."""
        records = [(family, by_assumptions) for family in families]
        self._consulted.update(records)
        return [self._reach[record] for record in records if record in self._reach]


SIZE = Span("size", low=fmpq(1), high=fmpq(12), whole=True)


class Table:
    """A free function. `key` gives None for a real argument that is not a known fraction."""

    def __init__(
        self,
        model: Model,
        type_: Type,
        family: Hashable,
        key: Callable[[Value], Hashable],
        make: Callable[[Hashable], Node],
    ) -> None:
        self.model, self.type, self._family, self._key, self._make = model, type_, family, key, make
        self._nodes: dict[Hashable, Node] = {}
        self._default: Node | None = None
        self.forget()
        model.tables.append(self)

    def forget(self) -> None:
        self.entries: dict[Hashable, tuple[Value, Node]] = {}
        self.elsewhere: Node | None = None  # the default, once it has been relied on
        self._noted: dict[Hashable, Node] = {}

    def get(self) -> Table:
        return self

    def __call__(self, argument: Value) -> Value:
        key = argument if type(argument) is int else self._key(argument)
        return (self._noted.get(key) or self._find(argument, key)).get()

    def _find(self, argument: Value, key: Hashable) -> Node:
        if key is None:
            return self._outside(argument)
        if key not in self._nodes:
            self._nodes[key] = self._make(key)
        node, model = self._nodes[key], self.model
        if key not in self.entries:
            self.entries[key] = argument, node
            model.stale |= self.elsewhere is not None
        if self._family is not None:
            model.note_index(self._family, argument)
        if not model.in_index:
            self._noted[key] = node
        return node

    def _outside(self, argument: Real) -> Node:
        points = [point for point, _ in self.entries.values()]
        self.model.spend(len(points))
        if type(argument) is Generic:
            argument.avoid(points)
        else:
            for point in points:
                if certain(reals.equal(argument, point)):
                    return self.entries[real_key(point)][1]
        self.elsewhere = self._default = self._default or self._make(None)
        return self.elsewhere
