"""The findings of `check`: for people, for GitHub, and as JSON."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from proofkit.cli import reports
from proofkit.cli.excerpts import excerpt, printable, shown
from proofkit.cli.findings import Finding
from proofkit.cli.reports import Record
from proofkit.cli.terminal import coloured
from proofkit.documents import CheckedStep, Problem, Report, fixes
from proofkit.documents.lints import Lint
from proofkit.repairs import essential
from proofkit.results import Result, Verdict


def headline(result: Result) -> tuple[str, str]:
    if result.is_question and not result.conditions:
        return "question", f"{result.reason}; is that meant?"
    if result.is_question:
        conditions = " and ".join(f"${each}$" for each in result.conditions)
        return "question", f"this holds if {conditions}; is that assumed?"
    return result.verdict, result.reason


def facts(checked: CheckedStep) -> Iterator[str]:
    result = checked.result
    if result.counterexample and checked.premises:
        result = replace(result, counterexample=essential(checked.premises, checked.text, result.counterexample))
    return (line for line in reports.details(result, "") if not (result.is_question and line.startswith("holds if")))


def text_lines(subject: CheckedStep | Lint, report: Report) -> Iterator[str]:
    place = printable(f"{subject.file}:{subject.line}:{subject.column}")
    if isinstance(subject, Lint):
        yield f"{place}: {coloured('warning')}: {printable(subject.message)} [{subject.rule}]"
        yield from excerpt(subject.source, [], (subject.start, subject.end))
        return
    label, message = headline(subject.result)
    yield f"{place}: {coloured(label)}" + (message and f": {printable(message)}")
    step = subject.step
    if subject.result.is_question or subject.result.verdict in (Verdict.REFUTED, Verdict.CONDITIONAL, Verdict.TESTED):
        spans = [(token.offset, token.end) for token in (*step.left_tokens, *step.right_tokens) if token.text.strip()]
        yield from excerpt(subject.source, spans, (step.offset, _relation_end(subject)))
    is_previewed = False
    for line in facts(subject):
        yield f"  {printable(line)}"
        if line.startswith("repair") and not is_previewed:
            is_previewed = True
            yield from _preview(subject, report)


def _relation_end(checked: CheckedStep) -> int:
    written = checked.source.escaped(checked.step.relation)
    return checked.step.offset + (len(written) if checked.source.text.startswith(written, checked.step.offset) else 1)


def _preview(checked: CheckedStep, report: Report) -> Iterator[str]:
    fix = fixes.located(report, checked, checked.result.repairs[0])
    for number, text, column in fixes.preview(fix) if fix else ():
        yield f"  {number} + {shown(text, column)[0]}"


def problem_line(problem: Problem) -> str:
    place = f"{problem.file}:{problem.line}: " if problem.line else ""
    return f"proofkit: error: {problem.message}" if problem.is_fatal else f"{place}warning: {problem.message}"


def annotation(finding: Finding, strict: bool) -> str:
    """A workflow command of GitHub Actions."""
    subject = finding.subject
    place: dict[str, object] = {"file": Path(os.path.relpath(subject.file)).as_posix()}
    if isinstance(subject, CheckedStep):
        title, message = headline(subject.result)
        message = "\n".join(filter(None, [message, subject.text, *facts(subject)]))
    else:
        title, message = finding.kind, subject.message
    place |= {"line": subject.line} if subject.line else {}
    place |= {} if isinstance(subject, Problem) else {"col": subject.column}
    level = "error" if finding.fails(strict) else "warning" if finding.is_notable(strict) else "notice"
    return command(level, message, **place, title=f"proofkit {title}")


def command(level: str, message: str, **properties: object) -> str:
    def escaped(text: object, special: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in special else printable(c) for c in str(text))

    listed = ",".join(name + "=" + escaped(value, "%\r\n:,") for name, value in properties.items())
    return f"::{level} {listed}::" + escaped(message, "%\r\n")


def records(found: Sequence[Finding], report: Report) -> Record:
    baselined = {id(finding.subject) for finding in found if finding.is_baselined}
    return {
        "steps": [{**_step_record(step), "baselined": id(step) in baselined} for step in report.steps],
        "lints": [{**_lint_record(lint), "baselined": id(lint) in baselined} for lint in report.lints],
        "problems": [{**vars(problem), "baselined": id(problem) in baselined} for problem in report.problems],
    }


def _place(subject: CheckedStep | Lint) -> Record:
    return {"file": subject.file, "line": subject.line, "column": subject.column, "text": subject.text}


def _step_record(step: CheckedStep) -> Record:
    return {
        **_place(step),
        "skipped": step.is_skipped,
        "question": step.result.is_question,
        **reports.step_record(step.result),
    }


def _lint_record(lint: Lint) -> Record:
    return {**_place(lint), "rule": lint.rule, "message": lint.message}
