"""What Tk does differently on each window system, and in versions 8.6 and 9.

`System` does what most systems do. Nothing here imports tkinter.
"""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

Call = Callable[..., Any]
"""This runs one Tcl command."""
Button = Literal["left", "middle", "right"]
Purpose = Literal["open", "open several", "save", "folder"]
FileKinds = Sequence[tuple[str, Sequence[str]]]
"""Each kind has a name and its extensions, such as ".sweep". The extension "*" is any file."""

SHIFT, CONTROL, MOD1 = 0x1, 0x4, 0x8
NOTCH_PIXELS = 48
"""One notch of a wheel scrolls this far, at 100% scaling."""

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
    """This is a lower-case letter, a digit, or Tk's name for the key, such as `Left` or `F2`."""
    command: bool = False
    """Ctrl is held, or Cmd on macOS."""
    alt: bool = False
    repeat: bool = False
    """The system is repeating a key that is being held."""

    @property
    def shortcut(self) -> str:
        """Return the key as menus spell it: `F2`, `Mod+n`."""
        return "Alt+" * self.alt + "Mod+" * self.command + self.name


class MouseEvent(NamedTuple):
    kind: Literal["move", "press", "release", "press both"]
    """In `press both`, left or right goes down while the other is still down from a chord."""
    button: Button | None
    x: int
    y: int
    state: int
    """This is Tk's mask of the modifier keys and buttons that were down just before."""


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def distance(self, x: int, y: int) -> int:
        """Return how far a point lies outside, across and down together."""
        across = max(self.left - x, x - (self.left + self.width - 1), 0)
        return across + max(self.top - y, y - (self.top + self.height - 1), 0)


class FileRequest(NamedTuple):
    purpose: Purpose
    title: str
    kinds: FileKinds
    name: str = ""
    folder: str = ""


class System:
    """A window system, under one version of Tk."""

    font_size = 10
    tk_draws_menus = False
    """Tk's own menus ignore scaling and monitors, and their bar takes room in the window."""
    buttons: Mapping[int, Button] = {1: "left", 2: "middle", 3: "right"}
    wheel_notch = touchpad_notch = 120
    """This many of the units that Tk reports scroll as far as one notch of a wheel."""
    american_keys: ClassVar[Mapping[int, str]]
    """An American keyboard has these letters and digits at each `key_place`."""
    command_mask = CONTROL
    command_label = "Ctrl"
    alt_mask: ClassVar[int]
    reports_release_with_command = True
    own_shortcuts: ClassVar[tuple[str, ...]] = ()
    """The system acts on these itself, although Tk reports them too."""
    shares_menu_bar = False
    """One menu bar, at the top of the screen, serves every window. It has no Alt keys."""
    application_commands: ClassVar[Mapping[str, str]] = {}
    """The system calls these Tcl commands for `quit`, `about`, `preferences` and `reopen`."""

    def __init__(self, call: Call, tk_version: float) -> None:
        self._call = call
        self.is_tk_9 = tk_version >= 8.7  # Tk 8.7 was never released, and behaves as 9 does.
        self.has_touchpad_events = self.is_tk_9

    # The mouse

    def mouse_filter(self) -> Callable[[list[MouseEvent]], list[MouseEvent]] | None:
        """Return what turns Tk's events into what the player did, if the two differ."""
        return None

    def click_modifier(self, state: int) -> Literal["", "shift", "control"]:
        if state & (CONTROL | self.command_mask):
            return "control"
        return "shift" if state & SHIFT else ""

    def wheel_events(self) -> tuple[str, ...]:
        return ("<MouseWheel>",)

    def wheel(self, number: object, delta: int, state: int) -> tuple[float, float]:
        """Return the notches turned, rightward and downward."""
        # On X11, Tk 8.6 reports the wheel as two more buttons.
        notches = -1 if number == 4 else 1 if number == 5 else -delta / self.wheel_notch
        return (notches, 0.0) if state & SHIFT else (0.0, notches)

    def touchpad(self, delta: int) -> tuple[float, float]:
        """Return the notches swiped, rightward and downward. Tk 9 packs both into one number."""
        x, y = ((half + 0x8000 & 0xFFFF) - 0x8000 for half in (delta >> 16, delta))
        return -x / self.touchpad_notch, -y / self.touchpad_notch

    # The keyboard

    def command_held(self, state: int) -> bool:
        return bool(state & self.command_mask)

    def key(self, keysym: str, keycode: int, state: int) -> Key:
        name = self._key_name(keysym, keycode)
        return Key(name, self.command_held(state), bool(state & self.alt_mask))

    def _key_name(self, keysym: str, keycode: int) -> str:
        if same := _SAME_KEY.get(keysym):
            return same
        if len(keysym) == 1 and keysym.isascii() and keysym.isalnum():
            return keysym.lower()
        # Keys such as Left or F2 keep Tk's name. Other signs get the American name of their place,
        # since a Russian layout writes another script, and a French one digits only with Shift.
        own = keysym.isascii() and keysym.istitle() and "_" not in keysym
        if own or keysym.endswith(("_L", "_R")):
            return keysym
        return self.american_keys.get(self.key_place(keycode), keysym)

    def key_place(self, keycode: int) -> int:
        """Return a number for a key that is the same whichever modifiers are held."""
        return keycode

    def key_in_place_of(self, letter: str) -> str:
        """Return the name of the key that lies where an American keyboard has this letter."""
        with contextlib.suppress(OSError):
            sign = self._sign_in_place_of(letter).lower()
            if sign.isascii() and sign.isalnum():
                return sign
        return letter

    def _sign_in_place_of(self, letter: str) -> str:
        raise NotImplementedError

    def label(self, shortcut: str) -> str:
        """Spell a shortcut for the player."""
        *modifiers, key = shortcut.split("+")
        name = _KEY_LABELS.get(key) or key[0].upper() + key[1:]
        return "+".join([*(self.command_label if m == "Mod" else m for m in modifiers), name])

    def accelerator(self, shortcut: str) -> str:
        """Spell a shortcut for a menu."""
        return self.label(shortcut)

    def allow_input_method(self, window: str, allowed: bool) -> None:
        """Choose whether an input method, such as Pinyin, may take the keys of a window."""

    def mend_text_keys(self) -> None:
        """Give text fields the keys that people on this system expect."""

    # Windows

    def scale(self, pixels_per_inch: float, digit_width: float) -> float:
        """Return the desktop's scaling, to a quarter. `digit_width` is that of the usual font."""
        return 1.0

    def work_area(self, x: int, y: int, task_bar: int) -> Area:
        """Return the monitor nearest to a point, less the height of a `task_bar`."""
        size = (int(self._call("winfo", side, ".")) for side in ("screenwidth", "screenheight"))
        areas = [Area(0, 0, *size)]
        with contextlib.suppress(OSError):
            areas = self._monitors() or areas
        nearest = min(areas, key=lambda area: area.distance(x, y))
        return nearest._replace(height=nearest.height - task_bar)

    def _monitors(self) -> list[Area]:
        """Tk itself knows nothing of monitors. The list is empty if the system does not say."""
        return []

    def file_choosers(self, request: FileRequest) -> list[list[str]]:
        """Commands that print the chosen paths, one a line, to be tried before Tk's own dialog."""
        return []

    def is_maximised(self, window: str) -> bool:
        return str(self._call("wm", "state", window)) == "zoomed"

    def maximise(self, window: str) -> None:
        self._call("wm", "state", window, "zoomed")

    def colour_title_bar(self, window: str, dark: bool) -> None:
        """Match the title bar of a window that is on the screen to a dark or a light skin."""

    def make_tooltip(self, window: str) -> None:
        """Give a new window no frame, and keep it from taking the focus."""
        self._call("wm", "overrideredirect", window, True)

    def loses_clicks(self, patch_level: str) -> bool:
        """Return whether this release of Tk, such as `8.6.12`, is known to miss clicks here."""
        return False
