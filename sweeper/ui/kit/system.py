"""Every difference between Windows, macOS and X11, and between Tk 8.6 and Tk 9, as plain logic."""

import os
import sys
from pathlib import Path
from typing import Literal, NamedTuple

_SHIFT, _CONTROL, _MOD1, _WINDOWS_ALT = 0x1, 0x4, 0x8, 0x20000

# The letters by key position, for layouts in which those keys write another script.
_X11_LETTERS = {
    **dict(enumerate("qwertyuiop", 24)),
    **dict(enumerate("asdfghjkl", 38)),
    **dict(enumerate("zxcvbnm", 52)),
}
_MAC_LETTERS = {
    **dict(enumerate("asdfhgzxcv")),
    **dict(enumerate("bqweryt", 11)),
    **dict(zip((31, 32, 34, 35, 37, 38, 40, 45, 46), "ouipljknm", strict=True)),
}
# The digit row likewise, which on a French keyboard writes digits only with Shift.
_DIGITS = {
    "x11": dict(enumerate("1234567890", 10)),
    "win32": dict(enumerate("0123456789", 48)),
    "aqua": {18: "1", 19: "2", 20: "3", 21: "4", 29: "0"},
}
_SAME_KEY: dict[str, str] = {
    "KP_Enter": "Return",
    "KP_Add": "plus",
    "equal": "plus",
    "=": "plus",
    "+": "plus",
    "KP_Subtract": "minus",
    "-": "minus",
    " ": "space",
    ",": "comma",
    "comma": "comma",
    **{f"KP_{name}": name for name in (*"0123456789", "Left", "Right", "Up", "Down")},
}
_KEY_LABELS = {
    "plus": "+",
    "minus": "-",
    "comma": ",",
    "Escape": "Esc",
    "space": "Space",
    "Return": "Enter",
}


class Key(NamedTuple):
    name: str
    """A lower-case letter, a digit, or Tk's name for the key, such as `Left` or `F2`."""
    command: bool = False
    """Ctrl is held, or Cmd on macOS."""
    shift: bool = False
    alt: bool = False
    repeat: bool = False
    """The system repeats a key that is being held."""

    @property
    def shortcut(self) -> str:
        """The key as menus spell it: `F2`, `Mod+n`."""
        return "Alt+" * self.alt + "Mod+" * self.command + self.name


class System(NamedTuple):
    windowing: str
    """What `tk windowingsystem` says: `x11`, `win32` or `aqua`."""
    tk_version: float

    @property
    def has_touchpad_events(self) -> bool:
        return self.tk_version >= 8.7

    @property
    def _old_mac(self) -> bool:
        return self.windowing == "aqua" and self.tk_version < 8.7

    def button(self, number: int) -> Literal["left", "middle", "right"] | None:
        if number == 1:
            return "left"
        if number in (2, 3):
            return "right" if number == (2 if self._old_mac else 3) else "middle"
        return None

    def click_modifier(self, state: int) -> Literal["", "shift", "control"]:
        if state & _CONTROL or self.command_held(state):
            return "control"
        return "shift" if state & _SHIFT else ""

    def command_held(self, state: int) -> bool:
        # Mod1 is Cmd on macOS alone: on X11 it is Alt, and on Windows Num Lock.
        return bool(state & (_MOD1 if self.windowing == "aqua" else _CONTROL))

    def wheel_events(self) -> tuple[str, ...]:
        old_x11 = self.windowing == "x11" and self.tk_version < 8.7
        return ("<MouseWheel>", "<Button-4>", "<Button-5>") if old_x11 else ("<MouseWheel>",)

    def wheel(self, number: object, delta: int, state: int) -> tuple[float, float]:
        """The notches turned, rightward and downward."""
        if number in (4, 5):
            notches = -1.0 if number == 4 else 1.0
        else:
            notches = -delta / (4 if self._old_mac else 120)
        return (notches, 0.0) if state & _SHIFT else (0.0, notches)

    def touchpad(self, delta: int) -> tuple[int, int]:
        """The pixels swiped, rightward and downward, which Tk 9 packs into one number."""
        x, y = ((half + 0x8000 & 0xFFFF) - 0x8000 for half in (delta >> 16, delta))
        return -x, -y

    def key(self, keysym: str, keycode: int, state: int) -> Key:
        alt = bool(state & {"x11": _MOD1, "win32": _WINDOWS_ALT, "aqua": 0x10}[self.windowing])
        name = self._key_name(keysym, keycode)
        return Key(name, self.command_held(state), bool(state & _SHIFT), alt)

    def _key_name(self, keysym: str, keycode: int) -> str:
        if same := _SAME_KEY.get(keysym):
            return same
        if len(keysym) == 1 and keysym.isascii() and keysym.isalnum():
            return keysym.lower()
        if self.windowing == "win32":
            letter = chr(keycode).lower() if 65 <= keycode <= 90 else None
        elif self.windowing == "aqua":
            keycode = keycode >> 24 & 0xFF  # The key's position is the top byte.
            letter = _MAC_LETTERS.get(keycode)
        else:
            letter = _X11_LETTERS.get(keycode)
        # Tk's own keys have names such as Left or F2. Only what writes something goes by position.
        writes = not (keysym.isascii() and keysym.istitle() and "_" not in keysym)
        by_position = letter or _DIGITS[self.windowing].get(keycode)
        return (
            by_position if by_position and writes and not keysym.endswith(("_L", "_R")) else keysym
        )

    def label(self, shortcut: str) -> str:
        """How to write a shortcut for the player."""
        *modifiers, key = shortcut.split("+")
        command = "Cmd" if self.windowing == "aqua" else "Ctrl"
        name = _KEY_LABELS.get(key) or key[0].upper() + key[1:]
        return "+".join([*(command if m == "Mod" else m for m in modifiers), name])

    def scale(self, pixels_per_inch: float, digit_width: float) -> float:
        """The desktop's scaling. `digit_width` is that of a 10-point font, in pixels."""
        if self.windowing == "aqua":
            return 1.0
        # On X11 the desktop's setting reaches the fonts, but not what Tk 8.6 reports.
        scale = pixels_per_inch / 96 if self.windowing == "win32" else digit_width / 8.1
        return max(round(scale * 4) / 4, 1.0)

    @property
    def font_size(self) -> int:
        return 13 if self.windowing == "aqua" else 10


class KeyRepeats:
    """Tells a held key from a new press.

    Windows and macOS repeat the press alone. X11 sends a release and a press with the same time.
    """

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._released: tuple[str, int] | None = None

    def press(self, name: str, time: int) -> bool:
        """Whether this press is a repeat. Events that a program made up have time 0."""
        repeat = time != 0 and (name in self._down or self._released == (name, time))
        self._down.add(name)
        return repeat

    def release(self, name: str, time: int) -> None:
        self._down.discard(name)
        self._released = (name, time)

    def clear(self) -> None:
        self._down.clear()


def become_dpi_aware() -> None:
    """Call before creating Tk, or Windows stretches and blurs the window."""
    if sys.platform == "win32":
        import contextlib
        import ctypes

        with contextlib.suppress(OSError, AttributeError):
            ctypes.OleDLL("shcore").SetProcessDpiAwareness(1)


def open_folder(path: Path) -> None:
    """Show a folder in the file manager. Raises OSError if there is none."""
    if sys.platform == "win32":
        os.startfile(path)
    else:
        import subprocess

        program = "open" if sys.platform == "darwin" else "xdg-open"
        subprocess.Popen([program, path], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def alert(text: str) -> None:
    """Say something without Tk, where there is no console to print to."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Sweeper", 0x10)
