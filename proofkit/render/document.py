"""One document from checked theorems."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from proofkit.errors import UnprovedError, UsageError
from proofkit.render.escaping import scripts, within_chinese_font
from proofkit.render.formats import Detail, Format, Language
from proofkit.render.gaps import refusal
from proofkit.render.outline import Outline
from proofkit.render.pieces import prose
from proofkit.render.references import References
from proofkit.render.templating import Templates
from proofkit.render.words import Words
from proofkit.results import TheoremResult
lazy from proofkit.axioms import Axiom
lazy from proofkit.render.mathml import font_address

# The width of a line in em, as the templates set it. A fragment may land in a plain `article` or on a 4:3 slide.
_LINE = {Format.LATEX: 40.0, Format.BEAMER: 37.5, Format.MARKDOWN: 42.0, Format.HTML: 40.0}
_FRAGMENT_LINE = {**_LINE, Format.LATEX: 32.0, Format.BEAMER: 27.0}


@dataclass(frozen=True)
class Options:
    draft: bool = False  # mark what is not proved instead of refusing it
    fragment: bool = False  # leave out the preamble and the title
    title: str = ""
    author: str = ""
    named: Collection[str] = ()  # the theorems that were asked for: these are shown even if they are laws
    alone: bool = False  # show the named theorems without those that they rest on
    axioms: Mapping[str, Axiom] = field(default_factory=dict)  # to state in an appendix, where they are used
    templates: Path | None = None  # a folder whose files take the place of the built-in ones
    detail: Detail = Detail.STEPS
    language: Language = Language.ENGLISH
    label_prefix: str | None = None  # by default none, but in a fragment one made from `named`


def render(results: Iterable[TheoremResult], to: Format, options: Options | None = None) -> str:
    """A document of the theorems, which come in dependency order. Raises UnprovedError unless it is a draft."""
    options = options or Options()
    is_whole = not (options.fragment or options.alone or options.detail is Detail.STATEMENT)
    has_appendix = is_whole and to is not Format.BEAMER
    templates, values = prepared(list(results), to, options, has_appendix)
    if to is Format.HTML and not options.fragment:
        values["font"] = font_address()
    output = templates.fill(f"{to}/document.j2", **values)
    return within_chinese_font(output) if r"\begin{CJK}{UTF8}{gbsn}" in output else output


def prepared(
    theorems: list[TheoremResult], to: Format, options: Options, has_appendix: bool, with_laws: bool = False
) -> tuple[Templates, dict[str, object]]:
    """The templates of a format, and the values that they are filled with."""
    if not options.draft and (message := refusal(theorems)):
        raise UnprovedError(message)
    shown = shown_of(theorems, options)
    words = Words.load(options.language, options.templates)
    references = References(shown, theorems, options.axioms if has_appendix else {}, words, _prefix(options), with_laws)
    outline = Outline(shown, references, options.detail)
    entries, axioms = outline.theorems(), outline.axioms(options.axioms)
    only = [entry.title for entry in entries if entry.name in options.named] if len(options.named) == 1 else []
    # What a chain from a document takes for granted is about its own letters, so it cannot be said once for all.
    together = [each for each in shown if each.kind != "derivation"]
    is_said_once = len(together) > 1 and not options.fragment
    heading = "title" if not options.named else "own_title" if any(each.number for each in entries) else "chains_title"
    values: dict[str, object] = {
        "title": prose(options.title) or next(iter(only), ()) or words.say(heading),
        "author": prose(options.author),
        "subtitle": words.say("subtitle" if not any(entry.mark for entry in entries) else "draft_subtitle"),
        "theorems": entries,
        "axioms": axioms,
        "laws": outline.laws(),
        "regularity": outline.regularity(together) if is_said_once else (),
        "fragment": options.fragment,
        "detail": options.detail,
    }
    values["scripts"] = scripts(repr([values, words.table]))
    line = (_FRAGMENT_LINE if options.fragment else _LINE)[to]
    return Templates(to, words, line, options.templates), values


def shown_of(theorems: list[TheoremResult], options: Options) -> list[TheoremResult]:
    return [t for t in theorems if t.name in options.named or not (options.alone or t.kind == "law")]


def _prefix(options: Options) -> str:
    if options.label_prefix is not None:
        if not re.fullmatch(r"[A-Za-z0-9:._-]*", options.label_prefix):
            raise UsageError(f"--label-prefix {options.label_prefix}: use only letters, digits and `:._-`")
        return options.label_prefix
    if not options.fragment:
        return ""
    name = "-".join(options.named)
    is_short = re.fullmatch(r"[A-Za-z0-9_-]{0,40}", name)
    name = name if is_short else hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:8]
    return "".join(f"{part}:" for part in ("pk", name, options.detail * (options.detail is not Detail.STEPS)) if part)
