"""What a reader finds in a document, in the order in which it stands. Offsets count characters of the file."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from proofkit.notation import Macros, Token

FRAME = 7  # the level of a Beamer frame, below every other heading


@dataclass(frozen=True)
class Problem:
    """Trouble that is not a step's verdict. A fatal one means that a file was not read; its message names the file."""

    file: str
    line: int
    message: str
    is_fatal: bool = False


@dataclass(frozen=True)
class Source:
    """A file as `files.read_text` gives it. For a notebook that is its JSON."""

    name: str
    text: str = field(repr=False)

    def escaped(self, latex: str) -> str:
        """What must be written into this file for it to say `latex`."""
        return json.dumps(latex, ensure_ascii=False)[1:-1] if self.name.lower().endswith(".ipynb") else latex

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start_of(self, line: int) -> int:
        """Of the nearest line that there is."""
        return self._starts[max(1, min(line, len(self._starts))) - 1]

    def column(self, offset: int) -> int:
        return offset - self._starts[self.line(offset) - 1] + 1

    def line_text(self, offset: int) -> str:
        start = self._starts[self.line(offset) - 1]
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]


@dataclass(frozen=True)
class Directive:
    source: Source
    offset: int
    verb: str
    argument: str
    macros: Macros

    @classmethod
    def written(cls, source: Source, offset: int, text: str, macros: Macros) -> Directive:
        """From what follows `proofkit:`."""
        verb, rest = re.findall(r"([A-Za-z]*):?(.*)", " ".join(text.split()))[0]
        return cls(source, offset, verb.lower(), rest.strip(), macros)


@dataclass(frozen=True)
class Formulas:
    """A display, with its macros not yet expanded, and the directives that stand on its lines."""

    source: Source
    start: int
    end: int
    environment: str
    tokens: tuple[Token, ...]
    macros: Macros
    directives: tuple[Directive, ...] = ()
    before: str = ""  # the plain prose back to the formula before, or to the start of the paragraph
    after: str = ""  # and on to the next formula, or to the end of the paragraph
    labels: tuple[str, ...] = ()  # given outside its tokens, as Quarto and MyST do


@dataclass(frozen=True)
class Inline:
    """A formula in the prose, with its macros not yet expanded."""

    source: Source
    start: int
    end: int
    tokens: tuple[Token, ...]
    macros: Macros
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Paragraph:
    """The break between two paragraphs or list items."""

    prose: str = field(default="", compare=False)  # the words since the last formula or break


@dataclass(frozen=True)
class Heading:
    level: int = 1  # a chapter or `#` is 1, a section or `##` is 2, and so on down to FRAME


@dataclass(frozen=True)
class Enter:
    """The start of a theorem, a proof or the like."""

    kind: str = "other"  # or "statement", "definition" or "proof"


@dataclass(frozen=True)
class Leave:
    pass


@dataclass(frozen=True)
class Label:
    """A name for the enclosing theorem."""

    name: str


@dataclass(frozen=True)
class Reference:
    """The prose cites a label."""

    label: str


Event = Directive | Formulas | Inline | Paragraph | Heading | Enter | Leave | Label | Reference | Problem
