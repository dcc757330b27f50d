"""Scales a skin's pictures, and lays each on what shows through it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from PIL import Image

from sweeper.skins import names
from sweeper.skins.files import File
from sweeper.skins.names import INSIDE, frame_boxes, piece_boxes, piece_name
from sweeper.skins.palette import Palette, channels, contrast, is_dark
from sweeper.skins.photo import Spread, cell_edges, kept_apart, mean_colour, on_badge
from sweeper.skins.skin import Skin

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


def render(skin: Skin, group: str, size: int) -> dict[str, Image.Image]:
    """Draw the pictures of a group as RGB, `size` high."""
    if group == "frame":
        return _frame(skin, size)
    if group == "counter":
        return {end: _box_part(skin, end, size) for end in ("counter-left", "counter-right")}
    if group == "icon":
        return {"icon": _icon(skin, size)}
    return render_pictures(skin, _GROUPS[group], size)


def render_overlays(skin: Skin, cell: int) -> dict[str, Image.Image]:
    """Draw the RGBA pictures that are laid over a cell: "hover", and the marks on a photograph."""
    # The square is light with a dark rim, so that it shows on any tile.
    hover, rim = Image.new("RGBA", (cell, cell), (0, 0, 0, 56)), max(cell // 24, 1)
    hover.paste((255, 255, 255, 48), (rim, rim, cell - rim, cell - rim))
    marks = names.MARKS if names.BOARD in skin.extras else ()
    return {"hover": hover} | {name: _over_photo(skin, name, cell) for name in marks}


def render_pictures(skin: Skin, wanted: Iterable[str], size: int) -> dict[str, Image.Image]:
    extras, window = skin.extras, skin.palette.window
    done: dict[str, Image.Image] = {}

    def flattened(name: str) -> Image.Image:
        if name not in done:
            done[name] = draw(name)
        return done[name]

    def draw(name: str) -> Image.Image:
        if name in names.DIGITS and names.COUNTER in extras:
            return _boxed_digit(skin, name, size)
        box = (_digit_width(skin, size) if name in names.DIGITS else size, size)
        if name in _BENEATH:
            ground = flattened(_BENEATH[name]).copy()
        elif name == "covered" and names.BOARD in extras:
            ground = Image.new("RGB", box, _covered_colour(skin))
        elif name in (*names.FACES, *names.DIGITS):
            ground = Image.new("RGB", box, bar_colour(skin))
        elif name == "block-empty" and names.BOARD in extras and not skin.goes_with_photo(name):
            # A base's well may be white in a window that the photograph has made dark.
            return Image.new("RGB", box, window)
        else:
            ground = Image.new("RGB", box, window)
        if names.BOARD in extras and name in ("covered", *names.MARKS):
            return _lay(_over_photo(skin, name, size), ground)
        return _lay(_scaled(skin, name, box), ground)

    return {name: flattened(name) for name in wanted}


def spread(skin: Skin, size: tuple[int, int], cell: int) -> Spread:
    """Lay a skin's photograph over a board of these rows and columns."""
    edges = _over_photo(skin, "covered", cell)
    return Spread(_photo(skin), skin.crop, size, edges, _open_colour(skin))


def render_well(skin: Skin, size: tuple[int, int], cell: int, side: int) -> Image.Image:
    """Draw the empty well of Blocks, of these rows and columns, in a rim that is `side` thick."""
    (rows, cols), empty = size, render_pictures(skin, ["block-empty"], cell)["block-empty"]
    width, height = cols * cell, rows * cell
    image = Image.new("RGB", (width + 2 * side, height + 2 * side), skin.palette.border)
    if names.FRAME in skin.extras:
        pieces = _frame(skin, side)
        xs, ys = (0, side, side + width, image.width), (0, side, side + height, image.height)
        # The well has no counters, so it takes the rows of the top, the board and the bottom.
        for (y, row), x in product(enumerate((0, 3, 4)), range(3)):
            piece = pieces[piece_name((row, x))]
            extent = (xs[x + 1] - xs[x], ys[y + 1] - ys[y])
            image.paste(piece.resize(extent, Image.Resampling.NEAREST), (xs[x], ys[y]))
    if names.BOARD in skin.extras:
        # The photograph is mostly veiled, so that the pieces stand out from it.
        ground = mean_colour(empty)
        veil = Image.new("RGBA", empty.size, (*channels(ground), 225))
        veil.paste((*channels(ground), 175), (0, 0, cell - 1, cell - 1))
        photo = Spread(_photo(skin), skin.crop, size, veil, "")
        image.paste(photo.part(range(rows), range(cols)), (side, side))
    else:
        for row, col in product(range(rows), range(cols)):
            image.paste(empty, (side + col * cell, side + row * cell))
    return image


def bar_colour(skin: Skin) -> str:
    """Return the colour behind the counters and the face."""
    if names.FRAME not in skin.extras:
        return skin.palette.window
    return "#" + _frame(skin, 1)[piece_name(INSIDE[0])].tobytes().hex()


def _photo(skin: Skin) -> File:
    return skin.supplier(names.BOARD).files[names.BOARD]


@lru_cache(maxsize=1)
def _covered_colour(skin: Skin) -> str:
    """Where a cell is shown by itself, it has the mean colour of the photograph."""
    mean = skin.picture(names.BOARD).resize((1, 1), Image.Resampling.BOX, reducing_gap=1)
    return mean_colour(kept_apart(mean, _open_colour(skin)))


def _open_colour(skin: Skin) -> str:
    return mean_colour(render_pictures(skin, ["0"], 16)["0"].crop((3, 3, 12, 12)))


@lru_cache(maxsize=4)  # A zoom step asks for each of the four twice.
def _over_photo(skin: Skin, name: str, cell: int) -> Image.Image:
    """A picture that came with the photograph is used as it is. A base's was not drawn for it."""
    if skin.goes_with_photo(name):
        return _centred(_scaled(skin, name, (cell, cell)), (cell, cell))
    if name == "covered":
        return cell_edges(cell, skin.palette.window)
    drawn_for = skin.supplier(name).colours.get("window", skin.palette.window)
    return on_badge(skin.picture(name), cell, is_dark(drawn_for))


def _centred(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    whole = Image.new("RGBA", size)
    whole.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return whole


def _frame(skin: Skin, side: int) -> dict[str, Image.Image]:
    """Cut a frame whose edges are `side` thick. The pieces that stretch are one pixel long."""
    picture = skin.picture(names.FRAME)
    if picture.height < 36 or picture.width < 25:
        picture = picture.resize((25, 36), Image.Resampling.NEAREST)
    sources, pixel = piece_boxes(*picture.size), is_pixel_art(skin, names.FRAME)
    pieces = {}
    for piece, (left, top, right, bottom) in frame_boxes(side, 1, 1, 1).items():
        scaled = _resize(picture.crop(sources[piece]), (right - left, bottom - top), pixel)
        pieces[piece_name(piece)] = _lay(scaled, Image.new("RGB", scaled.size, skin.palette.window))
    return pieces


def _box_part(skin: Skin, part: str, height: int) -> Image.Image:
    picture, (start, stop) = skin.picture(names.COUNTER), _BOX_PARTS[part]
    left, right = (round(x * picture.width / _BOX_WIDTH) for x in (start, stop))
    size = (max(round((stop - start) * height / _BOX_HEIGHT), 1), height)
    cut = picture.crop((left, 0, max(right, left + 1), picture.height))
    scaled = _resize(cut, size, is_pixel_art(skin, names.COUNTER))
    return _lay(scaled, Image.new("RGB", size, bar_colour(skin)))


def _boxed_digit(skin: Skin, name: str, height: int) -> Image.Image:
    """Put a digit in its place in the counter box, with the gap that follows it."""
    ground, unit = _box_part(skin, "digit", height), height / _BOX_HEIGHT
    margin = round(2 * unit)
    box = (max(ground.width - margin, 1), max(height - 2 * margin, 1))
    digit = _centred(_scaled(skin, name, box), box)
    ground.paste(digit, (0, margin), digit)
    return ground


def _lay(picture: Image.Image, ground: Image.Image) -> Image.Image:
    corner = ((ground.width - picture.width) // 2, (ground.height - picture.height) // 2)
    ground.paste(picture, corner, picture)
    return ground


def _icon(skin: Skin, size: int) -> Image.Image:
    """The gap around the flag's tile is cut off, as it would be a pale edge in a task bar."""
    margin = size // 8
    tile = render_pictures(skin, ["flag"], size + 2 * margin)["flag"]
    start = margin - size // 32
    return tile.crop((start, start, start + size, start + size))


def _digit_width(skin: Skin, height: int) -> int:
    """The nearest layer that has digits sets the shape of all of them."""
    first = min(names.DIGITS, key=lambda name: skin.layers.index(skin.supplier(name)))
    picture = skin.picture(first)
    return max(1, round(height * min(max(picture.width / picture.height, 0.3), 1)))


def _scaled(skin: Skin, name: str, box: tuple[int, int]) -> Image.Image:
    picture = skin.picture(name)
    width, height = picture.size
    stretch = width * box[1] / (height * box[0])
    if abs(stretch - 1) > 0.05 and not _is_opaque(picture):
        # A figure is shown whole, and keeps its shape.
        box = (max(1, round(box[0] * min(stretch, 1))), max(1, round(box[1] / max(stretch, 1))))
    elif not 0.8 <= stretch <= 1.25 and name not in names.DIGITS:
        # A tile fills its cell. One that is nearly square keeps its edges; others lose their ends.
        side = min(width, height)
        left, top = (width - side) // 2, (height - side) // 2
        picture = picture.crop((left, top, left + side, top + side))
    scaled = _resize(picture, box, is_pixel_art(skin, name))
    is_bare = name in names.DIGITS and names.COUNTER not in skin.extras
    return _legible(scaled, skin.palette) if is_bare else scaled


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
