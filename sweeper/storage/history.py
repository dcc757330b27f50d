"""Every finished or abandoned game, and the rankings among them."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from sweeper.record import Record
from sweeper.storage import rows
from sweeper.storage.database import DamagedError, Database, StorageError
from sweeper.storage.rows import Entry, Stored
from sweeper.storage.scope import Scope, whose
from sweeper.storage.subject import Subject
from sweeper.storage.summary import Summary

FILE_NAME = "history.db"
PLACES = 10
# A tie goes to the earlier game, and never by id, which changes with an export and import.
RANKING = "ORDER BY merit, at, digest"
_PAGE = 500


class Added(NamedTuple):
    id: int
    new: bool
    """False if the history had the game already."""
    place: int | None
    """Its place in the user's own top ten."""


class Standing(NamedTuple):
    """The user's ranked wins of one difficulty."""

    wins: int
    best_ms: int | None
    median_ms: float | None
    second_ms: int | None


class Player(NamedTuple):
    """Someone whose games were imported. Files that name nobody give the empty name."""

    name: str
    games: int
    own: bool


class History:
    """Cheap to open and close for each job, on any one thread. Reading creates nothing."""

    def __init__(self, home: Path) -> None:
        self.database = Database(home / FILE_NAME)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    # Changing it

    def add(self, record: Record, summary: Summary | None = None) -> Added:
        """Store a game once. The summary of a live game that has ended saves replaying it."""
        entry = rows.prepare(record, summary)
        with self.database.writing() as db:
            game_id, new = _insert(db, entry)
            best = [game.id for game in _best(db, Scope(entry.summary.subject))]
        return Added(game_id, new, best.index(game_id) + 1 if game_id in best else None)

    def add_all(self, entries: Iterable[Entry]) -> list[bool]:
        """Store a batch from `rows.prepare`, all or none, and tell which of them were new.

        Other windows wait meanwhile, so keep a batch to some hundreds of games.
        """
        batch = list(entries)
        if not batch:
            return []
        with self.database.writing() as db:
            return [_insert(db, entry)[1] for entry in batch]

    def delete(self, *ids: int) -> None:
        with self.database.writing() as db:
            db.executemany("DELETE FROM games WHERE id = ?", zip(ids))

    def count_as_own(self, player: str, own: bool = True) -> None:
        """Count a player's imported games, also those still to come, as the user's. Or stop."""
        with self.database.writing() as db:
            _count_as_own(db, player, own)

    # Reading it

    def record(self, game_id: int) -> Record:
        text = self.text(game_id)
        if text is None:
            raise StorageError("this game is no longer in the history")
        return Record.parse(text)

    def text(self, game_id: int) -> str | None:
        """A game as the text of a .sweep file, or None if it was deleted."""
        with self.database.reading() as db:
            row = db.execute("SELECT packed FROM records WHERE id = ?", (game_id,)).fetchone()
            if row is None:
                return None
            if text := rows.unpack(row[0]):
                return text
            raise DamagedError("the moves of game {id} are damaged", id=game_id)

    def count(self) -> int:
        with self.database.reading() as db:
            return int(db.execute("SELECT count(*) FROM games").fetchone()[0])

    def games(self, player: str | None = None) -> Iterator[Stored]:
        """Everyone's games, or those imported for one player, oldest first.

        No lock is held between pages, so a slow reader keeps no window from storing a game.
        """
        where, values = ("1", ()) if player is None else whose(player)
        with self.database.reading() as db:
            query = f"SELECT id FROM games WHERE {where} ORDER BY at, id"
            ids = [row[0] for row in db.execute(query, values)]
        for start in range(0, len(ids), _PAGE):
            yield from self.page(ids[start : start + _PAGE])

    def page(self, ids: Sequence[int]) -> list[Stored]:
        """Up to 500 games in the order of their ids, but for any that were deleted."""
        clauses = f"WHERE id IN ({', '.join('?' * len(ids))})"
        with self.database.reading() as db:
            found = {game.id: game for game in rows.select(db, clauses, ids)}
        return [found[game_id] for game_id in ids if game_id in found]

    def subjects(self, player: str | None = None) -> list[Subject]:
        """The difficulties and modes in which the user, or an imported player, has games."""
        where, values = whose(player)
        with self.database.reading() as db:
            keys = db.execute(f"SELECT DISTINCT subject FROM games WHERE {where}", values)
            return sorted((rows.subject_of(key) for (key,) in keys), key=lambda each: each.order)

    def players(self) -> list[Player]:
        query = """SELECT player, count(*), player IN own_players FROM games
            WHERE origin = 'imported' GROUP BY player"""
        with self.database.reading() as db:
            players = [Player(name, games, bool(own)) for name, games, own in db.execute(query)]
        return sorted(players, key=lambda player: (-player.games, player.name))

    def best(self, scope: Scope) -> list[Stored]:
        """The top ten."""
        with self.database.reading() as db:
            return _best(db, scope)

    def standing(self, subject: Subject) -> Standing:
        """For a subject that is ranked by time."""
        ranked = "FROM games WHERE subject = ? AND own = 1 AND merit IS NOT NULL"
        times = f"SELECT merit {ranked} ORDER BY merit LIMIT ? OFFSET ?"
        key = subject.key
        with self.database.reading() as db:
            wins, best = db.execute(f"SELECT count(*), min(merit) {ranked}", (key,)).fetchone()
            middle = (key, 2 - wins % 2, max(wins - 1, 0) // 2)
            (median,) = db.execute(f"SELECT avg(merit) FROM ({times})", middle).fetchone()
            (second,) = db.execute(times, (key, 1, 1)).fetchone() or [None]
        return Standing(wins, best, median, second)


def _insert(db: sqlite3.Connection, entry: Entry) -> tuple[int, bool]:
    if known := db.execute("SELECT id FROM games WHERE digest = ?", (entry.digest,)).fetchone():
        return known[0], False
    if entry.counted:
        _count_as_own(db, entry.source.player, True)
    row = rows.values(entry)
    own = ":origin = 'played' OR :player IN own_players"
    query = f"INSERT INTO games (own, {', '.join(row)}) VALUES ({own}, :{', :'.join(row)})"
    game_id = db.execute(query, row).lastrowid or 0
    db.execute("INSERT INTO records VALUES (?, ?)", (game_id, entry.packed))
    return game_id, True


def _count_as_own(db: sqlite3.Connection, player: str, own: bool) -> None:
    where, values = whose(player)
    add = "INSERT OR IGNORE INTO own_players VALUES (?)"
    if db.execute(add if own else "DELETE FROM own_players WHERE player = ?", values).rowcount:
        db.execute(f"UPDATE games SET own = ? WHERE {where}", (own, *values))


def _best(db: sqlite3.Connection, scope: Scope) -> list[Stored]:
    where, values = scope.sql()
    clauses = f"WHERE {where} AND merit IS NOT NULL {RANKING} LIMIT ?"
    return rows.select(db, clauses, (*values, PLACES))
