"""The printer's half that deals with binders: choosing names, and hiding the outcomes of random variables."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from proofkit.notation.context import Context
from proofkit.notation.logic import SHAPES
from proofkit.notation.typeset import Level, Piece, fenced, reaching, script
from proofkit.terms import REAL, App, Bind, Bound, Num, Term, Var, fresh, mentions, open_body, stem, subterms
from proofkit.terms.build import ONE, TRUE, ZERO, call

_LETTERS = {"index": "ijklmt", "set": "BCSTUV", "other": "xyzuvw"}


class BinderPrinter:
    def __init__(self, context: Context, whole: Term) -> None:
        self.context = context
        self.entries: list[Term] = []  # the indices of entrywise formulas, which are not written
        self._names: dict[Var, str] = {}
        self._taken = {stem(v) for v in whole.free} | {stem(v) for v in context.unfold(whole).free} | {"e", "E", "P"}
        self._taken |= {variable.name for variable in context.laws}
        for variable in sorted(whole.free, key=lambda v: (v.name != stem(v), v.name)):  # one that a tactic opened
            if variable.name != stem(variable):
                clash = stem(variable) in self._names.values() or any(v.name == stem(variable) for v in whole.free)
                self._names[variable] = self._unused(variable) if clash else stem(variable)
                self._taken.add(self._names[variable])

    def piece(self, term: Term) -> Piece:
        raise NotImplementedError

    def text(self, term: Term) -> str:
        return self.piece(term).text

    def at(self, term: Term, level: Level) -> str:
        return self.piece(term).at(level).text

    def name(self, variable: Var) -> str:
        name = self._names.get(variable, variable.name)
        if name.startswith("@P:"):
            return rf"\mathrm{{Law}}({name[3:]})"
        return {"@P": r"\mathcal{P}"}.get(name, r"\omega" if name.startswith("@") else name)

    def is_number(self, name: str) -> bool:
        """Whether brackets after this name will be read as a factor. The letter of a subscript is safe too."""
        bound = any(shown == name and variable.type == REAL for variable, shown in self._names.items())
        return bound or (self.context.entry(name, False) is not None and self.context.entry(name, True) is None)

    def _unused(self, variable: Var) -> str:
        name = stem(variable)
        kind = "set" if variable.type.name == "set" else "index" if name in _LETTERS["index"] else "other"
        primed = (letter + "'" * count for count in itertools.count() for letter in _LETTERS[kind])
        wanted = [] if name.startswith("@") else [name]
        return next(each for each in itertools.chain(wanted, primed) if each not in self._taken)

    @contextmanager
    def _opened(self, binder: Bind) -> Iterator[tuple[str, Term, Var]]:
        variable = fresh(binder.variable)
        name = self._names[variable] = self._unused(variable)
        self._taken.add(name)
        yield name, open_body(binder, variable), variable
        self._taken.remove(name)
        del self._names[variable]

    def _entrywise(self, binder: Bind, *bodies: Term) -> list[Piece] | None:
        """Parts of the binder's body as vectors, if its variable is only ever a last subscript in them."""
        index = fresh(binder.variable)
        opened = [open_body(Bind("lambda", binder.variable, None, body), index) for body in bodies]
        for term in opened:
            parts = list(subterms(term))
            last = sum(isinstance(t, App) and t.op == "apply" and t.type == REAL and t.args[1] == index for t in parts)
            if not last or last != parts.count(index):
                return None
        self.entries.append(index)
        pieces = [self.piece(term) for term in opened]
        self.entries.pop()
        return pieces

    def squared_vector(self, term: Term) -> str | None:
        match term:
            case Bind("sum", App("range"), App("pow", (entry, Num(2)))) if found := self._entrywise(term, entry):
                return found[0].text
        return None

    def binder_relation(self, term: Bind) -> tuple[Piece, str, Piece] | None:
        match term.form.style, term:
            case _, Bind("exists", domain, body) if body == TRUE and domain and domain.type.name == "set":
                return self.piece(domain), r"\ne", Piece(r"\emptyset")
            case "subset", Bind("forall", domain, App("in", (Bound(0), larger))) if domain and not larger.loose:
                return self.piece(domain), r"\subset", self.piece(larger)
            case "entrywise", Bind("forall", App("range"), App("eq", (a, b))) if found := self._entrywise(term, a, b):
                return found[0], "=", found[1]
        return None

    def binder(self, term: Bind) -> Piece:
        if found := self._vector_notation(term):
            return found
        if term.kind == "expect":
            return self._expectation(term)
        if term.kind == "sum" and term.body == ONE and term.domain and not _is_range(term.domain):
            return Piece(fenced(self.text(term.domain), "|", "|"))
        if term.kind in ("sum", "prod", "sup"):
            return self.big(term, "max" if term.form.style == "max" else term.kind)
        if term.kind in ("forall", "exists"):
            return self._quantifier(term)
        with self._opened(term) as (name, body, _):
            inner = self.text(body)
            if term.domain is None:
                choice = term.kind == "choice"
                return Piece(name + "^*") if choice else Piece(rf"{name} \mapsto {inner}", Level.QUANTIFIER)
            if term.kind == "vector":
                return Piece(fenced(inner) + self._limits(name, term.domain), Level.FACTOR)
            over = rf"{name} \in {self.text(term.domain)}"
            return Piece(fenced(f"{over} : {inner}" if term.kind == "filter" else f"{inner} : {over}", r"\{", r"\}"))

    def _vector_notation(self, term: Bind) -> Piece | None:
        match term.form.style, term:
            case "inner", Bind("sum", _, App("mul", (a, b))) if found := self._entrywise(term, a, b):
                return Piece(fenced(f"{found[0].text}, {found[1].text}", r"\langle", r"\rangle"))
            case "norm", Bind("sum" | "sup", _, App("abs", (a,))) if found := self._entrywise(term, a):
                return Piece(fenced(found[0].text, r"\|", r"\|") + ("_1" if term.kind == "sum" else r"_\infty"))
            case "entrywise", Bind("lambda", _, body) if found := self._entrywise(term, body):
                return found[0]
            case "dots", Bind("vector", App("range", (low, high)), body) if _subscripts_only(body):
                ends = self.text(open_body(term, low)), r"\dots", self.text(open_body(term, high))
                return Piece(fenced(", ".join(ends))) if r"(1)" not in ends[0] else self._dotted(term, low, high)
        return None

    def _dotted(self, term: Bind, low: Term, high: Term) -> Piece:
        """`(f(x_1), …, f(x_n))` for a bound sequence x, whose first entry would otherwise be written as a call."""
        with self._opened(term) as (name, body, _):
            general = self.text(body)
        ends = [general.replace(f"_{script(name)}", f"_{script(self.text(end))}") for end in (low, high)]
        return Piece(fenced(rf"{ends[0]}, \dots, {ends[1]}"))

    def _limits(self, name: str, domain: Term) -> str:
        if isinstance(domain, App) and domain.op == "range":
            return f"_{{{name}={self.text(domain.args[0])}}}^{script(self.text(domain.args[1]))}"
        return rf"_{{{name} \in {self.text(domain)}}}"

    def big(self, term: Bind, operator: str, negated: bool = False) -> Piece:
        domain = term.domain or TRUE
        with self._opened(term) as (name, body, variable):
            body = body.args[0] if negated and isinstance(body, App) else body
            if domain.type.name == "function":
                condition = call(domain, variable)
                limits = f"_{{{name} : {self.text(condition)}}}" if condition != TRUE else f"_{{{name}}}"
            elif term.kind == "sup" and isinstance(domain, App) and domain.form.style == "between":
                limits = rf"_{{{self.text(domain.args[0])} \le {name} \le {self.text(domain.args[1])}}}"
            else:
                ranged = term.kind in ("sum", "prod")
                limits = self._limits(name, domain) if ranged else rf"_{{{name} \in {self.text(domain)}}}"
            operand = self.piece(body).at(Level.TERM)
            if operand.closed and isinstance(body, App) and body.op == "mul" and variable not in body.args[1].free:
                operand = Piece(fenced(operand.text))  # or the reader would take the last factor out
            return reaching(f"\\{operator}{limits} {operand.text}")

    def product_law(self, laws: Term) -> Piece:
        index = Var("i")
        with self._opened(Bind("lambda", index, None, Bound(0, REAL))) as (name, _, variable):
            law = call(laws, variable)
            shown = f"{self.text(laws)}_{script(name)}" if isinstance(laws, Var) else self.text(law)
            return reaching(rf"\bigotimes_{script(name)} {shown}")

    def _quantifier(self, term: Bind) -> Piece:
        style, domain = term.form.style, term.domain
        if style in SHAPES and len(functions := list(term.free)) == 1:
            return Piece(rf"{self.name(functions[0])} \text{{ {style}}}", Level.RELATION)
        if term.kind == "forall" and stem(term.variable).startswith("@") and (outcome := self._outcome(term)):
            return Piece(self.at(open_body(term, outcome), Level.RELATION) + r" \text{ surely}", Level.RELATION)
        with self._opened(term) as (name, body, variable):
            if style in ("bigcup", "bigcap") and domain and self.piece(body).level >= Level.FACTOR:
                return reaching(f"\\{style}{self._limits(name, domain)} {self.text(body)}")
            over = name
            if domain is not None:
                over += (r" \in " if domain.type.name == "set" else r" \sim ") + self.text(domain)
            elif (
                style == "guard"
                and isinstance(body, App)
                and body.op == ("implies" if term.kind == "forall" else "and")
            ):
                guard = self.piece(body.args[0])
                simple = guard.level == Level.RELATION and guard.text.startswith(name + " ")
                if simple and guard.text.split()[1] in (r"\subset", "<", ">", r"\le", r"\ge") and variable in body.free:
                    over, body = guard.text, body.args[1]
            return Piece(f"\\{term.kind} {over}: {self.text(body)}", Level.QUANTIFIER)

    def _outcome(self, term: Bind) -> Var | None:
        """The declared outcome that this binder may be shown to bind."""
        fitting = [v for v, law in self.context.laws.items() if law == term.domain and v not in term.free]
        return min(fitting, key=lambda v: v.name != stem(term.variable), default=None)

    def _expectation(self, term: Bind) -> Piece:
        order, outcomes = list(self.context.laws), list[Var]()
        body: Term = term
        while isinstance(body, Bind) and body.kind == "expect" and (outcome := self._outcome(body)):
            if outcomes and (body.form != term.form or order.index(outcome) <= order.index(outcomes[-1])):
                break
            outcomes.append(outcome)
            body = open_body(body, outcome)
        if not outcomes:
            with self._opened(term) as (name, body, _):
                return self._averaged(rf"_{{{name} \sim {self.text(term.domain or TRUE)}}}", body)
        bare = term.form.style != "listed" and term.free.isdisjoint(order)
        bare = bare and (body.free.issuperset(outcomes) or outcomes == order[:1])
        listed = "" if bare else "_" + script(", ".join(self._symbols(outcomes, body)))
        match body:
            case App("pow", (App("sub", (value, Bind("expect") as mean)), Num(2))) if term.form.style == "variance":
                for outcome in outcomes:
                    mean = open_body(mean, outcome) if isinstance(mean, Bind) and mean.kind == "expect" else mean  # type: ignore[assignment]
                if mean == value:
                    return Piece(rf"\mathrm{{Var}}{listed}{fenced(self.text(value))}")
        return self._averaged(listed, body)

    def _averaged(self, subscript: str, body: Term) -> Piece:
        match body:
            case App("ite", (event, one, zero)) if (one, zero) == (ONE, ZERO) and body.form.style != "indicator":
                return Piece(rf"\mathbb{{P}}{subscript}{fenced(self.text(event))}")
        return Piece(rf"\mathbb{{E}}{subscript}{fenced(self.text(body), '[', ']')}")

    def _symbols(self, outcomes: list[Var], body: Term) -> list[str]:
        entries = [entry for each in self.context.entries.values() for entry in each if entry.outcome in outcomes]
        entries.sort(key=lambda entry: outcomes.index(entry.outcome) if entry.outcome else 0)
        used = [entry for entry in entries if entry.variable in self.context.unfold(body).free]
        return list(dict.fromkeys(entry.variable.name for entry in used or entries[:1]))


def _is_range(domain: Term) -> bool:
    return isinstance(domain, App) and domain.op == "range"


def _subscripts_only(body: Term) -> bool:
    """Whether the binder's variable occurs, and only as a subscript."""
    parts = list(subterms(body))
    lowered = sum(isinstance(t, App) and t.form.style == "index" and t.args[1] == Bound(0, REAL) for t in parts)
    return mentions(body) and lowered == parts.count(Bound(0, REAL)) and not any(isinstance(t, Bind) for t in parts)
