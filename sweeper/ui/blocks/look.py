"""The pictures, colours and fonts of Blocks at one size of cell."""

import tkinter as tk

from sweeper.blocks.pieces import KINDS
from sweeper.skins.palette import channels, mix
from sweeper.skins.sprites import Bitmap
from sweeper.ui.kit import Theme, photo, rounded_box
from sweeper.ui.services.current_skin import CurrentSkin

USUAL_CELL = 28
HEAD = 2
"""The rows above the well, where a new piece shows and the panels have their titles."""
SIDE = 5.6
"""The width of a panel, in cells."""

Font = tuple[str, int, str]


class Look:
    def __init__(self, theme: Theme, skin: CurrentSkin, cell: int) -> None:
        self.theme = theme
        self.cell = cell
        self.palette = theme.palette
        self.line = max(cell // 12, 2)
        self.rim = cell * 3 // 8 if skin.has_frame else self.line
        self._skin = skin
        self._family = str(theme.root.tk.call("font", "configure", theme.body, "-family"))
        self._blocks = skin.sprites("blocks", cell).pictures
        self._small = skin.sprites("blocks", round(cell * 0.8)).pictures
        self._photos: dict[tuple[str, str, bool], tk.PhotoImage] = {}
        self.colours = {name: _average(self._blocks[_file(name)]) for name in (*KINDS, "empty")}

    def px(self, cells: float) -> int:
        return round(cells * self.cell)

    def font(self, size: float, weight: str = "bold") -> Font:
        """`size` is a multiple of ordinary text, at the usual size of cell."""
        zoom = self.cell / self.theme.px(USUAL_CELL)
        return self._family, max(round(self.theme.system.font_size * size * zoom), 5), weight

    def block(self, name: str, shade: str = "", small: bool = False) -> tk.PhotoImage:
        """`name` is a kind of piece or `ghost`, and `shade` may be `lit` or `dim`."""
        key = (name, shade, small)
        if key not in self._photos:
            bitmap = (self._small if small else self._blocks)[_file(name)]
            if shade:
                bitmap = _tinted(bitmap, "#ffffff" if shade == "lit" else self.colours["empty"])
            self._photos[key] = photo(self.theme.root, bitmap)
        return self._photos[key]

    def well(self, rows: int, cols: int) -> tk.PhotoImage:
        """The empty well in its rim, with the skin's photograph and frame if it has them."""
        return photo(self.theme.root, self._skin.well((rows, cols), self.cell, self.rim))

    def card(self, canvas: tk.Canvas, box: tuple[int, int, int, int], tag: str = "") -> None:
        palette = self.palette
        outline = mix(palette.panel, palette.border, 0.7)
        rounded_box(canvas, box, self.px(0.5), fill=palette.panel, outline=outline, tags=tag)


def _file(name: str) -> str:
    return f"block-{name.lower()}"


def _average(bitmap: Bitmap) -> str:
    pixels = bitmap.width * bitmap.height
    return "#" + bytes(sum(bitmap.rgb[channel::3]) // pixels for channel in range(3)).hex()


def _tinted(bitmap: Bitmap, colour: str) -> Bitmap:
    rgb = bytearray(bitmap.rgb)
    for channel, target in enumerate(channels(colour)):
        table = bytes((2 * value + 3 * target) // 5 for value in range(256))
        rgb[channel::3] = rgb[channel::3].translate(table)
    return bitmap._replace(rgb=bytes(rgb))
