"""Which rows of a display go on with the row above."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from proofkit.documents.displays.clauses import CONSTRAINT, Clause, clauses
from proofkit.documents.displays.parts import Kind, Part, Row, has_link, is_blank, solid
from proofkit.documents.displays.shapes import is_joint, needs_more, tabs, width
from proofkit.documents.displays.signs import DOTS, GAP, MINUS, OPERATORS


@dataclass
class Chain:
    clause: Clause
    indent: tuple[int, int] | None  # of its first row, if that holds only a left side
    reasons: dict[int, list[str]] = field(default_factory=dict)  # by the number of links before them
    provisos: dict[int, list[list[Part]]] = field(default_factory=dict)
    gaps: set[int] = field(default_factory=set)  # where a row of dots stands for steps
    links: int = 0

    def extend(self, more: Clause) -> None:
        clause, new = self.clause, solid(more.parts)
        is_gap = is_dots(new) and not any(map(is_joint, solid(clause.parts[-9:])[-1:]))
        if new and not is_gap:
            while clause.parts and (not clause.parts[-1].is_solid or clause.parts[-1].kind is Kind.STOP):
                clause.parts.pop()
            if clause.parts and is_joint(new[0]) and clause.parts[-1].text == new[0].text:
                self.links -= clause.parts.pop().is_link  # some authors repeat the sign at which they break a line
            self.links += sum(part.is_link for part in new)
            clause.parts += [Part(Kind.SPACE, (new[0].tokens[0]._replace(text=" "),)), *more.parts]
        clause.labels += more.labels
        clause.aside = clause.aside or more.aside
        if more.reasons or more.provisos or is_gap:
            count = max(1, self.links)
            self.reasons.setdefault(count, []).extend(more.reasons)
            self.provisos.setdefault(count, []).extend(more.provisos)
            self.gaps |= {count + 1} if is_gap else set()


def chains_of(display: list[Row], environment: str) -> list[Chain]:
    chains: list[Chain] = []
    above: list[Chain] = []  # the chains of the row before, from left to right
    waiting: list[str] = []  # reasons on a row of their own, which lead to the next
    filled = [row for row in display if solid(row.parts) or row.labels or row.reasons]
    for row, below in pairwise([*filled, Row()]):
        found = clauses(row.parts, is_first=all(is_blank(chain.clause.parts) for chain in above))
        # Constraints go on in the rows below, unless they only followed a formula on its own row.
        is_required = {chain.clause.aside for chain in above if chain.links} == {CONSTRAINT}
        found[0].reasons += waiting
        found[-1].reasons += row.reasons
        if len(above) == 1 and len(found) > 1 and found[1].is_column and _starts_with_link(found[0].parts):
            found[0].remark([part for clause in found[1:] for part in clause.parts])
            del found[1:]
        is_lead = not solid(found[0].parts) and _starts_with_link(below.parts)
        waiting, found[0].reasons = (found[0].reasons, []) if is_lead else ([], found[0].reasons)
        if len(above) != len(found):  # a row without columns goes on with the first, and any other with the last chain
            above = above[:1] if len(found) == 1 and above and above[-1].clause.is_column else above[-1:]
        reached = []
        for column, clause in enumerate(found):
            clause.labels += row.labels
            if column < len(above) and _continues(above[column], clause, below, environment):
                chain = above[column]
            else:
                start = Clause(aside=CONSTRAINT if is_required else "", is_column=clause.is_column)
                chains.append(chain := Chain(start, None if has_link(clause.parts) else _indent(clause.parts)))
            chain.extend(clause)
            reached.append(chain)
        above = reached
    return chains


def _starts_with_link(parts: Sequence[Part]) -> bool:
    return has_link(solid(parts)[:1])


def _indent(parts: Sequence[Part]) -> tuple[int, int]:
    lead = parts[: next((k for k, part in enumerate(parts) if part.is_solid), 0)]
    return tabs(lead), width(lead)


def _continues(chain: Chain, clause: Clause, below: Row, environment: str) -> bool:
    old, new = solid(chain.clause.parts[-20:]), solid(clause.parts)
    if not new or not old or new[0].is_link or is_dots(new):
        return True
    if clause.is_new:
        return False
    if needs_more(old[-1]) or (new[0].text in OPERATORS and new[0].text not in MINUS):
        return True
    if old[-1].kind is Kind.STOP:
        return False
    if environment.startswith("multline"):
        return True
    indent, is_linked = _indent(clause.parts), chain.links > 0
    is_deeper = indent > chain.indent if chain.indent else indent[0] > 0 and (indent[1] >= GAP or _is_aligned(chain))
    if has_link(new):  # a minus sign may start a new left side, or go on with a side that is indented
        return new[0].text in MINUS and (is_deeper or (not is_linked and indent[0] > 0))
    if is_linked and not is_deeper and _starts_with_link(below.parts) and (chain.indent or new[0].text not in MINUS):
        return False
    return new[0].text in MINUS or (not environment.startswith("gather") and (indent[0] > 0 or indent[1] >= GAP))


def _is_aligned(chain: Chain) -> bool:
    """Whether the tab stands at the relation, so that what follows the tab in another row is under the right side."""
    marks = [part for part in chain.clause.parts[-400:] if part.kind is not Kind.SPACE]
    return any({a.kind, b.kind} == {Kind.TAB, Kind.RELATION} for a, b in pairwise(marks))


def is_dots(side: list[Part]) -> bool:
    return bool(solid(side)) and all(part.text in DOTS for part in solid(side))
