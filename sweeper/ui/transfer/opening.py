"""Open shows one game or position, imports many, or adds a skin. Save writes one game."""

import os
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.engines import game_from_record
from sweeper.errors import SweeperError, printable
from sweeper.files import write_atomically
from sweeper.formats.reading import EXTENSIONS, ONLY_IMPORTED
from sweeper.formats.writing import encode, obstacle, written_extension
from sweeper.game import State
from sweeper.i18n import _, explain, later
from sweeper.platforms.windowing import FileRequest
from sweeper.record import Record
from sweeper.skins.names import PICTURE_SUFFIXES, is_picture
from sweeper.skins.sprites import load_sprites
from sweeper.storage.history import History
from sweeper.storage.history.rows import keys_of
from sweeper.text.names import file_stem
from sweeper.ui.kit import Message, StringVar, inform
from sweeper.ui.services.file_dialogs import ask_path, ask_paths, suggested_name
from sweeper.ui.services.loading import POSITION_EXTENSION, Loaded, LoadedPosition, load_file
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.importing import import_paths
from sweeper.ui.transfer.job import JobWindow, Page
from sweeper.zips import members

_FORMATS = {
    ".sweep": (later("Sweeper game"), later("Everything about the game, for another Sweeper.")),
    ".gif": (later("Animation"), later("The replay in the current skin, to show to anyone.")),
    ".evf": (later("Metasweeper replay"), later("Ranking sites play it, but do not rank it.")),
    ".rawvf": (later("Text replay"), later("For replay players on the web.")),
    ".mbf": (later("Board only"), later("The mines, for someone else to try.")),
}


def ask_and_open(services: Services) -> None:
    known = [*EXTENSIONS, POSITION_EXTENSION, *ONLY_IMPORTED, *PICTURE_SUFFIXES]
    kinds = [(_("Games, boards and pictures"), known)]
    paths = ask_paths(services, services.theme.root, FileRequest("open several", _("Open"), kinds))
    if len(paths) == 1:
        open_file(services, paths[0], ask=True)
    elif paths:
        import_paths(services, paths)


def open_file(services: Services, path: Path, *, ask: bool = False) -> None:
    """With `ask`, the player chooses whether to watch or to add a replay that the history lacks."""

    def find_action() -> Callable[[], object]:
        if path.is_file() and (is_picture(path.name) or _is_zip_of_pictures(path)):
            return partial(services.navigator.add_skin, path)
        if path.suffix.lower() in ONLY_IMPORTED or path.is_dir():
            return add
        loaded = load_file(path)
        show = partial(show_loaded, services, loaded)
        return partial(offer, show) if ask and _is_new_replay(services.home, loaded) else show

    def add() -> None:
        import_paths(services, [path])

    def offer(show: Callable[[], object]) -> None:
        text = _(
            "This game is not in your history. To add many, open several files at once, or a zip."
        )
        choices = (_("Add to History"), add), (_("Watch"), show)
        Message(services.theme, None, printable(path.name), text, *choices).present(modal=True)

    def refused(error: SweeperError) -> None:
        inform(services.theme, None, _("This file cannot be opened"), explain(error))

    services.disk.submit(find_action, lambda action: action(), refused)


def _is_zip_of_pictures(path: Path) -> bool:
    """A zip that also holds something to import is not taken for a skin."""
    try:
        with path.open("rb") as file:
            names = [member.name.lower() for member in members(file)]
    except (OSError, SweeperError):
        return False
    # A .txt file can be a replay, but beside pictures it is a readme.
    of_games = {*EXTENSIONS, *ONLY_IMPORTED} - {".txt"}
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
            return not history.has(keys_of(loaded.record.text())[0])
    except SweeperError:
        # A history in trouble could not take the game, and must not keep it from being watched.
        return False


def ask_where(services: Services, parent: tk.Misc, record: Record, extension: str) -> Path | None:
    kinds = [(_(_FORMATS[extension][0]), [extension])]
    game = game_from_record(record)
    ended = game.state in (State.WON, State.LOST) and game.category.ranked_by == "time"
    name = file_stem(game) + extension if ended else suggested_name(record.game, extension)
    return ask_path(services, parent, "save", _("Save"), kinds, name)


class SaveDialog(JobWindow[Path]):
    def __init__(self, services: Services, parent: tk.Misc, record: Record) -> None:
        super().__init__(services, parent, None)
        # The dialog keeps a copy, as the game may go on while its file is being made.
        self._record = Record(record.game, record.header, record.moves)
        self._obstacles = {extension: obstacle(record, extension) for extension in _FORMATS}
        last = services.settings.export_format
        usable = last in _FORMATS and not self._obstacles[last]
        self._extension = StringVar(self, last if usable else ".sweep")

    def page(self) -> Page:
        if self.running:
            return Page(_("Making the file…"))
        actions = [(_("Cancel"), self.close), (_("Save…"), self._save)]
        return Page(_("Save this game as"), actions=actions)

    def build_more(self, body: ttk.Frame) -> None:
        px = self.theme.px
        for extension, (name, purpose) in _FORMATS.items():
            reason = self._obstacles[extension]
            text = f"{_(name)} ({extension})"
            choice = ttk.Radiobutton(body, text=text, value=extension, variable=self._extension)
            choice.state(["disabled" if reason else "!disabled"])
            choice.pack(anchor="w", pady=(px(8), 0))
            note = explain(reason) if reason else _(purpose)
            self.label(body, note, "Small.TLabel", 0).pack(padx=(px(28), 0))
            if extension == self._extension.get():
                self.first_focus = choice

    def ended(self) -> None:
        if self.outcome:
            self.close()
            _say_saved(self.services, self.owner, self.outcome)

    def _save(self) -> None:
        chosen = self._extension.get()
        path = ask_where(self.services, self, self._record, chosen)
        if path and self.winfo_exists():
            self.services.settings.export_format = chosen
            self.start(partial(self._write, path, chosen, self.services.skin.name))
            self.show_anew()

    def _write(self, path: Path, extension: str, skin: str) -> Path:
        """This runs on the worker. An extension that was typed wins over the chosen one."""
        try:
            extension = written_extension(path)
        except SweeperError:
            # A name such as "expert 49.25" has no extension. Nobody agreed to replace the full one.
            path = path.with_name(path.name + extension)
            if os.path.lexists(path):
                raise
        data = encode(self._record, extension, partial(load_sprites, skin, self.services.home))
        # This raises after Cancel, which then leaves no file behind.
        self.report(0, 0)
        write_atomically(path, data)
        return path
