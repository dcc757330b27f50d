"""The table of players. Each function runs inside a transaction of its caller."""

import sqlite3

from sweeper.errors import SweeperError, excerpt
from sweeper.storage.players import Player, folded, new_key

NOBODY = 0
"""The `owner` of an imported game that counts for no player here."""
ID_OF_KEY = "(SELECT id FROM players WHERE key = ?)"


def everyone(db: sqlite3.Connection) -> list[Player]:
    """The first player, and then the others in the order in which they were added."""
    rows = db.execute("SELECT name, key FROM players ORDER BY key != '', id")
    return [Player(*row) for row in rows]


def named(db: sqlite3.Connection, name: str) -> Player | None:
    row = db.execute("SELECT name, key FROM players WHERE folded = ?", (folded(name),)).fetchone()
    return Player(*row) if row else None


def id_of(db: sqlite3.Connection, player: Player) -> int | None:
    found: int | None = db.execute(f"SELECT {ID_OF_KEY}", (player.key,)).fetchone()[0]
    return found


def find_or_add(db: sqlite3.Connection, player: Player) -> tuple[int, Player]:
    """The id and the present name of a player.

    The settings can name a player whom the table lacks, for example after the history was moved
    away. That player is added again, unless somebody has the name already.
    """
    query = "SELECT id, name, key FROM players WHERE key = ? OR folded = ? ORDER BY key != ?"
    if row := db.execute(query, (player.key, folded(player.name), player.key)).fetchone():
        return row[0], Player(*row[1:])
    add = "INSERT INTO players (name, key, folded) VALUES (?, ?, ?)"
    return db.execute(add, (*player, folded(player.name))).lastrowid or NOBODY, player


def owner_of_file(db: sqlite3.Connection, claim: Player, nameless: Player) -> tuple[int, Player]:
    """As `find_or_add`, for the player whom a file names. If it names nobody, `nameless`."""
    if not claim.name:
        return find_or_add(db, nameless)
    if claim.key:
        return find_or_add(db, claim)
    # Without a key, the name may be one that a player had before a rename.
    renamed = """SELECT name, key FROM players WHERE id =
        (SELECT owner FROM games WHERE origin = 'played' AND player = ?)"""
    known = named(db, claim.name) or db.execute(renamed, (claim.name,)).fetchone()
    return find_or_add(db, Player(*known) if known else Player(claim.name, new_key()))


def add(db: sqlite3.Connection, name: str) -> Player:
    _check_free(db, name)
    return find_or_add(db, Player(name, new_key()))[1]


def rename(db: sqlite3.Connection, player: Player, name: str) -> Player:
    player_id, player = find_or_add(db, player)
    if folded(name) != folded(player.name):
        _check_free(db, name)
    change = "UPDATE players SET name = ?, folded = ? WHERE id = ?"
    db.execute(change, (name, folded(name), player_id))
    return player._replace(name=name)


def remove(db: sqlite3.Connection, player: Player) -> None:
    """Imported games that counted as theirs stay, under the name that they came with."""
    player_id = id_of(db, player)
    if everyone(db) == [player]:
        raise SweeperError("the only player cannot be removed")
    for statement in (
        "DELETE FROM games WHERE owner = ? AND origin = 'played'",
        f"UPDATE games SET owner = {NOBODY} WHERE owner = ?",
        "DELETE FROM counted WHERE owner = ?",
        "DELETE FROM drills WHERE player = ?",
        "DELETE FROM mistakes WHERE player = ?",
        "DELETE FROM players WHERE id = ?",
    ):
        db.execute(statement, (player_id,))


def _check_free(db: sqlite3.Connection, name: str) -> None:
    if named(db, name):
        raise SweeperError("there is a player called '{name}' already", name=excerpt(name))
