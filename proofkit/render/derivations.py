"""The chains of a user's own document, in the shape of theorems, so that they render like any proof."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from proofkit.documents import CheckedStep, Report
from proofkit.documents.displays.signs import DEFINING
from proofkit.documents.events import Event, Formulas, Heading, Inline, Paragraph
from proofkit.documents.texts import expand, spell
from proofkit.errors import ReadError
from proofkit.notation import Scope
from proofkit.render.escaping import symbol
from proofkit.render.explaining import with_reasons
from proofkit.render.pieces import FORMULA, prose
from proofkit.results import Block, Display, Line, Passage, Result, TheoremResult, Verdict, worst
from proofkit.work import Desk

Headings = Mapping[tuple[str, int], str]  # for each display, by its file and offset

_LONGEST_HEADING = 90
_WORDS = re.compile(r"\\(?:text[a-z]*|mbox|tag\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
# The commands of other packages, in those that every output has.
_SPELLING = {
    r"\bm": r"\boldsymbol", r"\mathds": r"\mathbb", r"\mathbbm": r"\mathbb", r"\mathscr": r"\mathcal",
    r"\nicefrac": r"\frac", r"\sfrac": r"\frac", r"\cfrac": r"\frac", r"\coloneqq": ":=", r"\eqqcolon": "=:",
    r"\lt": "<", r"\gt": ">", r"\intercal": r"\top",
}  # fmt: skip


def headings(events: Iterable[Event]) -> Headings:
    """The words between a heading and the end of its paragraph are its title."""
    found: dict[tuple[str, int], str] = {}
    title, is_open = "", False
    for event in events:
        if isinstance(event, Heading):
            title, is_open = "", True
        elif isinstance(event, Formulas):
            found[event.source.name, event.start], is_open = ("" if is_open else title), False
        elif is_open and isinstance(event, Inline):
            title += f"{event.before} ${_expanded(event)}$ "
        elif is_open and isinstance(event, Paragraph):
            title, is_open = (title + event.prose).strip(), False
            title = "" if len(title) > _LONGEST_HEADING else title
    return found


def _expanded(formula: Inline) -> str:
    try:
        return _spelled(spell(expand(formula.tokens, formula.macros)))
    except ReadError:
        return spell(formula.tokens)


def derivations(report: Report, titles: Headings, desk: Desk, line: int = 0) -> list[TheoremResult]:
    """One for each run of chains under one heading and the same assumptions. `line` picks out one display."""
    chains = [
        (titles.get((display.source.name, display.start)) or Path(display.source.name).stem, list(steps))
        for display in report.displays
        if not line or display.source.line(display.start) <= line <= display.source.line(display.end - 1)
        for _, steps in groupby(_inside(report.steps, display), key=lambda each: each.step.chain)
    ]
    shown = [
        (title, [with_reasons(each, desk) for each in steps])
        for title, steps in chains
        if not all(each.is_skipped for each in steps)
    ]
    runs = groupby(shown, key=lambda chain: (chain[0], _givens(chain[1])))
    return [_derivation(title, *givens, [steps for _, steps in run]) for (title, givens), run in runs]


def _inside(steps: Sequence[CheckedStep], display: Formulas) -> Iterator[CheckedStep]:
    return (each for each in steps if each.source is display.source and display.start <= each.step.offset < display.end)


def _givens(steps: Sequence[CheckedStep]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The assumptions and the definitions that the steps were checked under."""
    assume: list[str] = []
    let: list[str] = []
    for each in steps:
        if each.grounds and each.grounds.habits is None:
            reading = Scope().read(each.grounds.assume, each.grounds.let)
            assume += [assumption.latex for assumption in reading.assumptions]
            let += [definition.latex for definition in reading.definitions]
        else:
            said = [_spelled(found[1]) for fact in each.result.context for found in FORMULA.finditer(fact)]
            assume += [formula for formula in reversed(said) if formula not in map(_spelled, each.result.conditions)]
    own = {_spelled(each.text) for each in steps}
    return tuple(each for each in dict.fromkeys(assume) if each not in own), tuple(dict.fromkeys(let))


def _derivation(
    title: str, assume: tuple[str, ...], let: tuple[str, ...], chains: Sequence[Sequence[CheckedStep]]
) -> TheoremResult:
    first, results = chains[0][0], [_result(each) for steps in chains for each in steps]
    return TheoremResult(
        name=f"{first.file}:{first.line}:{first.column}",
        title=title,
        kind="derivation",
        verdict=worst(result.verdict for result in results),
        reason="",
        place=f"{first.file}:{first.line}",
        about="",
        hypotheses=assume,
        definitions=let,
        statement="",
        proof=tuple(block for steps in chains for block in _blocks(steps)),
        steps=len(results),
        models=0,
        uses=(),
        axioms=(),
        admitted=(),
        regularity=tuple(dict.fromkeys(each for result in results for each in result.regularity)),
    )


def _blocks(steps: Sequence[CheckedStep]) -> Iterator[Block]:
    """A new display begins wherever a step does not start from the end of the one before."""
    if len(steps) == 1 and steps[0].step.relation in DEFINING:
        yield Passage("let", (_spelled(steps[0].text),))
        return
    starts = [k for k, each in enumerate(steps) if not k or each.step.left != steps[k - 1].step.right]
    for start, end in zip(starts, [*starts[1:], len(steps)], strict=True):
        yield Display(_spelled(steps[start].step.left), tuple(map(_line, steps[start:end])))


def _line(checked: CheckedStep) -> Line:
    step, result = checked.step, _result(checked)
    why = _remark(step.reason) or (result.reason if result.verdict is Verdict.PROVED else "")
    return Line(_spelled(step.relation), _spelled(step.right), why, result, f"{checked.file}:{checked.line}")


def _remark(latex: str) -> str:
    """What stands beside a step, as prose. Empty if it is only a tag, or needs the rest of the document."""
    parts = _WORDS.split(re.sub(r"\\(?:q?quad|[,;! ])|~", " ", _spelled(latex)))
    said = " ".join(part.replace("--", "–") if k % 2 else _as_formula(part.strip()) for k, part in enumerate(parts))
    said = re.sub(r"^\(\s*([^()]*?)\s*\)$", r"\1", " ".join(said.split()))
    is_clean = all(span.kind == "math" or not re.search(r"[\\${}]", span.text) for span in prose(said))
    return said if is_clean and not re.fullmatch(r"[\W\d]*|\$?\(?[a-z]{1,3}\)?\$?", said) else ""


def _as_formula(latex: str) -> str:
    """A remark in `\\tag` is in words already."""
    is_words = "$" in latex or re.search(r"(?<![\\{A-Za-z])[A-Za-z]{3}", latex) or not latex.strip("().,")
    return latex if is_words else f"${latex}$"


def _result(checked: CheckedStep) -> Result:
    if checked.step.relation in DEFINING:  # it claims nothing
        return Result(Verdict.PROVED, "by definition")
    result = checked.result
    workings = tuple(replace(each, statement=_spelled(each.statement)) for each in result.workings)
    return replace(result, conditions=tuple(map(_spelled, result.conditions)), workings=workings)


def _spelled(latex: str) -> str:
    def spelling(found: re.Match[str]) -> str:
        command = symbol(found[0])
        return f"{command} " if command else _SPELLING.get(found[0], found[0])

    return re.sub(r"\\text\w*\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|[^\0-~]", spelling, latex)
