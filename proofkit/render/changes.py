"""Which subterms of a line are new since the line before."""

from collections.abc import Sequence

from proofkit.render import commands as known
from proofkit.render.boxes import TOKEN
from proofkit.render.groups import Group, Groups, groups, split

Range = tuple[int, int]  # of tokens, which breaking a formula into lines neither adds nor removes

_SIGNS = frozenset({"+", "-", r"\pm"})
_LOOSE = known.RELATIONS | known.CONNECTIVES | {",", r"\land", r"\lor"}
_OPERATORS = known.LARGE | known.LIMITS


def changes(before: str, after: str) -> tuple[Range, ...]:
    """The smallest whole subterms of `after` that hold every difference."""
    old, new = groups(before), groups(after)
    is_tabular = r"\begin" in after  # a colour cannot span the cells of `cases`
    return () if not old else tuple(_whole(new) if is_tabular else _compare(old, new))


def marked(line: str, ranges: Sequence[Range], opening: str) -> str:
    """The line with each range put between `opening` and a closing brace."""
    tokens = list(TOKEN.finditer(line))
    for start, end in sorted(ranges, reverse=True):
        part = f"{opening}{line[tokens[start].start() : tokens[end - 1].end()]}}}"
        is_bare_script = start > 0 and tokens[start - 1][0] in "^_"
        line = (
            line[: tokens[start].start()] + (f"{{{part}}}" if is_bare_script else part) + line[tokens[end - 1].end() :]
        )
    return line


def by_line(lines: Sequence[str], ranges: Sequence[Range]) -> list[tuple[Range, ...]]:
    """The ranges of a formula, as ranges of each line that it was broken into."""
    found, first = [], 0
    for line in lines:
        count = len(TOKEN.findall(line))
        cut = ((max(start - first, 0), min(end - first, count)) for start, end in ranges)
        found.append(tuple((start, end) for start, end in cut if start < end))
        first += count
    return found


def _whole(row: Sequence[Group]) -> list[Range]:
    return [(row[0].start, row[-1].end)] if row else []


def _keys(row: Sequence[Group]) -> list[object]:
    return [group.key for group in row]


def _compare(old: Groups, new: Groups) -> list[Range]:
    if _keys(old) == _keys(new):
        return []
    for signs in (_LOOSE, _SIGNS):
        olds, news = split(old, signs), split(new, signs)
        if len(olds) == len(news) == 1:
            continue
        if [g.head for g in old if g.head in signs] == [g.head for g in new if g.head in signs]:
            moved = [each for each in olds if _keys(each) not in map(_keys, news)]
            pairs = ((a, b) for a, b in zip(olds, news, strict=True) if _keys(b) not in map(_keys, olds))
            return [each for a, b in pairs for each in (_compare(a, b) if a in moved else _whole(b))] or _whole(new)
        return _between(old, new, signs)
    if [group.head for group in old] == [group.head for group in new]:
        return [found for a, b in zip(old, new, strict=True) for found in _inside(a, b)]
    return _between(old, new, ())


def _inside(old: Group, new: Group) -> list[Range]:
    """For two groups with one head."""
    if len(old.rows) != len(new.rows):
        return _whole([new])
    found = [_compare(a, b) for a, b in zip(old.rows, new.rows, strict=True)]
    is_all_new = len(found) > 1 and all(each == _whole(row) for each, row in zip(found, new.rows, strict=True))
    is_bare = new.symbol in (*known.FRACTIONS, r"\sqrt") and new.end - new.start < 1 + 3 * len(new.rows)
    return _whole([new]) if is_all_new or (is_bare and any(found)) else [part for each in found for part in each]


def _between(old: Groups, new: Groups, signs: frozenset[str] | tuple[()]) -> list[Range]:
    """What is left when the common start and end are set aside, widened to whole terms or factors."""
    start, shorter = 0, min(len(old), len(new))
    while start < shorter and old[start].key == new[start].key:
        start += 1
    kept = 0
    while start + kept < shorter and old[-1 - kept].key == new[-1 - kept].key:
        kept += 1
    end = len(new) - kept
    if start == end:  # something was dropped, and all that remains has a new meaning
        return _whole(new)
    if signs:
        while start and new[start].head not in signs and new[start - 1].head not in signs:
            start -= 1
        while end < len(new) and new[end].head not in signs and new[end - 1].head not in signs:
            end += 1
        return _whole(new[start : end - (new[end - 1].head in signs and end - start > 1)])
    if start and new[start].symbol in "([" and not new[start - 1].symbol.isdigit():
        start -= new[start - 1].symbol not in _OPERATORS  # a function goes with its argument
    if any(group.symbol in _OPERATORS for group in new[start:end]):
        end = len(new)
    elif end < len(new) and (new[end].symbol in "([" or new[end - 1].symbol in known.FUNCTIONS):
        end += 1
    return _whole(new[start:end])
