"""The steps of a display."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from proofkit.documents.displays import provisos, words
from proofkit.documents.displays.clauses import ALTERNATIVE, CONSTRAINT
from proofkit.documents.displays.dressing import undressed
from proofkit.documents.displays.joining import Chain, chains_of, is_dots
from proofkit.documents.displays.parts import (
    Kind,
    Part,
    has_link,
    places,
    rows,
    solid,
    split,
    text_of,
    tokens_of,
    trimmed,
)
from proofkit.documents.displays.shapes import width
from proofkit.documents.displays.signs import (
    ARROWS,
    COLONS,
    GAP,
    LATTICE,
    LOGIC,
    MINUS,
    OPERATORS,
    QUANTIFIERS,
    UNIVERSAL,
)
from proofkit.documents.texts import spell
from proofkit.notation import Token

_LOGIC = LOGIC | {*COLONS}
_OPTIMA = frozenset({r"\min", r"\max", r"\inf", r"\sup"})
_NOTES = {"!": "a demand on the unknowns, which is not claimed", "?": "a question, which is not claimed"}
_PART = "a part of an implication, which is not claimed alone"
_GAP = "the steps that lead to it are left out"
_CASE = "one case of a definition"
_OPEN = "a bracket before it is never closed"
_CUT = "its left side goes on from an earlier display"
UNCLAIMED = frozenset({*_NOTES.values(), _PART, _CASE, ALTERNATIVE, CONSTRAINT})


@dataclass(frozen=True)
class Step:
    left: str  # empty if it is not in this display
    relation: str
    right: str
    offset: int  # of the relation
    end: int  # just past the last thing on its right side
    proviso: str = ""  # words beside the step that may limit where it is claimed to hold
    labels: tuple[str, ...] = ()  # of its chain
    index: int = 0  # its place in its chain
    chain: int = 0  # the place of that chain in the display
    start: int = 0  # of the first thing on its left side
    left_tokens: tuple[Token, ...] = ()
    right_tokens: tuple[Token, ...] = ()
    reason: str = ""  # the remark beside it, or over its relation
    cites: tuple[str, ...] = ()  # the labels in that remark
    conditions: tuple[str, ...] = ()  # the formulas in the proviso that may be assumed
    aside: str = ""  # why it is displayed without being claimed

    @property
    def text(self) -> str:
        return f"{self.left} {self.relation} {self.right}".strip()


def steps(tokens: Sequence[Token], environment: str = "") -> list[Step]:
    """The steps of a display whose macros are expanded."""
    found = [run for chain in chains_of(rows(undressed(tokens)), environment) for run in _Cutter(chain).runs() if run]
    return [
        replace(step, chain=number, index=k + run[0].index)
        for number, run in enumerate(found)
        for k, step in enumerate(run)
    ]


class _Cutter:
    """Cuts one chain into runs of steps, in each of which a right side is the next left side."""

    def __init__(self, chain: Chain) -> None:
        self.parts = trimmed(chain.clause.parts)
        self.chain = chain
        self.numbers = {id(link): k for k, link in enumerate((part for part in self.parts if part.is_link), 1)}
        self.limits = {k: found for k, found in chain.provisos.items() if found}
        self.provisos = list(dict.fromkeys(text_of(each) for found in self.limits.values() for each in found))
        self.conditions = {
            k: [text for each in found for text in provisos.conditions(each)] for k, found in self.limits.items()
        }

    def runs(self) -> Iterator[list[Step]]:
        parts = self.parts
        operands = [
            k for k, part in enumerate(parts) if part.is_solid and not part.is_link and part.kind is not Kind.STOP
        ]
        if not operands:
            return
        parts = parts[: operands[-1] + 1]  # after a last relation, the next display goes on
        if parts[0].kind is Kind.CONNECTIVE or (parts[0].text in ARROWS and has_link(parts[1:])):
            parts = parts[operands[0] :]  # it only says "therefore"
        cuts = places(parts, Kind.CONNECTIVE)
        if not cuts or parts[0].head in QUANTIFIERS:
            yield from self.statement(parts, "")
            return
        pieces = split(parts, cuts)
        is_derived = any(_breaks_row(parts, cut) for cut in cuts)
        for k, piece in enumerate(pieces):
            links = places(piece, Kind.RELATION)
            is_chain = len(links) > 1 and (any(piece[at].text == "=" for at in links) or is_derived)
            is_chain = is_chain and not any(part.head in QUANTIFIERS for part in piece)
            if k:  # the first link of a chain is what follows from the statement before
                first = piece[: links[1]] if is_chain else piece
                yield [self.step(pieces[k - 1], parts[cuts[k - 1]], first, "")]
            if is_chain or (is_derived and not k):
                for run in self.statement(piece[links[0] + 1 :] if k else piece, "" if is_derived else _PART):
                    yield [replace(step, index=min(k, 1)) for step in run]

    def statement(self, parts: list[Part], aside: str) -> Iterator[list[Step]]:
        parts = trimmed(parts)
        cuts = places(parts, Kind.RELATION)
        colons = [k for k, part in enumerate(parts) if part.text in COLONS]
        if not cuts:
            return
        if parts[0].head in QUANTIFIERS:
            yield from self.quantified(parts, colons, aside)
        elif named := [k for k in colons if k < cuts[0]]:  # a name, a function with its domain, or what is optimized
            if parts[cuts[0]].text not in ARROWS:
                yield from self.statement(parts[named[-1] + 1 :], CONSTRAINT if parts[0].head in _OPTIMA else aside)
        elif _is_compound(parts, cuts):
            yield self.run(parts, cuts[-1:], aside)  # its relations are not claimed one by one
        else:
            is_cut = parts[0].text in OPERATORS - set(MINUS) and len(solid(parts[: cuts[0]])) > 1
            aside = aside or (_CUT if is_cut else "")
            arrows = [cut for cut in cuts[1:-1] if parts[cut].text in ARROWS]  # these may mean "therefore"
            yield from (self.run(each, places(each, Kind.RELATION), aside) for each in split(parts, arrows))

    def quantified(self, parts: list[Part], colons: list[int], aside: str) -> Iterator[list[Step]]:
        """Each step of a chain that is claimed for all values keeps the quantifier."""
        cuts = places(parts, Kind.CONNECTIVE)
        ends = colons or [k for k, part in enumerate(parts) if part.kind is Kind.STOP or width([part]) >= GAP]
        is_universal = all(part.head in UNIVERSAL for part in parts if part.head in QUANTIFIERS)
        if cuts or not ends or not is_universal or not has_link(parts[ends[-1] :]):
            yield self.run(parts, (cuts or places(parts, Kind.RELATION))[-1:], aside)
            return
        prefix, body = parts[: ends[-1] + 1], parts[ends[-1] + 1 :]
        cuts = places(body, Kind.RELATION)
        sides = split(body, cuts)
        yield [self.step(prefix + sides[k], body[cut], sides[k + 1], aside) for k, cut in enumerate(cuts)]

    def run(self, parts: list[Part], cuts: list[int], aside: str) -> list[Step]:
        sides = split(parts, cuts)
        unclosed = [k for k, part in enumerate(parts) if part.text in ("(", "[", r"\{")]
        found, left = [], sides[0]
        for cut, (before, right) in zip(cuts, pairwise(sides), strict=True):
            if cut == cuts[-1] or not is_dots(right):
                is_open = any(k < cut and parts[k].row == parts[cut].row for k in unclosed[:9])
                doubt = _GAP if left is not before else _OPEN if is_open else ""
                found.append(self.step(left, parts[cut], right, aside or doubt))
                left = right
        return found

    def doubt(self, link: Part) -> str:
        number = self.numbers[id(link)]
        cases = [self.limits.get(k, [[]])[0] for k in (number - 1, number)]
        is_case = link.text == "=" and all(
            re.match("if|for|when|otherwise|else", words.plain(text_of(each))) for each in cases
        )
        return _NOTES.get(words.plain(link.note)) or (_GAP if number in self.chain.gaps else _CASE if is_case else "")

    def step(self, before: list[Part], link: Part, after: list[Part], aside: str) -> Step:
        left, right = tokens_of(before), tokens_of(after)
        spread = [token for token in (*left, *link.tokens, *right) if token.text != " "]
        aside, number = self.doubt(link) or aside or self.chain.clause.aside, self.numbers[id(link)]
        # Conditions on one row alone are those of the whole chain.
        conditions = (
            next(iter(self.conditions.values())) if len(self.conditions) == 1 else self.conditions.get(number, [])
        )
        claim = "".join(f"{spell(left)}{link.text}{spell(right)}".split())
        reason = " ".join(filter(None, [link.note, *self.chain.reasons.get(number, [])]))
        is_limited = words.sense(link.note) is not words.Sense.REASON and any(
            sign in link.note for sign in ("=", "<", ">", r"\to", r"\le", r"\ge")
        )
        proviso = ", ".join([*self.provisos, *[link.note] * is_limited]) or (aside and rf"\text{{{aside}}}")
        return Step(
            spell(left),
            link.text,
            spell(right),
            offset=link.tokens[0].offset,
            start=min(token.offset for token in spread),
            end=max(token.end for token in spread),
            left_tokens=left,
            right_tokens=right,
            labels=tuple(self.chain.clause.labels),
            reason=reason,
            cites=words.citations(reason) if reason else (),
            proviso=proviso,
            conditions=tuple(text for text in dict.fromkeys(conditions) if "".join(text.split()) != claim),
            aside=aside,
        )


def _breaks_row(parts: list[Part], cut: int) -> bool:
    near = solid(parts[max(0, cut - 9) : cut + 9])
    return near[0].row != near[-1].row


def _is_compound(parts: list[Part], cuts: list[int]) -> bool:
    """Whether logic joins its relations. `\\wedge` may be a minimum, unless it is set apart or joins short formulas."""
    inner = parts[cuts[0] : cuts[-1]]
    signs = {part.text for part in inner} & _LOGIC
    is_short = len(cuts) == 2 and all(len(solid(side)) < 4 for side in split(parts, cuts))
    return bool(signs - LATTICE or (signs and (width(inner) >= GAP or is_short)))
