"""What the desktop expects of every window of a program: its icon, title bar and input method."""

import tkinter as tk
from collections.abc import Sequence

from sweeper.platforms.windowing import Application
from sweeper.skins.palette import is_dark
from sweeper.skins.sprites import Bitmap
from sweeper.ui.kit.theme import Theme, photo

_TEXT_FIELDS = ("Entry", "TEntry", "Text")


class Desktop:
    def __init__(self, theme: Theme, application: Application) -> None:
        self._theme = theme
        self._root = root = theme.root
        self._icons: list[tk.PhotoImage] = []
        for name, action in theme.system.hooks(application).items():
            root.createcommand(name, action)
        for window_class in {root.winfo_class(), "Sweeper"}:
            root.bind_class(window_class, "<Map>", lambda event: self._colour(str(event.widget)))
        theme.watch(root, lambda: self._colour_all(root))
        root.bind_all("<FocusIn>", self._focused, add=True)

    def set_icon(self, sizes: Sequence[Bitmap]) -> None:
        """The largest comes first, since macOS takes only that one."""
        self._icons = [photo(self._root, bitmap) for bitmap in sizes]
        # On Windows the default does not reach a window that is on the screen already.
        for default in (True, False):
            self._root.iconphoto(default, *self._icons)

    def _colour(self, window: str) -> None:
        dark = is_dark(self._theme.palette.window)
        self._theme.system.colour_title_bar(self._root.tk.call, window, dark)

    def _colour_all(self, window: tk.Misc) -> None:
        if window.winfo_ismapped():
            self._colour(str(window))
        for child in window.children.values():
            if isinstance(child, tk.Toplevel):
                self._colour_all(child)

    def _focused(self, _event: object) -> None:
        call = self._root.tk.call
        if focus := str(call("focus")):
            window = str(call("winfo", "toplevel", focus))
            takes_text = str(call("winfo", "class", focus)) in _TEXT_FIELDS
            self._theme.system.allow_input_method(call, window, takes_text)
