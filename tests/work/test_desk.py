import os
import signal
import time
from dataclasses import dataclass

import pytest

from proofkit import clock
from proofkit.errors import UsageError
from proofkit.work import Desk
from proofkit.work import desk as desks
from proofkit.work.edition import Edition
from proofkit.work.store import Store


@dataclass(frozen=True)
class Sample:
    kind: str = "plain"
    number: int = 0

    def answer(self):
        match self.kind:
            case "dies":
                os.kill(os.getpid(), signal.SIGKILL)
            case "hangs":
                time.sleep(60)
            case "late":
                clock.passed(0)
            case "raises":
                raise UsageError("as it should")
            case "bug":
                raise ValueError("unforeseen")
            case "slow":
                time.sleep(0.02 * (self.number % 3))
        return self.number, os.getpid()

    def unanswered(self, reason):
        return reason


@pytest.fixture
def desk(tmp_path):
    opened = Desk(Store(tmp_path, Edition("", {})), workers=3)
    opened.stored = lambda key: Store(tmp_path, Edition("", {})).get(key)
    yield opened
    opened.close()


@pytest.mark.parametrize(("kind", "reason"), [("dies", "died"), ("hangs", "no answer in 0.2 s")])
def test_a_solver_that_fails_costs_one_answer_which_is_not_kept(desk, kind, reason):
    assert reason in desk.ask(Sample(kind), "failed", seconds=0.2 if kind == "hangs" else 60)
    assert desk.ask(Sample(number=7), "fine")[0] == 7
    desk.rest()
    assert desk.stored("fine")
    assert desk.stored("failed") is None


def test_a_worker_that_is_killed_while_idle_costs_nothing(desk):
    pid = desk.ask(Sample())[1]
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert desk.ask(Sample(number=1))[0] == 1


def test_an_answer_that_the_clock_cut_short_is_not_kept(desk):
    assert desk.ask(Sample("late"), "late") == desk.recall("late")
    desk.rest()
    assert desk.stored("late") is None


def test_a_bug_costs_one_answer_which_is_not_kept(monkeypatch):
    monkeypatch.delenv("PROOFKIT_DEBUG")
    answer, is_lasting = desks.answered(Sample("bug"))
    assert (answer.startswith("a bug in proofkit: ValueError('unforeseen')"), is_lasting) == (True, False)


def test_an_error_reaches_the_caller(desk):
    with pytest.raises(UsageError, match="as it should"):
        desk.ask(Sample("raises"))


@pytest.mark.parametrize(("busy", "processes"), [(600, 1), (0, 3)])
def test_more_processes_start_only_for_a_large_job_and_keep_the_order(desk, monkeypatch, busy, processes):
    monkeypatch.setattr(desks, "BUSY_SECONDS", busy)
    numbers, pids = zip(*desk.map(desk.ask, (Sample("slow", k) for k in range(15))), strict=True)
    assert numbers == tuple(range(15))
    assert len(set(pids)) == processes
    desk.close()
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_bad_number_of_workers_is_named(monkeypatch):
    monkeypatch.setenv("PROOFKIT_WORKERS", "many")
    with pytest.raises(UsageError, match="PROOFKIT_WORKERS"):
        desks.worker_count()
