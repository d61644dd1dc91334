"""Real processes that are interrupted, lose a worker or run out of room."""

import os
import resource
import signal
import subprocess
import sys

import psutil
import pytest

STEPS = "".join(f"\\[ {k} + 1 = {k + 1} \\]\n" for k in range(3))
SLIP = "% proofkit: assume x > 0\n\\[ (x-2)^2 = x^2 - 3x + 4 \\]\n"
# The worker says when it has come to the second step, and then waits there.
STALLING = """
import os, signal, sys
from proofkit.cli import main
from proofkit.documents.questions import Directed
answer = Directed.answer
def stalled(question):
    if question.text.startswith("1"):
        print(os.getpid(), file=sys.stderr, flush=True)
        signal.pause()
    return answer(question)
Directed.answer = stalled
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forked")


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PROOFKIT_CACHE_DIR", str(tmp_path / "cache"))
    return {**os.environ, "PROOFKIT_WORKERS": "1"}


@pytest.fixture
def stalled(tmp_path, environment):
    """A run of `check`, and the worker in which it is stuck."""
    (tmp_path / "a.tex").write_text("% proofkit: assume x > 0\n" + STEPS)
    command, pipe = [sys.executable, "-c", STALLING, "check", "-v", "a.tex"], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, env=environment, process_group=0) as process:
        yield process, psutil.Process(int(process.stderr.readline()))
        process.kill()


def test_a_killed_worker_costs_one_step_and_only_in_that_run(stalled, run):
    process, worker = stalled
    worker.kill()
    out, _ = process.communicate()
    assert "a.tex:3:10: open: the solver's process died" in out
    assert "2 proved, 1 open" in out
    assert "3 proved" in run("check", "a.tex").out


def test_ctrl_c_stops_everything_quietly(stalled, run):
    process, worker = stalled
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate()
    assert (process.returncode, out, err.strip(), worker.is_running()) == (130, "", "", False)
    assert "3 proved" in run("check", "a.tex").out


def test_a_worker_does_not_outlive_a_run_that_is_killed(stalled):
    process, _ = stalled
    process.kill()
    assert process.communicate() == ("", "")  # the pipes close once the worker has gone too


def test_a_full_disk_leaves_the_source_and_the_cache_whole(tmp_path, environment, run):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (13_000, 13_000))  # the cache's empty table just fits

    (source := tmp_path / "a.tex").write_text(text := SLIP + STEPS * 20 + "% padding\n" * 2000)
    command = [sys.executable, "-B", "-m", "proofkit", "check", "--fix", "a.tex"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, preexec_fn=limit)
    assert (done.returncode, source.read_text()) == (2, text)
    assert "a.tex: cannot write it" in done.stderr
    assert sorted(os.listdir()) == ["a.tex", "cache"]
    assert "61 proved" in run("check", "--fix", "a.tex").out
