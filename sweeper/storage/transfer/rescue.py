"""Build a new history from whatever can be read in a damaged one."""

import contextlib
import itertools
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sweeper.errors import SweeperError
from sweeper.files import file_error, move, unused_path
from sweeper.mines.solver.position import Position
from sweeper.parallel import map_in_order
from sweeper.storage.history import roster, rows
from sweeper.storage.history.database import StorageError, damaged
from sweeper.storage.history.games import FILE_NAME, History
from sweeper.storage.players import FIRST, Player
from sweeper.storage.transfer.pages import Row, Value, read_rows

Report = Callable[[int, int], object]
"""Hears how many games are done, and of how many. It may raise, to stop the work."""

_BATCH_GAMES = 200
_OWNER_COLUMN, _TURN_COLUMN = 8, 29


class Rescued(NamedTuple):
    games: int
    lost: int = 0
    exact: bool = True
    """False if too little is left to tell lost games from deleted ones. Both are then counted."""

    @property
    def complete(self) -> bool:
        return self.exact and not self.lost


@dataclass
class _Readable:
    """All that could be read in the file, apart from the texts of the Records."""

    players: dict[int, Player] = field(default_factory=lambda: {1: FIRST})
    counted: dict[str, int] = field(default_factory=dict)
    summaries: dict[int, tuple[Value, Value]] = field(default_factory=dict)
    """The owner and the turn of each game."""
    records: set[int] = field(default_factory=set)
    indexed: set[int] = field(default_factory=set)
    last_id: int = 0
    training: list[tuple[str, int, list[Value]]] = field(default_factory=list)


def check(history: History) -> None:
    """Raises DamagedError unless every table and index is whole, and each game has its Record."""
    unpaired = "SELECT 1 FROM games LEFT JOIN records USING (id) WHERE packed IS NULL"
    with history.database.reading() as db:
        whole = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if not whole or db.execute(unpaired).fetchone():
            raise damaged()


def rebuild(source: Path, history: History, progress: Report) -> Rescued:
    """Fill an empty history from a damaged file, which is only read."""
    readable = _survey(_rows(source))
    _restore_players(history, readable)
    total = len(readable.records)
    saved: set[int] = set()
    results = map_in_order(_replay, _records(source), total, lambda record: len(record[1]))
    with contextlib.closing(results):
        while batch := list(itertools.islice(results, _BATCH_GAMES)):
            history.add_all(_placed(readable, game_id, entry) for game_id, entry in batch if entry)
            saved.update(game_id for game_id, entry in batch if entry)
            progress(len(saved), total)
    known = {*readable.summaries, *readable.records, *readable.indexed}
    # The summaries, the Records and the index each list every game. If two agree, they are whole.
    lists = (set(readable.summaries), readable.records, readable.indexed)
    agreed = sum(ids == known for ids in lists) >= 2
    exact = bool(known) and (agreed or len(known) == readable.last_id)
    had = len(known) if exact else max(readable.last_id, len(known))
    return Rescued(len(saved), had - len(saved), exact)


def replace_history(home: Path, progress: Report) -> tuple[Rescued, Path]:
    """Put a rebuilt history in place of the damaged one, and return where that is now kept.

    Until the last step, which is a rename, the damaged file stays where it was.
    """
    path = home / FILE_NAME
    kept = unused_path(path.with_stem(f"{path.stem}-damaged"))
    try:
        with tempfile.TemporaryDirectory(
            ".tmp", "rescue-", home, ignore_cleanup_errors=True
        ) as drafts:
            before = path.stat()
            copy = Path(shutil.copyfile(path, Path(drafts, "damaged")))
            with History(Path(drafts)) as history:
                rescued = rebuild(copy, history, progress)
            after = path.stat()
            if (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns):
                raise StorageError("another window changed the history meanwhile; try again")
            move(copy, kept)
            # SQLite would apply the old file's journal to the new one.
            if (journal := path.with_name(f"{path.name}-journal")).exists():
                move(journal, kept.with_name(f"{kept.name}-journal"))
            move(Path(drafts, FILE_NAME), path)
    except OSError as error:
        raise file_error(error, path) from error
    return rescued, kept


def _rows(source: Path) -> Iterator[Row]:
    try:
        with source.open("rb") as file:
            yield from read_rows(file)
    except OSError as error:
        raise file_error(error, source) from error


def _survey(found: Iterator[Row]) -> _Readable:
    """A page does not say which table it belongs to, so each row is known by its columns."""
    readable = _Readable()
    for row in found:
        match row:
            case int(game_id), [None, bytes()]:
                readable.records.add(game_id)
            case int(game_id), [None, bytes(), str(), *_] if len(row[1]) >= _TURN_COLUMN:
                columns = [*row[1], game_id]  # The first schema had no turn, and sorted by id.
                readable.summaries[game_id] = columns[_OWNER_COLUMN], columns[_TURN_COLUMN]
            case None, [bytes(), int(game_id)]:
                readable.indexed.add(game_id)
            case int(), ["games", int(last_id)]:
                readable.last_id = max(readable.last_id, last_id)
            case int(player_id), [None, str(name), str(key), str()]:
                readable.players[player_id] = Player(name, key)
            case int(), [str(name), int(player_id)]:
                readable.counted[name] = player_id
            case int(), [str(name)]:
                readable.counted[name] = 1  # In the first schema there was one player.
            case None, [int(player_id), int(), str(), int(), int()]:
                readable.training.append(("drills", player_id, row[1][1:]))
            case int(), [int(player_id), str(position), int(), int(), int(), int()]:
                with contextlib.suppress(SweeperError):
                    Position.parse(position)
                    readable.training.append(("mistakes", player_id, row[1][1:]))
    return readable


def _restore_players(history: History, readable: _Readable) -> None:
    for _id, player in sorted(readable.players.items()):
        history.restore_player(player)
    for name, player_id in readable.counted.items():
        history.count_as_own(name, readable.players.get(player_id))
    with history.database.writing() as db:
        for table, player_id, values in readable.training:
            if owner := readable.players.get(player_id):
                insert = f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * len(values)})"
                db.execute(insert, (roster.id_of(db, owner), *values))


def _records(source: Path) -> Iterator[tuple[int, bytes]]:
    for row in _rows(source):
        match row:
            case int(game_id), [None, bytes(packed)]:
                yield game_id, packed


def _replay(record: tuple[int, bytes]) -> tuple[int, rows.Entry | None]:
    game_id, packed = record
    try:
        return game_id, rows.rebuild(packed)
    except SweeperError:
        return game_id, None


def _placed(readable: _Readable, game_id: int, entry: rows.Entry) -> rows.Entry:
    """With the owner and the turn that it had. Where those are lost, its Record tells."""
    match readable.summaries.get(game_id):
        case int(owner_id), int(turn):
            owner = readable.players.get(owner_id)
            counted = owner is not None and entry.source.origin == "imported"
            return entry._replace(claim=owner or entry.claim, counted=counted, turn=turn)
    return entry._replace(turn=game_id) if entry.turn is None else entry
