"""Shares slow work on many games among the processor's cores.

The pools of the standard library send all results down one pipe, and wait for ever if a worker is
killed while it writes there. Here each worker has a pipe of its own, which its death closes.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import _ConnectionBase as Pipe

Job = TypeVar("Job")
Result = TypeVar("Result")
_Worker = tuple[BaseProcess, "Pipe"]

# Starting the processes takes about as long as importing this many games does.
FEWEST_JOBS = 40
# In an import, one process reads and stores the games, and it cannot keep more than these busy.
_USUAL_PROCESSES = 8
_CHUNK_JOBS = 16
_CHUNK_BYTES = 512 << 10
_CHUNKS_AHEAD = 3


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def map_in_order(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    count: int,
    size: Callable[[Job], int],
    processes: int | None = None,
) -> Generator[Result, None, None]:
    """Work as `map` does, on about `count` jobs of `size` bytes. Few are in memory at a time.

    `work` must be something that can be pickled, such as a function of a module. Jobs that a
    worker fails at, for whatever cause, are done again in this process, which raises any error.
    """
    if processes is None:
        processes = min(cores(), _USUAL_PROCESSES) if count >= FEWEST_JOBS else 1
    workers = _start_workers(work, processes) if processes > 1 else []
    if not workers:
        yield from map(work, jobs)
        return
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)
    # The threads feed the workers while the caller is busy.
    threads = ThreadPoolExecutor(len(workers))
    ahead = _CHUNKS_AHEAD * len(workers)
    pending: deque[tuple[list[Job], Future[list[Result] | None]]] = deque()

    def oldest() -> Iterable[Result]:
        chunk, future = pending.popleft()
        return future.result() or map(work, chunk)

    try:
        for chunk in _chunks(jobs, size, min(_CHUNK_JOBS, count // ahead)):
            pending.append((chunk, threads.submit(_exchange, idle, chunk)))
            if len(pending) > ahead:
                yield from oldest()
        while pending:
            yield from oldest()
    finally:
        for process, _pipe in workers:
            process.terminate()
            process.join()
        threads.shutdown(cancel_futures=True)
        for _process, pipe in workers:
            pipe.close()


def _start_workers(work: Callable[[Job], Result], count: int) -> list[_Worker]:
    """Start as many workers as the system allows, which may be none."""
    # Windows can only spawn, and forking a process that has Tk or threads is unsafe elsewhere.
    context = multiprocessing.get_context("spawn")
    workers: list[_Worker] = []
    with contextlib.ExitStack() as undo, contextlib.suppress(OSError):
        if threading.current_thread() is threading.main_thread():
            # The workers inherit this, so Ctrl+C prints no traceback while they load.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            undo.callback(signal.signal, signal.SIGINT, handler)
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, theirs), daemon=True)
            with theirs:
                process.start()
            workers.append((process, ours))
    return workers


def _exchange(idle: SimpleQueue[_Worker], chunk: list[Job]) -> Any:
    """Have the next idle worker do some jobs. Returns their results, or None if it has died."""
    process, pipe = idle.get()
    try:
        # On Windows the pipe stays open if a worker dies before it has loaded. So a worker asks
        # for each chunk, and until it does, the process itself is watched.
        wait([pipe, process.sentinel])
        if not pipe.poll():
            return None
        pipe.recv()
        pipe.send(chunk)
        return pipe.recv()
    except (EOFError, OSError):
        return None
    finally:
        idle.put((process, pipe))


def _serve(work: Callable[[Job], Result], pipe: "Pipe") -> None:
    """This runs in a worker. It ends when the pipe closes, as it does if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A game is thousands of small tuples, and searching them for cycles takes a fifth of the time.
    gc.set_threshold(100_000)
    # The parent repeats a job that fails here, and reports the error then.
    with contextlib.suppress(Exception):
        while True:
            pipe.send("ready")
            pipe.send(list(map(work, pipe.recv())))


def _chunks(jobs: Iterable[Job], size: Callable[[Job], int], length: int) -> Iterator[list[Job]]:
    chunk: list[Job] = []
    held = 0
    for job in jobs:
        chunk.append(job)
        held += size(job)
        if len(chunk) >= length or held >= _CHUNK_BYTES:
            yield chunk
            chunk, held = [], 0
    if chunk:
        yield chunk
