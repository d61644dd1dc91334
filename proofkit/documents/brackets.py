"""The brackets of a display that have no partner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from proofkit.notation import Token
from proofkit.notation.lexicon import BRACKETS, FRACTIONS, LEFTS, RIGHTS, SIDED, STANDARD, TEXTS, commands

_WORDS = TEXTS | commands("intertext tag label phantom vphantom")


class _Group(NamedTuple):
    has_words: bool
    level: int
    is_numerator: bool


@dataclass(eq=False)
class _Bracket:
    token: Token
    sign: str
    is_excused: bool  # it stands in words, or its partner is `\left.` or `\right.`
    level: int  # names the script, root or half of a fraction in which it stands
    has_comma: bool = False
    partner: _Bracket | None = None  # of a `\right`, its `\left`; of an opener, what closed it


def unpaired(tokens: Sequence[Token]) -> Iterator[tuple[Token, str]]:
    brackets = _without_intervals(_brackets(tokens))
    opened: list[_Bracket] = []
    for at, bracket in enumerate(brackets):
        sign = bracket.sign
        if sign in BRACKETS:
            opened.append(bracket)
        elif sign == ",":
            for last in opened[-1:]:
                last.has_comma = True
        else:
            while opened and opened[-1].is_excused and BRACKETS[opened[-1].sign] != sign:
                opened.pop()
            if opened and _pairs(opened[-1], sign):
                opener = opened.pop()
                opener.partner = bracket
                if opener.level != bracket.level and not (opener.is_excused or bracket.is_excused):
                    yield bracket.token, f"this `{sign}` and its `{opener.sign}` are not inside the same braces"
            elif not bracket.is_excused:
                yield _blamed(opened, bracket, brackets[at + 1 :])
                return
    yield from ((each.token, f"this `{each.sign}` is never closed") for each in opened[::-1] if not each.is_excused)


def _pairs(opener: _Bracket, sign: str) -> bool:
    is_interval = opener.has_comma and opener.sign in "([" and sign in ")]"
    is_rounding = opener.sign in (r"\lfloor", r"\lceil") and sign in (r"\rfloor", r"\rceil")
    return BRACKETS[opener.sign] == sign or is_interval or is_rounding


def _blamed(opened: list[_Bracket], closer: _Bracket, later: Sequence[_Bracket]) -> tuple[Token, str]:
    """Counting what is still to come tells a missing bracket from one too many."""
    surplus = len(opened) - 1 + sum((each.sign in BRACKETS) - (each.sign in BRACKETS.values()) for each in later)
    if surplus < 0 or not opened:
        closer = (closer.partner and closer.partner.partner) or closer  # a plain bracket took its `\left`
        return closer.token, f"this `{closer.sign}` closes nothing"
    if surplus > 0:
        return opened[-1].token, f"this `{opened[-1].sign}` is never closed"
    return closer.token, f"this `{closer.sign}` closes a `{opened[-1].sign}`"


def _brackets(tokens: Sequence[Token]) -> list[_Bracket]:
    """The brackets and commas."""
    found: list[_Bracket] = []
    lefts: list[_Bracket] = []
    groups = [_Group(False, 0, False)]
    ended = groups[0]
    before = ""
    for at, token in enumerate((token for token in tokens if token.text != " "), 1):
        sign = STANDARD.get(token.text, token.text)
        if sign in ("<", ">") and before in LEFTS | RIGHTS:
            sign = SIDED[sign][before in RIGHTS]
        bracket = _Bracket(token, sign, groups[-1].has_words, groups[-1].level)
        if sign == "{":
            is_apart = before in ("^", "_", r"\sqrt", *FRACTIONS) or (before == "}" and ended.is_numerator)
            has_words = groups[-1].has_words or before in _WORDS
            groups.append(_Group(has_words, at if is_apart else groups[-1].level, before in FRACTIONS))
        elif sign == "}" and len(groups) > 1:
            ended = groups.pop()
        elif sign in (*BRACKETS, *BRACKETS.values(), ","):
            found.append(bracket)
        if before in LEFTS:
            lefts.append(bracket)
        elif before in RIGHTS and lefts:
            bracket.partner = left = lefts.pop()
            if "." in (left.sign, sign):
                left.is_excused = bracket.is_excused = True
        before = token.text
    return found


def _without_intervals(brackets: list[_Bracket]) -> list[_Bracket]:
    """Without the intervals whose brackets face outwards, as in `]0, 1]`."""
    kept: list[_Bracket] = []
    balance, depth = _depth(brackets), 0
    for bracket in brackets:
        signs = "".join(each.sign for each in kept[-2:]) + bracket.sign
        is_inside = depth > _depth(kept[-2:])
        if (signs == "[,[" and balance > 0) or (signs in ("],[", "],]") and not is_inside):
            depth -= _depth(kept[-2:])
            del kept[-2:]
        else:
            depth += _depth([bracket])
            kept.append(bracket)
    return kept


def _depth(brackets: Sequence[_Bracket]) -> int:
    return sum((each.sign == "[") - (each.sign == "]") for each in brackets)
