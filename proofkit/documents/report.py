"""Checking files and folders. One that cannot be read does not stop the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofkit.documents.checker import CheckedStep, Checker, Verdicts
from proofkit.documents.events import Event, Formulas, Problem
from proofkit.documents.lints import Lint
from proofkit.documents.project import documents
from proofkit.documents.scouts import Scouts
from proofkit.documents.settings import Settings
from proofkit.documents.splicing import Shelf
from proofkit.work import Desk


@dataclass
class Report:
    steps: list[CheckedStep] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    lints: list[Lint] = field(default_factory=list)
    displays: list[Formulas] = field(default_factory=list)


def check_paths(
    paths: Sequence[Path],
    preambles: Sequence[Path] = (),
    progress: Callable[[str], None] = lambda place: None,
    desk: Desk | None = None,
    shelf: Shelf | None = None,
) -> Report:
    """Check every displayed step. Raises UsageError only for a preamble, without which all else would be misread."""
    report = Report()
    settings = Settings.find(paths)
    found_documents = documents(paths, preambles, settings, shelf)
    for events, checker in zip(
        found_documents, _checked(found_documents, settings, progress, desk or Desk()), strict=True
    ):
        report.steps += checker.steps
        report.lints += checker.lints
        report.problems += checker.problems
        report.displays += [event for event in events if isinstance(event, Formulas)]
    skipped = [each for each in report.steps if each.is_skipped]
    report.lints = [lint for lint in dict.fromkeys(report.lints) if not any(_is_in(lint, step) for step in skipped)]
    return report


def _checked(
    found: Sequence[Sequence[Event]], settings: Settings, progress: Callable[[str], None], desk: Desk
) -> list[Checker]:
    verdicts: Verdicts = {}

    def read(number: int, pace: Callable[[], bool]) -> Checker:
        checker = Checker(found[number], settings.assume, desk, verdicts)
        checker.run(pace, lambda place: progress(f"[{scouts.done}/{scouts.total}] {place}"))
        return checker

    scouts = Scouts(found, read, desk)
    try:
        return [read(number, scouts.pace) for number in range(len(found))]
    finally:
        scouts.recall()


def _is_in(lint: Lint, checked: CheckedStep) -> bool:
    return lint.file == checked.file and checked.bare.start <= lint.start < checked.bare.end
