"""The skin's colours, the fonts and the desktop's scaling, for every window."""

import tkinter as tk
from typing import TYPE_CHECKING

from sweeper.skins.palette import Palette
from sweeper.skins.sprites import Bitmap
from sweeper.ui.kit.system import System

if TYPE_CHECKING:
    from sweeper.ui.kit.styles import Styles


class Theme:
    # Tk's names for the fonts.
    body = "TkDefaultFont"
    bold = "SweeperBold"
    small = "SweeperSmall"
    heading = "SweeperHeading"
    large = "SweeperLarge"

    def __init__(self, root: tk.Tk, system: System, palette: Palette) -> None:
        self._root = root
        self._styles: Styles | None = None
        self._holders: dict[str, tk.Label] = {}
        size = system.font_size
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont"):
            root.tk.call("font", "configure", name, "-size", size)
        family = root.tk.call("font", "configure", self.body, "-family")
        for name, step, weight in (
            (self.bold, 0, "bold"),
            (self.small, -1, "normal"),
            (self.heading, 2, "bold"),
            (self.large, 8, "bold"),
        ):
            options = ("-family", family, "-size", size + step, "-weight", weight)
            root.tk.call("font", "create", name, *options)
        self.scale = system.scale(root.winfo_fpixels("1i"), self.measure("0" * 10) / 10)
        self.set_palette(palette)

    def px(self, pixels: float) -> int:
        """A length given for 100% scaling."""
        return round(pixels * self.scale)

    def measure(self, text: str, font: str = body) -> int:
        return int(self._root.tk.call("font", "measure", self._held(font), "-displayof", ".", text))

    def line_height(self, font: str = body) -> int:
        return int(self._root.tk.call("font", "metrics", self._held(font), "-linespace"))

    def _held(self, font: str) -> str:
        """Tk loads a font anew for every question, unless some widget is using it."""
        if font not in self._holders:
            self._holders[font] = tk.Label(self._root, font=font)
        return font

    def set_palette(self, palette: Palette) -> None:
        self.palette = palette
        self._root.configure(background=palette.window)
        if self._styles:
            self._styles.colour(palette)

    def use_ttk(self) -> None:
        """Call before making a ttk widget. The first board has none, and does not wait for it."""
        if self._styles is None:
            from sweeper.ui.kit.styles import Styles

            self._styles = Styles(self._root, self)


def ppm(width: int, height: int, rgb: bytes) -> bytes:
    """Pixels as Tk reads them fastest. PIL.ImageTk would cost a slow import, and can be missing."""
    return b"P6 %d %d 255\n" % (width, height) + rgb


def photo(master: tk.Misc, bitmap: Bitmap) -> tk.PhotoImage:
    """Keep a reference to it: Tk drops the picture with the Python object."""
    return tk.PhotoImage(master=master, data=ppm(*bitmap), format="ppm")
