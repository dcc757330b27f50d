"""Open and Save: from a file to the right window, and from a game to a file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from sweeper.files import write_atomically
from sweeper.formats.reading import EXTENSIONS
from sweeper.i18n import _, explain
from sweeper.record import Record
from sweeper.ui.kit.dialog import inform
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.loading import Loaded, load_game

if TYPE_CHECKING:
    from sweeper.ui.main_window import App


def show_loaded(app: "App", loaded: Loaded) -> None:
    (app.play_on if loaded.playable else app.watch_replay)(loaded.record)


def open_file(app: "App", path: Path) -> None:
    app.disk.submit(
        lambda: load_game(path),
        lambda loaded: show_loaded(app, loaded),
        lambda error: inform(app, None, _("This file cannot be opened"), explain(error)),
    )


def ask_and_open(app: "App") -> None:
    kinds = [(_("Saves, replays and boards"), list(EXTENSIONS))]
    if path := ask_path(app, app.root, "open", _("Open"), kinds):
        open_file(app, path)


def ask_and_save(app: "App", current: Callable[[], Record]) -> None:
    record = current()
    name = suggested_name(record.game, ".sweep")
    if path := ask_path(app, app.root, "save", _("Save"), [(_("Sweeper games"), [".sweep"])], name):
        save_file(app, record, path)


def save_file(app: "App", record: Record, path: Path) -> None:
    app.disk.submit(
        lambda: write_atomically(path, record.text().encode()),
        lambda _nothing: app.announce(_("Saved as {file}", file=path.name)),
        lambda error: inform(app, None, _("The game was not saved"), explain(error)),
    )


def export(app: "App", current: Callable[[], Record]) -> None:
    from sweeper.ui.dialogs.exporting import export_record

    if app.screen:
        app.screen.pause()
    export_record(app, app.root, current())
