"""Gives the scaled pictures of a skin, which is known by its name or path.

The launch calls this module, so it imports Pillow only when the disk cache has no answer.
"""

import contextlib
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from sweeper.errors import SweeperError
from sweeper.skins import cache
from sweeper.skins.find import find_base, fingerprint, is_bundled, locate
from sweeper.skins.names import BOARD, MARKS
from sweeper.skins.palette import Palette

if TYPE_CHECKING:
    from PIL import Image

    from sweeper.skins.render import Renderer

Group = Literal["cells", "faces", "digits", "blocks", "icon", "window", "frame", "counter"]
"""The last two are only for a skin that has the extra picture that they go with."""

# A larger board is drawn part by part as it comes into view, and is not kept on disk.
_MAX_CACHED_PIXELS = 2_200_000


class Bitmap(NamedTuple):
    """This opaque picture has three bytes a pixel, row by row."""

    width: int
    height: int
    rgb: bytes


class Cover(NamedTuple):
    """This picture is spread over the covered cells of a board."""

    part: Callable[[range, range], Bitmap]
    """It gives the cells of some rows and columns, all covered."""
    marks: dict[str, bytes]
    """These PNG files are laid over a cell."""


class ScaledSkin:
    """This is a skin in one state of its files, which are read only if the disk cache fails.

    From then on it stays decoded, so it can be drawn at any size while someone breaks a file.
    If a file breaks before it is first read, Classic stands in, since that has every group.
    """

    def __init__(self, path: Path, home: Path, stamp: str) -> None:
        """Raises SkinError if any part of the skin is broken."""
        self.path, self._home, self.stamp = path, home, stamp
        colours, self.extras, self.bar_colour = self._cached(
            "facts", lambda r: (tuple(r.skin.palette), r.skin.extras, r.bar_colour)
        )
        self.palette = Palette(*colours)

    @cached_property
    def renderer(self) -> "Renderer":
        from sweeper.skins.library import open_skin
        from sweeper.skins.render import Renderer

        return Renderer(open_skin(self.path, self._home).checked())

    def sprites(self, group: Group, size: int) -> dict[str, Bitmap]:
        """Return a group of pictures by file stem, `size` high, and square unless it is digits."""
        drawn = self._drawn(
            f"{group} {size}",
            lambda r: {name: _raw(image) for name, image in r.group(group, size).items()},
        )
        return {name: Bitmap(*raw) for name, raw in drawn.items()}

    def overlays(self, cell: int) -> dict[str, bytes]:
        """Return PNG files of the translucent pictures that go with the cells."""
        return self._drawn(f"overlays {cell}", lambda r: r.overlay_files(cell))

    def cover(self, size: tuple[int, int], cell: int) -> Cover | None:
        """Return the picture of the whole board for these rows and columns, if there is one."""
        if BOARD not in self.extras:
            return None
        marks = {name: png for name, png in self.overlays(cell).items() if name in MARKS}
        with contextlib.suppress(SweeperError):
            if size[0] * size[1] * cell * cell > _MAX_CACHED_PIXELS:
                spread = partial(self.renderer.spread, size, cell)
                spread((range(1), range(1)))  # A broken file shows now, and not while painting.
                return Cover(lambda rows, cols: as_bitmap(spread((rows, cols))), marks)
            whole = self._cached(f"cover {size} {cell}", lambda r: _raw(r.spread(size, cell)))
            return Cover(partial(_cut, Bitmap(*whole), cell), marks)
        return None

    def well(self, size: tuple[int, int], cell: int, side: int) -> Bitmap:
        """Draw the empty well of Blocks, of these rows and columns, in a rim `side` thick."""
        key = f"well {size} {cell} {side}"
        return Bitmap(*self._drawn(key, lambda r: _raw(r.well(size, cell, side))))

    def sounds(self) -> dict[str, bytes]:
        """Return the WAV files that the skin or its bases have, by their names."""
        with contextlib.suppress(SweeperError):
            return {} if is_bundled(self.path) else self.renderer.skin.sounds
        return {}

    def prepare(self) -> None:
        """Decode what may be edited, and tone a photograph, which would slow the first zoom."""
        if BOARD in self.extras:
            self.renderer.spread((1000, 1000), 8, (range(1), range(1)))
        elif not is_bundled(self.path):
            self.renderer.skin.checked()

    def _drawn(self, what: str, draw: Callable[["Renderer"], cache.Value]) -> cache.Value:
        try:
            return self._cached(what, draw)
        except SweeperError:
            return load_skin("classic", self._home)._cached(what, draw)

    def _cached(self, what: str, draw: Callable[["Renderer"], cache.Value]) -> cache.Value:
        key = f"{what} {self.path}"
        return cache.cached(self._home, key, self.stamp, lambda: draw(self.renderer))


# The latest skin stays decoded, as several groups and sizes are asked for in a row.
_latest = lru_cache(maxsize=1)(ScaledSkin)


def load_skin(skin: str, home: Path) -> ScaledSkin:
    """`skin` is a name or a path, and `home` the data directory."""
    return _latest(locate(skin, home), home, stamp(skin, home))


def load_sprites(skin: str, home: Path, group: Group, size: int) -> dict[str, Bitmap]:
    return load_skin(skin, home).sprites(group, size)


def as_bitmap(image: "Image.Image") -> Bitmap:
    return Bitmap(*_raw(image))


def _raw(image: "Image.Image") -> tuple[int, int, bytes]:
    return image.width, image.height, image.tobytes()


def _cut(whole: Bitmap, cell: int, rows: range, cols: range) -> Bitmap:
    line, length = 3 * whole.width, 3 * cell * len(cols)
    starts = range(rows.start * cell * line + 3 * cell * cols.start, rows.stop * cell * line, line)
    rgb = b"".join([whole.rgb[start : start + length] for start in starts])
    return Bitmap(cell * len(cols), cell * len(rows), rgb)


def stamp(skin: str, home: Path) -> str:
    """Return a text that changes when a file of the skin or of its bases does. It never raises."""
    fingerprints: dict[Path, str] = {}
    with contextlib.suppress(OSError, SweeperError):
        path: Path | None = locate(skin, home)
        while path and path not in fingerprints:
            fingerprints[path] = fingerprint(path)
            path = find_base(_named_base(path, home, fingerprints[path]), path, home)
    return "\n".join(fingerprints.values())


@lru_cache(maxsize=256)
def _named_base(path: Path, home: Path, state: str) -> str:
    """The answer is cached so that a launch parses no TOML."""

    def read() -> str:
        from sweeper.skins.library import named_base

        return named_base(path)

    with contextlib.suppress(SweeperError):
        return "" if is_bundled(path) else cache.cached(home, f"base {path}", state, read)
    return ""
