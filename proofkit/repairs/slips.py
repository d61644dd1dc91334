"""The small edits that undo the usual slips of the pen. A cost of 1 is one symbol."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import combinations, islice, pairwise, product

from proofkit.notation import Token
from proofkit.notation.lexicon import FRACTIONS, MAX_DIGITS
from proofkit.notation.outline import AT_LEAST, AT_MOST, BINDERS, TIMES, Factor, Outline, Sum, Summand
from proofkit.repairs import writing
from proofkit.repairs.numbers import Monomial
from proofkit.repairs.writing import Candidate
from proofkit.results import Edit

_NAMES = "le/ge leq/geq leqslant/geqslant leqq/geqq lt/gt min/max inf/sup cup/cap bigcup/bigcap sum/prod cosh/sinh"
_PAIRS = [*(["\\" + name for name in pair.split("/")] for pair in _NAMES.split()), *map(list, ("<>", "≤≥", "⩽⩾"))]
_OPPOSITE = {pair[k]: pair[1 - k] for pair in _PAIRS for k in (0, 1)}
_ROUNDINGS = {r"\lfloor": ("floor", "ceil"), r"\lceil": ("ceil", "floor")}
_NAMED = (r"\mathbb", r"\mathrm", r"\operatorname", r"\mathbf{1}", r"\mathbf{E}", r"\mathbf{P}")
_MOST_PAIRS = 150


def slips(outline: Outline, letters: Sequence[str]) -> Iterator[Candidate]:
    """`letters` are those that the assumptions speak of."""
    heads = dict.fromkeys(factor.head for factor in outline.factors if is_variable(factor))
    own = [letter for letter in heads if letter not in ("e", r"\pi")]
    letters = list(dict.fromkeys([*own, *letters]))[:16]
    entries = list(dict.fromkeys(outline.source(f) for f in outline.factors if is_variable(f) and f.sub and not f.sup))
    logged = [b for term in outline.terms for a, b in pairwise(term.factors) if a.head in (r"\log", r"\ln")]
    for group in outline.groups:
        for sign in group.separators:
            yield from _relations(outline, sign, group is outline.top)
    for whole in outline.sums:
        yield from _of_sum(outline, whole, [*own[:8], *entries[:4]])
        for term in whole.terms:
            yield from _of_term(outline, whole, term)
            for factor in term.factors:
                yield from _of_factor(outline, factor, letters)
                if whole.role != "index":
                    extra = 0.6 * any(each.start <= factor.start < each.end for each in logged)  # `2\log x` is plainer
                    yield from (each._replace(cost=each.cost + extra) for each in _powers(outline, factor))
                    yield from _shifts(outline, term, factor, own[:5])
    yield from _repeated(outline, letters)
    yield from _exchanges(outline)


def is_variable(factor: Factor) -> bool:
    return factor.kind == "letter" and not factor.head.startswith(_NAMED) and not (factor.head == "e" and factor.sup)


def _relations(outline: Outline, sign: Token, is_main: bool) -> Iterator[Candidate]:
    def becomes(cost: float, text: str) -> Candidate:
        return Candidate(cost, (Edit(sign.offset, sign.offset + len(sign.text), text),))

    at_most, at_least = (r"\leq", r"\geq") if r"\leq" in outline.text or r"\geq" in outline.text else (r"\le", r"\ge")
    if sign.text in _OPPOSITE:
        yield becomes(0.9 if is_main else 1.1, _OPPOSITE[sign.text])
    if sign.text in ("<", r"\lt", ">", r"\gt"):
        same, other = (at_most, at_least) if sign.text in ("<", r"\lt") else (at_least, at_most)
        yield from (becomes(0.5, same), becomes(1.4, other))
    elif sign.text == "=" and is_main:
        yield from (becomes(2.0, at_most), becomes(2.0, at_least))
    elif sign.text in AT_MOST | AT_LEAST and not is_main:
        same, other = "<>" if sign.text in AT_MOST else "><"
        yield from (becomes(0.9, same), becomes(1.4, other))


def _of_sum(outline: Outline, whole: Sum, letters: Sequence[str]) -> Iterator[Candidate]:
    is_count = whole.role in ("index", "power")
    for step in (1, -1):
        yield Candidate(1.2 if is_count else 1.5, writing.extended(outline, whole, Monomial(Fraction(step))))
        if is_count:
            yield Candidate(1.4, writing.extended(outline, whole, Monomial(Fraction(2 * step))))
            for letter in letters:
                more = Monomial(Fraction(step), ((letter, Fraction(1)),))
                yield Candidate(1.4, writing.extended(outline, whole, more))
    for a, b in pairwise(whole.terms):
        if not a.sign and b.is_negative and len(whole.terms) == 2:
            swapped = Edit(a.body, a.end, outline.text[b.body : b.end]), Edit(b.body, b.end, outline.source(a))
            yield Candidate(1.2, swapped)
        if whole.role != "index" and (len(whole.terms) > 2 or whole.role == "side"):
            yield from _wrapped(a.body, b.end)
        if not b.is_negative:
            yield Candidate(1.6, (Edit(a.end, b.body, r" \cdot "),))


def _of_term(outline: Outline, whole: Sum, term: Summand) -> Iterator[Candidate]:
    if term.sign or whole.role != "index":
        yield Candidate(1.0 if term.sign else 1.15, writing.within(outline, term, writing.flipped(whole, term)))
    if len(whole.terms) > 1:
        yield Candidate(1.3 if whole.role == "index" else 1.8, (writing.dropped(whole, term),))
    if whole.role == "index":
        return
    for by in (Fraction(2), Fraction(1, 2), Fraction(4), Fraction(1, 4)):
        yield scaling(outline, whole, term, Monomial(by))
    factors = [factor for factor in term.factors if factor.head not in TIMES]
    if len(factors) > 1:
        yield from _wrapped(term.body, term.end)
    for a, b in pairwise(factors):
        if _is_value(a) and a.kind != "number":
            yield Candidate(1.5, (Edit(a.start, b.start, ""),))
        if _is_value(b):
            yield Candidate(1.5, (Edit(a.end, b.end, ""),))
        if _is_value(a) and b.head != "/":
            gap = " " * (whole.role == "side")
            yield from (Candidate(1.5, (Edit(a.end, b.start, gap + sign + gap),)) for sign in "+-")
        if a.kind == "other" and b.kind == "bracket" and b.sup and not a.groups:
            yield from _moved_power(outline, b)
        if not _is_value(a) and a.kind == "letter" and b.kind == "bracket":
            yield from _moved_power(outline, b)


def _wrapped(start: int, end: int) -> Iterator[Candidate]:
    """Brackets, a square, a root or bars that were lost from around several symbols."""
    for cost, before, after in ((1.4, "(", ")"), (1.6, "(", ")^2"), (1.6, r"\sqrt{", "}"), (1.6, "|", "|")):
        yield Candidate(cost, (Edit(start, start, before), Edit(end, end, after)))


def _shifts(outline: Outline, term: Summand, factor: Factor, letters: Sequence[str]) -> Iterator[Candidate]:
    """`(n+1)` or `(1-p)` for a letter in a product. One that stands alone is a sum, and is extended as such."""
    if not is_variable(factor) or factor.sub or (len(term.factors) == 1 and not factor.sup):
        return
    old = outline.text[factor.start : factor.core_end]
    texts = {f"({old}+1)": 1.5, f"({old}-1)": 1.5, f"(1-{old})": 1.5}
    texts |= {f"({old}{sign}{letter})": 1.7 for letter in letters if letter != old for sign in "+-"}
    yield from (Candidate(cost, (Edit(factor.start, factor.core_end, text),)) for text, cost in texts.items())


def _exchanges(outline: Outline) -> Iterator[Candidate]:
    """Two factors of different terms that changed places."""
    for whole in outline.sums:
        pairs = (pair for a, b in combinations(whole.terms, 2) for pair in product(a.factors, b.factors))
        for f, g in islice((pair for pair in pairs if all(map(_is_value, pair))), _MOST_PAIRS // 5):
            yield Candidate(1.8, (Edit(f.start, f.end, outline.source(g)), Edit(g.start, g.end, outline.source(f))))


def scaling(outline: Outline, whole: Sum, term: Summand, by: Monomial) -> Candidate:
    """To change a constant costs less than to bring one in."""
    is_numeral = len(term.factors) == 1 and term.factors[0].kind == "number"
    has_number = writing.number_of(term) or writing.coefficient(term) != 1
    cost = (1.0 if has_number and not by.powers else 1.15) + by.size
    if (old := writing.coefficient(term)).denominator == 1 < (old * by.coefficient).denominator:
        cost += (0.1 if whole.role == "side" else 0.25) + 0.15 * bool(has_number)
    cost += 0.6 * (by.coefficient < 0 and by != Monomial(Fraction(-1))) + 0.7 * (not by.coefficient and not is_numeral)
    return Candidate(cost, writing.scaled(outline, whole, term, by))


def _is_value(factor: Factor) -> bool:
    return is_variable(factor) or factor.kind in ("number", "bracket") or bool(factor.groups) or factor.head == "e"


def _moved_power(outline: Outline, bracket: Factor) -> Iterator[Candidate]:
    """E[X]² for E[X²], and the reverse."""
    inner = bracket.groups[0].term
    if inner is None or len(inner.factors) != 1:
        return
    for source, target in ((bracket, inner.factors[0]), (inner.factors[0], bracket)):
        if source.sup and not target.sup:
            power = outline.text[slice(*source.raised)]
            yield Candidate(1.3, (Edit(*source.raised, ""), Edit(target.end, target.end, power)))


def _of_factor(outline: Outline, factor: Factor, letters: Sequence[str]) -> Iterator[Candidate]:
    def head(cost: float, text: str) -> Candidate:
        edit = Edit(factor.start, factor.start + len(factor.head), text)
        return Candidate(cost, writing.within(outline, factor, edit))

    if is_variable(factor) or (factor.kind == "number" and len(factor.head) == 1):
        yield from (head(1.2 if is_variable(factor) else 1.6, letter) for letter in letters if letter != factor.head)
    if factor.kind == "number":
        last = Decimal(1).scaleb(-len(factor.head.partition(".")[2]))
        nearby = (
            (step, Context(prec=MAX_DIGITS + 1).add(Decimal(factor.head), step * last)) for step in (1, -1, 2, -2)
        )
        yield from (head(1.0 + 0.08 * abs(step), f"{new:f}") for step, new in nearby if new > 0 and new != 1)
    if factor.head in _OPPOSITE:
        yield head(1.2, _OPPOSITE[factor.head])
    if factor.head in (r"\log", r"\ln"):
        yield Candidate(1.6, (Edit(factor.start, factor.end, r"\ln" if factor.sub else r"\log_2"),))
    if factor.head in _ROUNDINGS:
        old, new = _ROUNDINGS[factor.head]
        yield Candidate(1.2, writing.replaced(outline, factor, outline.source(factor).replace(old, new)))
    if factor.head in FRACTIONS and all(len(group.sums) == 1 for group in factor.groups):
        above, below = (group.sums[0] for group in factor.groups)
        edits = writing.replaced(outline, above, outline.source(below))
        yield Candidate(1.4, edits + writing.replaced(outline, below, outline.source(above)))
        if all(group.term for group in factor.groups):
            difference = f"{outline.source(above)} - {outline.source(below)}"
            is_alone = any(whole.terms[0].factors == [factor] and len(whole.terms) == 1 for whole in outline.sums)
            yield Candidate(1.7, writing.replaced(outline, factor, difference if is_alone else f"({difference})"))
        if outline.source(above) == "1" and factor.groups[1].term:
            yield Candidate(1.35, (Edit(factor.start, factor.core_end, outline.source(below)),))
    if factor.head == r"\sqrt" and len(factor.groups) == 1 and factor.groups[0].sums:
        inner = outline.source(factor.groups[0].sums[0])
        yield Candidate(1.3, (Edit(factor.start, factor.core_end, inner if factor.groups[0].term else f"({inner})"),))


def _powers(outline: Outline, factor: Factor) -> Iterator[Candidate]:
    if not _is_value(factor) or factor.head in BINDERS:
        return
    if factor.sup:
        yield Candidate(1.1, (Edit(*factor.raised, ""),))
        return
    text = outline.source(factor)
    if factor.kind == "number" and not text.isdigit():
        return
    if factor.groups and factor.kind != "bracket":
        yield Candidate(1.4, writing.replaced(outline, factor, rf"\left({text}\right)^2"))
    elif text != "1":
        for cost, power in ((1.1, "^2"), (1.6, "^3")):
            yield Candidate(cost, writing.within(outline, factor, Edit(factor.end, factor.end, power)))
    if text != "1":
        inner = factor.groups[0].sums if factor.head == "(" and factor.end == factor.core_end else []
        text = outline.source(inner[0]) if len(inner) == 1 else text
        yield Candidate(1.4, writing.replaced(outline, factor, rf"\sqrt{{{text}}}"))
        if factor.kind != "number":
            yield Candidate(1.4, writing.replaced(outline, factor, f"|{text}|"))


def _repeated(outline: Outline, letters: Sequence[str]) -> Iterator[Candidate]:
    """One slip that was made all through a side, two letters that changed places, and two wrong signs."""
    for side in outline.top.sums:
        places: defaultdict[str, list[Factor]] = defaultdict(list)
        for factor in outline.factors:
            if side.start <= factor.start < side.end and is_variable(factor):
                places[factor.head].append(factor)

        def renamed(old: str, new: str, places: dict[str, list[Factor]] = places) -> tuple[Edit, ...]:
            edits = ((each, Edit(each.start, each.start + len(old), new)) for each in places[old])
            return tuple(edit for each, one in edits for edit in writing.within(outline, each, one))

        for old in [letter for letter, at in places.items() if len(at) > 1]:
            yield from (Candidate(1.8, renamed(old, new)) for new in letters if new != old)
        for a, b in combinations(list(places)[:8], 2):
            yield Candidate(1.8, renamed(a, b) + renamed(b, a))
        inside = [whole for whole in outline.sums if side.start <= whole.start < side.end and whole.role != "index"]
        signs = [writing.flipped(whole, term) for whole in inside for term in whole.terms if term.sign]
        yield from (Candidate(2.0, pair) for pair in list(combinations(signs, 2))[:_MOST_PAIRS])
