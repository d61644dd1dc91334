r"""Count the false claims that get a repair: `python benchmarks/repairs.py tests/cases/reported.jsonl --family errata`.

With `--plant N`, the claims are N slips made at random in the file's true claims. Where the intended claim is known
(the original of a slip, or the `-right` twin of a `-wrong` case) it also counts how often that is what is offered.
The exit status is 1 if an offered repair is not proved when it is checked afresh.
"""

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from proofkit import Verdict, prove
from proofkit.notation import Scope
from proofkit.results import Repair
from proofkit.terms import App

# Made on the bare text, with nothing of the search's own view of a formula.
SLIPS = [
    (r"(?<![\d._^=])\d(?![\d.])", lambda old, random: str(max(1, int(old) + random.choice((-1, 1, 2))))),
    (r"(?<![\d._^={])[2-9] ?(?=[a-z(])", lambda old, random: ""),
    (r"(?<=\^)\d", lambda old, random: str(int(old) + 1)),
    (r"\^2", lambda old, random: ""),
    (r"[+-]", lambda old, random: "+" if old == "-" else "-"),
    (r"(?<=[{(])-", lambda old, random: ""),
    (r"\\[lg]e\b", lambda old, random: r"\ge" if old == r"\le" else r"\le"),
    (r"(?<![A-Za-z\\_])[abnmxyt](?![A-Za-z_])", lambda old, random: random.choice("abnmxyt")),
    (r" ?[+-] ?1(?![\d./])", lambda old, random: ""),
    (r"\\frac\{1\}\{\w\}", lambda old, random: ""),
]


class Case(NamedTuple):
    claim: str
    assume: list[str]
    intended: str = ""


def false_claims(rows: list[dict]) -> Iterator[Case]:
    twins = {row["id"]: row["claim"] for row in rows}
    for row in rows:
        if row["truth"] == "false":
            twin = twins.get(row["id"].removesuffix("-wrong") + "-right", "")
            yield Case(row["claim"], row.get("assume", []), twin)


def planted(rows: list[dict], seed: int) -> Iterator[Case]:
    random, seen = Random(seed), set()
    true = [row for row in rows if row["truth"] == "true"]
    for _ in range(100 * len(true)):
        row, (pattern, change) = random.choice(true), random.choice(SLIPS)
        claim, assume = row["claim"], row.get("assume", [])
        if places := list(re.finditer(pattern, claim)):
            at = random.choice(places)
            new = change(at[0], random)
            slip = claim[: at.start()] + new + claim[at.end() :]
            is_own = not new.isalpha() or re.search(rf"(?<![A-Za-z\\]){new}(?![A-Za-z])", claim)
            if is_own and slip != claim and slip not in seen and prove(slip, assume).verdict is Verdict.REFUTED:
                seen.add(slip)
                yield Case(slip, assume, claim)


def is_intended(case: Case, repair: Repair) -> bool:
    """The same relation between the same two quantities, however they are written."""
    reading = Scope().read(case.assume, formulas=[repair.claim, case.intended])
    ours, theirs = reading.formulas
    if repair.assume or ours == theirs or len(ours) != 1:
        return ours == theirs and not repair.assume
    if not (isinstance(ours[0], App) and isinstance(theirs[0], App) and ours[0].op == theirs[0].op):
        return False
    latex = reading.scope.latex
    pairs = [(a, b) for a, b in zip(ours[0].args, theirs[0].args, strict=True) if a != b]
    return all(prove(f"{latex(a)} = {latex(b)}", case.assume).verdict is Verdict.PROVED for a, b in pairs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--family")
    parser.add_argument("--plant", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", "-v", action="store_true")
    options = parser.parse_args()
    rows = [json.loads(line) for file in options.files for line in file.read_text("utf-8").splitlines()]
    rows = [row for row in rows if options.family in (None, row.get("family"))]
    counts, times = Counter[str](), []
    for case in islice(planted(rows, options.seed), options.plant) if options.plant else false_claims(rows):
        start = time.process_time()
        repairs = prove(case.claim, case.assume, repair=True).repairs
        times.append(time.process_time() - start)
        meant = [bool(case.intended) and is_intended(case, each) for each in repairs]
        counts.update({
            "false claims": 1,
            "repaired": bool(repairs),
            "with a known intention": bool(case.intended),
            "intended first": meant[:1] == [True],
            "intended offered": any(meant),
            "certain": any(each.is_certain for each in repairs),
            "certain but not intended": bool(case.intended and repairs) and repairs[0].is_certain and not meant[0],
            "unproved": sum(prove(r.claim, [*case.assume, *r.assume]).verdict is not Verdict.PROVED for r in repairs),
        })  # fmt: skip
        if options.verbose:
            print(f"{times[-1]:.1f} s  {case.claim}    {case.assume}")
            for each, is_meant in zip(repairs, meant, strict=True):
                print(f"    {'*' if is_meant else ' '}{'!' if each.is_certain else ' '} {each.cost} {each.change}")
            if case.intended and not any(meant):
                print(f"    meant: {case.intended}")
    print(*(f"{name}: {count}" for name, count in counts.items()), sep="\n")
    print(f"CPU seconds a claim: median {sorted(times)[len(times) // 2]:.2f}, most {max(times):.2f}")
    return int(counts["unproved"] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
