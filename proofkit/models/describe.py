"""Put a model into words, with the hidden outcomes folded into the laws of the random variables."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import ctx

from proofkit.models import reals
from proofkit.models.closed import Closed
from proofkit.models.domains import is_plain
from proofkit.models.judge import Judgement, Status
from proofkit.models.model import Model, Table
from proofkit.models.naming import Names, subscripted
from proofkit.models.nodes import Outcomes, Polyline
from proofkit.models.problem import Problem
from proofkit.models.reals import PRECISION, Real
from proofkit.models.truth import NoValue
from proofkit.models.values import Finite, Value
from proofkit.results import Counterexample
from proofkit.terms import BOOL, REAL, App, Bind, Term, Type, Var, stem, subterms

_Equations = Iterator[tuple[str, str]]  # a symbol in LaTeX, and its value in plain text
_LONGEST = 200  # bits of a fraction that is shown in full
_MOST_DIGITS = 24  # sides that agree further than this are told apart by their difference


def number(x: Real, digits: int = 6) -> str:
    value = reals.rational(x)
    if value is not None and value.height_bits() <= (24 if value.q != 1 and digits else _LONGEST):
        return str(value)
    enclosure = reals.ball(x)
    if enclosure.rad() * 10**6 > abs(enclosure.mid()) > 0:
        ends = (enclosure.mid() + side * 1.01 * enclosure.rad() for side in (-1, 1))
        return "between about " + " and ".join(_decimal(end, 6) for end in ends)
    return "about " + _decimal(x, digits or 10)


def _decimal(x: Real, digits: int) -> str:
    return str(reals.ball(x).mid().str(digits, radius=False))


def describe(problem: Problem, model: Model, judgement: Judgement) -> Counterexample:
    model.fuel = 10**6
    writer = _Writer(problem, model)
    return Counterexample(writer.values(), *_sides(problem.claim.term, judgement))


def _sides(claim: Term, judgement: Judgement) -> tuple[str, str]:
    relation = isinstance(claim, App) and claim.op in ("le", "lt", "eq")
    if not relation or judgement.claim is not Status.FALSE or judgement.comparison is None:
        return "", ""
    a, b = judgement.comparison.values
    if claim.form.style == "reversed":  # the larger side was written first
        a, b = b, a
    ctx.prec = 16384
    try:
        digits = 6
        while reals.sign(a - b) and _decimal(a, digits) == _decimal(b, digits):
            digits += 3
            if digits > _MOST_DIGITS:
                return number(a), f"{'more' if reals.sign(b - a) == 1 else 'less'} by {number(reals.absolute(b - a))}"
        return number(a, digits), number(b, digits)
    finally:
        ctx.prec = PRECISION


class _Writer:
    def __init__(self, problem: Problem, model: Model) -> None:
        self._model = model
        self._variables = [variable for variable in problem.variables if variable in model.roots]
        self._terms = [part for formula in (*problem.hypotheses, problem.claim) for part in subterms(formula.term)]
        self._names = Names([*problem.variables, *self._terms])

    def values(self) -> dict[str, str]:
        shown: dict[str, str] = {}
        folded: set[Var] = set()
        for law in self._variables:
            if law.name.startswith("@P"):
                with suppress(NoValue):
                    shown.update(self._random(law, folded))
        plain: dict[str, str] = {}
        for variable in sorted(self._variables, key=lambda v: (v.type != REAL, v.type.name != "set")):
            if variable not in folded and not variable.name.startswith("@"):
                with suppress(NoValue):
                    name = stem(variable) if stem(variable) not in plain else variable.name
                    plain.update(self._equations(name, self._get(variable), variable.type, variable))
        return plain | shown

    def _equations(self, name: str, x: Value, type_: Type, owner: Var | None, depth: int = 0) -> _Equations:
        """What is to be said of one value, with functions taken apart into their entries."""
        if type_.name == "set" and self._is_class(type_.args[0]):
            new = [f for f in x.members() if not self._names.is_member(type_.args[0], f)]
            yield name, "{" + ", ".join(self._names.member(type_.args[0], f) for f in x.members()) + "}"
            for f in new:
                yield from self._entries(self._names.member(type_.args[0], f), f, type_.args[0], None, 0)
        elif self._names.is_member(type_, x):
            yield name, self._names.member(type_, x)
        elif type_.name == "function":
            yield from self._entries(name, x, type_, owner, depth)
        else:
            yield name, self._text(x, type_)

    def _is_class(self, member: Type) -> bool:
        """Vectors are short enough to be listed inside their set, and other functions are not."""
        return member.name == "function" and (member.args[0] != REAL or self._names.is_called(member))

    def _entries(self, name: str, f: Value, type_: Type, owner: Var | None, depth: int) -> _Equations:
        domain, result = type_.args
        if isinstance(f, Polyline):
            yield f"{name}(x)", _polyline(f)
            return
        points = [point for point, _ in _in_order(f)] if isinstance(f, Table) else []
        called = self._names.calls(owner, depth) if owner else self._names.is_called(type_)
        in_a_row = result.name != "function" and points == [k + (domain == REAL) for k in range(len(points))]
        if not points or (in_a_row and domain == REAL and not called and len(points) + depth > 1 and not f.elsewhere):
            yield name, self._text(f, type_)
            return

        def label(argument: str) -> str:
            if not called:
                return subscripted(name, argument)
            return f"{name[:-1]}, {argument})" if depth and name.endswith(")") else f"{name}({argument})"

        labels = [label(self._text(point, domain)) for point in points]
        if in_a_row and domain != REAL and len(points) > 2:
            yield rf"({labels[0]}, \dots, {labels[-1]})", _tuple([self._text(f(point), result) for point in points])
        else:
            for text, point in zip(labels, points, strict=True):
                yield from self._equations(text, f(point), result, owner, depth + 1)
        if f.elsewhere:
            yield label(r"\cdot"), self._text(f.elsewhere.get(), result) + " elsewhere"

    def _get(self, variable: Var) -> Value:
        return self._model.root(variable).get()

    def _random(self, hidden: Var, folded: set[Var]) -> _Equations:
        """The laws of the random variables behind a hidden law, and their values if one outcome is singled out."""
        family = hidden.type.name == "function"
        outcome = (hidden.type.args[1] if family else hidden.type).args[0]
        name = hidden.name.partition(":")[2]
        owners = [v for v in self._variables if _takes(v.type, outcome) and not v.name.startswith("@")]
        owners = [v for v in owners if v.name == name or not name]
        laws = self._get(hidden)
        if not owners:
            names = self._drawn_from(hidden) or [name]
            several = len(names) > 1 or names[0].endswith("_i")
            text = self._text(laws, hidden.type) + ", independently" * several
            yield ", ".join(names) if name else r"\omega", text
            return
        folded.update(owners)
        drawn = next((v for v in self._variables if v.name == hidden.name.replace("@P", "@w", 1)), None)
        for index, law in [(i, node.get()) for i, node in laws.entries.values()] if family else [(None, laws)]:
            columns = [
                column for v in owners for column in self._columns(stem(v), self._get(v), v.type, outcome, index)
            ]
            if columns:
                title = _tuple([label for label, _, _ in columns])
                points = list(law.outcomes)
                if drawn:
                    points.append(self._get(drawn)(index) if family else self._get(drawn))
                rows = [_tuple([self._text(f(w), type_) for _, f, type_ in columns]) for w in points]
                text = _chances(rows[: len(law.outcomes)], law.weights)
                yield title, f"{rows[-1]} (its law: {text})" if drawn else text

    def _drawn_from(self, law: Var) -> list[str]:
        binders = (term for term in self._terms if isinstance(term, Bind) and term.domain and law in term.domain.free)
        return list(
            dict.fromkeys(
                stem(b.variable) + "_i" * (b.variable.type != law.type.args[0])
                for b in binders
                if not b.variable.name.startswith("@")
            )
        )

    def _columns(
        self, name: str, f: Value, type_: Type, outcome: Type, only: Value
    ) -> Iterator[tuple[str, Value, Type]]:
        if type_.args[0] == outcome:
            yield name, f, type_.args[1]
        elif isinstance(f, Table):
            for index, node in _in_order(f):
                if only is None or index == only:
                    label = subscripted(name, self._text(index, type_.args[0]))
                    yield from self._columns(label, node.get(), type_.args[1], outcome, None)

    def _text(self, x: Value, type_: Type) -> str:
        if type_ == REAL:
            return number(x, 0 if type(x) is Closed or reals.rational(x) is not None else 6)
        if is_plain(type_):
            return str(bool(x)).lower() if type_ == BOOL else self._names.point(type_, x)
        if type_.name == "set":
            return "{" + ", ".join(self._text(member, type_.args[0]) for member in x.members()) + "}"
        if isinstance(x, Finite):
            return _chances([self._text(outcome, type_.args[0]) for outcome in x.outcomes], x.weights)
        if isinstance(x, Polyline):
            return f"(x ↦ {_polyline(x)})"
        if isinstance(x, Table | Outcomes):
            return self._table(x, type_)
        if type_.name == "function" and type_.args[0] == REAL:
            return "(" + ", ".join(self._text(x(i), type_.args[1]) for i in range(1, 5)) + ", …)"
        return "as the assumptions define it"

    def _table(self, f: Table | Outcomes, type_: Type) -> str:
        domain, result = type_.args
        table = f.choices if isinstance(f, Outcomes) else f
        if domain != REAL and not is_plain(domain):
            pairs = [f"{_key(key)} ↦ {self._text(node.get(), result)}" for key, (_, node) in table.entries.items()]
            return "(" + ", ".join(pairs) + "), which depends only on the part of its argument that is shown"
        points = [point for point, _ in _in_order(table)]
        texts = [self._text(f(point), result) for point in points]
        if domain != REAL or points != list(range(1, len(points) + 1)) or table.elsewhere:
            texts = [f"{self._text(point, domain)} ↦ {text}" for point, text in zip(points, texts, strict=True)]
        elif len(texts) > 6 and len(set(texts)) == 1:
            texts = [texts[0], "…", texts[0]]
        if table.elsewhere and table is f:
            texts.append(f"{'otherwise' if texts else 'always'} {self._text(table.elsewhere.get(), result)}")
        return "(" + ("; " if result.name == "law" else ", ").join(texts) + ")" if texts else "anything"


def _takes(type_: Type, outcome: Type) -> bool:
    """Whether this is a random variable or a family of them."""
    return (
        outcome.is_variable
        and type_.name == "function"
        and (type_.args[0] == outcome or _takes(type_.args[1], outcome))
    )


def _in_order(table: Table) -> list[tuple[Value, Value]]:
    entries = list(table.entries.values())
    return (
        sorted(entries, key=lambda entry: entry[0])
        if table.type.args[0] == REAL or is_plain(table.type.args[0])
        else []
    )


def _key(key: object) -> str:
    return "{" + ", ".join(sorted(map(str, key))) + "}" if isinstance(key, frozenset) else str(key)


def _tuple(texts: Sequence[str]) -> str:
    return texts[0] if len(texts) == 1 else "(" + ", ".join(texts) + ")"


def _chances(outcomes: Sequence[str], weights: Sequence[Real]) -> str:
    totals: defaultdict[str, Real] = defaultdict(int)
    for outcome, weight in zip(outcomes, weights, strict=True):
        totals[outcome] += weight
    if len(totals) > 2 and len({number(weight, 0) for weight in totals.values()}) == 1:
        return f"one of {', '.join(totals)}, each with probability 1/{len(totals)}"
    return " or ".join(f"{outcome} with probability {number(weight, 0)}" for outcome, weight in totals.items())


def _polyline(f: Polyline) -> str:
    height, slope, bends = f.pieces()
    hinges = [(bend, f"max(0, x {'-' if t > 0 else '+'} {abs(t)})" if t else "max(0, x)") for t, bend in bends]
    terms = [f"{number(c, 0)} {name}".strip() for c, name in ((height, ""), (slope, "x"), *hinges) if reals.sign(c)]
    terms = [re.sub(r"^(-?)1 ", r"\1", term) for term in terms]
    return " + ".join(terms).replace("+ -", "- ") or "0"
