"""A challenge as one word of capitals and digits. docs/challenges.md describes the format."""

import base64
import re
import struct
import zlib

from sweeper.errors import FormatError, RuleError, printable
from sweeper.mines.board import Layout
from sweeper.mines.challenge.value import Challenge
from sweeper.mines.rules import Difficulty, check

MAX_CELLS = 2500
MAX_TEXT = 100_000

_MARK = "SWPR"
_VERSION = 1
# These are the length in groups, the rows, the columns, the start, the time and the day.
_FIELDS = struct.Struct(">BHHHII")
_CHECKSUM_BYTES = 4
# Base 32 writes five bytes as eight characters, so whole groups need no "=" after them.
_GROUP_BYTES, _GROUP_CHARACTERS = 5, 8
_NO_TIME = 2**32 - 1
# A longer name would take an expert code past 200 characters.
_MAX_NAME_BYTES = 41


def write_code(challenge: Challenge) -> str:
    rows, cols = challenge.rows, challenge.cols
    _check_cells(rows * cols)
    rest = challenge.layout.pack() + _name_bytes(challenge.player)
    rest += bytes(-(_FIELDS.size + len(rest) + _CHECKSUM_BYTES) % _GROUP_BYTES)
    groups = (_FIELDS.size + len(rest) + _CHECKSUM_BYTES) // _GROUP_BYTES
    start = challenge.start[0] * cols + challenge.start[1]
    time = _NO_TIME if challenge.time_ms is None else min(challenge.time_ms, _NO_TIME)
    day = int(challenge.day.replace("-", "")) if challenge.day else 0
    body = _FIELDS.pack(groups, rows, cols, start, time, day) + rest
    return f"{_MARK}{_VERSION}{base64.b32encode(body + _checksum(body)).decode()}"


def has_code(text: str) -> bool:
    """Whether a text holds something that begins like a code."""
    return bool(_candidates(text[:MAX_TEXT]))


def read_code(text: str) -> Challenge:
    """The first whole code in a text. Line breaks and the quoting marks of mail do no harm."""
    if len(text) > MAX_TEXT:
        raise FormatError(
            "the text is over {most:,} characters long; copy only the message", most=MAX_TEXT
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
    """For each mark in a text, the version after it and as much as the longest code can have."""
    plain = re.sub("[^A-Za-z0-9]", "", text).upper()
    marks = re.finditer(f"{_MARK}([1-9])", plain)
    return [(int(mark[1]), plain[mark.end() :][: 255 * _GROUP_CHARACTERS]) for mark in marks]


def _checked_bytes(version: int, characters: str) -> bytes:
    if version > _VERSION:
        raise FormatError("a newer Sweeper made this code; update Sweeper to play it")
    data = _decode(characters, _decode(characters, 1)[0])
    body = data[:-_CHECKSUM_BYTES]
    if len(body) < _FIELDS.size or data[-_CHECKSUM_BYTES:] != _checksum(body):
        raise _mistyped()
    return body


def _decode(characters: str, groups: int) -> bytes:
    length = groups * _GROUP_CHARACTERS
    if len(characters) < length:
        raise FormatError("the code is cut short; copy the whole message again")
    try:
        return base64.b32decode(characters[:length])
    except ValueError:
        raise _mistyped() from None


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
        printable(body[name_at:][:_MAX_NAME_BYTES].rstrip(b"\0").decode(errors="replace")),
        None if time == _NO_TIME else time,
        f"{day // 10000:04}-{day // 100 % 100:02}-{day % 100:02}" if day else None,
    )


def _name_bytes(name: str) -> bytes:
    whole, ellipsis = printable(name).encode(), "…".encode()
    if len(whole) <= _MAX_NAME_BYTES:
        return whole
    return whole[: _MAX_NAME_BYTES - len(ellipsis)].decode(errors="ignore").encode() + ellipsis


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


def _check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise RuleError(
            "a code holds a board of up to {most:,} cells, and this one has {n:,}",
            most=MAX_CELLS,
            n=cells,
        )


def _mistyped() -> FormatError:
    return FormatError("the code is mistyped, or a part of it is missing; copy it again")
