"""Turns a game into a row of the history, and a row back into a game."""

import hashlib
import json
import re
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from sweeper.engines import category_from_key, game_from_record
from sweeper.game import Category
from sweeper.header import header_number, header_word
from sweeper.mines.metrics import Metrics
from sweeper.mines.rules import Rules
from sweeper.record import Record, head_text
from sweeper.storage.history.database import damaged
from sweeper.storage.history.summary import (
    Source,
    Summary,
    Tally,
    bring_to_end,
    epoch_ms,
    source_of,
    summarize_game,
)
from sweeper.storage.players import FIRST, KEY, NAME, Player, read_player

UNDATED = -(1 << 62)
"""Where a game without a date sorts: before all others."""
COUNTED = "counted"
"""The header key by which an export says that an imported game counts as a player's own."""
COUNTED_FOR = "counted-for"
"""The header key for the name of that player."""
TURN = "turn"
"""The header key by which an export orders games that have the same date, or none."""

# zlib's usual level 6 takes over twice as long, to save a twelfth of the size.
_PACKING = 4
# The columns of `games` that hold the fields of a Metrics and of a Tally, by field.
_METRICS = {
    **{name: name for name in ("bbbv", "bbbv_solved", "openings", "islands", "zini")},
    "left": "left_clicks",
    "right": "right_clicks",
    "double": "chords",
    **{name: name for name in ("effective", "path", "no_flags")},
}
_TALLY = {"score": "score", "rows": "cleared_rows", "level": "level", "pieces": "pieces"}
# These moves are no part of a game's identity: they change no cell, and some formats drop them.
_INCIDENTAL = frozenset(("point", "press", "press-block", "release", "pause", "resume"))


class Entry(NamedTuple):
    """A game that is ready to be added: small enough to pass between processes."""

    digest: bytes
    summary: Summary
    source: Source
    packed: bytes
    counted: bool = False
    """Whether the history that exported this imported game counted it as a player's own."""
    claim: Player = FIRST
    """The player who played it or counted it, as the file names them."""
    turn: int | None = None
    aliases: tuple[bytes, ...] = ()
    """Other digests under which a history may have the same replay."""

    @property
    def nameless(self) -> bool:
        """Whether it becomes some player's own game, although it does not say whose."""
        return (self.counted or self.source.origin == "played") and not self.claim.name


class Stored(NamedTuple):
    """A game of the history."""

    id: int
    digest: bytes
    owner: Player | None
    """None for an imported game that no player here counts as their own."""
    summary: Summary
    source: Source

    @property
    def ranked(self) -> bool:
        """Whether it competes for the top ten of a player here."""
        return self.owner is not None and self.summary.merit is not None

    @property
    def player(self) -> str:
        """The present name of whoever played it. Empty if they have none."""
        played_here = self.owner and self.source.origin == "played"
        return (self.owner.name if self.owner and played_here else "") or self.source.player


def prepare(record: Record, summary: Summary | None = None) -> Entry:
    """All the slow work of adding a game, which needs no database.

    Pass a summary only with a Record that has ended. Without one, the moves are replayed.
    """
    source = source_of(record)
    counted = header_word(record, COUNTED, ("no", "yes")) == "yes" and source.origin == "imported"
    if summary is None:
        game = game_from_record(record)
        bring_to_end(game)
        record, summary = game.record, summarize_game(game)
    header = dict(record.header)
    name = header.pop(COUNTED_FOR, "") if counted else header.get(NAME, "")
    key = header.pop(KEY, "") if counted else header.get(KEY, "")
    header.pop(COUNTED, None)
    turn = int(header[TURN]) if re.fullmatch("[0-9]{1,15}", header.get(TURN, "")) else None
    packed = zlib.compress(Record(record.game, header, record.moves).text().encode(), _PACKING)
    digest, *aliases = _digests(record, summary.category, source)
    claim = read_player(name, key)
    return Entry(digest, summary, source, packed, counted, claim, turn, tuple(aliases))


def rebuild(packed: bytes) -> Entry:
    """A game with its summary worked out anew from a row of `records` alone.

    Raises a SweeperError if the row is damaged.
    """
    text = unpack(packed)
    if text is None:
        raise damaged()
    return prepare(Record.parse(text))


def edit_header(text: str, edit: Callable[[Record], object]) -> str:
    """Change the header of a stored text without the cost of parsing its moves."""
    head, _line, moves = text.partition("\nmoves\n")
    record = Record.parse(f"{head}\nmoves\nend 0\n")
    edit(record)
    return head_text(record) + moves


def with_header(entry: Entry, edit: Callable[[Record], object]) -> Entry:
    text = edit_header(zlib.decompress(entry.packed).decode(), edit)
    return entry._replace(packed=zlib.compress(text.encode()))


def unpack(packed: bytes) -> str | None:
    """The text of a Record, or None if it is damaged."""
    try:
        return zlib.decompress(packed).decode()
    except (zlib.error, TypeError, UnicodeDecodeError):
        return None


def _digests(record: Record, category: Category, source: Source) -> list[bytes]:
    """A game's identity, and then its aliases. What goes into a digest may never change.

    The aliases are the digests that version 1.0 may have given the same replay: it missed some
    no-guess modes of other programs, and replaced the joiners in names.
    """
    date = source.date
    when = date and (epoch_ms(date) if date.tzinfo else date.isoformat(timespec="milliseconds"))
    # The mines are among the moves, whereas the pieces of Blocks follow from the seed.
    seed = header_number(record, "seed", 0) if record.game == "blocks" else None
    moves = [
        (m.time, m.kind, m.args, m.data.hex()) for m in record.moves if m.kind not in _INCIDENTAL
    ]
    categories, players = [category], [source.player]
    if source.origin == "imported" and isinstance(category, Rules):
        board = category.difficulty
        categories.append(category.with_difficulty(board._replace(no_guess=not board.no_guess)))
        players.append("".join(sign if sign.isprintable() else "\ufffd" for sign in source.player))
    ending = f", {json.dumps(moves)}]"
    facts = (
        json.dumps([each.key, when, player, seed]).removesuffix("]") + ending
        for player in dict.fromkeys(players)
        for each in categories
    )
    return [hashlib.sha256(text.encode()).digest()[:16] for text in facts]


def category_of(key: object) -> Category:
    try:
        return category_from_key(str(key))
    except ValueError:
        raise damaged() from None


def values(entry: Entry) -> dict[str, object]:
    """An entry's row by column, except `id`, `owner` and `turn`."""
    summary, source = entry.summary, entry.source
    row: dict[str, object] = {
        "digest": entry.digest,
        "subject": summary.category.key,
        "result": summary.result,
        "time_ms": summary.time_ms,
        "help": " ".join(summary.help),
        "letter": "p" if summary.help else summary.result[0],
        "merit": summary.merit,
        "at": epoch_ms(source.date) if source.date else UNDATED,
        **source._asdict(),
        "date": source.date and source.date.isoformat(timespec="milliseconds"),
    }
    for figures, columns in ((summary.metrics, _METRICS), (summary.tally, _TALLY)):
        if figures:
            row.update((column, getattr(figures, field)) for field, column in columns.items())
    return row


def select(db: sqlite3.Connection, clauses: str, values: Sequence[object]) -> list[Stored]:
    """The games that `clauses`, from WHERE on, pick out."""
    owners = {row[0]: Player(*row[1:]) for row in db.execute("SELECT id, name, key FROM players")}
    cursor = db.cursor()
    cursor.row_factory = sqlite3.Row
    try:
        found = cursor.execute(f"SELECT * FROM games {clauses}", values)
        return [_stored(row, owners.get(row["owner"])) for row in found]
    except (ValueError, TypeError, AttributeError, IndexError):
        raise damaged() from None


def _stored(row: sqlite3.Row, owner: Player | None) -> Stored:
    category = category_of(row["subject"])
    metrics = tally = None
    if isinstance(category, Rules):
        counts = {field: row[column] for field, column in _METRICS.items()}
        counts["no_flags"] = bool(counts["no_flags"])
        metrics = Metrics(category.difficulty, row["time_ms"], **counts)
    else:
        tally = Tally(**{field: row[column] for field, column in _TALLY.items()})
    reasons = tuple(row["help"].split())
    summary = Summary(category, row["result"], row["time_ms"], reasons, metrics, tally)
    date = datetime.fromisoformat(row["date"]) if row["date"] else None
    source = Source(date, row["origin"], row["player"], row["program"])
    return Stored(row["id"], row["digest"], owner, summary, source)
