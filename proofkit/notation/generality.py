"""Which letters of an assumption are universal: free indices, and the z of `\\forall f: f(z) \\le 1`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from proofkit.notation.tree import Node
from proofkit.notation.usage import brackets

INDICES = ("i", "j", "t")  # as a subscript in an assumption, these always stand for every index


class Subscript(NamedTuple):
    family: str
    letter: str  # empty for a numeral
    shift: int  # the numeral, or the c in `i + c`
    domain: Node | None  # of the letter's binder, if it is bound


def split_index(index: Node) -> tuple[str, int] | None:
    """The letter and the c of `i + c`. A numeral has no letter."""
    if index.kind == "number":
        return ("", int(index.text)) if index.text.isdigit() else None
    if index.kind == "neg" and index.args[0].text.isdigit():
        return "", -int(index.args[0].text)
    if index.kind in ("add", "sub") and index.args[0].kind == "name" and index.args[1].text.isdigit():
        return index.args[0].text, int(index.args[1].text) * (1 if index.kind == "add" else -1)
    return (index.text, 0) if index.kind == "name" else None


def _subscripts(node: Node, domains: Mapping[str, Node]) -> Iterator[Subscript]:
    if node.kind == "index" and node.args[0].kind == "name":
        for place, index in enumerate(node.args[1:]):
            split = split_index(index)
            for letter, shift in [split] if split else [(name, 0) for name in sorted(index.free)]:
                yield Subscript(f"{node.args[0].text} {place}", letter, shift, domains.get(letter))
    inside = {**domains, node.args[0].text: node.args[1]} if node.kind == "binder" else domains
    for arg in node.args:
        yield from _subscripts(arg, inside if arg.kind != "over" else domains)


@lru_cache(maxsize=8192)
def subscripts(node: Node) -> tuple[Subscript, ...]:
    return tuple(_subscripts(node, {}))


def _arguments(node: Node, bound: frozenset[str]) -> Iterator[str]:
    """The letters that are arguments of a quantified function, or beside a quantified argument."""
    if node.kind == "binder" and node.text == "forall":
        bound |= {node.args[0].text}
    for head, following in zip(node.args, node.args[1:] if node.kind == "product" else (), strict=False):
        if group := brackets(following):
            letters = [arg.text for arg in group.args if arg.kind == "name"]
            if head.text in bound or (bound.intersection(letters) and not head.text.startswith(r"\mathrm")):
                yield from letters
    for arg in node.args:
        yield from _arguments(arg, bound)


@lru_cache(maxsize=8192)
def candidates(node: Node) -> tuple[str, ...]:
    """The free letters that are universal unless another formula fixes them."""
    letters = [subscript.letter for subscript in subscripts(node)]
    if node.kind == "binder" and node.text == "forall":
        letters += _arguments(node, frozenset())
    return tuple(letter for letter in dict.fromkeys(letters) if letter in node.free)


def is_bound(letter: str, formulas: Sequence[Node]) -> bool:
    return any(node.kind == "binder" and node.args[0].text == letter for each in formulas for node in each.walk())


def index_range(letter: str, assumption: Node, formulas: Sequence[Node]) -> int | Node | None:
    """Where a free index starts, or the set that it ranges over, or None for every value of its type."""
    own = [subscript for subscript in subscripts(assumption) if subscript.letter == letter and not subscript.domain]
    if not own:
        return None
    lowest, sets, counted = 1, {}, False
    for use in (use for formula in formulas for use in subscripts(formula)):
        shifts = [subscript.shift for subscript in own if subscript.family == use.family]
        over = use.domain.args[0] if use.domain and use.domain.kind == "over" else None
        while over and over.kind == "binder" and over.text == "filter":
            over = over.args[1].args[0]
        if not shifts or (use.letter and over is None):
            continue
        if over and over.kind not in ("range", "group"):
            sets[repr(over)] = over
            continue
        counted = True
        start = ("", 0) if over is None else split_index(over.args[0]) if over.kind == "range" else ("", 1)
        if start and not start[0]:
            lowest = min(lowest, start[1] + use.shift - min(shifts))
    if not sets:
        return lowest
    only = next(iter(sets.values()))
    is_free = only.kind == "name" and any(only.text in formula.free for formula in formulas)
    return only if len(sets) == 1 and not counted and is_free else None
