"""One open file as it was last checked, with the unsaved text of every open file in the place of the disk's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from proofkit.cli.findings import Finding, add_repairs, findings
from proofkit.documents import Problem, Report, check_paths
from proofkit.documents.baseline import Baseline
from proofkit.documents.events import Source
from proofkit.documents.settings import Settings
from proofkit.documents.splicing import Shelf
from proofkit.errors import UsageError
from proofkit.work import Desk


@dataclass(frozen=True)
class View:
    source: Source
    report: Report
    found: list[Finding]  # in this file, or about a file without which it was not checked in full
    strict: bool = False

    @staticmethod
    def of(path: Path, buffers: Mapping[Path, str], desk: Desk, progress: Callable[[str], None]) -> View:
        source = Source(str(path), buffers[path.resolve()])
        try:
            settings = Settings.find([path])
            report = check_paths([path], (), progress, desk, Shelf(buffers=buffers))
            found = findings(report, Baseline.read(settings.baseline) if settings.baseline else None)
        except UsageError as error:
            return View(source, Report(), [Finding(Problem(source.name, 0, str(error), is_fatal=True), "fatal")])
        own = [each for each in found if each.subject.file == source.name or isinstance(each.subject, Problem)]
        return View(source, report, own, settings.strict)

    @property
    def refuted(self) -> list[Finding]:
        return [each for each in self.found if each.kind == "refuted" and not each.is_baselined]

    def repair(self, desk: Desk, progress: Callable[[str], None]) -> View:
        add_repairs(self.refuted, self.report, desk, progress)
        return self
