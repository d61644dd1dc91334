"""What earlier readings have settled. The reader extends it and the printer consults it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from proofkit.notation.inference import Extent
from proofkit.terms import Term, Var, substitute

SHARED_OUTCOME = "@w"


class Entry(NamedTuple):
    """A symbol."""

    variable: Var
    meaning: Term  # what its name stands for: the variable, applied to any hidden outcomes
    indices: int = 0  # how many of its arguments are written as subscripts
    extent: Extent | None = None
    outcome: Var | None = None  # what E binds to integrate over it, if it was declared random


@dataclass(frozen=True)
class Context:
    entries: Mapping[str, tuple[Entry, ...]] = field(default_factory=dict)
    laws: Mapping[Var, Term] = field(default_factory=dict)  # of the outcomes, in the order of declaration
    companies: Mapping[Var, str] = field(default_factory=dict)  # see `Outcome.company`
    definitions: Mapping[Var, Term] = field(default_factory=dict)  # with earlier definitions unfolded
    type_variables: int = 0

    def unfold(self, term: Term) -> Term:
        return unfold(term, self.definitions)

    def entry(self, name: str, applied: bool) -> Entry | None:
        """The function of that name, or else the symbol of that name which is not a function."""
        found = (e for e in self.entries.get(name, ()) if (e.meaning.type.name == "function") == applied)
        return next(found, None)


def unfold(term: Term, definitions: Mapping[Var, Term]) -> Term:
    used = {variable: definitions[variable] for variable in term.free if variable in definitions}
    return substitute(term, used) if used else term
