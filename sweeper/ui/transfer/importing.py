"""The window of an import. It shows the progress, and then the counts and the refusals."""

import os
import queue
import threading
import tkinter as tk
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError, printable
from sweeper.formats.reading import ARCHIVES, EXTENSIONS
from sweeper.i18n import _, explain, plural
from sweeper.storage.history import DamagedError, History
from sweeper.storage.players import Player
from sweeper.storage.transfer import Importer
from sweeper.text.transfers import import_notes
from sweeper.ui.kit import sizing
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import Action, JobWindow
from sweeper.ui.transfer.owners import OwnNames, WhoseGames

_MAX_REASONS = 1000
# On a screen with less room, the reasons stand beside the rest of the report.
_FULL_HEIGHT = 600


def import_folder(services: Services, parent: tk.Misc) -> None:
    if folder := ask_path(services, parent, "folder", _("Import Folder")):
        import_paths(services, [folder])


def import_paths(services: Services, paths: Sequence[Path]) -> None:
    """Only one import runs at a time."""
    window = ImportWindow.find(services.theme)
    if window and window.running and not window.progress.stop.is_set():
        window.raise_again()
    else:
        ImportWindow(services, *paths).present()


class _Job:
    """The import itself, which knows nothing of Tk."""

    def __init__(
        self, home: Path, paths: Sequence[Path], player: Player, stop: threading.Event
    ) -> None:
        self.reasons: list[SweeperError] = []
        self.choices: list[Player] | None = None
        """This is set while the job waits to hear which of these the nameless games belong to."""
        self.answers: queue.SimpleQueue[Player] = queue.SimpleQueue()
        self._home = home
        self._paths = paths
        self._player = player
        self._stop = stop
        self._importer = Importer(self._refuse, lambda: not stop.is_set(), self._ask_whose)
        self.counts = self._importer.counts

    def run(self) -> dict[str, Player]:
        """Returns the player here for whom each imported name counts."""
        with History(self._home) as history:
            self._importer.run(history, self._paths, self._player)
            return {each.name: each.owner for each in history.imported_players() if each.owner}

    def _refuse(self, error: SweeperError) -> None:
        if len(self.reasons) < _MAX_REASONS:
            self.reasons.append(error)

    def _ask_whose(self) -> Player | None:
        with History(self._home) as history:
            self.choices = history.players()
        while not self._stop.wait(0.05):
            if not self.answers.empty():
                return self.answers.get()
        return None


class ImportWindow(JobWindow):
    def __init__(self, services: Services, *paths: Path) -> None:
        super().__init__(services.theme, None, Path(os.path.commonpath(paths)))
        self.services = services
        self._job = _Job(services.home, paths, services.player.current, self.progress.stop)
        self._question: WhoseGames | None = None
        self._names: OwnNames | None = None
        self.start(self._job.run, self._finished)

    def heading(self) -> str:
        counts = self._job.counts
        if self.running:
            return _("Whose games are these?") if self._question else _("Importing games")
        if self.problem:
            return _("The import was stopped")
        return _("The import is done") if counts.total else _("No games found")

    def actions(self) -> list[Action]:
        actions = super().actions()
        if self._question:
            actions.append((_("Import"), self._question.answer))
        elif isinstance(self.problem, DamagedError):
            actions.append((_("Rescue History…"), self._rescue))
        elif not self.running and (self._job.counts.added or self._job.counts.present):
            actions.insert(0, (_("Best Times"), self._show_best_times))
        return actions

    def accept(self) -> None:
        if self._question:
            self._question.answer()
        else:
            super().accept()

    def build_progress(self, body: ttk.Frame) -> None:
        if self._question:
            self.label(body, _("Some of them do not say who played them."), gap=12)
            self.first_focus = self._question.build(body)
            note = _("They will count in that player's best times and statistics.")
            self.label(body, note, "Muted.TLabel", 8)
        else:
            super().build_progress(body)

    def show_progress(self) -> None:
        counts = self._job.counts
        self.progress.done, self.progress.total = counts.done, counts.total
        super().show_progress()

    def refresh(self) -> None:
        job = self._job
        if job.choices:
            choices, job.choices = job.choices, None
            self.services.navigator.pause()
            self._question = WhoseGames(self, self.services, choices, self._answered)
            self.show_anew()
        else:
            self.show_progress()

    def progress_text(self) -> str:
        counts = self._job.counts
        if counts.done:
            return _("File {done} of {total}", done=counts.done, total=counts.total)
        return _("Looking for replays: {total} so far", total=counts.total)

    def build_outcome(self, body: ttk.Frame) -> None:
        counts = self._job.counts
        if counts.total:
            self._build_counts(body)
        elif not self.problem:
            known = " ".join((*EXTENSIONS, *ARCHIVES))
            self.label(body, _("Sweeper reads these kinds of file: {known}", known=known), gap=12)
        notes = import_notes(counts)
        if counts.unplayed:
            note = plural(
                counts.unplayed,
                "{n} file holds a board but no game. Open it to play it.",
                "{n} files hold a board but no game. Open one to play it.",
            )
            notes.append(note)
        for note in notes:
            self.label(body, note, "Muted.TLabel", 8)
        if self._job.reasons:
            self._build_reasons(body)
        if self._names:
            self._names.build(body)

    def _build_counts(self, body: ttk.Frame) -> None:
        px, counts = self.theme.px, self._job.counts
        row = ttk.Frame(body)
        row.pack(fill="x", pady=(px(12), 0))
        figures = {
            _("added"): counts.added,
            _("already present"): counts.present,
            _("refused"): counts.refused,
        }
        for column, (caption, figure) in enumerate(figures.items()):
            card = ttk.Frame(row, style="Card.TFrame", padding=px(8))
            card.grid(row=0, column=column, sticky="nswe", padx=(px(6) if column else 0, 0))
            row.columnconfigure(column, weight=1, uniform="card")
            ttk.Label(card, text=str(figure), style="Panel.Large.TLabel").pack()
            ttk.Label(card, text=caption, style="Panel.Small.TLabel").pack()

    def _build_reasons(self, body: ttk.Frame) -> None:
        theme, job = self.theme, self._job
        palette, px = theme.palette, theme.px
        lines = [self._reason(error) for error in job.reasons]
        if more := job.counts.refused - len(lines):
            lines.append(_("…and {more} more", more=more))
        frame = ttk.Frame(body)
        if self._names and sizing.room(theme, self.owner)[1] < px(_FULL_HEIGHT):
            frame.pack(side="right", fill="y", padx=(px(18), 0), before=body.pack_slaves()[0])
        else:
            frame.pack(fill="x", pady=(px(14), 0))
        heading = ttk.Label(frame, text=_("Why files were refused"), style="Bold.TLabel")
        heading.pack(fill="x", pady=(0, px(4)))
        self.reasons = text = tk.Text(frame, width=36, height=min(2 * len(lines), 6), wrap="word")
        text.configure(font=theme.small, background=palette.panel, foreground=palette.text)
        text.configure(highlightbackground=palette.border, highlightcolor=palette.accent)
        text.configure(selectbackground=palette.accent, selectforeground=palette.on_accent)
        text.configure(relief="flat", highlightthickness=px(1), padx=px(8), pady=px(6))
        text.insert("1.0", "\n".join(lines), "line")
        text.tag_configure("line", lmargin2=px(14))
        text.configure(state="disabled", takefocus=True)
        for key, rows in (("<Up>", -1), ("<Down>", 1)):
            text.bind(key, partial(_scroll, text, rows))
        bar = ttk.Scrollbar(frame, command=text.yview)
        text.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        text.pack(side="left", fill="both", expand=True)

    def _reason(self, error: SweeperError) -> str:
        """The reason names the inner folders and archives, as several may hold one name."""
        inner, top = Path(error.file or "").parent, self.place_of_work
        if inner == top or not inner.is_relative_to(top):
            return explain(error)
        return f"{printable(inner.relative_to(top).as_posix())}/{explain(error)}"

    def _answered(self, player: Player) -> None:
        if self._question:
            self._question = None
            self._job.answers.put(player)
            self.show_anew()

    def _show_best_times(self) -> None:
        self.close()
        self.services.navigator.show_best_times(self.services.settings.rules.category)

    def _rescue(self) -> None:
        self.close()
        self.services.navigator.offer_rescue()

    def _finished(self, owners: dict[str, Player]) -> None:
        self._question = None
        if self.progress.stop.is_set():
            text = plural(
                self._job.counts.added,
                "The import was stopped after {n} game, which stays.",
                "The import was stopped after {n} games, which stay.",
            )
            self.services.notices.announce(text)
        if games := self._job.counts.players:
            self._names = OwnNames(self, self.services, games, owners)
        self.services.saver.history_changed()

    def failed(self, error: SweeperError) -> None:
        self._question = None
        super().failed(error)
        self.services.saver.history_changed()


def _scroll(text: tk.Text, rows: int, _event: object) -> str:
    text.yview_scroll(rows, "units")
    return "break"
