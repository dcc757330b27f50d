"""Open and Save: from a file to the right window, and from a game to a file."""

from pathlib import Path

from sweeper.files import write_atomically
from sweeper.formats.reading import ARCHIVES, EXTENSIONS
from sweeper.i18n import _, explain
from sweeper.record import Record
from sweeper.ui.kit.dialog import inform
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.loading import POSITION_EXTENSION, Loaded, LoadedPosition, load_file
from sweeper.ui.services.services import Services


def show_loaded(services: Services, loaded: Loaded | LoadedPosition) -> None:
    if isinstance(loaded, LoadedPosition):
        services.navigator.show_position(*loaded)
    elif loaded.playable:
        services.navigator.play_on(loaded.record)
    else:
        services.navigator.watch_replay(loaded.record, loaded.final)


def open_file(services: Services, path: Path) -> None:
    if path.suffix.lower() in ARCHIVES:
        from sweeper.ui.transfer.importing import import_path

        import_path(services, path)
        return
    services.disk.submit(
        lambda: load_file(path),
        lambda loaded: show_loaded(services, loaded),
        lambda error: inform(services.theme, None, _("This file cannot be opened"), explain(error)),
    )


def ask_and_open(services: Services) -> None:
    kinds = [(_("Saves, replays and boards"), [*EXTENSIONS, POSITION_EXTENSION, *ARCHIVES])]
    if path := ask_path(services, services.theme.root, "open", _("Open"), kinds):
        open_file(services, path)


def ask_and_save(services: Services, record: Record) -> None:
    name = suggested_name(record.game, ".sweep")
    if path := ask_path(
        services, services.theme.root, "save", _("Save"), [(_("Sweeper games"), [".sweep"])], name
    ):
        save_file(services, record, path)


def save_file(services: Services, record: Record, path: Path) -> None:
    services.disk.submit(
        lambda: write_atomically(path, record.text().encode()),
        lambda _nothing: services.notices.announce(_("Saved as {file}", file=path.name)),
        lambda error: inform(services.theme, None, _("The game was not saved"), explain(error)),
    )
