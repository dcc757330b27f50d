"""Reads and writes the .mbf or .abf board: columns, rows, mines, and each mine's place."""

import struct

from sweeper.errors import FormatError
from sweeper.formats.fields import (
    Cursor,
    cut_short,
)
from sweeper.formats.recording import Conditions, Recording, play
from sweeper.mines import Layout, Minesweeper


def recognise(data: bytes) -> bool:
    return len(data) == _stated_length(data) and all(data[:2])


def read(data: bytes) -> Minesweeper:
    if len(data) < 4:
        raise cut_short()
    if len(data) != _stated_length(data):
        raise FormatError(
            "the file is cut short or is no board: it has {found} bytes, and should have {stated}",
            found=len(data),
            stated=_stated_length(data),
        )
    game = play(Recording(Cursor(data).layout(), [], conditions=Conditions(helped=True)))
    # Nobody has played it yet, so a game on it is the player's own.
    del game.record.header["origin"]
    return game


def write(layout: Layout) -> bytes:
    # Arbiter sorts the mines by column, then by row.
    mines = sorted((col, row) for row, col in layout.mine_cells())
    size = struct.pack(">BBH", layout.grid.cols, layout.grid.rows, layout.mines)
    return size + b"".join(map(bytes, mines))


def _stated_length(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4])
