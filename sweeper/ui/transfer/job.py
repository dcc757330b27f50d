"""A window for slow work on many games shows its progress with Cancel, and then its outcome."""

import threading
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import TypeVar

from sweeper.errors import SweeperError, printable
from sweeper.i18n import _, explain
from sweeper.ui.kit import Dialog, Paragraph, Timer, Worker, sizing, when_destroyed
from sweeper.ui.services.services import Services

Answer = TypeVar("Answer")
Action = tuple[str, Callable[[], object]]

_WIDTH = 480
_REFRESH_MS = 100


class JobState:
    """A job and its window share this."""

    def __init__(self) -> None:
        self.done = self.total = 0
        self.stop = threading.Event()

    def report(self, done: int, total: int) -> None:
        """This raises if the player has cancelled."""
        self.done, self.total = done, total
        if self.stop.is_set():
            raise SweeperError("it was cancelled")


class JobWindow(Dialog):
    def __init__(self, services: Services, parent: tk.Misc | None, place: Path) -> None:
        """`place` is the file or folder that the work is about."""
        super().__init__(services.theme, parent)
        self.services = services
        self.place_of_work = place
        self.progress = JobState()
        self.running = False
        self.problem: SweeperError | None = None
        self._refresh = Timer(self, self.refresh)
        # The job has a thread of its own, so that the saving of games never waits for it.
        self.worker = Worker(self)
        when_destroyed(self, self.progress.stop.set)

    def start(
        self, job: Callable[[], Answer], done: Callable[[Answer], object], on: Worker | None = None
    ) -> None:
        self.running, self.problem = True, None
        self.progress.stop.clear()
        (on or self.worker).submit(job, partial(self._ended, done), self.failed)

    def heading(self) -> str:
        raise NotImplementedError

    def build_outcome(self, body: ttk.Frame) -> None:
        """Add what stands under the heading while no work is running."""

    def actions(self) -> list[Action]:
        """The buttons. The last one is what Return does."""
        return [(_("Cancel") if self.running else _("Close"), self.close)]

    def build(self, body: ttk.Frame) -> None:
        self.title("Sweeper")
        ttk.Frame(body, width=self.theme.px(_WIDTH)).pack()
        self.label(body, self.heading(), "Heading.TLabel", 0)
        place = printable(self.place_of_work)
        self.label(body, place if len(place) <= 60 else "…" + place[-59:], "Small.TLabel", 2)
        row = self.buttons(body, *self.actions())
        row.pack(side="bottom", fill="x", pady=(self.theme.px(14), 0))
        if self.running:
            self.build_progress(body)
        else:
            if self.problem:
                self.label(body, explain(self.problem), "Error.TLabel")
            self.build_outcome(body)
        # Tab follows the stacking order, in which the buttons must come last.
        row.lift()

    def build_progress(self, body: ttk.Frame) -> None:
        # The bar has the focus, so that a hasty Return or Space does not stop the work.
        self.first_focus = self._bar = ttk.Progressbar(body)
        self._bar.pack(fill="x", pady=(self.theme.px(16), 0))
        self._count = self.label(body, "", "Muted.TLabel", 6)
        self._refresh.start(0)

    def refresh(self) -> None:
        """This is called ten times a second while the bar is shown."""
        self._bar.configure(maximum=self.progress.total or 1, value=self.progress.done)
        self._count.configure(text=self.progress_text())
        self._refresh.start(_REFRESH_MS)

    def progress_text(self) -> str:
        done, total = self.progress.done, self.progress.total
        return _("Game {done} of {total}", done=done, total=total) if total else ""

    def label(self, body: ttk.Frame, text: str, style: str = "TLabel", gap: int = 12) -> Paragraph:
        label = Paragraph(body, self.theme, _WIDTH, text, style)
        label.pack(fill="x", pady=(self.theme.px(gap), 0))
        return label

    def accept(self) -> None:
        if not self.running:
            self.actions()[-1][1]()

    def close(self) -> None:
        """While the work runs, this stops it. The window hides, and goes when the work ends."""
        if self.running:
            self.progress.stop.set()
            self.grab_release()
            self.withdraw()
        else:
            super().close()

    def failed(self, error: SweeperError) -> None:
        self.running, self.problem = False, error
        self.show_anew()

    def show_anew(self) -> None:
        self._refresh.cancel()
        if self.progress.stop.is_set() and not self.running:
            self.close()
            return
        self.rebuild()
        # The window may have grown past the edge of the screen.
        self.update_idletasks()
        sizing.wrap(self.theme, self, self.winfo_reqwidth(), self.winfo_reqheight())

    def _ended(self, done: Callable[[Answer], object], answer: Answer) -> None:
        self.running = False
        done(answer)
        self.show_anew()
