"""The parts of a model that are made of cells: sets, laws, functions of a given shape, and constructed values."""

from collections.abc import Callable, Hashable
from itertools import pairwise

from flint import fmpq

from proofkit.models import reals
from proofkit.models.domains import carrier, equality, is_finite, is_plain, key_function
from proofkit.models.model import SHARED, SIZE, Address, Cell, Leaf, Model, Node, Span, Table
from proofkit.models.reals import Real
from proofkit.models.truth import Undecided
from proofkit.models.values import Finite, Listed, Value
from proofkit.terms import BOOL, REAL, Type, Var, function

TRUTH = Span("truth", options=(fmpq(0), fmpq(1)))
PRESENT = Span("present", options=TRUTH.options)
CHOICE = Span("choice", low=fmpq(0), high=fmpq(11), whole=True)
WEIGHT = Span("weight", low=fmpq(0))
ANY = Span()
_RISE = Span(low=fmpq(0))


class Computed:
    def __init__(self, get: Callable[[], Value]) -> None:
        self.get = get


class Remembered:
    """A value that is computed once, until a cell changes."""

    def __init__(self, model: Model, compute: Callable[[], Value]) -> None:
        self.model, self._compute = model, compute

    def get(self) -> Value:
        return self.model.remember(self, self._compute)


def free_node(model: Model, type_: Type, span: Span, owner: Var | None = None, address: Address = ()) -> Node:
    """An arbitrary value of the type, whose numbers come from `span`."""
    if type_ == REAL:
        return model.leaf(span, None, address)
    if type_ == BOOL:
        truth = model.leaf(TRUTH, span, address)
        return Computed(lambda: bool(truth.get()))
    if type_.is_variable:
        choice = model.leaf(CHOICE, span, address)
        return Computed(lambda: choice.count() % model.size(type_))
    if type_.name != "function":
        return (FreeSet if type_.name == "set" else FreeLaw)(model, type_.args[0], span)
    domain, result = type_.args
    family = model.plan.family(owner, len(address)) if domain == REAL and model.plan.indexed else None
    from_one = domain == REAL

    def entry(key: Hashable) -> Node:
        return free_node(model, result, span, owner, (*address, key - 1 if from_one and type(key) is int else key))

    return Table(model, type_, family, key_function(model, domain), entry)


class FreeSet(Remembered):
    def __init__(self, model: Model, member: Type, span: Span) -> None:
        super().__init__(model, self._listed)
        self._member, self._span, self._size = member, span, model.leaf(SIZE, "set")
        self._slots: list[tuple[Cell, Node]] = []

    def _present(self) -> list[tuple[Cell, Node]]:
        while len(self._slots) < self._size.count():
            switch = Cell(self.model, PRESENT)
            self._slots.append((switch, free_node(self.model, self._member, self._span, None, (len(self._slots),))))
        return [slot for slot in self._slots[: self._size.count()] if slot[0].get()]

    def _listed(self) -> Listed:
        self.model.sets[self] = None
        return Listed([node.get() for _, node in self._present()], equality(self.model, self._member))

    def repeated(self) -> Cell | None:
        """The switch of a member that does not certainly differ from all those before it."""
        slots = self._present()
        self.model.spend(4 * len(slots) ** 2)
        for k, (switch, node) in enumerate(slots):
            if not all(self._differ(self._member, node.get(), other.get()) for _, other in slots[:k]):
                return switch
        return None

    def _differ(self, type_: Type, f: Value, g: Value) -> bool:
        """Vectors must differ in an entry that is read: one beyond their length would not show."""
        if type_.name != "function" or is_finite(type_.args[0]):
            return equality(self.model, type_)(f, g) is False
        points = [point for key, (point, _) in f.entries.items() if key in g.entries]
        if not points and type_.args[0] == REAL:
            points = [1]
        return any(self._differ(type_.args[1], f(point), g(point)) for point in points)


class FreeLaw(Remembered):
    def __init__(self, model: Model, outcome: Type, span: Span) -> None:
        super().__init__(model, self._finite)
        self._outcome, self._span, self._size = outcome, span, model.leaf(SIZE)
        self._weights: list[Leaf] = []
        self._atoms: list[Node] = []

    def _finite(self) -> Finite:
        plain = is_plain(self._outcome)
        count = len(carrier(self.model, self._outcome)) if plain else self._size.count()
        while len(self._weights) < count:
            address = (len(self._weights),)
            self._weights.append(self.model.leaf(WEIGHT, self._span, address))
            if not plain:
                self._atoms.append(free_node(self.model, self._outcome, self._span, None, address))
        weights = {k: w for k in range(count) if reals.known_sign(w := self._weights[k].get()) > 0} or {0: 1}
        total = sum(weights.values())
        outcomes = [carrier(self.model, self._outcome)[k] if plain else self._atoms[k].get() for k in weights]
        return Finite(outcomes, [reals.divide(weight, total) for weight in weights.values()])


class Polyline:
    """A continuous function with two corners, whose slopes are arranged to give it the required shapes."""

    def __init__(self, model: Model, shapes: set[str], lipschitz: Callable[[], Real] | None) -> None:
        self._model, self._shapes, self._lipschitz = model, shapes, lipschitz
        span = _RISE if shapes & {"increasing", "decreasing"} else ANY
        self._height = Cell(model, ANY)
        self._corners = [Cell(model, ANY) for _ in range(2)]
        self._slopes = [Cell(model, span) for _ in range(3)]

    def get(self) -> Polyline:
        return self

    def pieces(self) -> tuple[Real, Real, list[tuple[Real, Real]]]:
        """(c, m, [(t, w), ...]) for the function c + m x + Σ w max(0, x − t)."""
        slopes = [_fraction(cell.get()) for cell in self._slopes]
        for shape, limit in (("increasing", max), ("decreasing", min)):
            if shape in self._shapes:
                slopes = [limit(reals.ZERO, -slope if limit is min else slope) for slope in slopes]
        if self._lipschitz:
            bound = _fraction(self._lipschitz())
            if bound < 0:
                raise Undecided
            slopes = [max(-bound, min(bound, slope)) for slope in slopes]
        for shape in ("convex", "concave"):
            if shape in self._shapes:
                slopes.sort(reverse=shape == "concave")
        if {"convex", "concave"} <= self._shapes:
            slopes = slopes[:1] * 3
        corners = sorted(_fraction(cell.get()) for cell in self._corners)
        return self._height.get(), slopes[0], [(t, b - a) for t, (a, b) in zip(corners, pairwise(slopes), strict=True)]

    def __call__(self, x: Real) -> Real:
        self._model.spend(40)
        height, slope, bends = self.pieces()
        return height + x * slope + sum(reals.maximum(0, x - corner) * bend for corner, bend in bends)


def _fraction(x: Real) -> fmpq:
    value = reals.rational(x)
    if value is None:
        raise Undecided
    return value


def member_node(model: Model, members: Callable[[], Value]) -> Node:
    choice = Cell(model, CHOICE)

    def member() -> Value:
        options = members().members()
        if not options:
            raise Undecided
        model.spend(len(options))
        return options[choice.count() * (1 + len(options) // 12) % len(options)]

    return Remembered(model, member)


def subset_node(model: Model, member: Type, members: Callable[[], Value]) -> Node:
    keep = _table(model, None, lambda: free_node(model, BOOL, ANY))
    same = equality(model, member)
    return Remembered(model, lambda: Listed([x for k, x in enumerate(members().members()) if keep(k)], same))


def outcome_node(model: Model, type_: Type, law: Callable[[], Value]) -> Node:
    """An outcome of the law. For a product it is a table, so that the entries that were read can be shown."""
    choice = Cell(model, CHOICE)
    sequence = None
    if type_.name == "function" and type_.args[0] == REAL:
        choices = _table(model, SHARED, lambda: Cell(model, CHOICE))
        sequence = Outcomes(choices, lambda i: _outcome(law().laws(i), choices(i)))

    def outcome() -> Value:
        return sequence if sequence and not isinstance(law(), Finite) else _outcome(law(), choice.get())

    return Computed(outcome)


class Outcomes:
    def __init__(self, choices: Table, entry: Callable[[Real], Value]) -> None:
        self.choices, self._entry = choices, entry

    def __call__(self, index: Real) -> Value:
        return self._entry(index)


def _outcome(law: Value, choice: fmpq) -> Value:
    if not isinstance(law, Finite):
        raise Undecided
    return law.outcomes[int(choice.p) % len(law.outcomes)]


def _table(model: Model, family: Hashable, make: Callable[[], Node]) -> Table:
    return Table(model, function(REAL, REAL), family, key_function(model, REAL), lambda _: make())
