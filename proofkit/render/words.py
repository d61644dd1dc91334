"""The fixed words of `words.toml`, put together into sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from proofkit.render.pieces import Span, Spans, formula, plain, text


@dataclass(frozen=True)
class Words:
    table: Mapping[str, str]

    def say(self, key: str, **slots: Spans | str | int) -> Spans:
        spans: list[Span] = []
        for k, part in enumerate(re.split(r"\{(\w+)\}", self.table[key])):
            value = slots[part] if k % 2 else part
            spans += value if isinstance(value, tuple) else [text(str(value))]
        return tuple(span for span in spans if span.text or span.number)

    def flat(self, key: str, **slots: Spans | str | int) -> str:
        return plain(self.say(key, **slots))

    def count(self, noun: str, number: int) -> Spans:
        return self.say(f"one_{noun}" if number == 1 else f"{noun}s", number=number)

    def series(self, items: Iterable[Spans], last: str = "and") -> Spans:
        """`a, b and c`."""
        listed = [item for item in items if item]
        spans: Spans = ()
        for k, item in enumerate(listed):
            spans += (self.say(last if k == len(listed) - 1 else "comma") if k else ()) + item
        return spans

    def formulas(self, sources: Iterable[str]) -> Spans:
        return self.series((formula(source),) for source in sources)


def sentences(*parts: Spans) -> Spans:
    """The parts that are not empty, with a space between each two."""
    return tuple(span for part in parts if part for span in (text(" "), *part))[1:]
