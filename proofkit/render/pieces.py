"""What a document is made of, in every format. Templates tell the pieces apart by `kind`."""

import re
from dataclasses import dataclass
from typing import ClassVar

from proofkit.render.boxes import atoms, measure, text_width

# As in Pandoc, so that "$5 and $6" is money: no space inside either dollar, and no digit after the second.
FORMULA = re.compile(r"(?<![\\$])\$(?![\s$])((?:[^$\\]|\\.)+)(?<!\s)\$(?![\d$])", re.DOTALL)


@dataclass(frozen=True)
class Span:
    """A run of a sentence. `kind` is text, math, code, lead (a run-in heading), mark (a warning) or ref.

    On a line of its own a formula may also be of the kind `large`, which is set as in a display.
    """

    kind: str
    text: str
    target: str = ""  # of a ref: the label that it points at
    number: str = ""  # of a ref: what follows `text`

    @property
    def width(self) -> float:
        if self.kind in ("math", "large"):
            return measure(self.text, display=self.kind == "large").width
        return text_width(self.text + self.number) * (1 if self.kind == "text" else 1.15)


Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Check:
    """What the checker says of one step."""

    verdict: str
    said: str  # the verdict in the document's language
    notes: tuple[Spans, ...]  # the rule, what it rests on, and how it was tested
    workings: tuple[Spans, ...]  # the facts on the way, one to a line, if they were asked for


@dataclass(frozen=True)
class Paragraph:
    kind: ClassVar[str] = "paragraph"
    spans: Spans
    continues: bool = False  # it goes on with the sentence or the thought before it
    check: Check | None = None
    closes: bool = False  # it ends the proof of a claim or of a case
    step: int = 0  # on a frame: the overlay at which it appears


@dataclass(frozen=True)
class Row:
    relation: str
    right: str
    reason: Spans = ()
    check: Check | None = None


@dataclass(frozen=True)
class Chain:
    """A display. Lone formulas are rows with no `left` and no relation."""

    kind: ClassVar[str] = "chain"
    left: str
    rows: tuple[Row, ...]


Item = Paragraph | Chain


@dataclass(frozen=True)
class Entry:
    """A theorem or the like, as it is printed."""

    name: str
    label: str
    kind: str  # theorem, lemma, definition, axiom, law, or derivation for a chain from a document
    number: str
    title: Spans
    mark: Spans  # beside the title, if it is not proved outright
    about: tuple[Item, ...]
    statement: tuple[Item, ...]
    notes: tuple[Item, ...] = ()  # what qualifies the statement
    proof: tuple[Item, ...] = ()
    regularity: Spans = ()
    basis: Spans = ()  # how it was checked, and what it rests on
    proved: bool = True
    chapter: Spans = ()  # the heading of the section that begins with it
    links: tuple[tuple[str, Spans], ...] = ()  # under headings: what it rests on in full, and what uses it


def text(words: str) -> Span:
    return Span("text", words)


def formula(latex: str, kind: str = "math") -> Span:
    """Mathematics, unless it would not compile: then its source is shown."""
    return Span("code", latex) if atoms(latex) is None else Span(kind, " ".join(latex.split("\n")))


def prose(source: str) -> Spans:
    """The author's words on one line, in which only a well-formed `$...$` is more than text."""
    source = " ".join("".join(c for c in source if c.isprintable() or c.isspace()).split())
    spans = []
    done = at = 0
    while found := FORMULA.search(source, at):
        at = found.start() + 1
        if atoms(found[1]) is not None:
            spans += [text(source[done : found.start()]), Span("math", found[1])]
            done = at = found.end()
    return tuple(span for span in (*spans, text(source[done:])) if span.text)


def plain(spans: Spans) -> str:
    """For places that can hold no markup, such as a PDF's bookmarks."""
    return "".join(span.text + span.number for span in spans)


def width(spans: Spans) -> float:
    return sum(span.width for span in spans)
