"""The steps of a display: where one chain ends and the next begins, and what is a remark beside it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from proofkit.documents.rows import Kind, Part, Row, rows
from proofkit.documents.texts import spell
from proofkit.notation import Token

_BLANK = (Kind.SPACE, Kind.GAP, Kind.TAB)
_LINKS = (Kind.RELATION, Kind.CONNECTIVE)
_OPERATORS = frozenset({*"+-−/*", r"\cdot", r"\times", r"\pm", r"\mp", r"\div", r"\cup", r"\cap", r"\setminus"})
_QUANTIFIERS = frozenset({r"\forall", r"\exists", "∀", "∃"})
_LOGIC = _QUANTIFIERS | {r"\land", r"\lor", r"\neg", r"\lnot", r"\colon", ":"}
_WORDS = r"[\s(\[]*(?:\\[a-z]+\s*\{)?[\s(\[,]*"
_CONDITION = re.compile(
    _WORDS + r"(if|for|when|whenever|where|with|provided|unless|assuming|otherwise|as|on|in|or|such|subject|"
    r"almost|s\.\s?t|w\.\s?[ph]|a\.\s?[se])\b",
    re.IGNORECASE,
)
_REASON = re.compile(_WORDS + r"(by|since|because|using|from)\b", re.IGNORECASE)
_AND = re.compile(_WORDS + r"and\s*\}")
_RELATES = re.compile(r"[=<>]|\\(le|ge|leq|geq|ne|neq|in|forall|exists)(?![A-Za-z])")


@dataclass(frozen=True)
class Step:
    left: str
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

    @property
    def text(self) -> str:
        return f"{self.left} {self.relation} {self.right}".strip()


@dataclass
class _Chain:
    parts: list[Part] = field(default_factory=list)
    provisos: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)

    def extend(self, more: _Chain) -> None:
        if _solid(more.parts):
            self.parts = _unpunctuated(self.parts) + more.parts
        self.provisos += more.provisos
        self.labels += more.labels


def steps(tokens: Sequence[Token], environment: str = "") -> list[Step]:
    """The steps of a display whose macros are expanded."""
    chains: list[_Chain] = []
    above: list[_Chain] = []  # the chains of the row before, from left to right
    for row in rows(tokens):
        clauses = _clauses(row.parts)
        above = above if len(above) == len(clauses) else above[-1:]
        reached = []
        for column, clause in enumerate(clauses):
            clause.labels += row.labels
            if column < len(above) and _continues(above[column].parts, clause.parts, row, environment):
                above[column].extend(clause)
                reached.append(above[column])
            else:
                chains.append(clause)
                reached.append(clause)
        above = reached
    return [step for number, chain in enumerate(chains) for step in _steps(chain, number)]


def _solid(parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if part.kind not in _BLANK]


def _text(parts: Iterable[Part]) -> str:
    return spell(token for part in parts for token in part.tokens)


def _has_link(parts: Iterable[Part]) -> bool:
    return any(part.kind in _LINKS for part in parts)


def _is_joint(part: Part) -> bool:
    """Whether it needs something on both sides."""
    return part.kind in _LINKS or part.text in _OPERATORS


def _unpunctuated(parts: list[Part]) -> list[Part]:
    end = len(parts)
    while end and (
        parts[end - 1].kind in (*_BLANK, Kind.STOP) or re.fullmatch(r"\\\w+\{[ .,;]*\}", parts[end - 1].text)
    ):
        end -= 1
    return parts[:end]


def _continues(before: list[Part], parts: list[Part], row: Row, environment: str) -> bool:
    old, new = _solid(before), _solid(parts)
    if not new or not old or new[0].kind in _LINKS or _is_joint(old[-1]) or row.is_enclosed:
        return True
    if old[-1].kind is Kind.STOP:
        return False
    lead = [part.kind for part in parts[: parts.index(new[0])]]
    if environment.startswith("multline") or (new[0].text in _OPERATORS and new[0].text not in "-−"):
        return True
    if _has_link(new):  # a minus sign may start a new left side, or go on with a side that is indented
        return new[0].text in "-−" and Kind.TAB in lead and (Kind.GAP in lead or not _has_link(old))
    if new[0].text in "-−":
        return True
    return not environment.startswith("gather") and (Kind.TAB in lead or Kind.GAP in lead)


def _clauses(parts: list[Part]) -> list[_Chain]:
    """A row cut into the chains that stand side by side on it, without the remarks that follow them."""
    clauses = [_Chain()]
    seen: list[Part] = []  # the solid parts of the clause so far
    between: list[Part] = []
    for at, part in enumerate(parts):
        if part.kind in (*_BLANK, Kind.STOP):
            between.append(part)
        elif not _may_start_anew(seen, between, part):
            seen.append(part)
            between = []
        else:
            rest = parts[at:]
            if _AND.fullmatch(part.text) and _has_link(rest):
                clauses.append(_Chain())
                seen, between = [], []
                continue
            if _is_remark(part, rest, between, bool(seen)):
                clauses[-1].provisos += _provisos(_text(_unpunctuated(rest)))
                break
            if seen and _is_apart(between) and _has_link(rest):
                in_columns = any(each.kind is Kind.TAB for each in between)
                # One of two relations that share a line is often the range in which the other holds.
                clauses[-1].provisos += [] if in_columns else [_text(_unpunctuated(rest))]
                clauses.append(_Chain(provisos=[] if in_columns else [_text(_unpunctuated(clauses[-1].parts))]))
                seen = []
            seen.append(part)
            between = []
        clauses[-1].parts.append(part)
    return clauses


def _may_start_anew(seen: list[Part], between: list[Part], part: Part) -> bool:
    if not seen:
        return part.kind is Kind.TEXT
    if _is_joint(seen[-1]) or seen[0].text in _QUANTIFIERS:
        return False
    if _has_link(seen) and sum(each.kind is Kind.TAB for each in between) > (part.kind in _LINKS):
        return True  # the next column of an alignment
    if _is_joint(part):
        return part.text in "-−" and any(each.kind is Kind.STOP for each in between)
    return _has_link(seen) or seen[0].text in _OPERATORS


def _is_apart(between: list[Part]) -> bool:
    return any(part.kind is not Kind.SPACE for part in between)


def _is_remark(first: Part, rest: list[Part], between: list[Part], follows_formula: bool) -> bool:
    if first.text in _QUANTIFIERS:
        return True
    if first.kind is not Kind.TEXT:
        is_far = any(part.kind in (Kind.GAP, Kind.TAB) for part in between)
        return is_far and not _has_link(rest) and _is_bracketed_note(_text(_unpunctuated(rest)))
    is_bracketed = re.match(r"\\[a-z]+\s*\{\s*[(\[]", first.text) is not None
    if is_bracketed or _CONDITION.match(first.text) or _REASON.match(first.text):
        return True
    # Other words may be a name, as in `\text{Var}(X) = 0`.
    return _is_apart(between) and (follows_formula or len(_solid(rest)) == 1) and not _is_name(rest)


def _is_bracketed_note(text: str) -> bool:
    """`(1)`, `(*)`, `(\\text{Jensen})` or `(x > 0)`, but not a factor such as `(1 + x)`."""
    inner = re.fullmatch(
        r"(?:\\left|\\[bB]ig+l?)?[(\[](.*)[)\]]|\{?(\\(?:text|color|tiny|scriptsize|eqref|because).*)", text
    )
    words = r"^[\d.*]+$|^\\(star|ast|dagger)$|\\(text|mbox|eqref|ref|because)"
    return inner is not None and bool(re.search(words, inner[1] or inner[2] or "") or _RELATES.search(text))


def _is_name(parts: list[Part]) -> bool:
    return _has_link(parts) and re.fullmatch(r"\\[a-z]+\{[A-Za-z]+\}", parts[0].text) is not None


def _provisos(remark: str) -> list[str]:
    limits = _CONDITION.match(remark) or (_RELATES.search(remark) and not _REASON.match(remark))
    return [remark] if limits else []


def _steps(chain: _Chain, number: int) -> Iterator[Step]:
    parts = _unpunctuated(chain.parts)
    solid = _solid(parts)
    if solid and solid[0].kind is Kind.CONNECTIVE:  # it only says "therefore"
        parts = parts[parts.index(solid[0]) + 1 :]
    relations = [k for k, part in enumerate(parts) if part.kind is Kind.RELATION]
    connectives = [k for k, part in enumerate(parts) if part.kind is Kind.CONNECTIVE]
    if not relations:
        return
    if any(part.text in _QUANTIFIERS for part in parts) or (not connectives and any(p.text in _LOGIC for p in parts)):
        cuts = (connectives or relations)[-1:]  # its relations are not claimed one by one
    else:
        cuts = connectives or relations
    sides = [parts[start + 1 : end] for start, end in pairwise([-1, *cuts, len(parts)])]
    texts = [_text(_unpunctuated(side)) for side in sides]
    for k, cut in enumerate(cuts):
        left, right = (tuple(t for part in _unpunctuated(side) for t in part.tokens) for side in sides[k : k + 2])
        solid = [token for token in (*left, *parts[cut].tokens, *right) if token.text != " "]
        start, end = min(token.offset for token in solid), max(token.end for token in solid)
        proviso = ", ".join(chain.provisos)
        yield Step(
            texts[k],
            parts[cut].text,
            texts[k + 1],
            parts[cut].offset,
            end,
            proviso,
            tuple(chain.labels),
            k,
            number,
            start,
            left,
            right,
        )
