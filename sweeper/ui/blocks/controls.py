"""Which key does what in Blocks, and the dialog in which the player chooses that."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from sweeper.i18n import _, later
from sweeper.platforms.windowing import System
from sweeper.storage.settings import KEY_DELAYS, KEY_RATES, Setting, Settings
from sweeper.ui.kit import Dialog, Paragraph, Theme

Bindings = dict[str, list[str]]
"""Each action has the names of its keys."""

_KEYS_AN_ACTION = 2
# Each action has a name and its usual keys.
_ACTIONS = {
    "left": (later("Move left"), "Left"),
    "right": (later("Move right"), "Right"),
    "down": (later("Soft drop"), "Down"),
    "drop": (later("Hard drop"), "space"),
    "turn-right": (later("Turn clockwise"), "Up x"),
    "turn-left": (later("Turn anticlockwise"), "z"),
    "hold": (later("Hold piece"), "c"),
    "pause": (later("Pause"), "p"),
    "restart": (later("New Game"), "F2"),
}
ACTION_NAMES = {action: name for action, (name, _keys) in _ACTIONS.items()}
# These lie side by side on an American keyboard. On another, the keys in their places are used.
_BY_POSITION = "zxc"
# These belong to the menus, the dialogs or the system.
_RESERVED = ("Escape", "Tab", "ISO_Left_Tab", "F1", "F10", "F11", "Caps_Lock", "Num_Lock", "??")
_MODIFIERS = ("Control_", "Alt_", "Meta_", "Super_", "Win_")
_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
_TIMES = {
    Settings.blocks_delay: (later("Delay before a held key repeats (DAS)"), KEY_DELAYS),
    Settings.blocks_rate: (later("Time between repeats (ARR); 0 is instant"), KEY_RATES),
    Settings.blocks_soft_drop: (later("Soft drop for each row; 0 is instant"), KEY_RATES),
}


def can_bind(name: str) -> bool:
    plain = 0 < len(name) < 30 and name.isprintable() and "+" not in name
    return plain and name not in _RESERVED and not name.startswith(_MODIFIERS)


def default_bindings(theme: Theme) -> Bindings:
    here = {name: theme.system.key_in_place_of(name) for name in _BY_POSITION}
    found: Bindings = {action: [] for action in _ACTIONS}
    for action, (_name, names) in reversed(_ACTIONS.items()):
        for slot, name in enumerate(names.split()):
            bind(found, action, slot, here.get(name, name))
    return found


def chosen_bindings(settings: Settings, theme: Theme) -> Bindings:
    """Return the player's keys. An action with a damaged entry keeps those that are usual."""
    found = default_bindings(theme)
    for action, names in settings.blocks_keys.items():
        if action in found and isinstance(names, list):
            found[action] = []
            for name in names[:_KEYS_AN_ACTION]:
                if isinstance(name, str) and can_bind(name):
                    bind(found, action, _KEYS_AN_ACTION, name)
    return found


def bind(keys: Bindings, action: str, slot: int, name: str) -> None:
    """Give a key to an action, and take it from any other."""
    keys[action][slot : slot + 1] = [name]
    for other, names in keys.items():
        keys[other] = [n for n in dict.fromkeys(names) if other == action or n != name]


def key_labels(system: System, names: list[str]) -> str:
    own = _ARROWS | {"Shift_L": _("Left Shift"), "Shift_R": _("Right Shift")}
    return "  ".join(own.get(name) or system.label(name) for name in names)


class Controls(Dialog):
    """Every change holds at once."""

    def __init__(self, theme: Theme, settings: Settings, changed: Callable[[], object]) -> None:
        super().__init__(theme)
        self._settings = settings
        self.bindings = chosen_bindings(settings, theme)
        self.slots: dict[tuple[str, int], ttk.Button] = {}
        self.times: dict[Setting[int], ttk.Spinbox] = {}
        self._changed = changed
        self._asking: tuple[str, int] | None = None

    def build(self, body: ttk.Frame) -> None:
        self.title(_("Controls"))
        px = self.theme.px
        for row, (action, name) in enumerate(ACTION_NAMES.items()):
            ttk.Label(body, text=_(name)).grid(row=row, sticky="w", padx=(0, px(16)))
            for slot in range(_KEYS_AN_ACTION):
                ask = partial(self._ask_for_key, (action, slot))
                button = ttk.Button(body, width=12, command=ask)
                button.grid(row=row, column=1 + slot, padx=(px(6), 0), pady=px(2), sticky="we")
                # Bound on the button, these come before the Space and Return that would press it.
                button.bind("<KeyPress>", self._key_pressed)
                button.bind("<FocusOut>", partial(self._focus_left, (action, slot)))
                self.slots[action, slot] = button
        side = ttk.Frame(body)
        side.grid(row=0, column=3, rowspan=len(ACTION_NAMES), sticky="ns", padx=(px(24), 0))
        for setting, (name, allowed) in _TIMES.items():
            ttk.Label(side, text=_(name)).pack(anchor="w")
            self._time_field(side, setting, allowed).pack(anchor="w", pady=(px(3), px(12)))
        buttons = self.buttons(side, (_("Restore Defaults"), self._reset), (_("Close"), self.close))
        buttons.pack(side="bottom", fill="x")
        self._message = Paragraph(side, self.theme, 280, style="Muted.TLabel")
        self._message.pack(side="bottom", anchor="w", pady=px(10))
        self._ask_for_key(None)
        self.first_focus = self.slots["left", 0]

    def _time_field(self, parent: ttk.Frame, setting: Setting[int], allowed: range) -> ttk.Frame:
        def store(text: str) -> bool:
            """The field takes only a number that is allowed, and may be empty on the way to one."""
            if valid := text.isdecimal() and len(text) < 9 and int(text) in allowed:
                self._settings.set(setting, int(text))
            return valid or not text

        field = ttk.Frame(parent)
        self.times[setting] = box = ttk.Spinbox(field, to=allowed[-1], width=5, validate="key")
        box.set(self._settings.get(setting))
        box["command"] = lambda: store(box.get())
        box["validatecommand"] = (box.register(store), "%P")
        box.pack(side="left")
        unit = ttk.Label(field, text=_("ms"), style="Muted.TLabel")
        unit.pack(side="left", padx=self.theme.px(6))
        return field

    def _ask_for_key(self, place: tuple[str, int] | None) -> None:
        self._asking = place
        for (action, slot), button in self.slots.items():
            names = self.bindings[action][slot : slot + 1]
            text = key_labels(self.theme.system, names) or "–"
            asks = (action, slot) == place
            button["text"] = _("Press a key") if asks else text
            button["style"] = "Accent.TButton" if asks else "TButton"
        unbound = [_(name) for a, name in ACTION_NAMES.items() if not self.bindings[a]]
        if place:
            self.slots[place].focus_set()
            self._message.show(_("Esc keeps the old key, and Delete removes it."), "Muted.TLabel")
        elif unbound:
            self._message.show(_("{action} has no key.", action=unbound[0]), "Error.TLabel")
        else:
            self._message.show(_("Choose a button, then press the new key."), "Muted.TLabel")

    def _focus_left(self, place: tuple[str, int], _event: object) -> None:
        if self._asking == place:
            self._ask_for_key(None)

    def _key_pressed(self, event: "tk.Event[ttk.Button]") -> str | None:
        if self._asking is None:
            return None
        (action, slot), name = self._asking, self.theme.key_of(event).name
        if name in ("Delete", "BackSpace"):
            del self.bindings[action][slot : slot + 1]
        elif can_bind(name):
            bind(self.bindings, action, slot, name)
        elif name != "Escape":
            refusal = _("That key is needed for the menus. Press another.")
            self._message.show(refusal, "Error.TLabel")
            return "break"
        self._store()
        return "break"

    def _reset(self) -> None:
        self.bindings = default_bindings(self.theme)
        for setting, box in self.times.items():
            box.set(setting.default)
            self._settings.set(setting, setting.default)
        self._store()

    def _store(self) -> None:
        """The usual keys are not stored, so that they follow a change of keyboard."""
        usual = default_bindings(self.theme)
        chosen = self.bindings.items()
        self._settings.blocks_keys = {a: names[:] for a, names in chosen if names != usual[a]}
        self._ask_for_key(None)
        self._changed()
