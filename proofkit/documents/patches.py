"""Edits of a file's text as changes of its bytes, in which all that is not edited stays as it was."""

import difflib
import os
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proofkit.documents.events import Source
from proofkit.errors import UsageError
from proofkit.files import write_texts
from proofkit.repairs.writing import applied
from proofkit.results import Edit

_BOM = "\ufeff"


@dataclass(frozen=True)
class Patch:
    """Both texts have the file's own line ends and byte-order mark."""

    path: Path
    old: str
    new: str

    @classmethod
    def of(cls, source: Source, edits: Sequence[Edit]) -> Patch:
        """Raises UsageError if the file is no longer what was checked."""
        path = Path(source.name)
        old = _stored(path)
        if re.sub("\r\n?", "\n", old.removeprefix(_BOM)) != source.text:
            raise _changed(path)
        mark = int(old.startswith(_BOM))
        # Where each line end that takes two characters in the file stands in the text.
        wide = [found.start() - mark - k for k, found in enumerate(re.finditer("\r\n", old))]

        def stored(offset: int) -> int:
            return mark + offset + bisect_left(wide, offset)

        return cls(path, old, applied(old, (Edit(stored(e.start), stored(e.end), e.text) for e in edits)))

    def diff(self) -> str:
        """As `git apply` and `patch -p1` take it, from the current folder."""
        name = Path(os.path.relpath(self.path.resolve(), Path().resolve())).as_posix()
        old, new = (re.findall("[^\n]*\n|[^\n]+", text) for text in (self.old, self.new))
        lines = difflib.unified_diff(old, new, _label(f"a/{name}"), _label(f"b/{name}"))
        return "".join(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in lines)


def apply(patches: Sequence[Patch]) -> None:
    """Every file is replaced whole, or none is."""
    for patch in patches:
        if not os.access(patch.path, os.W_OK):
            raise UsageError(f"{patch.path}: it is read-only, so nothing was fixed; `--diff` shows the repairs")
    write_texts({patch.path: patch.new for patch in patches}, "`--diff` shows the repairs", lambda: _require(patches))


def _require(patches: Sequence[Patch]) -> None:
    for patch in patches:
        if _stored(patch.path) != patch.old:
            raise _changed(patch.path)


def _stored(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8")
    except OSError, UnicodeDecodeError:
        raise _changed(path) from None


def _changed(path: Path) -> UsageError:
    return UsageError(f"{path}: it changed while it was being checked, so nothing was fixed; run the command again")


def _label(name: str) -> str:
    if re.search(r'["\\\x00-\x1f]', name):
        return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):03o}", name) + '"'
    return name + "\t" * (" " in name)
