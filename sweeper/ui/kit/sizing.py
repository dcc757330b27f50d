"""Keeping a window large enough for what it holds, and on the screen."""

import tkinter as tk

from sweeper.ui.kit.theme import Theme

Window = tk.Tk | tk.Toplevel

# At 100% scaling.
WINDOW_FRAME = 110
"""Title bar, menu bar and task bar."""
_MENU_BAR = 32


def maximised(theme: Theme, window: Window) -> bool:
    on_x11 = theme.system.windowing == "x11"
    zoomed = window.attributes("-zoomed") if on_x11 else window.state() == "zoomed"
    return bool(zoomed or window.attributes("-fullscreen"))


def set_least_size(theme: Theme, window: Window, width: int, height: int) -> None:
    # On X11 the menu bar lies inside the window, and counts towards this size.
    inside = theme.system.windowing == "x11" and window is theme.root
    window.minsize(width, height + theme.px(_MENU_BAR) * inside)


def wrap(theme: Theme, window: Window, width: int, height: int) -> None:
    """Let a window close around contents of this size, and move it if that would cross an edge."""
    window.geometry("")
    x, y = window.winfo_rootx(), window.winfo_rooty()
    screen_width, screen_height = window.winfo_screenwidth(), window.winfo_screenheight()
    if window.winfo_ismapped() and 0 <= x < screen_width and 0 <= y < screen_height:
        over_x = x + width - screen_width
        over_y = y + height + theme.px(WINDOW_FRAME) // 2 - screen_height
        if over_x > 0 or over_y > 0:
            left, top = map(int, window.geometry().split("+")[1:])
            window.geometry(f"+{max(left - max(over_x, 0), 0)}+{max(top - max(over_y, 0), 0)}")
