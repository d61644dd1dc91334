"""Hypotheses in the words of a textbook: "n ≥ 1 is an integer", "‖a‖ ≤ r for all a ∈ A"."""

import re
from collections.abc import Iterator, Sequence

from proofkit.render.groups import groups, source, split
from proofkit.render.pieces import Spans, formula
from proofkit.render.words import Words

_PROPERTY = re.compile(r"(.+?) (?:\\text\{ (?:is )?(\w+)\}|(\\in \\mathbb\{Z\})|(\\ne \\emptyset))")
_LOOSER_THAN_AND = (r"\lor", r"\implies", r"\iff", r"\forall", r"\exists")
_NAMING = (r"\ge", ">", r"\subset")  # "n ≥ 1" and "A ⊂ B" can be the subject of a sentence about n and A


def clauses(sources: Sequence[str], words: Words) -> Spans:
    """All the hypotheses as one list."""
    parts = [part for each in sources for part in _conjuncts(each)]
    said: list[Spans] = []
    while parts:
        part = parts.pop(0)
        subject, key = _property(part, words)
        if key == "is_finite" and parts and _property(parts[0], words) == (subject, "is_nonempty") and parts.pop(0):
            key = "is_finite_nonempty"
        elif key in ("is_integer", "is_finite"):
            subject = _take_naming(subject, parts) or subject
            if subject.isalpha() and parts and (other := _property(parts[0], words))[1] == key and parts.pop(0):
                subject, key = f"{subject}, {other[0]}", key.replace("is", "are", 1)
        elif not key and (later := _take_property(part, parts, words)):
            subject, key = part, later
        said.append(_predicated(subject, key, words) if key else quantified(part, words))
    return words.series(said)


def arbitrary(sources: Sequence[str]) -> tuple[list[str], list[str]]:
    """The symbols that are only said to be arbitrary, and the other hypotheses."""
    ending = r" \text{ is arbitrary}"
    symbols = [each.removesuffix(ending) for each in sources if each.endswith(ending)]
    return symbols, [each for each in sources if not each.endswith(ending)]


def quantified(latex: str, words: Words, kind: str = "math") -> Spans:
    """With the universal quantifiers at its front in words, unless it would then be unclear what they govern."""
    row, ranges = groups(latex), list[str]()
    while row and row[0].head == r"\forall" and len(pieces := split(row, {":"})) > 1 and len(pieces[0]) > 1:
        ranges.append(source(latex, pieces[0][1:]))
        row = row[len(pieces[0]) + 1 :]
    if not ranges or not row or any(group.head in (r"\forall", r"\exists", r"\land") for group in row):
        return (formula(latex, kind),)
    return words.say("for_all", formula=(formula(source(latex, row), kind),), ranges=words.formulas(ranges))


def _conjuncts(latex: str) -> Iterator[str]:
    row = groups(latex)
    pieces = split(row, {r"\land"})
    if len(pieces) < 2 or not all(pieces) or any(group.head in _LOOSER_THAN_AND for group in row):
        yield latex
        return
    for piece in pieces:
        is_bracketed = len(piece) == 1 and piece[0].head == "( )" and piece[0].rows[0]
        yield source(latex, piece[0].rows[0] if is_bracketed else piece)


def _property(latex: str, words: Words) -> tuple[str, str]:
    """The subject and the catalogue's key, if the formula says of bare symbols what they are."""
    found = _PROPERTY.fullmatch(latex)
    row = groups(found[1]) if found else ()
    if not found or not row or any(len(piece) != 1 for piece in split(row, {","})):
        return "", ""
    name = found[2] or ("integer" if found[3] else "nonempty")
    key = f"{'are' if len(row) > 1 or _is_family(found[1]) else 'is'}_{name.lower()}"
    return (found[1], key) if key in words.table else ("", "")


def _is_family(subject: str) -> bool:
    return bool(re.search(r"_[a-z]$", subject))


def _names(subject: str, latex: str) -> bool:
    pieces = split(groups(latex), (*_NAMING, r"\le", "<", "=", *_LOOSER_THAN_AND))
    return len(pieces) == 2 and any(latex.startswith(f"{subject} {sign} ") for sign in _NAMING)


def _take_naming(subject: str, parts: list[str]) -> str:
    return parts.pop(0) if parts and _names(subject, parts[0]) else ""


def _take_property(latex: str, parts: list[str], words: Words) -> str:
    subject, key = _property(parts[0], words) if parts else ("", "")
    return key if key in ("is_integer", "is_finite") and _names(subject, latex) and parts.pop(0) else ""


def _predicated(subject: str, key: str, words: Words) -> Spans:
    named: Spans = (formula(subject),)
    if key.startswith("are") and "," not in subject:
        named = words.say("family", symbol=named)
    return words.say(key, subject=named)
