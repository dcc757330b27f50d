"""Keeping a window large enough for what it holds, and on the screen."""

import tkinter as tk
from collections.abc import Callable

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
