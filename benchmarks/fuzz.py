"""Fuzz the readers: anything but a reading or a refusal is a fault, and so is a slow input. See docs/limits.md.

python benchmarks/fuzz.py TARGET [--seconds N] [--seed N]

Hypothesis draws edits of the tests' own LaTeX and Markdown. An input that reaches a new line is edited further.
"""

import argparse
import ast
import json
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from proofkit.cli import diagnostics
from proofkit.documents import check_paths
from proofkit.errors import ReadError, UsageError
from proofkit.informal import Notes
from proofkit.notation import Scope
from proofkit.work import Desk

ROOT = Path(__file__).resolve().parents[1]
SLOW = 3.0  # CPU seconds for one input
LONGEST = 1500
_PIECE = re.compile(r"\\(?:begin|end)\{[\w*]+\}|\\[A-Za-z@]+|\\.|[A-Za-z]{3,}|.", re.DOTALL)
_NUMBER = st.integers(0, 2**24 - 1).map(lambda number: number * 2654435761 >> 8)  # spread, as small ones are favoured
_EDIT = st.tuples(st.sampled_from("insert insert swap swap delete splice repeat cut".split()), _NUMBER, _NUMBER)  # noqa: SIM905


class Unstaffed(Desk):
    """Documents are read and their context is followed, but no step is judged."""

    def work(self, question, seconds=0):
        return question.unanswered("not asked"), False


def formula(scope: Scope, text: str) -> None:
    *assume, claim = text.split(";")
    with suppress(ReadError):
        reading = scope.read(assume, (), [claim])
        for link in reading.formulas[0]:
            reading.scope.latex(link)


def document(name: str, text: str) -> None:
    with TemporaryDirectory() as folder, suppress(UsageError):
        Path(folder, ".git").mkdir()
        Path(folder, "other.tex").write_text(r"\[ x \le 1 \]")
        Path(folder, name).write_text(text, "utf-8")
        report = check_paths([Path(folder)], desk=Unstaffed())
        for subject in (*report.steps, *report.lints):
            list(diagnostics.text_lines(subject, report))


def literals(*folders: str) -> Iterator[str]:
    for file in sorted(file for folder in folders for file in (ROOT / folder).rglob("*.py")):
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        yield from (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))


def claims() -> Iterator[str]:
    for file in sorted((ROOT / "tests/cases").glob("*.jsonl")):
        yield from (";".join([*row["assume"], row["claim"]]) for row in map(json.loads, file.open(encoding="utf-8")))
    yield from (text for text in literals("tests/notation", "tests/informal") if re.search(r"=|\\le", text))


def passages(pattern: str) -> Iterator[str]:
    for text in literals("tests/documents", "tests/cli"):
        if re.search(pattern, text):
            yield text
        elif re.search(r"=|\\le", text):
            yield f"$$ {text} $$"


def notebooks() -> Iterator[str]:
    for text in passages(r"\$"):
        yield json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]})


def tomls() -> Iterator[str]:
    yield from (text for text in literals("tests/documents", "proofkit/documents") if re.match(r"\[?\w+(\]| =)", text))


TARGETS: dict[str, tuple[Callable[[str], None], Callable[[], Iterator[str]]]] = {
    "formula": (partial(formula, Scope()), claims),
    "informal": (partial(formula, Notes()), claims),
    "latex": (partial(document, "a.tex"), partial(passages, r"\$|\\\[|\\(begin|def|new)")),
    "markdown": (partial(document, "a.md"), partial(passages, r"\$|```|:::|---")),
    "notebook": (partial(document, "a.ipynb"), notebooks),
    "settings": (partial(document, "proofkit.toml"), tomls),
}


class SlowError(BaseException):
    pass


class Fuzzer:
    def __init__(self, read: Callable[[str], None], seeds: Iterator[str]) -> None:
        self.read = read
        self.corpus = [text for text in dict.fromkeys(seeds) if len(text) < LONGEST]
        named = (name for text in literals("proofkit") for name in re.findall(r"\\[A-Za-z@]+", text))
        self.words = sorted({*named, *_PIECE.findall("".join(self.corpus))})
        self.inputs = self.lines = 0
        self.faults: dict[tuple[object, ...], str] = {}

    def reached(self, code, line) -> object:
        self.lines += code.co_filename.startswith(str(ROOT / "proofkit"))
        return sys.monitoring.DISABLE

    def edited(self, text: str, kind: str, place: int, choice: int) -> str:
        pieces, other = _PIECE.findall(text), _PIECE.findall(self.corpus[choice % len(self.corpus)]) or [""]
        at, start, length = place % (len(pieces) + 1), choice // 7 % len(other), 1 + choice % 11
        word = self.words[choice % len(self.words)] + " " if choice % 3 else other[start]
        new, dropped = {
            "insert": ([word], 0),
            "swap": ([word], 1),
            "delete": ([], length // 2),
            "splice": (other[start : start + 3 * length], 0),
            "repeat": (pieces[at : at + length] * (choice % 50), 0),
            "cut": ([], len(pieces)),
        }[kind]
        return "".join([*pieces[:at], *new, *pieces[at + dropped :]])[:LONGEST]

    def attempt(self, text: str) -> None:
        lines, self.inputs = self.lines, self.inputs + 1
        try:
            signal.setitimer(signal.ITIMER_PROF, SLOW)
            self.read(text)
        except (Exception, SlowError) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            last = [frame for frame in traceback.extract_tb(error.__traceback__) if "proofkit/" in frame.filename][-1]
            if (key := (type(error), last.filename, last.lineno)) not in self.faults:
                self.faults[key] = text
                print(f"{last.filename}:{last.lineno}: {error!r:.200}\n    {text!r}", flush=True)
        else:
            signal.setitimer(signal.ITIMER_PROF, 0)
            self.corpus += [text] * 3 * (self.lines > lines)

    def round(self, number: int) -> None:
        @seed(number)
        @settings(max_examples=100, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.lists(st.tuples(_NUMBER, st.lists(_EDIT, min_size=1, max_size=3)), min_size=3, max_size=3))
        def attempts(batch) -> None:
            for start, edits in batch:
                text = self.corpus[(start + self.inputs) % len(self.corpus)]
                for kind, place, choice in edits:
                    self.attempt(text := self.edited(text, kind, place, choice + self.inputs))

        attempts()


def interrupt(*_: object) -> None:
    raise SlowError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=120, help="of CPU")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    read, seeds = TARGETS[arguments.target]
    fuzzer, monitoring = Fuzzer(read, seeds()), sys.monitoring
    signal.signal(signal.SIGPROF, interrupt)
    monitoring.use_tool_id(monitoring.COVERAGE_ID, "fuzz")
    monitoring.register_callback(monitoring.COVERAGE_ID, monitoring.events.LINE, fuzzer.reached)
    monitoring.set_events(monitoring.COVERAGE_ID, monitoring.events.LINE)
    for number in count(arguments.seed * 10**6):
        fuzzer.round(number)
        if time.process_time() > arguments.seconds:
            break
    print(f"{arguments.target}: {fuzzer.inputs} inputs, {fuzzer.lines} lines reached, {len(fuzzer.faults)} faults")
    sys.exit(bool(fuzzer.faults))


if __name__ == "__main__":
    main()
