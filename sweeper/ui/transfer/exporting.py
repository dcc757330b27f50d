"""Exports everyone's games, or one player's, into a folder."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sweeper.i18n import _, plural
from sweeper.storage.players import Player
from sweeper.storage.transfer import Exported, export_all
from sweeper.text.transfers import rescue_notes
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import JobWindow, Page


def export_games(
    services: Services,
    parent: tk.Misc,
    player: Player | None = None,
    then: Callable[[], object] = lambda: None,
) -> None:
    """Ask where to, and export. `then` is called only if every game was written."""
    if chosen := ask_path(services, parent, "folder", _("Export Games To")):
        # Thousands of files should not be strewn over the desktop, so they get their own folder.
        folder = chosen / suggested_name("sweeper-games", "")
        window = ExportWindow(services, parent, folder, then)
        window.start(partial(export_all, services.home, folder, player, window.report))
        window.present(modal=True)


class ExportWindow(JobWindow[Exported]):
    def __init__(
        self, services: Services, parent: tk.Misc, folder: Path, then: Callable[[], object]
    ) -> None:
        super().__init__(services, parent, folder)
        self._then = then

    def page(self) -> Page:
        if self.running:
            return Page(_("Exporting games"))
        if not self.outcome:
            return Page(_("The export was stopped"))
        games, training_files, rescued = self.outcome
        heading = plural(games, "{n} game was exported", "{n} games were exported")
        text = [_("The history is damaged."), *rescue_notes(rescued)] if rescued else []
        if training_files:
            text.append(_("The results of drills were exported too."))
        note = _("Importing this folder brings them back, on any computer.")
        return Page(heading, " ".join(text), note if games or training_files else "")

    def close(self) -> None:
        super().close()
        if self.outcome and (not self.outcome.rescued or self.outcome.rescued.complete):
            self._then()
