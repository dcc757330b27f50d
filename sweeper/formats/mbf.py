"""Reads and writes the .mbf or .abf board: columns, rows, mines, and each mine's place."""

import struct

from sweeper.errors import FormatError
from sweeper.formats.fields import Cursor
from sweeper.formats.recording import play
from sweeper.mines import Layout, Minesweeper


def read(data: bytes) -> Minesweeper:
    if len(data) != (stated := 4 + 2 * Cursor(data, 2).number(2)):
        raise FormatError(
            "the file is cut short or is no board: it has {found} bytes, and should have {stated}",
            found=len(data),
            stated=stated,
        )
    game = play(Cursor(data).layout(), [], helped=True)
    # Nobody has played it yet, so a game on it is the player's own.
    del game.record.header["origin"]
    return game


def write(layout: Layout) -> bytes:
    # Arbiter sorts the mines by column, then by row.
    mines = sorted((col, row) for row, col in layout.mine_cells())
    size = struct.pack(">BBH", layout.grid.cols, layout.grid.rows, layout.mines)
    return size + b"".join(map(bytes, mines))
