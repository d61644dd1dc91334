"""How much of a document was read and decided, and why the rest was not."""

from collections import Counter
from collections.abc import Iterator, Sequence

from proofkit.cli.excerpts import printable
from proofkit.cli.reports import Record, count
from proofkit.documents import CheckedStep
from proofkit.results import Verdict

_DECIDED = (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.REFUTED)
_MOST_REASONS = 3


def _why_not(step: CheckedStep) -> str:
    verdict = step.result.verdict
    if verdict is Verdict.OPEN:
        return step.result.cause.value
    return "not read" if verdict is Verdict.UNREAD else "tested but not proved"


def _undecided(steps: Sequence[CheckedStep]) -> Counter[str]:
    return Counter(_why_not(step) for step in steps if step.result.verdict not in _DECIDED)


def _read(steps: Sequence[CheckedStep]) -> int:
    return sum(step.result.verdict is not Verdict.UNREAD and not step.is_skipped for step in steps)


def summary_record(steps: Sequence[CheckedStep]) -> Record:
    verdicts, undecided = Counter(step.result.verdict for step in steps), _undecided(steps)
    return {
        "steps": len(steps),
        "read": _read(steps),
        "decided": len(steps) - undecided.total(),
        "verdicts": {str(verdict): verdicts[verdict] for verdict in Verdict},
        "undecided": dict(undecided.most_common()),
    }


def summary_lines(steps: Sequence[CheckedStep]) -> Iterator[str]:
    undecided = _undecided(steps)
    if undecided:
        read, decided = (f"{n} ({100 * n // len(steps)}%)" for n in (_read(steps), len(steps) - undecided.total()))
        yield f"Of {count(len(steps), 'step')} found, {read} read and {decided} decided. The rest may hold slips too:"
    for reason, number in undecided.most_common():
        yield f"  {reason}: {number}"
        if reason == "not read":
            yield from (f"    {line}" for line in _obstacles(steps))


def _obstacles(steps: Sequence[CheckedStep]) -> Iterator[str]:
    """The commonest reasons for which steps were not read, since one missing macro can be the cause of many."""
    unread = [(s.result.reason.partition(" (at character")[0], s) for s in steps if s.result.verdict is Verdict.UNREAD]
    for reason, number in Counter(reason for reason, _ in unread).most_common(_MOST_REASONS):
        first = next(step for each, step in unread if each == reason)
        yield printable(f"{first.file}:{first.line}{f' and {number - 1} more' * (number > 1)}: {reason}")
