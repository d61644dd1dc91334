"""The reader and printer, as the rest of proofkit sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from proofkit.errors import ReadError
from proofkit.notation import reader
from proofkit.notation.context import Context, Entry
from proofkit.notation.macros import Macros
from proofkit.notation.printer import Printer
from proofkit.notation.reader import Assumption, Definition
from proofkit.terms import Term, Type, Var, stem


@dataclass(frozen=True, eq=False)
class Scope:
    """The symbols, types, random variables and definitions read so far. Every failure to read is a `ReadError`."""

    macros: Macros = field(default_factory=Macros)
    context: Context = field(default_factory=Context, repr=False)

    def read(self, assume: Sequence[str] = (), let: Sequence[str] = (), formulas: Sequence[str] = ()) -> Reading:
        """Read the texts together. Known symbols keep their types, and those of new letters are inferred."""
        context, contents = reader.read(self.context, self.macros, assume, let, formulas)
        return Reading(Scope(self.macros, context), *contents)

    def term(self, text: str, type: Type | None = None) -> Term:
        """Any expression. Unknown letters are new variables; unknown type variables in `type` match any type."""
        return reader.read_term(self.context, self.macros, text, type)

    def symbol(self, text: str) -> Var:
        """The known symbol of that name. If a name has two meanings, `x` is the value and `x_i` the sequence."""
        (node, *others) = reader.parse_text(text, self.macros).items
        name = node.numbered if node.numbered in self.context.entries else ""
        applied = not name and node.kind in ("index", "product")
        head = node
        while not name and head.kind in ("index", "product"):
            head = head.args[0]
        name = name or head.text
        entry = self.context.entry(name, applied) or self.context.entry(name, True)
        if entry is None or others or (head.kind != "name" and not head.numbered):
            known = ", ".join(f"`{name}`" for name in self.context.entries) or "none"
            raise ReadError(f"this is not a known symbol; the known ones are {known}", text)
        return entry.variable

    def knowing(self, *variables: Var) -> Scope:
        """The scope in which each variable's name, without what `fresh` added, stands for that variable."""
        entries = dict(self.context.entries)
        for variable in variables:
            name = stem(variable)
            old = self.context.entry(name, variable.type.name == "function")
            new = Entry(variable, variable, old.indices if old else 0)
            entries[name] = (new, *(entry for entry in entries.get(name, ()) if entry is not old))
        return Scope(self.macros, replace(self.context, entries=entries))

    def unfold(self, term: Term) -> Term:
        """The term with every defined symbol replaced by its value."""
        return self.context.unfold(term)

    def latex(self, term: Term) -> str:
        """LaTeX that `term` reads back as the same term, if the scope knows its free variables."""
        return Printer(self.context, term).text(term)

    def sides(self, relation: Term) -> tuple[str, str, str] | None:
        """The left side, the sign and the right side, in the author's order. None if it is not a relation."""
        return Printer(self.context, relation).sides(relation)


@dataclass(frozen=True)
class Reading:
    scope: Scope
    assumptions: tuple[Assumption, ...]
    definitions: tuple[Definition, ...]
    formulas: tuple[tuple[Term, ...], ...]  # for each text, the links of its chain
    implicit: tuple[Term, ...]  # that each random variable free in a formula takes a possible value
    inhabited: tuple[Term, ...]  # that each new set has a member
