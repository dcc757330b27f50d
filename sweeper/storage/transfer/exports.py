"""Writes the history as files that another history takes back unchanged, even if it is damaged."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sweeper.files import as_file_error, decode, make_folder, read_bytes, write_atomically
from sweeper.formats.reading import TRAINING
from sweeper.mines import Rules
from sweeper.record import MAX_BYTES, Record
from sweeper.storage.history import EVERYONE, DamagedError, History, Report, backup, rows, training
from sweeper.storage.history.database import unreported
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import KEY, Player, player_of, sign
from sweeper.storage.saves import waiting_games
from sweeper.storage.transfer import rescue

# A file's name ends with this many digits of its game's digest.
_DIGITS = 12
EXPORTED_NAME = f"*-{'[0-9a-f]' * _DIGITS}.*"
_Game = rows.Stored | rows.Entry


class Exported(NamedTuple):
    games: int
    training_files: int = 0
    rescued: rescue.Rescued | None = None
    """This is set if the history had to be rescued. Its counts are of all players' games."""


def export_all(
    home: Path, folder: Path, player: Player | None = None, progress: Report = unreported
) -> Exported:
    """Write the games and the training of one player, or of everyone. The history is only read.

    The folder is made once there is something to put in it.
    """

    def export(history: History) -> Exported:
        earlier_names, total = _earlier_names(history, folder), history.count(player or EVERYONE)
        written = 0
        for written, (game, text) in enumerate(_games(history, home, player), 1):
            make_folder(folder)
            name = earlier_names.get(game.digest) or _file_name(game)
            write_atomically(folder / name, text.encode(), durable=False)
            progress(written, max(total, written))
        return Exported(written, export_progress(history, folder, player))

    with contextlib.suppress(DamagedError), History(home) as history:
        history.progress = progress
        history.check()
        if not backup.holds_more(home):
            return export(history)
    parent = home if os.access(home, os.W_OK) else None
    with as_file_error(home), backup.scratch_folder(parent) as scratch, History(scratch) as rebuilt:
        rescued = rescue.rebuild(home, rebuilt, progress)
        exported = export(rebuilt)
    if not (rescued.games or rescued.complete or exported.games or exported.training_files):
        raise DamagedError(
            "the history is damaged, and no game in it can be read; move it away to start a new one"
        ).at(file=home / HISTORY_FILE)
    return exported._replace(rescued=rescued)


def export_progress(history: History, folder: Path, player: Player | None = None) -> int:
    """Write the training of one player, or of each, and return the number of files."""
    players = [each for each in history.players() if not player or each.key == player.key]
    files = [data for each in players for data in training.file_contents(history, each)]
    for data in files:
        # The name follows from the contents, so a file never replaces one that holds more.
        name = hashlib.sha256(data).hexdigest()[:_DIGITS]
        make_folder(folder)
        write_atomically(folder / f"progress-{name}{TRAINING}", data)
    return len(files)


def _file_name(game: _Game) -> str:
    """The name holds no text from a file, and is the same each time, so no export adds a copy."""
    category, date = game.summary.category, game.source.date
    when = date.isoformat("-", "seconds")[:19].replace(":", "") if date else "undated"
    level = category.level
    if isinstance(category, Rules) and level == "custom":
        board = category.difficulty
        level = f"{board.cols}x{board.rows}-{board.mines}"
    return f"{when}-{level}-{game.summary.result}-{game.digest.hex()[:_DIGITS]}.sweep"


def exported_text(history: History, game: rows.Stored) -> str | None:
    """A Record with all that another history needs to put the game in the same place."""
    shares_date = """SELECT turn FROM games AS this WHERE id = ?
        AND EXISTS (SELECT 1 FROM games WHERE at = this.at AND id != this.id)"""
    owner = game.owner and history.as_exported(game.owner)

    def label(record: Record) -> None:
        if owner and game.source.origin == "played":
            sign(record, owner)
        elif owner:
            marks = {rows.COUNTED: "yes", rows.COUNTED_FOR: owner.name, KEY: owner.key}
            record.header.update((key, value) for key, value in marks.items() if value)
        for (turn,) in history.query(shares_date, game.id):
            record.header[rows.TURN] = str(turn)

    text = history.text(game.id)
    return text and rows.edit_header(text, label)


def _games(history: History, home: Path, player: Player | None) -> Iterator[tuple[_Game, str]]:
    """Each stored game with its text, and then each finished one that still waits in a file."""
    for game in history.games(player or EVERYONE):
        # There is no text for a game that another window has deleted meanwhile.
        if text := exported_text(history, game):
            yield game, text
    for waiting in waiting_games(home):
        owner = player_of(waiting.record)
        sign(waiting.record, history.as_exported(owner))
        entry = rows.prepare(waiting.record, rows.summarize_game(waiting))
        if (not player or owner.key == player.key) and not history.has(entry.digest):
            yield entry, rows.unpack(entry.packed) or ""


def _earlier_names(history: History, folder: Path) -> dict[bytes, str]:
    """The files that an earlier version named by another digest, each by its present one."""
    known = {row[0].hex()[:_DIGITS] for row in history.query("SELECT digest FROM games")}
    names = {}
    for path in folder.glob(EXPORTED_NAME):
        if path.suffix == ".sweep" and path.stem[-_DIGITS:] not in known:
            with contextlib.suppress(ValueError):
                names[rows.keys_of(decode(read_bytes(path, MAX_BYTES)))[0]] = path.name
    return names
