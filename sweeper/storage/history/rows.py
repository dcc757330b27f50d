"""What the history keeps of a Record: its packed text, its keys, and its game's row."""

import contextlib
import hashlib
import json
import re
import sqlite3
import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple, cast

from sweeper.engines import category_from_key, game_from_record
from sweeper.errors import FormatError, excerpt
from sweeper.game import Category, Game, State, add_help, header_word
from sweeper.mines import Minesweeper, Rules
from sweeper.mines.challenge import day_of, is_challenge
from sweeper.mines.metrics import Metrics, measure
from sweeper.rank import board_key, ranks
from sweeper.record import LONGEST_VALUE, Move, Record, head_text, line_of
from sweeper.storage.players import FIRST, KEY, NAME, Player, read_player

if TYPE_CHECKING:
    from sweeper.blocks import Blocks

UNDATED = -(1 << 62)
"""A game without a date sorts before all others."""
COUNTED = "counted"
"""The header key by which an export says that an imported game counts as a player's own."""
COUNTED_FOR = "counted-for"
"""The header key for the name of that player."""
TURN = "turn"
"""The header key by which an export orders games that have the same date, or none."""

# These columns hold the fields of a BlocksFigures and the counts of a Metrics, in their order.
_BLOCKS_FIGURES = ("score", "cleared_rows", "level", "pieces")
_METRICS = (
    *("bbbv", "bbbv_solved", "openings", "islands", "zini"),
    *("left_clicks", "right_clicks", "chords", "effective", "path"),
)
# zlib's usual level 6 takes over twice as long, to save a twelfth of the size.
_PACKING = 4
# The pointer, the presses and the pauses change no cell, and some formats drop them.
_MOVE = re.compile(r"\n\d+ (?!point|press|release|pause|resume).*")
_LAYOUT = re.compile(r"\n\d+ lay =(\w+)")


class BlocksFigures(NamedTuple):
    """How far a game of Blocks got."""

    score: int
    rows: int
    level: int
    pieces: int


class Summary(NamedTuple):
    """The outcome of a game. Minesweeper has `metrics`, and Blocks has `figures`."""

    category: Category
    result: str
    """It is `won`, `lost` or `abandoned`."""
    time_ms: int
    help: tuple[str, ...]
    """Why the game was practice. It is empty for one that counts."""
    metrics: Metrics | None = None
    figures: BlocksFigures | None = None
    challenge: bool = False
    """A challenge is kept apart from the top tens, the win rates and the streaks."""
    daily: str | None = None
    """The date of the daily board, if the challenge was one."""

    @property
    def sort_key(self) -> int | None:
        """What a ranking sorts by, the lowest first. It is None if the game has no rank."""
        measure = self.category.ranked_by
        if self.challenge or not ranks(self.result, self.time_ms, self.help, measure == "time"):
            return None
        if self.figures and measure != "time":
            return -(self.figures.score if measure == "score" else self.figures.rows)
        return self.time_ms

    @property
    def value(self) -> int | None:
        """The milliseconds, points or rows by which the game is ranked, if it is."""
        return None if self.sort_key is None else abs(self.sort_key)


class Source(NamedTuple):
    """Who played a game, when and where."""

    date: datetime | None
    origin: str
    player: str
    """The name that the game was stored under. `Stored.player` has the present one."""
    program: str

    @property
    def local_date(self) -> datetime | None:
        """The date on this machine's clock. One that came without an offset stays as written."""
        if self.date and self.date.tzinfo:
            with contextlib.suppress(OverflowError, OSError, ValueError):
                return self.date.astimezone()
        return self.date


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


def summarize_game(game: Game) -> Summary:
    """The summary of a live game that has ended, without replaying it."""
    result = game.state if game.over else State.ABANDONED
    outcome = (game.category, result, game.time_ms, tuple(game.help))
    if isinstance(game, Minesweeper):
        record = game.record
        return Summary(*outcome, measure(game), None, is_challenge(record), day_of(record))
    blocks = cast("Blocks", game)
    figures = BlocksFigures(blocks.score, blocks.rows, blocks.level, blocks.pieces)
    return Summary(*outcome, figures=figures)


def bring_to_end(game: Game) -> None:
    """Abandon a game that came from a file, unless it has ended."""
    if not game.over:
        # A save may yet be finished, and a bare board was never played: neither is a defeat.
        if source_of(game.record).origin == "played" or game.state == State.READY:
            add_help(game.record, "loaded")
        game.abandon()


def source_of(record: Record) -> Source:
    written = record.header.get("date", "")
    try:
        date = datetime.fromisoformat(written) if written else None
    except ValueError:
        raise FormatError(
            "'{value}' is not a date such as 2026-03-14T09:26:53+01:00", value=excerpt(written)
        ).at(line=line_of(record, "date")) from None
    origin = header_word(record, "origin", ("played", "imported"))
    player = record.header.get("player", "")
    return Source(date, origin, storable(player), storable(record.header.get("program", "")))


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


def row_of(entry: Entry) -> dict[str, object]:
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
    if metrics := summary.metrics:
        row.update(zip((*_METRICS, "no_flags"), metrics[2:], strict=True))
    if summary.figures:
        row.update(zip(_BLOCKS_FIGURES, summary.figures, strict=True))
    return row


def _letter(summary: Summary, source: Source) -> str:
    """`p` is practice and `c` a challenge. A result from another program has a capital letter."""
    if summary.help or summary.challenge:
        return "p" if summary.help else "c"
    return summary.result[0].upper() if source.origin == "imported" else summary.result[0]


def stored(row: sqlite3.Row, owner: Player | None) -> Stored:
    category = category_from_key(row["subject"])
    metrics = figures = None
    if isinstance(category, Rules):
        counts = (*(row[column] for column in _METRICS), bool(row["no_flags"]))
        metrics = Metrics(category.difficulty, row["time_ms"], *counts)
    else:
        figures = BlocksFigures._make(row[column] for column in _BLOCKS_FIGURES)
    outcome = (category, row["result"], row["time_ms"], tuple(row["help"].split()))
    summary = Summary(*outcome, metrics, figures, bool(row["challenge"]), row["daily"])
    date = datetime.fromisoformat(row["date"]) if row["date"] else None
    source = Source(date, row["origin"], row["player"], row["program"])
    return Stored(row["id"], row["digest"], owner, summary, source)


def storable(name: str) -> str:
    """A name as it reads back from a Record's text."""
    return name[:LONGEST_VALUE].encode(errors="replace").decode()


def epoch_ms(date: datetime) -> int:
    """A date as a number to sort by. One without an offset is taken as local time."""
    try:
        return round(1000 * date.timestamp())
    except (OverflowError, OSError, ValueError):
        # The system knows no local time for the earliest and latest years.
        return round(1000 * date.replace(tzinfo=UTC).timestamp())


def keys_of(text: str) -> tuple[bytes, str | None]:
    """A game's digest, and its `board_key`. A game is its date, its board and its moves.

    The keys are stored, so what goes into them may never change. The text must be as `Record.text`
    writes it, because parsing the moves would make a migration many times slower.
    """
    head, moves = _split(text)
    date = source_of(head).date
    when = date and (epoch_ms(date) if date.tzinfo else date.isoformat(timespec="milliseconds"))
    if layout := _LAYOUT.search(moves):
        head.moves.append(Move(0, "lay", data=bytes.fromhex(layout[1])))
    board = board_key(head)
    facts = json.dumps([when, board, "".join(_MOVE.findall(moves))])
    return hashlib.sha256(facts.encode()).digest()[:16], board


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(), _PACKING)


def unpack(packed: bytes) -> str | None:
    """The text of a Record, or None if it is damaged."""
    try:
        return zlib.decompress(packed).decode()
    except (zlib.error, TypeError, UnicodeDecodeError):
        return None


def edit_header(text: str, edit: Callable[[Record], object]) -> str:
    """Change the header of a stored text without the cost of parsing its moves."""
    head, moves = _split(text)
    edit(head)
    return head_text(head) + moves[1:]


def _split(text: str) -> tuple[Record, str]:
    """A Record with the header alone, and the lines of the moves, each after a line break."""
    head, _line, moves = text.partition("\nmoves\n")
    return Record.parse(f"{head}\nmoves\nend 0\n"), f"\n{moves}"
