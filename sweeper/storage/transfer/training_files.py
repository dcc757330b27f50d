"""The .training files in which drill results and missed mistakes are exported."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from sweeper.errors import FormatError, SweeperError, excerpt
from sweeper.files import decode, make_folder, write_atomically
from sweeper.mines.solver.odds import solve
from sweeper.mines.solver.position import Position
from sweeper.storage.history import roster
from sweeper.storage.history.games import History
from sweeper.storage.history.training import ADD_MISTAKE, ADD_TRY, TRIES
from sweeper.storage.players import FIRST, Player, read_player

SUFFIX = ".training"
MAX_BYTES = 32 << 20

_VERSION = 1
_NUMBERS = range(1 << 62)

_Row = dict[str, object]


def export_progress(history: History, folder: Path, player: Player | None = None) -> int:
    """Write the progress of one player, or of each, and return the number of files."""
    with history.database.reading() as db:
        owners = [each for each in roster.everyone(db) if not player or each.key == player.key]
        progress = {roster.as_exported(db, each): list(_rows(db, each)) for each in owners}
    files = 0
    for owner, rows in progress.items():
        head = {"sweeper-training": _VERSION, "player": owner.name, "player-id": owner.key}
        for part in _parts([json.dumps(row) for row in rows]):
            data = "\n".join([json.dumps(head), *part, ""]).encode()
            # The name follows from the contents, so a file never replaces one that holds more.
            name = hashlib.sha256(data).hexdigest()[:12]
            make_folder(folder)
            write_atomically(folder / f"progress-{name}{SUFFIX}", data)
            files += 1
    return files


def import_progress(history: History, data: bytes, nameless: Player = FIRST) -> int:
    """Add a whole file or nothing of it, and return how many of its results were new.

    A file that names nobody goes to `nameless`.
    """
    claim, rows = _parse(decode(data))
    with history.database.writing() as db:
        player_id, _owner = roster.owner_of_file(db, claim, nameless)
        return sum(db.execute(add, {**row, "player": player_id}).rowcount for add, row in rows)


def names_nobody(data: bytes) -> bool:
    """Whether the first line of a file has neither a name nor a key."""
    return _parse(decode(data).lstrip().partition("\n")[0])[0] == FIRST


def _rows(db: sqlite3.Connection, player: Player) -> Iterator[_Row]:
    player_id = roster.id_of(db, player)
    for shape, at, time_ms, solved in db.execute(TRIES, (player_id,)):
        yield {"shape": shape, "at": at, "time_ms": time_ms, "solved": bool(solved)}
    query = """SELECT position, cell_row, cell_col, missed_at, solved_at FROM mistakes
        WHERE player = ? ORDER BY rowid"""
    for values in db.execute(query, (player_id,)):
        yield dict(zip(("position", "row", "col", "missed_at", "solved_at"), values, strict=True))


def _parts(lines: list[str]) -> Iterator[list[str]]:
    """Cut the lines into files that an import accepts. One position can take a megabyte."""
    start = size = 0
    for end, line in enumerate(lines, 1):
        size += len(line)
        if size > MAX_BYTES // 2 or end == len(lines):
            yield lines[start:end]
            start, size = end, 0


def _parse(text: str) -> tuple[Player, list[tuple[str, _Row]]]:
    claim = None
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        try:
            if claim is None:
                claim = _read_head(_json(line))
            else:
                rows.append(_read_row(_json(line)))
        except SweeperError as error:
            # An error in a position counts that position's lines, not the file's.
            error.line = number
            raise
    if claim is None:
        raise FormatError("the file is empty")
    return claim, rows


def _json(line: str) -> _Row:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise _bad_line(line)
    return row


def _read_head(head: _Row) -> Player:
    match head:
        case {"sweeper-training": int(version)} if version > _VERSION:
            raise FormatError(
                "a newer Sweeper wrote this file, in format {found}; this one reads up to {known}",
                found=excerpt(str(version)),
                known=_VERSION,
            )
        case {"sweeper-training": 1, "player": str(name), "player-id": str(key)}:
            return read_player(name, key)
    raise FormatError("this is not a file of training progress from Sweeper")


def _read_row(row: _Row) -> tuple[str, _Row]:
    """The statement that adds a line of the file, and its values."""
    match row:
        case {"shape": str(shape), "at": int(at), "time_ms": int(time_ms), "solved": bool()}:
            if shape.isprintable() and at in _NUMBERS and time_ms in _NUMBERS:
                return ADD_TRY, row
        case {
            "position": str(text),
            "row": int(down),
            "col": int(across),
            "missed_at": int(missed_at),
            "solved_at": int(solved_at),
        }:
            position = Position.parse(text)
            on_board = 0 <= down < position.rows and 0 <= across < position.cols
            if not solve(position).safe:
                raise FormatError("this position has no safe cell to find")
            if on_board and missed_at in _NUMBERS and solved_at in _NUMBERS:
                return ADD_MISTAKE, {**row, "position": position.text()}
    raise _bad_line(json.dumps(row))


def _bad_line(line: str) -> FormatError:
    return FormatError("'{line}' is not a line of training progress", line=excerpt(line))
