"""Turns a game into a row of the history, and a row back into a game."""

import re
import sqlite3
from datetime import datetime
from typing import NamedTuple

from sweeper.engines import category_from_key, game_from_record
from sweeper.game import Category, header_word
from sweeper.mines import Rules
from sweeper.mines.metrics import Metrics
from sweeper.record import Record
from sweeper.storage.history.database import damaged
from sweeper.storage.history.summary import (
    BlocksFigures,
    Source,
    Summary,
    bring_to_end,
    epoch_ms,
    keys_of,
    pack,
    source_of,
    summarize_game,
)
from sweeper.storage.players import FIRST, KEY, NAME, Player, read_player

UNDATED = -(1 << 62)
"""A game without a date sorts before all others."""
COUNTED = "counted"
"""The header key by which an export says that an imported game counts as a player's own."""
COUNTED_FOR = "counted-for"
"""The header key for the name of that player."""
TURN = "turn"
"""The header key by which an export orders games that have the same date, or none."""

# The columns of `games` that hold the fields of a Metrics and of a BlocksFigures, by field.
_METRICS = {
    **{name: name for name in ("bbbv", "bbbv_solved", "openings", "islands", "zini")},
    "left": "left_clicks",
    "right": "right_clicks",
    "double": "chords",
    **{name: name for name in ("effective", "path", "no_flags")},
}
_BLOCKS_FIGURES = {"score": "score", "rows": "cleared_rows", "level": "level", "pieces": "pieces"}


class Entry(NamedTuple):
    """A game that is ready to be added. It is small enough to pass between processes."""

    digest: bytes
    summary: Summary
    source: Source
    packed: bytes
    counted: bool = False
    """Whether the history that exported this imported game counted it as a player's own."""
    claim: Player = FIRST
    """The player who played it or counted it, as the file names them."""
    turn: int | None = None
    board: str | None = None

    @property
    def nameless(self) -> bool:
        """Whether it becomes some player's own game, although it does not say whose."""
        return (self.counted or self.source.origin == "played") and self.claim == FIRST


class Stored(NamedTuple):
    """A game of the history."""

    id: int
    digest: bytes
    owner: Player | None
    """This is None for an imported game that no player here counts as their own."""
    summary: Summary
    source: Source

    @property
    def ranked(self) -> bool:
        """Whether it competes for the top ten of a player here."""
        return self.owner is not None and self.summary.sort_key is not None

    @property
    def player(self) -> str:
        """The present name of whoever played it. It is empty if they have none."""
        played_here = self.owner and self.source.origin == "played"
        return (self.owner.name if self.owner and played_here else "") or self.source.player


def prepare(record: Record, summary: Summary | None = None) -> Entry:
    """Do the slow part of adding a game, which needs no database.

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
    text = Record(record.game, header, record.moves).text()
    digest, board = keys_of(text)
    return Entry(digest, summary, source, pack(text), counted, read_player(name, key), turn, board)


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
        "letter": _letter(summary, source),
        "board": entry.board,
        "challenge": summary.challenge,
        "daily": summary.daily,
        "sort_key": summary.sort_key,
        "at": epoch_ms(source.date) if source.date else UNDATED,
        **source._asdict(),
        "date": source.date and source.date.isoformat(timespec="milliseconds"),
    }
    for figures, columns in ((summary.metrics, _METRICS), (summary.figures, _BLOCKS_FIGURES)):
        if figures:
            row.update((column, getattr(figures, field)) for field, column in columns.items())
    return row


def _letter(summary: Summary, source: Source) -> str:
    """`p` is practice and `c` a challenge. A result from another program has a capital letter."""
    if summary.help or summary.challenge:
        return "p" if summary.help else "c"
    return summary.result[0].upper() if source.origin == "imported" else summary.result[0]


def stored(row: sqlite3.Row, owner: Player | None) -> Stored:
    category = category_of(row["subject"])
    metrics = figures = None
    if isinstance(category, Rules):
        counts = {field: row[column] for field, column in _METRICS.items()}
        counts["no_flags"] = bool(counts["no_flags"])
        metrics = Metrics(category.difficulty, row["time_ms"], **counts)
    else:
        figures = BlocksFigures(**{field: row[column] for field, column in _BLOCKS_FIGURES.items()})
    reasons = tuple(row["help"].split())
    outcome = (category, row["result"], row["time_ms"], reasons)
    summary = Summary(*outcome, metrics, figures, bool(row["challenge"]), row["daily"])
    date = datetime.fromisoformat(row["date"]) if row["date"] else None
    source = Source(date, row["origin"], row["player"], row["program"])
    return Stored(row["id"], row["digest"], owner, summary, source)
