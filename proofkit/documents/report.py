"""Checking files and folders. One that cannot be read does not stop the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofkit.documents.checker import CheckedStep, Checker
from proofkit.documents.events import Formulas, Problem
from proofkit.documents.lints import Lint, lints
from proofkit.documents.project import documents
from proofkit.documents.settings import Settings


@dataclass
class Report:
    steps: list[CheckedStep] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    lints: list[Lint] = field(default_factory=list)
    displays: list[Formulas] = field(default_factory=list)


def check_paths(
    paths: Sequence[Path], preambles: Sequence[Path] = (), progress: Callable[[str], None] = lambda place: None
) -> Report:
    """Check every displayed step. Raises UsageError only for a preamble, without which all else would be misread."""
    report = Report()
    settings = Settings.find(paths)
    for events in documents(paths, preambles, settings):
        checker = Checker(events, settings.assume, progress)
        checker.run()
        report.steps += checker.steps
        report.problems += checker.problems
        report.displays += [event for event in events if isinstance(event, Formulas)]
    skipped = [each for each in report.steps if each.is_skipped]
    found = dict.fromkeys(lint for display in report.displays for lint in lints(display))
    report.lints = [lint for lint in found if not any(_is_in(lint, step) for step in skipped)]
    return report


def _is_in(lint: Lint, checked: CheckedStep) -> bool:
    return lint.file == checked.file and checked.step.start <= lint.start < checked.step.end
