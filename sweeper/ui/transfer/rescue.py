"""These windows keep games from being lost: to damage, in an upgrade, or at closing time."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.files import unused_path, write_atomically
from sweeper.i18n import _, plural
from sweeper.storage.history import DamagedError, backup
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.transfer import Rescued, replace_history, upgrade
from sweeper.text.names import date_text
from sweeper.text.transfers import rescue_notes
from sweeper.ui.kit import Timer
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.saver import Unsaved
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import Action, JobWindow

_SHOW_AFTER_MS = 300


class RescueWindow(JobWindow):
    """It offers to rebuild a history that is damaged, or that lacks what its backup holds."""

    def __init__(self, services: Services, *, damaged: bool) -> None:
        super().__init__(services, None, services.home / HISTORY_FILE)
        self._damaged = damaged
        self._backup_date = backup.date_of(services.home)
        self._outcome: tuple[Rescued, Path | None] | None = None

    @classmethod
    def open(cls, services: Services, *, damaged: bool = True) -> None:
        window = cls.find(services.theme)
        if window and window.running:
            window.raise_again()
        else:
            cls(services, damaged=damaged).present()

    def heading(self) -> str:
        if self.running:
            return _("Rescuing your games")
        if self._outcome:
            return _("A new history is ready")
        return _("The history is damaged") if self._damaged else _("Your games are missing")

    def build_outcome(self, body: ttk.Frame) -> None:
        text, note = self._report(*self._outcome) if self._outcome else self._proposal()
        self.label(body, text)
        if note:
            self.label(body, note, "Muted.TLabel", 8)

    def actions(self) -> list[Action]:
        if self.running or self._outcome:
            return super().actions()
        later = (_("Not Now"), self.close)
        if self._damaged:
            return [later, (_("Rescue History"), self._rescue)]
        return [(_("Start Afresh"), self._start_afresh), later, (_("Restore"), self._rescue)]

    def _proposal(self) -> tuple[str, str]:
        date = date_text(self._backup_date)
        if not self._damaged:
            text = _(
                "The history was deleted, emptied or replaced, but its backup of {date} is here. "
                "Restoring it also keeps the games that the history has now.",
                date=date,
            )
            return text, _("If you start afresh, the backup is kept under another name.")
        if self._backup_date:
            text = _(
                "Sweeper can start a new history from the backup of {date} and every game that "
                "can still be read. The damaged file is kept.",
                date=date,
            )
        else:
            text = _(
                "Sweeper can start a new history with every game that can still be read. "
                "The damaged file is kept."
            )
        return text, _("Until then you can play on, and finished games wait in files of their own.")

    def _report(self, rescued: Rescued, kept: Path | None) -> tuple[str, str]:
        note = kept and _("The old file is kept in the same folder, as {file}.", file=kept.name)
        return " ".join(rescue_notes(rescued)), note or ""

    def _rescue(self) -> None:
        self.start(
            partial(replace_history, self.services.home, self.progress.report), self._rescued
        )
        self.show_anew()

    def _rescued(self, outcome: tuple[Rescued, Path | None]) -> None:
        self._outcome = outcome
        self.services.saver.history_rescued()

    def _start_afresh(self) -> None:
        try:
            backup.set_aside(self.services.home)
        except SweeperError as error:
            self.failed(error)
        else:
            self.close()


class UpgradeWindow(JobWindow):
    """It shows the progress of a long upgrade. Nothing else uses the history meanwhile."""

    def __init__(self, services: Services, quit: Callable[[], object]) -> None:
        super().__init__(services, None, services.home / HISTORY_FILE)
        self._quit = quit
        ended = threading.Event()

        def job() -> None:
            try:
                upgrade(services.home, self.progress.report)
            finally:
                # After Quit the other worker stays held, or its next job would migrate again.
                if not self.progress.stop.is_set():
                    ended.set()

        # Both workers that use the history are held, or one of them would migrate it unseen.
        services.disk.submit(ended.wait)
        self.start(job, self._upgraded, services.saver.writer)
        # This window is placed over the main one, which is not on the screen yet.
        Timer(self, partial(self.present, modal=True)).start(_SHOW_AFTER_MS)

    def heading(self) -> str:
        if self.running:
            return _("Preparing your games for this version")
        return _("The history could not be prepared")

    def build_progress(self, body: ttk.Frame) -> None:
        super().build_progress(body)
        note = _("This happens once. If you quit, nothing is lost, and it starts again next time.")
        self.label(body, note, "Muted.TLabel", 8)

    def actions(self) -> list[Action]:
        return [(_("Quit"), self.close)] if self.running else super().actions()

    def failed(self, error: SweeperError) -> None:
        cancelled = self.progress.stop.is_set()
        super().failed(error)
        if cancelled:
            self._quit()
        elif isinstance(error, DamagedError):
            self.close()
            RescueWindow.open(self.services)

    def _upgraded(self, _none: None) -> None:
        self.progress.stop.set()
        self.services.saver.history_changed()


class UnsavedDialog(JobWindow):
    """It asks before the window closes on a game or a result that could not be saved."""

    def __init__(self, services: Services, unsaved: Unsaved, quit: Callable[[], object]) -> None:
        super().__init__(services, None, services.home)
        self._records, self._results, self.problem = unsaved
        self._quit = quit

    def heading(self) -> str:
        if not self._records:
            return _("Your training is not saved")
        return plural(len(self._records), "{n} game is not saved", "{n} games are not saved")

    def build_outcome(self, body: ttk.Frame) -> None:
        if self._records:
            advice = plural(
                len(self._records),
                "Closing now loses it. Save it on another disk, or make room and try again.",
                "Closing now loses them. Save them on another disk, or make room and try again.",
            )
            self.label(body, advice)
            note = _("Later, use Open for an unfinished game, or Import for a finished one.")
            self.label(body, note, "Muted.TLabel", 8)
        if self._results:
            loss = plural(
                self._results,
                "Closing now loses {n} result of your training.",
                "Closing now loses {n} results of your training.",
            )
            self.label(body, loss)

    def actions(self) -> list[Action]:
        actions = [(_("Close Anyway"), self._quit), (_("Cancel"), self.close)]
        actions.append((_("Try Again"), self._try_again))
        if self._records:
            actions.append((_("Save Elsewhere…"), self._save_elsewhere))
        return actions

    def _try_again(self) -> None:
        if unsaved := self.services.saver.save_now():
            self._records, self._results, cause = unsaved
            self.failed(cause)
            self.bell()
        else:
            self._quit()

    def _save_elsewhere(self) -> None:
        def save(folder: Path) -> None:
            for record in self._records:
                path = unused_path(folder / suggested_name(record.game, ".sweep"))
                write_atomically(path, record.text().encode())

        if folder := ask_path(self.services, self, "folder", _("Save Elsewhere")):
            self.worker.submit(partial(save, folder), lambda _none: self._quit(), self.failed)
