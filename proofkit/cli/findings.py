"""What `check` has to say about a report: which steps, lints and warnings are shown, and which of them fail."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from proofkit.documents import CheckedStep, Problem, Report, fixes
from proofkit.documents.baseline import Baseline, Entry
from proofkit.documents.lints import Lint
from proofkit.results import Verdict
from proofkit.work import Desk

Subject = CheckedStep | Lint | Problem


@dataclass
class Finding:
    subject: Subject
    kind: str  # one of `baseline.KINDS`; "fatal" for a file that was not read; empty for a step that needs nothing
    is_baselined: bool = False

    def entry(self, baseline: Baseline) -> Entry:
        subject = self.subject
        if isinstance(subject, Problem):  # its message may name a line, or the file as it was given
            text = "".join(c for c in subject.message.replace(subject.file, "") if not c.isdigit())
            return baseline.entry(subject.file, self.kind, text)
        return baseline.entry(subject.file, self.kind, subject.text)

    def fails(self, strict: bool) -> bool:
        return not self.is_baselined and (self.kind in ("refuted", "fatal") or (strict and bool(self.kind)))

    def is_notable(self, strict: bool) -> bool:
        """Most steps of real notes are not proved, and to list them all would hide the few slips."""
        is_question = isinstance(self.subject, CheckedStep) and self.subject.result.is_question
        return not self.is_baselined and bool(self.kind) and (strict or self.kind != "unproved" or is_question)


def findings(report: Report, baseline: Baseline | None) -> list[Finding]:
    """In the order of the files, and of the lines in each."""
    found = list(_findings(report))
    for finding in found:
        if baseline and finding.kind not in ("", "fatal"):
            finding.is_baselined = baseline.accepts(finding.entry(baseline))
    files = {name: rank for rank, name in enumerate(dict.fromkeys(each.subject.file for each in found))}
    return sorted(found, key=lambda each: (files[each.subject.file], each.subject.line))


def add_repairs(found: Sequence[Finding], report: Report, desk: Desk, progress: Callable[[str], None]) -> None:
    """To each refuted step, here and in the report."""

    def repair(finding: Finding) -> None:
        if isinstance(step := finding.subject, CheckedStep):
            progress(f"{step.file}:{step.line}")
            finding.subject = fixes.diagnose(report, step, desk)

    list(desk.map(repair, [finding for finding in found if finding.kind == "refuted"]))


def _findings(report: Report) -> Iterator[Finding]:
    for step in report.steps:
        verdict = step.result.verdict
        is_fine = step.is_skipped or verdict is Verdict.PROVED
        yield Finding(step, "" if is_fine else "refuted" if verdict is Verdict.REFUTED else "unproved")
    yield from (Finding(lint, lint.rule) for lint in report.lints)
    yield from (Finding(problem, "fatal" if problem.is_fatal else "warning") for problem in report.problems)
