"""The Markdown cells of a Jupyter notebook, with the place in the file of every character."""

import json
import re
from collections.abc import Iterator

from proofkit.documents.events import Source
from proofkit.errors import UsageError

MAX_BYTES = 50_000_000  # a notebook holds its pictures

_PIECE = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]:]')
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\r\\n|\\.|.", re.DOTALL)


def cells(source: Source) -> Iterator[tuple[str, list[int]]]:
    """The text of each Markdown cell, and the offsets of its characters and of its end. Raises UsageError."""
    try:
        notebook = json.loads(source.text)
    except (ValueError, RecursionError) as error:
        place = f"{source.name}:{getattr(error, 'lineno', 1)}"
        raise UsageError(f"{place}: this is not a notebook, since it is not valid JSON; save it from Jupyter") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise UsageError(f"{source.name}: this notebook has no list of cells; save it in format 4")
    for fields in _fields(source.text):
        if [piece[0] for piece in fields.get('"cell_type"', [])] == ['"markdown"'] and fields.get('"source"'):
            pieces = fields['"source"']
            found = [each for p in pieces for each in _CHARACTER.finditer(source.text, p.start() + 1, p.end() - 1)]
            yield "".join(map(_decoded, found)), [*(each.start() for each in found), pieces[-1].end() - 1]


def _decoded(character: re.Match[str]) -> str:
    text = character[0]
    decoded = json.loads(f'"{text}"')[-1] if text[0] == "\\" else text
    if "\ud800" <= decoded <= "\udfff":  # half a character cannot be printed
        return "\ufffd"
    return {"\r": "\n", "\0": " "}.get(decoded, decoded)


def _fields(text: str) -> Iterator[dict[str, list[re.Match[str]]]]:
    """For each cell, the strings under each of its keys. The json module does not tell where a value stands."""
    keys: list[str] = []  # the latest in each open object or list
    fields: dict[str, list[re.Match[str]]] = {}
    is_key = re.compile(r"\s*:").match
    for piece in _PIECE.finditer(text):
        sign = text[piece.start()]
        in_cell = len(keys) >= 3 and keys[0] == '"cells"'
        if sign in "{[":
            keys.append("")
        elif sign in "}]":
            if in_cell and len(keys) == 3:
                yield fields
                fields = {}
            keys.pop()
        elif sign == '"' and is_key(text, piece.end()):
            keys[-1] = piece[0]
        elif sign == '"' and in_cell:
            fields.setdefault(keys[2], []).append(piece)
