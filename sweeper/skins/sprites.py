"""Gives the scaled pictures of a skin, which is known by its name or path.

The launch calls this module, so it imports Pillow only when the disk cache has no answer.
"""

import contextlib
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from sweeper.errors import SweeperError
from sweeper.skins import cache
from sweeper.skins.find import find_base, fingerprint, is_bundled, locate
from sweeper.skins.names import BOARD, MARKS
from sweeper.skins.palette import Palette

if TYPE_CHECKING:
    from PIL import Image

    from sweeper.skins.skin import Skin

Group = Literal["cells", "faces", "digits", "blocks", "icon", "frame", "counter"]
"""The last two are only for a skin that has the extra picture that they go with."""

# A larger board is drawn part by part as it comes into view, and is not kept on disk.
_MAX_CACHED_PIXELS = 2_200_000
_Pictures = dict[str, "Image.Image"]
"""The name of a translucent picture ends in .png, as it is stored in that form."""


class Bitmap(NamedTuple):
    """This opaque picture has three bytes a pixel, row by row."""

    width: int
    height: int
    rgb: bytes


class Sprites(NamedTuple):
    palette: Palette
    pictures: dict[str, Bitmap]
    overlays: dict[str, bytes]
    """These PNG files are the translucent pictures that go with the cells."""
    extras: tuple[str, ...]
    """The skin has these of `names.EXTRAS`."""


class Cover(NamedTuple):
    """This picture is spread over the covered cells of a board."""

    part: Callable[[range, range], Bitmap]
    """It gives the cells of some rows and columns, all covered."""
    marks: dict[str, bytes]
    """These PNG files are laid over a cell."""


def load_sprites(skin: str, home: Path, group: Group, size: int) -> Sprites:
    """Return a group of pictures by file stem, `size` high, and square unless they are digits.

    `skin` is a name or a path, and `home` the data directory. Raises SkinError if any part of
    the skin is broken, in this group or not.
    """

    def draw(opened: "Skin") -> _Pictures:
        from sweeper.skins.render import render, render_overlays

        overlays = render_overlays(opened, size) if group == "cells" else {}
        return render(opened, group, size) | {f"{n}.png": image for n, image in overlays.items()}

    return _cached(locate(skin, home), home, f"{group} {size}", draw)


def load_cover(skin: str, home: Path, size: tuple[int, int], cell: int) -> Cover:
    """`size` is the board's rows and columns. The skin must have a picture for the whole board."""
    path, overlays = locate(skin, home), load_sprites(skin, home, "cells", cell).overlays
    marks = {name: overlays[name] for name in MARKS}

    def parts(opened: "Skin") -> Callable[[range, range], "Image.Image"]:
        from sweeper.skins.render import spread

        return spread(opened, size, cell).part

    if size[0] * size[1] * cell * cell > _MAX_CACHED_PIXELS:
        part = parts(_current(path, home))
        return Cover(lambda rows, cols: as_bitmap(part(rows, cols)), marks)

    def draw(opened: "Skin") -> _Pictures:
        return {"cover": parts(opened)(range(size[0]), range(size[1]))}

    whole = _cached(path, home, f"cover {size} {cell}", draw).pictures["cover"]
    return Cover(partial(_cut, whole, cell), marks)


def load_well(skin: str, home: Path, size: tuple[int, int], cell: int, side: int) -> Bitmap:
    """Draw the empty well of Blocks, of these rows and columns, in a rim that is `side` thick."""

    def draw(opened: "Skin") -> _Pictures:
        from sweeper.skins.render import render_well

        return {"well": render_well(opened, size, cell, side)}

    return _cached(locate(skin, home), home, f"well {size} {cell} {side}", draw).pictures["well"]


def load_sounds(skin: str, home: Path) -> dict[str, bytes]:
    """Read the WAV files that a skin or its bases have, by the name of the sound."""
    path = locate(skin, home)
    if is_bundled(path):
        return {}
    opened = _current(path, home)
    return {n.removesuffix(".wav"): opened.supplier(n).files[n].read() for n in opened.sounds}


def prepare(skin: str, home: Path) -> None:
    """Decode a skin and tone its photograph, which would otherwise make the first zoom slow."""
    from sweeper.skins.render import spread

    opened = _current(locate(skin, home), home)
    if BOARD in opened.extras:
        spread(opened, (1000, 1000), 8)


def _cut(whole: Bitmap, cell: int, rows: range, cols: range) -> Bitmap:
    line, length = 3 * whole.width, 3 * cell * len(cols)
    starts = range(rows.start * cell * line + 3 * cell * cols.start, rows.stop * cell * line, line)
    rgb = b"".join([whole.rgb[start : start + length] for start in starts])
    return Bitmap(cell * len(cols), cell * len(rows), rgb)


def as_bitmap(image: "Image.Image") -> Bitmap:
    return Bitmap(image.width, image.height, image.tobytes())


def resized(sprites: Sprites, size: int) -> Sprites:
    """Scale pictures again, for when their files cannot be read."""
    from PIL import Image

    pictures = {}
    for name, (width, height, rgb) in sprites.pictures.items():
        image = Image.frombytes("RGB", (width, height), rgb)
        pictures[name] = as_bitmap(image.resize((max(width * size // height, 1), size)))
    return sprites._replace(pictures=pictures)


def stamp(skin: str, home: Path) -> str:
    """Return a text that changes when a file of the skin or of its bases does. It never raises."""
    with contextlib.suppress(OSError, SweeperError):
        return _stamp_at(locate(skin, home), home)
    return ""


def _stamp_at(path: Path | None, home: Path) -> str:
    fingerprints: dict[Path, str] = {}
    while path and path not in fingerprints:
        fingerprints[path] = fingerprint(path)
        base = _named_base(path, home, fingerprints[path])
        path = find_base(base, path, home) if base else None
    return "\n".join(fingerprints.values())


@lru_cache(maxsize=256)
def _named_base(path: Path, home: Path, state: str) -> str:
    """The answer is cached so that a launch parses no TOML."""
    if is_bundled(path):
        return ""
    if entry := cache.fetch(home, f"base {path}", state):
        return str(entry.facts["base"])
    from sweeper.skins.library import named_base

    try:
        base = named_base(path)
    except SweeperError:
        return ""
    cache.store(home, f"base {path}", state, cache.Entry({"base": base}, {}))
    return base


def _cached(path: Path, home: Path, what: str, draw: Callable[["Skin"], _Pictures]) -> Sprites:
    """Fetch pictures from the disk cache. If the skin has changed, draw and store them first."""
    key, state = f"{what} {path}", _stamp_at(path, home)
    if not (entry := cache.fetch(home, key, state)):
        from sweeper.skins.drawing import encode

        skin = _opened(path, home, state)
        drawn = draw(skin)
        sizes = {name: image.size for name, image in drawn.items() if not name.endswith(".png")}
        entry = cache.Entry(
            {"palette": skin.palette, "extras": skin.extras, "sizes": sizes},
            {n: image.tobytes() if n in sizes else encode(image) for n, image in drawn.items()},
        )
        cache.store(home, key, state, entry)
    facts, parts = entry
    pictures = {n: Bitmap(w, h, parts.pop(n)) for n, (w, h) in facts["sizes"].items()}
    overlays = {name.removesuffix(".png"): png for name, png in parts.items()}
    return Sprites(Palette(*facts["palette"]), pictures, overlays, tuple(facts["extras"]))


def _current(path: Path, home: Path) -> "Skin":
    return _opened(path, home, _stamp_at(path, home))


@lru_cache(maxsize=1)
def _opened(path: Path, home: Path, _state: str) -> "Skin":
    """The latest skin stays decoded, as a window asks for several groups and sizes in a row."""
    from sweeper.skins.library import open_skin

    return open_skin(path, home).checked()
