"""A formula as nested groups: what stands in a bracket, an argument or a script.

This is the formula as the eye takes it in. It needs no declarations, so it serves an author's own LaTeX too.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from proofkit.render import commands as known
from proofkit.render.boxes import TOKEN, atoms

_BARS = frozenset({"|", r"\|"})
_SIZING = frozenset({r"\left", r"\right", r"\middle", *known.SIZES})
_OPAQUE = known.FONTS | known.TEXTS | known.ACCENTS | known.CLASSES
_PREFIXES = known.RELATIONS | known.OPERATIONS | known.LARGE | known.LIMITS | known.FUNCTIONS


@dataclass(frozen=True)
class Group:
    """A symbol or a bracket with all that hangs on it. It takes the tokens from `start` up to `end`."""

    head: str  # the same for two groups that differ only inside their `rows`
    start: int
    end: int
    rows: tuple[Groups, ...] = ()

    @property
    def symbol(self) -> str:
        return self.head.split()[0]

    @property
    def key(self) -> object:
        return self.head, tuple(tuple(group.key for group in row) for row in self.rows)


Groups = tuple[Group, ...]


def groups(latex: str) -> Groups:
    """Empty if the formula is malformed or its brackets do not pair off."""
    if atoms(latex) is None:
        return ()
    try:
        return _Grouper(TOKEN.findall(latex)).row({""})
    except IndexError:
        return ()


def source(latex: str, row: Sequence[Group]) -> str:
    tokens = list(TOKEN.finditer(latex))
    return latex[tokens[row[0].start].start() : tokens[row[-1].end - 1].end()]


def split(row: Groups, signs: Collection[str]) -> list[Groups]:
    """The runs between the signs."""
    cuts = [-1, *(k for k, group in enumerate(row) if group.head in signs), len(row)]
    return [row[a + 1 : b] for a, b in pairwise(cuts)]


def stretched(latex: str) -> str:
    """With `\\left` and `\\right` on each bracket that holds something tall and was given no size."""
    tokens = list(TOKEN.finditer(latex))
    sizes: dict[int, str] = {}

    def is_tall(row: Groups) -> bool:
        tall = False
        for group in row:
            is_bracket = group.symbol in known.OPENING | _BARS
            holds = (is_bracket or group.symbol in (r"\sqrt", "{")) and is_tall(group.rows[0])
            if holds and is_bracket and tokens[group.start][0] == group.symbol:
                sizes.update({group.start: r"\left", group.rows[0][-1].end: r"\right"})
            tall = tall or holds or group.symbol in known.FRACTIONS | known.LARGE
        return tall

    is_tall(groups(latex))
    result = latex
    for at, size in sorted(sizes.items(), reverse=True):
        result = result[: tokens[at].start()] + size + result[tokens[at].start() :]
    return result if atoms(result) is not None else latex


class _Grouper:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, ""]
        self.at = 0

    def peek(self) -> str:
        """The next token, whatever size it is given."""
        return self.tokens[self.at + (self.tokens[self.at] in _SIZING)]

    def take(self) -> str:
        token = self.peek()
        self.at += 1 + (self.tokens[self.at] in _SIZING)
        return token

    def row(self, ends: Collection[str]) -> Groups:
        row: list[Group] = []
        while self.tokens[self.at] != r"\right":
            token = self.peek()
            opens_again = token in _BARS and (
                not row or row[-1].symbol in _PREFIXES or self.tokens[self.at] == r"\left"
            )
            if token in ends and not opens_again:
                break
            if token in known.SPACES:
                self.take()
            else:
                row.append(self.group())
        return tuple(row)

    def group(self) -> Group:
        start = self.at
        head, rows = self.nucleus()
        while self.peek() in ("^", "_", "'", r"\limits", r"\nolimits"):
            head += " " + (mark := self.take())
            rows += [self.argument()] if mark in "^_" else []
        return Group(head, start, self.at, tuple(rows))

    def nucleus(self) -> tuple[str, list[Groups]]:
        sizing = self.tokens[self.at]
        token = self.take()
        if token == "{":
            return token, [self.closed({"}"})]
        if sizing == r"\left" or token in known.OPENING or (token in _BARS and sizing != r"\middle"):
            inside = self.row(() if sizing == r"\left" else {token} if token in _BARS else known.CLOSING)
            return f"{token} {self.take()}", [inside]
        if token in _OPAQUE or token in (r"\begin", r"\end"):
            return token + self.verbatim(), []
        if token in known.FRACTIONS:
            return token, [self.argument(), self.argument()]
        if token == r"\sqrt":
            return token, [*([self.closed({"]"})] if self.peek() == "[" and self.take() else []), self.argument()]
        while token[-1].isdigit() and self.peek().isdigit():
            token += self.take()
        return token, []

    def closed(self, ends: Collection[str]) -> Groups:
        row = self.row(ends)
        self.take()
        return row

    def argument(self) -> Groups:
        start = self.at
        if self.peek().isdigit():
            return (Group(self.take(), start, self.at),)
        head, rows = self.nucleus()
        return rows[0] if head == "{" else (Group(head, start, self.at, tuple(rows)),)

    def verbatim(self) -> str:
        taken = [self.take()]
        while taken.count("{") > taken.count("}"):
            taken.append(self.take())
        return "".join(taken)
