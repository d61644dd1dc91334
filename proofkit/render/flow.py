"""Sentences as paragraphs and displays."""

from collections.abc import Sequence
from dataclasses import replace

from proofkit.render.boxes import measure
from proofkit.render.groups import stretched
from proofkit.render.pieces import Chain, Check, Item, Paragraph, Row, Span, Spans, formula, plain, text
from proofkit.render.words import Words

_INLINE_WIDTH = 17.0  # em: a wider formula is displayed
_TALL_INLINE_WIDTH = 9.0  # and so is one this wide that would push the lines apart
_STOPS = {".": ".", ",": ",", ";": ";", "。": ".", "，": ",", "；": ";"}


def is_displayed(latex: str) -> bool:
    box = measure(latex, display=False)
    return box.width > (_TALL_INLINE_WIDTH if box.height > 1.4 else _INLINE_WIDTH)


def flow(spans: Spans, words: Words, reason: Spans = (), check: Check | None = None) -> tuple[Item, ...]:
    """A paragraph, with its wide formulas set as displays that keep the punctuation after them.

    `reason` takes the place of the span of the kind `why`: beside a display just before it, and otherwise in brackets.
    """
    items: list[Item] = []
    run: list[Span] = []
    rest = list(spans)
    while rest:
        span = rest.pop(0)
        if span.kind == "why":
            run += words.say("why", reason=reason) if reason else ()
        elif span.kind == "display" or (span.kind == "math" and is_displayed(span.text)):
            beside = reason if rest and rest[0].kind == "why" and rest.pop(0) else ()
            row = Row("", stretched(span.text) + _take_stop(rest), beside)
            is_listed = plain(tuple(run)).strip() in ("", words.flat("and").strip())
            if is_listed and items and isinstance(last := items[-1], Chain):
                items[-1] = Chain("", (*last.rows[:-1], _with_comma(last.rows[-1]), row))
            else:
                items += [*_paragraph(run), Chain("", (row,))]
            run = []
        else:
            run.append(span)
    items += _paragraph(run)
    return run_on([*items[:-1], *(_checked(item, check) for item in items[-1:])])


def displayed(sources: Sequence[str], words: Words) -> Spans:
    return words.series((formula(source, "display"),) for source in sources)


def run_on(items: Sequence[Item], first: bool = False) -> tuple[Item, ...]:
    return tuple(
        replace(item, continues=True) if isinstance(item, Paragraph) and (k or first) else item
        for k, item in enumerate(items)
    )


def _take_stop(rest: list[Span]) -> str:
    if not rest or rest[0].kind != "text" or rest[0].text[0] not in _STOPS:
        return ""
    stop, rest[0] = rest[0].text[0], text(rest[0].text[1:] or " ")
    return _STOPS[stop]


def _with_comma(row: Row) -> Row:
    return row if row.right[-1] in _STOPS else replace(row, right=row.right + ",")


def _paragraph(run: list[Span]) -> list[Item]:
    return [Paragraph(tuple(run))] if plain(tuple(run)).strip() else []


def _checked(item: Item, check: Check | None) -> Item:
    if isinstance(item, Paragraph):
        return replace(item, check=check)
    return replace(item, rows=(*item.rows[:-1], replace(item.rows[-1], check=check)))
