"""Results as a compiler's diagnostics, and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from proofkit.cli.excerpts import shown
from proofkit.cli.terminal import coloured
from proofkit.render.gaps import assertions
from proofkit.results import Counterexample, Repair, Result, TheoremResult, Verdict

Record = dict[str, object]


def tally(verdicts: Iterable[Verdict], noun: str) -> str:
    counts = Counter(verdicts)
    parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    return count(counts.total(), noun) + (f": {parts}" if parts else "")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def details(result: Result | TheoremResult, indent: str = "  ") -> Iterator[str]:
    found = result.counterexample
    facts = {
        "counterexample": str(found) if found and str(found) not in result.reason else "",
        "holds if": "; ".join(result.conditions),
        "admitted": ", ".join(result.admitted),
        "tested on": count(result.models, "model") if result.verdict is Verdict.TESTED else "",
    }
    yield from (f"{indent}{name}: {value}" for name, value in facts.items() if value)
    if isinstance(result, Result):
        yield from (indent + line for line in _diagnosis(result))


def _diagnosis(result: Result) -> Iterator[str]:
    if len(result.fault) == 2:
        yield "at fault: `{}` becomes `{}`".format(*result.fault)
    elif result.fault:
        yield f"at fault: `{result.fault[0]}`"
    for place, pieces in groupby(result.context, key=lambda piece: piece.partition(": ")[0]):
        first, *others = pieces
        yield "context: " + ", ".join([first, *(each.removeprefix(place + ": ") for each in others)])
    for number, repair in enumerate(result.repairs):
        where = " and ".join(f"${each}$" for each in repair.assume)
        proved = f"proved where {where}" if repair.edits and where else "proved"
        yield f"{'or' if number else 'repair'}: {repair.change} ({proved})"


def _headline(place: str, result: Result, subject: str = "") -> str:
    return ": ".join(part for part in (place, coloured(result.verdict), subject or result.reason) if part)


def _diagnostic(place: str, statement: str, result: Result, indent: str = "") -> Iterator[str]:
    yield indent + _headline(place, result, statement)
    if result.reason:
        yield f"{indent}  {result.reason}"
    yield from details(result, indent + "  ")


def claim_lines(claim: str, result: Result) -> Iterator[str]:
    if len(result.steps) > 1:
        yield _headline("", result, result.statement or claim)
        for number, step in enumerate(result.steps, 1):
            yield from _diagnostic(f"step {number}", step.statement, step, "  ")
    else:
        is_unread = result.verdict is Verdict.UNREAD  # and so perhaps of any length
        yield from _diagnostic("", shown(claim, 0)[0] if is_unread else result.statement or claim, result)
    if result.repairs and result.repairs[0].edits:
        yield f"  repaired: {result.repairs[0].claim}"
    if result.uses:
        yield f"  uses: {', '.join(result.uses)}"
    yield from (f"  regularity: {sentence}" for sentence in result.regularity)


def verification_lines(theorems: Sequence[TheoremResult], hidden: int) -> Iterator[str]:
    width = max((len(theorem.name) for theorem in theorems), default=0)
    verdict_width = max((len(theorem.verdict) for theorem in theorems), default=0)
    for theorem in theorems:
        sizes = {"step": theorem.steps, "model": theorem.models, "axiom": len(theorem.axioms)}
        counts = ", ".join(count(number, noun) for noun, number in sizes.items())
        yield f"{coloured(theorem.verdict, verdict_width)}  {theorem.name:{width}}  {counts}"
        if theorem.verdict is not Verdict.PROVED:
            yield from _shortcomings(theorem)
    also = f"; also {count(hidden, 'basic law')} proved" if hidden else ""
    yield tally([theorem.verdict for theorem in theorems], "theorem") + also


def _shortcomings(theorem: TheoremResult) -> Iterator[str]:
    """Each step that is not proved, after the theorem's own reason unless that only repeats one of them."""
    unproved = [step for step in assertions(theorem.proof) if step.result.verdict is not Verdict.PROVED]
    reason = theorem.reason or theorem.statement
    is_placed = reason.startswith(theorem.place.rpartition(":")[0] + ":")
    repeats = (
        step.place != theorem.place and reason.startswith(f"{step.place}: ") and step.result.verdict is theorem.verdict
        for step in unproved
    )
    if not any(repeats):
        yield f"  {reason}" if is_placed else f"  {theorem.place}: {reason}"
        yield from details(theorem, "    ")
    for step in unproved:
        yield from _diagnostic(step.place, step.statement, step.result, "  ")


def _counterexample(found: Counterexample | None) -> Record | None:
    return None if found is None else {"values": dict(found.values), "left": found.left, "right": found.right}


def _fields(result: Result | TheoremResult) -> Record:
    names = ("verdict", "reason", "statement", "conditions", "models", "uses", "axioms", "admitted", "regularity")
    return {**{name: getattr(result, name) for name in names}, "counterexample": _counterexample(result.counterexample)}


def _repair_record(repair: Repair) -> Record:
    return {"claim": repair.claim, "assume": repair.assume, "change": repair.change, "certain": repair.is_certain}


def step_record(result: Result) -> Record:
    repairs = [_repair_record(repair) for repair in result.repairs]
    return {**_fields(result), "context": result.context, "fault": result.fault, "repairs": repairs}


def result_record(result: Result) -> Record:
    return {**step_record(result), "steps": [result_record(step) for step in result.steps]}


def theorem_record(theorem: TheoremResult) -> Record:
    names = ("name", "title", "kind", "place", "hypotheses", "definitions", "steps")
    unproved = [step for step in assertions(theorem.proof) if step.result.verdict is not Verdict.PROVED]
    return {
        **{name: getattr(theorem, name) for name in names},
        **_fields(theorem),
        "unproved": [{"place": step.place, **_fields(step.result), "statement": step.statement} for step in unproved],
    }
