"""Tk on macOS."""

# On Windows, mypy knows nothing of os.uname.
# mypy: disable-error-code="attr-defined"

import ctypes
import os
from collections.abc import Callable, Iterator
from ctypes import byref, c_uint32, c_ulong, c_void_p

from sweeper.platforms.windowing import MOD1, NOTCH_PIXELS, Area, Button, Call, MouseEvent, System

_KEYS = {
    **dict(enumerate("asdfhgzxcv")),
    **dict(enumerate("bqweryt123465", 11)),
    **dict(zip((25, 26, 28, 29, 31, 32, 34, 35, 37, 38, 40, 45, 46), "9780ouipljknm", strict=True)),
}
_APPLICATION_COMMANDS = {
    "quit": "::tk::mac::Quit",
    "about": "tkAboutDialog",
    "preferences": "::tk::mac::ShowPreferences",
    "reopen": "::tk::mac::ReopenApplication",
}
_BUTTON_MASKS = 0x700
_DARWIN_OF_MACOS_14 = 23
_CARBON = "/System/Library/Frameworks/Carbon.framework/Carbon"
_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_KEY_ACTION_DISPLAY, _NO_DEAD_KEYS = 3, 1
_MAX_MONITORS = 16


class _Rectangle(ctypes.Structure):
    _fields_ = tuple((side, ctypes.c_double) for side in Area._fields)


class Aqua(System):
    american_keys = _KEYS
    touchpad_notch = NOTCH_PIXELS  # The unit is a pixel here.
    command_mask = MOD1
    command_label = "Cmd"
    alt_mask = 0x10
    reports_release_with_command = False
    own_shortcuts = ("Mod+q", "Mod+comma")
    shares_menu_bar = True
    application_commands = _APPLICATION_COMMANDS

    def __init__(self, call: Call, tk_version: float) -> None:
        super().__init__(call, tk_version)
        # The system's text is 13 points high. Tk 9 multiplies every size by 4/3 on macOS.
        self.font_size = 10 if self.is_tk_9 else 13
        self.wheel_notch = 120 if self.is_tk_9 else 4
        if not self.is_tk_9:
            self.buttons = {1: "left", 2: "right", 3: "middle"}

    def mouse_filter(self) -> Callable[[list[MouseEvent]], list[MouseEvent]]:
        return _ChordFilter().read

    def key_place(self, keycode: int) -> int:
        # The lower bytes hold the character.
        return keycode >> 24 & 0xFF

    def _sign_in_place_of(self, letter: str) -> str:
        carbon = ctypes.CDLL(_CARBON)
        copy_source = carbon.TISCopyCurrentASCIICapableKeyboardLayoutInputSource
        for function in (copy_source, carbon.TISGetInputSourceProperty, carbon.CFDataGetBytePtr):
            function.restype = c_void_p
        if not (source := c_void_p(copy_source())):
            return ""
        wanted = c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
        dead_keys, length, sign = c_uint32(), c_ulong(), ctypes.c_uint16()
        if data := c_void_p(carbon.TISGetInputSourceProperty(source, wanted)):
            layout = c_void_p(carbon.CFDataGetBytePtr(data))
            place = next(code for code, name in _KEYS.items() if name == letter)
            key = (place, _KEY_ACTION_DISPLAY, 0, carbon.LMGetKbdType() & 0xFF, _NO_DEAD_KEYS)
            answer = (byref(dead_keys), c_ulong(1), byref(length), byref(sign))
            carbon.UCKeyTranslate(layout, *key, *answer)
        carbon.CFRelease(source)
        return chr(sign.value)

    def _monitors(self) -> list[Area]:
        graphics = ctypes.CDLL(_CORE_GRAPHICS)
        displays, count = (c_uint32 * _MAX_MONITORS)(), c_uint32()
        graphics.CGGetActiveDisplayList(_MAX_MONITORS, displays, byref(count))
        graphics.CGDisplayBounds.restype = _Rectangle
        # Like Tk, Core Graphics counts from the top left corner of the main monitor.
        bounds = (graphics.CGDisplayBounds(c_uint32(each)) for each in displays[: count.value])
        return [Area(*(int(getattr(box, side)) for side in Area._fields)) for box in bounds]

    def accelerator(self, shortcut: str) -> str:
        # Tk turns the text into the system's symbols, and knows this key by its full name only.
        return self.label(shortcut).replace("Esc", "Escape")

    def make_tooltip(self, window: str) -> None:
        super().make_tooltip(window)
        style = ("::tk::unsupported::MacWindowStyle", "style", window, "help", "noActivates")
        self._call("catch", style)

    def loses_clicks(self, patch_level: str) -> bool:
        series, _dot, patch = patch_level.rpartition(".")
        if series != "8.6" or int(patch) >= 13:
            return False
        return int(os.uname().release.partition(".")[0]) >= _DARWIN_OF_MACOS_14


class _ChordFilter:
    """Works out which buttons the player holds.

    Tk takes each mouse event of macOS to mean that only that event's button is down, and reports
    the difference from before (tkMacOSXMouseEvent.c, tkPointer.c). So with two buttons in use:

    - The second press comes together with a false release of the first button.
    - The first real release looks like that of all buttons, and the second never comes.
    - Moving with a button down that Tk has written off comes as a press, in place of a move.
    """

    def __init__(self) -> None:
        self._held: set[Button | None] = set()
        self._maybe_held: set[Button | None] = set()
        """These buttons made a chord that has ended. One of them may still be down."""
        self._dragging: Button | None = None
        """A later move has shown that this button of that chord is still down."""
        self._place = (0, 0)

    def read(self, events: list[MouseEvent]) -> list[MouseEvent]:
        """`events` are those that arrived with no idle time between them."""
        return [event for group in _by_cause(events) for event in self._read_group(group)]

    def _read_group(self, group: list[MouseEvent]) -> list[MouseEvent]:
        last = group[-1]
        moved, self._place = self._place != (last.x, last.y), (last.x, last.y)
        move = [last._replace(kind="move", button=None)] if moved else []
        buttons_before = (last.state & _BUTTON_MASKS).bit_count()
        if last.kind == "move":
            if not buttons_before:
                self._maybe_held, self._dragging = set(), None
            return group
        if press := next((event for event in group if event.kind == "press"), None):
            if moved and press.button in self._held:
                return move
            if moved and press.button in self._maybe_held:
                self._dragging = press.button
                return move
            return [self._press(press)]
        if buttons_before > 1:
            # Tk knows that another button is down. If that was just dragged, this one is too.
            if moved:
                return move
            self._held.discard(last.button)
            return [last]
        held, self._held, self._dragging = self._held, set(), None
        self._maybe_held = held if len(held) > 1 else set()
        return [last._replace(button=button) for button in sorted(held, key=str)]

    def _press(self, event: MouseEvent) -> MouseEvent:
        buttons = {event.button, self._dragging}
        self._maybe_held, self._dragging = set(), None
        if buttons == {"left", "right"}:
            self._held = buttons
            return event._replace(kind="press both")
        self._held.add(event.button)
        return event


def _by_cause(events: list[MouseEvent]) -> Iterator[list[MouseEvent]]:
    """One event of macOS gives a move, or else changes in one place, the left button's first."""
    group: list[MouseEvent] = []
    for event in events:
        if group and not (
            event.button not in (None, "left", *(earlier.button for earlier in group))
            and group[-1].button
            and (event.x, event.y) == (group[-1].x, group[-1].y)
            and "release" in (group[-1].kind, event.kind)
        ):
            yield group
            group = []
        group.append(event)
    if group:
        yield group
