"""A game on its way into a row of the history, and back out."""

import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sweeper.mines.difficulty import LEVELS, Difficulty
from sweeper.mines.metrics import Metrics
from sweeper.record import Record, header_number, header_word
from sweeper.storage.database import damaged
from sweeper.storage.summary import (
    Source,
    Subject,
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

_METRICS = (
    *("bbbv", "bbbv_solved", "openings", "islands", "zini"),
    *("left_clicks", "right_clicks", "chords", "effective", "path", "no_flags"),
)
_TALLY = ("score", "cleared_rows", "level", "pieces")
COLUMNS = ", ".join(
    (
        "id, digest, own, subject, result, time_ms, help, date, origin, player, program",
        *_TALLY,
        *_METRICS,
    )
)
"""What to select for `stored`."""

_MODES = ("marathon", "sprint", "classic")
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
    moves = [(*move[:3], move.data.hex()) for move in record.moves if move.kind not in _INCIDENTAL]
    facts = json.dumps([subject_key(subject), when, source.player, seed, moves])
    return hashlib.sha256(facts.encode()).digest()[:16]


def subject_key(subject: Subject) -> str:
    if isinstance(subject, str):
        return f"blocks {subject}"
    rows, cols, mines, no_guess = subject
    return f"mines {cols}x{rows}/{mines}" + (" no-guess" if no_guess else "")


def subject_of(key: str) -> Subject:
    if size := re.fullmatch(r"mines (\d+)x(\d+)/(\d+)( no-guess)?", str(key)):
        return Difficulty(int(size[2]), int(size[1]), int(size[3]), bool(size[4]))
    if mode := re.fullmatch(r"blocks (\S+)", str(key)):
        return mode[1]
    raise damaged()


def subject_order(subject: Subject) -> tuple[int, ...]:
    """The standard levels, then custom boards by size, then the modes of Blocks."""
    if isinstance(subject, str):
        return (len(LEVELS) + 1, (*_MODES, subject).index(subject))
    return ([*LEVELS, "custom"].index(subject.level), subject.rows * subject.cols, *subject)


def values(entry: Entry) -> dict[str, object]:
    """An entry's row by column, but for `id` and `own`."""
    summary, source = entry.summary, entry.source
    row: dict[str, object] = {
        "digest": entry.digest,
        "subject": subject_key(summary.subject),
        "result": summary.result,
        "time_ms": summary.time_ms,
        "help": " ".join(summary.help),
        "letter": "p" if summary.help else summary.result[0],
        "merit": summary.merit,
        "at": epoch_ms(source.date) if source.date else UNDATED,
        **source._asdict(),
        "date": source.date and source.date.isoformat(timespec="milliseconds"),
    }
    if summary.metrics:
        row.update(zip(_METRICS, summary.metrics[2:], strict=True))
    if summary.tally:
        row.update(zip(_TALLY, summary.tally, strict=True))
    return row


def stored(row: Sequence[Any]) -> Stored:
    game_id, digest, own, key, result, time_ms, reasons, date, origin, player, program = row[:11]
    figures = row[11:]
    subject = subject_of(key)
    metrics = tally = None
    if isinstance(subject, str):
        tally = Tally._make(figures[: len(_TALLY)])
    else:
        *counts, no_flags = figures[len(_TALLY) :]
        metrics = Metrics._make((subject, time_ms, *counts, bool(no_flags)))
    try:
        summary = Summary(subject, result, time_ms, tuple(reasons.split()), metrics, tally)
        source = Source(datetime.fromisoformat(date) if date else None, origin, player, program)
    except (ValueError, TypeError, AttributeError):
        raise damaged() from None
    return Stored(game_id, digest, bool(own), summary, source)
