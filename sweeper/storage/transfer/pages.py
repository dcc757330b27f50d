"""Read the rows of a damaged SQLite file page by page.

SQLite reaches a row from the root of its table, so one bad page hides every row beneath it, and a
bad first page hides them all. Here each page is read on its own. The layout is that of "Database
File Format" on sqlite.org.
"""

import contextlib
import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

Value = int | float | str | bytes | None
Row = tuple[int | None, list[Value]]
"""A rowid and the columns. An entry of an index, or of a table without rowids, has no rowid."""

_SIGNATURE = b"SQLite format 3\0"
_USUAL_PAGE = 4096
_FILE_HEADER = 100
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 0x0D, 0x0A, 0x02
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_DAMAGE = (ValueError, IndexError, struct.error)


def read_rows(file: BinaryIO) -> Iterator[Row]:
    """Every row that is whole, of all tables and indexes, in the order of the file."""
    pages = _Pages(file)
    free = pages.free()
    for number in range(1, pages.count + 1):
        if number not in free:
            yield from pages.rows(number)


class _Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        length = file.seek(0, os.SEEK_END)
        header = self._read(0, _FILE_HEADER)
        self._header = header if header.startswith(_SIGNATURE) else bytes(_FILE_HEADER)
        stated = int.from_bytes(self._header[16:18])
        stated = 1 << 16 if stated == 1 else stated
        self._size = stated if stated >= 512 and stated.bit_count() == 1 else _USUAL_PAGE
        self.count = -(-length // self._size)

    def free(self) -> set[int]:
        """The pages that are not in use. They may still hold games that were deleted."""
        free: set[int] = set()
        trunk = int.from_bytes(self._header[32:36])
        with contextlib.suppress(*_DAMAGE):
            while trunk and trunk not in free:
                page = self._page(trunk)
                following, leaves = struct.unpack_from(">II", page)
                free.update(struct.unpack_from(f">{leaves}I", page, 8), [trunk])
                trunk = following
        return free

    def rows(self, number: int) -> Iterator[Row]:
        page = self._page(number)
        start = _FILE_HEADER if number == 1 else 0
        try:
            kind, cells = struct.unpack_from(">B2xH", page, start)
            first = start + (12 if kind == _INDEX_BRANCH else 8)
            places = struct.unpack_from(f">{cells}H", page, first)
        except struct.error:
            return
        if kind in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            for place in places:
                with contextlib.suppress(*_DAMAGE):
                    yield self._row(page, kind, place)

    def _row(self, page: bytes, kind: int, place: int) -> Row:
        length, place = _varint(page, place + (4 if kind == _INDEX_BRANCH else 0))
        rowid, size = None, self._size
        most = (size - 12) * 64 // 255 - 23
        if kind == _TABLE_LEAF:
            rowid, place = _varint(page, place)
            most = size - 35
        # A long row keeps its start on this page, and the rest in a chain of other pages.
        here = length
        if length > most:
            least = (size - 12) * 32 // 255 - 23
            here = least + (length - least) % (size - 4)
            here = here if here <= most else least
        payload = bytearray(page[place : place + here])
        following = int.from_bytes(page[place + here : place + here + 4])
        chain: set[int] = set()
        while len(payload) < length:
            if following in chain or not 0 < following <= self.count:
                raise ValueError
            chain.add(following)
            overflow = self._page(following)
            following = int.from_bytes(overflow[:4])
            payload += overflow[4:]
        return rowid, _columns(bytes(payload[:length]))

    def _page(self, number: int) -> bytes:
        return self._read((number - 1) * self._size, self._size)

    def _read(self, start: int, size: int) -> bytes:
        try:
            self._file.seek(start)
            return self._file.read(size)
        except OSError:
            return b""  # A bad sector costs its own page only.


def _varint(data: bytes, place: int) -> tuple[int, int]:
    """A number of one to nine bytes, and the place behind it."""
    number = 0
    for at in range(place, place + 8):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    return number << 8 | data[place + 8], place + 9


def _columns(payload: bytes) -> list[Value]:
    """A row is the length of its header, a code for each column's type, and then the values."""
    start, place = _varint(payload, 0)
    header_end = start
    values: list[Value] = []
    while place < header_end:
        code, place = _varint(payload, place)
        size = (code - 12) // 2 if code >= 12 else _INTEGER_BYTES.get(code, 8 * (code == 7))
        raw = payload[start : start + size]
        start += size
        if code >= 12:
            values.append(raw.decode() if code % 2 else raw)
        elif code == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append(_CONSTANTS.get(code, int.from_bytes(raw, signed=True)))
    if start != len(payload):
        raise ValueError
    return values
