"""The sections of a course: one for each file of theorems, named by the first sentence of its docstring."""

import ast
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from proofkit.results import TheoremResult

_FEWEST = 8  # a shorter document reads better with no sections


def chapters(theorems: Sequence[TheoremResult]) -> list[str]:
    """For each theorem, the heading that stands before it, if any."""
    runs = [(Path(file), len(list(run))) for file, run in groupby(each.place.rpartition(":")[0] for each in theorems)]
    if len(theorems) < _FEWEST or len(runs) < 2:
        return [""] * len(theorems)
    return [heading for file, size in runs for heading in (_heading(file), *[""] * (size - 1))]


def _heading(file: Path) -> str:
    try:
        about = ast.get_docstring(ast.parse(file.read_bytes())) if file.suffix == ".py" else ""
    except OSError, SyntaxError:
        about = ""
    return re.split(r"\.(?:\s|$)|\n\n|。", about or "")[0] or file.stem.replace("_", " ").capitalize()
