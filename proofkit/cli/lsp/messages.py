"""The findings in one file as diagnostics, hovers and quick fixes."""

from collections.abc import Iterator

from lsprotocol import types
from pygls.workspace import PositionCodec

from proofkit.cli import diagnostics
from proofkit.cli.findings import Finding
from proofkit.cli.lsp.views import View
from proofkit.documents import CheckedStep, Problem, fixes
from proofkit.documents.lints import Lint

_Severity = types.DiagnosticSeverity


class Messages:
    def __init__(self, uri: str, view: View, codec: PositionCodec) -> None:
        self.view = view
        self._uri, self._source, self._codec = uri, view.source, codec
        self._shown = [(each, self._diagnostic(each)) for each in view.found if each.is_notable(view.strict)]
        self.diagnostics = [diagnostic for _, diagnostic in self._shown]

    def hover(self, position: types.Position) -> types.Hover | None:
        """A side that two steps share belongs to the step that ends in it."""
        at = self._offset(position)
        steps = (each.subject for each in self.view.found if isinstance(each.subject, CheckedStep))
        step = next((each for each in steps if each.bare.start <= at < each.bare.end), None)
        if step is None:
            return None
        label, message = diagnostics.headline(step.result)
        lines = [f"{label}: {message}" if message else label, step.result.statement or step.text]
        lines += diagnostics.facts(step)
        lines += [f"uses: {', '.join(step.result.uses)}"] if step.result.uses else []
        lines += [f"regularity: {sentence}" for sentence in step.result.regularity]
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, "\n".join(lines)), self._step_range(step))

    def actions(self, selection: types.Range) -> Iterator[types.CodeAction]:
        for finding, diagnostic in self._shown:
            step, lines = finding.subject, diagnostic.range
            is_touched = lines.start.line <= selection.end.line and selection.start.line <= lines.end.line
            if is_touched and isinstance(step, CheckedStep):
                located = (fixes.located(self.view.report, step, repair) for repair in step.result.repairs)
                yield from (self._action(fix, diagnostic) for fix in located if fix)

    def _action(self, fix: fixes.Fix, diagnostic: types.Diagnostic) -> types.CodeAction:
        edits = [types.TextEdit(self._range(edit.start, edit.end), edit.text) for edit in fix.edits]
        where = " and ".join(f"${each}$" for each in fix.repair.assume)
        return types.CodeAction(
            title=fix.repair.change[0].upper() + fix.repair.change[1:] + (where and f" (it then holds where {where})"),
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[diagnostic],
            is_preferred=fix.repair.is_certain,
            edit=types.WorkspaceEdit({self._uri: edits}),
        )

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        subject = finding.subject
        severity = _Severity.Error if finding.kind in ("refuted", "fatal") else _Severity.Warning
        if isinstance(subject, CheckedStep):
            code, message = diagnostics.headline(subject.result)
            span, message = self._step_range(subject), "\n".join([message or code, *diagnostics.facts(subject)])
        elif isinstance(subject, Lint):
            span, code, message = self._range(subject.start, subject.end), subject.rule, subject.message
        else:
            span, code, message = self._problem_range(subject), finding.kind, subject.message
            is_elsewhere = subject.file != self._source.name and not subject.is_fatal
            message = f"{subject.file}:{subject.line}: {message}" if is_elsewhere else message
        return types.Diagnostic(span, message, severity, str(code), source="proofkit")

    def _step_range(self, step: CheckedStep) -> types.Range:
        """The left side is included where it is on the relation's line."""
        start = step.bare.start if self._source.line(step.bare.start) == step.line else step.offset
        return self._range(start, step.bare.end)

    def _problem_range(self, problem: Problem) -> types.Range:
        start = self._source.start_of(problem.line if problem.file == self._source.name else 1)
        return self._range(start, start + len(self._source.line_text(start)))

    def _range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line = self._source.line(offset)
        before = self._source.text[self._source.start_of(line) : offset]
        return types.Position(line - 1, self._codec.client_num_units(before))

    def _offset(self, position: types.Position) -> int:
        start = self._source.start_of(position.line + 1)
        on_its_line = types.Position(0, position.character)
        return start + self._codec.position_from_client_units([self._source.line_text(start)], on_its_line).character
