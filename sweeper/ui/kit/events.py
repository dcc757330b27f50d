"""The keys, the focus, the mouse and its wheel, reported in the same way on every system."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import Literal

from sweeper.platforms.windowing import NOTCH_PIXELS, Key, MouseEvent, System
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer

# A second window uses these for its own text fields and its own view.
_LOCAL_SHORTCUTS = ("Mod+z", "Mod+c", "Mod+v", "Mod+plus", "Mod+minus", "Mod+0")
# A held key repeats sooner than this. After a longer wait its release must have been lost, as
# happens on Windows while the window changes to full screen.
_LONGEST_REPEAT_MS = 1100
_TEXT_FIELDS = ("Entry", "TEntry", "Text")


class Keyboard:
    """The keys and the focus of the main window."""

    def __init__(
        self,
        theme: Theme,
        pressed: Callable[[Key], bool],
        released: Callable[[str], object],
        focus_lost: Callable[[], object],
    ) -> None:
        """`pressed` returns whether it used the key. `released` gets the key's name."""
        self._theme = theme
        self._pressed, self._released, self._focus_lost = pressed, released, focus_lost
        self._repeats = KeyRepeats()
        self._names: dict[int, str] = {}
        """Each key that is down has its name here, by its place."""
        focus_check = Timer(theme.root, self._check_focus)
        theme.root.bind("<KeyPress>", self._key_pressed)
        theme.root.bind("<KeyRelease>", self._key_released)
        theme.root.bind("<FocusOut>", lambda _event: focus_check.when_idle())
        theme.root.bind_all("<FocusIn>", self._switch_input_method, add=True)
        if theme.system.shares_menu_bar:
            theme.root.bind_all("<KeyPress>", self._pressed_in_any_window, add=True)

    def lose_focus(self) -> None:
        """The keys go elsewhere now, and the releases of those that are down will not come."""
        self._repeats.clear()
        self._focus_lost()

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> str | None:
        system, key = self._theme.system, self._theme.key_of(event)
        if _in_menu(event.widget) or key.shortcut in system.own_shortcuts:
            return None
        place = system.key_place(event.keycode)
        # A modifier can give a held key another name, and the old one would never come up.
        if self._names.get(place, key.name) != key.name:
            self._released(self._names[place])
        self._names[place] = key.name
        key = key._replace(repeat=self._repeats.press(key.name, event.time))
        if key.command and not system.reports_release_with_command:
            self._repeats.clear()
        return "break" if self._pressed(key) else None

    def _key_released(self, event: "tk.Event[tk.Misc]") -> None:
        # On X11 a key of the keypad goes down as `KP_4` and comes up as `KP_Left`.
        place = self._theme.system.key_place(event.keycode)
        name = self._names.pop(place, self._theme.key_of(event).name)
        self._repeats.release(name, event.time)
        self._released(name)

    def _pressed_in_any_window(self, event: "tk.Event[tk.Misc]") -> None:
        """Where one menu bar serves all windows, its shortcuts work in all of them."""
        key, call = self._theme.key_of(event), self._theme.root.tk.call
        if not key.command or not int(call("winfo", "exists", event.widget)):
            return
        window = str(call("winfo", "toplevel", event.widget))
        modal = bool(call("grab", "current"))
        taken = key.shortcut in (*_LOCAL_SHORTCUTS, *self._theme.system.own_shortcuts)
        if key.shortcut == "Mod+w":
            call("eval", call("wm", "protocol", window, "WM_DELETE_WINDOW") or ("destroy", window))
        elif key.shortcut == "Mod+m" and not modal:
            # A window that belongs to another goes to the Dock only with its owner.
            call("wm", "iconify", call("wm", "transient", window) or window)
        elif window != "." and not (modal or taken):
            self._pressed(key)

    def _switch_input_method(self, _event: object) -> None:
        call = self._theme.root.tk.call
        if focus := str(call("focus")):
            window = str(call("winfo", "toplevel", focus))
            takes_text = str(call("winfo", "class", focus)) in _TEXT_FIELDS
            self._theme.system.allow_input_method(window, takes_text)

    def _check_focus(self) -> None:
        call = self._theme.root.tk.call
        focus = str(call("focus"))
        if not focus or _in_menu(focus) or str(call("winfo", "toplevel", focus)) != ".":
            self.lose_focus()


class KeyRepeats:
    """Tells a held key from a new press.

    Windows and macOS repeat the press alone. X11 sends a release and a press with the same time.
    """

    def __init__(self) -> None:
        self._down: dict[str, int] = {}
        """Each key that is down has the time of its last report here."""
        self._released: tuple[str, int] | None = None

    def press(self, name: str, time: int) -> bool:
        """Return whether this press is a repeat. Events that a program made up have time 0."""
        held = name in self._down and time - self._down[name] <= _LONGEST_REPEAT_MS
        self._down[name] = time
        return time != 0 and (held or self._released == (name, time))

    def release(self, name: str, time: int) -> None:
        self._down.pop(name, None)
        self._released = (name, time)

    def clear(self) -> None:
        self._down.clear()


def _in_menu(widget: object) -> bool:
    """On X11 the menu bar is a copy inside the main window, which therefore gets its events."""
    return "#" in str(widget)


class Mouse:
    def __init__(
        self, widget: tk.Misc, system: System, handle: Callable[[MouseEvent], object]
    ) -> None:
        self._system = system
        self._handle = handle
        self._filter = system.mouse_filter()
        self._group: list[MouseEvent] = []
        self._idle = Timer(widget, self._pass_on)
        # Tk would swallow fast clicks if Double-Button were bound.
        widget.bind("<ButtonPress>", partial(self._arrived, "press"))
        widget.bind("<ButtonRelease>", partial(self._arrived, "release"))
        widget.bind("<Motion>", partial(self._arrived, "move"))

    def forget_buttons(self) -> None:
        """Call when the releases of the buttons that are down may never come."""
        self._filter = self._system.mouse_filter()

    def _arrived(self, kind: Literal["move", "press", "release"], raw: "tk.Event[tk.Misc]") -> None:
        button = None if kind == "move" else self._system.buttons.get(raw.num)
        if button is None and kind != "move":
            return
        event = MouseEvent(kind, button, raw.x, raw.y, int(raw.state))
        if self._filter:
            self._group.append(event)
            self._idle.when_idle()
        else:
            self._handle(event)

    def _pass_on(self) -> None:
        events, self._group = self._group, []
        for event in self._filter(events) if self._filter else events:
            self._handle(event)


def on_wheel(
    theme: Theme, widget: tk.Misc, scroll: Callable[[float, float, "tk.Event[tk.Misc]"], object]
) -> None:
    """Call `scroll` with pixels rightward and downward, for wheel and touchpad alike."""
    system, notch = theme.system, theme.px(NOTCH_PIXELS)

    def turned(notches: tuple[float, float], event: "tk.Event[tk.Misc]") -> None:
        scroll(notches[0] * notch, notches[1] * notch, event)

    for name in system.wheel_events():
        widget.bind(name, lambda e: turned(system.wheel(e.num, e.delta, int(e.state)), e), add=True)
    if system.has_touchpad_events:
        widget.bind("<TouchpadScroll>", lambda e: turned(system.touchpad(e.delta), e), add=True)
