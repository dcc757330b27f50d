"""The Record of a game, and its text form. docs/files.md describes the format.

This module knows the syntax alone. What a header key or a move means is for each game to say.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sweeper.errors import FormatError, excerpt

VERSION = 1
MOST_MOVES = 1_000_000
MOST_BYTES = 32 << 20
MOST_HEADER_LINES = 100
LONGEST_VALUE = 1000
LATEST_TIME = 10**12

# A pointer's path is most of a Record. Written as differences, it packs to half the size.
_STEPPED = "point"
_WORD = re.compile(r"[a-z][a-z0-9-]{0,39}")
# These say who played when, and so do not carry over to a game that branches off.
_PROVENANCE = ("date", "origin", "player", "program")


class Move(NamedTuple):
    """Something that happened, at a time in whole milliseconds of play."""

    time: int
    kind: str
    args: tuple[int, ...] = ()
    data: bytes = b""


class Record:
    """A header and a list of timed moves: all there is to know about one game."""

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
        return head_text(self) + moves_text(self.moves) + end_text(len(self.moves))


def head_text(record: Record) -> str:
    pairs = [("game", record.game), *record.header.items()]
    lines = [f"sweep {VERSION}", *(f"{key}: {_quoted(value)}" for key, value in pairs), "moves"]
    return "\n".join(lines) + "\n"


def moves_text(moves: Sequence[Move]) -> str:
    """A line per move. Any run of moves can be written apart and joined to the runs before it."""
    lines = []
    point: tuple[int, int, int] | None = None
    for time, kind, args, data in moves:
        stepped = kind == _STEPPED and len(args) == 2 and not data
        if stepped and point and time >= point[0]:
            lines.append(f"+{time - point[0]} {args[0] - point[1]} {args[1] - point[2]}\n")
        else:
            words = [str(time), kind, *map(str, args)]
            lines.append(" ".join([*words, "=" + data.hex()] if data else words) + "\n")
        if stepped:
            point = (time, args[0], args[1])
    return "".join(lines)


def end_text(count: int) -> str:
    return f"end {count}\n"


def salvage(text: str) -> Record:
    """The moves up to the first damage: what is left of an autosave after a power cut."""
    record = Record("")
    try:
        # A last line without its line end may have lost digits, and would read as another move.
        _read(text[: text.rfind("\n") + 1], record)
    except FormatError:
        if not record.moves:
            raise
    return record


def line_of(record: Record, place: str | int) -> int | None:
    """The line on which a header key, or the move of some index, stood in the text."""
    if isinstance(place, str):
        return record._header_lines.get(place)
    return record._move_lines[place] if place < len(record._move_lines) else None


def header_number(record: Record, key: str, default: int | None = None) -> int:
    value = record.header.get(key)
    if value is None:
        if default is None:
            raise FormatError("the header has no '{key}'", key=key)
        return default
    if not re.fullmatch(r"-?[0-9]{1,100}", value):
        error = FormatError("'{key}' is '{value}', not a number", key=key, value=excerpt(value))
        raise error.at(line=line_of(record, key))
    return int(value)


def header_word(record: Record, key: str, words: Sequence[str]) -> str:
    """A value out of `words`. The first stands for a missing key."""
    value = record.header.get(key, words[0])
    if value.lower() not in words:
        raise FormatError(
            "'{key}' is '{value}', not one of: {words}",
            key=key,
            value=excerpt(value),
            words=", ".join(words),
        ).at(line=line_of(record, key))
    return value.lower()


def header_help(record: Record) -> list[str]:
    """Why the game was practice from its start: `retry`, `undo`, `seed`, `loaded` and the like."""
    return record.header.get("help", "").split()


def add_help(record: Record, reason: str) -> None:
    record.header["help"] = " ".join(dict.fromkeys([*header_help(record), reason]))


def branch(record: Record, count: int, reason: str) -> Record:
    """The start of a new, unranked game: the first `count` moves of another."""
    header = {key: value for key, value in record.header.items() if key not in _PROVENANCE}
    moves = [m for m in record.moves[:count] if m.kind not in ("pause", "resume", "abandon")]
    branched = Record(record.game, header, moves)
    add_help(branched, reason)
    return branched


def _quoted(value: str) -> str:
    """A value as it is where it would read back the same, and otherwise as a JSON string."""
    value = value[:LONGEST_VALUE]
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
    if len(text) > MOST_BYTES:
        raise FormatError("the file is larger than the limit of {size}", size="32 MB")
    # Counting is quick, so a file of far too many moves is refused before any of them is read.
    most = MOST_MOVES + MOST_HEADER_LINES + 3
    lines = text.count("\n")
    if lines > most and (lines > 4 * most or len(re.findall(r"(?m)^[ \t]*\S", text)) > most):
        raise too_many_moves()


def too_many_moves() -> FormatError:
    return FormatError("the game has more than the limit of {most:,} moves", most=MOST_MOVES)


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
    """Returns whether the header came to its end."""
    for number, line in lines:
        try:
            if line.lower() == "moves":
                if "game" not in record.header:
                    raise FormatError("the header has no '{key}'", key="game")
                record.game = header_word(record, "game", ("mines", "blocks"))
                del record.header["game"]
                header_word(record, "origin", ("played", "imported"))
                return True
            key, value = _header_line(line)
            if key in record.header:
                raise FormatError("'{key}' stands twice in the header", key=key)
            if len(record.header) >= MOST_HEADER_LINES:
                raise FormatError("the header is over {most} lines long", most=MOST_HEADER_LINES)
        except FormatError as error:
            raise error.at(line=number) from None
        record.header[key] = value
        record._header_lines[key] = number
    return False


def _header_line(line: str) -> tuple[str, str]:
    key, colon, value = line.partition(":")
    key, value = key.strip().lower(), value.strip()
    try:
        if not colon or not _WORD.fullmatch(key):
            raise ValueError
        if value.startswith('"'):
            # JSON can spell half a surrogate pair, which no file or database takes.
            value = json.loads(value).encode(errors="replace").decode()
    except ValueError:
        raise FormatError("'{line}' is not a 'key: value' line", line=excerpt(line)) from None
    if len(value) > LONGEST_VALUE:
        raise FormatError("'{key}' is over {most} characters long", key=key, most=LONGEST_VALUE)
    return key, value


def _read_moves(lines: Iterator[tuple[int, str]], record: Record) -> bool:
    """Returns whether the moves came to their end line."""
    moves = record.moves
    point: Move | None = None
    for number, line in lines:
        words = line.lower().split(maxsplit=16)
        try:
            if line[0] == "+" and point:
                time, x, y = map(int, words)
                move = Move(point.time + time, _STEPPED, (point.args[0] + x, point.args[1] + y))
            elif words[0] == "end":
                (count,) = map(int, words[1:])
                break
            else:
                move = _move(words)
        except (ValueError, IndexError):
            error = FormatError("'{line}' is not a move", line=excerpt(line))
            raise error.at(line=number) from None
        if move.kind == _STEPPED and len(move.args) == 2 and not move.data:
            point = move
        moves.append(move)
        record._move_lines.append(number)
    else:
        return False
    if len(moves) > MOST_MOVES:
        raise too_many_moves()
    if count != len(moves):
        raise FormatError(
            "the 'end' line counts {stated} moves, but the file holds {found}",
            stated=excerpt(str(count)),
            found=len(moves),
        ).at(line=number)
    return True


def _move(words: list[str]) -> Move:
    data = bytes.fromhex(words.pop()[1:]) if words[-1].startswith("=") else b""
    if not words[0].isdigit() or not _WORD.fullmatch(words[1]):
        raise ValueError
    return Move(int(words[0]), words[1], tuple(map(int, words[2:])), data)
