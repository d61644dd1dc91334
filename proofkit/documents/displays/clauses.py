"""A row cut into the formulas that stand side by side on it, and the conditions and reasons that go with each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from proofkit.documents.displays import words
from proofkit.documents.displays.parts import (
    Kind,
    Part,
    has_link,
    is_blank,
    solid,
    text_of,
    trimmed,
)
from proofkit.documents.displays.pieces import Piece, pieces
from proofkit.documents.displays.shapes import (
    LONGEST_RANGE,
    is_bracketed,
    is_joint,
    is_note,
    is_range,
    is_symbols,
    limits,
    relates,
    tabs,
    width,
)
from proofkit.documents.displays.signs import COLONS, DOTS, GAP, QUANTIFIERS
from proofkit.documents.displays.words import Sense

CONSTRAINT = "a constraint, which is required and not claimed"
ALTERNATIVE = "one of several alternatives"


@dataclass
class Clause:
    parts: list[Part] = field(default_factory=list)
    provisos: list[list[Part]] = field(default_factory=list)  # they may limit where it is claimed to hold
    reasons: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    aside: str = ""  # why it is displayed without being claimed
    is_column: bool = False  # an alignment tab parts it from the clause before
    is_new: bool = False  # words lead up to it, so it does not go on with the row above

    def remark(self, parts: list[Part]) -> None:
        text = text_of(parts)
        if number := words.number(text):
            self.labels.append(number)
            return
        self.reasons.append(text)
        sense = words.sense(text)
        is_limit = sense in (Sense.CONDITION, Sense.CONSTRAINT) or (sense is not Sense.REASON and relates(parts))
        if is_limit or (solid(parts)[0].kind is Kind.MATH and not is_bracketed(parts) and sense is None):
            self.provisos.append(parts)


def clauses(parts: Sequence[Part], is_first: bool) -> list[Clause]:
    """At least one, though it may hold only remarks. `is_first` tells that no formula stands above this row."""
    return _Row(list(pieces(parts)), is_first).read()


class _Row:
    def __init__(self, pieces: list[Piece], is_first: bool) -> None:
        self.pieces = pieces[::-1]
        self.is_first = is_first
        self.clauses = [Clause()]

    def read(self) -> list[Clause]:
        while self.pieces:
            piece, clause = self.pieces.pop(), self.clauses[-1]
            if piece.is_words and (
                words.sense(piece.parts[0].text)
                or not words.is_name(piece.parts[0].text)
                or has_link(self.rest_of(piece, 3))
            ):
                self.words(piece)
            elif is_blank(clause.parts):
                self.start(piece)
            else:
                self.follow(piece)
        return self.clauses

    def rest_of(self, piece: Piece, count: int | None = None) -> list[Part]:
        following = self.pieces[::-1] if count is None else self.pieces[: -count - 1 : -1]
        return piece.parts + [part for each in following for part in each.before + each.parts]

    def remark(self, piece: Piece) -> None:
        """All that is left of the row."""
        self.clauses[-1].remark(self.rest_of(piece))
        self.pieces.clear()

    def open(self, piece: Piece, aside: str = "") -> None:
        if not is_blank(self.clauses[-1].parts):
            self.clauses.append(Clause(is_column=tabs(piece.before) > 0))
        self.clauses[-1].aside, self.clauses[-1].is_new = aside, True

    def words(self, piece: Piece) -> None:
        clause, text = self.clauses[-1], piece.parts[0].text
        sense, rest = words.sense(text), self.rest_of(piece)[1:]
        is_leading, is_aside = is_blank(clause.parts), words.plain(text)[:1] in "(["
        if not has_link(rest) or (is_aside and not is_leading):
            if is_leading and sense is None and solid(trimmed(rest)) and not is_aside:
                clause.parts += piece.before + piece.parts  # as in `\text{minimize } f(x)`
            else:
                self.remark(piece)
        elif sense is Sense.CONSTRAINT:
            clause.provisos += [self.rest_of(piece)] if has_link(clause.parts) or is_leading else []
            self.clauses.append(Clause(aside=CONSTRAINT, is_new=True))
        elif sense is Sense.OR:
            clause.aside = ALTERNATIVE
            self.open(piece, ALTERNATIVE)
        elif sense in (Sense.AND, Sense.THEN):
            self.open(piece, clause.aside)
        elif is_leading and sense is Sense.CONDITION and self.is_first and len(self.pieces) > 1:
            condition = self.pieces.pop()
            clause.provisos.append(piece.parts + condition.before + condition.parts)
        elif is_leading and (sense is None or is_bracketed(piece.parts) or (self.is_first and sense is Sense.REASON)):
            clause.reasons.append(text)
            clause.parts += piece.before
        else:
            self.remark(piece)

    def start(self, piece: Piece) -> None:
        clause = self.clauses[-1]
        found = solid(piece.parts)
        if found[0].head in QUANTIFIERS and (self.is_first or _states(self.rest_of(piece))):
            clause.parts += piece.before + self.rest_of(piece)
            self.pieces.clear()
        elif found[0].head in QUANTIFIERS or (not self.is_first and not self.pieces and is_note(piece.parts)):
            self.remark(piece)
        elif (
            len(found) > 1
            and found[1].is_link
            and not self.is_first
            and r"\text" in found[0].text
            and is_note(found[:1])
        ):
            clause.reasons.append(found[0].text)
            clause.parts += piece.before + piece.parts[1:]
        elif self.pieces and self.pieces[-1].is_far and is_note(piece.parts) and not has_link(piece.parts):
            clause.remark(piece.parts)
        elif self.pieces and self.pieces[-1].is_far and re.fullmatch(r"\d\d?\)?|[a-z]\)", text_of(piece.parts)):
            clause.labels.append(text_of(piece.parts).rstrip(")"))
        else:
            clause.parts += piece.before + piece.parts

    def follow(self, piece: Piece) -> None:
        clause = self.clauses[-1]
        self.gather(piece)
        is_formula = has_link(clause.parts[:2000]) or is_joint(next(part for part in clause.parts if part.is_solid))
        if piece.parts[0].head in QUANTIFIERS or is_note(piece.parts):
            self.remark(piece)
        elif has_link(piece.parts):
            self.formula(piece, is_formula)
        elif is_formula and self.is_speech(piece):
            self.remark(piece)
        else:
            clause.parts += piece.before + piece.parts

    def is_speech(self, piece: Piece) -> bool:
        """`\\quad n \\text{ even}` or `&& Jensen`, as opposed to a factor or the next item of a list."""
        has_words = any(part.kind is Kind.TEXT for part in self.rest_of(piece, 1))
        is_called = piece.parts[0].kind is Kind.TEXT and any(part.head in ("(", "[") for part in piece.parts)
        return (has_words and not is_called) or tabs(piece.before) > 1 or (piece.has_stop and piece.is_far)

    def gather(self, piece: Piece) -> None:
        """Join what commas part in `x, y > 0` and in `i = 1, \\dots, n`."""
        while self.pieces and (following := self.pieces[-1]).has_stop and len(piece.parts) < LONGEST_RANGE:
            if following.is_words or following.is_far or following.parts[0].head in QUANTIFIERS:
                return
            if not (self.is_item(piece, following) if has_link(piece.parts) else piece.parts[0].head[-1].isalpha()):
                return
            piece.parts += following.before + self.pieces.pop().parts

    def is_item(self, piece: Piece, following: Piece) -> bool:
        """Whether what follows this relation goes on with its right side, or starts the next left side."""
        if has_link(following.parts):
            return False
        after = self.pieces[-2] if len(self.pieces) > 1 else None
        is_last = after is None or after.is_far or not has_link(after.parts) or piece.parts[-1].text in DOTS
        is_equation = any(part.text == "=" for part in piece.parts)
        if is_equation and not following.parts[0].head[-1].isalpha():
            return True
        return is_last and (is_equation or not is_symbols(following.parts))

    def formula(self, piece: Piece, follows_formula: bool) -> None:
        clause = self.clauses[-1]
        if (not follows_formula and not is_range(piece.parts)) or (
            not follows_formula and is_symbols(solid(clause.parts))
        ):
            clause.parts += piece.before + piece.parts
        elif solid(piece.parts)[0].is_link:
            self.clauses.append(Clause(piece.before + piece.parts, is_column=True))
        elif is_range(piece.parts) and (not is_range(clause.parts) or limits(piece.parts, clause.parts)):
            for each in self.clauses[-9:]:
                each.provisos.append(piece.parts)
        elif (
            is_range(clause.parts)
            and not is_range(piece.parts)
            and not tabs(piece.before)
            and limits(clause.parts, piece.parts)
        ):
            clause.provisos.append(trimmed(clause.parts))
            clause.parts = piece.parts
        else:
            self.clauses.append(
                Clause(
                    piece.before + piece.parts,
                    aside=clause.aside,
                    is_column=tabs(piece.before) > 0,
                    is_new=not tabs(piece.before),
                )
            )


def _states(parts: Sequence[Part]) -> bool:
    """Whether a statement follows the quantifier, and not only its range."""
    return any(part.text in COLONS for part in parts) or (
        sum(part.is_link for part in parts) > 1 and width(parts) >= GAP
    )
