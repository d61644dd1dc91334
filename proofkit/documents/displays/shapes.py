"""What a run of parts looks like: a range, a note, or something that cannot end a side."""

import re
from collections.abc import Sequence

from proofkit.documents.displays import signs, words
from proofkit.documents.displays.parts import (
    Kind,
    Part,
    places,
    solid,
    split,
    text_of,
    tokens_of,
    trimmed,
)
from proofkit.documents.displays.signs import COLONS, DOTS, OPERATORS, QUANTIFIERS, WIDTHS
from proofkit.notation.lexicon import TEXTS
from proofkit.notation.pending import commands

_LARGE = re.compile(r"\\(sum|prod|int|sup|inf|lim|nabla|partial|exp|log|ln|arg|mathop|operatorname)(?![a-z])")
_POWER = re.compile(r"\^\{?\d")
_NAMES = re.compile(
    r"[_^]\{?\\text\w*\{[^{}]*\}|\\text\w*\{\w+\}(?=[(_^\[])|\\(?!text|mbox|\w*ref|because|forall)[A-Za-z]+"
)
_SPEECH = re.compile(r"\\[A-Za-z]|[^\W\d_]{4}[ )]|[\u3040-\ud7ff]")
_INNER = re.compile(r"(?<=.)[(\[][^()\[\]]*[)\]](?=.)")
_RELATES = re.compile(r"[=<>≤≥∈]|\\(leq?|geq?|[lg]t|neq?|in|[lg]eqslant|to)(?![A-Za-z])")
_MEMBERSHIPS = frozenset("∈") | commands("in notin sim subset subseteq to rightarrow")
LONGEST_RANGE = 80


def relates(parts: Sequence[Part]) -> bool:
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


def is_bracketed(parts: Sequence[Part]) -> bool:
    text = words.plain(text_of(parts))
    return text[:1] in ("(", "[") and text.rstrip(".,")[-1:] in (")", "]")


def is_note(parts: Sequence[Part]) -> bool:
    """`(1)`, `(*)`, `(\\text{Jensen})` or `(x > 0)`, but not a factor such as `(1 + x)`."""
    found = solid(trimmed(parts))
    if len(found) > 1 and found[0].head in ("(", "["):
        return False
    text = text_of(parts)
    if re.match(r"\\(eq|c|C)?ref\b", text) or words.number(text):
        return True
    if not is_bracketed(parts):
        return False
    outermost = _INNER.sub("", words.plain(re.sub(r"[_^]\{[^{}]*\}", "", text)))
    return bool(_SPEECH.search(_NAMES.sub("", text)) or _RELATES.search(outermost))


def is_symbols(side: Sequence[Part]) -> bool:
    """One symbol, its size, or a list of symbols."""
    bare = [part for part in side if "|" not in part.text and not part.head.endswith("ert")]
    items = split(bare, places(bare, Kind.STOP))
    return all(
        len(item) == 1
        and item[0].kind is Kind.MATH
        and not (_LARGE.match(item[0].text) or _POWER.search(item[0].text))
        and len(item[0].tokens) < 24
        and item[0].head not in (r"\frac", r"\sqrt")
        for item in items
    )


def is_range(parts: Sequence[Part]) -> bool:
    """Whether this says where a symbol lies, as `x > 0`, `y \\in S` and `i = 1, \\dots, n` do."""
    if len(parts) > LONGEST_RANGE:
        return False
    cuts = places(parts, Kind.RELATION, Kind.CONNECTIVE)
    sides, links = [solid(trimmed(side)) for side in split(parts, cuts)], [parts[cut].text for cut in cuts]
    if not links or not all(sides) or not signs.CONNECTIVES.isdisjoint(links):
        return False
    subjects = [side for side in sides if is_symbols(side) and not side[0].head.isdigit()]
    if links == ["="]:
        return sides[0] in subjects and any(
            part.kind is Kind.STOP or part.text in DOTS or part.text == ":" for part in sides[1]
        )
    if len(links) == 1 and links[0] in _MEMBERSHIPS:
        return sides[0] in subjects
    is_small = all(
        side in subjects or (len(tokens_of(side)) < 14 and not _LARGE.search(text_of(side))) for side in sides
    )
    return bool(subjects) and is_small and not {"=", *signs.DEFINING} & set(links)


def _symbols(parts: Sequence[Part]) -> set[str]:
    return {token.text for token in tokens_of(parts) if token.text[-1].isalpha()} - signs.LINKS - TEXTS


def limits(condition: Sequence[Part], formula: Sequence[Part]) -> bool:
    return _symbols(condition) - DOTS <= _symbols(formula) or "=" in text_of(condition)
