"""Hypotheses in the words of a textbook: "n ≥ 1 is an integer", "‖a‖ ≤ r for all a ∈ A"."""

import re
from collections.abc import Sequence

from proofkit.render.commands import CONNECTIVES, RELATIONS
from proofkit.render.groups import Groups, groups, source, split
from proofkit.render.pieces import Spans, formula, text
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
    is_open = False  # commas would not show where some clause ends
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
        clause = _predicated(subject, key, words) if key else quantified(part, words)
        if parts and not key and _says(clause, words, "semicolon"):
            clause = (formula(part),)
        is_open |= bool(parts) and (_says(clause, words, "and") if key else len(clause) > 1)
        is_open |= len(said) + len(parts) > 1 and not key and len(split(groups(part), {","})) > 1
        said.append(clause)
    return words.series(said, last="semicolon_and", between="semicolon") if is_open else words.series(said)


def _says(spans: Spans, words: Words, key: str) -> bool:
    return any(words.flat(key) in span.text for span in spans if span.kind == "text")


def is_sentence(latex: str, words: Words) -> bool:
    """Whether it is worded with a verb of its own, so that "we have" cannot lead to it."""
    first = conjuncts(latex)[0]
    return bool(_property(first, words)[1]) or quantified(first, words)[0].kind == "text"


def arbitrary(sources: Sequence[str]) -> tuple[list[str], list[str]]:
    """The symbols that are only said to be arbitrary, and the other hypotheses."""
    ending = r" \text{ is arbitrary}"
    symbols = [each.removesuffix(ending) for each in sources if each.endswith(ending)]
    return symbols, [each for each in sources if not each.endswith(ending)]


def quantified(latex: str, words: Words, kind: str = "math") -> Spans:
    """With the quantifiers at its front in words. They follow a simple formula, and lead one that has parts."""
    ranges, body = _prefix(latex, r"\forall", words)
    after, before = "for_all", "all_first"
    if not ranges:
        (ranges, body), after, before = _prefix(latex, r"\exists", words), "for_some", "some_first"
    if not ranges or (_has_parts(body) and kind != "math"):
        return (formula(latex, kind),)
    if _has_parts(body):
        before = "several_first" if before == "some_first" and len(ranges) > 1 else before
        return words.say(before, ranges=ranges, formula=clauses([body], words))
    subject, key = _property(body, words)
    said = _predicated(subject, key, words) if key.startswith("is") else (formula(body, kind),)
    return words.say(after, formula=said, ranges=ranges)


def _has_parts(latex: str) -> bool:
    return any(group.head in (r"\forall", r"\exists", r"\land") for group in groups(latex))


def asserted(claim: str, words: Words, opening: str) -> Spans:
    """The sentence that states a theorem's claim. `opening` is the key of its first words."""
    if likely := _likelihood(claim):
        ranges, body = _prefix(likely[0], r"\forall", words)
        shown = _shown(body, words)
        event = words.say("all_first", ranges=ranges, formula=shown) if ranges else shown
        return words.say(opening, formulas=words.say("likely", level=(formula(likely[1]),), event=event))
    is_worded = _property(claim, words)[1] or any(part.startswith(r"\exists") for part in conjuncts(claim))
    if is_worded and opening == "outright":
        return capitalized(clauses([claim], words)) + words.say("stop")
    return words.say(opening, formulas=clauses([claim], words) if is_worded else _shown(claim, words))


def capitalized(spans: Spans) -> Spans:
    first = spans[0]
    return (text(first.text[:1].upper() + first.text[1:]) if first.kind == "text" else first, *spans[1:])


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


def _prefix(latex: str, quantifier: str, words: Words) -> tuple[Spans, str]:
    """What the quantifiers of one kind at the front range over, with the condition of an implication, and the rest."""
    row, ranges, conditions = groups(latex), list[str](), list[str]()
    while not conditions and row and row[0].head == quantifier:
        if len(pieces := split(row, {":"})) < 2 or len(pieces[0]) < 2:
            break
        symbol, row = source(latex, pieces[0][1:]), _bare(row[len(pieces[0]) + 1 :])
        if quantifier == r"\forall" and (sides := _implication(row)):
            symbol, *conditions = with_range(symbol, source(latex, sides[0]))
            row = sides[1]
        ranges.append(symbol)
    if not ranges or not row:
        return (), latex
    said = words.formulas(ranges)
    if conditions:
        listed = clauses(conditions, words)
        listed = words.formulas(conditions) if _says(listed, words, "semicolon") else listed
        said = words.say("such_that", ranges=said, conditions=listed)
    return said, source(latex, row)


def _implication(row: Groups) -> tuple[Groups, Groups] | None:
    """Its two sides. A quantifier reaches to the end, so none may stand bare before the arrow."""
    condition = split(row, {r"\implies"})[0]
    rest = row[len(condition) + 1 :]
    is_plain = not any(group.head in (r"\forall", r"\exists") for group in condition)
    if condition and rest and is_plain and not any(group.head == r"\iff" for group in row):
        return _bare(condition), _bare(rest)
    return None


def with_range(symbol: str, *facts: str) -> tuple[str, ...]:
    """The symbol and the facts about it, with "g such that g ∈ F and …" as "g ∈ F such that …"."""
    parts = [part for each in facts for part in conjuncts(each)]
    signs = [group.head for part in parts[:1] for group in groups(part) if group.head in _ENDS_A_SIDE]
    return tuple(parts) if signs == [r"\in"] and parts[0].startswith(rf"{symbol} \in ") else (symbol, *facts)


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
