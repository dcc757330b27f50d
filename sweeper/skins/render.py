"""Scales a skin's pictures, and lays each on what shows through it."""

from collections.abc import Collection
from functools import cached_property, lru_cache, partial
from itertools import product

from PIL import Image

from sweeper.skins import names
from sweeper.skins.drawing import centred, encode
from sweeper.skins.names import BOARD, COUNTER, FRAME, INSIDE, frame_boxes, piece_boxes, piece_name
from sweeper.skins.palette import Palette, channels, contrast, is_dark
from sweeper.skins.photo import Spread, cell_edges, kept_apart, mean_colour, on_badge, repeated
from sweeper.skins.skin import Skin

Pictures = dict[str, Image.Image]

_GROUPS = {
    "cells": names.CELLS,
    "faces": names.FACES,
    "digits": names.DIGITS,
    "blocks": names.BLOCKS,
}
_BENEATH = {
    **dict.fromkeys(names.MARKS, "covered"),
    **dict.fromkeys((*"12345678", "mine", "exploded"), "0"),
    **{name: "block-empty" for name in names.BLOCKS if name != "block-empty"},
}
# A counter box is 41 by 25. These are its columns: an end, a digit with its gap, the other end.
_BOX_WIDTH, _BOX_HEIGHT = 41, 25
_BOX_PARTS = {"counter-left": (0, 2), "digit": (15, 28), "counter-right": (39, 41)}


class Renderer:
    """It draws one skin, and keeps the colours that many of the pictures need."""

    def __init__(self, skin: Skin) -> None:
        self.skin, self._window = skin, skin.palette.window
        self.has_photo, self.has_frame = BOARD in skin.extras, FRAME in skin.extras
        # A zoom step asks for each of the four twice, and a base's marks are slow to draw.
        self._over_photo = lru_cache(maxsize=4)(partial(_over_photo, skin))

    def group(self, group: str, size: int) -> Pictures:
        """Draw the pictures of a group as RGB, `size` high."""
        if group == "frame":
            return self._frame(size)
        if group == "counter":
            return {end: self._box_part(end, size) for end in ("counter-left", "counter-right")}
        if group == "icon":
            # The gap around the flag's tile is cut off, as it would be a pale edge in a task bar.
            start = size // 8 - size // 32
            tile = self.pictures(["flag"], size + 2 * (size // 8))["flag"]
            return {"icon": tile.crop((start, start, start + size, start + size))}
        return self.pictures(_GROUPS[group], size)

    def pictures(self, wanted: Collection[str], size: int) -> Pictures:
        grounds = {_BENEATH[name] for name in wanted if name in _BENEATH}
        beneath = {name: self._picture(name, size, {}) for name in grounds}
        return {name: beneath.get(name) or self._picture(name, size, beneath) for name in wanted}

    def marks(self, cell: int) -> Pictures:
        """Draw the RGBA marks that are laid over a photograph."""
        return {name: self._over_photo(name, cell) for name in names.MARKS if self.has_photo}

    def overlay_files(self, cell: int) -> dict[str, bytes]:
        """Return PNG files of the marks, and of the square under the pointer."""
        # The square is light with a dark rim, so that it shows on any tile.
        hover, rim = Image.new("RGBA", (cell, cell), (0, 0, 0, 56)), max(cell // 24, 1)
        hover.paste((255, 255, 255, 48), (rim, rim, cell - rim, cell - rim))
        return {name: encode(each) for name, each in (self.marks(cell) | {"hover": hover}).items()}

    def spread(self, size: tuple[int, int], cell: int) -> Spread:
        """Lay the photograph over a board of these rows and columns."""
        edges = self._over_photo("covered", cell)
        return Spread(self.skin.file(BOARD), self.skin.crop, size, edges, self._open_colour)

    def well(self, size: tuple[int, int], cell: int, side: int) -> Image.Image:
        """Draw the empty well of Blocks, of these rows and columns, in a rim `side` thick."""
        (rows, cols), empty = size, self._picture("block-empty", cell, {})
        width, height = cols * cell, rows * cell
        image = Image.new("RGB", (width + 2 * side, height + 2 * side), self.skin.palette.border)
        if self.has_frame:
            pieces = self._frame(side)
            xs, ys = (0, side, side + width, image.width), (0, side, side + height, image.height)
            # The well has no counters, so it takes the rows of the top, the board and the bottom.
            for (y, row), x in product(enumerate((0, 3, 4)), range(3)):
                piece = pieces[piece_name((row, x))]
                extent = (xs[x + 1] - xs[x], ys[y + 1] - ys[y])
                image.paste(piece.resize(extent, Image.Resampling.NEAREST), (xs[x], ys[y]))
        if self.has_photo:
            # The photograph is mostly veiled, so that the pieces stand out from it.
            ground = channels(mean_colour(empty))
            veil = Image.new("RGBA", empty.size, (*ground, 225))
            veil.paste((*ground, 175), (0, 0, cell - 1, cell - 1))
            inside = Spread(self.skin.file(BOARD), self.skin.crop, size, veil, "").all()
        else:
            inside = repeated(empty, (width, height))
        image.paste(inside, (side, side))
        return image

    @cached_property
    def bar_colour(self) -> str:
        """This colour lies behind the counters and the face."""
        if not self.has_frame:
            return self._window
        return "#" + self._frame(1)[piece_name(INSIDE[0])].tobytes().hex()

    @cached_property
    def _open_colour(self) -> str:
        return mean_colour(self._picture("0", 16, {}).crop((3, 3, 12, 12)))

    @cached_property
    def _covered_colour(self) -> str:
        """Where a cell is shown by itself, it has the mean colour of the photograph."""
        mean = self.skin.picture(BOARD).resize((1, 1), Image.Resampling.BOX, reducing_gap=1)
        return mean_colour(kept_apart(mean, self._open_colour))

    def _picture(self, name: str, size: int, beneath: Pictures) -> Image.Image:
        if name in names.DIGITS:
            return self._digit(name, size)
        colour = self.bar_colour if name in names.FACES else self._window
        if self.has_photo and name == "covered":
            colour = self._covered_colour
        ground = Image.new("RGB", (size, size), colour)
        if name in _BENEATH:
            ground.paste(beneath[_BENEATH[name]])
        if self.has_photo and name in ("covered", *names.MARKS):
            return _lay(self._over_photo(name, size), ground)
        if self.has_photo and name == "block-empty" and not self.skin.goes_with_photo(name):
            return ground  # A base's well may be white in a window that the photograph made dark.
        return _lay(_scaled(self.skin, name, ground.size), ground)

    def _digit(self, name: str, height: int) -> Image.Image:
        skin = self.skin
        if COUNTER in skin.extras:
            # The digit takes its place in the counter box, with the gap that follows it.
            ground, margin = self._box_part("digit", height), round(2 * height / _BOX_HEIGHT)
            box = (max(ground.width - margin, 1), max(height - 2 * margin, 1))
            digit = _scaled(skin, name, box)
            ground.paste(digit, (0, margin), digit)
            return ground
        # The nearest skin that has digits sets the shape of all of them.
        first = skin.picture(max(names.DIGITS, key=lambda each: len(skin.supplier(each).layers)))
        box = (max(1, round(height * min(max(first.width / first.height, 0.3), 1))), height)
        digit = _legible(_scaled(skin, name, box), skin.palette)
        return _lay(digit, Image.new("RGB", box, self.bar_colour))

    def _box_part(self, part: str, height: int) -> Image.Image:
        picture, (start, stop) = self.skin.picture(COUNTER), _BOX_PARTS[part]
        left, right = (round(x * picture.width / _BOX_WIDTH) for x in (start, stop))
        size = (max(round((stop - start) * height / _BOX_HEIGHT), 1), height)
        cut = picture.crop((left, 0, max(right, left + 1), picture.height))
        scaled = _resize(cut, size, is_pixel_art(self.skin, COUNTER))
        return _lay(scaled, Image.new("RGB", size, self.bar_colour))

    def _frame(self, side: int) -> Pictures:
        """Cut a frame whose edges are `side` thick. The pieces that stretch are one pixel long."""
        picture = self.skin.picture(FRAME)
        if picture.height < 36 or picture.width < 25:
            picture = picture.resize((25, 36), Image.Resampling.NEAREST)
        sources, pixel = piece_boxes(*picture.size), is_pixel_art(self.skin, FRAME)
        pieces = {}
        for piece, (left, top, right, bottom) in frame_boxes(side, 1, 1, 1).items():
            scaled = _resize(picture.crop(sources[piece]), (right - left, bottom - top), pixel)
            pieces[piece_name(piece)] = _lay(scaled, Image.new("RGB", scaled.size, self._window))
        return pieces


def _over_photo(skin: Skin, name: str, cell: int) -> Image.Image:
    """A picture that came with the photograph is used as it is. A base's was not drawn for it."""
    if skin.goes_with_photo(name):
        return _scaled(skin, name, (cell, cell))
    if name == "covered":
        return cell_edges(cell, skin.palette.window)
    drawn_for = skin.supplier(name).colours.get("window", skin.palette.window)
    return on_badge(skin.picture(name), cell, is_dark(drawn_for))


def _lay(picture: Image.Image, ground: Image.Image) -> Image.Image:
    ground.paste(picture, mask=picture)
    return ground


def _scaled(skin: Skin, name: str, box: tuple[int, int]) -> Image.Image:
    picture = skin.picture(name)
    width, height = picture.size
    stretch = width * box[1] / (height * box[0])
    if abs(stretch - 1) > 0.05 and not _is_opaque(picture):
        # A figure is shown whole, and keeps its shape.
        fit = (max(1, round(box[0] * min(stretch, 1))), max(1, round(box[1] / max(stretch, 1))))
        return centred(_resize(picture, fit, is_pixel_art(skin, name)), box)
    if not 0.8 <= stretch <= 1.25 and name not in names.DIGITS:
        # A tile fills its cell. One that is nearly square keeps its edges; others lose their ends.
        side = min(width, height)
        left, top = (width - side) // 2, (height - side) // 2
        picture = picture.crop((left, top, left + side, top + side))
    return _resize(picture, box, is_pixel_art(skin, name))


def is_pixel_art(skin: Skin, name: str) -> bool:
    scaling = skin.supplier(name).manifest.scaling
    return scaling == "pixel" if scaling else looks_like_pixel_art(skin.picture(name))


def looks_like_pixel_art(picture: Image.Image) -> bool:
    side = max(picture.size)
    return side <= 32 or (side <= 64 and picture.getcolors(32) is not None)


def _is_opaque(picture: Image.Image) -> bool:
    return picture.getchannel("A").getextrema() == (255, 255)


def _resize(picture: Image.Image, box: tuple[int, int], pixel: bool) -> Image.Image:
    shrink = picture.height / box[1]
    if pixel and shrink <= 1:
        return picture.resize(box, Image.Resampling.NEAREST)
    if shrink >= 2 and picture.size == (int(shrink) * box[0], int(shrink) * box[1]):
        return picture.reduce(int(shrink))
    # Averaging keeps an edge sharp with no halo, but needs several pixels to average.
    if shrink >= 3:
        return picture.resize(box, Image.Resampling.BOX)
    return picture.resize(box, Image.Resampling.HAMMING if shrink > 1 else Image.Resampling.BICUBIC)


def _legible(digit: Image.Image, palette: Palette) -> Image.Image:
    """A digit with no ground of its own was drawn for one window colour, and fades on another."""
    colours = digit.getcolors(digit.width * digit.height) or []
    solid = {"#" + bytes(c[:3]).hex() for _, c in colours if isinstance(c, tuple) and c[3] > 200}
    if not solid or _is_opaque(digit) or any(contrast(c, palette.window) >= 2 for c in solid):
        return digit
    inked = Image.new("RGBA", digit.size, channels(palette.text))
    inked.putalpha(digit.getchannel("A"))
    return inked
