"""Reads and writes the Record of a game, in the format that docs/files.md describes.

This module knows the syntax alone. What a header key or a move means is for each game to say.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from sweeper.errors import FormatError, excerpt

VERSION = 1
GAMES = ("mines", "blocks")
MAX_MOVES = 1_000_000
MAX_BYTES = 32 << 20
MAX_HEADER_LINES = 1000
LONGEST_VALUE = 1000
LATEST_TIME = 10**12

# By default, Python refuses to convert a longer number to text or back.
SEED_DIGITS = 4300
_MOVE_DIGITS = 18
_TOO_LARGE = 10**_MOVE_DIGITS
_MAX_ARGUMENTS = 16

# A pointer's path is most of a Record. Written as differences, it packs to half the size.
_STEPPED = "point"
_COMMON = (_STEPPED, "press", "open", "release", "press-block", "chord", "flag")
_WORD = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_HEADER_LINE = re.compile(
    r'(?:(?P<quoted>"(?:[^"\\]|\\.)*+")\s*|(?!")(?P<plain>[^:]*)):(?P<value>.*)'
)
# These say who played when, and so do not carry over to a game that branches off.
PROVENANCE = ("date", "origin", "player", "player-id", "played-as", "turn", "program")
# Sweeper adds these keys and moves to a game that it has read. They do not count towards the
# limits, so that a game which is just within them can still be stored.
_ADDED_KEYS = frozenset({*PROVENANCE, "counted", "counted-for", "help"})
CLOSING_MOVES = ("pause", "resume", "abandon")


class Move(NamedTuple):
    """The time of a move is in whole milliseconds of play."""

    time: int
    kind: str
    args: tuple[int, ...] = ()
    data: bytes = b""


class Record:
    """A header and a list of timed moves hold all there is to know about one game."""

    def __init__(
        self, game: str, header: dict[str, str] | None = None, moves: Sequence[Move] = ()
    ) -> None:
        self.game = game
        self.header = dict(header or {})
        self.moves = list(moves)
        self._header_lines: dict[str, int] = {}
        self._move_lines: list[int] = []

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return (self.game, self.header, self.moves) == (other.game, other.header, other.moves)

    def __repr__(self) -> str:
        return f"<Record of {self.game}, {len(self.moves)} moves>"

    @classmethod
    def parse(cls, text: str) -> "Record":
        """Read the text form. Raises FormatError with the line and the cause."""
        record = cls("")
        _read(text, record)
        return record

    def text(self) -> str:
        """Return the text form. Raises FormatError rather than write what `parse` would refuse."""
        _check_move_count(self.moves)
        text = head_text(self) + moves_text(self.moves) + end_text(len(self.moves))
        _check_size(text)
        return text


def head_text(record: Record) -> str:
    lines = [f"sweep {VERSION}", f"game: {one_of('game', str(record.game), GAMES)}"]
    for key, value in _proper_header(record.header).items():
        plain = _WORD.fullmatch(key) and key != "game"
        lines.append(f"{key if plain else json.dumps(key)}: {_quoted(value)}")
    return "\n".join(lines) + "\nmoves\n"


def moves_text(moves: Sequence[Move]) -> str:
    """Write a line per move. Any run of moves can be written apart and added to those before."""
    lines = []
    # No time is as late as this, so the first point is written in full and not as a difference.
    last_time, last_x, last_y = _TOO_LARGE, 0, 0
    for move in moves:
        time, kind, args, data = move
        # Nearly all moves are of the common kinds and need no mending, so they are written at once.
        count = len(args) if kind in _COMMON and type(args) is tuple and not data else None
        x, y = args if count == 2 else (0, 0)
        plain = type(time) is type(x) is type(y) is int and time + abs(x) + abs(y) < _TOO_LARGE
        if plain and count == 2 and kind == _STEPPED and time >= last_time:
            lines.append(f"+{time - last_time} {x - last_x} {y - last_y}\n")
            last_time, last_x, last_y = time, x, y
        elif plain and count in (0, 2) and kind != _STEPPED and time >= 0:
            lines.append(f"{time} {kind!s} {x} {y}\n" if args else f"{time} {kind!s}\n")
        else:
            time, kind, args, data = proper = _proper_move(move)
            words = [str(time), kind, *map(str, args)]
            lines.append(" ".join([*words, "=" + data.hex()] if data else words) + "\n")
            if _is_point(proper):
                last_time, (last_x, last_y) = time, args
    return "".join(lines)


def end_text(count: int) -> str:
    return f"end {count}\n"


def salvage(text: str) -> Record:
    """Return the moves up to the first damage: what is left of an autosave after a power cut."""
    record = Record("")
    try:
        # A last line without its line end may have lost digits, and would read as another move.
        _read(text[: text.rfind("\n") + 1], record)
    except FormatError:
        if not record.moves:
            raise
    return record


def line_of(record: Record, place: str | int) -> int | None:
    """Return the line on which a header key, or the move of some index, stood in the text."""
    if isinstance(place, str):
        return record._header_lines.get(place)
    return record._move_lines[place] if place < len(record._move_lines) else None


def one_of(key: str, value: str, words: Sequence[str]) -> str:
    if value.lower() not in words:
        raise FormatError(
            "'{key}' is '{value}', not one of: {words}",
            key=key,
            value=excerpt(value),
            words=", ".join(words),
        )
    return value.lower()


def _is_point(move: Move) -> bool:
    return move.kind == _STEPPED and len(move.args) == 2 and not move.data


def _proper_move(move: Move) -> Move:
    """Return the move as its text would read back, with whole numbers and a lower-case kind."""
    time, kind, args, data = move
    try:
        word = str.lower(kind).strip()
        return _checked(int(time), word, tuple(map(int, args)), bytes(memoryview(data or b"")))
    except (TypeError, ValueError, OverflowError) as error:
        raise _not_a_move(" ".join(map(str, (time, kind, args))), error) from None


def _checked(time: int, kind: str, args: tuple[int, ...], data: bytes = b"") -> Move:
    """Reading and writing both go through this, so they agree on what a move may be."""
    if max(map(abs, (time, *args))) >= _TOO_LARGE:
        raise FormatError("a number in a move has at most {most} digits", most=_MOVE_DIGITS)
    if time < 0 or len(args) > _MAX_ARGUMENTS or not _WORD.fullmatch(kind):
        raise ValueError
    return Move(time, kind, args, data)


def _proper_header(header: dict[str, str]) -> dict[str, str]:
    """Return keys and values as strings within the limits. A key of one word gets lower case."""
    proper: dict[str, str] = {}
    for given, value in header.items():
        key = _encodable(str(given)[:LONGEST_VALUE])
        word = key.strip().lower()
        if _WORD.fullmatch(word) and word not in header and word not in proper:
            key = word
        proper[key] = str(value)[: _longest_value(key)]
    _check_header_size(proper)
    return proper


def _longest_value(key: str) -> int:
    return len("-") + SEED_DIGITS if key == "seed" else LONGEST_VALUE


def _encodable(text: str) -> str:
    """Replace halves of surrogate pairs, which JSON can spell but no file or database takes."""
    return text.encode(errors="replace").decode()


def _quoted(value: str) -> str:
    """Write a value as a JSON string if it would not otherwise read back the same."""
    plain = value.isprintable() and value == value.strip() and not value.startswith('"')
    return value if plain else json.dumps(value)


def _unquoted(text: str) -> str:
    return _encodable(json.loads(text)) if text.startswith('"') else text


def _read(text: str, record: Record) -> None:
    """Fill a Record line by line. After a refusal it holds all that stood before the fault."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    _check_size(text)
    if not text:
        raise FormatError("the file is empty")
    part, point = "version", None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        try:
            if not line:
                continue
            if part == "moves" and line[0] not in "eE":
                record.moves.append(move := _read_move(line, point))
                record._move_lines.append(number)
                point = move if _is_point(move) else point
            elif part == "version":
                _check_version(line)
                part = "header"
            elif part == "header" and line.lower() != "moves":
                _read_header_line(line, number, record)
            elif not record.game:
                raise FormatError("the header has no '{key}'", key="game")
            elif part == "header":
                part = "moves"
            elif part == "moves":
                _check_end(line, record.moves)
                part = "end"
            else:
                raise FormatError("there is more text after the 'end' line")
        except ValueError as error:
            raise _not_a_move(line, error).at(line=number) from None
    if part != "end":
        raise FormatError("the file is cut short: it has no 'end' line").at(line=number)


def _check_size(text: str) -> None:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise FormatError("the file is larger than the limit of {size}", size="32 MB")
    # Counting is quick, so a file of far too many moves is refused before any of them is read.
    most = MAX_MOVES + MAX_HEADER_LINES + len(_ADDED_KEYS) + len(CLOSING_MOVES) + 4
    lines = text.count("\n")
    if lines > most and (lines > 4 * most or len(re.findall(r"(?m)^[ \t]*\S", text)) > most):
        raise too_many_moves()


def _check_header_size(header: dict[str, str]) -> None:
    if len(header) - len(_ADDED_KEYS & header.keys()) > MAX_HEADER_LINES:
        raise FormatError("the header is over {most} lines long", most=MAX_HEADER_LINES)


def _check_move_count(moves: Sequence[Move]) -> None:
    count = len(moves)
    for kind in reversed(CLOSING_MOVES):
        if count > MAX_MOVES and moves[count - 1].kind == kind:
            count -= 1
    if count > MAX_MOVES:
        raise too_many_moves()


def _not_a_move(line: str, cause: Exception) -> FormatError:
    """A FormatError is passed on, as it names the cause more exactly."""
    if isinstance(cause, FormatError):
        return cause
    return FormatError("'{line}' is not a move", line=excerpt(line))


def too_many_moves() -> FormatError:
    return FormatError("the game has more than the limit of {most:,} moves", most=MAX_MOVES)


def _check_version(line: str) -> None:
    version = re.fullmatch(r"sweep\s+([1-9][0-9]{0,8})", line, re.IGNORECASE)
    if version is None:
        raise FormatError("this is not a .sweep file: it does not begin with 'sweep 1'")
    if int(version[1]) > VERSION:
        raise newer_format(version[1], VERSION)


def newer_format(found: object, known: int) -> FormatError:
    return FormatError(
        "a newer Sweeper wrote this file, in format {found}; this one reads up to {known}",
        found=excerpt(str(found)),
        known=known,
    )


def _read_header_line(line: str, number: int, record: Record) -> None:
    parts = _HEADER_LINE.fullmatch(line)
    try:
        if parts is None:
            raise ValueError
        key = _unquoted(parts["quoted"] or parts["plain"].strip().lower())
        value = _unquoted(parts["value"].strip())
    except ValueError:
        raise FormatError("'{line}' is not a 'key: value' line", line=excerpt(line)) from None
    for text, most in ((key, LONGEST_VALUE), (value, _longest_value(key))):
        if len(text) > most:
            raise FormatError("'{key}' is over {most} characters long", key=excerpt(key), most=most)
    # In quotes, "game" is a key like any other.
    names_game = key == "game" and not parts["quoted"]
    if record.game if names_game else key in record.header:
        raise FormatError("'{key}' stands twice in the header", key=excerpt(key))
    if names_game:
        record.game = one_of(key, value, GAMES)
    else:
        record.header[key], record._header_lines[key] = value, number
        _check_header_size(record.header)


def _read_move(line: str, point: Move | None) -> Move:
    """`point` is the last step of the pointer so far."""
    if line[0] == "+" and point:
        later, right, down = line.split(None, 3)
        x, y = point.args
        return _checked(point.time + int(later), _STEPPED, (x + int(right), y + int(down)))
    time, kind, *words = line.lower().split(None, _MAX_ARGUMENTS + 3)
    data = bytes.fromhex(words.pop()[1:]) if words and words[-1].startswith("=") else b""
    if not time.isdigit():
        raise ValueError
    return _checked(int(time), kind, tuple(map(int, words)), data)


def _check_end(line: str, moves: Sequence[Move]) -> None:
    word, count = line.lower().split(None, 2)
    if word != "end":
        raise ValueError
    _check_move_count(moves)
    if int(count) != len(moves):
        raise FormatError(
            "the 'end' line counts {stated} moves, but the file holds {found}",
            stated=excerpt(count),
            found=len(moves),
        )
