r"""An assumption on `a_1, \dots, a_n` is read as one on every a_i. That is right only while no other entry is used."""

from collections.abc import Iterator, Mapping, Sequence

from proofkit.errors import ReadError
from proofkit.notation.generality import split_index
from proofkit.notation.parser import Parsed
from proofkit.notation.tree import Node, pattern

Ends = tuple[Node, Node]
_GENERIC = ("i", "j", "k", "t")  # a free one of these stands for an entry of the list


def check_entries(assume: Sequence[Parsed], texts: Sequence[Parsed]) -> None:
    """Refuse a subscript in `texts` that may lie outside a list in the assumptions."""
    for family, ends in (found for parsed in assume for found in _lists(parsed.items)):
        for parsed in texts:
            for entry in (entry for item in parsed.items for entry in _outside(item, family, ends, {})):
                remedy = f"state that assumption for `{family}_i`, or with `\\forall`"
                reason = f"this entry may be outside the list that is assumed of `{family}`; {remedy}"
                raise ReadError(reason, parsed.text, entry.offset)


def _lists(items: Sequence[Node]) -> Iterator[tuple[str, Ends]]:
    subjects: list[Node] = []
    for item in items:
        if not item.is_proposition:
            subjects.append(item)
            continue
        if subjects and item.args and (found := pattern([*subjects, item.args[0]])):
            index, over, general = found
            low, high = over.args[0].args
            entries = (node for node in general.walk() if node.kind == "index" and index.text in node.free)
            yield from ((entry.args[0].text, (low, high)) for entry in entries if entry.args[0].kind == "name")
        subjects = []


def _outside(node: Node, family: str, ends: Ends, domains: Mapping[str, Node]) -> Iterator[Node]:
    is_entry = node.kind == "index" and node.args[0].text == family
    if is_entry and not any(_is_inside(index, ends, domains) for index in node.args[1:]):
        yield node
    inside = {**domains, node.args[0].text: node.args[1]} if node.kind == "binder" else domains
    for arg in node.args:
        yield from _outside(arg, family, ends, domains if arg.kind == "over" else inside)


def _is_inside(index: Node, ends: Ends, domains: Mapping[str, Node]) -> bool:
    low, high = ends
    letter, shift = split_index(index) or ("", 0)
    if letter in domains:
        over = domains[letter].args[0] if domains[letter].kind == "over" else index
        if over.kind == "group" and len(over.args) == 1:  # [n]
            over = Node("range", over.offset, args=[Node("number", over.offset, "1"), over.args[0]])
        return over.kind == "range" and _at_most(low, over.args[0], shift) and _at_most(over.args[1], high, -shift)
    if index.kind == "name" and letter in _GENERIC:
        return True
    if _at_most(low, index) and _at_most(index, high):
        return True
    # With a letter for its length, the list is taken to have the two entries at each end that one might write out.
    first = _at_most(low, index) and _at_most(index, low, 1)
    last = _at_most(index, high) and _at_most(high, index, 1)
    return first or last


def _at_most(small: Node, large: Node, shift: int = 0) -> bool:
    """Whether small ≤ large + shift, on its face."""
    a, b = (split_index(node) or (repr(node), 0) for node in (small, large))
    return a[0] == b[0] and a[1] <= b[1] + shift
