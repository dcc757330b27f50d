"""Painting tiles on a Canvas, at a cost that follows the window's size and not the board's.

The part in view is covered with pictures of about 256 pixels square. Each remembers the tiles it
shows, and is sent only the rectangle that differs. One that scrolls out of view is used again.
"""

import tkinter as tk
from collections.abc import Callable, Sequence
from itertools import chain

from sweeper.skins.sprites import Bitmap
from sweeper.ui.theme import ppm

RowSource = Callable[[int, int, int], bytes]
"""Gives the tiles of a row, from one column up to another."""

_CHUNK_PIXELS = 256


class _Chunk:
    def __init__(self, canvas: tk.Canvas) -> None:
        self.image = str(canvas.tk.call("image", "create", "photo"))
        self.item = canvas.create_image(0, 0, image=self.image, anchor="nw")
        canvas.tag_lower(self.item)
        self.shown: list[bytes] = []


class Chunks:
    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._placed: dict[tuple[int, int], _Chunk] = {}
        self._spare: list[_Chunk] = []
        canvas.bind("<Destroy>", lambda _event: self._free(), add=True)

    def reset(self, rows: int, cols: int, tiles: Sequence[Bitmap]) -> None:
        """Start again with another board size or other pictures."""
        self._rows, self._cols = rows, cols
        self._cell = tiles[0].width
        self._span = max(_CHUNK_PIXELS // self._cell, 1)
        line = 3 * self._cell
        self._lines = [[t.rgb[i : i + line] for i in range(0, len(t.rgb), line)] for t in tiles]
        self._spare += self._placed.values()
        self._placed.clear()

    def paint(self, rows: range, cols: range, source: RowSource) -> None:
        """Bring the cells in view up to date."""
        span = self._span
        downs = range(rows.start // span, -(-rows.stop // span))
        acrosses = range(cols.start // span, -(-cols.stop // span))
        for place in [p for p in self._placed if p[0] not in downs or p[1] not in acrosses]:
            self._spare.append(self._placed.pop(place))
        first, last = acrosses.start * span, min(acrosses.stop * span, self._cols)
        for down in downs:
            band_rows = range(down * span, min((down + 1) * span, self._rows))
            band = [source(row, first, last) for row in band_rows]
            for across in acrosses:
                start = across * span - first
                wanted = [row[start : start + span] for row in band]
                chunk = self._placed.get((down, across)) or self._place(down, across, wanted)
                if wanted != chunk.shown:
                    self._send(chunk, wanted)
        while self._spare:
            self._delete(self._spare.pop())

    def _place(self, down: int, across: int, wanted: list[bytes]) -> _Chunk:
        chunk = self._spare.pop() if self._spare else _Chunk(self._canvas)
        chunk.shown = []
        size = ("-width", len(wanted[0]) * self._cell, "-height", len(wanted) * self._cell)
        self._canvas.tk.call(chunk.image, "configure", *size)
        side = self._span * self._cell
        self._canvas.coords(chunk.item, across * side, down * side)
        self._placed[down, across] = chunk
        return chunk

    def _send(self, chunk: _Chunk, wanted: list[bytes]) -> None:
        top, bottom, left, right = 0, len(wanted), 0, len(wanted[0])
        if chunk.shown:
            changes = [
                (row, col)
                for row, (old, new) in enumerate(zip(chunk.shown, wanted, strict=True))
                if old != new
                for col in range(right)
                if old[col] != new[col]
            ]
            columns = [col for _row, col in changes]
            top, bottom, left, right = (
                changes[0][0],
                changes[-1][0] + 1,
                min(columns),
                max(columns) + 1,
            )
        rows, cell = [row[left:right] for row in wanted[top:bottom]], self._cell
        pixels = {row: self._pixels(row) for row in set(rows)}
        data = ppm((right - left) * cell, len(rows) * cell, b"".join(pixels[row] for row in rows))
        self._canvas.tk.call(
            chunk.image, "put", data, "-format", "ppm", "-to", left * cell, top * cell
        )
        chunk.shown = wanted

    def _pixels(self, row: bytes) -> bytes:
        lines = zip(*(self._lines[tile] for tile in row), strict=True)
        return b"".join(chain.from_iterable(lines))

    def _delete(self, chunk: _Chunk) -> None:
        self._canvas.delete(chunk.item)
        self._canvas.tk.call("image", "delete", chunk.image)

    def _free(self) -> None:
        for chunk in (*self._placed.values(), *self._spare):
            self._canvas.tk.call("image", "delete", chunk.image)
        self._placed.clear()
        self._spare.clear()
