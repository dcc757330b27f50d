"""Share slow work on many games among the processor's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Starting the processes takes about as long as this many games do.
FEWEST_JOBS = 40
# One process reads the files and stores the games, and it could not keep more than these busy.
_MAX_PROCESSES = 8
_CHUNK_JOBS = 16
_CHUNK_BYTES = 512 << 10


def map_in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], count: int, size: Callable[[Job], int]
) -> Generator[Result, None, None]:
    """As `map`, for about `count` jobs of `size` bytes each. Only a few are in memory at a time.

    `work` must be a function of a module, or a partial of one, so that it can be pickled. Where the
    system starts no processes or ends one, the work is done in this process.
    """
    processes = min(_cores(), _MAX_PROCESSES)
    pool = _start(processes) if count >= FEWEST_JOBS and processes > 1 else None
    if pool is None:
        yield from map(work, jobs)
        return
    waiting: deque[tuple[list[Job], Future[list[Result]] | None]] = deque()
    try:
        for chunk in _chunks(jobs, size):
            try:
                waiting.append((chunk, pool.submit(_map, work, chunk)))
            except (BrokenExecutor, OSError):
                waiting.append((chunk, None))
            if len(waiting) > 3 * processes:
                yield from _results(work, *waiting.popleft())
        while waiting:
            yield from _results(work, *waiting.popleft())
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _start(processes: int) -> ProcessPoolExecutor | None:
    # Windows can only spawn, and forking a process that has Tk or threads is unsafe elsewhere.
    context = multiprocessing.get_context("spawn")
    try:
        return ProcessPoolExecutor(processes, context, _set_up_worker)
    except (NotImplementedError, OSError):
        return None


def _set_up_worker() -> None:
    """Leave Ctrl+C to the parent, and end when it does, even if it is killed."""
    # A game is thousands of small tuples, and searching them for cycles took a fifth of the time.
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_and_exit, daemon=True).start()


def _chunks(jobs: Iterable[Job], size: Callable[[Job], int]) -> Iterator[list[Job]]:
    chunk: list[Job] = []
    held = 0
    for job in jobs:
        chunk.append(job)
        held += size(job)
        if len(chunk) >= _CHUNK_JOBS or held >= _CHUNK_BYTES:
            yield chunk
            chunk, held = [], 0
    if chunk:
        yield chunk


def _map(work: Callable[[Job], Result], chunk: list[Job]) -> list[Result]:
    return list(map(work, chunk))


def _results(
    work: Callable[[Job], Result], chunk: list[Job], future: Future[list[Result]] | None
) -> list[Result]:
    try:
        return future.result() if future else _map(work, chunk)
    except BrokenExecutor:
        return _map(work, chunk)
