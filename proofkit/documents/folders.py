"""Which files belong to a project: those to check, those that a document may include, and its main file."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from proofkit.documents.settings import NAME, Settings

LATEX = (".tex", ".ltx", ".latex")
MARKDOWN = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")
SUPPORT = (".sty", ".cls", ".def", ".clo", ".inc", ".cfg")

_GENERATED = frozenset({"node_modules", "_site", "_build", "_book", "_freeze", "site-packages"})
_MAX_PARENTS = 3  # in which a main file is looked for, where nothing marks the top of the project


def tidy(path: Path) -> Path:
    """Without `..`, unless that would name another file."""
    short = Path(os.path.normpath(path))
    return short if short.resolve() == path.resolve() else path


def files_in(folder: Path, settings: Settings) -> list[Path]:
    """In the order of their names, with numbers compared as numbers. Links that lead out of the project are left."""
    found: list[Path] = []
    top = marked_root(folder.resolve()) or folder.resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in _GENERATED]
        found += [Path(parent, name) for name in names if name[0] != "." and name.lower().endswith(LATEX + MARKDOWN)]
    kept = [
        file
        for file in found
        if os.path.isfile(file) and not settings.excludes(file) and file.resolve().is_relative_to(top)
    ]
    return sorted(kept, key=lambda file: re.sub(r"\d+", lambda number: number[0].zfill(9), file.as_posix()))


def _is_too_wide(folder: Path) -> bool:
    return folder == folder.parent or folder == Path(os.path.expanduser("~")).resolve()


def marked_root(folder: Path) -> Path | None:
    """The top of the git checkout, or else the nearest folder with settings."""
    upward = [each for each in (folder, *folder.parents) if not _is_too_wide(each)]
    return next((each for name in (".git", NAME) for each in upward if os.path.exists(each / name)), None)


def holds(root: Path, file: Path) -> bool:
    """Whether the file is under this root, and not hidden there."""
    return file.is_relative_to(root) and not any(part[0] == "." for part in file.relative_to(root).parts)


def working_root(file: Path) -> Path | None:
    """The current folder, if the file is in it. Macros may come from there, though nothing in it is shown."""
    folder = Path().resolve()
    return folder if file.is_relative_to(folder) and not _is_too_wide(folder) else None


def upward(file: Path) -> Iterator[Path]:
    """The file's folder and those above it, as far as they may belong to its project."""
    folder, top = file.parent, marked_root(file.resolve().parent)
    for _ in range(len(file.resolve().parent.relative_to(top).parts) + 1 if top else _MAX_PARENTS + 1):
        yield folder
        folder = tidy(folder / "..")
        if _is_too_wide(folder.resolve()):
            return
