"""The table of players. Each function runs inside a transaction of its caller."""

import sqlite3
from typing import NamedTuple

from sweeper.errors import SweeperError, excerpt
from sweeper.storage.players import FIRST, Player, folded, new_key

NOBODY = 0
"""The `owner` of an imported game that counts for no player here."""
ALL = "SELECT id, name, key FROM players"
ID_OF_KEY = "(SELECT id FROM players WHERE key = ?)"


class Holdings(NamedTuple):
    """What is deleted with a player."""

    games: int = 0
    results: int = 0
    """The tries at drills, and the mistakes that are kept to be asked again."""


def everyone(db: sqlite3.Connection) -> list[Player]:
    """The first player, and then the others in the order in which they were added."""
    rows = db.execute("SELECT name, key FROM players ORDER BY key != ?, id", (FIRST.key,))
    return [Player(*row) for row in rows]


def named(db: sqlite3.Connection, name: str) -> Player | None:
    row = db.execute("SELECT name, key FROM players WHERE folded = ?", (folded(name),)).fetchone()
    return Player(*row) if row else None


def id_of(db: sqlite3.Connection, player: Player) -> int | None:
    found: int | None = db.execute(f"SELECT {ID_OF_KEY}", (player.key,)).fetchone()[0]
    return found


def as_exported(db: sqlite3.Connection, player: Player) -> Player:
    """A player with the key by which other histories know them. `FIRST` says why it may differ."""
    row = db.execute("SELECT name, export_key FROM players WHERE key = ?", (player.key,)).fetchone()
    return Player(*row) if row else player


def holdings(db: sqlite3.Connection, player: Player) -> Holdings:
    query = """SELECT (SELECT count(*) FROM games WHERE owner = :id AND origin = 'played'),
        (SELECT count(*) FROM drills WHERE player = :id)
        + (SELECT count(*) FROM mistakes WHERE player = :id)"""
    return Holdings(*db.execute(query, {"id": id_of(db, player)}).fetchone())


def find_or_add(db: sqlite3.Connection, player: Player) -> tuple[int, Player]:
    """The id and the present name of the player with this key, or else with this name.

    The settings can name a player whom the table lacks, for example after the history was moved
    away, and so can a file. That player is added.
    """
    values = {**player._asdict(), "folded": folded(player.name)}
    query = """SELECT id, name, key FROM players WHERE :key IN (key, export_key) OR folded = :folded
        ORDER BY :key NOT IN (key, export_key)"""
    if row := db.execute(query, values).fetchone():
        return row[0], Player(*row[1:])
    values["export_key"] = new_key() if player.key == FIRST.key else player.key
    add = """INSERT INTO players (name, key, folded, export_key)
        VALUES (:name, :key, :folded, :export_key)"""
    return db.execute(add, values).lastrowid or NOBODY, player


def owner_of_file(db: sqlite3.Connection, claim: Player, nameless: Player) -> tuple[int, Player]:
    """Find or add the player whom a file names. If it names nobody, `nameless` has it."""
    if claim == FIRST:
        return find_or_add(db, nameless)
    if claim.key == FIRST.key:
        # The file has a name but no key, and the player may have been renamed since.
        renamed = """SELECT name, key FROM players WHERE id =
            (SELECT owner FROM games WHERE origin = 'played' AND player = ?)"""
        known = named(db, claim.name) or db.execute(renamed, (claim.name,)).fetchone()
        return find_or_add(db, Player(*known) if known else Player(claim.name, new_key()))
    player_id, player = find_or_add(db, claim)
    if player.key != claim.key:
        _take_export_key(db, player_id, claim.key)
    return player_id, player


def restore(db: sqlite3.Connection, player: Player, export_key: str = FIRST.key) -> Player:
    """Take over a player from a damaged history, which is newer than the backup in `db`."""
    player_id, known = find_or_add(db, player)
    if export_key != FIRST.key:
        _take_export_key(db, player_id, export_key)
    is_free = player.name and named(db, player.name) in (None, known)
    return rename(db, known, player.name) if is_free else known


def replace_unused_first(db: sqlite3.Connection, current: Player) -> None:
    """Call after an import into a history that had only an unnamed first player.

    If that player has still stored nothing, an imported player takes their place and key. That is
    the namesake of the current player, or else whoever played the oldest game.
    """
    first, *others = everyone(db)
    if not (first == FIRST and others and remove_if_new(db, FIRST)):
        return
    # The settings and the unfinished games know a current player who is not the first by their key.
    by_oldest_game = """SELECT name, key FROM players WHERE key != ? ORDER BY
        (SELECT min(at) FROM games WHERE owner = players.id AND origin = 'played') NULLS LAST"""
    heirs = [Player(*row) for row in db.execute(by_oldest_game, (current.key,))]
    if heirs:
        heir = min(heirs, key=lambda each: folded(each.name) != folded(current.name))
        db.execute("UPDATE players SET key = ? WHERE key = ?", (FIRST.key, heir.key))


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
    for statement in (
        "DELETE FROM games WHERE owner = ? AND origin = 'played'",
        f"UPDATE games SET owner = {NOBODY} WHERE owner = ?",
        "DELETE FROM counted WHERE owner = ?",
        "DELETE FROM drills WHERE player = ?",
        "DELETE FROM mistakes WHERE player = ?",
        "DELETE FROM players WHERE id = ?",
    ):
        db.execute(statement, (player_id,))


def remove_if_new(db: sqlite3.Connection, player: Player) -> bool:
    if is_new := _is_new(db, id_of(db, player)):
        remove(db, player)
    return is_new


def _take_export_key(db: sqlite3.Connection, player_id: int, key: str) -> None:
    """A namesake who has stored nothing yet is taken to be the same person on a new computer."""
    if _is_new(db, player_id):
        db.execute("UPDATE players SET export_key = ? WHERE id = ?", (key, player_id))


def _is_new(db: sqlite3.Connection, player_id: int | None) -> bool:
    query = """SELECT 1 FROM games WHERE owner = :id
        UNION ALL SELECT 1 FROM drills WHERE player = :id
        UNION ALL SELECT 1 FROM mistakes WHERE player = :id LIMIT 1"""
    return not db.execute(query, {"id": player_id}).fetchone()


def _check_free(db: sqlite3.Connection, name: str) -> None:
    if named(db, name):
        raise SweeperError("there is a player called '{name}' already", name=excerpt(name))
