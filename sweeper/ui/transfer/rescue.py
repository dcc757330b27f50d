"""Rescue History: one step from a damaged history to a new one with the games that were saved."""

from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.i18n import _
from sweeper.storage.history.database import FILE_NAME
from sweeper.storage.transfer.rescue import Rescued, replace_history
from sweeper.text.transfers import rescue_notes
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import Action, JobWindow


class RescueWindow(JobWindow):
    def __init__(self, services: Services) -> None:
        super().__init__(services.theme, None, services.home / FILE_NAME)
        self._home = services.home
        self._saver = services.saver
        self._outcome: tuple[Rescued, Path | None] | None = None

    @classmethod
    def open(cls, services: Services) -> None:
        window = cls.find(services.theme)
        if window and window.running:
            window.raise_again()
        else:
            cls(services).present()

    def heading(self) -> str:
        if self.running:
            return _("Rescuing your games")
        return _("A new history is ready") if self._outcome else _("The history is damaged")

    def build_outcome(self, body: ttk.Frame) -> None:
        if self._outcome:
            rescued, kept = self._outcome
            self.label(body, " ".join(rescue_notes(rescued)), gap=12)
            note = ""
            if kept:
                note = _("The damaged file is kept in the same folder, as {file}.", file=kept.name)
        else:
            offer = _(
                "Sweeper can start a new history with every game that can still be read. "
                "The damaged file is kept."
            )
            self.label(body, offer, gap=12)
            note = _("Until then you can play on, and finished games wait in files of their own.")
        self.label(body, note, "Muted.TLabel", 8)

    def actions(self) -> list[Action]:
        if self.running or self._outcome:
            return super().actions()
        return [(_("Not Now"), self.close), (_("Rescue History"), self._rescue)]

    def _rescue(self) -> None:
        self.start(partial(replace_history, self._home, self.progress.report), self._rescued)
        self.show_anew()

    def _rescued(self, outcome: tuple[Rescued, Path | None]) -> None:
        self._outcome = outcome
        self._saver.history_rescued()
