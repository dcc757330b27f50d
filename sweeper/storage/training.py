"""Each player's drill results and missed mistakes, and the files in which they are exported."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from sweeper.errors import FormatError, SweeperError, excerpt
from sweeper.files import decode, make_folder, write_atomically
from sweeper.mines.analysis.drills_course import GOALS_MS, Course, Try
from sweeper.mines.analysis.drills_mistakes import Mistake
from sweeper.mines.analysis.position import Position
from sweeper.mines.analysis.shapes import Shape
from sweeper.mines.analysis.solver import solve
from sweeper.storage import roster
from sweeper.storage.history import History
from sweeper.storage.players import FIRST, Player, read_player

SUFFIX = ".training"
MOST_BYTES = 32 << 20

_VERSION = 1
_NUMBERS = range(1 << 62)
_ADD_TRY = "INSERT OR IGNORE INTO drills VALUES (:player, :at, :shape, :time_ms, :solved)"
# Keeping the later of each time makes the order of imports irrelevant.
_ADD_MISTAKE = """
    INSERT INTO mistakes VALUES (:player, :position, :row, :col, :missed_at, :solved_at)
    ON CONFLICT (player, position) DO UPDATE
    SET missed_at = max(missed_at, :missed_at), solved_at = max(solved_at, :solved_at)
    WHERE missed_at < :missed_at OR solved_at < :solved_at"""
_TRIES = "SELECT shape, at, time_ms, solved FROM drills WHERE player = ? ORDER BY at"
_DUE = "player = :player AND solved_at < missed_at AND missed_at < :today"

_Row = dict[str, object]


def add_try(history: History, player: Player, one: Try) -> None:
    with history.database.writing() as db:
        db.execute(_ADD_TRY, {"player": roster.find_or_add(db, player)[0], **one._asdict()})


def course_of(history: History, player: Player) -> Course:
    with history.database.reading() as db:
        rows = db.execute(_TRIES, (roster.id_of(db, player),)).fetchall()
    # A later version may have exported shapes that this one does not teach.
    return Course(
        Try(Shape(shape), at, time_ms, bool(solved))
        for shape, at, time_ms, solved in rows
        if shape in GOALS_MS
    )


def note_retry(
    history: History, player: Player, mistake: Mistake, now: datetime, *, solved: bool
) -> None:
    """A missed mistake is due from the next day on. Only solving it once it is due settles it,
    because on the day of the miss the player still remembers the answer."""
    row, col = mistake.cell
    values: _Row = {"position": mistake.position.text(), "row": row, "col": col}
    with history.database.writing() as db:
        values["player"] = roster.find_or_add(db, player)[0]
        if solved:
            settle = f"UPDATE mistakes SET solved_at = :now WHERE position = :position AND {_DUE}"
            db.execute(settle, {**values, "now": _ms(now), "today": _midnight_ms(now)})
        else:
            db.execute(_ADD_MISTAKE, {**values, "missed_at": _ms(now), "solved_at": 0})


def due_mistakes(history: History, player: Player, now: datetime) -> list[Mistake]:
    """Those that were missed before today and not solved since, the oldest first."""
    query = f"SELECT position, cell_row, cell_col FROM mistakes WHERE {_DUE} ORDER BY missed_at"
    with history.database.reading() as db:
        values = {"player": roster.id_of(db, player), "today": _midnight_ms(now)}
        rows = db.execute(query, values).fetchall()
    return [Mistake(Position.parse(text), (row, col)) for text, row, col in rows]


def _ms(moment: datetime) -> int:
    return round(1000 * moment.timestamp())


def _midnight_ms(now: datetime) -> int:
    return _ms(now.replace(hour=0, minute=0, second=0, microsecond=0))


# Export and import


def export_progress(history: History, folder: Path, player: Player | None = None) -> int:
    """Write the progress of one player, or of each, and return the number of files."""
    with history.database.reading() as db:
        owners = [each for each in roster.everyone(db) if not player or each.key == player.key]
        progress = {owner: [json.dumps(row) for row in _rows(db, owner)] for owner in owners}
    files = 0
    for owner, lines in progress.items():
        head = {"sweeper-training": _VERSION, "player": owner.name, "player-id": owner.key}
        for part in _parts(lines):
            # Exporting again replaces the file, whereas another history's export gets its own.
            name = hashlib.sha256((owner.key + part[0]).encode()).hexdigest()[:12]
            text = "\n".join([json.dumps(head), *part, ""])
            make_folder(folder)
            write_atomically(folder / f"progress-{name}{SUFFIX}", text.encode())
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
    """Whether a file of progress leaves open whose it is."""
    return not _parse(decode(data).lstrip().partition("\n")[0])[0].name


def _rows(db: sqlite3.Connection, player: Player) -> Iterator[_Row]:
    player_id = roster.id_of(db, player)
    for shape, at, time_ms, solved in db.execute(_TRIES, (player_id,)):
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
        if size > MOST_BYTES // 2 or end == len(lines):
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
                return _ADD_TRY, row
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
                return _ADD_MISTAKE, {**row, "position": position.text()}
    raise _bad_line(json.dumps(row))


def _bad_line(line: str) -> FormatError:
    return FormatError("'{line}' is not a line of training progress", line=excerpt(line))
