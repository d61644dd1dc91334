"""Where questions are asked. Each is answered once, and how it was answered makes no difference to the answer."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import Queue
from typing import Any, Protocol

from proofkit import clock
from proofkit.errors import LostError, ProofkitError, UsageError, bug, is_debugging
from proofkit.work.codec import decode, digest, encode
from proofkit.work.edition import edition
from proofkit.work.store import Store, cache_folder
lazy from proofkit.work.workers import Workers

SECONDS = 120.0  # for one question, far beyond the clock inside the prover, which a solver that hangs never looks at
BUSY_SECONDS = 1.0  # of work, after which more processes repay their start
_MOST_IN_MEMORY = 50_000
AHEAD = 16  # items for each worker, so that a slow one does not leave the others idle


class Question[Answer](Protocol):
    """A frozen value that can be sent to another process, and that holds all on which its answer depends."""

    def answer(self) -> Answer: ...

    def unanswered(self, reason: str) -> Answer:
        """What stands for the answer if the process died or hung."""


class Desk:
    """With no store it remembers only in memory, and with no workers it answers in this process."""

    def __init__(self, store: Store | None = None, workers: int = 0) -> None:
        self._store = store
        self._most_workers = workers
        self._workers: Workers | None = None
        self._memory: dict[str, Any] = {}
        self._fleeting: set[str] = set()  # the keys of answers that another run might not give
        self._asking: dict[str, threading.Lock] = {}
        self._lock = threading.RLock()
        self.seconds = 0.0  # spent on questions that were not remembered

    @staticmethod
    @contextmanager
    def opened(no_cache: bool = False) -> Iterator[Desk]:
        """With the user's cache and every core."""
        workers = worker_count()
        desk = Desk(None if no_cache else Store(cache_folder(), edition()), workers)
        try:
            yield desk
        finally:
            desk.close()

    def recall(self, key: str) -> Any:
        """None if nothing is kept under the key."""
        if (value := self._memory.get(key)) is None and self._store:
            with self._lock:
                if self._store and (text := self._store.get(key)) is not None:
                    self._hold(key, value := decode(text))
        return value

    def keep(self, key: str, value: object, is_lasting: bool = True) -> None:
        with self._lock:
            self._hold(key, value)
            if not is_lasting:
                self._fleeting.add(key)
            elif self._store:
                self._store.put(key, encode(value))

    def is_lasting(self, key: str) -> bool:
        return key not in self._fleeting

    def remembered[T](self, key: str, compute: Callable[[], T]) -> T:
        """For work that is done in this process, and never looks at the clock."""
        if (value := self.recall(key)) is None:
            self.keep(key, value := compute())
        return value  # type: ignore[no-any-return]

    def ask[T](self, question: Question[T], key: str = "", seconds: float = SECONDS) -> T:
        """`key` stands for the question, if that is not a value that `digest` takes."""
        key = key or digest(question)
        if (value := self.recall(key)) is None:
            with self._asking.setdefault(key, threading.Lock()):  # another thread may be at this very question
                if (value := self.recall(key)) is None:
                    value, is_lasting = self.work(question, seconds)
                    self.keep(key, value, is_lasting)
            self._asking.pop(key, None)
        return value  # type: ignore[no-any-return]

    def work[T](self, question: Question[T], seconds: float = SECONDS) -> tuple[T, bool]:
        """A fresh answer, and whether every run would give it."""
        start, task = time.monotonic(), partial(answered, question)
        try:
            return self.workers().run(task, seconds) if self._most_workers else task()
        except LostError as error:
            return question.unanswered(str(error)), False
        finally:
            self.seconds += time.monotonic() - start

    def workers(self) -> Workers:

        with self._lock:
            self._workers = self._workers or Workers(self._most_workers)
            return self._workers

    def widened(self) -> int:
        """How many questions it now pays to ask at once, each from a thread of its own."""
        if self._most_workers < 2 or self.seconds < BUSY_SECONDS:
            return 1
        self.workers().widen()
        return self._most_workers

    def map[Item, T](self, function: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """In order, for a function that asks questions here. It takes only a few items ahead of the one it yields."""
        items = iter(items)
        for item in items:
            yield function(item)
            if (width := self.widened()) > 1:
                threads = ThreadPoolExecutor(width)
                try:
                    submitted = (threads.submit(function, each) for each in items)
                    yield from (future.result() for future in read_ahead(submitted, width * AHEAD))
                    return
                finally:
                    threads.shutdown(wait=False, cancel_futures=True)

    def rest(self) -> None:
        """The end of one run of several."""
        with self._lock:
            if self._store:
                self._store.flush()
        self.seconds = 0.0

    def interrupt(self) -> None:
        """Whoever is waiting for a worker gets `concurrent.futures.CancelledError`."""
        if self._workers:
            self._workers.interrupt()

    def close(self) -> None:
        if self._workers:
            self._workers.close()
        with self._lock:
            store, self._store = self._store, None
            if store:
                store.close()

    def _hold(self, key: str, value: object) -> None:
        if len(self._memory) >= _MOST_IN_MEMORY:
            self._memory = dict(list(self._memory.items())[_MOST_IN_MEMORY // 2 :])
        self._memory[key] = value


def answered[T](question: Question[T]) -> tuple[T, bool]:
    """The answer, and whether the wall clock had no part in it."""
    stops = clock.stops
    try:
        return question.answer(), clock.stops == stops
    except MemoryError:
        return question.unanswered("the solver ran out of memory"), False
    except RecursionError:
        return question.unanswered("it is nested too deeply for the solver"), False
    except Exception as error:  # it costs this question its answer, and no more
        if isinstance(error, ProofkitError | OSError) or is_debugging():
            raise
        return question.unanswered(bug(error)), False


def read_ahead[T](items: Iterable[T], ahead: int) -> Iterator[T]:
    """The same items, made by another thread up to `ahead` in advance. So to wait for input never holds up output."""
    made: Queue[tuple[T] | Exception | None] = Queue(ahead)

    def make() -> None:
        try:
            for item in items:
                made.put((item,))
            made.put(None)
        except Exception as error:
            made.put(error)

    threading.Thread(target=make, daemon=True).start()
    while (entry := made.get()) is not None:
        if isinstance(entry, Exception):
            raise entry
        yield entry[0]


def worker_count() -> int:
    if not (chosen := os.environ.get("PROOFKIT_WORKERS", "").strip()):
        return os.process_cpu_count() or 1
    if not chosen.isdecimal() or len(chosen) > 3:
        raise UsageError(f"PROOFKIT_WORKERS is `{chosen}`; set it to a number of processes, or to 0 for none")
    return int(chosen)
