"""Reads and writes the Record of a game, in the format that docs/files.md describes.

This module knows the syntax alone. What a header key or a move means is for each game to say.
"""

import json
import re
from collections.abc import Iterator, Sequence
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
_WORD = re.compile(r"[a-z][a-z0-9_-]{0,39}")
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
        _check_length(text)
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
    written: dict[str, str] = {}
    for move in moves:
        time, kind, args, data = move
        # Nine moves in ten are steps of the pointer, so a proper one is recognised quickly here.
        if kind == _STEPPED and len(args) == 2 and not data:
            x, y = args
            whole = type(time) is type(x) is type(y) is int
            if whole and last_time <= time and time + abs(x) + abs(y) < _TOO_LARGE:
                lines.append(f"+{time - last_time} {x - last_x} {y - last_y}\n")
                last_time, last_x, last_y = time, x, y
                continue
        elif isinstance(kind, str) and kind in written and not data and _are_plain(time, args):
            cell = f" {args[0]} {args[1]}" if args else ""
            lines.append(f"{time} {written[kind]}{cell}\n")
            continue
        time, kind, args, data = _proper_move(move)
        written[kind] = kind
        words = [str(time), kind, *map(str, args)]
        lines.append(" ".join([*words, "=" + data.hex()] if data else words) + "\n")
        if kind == _STEPPED and len(args) == 2 and not data:
            last_time, last_x, last_y = time, args[0], args[1]
    return "".join(lines)


def _are_plain(time: object, args: object) -> bool:
    """Return whether a time, and a cell or no arguments, can be written just as they are."""
    if type(time) is not int or not 0 <= time < _TOO_LARGE or type(args) is not tuple:
        return False
    if len(args) != 2:
        return not args
    row, col = args
    return type(row) is type(col) is int and abs(row) + abs(col) < _TOO_LARGE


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


def _proper_move(move: Move) -> Move:
    """Return the move as its text would read back, with whole numbers and a lower-case kind."""
    time, kind, args, data = move
    try:
        word = str.lower(kind).strip()
        proper = Move(int(time), word, tuple(map(int, args)), bytes(memoryview(data or b"")))
    except (TypeError, ValueError, OverflowError):
        raise _not_a_move(" ".join(map(str, (time, kind, args)))) from None
    if proper.time < 0 or len(proper.args) > _MAX_ARGUMENTS or not _WORD.fullmatch(word):
        raise _not_a_move(f"{time} {kind}")
    _check_numbers(proper)
    return proper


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


def _read(text: str, record: Record) -> None:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    _check_size(text)
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    lines = ((number, line) for number, line in numbered if line)
    _read_version(*next(lines, (1, "")))
    if _read_header(lines, record) and _read_moves(lines, record):
        for number, _line in lines:
            raise FormatError("there is more text after the 'end' line").at(line=number)
        return
    last = text.rstrip().count("\n") + 1
    raise FormatError("the file is cut short: it has no 'end' line").at(line=last)


def _check_size(text: str) -> None:
    _check_length(text)
    # Counting is quick, so a file of far too many moves is refused before any of them is read.
    most = MAX_MOVES + MAX_HEADER_LINES + len(_ADDED_KEYS) + len(CLOSING_MOVES) + 4
    lines = text.count("\n")
    if lines > most and (lines > 4 * most or len(re.findall(r"(?m)^[ \t]*\S", text)) > most):
        raise too_many_moves()


def _check_length(text: str) -> None:
    if len(text) > MAX_BYTES:
        raise FormatError("the file is larger than the limit of {size}", size="32 MB")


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


def _check_numbers(move: Move) -> None:
    if max(map(abs, (move.time, *move.args))) >= _TOO_LARGE:
        raise FormatError("a number in a move has at most {most} digits", most=_MOVE_DIGITS)


def _not_a_move(line: str) -> FormatError:
    return FormatError("'{line}' is not a move", line=excerpt(line))


def too_many_moves() -> FormatError:
    return FormatError("the game has more than the limit of {most:,} moves", most=MAX_MOVES)


def _read_version(number: int, line: str) -> None:
    if not line:
        raise FormatError("the file is empty")
    version = re.fullmatch(r"sweep\s+([1-9][0-9]{0,8})", line, re.IGNORECASE)
    if version is None:
        error = FormatError("this is not a .sweep file: it does not begin with 'sweep 1'")
        raise error.at(line=number)
    if int(version[1]) > VERSION:
        raise FormatError(
            "a newer Sweeper wrote this file, in format {found}; this one reads up to {known}",
            found=version[1],
            known=VERSION,
        ).at(line=number)


def _read_header(lines: Iterator[tuple[int, str]], record: Record) -> bool:
    """Return whether the header came to its end."""
    for number, line in lines:
        try:
            if line.lower() == "moves":
                if not record.game:
                    raise FormatError("the header has no '{key}'", key="game")
                return True
            key, value = _header_line(line)
            # In quotes, "game" is a key like any other.
            names_game = key == "game" and not line.startswith('"')
            if record.game if names_game else key in record.header:
                raise FormatError("'{key}' stands twice in the header", key=excerpt(key))
            if names_game:
                record.game = one_of(key, value, GAMES)
            else:
                record.header[key] = value
                record._header_lines[key] = number
                _check_header_size(record.header)
        except FormatError as error:
            raise error.at(line=number) from None
    return False


def _header_line(line: str) -> tuple[str, str]:
    try:
        if line.startswith('"'):
            quoted, end = json.JSONDecoder().raw_decode(line)
            key = _encodable(quoted)
            gap, value = line[end:].split(":", 1)
            if gap.strip():
                raise ValueError
        else:
            key, value = line.split(":", 1)
            key = key.strip().lower()
        value = value.strip()
        if value.startswith('"'):
            value = _encodable(json.loads(value))
    except ValueError:
        raise FormatError("'{line}' is not a 'key: value' line", line=excerpt(line)) from None
    for text, most in ((key, LONGEST_VALUE), (value, _longest_value(key))):
        if len(text) > most:
            raise FormatError("'{key}' is over {most} characters long", key=excerpt(key), most=most)
    return key, value


def _read_moves(lines: Iterator[tuple[int, str]], record: Record) -> bool:
    """Return whether the moves came to their end line."""
    moves = record.moves
    has_point, time, x, y = False, 0, 0, 0
    for number, line in lines:
        try:
            if line[0] == "+" and has_point:
                later, right, down = line.split(None, 3)
                time, x, y = time + int(later), x + int(right), y + int(down)
                move = Move(time, _STEPPED, (x, y))
                if time < 0:
                    raise ValueError
                if time + abs(x) + abs(y) >= _TOO_LARGE:
                    _check_numbers(move)
            else:
                words = line.lower().split(None, _MAX_ARGUMENTS + 3)
                if words[0] == "end":
                    (count,) = map(int, words[1:])
                    break
                move = _move(words)
                if move.kind == _STEPPED and len(move.args) == 2 and not move.data:
                    has_point, time, (x, y) = True, move.time, move.args
        except FormatError as error:
            raise error.at(line=number) from None
        except (ValueError, IndexError):
            raise _not_a_move(line).at(line=number) from None
        moves.append(move)
        record._move_lines.append(number)
    else:
        return False
    _check_move_count(moves)
    if count != len(moves):
        raise FormatError(
            "the 'end' line counts {stated} moves, but the file holds {found}",
            stated=excerpt(str(count)),
            found=len(moves),
        ).at(line=number)
    return True


def _move(words: list[str]) -> Move:
    data = bytes.fromhex(words.pop()[1:]) if words[-1].startswith("=") else b""
    if not words[0].isdigit() or not _WORD.fullmatch(words[1]) or len(words) > _MAX_ARGUMENTS + 2:
        raise ValueError
    move = Move(int(words[0]), words[1], tuple(map(int, words[2:])), data)
    _check_numbers(move)
    return move
