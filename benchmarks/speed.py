"""Time proofkit as users meet it, as ratios to `python -c "import sympy"` and to z3. See docs/performance.md.

python benchmarks/speed.py [--only start,course] [--seed N] [--peer 'COMMAND {claims} {out}']
"""

import argparse
import asyncio
import json
import os
import platform
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import courses
import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

import proofkit

CLAIMS = Path(__file__).resolve().parents[1] / "tests" / "cases" / "scalar.jsonl"
PROOFKIT = (sys.executable, "-m", "proofkit")
SYMPY = (sys.executable, "-c", "import sympy")
REPEATS = 5


class Row(NamedTuple):
    work: str
    measured: float
    unit: str
    against: float | None
    target: float

    def __str__(self) -> str:
        ratio = self.against and self.measured / self.against
        shown, is_met = (f"{ratio:.2f}", "yes" if ratio <= self.target else "NO") if ratio else ("-", "-")
        return f"| {self.work} | {self.measured:.3g} {self.unit} | {shown} | {self.target:.2g} | {is_met} |"


def seconds(*command: str) -> float:
    """By the wall clock. The command must succeed, which for `--strict` and `verify` means that all was proved."""
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def seconds_and_megabytes(*command: str) -> tuple[float, float]:
    """The memory is that of all its processes together, with the pages that they share counted once."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (each.memory_full_info() for each in (process, *process.children(recursive=True)))
                peak = max(peak, sum(getattr(each, "pss", each.rss) for each in family))
                process.wait(0.5)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e6


class Bench:
    def __init__(self, folder: Path, seed: int, peer: str | None) -> None:
        self.folder, self.seed, self.peer = folder, seed, peer
        self.sympy = median([seconds(*SYMPY) for _ in range(REPEATS + 1)][1:])

    def written(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, "utf-8")
        return str(self.folder / name)

    def claims(self) -> Iterator[Row]:
        rows, ours = [json.loads(line) for line in CLAIMS.read_text("utf-8").splitlines()], {}
        proofkit.prove(r"x^3 + 2 \ge x", ["x > 0"])  # neither side's start-up is counted
        for row in rows:
            start = time.perf_counter()
            verdict = proofkit.prove(row["claim"], row["assume"]).verdict
            ours[row["id"]] = verdict in ("proved", "refuted"), time.perf_counter() - start
        theirs = {}
        if self.peer:
            out = self.folder / "peer.jsonl"
            seconds(*(word.format(claims=CLAIMS, out=out) for word in shlex.split(self.peer)))
            answers = map(json.loads, out.read_text("utf-8").splitlines())
            theirs = {each["id"]: (each["verdict"] != "unknown", each["cpu"]) for each in answers}
        total, peer_total = (sum(took for _, took in each.values()) for each in (ours, theirs))
        yield Row(f"{len(rows)} scalar claims, to z3", total, "s", peer_total, 0.5)
        both = [name for name in ours if ours[name][0] and (not theirs or theirs[name][0])]
        middle, peer_middle = (each and 1000 * median(each[name][1] for name in both) for each in (ours, theirs))
        yield Row(f"The median of the {len(both)} that both decide, to z3", middle, "ms", peer_middle or None, 0.5)

    def start(self) -> Iterator[Row]:
        """These are so short that each run is paired with an import, in case the machine's speed drifts."""
        for work, arguments, target in (
            ("`--help`", ["--help"], 1 / 3),
            ("`prove` of a simple claim", ["prove", r"2ab \le a^2 + b^2"], 1),
        ):
            ours, theirs = zip(*((seconds(*PROOFKIT, *arguments), seconds(*SYMPY)) for _ in range(9)), strict=True)
            yield Row(work, median(ours), "s", median(theirs), target)

    def course(self) -> Iterator[Row]:
        for is_directed, kind in ((True, "with directives"), (False, "with none")):
            text, random = courses.course(1000, self.seed, is_directed), Random(self.seed)
            path = self.written("course.tex", text)
            check = (*PROOFKIT, "check", "--strict", path)
            yield Row(f"`check` of 1,000 steps {kind}, empty cache", seconds(*check), "s", self.sympy, 25)
            times = []
            for _ in range(REPEATS):
                self.written("course.tex", text := courses.edited(text, random))
                times.append(seconds(*check))
            yield Row("The same after one line is edited", median(times), "s", self.sympy, 2)
            update = asyncio.run(_updates(Path(path), text, random))
            yield Row("A language-server update of it", update, "s", self.sympy, 0.25)

    def library(self) -> Iterator[Row]:
        yield Row("`verify` of the library, no cache", seconds(*PROOFKIT, "verify", "--no-cache"), "s", self.sympy, 60)

    def scaling(self) -> Iterator[Row]:
        texts = (courses.course(steps, self.seed, chains=courses.easy_chain) for steps in (1000, 10_000))
        check = (*PROOFKIT, "check", "--strict", "--no-cache")
        (small, _), (large, memory) = (seconds_and_megabytes(*check, self.written("easy.tex", text)) for text in texts)
        yield Row("10,000 easy steps, to 1,000", large, "s", small, 12)
        yield Row("The memory of that, to 500 MB", memory, "MB", 500, 1)
        files = (self.written("many.py", courses.theorem_file(number, self.seed)) for number in (30, 300))
        small, large = (seconds(*PROOFKIT, "verify", "--no-cache", file) for file in files)
        yield Row("300 theorems, to 30", large, "s", small, 12)
        small, large = (median(_proving(courses.long_claim(size, seed)) for seed in range(9)) for size in (3, 30))
        yield Row("An identity of 120 terms, to 12, without start-up", 1000 * large, "ms", 1000 * small, 12)


def _proving(claim: str) -> float:
    start = time.perf_counter()
    if proofkit.prove(claim).verdict != "proved":
        raise AssertionError(f"not proved: {claim}")
    return time.perf_counter() - start


async def _updates(path: Path, text: str, random: Random) -> float:
    """From the sending of an edit to the arrival of its diagnostics."""
    client, published = LanguageClient("speed", "1"), asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda found: published.put_nowait(found))
    await client.start_io(*PROOFKIT, "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    item = types.TextDocumentItem(path.as_uri(), "latex", 0, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await published.get()
    times = []
    for version in range(1, 2 * REPEATS + 2):
        change = types.TextDocumentContentChangeWholeDocument(text := courses.edited(text, random))
        document, start = types.VersionedTextDocumentIdentifier(version, item.uri), time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        await published.get()
        times.append(time.perf_counter() - start)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default="claims,start,course,library,scaling", help="the parts to run")
    parser.add_argument("--seed", type=int, default=2, help="of the generated inputs")
    parser.add_argument("--peer", help="a command that runs z3 on {claims}, and writes id, verdict and cpu to {out}")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
        os.environ.pop("PROOFKIT_WORKERS", None)
        os.environ["PROOFKIT_CACHE_DIR"] = str(Path(folder, "cache"))
        bench = Bench(Path(folder), arguments.seed, arguments.peer)
        machine = f"Python {platform.python_version()}, {os.process_cpu_count()} cores"
        print(f"{machine}; importing SymPy takes {bench.sympy:.2f} s\n")
        print("| work | measured | ratio | target | met |\n|---|--:|--:|--:|---|")
        for part in arguments.only.split(","):
            for row in getattr(bench, part)():
                print(row, flush=True)


if __name__ == "__main__":
    main()
