"""The tables of the history. docs/data.md describes them.

A database's `user_version` is the number of MIGRATIONS that it has had. To change the schema, add
one to the end; never edit one that has been released.
"""

import contextlib
import sqlite3
from collections.abc import Callable

from sweeper.errors import SweeperError
from sweeper.formats.recording import opening_index
from sweeper.game import add_help
from sweeper.mines import Minesweeper, cell_of
from sweeper.record import Record
from sweeper.storage.history.rows import keys_of, pack, unpack
from sweeper.storage.players import FIRST

APPLICATION_ID = int.from_bytes(b"SWPR")

Report = Callable[[int, int], object]
"""A function that hears how many games are done, and of how many. It may raise to stop the work."""
Migration = Callable[[sqlite3.Connection, Report], None]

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
    # The Records have their own table, so that a query over the summaries reads none of them.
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

_KEYS_AND_CHALLENGES = (
    "ALTER TABLE players ADD COLUMN export_key TEXT NOT NULL DEFAULT ''",
    "UPDATE players SET export_key = key",
    "UPDATE players SET export_key = lower(hex(randomblob(8))) WHERE key = ''",
    f"UPDATE players SET key = '{FIRST.key}' WHERE key = ''",
    # A rescue reads the players from this index if the page of their table is lost.
    "CREATE INDEX roster ON players (export_key, key, name)",
    "ALTER TABLE games ADD COLUMN board TEXT",
    "ALTER TABLE games ADD COLUMN challenge INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD COLUMN daily TEXT",
    "CREATE INDEX boards ON games (board)",
    "CREATE INDEX days ON games (daily) WHERE daily IS NOT NULL",
    "UPDATE games SET letter = upper(letter) WHERE origin = 'imported' AND letter != 'p'",
    "ALTER TABLE games RENAME COLUMN merit TO sort_key",
    # A win by the first click has no rank.
    "UPDATE games SET sort_key = NULL WHERE sort_key = 0 AND subject LIKE 'mines %'",
    # A rescue needs row ids to step over a damaged page.
    "ALTER TABLE drills RENAME TO old_drills",
    """CREATE TABLE drills (
        player INTEGER NOT NULL,
        at INTEGER NOT NULL,
        shape TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        UNIQUE (player, at, shape)
    )""",
    "INSERT INTO drills SELECT * FROM old_drills",
    "DROP TABLE old_drills",
    # A rescue counts what it lost against these totals.
    "CREATE TABLE totals (name TEXT NOT NULL, total INTEGER NOT NULL)",
)


def _create(db: sqlite3.Connection, _progress: Report) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for statement in _FIRST_SCHEMA:
        db.execute(statement)


def _add_players_and_training(db: sqlite3.Connection, _progress: Report) -> None:
    for statement in _PLAYERS_AND_TRAINING:
        db.execute(statement)


def _add_keys_and_challenges(db: sqlite3.Connection, progress: Report) -> None:
    query = "SELECT id, letter != 'p' AND origin = 'imported' AND subject LIKE '% no-guess'"
    games = db.execute(f"{query} FROM games ORDER BY id").fetchall()
    for statement in _KEYS_AND_CHALLENGES:
        db.execute(statement)
    for table in ("games", "players", "drills", "mistakes"):
        db.execute(f"INSERT INTO totals SELECT '{table}', count(*) FROM {table}")
        for event, step in (("insert", "+ 1"), ("delete", "- 1")):
            db.execute(f"""CREATE TRIGGER {table}_{event} AFTER {event} ON {table}
                BEGIN UPDATE totals SET total = total {step} WHERE name = '{table}'; END""")
    for done, (game_id, claims_no_guess) in enumerate(games):
        progress(done, len(games))
        row = db.execute("SELECT packed FROM records WHERE id = ?", (game_id,)).fetchone()
        text = (row and unpack(row[0])) or ""
        # A game keeps its old digest if its moves are damaged, or if another game has the new one.
        with contextlib.suppress(SweeperError):
            digest, board = keys_of(text)
            db.execute("UPDATE games SET board = ? WHERE id = ?", (board, game_id))
            db.execute("UPDATE OR IGNORE games SET digest = ? WHERE id = ?", (digest, game_id))
            if claims_no_guess:
                _unrank_if_forgiven(db, game_id, Record.parse(text))


def _unrank_if_forgiven(db: sqlite3.Connection, game_id: int, record: Record) -> None:
    """Earlier versions ranked the replays of modes that forgive a guess as no-guess games.

    A Record does not name its mode. But a no-guess board that logic cannot clear was never one,
    and only there can a guess have been forgiven.
    """
    # Opening the history should not wait for the solver to load.
    from sweeper.mines.generator.no_guess import needs_guess

    game = Minesweeper.from_record(record)
    layout, opened = game.board.layout, game.record.moves[opening_index(game) :]
    if layout and opened and needs_guess(layout, cell_of(opened[0])):
        record.header.pop("no-guess", None)
        add_help(record, "loaded")
        subject = Minesweeper.from_record(record, 0).category.key
        change = """UPDATE games SET subject = ?, help = ?, letter = 'p', sort_key = NULL
            WHERE id = ?"""
        db.execute(change, (subject, record.header["help"], game_id))
        db.execute("REPLACE INTO records VALUES (?, ?)", (game_id, pack(record.text())))


MIGRATIONS: tuple[Migration, ...] = (_create, _add_players_and_training, _add_keys_and_challenges)
