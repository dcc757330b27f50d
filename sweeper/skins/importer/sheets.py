"""Cuts up the sheets of Minesweeper X and Viennasweeper, and two known strips."""

from collections import Counter
from itertools import pairwise

from PIL import Image

from sweeper.skins import names
from sweeper.skins.files import File, decode_picture, measure
from sweeper.skins.importer.grids import tile_size
from sweeper.skins.importer.tile import Tile
from sweeper.skins.names import COLUMNS, COUNTER, DIGITS, FRAME, INSIDE, ROWS, Box
from sweeper.skins.photo import mean_colour

SHEET = "sheet"
WIDTH, HEIGHT = 144, 122

# The empty name stands for the question mark held down, for which the game has no use.
_COLUMN = ("covered", "flag", "question", "exploded", "wrong-flag", "mine", "", *"876543210")
_TWO_ROWS = ("covered", "0", "flag", "question", "", "mine", "exploded", "wrong-flag", *"12345678")
_STRIP_SIDES = range(8, 513)
_SECOND_ROW = ("covered", "pressed", "mine", "flag", "wrong-flag", "exploded", "question")
_FACES = ("face-ready", "face-press", "face-lost", "face-won")
_CELL_SIZES = range(8, 129)


def read_sheet(file: File) -> dict[str, Image.Image] | None:
    """Return the pieces of a sheet or strip by their roles, or None for any other picture."""
    if tiles := _read_strip(file):
        return tiles
    width, height = measure(file)
    cell = width // 9
    if width % 9 or cell not in _CELL_SIZES:
        return None
    image = decode_picture(file, whole=True).convert("RGB")
    if width % WIDTH == 0 and width * HEIGHT == height * WIDTH:
        return _cut(image.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST), 16)
    # Plenty of photographs are as tall as an extended sheet, so there the size is not enough.
    bottom = _layout(cell)[names.piece_name((4, 0))][3]
    is_sheet = height == bottom or (height > bottom and _has_gaps(image, cell))
    return _cut(image, cell) if is_sheet else None


def panel_colour(frame: Image.Image) -> str:
    """Return the colour that a sheet has around its counters."""
    return mean_colour(frame.crop(names.piece_boxes(*frame.size)[INSIDE[0]]))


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
    return _has_gaps(image, 16) or ((nearly or resized) and not tile_size(file))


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
    if names.stem_of(file.base) != SHEET and not (has_tiles and _is_in_order(pictures)):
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


def _has_gaps(image: Image.Image, cell: int) -> bool:
    """Lines of one colour must run between the digits and the faces, and not through them."""
    boxes = _layout(cell)
    pieces = [boxes[name] for name in (*DIGITS[:10], *_FACES)]
    if image.width <= boxes["digit-9"][2] or image.height < boxes["digit-9"][3]:
        return False
    between: Counter[object] = Counter()
    through: Counter[object] = Counter()
    for left, top, right, bottom in pieces:
        for y in range(top, min(bottom, image.height)):
            between[image.getpixel((right, y))] += 1
            through[image.getpixel(((left + right) // 2, y))] += 1
    colour, count = between.most_common(1)[0]
    return count - through[colour] > 0.3 * between.total()


def _layout(cell: int) -> dict[str, Box]:
    """Locate every piece of a sheet. They grow with the cell; the one-pixel gaps do not."""
    margin, narrow, side, tall, face = ((n * cell + 8) // 16 for n in (2, 11, 12, 21, 26))
    faces = 2 * cell + tall + 2
    top, box_width = faces + face + 1, 4 * margin + 3 * narrow
    places = {str(n): (n * cell, 0, cell, cell) for n in range(9)}
    places |= {name: (n * cell, cell, cell, cell) for n, name in enumerate(_SECOND_ROW)}
    places |= {name: (n * (face + 1), faces, face, face) for n, name in enumerate(_FACES)}
    for n, name in enumerate(DIGITS):
        places[name] = (n * (narrow + 1), 2 * cell + 1, narrow, tall)
    places[COUNTER] = (2 * side + 4, top, box_width, 2 * margin + tall)
    panel = (2 * side + box_width + 5, top, 1, 1)
    for row, height in enumerate((narrow, 1, narrow, 1, side)):
        for column, (left, width) in enumerate(((0, side), (side + 1, 1), (side + 3, side))):
            place = panel if (row, column) in INSIDE else (left, top, width, height)
            places[names.piece_name((row, column))] = place
        top += height + 1
    return {name: (x, y, x + width, y + height) for name, (x, y, width, height) in places.items()}


def _cut(image: Image.Image, cell: int) -> dict[str, Image.Image]:
    pieces = {name: image.crop(box).convert("RGBA") for name, box in _layout(cell).items()}
    if pieces["question"].getcolors(1):
        del pieces["question"]  # An author who plays without them leaves it empty.
    # The pieces of the frame are closed up into the one picture that any skin may have.
    unit = 1 if cell == 16 else 4
    frame = Image.new("RGBA", (unit * sum(COLUMNS), unit * sum(ROWS)))
    for place, (left, top, right, bottom) in names.piece_boxes(*frame.size).items():
        piece = pieces.pop(names.piece_name(place))
        frame.paste(
            piece.resize((right - left, bottom - top), Image.Resampling.NEAREST), (left, top)
        )
    return pieces | {FRAME: frame}
