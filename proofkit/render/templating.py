"""The Jinja2 environment of each format, and a user's own templates in it."""

import re
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jinja2

from proofkit.errors import UsageError
from proofkit.files import read_text
from proofkit.render import escaping, layout
from proofkit.render.breaking import broken
from proofkit.render.changes import marked
from proofkit.render.formats import Format
from proofkit.render.frames import frames
from proofkit.render.pieces import plain
from proofkit.render.words import Words
from proofkit.resources import folder
lazy from proofkit.render.mathml import mathml

_FRAME_HEIGHT = 19.0  # em
_PHONE_LINE = 17.5


class Templates:
    """`line` is the width of a line in em. The files in `own` take the place of the built-in ones."""

    def __init__(self, to: Format, words: Words, line: float, own: Path | None = None) -> None:
        self._own = own
        self.environment = environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._source),
            autoescape=to is Format.HTML,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        math: Callable[..., str]
        if to in (Format.LATEX, Format.BEAMER):  # braces and percent signs belong to TeX
            environment.block_start_string, environment.block_end_string = "<%", "%>"
            environment.variable_start_string, environment.variable_end_string = "<<", ">>"
            environment.comment_start_string, environment.comment_end_string = "<#", "#>"
            math = escaping.latex_math
            environment.filters |= {"text": escaping.latex_text, "marked": marked}
        elif to is Format.MARKDOWN:
            math = escaping.markdown_math
            environment.filters |= {"text": escaping.markdown_text, "math_text": escaping.markdown_math_text}
        else:
            math = mathml
        environment.globals |= {"words": words.table, "href": "#{}".format}
        environment.filters |= {
            "math": lambda latex, **options: math(words.in_formula(latex), **options),
            "plain": plain,
            "place": partial(layout.place, line=line),
            "is_beside": partial(layout.is_beside, line=line),
            "interrupted": layout.interrupted,
            "joined": partial(layout.joined, space=words.table["space"]),
            "frames": partial(frames, line=line, height=_FRAME_HEIGHT),
            "parts": partial(broken, width=_PHONE_LINE),
        }

    def _source(self, name: str) -> tuple[str, str, None] | None:
        """An overriding template reaches the one that it replaces as `builtin/...`."""
        ours = folder("templates") / name.removeprefix("builtin/")
        file = self._own / name if self._own and (self._own / name).is_file() else ours
        return (read_text(file), str(file), None) if file.is_file() else None

    def fill(self, name: str, **values: object) -> str:
        try:
            output = self.environment.get_template(name).render(**values)
        except UsageError:
            raise
        except Exception as error:
            if (place := self._own_place(error)) is None:
                raise
            raise UsageError(f"{place}: {_explained(error)}") from None
        return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<!\\) +\n", "\n", output)).strip() + "\n"

    def _own_place(self, error: Exception) -> str | None:
        """The line of the user's templates at which it went wrong, or else their folder."""
        if self._own is None:
            return None
        ours = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).is_relative_to(self._own)]
        files = [frame for frame in ours if not frame.filename.endswith(".py")]
        return f"{files[-1].filename}:{files[-1].lineno}" if files else str(self._own)


def check_folder(own: Path) -> None:
    """Refuse a folder that would silently change nothing."""
    if not own.is_dir():
        raise UsageError(f"{own}: no such folder of templates; check the spelling and the current folder")
    builtin = folder("templates")
    if not any((own / file.relative_to(builtin)).is_file() for file in builtin.rglob("*.*")):
        example = "such as words.toml or beamer/document.j2"
        raise UsageError(f"{own}: nothing in it replaces a template; name its files as in {builtin}, {example}")


def _explained(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "this template extends itself; write `builtin/` before the name of the one that it replaces"
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no template `{error.name}`"
    return f"this template fails: {getattr(error, 'message', None) or error}"
