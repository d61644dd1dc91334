"""How much room a formula takes, and whether it is safe to hand to TeX.

The sizes are estimates in em for Computer Modern, good to about a tenth. They choose where lines
and frames break; the templates leave the last word to TeX, which scales what is still too large.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest
from unicodedata import east_asian_width

from proofkit.render import commands as known

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S", re.DOTALL)
_PLAIN_TEXT = re.compile(r"\s*\{((?:[^\\{}$%#&_^]|\\[%#&_ ])*)\}")
_OPERATORS = known.LARGE | known.LIMITS | {r"\mathop"}
_MAX_DEPTH = 60
_WIDTHS = {
    **dict.fromkeys("ilt", 0.35),
    **dict.fromkeys("0123456789acegjorsz/", 0.49),
    **dict.fromkeys("mMWNHKX", 0.94),
    **dict.fromkeys("[]|.!'", 0.28),
    **dict.fromkeys("()", 0.39),
    **dict.fromkeys(",;", 0.44),
    "w": 0.74,
    r"\infty": 1.0,
    r"\epsilon": 0.42,
}


class _MalformedError(Exception):
    pass


@dataclass(frozen=True)
class Box:
    width: float
    above: float = 0.75
    below: float = 0.25

    @property
    def height(self) -> float:
        return self.above + self.below


@dataclass(frozen=True)
class Atom:
    """A symbol or a group with its scripts. `head` is its first token, which stands at `start`."""

    head: str
    start: int
    box: Box
    fences: tuple[int, ...] = ()  # where the `\left`, `\middle` and `\right` of this very group stand


def text_width(text: str) -> float:
    return sum(map(_character_width, text))


def _character_width(c: str) -> float:
    if east_asian_width(c) in "WF":
        return 1.0
    return 0.3 if c in " iljtfr.,;:'()" else 0.76 if c.isupper() or c in "mw" else 0.51


@lru_cache(maxsize=4096)
def atoms(latex: str, display: bool = True) -> tuple[Atom, ...] | None:
    """The outermost parts of a formula, or None if it is malformed or holds a command that is not allowed."""
    if "^^" in latex or re.search(r"\n\s*\n", latex):
        return None
    try:
        return tuple(_Reader(latex).row(0 if display else 1, ("",)))
    except _MalformedError:
        return None


def measure(latex: str, display: bool = True) -> Box:
    parts = atoms(latex, display)
    return Box(0.53 * len(latex)) if parts is None else _beside(list(parts))


def _beside(parts: list[Atom]) -> Box:
    boxes = [Box(0), *(part.box for part in parts)]
    return Box(sum(b.width for b in boxes), max(b.above for b in boxes), max(b.below for b in boxes))


class _Reader:
    """`style` is TeX's: 0 in a display, 1 in text, 2 and more in scripts."""

    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.at = 0
        self.depth = 0

    def peek(self) -> str:
        found = TOKEN.search(self.latex, self.at)
        self.at = found.start() if found else len(self.latex)
        return found[0] if found else ""

    def take(self) -> str:
        token = self.peek()
        self.at += len(token)
        return token

    def row(self, style: int, ends: tuple[str, ...]) -> list[Atom]:
        parts = []
        while (head := self.peek()) not in ends:
            start = self.at
            fences: list[int] = []
            base = Box(0) if head in ("^", "_") else self.nucleus(style, fences)
            stacked = style == 0 and head in known.LARGE | known.LIMITS and not head.endswith("int")
            if head in _OPERATORS and self.peek() in (r"\limits", r"\nolimits"):
                stacked = self.take() == r"\limits"
            parts.append(Atom(head, start, self.scripts(base, style, stacked), tuple(fences)))
        return parts

    def group(self, style: int, end: str) -> Box:
        box = _beside(self.row(style, (end,)))
        self.take()
        return box

    def argument(self, style: int) -> Box:
        if self.peek() in (
            r"\left",
            r"\begin",
            *known.SIZES,
            *known.SPACES,
            *known.FUNCTIONS,
            *known.LIMITS,
            *known.ACCENTS,
        ):
            raise _MalformedError  # TeX wants braces around these
        return self.nucleus(style, [])

    def scripts(self, base: Box, style: int, stacked: bool) -> Box:
        found: dict[str, Box] = {}
        while (mark := self.peek()) in ("^", "_") or (mark == "'" and "^" in found):
            if mark in found or mark == "'":
                raise _MalformedError
            self.take()
            found[mark] = self.argument(max(style + 1, 2))
        if not found:
            return base
        width = (0.8 if style < 2 else 0.85) * max(box.width for box in found.values())
        up, down = (0.7 * found[mark].height if mark in found else 0 for mark in "^_")
        if stacked:
            return Box(max(base.width, width + 0.17), base.above + up, base.below + down + 0.1)
        above = max(base.above, base.above - 0.55 + up)
        return Box(base.width + width + 0.05, above, max(base.below, base.below - 0.6 + down))

    def nucleus(self, style: int, fences: list[int]) -> Box:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise _MalformedError
        box = self.fenced(style, fences) if self.peek() == r"\left" else self.construct(self.take(), style)
        self.depth -= 1
        return box

    def construct(self, token: str, style: int) -> Box:
        if token == "{":
            return self.group(style, "}")
        if token == r"\begin":
            return self.table()
        if token in known.FRACTIONS:
            return self.fraction(token, {"d": 0, "t": 1}.get(token[1], style))
        if token == r"\sqrt":
            index = self.group(3, "]").width if self.peek() == "[" and self.take() else 0
            inner = self.argument(style)
            return Box(inner.width + 0.95 + index / 3, inner.above + 0.3, inner.below + 0.1)
        if token in known.ACCENTS | known.FONTS | known.CLASSES:
            if token == r"\operatorname" and self.peek() == "*":
                self.take()
            return self.argument(style)
        if token in known.TEXTS:
            if not (text := _PLAIN_TEXT.match(self.latex, self.at)) or not text[1].isprintable():
                raise _MalformedError
            self.at = text.end()
            return Box(text_width(text[1]))
        if token in known.SIZES:
            return self.delimiter(Box(0, known.SIZES[token] / 2 + 0.25, known.SIZES[token] / 2 - 0.25))
        return _symbol(token, style)

    def table(self) -> Box:
        name = next((name for name in known.TABLES if self.latex.startswith(f"{{{name}}}", self.at)), "cases")
        self.expect(f"{{{name}}}")
        rows: list[list[Box]] = []
        end = r"\\"
        while end != r"\end":
            if end != "&" and rows and self.peek() in ("[", "*"):  # TeX would take it for an option of the line break
                raise _MalformedError
            rows += [] if end == "&" else [[]]
            rows[-1].append(_beside(self.row(1, ("&", r"\\", r"\end"))))
            end = self.take()
        self.expect(f"{{{name}}}")
        columns = [max(box.width for box in column) + 1 for column in zip_longest(*rows, fillvalue=Box(0))]
        if len(columns) > (2 if name == "cases" else 10):
            raise _MalformedError
        half = sum(max(1.5, *(box.height for box in row)) for row in rows) / 2
        return Box(sum(columns), half + 0.25, half - 0.25)

    def expect(self, text: str) -> None:
        if not self.latex.startswith(text, self.at):
            raise _MalformedError
        self.at += len(text)

    def fraction(self, token: str, style: int) -> Box:
        top, bottom = self.argument(style + 1), self.argument(style + 1)
        scale = 1 if style == 0 else 0.8
        sides = (1.5 if style == 0 else 0.95) if token.endswith("binom") else 0.24
        width = scale * max(top.width, bottom.width) + sides
        if style == 0:
            return Box(width, top.height + 0.42, bottom.height - 0.1)
        return Box(width, 0.7 * top.height + 0.25, 0.7 * bottom.height - 0.25)

    def fenced(self, style: int, fences: list[int]) -> Box:
        parts: list[Atom] = []
        marks = []
        while True:
            fences.append(self.at)
            fence = self.take()
            marks.append(self.peek())
            self.delimiter(Box(0))
            if fence == r"\right":
                break
            parts += self.row(style, (r"\right", r"\middle"))
        inner = _beside(parts)
        half = max(inner.above - 0.25, inner.below + 0.25)
        width = sum(_delimiter_width(mark, 2 * half) for mark in marks) + (0.2 if style < 2 else 0)
        return Box(inner.width + width, half + 0.25, half - 0.25)

    def delimiter(self, size: Box) -> Box:
        if (mark := self.take()) not in known.DELIMITERS:
            raise _MalformedError
        return replace(size, width=_delimiter_width(mark, size.height))


def _delimiter_width(mark: str, height: float) -> float:
    return _WIDTHS.get(mark, 0.5) * min(2.0, 0.6 + 0.5 * height)


def _symbol(token: str, style: int) -> Box:
    spacing = 1 if style < 2 else 0
    if token in known.RELATIONS:
        return Box((0.28 if token in (":", r"\mid") else 0.8) + 0.56 * spacing)
    if token in known.CONNECTIVES:
        return Box(2.9)
    if token in known.OPERATIONS:
        return Box((0.28 if token == r"\cdot" else 0.78) + 0.44 * spacing)
    if token in known.LARGE:
        return Box(1.62, 1.05, 0.55) if style == 0 else Box(1.2)
    if token in known.LIMITS | known.FUNCTIONS:
        return Box(text_width(token[1:]) + 0.2)
    if token in known.DOTS:
        return Box(1.4)
    if token in known.SPACES and not token.endswith("limits"):
        return Box(known.SPACES[token])
    is_letter = token.isascii() and token.isalnum()
    if token in known.SYMBOLS or token in known.DELIMITERS or is_letter or token in _WIDTHS:
        return Box(_WIDTHS.get(token, 0.78 if token.lstrip("\\")[0].isupper() else 0.56))
    raise _MalformedError
