"""Turns a game into a row of the history, and a row back into a game."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sweeper.mines.metrics import Metrics
from sweeper.record import Record, header_number, header_word
from sweeper.storage.database import damaged
from sweeper.storage.subject import Subject
from sweeper.storage.summary import (
    Source,
    Summary,
    Tally,
    epoch_ms,
    replay_to_end,
    source_of,
    summarize_game,
)

UNDATED = -(1 << 62)
"""Where a game without a date sorts: before all others."""
COUNTED = "counted"
"""The header key by which an export says that an imported game counts as the user's own."""

# The columns of `games` that hold the fields of a Metrics and of a Tally, by field.
_METRICS = {
    **{name: name for name in ("bbbv", "bbbv_solved", "openings", "islands", "zini")},
    "left": "left_clicks",
    "right": "right_clicks",
    "double": "chords",
    **{name: name for name in ("effective", "path", "no_flags")},
}
_TALLY = {"score": "score", "rows": "cleared_rows", "level": "level", "pieces": "pieces"}
# These leave the board as it is, and formats differ in how many of them they keep.
_INCIDENTAL = frozenset(("point", "press", "press-block", "release", "pause", "resume"))


class Entry(NamedTuple):
    """A game that is ready to be added: small, and fit to pass between processes."""

    digest: bytes
    summary: Summary
    source: Source
    packed: bytes
    counted: bool = False
    """Whether the history that exported it counted its player as the user."""


class Stored(NamedTuple):
    """A game of the history."""

    id: int
    digest: bytes
    own: bool
    """Played here, or imported for a player who is counted as the user."""
    summary: Summary
    source: Source

    @property
    def ranked(self) -> bool:
        """Whether it competes for the user's own top ten."""
        return self.own and self.summary.merit is not None


def prepare(record: Record, summary: Summary | None = None) -> Entry:
    """All the slow work of adding a game, which needs no database.

    Pass a summary only with a Record that has ended. Without one, the moves are replayed.
    """
    source = source_of(record)
    counted = header_word(record, COUNTED, ("no", "yes")) == "yes" and source.origin == "imported"
    if summary is None:
        game = replay_to_end(record)
        record, summary = game.record, summarize_game(game)
    header = {key: value for key, value in record.header.items() if key != COUNTED}
    packed = zlib.compress(Record(record.game, header, record.moves).text().encode())
    return Entry(_digest(record, summary.subject, source), summary, source, packed, counted)


def unpack(packed: bytes) -> str | None:
    """The text of a Record, or None if it is damaged."""
    try:
        return zlib.decompress(packed).decode()
    except (zlib.error, TypeError, UnicodeDecodeError):
        return None


def _digest(record: Record, subject: Subject, source: Source) -> bytes:
    """A game's identity. It is stored, so what goes into it may never change."""
    date = source.date
    when = date and (epoch_ms(date) if date.tzinfo else date.isoformat(timespec="milliseconds"))
    # The mines are among the moves, whereas the pieces of Blocks follow from the seed.
    seed = header_number(record, "seed", 0) if record.game == "blocks" else None
    moves = [
        (m.time, m.kind, m.args, m.data.hex()) for m in record.moves if m.kind not in _INCIDENTAL
    ]
    facts = json.dumps([subject.key, when, source.player, seed, moves])
    return hashlib.sha256(facts.encode()).digest()[:16]


def subject_of(key: object) -> Subject:
    try:
        return Subject.from_key(str(key))
    except ValueError:
        raise damaged() from None


def values(entry: Entry) -> dict[str, object]:
    """An entry's row by column, but for `id` and `own`."""
    summary, source = entry.summary, entry.source
    row: dict[str, object] = {
        "digest": entry.digest,
        "subject": summary.subject.key,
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
    cursor = db.cursor()
    cursor.row_factory = sqlite3.Row
    try:
        return list(map(_stored, cursor.execute(f"SELECT * FROM games {clauses}", values)))
    except (ValueError, TypeError, AttributeError):
        raise damaged() from None


def _stored(row: sqlite3.Row) -> Stored:
    subject = subject_of(row["subject"])
    metrics = tally = None
    if subject.difficulty:
        counts = {field: row[column] for field, column in _METRICS.items()}
        counts["no_flags"] = bool(counts["no_flags"])
        metrics = Metrics(subject.difficulty, row["time_ms"], **counts)
    else:
        tally = Tally(**{field: row[column] for field, column in _TALLY.items()})
    reasons = tuple(row["help"].split())
    summary = Summary(subject, row["result"], row["time_ms"], reasons, metrics, tally)
    date = datetime.fromisoformat(row["date"]) if row["date"] else None
    source = Source(date, row["origin"], row["player"], row["program"])
    return Stored(row["id"], row["digest"], bool(row["own"]), summary, source)
