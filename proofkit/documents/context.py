"""What holds at a place in a document: assumptions, definitions and the steps already proved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofkit.errors import ReadError
from proofkit.notation import Scope
from proofkit.work import Desk, digest

MAX_KNOWN = 24  # earlier steps that are offered to the prover

# Such an assumption can change what a formula means, as when a constant becomes a random variable.
_DECLARATION = re.compile(r"\\(text|mbox|sim|subset)|\\mathbb\s*\{?R\}?\s*\^|random|independent|iid|Rademacher")
_SYMBOL = re.compile(r"\\(?:text[a-z]*|mbox|mathbb|operatorname)\s*\{[^{}]*\}|(\\[A-Za-z]+|[^\W\d_])")
_GREEK = re.compile(r"\\(var)?(.*(ta|pha|mma|lon|ppa|bda|gma|ega)|[mn]u|[xp]i|[pc]hi|psi|rho|tau|ell)", re.IGNORECASE)


def symbols(latex: str) -> frozenset[str]:
    return frozenset(name for name in _SYMBOL.findall(latex) if len(name) == 1 or _GREEK.fullmatch(name))


@dataclass(frozen=True)
class Given:
    verb: str  # assume or let
    text: str
    line: int


@dataclass(frozen=True)
class Doubt:
    """Something that the author said and the checker could not use, so that a counterexample shows nothing."""

    reason: str
    about: frozenset[str] | None = None  # the symbols that it concerns; None for all
    retypes: frozenset[str] = frozenset()  # symbols that it may declare, so that not even a proof can be trusted


@dataclass
class _Frame:
    givens: list[Given] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    hidden: set[str] = field(default_factory=set)  # proved before a symbol in them changed its meaning


class Context:
    """One frame for the text since the last heading, and one for each theorem or proof that is open."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._frames = [_Frame()]
        self._pending: list[Given] = []

    def enter(self) -> None:
        self._frames.append(_Frame())

    def leave(self) -> None:
        self._frames.pop()

    def heading(self) -> None:
        self._frames[0] = _Frame()
        for frame in self._frames:
            frame.known.clear()  # they may rest on what has just lapsed

    @property
    def assumptions(self) -> list[str]:
        return _texts(self._givens, "assume")

    @property
    def definitions(self) -> list[str]:
        return _texts(self._givens, "let")

    @property
    def known(self) -> list[str]:
        known: list[str] = []
        for frame in self._frames:
            known = [text for text in known if text not in frame.hidden] + frame.known
        return list(dict.fromkeys(known))[-MAX_KNOWN:]

    @property
    def doubts(self) -> list[Doubt]:
        return [doubt for frame in self._frames for doubt in frame.doubts]

    @property
    def _givens(self) -> list[Given]:
        return [given for frame in self._frames for given in frame.givens]

    def learn(self, proved: str) -> None:
        self._frames[-1].known.append(proved)

    def doubt(self, doubt: Doubt) -> None:
        self._frames[-1].doubts.append(doubt)

    def distrust(self, text: str, line: int) -> None:
        """Note a directive that could not be read."""
        retypes = symbols(text) if _DECLARATION.search(text) else symbols(_defined(text) if "=" in text else "")
        self.doubt(Doubt(f"the directive on line {line} was not read", retypes=retypes))

    def give(self, given: Given) -> None:
        """Hold it for `settle`, since it may only be readable with the directive after it."""
        self._pending.append(given)

    def settle(self) -> Iterator[tuple[Given, str]]:
        """Put into force the directives that can be read, and yield the others."""
        pending, self._pending = self._pending, []
        if not pending or not self._error(pending):
            for given in pending:
                self._accept(given)
            return
        for given in sorted(pending, key=lambda given: not _DECLARATION.search(given.text)):
            if not (error := self._error([given])):
                self._accept(given)
            else:
                self.distrust(given.text, given.line)
                yield given, error

    def _error(self, more: list[Given]) -> str:
        texts = [_texts([*self._givens, *more], verb) for verb in ("assume", "let")]
        return self._desk.remembered(digest("directives", texts), lambda: _error(*texts))

    def _accept(self, given: Given) -> None:
        frame = self._frames[-1]
        frame.givens.append(given)
        if given.verb == "let":
            changed = symbols(_defined(given.text))
        else:
            changed = symbols(given.text) if _DECLARATION.search(given.text) else frozenset()
        frame.hidden |= {text for outer in self._frames for text in outer.known if symbols(text) & changed}
        frame.known = [text for text in frame.known if not symbols(text) & changed]


def _defined(definition: str) -> str:
    return re.split(r":?=|\\iff|\\coloneqq|\(", definition)[0].strip()


def _texts(givens: list[Given], verb: str) -> list[str]:
    return list(dict.fromkeys(given.text for given in givens if given.verb == verb))


def _error(assume: list[str], let: list[str]) -> str:
    try:
        Scope().read(assume, let)
    except ReadError as error:
        return str(error)
    return ""
