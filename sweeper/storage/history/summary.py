"""What the history keeps of a Record: its packed text, its keys, and a summary of its game."""

import contextlib
import hashlib
import json
import re
import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple, cast

from sweeper.errors import FormatError, excerpt
from sweeper.game import Category, Game, State, add_help, header_word
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import day_of, is_challenge
from sweeper.mines.metrics import Metrics, measure
from sweeper.rank import board_key, ranks
from sweeper.record import LONGEST_VALUE, Move, Record, head_text, line_of

if TYPE_CHECKING:
    from sweeper.blocks import Blocks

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


def summarize_game(game: Game) -> Summary:
    """The summary of a live game that has ended, without replaying it."""
    result = game.state if game.over else State.ABANDONED
    outcome = (game.category, result, game.time_ms, tuple(game.help))
    if isinstance(game, Minesweeper):
        return Summary(
            *outcome, measure(game), None, is_challenge(game.record), day_of(game.record)
        )
    blocks = cast("Blocks", game)
    return Summary(
        *outcome, figures=BlocksFigures(blocks.score, blocks.rows, blocks.level, blocks.pieces)
    )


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
