"""Copies every row that SQLite can still select from a damaged file into a whole history.

Columns are read by their place, which is the same in every schema, since a name may be damaged.
"""

import contextlib
import itertools
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sweeper.errors import SweeperError
from sweeper.files import file_error
from sweeper.mines.solver.position import Position
from sweeper.parallel import map_in_order
from sweeper.record import Record
from sweeper.storage.history import roster, rows
from sweeper.storage.history.games import History
from sweeper.storage.history.identity import unpack
from sweeper.storage.history.schema import Report
from sweeper.storage.history.training import ADD_MISTAKE, ADD_TRY
from sweeper.storage.players import FIRST, Player, new_key, player_of, read_player

_BATCH_GAMES = 200
_LAST_ROW_ID = 1 << 40
_DIGEST, _OWNER, _ORIGIN, _NAME, _TURN = 1, 8, 11, 12, 29

_Row = tuple[Any, ...]


class _Game(NamedTuple):
    """The part of a row of `games` that cannot be worked out again from the Record."""

    digest: bytes
    owner: int
    imported_name: str | None
    turn: int


class _File:
    """A database whose queries end at any damage, and never raise."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._met_damage = False
        db.text_factory = lambda data: data.decode(errors="replace")
        # With this, SQLite opens a file that is cut short or has a bad line in its schema.
        self.select("PRAGMA writable_schema = ON")

    def select(self, query: str, *values: object) -> list[_Row]:
        found: list[_Row] = []
        self._met_damage = True
        with contextlib.suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            found.extend(self._db.execute(query, values))
            self._met_damage = False
        return found

    def rows(self, table: str) -> Iterator[tuple[int, _Row]]:
        """Each readable row with its id. After a damaged page, it tries ids ever further on."""
        onward = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        back = f"SELECT rowid, * FROM {table} WHERE rowid < ? ORDER BY rowid DESC LIMIT 1"
        seen: set[int] = set()
        row_id = gap = 0
        while row_id < _LAST_ROW_ID:
            found, before = self.select(onward, row_id), len(seen)
            if not (found or self._met_damage or gap):
                return
            while found and found[0][0] not in seen:
                seen.add(found[0][0])
                yield found[0][0], found[0][1:]
                # A long step may have passed over whole rows.
                found = self.select(back, found[0][0]) if gap else []
            step = 1 + gap // 100
            row_id, gap = row_id + step, gap + step if len(seen) == before else 0

    def totals(self) -> dict[str, int]:
        """How many rows each table had. A table is left out if that cannot be told."""
        # The first schema, which alone has this table, had no training.
        first_schema = self.select("SELECT 1 FROM sqlite_master WHERE name = 'own_players'")
        totals = {"drills": 0, "mistakes": 0} if first_schema else {}
        for table in ("games", "players", "drills", "mistakes"):
            counts = (
                self.select("SELECT total FROM totals WHERE name = ?", table)
                or self.select(f"SELECT count(*) FROM {table}")
                or self.select(f"SELECT count(*) FROM {table} NOT INDEXED")
            )
            totals.update((table, count) for (count,) in counts if isinstance(count, int))
        return totals


def salvage(path: Path, history: History, progress: Report) -> dict[str, int]:
    """Add what can be read in a file to a history. Returns how many rows its tables had."""
    try:
        db = sqlite3.connect(path if path.exists() else ":memory:")
    except sqlite3.Error as error:
        raise file_error(PermissionError(), path) from error
    with contextlib.closing(db):
        file = _File(db)
        totals, games, training = file.totals(), dict(_games(file)), list(_training(file))
        counted = {row[0]: row[-1] for _id, row in file.rows("counted") if type(row[-1]) is int}
        counted |= {g.imported_name: g.owner for g in games.values() if g.imported_name is not None}
        needed = {*counted.values(), *(game.owner for game in games.values())}
        needed |= {row["player"] for _add, row in training}
        with history.database.writing() as target:
            players = _restore_players(file, target, games, needed)
            for add, row in training:
                target.execute(add, {**row, "player": roster.id_of(target, players[row["player"]])})
        for name, owner_id in counted.items():
            history.count_as_own(str(name), players.get(owner_id))
        _restore_games(file, history, games, players, progress)
    return totals


def _games(file: _File) -> Iterator[tuple[int, _Game]]:
    for game_id, row in file.rows("games"):
        # The first schema had no turn, and kept the games of one date in the order of their ids.
        row = (*row, game_id)
        if len(row) > _TURN and isinstance(row[_OWNER], int) and isinstance(row[_TURN], int):
            name = row[_NAME] if row[_ORIGIN] == "imported" else None
            yield game_id, _Game(row[_DIGEST], row[_OWNER], name, row[_TURN])


def _training(file: _File) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each whole result, with the statement that adds it."""
    # The drills of the second schema have no row ids, so they are read from both ends.
    scan = "SELECT * FROM drills ORDER BY player {0}, at {0}, shape {0}"
    tries = [row for _id, row in file.rows("drills")]
    tries = tries or file.select(scan.format("ASC")) + file.select(scan.format("DESC"))
    for row in tries:
        if [*map(type, row)] == [int, int, str, int, int] and row[0]:
            columns = ("player", "at", "shape", "time_ms", "solved")
            yield ADD_TRY, dict(zip(columns, row, strict=True))
    for _id, row in file.rows("mistakes"):
        if [*map(type, row)] == [int, str, int, int, int, int] and row[0]:
            with contextlib.suppress(SweeperError):
                Position.parse(row[1])
                fields = ("player", "position", "row", "col", "missed_at", "solved_at")
                yield ADD_MISTAKE, dict(zip(fields, row, strict=True))


def _restore_players(
    file: _File, target: sqlite3.Connection, games: dict[int, _Game], needed: set[int]
) -> dict[int, Player]:
    """Returns the players by their ids in the file. All of `needed` are among them."""
    backed_up = {row[0]: Player(*row[1:]) for row in target.execute(roster.ALL)}
    indexed = file.select("SELECT id, name, key, '', export_key FROM players INDEXED BY roster")
    found = {row[0]: row for row in indexed if isinstance(row[0], int)}
    found.update(file.rows("players"))
    # A new history starts with a first player, who may have been removed from this one.
    keys = [read_player(*row[1:3]).key for row in found.values() if len(row) > 2]
    if FIRST.key not in keys and len(keys) == file.totals().get("players"):
        roster.remove_if_new(target, FIRST)
    players = {}
    for player_id in sorted(found.keys() | needed - {roster.NOBODY}):
        if len(row := found.get(player_id, ())) > 2:
            export_key = read_player("", row[4]).key if len(row) > 4 else FIRST.key
            players[player_id] = roster.restore(target, read_player(*row[1:3]), export_key)
        elif player_id in backed_up and backed_up[player_id] != FIRST:
            players[player_id] = backed_up[player_id]
        else:
            players[player_id] = roster.restore(target, _named_by_games(file, games, player_id))
    return players


def _named_by_games(file: _File, games: dict[int, _Game], player_id: int) -> Player:
    """A player whose row is lost, as their latest game names them."""
    name, key = "", FIRST.key
    theirs = (n for n, g in games.items() if g.owner == player_id and g.imported_name is None)
    for (packed,) in file.select("SELECT packed FROM records WHERE id = ?", max(theirs, default=0)):
        with contextlib.suppress(SweeperError):
            name, key = player_of(Record.parse(unpack(packed) or ""))
    if player_id == 1:
        return Player(name, key)
    return Player(name or f"Player {player_id}", new_key() if key == FIRST.key else key)


def _restore_games(
    file: _File,
    history: History,
    games: dict[int, _Game],
    players: dict[int, Player],
    progress: Report,
) -> None:
    """Games that the history lacks are replayed, so a game is saved if its Record is whole."""
    present = {game.digest: game for game in history.games()} if games else {}
    for game in games.values():
        stored, owner = present.get(game.digest), players.get(game.owner)
        if stored and owner and stored.source.origin == "played" and stored.owner != owner:
            history.give(stored.id, owner)
    known = {game_id for game_id, game in games.items() if game.digest in present}
    records = ((n, row[-1]) for n, row in file.rows("records") if n not in known)
    names = {player.name for player in players.values()}
    total, done = len(games) - len(known), 0

    def placed(game_id: int, entry: rows.Entry) -> rows.Entry:
        if game := games.get(game_id):
            return entry._replace(claim=players.get(game.owner, entry.claim), turn=game.turn)
        # The first player's games have no key, and may bear a name from before a rename.
        if entry.claim.key == FIRST.key and entry.claim.name not in names:
            entry = entry._replace(claim=FIRST)
        return entry._replace(turn=game_id) if entry.turn is None else entry

    results = map_in_order(_replay, records, total, _size)
    with contextlib.closing(results):
        while batch := list(itertools.islice(results, _BATCH_GAMES)):
            history.add_all(placed(game_id, entry) for game_id, entry in batch if entry)
            done += len(batch)
            progress(done, max(total, done))


def _replay(record: tuple[int, bytes]) -> tuple[int, rows.Entry | None]:
    game_id, packed = record
    try:
        return game_id, rows.prepare(Record.parse(unpack(packed) or ""))
    except SweeperError:
        return game_id, None


def _size(record: tuple[int, object]) -> int:
    return len(record[1]) if isinstance(record[1], bytes) else 0
