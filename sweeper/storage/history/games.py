"""The history holds every finished or abandoned game, and the players whose games they are."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sweeper.errors import SweeperError
from sweeper.rank import board_key
from sweeper.record import Record
from sweeper.storage.history import backup, rows
from sweeper.storage.history.database import DamagedError, StorageError
from sweeper.storage.history.roster import ID_OF_KEY, NOBODY, Holdings, Roster
from sweeper.storage.history.rows import Entry, Stored, Summary, edit_header, pack, unpack
from sweeper.storage.history.scope import EVERYONE, OLDEST_FIRST, Among, Who, condition
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import FIRST, Player, sign

_PAGE = 500
_STORE_RECORD = "REPLACE INTO records VALUES (?, ?)"


class ImportedPlayer(NamedTuple):
    """A name in other programs' replays. Files that name nobody give the empty name."""

    name: str
    games: int
    owner: Player | None
    """The player here who counts these games as their own."""


class History(Roster):
    """Open one for each job, and use it on one thread. Reading creates no file."""

    def __init__(self, home: Path, wait: float | None = None) -> None:
        """`wait` is the number of seconds for which it waits for a lock."""
        super().__init__(home / HISTORY_FILE, wait)
        self.home = home

    # Changing games

    def add(
        self, record: Record, summary: Summary | None = None, player: Player | None = None
    ) -> Stored:
        """Store a game once. Passing the summary of a live game saves replaying it.

        It becomes `player`'s game. Without one, the Record's header says whose it is.
        """
        entry = rows.prepare(record, summary)
        with self.writing() as db:
            self._insert(db, entry, FIRST if player else entry.claim, player or FIRST)
            return self.select("WHERE digest = ?", entry.digest)[0]

    def add_all(self, entries: Iterable[Entry], nameless: Player = FIRST) -> list[bool]:
        """Store a batch from `rows.prepare`, all or none, and tell which of them were new.

        Games that name nobody go to `nameless`. Other windows wait meanwhile, so keep a batch
        small.
        """
        if not (batch := list(entries)):
            return []
        with self.writing() as db:
            return [self._insert(db, entry, entry.claim, nameless) for entry in batch]

    def delete(self, *ids: int) -> None:
        with self.writing() as db:
            query = "SELECT digest FROM games WHERE id = ?"
            backup.delete(self.home, [row[0] for each in ids for row in db.execute(query, (each,))])
            db.executemany("DELETE FROM games WHERE id = ?", zip(ids))

    def give(self, game_id: int, player: Player) -> None:
        """Make a game that was played under the wrong name another player's."""
        game = self.game(game_id)
        if game.source.origin != "played":
            raise SweeperError("another program's game goes with the name in its file")
        text = self.text(game_id)
        with self.writing() as db:
            owner = self.find_or_add(player)
            change = f"UPDATE games SET owner = {ID_OF_KEY}, player = ? WHERE id = ?"
            db.execute(change, (owner.key, owner.name, game_id))
            if text:
                db.execute(_STORE_RECORD, (game_id, _signed(text, owner)))

    def count_as_own(self, name: str, owner: Player | None = FIRST) -> None:
        """Count the games imported under a name, now and later, as a player's or as nobody's."""
        with self.writing() as db:
            _count_as_own(db, name, self.id_of(owner))

    def remove_player(self, player: Player, agreed: Holdings) -> bool:
        """Delete a player with their games and training, unless they hold other than `agreed`."""
        games = f"SELECT digest FROM games WHERE owner = {ID_OF_KEY} AND origin = 'played'"
        with self.writing() as db:
            if [each.key for each in self.players()] == [player.key]:
                raise SweeperError("the only player cannot be removed")
            if self.holdings(player) != agreed:
                return False
            digests = [digest for (digest,) in db.execute(games, (player.key,))]
            backup.delete(self.home, digests, self.as_exported(player))
            self.remove(player)
        return True

    def _insert(self, db: sqlite3.Connection, entry: Entry, claim: Player, player: Player) -> bool:
        """Return whether the game was new. It goes to `player` if `claim` names nobody."""
        for known in self.select("WHERE digest = ?", entry.digest):
            _refresh(db, known, entry)
            return False
        if entry.source.origin == "played":
            owner = self.owner_of_file(claim, player)
            owner_id = self.id_of(owner)
            if owner != entry.claim:
                packed, source = _signed(unpack(entry.packed) or "", owner), entry.source
                entry = entry._replace(packed=packed, source=source._replace(player=owner.name))
        else:
            counted = "SELECT owner FROM counted WHERE player = ?"
            (owner_id,) = db.execute(counted, (entry.source.player,)).fetchone() or [NOBODY]
            if entry.counted and owner_id == NOBODY:
                owner_id = self.id_of(self.owner_of_file(claim, player))
                _count_as_own(db, entry.source.player, owner_id)
        row = {**rows.row_of(entry), "owner": owner_id, "turn": entry.turn}
        if entry.turn is None:
            last = "SELECT coalesce(max(turn) + 1, 0) FROM games WHERE at = :at"
            (row["turn"],) = db.execute(last, row).fetchone()
        query = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        db.execute(_STORE_RECORD, (db.execute(query, row).lastrowid, entry.packed))
        return True

    # Reading games

    def game_counts(self) -> dict[Player, int]:
        """Every player, with the number of their games, leaving out other programs' replays."""
        return {player: self.holdings(player).games for player in self.players()}

    def imported_players(self) -> list[ImportedPlayer]:
        """The names in imported replays, starting with the one that has the most games."""
        query = """SELECT player, games, name, key
            FROM (SELECT player, count(*) AS games FROM games
                WHERE origin = 'imported' GROUP BY player)
            LEFT JOIN counted USING (player) LEFT JOIN players ON players.id = owner
            ORDER BY games DESC, player"""
        return [
            ImportedPlayer(imported, games, None if key is None else Player(name, key))
            for imported, games, name, key in self.query(query)
        ]

    def has(self, digest: bytes) -> bool:
        return bool(self.query("SELECT 1 FROM games WHERE digest = ?", digest))

    def game(self, game_id: int) -> Stored:
        for game in self.page([game_id]):
            return game
        raise _deleted()

    def record(self, game_id: int) -> Record:
        """A game's Record, with its player's present name in the header."""
        text = self.text(game_id)
        if text is None:
            raise _deleted()
        record, game = Record.parse(text), self.game(game_id)
        if game.owner and game.source.origin == "played":
            sign(record, game.owner)
        return record

    def text(self, game_id: int) -> str | None:
        """A game's Record as it was stored, or None if the game was deleted."""
        for (packed,) in self.query("SELECT packed FROM records WHERE id = ?", game_id):
            if text := unpack(packed):
                return text
            refusal = DamagedError("the moves of game {id} are damaged", id=game_id)
            raise refusal.at(file=self.path)
        return None

    def count(self, who: Who = EVERYONE) -> int:
        where, values = condition(who)
        return int(self.query(f"SELECT count(*) FROM games WHERE {where}", *values)[0][0])

    def ids(self, among: Among, order: str = "id", only: str = "1", limit: int = -1) -> list[int]:
        """The ids of some games. `only` is a further condition, in SQL like `order`."""
        where, values = condition(among)
        query = f"""SELECT group_concat(id)
            FROM (SELECT id FROM games WHERE {where} AND {only} ORDER BY {order} LIMIT ?)"""
        return self.numbers(self.query(query, *values, limit)[0][0])

    def games(self, who: Who = EVERYONE) -> Iterator[Stored]:
        """Somebody's games, oldest first.

        No lock is held between pages, so a slow reader keeps no window from storing a game.
        """
        ids = self.ids(who, OLDEST_FIRST)
        for start in range(0, len(ids), _PAGE):
            yield from self.page(ids[start : start + _PAGE])

    def games_on_board(self, record: Record) -> list[Stored]:
        """Everyone's games on the board of a Record, oldest first. In Blocks that is the deal."""
        return self.select(f"WHERE board = ? ORDER BY {OLDEST_FIRST}", board_key(record))

    def page(self, ids: Sequence[int]) -> list[Stored]:
        """Up to 500 games in the order given, leaving out any that were deleted."""
        games = self.select(f"WHERE id IN ({', '.join('?' * len(ids))})", *ids)
        found = {game.id: game for game in games}
        return [found[game_id] for game_id in ids if game_id in found]

    def select(self, clauses: str, *values: object) -> list[Stored]:
        """The games that `clauses`, from WHERE on, pick out."""
        owners = self.players_by_id()
        query = f"SELECT * FROM games {clauses}"
        return self.read(lambda row: rows.stored(row, owners.get(row["owner"])), query, *values)


def _deleted() -> StorageError:
    return StorageError("this game is no longer in the history")


def _refresh(db: sqlite3.Connection, known: Stored, entry: Entry) -> None:
    """Take a replay's name and modes anew, since this version may read its file better.

    A copy that another program converted changes nothing, and neither does a file with fewer modes
    or a garbled name, such as an old export of a replay that was misread.
    """

    def detail(summary: Summary, name: str) -> tuple[bool, ...]:
        return bool(summary.help), "no-guess" in summary.category.key, "\ufffd" not in name

    old, new = known.source, entry.source
    same_source = old.origin == new.origin == "imported" and old.program == new.program
    changed = (known.summary, old) != (entry.summary, new)
    loses_detail = detail(entry.summary, new.player) < detail(known.summary, old.player)
    if same_source and changed and not loses_detail:
        row = rows.row_of(entry)
        changes = ", ".join(f"{column} = :{column}" for column in row)
        changes += ", owner = coalesce((SELECT owner FROM counted WHERE player = :player), owner)"
        db.execute(f"UPDATE games SET {changes} WHERE id = :id", {**row, "id": known.id})
        db.execute(_STORE_RECORD, (known.id, entry.packed))


def _signed(text: str, owner: Player) -> bytes:
    """Each stored Record names its owner, because a rescue may have nothing else to go by."""
    return pack(edit_header(text, lambda record: sign(record, owner)))


def _count_as_own(db: sqlite3.Connection, name: str, owner_id: int) -> None:
    where, values = condition(name)
    db.execute("DELETE FROM counted WHERE player = ?", values)
    if owner_id != NOBODY:
        db.execute("INSERT INTO counted VALUES (?, ?)", (*values, owner_id))
    db.execute(f"UPDATE games SET owner = ? WHERE {where}", (owner_id, *values))
