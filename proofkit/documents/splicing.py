"""Reading one document, with the files that it includes in their places."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from proofkit.documents import folders
from proofkit.documents.events import Formulas, Paragraph, Problem, Source
from proofkit.documents.folders import LATEX, MARKDOWN, SUPPORT
from proofkit.documents.readers import notebooks, packages
from proofkit.documents.readers.bodies import Lexed
from proofkit.documents.readers.headers import read_header, read_page
from proofkit.documents.readers.latex import LatexReader
from proofkit.documents.readers.markdown import MarkdownReader
from proofkit.documents.readers.prose import Found
from proofkit.documents.readers.state import Include, State
from proofkit.errors import UsageError
from proofkit.files import MAX_BYTES, read_text, within

MAX_NESTING = 20
MAX_REREAD = 2_000_000  # characters in files that one document has read before, so that doubling stops early

_SUFFIXES = {"package": ".sty", "class": ".cls"}
_PICTURES = (".tikz", ".pgf", ".pdf_tex", ".pdf_t", ".eps_tex", ".pstex_t", ".bbl", ".svg")
_PAGES = ("_includes/*.html", "_layouts/*.html")
_SITE_SETTINGS = ("_config.yml", "_quarto.yml", "myst.yml", "_metadata.yml")


@dataclass
class Shelf:
    """The files that have been opened, each under the name by which it was first met."""

    names: dict[Path, str] = field(default_factory=dict)
    buffers: Mapping[Path, str] = field(default_factory=dict)  # by real path: what an editor holds, saved or not
    _sources: dict[Path, Source] = field(default_factory=dict)
    _lexed: dict[str, Lexed] = field(default_factory=dict)

    def source(self, path: Path) -> Source:
        key = path.resolve()
        if key not in self._sources:
            limit = notebooks.MAX_BYTES if path.suffix.lower() == ".ipynb" else MAX_BYTES
            text = within(path, self.buffers[key], limit) if key in self.buffers else read_text(path, limit)
            self._sources[key] = Source(self.names.get(key, str(path)), text)
        return self._sources[key]

    def has(self, path: Path) -> bool:
        """Not a pipe, which would be waited for."""
        return os.path.isfile(path) or path.resolve() in self.buffers

    @property
    def files(self) -> set[Path]:
        return set(self._sources)

    def lexed(self, source: Source, is_shared: bool) -> Lexed:
        """Only files that others may include too are kept, since tokens take much room."""
        found = self._lexed.get(source.name) or Lexed.of(source)
        if is_shared and len(source.text) < 100_000:
            self._lexed[source.name] = found
        return found


@dataclass(frozen=True)
class Passage:
    """A stretch of one file. `trail` leads from the main file to it, in real paths."""

    trail: tuple[Path, ...]
    found: list[Found]
    is_support: bool  # it is read for its macros, and is not to be shown


class Splicer:
    """`root` is the folder whose files may be shown."""

    def __init__(self, shelf: Shelf, state: State, root: Path) -> None:
        self.passages: list[Passage] = []
        self.files: set[Path] = set()
        self.state = state
        self._shelf = shelf
        self._root = root
        self._open: list[Path] = []  # as they were named
        self._trail: tuple[Path, ...] = ()
        self._is_support = False
        self._reread = 0

    def splice(self, path: Path, is_support: bool = False) -> None:
        """Raises UsageError if this file itself cannot be read."""
        source = self._shelf.source(path)
        outer = self._trail, self._is_support
        self._open.append(path)
        self._trail, self._is_support = (*self._trail, path.resolve()), self._is_support or is_support
        self._reread += max(len(source.text), 1000) if path.resolve() in self.files else 0
        self.files.add(path.resolve())
        passage = None
        try:
            for item in self._found(path, source):
                if passage is None or passage is not self.passages[-1]:
                    self.passages.append(passage := Passage(self._trail, [], self._is_support))
                passage.found.append(item)
        finally:
            self._open.pop()
            self._trail, self._is_support = outer

    def _found(self, path: Path, source: Source) -> Iterator[Found]:
        suffix = path.suffix.lower()
        if suffix in (".yml", ".yaml"):
            yield from read_header(source, source.text, self.state.table, self)
        elif suffix == ".html":
            read_page(source.text, self.state.table)
        elif suffix not in MARKDOWN and not self._is_pasted(source):
            yield from LatexReader(self._shelf.lexed(source, len(self._open) > 1), self.state, self)
        else:
            if len(self._open) == 1:
                packages.load(packages.MARKDOWN, self.state.table)
                self._site_settings(path)
            whole = [(source.text, range(len(source.text) + 1))]
            for text, offsets in notebooks.cells(source) if suffix == ".ipynb" else whole:
                yield from MarkdownReader(source, self.state, self, text, offsets)
                yield Paragraph()

    def _is_pasted(self, source: Source) -> bool:
        """Whether this is Markdown under another suffix, as a file of macros for Quarto often is."""
        is_inside = len(self._open) > 1 and self._open[0].suffix.lower() in MARKDOWN
        return is_inside and re.search(r"^ *(\$|:::|\\[\[(])", source.text, re.MULTILINE) is not None

    def _site_settings(self, path: Path) -> None:
        for folder in reversed(list(folders.upward(path))):
            pages = (
                sorted(page for name in _PAGES for page in folder.glob(name))
                if os.path.isfile(folder / "_config.yml")
                else []
            )
            for file in (*pages, *(folder / name for name in _SITE_SETTINGS)):
                if os.path.isfile(file) and file.resolve().is_relative_to(folder.resolve()):
                    self._root = min(self._root, folder.resolve(), key=lambda root: len(root.parts))
                    self._attempt(file, is_support=True)

    def _attempt(self, path: Path, is_support: bool) -> None:
        try:
            self.splice(path, is_support)
        except UsageError as error:
            if path.resolve() not in self._shelf.names:  # or else it is refused in its own right
                reason = re.sub(rf"^{re.escape(str(path))}(:\d+)?: ", "", str(error))
                line = "".join(re.findall(rf"^{re.escape(str(path))}:(\d+)", str(error))) or 1
                self.passages.append(Passage(self._trail, [Problem(str(path), int(line), f"not read: {reason}")], True))

    def _locate(self, include: Include) -> Path | None:
        """As TeX does, beside the main file first; then beside the files on the way here, and at the top."""
        name = include.name.replace("\\", "/")
        suffix = _SUFFIXES.get(include.kind, ".tex")
        is_latex = self._open[-1].suffix.lower() not in (*MARKDOWN, ".yml")
        places = [file.parent for file in (*self._open[:is_latex], *reversed(self._open))]
        if include.kind not in _SUFFIXES:
            places += [each for folder in folders.upward(self._open[0]) for each in (folder, folder / "_includes")]
        names = [name + suffix, name] if include.kind not in _SUFFIXES else [name + suffix]
        tried = (place / (each if is_latex else each.lstrip("/")) for place in places for each in names)
        return next((folders.tidy(path) for path in tried if os.path.isfile(path)), None)

    @property
    def main(self) -> Path:
        return self.passages[0].trail[0]

    def exists(self, include: Include) -> bool:
        return include.name.endswith(SUPPORT) or self._locate(include) is not None

    def read(self, include: Include) -> Iterator[Found]:
        """What the file holds goes to `passages`, so all that comes back is trouble."""
        path = self._locate(include)
        is_installed = path is None and include.kind in _SUFFIXES and "/" not in include.name
        if is_installed or (packages.is_standard(include.name) and (path is None or include.kind in _SUFFIXES)):
            packages.load(include.name, self.state.table)
        elif trouble := self._include(include, path):
            line = include.source.line(include.offset)
            yield Problem(include.source.name, line, f"`{include.name}` is not read, since {trouble}")

    def _include(self, include: Include, path: Path | None) -> str:
        if path is None:
            is_needed = include.kind != "optional" and Path(include.name).suffix.lower() not in _PICTURES
            is_given = Path(include.name).stem in self.state.preambles
            return "there is no such file; check its name and folder" if is_needed and not is_given else ""
        file, is_package = path.resolve(), include.kind in _SUFFIXES
        if path.suffix.lower() in _PICTURES or (is_package and file in self.files):
            return ""
        is_inside = folders.holds(self._root, file)
        working = folders.working_root(self._trail[0])
        is_near = working and folders.holds(working, file) and file.suffix.lower() in LATEX + SUPPORT
        if not is_inside and not is_near:
            return "it is outside the project; if it is yours, put a proofkit.toml in a folder that holds both"
        if file in self._trail:
            return "that would go round in a circle; remove one of the includes"
        if len(self._trail) >= MAX_NESTING:
            return f"files are included more than {MAX_NESTING} deep"
        if self._reread > MAX_REREAD and file in self.files:
            return "the same files are included too many times"
        count = len(self.passages)
        self._attempt(path, is_package or include.kind == "header" or not is_inside)
        hides = not is_inside and any(
            isinstance(item, Formulas) for each in self.passages[count:] for item in each.found
        )
        return (
            "it is outside the project, and so gives only its macros; name it too" if hides and not is_package else ""
        )
