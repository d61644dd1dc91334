"""Results as a compiler's diagnostics, and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from proofkit.cli.terminal import coloured
from proofkit.render.gaps import assertions
from proofkit.results import Counterexample, Result, TheoremResult, Verdict

if TYPE_CHECKING:
    from proofkit.documents import CheckedStep, Problem, Report

Record = dict[str, object]

_EXCERPT = 100  # characters of a source line


def tally(verdicts: Sequence[Verdict], noun: str) -> str:
    counts = Counter(verdicts)
    parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    return _count(len(verdicts), noun) + (f": {parts}" if parts else "")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def _details(result: Result | TheoremResult, indent: str = "  ") -> Iterator[str]:
    found = result.counterexample
    facts = {
        "counterexample": str(found) if found and str(found) not in result.reason else "",
        "holds if": "; ".join(result.conditions),
        "admitted": ", ".join(result.admitted),
        "tested on": _count(result.models, "model") if result.verdict is Verdict.TESTED else "",
    }
    return (f"{indent}{name}: {value}" for name, value in facts.items() if value)


def _headline(place: str, result: Result, subject: str = "") -> str:
    return ": ".join(part for part in (place, coloured(result.verdict), subject or result.reason) if part)


def _diagnostic(place: str, statement: str, result: Result, indent: str = "") -> Iterator[str]:
    yield indent + _headline(place, result, statement)
    if result.reason:
        yield f"{indent}  {result.reason}"
    yield from _details(result, indent + "  ")


def claim_lines(claim: str, result: Result) -> Iterator[str]:
    if len(result.steps) > 1:
        yield _headline("", result, result.statement or claim)
        for number, step in enumerate(result.steps, 1):
            yield from _diagnostic(f"step {number}", step.statement, step, "  ")
    else:
        yield from _diagnostic("", result.statement or claim, result)
    if result.uses:
        yield f"  uses: {', '.join(result.uses)}"
    yield from (f"  regularity: {sentence}" for sentence in result.regularity)


def verification_lines(theorems: Sequence[TheoremResult], hidden: int) -> Iterator[str]:
    width = max((len(theorem.name) for theorem in theorems), default=0)
    verdict_width = max((len(theorem.verdict) for theorem in theorems), default=0)
    for theorem in theorems:
        sizes = {"step": theorem.steps, "model": theorem.models, "axiom": len(theorem.axioms)}
        counts = ", ".join(_count(number, noun) for noun, number in sizes.items())
        yield f"{coloured(theorem.verdict, verdict_width)}  {theorem.name:{width}}  {counts}"
        if theorem.verdict is not Verdict.PROVED:
            yield f"  {theorem.place}: {(theorem.reason or theorem.statement).removeprefix(theorem.place + ': ')}"
            yield from _details(theorem, "    ")
            for step in assertions(theorem.proof):
                if step.result.verdict is not Verdict.PROVED:
                    yield from _diagnostic(step.place, step.statement, step.result, "  ")
    also = f"; also {_count(hidden, 'basic law')} proved" if hidden else ""
    yield tally([theorem.verdict for theorem in theorems], "theorem") + also


def document_lines(report: Report, verbose: bool) -> Iterator[str]:
    for step in report.steps:
        if verbose or not (step.is_skipped or step.result.verdict is Verdict.PROVED):
            yield _headline(f"{step.file}:{step.line}:{step.column}", step.result)
            if step.result.verdict in (Verdict.REFUTED, Verdict.CONDITIONAL, Verdict.TESTED):
                yield from _excerpt(step)
            yield from _details(step.result)
    yield tally([step.result.verdict for step in report.steps], "step")


def _excerpt(step: CheckedStep) -> Iterator[str]:
    """The source line, with a caret under the relation."""
    start = max(0, step.column - _EXCERPT * 3 // 4)
    shown = "".join(c if c.isprintable() else " " for c in step.source.line_text(step.step.offset)[start : start + _EXCERPT])
    yield f"  {step.line} | {shown.rstrip()}"
    yield f"  {' ' * len(str(step.line))} | {' ' * (step.column - 1 - start)}^"


def problem_line(problem: Problem) -> str:
    place = f"{problem.file}:{problem.line}: " if problem.line else ""
    return f"proofkit: error: {problem.message}" if problem.is_fatal else f"{place}warning: {problem.message}"


def _counterexample(found: Counterexample | None) -> Record | None:
    return None if found is None else {"values": dict(found.values), "left": found.left, "right": found.right}


def _fields(result: Result | TheoremResult) -> Record:
    names = ("verdict", "reason", "statement", "conditions", "models", "uses", "axioms", "admitted", "regularity")
    return {**{name: getattr(result, name) for name in names}, "counterexample": _counterexample(result.counterexample)}


def result_record(result: Result) -> Record:
    return {**_fields(result), "steps": [result_record(step) for step in result.steps]}


def theorem_record(theorem: TheoremResult) -> Record:
    names = ("name", "title", "kind", "place", "hypotheses", "definitions", "steps")
    unproved = [step for step in assertions(theorem.proof) if step.result.verdict is not Verdict.PROVED]
    return {
        **{name: getattr(theorem, name) for name in names},
        **_fields(theorem),
        "unproved": [{"place": step.place, **_fields(step.result), "statement": step.statement} for step in unproved],
    }


def document_record(report: Report) -> Record:
    return {"steps": list(_step_records(report.steps)), "problems": [vars(problem) for problem in report.problems]}


def _step_records(steps: Iterable[CheckedStep]) -> Iterator[Record]:
    for step in steps:
        place = {"file": step.file, "line": step.line, "column": step.column}
        yield {**place, "text": step.text, "skipped": step.is_skipped, **_fields(step.result)}
