"""Notes with true and false steps, through the real prover. Each `expect:` mark gives the verdicts that are right."""

import re
from pathlib import Path

from proofkit.documents import check_paths

MARK = re.compile(r" *% expect: ([a-z|]+)$", re.MULTILINE)


def test_every_step_gets_its_verdict(tmp_path):
    text = (Path(__file__).parents[1] / "cases" / "course.tex").read_text("utf-8")
    (tmp_path / "course.tex").write_text(MARK.sub("", text), "utf-8")
    expected = {text.count("\n", 0, mark.start()) + 1: mark[1].split("|") for mark in MARK.finditer(text)}
    found = {step.line: str(step.result.verdict) for step in check_paths([tmp_path / "course.tex"]).steps}
    assert len(expected) == 45
    assert {line: found.get(line) for line, right in expected.items() if found.get(line) not in right} == {}
