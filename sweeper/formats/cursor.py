"""Reading the fields of a binary file in turn. Every format here is big-endian."""

import struct

from sweeper.errors import FormatError
from sweeper.mines import Difficulty, Layout
from sweeper.mines.rules import check


def cut_short() -> FormatError:
    return FormatError("the file is cut short")


def unknown_event(code: int) -> FormatError:
    return FormatError("the file is damaged: it has an event of unknown code {code}", code=code)


class Cursor:
    def __init__(self, data: bytes, position: int = 0) -> None:
        self.data = data
        self.position = position

    @property
    def at_end(self) -> bool:
        return self.position >= len(self.data)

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
        data = self.take(2 * count)
        return list(zip(data[::2], data[1::2], strict=True))

    def layout(self, first: int = 0) -> Layout:
        """Read columns, rows, mines, then each mine's column and row, counted from `first`."""
        cols, rows, mines = self.numbers("BBH")
        check(Difficulty(rows, cols, mines))
        cells = [(row - first, col - first) for col, row in self.pairs(mines)]
        return Layout.of_cells(rows, cols, cells)
