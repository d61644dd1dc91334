"""Checking files and folders. One that cannot be read does not stop the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofkit.documents.checker import CheckedStep, Checker
from proofkit.documents.events import Problem
from proofkit.documents.project import documents
from proofkit.documents.settings import Settings


@dataclass
class Report:
    steps: list[CheckedStep] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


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
    return report
