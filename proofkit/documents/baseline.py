"""The findings that a project has accepted for now, so that only new ones fail."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from proofkit.errors import UsageError
from proofkit.files import read_text, write_texts

NAME = "proofkit-baseline.json"
VERSION = 1
KINDS = ("refuted", "unproved", "brackets", "index", "warning")
_MAX_BYTES = 50_000_000


class Entry(NamedTuple):
    """It has no line number and no spaces, so it outlives whatever leaves the formula itself alone."""

    file: str  # from the baseline's folder
    kind: str
    text: str


class Baseline:
    def __init__(self, path: Path, entries: Iterable[Entry] = ()) -> None:
        self.path = path
        self._unused = Counter(entries)

    @classmethod
    def read(cls, path: Path) -> Baseline:
        if not os.path.lexists(path):
            raise UsageError(f"{path}: there is no such baseline; make it with `--write-baseline`")
        text = read_text(path, _MAX_BYTES)
        try:
            document = json.loads(text)
        except json.JSONDecodeError as error:
            is_conflict = "\n<<<<<<<" in "\n" + text
            reason = "it holds a merge conflict" if is_conflict else f"this is not valid JSON: {error.msg}"
            raise _damaged(f"{path}:{error.lineno}", reason) from None
        except RecursionError, ValueError:
            document = None
        if not isinstance(document, dict) or not isinstance(document.get("findings"), list):
            raise _damaged(path, "this is not a baseline, which has a `version` and a list of `findings`")
        if (version := document.get("version")) != VERSION:
            raise _damaged(
                path, f"its `version` is {json.dumps(version)[:40]}, and this proofkit reads version {VERSION}"
            )
        return cls(path, (_entry(path, number, each) for number, each in enumerate(document["findings"], 1)))

    def entry(self, file: str, kind: str, text: str) -> Entry:
        name = os.path.relpath(Path(file).resolve(), self.path.resolve().parent)
        return Entry(Path(name).as_posix(), kind, "".join(text.split()))

    def accepts(self, entry: Entry) -> bool:
        """Each entry accepts one finding, so that a second copy of a slip is new."""
        found = self._unused[entry] > 0
        self._unused[entry] -= found
        return found

    def stale(self, checked: Sequence[Path]) -> list[Entry]:
        """The entries that accepted nothing, although their file is among those checked, or is gone."""
        folder, roots = self.path.resolve().parent, {path.resolve() for path in checked}
        files = {name: (folder / name).resolve() for name in {entry.file for entry in self._unused}}
        seen = {name for name, file in files.items() if roots & {file, *file.parents} or not os.path.exists(file)}
        return sorted(entry for entry in self._unused.elements() if entry.file in seen)

    def write(self, entries: Iterable[Entry], checked: Sequence[Path]) -> int:
        """Keeps the entries of the files that were not checked. Returns how many there are now."""
        kept = sorted([*entries, *(self._unused - Counter(self.stale(checked))).elements()])
        rows = ",\n".join("    " + json.dumps(entry._asdict(), ensure_ascii=False) for entry in kept)
        findings = f"[\n{rows}\n  ]" if kept else "[]"
        text = f'{{\n  "version": {VERSION},\n  "findings": {findings}\n}}\n'
        write_texts({self.path: text}, "name another file with --baseline")
        return len(kept)


def _entry(path: Path, number: int, item: object) -> Entry:
    values = [item.get(name) if isinstance(item, dict) else None for name in Entry._fields]
    texts = [value for value in values if isinstance(value, str) and "\0" not in value]
    if len(texts) < len(values):
        raise _damaged(path, f"finding {number} must have a `file`, a `kind` and a `text`, each a string")
    file, kind, text = (each.strip() for each in texts)
    if kind not in KINDS:
        raise _damaged(path, f"the `kind` of finding {number} is none of {', '.join(KINDS)}")
    return Entry(file, kind, "".join(text.split()))


def _damaged(place: Path | str, reason: str) -> UsageError:
    return UsageError(f"{place}: {reason}; mend it, or delete it and run `--write-baseline` again")
