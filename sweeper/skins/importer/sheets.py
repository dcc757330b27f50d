"""Cuts up sheets of tiles: those of Minesweeper X and Viennasweeper, two strips, and any grid."""

import re
from collections import Counter
from itertools import pairwise
from statistics import fmean

from PIL import Image, ImageChops

from sweeper.skins import names
from sweeper.skins.drawing import assembled
from sweeper.skins.files import File
from sweeper.skins.importer.tile import SIDE, Tile, unlike, without_hidden_colour
from sweeper.skins.names import COLUMNS, COUNTER, DIGITS, FRAME, INSIDE, PIECES, ROWS, Box

SHEET = "sheet"
WIDTH, HEIGHT = 144, 122

# The empty name stands for the question mark held down, for which the game has no use.
_COLUMN = ("covered", "flag", "question", "exploded", "wrong-flag", "mine", "", *"876543210")
_TWO_ROWS = ("covered", "0", "flag", "question", "", "mine", "exploded", "wrong-flag", *"12345678")
_SECOND_ROW = ("covered", "pressed", "mine", "flag", "wrong-flag", "exploded", "question")
_FACES = ("face-ready", "face-press", "face-lost", "face-won")
_CELL_SIZES = range(8, 129)
_LEAST_SIDE, _LONGEST_SIDE = 8, 512
_LEAST_TILES, _MAX_TILES = 6, 400
_MAX_PIXELS = 4_500_000
# A sheet with these tiles may have an odd strip below them or beside them.
_USUAL_SIDES = (16, 24, 32, 48, 64)


def read_sheet(file: File) -> dict[str, Image.Image] | None:
    """Return the pieces of a sheet or strip by their roles, or None for any other picture."""
    if tiles := _read_strip(file):
        return tiles
    width, height = file.dimensions
    cell = width // 9
    if width % 9 or cell not in _CELL_SIZES:
        return None
    image = file.decode(whole=True).convert("RGB")
    if width % WIDTH == 0 and width * HEIGHT == height * WIDTH:
        return _cut_sheet(image.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST), 16)
    # Plenty of photographs are as tall as an extended sheet, so there the size is not enough.
    bottom = _layout(cell)[PIECES[-1]][3]
    is_sheet = height == bottom or (height > bottom and _has_gaps(image, cell))
    return _cut_sheet(image, cell) if is_sheet else None


def is_misshapen_sheet(file: File) -> bool:
    """Tell whether a picture seems to be a sheet of Minesweeper X that was cropped or resized."""
    width, height = file.dimensions
    if width > 9 * _CELL_SIZES[-1]:
        return False
    nearly = width != height and abs(width - WIDTH) <= 16 and abs(height - HEIGHT) <= 24
    resized = width > WIDTH // 2 and abs(height - width * HEIGHT / WIDTH) < 1
    image = file.decode(whole=True)
    if image.getchannel("A").getextrema() != (255, 255):
        return False
    # Another program's grid of tiles may have such a size by chance.
    return _has_gaps(image, 16) or ((nearly or resized) and not tile_size(file))


def _read_strip(file: File) -> dict[str, Image.Image] | None:
    """Cut a strip of 1 by 16 tiles, as in the Windows game, or of 8 by 2."""
    width, height = file.dimensions
    order, across = (_COLUMN, 1) if height > width else (_TWO_ROWS, 8)
    side = width // across
    is_strip = (width, height) == (across * side, len(order) // across * side)
    if not (is_strip and _LEAST_SIDE <= side <= _LONGEST_SIDE):
        return None
    image, pictures = file.decode(whole=True), {}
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
    ys = range(image.height)
    lines = [(left, right, y) for left, top, right, bottom in pieces for y in ys[top:bottom]]
    between = Counter(image.getpixel((right, y)) for _left, right, y in lines)
    through = Counter(image.getpixel(((left + right) // 2, y)) for left, right, y in lines)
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
            piece = PIECES[3 * row + column]
            places[piece] = panel if piece in INSIDE else (left, top, width, height)
        top += height + 1
    return {name: (x, y, x + width, y + height) for name, (x, y, width, height) in places.items()}


def _cut_sheet(image: Image.Image, cell: int) -> dict[str, Image.Image]:
    pieces = {name: image.crop(box).convert("RGBA") for name, box in _layout(cell).items()}
    if pieces["question"].getcolors(1):
        del pieces["question"]  # An author who plays without them leaves it empty.
    # The pieces of the frame are closed up into the one picture that any skin may have.
    unit = 1 if cell == 16 else 4
    frame = assembled(pieces, names.piece_boxes(unit * sum(COLUMNS), unit * sum(ROWS)))
    return {name: piece for name, piece in pieces.items() if name not in PIECES} | {FRAME: frame}


# Sheets whose layout we do not know


def tile_size(file: File) -> int | None:
    """Return the side of the tiles, or None if the picture is not a row or grid of tiles."""
    width, height = file.dimensions
    if min(width, height) < _LEAST_SIDE or width * height > _MAX_PIXELS:
        return None
    image = file.decode(whole=True)
    scores = {side: _likelihood(image, side) for side in _possible_sides(*image.size)}
    packed = max((side for side in scores if scores[side]), key=lambda s: (scores[s], s), default=0)
    spaced, _boxes = _spaced_tiles(image)
    # A thin line between the tiles is their own border, and a wider gap is not.
    is_border = packed and 0 <= packed - spaced <= max(2, packed // 16)
    return (packed if is_border else spaced or packed) or _step_of_row(image)


def cut(file: File, side: int) -> list[File]:
    """Return the pieces row by row, without repeats and without wholly transparent ones."""
    image = file.decode(whole=True)
    spaced, boxes = _spaced_tiles(image)
    if spaced != side:
        # The pieces of a single row may be taller than wide, as the digits of a counter are.
        tall = image.height if side < image.height < 2 * side <= image.width // 2 else side
        tops = range(0, image.height - tall // 2, tall)
        lefts = range(0, image.width - side // 2, side)
        boxes = [(x, y, x + side, y + tall) for y in tops for x in lefts]
    pieces = {piece.tobytes(): piece for piece in map(image.crop, boxes[:_MAX_TILES])}
    return [file.derived(piece) for piece in pieces.values() if piece.getbbox()]


def _possible_sides(width: int, height: int) -> list[int]:
    return [
        side
        for side in range(_LEAST_SIDE, min(width, height, _LONGEST_SIDE) + 1)
        if (width % side, height % side).count(0) >= (1 if side in _USUAL_SIDES else 2)
        and _LEAST_TILES <= (width // side) * (height // side) <= _MAX_TILES
    ]


def _likelihood(image: Image.Image, side: int) -> float:
    """Rate how much a picture looks like touching tiles of one size. It is 0 if it does not."""
    cols, rows = image.width // side, image.height // side
    box = (0, 0, cols * side, rows * side)
    small = image.resize((cols * SIDE, rows * SIDE), Image.Resampling.BOX, box)
    corners = ((x * SIDE, y * SIDE) for y in range(rows) for x in range(cols))
    tiles = [Tile(small.crop((x, y, x + SIDE, y + SIDE))) for x, y in corners]
    drawn = [tile for tile in tiles if not tile.is_blank]
    if len({tile.small.tobytes() for tile in drawn}) < 4:
        return 0
    # Numbers follow each other with different figures on the same ground.
    pairs = sum(
        a.shares_rim(b, 14) and a.has_figure() and b.has_figure() and a.difference(b) > 0.05
        for a, b in pairwise(drawn)
    )
    if pairs >= max(4, len(drawn) / 3):
        return 1 + pairs**2 / len(drawn)
    # Tiles that share no ground still change abruptly where they meet.
    turned = image.transpose(Image.Transpose.TRANSPOSE)
    seams = min(_seams(each, side) for each, n in ((image, cols), (turned, rows)) if n > 1)
    is_row = min(image.size) == side and not max(image.size) % side and side <= 64
    return 1 - 1 / seams if seams > 2 and len(tiles) > _LEAST_TILES else 0.1 * is_row


def _step_of_row(image: Image.Image) -> int | None:
    """Find the step of a single row or column that has too few tiles, or too narrow ones, to rate.

    No figure crosses the lines between its tiles, or else the picture changes abruptly there.
    """
    row = without_hidden_colour(image)
    if row.height > row.width:
        row = row.transpose(Image.Transpose.TRANSPOSE)
    width, height = row.size
    if width < 3 * height or height > _LONGEST_SIDE // 2:
        return None
    outlines = unlike(row, ImageChops.offset(row, 0, 1), 24).crop((0, 1, width, height)).tobytes()
    for step in range(height, max(height // 2, _LEAST_SIDE - 1), -1):
        if width % step == 0:
            crossed = min(fmean(outlines[0::step]), fmean(outlines[step - 1 :: step]))
            if crossed < 0.3 * fmean(outlines) or (step == height and _seams(row, step) > 2):
                return step
    return None


def _seams(image: Image.Image, side: int) -> float:
    """Measure how many times more the picture changes between tiles than anywhere inside them."""
    change = ImageChops.difference(image, ImageChops.offset(image, 1, 0)).convert("L")
    pixels = change.crop((0, 0, image.width // side * side, image.height)).tobytes()

    def along(place: int) -> int:
        """Most pixels of this column change by so much. No figure is long enough to count."""
        column = pixels[place::side]
        sample = sorted(column[:: len(column) // 1000 | 1])
        return sample[len(sample) // 3]

    inside = max(map(along, range(side // 4, side - side // 4 + 1)))
    return max(map(along, (side - 1, 0, 1))) / (inside + 4)


def _spaced_tiles(image: Image.Image) -> tuple[int, list[Box]]:
    """Find the usual side and every box of pieces between which gaps of one colour run."""
    image = without_hidden_colour(image)
    top_row = image.crop((0, 0, image.width, 1)).resize(image.size, Image.Resampling.NEAREST)
    varies = unlike(image, top_row, 0).getprojection()[0]
    gaps = Counter(image.getpixel((x, 0)) for x in range(image.width) if not varies[x])
    found: tuple[int, list[Box]] = (0, [])
    most = _LEAST_TILES - 1
    for colour in {image.getpixel((0, 0)), *dict(gaps.most_common(2))}:
        mask = unlike(image, Image.new("RGBA", image.size, colour), 0)
        boxes = _islands(mask, (0, 0, *image.size), 4)
        squares = {
            image.crop(b).tobytes(): b[2] - b[0] for b in boxes if b[2] - b[0] == b[3] - b[1]
        }
        for side, count in Counter(squares.values()).most_common(1):
            if count > most and 4 * count >= len(boxes):
                found, most = (side, boxes), count
    return found


def _islands(mask: Image.Image, box: Box, cuts: int) -> list[Box]:
    """Return the parts that are left by cutting along empty rows and empty columns in turn."""
    if not cuts:
        return [box]
    left, top, right, bottom = box
    filled = bytes(mask.crop(box).getprojection()[1 - cuts % 2])
    runs = [run.span() for run in re.finditer(b"\1{%d,}" % _LEAST_SIDE, filled)][:40]
    if cuts % 2:
        parts = [(left + start, top, left + stop, bottom) for start, stop in runs]
    else:
        parts = [(left, top + start, right, top + stop) for start, stop in runs]
    return [island for part in parts for island in _islands(mask, part, cuts - 1)]
