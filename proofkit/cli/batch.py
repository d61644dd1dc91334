"""`prove --batch`: a line of JSON in for each claim, and a line out as soon as those before it are decided."""

import json
import re
import sys
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from proofkit.cli import reports
from proofkit.cli.excerpts import printable
from proofkit.cli.terminal import progress, warn
from proofkit.errors import UsageError
from proofkit.results import Result, Verdict
from proofkit.work import Desk
lazy from proofkit.theory import prove
lazy from proofkit.work.cluster import answers

MAX_LINE = 1_000_000  # characters

_EXAMPLE = r'{"claim": "x^2 \\ge x", "assume": ["x \\ge 1"]}'
_DOUBLING = r"in JSON every backslash is written twice, as in \\frac"
# What JSON makes of the start of \beta, \frac, \right, \text and \ne when the backslash is single.
_SWALLOWED = re.compile(r"[\b\f]|[\r\t](?=[a-z]{2}|o\b)|\n(?=(u|e|eq|eg|ot|otin|abla)(?![A-Za-z]))")


@dataclass(frozen=True)
class Claim:
    """One line. With a `fault` it is not a claim after all."""

    line: int
    text: str = ""
    assume: tuple[str, ...] = ()
    id: str | int | float | None = None
    fault: str = ""

    def answer(self) -> tuple[Claim, Result]:

        return self, Result(Verdict.UNREAD, self.fault) if self.fault else prove(self.text, self.assume)

    def unanswered(self, reason: str) -> tuple[Claim, Result]:
        return self, Result(Verdict.OPEN, reason, statement=self.text)


def run(path: Path, assume: Sequence[str], scheduler: str | None, as_json: bool) -> int:
    """Returns the exit status."""
    tally, faults, opening = Counter[Verdict](), 0, '{"results": [\n'
    with closing(_answers(claims(path, assume), scheduler)) as answers, progress("proving") as show:
        for claim, result in answers:
            record = json.dumps({"line": claim.line, "id": claim.id, **reports.result_record(result)})
            print((",\n" if tally else opening) + record if as_json else record, end="\n" * (not as_json), flush=True)
            tally[result.verdict] += 1
            if claim.fault:
                faults += 1
                warn(printable(f"proofkit: error: {path}:{claim.line}: {claim.fault}"))
            if not sys.stdout.isatty():
                show(f"{path}:{claim.line}")
    if as_json:
        print("\n]}" if tally else opening + "]}")
    warn(reports.tally(tally, "claim"))
    return 2 if faults else int(tally.total() > tally[Verdict.PROVED])


def _answers(found: Iterator[Claim], scheduler: str | None) -> Generator[tuple[Claim, Result]]:
    if scheduler:
        yield from answers(found, scheduler)
    else:
        with Desk.opened(no_cache=True) as desk:
            yield from desk.map(lambda claim: desk.work(claim)[0], found)


def claims(path: Path, assume: Sequence[str] = ()) -> Iterator[Claim]:
    """`-` is standard input. The file is never held whole."""
    try:
        source = sys.stdin.fileno() if path == Path("-") else path
        with open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=source is path) as stream:
            for number in count(1):
                line = stream.readline(MAX_LINE + 1)
                if re.search("[\0\udc80-\udcff]", line):
                    yield Claim(number, fault="this is not UTF-8 text, and the rest is not read; save it as UTF-8")
                elif len(line) > MAX_LINE:
                    yield Claim(number, fault=f"the line has over {MAX_LINE} characters, and the rest is not read")
                elif line:
                    yield from [_claim(number, line.lstrip("\ufeff"), assume)] if line.strip() else []
                    continue
                return
    except OSError as error:
        raise UsageError(f"{path}: cannot read it: {error.strerror}") from None


def _claim(number: int, line: str, assume: Sequence[str]) -> Claim:
    try:
        record = json.loads(line.strip(), parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        remedy = _DOUBLING if "escape" in cause else f"write each claim on one line, as {_EXAMPLE}"
        return Claim(number, fault=f"this is not valid JSON ({cause}); {remedy}")
    if not isinstance(record, dict) or not isinstance(record.get("claim"), str):
        return Claim(number, fault=f'it has no "claim"; write each line as {_EXAMPLE}')
    name, given = record.get("id"), record.get("assume")
    given = [] if given in (None, "") else [given] if isinstance(given, str) else given
    if misspelled := [key for key in record if key != "assume" and re.match(r"\W*(assum|hypoth|condition)", key, re.I)]:
        fault = f'"{misspelled[0]}" would be ignored; call it "assume"'
    elif not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        fault = f'"assume" must be a list of strings, as in {_EXAMPLE}'
    elif any(_SWALLOWED.search(text) for text in (record["claim"], *given)):
        fault = f"a backslash was taken for an escape; {_DOUBLING}"
    elif isinstance(name, dict | list):
        name, fault = None, '"id" must be a string or a number'
    else:
        return Claim(number, record["claim"], (*assume, *given), name)
    return Claim(number, id=name, fault=fault)
