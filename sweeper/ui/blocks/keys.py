"""Which key does what in Blocks."""

from sweeper.i18n import _, later
from sweeper.platforms.windowing import System
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Theme

Bindings = dict[str, list[str]]
"""The names of the keys for each action."""

KEYS_AN_ACTION = 2
ACTION_NAMES = {
    "left": later("Move left"),
    "right": later("Move right"),
    "down": later("Soft drop"),
    "drop": later("Hard drop"),
    "turn-right": later("Turn clockwise"),
    "turn-left": later("Turn anticlockwise"),
    "hold": later("Hold piece"),
    "pause": later("Pause"),
    "restart": later("New Game"),
}
_DEFAULTS = {
    "left": "Left",
    "right": "Right",
    "down": "Down",
    "drop": "space",
    "turn-right": "Up x",
    "turn-left": "z",
    "hold": "c",
    "pause": "p",
    "restart": "F2",
}
# These lie side by side on an American keyboard. On another, the keys in their places are used.
_BY_POSITION = "zxc"
# These belong to the menus, the dialogs or the system.
_RESERVED = ("Escape", "Tab", "ISO_Left_Tab", "F1", "F10", "Caps_Lock", "Num_Lock", "??")
_MODIFIERS = ("Control_", "Alt_", "Meta_", "Super_", "Win_")
_LABELS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}


def can_bind(name: str) -> bool:
    plain = 0 < len(name) < 30 and name.isprintable() and "+" not in name
    return plain and name not in _RESERVED and not name.startswith(_MODIFIERS)


def default_bindings(theme: Theme) -> Bindings:
    here = {name: theme.system.key_in_place_of(theme.root.tk.call, name) for name in _BY_POSITION}
    found: Bindings = {action: [] for action in _DEFAULTS}
    for action, names in reversed(_DEFAULTS.items()):
        for slot, name in enumerate(names.split()):
            bind(found, action, slot, here.get(name, name))
    return found


def bindings(settings: Settings, theme: Theme) -> Bindings:
    """The player's keys. An action whose entry is damaged has its usual ones, if they are free."""
    found = default_bindings(theme)
    for action, names in settings.blocks_keys.items():
        if action in found and isinstance(names, list):
            found[action] = []
            for name in names[:KEYS_AN_ACTION]:
                if isinstance(name, str) and can_bind(name):
                    bind(found, action, KEYS_AN_ACTION, name)
    return found


def bind(keys: Bindings, action: str, slot: int, name: str) -> None:
    """Give a key to an action, and take it from any other."""
    keys[action][slot : slot + 1] = [name]
    for other, names in keys.items():
        keys[other] = [n for n in dict.fromkeys(names) if other == action or n != name]


def key_labels(system: System, names: list[str]) -> str:
    return "  ".join(key_label(system, name) for name in names)


def key_label(system: System, name: str) -> str:
    if name in ("Shift_L", "Shift_R"):
        return _("Left Shift") if name == "Shift_L" else _("Right Shift")
    return _LABELS.get(name) or system.label(name)
