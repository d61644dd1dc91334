"""Pairing the brackets of a display, so that one which is never closed hides no step."""

import re

from proofkit.documents.displays.groups import Groups
from proofkit.documents.displays.signs import LINKS, OPERATORS, ROW_ENDS, WIDTHS
from proofkit.notation.lexicon import BRACKETS, LEFTS, RIGHTS, SIDED_BARS, variants

_PAIRS = {opener: closer for sign, closer in (BRACKETS | SIDED_BARS).items() for opener in variants(sign)}
_CLOSERS = {variant: closer for closer in _PAIRS.values() for variant in variants(closer)}
_PAIRS |= dict.fromkeys(LEFTS, r"\right")
_CLOSERS |= dict.fromkeys(RIGHTS, r"\right")
_SIZES = LEFTS | RIGHTS | {r"\middle"}
_NO_OPERAND = LINKS | OPERATORS | ROW_ENDS | {"", "&", ",", ".", "(", ")", "^", "_"}
_BREAK = re.compile(r"\\m?right\.[^\\]?\\\\.{0,12}\\m?left\.")
_WINDOW = 200


def closers(groups: Groups) -> dict[int, int]:
    """For each opening bracket outside all braces, the place just past the one that closes it."""
    found: dict[int, int] = {}
    opened: list[tuple[int, str]] = []
    at, texts = 0, groups.texts
    while texts[at]:
        text, after = texts[at], at + 1
        if text in _SIZES or (text in "^_" and groups.text(after) != "{"):
            after = groups.next(after) + 1
        if text in _SIZES and _is_break(groups, at):
            pass
        elif text in "[]" and (end := _interval_end(groups, at)):
            found[at] = after = end
        elif text in _PAIRS:
            opened.append((at, _PAIRS[text]))
        elif text in _CLOSERS and (level := _level(_CLOSERS[text], opened, groups, at)) is not None:
            found[opened[level][0]] = after
            del opened[level:]
        elif text in ROW_ENDS and starts_with_link(groups, after):
            opened.clear()
        at = min(max(after, groups.partner.get(at, at) + 1), len(texts) - 1)
    return found


def _interval_end(groups: Groups, at: int) -> int:
    """Past the end of `]0, 1[`, in which either bracket may face outward; 0 if this is no such interval."""
    found = re.match(
        r"[\[\]][^\[\]()=]*[,;][^\[\]()=]*[\[\]]", "".join(text[:1] for text in groups.texts[at : at + 30])
    )
    return at + found.end() if found and groups.text(groups.previous(at)) in (r"\in", "∈") else 0


def _is_break(groups: Groups, at: int) -> bool:
    """A bracket that spans rows is closed by `\\right.` and opened again by `\\left.`, and neither counts."""
    near = "".join(text for text in groups.texts[max(0, at - 24) : at + 24] if text not in WIDTHS)
    return groups.text(groups.next(at + 1)) == "." and _BREAK.search(near) is not None


def _level(closer: str, opened: list[tuple[int, str]], groups: Groups, at: int) -> int | None:
    """Which open bracket this one closes. `[0, 1)` is an interval, while in `E[f(x]` a bracket is missing."""
    if not opened:
        return None
    start, wanted = opened[-1]
    inner = groups.texts[start : min(at, start + _WINDOW)] if {closer, wanted} == {")", "]"} else []
    is_interval = "," in inner and LINKS.isdisjoint(inner)
    if wanted == closer or (is_interval and not groups.text(groups.previous(start))[-1:].isalnum()):
        return len(opened) - 1
    lower = [k for k in range(max(0, len(opened) - 4), len(opened)) if opened[k][1] == closer]
    return lower[-1] if lower else len(opened) - 1 if is_interval or wanted != r"\right" or closer in ")]" else None


def starts_with_link(groups: Groups, at: int) -> bool:
    ahead = [text for text in groups.texts[at : at + 12] if text not in WIDTHS]
    return len(ahead) > 1 and "&" in ahead[:2] and not LINKS.isdisjoint(ahead[:2])


def angle_closer(groups: Groups, at: int) -> int | None:
    """The `>` that makes an inner product of this `<`, as in `a = <u, v>`."""
    end, commas = at + 1, 0
    while groups.text(end) not in LINKS | ROW_ENDS | {"", "&", r"\quad", r"\text"} and end < at + _WINDOW:
        commas += groups.text(end) in (",", "|")
        end = max(end, groups.partner.get(end, end)) + 1
    lacks_operand = groups.text(groups.previous(at)) in _NO_OPERAND - {")"} or groups.text(
        groups.next(end + 1)
    ) in _NO_OPERAND - {"-", "("}
    return end if commas and lacks_operand and groups.text(end) == ">" else None
