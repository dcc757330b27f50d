"""A window for slow work on many games shows its progress with Cancel, and then its outcome."""

import threading
import tkinter as tk
from collections.abc import Callable, Sequence
from pathlib import Path
from tkinter import ttk
from typing import Generic, NamedTuple, TypeVar

from sweeper.errors import SweeperError, printable
from sweeper.i18n import _, explain
from sweeper.ui.kit import Dialog, Paragraph, Timer, Worker, sizing, when_destroyed
from sweeper.ui.services.services import Services

Answer = TypeVar("Answer")

_WIDTH = 480
_REFRESH_MS = 100


class Page(NamedTuple):
    """What a window says in its present state."""

    heading: str
    text: str = ""
    note: str = ""
    actions: Sequence[tuple[str, Callable[[], object]]] = ()
    """The last button is what Return does. Without any, the window has Cancel or Close."""


class JobWindow(Dialog, Generic[Answer]):
    def __init__(self, services: Services, parent: tk.Misc | None, place: Path | None) -> None:
        """`place` is the file or folder that the work is about."""
        super().__init__(services.theme, parent)
        self.services = services
        self.running = False
        self.outcome: Answer | None = None
        self.problem: SweeperError | None = None
        self.stop = threading.Event()
        self.done = self.total = 0
        self._path = printable(place or "")
        self._refresh = Timer(self, self.refresh)
        # The job has a thread of its own, so that the saving of games never waits for it.
        self.worker = Worker(self)
        when_destroyed(self, self.stop.set)

    def page(self) -> Page:
        raise NotImplementedError

    def build_more(self, body: ttk.Frame) -> None:
        """Add what stands under the page while no work is running."""

    def ended(self) -> None:
        """This is called when the work has left its `outcome` or its `problem`."""

    def start(self, job: Callable[[], Answer], on: Worker | None = None) -> None:
        self.running, self.problem = True, None
        (on or self.worker).submit(job, self._end, self.failed)

    def report(self, done: int, total: int) -> None:
        """The job calls this on its own thread. It raises if the player has cancelled."""
        self.done, self.total = done, total
        if self.stop.is_set():
            raise SweeperError("it was cancelled")

    def build(self, body: ttk.Frame) -> None:
        heading, text, note, actions = self.page()
        self.title("Sweeper")
        ttk.Frame(body, width=self.theme.px(_WIDTH)).pack()
        self.label(body, heading, "Heading.TLabel", 0)
        place = self._path if len(self._path) <= 60 else "…" + self._path[-59:]
        problem = explain(self.problem) if self.problem else ""
        lines = ((place, "Small.TLabel", 2), (problem, "Error.TLabel", 12), (text, "TLabel", 12))
        for line in (*lines, (note, "Muted.TLabel", 8)):
            if line[0]:
                self.label(body, *line)
        (self.build_progress if self.running else self.build_more)(body)
        leave = (_("Cancel") if self.running else _("Close"), self.close)
        self.buttons(body, *actions or [leave]).pack(fill="x", pady=(self.theme.px(14), 0))

    def build_progress(self, body: ttk.Frame) -> None:
        # The bar has the focus, so that a hasty Return or Space does not stop the work.
        self.first_focus = self._bar = ttk.Progressbar(body)
        self._bar.pack(fill="x", pady=(self.theme.px(16), 0))
        self._count = self.label(body, "", "Muted.TLabel", 6)
        self._refresh.start(0)

    def refresh(self) -> None:
        """This is called ten times a second while the bar is shown."""
        self._bar.configure(maximum=self.total or 1, value=self.done)
        self._count.configure(text=self.progress_text())
        self._refresh.start(_REFRESH_MS)

    def progress_text(self) -> str:
        return _("Game {done} of {total}", done=self.done, total=self.total) if self.total else ""

    def label(self, body: ttk.Frame, text: str, style: str = "TLabel", gap: int = 12) -> Paragraph:
        label = Paragraph(body, self.theme, _WIDTH, text, style)
        label.pack(fill="x", pady=(self.theme.px(gap), 0))
        return label

    def accept(self) -> None:
        if not self.running:
            actions = self.page().actions
            (actions[-1][1] if actions else self.close)()

    def close(self) -> None:
        """While the work runs, this stops it. The window hides, and goes when the work ends."""
        if self.running:
            self.stop.set()
            self.grab_release()
            self.withdraw()
        else:
            super().close()

    def show_anew(self) -> None:
        self._refresh.cancel()
        # Closing the window sets `stop` too.
        if not self.stop.is_set():
            self.rebuild()
            # The window may have grown past the edge of the screen.
            self.update_idletasks()
            sizing.wrap(self.theme, self, self.winfo_reqwidth(), self.winfo_reqheight())

    def failed(self, problem: SweeperError) -> None:
        self._end(None, problem)

    def _end(self, outcome: Answer | None, problem: SweeperError | None = None) -> None:
        self.running, self.outcome, self.problem = False, outcome, problem
        if self.stop.is_set():
            self.close()
        self.ended()
        self.show_anew()
