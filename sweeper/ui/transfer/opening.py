"""Open shows one game or position, imports many, or adds a skin. Save writes one game."""

import os
import tkinter as tk
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.engines import game_from_record
from sweeper.errors import SweeperError, printable
from sweeper.files import write_atomically
from sweeper.formats.reading import ARCHIVES, EXTENSIONS
from sweeper.formats.writing import encode, obstacle, written_extension
from sweeper.formats.zips import members
from sweeper.game import State
from sweeper.i18n import _, explain, later
from sweeper.record import Record
from sweeper.skins.names import PICTURE_SUFFIXES, is_picture
from sweeper.skins.sprites import load_sprites
from sweeper.storage.history import History
from sweeper.storage.history.summary import keys_of
from sweeper.storage.transfer import training_files
from sweeper.text.names import file_stem
from sweeper.ui.kit import Dialog, Message, StringVar, Worker, inform
from sweeper.ui.services.file_dialogs import ask_path, ask_paths, suggested_name
from sweeper.ui.services.loading import POSITION_EXTENSION, Loaded, LoadedPosition, load_file
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.importing import import_paths

_ONLY_IMPORTED = (*ARCHIVES, training_files.SUFFIX)
_FORMATS = {
    ".sweep": (later("Sweeper game"), later("Everything about the game, for another Sweeper.")),
    ".gif": (later("Animation"), later("The replay in the current skin, to show to anyone.")),
    ".evf": (later("Metasweeper replay"), later("Ranking sites play it, but do not rank it.")),
    ".rawvf": (later("Text replay"), later("For replay players on the web.")),
    ".mbf": (later("Board only"), later("The mines, for someone else to try.")),
}


def ask_and_open(services: Services) -> None:
    known = [*EXTENSIONS, POSITION_EXTENSION, *_ONLY_IMPORTED, *PICTURE_SUFFIXES]
    kinds = [(_("Games, boards and pictures"), known)]
    paths = ask_paths(services, services.theme.root, _("Open"), kinds)
    if len(paths) == 1:
        open_file(services, paths[0], ask=True)
    elif paths:
        import_paths(services, paths)


def open_file(services: Services, path: Path, *, ask: bool = False) -> None:
    """With `ask`, the player chooses whether to watch or to add a replay that the history lacks."""
    if path.is_file() and (is_picture(path.name) or _is_zip_of_pictures(path)):
        services.navigator.add_skin(path)
        return
    if path.suffix.lower() in _ONLY_IMPORTED or path.is_dir():
        import_paths(services, [path])
        return

    def job() -> tuple[Loaded | LoadedPosition, bool]:
        loaded = load_file(path)
        return loaded, ask and _is_new_replay(services.home, loaded)

    def loaded(answer: tuple[Loaded | LoadedPosition, bool]) -> None:
        show = partial(show_loaded, services, answer[0])
        if not answer[1]:
            show()
            return
        text = _(
            "This game is not in your history. To add many, open several files at once, or a zip."
        )
        choices = (_("Add to History"), partial(import_paths, services, [path])), (_("Watch"), show)
        Message(services.theme, None, printable(path.name), text, *choices).present(modal=True)

    def refused(error: SweeperError) -> None:
        inform(services.theme, None, _("This file cannot be opened"), explain(error))

    services.disk.submit(job, loaded, refused)


def _is_zip_of_pictures(path: Path) -> bool:
    """A zip that also holds something to import is not taken for a skin."""
    try:
        with path.open("rb") as file:
            names = [member.name.lower() for member in members(file)]
    except (OSError, SweeperError):
        return False
    # A .txt file can be a replay, but beside pictures it is a readme.
    of_games = {*EXTENSIONS, *_ONLY_IMPORTED} - {".txt"}
    has_games = any(Path(name).suffix in of_games for name in names)
    return any(map(is_picture, names)) and not has_games


def show_loaded(services: Services, loaded: Loaded | LoadedPosition) -> None:
    if isinstance(loaded, LoadedPosition):
        services.navigator.show_position(*loaded)
    elif loaded.playable:
        services.navigator.play_on(loaded.record)
    else:
        services.navigator.watch_replay(loaded.record, loaded.final)


def ask_and_save(services: Services, record: Record) -> None:
    """An unfinished game ends with a pause. Only a .sweep file can go on from there."""
    root = services.theme.root
    if record.moves and record.moves[-1].kind != "pause":
        SaveDialog(services, root, record).present(modal=True)
    elif path := ask_where(services, root, record, ".sweep"):
        services.disk.submit(
            lambda: write_atomically(path, record.text().encode()),
            lambda _none: _say_saved(services, root, path),
            lambda error: inform(services.theme, None, _("The game was not saved"), explain(error)),
        )


def _say_saved(services: Services, window: tk.Misc, path: Path) -> None:
    text = _("Saved as {file}", file=printable(path.name))
    if window is services.theme.root:
        services.notices.announce(text)
    else:
        inform(services.theme, window, text, printable(path.parent))


def _is_new_replay(home: Path, loaded: Loaded | LoadedPosition) -> bool:
    if isinstance(loaded, LoadedPosition) or loaded.playable:
        return False
    try:
        with History(home) as history:
            return not history.has(keys_of(loaded.record.text()).digest)
    except SweeperError:
        # A history in trouble could not take the game, and must not keep it from being watched.
        return False


def ask_where(services: Services, parent: tk.Misc, record: Record, extension: str) -> Path | None:
    kinds = [(_(_FORMATS[extension][0]), [extension])]
    game = game_from_record(record)
    ended = game.state in (State.WON, State.LOST) and game.category.ranked_by == "time"
    name = file_stem(game) + extension if ended else suggested_name(record.game, extension)
    return ask_path(services, parent, "save", _("Save"), kinds, name)


class SaveDialog(Dialog):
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
        if not (path and self.winfo_exists()):
            return
        self.services.settings.export_format = extension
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
        _say_saved(self.services, self.owner, path)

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
