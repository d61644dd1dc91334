"""The macros that YAML front matter and a site's settings give to MathJax, KaTeX or LaTeX."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

lazy import yaml

from proofkit.documents.events import Problem, Source
from proofkit.documents.readers.prose import Found
from proofkit.documents.readers.state import Files, Include
from proofkit.errors import ReadError
from proofkit.notation.definers import define_all
from proofkit.notation.macros import Table

_MAX_VALUES = 10_000  # aliases let a short text stand for a huge tree
_RELEVANT = re.compile(r"macros|math|header|before-body|command|\\def", re.IGNORECASE)
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_SCRIPT = re.compile(rf"""[Mm]acros["']?\s*[:=]\s*\{{((?:{_STRING}|[^{{}}"'])*+)""")
_ENTRY = re.compile(rf"(\b\w+|{_STRING})\s*:\s*\[?\s*({_STRING})(?:\s*,\s*(\d))?")
_HEADERS = (".tex", ".sty", ".qmd", ".md", ".html")
_INCLUDING = ("include-in-header", "include-before-body", "in_header", "before_body")


def definition(name: str, value: object) -> str:
    """A macro as MathJax or KaTeX takes it: a body, or a list of the body, the number of arguments and a default."""
    value = value.get("macro") if isinstance(value, Mapping) else value
    body, *rest = value if isinstance(value, list) and value else [value]
    if not isinstance(body, str) or not re.fullmatch(r"\\?[A-Za-z]+", name):
        return ""
    count = max(re.findall(r"#([1-9])", body), default="0")
    options = "".join(f"[{each}]" for each in rest[:2] if isinstance(each, str | int)) or f"[{count}]"
    return "\\newcommand\\" + name.lstrip("\\") + f"{options}{{{body}}}\n"


def read_page(html: str, table: Table) -> None:
    """The macros that a script hands to MathJax or KaTeX, or that a hidden formula defines. No script is run."""
    definitions = []
    for block in _SCRIPT.finditer(html):
        for name, body, count in _ENTRY.findall(block[1]):
            name, body = (re.sub(r"\\(.)", r"\1", text) for text in (name.strip("\"'"), body[1:-1]))
            definitions.append(definition(name, [body, *filter(None, [count])]))
    for text in (*definitions, *re.findall(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)[\\{*].*", html)):
        with suppress(ReadError):  # a page is full of things that only look like LaTeX
            define_all(text, table)


def read_header(source: Source, text: str, table: Table, files: Files) -> Iterator[Found]:
    if not _RELEVANT.search(text):
        return

    try:
        for keys, value in _values(yaml.safe_load(text)):
            if keys[-2:-1] in (("macros",), ("Macros",), ("math",)):
                define_all(definition(keys[-1], value), table)
            if isinstance(value, str) and "<script" in value:
                read_page(value, table)
            elif isinstance(value, str) and "\\" in value:
                define_all(value, table)
            elif isinstance(value, str) and not set(keys).isdisjoint(_INCLUDING) and value.endswith(_HEADERS):
                yield from files.read(Include(source, max(0, source.text.find(value)), value, "header"))
    except ReadError as error:
        yield Problem(source.name, 1, f"a macro in these settings is not read: {error.reason}")
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        line = source.line(max(0, source.text.find(text))) + (mark.line if mark else 0)
        if "\\" in text:
            yield Problem(source.name, line, "any macros in these settings are not read, since this is not valid YAML")


def _values(tree: object) -> Iterator[tuple[tuple[str, ...], object]]:
    """Every value, with the keys that lead to it."""
    waiting: list[tuple[tuple[str, ...], object]] = [((), tree)]
    for keys, value in waiting:
        yield keys, value
        if len(waiting) < _MAX_VALUES and isinstance(value, Mapping):
            waiting += [((*keys, str(key)), each) for key, each in value.items()]
        elif len(waiting) < _MAX_VALUES and isinstance(value, list):
            waiting += [((*keys, ""), each) for each in value]
