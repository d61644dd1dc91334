"""z3 as a process of its own, so that a hang or a crash of it loses one question and nothing else."""

import math
import os
import select
import shutil
import subprocess
import sys
import threading
import time
import weakref
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from proofkit.clock import passed
from proofkit.errors import SolverError, UsageError

PATIENCE = 3.0  # seconds for one question: z3's count of work is repeatable but does not bound its time
_LIFETIME = 60  # seconds, after which a process is replaced. At twice that it ends itself, even if its owner was killed
_OPTIONS = ("-in", "-memory:1000", f"-T:{2 * _LIFETIME}", "combined_solver.ignore_solver1=true", "unsat_core=true")
_END = b"end of answer"
_local = threading.local()


def ask(script: str) -> list[str]:
    """The lines with which z3 answers an SMT-LIB script. Raises SolverError if it dies or takes too long."""
    solver: _Solver | None = getattr(_local, "solver", None)
    _local.solver = None  # a question that is interrupted must not leave its answer for the next
    if solver is None or not solver.is_fit():
        solver = _Solver()
    answer = solver.ask(script)
    _local.solver = solver
    return answer


@cache
def _command() -> tuple[str, ...]:
    """The program that was installed along with the `z3-solver` package."""
    package = find_spec("z3")
    for folder in Path(package.origin).parents if package and package.origin else ():
        if program := shutil.which("z3", path=folder / "bin"):
            return program, *_OPTIONS
    raise UsageError("the program `z3` was not found beside its package; run `pip install --force-reinstall z3-solver`")


class _Solver:
    def __init__(self) -> None:
        (theirs, self._input), (self._output, ours) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(_command(), stdin=theirs, stdout=ours, stderr=subprocess.DEVNULL)
        self._owner, self._retires = os.getpid(), time.monotonic() + _LIFETIME
        os.close(theirs)
        os.close(ours)
        self.stop = weakref.finalize(self, _stop, self._process, self._owner, self._input, self._output)
        if sys.platform != "win32":
            os.set_blocking(self._input, False)

    def is_fit(self) -> bool:
        """A fork shares its parent's pipes, and would read the parent's answers."""
        return self._owner == os.getpid() and time.monotonic() < self._retires and self._process.poll() is None

    def ask(self, script: str) -> list[str]:
        unsent, answer = memoryview(b'%s\n(echo "%s")\n' % (script.encode(), _END)), b""
        deadline = time.monotonic() + PATIENCE
        try:
            while unsent:
                _wait(self._input, False, deadline)
                unsent = unsent[os.write(self._input, unsent) :]
            while not (answer.endswith(b"\n") and _END in answer):
                _wait(self._output, True, deadline)
                if not (more := os.read(self._output, 1 << 16)):
                    raise EOFError
                answer += more
        except (OSError, EOFError) as error:
            self.stop()
            passed(-math.inf)  # on record, so that the verdict is not remembered
            raise SolverError(f"z3 {'took too long' if isinstance(error, TimeoutError) else 'died'}") from None
        return answer.decode().splitlines()


def _wait(pipe: int, reading: bool, deadline: float) -> None:
    if sys.platform != "win32":  # which cannot wait on a pipe, so that only the lifetime ends a hang
        poll = select.poll()
        poll.register(pipe, select.POLLIN if reading else select.POLLOUT)
        if not poll.poll(1000 * max(deadline - time.monotonic(), 0)):
            raise TimeoutError


def _stop(process: subprocess.Popen[bytes], owner: int, *pipes: int) -> None:
    for pipe in pipes:
        os.close(pipe)
    if owner == os.getpid():
        process.kill()
    process.wait()  # at once in a fork, whose child it is not
