"""Finds the tile size of a sheet whose layout we do not know, and cuts it up."""

import re
from collections import Counter
from itertools import pairwise
from statistics import fmean

from PIL import Image, ImageChops

from sweeper.skins.files import File, decode_picture, measure
from sweeper.skins.importer.tile import SIDE, Tile, unlike, without_hidden_colour
from sweeper.skins.names import Box

_LEAST_SIDE, _LONGEST_SIDE = 8, 512
_LEAST_TILES, _MAX_TILES = 6, 400
_MAX_PIXELS = 4_500_000
# A sheet with these tiles may have an odd strip below them or beside them.
_USUAL_SIDES = (16, 24, 32, 48, 64)


def tile_size(file: File) -> int | None:
    """Return the side of the tiles, or None if the picture is not a row or grid of tiles."""
    width, height = measure(file)
    if min(width, height) < _LEAST_SIDE or width * height > _MAX_PIXELS:
        return None
    image = decode_picture(file, whole=True)
    scores = {side: _likelihood(image, side) for side in _possible_sides(*image.size)}
    packed = max((side for side in scores if scores[side]), key=lambda s: (scores[s], s), default=0)
    spaced, _boxes = _spaced_tiles(image)
    # A thin line between the tiles is their own border, and a wider gap is not.
    is_border = packed and 0 <= packed - spaced <= max(2, packed // 16)
    return (packed if is_border else spaced or packed) or _step_of_row(image)


def cut(file: File, side: int) -> list[File]:
    """Return the pieces row by row, without repeats and without wholly transparent ones."""
    image = decode_picture(file, whole=True)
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
