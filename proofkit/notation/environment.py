"""The state of one reading: its symbols, the binders that are open, and the types found so far."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from proofkit.errors import ReadError
from proofkit.notation.context import Context, Entry, unfold
from proofkit.notation.inference import Draft, Extent, Unifier, is_unknown, ready
from proofkit.notation.tree import Node
from proofkit.notation.usage import Usage
from proofkit.terms import PLAIN, Bind, Form, Term, Type, Var, app, bind, fresh, function, law_of, set_of, stem
from proofkit.terms import substitute as substitute_values
from proofkit.terms.signature import BINDERS, OPERATORS
from proofkit.terms.types import BOOL, substitute_type

_A, _B = Type("'a"), Type("'b")
_GENERIC = frozenset(name for name, signature in OPERATORS.items() if "'a" in str(signature))


class Read(Node):
    """A part of a tree that has been read already."""

    __slots__ = ("draft",)

    def __init__(self, at: Node, draft: Draft) -> None:
        super().__init__("read", at.offset)
        self.draft = draft


@dataclass(eq=False)
class Outcome:
    variable: Draft
    law: Draft
    company: str = ""  # outcomes of one company were declared independent; so are signs, which have none


@dataclass(eq=False)
class Symbol:
    name: str
    variable: Draft
    meaning: Draft
    indices: int = 0
    known: bool = False  # from an earlier reading
    declared: bool = False
    outcome: Outcome | None = None
    needs: dict[str, Draft] | None = None  # for a definition, the free variables of its value
    binder: str = ""  # for a bound variable, the kind of binder, or "parameter"
    reach: Sequence[Node] = field(default=())  # where a bound variable is in scope


class Environment:
    def __init__(self, context: Context, usage: Usage, rules: Mapping[str, Callable[[Environment, Node], Draft]]):
        self.context, self.usage, self.rules = context, usage, rules
        self.types = Unifier(context.type_variables)
        self.text = ""  # the formula being read, for errors
        self.symbols: dict[tuple[str, bool], Symbol] = {}  # by name, and whether it takes arguments
        self.bound: list[Symbol] = []
        self.outcomes = [Outcome(ready(v), ready(law), context.companies[v]) for v, law in context.laws.items()]
        self.shared: Outcome | None = None  # of the variables declared `random`
        self.definitions = dict(context.definitions)
        self.used: dict[str, Draft] = {}  # the free symbols met since this was last cleared
        self.held: list[Type] = []  # the types of everything but free symbols that could stay open
        self.undecided: list[tuple[Symbol, Draft, list[Symbol], str, Node]] = []
        self.last: list[Callable[[], None]] = []

    def error(self, reason: str, node: Node) -> ReadError:
        return ReadError(reason, self.text, node.offset)

    def read(self, node: Node, type_: Type | None = None) -> Draft:
        if node.kind in self.rules:
            draft = self.rules[node.kind](self, node)
        elif isinstance(node, Read):
            draft = node.draft
        else:
            raise self.error(_MISPLACED.get(node.kind, "this cannot stand here; write the term out in full"), node)
        return draft if type_ is None else self.require(draft, type_, node)

    def require(self, draft: Draft, type_: Type, node: Node) -> Draft:
        if draft.type is not type_ and not self.types.unify(draft.type, type_):
            found, wanted = self.types.describe(draft.type), self.types.describe(type_)
            raise self.error(f"this is {found} where {wanted} is needed; check how its letters are declared", node)
        return draft

    def kind(self, draft: Draft) -> str:
        """The outermost type constructor as far as it is known, or `?`."""
        head = self.types.head(draft.type)
        return "?" if is_unknown(head) else head.name

    def unknown(self) -> Type:
        return self.types.unknown()

    def op(self, name: str, node: Node, *args: Draft, form: Form = PLAIN) -> Draft:
        expected, result = OPERATORS[name]
        if name in _GENERIC:
            values = {_A: self.unknown(), _B: self.unknown()}
            expected = tuple([substitute_type(type_, values) for type_ in expected])
            result = substitute_type(result, values)
        for k, arg in enumerate(args):
            self.require(arg, expected[min(k, len(expected) - 1)], node)
        return Draft(result, lambda: app(name, *[arg.term for arg in args], form=form))

    def local(self, name: str, extent: Extent | None = None) -> Draft:
        """A variable to be bound. It is fresh, so that it cannot capture what a notation hides."""
        type_ = self.unknown()
        self.held.append(type_)
        return Draft(type_, lambda: fresh(Var(name, self.types.resolve(type_))), extent)

    def binder(
        self, kind: str, node: Node, variable: Draft, domain: Draft | None, body: Draft, style: str = ""
    ) -> Draft:
        domains, expected, result = BINDERS[kind]
        if domain is not None:
            shape = self.kind(domain) if self.kind(domain) in domains else "law" if kind == "expect" else "set"
            wanted = function(variable.type, BOOL) if shape == "function" else Type(shape, (variable.type,))
            self.require(domain, wanted, node)
            self.held.append(wanted)
        values = {_A: variable.type, _B: body.type}
        self.require(body, substitute_type(expected, values), node)
        result = substitute_type(result, values)
        self.held.append(result)
        return Draft(result, lambda: close(kind, variable.term, domain.term if domain else None, body.term, style))

    @contextmanager
    def binding(self, name: str, variable: Draft, binder: str, reach: Sequence[Node]) -> Iterator[None]:
        self.bound.append(Symbol(name, variable, variable, binder=binder, reach=reach))
        try:
            yield
        finally:
            self.bound.pop()

    def bound_symbol(self, name: str) -> Symbol | None:
        return next((symbol for symbol in reversed(self.bound) if symbol.name == name), None)

    def find(self, name: str, applied: bool) -> Symbol | None:
        if (name, applied) not in self.symbols and (entry := self.context.entry(name, applied)):
            self.symbols[name, applied] = self._recalled(name, entry)
        return self.symbols.get((name, applied))

    def exists(self, name: str) -> bool:
        return bool(self.bound_symbol(name) or self.find(name, False) or self.find(name, True))

    def _recalled(self, name: str, entry: Entry) -> Symbol:
        symbol = Symbol(name, ready(entry.variable), ready(entry.meaning, entry.extent), entry.indices, True, True)
        symbol.outcome = next(
            (o for o in self.outcomes[: len(self.context.laws)] if o.variable.term == entry.outcome), None
        )
        if entry.variable in self.definitions:
            symbol.needs = {stem(v): ready(v) for v in self.context.unfold(entry.meaning).free}
        return symbol

    def free(self, name: str, applied: bool) -> Symbol:
        symbol = self.find(name, applied)
        if symbol is None:
            type_ = function(self.unknown(), self.unknown()) if applied else self.unknown()
            variable = Draft(type_, lambda: Var(name, self.types.resolve(type_)))
            symbol = self.symbols[name, applied] = Symbol(name, variable, variable)
        return symbol

    def mention(self, node: Node, applied: bool) -> Draft:
        """What a name stands for."""
        name = node.text
        if symbol := self.bound_symbol(name):
            return symbol.meaning
        family = self.find(name, True)
        if applied or (family and family.meaning.size and not self.find(name, False)):
            return self._meaning(self.free(name, True), node)
        if family or name + "_" in self.usage.families or self.usage.is_called(name):
            return self._either(self.free(name, True), node)
        return self._meaning(self.free(name, False), node)

    def _either(self, family: Symbol, node: Node) -> Draft:
        """`x` beside `x_i` may be the sequence or another variable. Its type will tell."""
        single = self.find(family.name, False)
        if single and (
            single.needs is not None or single.meaning.extent or self.kind(single.meaning) in ("set", "bool")
        ):
            return self._meaning(single, node)
        chosen: list[Symbol] = []
        draft = Draft(self.unknown(), lambda: chosen[0].meaning.term, None if single else family.meaning.extent)
        self.undecided.append((family, draft, chosen, self.text, node))
        self.used[family.name] = draft
        return draft

    def _meaning(self, symbol: Symbol, node: Node) -> Draft:
        if symbol.needs is None:
            self.used[symbol.name] = symbol.variable
            return symbol.meaning
        captured = []
        for name, need in symbol.needs.items():
            shadow = self.bound_symbol(name)
            if shadow is None:
                self.used[name] = need
            elif shadow.binder not in ("parameter", "law"):
                reason = f"the definition of `{symbol.name}` uses a free `{name}`, but `{name}` is bound here"
                raise self.error(f"{reason}; rename one, or make `{name}` a parameter of the definition", node)
            elif self.types.unify(need.type, shadow.variable.type):
                captured.append((need, shadow.variable))
        return self._captured(symbol.meaning, captured) if captured else symbol.meaning

    def _captured(self, meaning: Draft, pairs: list[tuple[Draft, Draft]]) -> Draft:
        """In `G(n) = … D …`, the `n` inside the definition of D is G's parameter, so D is written out."""

        def build() -> Term:
            values = {as_variable(need.term): shadow.term for need, shadow in pairs if isinstance(need.term, Var)}
            term = meaning.term if meaning.term.free >= values.keys() else unfold(meaning.term, self.definitions)
            return substitute_values(term, values)

        return Draft(meaning.type, build)

    def settle(self) -> None:
        """End inference."""
        self.undecided.sort(key=lambda item: self.kind(item[1]) == "?")
        for family, draft, chosen, self.text, node in self.undecided:  # noqa: B020 (errors need the right text)
            single = self.find(family.name, False)
            whole = self.kind(draft) == "function" or not single
            if whole and self.types.unify(draft.type, family.meaning.type):
                chosen.append(family)
            else:
                chosen.append(self.free(family.name, False))
                self.require(draft, chosen[0].meaning.type, node)
        for decide in self.last:
            decide()
        self.types.close([*self.held, *(symbol.meaning.type for symbol in self.symbols.values())])

    def extended(self) -> Context:
        """The context with all that this reading has added."""
        entries = dict(self.context.entries)
        for symbol in self.symbols.values():
            outcome = as_variable(symbol.outcome.variable.term) if symbol.outcome else None
            variable, meaning = as_variable(symbol.variable.term), symbol.meaning
            entry = Entry(variable, meaning.term, symbol.indices, _settled(meaning.extent), outcome)
            entries[symbol.name] = (*(e for e in entries.get(symbol.name, ()) if e.variable != variable), entry)
        laws = {as_variable(outcome.variable.term): outcome.law.term for outcome in self.outcomes}
        used = self.types.variables_used
        companies = {as_variable(outcome.variable.term): outcome.company for outcome in self.outcomes}
        return replace(
            self.context,
            companies=companies,
            entries=entries,
            laws=laws,
            definitions=self.definitions,
            type_variables=used,
        )

    def a_set(self) -> Type:
        return set_of(self.unknown())

    def a_law(self) -> Type:
        return law_of(self.unknown())


def _settled(extent: Extent | None) -> Extent | None:
    if extent is None:
        return None
    return extent._replace(inner=_settled(extent.inner), size=ready(extent.size.term) if extent.size else None)


def as_variable(term: Term) -> Var:
    if not isinstance(term, Var):
        raise ReadError("a variable is needed here")
    return term


def close(kind: str, variable: Term, domain: Term | None, body: Term, style: str = "") -> Term:
    """Bind the variable, under the name that the author gave it."""
    variable = as_variable(variable)
    term = bind(kind, variable, domain, body, Form(style))
    if isinstance(term, Bind) and term.variable is variable:
        return Bind(kind, Var(stem(variable), variable.type), domain, term.body, term.form)
    return term


_MISPLACED = {
    "infinity": "infinity is read only as the upper limit of a sum or the end of an interval",
    "dots": "cannot tell what the dots stand for; use `\\sum`, or change only the subscripts",
    "where": "a condition cannot stand here; remove it",
    "supp": "`\\mathrm{supp}` is read only after `\\in`",
}
