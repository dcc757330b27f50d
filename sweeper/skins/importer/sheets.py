"""Cuts up the sheets of Minesweeper X and Viennasweeper, and two known strips."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from sweeper.skins.files import File, decode_picture, measure
from sweeper.skins.importer.grids import tile_size
from sweeper.skins.importer.tile import Tile
from sweeper.skins.names import (
    COLUMNS,
    COUNTER,
    DIGITS,
    FRAME,
    INSIDE,
    ROWS,
    Box,
    piece_boxes,
    stem_of,
)

SHEET = "sheet"
WIDTH, HEIGHT = 144, 122

# The empty name stands for the question mark held down, for which the game has no use.
_COLUMN = ("covered", "flag", "question", "exploded", "wrong-flag", "mine", "", *"876543210")
_TWO_ROWS = ("covered", "0", "flag", "question", "", "mine", "exploded", "wrong-flag", *"12345678")
_STRIP_SIDES = range(8, 513)
_SECOND_ROW = ("covered", "pressed", "mine", "flag", "wrong-flag", "exploded", "question")
_FACES = ("face-ready", "face-press", "face-lost", "face-won")
_CELL_SIZES = range(8, 129)


class Sheet(NamedTuple):
    """`panel` is the colour around the counters. A strip of tiles has none."""

    pictures: dict[str, Image.Image]
    panel: str | None


class _Layout(NamedTuple):
    """The pieces grow with the cell; the one-pixel gaps between them do not."""

    cell: int

    def grown(self, length: int) -> int:
        return (length * self.cell + 8) // 16

    def tile(self, row: int, column: int) -> Box:
        return _box(column * self.cell, row * self.cell, self.cell, self.cell)

    def digit(self, index: int) -> Box:
        width = self.grown(11)
        return _box(index * (width + 1), 2 * self.cell + 1, width, self.grown(21))

    def face(self, index: int) -> Box:
        side = self.grown(26)
        return _box(index * (side + 1), self.digit(0)[3] + 1, side, side)

    @property
    def counter(self) -> Box:
        margin = self.grown(2)
        width, height = 4 * margin + 3 * self.grown(11), 2 * margin + self.grown(21)
        return _box(2 * self.grown(12) + 4, self.face(0)[3] + 1, width, height)

    @property
    def height(self) -> int:
        return self.counter[1] + 2 * (self.grown(11) + 3) + self.grown(12)


def _box(left: int, top: int, width: int, height: int) -> Box:
    return left, top, left + width, top + height


def read_sheet(file: File) -> Sheet | None:
    """Return the pieces of a sheet or strip, or None for any other picture."""
    if tiles := _read_strip(file):
        return Sheet(tiles, None)
    width, height = measure(file)
    layout = _Layout(width // 9)
    if width % 9 or layout.cell not in _CELL_SIZES:
        return None
    image = decode_picture(file, whole=True).convert("RGB")
    if width % WIDTH == 0 and width * HEIGHT == height * WIDTH:
        return _cut(image.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST), _Layout(16))
    # Plenty of photographs are as tall as an extended sheet, so there the size is not enough.
    if height == layout.height or (height > layout.height and _has_gaps(image, layout)):
        return _cut(image, layout)
    return None


def is_misshapen_sheet(file: File) -> bool:
    """Tell whether a picture seems to be a sheet of Minesweeper X that was cropped or resized."""
    width, height = measure(file)
    if width > 9 * _CELL_SIZES[-1]:
        return False
    nearly = width != height and abs(width - WIDTH) <= 16 and abs(height - HEIGHT) <= 24
    resized = width > WIDTH // 2 and abs(height - width * HEIGHT / WIDTH) < 1
    image = decode_picture(file, whole=True)
    if image.getchannel("A").getextrema() != (255, 255):
        return False
    # Another program's grid of tiles may have such a size by chance.
    return _has_gaps(image, _Layout(16)) or ((nearly or resized) and not tile_size(file))


def _read_strip(file: File) -> dict[str, Image.Image] | None:
    """Cut a strip of 1 by 16 tiles, as in the Windows game, or of 8 by 2."""
    width, height = measure(file)
    if height == 16 * width and width in _STRIP_SIDES:
        order, across, side = _COLUMN, 1, width
    elif width == 4 * height and width % 8 == 0 and width // 8 in _STRIP_SIDES:
        order, across, side = _TWO_ROWS, 8, width // 8
    else:
        return None
    image, pictures = decode_picture(file, whole=True), {}
    for index, name in enumerate(order):
        top, left = (side * place for place in divmod(index, across))
        pictures[name] = image.crop((left, top, left + side, top + side))
    del pictures[""]
    has_tiles = across == 1 or tile_size(file) == side
    if stem_of(file.base) != SHEET and not (has_tiles and _is_in_order(pictures)):
        return None
    return pictures | {"pressed": pictures["0"]}


def _is_in_order(pictures: dict[str, Image.Image]) -> bool:
    """A panorama can have the shape of a strip, and so can a sheet with its tiles elsewhere."""
    numbers = [Tile(pictures[number]) for number in "12345678"]
    blank, covered = Tile(pictures["0"]), Tile(pictures["covered"])
    if any(number.is_blank for number in numbers):
        return False
    alike = sum(first.shares_rim(second) for first, second in pairwise(numbers))
    # Only a set that has a figure on every tile has one on its blank cell.
    is_blank = not blank.has_figure(numbers) or covered.has_figure(numbers)
    # The numbers share one ground, or else each has its own.
    return (alike >= 6 or alike < 3) and is_blank and not covered.is_ground_of(numbers)


def _has_gaps(image: Image.Image, layout: _Layout) -> bool:
    """Lines of one colour must run between the digits and the faces, and not through them."""
    pieces = [*map(layout.digit, range(10)), *map(layout.face, range(4))]
    if image.width <= layout.digit(9)[2] or image.height < layout.digit(0)[3]:
        return False
    between: Counter[object] = Counter()
    through: Counter[object] = Counter()
    for left, top, right, bottom in pieces:
        for y in range(top, min(bottom, image.height)):
            between[image.getpixel((right, y))] += 1
            through[image.getpixel(((left + right) // 2, y))] += 1
    colour, count = between.most_common(1)[0]
    return count - through[colour] > 0.3 * between.total()


def _cut(image: Image.Image, layout: _Layout) -> Sheet:
    boxes = {str(number): layout.tile(0, number) for number in range(9)}
    boxes |= {name: layout.tile(1, column) for column, name in enumerate(_SECOND_ROW)}
    boxes |= {name: layout.face(index) for index, name in enumerate(_FACES)}
    pictures = {name: image.crop(box) for name, box in boxes.items()}
    if pictures["question"].getcolors(1):
        del pictures["question"]  # An author who plays without them leaves it empty.
    pictures |= {name: image.crop(layout.digit(index)) for index, name in enumerate(DIGITS)}
    pictures[COUNTER] = image.crop(layout.counter)
    panel = image.crop(_box(layout.counter[2] + 1, layout.counter[1], 1, 1))
    pictures[FRAME] = _frame(image, layout, panel)
    pieces = {name: picture.convert("RGBA") for name, picture in pictures.items()}
    return Sheet(pieces, "#" + panel.tobytes().hex())


def _frame(image: Image.Image, layout: _Layout, panel: Image.Image) -> Image.Image:
    """Close up the pieces of the frame into the one picture that any skin may have."""
    side, bar, top = layout.grown(12), layout.grown(11), layout.counter[1]
    columns = ((0, side), (side + 1, 1), (side + 3, side))
    rows = ((0, bar), (bar + 1, 1), (bar + 3, bar), (2 * bar + 4, 1), (2 * bar + 6, side))
    unit = 1 if layout.cell == 16 else 4
    frame = Image.new("RGB", (unit * sum(COLUMNS), unit * sum(ROWS)))
    for (row, column), (left, upper, right, lower) in piece_boxes(*frame.size).items():
        (x, width), (y, height) = columns[column], rows[row]
        piece = panel if (row, column) in INSIDE else image.crop(_box(x, top + y, width, height))
        frame.paste(
            piece.resize((right - left, lower - upper), Image.Resampling.NEAREST), (left, upper)
        )
    return frame
