"""Exports everyone's games, or one player's, into a folder."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.storage.players import Player
from sweeper.storage.transfer import Exported, export_all
from sweeper.text.transfers import rescue_notes
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import JobWindow


def export_games(
    services: Services,
    parent: tk.Misc,
    player: Player | None = None,
    then: Callable[[], object] | None = None,
) -> None:
    """Ask where to, and export. `then` is called only if every game was written."""
    if chosen := ask_path(services, parent, "folder", _("Export Games To")):
        # Thousands of files should not be strewn over the desktop, so they get their own folder.
        folder = chosen / suggested_name("sweeper-games", "")
        ExportWindow(services, parent, folder, player, then).present(modal=True)


class ExportWindow(JobWindow):
    def __init__(
        self,
        services: Services,
        parent: tk.Misc,
        folder: Path,
        player: Player | None,
        then: Callable[[], object] | None,
    ) -> None:
        super().__init__(services, parent, folder)
        self._then = then
        self._exported: Exported | None = None
        export = partial(export_all, services.home, folder, player, self.progress.report)
        self.start(export, self._finished)

    def heading(self) -> str:
        if self.running:
            return _("Exporting games")
        if not self._exported:
            return _("The export was stopped")
        return plural(self._exported.games, "{n} game was exported", "{n} games were exported")

    def build_outcome(self, body: ttk.Frame) -> None:
        if not self._exported:
            return
        games, training_files, rescued = self._exported
        if rescued:
            notes = [_("The history is damaged."), *rescue_notes(rescued)]
            self.label(body, " ".join(notes), "Error.TLabel")
        if training_files:
            self.label(body, _("The results of drills were exported too."))
        if games or training_files:
            self.label(body, _("Importing this folder brings them back, on any computer."))

    def close(self) -> None:
        exported = self._exported
        super().close()
        if self._then and exported and (not exported.rescued or exported.rescued.complete):
            self._then()

    def _finished(self, exported: Exported) -> None:
        self._exported = exported
