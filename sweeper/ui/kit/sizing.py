"""Where windows lie and how large they are, also from one run to the next.

One rule holds for all: a window lies whole on its owner's monitor, and asks for no more than
`room`. A window manager may give it any other size, and it lays itself out for that.
"""

import tkinter as tk
from collections.abc import Callable, Mapping

from sweeper.platforms.windowing import Area
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer

Window = tk.Tk | tk.Toplevel

# These lengths are in pixels at 100% scaling.
_TITLE_BAR = 30
MENU_BAR = 32
_TASK_BAR = 48
_SIDE_GAP = 16

# A window manager tells of the new size before it tells of the new state.
_STATE_KNOWN_MS = 100
_MAX_COORDINATE = 100_000


class WhenRestored:
    """Puts off an action that sizes a widget's window for as long as that fills the screen."""

    def __init__(self, theme: Theme, widget: tk.Misc, action: Callable[[], object]) -> None:
        self._theme, self._window, self._action = theme, widget.winfo_toplevel(), action
        self._is_put_off = False
        resized = Timer(widget, self._run_if_restored)
        widget.bind("<Configure>", lambda _event: resized.start(_STATE_KNOWN_MS), add=True)

    def must_wait(self) -> bool:
        """Return whether the window fills the screen, and if so, call the action later."""
        self._is_put_off = maximised(self._theme, self._window)
        return self._is_put_off

    def _run_if_restored(self) -> None:
        if self._is_put_off and not self.must_wait():
            self._action()


def work_area(theme: Theme, x: int, y: int) -> Area:
    """Return the part of the monitor nearest to a point that windows may use."""
    return theme.system.work_area(x, y, theme.px(_TASK_BAR))


def monitor_of(theme: Theme, widget: tk.Misc) -> Area:
    """Return the work area under a widget's window. One that is not shown yet has its owner's."""
    window = widget.winfo_toplevel()
    if window.winfo_ismapped():
        x = window.winfo_rootx() + window.winfo_width() // 2
        return work_area(theme, x, window.winfo_rooty() + window.winfo_height() // 2)
    return monitor_of(theme, window.master) if window.master else work_area(theme, *corner(window))


def room(theme: Theme, widget: tk.Misc) -> tuple[int, int]:
    """Return the largest contents that a widget's window can show on its monitor."""
    area = monitor_of(theme, widget)
    return area.width - theme.px(2 * _SIDE_GAP), area.height - top_height(theme, widget)


def top_height(theme: Theme, widget: tk.Misc) -> int:
    """Return the height of the title bar of a widget's window, with the menu bar if it has one."""
    return theme.px(_TITLE_BAR + MENU_BAR * (widget.winfo_toplevel() is theme.root))


def moved_inside(area: Area, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """Return the corner nearest to `x` and `y` at which a box of this size fits in an area."""
    x, y = min(x, area.left + area.width - width), min(y, area.top + area.height - height)
    return max(x, area.left), max(y, area.top)


def maximised(theme: Theme, window: Window) -> bool:
    full_screen = bool(window.attributes("-fullscreen"))
    return full_screen or theme.system.is_maximised(str(window))


def set_least_size(theme: Theme, window: Window, width: int, height: int) -> None:
    inside = theme.system.tk_draws_menus and window is theme.root
    window.minsize(width, height + theme.px(MENU_BAR) * inside)


def wrap(theme: Theme, window: Window, width: int, height: int) -> None:
    """Let a window close around contents of this size, and centre it where it would not fit."""
    window.geometry("")
    if window.winfo_ismapped():
        area, (x, y) = monitor_of(theme, window), corner(window)
        outer = (width + theme.px(_SIDE_GAP), height + top_height(theme, window))
        inside, middle = moved_inside(area, x, y, *outer), _centred(area, width, outer[1])
        if inside != (x, y):
            x, y = x if inside[0] == x else middle[0], y if inside[1] == y else middle[1]
            window.geometry(f"+{x}+{y}")


def corner(window: Window) -> tuple[int, int]:
    """Return the top left of the window's frame, as `geometry` takes it."""
    left, top = map(int, window.geometry().split("+")[-2:])
    return left, top


def _centred(area: Area, width: int, height: int) -> tuple[int, int]:
    """Return the corner that puts a box of this size in the middle of an area."""
    spare = (area.width - width, area.height - height)
    return area.left + max(spare[0] // 2, 0), area.top + max(spare[1] // 2, 0)


class Placement:
    """Remembers the place and the size of the main window."""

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
            if isinstance(value, int) and abs(value) < _MAX_COORDINATE
        }
        self._sized_for = stored.get("sized_for")
        # The contents measure themselves by the monitor, so that is chosen before they are made.
        x, y = root.winfo_pointerxy()
        if "x" in self._numbers and "y" in self._numbers:
            # The very corner of a frame may lie on the neighbouring monitor.
            x, y = (self._numbers[axis] + theme.px(_TITLE_BAR) for axis in "xy")
        self._area = work_area(theme, x, y)
        root.geometry(f"+{self._area.left}+{self._area.top}")
        settled = Timer(root, self.note)

        def changed(event: "tk.Event[tk.Misc]") -> None:
            if event.widget is root:
                settled.start(_STATE_KNOWN_MS)

        root.bind("<Configure>", changed, add=True)

    def restore(self, usual: tuple[int, int]) -> None:
        root, numbers, theme, area = self._root, self._numbers, self._theme, self._area
        title = top_height(theme, root)
        width, height = usual
        if chosen := self._chosen_size():
            width, height = min(chosen[0], area.width), min(chosen[1], area.height - title)
            root.geometry(f"{width}x{height}")
        middle = _centred(area, width, height + title)
        stored = numbers.get("x", middle[0]), numbers.get("y", middle[1])
        x, y = moved_inside(area, *stored, width, height + title)
        # A board that is wider than the last one is centred, as it is when the level changes.
        if x < stored[0] and self._contents() != self._sized_for:
            x = middle[0]
        root.geometry(f"+{x}+{y}")
        if numbers.get("maximised"):
            theme.system.maximise(str(root))

    def keep_size(self) -> None:
        """Go back to the player's size after new widgets, which may show the same board."""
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
