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


def _create(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for statement in _FIRST_SCHEMA:
        db.execute(statement)


MIGRATIONS: tuple[Migration, ...] = (_create,)
