"""Which proofkit this is: its code, its library and its solvers. A verdict is remembered for one edition only."""

import sys
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from proofkit.resources import folder

_SOLVERS = {"z3": "z3_solver", "flint": "python_flint", "sympy": "sympy"}


class Edition(NamedTuple):
    name: str
    stamps: dict[Path, int]  # when each file was last changed

    def is_current(self) -> bool:
        """False once a file has been edited, after which this process may be running a mixture of old and new."""
        try:
            return all(file.stat().st_mtime_ns == stamp for file, stamp in self.stamps.items())
        except OSError:
            return False


@cache
def edition() -> Edition:
    return edition_of(Path(__file__).resolve().parents[1], folder("theorems"))


def edition_of(*folders: Path) -> Edition:
    """By content, so that a checkout is told from its last commit, and a fresh install finds its cache again."""
    whole, stamps = blake2b(repr([sys.version, *_solvers()]).encode(), digest_size=12), {}
    for root in folders:
        for file in sorted([*root.rglob("*.py"), *root.glob("*.txt")], key=str):
            stamps[file] = file.stat().st_mtime_ns
            whole.update(f"\0{str(file).removeprefix(str(root))}\0".encode() + file.read_bytes())
    return Edition(whole.hexdigest(), stamps)


def _solvers() -> Iterator[object]:
    """Their versions, from the names of their metadata, since to import them takes longer than a cached run."""
    for module, distribution in _SOLVERS.items():
        if (spec := find_spec(module)) and spec.origin:
            origin = Path(spec.origin)
            named = sorted(each.name for each in origin.parents[1].glob(f"{distribution}-*"))
            yield named or origin.stat().st_mtime_ns
