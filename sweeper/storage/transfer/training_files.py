"""The .training files in which drill results and missed mistakes are exported."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sweeper.errors import FormatError, SweeperError, excerpt
from sweeper.files import decode, make_folder, write_atomically
from sweeper.formats.reading import TRAINING
from sweeper.mines.solver import Position, solve
from sweeper.record import MAX_BYTES, newer_format
from sweeper.storage.history import History, roster
from sweeper.storage.history.training import ADD_MISTAKE, ADD_TRY
from sweeper.storage.players import FIRST, Player, read_player

_VERSION = 1
_NUMBERS = range(1 << 62)
_TRIES = f"""SELECT player, at, shape, time_ms, solved FROM drills
    WHERE player = {roster.ID_OF_KEY} ORDER BY at"""
_MISTAKES = f"""SELECT player, position, cell_row, cell_col, missed_at, solved_at FROM mistakes
    WHERE player = {roster.ID_OF_KEY} ORDER BY rowid"""

Result = dict[str, object]
"""A try at a drill or a missed mistake, as a line of the file holds it."""


class Training(NamedTuple):
    """What one file holds."""

    claim: Player
    results: list[Result]


def export_progress(history: History, folder: Path, player: Player | None = None) -> int:
    """Write the progress of one player, or of each, and return the number of files."""
    files = 0
    for each in history.players():
        if player and each.key != player.key:
            continue
        owner = history.as_exported(each)
        rows = [row for sql in (_TRIES, _MISTAKES) for row in history.database.query(sql, each.key)]
        head = {"sweeper-training": _VERSION, "player": owner.name, "player-id": owner.key}
        for part in _parts([json.dumps(result_of(row)) for row in rows]):
            data = "\n".join([json.dumps(head), *part, ""]).encode()
            # The name follows from the contents, so a file never replaces one that holds more.
            name = hashlib.sha256(data).hexdigest()[:12]
            make_folder(folder)
            write_atomically(folder / f"progress-{name}{TRAINING}", data)
            files += 1
    return files


def add_all(history: History, training: Training, nameless: Player = FIRST) -> int:
    """Return how many results were new. If the file names nobody, they go to `nameless`."""
    with history.database.writing() as db:
        player_id = history.id_of(history.owner_of_file(training.claim, nameless))
        return sum(add_result(db, player_id, result) for result in training.results)


def result_of(row: Sequence[object]) -> Result:
    """A row of the table `drills` or `mistakes`, without its player."""
    match row:
        case _player, at, shape, time_ms, solved:
            return {"shape": shape, "at": at, "time_ms": time_ms, "solved": bool(solved)}
    return dict(zip(("position", "row", "col", "missed_at", "solved_at"), row[1:], strict=False))


def checked(result: Result) -> Result:
    """A result with only its known keys. One that cannot be right is refused."""
    match result:
        case {"shape": str(shape), "at": int(at), "time_ms": int(time_ms), "solved": bool(solved)}:
            if shape.isprintable() and at in _NUMBERS and time_ms in _NUMBERS:
                return result_of((None, at, shape, time_ms, solved))
        case {
            "position": str(text),
            "row": int(row),
            "col": int(col),
            "missed_at": int(missed_at),
            "solved_at": int(solved_at),
        }:
            position = Position.parse(text)
            on_board = 0 <= row < position.rows and 0 <= col < position.cols
            if not solve(position).safe:
                raise FormatError("this position has no safe cell to find")
            if on_board and missed_at in _NUMBERS and solved_at in _NUMBERS:
                return result_of((None, position.text(), row, col, missed_at, solved_at))
    raise _bad_line(json.dumps(result, default=str))


def add_result(db: sqlite3.Connection, player_id: int, result: Result) -> bool:
    """Store a checked result, and return whether it was new."""
    statement = ADD_TRY if "shape" in result else ADD_MISTAKE
    return db.execute(statement, {**result, "player": player_id}).rowcount > 0


def _parts(lines: list[str]) -> Iterator[list[str]]:
    """Cut the lines into files that an import accepts. One position can take a megabyte."""
    start = size = 0
    for end, line in enumerate(lines, 1):
        size += len(line)
        if size > MAX_BYTES // 2 or end == len(lines):
            yield lines[start:end]
            start, size = end, 0


def parse(data: bytes) -> Training:
    """A file with one bad line is refused whole."""
    claim, results = None, []
    for number, line in enumerate(decode(data).splitlines(), 1):
        try:
            if line.strip() and claim:
                results.append(checked(_json(line)))
            elif line.strip():
                claim = _read_head(_json(line))
        except SweeperError as error:
            # An error in a position counts that position's lines, not the file's.
            error.line = number
            raise
    if claim is None:
        raise FormatError("the file is empty")
    return Training(claim, results)


def _json(line: str) -> dict[str, object]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise _bad_line(line)
    return row


def _read_head(head: dict[str, object]) -> Player:
    match head:
        case {"sweeper-training": int(version)} if version > _VERSION:
            raise newer_format(version, _VERSION)
        case {"sweeper-training": 1, "player": str(name), "player-id": str(key)}:
            return read_player(name, key)
    raise FormatError("this is not a file of training progress from Sweeper")


def _bad_line(line: str) -> FormatError:
    return FormatError("'{line}' is not a line of training progress", line=excerpt(line))
