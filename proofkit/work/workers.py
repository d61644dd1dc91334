"""Processes that answer questions one at a time. One that dies or hangs loses its question, and is replaced.

`concurrent.futures` will not do: there the death of one process fails every task, and no task can be stopped.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from queue import LifoQueue
from typing import Any

from proofkit.errors import LostError


class Worker:
    def __init__(self) -> None:
        # A fork starts at once. Elsewhere it is not safe, and the new Python must not import from the current folder.
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        os.environ["PYTHONSAFEPATH"] = "1"
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self.is_busy = self._is_stopped = False

    def run[T](self, task: Callable[[], T], seconds: float) -> T:
        """Raises whatever the task does, or else LostError or CancelledError, after which this worker is of no use."""
        self.is_busy = True
        try:
            self._pipe.send(task)
            if not self._pipe.poll(seconds):
                raise LostError(f"the solver gave no answer in {seconds:g} s, and was stopped")
            value, error = self._pipe.recv()
        except EOFError, OSError:
            raise CancelledError if self._is_stopped else LostError("the solver's process died") from None
        finally:
            self.is_busy = False
        if error is not None:
            raise error
        return value  # type: ignore[no-any-return]

    @property
    def is_alive(self) -> bool:
        return not wait([self._process.sentinel], 0)

    def stop(self) -> None:
        self._is_stopped = True
        self._process.kill()
        self._process.join()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent deals with it
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.dup2(2, 1)  # the parent's output may be JSON
    gc.freeze()  # or the collector would go through all that the parent holds, and so copy its pages
    gc.set_threshold(5000, 20, 100)  # a search leaves many cycles, which are quickest to free while they are fresh
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            try:
                pipe.send((task(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Workers:
    """Any number of threads may call `run`. There is one process until `widen` adds the others."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._idle: LifoQueue[Worker | None] = LifoQueue()  # None is a place for one that has not been started
        self._idle.put(None)
        self._width = 1
        self._started: set[Worker] = set()
        self._lock = threading.Lock()
        self._is_closed = False

    def widen(self) -> None:
        """Call it before starting the threads that will use them: a fork is safest while there are none."""
        while self._width < self.most:
            self._width += 1
            self._idle.put(self._start())

    def run[T](self, task: Callable[[], T], seconds: float) -> T:
        worker = self._idle.get()
        try:
            if worker and not worker.is_alive:
                self._stop(worker)
                worker = None
            worker = worker or self._start()
            return worker.run(task, seconds)
        except LostError, CancelledError, KeyboardInterrupt:
            if worker:
                self._stop(worker)
            worker = None
            raise
        finally:
            self._idle.put(worker)

    def interrupt(self) -> None:
        with self._lock:
            stopping = [worker for worker in self._started if worker.is_busy or self._is_closed]
        for worker in stopping:
            self._stop(worker)

    def close(self) -> None:
        self._is_closed = True
        self.interrupt()

    def _start(self) -> Worker:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            try:
                self._started.add(worker := Worker())
            except OSError as error:
                raise LostError(f"no process could be started ({error.strerror}); set PROOFKIT_WORKERS=0") from None
            return worker

    def _stop(self, worker: Worker) -> None:
        with self._lock:
            if worker in self._started:
                self._started.remove(worker)
                worker.stop()
