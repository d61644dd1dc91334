"""What a reader finds in a document, in the order in which it stands. Offsets count characters of the file."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from proofkit.notation import Macros, Token


@dataclass(frozen=True)
class Problem:
    """Trouble that is not a step's verdict. A fatal one means that a file was not read; its message names the file."""

    file: str
    line: int
    message: str
    is_fatal: bool = False


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def column(self, offset: int) -> int:
        return offset - self._starts[self.line(offset) - 1] + 1

    def line_text(self, offset: int) -> str:
        start = self._starts[self.line(offset) - 1]
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]


@dataclass(frozen=True)
class Directive:
    offset: int
    verb: str
    argument: str
    macros: Macros


@dataclass(frozen=True)
class Formulas:
    """A display, with its macros not yet expanded, and the directives that stand on its lines."""

    start: int
    end: int
    environment: str
    tokens: tuple[Token, ...]
    macros: Macros
    directives: tuple[Directive, ...]


@dataclass(frozen=True)
class Heading:
    pass


@dataclass(frozen=True)
class Enter:
    """The start of a theorem, a proof or the like."""


@dataclass(frozen=True)
class Leave:
    pass


@dataclass(frozen=True)
class Label:
    """A name for the enclosing theorem."""

    name: str


@dataclass(frozen=True)
class Include:
    offset: int
    name: str


Event = Directive | Formulas | Heading | Enter | Leave | Label | Include | Problem
