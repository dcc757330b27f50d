"""The keys and the focus of the main window."""

import tkinter as tk
from collections.abc import Callable

from sweeper.ui.kit.system import Key, KeyRepeats
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer


class Keyboard:
    def __init__(
        self,
        theme: Theme,
        pressed: Callable[[Key], bool],
        released: Callable[[Key], object],
        focus_lost: Callable[[], object],
    ) -> None:
        """`pressed` returns whether it used the key."""
        self._theme = theme
        self._pressed, self._released, self._focus_lost = pressed, released, focus_lost
        self._repeats = KeyRepeats()
        focus_check = Timer(theme.root, self._check_focus)
        theme.root.bind("<KeyPress>", self._key_pressed)
        theme.root.bind("<KeyRelease>", self._key_released)
        theme.root.bind("<FocusOut>", lambda _event: focus_check.when_idle())

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> str | None:
        if _in_menu(event.widget):
            return None
        key = self._theme.key_of(event)
        key = key._replace(repeat=self._repeats.press(key.name, event.time))
        if key.command and self._theme.system.windowing == "aqua":
            # macOS never reports the release of a key that went down with Cmd.
            self._repeats.clear()
        return "break" if self._pressed(key) else None

    def _key_released(self, event: "tk.Event[tk.Misc]") -> None:
        key = self._theme.key_of(event)
        self._repeats.release(key.name, event.time)
        self._released(key)

    def _check_focus(self) -> None:
        call = self._theme.root.tk.call
        focus = str(call("focus"))
        if not focus or _in_menu(focus) or str(call("winfo", "toplevel", focus)) != ".":
            self._repeats.clear()
            self._focus_lost()


def _in_menu(widget: object) -> bool:
    """On X11 the menu bar is a copy inside the main window, which therefore gets its events."""
    return "#" in str(widget)
