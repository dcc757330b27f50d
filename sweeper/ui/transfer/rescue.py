"""These windows keep games from being lost: to damage, in an upgrade, or at closing time."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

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
from sweeper.ui.transfer.job import JobWindow, Page

_SHOW_AFTER_MS = 300


class RescueWindow(JobWindow[tuple[Rescued, Path | None]]):
    """It offers to rebuild a history that is damaged, or that lacks what its backup holds."""

    def __init__(self, services: Services, *, damaged: bool) -> None:
        super().__init__(services, None, services.home / HISTORY_FILE)
        self._damaged = damaged

    @classmethod
    def open(cls, services: Services, *, damaged: bool = True) -> None:
        window = cls.find(services.theme)
        if window and window.running:
            window.raise_again()
        else:
            cls(services, damaged=damaged).present()

    def page(self) -> Page:
        if self.running:
            return Page(_("Rescuing your games"))
        if self.outcome:
            rescued, kept = self.outcome
            note = kept and _("The old file is kept in the same folder, as {file}.", file=kept.name)
            return Page(_("A new history is ready"), " ".join(rescue_notes(rescued)), note or "")
        date, later = backup.date_of(self.services.home), (_("Not Now"), self.close)
        if not self._damaged:
            text = _(
                "The history was deleted, emptied or replaced, but its backup of {date} is here. "
                "Restoring it also keeps the games that the history has now.",
                date=date_text(date),
            )
            note = _("If you start afresh, the backup is kept under another name.")
            actions = [(_("Start Afresh"), self._start_afresh), later, (_("Restore"), self._rescue)]
            return Page(_("Your games are missing"), text, note, actions)
        if date:
            text = _(
                "Sweeper can start a new history from the backup of {date} and every game that "
                "can still be read. The damaged file is kept.",
                date=date_text(date),
            )
        else:
            text = _(
                "Sweeper can start a new history with every game that can still be read. "
                "The damaged file is kept."
            )
        note = _("Until then you can play on, and finished games wait in files of their own.")
        actions = [later, (_("Rescue History"), self._rescue)]
        return Page(_("The history is damaged"), text, note, actions)

    def ended(self) -> None:
        if self.outcome:
            self.services.saver.history_rescued()

    def _rescue(self) -> None:
        self.start(partial(replace_history, self.services.home, self.report))
        self.show_anew()

    def _start_afresh(self) -> None:
        try:
            backup.set_aside(self.services.home)
        except SweeperError as error:
            self.failed(error)
        else:
            self.close()


class UpgradeWindow(JobWindow[None]):
    """It shows the progress of a long upgrade. Nothing else uses the history meanwhile."""

    def __init__(self, services: Services, quit: Callable[[], object]) -> None:
        super().__init__(services, None, services.home / HISTORY_FILE)
        self._quit = quit
        ended = threading.Event()

        def job() -> None:
            try:
                upgrade(services.home, self.report)
            finally:
                # After Quit the other worker stays held, or its next job would migrate again.
                if not self.stop.is_set():
                    ended.set()

        # Both workers that use the history are held, or one of them would migrate it unseen.
        services.disk.submit(ended.wait)
        self.start(job, services.saver.writer)
        # This window is placed over the main one, which is not on the screen yet.
        Timer(self, partial(self.present, modal=True)).start(_SHOW_AFTER_MS)

    def page(self) -> Page:
        if not self.running:
            return Page(_("The history could not be prepared"))
        note = _("This happens once. If you quit, nothing is lost, and it starts again next time.")
        return Page(_("Preparing your games for this version"), "", note, [(_("Quit"), self.close)])

    def ended(self) -> None:
        if self.stop.is_set():
            self._quit()
        elif isinstance(self.problem, DamagedError):
            self.close()
            RescueWindow.open(self.services)
        elif not self.problem:
            self.close()
            self.services.saver.history_changed()


class UnsavedDialog(JobWindow[None]):
    """It asks before the window closes on a game or a result that could not be saved."""

    def __init__(self, services: Services, unsaved: Unsaved, quit: Callable[[], object]) -> None:
        super().__init__(services, None, services.home)
        self._records, self._results, self.problem = unsaved
        self._quit = quit

    def page(self) -> Page:
        games, results = len(self._records), self._results
        loss = plural(
            results,
            "Closing now loses {n} result of your training.",
            "Closing now loses {n} results of your training.",
        )
        actions = [(_("Close Anyway"), self._quit), (_("Cancel"), self.close)]
        actions.append((_("Try Again"), self._try_again))
        if not games:
            return Page(_("Your training is not saved"), loss, "", actions)
        advice = plural(
            games,
            "Closing now loses it. Save it on another disk, or make room and try again.",
            "Closing now loses them. Save them on another disk, or make room and try again.",
        )
        return Page(
            plural(games, "{n} game is not saved", "{n} games are not saved"),
            f"{advice} {loss}" if results else advice,
            _("Open brings a saved game back later."),
            [*actions, (_("Save Elsewhere…"), self._save_elsewhere)],
        )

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
