"""Keeping a window large enough for what it holds, and on the screen."""

import tkinter as tk

from sweeper.ui.kit.theme import Theme

Window = tk.Tk | tk.Toplevel

# At 100% scaling.
WINDOW_FRAME = 110
"""Title bar, menu bar and task bar."""
_MENU_BAR = 32
_EDGE = 16
"""The gap that a window keeps from the sides of the screen."""


def room(theme: Theme, widget: tk.Misc) -> tuple[int, int]:
    """The largest contents that a window can show on this screen."""
    width, height = widget.winfo_screenwidth(), widget.winfo_screenheight()
    return width - theme.px(2 * _EDGE), height - theme.px(WINDOW_FRAME)


def maximised(theme: Theme, window: Window) -> bool:
    on_x11 = theme.system.windowing == "x11"
    zoomed = window.attributes("-zoomed") if on_x11 else window.state() == "zoomed"
    return bool(zoomed or window.attributes("-fullscreen"))


def maximise(theme: Theme, window: Window) -> None:
    if theme.system.windowing == "x11":
        window.attributes("-zoomed", True)
    else:
        window.state("zoomed")


def set_least_size(theme: Theme, window: Window, width: int, height: int) -> None:
    # On X11 the menu bar lies inside the window, and counts towards this size.
    inside = theme.system.windowing == "x11" and window is theme.root
    window.minsize(width, height + theme.px(_MENU_BAR) * inside)


def wrap(theme: Theme, window: Window, width: int, height: int) -> None:
    """Let a window close around contents of this size, and centre it where it would not fit."""
    window.geometry("")
    x, y = window.winfo_rootx(), window.winfo_rooty()
    # On a second monitor the window lies outside what Tk calls the screen.
    on_screen = 0 <= x < window.winfo_screenwidth() and 0 <= y < window.winfo_screenheight()
    if window.winfo_ismapped() and on_screen:
        left, top = corner(window)
        room_x, room_y = room(theme, window)
        middle = centred(theme, window, width, height)
        too_wide = left + width > room_x + theme.px(_EDGE)
        too_tall = top + height > room_y
        if too_wide or too_tall:
            window.geometry(f"+{middle[0] if too_wide else left}+{middle[1] if too_tall else top}")


def corner(window: Window) -> tuple[int, int]:
    """The top left of the window's frame, as `geometry` takes it."""
    left, top = map(int, window.geometry().split("+")[-2:])
    return left, top


def centred(theme: Theme, window: Window, width: int, height: int) -> tuple[int, int]:
    """The corner that puts contents of this size in the middle of the screen, or a little above."""
    left = (window.winfo_screenwidth() - width) // 2
    return max(left, 0), max((room(theme, window)[1] - height) // 3, 0)
