"""The whole history as files that another history takes back unchanged, even if it is damaged."""

import contextlib
import tempfile
from pathlib import Path
from typing import NamedTuple

from sweeper.files import file_error, make_folder, write_atomically
from sweeper.mines.rules import Rules
from sweeper.record import Record
from sweeper.storage.history import rows
from sweeper.storage.history.database import DamagedError
from sweeper.storage.history.games import FILE_NAME, History
from sweeper.storage.history.rows import Entry, Stored
from sweeper.storage.history.scope import EVERYONE
from sweeper.storage.history.summary import summarize_game
from sweeper.storage.players import KEY, Player, sign_again
from sweeper.storage.saves import player_of, waiting_games
from sweeper.storage.transfer import rescue
from sweeper.storage.transfer.training_files import export_progress


class Exported(NamedTuple):
    games: int
    training_files: int = 0
    rescued: rescue.Rescued | None = None
    """Set if the history is damaged. Its counts are of all players' games."""


def export_all(
    home: Path,
    folder: Path,
    player: Player | None = None,
    progress: rescue.Report = lambda done, total: None,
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
    """It holds no text from a file, and is the same each time, so a second export adds no copy."""
    category, date = game.summary.category, game.source.date
    when = date.isoformat("-", "seconds")[:19].replace(":", "") if date else "undated"
    level = category.level
    if isinstance(category, Rules) and level == "custom":
        board = category.difficulty
        level = f"{board.cols}x{board.rows}-{board.mines}"
    return f"{when}-{level}-{game.summary.result}-{game.digest.hex()[:12]}.sweep"


def exported_text(history: History, game: Stored) -> str | None:
    """A Record with all that another history needs to put the game in the same place."""
    shares_date = """SELECT turn FROM games AS this WHERE id = ?
        AND EXISTS (SELECT 1 FROM games WHERE at = this.at AND id != this.id)"""
    with history.database.reading() as db:
        turn = db.execute(shares_date, (game.id,)).fetchone()

    def label(record: Record) -> None:
        if game.owner and game.source.origin == "played":
            sign_again(record, game.owner)
        elif game.owner:
            marks = {
                rows.COUNTED: "yes",
                rows.COUNTED_FOR: game.owner.name,
                KEY: game.owner.key,
            }
            record.header.update((key, value) for key, value in marks.items() if value)
        if turn:
            record.header[rows.TURN] = str(turn[0])

    text = history.text(game.id)
    return text and rows.edit_header(text, label)


def _export_from(
    history: History, home: Path, folder: Path, player: Player | None, progress: rescue.Report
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
        write(game, exported_text(history, game))
        progress(written, total)
    for waiting in waiting_games(home):
        owner = player_of(waiting.record)
        entry = rows.prepare(waiting.record, summarize_game(waiting))
        if (not player or owner.key == player.key) and not history.has(entry):
            write(entry, rows.unpack(entry.packed))
    return Exported(written, export_progress(history, folder, player))
