"""Repairs for the refuted steps of a document, and the changes to its files that carry them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from proofkit.documents.chains import Step
from proofkit.documents.checker import CheckedStep
from proofkit.documents.events import Formulas, Source
from proofkit.documents.lints import parsed
from proofkit.documents.places import Spelling
from proofkit.documents.questions import Diagnosis
from proofkit.documents.report import Report
from proofkit.notation import Token
from proofkit.notation.pending import lex
from proofkit.repairs.writing import applied, spaced
from proofkit.results import Edit, Repair
from proofkit.work import Desk

_MOST_TRIES = 16


@dataclass(frozen=True)
class Fix:
    """A repair as edits of the file's text."""

    step: CheckedStep
    repair: Repair
    edits: tuple[Edit, ...]
    touched: frozenset[int]  # the offsets of the steps whose sides it changes


def diagnose(report: Report, checked: CheckedStep, desk: Desk) -> CheckedStep:
    """Put in the place of a refuted step one that has its repairs and the subterm at fault, and return that."""
    if (grounds := checked.grounds) is None:
        return checked
    at = next(k for k, each in enumerate(report.steps) if each is checked)
    beside = tuple((s.grounds or grounds, rest, is_after) for s, rest, is_after in _neighbours(report.steps, at))
    bare = replace(checked.result, reason="", context=())  # these hold line numbers, on which no repair depends
    found = desk.ask(Diagnosis(checked.text, grounds, bare, beside))
    result = replace(found, reason=checked.result.reason + found.reason, context=checked.result.context)
    report.steps[at] = replace(checked, result=result)
    return report.steps[at]


def _neighbours(steps: Sequence[CheckedStep], at: int) -> Iterator[tuple[CheckedStep, str, bool]]:
    if at and _goes_on(before := steps[at - 1], steps[at]):
        yield before, f"{before.step.left} {before.step.relation}", False
    while at + 1 < len(steps) and _goes_on(steps[at], after := steps[at + 1]):
        yield after, f" {after.step.relation} {after.step.right}", True
        at += 1


def _goes_on(first: CheckedStep, second: CheckedStep) -> bool:
    shares = second.step.left_tokens in ((), first.step.right_tokens)
    return first.source is second.source and first.step.right == second.step.left and shares


def located(report: Report, checked: CheckedStep, repair: Repair) -> Fix | None:
    """None unless the file, so edited, says just what was proved: as when a macro would have to change."""
    step, source = checked.step, checked.source
    display = next((d for d in report.displays if d.source is source and d.start <= step.offset < d.end), None)
    if display is None or not repair.edits or repair.edits[-1].end > len(step.text) or not step.left_tokens:
        return None
    tokens, before = parsed(display, display.tokens)
    relation = [token for token in tokens if token.offset == step.offset and token.text == step.relation][:1]
    spelling = Spelling(step.text, [*step.left_tokens, *relation, *step.right_tokens])
    options = ([e for e in spelling.in_file(edit) if _is_plain(display, e)] for edit in repair.edits)
    for edits in islice(product(*options), _MOST_TRIES):
        after = parsed(display, tuple(_edited(display.tokens, edits)))[1]
        if touched := _touched(before, after, step, repair.claim):
            return Fix(checked, repair, tuple(_written(source, edit) for edit in edits), touched)
    return None


def _is_plain(display: Formulas, edit: Edit) -> bool:
    """Whether it cuts no token, and removes no comment, line break or alignment."""
    removed = display.source.text[edit.start : edit.end]
    inside = [token for token in display.tokens if token.offset < edit.end and edit.start < token.end]
    is_cut = any(token.depth or token.offset < edit.start or edit.end < token.end for token in inside)
    is_covered = sum(token.end - token.offset for token in inside) == len(removed)
    is_layout = any(token.text in ("&", r"\\") for token in inside) or "\n" in removed or "%" in removed
    return is_covered and not is_cut and not is_layout


def _edited(tokens: Sequence[Token], edits: Sequence[Edit]) -> list[Token]:
    result = list(tokens)
    for edit in reversed(edits):
        kept = [token for token in result if token.end <= edit.start]
        new = [Token(token.text, edit.start, 0, edit.end) for token in lex(edit.text)]
        result = [*kept, *new, *(token for token in result[len(kept) :] if token.offset >= edit.end)]
    return result


def _written(source: Source, edit: Edit) -> Edit:
    edit = spaced(source.text, edit)
    return replace(edit, text=source.escaped(edit.text))


def _touched(before: list[Step], after: list[Step], step: Step, claim: str) -> frozenset[int]:
    """The steps that have changed, if this one now says `claim` and only the sides that it shares are new."""

    def bare(text: str) -> str:
        return "".join(text.split())

    if len(before) != len(after):
        return frozenset()
    changed = [(old, new) for old, new in zip(before, after, strict=True) if bare(old.text) != bare(new.text)]
    for old, new in changed:
        place = old.index - step.index if old.chain == step.chain else None
        kept = {-1: (old.left + old.relation, new.left + new.relation), 0: (claim, new.text)}
        kept[1] = old.relation + old.right, new.relation + new.right
        if place not in kept or bare(kept[place][0]) != bare(kept[place][1]):
            return frozenset()
    offsets = frozenset(old.offset for old, _ in changed)
    return offsets if step.offset in offsets else frozenset()


def certain_fixes(report: Report) -> list[Fix]:
    """The repairs that may be applied unasked. No two of them change the same step."""
    fixes: list[Fix] = []
    for checked in report.steps:
        repairs = [repair for repair in checked.result.repairs if repair.is_certain]
        fix = located(report, checked, repairs[0]) if repairs else None
        if fix is None or any(each.step.file == checked.file and each.touched & fix.touched for each in fixes):
            continue
        # A file that is included twice may be read in two contexts.
        twins = (other for other in report.steps if (other.file, other.offset) == (checked.file, checked.offset))
        if all(other.result.repairs[:1] == (fix.repair,) for other in twins):
            fixes.append(fix)
    return fixes


def by_source(fixes: Sequence[Fix]) -> dict[Source, list[Edit]]:
    edits: dict[Source, list[Edit]] = {}
    for fix in fixes:
        edits.setdefault(fix.step.source, []).extend(fix.edits)
    return edits


def preview(fix: Fix) -> list[tuple[int, str, int]]:
    """For each line that the fix changes: its number, its new text, and the column of the first change."""
    source = fix.step.source
    lines = applied(source.text, fix.edits).split("\n")
    firsts = {source.line(edit.start): source.column(edit.start) for edit in reversed(fix.edits)}
    return [(line, lines[line - 1], column) for line, column in sorted(firsts.items())]
