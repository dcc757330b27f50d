"""The tables of the history. docs/data.md describes them.

A database's `user_version` is the number of MIGRATIONS that it has had. To change the schema, add
one to the end; never edit one that has been released.
"""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = int.from_bytes(b"SWPR")

Migration = Callable[[sqlite3.Connection], None]

_FIRST_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        digest BLOB NOT NULL UNIQUE,
        subject TEXT NOT NULL,
        result TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        help TEXT NOT NULL,
        letter TEXT NOT NULL,
        merit INTEGER,
        own INTEGER NOT NULL,
        at INTEGER NOT NULL,
        date TEXT,
        origin TEXT NOT NULL,
        player TEXT NOT NULL,
        program TEXT NOT NULL,
        bbbv INTEGER, bbbv_solved INTEGER, openings INTEGER, islands INTEGER, zini INTEGER,
        left_clicks INTEGER, right_clicks INTEGER, chords INTEGER, effective INTEGER,
        path INTEGER, no_flags INTEGER,
        score INTEGER, cleared_rows INTEGER, level INTEGER, pieces INTEGER
    )""",
    # The Records lie apart, so that a query over the summaries reads none of them.
    "CREATE TABLE records (id INTEGER PRIMARY KEY, packed BLOB NOT NULL)",
    "CREATE TABLE own_players (player TEXT PRIMARY KEY)",
    """CREATE TRIGGER drop_record AFTER DELETE ON games
        BEGIN DELETE FROM records WHERE id = old.id; END""",
    "CREATE INDEX ranking ON games (subject, own, merit, at, digest) WHERE merit IS NOT NULL",
    # These two hold all that the statistics of a difficulty read.
    "CREATE INDEX timeline ON games (subject, own, at, id, letter)",
    """CREATE INDEX ranked_timeline
        ON games (subject, own, at, id, merit, time_ms, bbbv, pieces, no_flags)
        WHERE merit IS NOT NULL""",
    "CREATE INDEX imports ON games (player, subject, at) WHERE origin = 'imported'",
)

_PLAYERS_AND_TRAINING = (
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE,
        folded TEXT NOT NULL UNIQUE
    )""",
    # `own` was 1 for the user's games and 0 for others, so it already holds the right ids.
    "INSERT INTO players VALUES (1, '', '', 'player 1')",
    "DROP INDEX timeline",
    "DROP INDEX ranked_timeline",
    "ALTER TABLE games RENAME COLUMN own TO owner",
    "CREATE TABLE counted (player TEXT PRIMARY KEY, owner INTEGER NOT NULL)",
    "INSERT INTO counted SELECT player, 1 FROM own_players",
    "DROP TABLE own_players",
    # Games of the same date were in the order of their ids.
    "ALTER TABLE games ADD COLUMN turn INTEGER NOT NULL DEFAULT 0",
    "UPDATE games SET turn = id WHERE at IN (SELECT at FROM games GROUP BY at HAVING count(*) > 1)",
    "CREATE INDEX dates ON games (at, turn)",
    "CREATE INDEX timeline ON games (subject, owner, at, turn, digest, letter)",
    """CREATE INDEX ranked_timeline
        ON games (subject, owner, at, turn, digest, merit, time_ms, bbbv, pieces, no_flags)
        WHERE merit IS NOT NULL""",
    # The statistics of an imported player and of everyone together need their own orders.
    "DROP INDEX imports",
    """CREATE INDEX imports ON games
        (player, subject, at, turn, digest, letter, merit, time_ms, bbbv, pieces, no_flags, origin)
        WHERE origin = 'imported'""",
    """CREATE INDEX shared_timeline
        ON games (subject, at, turn, digest, letter, merit, time_ms, bbbv, pieces, no_flags)""",
    """CREATE TABLE drills (
        player INTEGER NOT NULL,
        at INTEGER NOT NULL,
        shape TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        PRIMARY KEY (player, at, shape)
    ) WITHOUT ROWID""",
    """CREATE TABLE mistakes (
        player INTEGER NOT NULL,
        position TEXT NOT NULL,
        cell_row INTEGER NOT NULL,
        cell_col INTEGER NOT NULL,
        missed_at INTEGER NOT NULL,
        solved_at INTEGER NOT NULL,
        UNIQUE (player, position)
    )""",
)


def _create(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for statement in _FIRST_SCHEMA:
        db.execute(statement)


def _add_players_and_training(db: sqlite3.Connection) -> None:
    for statement in _PLAYERS_AND_TRAINING:
        db.execute(statement)


MIGRATIONS: tuple[Migration, ...] = (_create, _add_players_and_training)
