"""Where windows lie and how large they are, also from one run to the next."""

import tkinter as tk
from collections.abc import Callable, Mapping

from sweeper.platforms.windowing import Area
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer

Window = tk.Tk | tk.Toplevel

# At 100% scaling.
TITLE_AND_MENU = 62
MENU_BAR = 32
_TASK_BAR = 48
_EDGE = 16
"""The gap that a window keeps from the sides of the screen."""

# A window manager tells of the new size before it tells of the new state.
_STATE_KNOWN_MS = 100
_FARTHEST = 100_000


class WhenRestored:
    """Puts off an action that sizes a widget's window for as long as that fills the screen."""

    def __init__(self, theme: Theme, widget: tk.Misc, action: Callable[[], object]) -> None:
        self._theme, self._window, self._action = theme, widget.winfo_toplevel(), action
        self._waiting = False
        resized = Timer(widget, self._run_if_restored)
        widget.bind("<Configure>", lambda _event: resized.start(_STATE_KNOWN_MS), add=True)

    def must_wait(self) -> bool:
        """If so, the action is called once the window has been restored."""
        self._waiting = maximised(self._theme, self._window)
        return self._waiting

    def _run_if_restored(self) -> None:
        if self._waiting and not self.must_wait():
            self._action()


def work_area(theme: Theme, x: int, y: int) -> Area:
    """The part of the screen near a point that windows may use."""
    root = theme.root
    height = root.winfo_screenheight() - theme.px(_TASK_BAR)
    return theme.system.work_area(x, y) or Area(0, 0, root.winfo_screenwidth(), height)


def room(theme: Theme, widget: tk.Misc) -> tuple[int, int]:
    """The largest contents that a widget's window can show on its screen."""
    area = work_area(theme, widget.winfo_rootx(), widget.winfo_rooty())
    return area.width - theme.px(2 * _EDGE), area.height - theme.px(TITLE_AND_MENU)


def maximised(theme: Theme, window: Window) -> bool:
    full_screen = bool(window.attributes("-fullscreen"))
    return full_screen or theme.system.is_maximised(window.tk.call, str(window))


def set_least_size(theme: Theme, window: Window, width: int, height: int) -> None:
    inside = theme.system.menu_bar_inside and window is theme.root
    window.minsize(width, height + theme.px(MENU_BAR) * inside)


def wrap(theme: Theme, window: Window, width: int, height: int) -> None:
    """Let a window close around contents of this size, and centre it where it would not fit."""
    window.geometry("")
    x, y = corner(window)
    area = work_area(theme, x, y)
    right, bottom = area.left + area.width, area.top + area.height
    # On macOS, a window on a second monitor lies outside the only area that Tk knows.
    if window.winfo_ismapped() and area.left - width < x < right and y < bottom:
        middle = centred(theme, area, width, height)
        too_wide = x + width + theme.px(_EDGE) > right
        too_tall = y + height + theme.px(TITLE_AND_MENU) > bottom
        if too_wide or too_tall:
            window.geometry(f"+{middle[0] if too_wide else x}+{middle[1] if too_tall else y}")


def corner(window: Window) -> tuple[int, int]:
    """The top left of the window's frame, as `geometry` takes it."""
    left, top = map(int, window.geometry().split("+")[-2:])
    return left, top


def centred(theme: Theme, area: Area, width: int, height: int) -> tuple[int, int]:
    """The corner that puts contents of this size in the middle of an area."""
    spare = (area.width - width, area.height - height - theme.px(TITLE_AND_MENU))
    return area.left + max(spare[0] // 2, 0), area.top + max(spare[1] // 2, 0)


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
                settled.start(_STATE_KNOWN_MS)

        root.bind("<Configure>", changed, add=True)

    def restore(self, usual: tuple[int, int]) -> None:
        root, numbers, theme = self._root, self._numbers, self._theme
        area = work_area(theme, numbers.get("x", 0), numbers.get("y", 0))
        most_x, most_y = area.width, area.height - theme.px(TITLE_AND_MENU)
        width, height = usual
        same_contents = self._contents() == self._sized_for
        if chosen := self._chosen_size():
            width, height = min(chosen[0], most_x), min(chosen[1], most_y)
            root.geometry(f"{width}x{height}")
        x, y = centred(theme, area, width, height)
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
        if (chosen := self._chosen_size()) and not maximised(self._theme, self._root):
            self._root.geometry("{}x{}".format(*chosen))

    def to_store(self) -> dict[str, object]:
        self.note()
        return {**self._numbers, "sized_for": self._sized_for}

    def note(self) -> None:
        root = self._root
        if not root.winfo_ismapped() or root.attributes("-fullscreen"):
            return
        if maximised(self._theme, root):
            self._numbers["maximised"] = True
            return
        x, y = corner(root)
        self._numbers, self._sized_for = {"x": x, "y": y}, self._contents()
        width, height = root.winfo_width(), root.winfo_height()
        if (width, height) != (root.winfo_reqwidth(), root.winfo_reqheight()):
            self._numbers |= {"width": width, "height": height}

    def _chosen_size(self) -> tuple[int, int] | None:
        size = self._numbers.get("width", 0), self._numbers.get("height", 0)
        return size if min(size) > 0 and self._contents() == self._sized_for else None


def toggle_full_screen(root: tk.Tk) -> None:
    root.attributes("-fullscreen", not root.attributes("-fullscreen"))
