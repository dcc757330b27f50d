"""Tiles in the styles in which people publish them, drawn for the tests of the importer."""

import random
from functools import cache

from PIL import Image, ImageDraw, ImageFont

INKS = ("#777777", "blue", "green", "red", "navy", "maroon", "teal", "black", "#606060")
STYLES = ("bevelled", "flat", "textured", "rounded")


@cache
def _ground(style, covered, side):
    image = Image.new("RGBA", (side, side))
    pen, end, edge = ImageDraw.Draw(image), side - 1, max(side // 8, 1)
    if style == "bevelled" and covered:
        pen.rectangle((0, 0, end, end), "#808080")
        pen.polygon([(0, 0), (end, 0), (0, end)], "white")
        pen.rectangle((edge, edge, end - edge, end - edge), "silver")
    elif style == "bevelled":
        pen.rectangle((0, 0, end, end), "#808080")
        pen.rectangle((edge // 2, edge // 2, end, end), "silver")
    elif style == "rounded":
        pen.rounded_rectangle((1, 1, end - 1, end - 1), side // 5, "#5a8fd0" if covered else "#eee")
    else:
        pen.rectangle((0, 0, end, end), "#70b040" if covered else "#e0c090")
    if style == "textured":
        chance = random.Random(covered)
        for _speck in range(side * side // 12):
            x, y = chance.randrange(side), chance.randrange(side)
            pen.rectangle((x, y, x + 1, y), "#407020" if covered else "#b08860")
    return image


def tile(role, style="bevelled", side=32, ground=True):
    """`role` is one of our names for a cell, or any one character."""
    is_covered = role in ("covered", "flag", "question")
    image = _ground(style, is_covered, side).copy() if ground else Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)

    def at(*shares):
        return [share * side for share in shares]

    if role == "flag":
        pen.polygon(at(0.35, 0.2, 0.75, 0.35, 0.35, 0.52), "red")
        pen.rectangle(at(0.3, 0.2, 0.36, 0.8), "black")
    elif role in ("mine", "exploded"):
        pen.ellipse(at(0.22, 0.22, 0.78, 0.78), "black" if role == "mine" else "#a00000")
    elif role not in ("covered", "0"):
        ink = INKS[int(role)] if role in "12345678" else "black"
        font, text = ImageFont.load_default(side * 0.7), "?" if role == "question" else role
        pen.text(at(0.5, 0.5), text, ink, font, "mm", stroke_width=side // 32)
    return image


def numbers(pattern, *arguments, **options):
    return {pattern.format(n): tile(n, *arguments, **options) for n in "12345678"}


def sheet_of(tiles, across, gap=0, margin=0, ground=(0, 0, 0, 0)):
    step, down = tiles[0].width + gap, -(-len(tiles) // across)
    size = (across * step - gap + 2 * margin, down * step - gap + 2 * margin)
    image = Image.new("RGBA", size, ground)
    for place, each in enumerate(tiles):
        image.paste(each, (margin + place % across * step, margin + place // across * step))
    return image
