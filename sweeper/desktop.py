"""Putting Sweeper into the system's menu of applications, and taking it out."""

import contextlib
import os
import sys
from pathlib import Path

from sweeper.files import as_file_error, file_error
from sweeper.platforms.menu_entry import menu_entry
from sweeper.skins.find import DEFAULT_SKIN
from sweeper.skins.sprites import load_sprites

_ICON_SIZE = 256
# The icon is the face of a flagged tile, without the tile's edges.
_TILE_SIZE, _FACE = 300, (17, 5, 17 + _ICON_SIZE, 5 + _ICON_SIZE)


def add_to_menu(home: Path) -> Path:
    """Return the file that the menu reads. After a failure, no part of the entry is left."""
    entry = menu_entry()
    try:
        entry.add(_command(), _icon(home, entry.icon.suffix[1:]))
    except OSError as error:
        with contextlib.suppress(OSError):
            entry.remove()
        raise file_error(error, error.filename or entry.path) from error
    return entry.path


def remove_from_menu() -> None:
    entry = menu_entry()
    with as_file_error(entry.path):
        entry.remove()


def is_in_menu() -> bool:
    return os.path.exists(menu_entry().path)


def _command() -> list[str]:
    """A clone starts through its launcher, which finds the packages that it has installed."""
    launcher = Path(__file__).absolute().parents[1] / "minesweeper.pyw"
    # With -P, a folder called sweeper in the working directory is not taken for the package.
    return [sys.executable, *([str(launcher)] if launcher.exists() else ["-P", "-m", "sweeper"])]


def _icon(home: Path, kind: str) -> bytes:
    from PIL import Image

    from sweeper.skins.drawing import Drawing, encode

    width, height, rgb = load_sprites(DEFAULT_SKIN, home, "cells", _TILE_SIZE)["flag"]
    icon = Image.frombytes("RGB", (width, height), rgb).crop(_FACE)
    shape = Drawing("RGBA", icon.size)
    shape.pen.rounded_rectangle((0, 0, *shape.large.size), shape.large.width // 5, "#000")
    icon.putalpha(shape.finish().getchannel("A"))
    return encode(icon, kind)
