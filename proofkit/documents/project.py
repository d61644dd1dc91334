"""From the paths that the user names to documents. A file that cannot be read does not stop the rest."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from proofkit.documents import folders
from proofkit.documents.events import Directive, Event, Formulas, Heading, Problem
from proofkit.documents.folders import LATEX, MARKDOWN
from proofkit.documents.readers.prose import Found, with_prose
from proofkit.documents.readers.state import State
from proofkit.documents.settings import Settings
from proofkit.documents.splicing import Passage, Shelf, Splicer
from proofkit.errors import UsageError
from proofkit.notation.definers import define_all

MAX_CANDIDATES = 20  # for the main file of one chapter

_CLASS = re.compile(r"^[^%\n]*\\(documentclass(?![^{}]*\{subfiles\})|begin\{document\})", re.MULTILINE)
_MAGIC = re.compile(
    r"^%+ *!\s*TEX +root *= *(.+?)\s*$|^\\documentclass\[(.+?)\]\{subfiles\}", re.MULTILINE | re.IGNORECASE
)
_INCLUDES = re.compile(r"\\(input|include(?!graphics)|subfile|(sub)?import)")


def documents(
    paths: Sequence[Path], preambles: Sequence[Path] = (), settings: Settings | None = None, shelf: Shelf | None = None
) -> list[list[Event]]:
    """The events of each document. Raises UsageError only for a preamble, without which all else would be misread."""
    return _Project(paths, settings or Settings(), shelf or Shelf()).documents(preambles)


class _Project:
    def __init__(self, paths: Sequence[Path], settings: Settings, shelf: Shelf) -> None:
        self.settings = settings
        self.shelf = shelf
        self.state = State()
        self.problems: list[Problem] = []
        self.wanted: dict[Path, Path] = {}  # by real path, as each was named
        self.folders = [path.resolve() for path in paths if os.path.isdir(path)]
        self.read: dict[Path, Splicer] = {}  # by the real path of the main file
        self.mains: dict[Path, list[Path]] = {}  # in each folder
        for path in paths:
            for file in self.files(path):
                self.wanted.setdefault(file.resolve(), file)
        self.shelf.names = {key: str(file) for key, file in self.wanted.items()}

    def refuse(self, path: Path, message: str) -> None:
        self.problems.append(Problem(str(path), 0, message, is_fatal=True))

    def files(self, path: Path) -> list[Path]:
        if os.path.isdir(path):
            files = folders.files_in(path, self.settings)
            if not files and not folders.files_in(path, Settings()):
                self.refuse(path, f"{path}: it holds no .tex file, and no Markdown or notebook")
            return files
        if os.path.exists(path) and (suffix := path.suffix.lower()) not in LATEX + MARKDOWN:
            remedies = {".py": "use `proofkit verify`", ".sty": "pass it with --preamble"}
            remedy = remedies.get(suffix, "name it .tex or .md if it is one")
            self.refuse(path, f"{path}: `check` reads LaTeX and Markdown documents; {remedy}")
            return []
        top = folders.marked_root(path.parent.resolve())
        if top and not path.resolve().is_relative_to(top) and path.resolve() not in self.shelf.buffers:
            self.refuse(path, f"{path}: this link leads out of its project; if the file is yours, name it directly")
            return []
        return [] if self.settings.excludes(path) else [path]

    def documents(self, preambles: Sequence[Path]) -> list[list[Event]]:
        for path in (*self.settings.preamble, *preambles):
            splicer = Splicer(self.shelf, self.state, self.root(path))
            splicer.splice(path, is_support=True)
            self.state.preambles |= {path.stem}
            self.problems += [item for each in splicer.passages for item in each.found if isinstance(item, Problem)]
        define_all(self.settings.macros, self.state.table)
        chosen: list[Splicer] = []
        covered: set[Path] = set()
        for key, path in sorted(self.wanted.items(), key=lambda item: not self.is_main(item[1])):
            if key not in covered and (document := self.document(path)):
                chosen = [
                    each for each in chosen if not each.files <= document.files or each.main not in document.files
                ]
                chosen.append(document)
                covered |= document.files
        order = {key: k for k, key in enumerate(self.wanted)}
        chosen.sort(key=lambda each: min(order[key] for key in each.files if key in order))
        shown: set[Problem | tuple[str, int]] = set(self.problems)
        found = [with_prose(self.shown(each, shown)) for each in chosen]
        return [list(self.problems), *found] if self.problems else found

    def root(self, path: Path) -> Path:
        """The folder whose files a document may show."""
        folder = path.resolve().parent
        roots = [
            folder,
            folders.marked_root(folder) or folder,
            *(each for each in self.folders if folder.is_relative_to(each)),
        ]
        return min(roots, key=lambda root: len(root.parts))

    def text(self, path: Path) -> str:
        try:
            return self.shelf.source(path).text if path.suffix.lower() in LATEX and self.shelf.has(path) else ""
        except UsageError:
            return ""

    def is_main(self, path: Path) -> bool:
        text = self.text(path)
        return bool(_CLASS.search(text)) and "{subfiles}" not in "".join(re.findall(r"\\documentclass.*", text))

    def spliced(self, path: Path, state: State, root: Path) -> Splicer:
        splicer = Splicer(self.shelf, state.copy(), root)
        splicer.splice(path)
        return splicer

    def document(self, path: Path) -> Splicer | None:
        """The document that this file is a part of."""
        state, root = self.state, self.root(path)
        for main in self.candidates(path) if self.text(path) and not self.is_main(path) else ():
            if main.resolve() not in self.read:
                self.read[main.resolve()] = self.spliced(main, self.state, self.root(main))
            whole = self.read[main.resolve()]
            if any(each.trail[-1] == path.resolve() and not each.is_support for each in whole.passages):
                return whole
            if state is self.state and self.claims(main, path):
                state, root = whole.state, min(root, self.root(main), key=lambda each: len(each.parts))
        try:
            return self.spliced(path, state, root)
        except UsageError as error:
            self.refuse(path, str(error))
            return None

    def declared(self, path: Path) -> list[Path]:
        """The main file that this one names for its editor, or for the subfiles package."""
        names = [
            (found[1] or found[2]).strip('"').replace("\\", "/") for found in _MAGIC.finditer(self.text(path)[:2000])
        ]
        files = [folders.tidy(path.parent / (name + suffix)) for name in names for suffix in ("", ".tex")]
        above = {folder.resolve() for folder in folders.upward(path)}
        return [
            each for each in files if each.resolve().parent in above or folders.holds(self.root(path), each.resolve())
        ]

    def claims(self, main: Path, path: Path) -> bool:
        """Whether the file is a chapter that the main file leaves out for now."""
        mention = rf"^\s*%.*\{{([^{{}}]*/)?{re.escape(path.stem)}(\.tex)?\}}"
        return main in self.declared(path) or bool(re.search(mention, self.text(main), re.MULTILINE))

    def candidates(self, path: Path) -> list[Path]:
        for folder in folders.upward(path):
            if folder not in self.mains:
                files = [file for file in sorted(folder.glob("*.tex")) if file.resolve().parent == folder.resolve()]
                self.mains[folder] = [
                    each for each in files if self.is_main(each) and _INCLUDES.search(self.text(each))
                ]
        nearby = [main for folder in folders.upward(path) for main in self.mains[folder]]
        nearby.sort(key=lambda main: path.stem not in self.text(main))
        return [*filter(self.text, self.declared(path)), *nearby][:MAX_CANDIDATES]

    def shown(self, document: Splicer, seen: set[Problem | tuple[str, int]]) -> Iterator[Found]:
        """What is in the wanted files and in those that they include. A display or a problem is shown only once."""
        is_early = True  # what goes wrong in the main file before the first wanted one may cost it its macros
        for passage in document.passages:
            is_wanted = self.is_wanted(passage)
            is_early = is_early and not is_wanted
            is_setup = is_early and (len(passage.trail) == 1 or passage.is_support)
            fresh: set[Problem | tuple[str, int]] = set()
            for item in passage.found:
                key = item if isinstance(item, Problem) else _place(item)
                is_shown = (
                    (is_wanted or is_setup) if isinstance(item, Problem) else is_wanted and not passage.is_support
                )
                is_shown = is_shown or (isinstance(item, Heading) and not is_early)
                if is_shown and key not in seen:
                    yield item
                    if isinstance(key, Problem):
                        seen.add(key)
                    elif key is not None:
                        fresh.add(key)
            seen |= fresh

    def is_wanted(self, passage: Passage) -> bool:
        return any(file in self.wanted for file in passage.trail) and not self.settings.excludes(passage.trail[-1])


def _place(item: Found) -> tuple[str, int] | None:
    if isinstance(item, Formulas):
        return item.source.name, item.start
    return (item.source.name, item.offset) if isinstance(item, Directive) and item.verb in ("skip", "by") else None
