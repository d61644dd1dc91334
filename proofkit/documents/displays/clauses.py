"""A row cut into the formulas that stand side by side on it, and the conditions and reasons that go with each."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from proofkit.documents.displays import signs, words
from proofkit.documents.displays.parts import Kind, Part, has_link, solid, text_of, tokens_of, trimmed
from proofkit.documents.displays.signs import COLONS, DOTS, GAP, MINUS, OPERATORS, QUANTIFIERS, WIDTHS
from proofkit.documents.displays.words import Sense

CONSTRAINT = "a constraint, which is required and not claimed"
ALTERNATIVE = "one of several alternatives"

_LARGE = re.compile(r"\\(sum|prod|int|sup|inf|lim|nabla|partial|exp|log|ln|arg|mathop|operatorname)(?![a-z])")
_POWER = re.compile(r"\^\{?\d")
_CALLED = re.compile(r"[A-Z]|\\(Pr|math|text|operatorname|bm|chi|[bB]ig)")
_NOTE = re.compile(
    r"\\(text|mbox|eqref|ref|because|cref|Cref|hyperref|forall)|[^\W\d_]{4}(?<!frac|sqrt)[ )]|[\u3040-\ud7ff]"
)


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
        is_limit = sense in (Sense.CONDITION, Sense.CONSTRAINT) or (sense is not Sense.REASON and _relates(parts))
        if is_limit or (solid(parts)[0].kind is Kind.MATH and not _is_bracketed(parts) and sense is None):
            self.provisos.append(parts)


def _relates(parts: Sequence[Part]) -> bool:
    return any(token.text in signs.RELATIONS or token.text in QUANTIFIERS for token in tokens_of(parts))


def is_joint(part: Part) -> bool:
    """Whether it needs something on both sides."""
    return part.is_link or part.text in OPERATORS or part.text in signs.LOGIC


def needs_more(part: Part) -> bool:
    is_prefix = part.head in signs.PREFIXES or part.text in COLONS
    return is_joint(part) or is_prefix or (part.head == r"\operatorname" and "_" in part.text)


def width(parts: Sequence[Part]) -> int:
    return sum(WIDTHS.get(part.head, 0) for part in parts)


def tabs(parts: Sequence[Part]) -> int:
    return sum(part.kind is Kind.TAB for part in parts)


def _is_bracketed(parts: Sequence[Part]) -> bool:
    text = words.plain(text_of(parts))
    return text[:1] in ("(", "[") and text.rstrip(".,")[-1:] in (")", "]")


def _is_note(parts: Sequence[Part]) -> bool:
    """`(1)`, `(*)`, `(\\text{Jensen})` or `(x > 0)`, but not a factor such as `(1 + x)`."""
    text, found = text_of(parts), solid(trimmed(parts))
    if re.match(r"\\(eq|c|C)?ref\b", text) or words.number(text):
        return True
    if not _is_bracketed(parts) or (len(found) > 1 and found[0].kind is Kind.MATH and found[0].head in ("(", "[")):
        return False
    bare = re.sub(
        r"[_^]\{?\\text\w*\{[^{}]*\}|\\text\w*\{\w+\}(?=[(_^\[])|\\(?!text|mbox|\w*ref|because|forall)[A-Za-z]+",
        "",
        text,
    )
    inner = re.sub(r"\{[^{}]*\}|(?<=.)[(\[][^()\[\]]*[)\]](?=.)", "", words.plain(re.sub(r"[_^]\{[^{}]*\}", "", text)))
    relates = re.search(r"[=<>≤≥∈]|\\(leq?|geq?|[lg]t|neq?|in|[lg]eqslant|to)(?![A-Za-z])", inner)
    return bool(_NOTE.search(bare) or relates)


def _sides(parts: Sequence[Part]) -> list[list[Part]]:
    cuts = [-1, *(k for k, part in enumerate(parts) if part.is_link), len(parts)]
    return [solid(trimmed(parts[start + 1 : end])) for start, end in pairwise(cuts)]


def _is_symbols(side: Sequence[Part]) -> bool:
    """One symbol, its size, or a list of symbols."""
    items = [[part for part in item if "|" not in part.text and "ert" not in part.head] for item in _listed(side)]
    return all(
        len(item) == 1
        and item[0].kind is Kind.MATH
        and not (_LARGE.match(item[0].text) or _POWER.search(item[0].text))
        and len(item[0].tokens) < 24
        and item[0].head not in (r"\frac", r"\sqrt")
        for item in items
    )


def _listed(side: Sequence[Part]) -> list[Sequence[Part]]:
    cuts = [-1, *(k for k, part in enumerate(side) if part.kind is Kind.STOP), len(side)]
    return [side[start + 1 : end] for start, end in pairwise(cuts)]


def is_range(parts: Sequence[Part]) -> bool:
    """Whether this says where a symbol lies, as `x > 0`, `y \\in S` and `i = 1, \\dots, n` do."""
    sides, links = _sides(parts), [part.text for part in parts if part.is_link]
    if not links or not all(sides) or not signs.CONNECTIVES.isdisjoint(links):
        return False
    subjects = [side for side in sides if _is_symbols(side) and not side[0].head.isdigit()]
    if links == ["="]:
        return sides[0] in subjects and any(
            part.kind is Kind.STOP or part.text in DOTS or part.text == ":" for part in sides[1]
        )
    if links in ([r"\in"], [r"\sim"], [r"\notin"], ["∈"], [r"\subset"], [r"\subseteq"], [r"\to"], [r"\rightarrow"]):
        return sides[0] in subjects
    is_small = all(
        side in subjects or (len(tokens_of(side)) < 14 and not _LARGE.search(text_of(side))) for side in sides
    )
    return bool(subjects) and is_small and not {"=", *signs.DEFINING} & set(links)


def _symbols(parts: Sequence[Part]) -> set[str]:
    return {token.text for token in tokens_of(parts) if token.text[-1].isalpha()} - signs.LINKS - signs.TEXTS


@dataclass
class _Piece:
    """Solid parts that belong together, and the space and punctuation that come before them."""

    before: list[Part]
    parts: list[Part]

    @property
    def has_stop(self) -> bool:
        return any(part.is_solid for part in self.before)

    @property
    def is_far(self) -> bool:
        return width(self.before) >= GAP or tabs(self.before) > 0

    @property
    def is_words(self) -> bool:
        return self.parts[0].kind is Kind.TEXT and len(self.parts) == 1


def _are_words(parts: Sequence[Part], at: int) -> bool:
    """Whether the text here is speech, and not the name of a function or a quantity."""
    part, ahead, behind = parts[at], solid(parts[at + 1 : at + 9]), solid(parts[max(0, at - 9) : at])
    if words.sense(part.text) is not None or part.head in (r"\therefore", "∴"):
        return not (behind and is_joint(behind[-1]) and not part.text.endswith(" }") and not _is_bracketed([part]))
    if behind and is_joint(behind[-1]):
        return False
    if _is_bracketed([part]) or words.plain(part.text)[:1] in "([" or words.plain(part.text).endswith(":"):
        return True
    if ahead and ahead[0].text in COLONS:
        return True
    if ahead and (is_joint(ahead[0]) or parts[at + 1].head in ("(", "[", r"\left")):
        return False
    is_apart = any(WIDTHS.get(each.head, 0) >= GAP for each in parts[at + 1 : at + 3]) or part.text.endswith(" }")
    return not words.is_name(part.text) or (is_apart and has_link(parts[at:]) and bool(ahead))


def _pieces(parts: Sequence[Part]) -> Iterator[_Piece]:
    piece, between, is_linked, was_words = _Piece([], []), list[Part](), False, False
    for at, part in enumerate(parts):
        if (
            not part.is_solid
            or part.kind is Kind.STOP
            or (part.text in COLONS and (was_words or is_range(piece.parts)))
        ):
            between.append(part)
            continue
        is_words = part.kind is Kind.TEXT and _are_words(parts, at)
        if not piece.parts:
            piece.before = between
        elif is_words or was_words or _parts_ways(piece.parts[-1], _Piece(between, [part]), is_linked):
            yield piece
            piece, is_linked = _Piece(between, []), False
        else:
            piece.parts += between
        piece.parts.append(part)
        between, is_linked, was_words = [], is_linked or part.is_link, is_words
    if piece.parts:
        yield piece


def _parts_ways(last: Part, following: _Piece, is_linked: bool) -> bool:
    (part,) = following.parts
    if part.head in QUANTIFIERS:
        return not last.is_link and last.text not in COLONS
    if needs_more(last) and not (following.has_stop and last.text == "*"):
        return False
    if is_linked and tabs(following.before) > (part.is_link or part.text == "+"):
        return part.kind is not Kind.CONNECTIVE
    if is_joint(part):
        return part.text in MINUS and following.has_stop
    return following.has_stop or width(following.before) >= GAP or _is_tacked_on(last, following)


def _is_tacked_on(last: Part, piece: _Piece) -> bool:
    """A note in brackets that stands as close as a factor or an argument would."""
    if piece.parts[0].head not in ("(", "[", r"\left") or not _is_note(piece.parts):
        return False
    if re.match(r"(\\left ?)?. ?\\text\w* ?\{[^{}]*(\w \w|[\u3040-\ud7ff])", piece.parts[0].text):
        return not _CALLED.match(last.text)
    return width(piece.before) > 0 and not _CALLED.match(last.text) and not words.number(piece.parts[0].text)


def clauses(parts: Sequence[Part], is_first: bool) -> list[Clause]:
    """At least one, though it may hold only remarks. `is_first` tells that no formula stands above this row."""
    return _Row(list(_pieces(parts)), is_first).read()


class _Row:
    def __init__(self, pieces: list[_Piece], is_first: bool) -> None:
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
            elif not solid(clause.parts):
                self.start(piece)
            else:
                self.follow(piece)
        return self.clauses

    def rest_of(self, piece: _Piece, count: int | None = None) -> list[Part]:
        following = self.pieces[::-1] if count is None else self.pieces[: -count - 1 : -1]
        return piece.parts + [part for each in following for part in each.before + each.parts]

    def remark(self, piece: _Piece) -> None:
        """All that is left of the row."""
        self.clauses[-1].remark(self.rest_of(piece))
        self.pieces.clear()

    def open(self, piece: _Piece, aside: str = "") -> None:
        if solid(self.clauses[-1].parts):
            self.clauses.append(Clause(is_column=tabs(piece.before) > 0))
        self.clauses[-1].aside, self.clauses[-1].is_new = aside, True

    def words(self, piece: _Piece) -> None:
        clause, text = self.clauses[-1], piece.parts[0].text
        sense, rest = words.sense(text), self.rest_of(piece)[1:]
        is_leading, is_bracketed = not solid(clause.parts), words.plain(text)[:1] in "(["
        if not has_link(rest) or (is_bracketed and not is_leading):
            if is_leading and sense is None and solid(trimmed(rest)) and not is_bracketed:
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
        elif is_leading and (sense is None or _is_bracketed(piece.parts) or (self.is_first and sense is Sense.REASON)):
            clause.reasons.append(text)
            clause.parts += piece.before
        else:
            self.remark(piece)

    def start(self, piece: _Piece) -> None:
        clause = self.clauses[-1]
        found = solid(piece.parts)
        if found[0].head in QUANTIFIERS and (self.is_first or _states(self.rest_of(piece))):
            clause.parts += piece.before + self.rest_of(piece)
            self.pieces.clear()
        elif found[0].head in QUANTIFIERS or (not self.is_first and not self.pieces and _is_note(piece.parts)):
            self.remark(piece)
        elif (
            len(found) > 1
            and found[1].is_link
            and not self.is_first
            and r"\text" in found[0].text
            and _is_note(found[:1])
        ):
            clause.reasons.append(found[0].text)
            clause.parts += piece.before + piece.parts[1:]
        elif self.pieces and self.pieces[-1].is_far and _is_note(piece.parts) and not has_link(piece.parts):
            clause.remark(piece.parts)
        elif self.pieces and self.pieces[-1].is_far and re.fullmatch(r"\d\d?\)?|[a-z]\)", text_of(piece.parts)):
            clause.labels.append(text_of(piece.parts).rstrip(")"))
        else:
            clause.parts += piece.before + piece.parts

    def follow(self, piece: _Piece) -> None:
        clause = self.clauses[-1]
        self.gather(piece)
        is_formula = has_link(clause.parts) or is_joint(solid(clause.parts)[0])
        if piece.parts[0].head in QUANTIFIERS or _is_note(piece.parts):
            self.remark(piece)
        elif has_link(piece.parts):
            self.formula(piece, is_formula)
        elif is_formula and self.is_speech(piece):
            self.remark(piece)
        else:
            clause.parts += piece.before + piece.parts

    def is_speech(self, piece: _Piece) -> bool:
        """`\\quad n \\text{ even}` or `&& Jensen`, as opposed to a factor or the next item of a list."""
        has_words = any(part.kind is Kind.TEXT for part in self.rest_of(piece, 1))
        is_called = piece.parts[0].kind is Kind.TEXT and any(part.head in ("(", "[") for part in piece.parts)
        return (has_words and not is_called) or tabs(piece.before) > 1 or (piece.has_stop and piece.is_far)

    def gather(self, piece: _Piece) -> None:
        """Join what commas part in `x, y > 0` and in `i = 1, \\dots, n`."""
        while self.pieces and (following := self.pieces[-1]).has_stop and not following.is_words:
            is_item = (
                not has_link(following.parts) and not following.is_far and following.parts[0].head not in QUANTIFIERS
            )
            if has_link(piece.parts):
                after = self.pieces[-2] if len(self.pieces) > 1 else None
                is_listed = "=" in [part.text for part in piece.parts] and not following.parts[0].head[-1].isalpha()
                is_last = (
                    after is None or after.is_far or not has_link(after.parts) or solid(piece.parts)[-1].text in DOTS
                )
                if (
                    not is_item
                    or not (is_listed or is_last)
                    or (not is_listed and _is_symbols(following.parts) and "=" not in text_of(piece.parts))
                ):
                    return
            elif (
                following.is_far
                or not piece.parts[0].head[-1].isalpha()
                or (piece.parts[0].text in DOTS and not piece.is_far)
            ):
                return
            piece.parts += following.before + self.pieces.pop().parts

    def formula(self, piece: _Piece, follows_formula: bool) -> None:
        clause = self.clauses[-1]
        if (not follows_formula and not is_range(piece.parts)) or (
            not follows_formula and _is_symbols(solid(clause.parts))
        ):
            clause.parts += piece.before + piece.parts
        elif solid(piece.parts)[0].is_link:
            self.clauses.append(Clause(piece.before + piece.parts, is_column=True))
        elif is_range(piece.parts) and (not is_range(clause.parts) or _limits(piece.parts, clause.parts)):
            for each in self.clauses:
                each.provisos.append(piece.parts)
        elif (
            is_range(clause.parts)
            and not is_range(piece.parts)
            and not tabs(piece.before)
            and _limits(clause.parts, piece.parts)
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


def _limits(condition: Sequence[Part], formula: Sequence[Part]) -> bool:
    return _symbols(condition) - DOTS <= _symbols(formula) or "=" in text_of(condition)


def _states(parts: Sequence[Part]) -> bool:
    """Whether a statement follows the quantifier, and not only its range."""
    return any(part.text in COLONS for part in parts) or (
        sum(part.is_link for part in parts) > 1 and width(parts) >= GAP
    )
