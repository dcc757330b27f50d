"""Painting tiles on a Canvas, at a cost that follows the window's size and not the board's.

The part in view is covered with chunks of about 256 pixels square. A chunk's picture remembers the
tiles it shows, and is sent only the rectangle that differs. Chunks that come into view looking
alike, as on a fresh board, share one picture until they part. Under a skin whose picture spreads
over the board, no two look alike.
"""

import tkinter as tk
from collections.abc import Callable, Sequence
from itertools import chain, count

from sweeper.mines.tiles import COVERED, NAMES
from sweeper.skins.sprites import Bitmap, Cover
from sweeper.ui.kit import ppm

RowSource = Callable[[int, int, int], bytes]
"""This gives the tiles of a row, from one column up to another."""
Place = tuple[int, int]

_CHUNK_PIXELS = 256


class _Picture:
    def __init__(self, image: str) -> None:
        self.image = image
        self.shown: list[bytes] = []


class Chunks:
    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._items: dict[Place, int] = {}
        self._pictures: dict[Place, _Picture] = {}
        self._spare: list[str] = []
        self._marks: dict[int, str] = {}
        self._on_top = False
        canvas.bind("<Destroy>", lambda _event: self._free(), add=True)

    def reset(self, size: tuple[int, int], tiles: Sequence[Bitmap], cover: Cover | None) -> None:
        """Start again with another board size or other pictures."""
        self._rows, self._cols = size
        self._cover = cover
        self._delete_marks()
        for name, mark in cover.marks.items() if cover else ():
            self._marks[NAMES.index(name)] = _translucent_image(self._canvas, mark)
        self._cell = tiles[0].width
        self._span = max(_CHUNK_PIXELS // self._cell, 1)
        line = 3 * self._cell
        self._lines = [[t.rgb[i : i + line] for i in range(0, len(t.rgb), line)] for t in tiles]
        for place in list(self._items):
            self._remove(place)

    def lay_on_top(self, on_top: bool) -> None:
        """Put the tiles above the other items of the Canvas, or back beneath them."""
        if on_top or self._on_top:
            self._on_top = on_top
            for item in self._items.values():
                (self._canvas.tag_raise if on_top else self._canvas.tag_lower)(item)

    def covering(self, rows: range) -> range:
        """Return all the rows that `paint` asks its source for, when it paints these."""
        span = self._span
        return range(rows.start // span * span, min(-(-rows.stop // span) * span, self._rows))

    def paint(self, rows: range, cols: range, source: RowSource) -> None:
        """Bring the cells in view up to date."""
        span = self._span
        downs = range(rows.start // span, -(-rows.stop // span))
        acrosses = range(cols.start // span, -(-cols.stop // span))
        for place in [p for p in self._items if p[0] not in downs or p[1] not in acrosses]:
            self._remove(place)
        first, last = acrosses.start * span, min(acrosses.stop * span, self._cols)
        for down in downs:
            band_rows = range(down * span, min((down + 1) * span, self._rows))
            band = [source(row, first, last) for row in band_rows]
            for across in acrosses:
                start = across * span - first
                self._show((down, across), [row[start : start + span] for row in band])
        self._delete_spares()

    def _show(self, place: Place, wanted: list[bytes]) -> None:
        picture = self._pictures.get(place)
        if picture is None:
            alike = (other for other in self._pictures.values() if other.shown == wanted)
            picture = None if self._cover else next(alike, None)
            self._pictures[place] = picture = picture or self._new_picture(place, wanted)
            corner = [side * self._span * self._cell for side in reversed(place)]
            self._items[place] = self._canvas.create_image(corner, image=picture.image, anchor="nw")
            self._canvas.tag_lower(self._items[place])
        elif wanted != picture.shown:
            if list(self._pictures.values()).count(picture) == 1:
                self._send(place, picture, wanted)
            else:
                self._pictures[place] = picture = self._new_picture(place, wanted)
                self._canvas.itemconfigure(self._items[place], image=picture.image)

    def _new_picture(self, place: Place, wanted: list[bytes]) -> _Picture:
        call = self._canvas.tk.call
        picture = _Picture(
            self._spare.pop() if self._spare else str(call("image", "create", "photo"))
        )
        width, height = len(wanted[0]) * self._cell, len(wanted) * self._cell
        call(picture.image, "configure", "-width", width, "-height", height)
        self._send(place, picture, wanted)
        return picture

    def _send(self, place: Place, picture: _Picture, wanted: list[bytes]) -> None:
        top, bottom, left, right = 0, len(wanted), 0, len(wanted[0])
        if picture.shown:
            changes = [
                (row, col)
                for row, (old, new) in enumerate(zip(picture.shown, wanted, strict=True))
                if old != new
                for col in range(right)
                if old[col] != new[col]
            ]
            columns = [col for _row, col in changes]
            top, bottom = changes[0][0], changes[-1][0] + 1
            left, right = min(columns), max(columns) + 1
        rows, cell = [row[left:right] for row in wanted[top:bottom]], self._cell
        if self._cover:
            first = (place[0] * self._span + top, place[1] * self._span + left)
            rgb = self._pixels_on_cover(self._cover, first, rows)
        else:
            pixels = {row: self._pixels(row) for row in set(rows)}
            rgb = b"".join(pixels[row] for row in rows)
        call, data = self._canvas.tk.call, ppm((right - left) * cell, len(rows) * cell, rgb)
        call(picture.image, "put", data, "-format", "ppm", "-to", left * cell, top * cell)
        for y, row in enumerate(rows if self._marks else (), top):
            for x, tile in enumerate(row, left):
                if tile in self._marks:
                    call(picture.image, "copy", self._marks[tile], "-to", x * cell, y * cell)
        picture.shown = wanted

    def _pixels_on_cover(self, cover: Cover, first: Place, rows: list[bytes]) -> bytes:
        """Covered and marked cells show their part of the cover. The marks are laid on later."""
        showing, tiles = {COVERED, *self._marks}, set(b"".join(rows))
        if tiles.isdisjoint(showing):
            return b"".join(map(self._pixels, rows))
        (top, left), cell = first, self._cell
        rgb = cover.part(range(top, top + len(rows)), range(left, left + len(rows[0]))).rgb
        if tiles <= showing:
            return rgb
        pixels, width = bytearray(rgb), 3 * cell
        line = width * len(rows[0])
        for y, row in enumerate(rows):
            for x, tile in enumerate(row):
                if tile not in showing:
                    starts = count(y * cell * line + x * width, line)
                    for start, piece in zip(starts, self._lines[tile], strict=False):
                        pixels[start : start + width] = piece
        return bytes(pixels)

    def _pixels(self, row: bytes) -> bytes:
        lines = zip(*(self._lines[tile] for tile in row), strict=True)
        return b"".join(chain.from_iterable(lines))

    def _remove(self, place: Place) -> None:
        self._canvas.delete(self._items.pop(place))
        picture = self._pictures.pop(place)
        if picture not in self._pictures.values():
            self._spare.append(picture.image)

    def _delete_spares(self) -> None:
        while self._spare:
            self._canvas.tk.call("image", "delete", self._spare.pop())

    def _delete_marks(self) -> None:
        while self._marks:
            self._canvas.tk.call("image", "delete", self._marks.popitem()[1])

    def _free(self) -> None:
        self._delete_marks()
        self._spare += {picture.image for picture in self._pictures.values()}
        self._pictures.clear()
        self._delete_spares()


def _translucent_image(widget: tk.Misc, png: bytes) -> str:
    """Return the name of a new Tk image. Tk reads translucent pixels only from a PNG file."""
    return str(widget.tk.call("image", "create", "photo", "-format", "png", "-data", png))
