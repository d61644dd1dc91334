"""A display as rows of parts. A bracket with all that it holds is one part, so every relation among them is a step."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from proofkit.documents.displays import brackets, words
from proofkit.documents.displays.groups import Groups
from proofkit.documents.displays.signs import CONNECTIVES, INFORMAL, LINKS, ROW_ENDS, STACKING, WIDTHS
from proofkit.documents.texts import spell
from proofkit.notation import Token
from proofkit.notation.lexicon import TEXTS, commands

_SPELLINGS = {
    "<=>": r"\iff", "==>": r"\implies", "::=": ":=", ": =": ":=", ":=": ":=", "=:": "=:", r"\colon=": ":=",
    r"\vcentcolon=": ":=", "<=": r"\le", ">=": r"\ge", "=>": r"\implies", "==": "=", "<<": r"\ll", ">>": r"\gg",
    "->": r"\to", r"\not=": r"\ne", r"\not =": r"\ne", r"\not\in": r"\notin", r"\not \in": r"\notin",
}  # fmt: skip
_STRETCHED = {r"\xrightarrow": r"\to", r"\xlongequal": "=", r"\xRightarrow": r"\implies", r"\xLeftrightarrow": r"\iff"}
_BEARING = commands("mathop underbrace overbrace")
_STARTS = LINKS | STACKING | _BEARING | set(_STRETCHED) | {":", "-", r"\not", r"\colon", r"\vcentcolon"}
_DEFINES = re.compile(r"def(n|inition)?\.?|df|\\(triangle|Delta|mathsmaller ?\\triangle)|\\vartriangle", re.IGNORECASE)
_ALTERS = re.compile(r"[dDpP]|law|dist\.?|\\mathcal ?[DL]|a\.? ?s\.?|a\.? ?e\.?|w\.?h\.?p\.?|st|\\cdot|\.|\+c?")
_SKIP = re.compile(r"-?[\d. ]*(pt|em|ex|mm|cm|in|\\[a-z]*(skip|amount|jot))")
_FONTS = commands("mathrm mathit mathbf mathsf operatorname")
_ENDS = frozenset("□■∎") | commands("square blacksquare Box checkmark qedsymbol")
_NOTES = commands("label tag intertext shortintertext eqno")


class Kind(Enum):
    MATH = auto()
    RELATION = auto()
    CONNECTIVE = auto()
    TEXT = auto()
    SPACE = auto()
    TAB = auto()
    STOP = auto()  # a comma, a semicolon or a full stop


@dataclass(frozen=True)
class Part:
    kind: Kind
    tokens: tuple[Token, ...]
    note: str = ""  # what is written over or under a relation
    row: int = 0

    @property
    def text(self) -> str:
        return self.tokens[0].text if len(self.tokens) == 1 else spell(self.tokens)

    @property
    def head(self) -> str:
        return self.tokens[0].text

    @property
    def is_link(self) -> bool:
        return self.kind in (Kind.RELATION, Kind.CONNECTIVE)

    @property
    def is_solid(self) -> bool:
        return self.kind not in (Kind.SPACE, Kind.TAB)


@dataclass
class Row:
    parts: list[Part] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)  # in a tag, or in the text that leads to this row


def solid(parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if part.is_solid]


def is_blank(parts: Iterable[Part]) -> bool:
    return not any(part.is_solid for part in parts)


def places(parts: Sequence[Part], *kinds: Kind) -> list[int]:
    return [k for k, part in enumerate(parts) if part.kind in kinds]


def split(parts: Sequence[Part], cuts: Sequence[int]) -> list[list[Part]]:
    return [list(parts[start + 1 : end]) for start, end in pairwise([-1, *cuts, len(parts)])]


def has_link(parts: Iterable[Part]) -> bool:
    return any(part.is_link for part in parts)


def trimmed(parts: Sequence[Part]) -> list[Part]:
    """Without the space and punctuation at either end."""
    kept = [k for k, part in enumerate(parts) if part.is_solid and part.kind is not Kind.STOP]
    return list(parts[kept[0] : kept[-1] + 1]) if kept else []


def tokens_of(parts: Sequence[Part]) -> tuple[Token, ...]:
    wide = ("&", r"\quad", r"\qquad", r"\hfill")
    return tuple(
        token._replace(text=" ") if not part.is_solid and token.text in wide else token
        for part in trimmed(parts)
        for token in part.tokens
    )


def text_of(parts: Sequence[Part]) -> str:
    return spell(tokens_of(parts))


def rows(tokens: Sequence[Token]) -> list[Row]:
    return _Splitter(tokens).split()


class _Splitter(Groups):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self.at = 0
        self.rows = [Row()]
        self.closers = brackets.closers(self)

    def split(self) -> list[Row]:
        while self.at < len(self.tokens):
            text = self.texts[self.at]
            if text in _NOTES:
                self.at = self.note(self.at)
            elif text in ROW_ENDS:
                self.at = self.row_end(self.at)
                self.rows.append(Row())
            else:
                self.part(text)
        return self.rows

    def row_end(self, at: int) -> int:
        at += 1 + (self.text(at + 1) == "*")
        skip, after = self.option(at)
        return after if _SKIP.fullmatch(skip) else at

    def note(self, at: int) -> int:
        text, row, start = self.texts[at], self.rows[-1], at + 1 + (self.text(at + 1) == "*")
        if text == r"\eqno":
            row.labels.append(words.plain(spell(self.tokens[start:])).strip("()"))
            return len(self.tokens)
        content = self.content(start)
        if text == r"\label":
            row.labels.append(content)
        elif text == r"\tag" and (number := words.number(f"({content})") or words.number(content)):
            row.labels.append(number)
        else:
            if text != r"\tag" and solid(row.parts):
                self.rows.append(Row())
            self.rows[-1].reasons.append(content)
        return self.after(start)

    def add(self, kind: Kind, end: int, text: str = "", note: str = "") -> None:
        end = min(end, len(self.tokens))
        tokens = self.tokens[self.at : end]
        if text:
            tokens = [tokens[0]._replace(text=text, end=max(token.end for token in tokens))]
        self.rows[-1].parts.append(Part(kind, tuple(tokens), note, len(self.rows)))
        self.at = end

    def part(self, text: str) -> None:
        at = self.at
        if text in WIDTHS or text == "&":
            self.add(Kind.TAB if text == "&" else Kind.SPACE, at + 1)
        elif text == "<" and (end := brackets.angle_closer(self, at)):
            left, *inner, right = self.tokens[at : end + 1]
            self.enclosed([left._replace(text=r"\langle"), *inner, right._replace(text=r"\rangle")], end + 1)
        elif text in _STARTS and (link := self.link()):
            self.add(Kind.CONNECTIVE if link[0] in CONNECTIVES else Kind.RELATION, link[1], link[0], link[2])
        elif end := self.words_end(text):
            sign = words.connective(spell(self.tokens[at:end]))
            self.add(Kind.CONNECTIVE if sign else Kind.TEXT, end, sign)
        elif self.is_mark(text):
            self.at += 1
        elif text == "." and self.text(at + 1) == ".":
            self.add(Kind.MATH, at + 2 + (self.text(at + 2) == "."))
        elif text in ".,;" and not (text == "." and self.text(at + 1).isdigit()):
            self.add(Kind.STOP, at + 1)
        elif at in self.closers:
            self.enclosed(self.without_layout(at, self.closers[at]), self.closers[at])
        else:
            self.add(Kind.MATH, self.scripts_end(self.atom_end(at)))

    def is_mark(self, text: str) -> bool:
        """The box that ends a proof, or the bullet that starts an item."""
        if text in _ENDS:
            return self.text(self.next(self.at + 1)) in {"", ".", *ROW_ENDS}
        return text == r"\bullet" and is_blank(self.rows[-1].parts)

    def enclosed(self, tokens: list[Token], end: int) -> None:
        self.at = self.scripts_end(end)
        self.rows[-1].parts.append(Part(Kind.MATH, (*tokens, *self.tokens[end : self.at]), row=len(self.rows)))

    def without_layout(self, at: int, end: int) -> list[Token]:
        """A bracket may run over several rows."""
        kept: list[Token] = []
        while at < end:
            text, after = self.texts[at], max(at, self.partner.get(at, at)) + 1
            if text in _NOTES:
                after = self.note(at)
            elif text in ROW_ENDS or text == "&":
                kept.append(self.tokens[at]._replace(text=" "))
                after = at + 1 if text == "&" else self.row_end(at)
            else:
                kept += self.tokens[at:after]
            at = after
        return kept

    def atom_end(self, at: int) -> int:
        text = self.texts[at]
        if text in (r"\left", r"\right", r"\middle") or re.fullmatch(r"\\[bB]igg?[lr]", text):
            return at + 1 if self.next(at + 1) in self.closers else self.next(at + 1) + 1
        if text == r"\begin" and at in self.partner:
            return self.after(self.partner[at] + 1)
        end = max(at, self.partner.get(at, at)) + 1
        while text[1:].isalpha() and self.text(self.next(end)) == "{" and self.next(end) in self.partner:
            end = self.after(end)
        return self.after(end) if text in "^_" else end

    def scripts_end(self, at: int) -> int:
        while (text := self.text(self.next(at))) in ("^", "_", "'", r"\limits", r"\nolimits"):
            at = self.next(at) + 1
            if text in "^_" and self.text(self.next(at)):
                at = self.atom_end(self.next(at)) if self.text(self.next(at)) in _FONTS | TEXTS else self.after(at)
        return at

    def words_end(self, text: str) -> int:
        """Where the words end that start here; 0 if none do."""
        at = self.at
        name = self.content(at + 1) if text in _FONTS else ""
        if text in TEXTS or name.endswith(":") or (name and words.sense(name) not in (None, words.Sense.REASON)):
            return 0 if self.text(self.next(self.after(at + 1))) in ("^", "_") else self.after(at + 1)
        if text == "{" and self.text(at + 1) == r"\rm" and words.sense(self.content(at)):
            return self.after(at)
        if text in (r"\because", r"\therefore", "∵", "∴"):
            return at + 1
        end = at
        while "\u3040" <= self.text(end) <= "\ud7ff":
            end += 1
        if end == at and text in "sifwa" and self.text(at - 1) in {*WIDTHS, *ROW_ENDS, "&", ",", ""}:
            found = words.BARE.match("".join(each[0] for each in self.texts[at : at + 12] if each))
            return at + found.end() if found else 0
        return end if end > at else 0

    def link(self) -> tuple[str, int, str] | None:
        """The relation or connective that stands here: its plain spelling, its end, and what is written on it."""
        at, text = self.at, self.texts[self.at]
        notes: list[str] = []
        if text in _STRETCHED:
            below, after = self.option(at + 1)
            sign, end, notes = _STRETCHED[text], self.after(after), [self.content(after), below]
        elif text in STACKING or text in _BEARING:
            sign, end = self.stacked(at, notes), self.after(at + 1, 1 + (text in STACKING))
        else:
            sign, end = self.plain(at)
        if sign.removeprefix(r"\not") not in LINKS and sign not in LINKS:
            return None
        after = self.scripts_end(end)
        notes += [self.content(k + 1) for k in range(end, after) if self.texts[k] in "^_"][:2]
        note = " ".join(filter(None, notes))
        if sign not in INFORMAL and _ALTERS.fullmatch(words.plain(note)):
            return spell(self.tokens[at:after]), after, ""  # equality in law, say: the formula reader sees it whole
        return (":=", after, "") if sign == "=" and _DEFINES.fullmatch(words.plain(note)) else (sign, after, note)

    def plain(self, at: int) -> tuple[str, int]:
        for length in (3, 2):
            if (text := "".join(self.texts[at : at + length])) in _SPELLINGS and at + length <= len(self.tokens):
                return _SPELLINGS[text], at + length
        if self.texts[at] == r"\not":
            return r"\not" + self.text(self.next(at + 1)), self.next(at + 1) + 1
        return self.texts[at], at + 1

    def stacked(self, at: int, notes: list[str]) -> str:
        """The sign at the bottom of `\\overset{a}{\\underset{b}{=}}`."""
        while self.text(at) in STACKING | _BEARING and len(notes) < 4:
            notes.append(self.content(at + 1) if self.texts[at] in STACKING else "")
            base = self.after(at + 1, self.texts[at] in STACKING)
            at, sign = self.next(self.argument(base)[0]), words.plain(self.content(base))
        return _SPELLINGS.get(sign, sign)
