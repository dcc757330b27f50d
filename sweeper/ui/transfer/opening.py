"""Open and Save. Open takes anything: it shows one game or position, and imports many."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sweeper.errors import SweeperError, printable
from sweeper.files import write_atomically
from sweeper.formats.reading import ARCHIVES, EXTENSIONS
from sweeper.i18n import _, explain
from sweeper.record import Record
from sweeper.storage.history import History
from sweeper.storage.history.summary import keys_of
from sweeper.storage.transfer import training_files
from sweeper.ui.kit.dialog import Message, inform
from sweeper.ui.services.file_dialogs import ask_paths
from sweeper.ui.services.loading import POSITION_EXTENSION, Loaded, LoadedPosition, load_file
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.exporting import ExportDialog, ask_where
from sweeper.ui.transfer.importing import import_paths

_ONLY_IMPORTED = (*ARCHIVES, training_files.SUFFIX)


def ask_and_open(services: Services) -> None:
    kinds = [(_("Saves, replays and boards"), [*EXTENSIONS, POSITION_EXTENSION, *_ONLY_IMPORTED])]
    paths = ask_paths(services, services.theme.root, _("Open"), kinds)
    if len(paths) == 1:
        open_file(services, paths[0], ask=True)
    elif paths:
        import_paths(services, paths)


def open_file(services: Services, path: Path, *, ask: bool = False) -> None:
    """With `ask`, the player chooses whether to watch or to add a replay that the history lacks."""
    if path.suffix.lower() in _ONLY_IMPORTED or path.is_dir():
        import_paths(services, [path])
        return

    def job() -> tuple[Loaded | LoadedPosition, bool]:
        loaded = load_file(path)
        return loaded, ask and _is_new_replay(services.home, loaded)

    def loaded(answer: tuple[Loaded | LoadedPosition, bool]) -> None:
        show = partial(show_loaded, services, answer[0])
        if answer[1]:
            _ask_to_add(services, path, show)
        else:
            show()

    def refused(error: SweeperError) -> None:
        inform(services.theme, None, _("This file cannot be opened"), explain(error))

    services.disk.submit(job, loaded, refused)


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
        ExportDialog(services, root, record).present(modal=True)
    elif path := ask_where(services, root, record, ".sweep"):
        save_file(services, record, path)


def save_file(services: Services, record: Record, path: Path) -> None:
    services.disk.submit(
        lambda: write_atomically(path, record.text().encode()),
        lambda _none: services.notices.announce(_("Saved as {file}", file=printable(path.name))),
        lambda error: inform(services.theme, None, _("The game was not saved"), explain(error)),
    )


def _is_new_replay(home: Path, loaded: Loaded | LoadedPosition) -> bool:
    if isinstance(loaded, LoadedPosition) or loaded.playable:
        return False
    try:
        with History(home) as history:
            return not history.has(keys_of(loaded.record.text()).digest)
    except SweeperError:
        # A history in trouble could not take the game, and must not keep it from being watched.
        return False


def _ask_to_add(services: Services, path: Path, watch: Callable[[], object]) -> None:
    text = _("This game is not in your history. To add many, open several files at once, or a zip.")
    choices = (_("Add to History"), partial(import_paths, services, [path])), (_("Watch"), watch)
    Message(services.theme, None, printable(path.name), text, *choices).present(modal=True)
