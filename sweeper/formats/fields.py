"""Reads the numbers, names and dates in other programs' files."""

import contextlib
import re
import struct
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from sweeper.errors import FormatError, printable
from sweeper.files import decode_name
from sweeper.mines import Difficulty, Layout, check

_LONGEST_NAME = 200


def cut_short() -> FormatError:
    return FormatError("the file is cut short")


def unknown_event(code: int) -> FormatError:
    return FormatError("the file is damaged: it has an event of unknown code {code}", code=code)


class Cursor:
    """Reads the fields of a binary file in turn. Every format here is big-endian."""

    def __init__(self, data: bytes, position: int = 0) -> None:
        self.data = data
        self.position = position

    def take(self, count: int) -> bytes:
        start = self.position
        self.position += count
        if self.position > len(self.data):
            raise cut_short()
        return self.data[start : self.position]

    def number(self, size: int = 1) -> int:
        """Read an unsigned number of `size` bytes."""
        return int.from_bytes(self.take(size))

    def numbers(self, layout: str) -> tuple[int, ...]:
        """Read several numbers, described in the letters of `struct`."""
        return struct.unpack(">" + layout, self.take(struct.calcsize(">" + layout)))

    def counted(self, size: int = 1) -> bytes:
        """Read a length of `size` bytes, then that many bytes."""
        return self.take(self.number(size))

    def until_zero(self) -> bytes:
        end = self.data.find(0, self.position)
        if end < 0:
            raise cut_short()
        return self.take(end + 1 - self.position)[:-1]

    def pairs(self, count: int) -> list[tuple[int, int]]:
        return list(struct.iter_unpack("BB", self.take(2 * count)))

    def layout(self, first: int = 0) -> Layout:
        """Read columns, rows, mines, then each mine's column and row, counted from `first`."""
        cols, rows, mines = self.numbers("BBH")
        check(Difficulty(rows, cols, mines))
        cells = [(row - first, col - first) for col, row in self.pairs(mines)]
        return Layout.of_cells(rows, cols, cells)


def name(raw: bytes) -> str:
    """Return a name without its padding, as one line of plain text."""
    return one_line(decode_name(raw[: 4 * _LONGEST_NAME].strip(b"\0 ")))


def program(banner: bytes) -> str:
    """Return a program's name and release, without the copyright notice behind them."""
    return name(re.split(rb"(?i)copyright|\(c\)", banner, maxsplit=1)[0]).rstrip(". ")


def one_line(text: str) -> str:
    return printable(text[:_LONGEST_NAME]).strip()


# Dates. Most files state no time zone.

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_CLOCK = r"[. T]+(\d\d?):(\d\d?):(\d\d?)"
_DAY_FIRST = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})" + _CLOCK)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)" + _CLOCK)


def local_date(year: int, month: int, day: int, hour: int, minute: int, second: int) -> str:
    return _iso_date(lambda: datetime(year, month, day, hour, minute, second))


def unix_date(microseconds: int) -> str:
    return _iso_date(lambda: _EPOCH + timedelta(microseconds=microseconds))


def written_date(text: str) -> str:
    """Read a date in a form that leaves no doubt about day and month. Others give no text."""
    if re.fullmatch(r"[0-9]{9,16}", text):
        # The number of digits tells seconds, milliseconds and microseconds apart.
        return unix_date(int(text) * 1000 ** ((16 - len(text)) // 3))
    if match := _DAY_FIRST.match(text):
        day, month, year, *clock = map(int, match.groups())
        return local_date(year, month, day, *clock)
    match = _YEAR_FIRST.match(text)
    other = local_date(*map(int, match.groups())) if match else ""
    return _iso_date(lambda: datetime.fromisoformat(text)) or other


def unix_microseconds(date: str) -> int:
    """Return a Record's date as a number, or 0 if it has none."""
    known = written_date(date)
    return round(datetime.fromisoformat(known).timestamp()) * 1_000_000 if known else 0


def _iso_date(make: Callable[[], datetime]) -> str:
    """Write a date in ISO 8601. An impossible or unbelievable one gives no text."""
    with contextlib.suppress(ValueError, OverflowError):
        # A clock that was never set says 1970, and Windows cannot convert far beyond 3000.
        if 1971 <= (moment := make()).year < 3000:
            return moment.isoformat(timespec="seconds")
    return ""
