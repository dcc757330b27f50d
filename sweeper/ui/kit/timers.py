"""Timers and subscriptions that end with their widget."""

import contextlib
import threading
import time
import tkinter as tk
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

Listener = TypeVar("Listener", contravariant=True)

_CLOCK_CHECK_SECONDS = 0.5

_started: set["Timer"] = set()


class Observable(Protocol[Listener]):
    def subscribe(self, listener: Listener) -> Callable[[], None]: ...


def survive_clock_changes(root: tk.Tk) -> None:
    """Tk's timers follow the system's clock, and would stall for as long as that was set back.

    No timer could notice this, so a thread does, and has them all fire early. It is the only one
    that calls Tk, which passes the call to the main loop.
    """

    def fire_all() -> None:
        for timer in list(_started):
            timer.start(0)

    def watch(lead: float) -> None:
        while not closed.wait(_CLOCK_CHECK_SECONDS):
            before, lead = lead, time.time() - time.perf_counter()
            if lead < before - _CLOCK_CHECK_SECONDS:
                with contextlib.suppress(RuntimeError, tk.TclError):  # The window has just closed.
                    root.after_idle(fire_all)

    closed = threading.Event()
    when_destroyed(root, closed.set)
    threading.Thread(target=watch, args=[time.time() - time.perf_counter()], daemon=True).start()


def when_destroyed(widget: tk.Misc, action: Callable[[], object]) -> None:
    def destroyed(event: "tk.Event[tk.Misc]") -> None:
        # A window also hears of each of its children.
        if str(event.widget) == str(widget):
            action()

    widget.bind("<Destroy>", destroyed, add=True)


class Timer:
    """One `after` job that can be started again, and that ends with its widget."""

    def __init__(self, widget: tk.Misc, action: Callable[[], object]) -> None:
        # tkinter names a job by its address. A widget that its own job destroys frees that
        # address early, and the job's clean-up would then remove whichever job took it next.
        self._root: tk.Misc | None = widget.nametowidget(".")
        self._action = action
        self._job: str | None = None
        when_destroyed(widget, self._destroyed)

    @property
    def pending(self) -> bool:
        return self._job is not None

    def start(self, ms: int) -> None:
        self.cancel()
        if self._root:
            self._job = self._root.after(ms, self._fire)
            _started.add(self)

    def within(self, ms: int) -> None:
        """Start the timer, unless it is running already."""
        if self._job is None:
            self.start(ms)

    def when_idle(self) -> None:
        """Run once before the next paint, however often this is called until then."""
        if self._root and self._job is None:
            self._job = self._root.after_idle(self._fire)

    def cancel(self) -> None:
        if self._root and self._job:
            self._root.after_cancel(self._job)
        self._job = None
        _started.discard(self)

    def _fire(self) -> None:
        self._job = None
        _started.discard(self)
        self._action()

    def _destroyed(self) -> None:
        self.cancel()
        self._root = None


class Subscription(Generic[Listener]):
    """Listens to one game at a time. It ends with its widget, so no game calls a dead view."""

    def __init__(self, owner: tk.Misc, listener: Listener) -> None:
        self._listener = listener
        self._unsubscribe: Callable[[], None] = lambda: None
        when_destroyed(owner, self.end)

    def follow(self, game: Observable[Listener]) -> None:
        self.end()
        self._unsubscribe = game.subscribe(self._listener)

    def end(self) -> None:
        self._unsubscribe()
        self._unsubscribe = lambda: None
