"""Whether a history has a game already, also as version 1.0 read it.

That version took some replays of practice and of no-guess games for ordinary ones.
"""

import sqlite3

from sweeper.storage.history import rows
from sweeper.storage.history.rows import Entry
from sweeper.storage.history.summary import Summary


def id_of(db: sqlite3.Connection, entry: Entry) -> int | None:
    for (game_id,) in db.execute("SELECT id FROM games WHERE digest = ?", (entry.digest,)):
        return int(game_id)
    for alias in entry.aliases:
        query = "SELECT id FROM games WHERE digest = ? AND program = ?"
        for (game_id,) in db.execute(query, (alias, entry.source.program)):
            (stored,) = rows.select(db, "WHERE id = ?", (game_id,))
            old, new = _modes(stored.summary), _modes(entry.summary)
            # Either may be the misread one, since it can also come back from an old export.
            if old <= new or new <= old:
                return stored.id
    return None


def correct_mode(db: sqlite3.Connection, game_id: int, entry: Entry) -> None:
    """Give a stored replay the modes that were missed when it was first imported."""
    if not (new := _modes(entry.summary)):
        return
    (stored,) = rows.select(db, "WHERE id = ?", (game_id,))
    if _modes(stored.summary) < new and stored.source == entry.source:
        row = rows.values(entry)
        changes = ", ".join(f"{column} = :{column}" for column in row)
        db.execute(f"UPDATE games SET {changes} WHERE id = :id", {**row, "id": game_id})
        db.execute("UPDATE records SET packed = ? WHERE id = ?", (entry.packed, game_id))


def _modes(summary: Summary) -> set[str]:
    board = summary.metrics and summary.metrics.difficulty
    return {*summary.help, *(["no-guess"] if board and board.no_guess else [])}
