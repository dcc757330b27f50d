"""A skin's pictures, ready to draw. The launch comes this way, so Pillow loads only if it must."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from sweeper.errors import SweeperError
from sweeper.files import decode, read_bytes
from sweeper.skins import cache
from sweeper.skins.find import find_base, fingerprint, folder_files, locate
from sweeper.skins.names import is_manifest
from sweeper.skins.palette import Palette

if TYPE_CHECKING:
    from sweeper.skins.skin import Skin

Group = Literal["cells", "faces", "digits", "blocks", "icon"]
# The fingerprint of a skin and the name of its base, then the same for that base, and so on.
_Layers = list[tuple[str, str | None]]


class Bitmap(NamedTuple):
    """An opaque picture: three bytes a pixel, row by row."""

    width: int
    height: int
    rgb: bytes


class Sprites(NamedTuple):
    palette: Palette
    pictures: dict[str, Bitmap]


def load_sprites(skin: str, home: Path, group: Group, size: int) -> Sprites:
    """A group of pictures by file stem, `size` high, and square unless they are digits.

    `skin` is a name or a path, and `home` the data directory. Raises SkinError if any part of
    the skin is broken, in this group or not.
    """
    path = locate(skin, home)
    key = f"{group} {size} {path}"
    return _cached(path, home, key, size) or _render(path, home, key, group, size)


def resized(sprites: Sprites, size: int) -> Sprites:
    """The same pictures at another height, for when their files cannot be read."""
    from PIL import Image

    pictures = {}
    for name, (width, height, rgb) in sprites.pictures.items():
        image = Image.frombytes("RGB", (width, height), rgb)
        image = image.resize((max(width * size // height, 1), size))
        pictures[name] = Bitmap(image.width, size, image.tobytes())
    return Sprites(sprites.palette, pictures)


def _unchanged(path: Path, home: Path, layers: _Layers) -> bool:
    layer: Path | None = path
    for files, base in layers:
        if layer is None or fingerprint(layer) != files:
            return False
        layer = find_base(base, layer, home) if base else None
    return True


def _cached(path: Path, home: Path, key: str, size: int) -> Sprites | None:
    entry = cache.fetch(home, key)
    if entry is None or not _unchanged(path, home, entry[0]["layers"]):
        return None
    facts, pixels = entry
    length = facts["width"] * size * 3
    pictures = {
        name: Bitmap(facts["width"], size, pixels[index * length : (index + 1) * length])
        for index, name in enumerate(facts["names"])
    }
    return Sprites(Palette(*facts["palette"]), pictures)


@lru_cache(maxsize=1)
def _opened(path: Path, home: Path) -> tuple["Skin", _Layers]:
    """The latest skin stays decoded, as a window asks for several groups and sizes in a row."""
    from sweeper.skins.skin import open_skin

    skin = open_skin(path, home)
    skin.try_pictures()
    return skin, [(layer.fingerprint, layer.base) for layer in skin.layers]


def _render(path: Path, home: Path, key: str, group: Group, size: int) -> Sprites:
    from sweeper.skins.render import render

    skin, layers = _opened(path, home)
    if not _unchanged(path, home, layers):
        _opened.cache_clear()
        skin, layers = _opened(path, home)
    pictures = {
        name: Bitmap(image.width, image.height, image.tobytes())
        for name, image in render(skin, group, size).items()
    }
    facts = {
        "layers": layers,
        "palette": skin.palette,
        "names": list(pictures),
        "width": next(iter(pictures.values())).width,
    }
    cache.store(home, key, facts, b"".join(picture.rgb for picture in pictures.values()))
    return Sprites(skin.palette, pictures)


def stamp(skin: str, home: Path) -> object:
    """A value that changes when a file of the skin or of its bases does. It never raises."""
    fingerprints: dict[Path, str] = {}
    try:
        path: Path | None = locate(skin, home)
        while path and path not in fingerprints:
            fingerprints[path] = fingerprint(path)
            path = find_base(_base_at_a_glance(path), path, home)
    except (OSError, SweeperError):
        pass
    return tuple(fingerprints.values())


def _base_at_a_glance(folder: Path) -> str:
    """The base that a folder names, found without the cost of importing a TOML parser."""
    for file in folder_files(folder):
        if is_manifest(file.rpartition("/")[2]):
            text = decode(read_bytes(folder / file, 1 << 16))
            if match := re.search(r"""(?im)^[ \t]*base[ \t]*=[ \t]*(["'])(.+?)\1""", text):
                return match[2].strip()
    return ""
