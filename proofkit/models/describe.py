"""Put a model into words, with the hidden outcomes folded into the laws of the random variables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import ctx

from proofkit.models import reals
from proofkit.models.closed import Closed
from proofkit.models.domains import is_plain
from proofkit.models.judge import PRECISION, Judgement, Status
from proofkit.models.model import Model, Table
from proofkit.models.nodes import Outcomes, Polyline
from proofkit.models.problem import Problem
from proofkit.models.reals import Real
from proofkit.models.truth import NoValue
from proofkit.models.values import Finite, Value
from proofkit.results import Counterexample
from proofkit.terms import BOOL, REAL, App, Bind, Term, Type, Var, stem, subterms

_LONGEST = 200  # bits of a fraction that is shown in full


def number(x: Real, digits: int = 6) -> str:
    value = reals.rational(x)
    if value is not None and value.height_bits() <= (24 if value.q != 1 and digits else _LONGEST):
        return str(value)
    return "about " + _decimal(x, digits or 15)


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
    ctx.prec = 2048
    try:
        digits = 6
        while reals.sign(a - b) and _decimal(a, digits) == _decimal(b, digits) and digits < 600:
            digits += 3
        return number(a, digits), number(b, digits)
    finally:
        ctx.prec = PRECISION


class _Writer:
    def __init__(self, problem: Problem, model: Model) -> None:
        self._model = model
        self._variables = [variable for variable in problem.variables if variable in model.roots]
        self._terms = [part for formula in (*problem.hypotheses, problem.claim) for part in subterms(formula.term)]

    def values(self) -> dict[str, str]:
        shown: dict[str, str] = {}
        folded: set[Var] = set()
        for law in self._variables:
            if law.name.startswith("@P"):
                with suppress(NoValue):
                    shown.update(self._random(law, folded))
        plain = {}
        for variable in self._variables:
            if variable not in folded and not variable.name.startswith("@"):
                with suppress(NoValue):
                    name = stem(variable) if stem(variable) not in plain else variable.name
                    plain[name] = self._text(self._get(variable), variable.type)
        return plain | shown

    def _get(self, variable: Var) -> Value:
        return self._model.root(variable).get()

    def _random(self, hidden: Var, folded: set[Var]) -> Iterator[tuple[str, str]]:
        """The laws of the random variables behind a hidden law, and their values if one outcome is singled out."""
        family = hidden.type.name == "function"
        outcome = (hidden.type.args[1] if family else hidden.type).args[0]
        name = hidden.name.partition(":")[2]
        owners = [v for v in self._variables if _takes(v.type, outcome) and not v.name.startswith("@")]
        owners = [v for v in owners if v.name == name or not name]
        laws = self._get(hidden)
        if not owners:
            names = self._drawn_from(hidden) or [name]
            yield ", ".join(names) if name else "the outcome", self._text(laws, hidden.type)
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
                "each " * (b.variable.type != law.type.args[0])
                + stem(b.variable)
                + "_i" * (b.variable.type != law.type.args[0])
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
                    label = self._text(index, type_.args[0])
                    label = label if len(label) == 1 else f"{{{label}}}"
                    yield from self._columns(f"{name}_{label}", node.get(), type_.args[1], outcome, None)

    def _text(self, x: Value, type_: Type) -> str:
        if type_ == REAL:
            return number(x, 0 if type(x) is Closed or reals.rational(x) is not None else 6)
        if is_plain(type_):
            return str(bool(x)).lower() if type_ == BOOL else f"point {x + 1}"
        if type_.name == "set":
            return "{" + ", ".join(self._text(member, type_.args[0]) for member in x.members()) + "}"
        if isinstance(x, Finite):
            return _chances([self._text(outcome, type_.args[0]) for outcome in x.outcomes], x.weights)
        if isinstance(x, Polyline):
            return _polyline(x)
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
    return ", ".join(f"{outcome} with probability {number(weight, 0)}" for outcome, weight in totals.items())


def _polyline(f: Polyline) -> str:
    height, slope, bends = f.pieces()
    hinges = [(bend, f"max(0, x {'-' if t > 0 else '+'} {abs(t)})" if t else "max(0, x)") for t, bend in bends]
    terms = [f"{number(c, 0)} {name}".strip() for c, name in ((height, ""), (slope, "x"), *hinges) if reals.sign(c)]
    return "(x ↦ " + (" + ".join(terms).replace("+ -", "- ").replace(" 1 ", " ") or "0") + ")"
