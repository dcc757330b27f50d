"""The tile strips of the Windows game and its clones: 1 by 16 tiles, or 8 by 2."""

from itertools import pairwise
from statistics import fmean, median

from PIL import Image, ImageChops, ImageStat

from sweeper.skins.decode import decode_picture, measure
from sweeper.skins.names import SHEET, stem_of
from sweeper.skins.source import File

# The empty name stands for the question mark held down, for which the game has no use.
_COLUMN = ("covered", "flag", "question", "exploded", "wrong-flag", "mine", "", *"876543210")
_TWO_ROWS = ("covered", "0", "flag", "question", "", "mine", "exploded", "wrong-flag", *"12345678")
_SIDES = range(8, 513)


def read_strip(file: File) -> dict[str, Image.Image] | None:
    """The tiles by name, or None if the picture is no strip."""
    width, height = measure(file)
    if height == 16 * width and width in _SIDES:
        order, across, side = _COLUMN, 1, width
    elif width == 4 * height and width % 8 == 0 and width // 8 in _SIDES:
        order, across, side = _TWO_ROWS, 8, width // 8
    else:
        return None
    image = decode_picture(file, whole=True)
    tiles = {}
    for index, name in enumerate(order):
        top, left = (side * place for place in divmod(index, across))
        tiles[name] = image.crop((left, top, left + side, top + side))
    numbers = [tiles[number] for number in "12345678"]
    if across == 1:
        is_strip = any(_unlikeness(*pair) for pair in pairwise(numbers))
    else:
        # A panorama can have this shape too.
        is_strip = _share_a_ground(numbers) or _have_seams(numbers)
    if not is_strip and stem_of(file.base) != SHEET:
        return None
    del tiles[""]
    return tiles | {"pressed": tiles["0"]}


def _share_a_ground(tiles: list[Image.Image]) -> bool:
    """Whether the tiles are alike along their edges and differ in the middle, as numbers do."""
    side = tiles[0].width
    rim, quarter = max(side // 16, 1), side // 4
    edges = [(0, 0, side, rim), (0, 0, rim, side), (side - rim, 0, side, side)]
    middle = (quarter, quarter, side - quarter, side - quarter)
    outer, inner = [], []
    for first, second in pairwise(tiles):
        outer.append(fmean(_unlikeness(first.crop(box), second.crop(box)) for box in edges))
        inner.append(_unlikeness(first.crop(middle), second.crop(middle)))
    return min(inner) > 2 * median(outer) and median(inner) > 4 * median(outer) + 3


def _have_seams(tiles: list[Image.Image]) -> bool:
    """Whether the picture changes abruptly from each tile to the next."""
    side = tiles[0].width

    def column(tile: Image.Image, x: int) -> Image.Image:
        return tile.crop((x, 0, x + 1, side))

    return all(
        _unlikeness(column(first, side - 1), column(second, 0))
        > 4 * _unlikeness(column(first, side - 2), column(first, side - 1)) + 1
        for first, second in pairwise(tiles)
    )


def _unlikeness(first: Image.Image, second: Image.Image) -> float:
    return float(max(ImageStat.Stat(ImageChops.difference(first, second)).mean))
