"""The main window's size, place and maximised state, from one run to the next."""

import tkinter as tk
from collections.abc import Mapping

from sweeper.ui.kit import sizing
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer

# A window manager tells of a new size before it tells that the window is maximised.
_SETTLE_MS = 200
_FARTHEST = 100_000


class Placement:
    def __init__(self, theme: Theme, stored: Mapping[str, object]) -> None:
        self._theme = theme
        self._root = root = theme.root
        self._numbers = {
            key: value
            for key, value in stored.items()
            if isinstance(value, int) and abs(value) < _FARTHEST
        }
        self._sized_for = stored.get("sized_for")
        settled = Timer(root, self._note)

        def changed(event: "tk.Event[tk.Misc]") -> None:
            if event.widget is root:
                settled.start(_SETTLE_MS)

        root.bind("<Configure>", changed, add=True)

    def restore(self, contents: str, usual: tuple[int, int]) -> None:
        """A size that the player chose holds only for the `contents` that it was chosen for."""
        root, numbers, theme = self._root, self._numbers, self._theme
        area = sizing.work_area(theme, numbers.get("x", 0), numbers.get("y", 0))
        most_x, most_y = area.width, area.height - theme.px(sizing.TITLE_AND_MENU)
        width, height = usual
        if contents == self._sized_for and numbers.get("width", 0) > 0 < numbers.get("height", 0):
            width, height = min(numbers["width"], most_x), min(numbers["height"], most_y)
            root.geometry(f"{width}x{height}")
        x, y = sizing.centred(theme, area, width, height)
        x = max(min(numbers.get("x", x), area.left + most_x - width), area.left)
        y = max(min(numbers.get("y", y), area.top + most_y - height), area.top)
        root.geometry(f"+{x}+{y}")
        if numbers.get("maximised"):
            theme.system.maximise(root.tk.call, str(root))

    def to_store(self, contents: str) -> dict[str, object]:
        self._note()
        return {**self._numbers, "sized_for": contents}

    def _note(self) -> None:
        root = self._root
        if root.state() not in ("normal", "zoomed") or root.attributes("-fullscreen"):
            return
        if sizing.maximised(self._theme, root):
            self._numbers["maximised"] = True
            return
        x, y = sizing.corner(root)
        self._numbers = {"x": x, "y": y}
        width, height = root.winfo_width(), root.winfo_height()
        if (width, height) != (root.winfo_reqwidth(), root.winfo_reqheight()):
            self._numbers |= {"width": width, "height": height}


def toggle_full_screen(root: tk.Tk) -> None:
    root.attributes("-fullscreen", not root.attributes("-fullscreen"))
