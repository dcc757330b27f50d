"""The question before the window closes on a game or a result that could not be saved."""

from collections.abc import Callable
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.files import unused_path, write_atomically
from sweeper.i18n import _, explain, plural
from sweeper.record import Record
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.paragraph import Paragraph
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.saver import Unsaved
from sweeper.ui.services.services import Services

_WIDTH = 460


class UnsavedDialog(Dialog):
    def __init__(self, services: Services, unsaved: Unsaved, quit: Callable[[], object]) -> None:
        super().__init__(services.theme)
        self._services = services
        self._records, self._results, self._cause = unsaved
        self._quit = quit
        # The other threads may be stuck on the disk that failed.
        self.worker = Worker(self, self._refused)

    def build(self, body: ttk.Frame) -> None:
        px, count = self.theme.px, len(self._records)
        self.title("Sweeper")
        heading = plural(count, "{n} game is not saved", "{n} games are not saved")
        advice = plural(
            count,
            "Closing now loses it. Save it on another disk, or make room and try again.",
            "Closing now loses them. Save them on another disk, or make room and try again.",
        )
        later = _("Later, use Open for an unfinished game, or Import for a finished one.")
        results = plural(
            self._results,
            "Closing now loses {n} result of your training.",
            "Closing now loses {n} results of your training.",
        )
        paragraphs = [
            (heading if count else _("Your training is not saved"), "Heading.TLabel"),
            (explain(self._cause), "Error.TLabel"),
        ]
        if count:
            paragraphs += [(advice, "TLabel"), (later, "Muted.TLabel")]
        if self._results:
            paragraphs.append((results, "TLabel"))
        for text, style in paragraphs:
            Paragraph(body, self.theme, _WIDTH, text, style).pack(fill="x", pady=(0, px(8)))
        row = self.buttons(
            body,
            (_("Close Anyway"), self._quit),
            (_("Cancel"), self.close),
            (_("Try Again"), self._try_again),
            *([(_("Save Elsewhere…"), self.accept)] if count else []),
        )
        row.pack(fill="x", pady=(px(10), 0))
        self.first_focus = row.winfo_children()[-1]

    def accept(self) -> None:
        records = self._records
        if not records:
            self._try_again()
        elif folder := ask_path(self._services, self, "folder", _("Save Elsewhere")):
            self.worker.submit(lambda: _save(records, folder), lambda _none: self._quit())

    def _try_again(self) -> None:
        if unsaved := self._services.saver.save_now():
            self._records, self._results = unsaved.records, unsaved.results
            self._refused(unsaved.cause)
        else:
            self._quit()

    def _refused(self, error: SweeperError) -> None:
        self._cause = error
        self.rebuild()
        self.bell()


def _save(records: list[Record], folder: Path) -> None:
    for record in records:
        path = unused_path(folder / suggested_name(record.game, ".sweep"))
        write_atomically(path, record.text().encode())
