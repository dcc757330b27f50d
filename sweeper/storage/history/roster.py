"""The players of a history."""

from typing import NamedTuple

from sweeper.errors import SweeperError, excerpt
from sweeper.storage.history.database import Database
from sweeper.storage.history.rows import storable
from sweeper.storage.players import FIRST, Player, checked_name, folded, new_key

NOBODY = 0
"""The `owner` of an imported game that counts for no player here."""
ID_OF_KEY = "(SELECT id FROM players WHERE key = ?)"
_HAS_STORED_NOTHING = """NOT EXISTS (SELECT 1 FROM games WHERE owner = players.id
    UNION ALL SELECT 1 FROM drills WHERE player = players.id
    UNION ALL SELECT 1 FROM mistakes WHERE player = players.id)"""


class Holdings(NamedTuple):
    """What is deleted with a player."""

    games: int = 0
    results: int = 0
    """The tries at drills, and the mistakes that are kept to be asked again."""


class Roster(Database):
    """The backup is opened as this, and the history as `History`, which adds the games."""

    def players(self) -> list[Player]:
        """The first player, and then the others in the order in which they were added."""
        return list(self.players_by_id().values())

    def players_by_id(self) -> dict[int, Player]:
        rows = self.query("SELECT id, name, key FROM players ORDER BY key != ?, id", FIRST.key)
        return {player_id: Player(name, key) for player_id, name, key in rows}

    def player_named(self, name: str) -> Player | None:
        return self._find("folded = ?", folded(storable(name))) if name.strip() else None

    def as_exported(self, player: Player) -> Player:
        """A player with the key by which other histories know them. See `FIRST`."""
        rows = self.query("SELECT name, export_key FROM players WHERE key = ?", player.key)
        return Player(*rows[0]) if rows else player

    def holdings(self, player: Player) -> Holdings:
        query = f"""SELECT
            (SELECT count(*) FROM games WHERE owner = {ID_OF_KEY} AND origin = 'played'),
            (SELECT count(*) FROM drills WHERE player = {ID_OF_KEY})
            + (SELECT count(*) FROM mistakes WHERE player = {ID_OF_KEY})"""
        return Holdings(*self.query(query, *3 * [player.key])[0])

    def add_player(self, name: str) -> Player:
        name = checked_name(name)
        with self.writing():
            self._check_free(name)
            return self.find_or_add(Player(name, new_key()))

    def rename_player(self, player: Player, name: str) -> Player:
        name = checked_name(name)
        with self.writing():
            player = self.find_or_add(player)
            if folded(name) != folded(player.name):
                self._check_free(name)
            return self._rename(player, name)

    # The rest is called inside a transaction that writes.

    def find_or_add(self, player: Player) -> Player:
        """The player with this key, or else with this name, as the history knows them now.

        The settings can name a player whom the table lacks, for example after the history was moved
        away, and so can a file. That player is added.
        """
        by_key = self._find("? IN (key, export_key)", player.key)
        if known := by_key or self._find("folded = ?", folded(player.name)):
            return known
        export_key = new_key() if player.key == FIRST.key else player.key
        add = "INSERT INTO players (name, key, folded, export_key) VALUES (?, ?, ?, ?)"
        self.query(add, *player, folded(player.name), export_key)
        return player

    def id_of(self, player: Player | None) -> int:
        """A player whom the table lacks is added."""
        key = player and self.find_or_add(player).key
        return self.query(f"SELECT {ID_OF_KEY}", key)[0][0] or NOBODY

    def owner_of_file(self, claim: Player, nameless: Player) -> Player:
        """Find or add the player whom a file names. If it names nobody, `nameless` has it."""
        if claim == FIRST:
            return self.find_or_add(nameless)
        if claim.key != FIRST.key:
            return self._take_export_key(self.find_or_add(claim), claim.key)
        # The file has a name but no key, and the player may have been renamed since.
        renamed = "id = (SELECT owner FROM games WHERE origin = 'played' AND player = ?)"
        known = self.player_named(claim.name) or self._find(renamed, claim.name)
        return known or self.find_or_add(Player(claim.name, new_key()))

    def restore(self, player: Player, export_key: str = FIRST.key) -> Player:
        """Take over a player from a damaged history, which is newer than this backup of it."""
        known = self.find_or_add(player)
        if export_key != FIRST.key:
            self._take_export_key(known, export_key)
        is_free = player.name and self.player_named(player.name) in (None, known)
        return self._rename(known, player.name) if is_free else known

    def replace_unused_first(self, current: Player) -> None:
        """Call after an export was imported into a history that had only an unnamed first player.

        If that player has still stored nothing, an imported player takes their place and key. That
        is the namesake of the current player, or else whoever played the oldest game.
        """
        first, *others = self.players()
        if not (first == FIRST and others and self.remove_if_new(FIRST)):
            return
        # The settings and the unfinished games know any other current player by their key.
        heirs = """key != ? ORDER BY folded != ?,
            (SELECT min(at) FROM games WHERE owner = players.id AND origin = 'played') NULLS LAST"""
        if heir := self._find(heirs, current.key, folded(current.name)):
            self.query("UPDATE players SET key = ? WHERE key = ?", FIRST.key, heir.key)

    def remove(self, player: Player) -> None:
        """Imported games that counted as theirs stay, under the name that they came with."""
        for statement in (
            "DELETE FROM games WHERE origin = 'played' AND owner",
            f"UPDATE games SET owner = {NOBODY} WHERE owner",
            "DELETE FROM counted WHERE owner",
            "DELETE FROM drills WHERE player",
            "DELETE FROM mistakes WHERE player",
            "DELETE FROM players WHERE id",
        ):
            self.query(f"{statement} = {ID_OF_KEY}", player.key)

    def remove_if_new(self, player: Player) -> bool:
        if is_new := bool(self._find(f"key = ? AND {_HAS_STORED_NOTHING}", player.key)):
            self.remove(player)
        return is_new

    def _take_export_key(self, player: Player, key: str) -> Player:
        """A namesake who has stored nothing yet is taken for the same person on a new computer."""
        change = f"""UPDATE players SET export_key = ?
            WHERE key = ? AND ? NOT IN (key, export_key) AND {_HAS_STORED_NOTHING}"""
        self.query(change, key, player.key, key)
        return player

    def _rename(self, player: Player, name: str) -> Player:
        change = "UPDATE players SET name = ?, folded = ? WHERE key = ?"
        self.query(change, name, folded(name), player.key)
        return player._replace(name=name)

    def _check_free(self, name: str) -> None:
        if self.player_named(name):
            raise SweeperError("there is a player called '{name}' already", name=excerpt(name))

    def _find(self, condition: str, *values: object) -> Player | None:
        rows = self.query(f"SELECT name, key FROM players WHERE {condition}", *values)
        return Player(*rows[0]) if rows else None
