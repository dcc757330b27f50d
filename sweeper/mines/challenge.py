"""Give several people one board: in a Record, as a code to paste, or as the board of a day.

docs/challenges.md describes the formats.
"""

import base64
import binascii
import hashlib
import itertools
import re
import struct
import zlib
from dataclasses import dataclass
from typing import Self
from unicodedata import category

from sweeper.errors import FormatError, RuleError, excerpt
from sweeper.game import State
from sweeper.mines import Cell, Difficulty, Kind, Layout, Minesweeper, cell_of
from sweeper.mines.rules import check
from sweeper.record import Record

_START, _DAY, _RIVAL, _RIVAL_TIME = HEADER_KEYS = ("challenge", "daily", "rival", "rival-time")

_MAX_CELLS = 2500
_MAX_TEXT = 100_000

_MARK = "SWPR"
_VERSION = 1
# These are the length in groups, the rows, the columns, the start, the time and the day.
_FIELDS = struct.Struct(">BHHHII")
_CHECKSUM_BYTES = 4
# Base 32 writes five bytes as eight characters, so whole groups need no "=" after them.
_GROUP_BYTES, _GROUP_CHARACTERS = 5, 8
_LONGEST_CODE = 255 * _GROUP_CHARACTERS
_NO_TIME = 2**32 - 1
# A longer name would take an expert code past 200 characters.
_EXPERT_NAME_BYTES = 41
_JOINER = "\u200d"

DAILY_LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}


@dataclass(frozen=True)
class Challenge:
    rows: int
    cols: int
    mine_cells: tuple[Cell, ...]
    """The mines are in reading order."""
    start: Cell
    player: str = ""
    time_ms: int | None = None
    """There is a time to beat only if `player` cleared the board without help."""
    day: str | None = None
    """A daily board has its date here, such as 2026-03-14."""

    @classmethod
    def set_by(cls, game: Minesweeper) -> Self:
        """Make the challenge to do better than a game, on its board and from its first cell."""
        layout, record = game.board.layout, game.record
        if layout is None:
            raise RuleError("this game has no board yet, because no cell was opened")
        return cls(
            *game.difficulty.size,
            tuple(layout.mine_cells()),
            start_of(record) or _first_cell(game, layout),
            record.header.get("player", ""),
            game.time_ms if game.state == State.WON and not game.help else None,
            day_of(record),
        )

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(self.rows, self.cols, len(self.mine_cells))

    @property
    def layout(self) -> Layout:
        return Layout.of_cells(self.rows, self.cols, self.mine_cells)

    def record(self) -> Record:
        """Make a game of this challenge, before its first click."""
        game = Minesweeper(self.difficulty)
        game.lay(self.mine_cells)
        values = {
            _START: f"{self.start[0]} {self.start[1]}",
            _DAY: self.day,
            _RIVAL: self.player,
            _RIVAL_TIME: None if self.time_ms is None else str(self.time_ms),
        }
        game.record.header.update({key: value for key, value in values.items() if value})
        return game.record


# Any file may use these header keys for something else, so a value of another form is ignored.


def start_of(record: Record) -> Cell | None:
    """Return the cell at which a challenge begins. Other games have none."""
    found = re.fullmatch(r"([0-9]{1,3}) ([0-9]{1,3})", record.header.get(_START, ""))
    return (int(found[1]), int(found[2])) if found and record.game == "mines" else None


def is_challenge(record: Record) -> bool:
    return start_of(record) is not None


def day_of(record: Record) -> str | None:
    """Return the date of the daily board on which a game is played."""
    day = record.header.get(_DAY, "")
    is_date = re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", day)
    return day if is_date and is_challenge(record) else None


def rival_of(record: Record) -> tuple[str, int | None]:
    """Return the name of whoever set a challenge, and their time. Either may be missing."""
    time = record.header.get(_RIVAL_TIME, "")
    return record.header.get(_RIVAL, ""), int(time) if re.fullmatch("[0-9]{1,13}", time) else None


def _first_cell(game: Minesweeper, layout: Layout) -> Cell:
    """Return the first cell that was opened, or a lowest number if that is a mine or missing."""
    moves = (game.record.moves[index] for index in game.changes)
    first = next((cell_of(move) for move in moves if move.kind == Kind.OPEN), None)
    if first and not layout.has_mine(first):
        return first
    return layout.grid.cell(layout.numbers.index(min(layout.numbers)))


def write_code(challenge: Challenge) -> str:
    rows, cols = challenge.rows, challenge.cols
    _check_cells(rows * cols)
    rest = challenge.layout.pack() + _name_in_code(challenge).encode()
    rest += bytes(-(_FIELDS.size + len(rest) + _CHECKSUM_BYTES) % _GROUP_BYTES)
    groups = (_FIELDS.size + len(rest) + _CHECKSUM_BYTES) // _GROUP_BYTES
    start = challenge.start[0] * cols + challenge.start[1]
    time = _NO_TIME if challenge.time_ms is None else min(challenge.time_ms, _NO_TIME)
    day = int(challenge.day.replace("-", "")) if challenge.day else 0
    body = _FIELDS.pack(groups, rows, cols, start, time, day) + rest
    return f"{_MARK}{_VERSION}{base64.b32encode(body + _checksum(body)).decode()}"


def has_code(text: str) -> bool:
    """Tell whether a text holds something that begins like a code."""
    return bool(_candidates(text[:_MAX_TEXT]))


def read_code(text: str) -> Challenge:
    """Read the first whole code in a text. Line breaks and the quoting marks of mail do no harm."""
    if len(text) > _MAX_TEXT:
        raise FormatError(
            "the text is over {most:,} characters long; copy only the message", most=_MAX_TEXT
        )
    refusals = []
    for version, characters in _candidates(text):
        try:
            return _unpack(_checked_bytes(version, characters))
        except (FormatError, RuleError) as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise FormatError("the text holds no challenge code, which begins with {mark}", mark=_MARK)


def _candidates(text: str) -> list[tuple[int, str]]:
    """Return the version after each mark in a text, and as much as the longest code can have."""
    plain = re.sub("[^A-Za-z0-9]", "", text).upper()
    marks = re.finditer(f"{_MARK}([1-9])", plain)
    return [(int(mark[1]), plain[mark.end() : mark.end() + _LONGEST_CODE]) for mark in marks]


def _checked_bytes(version: int, characters: str) -> bytes:
    if version > _VERSION:
        raise FormatError("a newer Sweeper made this code; update Sweeper to play it")
    try:
        data = _decode(characters, _decode(characters, 1)[0])
    except binascii.Error:
        data = b""
    body = data[:-_CHECKSUM_BYTES]
    if len(body) < _FIELDS.size or data[-_CHECKSUM_BYTES:] != _checksum(body):
        raise FormatError("the code is mistyped, or a part of it is missing; copy it again")
    return body


def _decode(characters: str, groups: int) -> bytes:
    length = groups * _GROUP_CHARACTERS
    if len(characters) < length:
        raise FormatError("the code is cut short; copy the whole message again")
    return base64.b32decode(characters[:length])


def _unpack(body: bytes) -> Challenge:
    _groups, rows, cols, start, time, day = _FIELDS.unpack_from(body)
    check(Difficulty(rows, cols, 0))
    _check_cells(rows * cols)
    name_at = _FIELDS.size + (rows * cols + 7) // 8
    layout = Layout.unpack(rows, cols, body[_FIELDS.size : name_at])
    if start >= rows * cols or layout.is_mine[start]:
        raise FormatError("the code's starting cell is a mine or off the board")
    return Challenge(
        rows,
        cols,
        tuple(layout.mine_cells()),
        divmod(start, cols),
        excerpt(body[name_at:].rstrip(b"\0").decode(errors="replace")),
        None if time == _NO_TIME else time,
        f"{day // 10000:04}-{day // 100 % 100:02}-{day % 100:02}" if day else None,
    )


def _name_in_code(challenge: Challenge) -> str:
    """Return the player's name. One that must be cut ends in a whole letter and an ellipsis."""
    name = excerpt(challenge.player)
    if challenge.difficulty.level != "expert" or len(name.encode()) <= _EXPERT_NAME_BYTES:
        return name
    kept = len(name.encode()[: _EXPERT_NAME_BYTES - len("…".encode())].decode(errors="ignore"))
    # An accent or a vowel sign belongs to the letter before it, and a joiner to both neighbours.
    while kept and (category(name[kept]).startswith("M") or _JOINER in name[kept - 1 : kept + 1]):
        kept -= 1
    return name[:kept] + "…"


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


def _check_cells(cells: int) -> None:
    if cells > _MAX_CELLS:
        raise RuleError(
            "a code holds a board of up to {most:,} cells, and this one has {n:,}",
            most=_MAX_CELLS,
            n=cells,
        )


# A day's board must stay the same in every version. The code below therefore shares nothing with
# the generator or the solver, which are free to improve, and no edit to it may change a result.


def daily_challenge(day: str, level: str) -> Challenge:
    """Find the first random board of a day, such as 2026-03-14, that needs no guess."""
    rows, cols, mine_count = DAILY_LEVELS[level]
    block = Difficulty(rows, cols, mine_count).block
    around = [{r * cols + c for r, c in block(divmod(cell, cols))} for cell in range(rows * cols)]
    for attempt in itertools.count():
        start, *others = _shuffled(rows * cols, f"Sweeper {day} {level} {attempt}")
        mines = set([cell for cell in others if cell not in around[start]][:mine_count])
        if _needs_no_guess(around, mines, start):
            break
    mine_cells = tuple(divmod(cell, cols) for cell in sorted(mines))
    return Challenge(rows, cols, mine_cells, divmod(start, cols), day=day)


def _shuffled(count: int, seed: str) -> list[int]:
    """A hash gives the order, because Python's own shuffle may change from version to version."""
    keys = struct.unpack(f">{count}I", hashlib.shake_128(seed.encode()).digest(4 * count))
    return sorted(range(count), key=keys.__getitem__)


def _needs_no_guess(around: list[set[int]], mines: set[int], start: int) -> bool:
    """Tell whether looking at one or two numbers at a time finds every safe cell."""
    unknown = set(range(len(around)))
    undecided: dict[int, set[int]] = {}  # Each open number has its unknown neighbours here.
    found = {start}
    while found:
        unknown -= found
        numbers = [*undecided, *(found - mines)]
        undecided = {number: cells for number in numbers if (cells := around[number] & unknown)}
        found = _settled_by_one(undecided, mines) or _settled_by_two(undecided, mines)
    return unknown <= mines


def _settled_by_one(undecided: dict[int, set[int]], mines: set[int]) -> set[int]:
    """A number settles its cells if it needs none of them, or all."""
    settled = (cells for cells in undecided.values() if len(cells & mines) in (0, len(cells)))
    return set().union(*settled)


def _settled_by_two(undecided: dict[int, set[int]], mines: set[int]) -> set[int]:
    """Two numbers settle their unshared cells if one needs all of its own to outdo the other."""
    found: set[int] = set()
    for one, other in itertools.permutations(undecided.values(), 2):
        if one & other and len(one & mines) - len(other & mines) == len(one - other):
            found |= one ^ other
    return found
