"""What is drawn over a board's cells: the marks of a lesson, or else the odds.

Each sign and figure brings its own background, and so can be read on any skin.
"""

from collections import Counter
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from sweeper.mines import Cell
from sweeper.mines.solver import Solution
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.skins.drawing import SCALE, Drawing, encode
from sweeper.skins.palette import mix
from sweeper.text.marker import Mark, Sign
from sweeper.ui.mines.view.board import BoardView

# Cells far from any number all have the same odds. More labels than this would hide the others.
_MAX_ALIKE = 40
_MAX_CERTAIN = 1500

_INK = "#14161e"
_COLOURS = {
    Sign.SAFE: "#108042",
    Sign.MINE: "#282a36",
    Sign.SHARED: "#1c5cd6",
    Sign.BEST: "#803ac8",
    Sign.FAULT: "#ce202c",
    Sign.RING: "#1c5cd6",
    Sign.KNOWN_MINE: "#686e7e",
    Sign.SUPPOSED_MINE: "#be5800",
    Sign.SUPPOSED_SAFE: "#007e8c",
    Sign.NO_EFFECT: "#ce202c",
    Sign.UNUSED_MARK: "#be5800",
}
# Fonts have these signs only thin and small, so they are drawn through points in a unit square.
_TICK = [(0.14, 0.52), (0.4, 0.78), (0.86, 0.22)]
_DIAMOND = [(0.5, 0.02), (0.94, 0.5), (0.5, 0.98), (0.06, 0.5)]
_DRAWN = (Sign.SAFE, Sign.MINE, Sign.KNOWN_MINE)
# The colours run from no risk to a certain mine. All are light enough for dark digits.
_RISKS = ((0, "#b2f0be"), (20, "#faf6b0"), (50, "#ffc882"), (100, "#ff9292"))

# These sizes are in pixels.
_LEAST_SIGN = 14
_LEAST_BESIDE_FLAG = 20
_LEAST_FOR_PERCENT_SIGN = 22
_LEAST_FOR_SUM = 28


class Chances(NamedTuple):
    solution: Solution
    common: float | None
    """Too many cells share this chance for each to get a label."""


def chances_of(solution: Solution) -> Chances:
    for chance, count in Counter(chain.from_iterable(solution.probabilities)).most_common(2):
        if chance is not None and count > (_MAX_CERTAIN if chance in (0, 1) else _MAX_ALIKE):
            return Chances(solution, chance)
    return Chances(solution, None)


class Overlay:
    def __init__(self, board: BoardView) -> None:
        self._board = board
        self.show({})
        board.overlays.append(self._draw)

    def show(self, marks: dict[Cell, Mark], chances: Chances | None = None) -> None:
        self.marks, self._chances = marks, chances
        self._draw()

    def _draw(self) -> None:
        board = self._board
        board.delete("coach")
        if board.hidden or not (board.cell and (self.marks or self._chances)):
            return
        rows, cols = board.in_view()
        # A subtraction hangs over the cell below, so the lower rows are drawn first.
        for (row, col), mark in sorted(self.marks.items(), reverse=True):
            if row in rows and col in cols:
                self._draw_mark((row, col), mark)
        if self._chances and not self.marks:
            for row in rows:
                tiles = board.game.picture_row(row, cols.start, cols.stop)
                for col, tile in zip(cols, tiles, strict=True):
                    chance = self._chances.solution.probabilities[row][col]
                    if tile >= COVERED and chance is not None and chance != self._chances.common:
                        self._draw_chance((row, col), chance, flagged=tile == FLAG)
        board.tag_raise("cursor")

    def _draw_mark(self, cell: Cell, mark: Mark) -> None:
        """The sign goes in a corner of a cell that shows something, which so stays in sight."""
        board, side, colour = self._board, self._board.cell, _COLOURS[mark.sign]
        left, top, right, bottom = board.box(cell)
        aside, is_ring = board.game.picture(cell) != "covered", mark.sign == Sign.RING
        small = max(0.5 * side, min(board.theme.px(_LEAST_SIGN), 0.7 * side))
        if aside or mark.framed:
            png = _frame_png(side, side / 2 if is_ring else side / 8, colour)
            board.draw_picture(png, left, top, "nw", "coach")
        if mark.reduced:
            shown, need = mark.reduced
            roomy = side >= _LEAST_FOR_SUM
            width, height = (side, 0.36 * side) if roomy else (small, small)
            y = min(bottom + side / 6, board.game.difficulty.rows * side) - height / 2
            text = f"{shown}-{shown - need}={need}" if roomy else str(need)
            self._label(right - width / 2, y, width, height, colour)
            self._write(right - width / 2, y, text, 0.72 * height, "white")
        elif not is_ring:
            size = round(small if aside else side * (0.6 if mark.framed else 0.74))
            inset = (size if aside else side) / 2
            x, y = right - inset, bottom - inset
            board.draw_picture(_disc_png(size, colour), x, y, "center", "coach")
            self._write(x, y, mark.sign, 0.7 * size, "white")

    def _draw_chance(self, cell: Cell, chance: float, *, flagged: bool) -> None:
        side = self._board.cell
        # A flag on a certain mine needs no label, and on a small cell a label would hide the flag.
        if flagged and (chance == 1 or side < _LEAST_BESIDE_FLAG):
            return
        width = max(side * (0.56 if flagged else 0.76), min(side - 1, 15))
        height, (right, bottom) = 0.74 * width, self._board.box(cell)[2:]
        x = right - (width if flagged else side) / 2
        y = bottom - (height if flagged else side) / 2
        percent = min(max(round(100 * chance), 1), 99)
        text, fill, ink, size = str(percent), _tint(percent), _INK, 0.64 * width
        if chance in (0, 1):
            sign = Sign.MINE if chance else Sign.SAFE
            text, fill, ink = sign, _COLOURS[sign], "white"
        elif percent < 10 and width >= _LEAST_FOR_PERCENT_SIGN:
            # A single digit could be taken for the number in an open cell.
            text, size = f"{percent}%", 0.54 * width
        self._label(x, y, width, height, fill)
        self._write(x, y, text, size, ink)

    def _label(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        box = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        self._board.create_rectangle(box, fill=fill, width=0, tags="coach")

    def _write(self, x: float, y: float, text: str, size: float, ink: str) -> None:
        """The item is tagged with its text, since a drawn sign has no other name."""
        board, tags = self._board, f"coach {text}"
        if text in _DRAWN:
            board.draw_picture(_sign_png(text, round(size)), x, y, "center", tags)
        else:
            # Tk takes a negative size in pixels.
            font = (board.theme.family, -round(size), "bold")
            board.create_text(x, y, text=text, font=font, fill=ink, tags=tags)


# A canvas would give round and slanting shapes jagged edges, so these are pictures.


@lru_cache(64)
def _frame_png(side: int, corner: float, colour: str) -> bytes:
    """The frame lies within its cell, so that the board's edge cuts nothing off."""
    drawing, line = Drawing("RGBA", (side, side), "#ffffff00"), max(side / 16, 1) * SCALE
    for inset, ink, width in ((0, "white", 2.1 * line), (0.4 * line, colour, 1.3 * line)):
        box = (inset, inset, side * SCALE - 1 - inset, side * SCALE - 1 - inset)
        drawing.pen.rounded_rectangle(box, corner * SCALE, outline=ink, width=round(width))
    return encode(drawing.finish())


@lru_cache(64)
def _disc_png(size: int, colour: str) -> bytes:
    drawing, edge = Drawing("RGBA", (size, size), "#ffffff00"), size * SCALE - 1
    drawing.pen.ellipse((0, 0, edge, edge), colour, "white", max(edge // 16, SCALE))
    return encode(drawing.finish())


@lru_cache(64)
def _sign_png(sign: str, size: int) -> bytes:
    drawing, side = Drawing("RGBA", (size, size), "#ffffff00"), size * SCALE
    points = [(x * side, y * side) for x, y in (_TICK if sign == Sign.SAFE else _DIAMOND)]
    if sign == Sign.SAFE:
        drawing.pen.line(points, "white", side // 5, "curve")
    else:
        drawing.pen.polygon(points, "white" if sign == Sign.MINE else None, "white", side // 8)
    return encode(drawing.finish())


def _tint(percent: int) -> str:
    above = next(place for place, (risk, _colour) in enumerate(_RISKS) if risk > percent)
    (low, start), (high, end) = _RISKS[above - 1 : above + 1]
    return mix(start, end, (percent - low) / (high - low))
