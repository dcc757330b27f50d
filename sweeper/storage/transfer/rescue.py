"""Builds a new history from the backup and from every row that SQLite can still select."""

import contextlib
import itertools
import shutil
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from sweeper.errors import SweeperError
from sweeper.files import as_file_error, file_error, move, unused_path
from sweeper.parallel import map_in_order
from sweeper.record import Record
from sweeper.storage.history import (
    DamagedError,
    History,
    StorageError,
    backup,
    roster,
    rows,
    training,
)
from sweeper.storage.history.database import Database
from sweeper.storage.history.schema import Report
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import FIRST, Player, folded, new_key, player_of, read_player

_BATCH_GAMES = 200
_LAST_ROW_ID = 1 << 31
# A column's name may be damaged, so it is read by its place, which is the same in every schema.
_DIGEST, _OWNER, _ORIGIN, _NAME, _TURN = 1, 8, 11, 12, 29

_Row = tuple[Any, ...]
_Players = dict[int, Player]
"""The keys are the ids that the players have in the damaged file."""


class Rescued(NamedTuple):
    """What a rescue saved and what it lost. A loss is None if too little is left to count it."""

    games: int
    lost_games: int | None = 0
    lost_results: int | None = 0
    """These are tries at drills, and mistakes that were kept to be asked again."""
    lost_names: int = 0
    """These players have an earlier name or a guessed one, or had stored nothing and are gone."""
    backup_date: datetime | None = None

    @property
    def complete(self) -> bool:
        return self.lost_games == self.lost_results == self.lost_names == 0


def replace_history(home: Path, progress: Report) -> tuple[Rescued, Path | None]:
    """Put a rebuilt history in place of the present one, and return where that is now kept.

    Until the last step, which is a rename, the present file stays where it was.
    """
    path, kept = home / HISTORY_FILE, None

    def state() -> tuple[int, int] | None:
        return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None

    with as_file_error(path), backup.scratch_folder(home) as folder:
        before = state()
        with History(folder) as history:
            rescued = rebuild(home, history, progress)
        copy = before and before[0] and shutil.copyfile(path, folder / "damaged")
        if state() != before:
            raise StorageError("another window changed the history meanwhile; try again")
        if copy:
            kept = unused_path(path.with_stem(f"{path.stem}-damaged"))
            move(copy, kept)
        # SQLite would apply the old file's journal to the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        move(folder / HISTORY_FILE, path)
    backup.refresh(home, at_once=True)
    return rescued, kept


def rebuild(home: Path, history: History, progress: Report) -> Rescued:
    """Fill a new history from the files of a data directory, which are only read."""
    saved, date = home / backup.BACKUP_NAME, backup.date_of(home)
    if date:
        try:
            with Database(saved) as database:
                database.check()
                database.copy_to(history.path)
        except DamagedError:
            _salvage(saved, history, progress)
    had, lost_names = _salvage(home / HISTORY_FILE, history, progress)

    def lost(*tables: str) -> int | None:
        if not had.keys() >= set(tables):
            return None
        kept = (history.query(f"SELECT count(*) FROM {name}")[0][0] for name in tables)
        # If the backup held more than the file counts, the file was wiped and its count is wrong.
        missing: int = sum(had[name] for name in tables) - sum(kept)
        return None if missing < 0 else missing

    return Rescued(history.count(), lost("games"), lost("drills", "mistakes"), lost_names, date)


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
        self.totals, self.games = self._totals(), dict(self._games())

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
        self.select(f"SELECT rowid FROM {table} LIMIT 0")
        if self._met_damage:
            return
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

    def indexed(self, table: str, index: str, columns: str) -> dict[int, _Row]:
        """The second copy of some columns that an index holds, by row id."""
        found = self.select(f"SELECT rowid, {columns} FROM {table} INDEXED BY {index}")
        return {row[0]: row[1:] for row in found if isinstance(row[0], int)}

    def confirmed_rows(self, table: str, unique: str) -> list[_Row]:
        """The rows that their index does not contradict. `unique` names their first columns."""
        copies = self.indexed(table, f"sqlite_autoindex_{table}_1", unique)
        pairs = ((row, copies.get(row_id, ())) for row_id, row in self.rows(table))
        return [row for row, copy in pairs if row[: len(copy)] == copy]

    def _totals(self) -> dict[str, int]:
        """How many rows each table had. A table is left out if that cannot be told."""
        # The first schema, which alone has this table, had neither players nor training.
        first_schema = self.select("SELECT 1 FROM sqlite_master WHERE name = 'own_players'")
        totals = {"players": 0, "drills": 0, "mistakes": 0} if first_schema else {}
        for table in ("games", "players", "drills", "mistakes"):
            counts = (
                self.select("SELECT total FROM totals WHERE name = ?", table)
                or self.select(f"SELECT count(*) FROM {table}")
                or self.select(f"SELECT count(*) FROM {table} NOT INDEXED")
            )
            totals.update((table, count) for (count,) in counts if isinstance(count, int))
        return totals

    def _games(self) -> Iterator[tuple[int, _Game]]:
        for game_id, row in self.rows("games"):
            # The first schema had no turn, and ordered the games of one date by their ids.
            row = (*row, game_id)
            if len(row) > _TURN and isinstance(row[_OWNER], int) and isinstance(row[_TURN], int):
                name = row[_NAME] if row[_ORIGIN] == "imported" else None
                yield game_id, _Game(row[_DIGEST], row[_OWNER], name, row[_TURN])


def _salvage(path: Path, history: History, progress: Report) -> tuple[dict[str, int], int]:
    """Add what can be read in a file to a history.

    Returns how many rows the file's tables had, and how many players' names are lost.
    """
    try:
        db = sqlite3.connect(path if path.exists() else ":memory:")
    except sqlite3.Error as error:
        raise file_error(PermissionError(), path) from error
    with contextlib.closing(db):
        file = _File(db)
        games, results = file.games.values(), list(_training(file))
        counted = {row[0]: row[-1] for _id, row in file.rows("counted") if type(row[-1]) is int}
        counted |= {g.imported_name: g.owner for g in games if g.imported_name is not None}
        owners = {*counted.values(), *(game.owner for game in games)}
        owners |= {owner for owner, _result in results}
        with history.writing() as target:
            players, named = _restore_players(file, history, owners)
            for owner, result in results:
                if owner in players:
                    training.add_result(target, history.id_of(players[owner]), result)
        for name, owner_id in counted.items():
            history.count_as_own(str(name), players.get(owner_id))
        _restore_games(file, history, players, progress)
    return file.totals, max(file.totals.get("players", len(players)) - named, 0)


def _training(file: _File) -> Iterator[tuple[int, training.Result]]:
    """Each result that an import would accept, with the id of its player."""
    tries = file.confirmed_rows("drills", "player, at, shape")
    if not any(file.rows("drills")):
        # The drills of the second schema have no row ids, so they are read from both ends.
        scan = "SELECT * FROM drills ORDER BY player {0}, at {0}, shape {0}"
        tries = file.select(scan.format("ASC")) + file.select(scan.format("DESC"))
    for row in tries + file.confirmed_rows("mistakes", "player, position"):
        with contextlib.suppress(SweeperError):
            if isinstance(row[0], int):
                yield row[0], training.checked(training.result_of(row))


def _restore_players(file: _File, history: History, owners: set[int]) -> tuple[_Players, int]:
    """Returns the players, and how many have their true name. Other rows refer to `owners`."""
    backed_up = history.players_by_id()
    found = file.indexed("players", "roster", "id, name, key, '', export_key")
    for player_id, row in file.rows("players"):
        # A row holds the name twice, once folded, so a wrong byte in it shows.
        if len(row) > 3 and folded(str(row[1])) == row[3]:
            found[player_id] = row
    # The second schema has no `roster`, but its other indexes hold the keys and the folded names.
    keys = file.indexed("players", "sqlite_autoindex_players_1", "key")
    folded_names = file.indexed("players", "sqlite_autoindex_players_2", "folded")
    ids = found.keys() | (keys.keys() & folded_names.keys())
    keys.update((player_id, row[2:3]) for player_id, row in found.items())
    if not ids or len(ids) != file.totals.get("players"):
        ids |= owners - {roster.NOBODY}
    elif all(read_player("", *keys[player_id]) != FIRST for player_id in ids):
        # A new history starts with a first player, who had been removed from this one.
        history.remove_if_new(FIRST)
    players, named = {}, 0
    for player_id in sorted(ids):
        if row := found.get(player_id, ()):
            export_key = read_player("", row[4]).key if len(row) > 4 else FIRST.key
            players[player_id] = history.restore(read_player(*row[1:3]), export_key)
            named += 1
            continue
        player = backed_up.get(player_id, FIRST)
        if player == FIRST:
            player = _named_by_games(file, player_id)
        if player_id in keys:
            player = read_player(player.name, *keys[player_id])
        (true_name,) = folded_names.get(player_id, [None])
        if true_name == folded(player.name):
            named += 1
        elif isinstance(true_name, str):
            player = player._replace(name=true_name.title())
        players[player_id] = history.restore(player)
    return players, named


def _named_by_games(file: _File, player_id: int) -> Player:
    """A player whose row is lost, as their latest game names them."""
    name, key = FIRST
    theirs = (n for n, g in file.games.items() if g.owner == player_id and g.imported_name is None)
    for (packed,) in file.select("SELECT packed FROM records WHERE id = ?", max(theirs, default=0)):
        with contextlib.suppress(SweeperError):
            name, key = player_of(Record.parse(rows.unpack(packed) or ""))
    if player_id == 1:
        return Player(name, key)
    return Player(name or f"Player {player_id}", new_key() if key == FIRST.key else key)


def _restore_games(file: _File, history: History, players: _Players, progress: Report) -> None:
    """Games that the history lacks are replayed, so a game is saved if its Record is whole."""
    games = file.games
    present = {game.digest: game for game in history.games()} if games else {}
    for game in games.values():
        stored, owner = present.get(game.digest), players.get(game.owner)
        if stored and owner and stored.source.origin == "played" and stored.owner != owner:
            history.give(stored.id, owner)
    known = {game_id for game_id, game in games.items() if game.digest in present}
    packed = ((n, row[-1]) for n, row in file.rows("records") if n not in known)
    records = (record for record in packed if isinstance(record[1], bytes))
    names = {player.name for player in players.values()}
    total, done = len(games) - len(known), 0

    def placed(game_id: int, entry: rows.Entry) -> rows.Entry:
        if game := games.get(game_id):
            return entry._replace(claim=players.get(game.owner, entry.claim), turn=game.turn)
        # The first player's games have no key, and may bear a name from before a rename.
        if entry.claim.key == FIRST.key and entry.claim.name not in names:
            entry = entry._replace(claim=FIRST)
        return entry._replace(turn=game_id) if entry.turn is None else entry

    results = map_in_order(_replay, records, total)
    with contextlib.closing(results):
        while batch := list(itertools.islice(results, _BATCH_GAMES)):
            history.add_all(placed(game_id, entry) for game_id, entry in batch if entry)
            done += len(batch)
            progress(done, max(total, done))


def _replay(record: tuple[int, bytes]) -> tuple[int, rows.Entry | None]:
    game_id, packed = record
    try:
        return game_id, rows.prepare(Record.parse(rows.unpack(packed) or ""))
    except SweeperError:
        return game_id, None
