"""Checking files and folders. One that cannot be read does not stop the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofkit.documents.checker import CheckedStep, Checker
from proofkit.documents.events import Event, Include, Problem, Source
from proofkit.documents.latex import LatexReader, Preamble
from proofkit.errors import UsageError
from proofkit.files import read_text
from proofkit.notation import Macros

_LATEX = (".tex", ".ltx", ".latex")
_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")


@dataclass
class Report:
    steps: list[CheckedStep] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def check_paths(
    paths: Sequence[Path], preambles: Sequence[Path] = (), progress: Callable[[str], None] = lambda place: None
) -> Report:
    """Check every displayed step. Raises UsageError only for a preamble, without which all else would be misread."""
    report = Report()
    preamble = Preamble(Macros())
    for path in preambles:
        reader = LatexReader(Source(str(path), read_text(path)), preamble)
        report.problems += [event for event in reader if isinstance(event, Problem)]
        preamble = reader.preamble
    files = {file.resolve(): file for path in paths for file in _files(path, report)}.values()
    given = {file.stem for file in (*files, *preambles)}
    for file in files:
        try:
            source = _source(file)
        except UsageError as error:
            report.problems.append(Problem(str(file), 0, str(error), is_fatal=True))
            continue
        checker = Checker(source, progress)
        checker.run(_without_includes(LatexReader(source, preamble), source, given))
        report.steps += checker.steps
        report.problems += checker.problems
    return report


def _files(path: Path, report: Report) -> list[Path]:
    if not path.is_dir():
        return [path]
    visible = [file for file in path.rglob("*") if not any(part[0] == "." for part in file.relative_to(path).parts)]
    files = sorted(file for file in visible if file.suffix.lower() in _LATEX and not file.is_dir())
    markdown = sum(file.suffix.lower() in _MARKDOWN for file in visible)
    if markdown or not files:
        message = f"Markdown is not read yet ({markdown} left out)" if markdown else "it holds no .tex file"
        report.problems.append(Problem(str(path), 0, f"{path}: {message}", is_fatal=not files))
    return files


def _source(file: Path) -> Source:
    suffix = file.suffix.lower()
    if file.exists() and suffix in _MARKDOWN:
        raise UsageError(f"{file}: Markdown is not read yet; `check` reads LaTeX files")
    if file.exists() and suffix not in _LATEX:
        remedy = {".py": "use `proofkit verify`", ".sty": "pass it with --preamble"}.get(
            suffix, "name it .tex if it is one"
        )
        raise UsageError(f"{file}: `check` reads LaTeX documents; {remedy}")
    return Source(str(file), read_text(file))


def _without_includes(reader: LatexReader, source: Source, given: set[str]) -> Iterator[Event]:
    for event in reader:
        if not isinstance(event, Include):
            yield event
        elif Path(event.name).stem not in given:
            message = f"the included file `{event.name}` is not read; name it too, with --preamble if it holds macros"
            yield Problem(source.name, source.line(event.offset), message)
