"""A finished model's predictions, on every core."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

from threadpoolctl import threadpool_limits

from ehsaas.core import Opinion, Post, Predictions
from ehsaas.errors import EhsaasError
from ehsaas.learner import Predictor

T = TypeVar("T")
Task = tuple[list[Post], list[Opinion]]

# Starting the processes takes as long as this many batches do.
FEW_BATCHES = 4

_predictor: Predictor  # of a worker process


def predict_all(
    predictor: Predictor, batches: Iterable[T], task_of: Callable[[T], Task]
) -> Iterator[tuple[T, dict[str, Predictions]]]:
    """In order. Only a few batches for each core are read ahead."""
    from joblib import cpu_count  # it knows a container's share of the machine

    batches, cores = iter(batches), cpu_count()
    first = list(islice(batches, FEW_BATCHES + 1))
    # An encoder spreads its own work, and is too large to load in every process.
    alone = len(first) <= FEW_BATCHES or cores == 1 or predictor.representation.encoder
    batches = chain(first, batches)
    del first
    if alone:
        yield from ((batch, predictor.predict(*task_of(batch))) for batch in batches)
        return
    # Not forked, since the progress bar has a thread running.
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _start, (predictor,))
    started = ((batch, pool.submit(_predict, *task_of(batch))) for batch in batches)
    try:
        waiting = deque(islice(started, 3 * cores))
        while waiting:
            batch, work = waiting.popleft()
            waiting.extend(islice(started, 1))
            yield batch, work.result()
    except BrokenProcessPool:
        raise EhsaasError(
            "A labelling process was stopped, most likely for want of memory. "
            "Set LOKY_MAX_CPU_COUNT=1 to use one core."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(predictor: Predictor) -> None:
    global _predictor
    _predictor = predictor
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _predict(posts: list[Post], opinions: list[Opinion]) -> dict[str, Predictions]:
    return _predictor.predict(posts, opinions)
