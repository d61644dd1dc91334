"""The formulas in the words beside a step that may be assumed for it."""

import re
from collections.abc import Iterator, Sequence

from proofkit.documents.displays import words
from proofkit.documents.displays.clauses import clauses
from proofkit.documents.displays.parts import Kind, Part, has_link, rows, solid, text_of
from proofkit.documents.displays.shapes import is_range
from proofkit.documents.displays.signs import ARROWS, UNIVERSAL
from proofkit.notation.pending import lex

# After these words a formula is no assumption: it is denied, or only one of several, or holds of some value.
_UNSAFE = re.compile(
    r"\b(some|exists?|unless|not|or|otherwise|except|only|iff|s\.t|subject|probability|w\.p|ein|oder|nicht)\b|存在|或|不",
    re.IGNORECASE,
)


def conditions(proviso: Sequence[Part]) -> Iterator[str]:
    if _UNSAFE.search(words.plain(text_of(proviso))):
        return
    is_stated = words.sense(text_of(proviso)) is words.Sense.CONDITION or proviso[0].head in UNIVERSAL
    for formula in _formulas(proviso):
        for row in rows(lex(formula)):
            for clause in clauses(row.parts, is_first=True):
                for parts in (clause.parts, *clause.provisos):
                    is_whole = has_link(parts) and not solid(parts)[0].is_link
                    if is_whole and (is_stated or is_range(parts)) and ARROWS.isdisjoint(p.text for p in parts):
                        yield text_of(parts)


def _formulas(proviso: Sequence[Part]) -> Iterator[str]:
    """What stands between the words, and between dollars inside them."""
    found = solid(proviso)
    if len(found) == 1 and found[0].kind is Kind.MATH:
        inner = re.fullmatch(r"(?:\\left ?)?[(\[](.*?)(?:\\right ?)?[)\]]", found[0].text, re.DOTALL)
        proviso = rows(lex(inner[1]))[0].parts if inner else []
    run: list[Part] = []
    for part in proviso:
        if part.kind is Kind.TEXT or part.head in UNIVERSAL:
            yield text_of(run)
            yield from re.findall(r"\$([^$]*)\$", part.text)
            run = []
        else:
            run.append(part)
    yield text_of(run)
