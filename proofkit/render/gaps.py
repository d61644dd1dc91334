"""The parts of a theorem that are not proved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from proofkit.results import Block, Display, Passage, Result, TheoremResult, Verdict, worst

ESTABLISHED = (Verdict.PROVED, Verdict.CONDITIONAL)


@dataclass(frozen=True)
class Assertion:
    """Something that a proof asserts, with the place where it was written."""

    place: str
    statement: str
    result: Result


def assertions(blocks: Iterable[Block]) -> Iterator[Assertion]:
    for block in blocks:
        if isinstance(block, Display):
            left = block.left
            for line in block.lines:
                yield Assertion(line.place, f"{left} {line.relation} {line.right}".strip(), line.result)
                left = line.right
        elif isinstance(block, Passage):
            yield from assertions(block.body)
            if block.result is not None:
                yield Assertion(block.place, block.result.statement or ", ".join(block.formulas), block.result)


def gaps(theorem: TheoremResult) -> list[Assertion]:
    return [step for step in assertions(theorem.proof) if step.result.verdict not in ESTABLISHED]


def standing(theorem: TheoremResult) -> Verdict:
    """The verdict to print, which is never better than that of a step in the proof."""
    if theorem.verdict in ESTABLISHED and gaps(theorem):
        return Verdict.OPEN
    return worst([theorem.verdict, Verdict.CONDITIONAL if theorem.admitted or theorem.conditions else Verdict.PROVED])


def refusal(theorems: Iterable[TheoremResult]) -> str:
    """Why these theorems cannot be rendered as proved: empty if they can."""
    lines = []
    for theorem in theorems:
        if (verdict := standing(theorem)) not in ESTABLISHED:
            lines.append(_line(theorem.place, f"{theorem.name} is {verdict}", theorem.reason))
            for step in gaps(theorem):
                said = f"the step `{step.statement}` is {step.result.verdict}"
                lines.append("  " + _line(step.place, said, str(step.result.counterexample or step.result.reason)))
    if not lines:
        return ""
    return "\n".join(
        ["only what is proved can be rendered", *lines, "Mend these, or pass --draft to have them marked."]
    )


def _line(*parts: str) -> str:
    return ": ".join(part for part in parts if part)
