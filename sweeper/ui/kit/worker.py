"""Slow work off the Tk thread, and Tk objects that are safe beside it.

Jobs never touch Tk, and answer through a queue.
"""

import queue
import threading
import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sweeper.errors import SweeperError
from sweeper.ui.kit.timers import Timer, when_destroyed

Answer = TypeVar("Answer")
T = TypeVar("T")

_POLL_MS = 8
_left_to_free: list[Callable[[], None]] = []


class Worker:
    """Runs jobs one after another. It lives as long as `owner`, and costs nothing while idle."""

    def __init__(
        self, owner: tk.Misc, refused: Callable[[SweeperError], object] | None = None
    ) -> None:
        """`refused` gets the errors of jobs without a `failed`. By default they are raised."""
        self.pending = 0
        self._refused = refused or _raise
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._poll = Timer(owner, self.deliver)
        self._thread: threading.Thread | None = None
        self._has_owner = True
        when_destroyed(owner, self._stop)

    def submit(
        self,
        job: Callable[[], Answer],
        done: Callable[[Answer], object] | None = None,
        failed: Callable[[SweeperError], object] | None = None,
        window: tk.Misc | None = None,
    ) -> None:
        """Call `done` or `failed` on the Tk thread. Any other error is reported as a fault.

        Neither is called if the `window` that asked has closed. An error then goes to `refused`.
        """

        def answer(tell: Callable[[T], object] | None, value: T) -> None:
            if tell and (window is None or window.winfo_exists()):
                tell(value)
            elif isinstance(value, SweeperError):
                self._refused(value)

        def run() -> None:
            try:
                self._answers.put(partial(answer, done, job()))
            except SweeperError as refusal:
                self._answers.put(partial(answer, failed, refusal))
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
        """Hand over the answers that are there, until one of them closes the owner."""
        while _left_to_free:
            _left_to_free.pop()()
        try:
            while self._has_owner and not self._answers.empty():
                self.pending -= 1
                self._answers.get()()
        finally:
            if self.pending:
                self._poll.start(_POLL_MS)

    def _stop(self) -> None:
        self._has_owner = False
        self._jobs.put(None)


class LatestOnly:
    """Asks a worker questions of which only the latest is wanted.

    An older one is skipped if it has not begun, and its answer is dropped if it has.
    """

    def __init__(self, worker: Worker, window: tk.Misc | None = None) -> None:
        self._worker, self._window = worker, window
        self._latest = 0

    def drop(self) -> None:
        self._latest += 1

    def ask(
        self,
        job: Callable[[], Answer],
        done: Callable[[Answer], object],
        failed: Callable[[SweeperError], object] | None = None,
    ) -> None:
        self.drop()
        number = self._latest

        def run() -> Callable[[], object] | None:
            return partial(done, job()) if number == self._latest else None

        def answered(tell: Callable[[], object] | None) -> None:
            if tell and number == self._latest:
                tell()

        self._worker.submit(run, answered, failed, self._window)


def _serve(jobs: "queue.SimpleQueue[Callable[[], object] | None]") -> None:
    while job := jobs.get():
        job()
        # The job may refer to a large game, which would stay in memory until the next job.
        del job


def _raise(fault: Exception) -> None:
    raise fault


class _FreedOnTkThread:
    """The garbage collector runs on whichever thread is busy. tkinter's own classes call Tk from
    there and wait for the Tk thread, which freezes the window if that is waiting for the worker.
    """

    def __del__(self) -> None:
        free = super().__del__  # type: ignore[misc]
        if threading.get_ident() == threading.main_thread().ident:
            free()
        else:
            _left_to_free.append(free)


class PhotoImage(_FreedOnTkThread, tk.PhotoImage):
    pass


class StringVar(_FreedOnTkThread, tk.StringVar):
    pass
