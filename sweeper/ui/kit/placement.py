"""The main window's size, place and maximised state, from one run to the next."""

import tkinter as tk
from collections.abc import Callable, Mapping

from sweeper.ui.kit import sizing
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer

# A window manager tells of a new size before it tells that the window is maximised.
_SETTLE_MS = 200
_FARTHEST = 100_000


class Placement:
    def __init__(
        self, theme: Theme, stored: Mapping[str, object], contents: Callable[[], str]
    ) -> None:
        """A size that the player chose holds only for the `contents` that it was chosen for."""
        self._theme = theme
        self._contents = contents
        self._root = root = theme.root
        self._numbers = {
            key: value
            for key, value in stored.items()
            if isinstance(value, int) and abs(value) < _FARTHEST
        }
        self._sized_for = stored.get("sized_for")
        settled = Timer(root, self.note)

        def changed(event: "tk.Event[tk.Misc]") -> None:
            if event.widget is root:
                settled.start(_SETTLE_MS)

        root.bind("<Configure>", changed, add=True)

    def restore(self, usual: tuple[int, int]) -> None:
        root, numbers, theme = self._root, self._numbers, self._theme
        area = sizing.work_area(theme, numbers.get("x", 0), numbers.get("y", 0))
        most_x, most_y = area.width, area.height - theme.px(sizing.TITLE_AND_MENU)
        width, height = usual
        same_contents = self._contents() == self._sized_for
        if chosen := self._chosen_size():
            width, height = min(chosen[0], most_x), min(chosen[1], most_y)
            root.geometry(f"{width}x{height}")
        x, y = sizing.centred(theme, area, width, height)
        farthest_x = area.left + most_x - width
        # A board wider than the last one is centred, as it is when the level changes.
        if same_contents or numbers.get("x", x) < farthest_x:
            x = max(min(numbers.get("x", x), farthest_x), area.left)
        y = max(min(numbers.get("y", y), area.top + most_y - height), area.top)
        root.geometry(f"+{x}+{y}")
        if numbers.get("maximised"):
            theme.system.maximise(root.tk.call, str(root))

    def keep_size(self) -> None:
        """New widgets make the window close around them, though they may show the same board."""
        if (chosen := self._chosen_size()) and not sizing.maximised(self._theme, self._root):
            self._root.geometry("{}x{}".format(*chosen))

    def to_store(self) -> dict[str, object]:
        self.note()
        return {**self._numbers, "sized_for": self._sized_for}

    def note(self) -> None:
        root = self._root
        if not root.winfo_ismapped() or root.attributes("-fullscreen"):
            return
        if sizing.maximised(self._theme, root):
            self._numbers["maximised"] = True
            return
        x, y = sizing.corner(root)
        self._numbers, self._sized_for = {"x": x, "y": y}, self._contents()
        width, height = root.winfo_width(), root.winfo_height()
        if (width, height) != (root.winfo_reqwidth(), root.winfo_reqheight()):
            self._numbers |= {"width": width, "height": height}

    def _chosen_size(self) -> tuple[int, int] | None:
        size = self._numbers.get("width", 0), self._numbers.get("height", 0)
        return size if min(size) > 0 and self._contents() == self._sized_for else None


def toggle_full_screen(root: tk.Tk) -> None:
    root.attributes("-fullscreen", not root.attributes("-fullscreen"))
