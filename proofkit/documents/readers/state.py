"""What the files of one document share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from proofkit.documents.events import Source
from proofkit.documents.readers.environments import kind_of
from proofkit.documents.readers.prose import Found
from proofkit.notation.macros import Table


@dataclass
class State:
    """What one file hands on to the next."""

    table: Table = field(default_factory=Table)
    kinds: dict[str, str] = field(default_factory=dict)  # of the theorem environments that were declared
    hidden: set[str] = field(default_factory=set)  # environments that the comment package leaves out
    open: list[str] = field(default_factory=list)  # theorem environments
    preambles: frozenset[str] = frozenset()  # the stems of those that the user gave, which may stand in for a file

    def kind(self, environment: str) -> str | None:
        return self.kinds.get(environment) or kind_of(environment)

    def copy(self) -> State:
        return State(Table(self.table.macros), dict(self.kinds), set(self.hidden), [], self.preambles)


@dataclass(frozen=True)
class Include:
    """A file that a document names."""

    source: Source
    offset: int
    name: str
    kind: str = "text"  # or "package", "class", "header" (for its macros alone) or "optional"


class Files(Protocol):
    def exists(self, include: Include) -> bool: ...

    def read(self, include: Include) -> Iterable[Found]: ...
