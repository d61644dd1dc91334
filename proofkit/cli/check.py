"""The `check` command, from its options to its exit status."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofkit.cli import coverage, diagnostics
from proofkit.cli.excerpts import printable
from proofkit.cli.findings import Finding, add_repairs, findings
from proofkit.cli.reports import count, tally
from proofkit.cli.terminal import print_json, progress, say, warn
from proofkit.documents import CheckedStep, Problem, Report, check_paths, fixes, patches
from proofkit.documents.baseline import NAME, Baseline, Entry
from proofkit.documents.fixes import Fix
from proofkit.documents.settings import Settings
from proofkit.documents.splicing import Shelf
from proofkit.work import Desk

_MOST_STALE = 5  # that are listed


@dataclass(frozen=True)
class Options:
    paths: Sequence[Path]
    preambles: Sequence[Path]
    strict: bool | None  # None leaves it to the settings, and so does `baseline`
    baseline: Path | None
    verbose: bool
    output: str  # "text", "github" or "json"


class Check:
    def __init__(self, options: Options, desk: Desk) -> None:
        settings = Settings.find(options.paths)
        self._options, self._desk = options, desk
        self._strict = settings.strict if options.strict is None else options.strict
        self._baseline = options.baseline or settings.baseline
        self.files = {
            file.resolve() for file in (settings.file, self._baseline) if file and file.exists()
        }  # so far read
        self._report = Report()
        self._found: list[Finding] = []
        self._stale: list[Entry] = []

    def report(self, fix: bool) -> int:
        self._run(repair_all=fix)
        done = fixes.certain_fixes(self._report) if fix else []
        if done:
            patches.apply(_patches(done))
            self._run(repair_all=False)  # what is reported is the state in which the files are left
        if self._options.output == "json":
            self._print_json(done)
        else:
            say(*(printable(f"{each.step.file}:{each.step.line}: fixed: {each.repair.change}") for each in done))
            say(*self._finding_lines(), *coverage.summary_lines(self._report.steps), *self._notes())
            say(tally([step.result.verdict for step in self._report.steps], "step"))
        return self._finish()

    def diff(self) -> int:
        self._run(repair_all=True)
        found = fixes.certain_fixes(self._report)
        # As bytes, since a patch must hold the file's own line ends.
        sys.stdout.buffer.write("".join(patch.diff() for patch in _patches(found)).encode("utf-8", "surrogateescape"))
        refuted = sum(finding.kind == "refuted" for finding in self._found)
        warn(f"{count(len(found), 'repair')} would be applied, of {count(refuted, 'refuted step')}")
        return self._finish()

    def write_baseline(self) -> int:
        path = self._baseline or Path(NAME)
        baseline = Baseline.read(path) if os.path.lexists(path) else Baseline(path)  # never overwrite another file
        self._check(None)
        if any(finding.kind == "fatal" for finding in self._found):
            status = self._finish()
            warn(f"proofkit: error: {path} was not written, since a file was not read")
            return status
        entries = [finding.entry(baseline) for finding in self._found if finding.is_notable(self._strict)]
        number = baseline.write(entries, self._checked())
        advice = f"; use it with `--baseline {path}`, or `baseline` in proofkit.toml" if not self._baseline else ""
        say(f"wrote {path} with {count(number, 'finding')}{advice}")
        return 0

    def _check(self, baseline: Baseline | None) -> None:
        with progress("checking") as show:
            self._report = check_paths(self._options.paths, self._options.preambles, show, self._desk, shelf := Shelf())
        self.files |= shelf.files
        self._found = findings(self._report, baseline)

    def _run(self, repair_all: bool) -> None:
        baseline = Baseline.read(self._baseline) if self._baseline else None
        self._check(baseline)
        self._stale = baseline.stale(self._checked()) if baseline else []
        with progress("repairing") as show:
            wanted = [each for each in self._found if repair_all or not each.is_baselined]
            add_repairs(wanted, self._report, self._desk, show)

    def _checked(self) -> list[Path]:
        return [*self._options.paths, *{Path(display.source.name) for display in self._report.displays}]

    def _finding_lines(self) -> Iterator[str]:
        for finding in self._found:
            if self._options.verbose or finding.is_notable(self._strict):
                if self._options.output == "github":
                    yield diagnostics.annotation(finding, self._strict)
                elif not isinstance(finding.subject, Problem):
                    lines = list(diagnostics.text_lines(finding.subject, self._report))
                    yield from lines + [""] * (len(lines) > 1)

    def _notes(self) -> Iterator[str]:
        """What the counts of verdicts leave out."""
        new = [finding.subject for finding in self._found if not finding.is_baselined]
        numbers = Counter({
            "question": sum(isinstance(each, CheckedStep) and each.result.is_question for each in new),
            "warning": sum(not isinstance(each, CheckedStep) and not getattr(each, "is_fatal", 0) for each in new),
            "unreadable file": sum(finding.kind == "fatal" for finding in self._found),
        })  # fmt: skip
        notes = [count(number, noun) for noun, number in numbers.items() if number]
        if accepted := len(self._found) - len(new):
            notes.append(f"{count(accepted, 'finding')} in the baseline")
        if fixable := fixes.certain_fixes(self._report):
            notes.append(f"`--fix` would apply {count(len(fixable), 'repair')}")
        if notes:
            yield "; ".join(notes)

    def _print_json(self, done: Sequence[Fix]) -> None:
        print_json({
            **diagnostics.records(self._found, self._report),
            "summary": coverage.summary_record(self._report.steps),
            "fixed": [{"file": fix.step.file, "line": fix.step.line, "change": fix.repair.change} for fix in done],
            "stale": [entry._asdict() for entry in self._stale],
        })  # fmt: skip

    def _finish(self) -> int:
        problems = [each.subject for each in self._found if not each.is_baselined]
        warn(*(printable(diagnostics.problem_line(each)) for each in problems if isinstance(each, Problem)))
        if self._stale:
            stale = f"{len(self._stale)} stale {'entry' if len(self._stale) == 1 else 'entries'}"
            warn(f"{self._baseline}: note: {stale}, no longer found; `--write-baseline` removes them")
            warn(*(printable(f"  {e.file}: {e.kind}: {e.text[:100]}") for e in self._stale[:_MOST_STALE]))
        if any(finding.kind == "fatal" for finding in self._found):
            return 2
        return int(any(finding.fails(self._strict) for finding in self._found))


def _patches(found: Sequence[Fix]) -> list[patches.Patch]:
    return [patches.Patch.of(source, edits) for source, edits in fixes.by_source(found).items()]
