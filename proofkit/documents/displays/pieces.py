"""The places at which a row may fall apart: punctuation, wide space, columns and words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofkit.documents.displays import words
from proofkit.documents.displays.parts import (
    Kind,
    Part,
    has_link,
    solid,
)
from proofkit.documents.displays.shapes import (
    is_bracketed,
    is_joint,
    is_note,
    is_range,
    needs_more,
    tabs,
    width,
)
from proofkit.documents.displays.signs import COLONS, GAP, MINUS, QUANTIFIERS, WIDTHS

_CALLED = re.compile(r"[A-Z]|\\(Pr|math|text|operatorname|bm|chi|[bB]ig)")


@dataclass
class Piece:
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
    is_used = bool(ahead) and (is_joint(ahead[0]) or parts[at + 1].head in ("(", "[", r"\left"))
    if is_used and re.fullmatch(r"\\\w+\{[A-Za-z]+\}", part.text) and width(parts[max(0, at - 3) : at]) < GAP:
        return False  # `\text{OR} = 2` is an odds ratio
    if words.sense(part.text) is not None or part.head in (r"\therefore", "∴"):
        return not (behind and is_joint(behind[-1]) and not part.text.endswith(" }") and not is_bracketed([part]))
    if behind and is_joint(behind[-1]):
        return False
    if is_bracketed([part]) or words.plain(part.text)[:1] in "([" or words.plain(part.text).endswith(":"):
        return True
    if ahead and ahead[0].text in COLONS:
        return True
    if is_used:
        return False
    is_apart = any(WIDTHS.get(each.head, 0) >= GAP for each in parts[at + 1 : at + 3]) or part.text.endswith(" }")
    return not words.is_name(part.text) or (is_apart and has_link(parts[at : at + 400]) and bool(ahead))


def pieces(parts: Sequence[Part]) -> Iterator[Piece]:
    piece, between, is_linked, was_words = Piece([], []), list[Part](), False, False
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
        elif is_words or was_words or _parts_ways(piece.parts[-1], Piece(between, [part]), is_linked):
            yield piece
            piece, is_linked = Piece(between, []), False
        else:
            piece.parts += between
        piece.parts.append(part)
        between, is_linked, was_words = [], is_linked or part.is_link, is_words
    if piece.parts:
        yield piece


def _parts_ways(last: Part, following: Piece, is_linked: bool) -> bool:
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


def _is_tacked_on(last: Part, piece: Piece) -> bool:
    """A note in brackets that stands as close as a factor or an argument would."""
    if piece.parts[0].head not in ("(", "[", r"\left") or not is_note(piece.parts):
        return False
    if re.match(r"(\\left ?)?. ?\\text\w* ?\{[^{}]*(\w \w|[\u3040-\ud7ff])", piece.parts[0].text):
        return not _CALLED.match(last.text)
    return width(piece.before) > 0 and not _CALLED.match(last.text) and not words.number(piece.parts[0].text)
