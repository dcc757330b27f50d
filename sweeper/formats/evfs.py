"""Metasweeper's .evfs: the .evf files of one sitting, each behind its name and its length."""

from collections.abc import Iterator

from sweeper.errors import FormatError
from sweeper.formats import names
from sweeper.formats.cursor import Cursor

_VERSION = 0


def games(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each name and .evf. In a file that is cut, the whole games come before the refusal."""
    if not data:
        raise FormatError("the file is empty")
    cursor = Cursor(data)
    version, checksum_bytes = cursor.number(), cursor.number(2)
    if version != _VERSION:
        raise FormatError("this is not a set of replays from Metasweeper, or is a newer kind")
    while not cursor.at_end:
        name, game = names.read(cursor.until_zero()), cursor.counted(4)
        yield (name if name.lower().endswith(".evf") else f"{name or 'game'}.evf"), game
        cursor.take(checksum_bytes)
