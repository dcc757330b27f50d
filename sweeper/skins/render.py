"""Scale a skin's pictures and lay each on what shows through it."""

from collections.abc import Iterable

from PIL import Image

from sweeper.skins import names
from sweeper.skins.layer import Layer
from sweeper.skins.palette import Palette, channels, contrast
from sweeper.skins.skin import Skin

_GROUPS = {
    "cells": names.CELLS,
    "faces": names.FACES,
    "digits": names.DIGITS,
    "blocks": names.BLOCKS,
}
_BENEATH = {
    **dict.fromkeys(("flag", "question", "wrong-flag"), "covered"),
    **dict.fromkeys((*"12345678", "mine", "exploded"), "0"),
    **{name: "block-empty" for name in names.BLOCKS if name != "block-empty"},
}


def render(skin: Skin, group: str, size: int) -> dict[str, Image.Image]:
    """The RGB pictures of a group, `size` high."""
    if group == "icon":
        return {"icon": _icon(skin, size)}
    return render_pictures(skin, _GROUPS[group], size)


def render_pictures(skin: Skin, wanted: Iterable[str], size: int) -> dict[str, Image.Image]:
    wanted = list(wanted)
    digit_width = _digit_width(skin, size) if set(wanted) & set(names.DIGITS) else 0
    done: dict[str, Image.Image] = {}

    def flattened(name: str) -> Image.Image:
        if name not in done:
            box = (digit_width if name in names.DIGITS else size, size)
            if name in _BENEATH:
                ground = flattened(_BENEATH[name]).copy()
            else:
                ground = Image.new("RGB", box, channels(skin.palette.window))
            done[name] = _lay(_scaled(skin, name, box), ground)
        return done[name]

    return {name: flattened(name) for name in wanted}


def _lay(picture: Image.Image, ground: Image.Image) -> Image.Image:
    corner = ((ground.width - picture.width) // 2, (ground.height - picture.height) // 2)
    ground.paste(picture, corner, picture)
    return ground


def _icon(skin: Skin, size: int) -> Image.Image:
    """The flag on a tile without the gap around it, which would be a pale edge in a task bar."""
    margin = size // 8
    tile = render_pictures(skin, ["flag"], size + 2 * margin)["flag"]
    start = margin - size // 32
    return tile.crop((start, start, start + size, start + size))


def _digit_width(skin: Skin, height: int) -> int:
    """The nearest layer that has digits sets the shape of all of them."""
    layer = min(map(skin.supplier, names.DIGITS), key=skin.layers.index)
    picture = layer.picture(next(filter(layer.supplies, names.DIGITS)))
    return max(1, round(height * min(max(picture.width / picture.height, 0.3), 1)))


def _scaled(skin: Skin, name: str, box: tuple[int, int]) -> Image.Image:
    layer = skin.supplier(name)
    picture = layer.picture(name)
    pixel = is_pixel_art(picture, layer)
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
    scaled = _resize(picture, box, pixel)
    return _legible(scaled, skin.palette) if name in names.DIGITS else scaled


def is_pixel_art(picture: Image.Image, layer: Layer) -> bool:
    if layer.manifest.scaling:
        return layer.manifest.scaling == "pixel"
    return layer.sheet is not None or looks_like_pixel_art(picture)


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
