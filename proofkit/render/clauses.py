"""Hypotheses in the words of a textbook: "n ≥ 1 is an integer", "‖a‖ ≤ r for all a ∈ A"."""

import re
from collections.abc import Sequence

from proofkit.render.commands import CONNECTIVES, RELATIONS
from proofkit.render.groups import Groups, groups, source, split
from proofkit.render.pieces import Spans, formula
from proofkit.render.words import Words

_PROPERTY = re.compile(r"(.+?) (?:\\text\{ (?:is )?(\w+)\}|(\\in \\mathbb\{Z\})|(\\ne \\emptyset))")
_LOOSER_THAN_AND = (r"\lor", r"\implies", r"\iff", r"\forall", r"\exists")
_ENDS_A_SIDE = RELATIONS | CONNECTIVES | {r"\land", *_LOOSER_THAN_AND}
_NAMING = (r"\ge", ">", r"\subset")  # "n ≥ 1" and "A ⊂ B" can be the subject of a sentence about n and A


def clauses(sources: Sequence[str], words: Words) -> Spans:
    """All the hypotheses as one list."""
    parts = [part for each in sources for part in conjuncts(each)]
    parts = [part for part in parts if part != r"\top"] or parts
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
    return _listed(said, words)


def _listed(said: Sequence[Spans], words: Words) -> Spans:
    """With semicolons, if commas would not show where a clause that holds a list of its own ends."""
    signs = [words.flat("and"), words.flat("comma")]
    if len(said) > 2 and any(
        sign in span.text for each in said for span in each for sign in signs if span.kind == "text"
    ):
        return words.series(said, last="semicolon_and", between="semicolon")
    return words.series(said)


def arbitrary(sources: Sequence[str]) -> tuple[list[str], list[str]]:
    """The symbols that are only said to be arbitrary, and the other hypotheses."""
    ending = r" \text{ is arbitrary}"
    symbols = [each.removesuffix(ending) for each in sources if each.endswith(ending)]
    return symbols, [each for each in sources if not each.endswith(ending)]


def quantified(latex: str, words: Words, kind: str = "math") -> Spans:
    """With the universal quantifiers at its front in words, unless it would then be unclear what they govern."""
    ranges, body = _universal(latex, words)
    if not ranges or any(group.head in (r"\forall", r"\exists", r"\land") for group in groups(body)):
        return (formula(latex, kind),)
    subject, key = _property(body, words)
    said = _predicated(subject, key, words) if key.startswith("is") else (formula(body, kind),)
    return words.say("for_all", formula=said, ranges=ranges)


def asserted(claim: str, words: Words, opening: str) -> Spans:
    """The sentence that states a theorem's claim. `opening` is the key of its first words."""
    if likely := _likelihood(claim):
        ranges, body = _universal(likely[0], words)
        shown = _shown(body, words)
        event = words.say("all_first", ranges=ranges, formula=shown) if ranges else shown
        return words.say(opening, formulas=words.say("likely", level=(formula(likely[1]),), event=event))
    subject, key = _property(claim, words)
    if key and opening == "outright":
        return _predicated(subject, key, words) + words.say("stop")
    return words.say(opening, formulas=_predicated(subject, key, words) if key else _shown(claim, words))


def _shown(latex: str, words: Words) -> Spans:
    return words.series((formula(part, "display"),) for part in conjuncts(latex))


def _likelihood(claim: str) -> tuple[str, str] | None:
    """The event and the level of `P(event) ≥ 1 - δ`."""
    row = groups(claim)
    if [group.head for group in row[:5]] != [r"\mathbb{P}", "( )", r"\ge", "1", "-"]:
        return None
    event, level = row[1].rows[0], row[3:]
    if any(group.head in ("|", r"\mid", ",") for group in event) or any(g.head in _ENDS_A_SIDE for g in level):
        return None
    return source(claim, event), source(claim, level)


def _universal(latex: str, words: Words) -> tuple[Spans, str]:
    """What the quantifiers at the front range over, with the condition of an implication, and the rest."""
    row, ranges = groups(latex), list[str]()
    while row and row[0].head == r"\forall" and len(pieces := split(row, {":"})) > 1 and len(pieces[0]) > 1:
        ranges.append(source(latex, pieces[0][1:]))
        row = _bare(row[len(pieces[0]) + 1 :])
    if not ranges or not row:
        return (), latex
    sides = split(row, {r"\implies"})
    if len(sides) != 2 or not all(sides) or any(g.head in (r"\iff", r"\forall", r"\exists") for g in row):
        return words.formulas(ranges), source(latex, row)
    conditions = clauses([source(latex, _bare(sides[0]))], words)
    return words.say("such_that", ranges=words.formulas(ranges), conditions=conditions), source(latex, _bare(sides[1]))


def _bare(row: Groups) -> Groups:
    """Without a bracket around the whole."""
    return row[0].rows[0] if len(row) == 1 and row[0].head == "( )" and row[0].rows[0] else row


def conjuncts(latex: str) -> list[str]:
    row = groups(latex)
    pieces = split(row, {r"\land"})
    if len(pieces) < 2 or not all(pieces) or any(group.head in _LOOSER_THAN_AND for group in row):
        return [latex]
    return [source(latex, _bare(piece)) for piece in pieces]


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
    first, _, others = subject.partition(", ")
    if key.startswith("are") and not others:
        named = words.say("family", symbol=named)
    elif _is_family(others) and not _is_family(first) and "," not in others and groups(first):  # Z and the Z_i
        named = words.series([(formula(first),), words.say("family", symbol=(formula(others),))])
    return words.say(key, subject=named)
