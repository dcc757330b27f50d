"""What is drawn over a board's cells: the marks of a lesson, and the odds.

Each picture brings its own background, and so can be read on any skin.
"""

import math
from collections import Counter
from functools import lru_cache
from itertools import chain

from PIL import Image, ImageDraw, ImageFont

from sweeper.mines import Cell
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.skins.drawing import SCALE, Drawing, encode
from sweeper.skins.palette import mix
from sweeper.text.marker import Mark, Sign
from sweeper.ui.mines.view.board import BoardView

Chances = list[list[float | None]]
Pen = ImageDraw.ImageDraw

# Cells far from any number all have the same odds. More labels than this would hide the others.
_MAX_ALIKE = 40
_MAX_CERTAIN = 1500

_WHITE, _INK = (255, 255, 255), (20, 22, 30)
_COLOURS = {
    Sign.SAFE: (16, 128, 66),
    Sign.MINE: (40, 42, 54),
    Sign.SHARED: (28, 92, 214),
    Sign.BEST: (128, 58, 200),
    Sign.FAULT: (206, 32, 44),
    Sign.RING: (28, 92, 214),
    Sign.KNOWN_MINE: (104, 110, 126),
    Sign.SUPPOSED_MINE: (190, 88, 0),
    Sign.SUPPOSED_SAFE: (0, 126, 140),
    Sign.NO_EFFECT: (206, 32, 44),
    Sign.UNUSED_MARK: (190, 88, 0),
}
# The colours run from no risk to a certain mine. All are light enough for dark digits.
_RISKS = ((0, "#b2f0be"), (20, "#faf6b0"), (50, "#ffc882"), (100, "#ff9292"))

# On the smallest cells a font is a blur, so 0 to 9 are 3×5 dots. Each octal digit is one row.
_DOTS = ("75557", "26227", "71747", "71317", "55711", "74717", "74757", "71122", "75757", "75717")
_LEAST_SIGN = 14
_LEAST_FOR_FONT = 15
_LEAST_BESIDE_FLAG = 20
_LEAST_FOR_PERCENT_SIGN = 22
_LEAST_FOR_SUM = 28


class MarksOverlay:
    def __init__(self, board: BoardView) -> None:
        self.shown: dict[Cell, Mark] = {}
        self._board = board
        board.overlays.append(self.draw)

    def show(self, marks: dict[Cell, Mark]) -> None:
        self.shown = marks
        self.draw()

    def draw(self) -> None:
        board = self._board
        board.delete("lesson")
        if board.hidden or not (board.cell and self.shown):
            return
        rows, cols = board.in_view()
        least, last_row = board.theme.px(_LEAST_SIGN), board.game.difficulty.rows - 1
        # A subtraction hangs over the cell below, so the lower rows are drawn first.
        for (row, col), mark in sorted(self.shown.items(), reverse=True):
            if row in rows and col in cols:
                aside = board.game.picture_row(row, col, col + 1)[0] != COVERED
                overhang = bool(mark.reduced) and row < last_row
                png = _mark_png(mark, board.cell, least, aside, overhang)
                board.draw_picture(png, *board.box((row, col))[:2], "nw", "lesson")


class OddsOverlay:
    """This writes the chance of a mine on the covered cells that are in view."""

    def __init__(self, board: BoardView) -> None:
        self.percents: dict[Cell, int] = {}
        self._board = board
        self._chances: Chances = []
        self._unlabelled: float | None = None
        self._hidden = False
        board.overlays.append(self.draw)

    def show(self, chances: Chances, unlabelled: float | None = None) -> None:
        self._chances, self._unlabelled = chances, unlabelled
        self.draw()

    def set_hidden(self, hidden: bool) -> None:
        if hidden != self._hidden:
            self._hidden = hidden
            self.draw()

    def draw(self) -> None:
        board = self._board
        board.delete("odds")
        self.percents = {}
        if board.hidden or self._hidden or not (board.cell and self._chances):
            return
        rows, cols = board.in_view()
        for row in rows:
            tiles = board.game.picture_row(row, cols.start, cols.stop)
            for col, tile in zip(cols, tiles, strict=True):
                chance = self._chances[row][col]
                if tile >= COVERED and chance is not None and chance != self._unlabelled:
                    self._draw_label((row, col), _percent(chance), flagged=tile == FLAG)
        board.tag_raise("cursor")

    def _draw_label(self, cell: Cell, percent: int, *, flagged: bool) -> None:
        board = self._board
        # A flag on a certain mine needs no label, and on a small cell a label would hide the flag.
        if flagged and (percent == 100 or board.cell < _LEAST_BESIDE_FLAG):
            return
        self.percents[cell] = percent
        size = max(round(board.cell * (0.56 if flagged else 0.76)), min(board.cell - 1, 15))
        png, (left, top, right, bottom) = _odds_png(percent, size), board.box(cell)
        if flagged:
            board.draw_picture(png, right, bottom, "se", "odds")
        else:
            board.draw_picture(png, (left + right) // 2, (top + bottom) // 2, "center", "odds")


def common_chance(chances: Chances) -> float | None:
    """Find a chance that too many cells share for each to get a label, if there is one."""
    for chance, count in Counter(chain.from_iterable(chances)).most_common(2):
        if chance is not None and count > (_MAX_CERTAIN if chance in (0, 1) else _MAX_ALIKE):
            return chance
    return None


def _percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


@lru_cache(256)
def _mark_png(mark: Mark, cell: int, least: int, aside: bool, overhang: bool) -> bytes:
    """The picture has the cell's size, so that the board's edge cuts nothing off.

    With `aside` the sign goes in a corner, so that a flag or a mine stays in sight, and is at least
    `least` pixels high if the cell has room. With `overhang` a subtraction reaches into the cell
    below, and so covers less of its number.
    """
    side = cell * SCALE
    drawing = Drawing("RGBA", (cell, cell + overhang * (cell // 6)), (*_WHITE, 0))
    draw = drawing.pen
    line, colour = max(cell / 16, 1) * SCALE, _COLOURS[mark.sign]
    small = max(0.46 * cell, min(least, 0.66 * cell)) * SCALE
    if mark.sign == Sign.RING or aside or mark.framed:
        corner = side / 2 if mark.sign == Sign.RING else 2 * line
        thickness = 1.3 if mark.sign == Sign.RING or mark.framed else 1
        for inset, ink, width in ((0, _WHITE, thickness + 0.8), (0.4 * line, colour, thickness)):
            box = (inset, inset, side - 1 - inset, side - 1 - inset)
            draw.rounded_rectangle(box, corner, outline=ink, width=round(width * line))
    if mark.reduced:
        _subtraction(draw, mark.reduced, drawing.large.size, small)
    elif mark.sign != Sign.RING:
        radius = small * 0.54 if aside else side * (0.3 if mark.framed else 0.37)
        place = side - radius if aside else side / 2
        _sign(draw, mark.sign, place, place, radius)
    return encode(drawing.finish(), compress_level=1)


def _subtraction(
    draw: Pen, reduced: tuple[int, int], corner: tuple[int, int], small: float
) -> None:
    """Write a label such as 3-2=1 under a number, or on a small cell only the result."""
    (shown, need), (side, bottom) = reduced, corner
    roomy = side >= _LEAST_FOR_SUM * SCALE
    width, height = (side, 0.36 * side) if roomy else (small, small)
    box = (side - width, bottom - height, side - 1, bottom - 1)
    draw.rounded_rectangle(box, height / 3, _COLOURS[Sign.RING], _WHITE, SCALE // 2)
    text = f"{shown}-{shown - need}={need}" if roomy else str(need)
    size = height * (0.86 if roomy else 1)
    _write(draw, text, side - width / 2, bottom - height / 2, size, _WHITE)


@lru_cache(256)
def _odds_png(percent: int, size: int) -> bytes:
    """The label is `size` pixels wide. It is opaque, which Tk draws several times faster."""
    height = size if size < _LEAST_FOR_FONT else round(0.74 * size)
    certain = {0: Sign.SAFE, 100: Sign.MINE}.get(percent)
    colour = _COLOURS[certain] if certain else _tint(percent)
    drawing = Drawing("RGB", (size, height), colour)
    draw, image = drawing.pen, drawing.large
    x, y = image.width / 2, image.height / 2
    if certain:
        _glyph(draw, certain, x, y, y * 1.15)
    elif size >= _LEAST_FOR_PERCENT_SIGN and percent < 10:
        # A single digit could be taken for the number in an open cell.
        _write(draw, f"{percent}%", x, y, image.width * 0.58, _INK)
    elif size >= _LEAST_FOR_FONT:
        _write(draw, str(percent), x, y, image.width * 0.7, _INK)
    image = drawing.finish()
    if not certain and size < _LEAST_FOR_FONT:
        _dot_digits(image, str(percent))
    if size >= _LEAST_FOR_FONT:
        corners = Image.new("L", image.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, size - 1, height - 1), size // 7, 255)
        image.putalpha(corners)
    return encode(image, compress_level=1)


def _sign(draw: Pen, sign: Sign, x: float, y: float, radius: float) -> None:
    if sign == Sign.SHARED:
        radius *= 0.55
    draw.ellipse(_square(x, y, radius), _COLOURS[sign], _WHITE, max(round(radius / 8), SCALE))
    _glyph(draw, sign, x, y, radius)


def _glyph(draw: Pen, sign: Sign, x: float, y: float, radius: float) -> None:
    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x + across * radius, y + down * radius) for across, down in points]

    if sign == Sign.SAFE:
        tick = at((-0.48, 0.02), (-0.14, 0.38), (0.48, -0.36))
        draw.line(tick, _WHITE, round(radius / 4), "curve")
    elif sign == Sign.MINE:
        draw.polygon(at((0, -0.62), (0.56, 0), (0, 0.62), (-0.56, 0)), _WHITE)
    elif sign == Sign.KNOWN_MINE:
        diamond = at((0, -0.68), (0.62, 0), (0, 0.68), (-0.62, 0))
        draw.polygon(diamond, outline=_WHITE, width=round(radius / 6))
    elif sign == Sign.SUPPOSED_MINE:
        draw.polygon(at((0, -0.6), (0.54, 0.38), (-0.54, 0.38)), _WHITE)
    elif sign == Sign.SUPPOSED_SAFE:
        draw.ellipse(_square(x, y, 0.52 * radius), outline=_WHITE, width=round(radius / 5))
    elif sign == Sign.NO_EFFECT:
        for slope in (-0.4, 0.4):
            draw.line(at((-0.4, -slope), (0.4, slope)), _WHITE, round(radius / 4))
    elif sign == Sign.UNUSED_MARK:
        draw.line(at((-0.5, 0), (0.5, 0)), _WHITE, round(radius / 4))
    elif sign == Sign.BEST:
        rays = [(0.3 if i % 2 else 0.72, i * math.pi / 5) for i in range(10)]
        draw.polygon(at(*((far * math.sin(a), -far * math.cos(a)) for far, a in rays)), _WHITE)
    elif sign == Sign.FAULT:
        draw.polygon(at((-0.16, -0.6), (0.16, -0.6), (0.1, 0.18), (-0.1, 0.18)), _WHITE)
        draw.ellipse(_square(x, y + 0.46 * radius, 0.15 * radius), _WHITE)


def _write(
    draw: Pen, text: str, x: float, y: float, size: float, ink: tuple[int, int, int]
) -> None:
    """Write text centred on a point. Pillow brings no bold font, so an outline thickens it."""
    font, bold = ImageFont.load_default(size), round(size / 36)
    left, top, right, bottom = draw.textbbox((0, 0), text, font)
    place = (x - (left + right) / 2, y - (top + bottom) / 2)
    draw.text(place, text, ink, font, stroke_width=bold)


def _dot_digits(image: Image.Image, digits: str) -> None:
    dots = Image.new("1", (4 * len(digits) - 1, 5))
    for place, digit in enumerate(digits):
        for y, row in enumerate(_DOTS[int(digit)]):
            for x in range(3):
                dots.putpixel((4 * place + x, y), int(row) >> 2 - x & 1)
    if image.width >= 14:
        dots = dots.resize((2 * dots.width, 10))
    image.paste(_INK, ((image.width - dots.width) // 2, (image.height - dots.height) // 2), dots)


def _tint(percent: int) -> str:
    above = next(place for place, (risk, _colour) in enumerate(_RISKS) if risk > percent)
    (low, start), (high, end) = _RISKS[above - 1 : above + 1]
    return mix(start, end, (percent - low) / (high - low))


def _square(x: float, y: float, radius: float) -> tuple[float, float, float, float]:
    return x - radius, y - radius, x + radius, y + radius
