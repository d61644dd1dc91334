"""Filling the templates."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from proofkit.errors import UnprovedError
from proofkit.files import read_text
from proofkit.render import escaping, layout
from proofkit.render.formats import Format
from proofkit.render.gaps import refusal
from proofkit.render.outline import Outline
from proofkit.render.pieces import plain, prose
from proofkit.render.words import Words
from proofkit.resources import folder
from proofkit.results import TheoremResult

if TYPE_CHECKING:
    from jinja2 import Environment

    from proofkit.axioms import Axiom

# The width of a line in em, as the templates set it. A fragment may land in a plain `article` or on a 4:3 slide.
_LINE = {Format.LATEX: 40.0, Format.BEAMER: 41.0, Format.MARKDOWN: 42.0, Format.HTML: 40.0}
_FRAGMENT_LINE = {**_LINE, Format.LATEX: 32.0, Format.BEAMER: 27.0}
_FRAME_HEIGHT = 21.5


@dataclass(frozen=True)
class Options:
    draft: bool = False  # mark what is not proved instead of refusing it
    fragment: bool = False  # leave out the preamble and the title
    title: str = ""
    named: Collection[str] = ()  # the theorems that were asked for: these are shown even if they are laws
    alone: bool = False  # show the named theorems without those that they rest on
    axioms: Mapping[str, Axiom] = field(default_factory=dict)  # to state in an appendix, where they are used
    templates: Path | None = None  # a folder whose files take the place of the built-in ones


def render(results: Iterable[TheoremResult], to: Format, options: Options | None = None) -> str:
    """A document of the theorems, which come in dependency order. Raises UnprovedError unless it is a draft."""
    options = options or Options()
    theorems = list(results)
    if not options.draft and (message := refusal(theorems)):
        raise UnprovedError(message)
    shown = [t for t in theorems if t.name in options.named or not (options.alone or t.kind == "law")]
    folders = [folder("templates"), *([options.templates] if options.templates else [])]
    words = _words(folders)
    has_appendix = to is not Format.BEAMER and not options.fragment
    outline = Outline(shown, theorems, options.axioms if has_appendix else {}, words)
    entries = outline.theorems()
    line = (_FRAGMENT_LINE if options.fragment else _LINE)[to]
    template = _environment(to, folders, words, line).get_template(f"{to}/document.j2")
    output = template.render(
        title=prose(options.title) or words.say("own_title" if options.named else "title"),
        subtitle=words.say("subtitle" if not any(entry.mark for entry in entries) else "draft_subtitle"),
        theorems=entries,
        axioms=outline.axioms(),
        fragment=options.fragment,
    )
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<!\\) +\n", "\n", output)).strip() + "\n"


def _words(folders: list[Path]) -> Words:
    table: dict[str, str] = {}
    for file in (each / "words.toml" for each in folders):
        if file.exists():
            table |= tomllib.loads(read_text(file))
    return Words(table)


def _environment(to: Format, folders: list[Path], words: Words, line: float) -> Environment:
    import jinja2

    # An overriding template reaches the one that it replaces as `builtin/...`.
    builtin = jinja2.PrefixLoader({"builtin": jinja2.FileSystemLoader(folders[0])})
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(folders[::-1]), builtin]),
        autoescape=to is Format.HTML,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    if to in (Format.LATEX, Format.BEAMER):  # braces and percent signs belong to TeX
        environment.block_start_string, environment.block_end_string = "<%", "%>"
        environment.variable_start_string, environment.variable_end_string = "<<", ">>"
        environment.comment_start_string, environment.comment_end_string = "<#", "#>"
        environment.filters["text"] = escaping.latex_text
        environment.filters["math"] = escaping.latex_math
    elif to is Format.MARKDOWN:
        environment.filters["text"] = escaping.markdown_text
        environment.filters["math"] = escaping.markdown_math
        environment.filters["math_text"] = escaping.markdown_math_text
    else:
        from proofkit.render.mathml import mathml

        environment.filters["math"] = mathml
    environment.globals["words"] = words.table
    environment.filters["plain"] = plain
    environment.filters["place"] = partial(layout.place, line=line)
    environment.filters["joined"] = layout.joined
    environment.filters["frames"] = partial(layout.frames, line=line, height=_FRAME_HEIGHT)
    return environment
