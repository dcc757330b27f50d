"""Each player's drill results and missed mistakes, and their form in a .training file."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sweeper.errors import FormatError, SweeperError, excerpt
from sweeper.files import decode
from sweeper.mines.coach import Shape
from sweeper.mines.drills import GOALS_MS, Course, Mistake, Try
from sweeper.mines.solver import Position, solve
from sweeper.record import MAX_BYTES, newer_format
from sweeper.storage.history.games import History
from sweeper.storage.history.rankings import levels
from sweeper.storage.history.roster import ID_OF_KEY
from sweeper.storage.history.rows import epoch_ms
from sweeper.storage.players import FIRST, Player, read_player

_VERSION = 1
_NUMBERS = range(1 << 62)
_ADD_TRY = "INSERT OR IGNORE INTO drills VALUES (:player, :at, :shape, :time_ms, :solved)"
# Keeping the later of each time makes the order of imports irrelevant.
_ADD_MISTAKE = """
    INSERT INTO mistakes VALUES (:player, :position, :row, :col, :missed_at, :solved_at)
    ON CONFLICT (player, position) DO UPDATE
    SET missed_at = max(missed_at, :missed_at), solved_at = max(solved_at, :solved_at)
    WHERE missed_at < :missed_at OR solved_at < :solved_at"""
_DUE = f"player = {ID_OF_KEY} AND solved_at < missed_at AND missed_at < ?"
_TRIES = f"""SELECT player, at, shape, time_ms, solved FROM drills
    WHERE player = {ID_OF_KEY} ORDER BY at"""
_MISTAKES = f"""SELECT player, position, cell_row, cell_col, missed_at, solved_at FROM mistakes
    WHERE player = {ID_OF_KEY} ORDER BY rowid"""

Result = dict[str, object]
"""A try at a drill or a missed mistake, as a line of the file holds it."""


class Training(NamedTuple):
    """What one file holds."""

    claim: Player
    results: list[Result]


def add_try(history: History, player: Player, one: Try) -> None:
    with history.writing() as db:
        add_result(db, history.id_of(player), one._asdict())


def course_of(history: History, player: Player) -> Course:
    # A later version may have exported shapes that this one does not teach.
    tries = (
        Try(Shape(shape), at, time_ms, bool(solved))
        for _player, at, shape, time_ms, solved in history.query(_TRIES, player.key)
        if shape in GOALS_MS
    )
    won = [each.category.level for each in levels(history, player) if each.best is not None]
    return Course(tries, won)


def note_retry(
    history: History, player: Player, mistake: Mistake, now: datetime, *, solved: bool
) -> None:
    """A missed mistake is due from the next day on, until it is solved.

    Solving it on the day of the miss does not count, as the player still remembers the answer.
    """
    (row, col), position = mistake.cell, mistake.position.text()
    with history.writing() as db:
        player = history.find_or_add(player)
        if solved:
            settle = f"UPDATE mistakes SET solved_at = ? WHERE position = ? AND {_DUE}"
            db.execute(settle, (epoch_ms(now), position, player.key, _midnight_ms(now)))
        else:
            miss = result_of((None, position, row, col, epoch_ms(now), 0))
            add_result(db, history.id_of(player), miss)


def due_mistakes(history: History, player: Player, now: datetime) -> list[Mistake]:
    """The mistakes that were missed before today and not solved since, the oldest first."""
    query = f"SELECT position, cell_row, cell_col FROM mistakes WHERE {_DUE} ORDER BY missed_at"
    rows = history.query(query, player.key, _midnight_ms(now))
    return [Mistake(Position.parse(text), (row, col)) for text, row, col in rows]


def _midnight_ms(now: datetime) -> int:
    return epoch_ms(now.replace(hour=0, minute=0, second=0, microsecond=0))


def file_contents(history: History, player: Player) -> Iterator[bytes]:
    """A player's results, cut into files that an import accepts. A position can take a megabyte."""
    name, key = history.as_exported(player)
    head = json.dumps({"sweeper-training": _VERSION, "player": name, "player-id": key})
    rows = [row for query in (_TRIES, _MISTAKES) for row in history.query(query, player.key)]
    lines = [json.dumps(result_of(row)) for row in rows]
    start = size = 0
    for end, line in enumerate(lines, 1):
        size += len(line)
        if size > MAX_BYTES // 2 or end == len(lines):
            yield "\n".join([head, *lines[start:end], ""]).encode()
            start, size = end, 0


def add_all(history: History, training: Training, nameless: Player = FIRST) -> int:
    """Return how many results were new. If the file names nobody, they go to `nameless`."""
    with history.writing() as db:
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
    statement = _ADD_TRY if "shape" in result else _ADD_MISTAKE
    return db.execute(statement, {**result, "player": player_id}).rowcount > 0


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
