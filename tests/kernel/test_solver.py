"""A solver that hangs or dies loses one question."""

import os
import signal
import sys
import threading

import pytest

from proofkit import kernel, prove
from proofkit.errors import SolverError
from proofkit.kernel import solver
from proofkit.terms import Var
from proofkit.terms.build import le, lt

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")
X, Y = Var("x"), Var("y")


def weakening():
    return kernel.decide(le(X, Y), [kernel.assume(lt(X, Y))])


def process():
    assert weakening()
    return solver._local.solver._process


def test_a_hang_loses_one_question(monkeypatch):
    hung = process()
    hung.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(solver, "PATIENCE", 0.05)
        with pytest.raises(SolverError, match="too long"):
            weakening()
    assert hung.poll() == -signal.SIGKILL
    assert weakening()


def test_a_question_too_long_for_the_pipe_does_not_wait_on_a_hung_solver(monkeypatch):
    process().send_signal(signal.SIGSTOP)
    monkeypatch.setattr(solver, "PATIENCE", 0.05)
    with pytest.raises(SolverError):
        solver.ask(" " * 10**6)


def test_a_death_during_a_question_loses_that_question():
    dying = process()
    dying.send_signal(signal.SIGSTOP)
    threading.Timer(0.05, dying.kill).start()
    with pytest.raises(SolverError, match="died"):
        weakening()
    assert weakening()


def test_a_death_between_questions_loses_nothing():
    dead = process()
    dead.kill()
    dead.wait()
    assert weakening()


def test_a_step_is_tested_if_the_solver_never_answers_and_is_proved_once_it_does(monkeypatch):
    claim = r"uv \le \frac{u^2}{14} + \frac{7v^2}{2}"
    with monkeypatch.context() as patch:
        patch.setattr(solver, "_wait", lambda *_: os.close(-1))
        assert str(prove(claim).verdict) == "tested"
    assert str(prove(claim).verdict) == "proved"


def test_an_interrupted_question_does_not_answer_the_next(monkeypatch):
    def interrupt(pipe, reading, deadline):
        if reading:
            raise KeyboardInterrupt

    process()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(solver, "_wait", interrupt)
        weakening()
    assert kernel.decide(le(X, Y)) is None


def test_an_answer_with_an_error_proves_nothing(monkeypatch):
    monkeypatch.setattr(solver, "ask", lambda script: ["unsat", '(error "out of memory")'])
    assert weakening() is None


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")
def test_a_fork_has_its_own_solver():
    parents = process()
    if (child := os.fork()) == 0:
        os._exit(process() is parents)
    assert os.waitpid(child, 0)[1] == 0
    assert process() is parents
