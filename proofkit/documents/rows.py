"""A display as rows of parts, without what only serves the layout."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from proofkit.documents.readers.environments import DISPLAYS
from proofkit.documents.texts import argument, spell
from proofkit.notation import Token
from proofkit.notation.lexicon import commands

DEFINING = frozenset({":=", "=:", "≔"}) | commands("coloneqq coloneq eqqcolon triangleq defeq doteq")
INFORMAL = frozenset("≈") | commands("approx sim simeq cong asymp lesssim gtrsim ll gg propto equiv")
_RELATIONS = (
    frozenset("=<>≤≥≠∈")
    | commands("le leq ge geq ne neq lt gt leqslant geqslant leqq geqq nleq ngeq prec preceq succ succeq")
    | commands("in notin subset subseteq subsetneq supset supseteq")
    | DEFINING
    | INFORMAL
)
_PAIRS = {":=": ":=", "=:": "=:", "<=": r"\le", ">=": r"\ge", r"\not=": r"\ne", r"\not\in": r"\notin"}
_CONNECTIVES = frozenset("⇒⇔") | commands(
    "implies impliedby iff Rightarrow Leftarrow Leftrightarrow Longrightarrow Longleftarrow Longleftrightarrow"
)
_OPENING = frozenset("([") | commands("{ langle lfloor lceil lvert lVert lbrace lbrack left")
_CLOSING = frozenset(")]") | commands("} rangle rfloor rceil rvert rVert rbrace rbrack right")
_TEXTS = commands("text textrm textit textbf textsf texttt textnormal mbox hbox")
_GAPS = commands("quad qquad hfill")
_SPACES = frozenset({" ", "~", "\\ ", "\\\n"}) | commands(", ; : ! enspace thinspace")
_DROPPED = commands(
    "nonumber notag qedhere qed displaybreak allowbreak displaystyle MoveEqLeft pause small footnotesize"
)
_DROPPED_WITH_ARGUMENT = commands(
    "tag intertext shortintertext phantom hphantom vphantom vspace noalign color footnote"
)
_WRAPPERS = commands("lefteqn boxed shoveleft shoveright")
_STACKING = commands("overset stackrel underset")
_LAYOUTS = re.compile(rf"aligned|alignedat|split|gathered|multlined|{DISPLAYS.pattern}")
_DEFINES = re.compile(r"def|\\triangle|\\Delta", re.IGNORECASE)
_ALTERS = re.compile(r"[?!dD]|law|dist\.?|a\.?s\.?|a\.?e\.?|w\.?h\.?p\.?")


class Kind(Enum):
    MATH = auto()
    RELATION = auto()
    CONNECTIVE = auto()
    TEXT = auto()
    SPACE = auto()
    GAP = auto()
    TAB = auto()
    STOP = auto()  # a comma, a semicolon or a full stop


@dataclass(frozen=True)
class Part:
    """`kind` is MATH for all that stands inside brackets, so the other kinds belong to the display itself."""

    kind: Kind
    tokens: tuple[Token, ...]

    @property
    def text(self) -> str:
        return spell(self.tokens)

    @property
    def offset(self) -> int:
        return self.tokens[0].offset


@dataclass
class Row:
    parts: list[Part] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    is_enclosed: bool = False  # it begins inside a bracket of the row before


def rows(tokens: Sequence[Token]) -> list[Row]:
    return _Splitter(list(_unwrapped(tokens))).split()


def _unwrapped(tokens: Sequence[Token]) -> Iterator[Token]:
    """Without numbering, invisible material, and the environments and boxes that only arrange things."""
    at = 0
    closers: set[int] = set()
    while at < len(tokens):
        token = tokens[at]
        at += 1
        if token.text in _DROPPED_WITH_ARGUMENT or token.text == r"\hspace":
            at = argument(tokens, at + (spell(tokens[at : at + 1]) == "*"))[1]
            if token.text == r"\hspace":
                yield Token(r"\quad", token.offset)
        elif token.text in (r"\begin", r"\end") and _LAYOUTS.fullmatch(name := spell(argument(tokens, at)[0])):
            at = argument(tokens, at)[1]
            if token.text == r"\begin":
                position, after = argument(tokens, at, "[")
                at = after if spell(position) in ("t", "b", "c") else at
                at = argument(tokens, at)[1] if name.rstrip("*").endswith("at") else at
        elif token.text in _WRAPPERS and (group := argument(tokens, at))[0] and _stands_alone(tokens, at - 1, group[1]):
            closers.add(group[1] - 1)
            at = group[1] - len(group[0]) - 1
        elif token.text not in _DROPPED and at - 1 not in closers:
            yield token


def _stands_alone(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Whether a group is a whole side or more, so that its braces mean nothing."""
    before = next((t.text for t in reversed(tokens[max(0, start - 9) : start]) if t.text not in _SPACES), "&")
    after = next((t.text for t in tokens[end : end + 9] if t.text not in _SPACES), "&")
    return {before, after} <= _RELATIONS | _DROPPED | {"&", r"\\", ".", ",", r"\label", r"\tag"}


class _Splitter:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.rows = [Row()]
        self.brackets = 0  # these may span rows, while braces and environments may not
        self.groups = 0

    def split(self) -> list[Row]:
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            if token.text == r"\label":
                self.rows[-1].labels.append(spell(self.argument(1)))
            elif self.groups and not self.starts_aligned_row():
                self.mathematics(token)
            elif token.text in (r"\\", r"\cr", r"\newline"):
                self.new_row()
            else:
                self.part(token)
        return self.rows

    def starts_aligned_row(self) -> bool:
        """A brace that is never closed must not hide the steps that follow it."""
        ahead = [token.text for token in self.tokens[self.at : self.at + 5] if token.text != " "]
        if ahead[:2] != [r"\\", "&"] or ahead[2:3] == [] or ahead[2] not in _RELATIONS:
            return False
        return not any(token.text == r"\end" for token in self.tokens[self.at :])

    def argument(self, skip: int = 0, opener: str = "{") -> Sequence[Token]:
        inner, self.at = argument(self.tokens, self.at + skip, opener)
        return inner

    def add(self, kind: Kind, length: int = 1, text: str = "") -> None:
        tokens = self.tokens[self.at : self.at + length]
        self.rows[-1].parts.append(Part(kind, (Token(text, tokens[0].offset),) if text else tuple(tokens)))
        self.at += length

    def new_row(self) -> None:
        self.at += 1 + (spell(self.tokens[self.at + 1 : self.at + 2]) == "*")
        skip, after = argument(self.tokens, self.at, "[")
        if re.fullmatch(r"-?[\d. ]*(pt|em|ex|mm|cm|in|\\[a-z]*(skip|amount|jot))", spell(skip)):
            self.at = after
        self.groups = 0
        self.rows.append(Row(is_enclosed=self.brackets > 0))

    def part(self, token: Token) -> None:
        text = token.text
        relation, length = self.relation()
        if relation and self.brackets and self.follows_tab():  # a bracket was left open, in a side that is unread
            self.brackets, self.rows[-1].is_enclosed = 0, False
        if text == "&":
            self.add(Kind.TAB, text=" ")
        elif text in _SPACES or self.empty_group():
            self.add(Kind.SPACE, 1 if text in _SPACES else 2, " ")
        elif text in _GAPS:
            self.add(Kind.SPACE if self.brackets else Kind.GAP, text=" ")
        elif self.brackets:
            self.mathematics(token)
        elif relation:
            self.add(Kind.RELATION, length, relation)
        elif text in _CONNECTIVES:
            self.add(Kind.CONNECTIVE)
        elif text in _TEXTS:
            self.add(Kind.TEXT, argument(self.tokens, self.at + 1)[1] - self.at)
        elif text in ".,;" and not self.is_within_number():
            self.add(Kind.STOP)
        else:
            self.mathematics(token)

    def follows_tab(self) -> bool:
        return [part.kind for part in self.rows[-1].parts[:4] if part.kind is not Kind.SPACE] == [Kind.TAB]

    def empty_group(self) -> bool:
        """The `{}` that gives a relation or a sign its spacing, as opposed to one that carries a script."""
        ahead = [token.text for token in self.tokens[self.at : self.at + 3]]
        return ahead[:2] == ["{", "}"] and ahead[2:] not in (["^"], ["_"])

    def is_within_number(self) -> bool:
        before, after = spell(self.tokens[self.at - 1 : self.at]), spell(self.tokens[self.at + 1 : self.at + 2])
        return after.isdigit() and (before.isdigit() or self.tokens[self.at].text == ".")

    def mathematics(self, token: Token) -> None:
        self.groups += (token.text in ("{", r"\begin")) - (token.text in ("}", r"\end") and self.groups > 0)
        length = 1
        if token.text in (r"\left", r"\right", "^", "_"):  # what follows is a delimiter or a script, whatever it is
            length += spell(self.tokens[self.at + 1 : self.at + 2]) == ""
            length += spell(self.tokens[self.at + length : self.at + length + 1]) not in ("{", "")
        if not self.groups:
            self.brackets = max(0, self.brackets + (token.text in _OPENING) - (token.text in _CLOSING))
        self.add(Kind.MATH, length)

    def relation(self) -> tuple[str, int]:
        """The relation that stands here, in its plain spelling, and how many tokens it takes."""
        text = self.tokens[self.at].text
        if (pair := "".join(token.text for token in self.tokens[self.at : self.at + 2])) in _PAIRS:
            return _PAIRS[pair], 2
        if text == r"\not":
            length = 2 + (spell(self.tokens[self.at + 1 : self.at + 2]) == "")
            negated = spell(self.tokens[self.at + 1 : self.at + length])
            return (_PAIRS.get(text + negated, text + negated), length) if negated in _RELATIONS else ("", 0)
        if text in _RELATIONS:
            return text, 1
        if text not in _STACKING and text not in (r"\mathrel", "{"):
            return "", 0
        if text == "{" and spell(self.tokens[max(0, self.at - 1) : self.at]) in ("^", "_"):
            return "", 0
        above, at = argument(self.tokens, self.at + 1) if text in _STACKING else ((), self.at + (text != "{"))
        inner, end = argument(self.tokens, at) if argument(self.tokens, at)[0] else (self.tokens[at : at + 1], at + 1)
        if spell(inner) not in _RELATIONS:
            return "", 0
        note = re.sub(r"\\(text|math)[a-z]*|[{} ]", "", spell(above))
        if _ALTERS.fullmatch(note):  # equality in law, say: the formula reader is to see it whole
            return spell(self.tokens[self.at : end]), end - self.at
        is_definition = spell(inner) == "=" and _DEFINES.fullmatch(note.rstrip("."))
        return ":=" if is_definition else spell(inner), end - self.at
