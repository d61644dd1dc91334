"""The catalogue of fixed words and reasons, and how they are put together into sentences."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from unicodedata import east_asian_width

from proofkit.errors import UsageError
from proofkit.files import read_text
from proofkit.render.formats import Language
from proofkit.render.pieces import FORMULA, Span, Spans, formula, plain, prose, text
from proofkit.resources import folder

_SLOT = re.compile(r"\{(\w+)\}")
_NUMBERED_SLOT = re.compile(r"\{(\d+)\}")


@dataclass(frozen=True)
class Words:
    table: Mapping[str, str]
    phrases: Mapping[str, str]  # translations of reasons, titles and prose, each under its `phrase_key`

    @staticmethod
    def load(language: Language = Language.ENGLISH, own: Path | None = None) -> Words:
        """English, then the language, then what the folder `own` changes in either."""
        names = dict.fromkeys(["words.toml", "words.toml" if language == "en" else f"words.{language}.toml"])
        table: dict[str, str] = {}
        phrases: dict[str, str] = {}
        for file in (each / name for each in (folder("templates"), own) if each for name in names):
            if file.exists():
                words, translated = _read(file, english=table)
                table, phrases = table | words, phrases | translated
        return Words(table, phrases)

    def say(self, key: str, **slots: Spans | str | int) -> Spans:
        spans: list[Span] = []
        for k, part in enumerate(_SLOT.split(self.table[key])):
            value = slots[part] if k % 2 else part
            spans += value if isinstance(value, tuple) else [text(str(value))]
        spans = [span for span in spans if span.text or span.number]
        return (*(_closed_up(span, after) for span, after in pairwise(spans)), *spans[-1:])

    def flat(self, key: str, **slots: Spans | str | int) -> str:
        return plain(self.say(key, **slots))

    def phrase(self, source: str) -> Spans:
        """The author's or the prover's words, translated if the catalogue has them."""
        if (translated := self.phrases.get(phrase_key(source))) is None:
            return prose(source)
        formulas = [found[0] for found in FORMULA.finditer(source)]
        return prose(_NUMBERED_SLOT.sub(lambda slot: formulas[int(slot[1]) - 1], translated))

    def in_formula(self, latex: str) -> str:
        """With the words that the printer puts in a formula, such as "otherwise", translated."""
        return re.sub(r"(?<=\\text\{)( ?)([a-z]+)(?= ?\})", lambda m: m[1] + self.phrases.get(m[2], m[2]), latex)

    def count(self, noun: str, number: int) -> Spans:
        return self.say(f"one_{noun}" if number == 1 else f"{noun}s", number=number)

    def series(self, items: Iterable[Spans], last: str = "and", between: str = "comma") -> Spans:
        """`a, b and c`."""
        listed = [item for item in items if item]
        spans: Spans = ()
        for k, item in enumerate(listed):
            spans += (self.say(last if k == len(listed) - 1 else between) if k else ()) + item
        return spans

    def formulas(self, sources: Iterable[str]) -> Spans:
        return self.series((formula(source),) for source in sources)

    def sentences(self, *parts: Spans) -> Spans:
        """The parts that are not empty, with the language's space between each two."""
        return tuple(span for k, part in enumerate(filter(None, parts)) for span in (*self.say("space")[:k], *part))


def _closed_up(span: Span, after: Span) -> Span:
    """The space that sets a formula off from Chinese is not wanted before more Chinese."""
    is_between = span.kind == "text" and span.text[1:].endswith(" ") and _is_wide(span.text[-2] + after.text[:1])
    return text(span.text[:-1]) if is_between else span


def _is_wide(characters: str) -> bool:
    return len(characters) == 2 and all(east_asian_width(c) in "WF" for c in characters)


def phrase_key(source: str) -> str:
    """With `{1}`, `{2}` and so on for its formulas, so that one entry serves whatever the letters are."""
    numbers = count(1)
    key = FORMULA.sub(lambda _: f"{{{next(numbers)}}}", " ".join(source.split()))
    return key[:1].lower() + key[1:]


def _read(file: Path, english: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    try:
        words = tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file}: this is not valid TOML: {error}") from None
    phrases = words.pop("phrases", {})
    if not isinstance(phrases, dict):
        raise UsageError(f"{file}: `phrases` must be a table; begin it with the line [phrases]")
    for key, value in (*words.items(), *phrases.items()):
        if not isinstance(value, str):
            raise UsageError(f"{file}: `{key}` must be text in quotes")
    for key, value in words.items() if english else ():
        if key not in english:
            raise UsageError(f"{file}: no fixed word is called `{key}`; a reason or a title goes under [phrases]")
        if stray := set(_SLOT.findall(value)) - set(_SLOT.findall(english[key])):
            raise UsageError(f"{file}: `{key}` has no {{{min(stray)}}} to fill in; it replaces `{english[key]}`")
    for key, value in phrases.items():
        if stray := set(_NUMBERED_SLOT.findall(value)) - set(_NUMBERED_SLOT.findall(phrase_key(key))):
            raise UsageError(f"{file}: `{key}` has no formula {{{min(stray)}}}")
    return words, {phrase_key(key): value for key, value in phrases.items()}
