"""Slow work off the Tk thread. Jobs never touch Tk; their answers come back through a queue."""

import queue
import threading
import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sweeper.errors import SweeperError
from sweeper.ui.kit.timers import Timer, when_destroyed

Answer = TypeVar("Answer")

_POLL_MS = 8


class Worker:
    """Runs jobs one after another. It lives as long as `owner`, and costs nothing while idle."""

    def __init__(self, owner: tk.Misc, refused: Callable[[SweeperError], object]) -> None:
        """`refused` hears of the refusals that a job has no `failed` for."""
        self.pending = 0
        self._refused = refused
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._poll = Timer(owner, self.deliver)
        self._thread: threading.Thread | None = None
        when_destroyed(owner, lambda: self._jobs.put(None))

    def submit(
        self,
        job: Callable[[], Answer],
        done: Callable[[Answer], object] | None = None,
        failed: Callable[[SweeperError], object] | None = None,
    ) -> None:
        """Call `done` or `failed` on the Tk thread. Any other error is reported as a fault."""

        def run() -> None:
            try:
                self._answers.put(partial(done or _ignore, job()))
            except SweeperError as refusal:
                self._answers.put(partial(failed or self._refused, refusal))
            except Exception as fault:
                self._answers.put(partial(_raise, fault))

        self.pending += 1
        self._jobs.put(run)
        if self._thread is None:
            self._thread = threading.Thread(target=_serve, args=[self._jobs], daemon=True)
            self._thread.start()
        self._poll.within(_POLL_MS)

    def wait(self, seconds: float) -> None:
        """Block until the jobs so far have run, as before the program ends."""
        if self.pending:
            reached = threading.Event()
            self._jobs.put(reached.set)
            reached.wait(seconds)

    def deliver(self) -> None:
        """Hand over the answers that are there."""
        try:
            while not self._answers.empty():
                self.pending -= 1
                self._answers.get()()
        finally:
            if self.pending:
                self._poll.start(_POLL_MS)


def _serve(jobs: "queue.SimpleQueue[Callable[[], object] | None]") -> None:
    while job := jobs.get():
        job()
        del job  # Or its game would stay in memory until the next one comes.


def _ignore(_answer: object) -> None:
    pass


def _raise(fault: Exception) -> None:
    raise fault
