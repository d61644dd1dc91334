"""From the names and files on a command line to verified theorems."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofkit.cli.terminal import progress
from proofkit.errors import UsageError
from proofkit.results import TheoremResult, Verdict
from proofkit.theory import Library
from proofkit.theory.hints import unknown_name
from proofkit.work import Desk


@dataclass(frozen=True)
class Selection:
    library: Library
    files: tuple[Path, ...]
    named: tuple[str, ...]  # empty for the whole library
    results: Mapping[str, TheoremResult] = field(default_factory=dict)  # of these and all that they rest on

    def asks_for(self, name: str) -> bool:
        return not self.named or name in self.named

    def shows(self, name: str) -> bool:
        return name in self.named or self.library.theorems[name].kind != "law"

    @property
    def is_refuted(self) -> bool:
        return any(theorem.verdict is Verdict.REFUTED for theorem in self.results.values())

    def verify(self, no_cache: bool = False) -> Selection:
        with Desk.opened(no_cache) as desk, progress("verifying") as show:
            return replace(self, results=self.library.verify(list(self.named or self.library.theorems), show, desk))


def select(targets: Sequence[str] | None) -> Selection:
    files = {target: _theorem_file(target) for target in targets or () if Path(target).suffix or "/" in target}
    with redirect_stdout(sys.stderr):  # what a user's file prints must not end up in the JSON or the document
        library = Library.load(list(dict.fromkeys(files.values())))
    named: list[str] = []
    for target in targets or ():
        named += _declared(library, files[target]) if target in files else [_known(library, target)]
    return Selection(library, tuple(files.values()), tuple(dict.fromkeys(named)))


def _theorem_file(target: str) -> Path:
    path = Path(target)
    if path.suffix != ".py":
        raise UsageError(f"{target}: a theorem file ends in .py; to check the steps in a document use `proofkit check`")
    return path


def _declared(library: Library, file: Path) -> list[str]:
    if not (names := library.declared_in(file)):
        raise UsageError(f"{file}: it declares no theorem; call `theorem(...)` at its top level")
    return names


def _known(library: Library, name: str) -> str:
    if name not in library.theorems:
        raise unknown_name(name, library.theorems)
    return name
