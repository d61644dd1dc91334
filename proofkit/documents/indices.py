"""Sums whose index is missing from the summand, or is used outside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from proofkit.documents.chains import Step
from proofkit.documents.places import Spelling
from proofkit.errors import ReadError
from proofkit.notation import Token
from proofkit.notation.outline import BINDERS, Factor, Group, Outline

_SUMS = (r"\sum", r"\prod", "∑", "∏")
_INDICES = frozenset("ijklmnrst") | {r"\ell", r"\tau"}
_NAMES = ("arg", "max", "min", "{E}", "lim", "forall", "exists")  # of other operators that bind a subscript


@dataclass(eq=False)
class _Binder:
    factor: Factor
    letters: list[str]
    uses: list[_Use] = field(default_factory=list)  # of any letter in its scope


@dataclass
class _Use:
    factor: Factor
    is_subscript: bool
    binder: _Binder | None


class _Side:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.spelling = Spelling(text, tokens)
        self.uses: list[_Use] = []
        self.sums: list[_Binder] = []
        self._groups = Outline(text).groups
        self._walk(self._groups[0], [], False)
        self.free = [use for use in self.uses if use.binder is None]

    def _walk(self, group: Group, around: list[_Binder], is_subscript: bool) -> None:
        for whole in group.sums:
            binders = list(around)  # a sum is taken to reach to the end of its bracket
            for factor in (factor for term in whole.terms for factor in term.factors):
                if factor.sub and (factor.head in BINDERS or any(name in factor.head for name in _NAMES)):
                    binders.append(self._bind(factor, binders))
                    continue
                if factor.kind == "letter":
                    binder = next((each for each in reversed(binders) if factor.head in each.letters), None)
                    self.uses.append(_Use(factor, is_subscript, binder))
                    for each in binders:
                        each.uses.append(self.uses[-1])
                for child in factor.children:
                    self._walk(child, binders, is_subscript or child is factor.sub)

    def _bind(self, factor: Factor, around: list[_Binder]) -> _Binder:
        limits = [group for child in factor.children for group in child.walk()]
        letters = [f for group in limits for s in group.sums for t in s.terms for f in t.factors if f.kind == "letter"]
        binder = _Binder(factor, [each.head for each in letters])
        for each in around:
            each.uses += [_Use(letter, False, each) for letter in letters if letter.head in each.letters]
        if factor.head in _SUMS and _index(factor):
            self.sums.append(binder)
        return binder

    def leads_to(self, binder: _Binder, use: _Use) -> bool:
        """Whether the letter follows the sum in one expression, and not in a condition or the next item of a list."""
        start, end = binder.factor.end, use.factor.start
        return start <= end and not any(start <= sign.offset < end for g in self._groups for sign in g.separators)

    def token(self, factor: Factor) -> Token | None:
        return self.spelling.token(factor.start)


def _index(factor: Factor) -> str:
    """The letter of `i`, `i = 1` or `i \\in S` under a sum, or nothing if its range is written in another way."""
    limit = factor.sub
    if not limit or not limit.sums or [sign.text for sign in limit.separators] not in ([], ["="], [r"\in"]):
        return ""
    first = [each for term in limit.sums[0].terms for each in term.factors]
    return first[0].head if len(first) == 1 and first[0].kind == "letter" and not first[0].children else ""


def misplaced(steps: Sequence[Step]) -> Iterator[tuple[Token, str]]:
    for _, group in groupby(steps, key=lambda step: step.chain):
        chain = list(group)
        try:
            sides = [_Side(chain[0].left, chain[0].left_tokens), *(_Side(s.right, s.right_tokens) for s in chain)]
        except ReadError:  # its steps will say why
            continue
        inside = {id(use) for side in sides for binder in side.sums if _is_idle(binder) for use in binder.uses}
        strays = _INDICES - {use.factor.head for side in sides for use in side.free if id(use) not in inside}
        was_free: set[str] = set()
        for at, side in enumerate(sides):
            found = [*_absent(side, strays), *_escaped(side, sides[at - 1].sums if at else [], was_free)]
            yield from ((token, message) for factor, message in found[:1] if (token := side.token(factor)))


def _absent(side: _Side, strays: frozenset[str]) -> Iterator[tuple[Factor, str]]:
    """A summand may well be constant, so it takes a stray subscript, which nothing else explains, to make a slip."""
    for binder in side.sums:
        index = _index(binder.factor)
        for use in binder.uses if _is_idle(binder) else ():
            letter = use.factor.head
            if use.is_subscript and use.binder is None and letter in strays:
                yield use.factor, f"the sum is over `{index}`, but its terms have `{letter}` and no `{index}`"


def _is_idle(binder: _Binder) -> bool:
    return not any(use.factor.head == _index(binder.factor) for use in binder.uses)


def _escaped(side: _Side, before: list[_Binder], was_free: set[str]) -> Iterator[tuple[Factor, str]]:
    """Authors do reuse a free letter as an index, so it is a slip only where the chain had it bound first."""
    for use in side.free:
        letter = use.factor.head
        sums = (each for each in (*before, *side.sums) if each in before or side.leads_to(each, use))
        if use.is_subscript and letter not in was_free and any(_index(each.factor) == letter for each in sums):
            yield use.factor, f"`{letter}` stands outside the sum over `{letter}`"
        was_free.add(letter)
