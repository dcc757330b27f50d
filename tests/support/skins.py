"""Skins made for a test, and a look at what the window would get from them."""

import io
import zipfile

from PIL import Image

from sweeper.cli.skin import Report
from sweeper.skins.importer.source import read_source
from sweeper.skins.manage import add_draft, suggested_name
from sweeper.skins.sprites import load_skin, load_sprites

RED, GREEN, BLUE, CLEAR = (200, 30, 30), (30, 160, 60), (20, 40, 220), (0, 0, 0, 0)
PANEL = (10, 60, 70)


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def plain(colour, size=(32, 32), kind="PNG"):
    return encoded(Image.new("RGBA" if len(colour) == 4 else "RGB", size, colour), kind)


def make_folder(path, files):
    path.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def pictures(skin, home, group="cells", size=32):
    return {
        name: Image.frombytes("RGB", (bitmap.width, bitmap.height), bitmap.rgb)
        for name, bitmap in load_sprites(str(skin), home, group, size).items()
    }


def appearance(skin, home, group, size):
    """Two skins look the same if all of this is equal."""
    scaled = load_skin(str(skin), home)
    return scaled.palette, scaled.sprites(group, size), group == "cells" and scaled.overlays(size)


def check_skin(path, home):
    return Report(read_source(path, home).draft(), home)


def add_skin(path, home, role=None, label=None):
    source = read_source(path, home)
    draft = source.draft_as(role) if role else source.draft(label)
    return add_draft(draft, suggested_name(draft, home), home)


def colours(image):
    return {colour for _, colour in image.getcolors(image.width * image.height)}


def sheet(cell=16, digit=(11, 21), face=26, rows=(33, 55, 82), panel_x=70, height=122):
    """A sheet whose pieces are coloured (row, place in the row, 0), with green gaps."""
    image = Image.new("RGB", (9 * cell, height), (0, 255, 0))
    for row, (top, (width, tall), gap, count) in enumerate(
        [
            (0, (cell, cell), 0, 9),
            (cell, (cell, cell), 0, 8),
            (rows[0], digit, 1, 11),
            (rows[1], (face, face), 1, 5),
        ]
    ):
        for place in range(count):
            left = place * (width + gap)
            image.paste((row, place, 0), (left, top, left + width, top + tall))
    image.paste((9, 9, 9), (panel_x // 3, rows[2], panel_x - 1, height))
    image.putpixel((panel_x, rows[2]), PANEL)
    return image
