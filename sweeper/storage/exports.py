"""The whole history as files that another history takes back unchanged, even if it is damaged."""

import contextlib
import tempfile
from pathlib import Path
from typing import NamedTuple

from sweeper.files import file_error, make_folder, write_atomically
from sweeper.storage import rescue, rows
from sweeper.storage.database import DamagedError
from sweeper.storage.history import FILE_NAME, History
from sweeper.storage.players import Player
from sweeper.storage.rows import Entry, Stored
from sweeper.storage.scope import EVERYONE
from sweeper.storage.summary import summarize_game
from sweeper.storage.training_files import export_progress
from sweeper.storage.waiting import waiting_games


class Exported(NamedTuple):
    games: int
    training_files: int = 0
    rescued: rescue.Rescued | None = None
    """Set if the history is damaged. Its counts are of all players' games."""


def export_all(
    home: Path,
    folder: Path,
    player: Player | None = None,
    progress: rescue.Progress = lambda done, total: None,
) -> Exported:
    """Write the games and the training of one player, or of everyone. The history is only read.

    The folder is made once there is something to put in it.
    """
    with contextlib.suppress(DamagedError), History(home) as history:
        rescue.check(history)
        return _export_from(history, home, folder, player, progress)
    try:
        with tempfile.TemporaryDirectory() as scratch, History(Path(scratch)) as rebuilt:
            rescued = rescue.rebuild(home / FILE_NAME, rebuilt, progress)
            exported = _export_from(rebuilt, home, folder, player, progress)
    except OSError as error:
        raise file_error(error, error.filename or "the folder for temporary files") from error
    if not (rescued.games or rescued.complete or exported.games or exported.training_files):
        raise DamagedError(
            "the history is damaged, and no game in it can be read; "
            "restore it from a backup, or move it away to start a new one"
        ).at(file=home / FILE_NAME)
    return exported._replace(rescued=rescued)


def file_name(game: Stored | Entry) -> str:
    """Made of our own words alone. It names the game, so exporting again adds no second copy."""
    subject, date = game.summary.subject, game.source.date
    when = date.isoformat("-", "seconds")[:19].replace(":", "") if date else "undated"
    level = subject.level
    if (board := subject.difficulty) and level == "custom":
        level = f"{board.cols}x{board.rows}-{board.mines}"
    return f"{when}-{level}-{game.summary.result}-{game.digest.hex()[:12]}.sweep"


def _export_from(
    history: History, home: Path, folder: Path, player: Player | None, progress: rescue.Progress
) -> Exported:
    written = 0

    def write(game: Stored | Entry, text: str | None) -> None:
        nonlocal written
        # There is no text for a game that another window has deleted meanwhile.
        if text:
            if not written:
                make_folder(folder)
            write_atomically(folder / file_name(game), text.encode(), durable=False)
            written += 1

    total = history.count(player or EVERYONE)
    for game in history.games(player or EVERYONE):
        write(game, history.exported_text(game))
        progress(written, total)
    for _path, waiting, owner in waiting_games(home):
        entry = rows.prepare(waiting.record, summarize_game(waiting))
        if (not player or owner.key == player.key) and not history.has(entry):
            write(entry, rows.unpack(entry.packed))
    return Exported(written, export_progress(history, folder, player))
