"""The dialog that saves a finished game, in any format that can hold it."""

import os
import tkinter as tk
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.engines import game_from_record
from sweeper.errors import SweeperError, printable
from sweeper.files import write_atomically
from sweeper.formats.writing import encode, obstacle, written_extension
from sweeper.game import State
from sweeper.i18n import _, explain, later
from sweeper.record import Record
from sweeper.skins.sprites import load_sprites
from sweeper.text.names import file_stem
from sweeper.ui.kit.dialog import Dialog, inform
from sweeper.ui.kit.tk_objects import StringVar
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.services import Services

_FORMATS = {
    ".sweep": (later("Sweeper game"), later("Everything about the game, for another Sweeper.")),
    ".gif": (later("Animation"), later("The replay in the current skin, to show to anyone.")),
    ".evf": (later("Metasweeper replay"), later("Ranking sites play it, but do not rank it.")),
    ".rawvf": (later("Text replay"), later("For replay players on the web.")),
    ".mbf": (later("Board only"), later("The mines, for someone else to try.")),
}


def ask_where(services: Services, parent: tk.Misc, record: Record, extension: str) -> Path | None:
    kinds = [(_(_FORMATS[extension][0]), [extension])]
    game = game_from_record(record)
    ended = game.state in (State.WON, State.LOST) and game.category.ranked_by == "time"
    name = file_stem(game) + extension if ended else suggested_name(record.game, extension)
    return ask_path(services, parent, "save", _("Save"), kinds, name)


class ExportDialog(Dialog):
    def __init__(self, services: Services, parent: tk.Misc, record: Record) -> None:
        super().__init__(services.theme, parent)
        self.services = services
        # The dialog keeps a copy, as the game may go on while its file is being made.
        self._record = Record(record.game, record.header, record.moves)
        self._obstacles = {extension: obstacle(record, extension) for extension in _FORMATS}
        last = services.settings.export_format
        usable = last in _FORMATS and not self._obstacles[last]
        self._extension = StringVar(self, last if usable else ".sweep")
        self._problem: SweeperError | None = None
        self._busy = False
        # A long GIF takes seconds, which the saving of games must not wait for.
        self.worker = Worker(self, self._refused)

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title(_("Save"))
        ttk.Label(body, text=_("Save this game as"), style="Heading.TLabel").pack(anchor="w")
        for extension, (name, purpose) in _FORMATS.items():
            reason = self._obstacles[extension]
            text = f"{_(name)} ({extension})"
            choice = ttk.Radiobutton(body, text=text, value=extension, variable=self._extension)
            choice.state(["disabled" if reason else "!disabled"])
            choice.pack(anchor="w", pady=(px(8), 0))
            note = explain(reason) if reason else _(purpose)
            label = ttk.Label(body, text=note, style="Small.TLabel", wraplength=px(370))
            label.pack(anchor="w", padx=(px(28), 0))
            if extension == self._extension.get():
                self.first_focus = choice
        self._status = ttk.Label(body, wraplength=px(400))
        self._status.pack(fill="x", pady=px(8))
        ttk.Frame(body, width=px(400)).pack()
        row = self.buttons(body, (_("Cancel"), self.close), (_("Save…"), self.accept))
        row.pack(fill="x")
        self._save_button = row.winfo_children()[-1]
        self._show_status()

    def accept(self) -> None:
        if self._busy:
            return
        extension = self._extension.get()
        path = ask_where(self.services, self, self._record, extension)
        if path and self.winfo_exists():
            self.services.settings.export_format = extension
            self._encode(path, extension)

    def _encode(self, path: Path, extension: str) -> None:
        try:
            extension = written_extension(path)
        except SweeperError as error:
            # A name such as "expert 49.25" has no extension. Nobody agreed to replace the full one.
            path = path.with_name(path.name + extension)
            if os.path.lexists(path):
                self._refused(error)
                return
        self._busy, self._problem = True, None
        self._show_status()
        sprites = partial(load_sprites, self.services.skin.name, self.services.home)
        # Writing is a job of its own, so that Cancel leaves no file behind.
        self.worker.submit(
            partial(encode, self._record, extension, sprites), partial(self._write, path)
        )

    def _write(self, path: Path, data: bytes) -> None:
        self.worker.submit(partial(write_atomically, path, data), lambda _none: self._written(path))

    def _written(self, path: Path) -> None:
        self.close()
        text = _("Saved as {file}", file=printable(path.name))
        if self.owner is self.theme.root:
            self.services.notices.announce(text)
        else:
            inform(self.theme, self.owner, text, printable(path.parent))

    def _refused(self, error: SweeperError) -> None:
        self._busy, self._problem = False, error
        self._show_status()

    def _show_status(self) -> None:
        if self._problem:
            self._status.configure(text=explain(self._problem), style="Error.TLabel")
        else:
            text = _("Making the file…") if self._busy else ""
            self._status.configure(text=text, style="Muted.TLabel")
        self._save_button["state"] = "disabled" if self._busy else "normal"
