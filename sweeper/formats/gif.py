"""Draws a replay as an animated GIF, with the counters, the face and the pointer.

Frames are drawn in the indexes of one palette and encoded as they come, each as its difference
from the one before. So only two of them are ever in memory.
"""

import io
import math
import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from PIL import GifImagePlugin, Image, ImageChops, ImageDraw

from sweeper.formats.recording import opening_index
from sweeper.game import State
from sweeper.mines import UNITS, Cell, Kind, Minesweeper, tiles
from sweeper.mines.gestures import cell_at, pressed_cells

MAX_FRAMES = 1200

_SHORTEST_FRAME_MS, _LONGEST_FRAME_MS = 50, 100
_FIRST_FRAME_MS, _LAST_FRAME_MS = 500, 3000
_LARGEST_CELL, _LONGEST_SIDE = 24, 1530
_MARGIN, _BAR = 10, 32
# The pictures share the first colours of the palette. The last three are set aside.
_BLACK, _WHITE, _UNCHANGED = 253, 254, 255
_ARROW = ((0, 0), (0, 16), (4, 12), (7, 19), (10, 18), (7, 11), (12, 11))

Group = Literal["cells", "faces", "digits", "window"]
LoadSprites = Callable[[Group, int], Mapping[str, tuple[int, int, bytes]]]
"""It gives a group of a skin's pictures at a height, each as its width, height and RGB."""


def write(game: Minesweeper, sprites: LoadSprites) -> bytes:
    scene = _Scene(game, sprites)
    parts = [
        b"GIF89a" + struct.pack("<HHBBB", *scene.size, 0xF7, 0, 0) + scene.colours,
        b"!\xff\x0bNETSCAPE2.0\3\1\0\0\0",  # Loop for ever.
    ]
    for patch, corner, duration in _patches(_frames(game, scene)):
        options = {"duration": duration, "disposal": 1, "transparency": _UNCHANGED}
        parts.append(b"".join(GifImagePlugin.getdata(patch, corner, **options)))
    return b"".join([*parts, b";"])


def _frames(game: Minesweeper, scene: "_Scene") -> Iterator[tuple[Image.Image, int]]:
    """Yield each picture with its milliseconds. A game of over two minutes is sped up."""
    step = max(_SHORTEST_FRAME_MS, 10 * -(-game.time_ms // (10 * (MAX_FRAMES - 2))))
    start = game.now - game.time_ms
    shown = Minesweeper.from_record(game.record, 0)
    clock = 0
    opening = opening_index(game)
    for index, move in enumerate(game.record.moves):
        while move.time - start > clock and shown.state == State.PLAYING:
            yield scene.draw(shown, clock), min(step, _LONGEST_FRAME_MS)
            clock += step
        if index == opening:
            yield scene.draw(shown, 0), _FIRST_FRAME_MS
        shown.play(move)
    yield scene.draw(shown, game.time_ms), _LAST_FRAME_MS


def _patches(
    frames: Iterator[tuple[Image.Image, int]],
) -> Iterator[tuple[Image.Image, tuple[int, int], int]]:
    """Yield what each frame changes, where, and for how long. Equal frames become one."""
    before, duration = next(frames)
    patch, corner = before, (0, 0)
    for frame, lasting in frames:
        difference = ImageChops.difference(frame, before)
        if box := difference.getbbox():
            yield patch, corner, duration
            patch, corner, duration = frame.crop(box), box[:2], 0
            patch.paste(_UNCHANGED, mask=difference.crop(box).point([255] + [0] * 255))
        before = frame
        duration += lasting
    yield patch, corner, duration


class _Scene:
    def __init__(self, game: Minesweeper, sprites: LoadSprites) -> None:
        rows, cols, mines, _no_guess = game.difficulty
        self._cell = cell = min(_LARGEST_CELL, _LONGEST_SIDE // max(rows, cols))
        self._pictures, self.colours = _indexed(sprites, cell)
        self._background = self._pictures["window"].tobytes()[0]
        fewest_left = mines - sum(move.kind == Kind.FLAG for move in game.record.moves)
        figures = (mines, max(fewest_left, mines - rows * cols), game.time_ms // 1000)
        self._places = max(3, *(len(str(figure)) for figure in figures))
        self._counter_width = self._places * self._pictures["digit-0"].width
        inner = max(cols * cell, 2 * self._counter_width + _BAR + 2 * _MARGIN)
        self.size = (inner + 2 * _MARGIN, rows * cell + _BAR + 3 * _MARGIN)
        self._corner = ((self.size[0] - cols * cell) // 2, _BAR + 2 * _MARGIN)
        self._board = Image.new("L", self.size, self._background)
        self._rows = [bytes([tiles.EDGE]) * cols] * rows

    def draw(self, game: Minesweeper, clock: int) -> Image.Image:
        self._update_board(game)
        frame = self._board.copy()
        pressed = [] if game.over else pressed_cells(game)
        for cell in pressed:
            frame.paste(self._pictures["pressed"], self._place(cell))
        mood = (
            game.state if game.state in (State.WON, State.LOST) else "press" if pressed else "ready"
        )
        frame.paste(self._pictures[f"face-{mood}"], ((frame.width - _BAR) // 2, _MARGIN))
        self._counter(frame, game.mines_left, _MARGIN)
        self._counter(frame, clock // 1000, frame.width - _MARGIN - self._counter_width)
        if game.pointer and cell_at(game, *game.pointer):
            left, top = self._corner
            x, y = (place * self._cell // UNITS for place in game.pointer)
            arrow = [(left + x + dx, top + y + dy) for dx, dy in _ARROW]
            ImageDraw.Draw(frame).polygon(arrow, fill=_WHITE, outline=_BLACK)
        return frame

    def _update_board(self, game: Minesweeper) -> None:
        for row, old in enumerate(self._rows):
            new = self._rows[row] = game.picture_row(row, 0, len(old))
            for col, tile in enumerate(new if new != old else b""):
                if tile != old[col]:
                    self._board.paste(self._pictures[tiles.NAMES[tile]], self._place((row, col)))

    def _place(self, cell: Cell) -> tuple[int, int]:
        return self._corner[0] + cell[1] * self._cell, self._corner[1] + cell[0] * self._cell

    def _counter(self, frame: Image.Image, figure: int, left: int) -> None:
        for place, sign in enumerate(f"{figure:0{self._places}}"):
            digit = self._pictures["digit-minus" if sign == "-" else f"digit-{sign}"]
            frame.paste(digit, (left + place * digit.width, _MARGIN))


def _indexed(sprites: LoadSprites, cell: int) -> tuple[dict[str, Image.Image], bytes]:
    """Return every picture as indexes into one palette, and that palette."""
    heights: dict[Group, int] = {"cells": cell, "faces": _BAR, "digits": _BAR, "window": _BAR}
    pictures = {
        name: Image.frombytes("RGB", (width, height), rgb)
        for group, size in heights.items()
        for name, (width, height, rgb) in sprites(group, size).items()
    }
    strip = b"".join(picture.tobytes() for picture in pictures.values())
    reduced = Image.frombytes("RGB", (len(strip) // 3, 1), strip).quantize(_BLACK)
    indexes = io.BytesIO(reduced.tobytes())
    for name, picture in pictures.items():
        pictures[name] = Image.frombytes("L", picture.size, indexes.read(math.prod(picture.size)))
    colours = bytes(reduced.getpalette() or [])[: 3 * _BLACK].ljust(3 * _BLACK, b"\0")
    return pictures, colours + b"\0\0\0" + b"\xff\xff\xff" + b"\0\0\0"
