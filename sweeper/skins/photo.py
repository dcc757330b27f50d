"""Spreads one picture over the whole board, and takes the window's colours from it."""

import colorsys
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageStat

from sweeper.skins.drawing import SCALE, Drawing
from sweeper.skins.files import File
from sweeper.skins.names import BOARD
from sweeper.skins.palette import channels, is_dark, luminance, vividness

# The promise is 1.5:1. The rest is a margin for the edges that are laid over a cell.
_CONTRAST = 1.65
_BRIGHT = 0.42
_SLIGHT_CHANGE = 6
_OPEN_CELLS = {"light": "#ffffff", "dark": "#222836"}

Part = tuple[range, range] | None
"""A part is some rows and columns of a board. None stands for all of it."""


class Crop(NamedTuple):
    """The point to keep in the middle and the zoom say, in percent, which part shows."""

    focus_x: float = 50
    focus_y: float = 50
    zoom: float = 100

    def box(
        self, photo: tuple[int, int], rows: int, cols: int
    ) -> tuple[float, float, float, float]:
        """Return the part of a photograph of this width and height that lies on a board."""
        width, height = photo
        step = min(width / cols, height / rows) * 100 / self.zoom
        left = max(min(width * self.focus_x / 100 - cols * step / 2, width - cols * step), 0)
        top = max(min(height * self.focus_y / 100 - rows * step / 2, height - rows * step), 0)
        return left, top, min(left + cols * step, width), min(top + rows * step, height)

    def cut(self, photo: Image.Image) -> tuple[Image.Image, "Crop"]:
        """Return all of a photograph that any board can show, and the crop that shows it alike."""
        left, top, right, bottom = box = self.box(photo.size, photo.height, photo.width)
        x = (photo.width * self.focus_x - 100 * left) / (right - left)
        y = (photo.height * self.focus_y - 100 * top) / (bottom - top)
        return photo.crop(box), Crop(round(x, 2), round(y, 2))


def spread(
    file: File, crop: Crop, size: tuple[int, int], edges: Image.Image, apart_from: str, part: Part
) -> Image.Image:
    """Crop a photograph to a board of these rows and columns, and lay RGBA edges over each cell.

    `apart_from` is the colour of the open cells, or empty if there are none.
    """
    photo, cell = file.picture(BOARD), edges.width
    # Reducing by a whole factor is quick, and leaves less to tone and to read.
    left, _top, right, _bottom = crop.box(photo.size, *size)
    factor = max(int((right - left) / size[1] / cell), 1)
    # Toning is slow, and several zoom steps in a row have the same factor.
    if (factor, apart_from) not in file.decoded:
        small = photo.reduce(factor) if factor > 1 else photo
        file.decoded[factor, apart_from] = kept_apart(small, apart_from) if apart_from else small
    photo = file.decoded[factor, apart_from]
    x, y, right, _bottom = crop.box(photo.size, *size)
    step, (rows, cols) = (right - x) / size[1], part or map(range, size)
    end = (min(x + cols.stop * step, photo.width), min(y + rows.stop * step, photo.height))
    box = (x + cols.start * step, y + rows.start * step, *end)
    image = photo.resize((len(cols) * cell, len(rows) * cell), Image.Resampling.BILINEAR, box)
    edges = repeated(edges, image.size)
    image.paste(edges, mask=edges)
    return image


def kept_apart(photo: Image.Image, colour: str) -> Image.Image:
    """Dim a picture's lights, or lift its shadows, until all of it differs from a colour."""
    return photo.filter(_tone_table(colour))


@lru_cache(maxsize=4)
def _tone_table(colour: str) -> ImageFilter.Color3DLUT:
    """The tones near the limit are pressed together, so that clouds keep their shapes."""
    ground, lifts = luminance(colour) + 0.05, is_dark(colour)
    limit = (ground * _CONTRAST if lifts else ground / _CONTRAST) - 0.05
    knee = min(2.5 * limit, 1) if lifts else 0.55 * limit

    def toned(*rgb: float) -> tuple[float, ...]:
        linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in rgb]
        light = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
        if lifts and light < knee:
            white = limit * (1 - light / knee) / (1 - light)
            linear = [v + (1 - v) * white for v in linear]
        elif not lifts and light > knee:
            wanted = knee + (light - knee) * (limit - knee) / (1 - knee)
            linear = [v * wanted / light for v in linear]
        return tuple(
            12.92 * v if v <= 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055 for v in linear
        )

    return ImageFilter.Color3DLUT.generate(9, toned)


def base_for_photo(photo: Image.Image) -> str:
    """Open cells are dark on a bright photograph and light on any other, so that they stand out."""
    return "dark" if luminance(mean_colour(photo)) > _BRIGHT else "light"


def gentlest_base(photo: Image.Image) -> str:
    """Return the base whose open cells call for the least dimming or lightening of a picture."""

    def change(base: str) -> float:
        toned = kept_apart(photo, _OPEN_CELLS[base])
        return sum(ImageStat.Stat(ImageChops.difference(photo, toned)).mean)

    # Where both leave the picture much as it is, its brightness decides.
    usual = base_for_photo(photo)
    return min(_OPEN_CELLS, key=lambda base: change(base) + _SLIGHT_CHANGE * (base != usual))


def colours_of_photo(photo: Image.Image) -> dict[str, str]:
    """The window gets a quiet shade of the photograph, and the accent its liveliest colour."""
    mean = mean_colour(photo)
    hue, _lightness, saturation = _hls(mean)
    window = _from_hls(hue, 0.9 if luminance(mean) > _BRIGHT else 0.14, min(1.5 * saturation, 0.35))
    shares = main_colours(photo, 8)
    liveliest = max(shares, key=lambda colour: vividness(colour) * shares[colour] ** 0.3)
    hue, _lightness, saturation = _hls(liveliest)
    saturation = max(saturation, 0.55) if vividness(liveliest) > 20 else 0
    accent = _from_hls(hue, 0.68 if is_dark(window) else 0.3, saturation)
    return {"window": window, "accent": accent}


def main_colours(
    picture: Image.Image, count: int, method: Image.Quantize | None = None
) -> dict[str, int]:
    """Pick a few colours that stand for a picture, and count their pixels in a small copy."""
    few = picture.resize((48, 48)).quantize(count, method).convert("RGB").getcolors() or []
    return {"#" + bytes(rgb).hex(): share for share, rgb in few if isinstance(rgb, tuple)}


def mean_colour(image: Image.Image) -> str:
    return "#" + image.resize((1, 1), Image.Resampling.BOX).convert("RGB").tobytes().hex()


def _hls(colour: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(value / 255 for value in channels(colour)))


def _from_hls(hue: float, lightness: float, saturation: float) -> str:
    rgb = colorsys.hls_to_rgb(hue, lightness, saturation)
    return "#" + bytes(round(255 * value) for value in rgb).hex()


def repeated(tile: Image.Image, size: tuple[int, int]) -> Image.Image:
    row, whole = Image.new(tile.mode, (size[0], tile.height)), Image.new(tile.mode, size)
    for left in range(0, size[0], tile.width):
        row.paste(tile, (left, 0))
    for top in range(0, size[1], tile.height):
        whole.paste(row, (0, top))
    return whole


def cell_edges(cell: int, gap: str) -> Image.Image:
    """Draw a raised tile through which the picture shows, with a gap on its right and below.

    It has a dark and a light line, so that one of them shows on any colour.
    """
    side = cell * SCALE
    end, line = (cell - max(round(cell / 16), 1)) * SCALE - 1, max(side // 32, SCALE * 3 // 4)
    radius, lip = side * 0.14, side // 14
    drawing = Drawing("RGBA", (cell, cell), gap)
    pen = drawing.pen
    pen.rounded_rectangle((0, 0, end, end), radius, (0, 0, 0, 105))
    inner = (line, line, end - line, end - line - lip)
    pen.rounded_rectangle(inner, radius - line, (0, 0, 0, 0), (255, 255, 255, 84), line)
    return drawing.finish()


def on_badge(mark: Image.Image, cell: int, dark: bool) -> Image.Image:
    """Put a mark on a disc of the shade that it was drawn for, with a rim of the opposite one."""
    side = cell * SCALE
    fill, rim = ("#222836", "#ffffff") if dark else ("#ffffff", "#1a2030")
    drawing = Drawing("RGBA", (cell, cell))
    box = (side * 0.1, side * 0.08, side * 0.84, side * 0.82)
    drawing.pen.ellipse(box, fill, rim, max(side // 28, SCALE // 2))
    small = mark.resize((round(side * 0.74),) * 2, Image.Resampling.BICUBIC)
    drawing.large.alpha_composite(small, (round(side * 0.13), round(side * 0.12)))
    return drawing.finish()
