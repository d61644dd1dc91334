import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from proofkit.work import desk

LINES = [
    {"id": "a", "claim": r"x^2 \ge x", "assume": [r"x \ge 1"], "note": "kept out"},
    {"id": 2, "claim": r"x^2 \ge x"},
    {"claim": r"\frac{x}{x} = 1", "assume": "y > 0"},
]
TEXT = "".join(json.dumps(line) + "\n" for line in LINES)


def brief(out):
    return [(each["line"], each["id"], each["verdict"]) for each in map(json.loads, out.splitlines())]


EXPECTED = [(1, "a", "proved"), (2, 2, "refuted"), (3, None, "conditional")]


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n") + "\r\n", TEXT.strip()])
def test_a_line_for_each_claim(run, text):
    Path("a.jsonl").write_bytes(text.encode())
    done = run("prove", "--batch", "a.jsonl")
    assert (done.status, brief(done.out)) == (1, EXPECTED)
    assert done.err == "3 claims: 1 proved, 1 conditional, 1 refuted\n"


def test_assume_applies_to_all_and_json_is_one_document(run):
    Path("a.jsonl").write_text(TEXT)
    done = run("prove", "--batch", "a.jsonl", "--assume", "x > 2", "--json")
    assert (done.status, [each["verdict"] for each in done.json["results"]]) == (0, ["proved"] * 3)
    Path("a.jsonl").write_text("")
    assert run("prove", "--batch", "a.jsonl", "--json").json == {"results": []}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r'{"claim": "x \le x"}', "backslash is written twice"),
        (r'{"claim": "\frac12 < 1"}', "backslash is written twice"),
        (r'{"claim": "1 \ne 2"}', "backslash is written twice"),
        ('{"claim": "x > 0", "assumptions": ["x > 1"]}', 'call it "assume"'),
        ('{"claim": "x > 0", "assume": [1]}', "list of strings"),
        ('["x > 0"]', 'no "claim"'),
        pytest.param("[" * 50_000, "not valid JSON", id="brackets"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_decided(run, line, cause):
    Path("a.jsonl").write_text(line + '\n{"claim": "1 < 2"}')
    done = run("prove", "--batch", "a.jsonl")
    assert (done.status, brief(done.out)) == (2, [(1, None, "unread"), (2, None, "proved")])
    assert "a.jsonl:1: " in done.err
    assert cause in done.err


@pytest.mark.parametrize(
    ("content", "cause"), [(TEXT.encode("utf-16"), "not UTF-8"), (b" " * 2_000_000, "over")], ids=["utf-16", "long"]
)
def test_a_file_that_is_not_lines_of_text(run, content, cause):
    Path("a.jsonl").write_bytes(content)
    done = run("prove", "--batch", "a.jsonl")
    assert (done.status, done.err.count(cause)) == (2, 1)


@pytest.mark.parametrize("call", [(), ("1 < 2", "--batch", "a"), ("1 < 2", "--scheduler", "a"), ("--batch", "none")])
def test_a_bad_call(run, call):
    assert run("prove", *call).status == 2


def test_it_answers_each_line_before_the_next_is_written():
    program = f"import {desk.__name__} as desk, proofkit.cli; desk.BUSY_SECONDS = 0; proofkit.cli.main()"
    command, pipe = [sys.executable, "-c", program, "prove", "--batch", "-"], subprocess.PIPE
    environment = {**os.environ, "PROOFKIT_WORKERS": "2"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        for line, expected in zip(TEXT.splitlines(), EXPECTED, strict=True):
            print(line, file=process.stdin, flush=True)
            assert brief(process.stdout.readline()) == [expected]
        process.stdin.close()
        assert process.wait() == 1


def test_a_dask_cluster_gives_the_same_lines(run):
    distributed = pytest.importorskip("distributed")
    Path("a.jsonl").write_text(TEXT * 3)
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as local:
        assert run("prove", "--batch", "a.jsonl", "--scheduler", local.scheduler_address) == run(
            "prove", "--batch", "a.jsonl"
        )
        local.scale(0)
        with distributed.Client(local) as client:
            client.retire_workers(list(client.nthreads()))
        assert "has no workers" in run("prove", "--batch", "a.jsonl", "--scheduler", local.scheduler_address).err
