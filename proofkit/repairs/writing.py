"""Changes to a formula, written as its author would write them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Context
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from proofkit.notation.lexicon import FRACTIONS
from proofkit.notation.outline import BINDERS, TIMES, Factor, Outline, Sum, Summand
from proofkit.repairs.numbers import Monomial
from proofkit.results import Edit

_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


class Candidate(NamedTuple):
    cost: float
    edits: tuple[Edit, ...]


def applied(text: str, edits: Iterable[Edit]) -> str:
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


def spaced(text: str, edit: Edit) -> Edit:
    """With a space wherever a command would run into a letter."""
    before, new, after = text[max(0, edit.start - 30) : edit.start], edit.text, text[edit.end : edit.end + 1]
    if new[:1].isalpha() and _ENDS_IN_COMMAND.search(before):
        new = " " + new
    if after.isalpha() and _ENDS_IN_COMMAND.search(before + new):
        new += " "
    return Edit(edit.start, edit.end, new)


def settled(outline: Outline, edits: Sequence[Edit]) -> tuple[Edit, ...] | None:
    """The edits in order, or None if they overlap."""
    rest = sorted(edits, key=lambda edit: (edit.start, edit.end))
    if any(a.end > b.start for a, b in pairwise(rest)):
        return None
    return tuple(spaced(outline.text, edit) for edit in rest)


def within(outline: Outline, part: Sum | Summand | Factor, *edits: Edit) -> tuple[Edit, ...]:
    """Edits of a part, with braces added if the part is an argument that had none and is now longer."""
    for group in outline.groups:
        if group.is_bare and (group.sums[0].start, group.sums[0].end) == (part.start, part.end):
            new = applied(outline.source(part), (Edit(e.start - part.start, e.end - part.start, e.text) for e in edits))
            return (Edit(part.start, part.end, new if len(new) == 1 else f"{{{new}}}"),)
    return edits


def replaced(outline: Outline, part: Sum | Summand | Factor, text: str) -> tuple[Edit, ...]:
    return within(outline, part, Edit(part.start, part.end, text))


def flipped(whole: Sum, term: Summand) -> Edit:
    if term.sign is None:
        return Edit(term.start, term.start, "-")
    if term.is_negative and term is whole.terms[0]:
        return Edit(term.start, term.body, "")
    return Edit(term.start, term.start + 1, "+" if term.is_negative else "-")


def dropped(whole: Sum, term: Summand) -> Edit:
    at = whole.terms.index(term)
    if len(whole.terms) == 1:
        return Edit(term.start, term.end, "0")
    if at:
        return Edit(whole.terms[at - 1].end, term.end, "")
    following = whole.terms[1]
    return Edit(term.start, following.start if following.is_negative else following.body, "")


def number_of(term: Summand) -> Factor | None:
    """The numeral by which the term is multiplied or divided."""
    for before, factor in zip([None, *term.factors], term.factors, strict=False):
        is_plain = factor.kind == "number" and factor.end == factor.core_end
        if is_plain and (before is None or before.head in (*TIMES, "/")):
            return factor
    return None


def coefficient(term: Summand) -> Fraction:
    """The size of the term's numerical factor, as far as it is plain to see."""
    first = term.factors[0]
    if first.head in FRACTIONS and first.end == first.core_end:
        above, below = (group.term for group in first.groups)
        return (coefficient(above) if above else Fraction(1)) / ((coefficient(below) if below else 1) or 1)
    if (number := number_of(term)) is None:
        return Fraction(1)
    value = Fraction(number.head)
    return 1 / value if value and _divides(term, number) else value


def _divides(term: Summand, factor: Factor) -> bool:
    return factor is not term.factors[0] and term.factors[term.factors.index(factor) - 1].head == "/"


def scaled(outline: Outline, whole: Sum, term: Summand, by: Monomial) -> tuple[Edit, ...]:
    """The term times a monomial."""
    if not by.coefficient:
        return within(outline, term, dropped(whole, term))
    edits = [flipped(whole, term)] if by.coefficient < 0 else []
    size = by._replace(coefficient=abs(by.coefficient))
    if size != Monomial(Fraction(1)):
        edits += _scaled_fraction(outline, term, size) or _scaled(outline, term, size)
    if len(edits) > 1 and edits[0].end == edits[1].start:
        edits[:2] = [Edit(edits[0].start, edits[1].end, edits[0].text + edits[1].text)]
    return within(outline, term, *edits)


def _scaled(outline: Outline, term: Summand, by: Monomial) -> list[Edit]:
    first, number = term.factors[0], number_of(term)
    if number is None:
        return [prefixed(term, by.latex())]
    if number is not first:
        value = Fraction(number.head) * (1 / by.coefficient if _divides(term, number) else by.coefficient)
        if by.powers or value.denominator > 1:
            return [prefixed(term, by.latex())]
        if value == 1 and number is term.factors[-1]:
            return [Edit(term.factors[-3].end if len(term.factors) > 2 else number.start, number.end, "")]
        return [Edit(number.start, number.end, str(value))]
    product = by._replace(coefficient=by.coefficient * Fraction(number.head))
    text, rest = product.latex(), [factor for factor in term.factors[1:] if factor.head not in TIMES]
    if "." in number.head and not by.powers and 10 ** (len(number.head) + 3) % product.coefficient.denominator == 0:
        text = f"{Context(prec=2 * len(number.head) + 20).divide(*product.coefficient.as_integer_ratio()):f}"
    if text == "1" and rest and rest[0].head != "/":
        return [Edit(number.start, rest[0].start, "")]
    return [Edit(number.start, number.end, text + " " * (bool(by.powers) and outline.text[number.end :][:1].isalpha()))]


def _scaled_fraction(outline: Outline, term: Summand, by: Monomial) -> list[Edit]:
    first = term.factors[0]
    if first.head not in FRACTIONS or first.end != first.core_end or not all(g.sums for g in first.groups):
        return []
    old = [coefficient(group.term) if group.term else Fraction(1) for group in first.groups]
    if not all(old) or any(each.denominator > 1 for each in old):
        return []
    new = by.coefficient * old[0] / old[1]
    changes = [
        Monomial(wanted / had, tuple((atom, power * side) for atom, power in by.powers if power * side > 0))
        for wanted, had, side in zip((new.numerator, new.denominator), old, (1, -1), strict=True)
    ]
    texts, edits = [], list[Edit]()
    for group, change in zip(first.groups, changes, strict=True):
        whole, more = group.sums[0], []
        if change != Monomial(Fraction(1)):
            around = [Edit(whole.start, whole.start, change.latex() + "("), Edit(whole.end, whole.end, ")")]
            more = _scaled(outline, group.term, change) if group.term else around
            edits += within(outline, whole, *more)
        texts.append(applied(outline.text[: whole.end], (spaced(outline.text, e) for e in more))[whole.start :])
    if texts[1] != "1":
        return edits
    if texts[0] == "1" and (rest := [factor for factor in term.factors[1:] if factor.head not in TIMES]):
        return [Edit(first.start, rest[0].start, "")]
    return [Edit(first.start, first.end, texts[0] if first.groups[0].term else f"({texts[0]})")]


def prefixed(term: Summand, text: str) -> Edit:
    first = term.factors[0]
    is_unclear = first.kind == "number" or (text[-1].isdigit() and not text.isdigit())
    is_unclear |= first.head in FRACTIONS and text.isdigit()  # it would look like a mixed number
    if first.head == "{":
        return Edit(term.body, term.body, text + r" \cdot ")
    gap = " " * (text[-1].isalpha() or first.head in BINDERS)
    return Edit(term.body, term.body, text + (r" \cdot " if is_unclear else gap))


def extended(outline: Outline, whole: Sum, by: Monomial) -> tuple[Edit, ...]:
    """The sum plus a monomial. A number is merged with the numeral that the sum has."""
    for term in whole.terms if not by.powers else ():
        if len(term.factors) == 1 and number_of(term):
            old = Fraction(term.factors[0].head) * (-1 if term.is_negative else 1)
            if old:
                return scaled(outline, whole, term, Monomial((old + by.coefficient) / old))
    if outline.source(whole) == "0":
        return replaced(outline, whole, by.latex())
    sign = "-" if by.coefficient < 0 else "+"
    sign = (
        f" {sign} "
        if whole.role == "side" or " + " in outline.source(whole) or " - " in outline.source(whole)
        else sign
    )
    return within(outline, whole, Edit(whole.end, whole.end, sign + by.latex().removeprefix("-")))
