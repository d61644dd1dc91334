"""Answering questions on a Dask cluster, which the user has started and trusts."""

from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor

lazy from distributed import Client, KilledWorker

from proofkit.errors import UsageError
from proofkit.work.desk import AHEAD, Question, answered, read_ahead

_SECONDS_TO_CONNECT = 10
# The solvers keep their settings for a whole process, so however many threads a worker has, only this one uses them.
_THREAD = ThreadPoolExecutor(1)


def answers[T](questions: Iterable[Question[T]], address: str) -> Iterator[T]:
    """In order. Only a few for each worker are on the cluster at a time."""
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except ImportError:
        raise UsageError("--scheduler needs Dask; install proofkit with its extra: pip install '.[cluster]'") from None
    except (OSError, ValueError) as error:
        raise UsageError(f"{address}: no Dask scheduler answers there ({error}); check the address") from None
    with client:
        if not (workers := len(client.nthreads())):
            raise UsageError(f"{address}: the scheduler has no workers; start some with `dask worker {address}`")
        submitted = ((question, client.submit(_answered, question, pure=False)) for question in questions)
        for question, future in read_ahead(submitted, workers * AHEAD):
            try:
                yield future.result()
            except KilledWorker:
                yield question.unanswered("the solver's process died")
            except CancelledError:
                raise UsageError(f"{address}: the cluster dropped the work; is the scheduler still running?") from None


def _answered[T](question: Question[T]) -> T:
    return _THREAD.submit(answered, question).result()[0]
