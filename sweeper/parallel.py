"""Shares slow work on many games among the processor's cores.

The pools of the standard library send all results down one pipe, and wait for ever if a worker is
killed while it writes there. Here each worker has pipes of its own, which its death closes.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Starting the processes takes about as long as importing this many games does.
FEWEST_JOBS = 40
# In an import, one process reads and stores the games, and it cannot keep more than these busy.
_USUAL_PROCESSES = 8
# Handing over jobs one by one would double the work of the process that imports.
_CHUNK_JOBS, _CHUNK_BYTES = 16, 512 << 10
_CHUNKS_AHEAD = 3


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def map_in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], count: int, processes: int | None = None
) -> Generator[Result, None, None]:
    """Work as `map` does, on about `count` jobs. Few are in memory at a time.

    `work` must be something that can be pickled, such as a function of a module. Jobs that a
    worker fails at, for whatever cause, are done again in this process, which raises any error.
    """
    if processes is None:
        processes = min(cores(), _USUAL_PROCESSES) if count >= FEWEST_JOBS else 1
    workers = _start_workers(processes) if processes > 1 else []
    if not workers:
        yield from map(work, jobs)
        return
    idle: SimpleQueue[Popen[bytes]] = SimpleQueue()
    for worker in workers:
        idle.put(worker)
    # The threads feed the workers while the caller is busy.
    threads = ThreadPoolExecutor(len(workers))
    pending: deque[tuple[list[Job], Future[list[Result]]]] = deque()
    ahead = _CHUNKS_AHEAD * len(workers)

    def exchange(chunk: list[Job]) -> list[Result]:
        worker = idle.get()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((work, chunk), worker.stdin)
            worker.stdin.flush()
            return list(pickle.load(worker.stdout))
        finally:
            idle.put(worker)

    def oldest() -> Iterable[Result]:
        chunk, future = pending.popleft()
        return map(work, chunk) if future.exception() else future.result()

    try:
        for chunk in _chunks(jobs, min(_CHUNK_JOBS, count // ahead)):
            pending.append((chunk, threads.submit(exchange, chunk)))
            if len(pending) > ahead:
                yield from oldest()
        while pending:
            yield from oldest()
    finally:
        for worker in workers:
            worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.communicate()


def _chunks(jobs: Iterable[Job], length: int) -> Iterator[list[Job]]:
    chunk: list[Job] = []
    size = 0
    for job in jobs:
        chunk.append(job)
        size += len(pickle.dumps(job))
        if len(chunk) >= length or size >= _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _start_workers(count: int) -> list[Popen[bytes]]:
    """Start as many workers as the system allows, which may be none."""
    command = [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.serve()"]
    # The launcher may have added its private packages to the path.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # If this process has no console, Windows would open one for each worker.
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    workers = []
    with contextlib.suppress(OSError):
        for _ in range(count):
            # The parent repeats a job that fails in a worker, and reports the error then.
            worker = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env, creationflags=flags
            )
            workers.append(worker)
    return workers


def serve() -> None:
    """This runs in a worker. It ends when its input closes, as it does if the parent is killed."""
    # A game is thousands of small tuples, and searching them for cycles takes a fifth of the time.
    gc.set_threshold(100_000)
    while True:
        work, chunk = pickle.load(sys.stdin.buffer)
        pickle.dump(list(map(work, chunk)), sys.stdout.buffer)
        sys.stdout.flush()
