"""A skin, given by name or path, as scaled pictures that are ready to draw.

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
from sweeper.skins.names import MARKS, SOUND_FILES
from sweeper.skins.palette import Palette

if TYPE_CHECKING:
    from PIL import Image

    from sweeper.skins.skin import Skin

Group = Literal["cells", "faces", "digits", "blocks", "icon", "frame", "counter"]
"""The last two are only for a skin that has the extra picture that they go with."""

# A larger board is drawn part by part as it comes into view, and is not kept on disk.
_MAX_CACHED_PIXELS = 2_200_000


class Bitmap(NamedTuple):
    """An opaque picture: three bytes a pixel, row by row."""

    width: int
    height: int
    rgb: bytes


_Drawn = tuple[dict[str, Bitmap], dict[str, bytes]]


class Sprites(NamedTuple):
    palette: Palette
    pictures: dict[str, Bitmap]
    overlays: dict[str, bytes]
    """The translucent pictures that go with the cells, as PNG files."""
    extras: tuple[str, ...]
    """Which of `names.EXTRAS` the skin has."""


class Cover(NamedTuple):
    """A picture that is spread over the covered cells of a board."""

    part: Callable[[range, range], Bitmap]
    """Gives the cells of some rows and columns, all covered."""
    marks: dict[str, bytes]
    """What is laid over a cell, as PNG files."""


def load_sprites(skin: str, home: Path, group: Group, size: int) -> Sprites:
    """A group of pictures by file stem, `size` high, and square unless they are digits.

    `skin` is a name or a path, and `home` the data directory. Raises SkinError if any part of
    the skin is broken, in this group or not.
    """

    def draw(opened: "Skin") -> _Drawn:
        from sweeper.skins.drawing import encode
        from sweeper.skins.render import render, render_overlays

        pictures = {name: as_bitmap(image) for name, image in render(opened, group, size).items()}
        overlays = render_overlays(opened, size) if group == "cells" else {}
        return pictures, {name: encode(image) for name, image in overlays.items()}

    return _cached(locate(skin, home), home, f"{group} {size}", draw)


def load_cover(skin: str, home: Path, size: tuple[int, int], cell: int) -> Cover:
    """`size` is the board's rows and columns. The skin must have a picture for the whole board."""
    path, overlays = locate(skin, home), load_sprites(skin, home, "cells", cell).overlays
    marks = {name: overlays[name] for name in MARKS}

    def drawing(opened: "Skin") -> Callable[[range, range], Bitmap]:
        from sweeper.skins.render import spread

        part = spread(opened, size, cell).part
        return lambda rows, cols: as_bitmap(part(rows, cols))

    if size[0] * size[1] * cell * cell > _MAX_CACHED_PIXELS:
        return Cover(drawing(_current(path, home)), marks)

    def draw(opened: "Skin") -> _Drawn:
        return {"cover": drawing(opened)(range(size[0]), range(size[1]))}, {}

    whole = _cached(path, home, f"cover {size} {cell}", draw).pictures["cover"]
    return Cover(partial(_cut, whole, cell), marks)


def load_well(skin: str, home: Path, size: tuple[int, int], cell: int, side: int) -> Bitmap:
    """The empty well of Blocks, of these rows and columns, in a rim that is `side` thick."""

    def draw(opened: "Skin") -> _Drawn:
        from sweeper.skins.render import render_well

        return {"well": as_bitmap(render_well(opened, size, cell, side))}, {}

    return _cached(locate(skin, home), home, f"well {size} {cell} {side}", draw).pictures["well"]


def load_sounds(skin: str, home: Path) -> dict[str, bytes]:
    """The WAV files that a skin or its bases have, by the name of the sound."""
    path = locate(skin, home)
    layers = [] if is_bundled(path) else _current(path, home).layers
    files = {n: each.files[n] for each in reversed(layers) for n in SOUND_FILES if each.supplies(n)}
    return {name.removesuffix(".wav"): file.read() for name, file in files.items()}


def prepare(skin: str, home: Path) -> None:
    """Decode a skin ahead of the first zoom, which a photograph would make slow."""
    from sweeper.skins.render import render

    render(_current(locate(skin, home), home), "cells", 8)


def _cut(whole: Bitmap, cell: int, rows: range, cols: range) -> Bitmap:
    line, length = 3 * whole.width, 3 * cell * len(cols)
    starts = range(rows.start * cell * line + 3 * cell * cols.start, rows.stop * cell * line, line)
    rgb = b"".join([whole.rgb[start : start + length] for start in starts])
    return Bitmap(cell * len(cols), cell * len(rows), rgb)


def as_bitmap(image: "Image.Image") -> Bitmap:
    return Bitmap(image.width, image.height, image.tobytes())


def resized(sprites: Sprites, size: int) -> Sprites:
    """The same pictures at another height, for when their files cannot be read."""
    from PIL import Image

    pictures = {}
    for name, (width, height, rgb) in sprites.pictures.items():
        image = Image.frombytes("RGB", (width, height), rgb)
        pictures[name] = as_bitmap(image.resize((max(width * size // height, 1), size)))
    return sprites._replace(pictures=pictures)


def stamp(skin: str, home: Path) -> str:
    """A text that changes when a file of the skin or of its bases does. It never raises."""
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
    """The base that a skin's skin.toml names. It is cached so that a launch parses no TOML."""
    if is_bundled(path):
        return ""
    entry = cache.fetch(home, f"base {path}")
    if entry and entry.facts["state"] == state:
        return str(entry.facts["base"])
    from sweeper.skins.library import named_base

    try:
        base = named_base(path)
    except SweeperError:
        return ""
    cache.store(home, f"base {path}", {"state": state, "base": base}, {})
    return base


def _cached(path: Path, home: Path, what: str, draw: Callable[["Skin"], _Drawn]) -> Sprites:
    """Pictures from the disk cache. If the skin has changed, they are drawn and stored first."""
    key, state = f"{what} {path}", _stamp_at(path, home)
    entry = cache.fetch(home, key)
    if entry and entry.facts["state"] == state:
        parts = entry.parts
        pictures = {n: Bitmap(w, h, parts.pop(n)) for n, (w, h) in entry.facts["sizes"].items()}
        overlays = {name.removesuffix(".png"): png for name, png in parts.items()}
        palette, extras = Palette(*entry.facts["palette"]), tuple(entry.facts["extras"])
        return Sprites(palette, pictures, overlays, extras)
    skin = _opened(path, home, state)
    pictures, overlays = draw(skin)
    sizes = {name: (each.width, each.height) for name, each in pictures.items()}
    facts = {"state": state, "palette": skin.palette, "extras": skin.extras, "sizes": sizes}
    parts = {name: each.rgb for name, each in pictures.items()}
    cache.store(home, key, facts, parts | {f"{name}.png": png for name, png in overlays.items()})
    return Sprites(skin.palette, pictures, overlays, skin.extras)


def _current(path: Path, home: Path) -> "Skin":
    return _opened(path, home, _stamp_at(path, home))


@lru_cache(maxsize=1)
def _opened(path: Path, home: Path, _state: str) -> "Skin":
    """The latest skin stays decoded, as a window asks for several groups and sizes in a row."""
    from sweeper.skins.library import open_skin

    skin = open_skin(path, home)
    skin.check_files()
    return skin
