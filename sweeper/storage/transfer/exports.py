"""Writes the history as files that another history takes back unchanged, even if it is damaged."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from sweeper.files import file_error, make_folder, write_atomically
from sweeper.mines.rules import Rules
from sweeper.record import Record
from sweeper.storage.history import backup, roster, rows
from sweeper.storage.history.database import DamagedError, unreported
from sweeper.storage.history.games import History
from sweeper.storage.history.identity import edit_header, unpack
from sweeper.storage.history.rows import Entry, Stored
from sweeper.storage.history.schema import Report
from sweeper.storage.history.scope import EVERYONE
from sweeper.storage.history.summary import summarize_game
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import KEY, Player, player_of, sign
from sweeper.storage.saves import waiting_games
from sweeper.storage.transfer import rescue
from sweeper.storage.transfer.training_files import export_progress


class Exported(NamedTuple):
    games: int
    training_files: int = 0
    rescued: rescue.Rescued | None = None
    """This is set if the history had to be rescued. Its counts are of all players' games."""


def export_all(
    home: Path,
    folder: Path,
    player: Player | None = None,
    progress: Report = unreported,
) -> Exported:
    """Write the games and the training of one player, or of everyone. The history is only read.

    The folder is made once there is something to put in it.
    """
    with contextlib.suppress(DamagedError), History(home) as history:
        history.database.progress = progress
        history.database.check()
        if history.count() or not backup.holds_more(home):
            return _export_from(history, home, folder, player, progress)
    try:
        parent = home if os.access(home, os.W_OK) else None
        with backup.scratch_folder(parent) as scratch, History(scratch) as rebuilt:
            rescued = rescue.rebuild(home, rebuilt, progress)
            exported = _export_from(rebuilt, home, folder, player, progress)
    except OSError as error:
        raise file_error(error, error.filename or home) from error
    if not (rescued.games or rescued.complete or exported.games or exported.training_files):
        raise DamagedError(
            "the history is damaged, and no game in it can be read; move it away to start a new one"
        ).at(file=home / HISTORY_FILE)
    return exported._replace(rescued=rescued)


def file_name(game: Stored | Entry) -> str:
    """The name holds no text from a file, and is the same each time, so no export adds a copy."""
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
        owner = game.owner and roster.as_exported(db, game.owner)

    def label(record: Record) -> None:
        if owner and game.source.origin == "played":
            sign(record, owner)
        elif owner:
            marks = {rows.COUNTED: "yes", rows.COUNTED_FOR: owner.name, KEY: owner.key}
            record.header.update((key, value) for key, value in marks.items() if value)
        if turn:
            record.header[rows.TURN] = str(turn[0])

    text = history.text(game.id)
    return text and edit_header(text, label)


def _export_from(
    history: History, home: Path, folder: Path, player: Player | None, progress: Report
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
        with history.database.reading() as db:
            sign(waiting.record, roster.as_exported(db, owner))
        entry = rows.prepare(waiting.record, summarize_game(waiting))
        if (not player or owner.key == player.key) and not history.has(entry.digest):
            write(entry, unpack(entry.packed))
    return Exported(written, export_progress(history, folder, player))
