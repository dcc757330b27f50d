"""The skin's colours, the fonts and the desktop's scaling, for every window."""

import copy
import tkinter as tk
from collections.abc import Callable

from sweeper.game import Subscribers
from sweeper.platforms.aqua import Aqua
from sweeper.platforms.win32 import Win32
from sweeper.platforms.windowing import Key, System
from sweeper.platforms.x11 import X11
from sweeper.skins.palette import Palette, is_dark
from sweeper.skins.sprites import Bitmap
from sweeper.ui.kit.timers import when_destroyed
from sweeper.ui.kit.worker import PhotoImage


def system_of(root: tk.Tk) -> System:
    systems = {"x11": X11, "win32": Win32, "aqua": Aqua}
    return systems[str(root.tk.call("tk", "windowingsystem"))](root.tk.call, tk.TkVersion)


class Theme:
    palette: Palette
    """The current skin sets it before any widget is made."""

    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        self.system = system = system_of(root)
        self.recolour_ttk: Callable[[Palette], object] | None = None
        """`use_ttk` sets this when the first ttk widget is made."""
        self._watchers: Subscribers[Callable[[], object]] = Subscribers()
        self._holders: dict[str, tk.Label] = {}
        self._enlarged: dict[float, Theme] = {1: self}
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont"):
            root.tk.call("font", "configure", name, "-size", system.font_size)
        self.family = str(root.tk.call("font", "configure", "TkDefaultFont", "-family"))
        self._make_fonts(1)
        self.scale = system.scale(root.winfo_fpixels("1i"), self.measure("0" * 10) / 10)
        for window_class in {root.winfo_class(), "Sweeper"}:
            root.bind_class(window_class, "<Map>", lambda event: self._colour_title(event.widget))

    def _make_fonts(self, factor: float) -> None:
        def font(step: int, weight: str = "normal") -> str:
            size = round((self.system.font_size + step) * factor)
            options = ("-family", self.family, "-size", size, "-weight", weight)
            return str(self.root.tk.call("font", "create", *options))

        self.body, self.bold, self.small = font(0), font(0, "bold"), font(-1)
        self.heading, self.large = font(2, "bold"), font(8, "bold")

    def px(self, pixels: float) -> int:
        """Scale a length that is given for 100% scaling."""
        return round(pixels * self.scale)

    def enlarged(self, factor: float) -> "Theme":
        """This theme with its lengths and fonts multiplied, for what grows with its window."""
        if factor not in self._enlarged:
            self._enlarged[factor] = larger = copy.copy(self)
            larger.scale *= factor
            larger._make_fonts(factor)
        return self._enlarged[factor]

    def measure(self, text: str, font: str = "") -> int:
        return int(self.root.tk.call("font", "measure", self._held(font), "-displayof", ".", text))

    def line_height(self, font: str = "") -> int:
        return int(self.root.tk.call("font", "metrics", self._held(font), "-linespace"))

    def _held(self, font: str) -> str:
        """Tk loads a font anew for every question, unless some widget is using it."""
        font = font or self.body
        if font not in self._holders:
            self._holders[font] = tk.Label(self.root, font=font)
        return font

    def set_palette(self, palette: Palette) -> None:
        for theme in self._enlarged.values():
            theme.palette = palette
        self.root.configure(background=palette.window)
        if self.recolour_ttk:
            self.recolour_ttk(palette)
        self._colour_title(self.root)
        self.restyle()

    def _colour_title(self, window: tk.Misc) -> None:
        if window.winfo_ismapped():
            self.system.colour_title_bar(str(window), is_dark(self.palette.window))
        for child in window.children.values():
            if isinstance(child, tk.Toplevel):
                self._colour_title(child)

    def watch(self, widget: tk.Misc, callback: Callable[[], object]) -> None:
        """Call back after every change of skin or language, for as long as the widget lives."""
        when_destroyed(widget, self._watchers.add(callback))

    def restyle(self) -> None:
        self._watchers.tell(lambda callback: callback())

    def key_of(self, event: "tk.Event[tk.Misc]") -> Key:
        return self.system.key(event.keysym, event.keycode, int(event.state))


def ppm(width: int, height: int, rgb: bytes) -> bytes:
    """Tk reads this format fastest. PIL.ImageTk would cost a slow import, and can be missing."""
    return b"P6 %d %d 255\n" % (width, height) + rgb


def photo(master: tk.Misc, bitmap: Bitmap) -> tk.PhotoImage:
    """The caller keeps a reference, since Tk drops the picture with the Python object."""
    return PhotoImage(master=master, data=ppm(*bitmap), format="ppm")
