"""The dialog in which the keys of Blocks and their repeat are chosen. Changes hold at once."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from sweeper.i18n import _
from sweeper.storage.settings import KEY_DELAYS, KEY_RATES, Setting, Settings
from sweeper.ui.blocks import keys
from sweeper.ui.kit import Dialog, Paragraph, Theme

_RANGES = {
    Settings.blocks_delay: KEY_DELAYS,
    Settings.blocks_rate: KEY_RATES,
    Settings.blocks_soft_drop: KEY_RATES,
}


class Controls(Dialog):
    def __init__(self, theme: Theme, settings: Settings, changed: Callable[[], object]) -> None:
        super().__init__(theme)
        self._settings = settings
        self.bindings = keys.bindings(settings, theme)
        self.slots: dict[tuple[str, int], ttk.Button] = {}
        self.times: dict[Setting[int], ttk.Spinbox] = {}
        self._changed = changed
        self._asking: tuple[str, int] | None = None

    def build(self, body: ttk.Frame) -> None:
        self.title(_("Controls"))
        px = self.theme.px
        for row, (action, name) in enumerate(keys.ACTION_NAMES.items()):
            ttk.Label(body, text=_(name)).grid(row=row, sticky="w", padx=(0, px(16)))
            for slot in range(keys.KEYS_AN_ACTION):
                button = ttk.Button(
                    body, width=12, command=partial(self._ask_for_key, (action, slot))
                )
                button.grid(row=row, column=1 + slot, padx=(px(6), 0), pady=px(2), sticky="we")
                # Bound on the button, these come before the Space and Return that would press it.
                button.bind("<KeyPress>", self._key_pressed)
                button.bind("<FocusOut>", partial(self._focus_left, (action, slot)))
                self.slots[action, slot] = button
        side = ttk.Frame(body)
        side.grid(row=0, column=3, rowspan=len(keys.ACTION_NAMES), sticky="ns", padx=(px(24), 0))
        self._time_field(side, Settings.blocks_delay, _("Delay before a held key repeats (DAS)"))
        self._time_field(side, Settings.blocks_rate, _("Time between repeats (ARR); 0 is instant"))
        self._time_field(side, Settings.blocks_soft_drop, _("Soft drop for each row; 0 is instant"))
        buttons = self.buttons(side, (_("Restore Defaults"), self._reset), (_("Close"), self.close))
        buttons.pack(side="bottom", fill="x")
        self._message = Paragraph(side, self.theme, 280, style="Muted.TLabel")
        self._message.pack(side="bottom", anchor="w", pady=px(10))
        self._ask_for_key(None)
        self.first_focus = self.slots["left", 0]

    def accept(self) -> None:
        if self._save_times():
            self.close()

    def close(self) -> None:
        self._save_times()
        super().close()

    def _time_field(self, parent: ttk.Frame, setting: Setting[int], text: str) -> None:
        px = self.theme.px
        ttk.Label(parent, text=text).pack(anchor="w")
        field = ttk.Frame(parent)
        field.pack(anchor="w", pady=(px(3), px(12)))
        box = ttk.Spinbox(field, to=_RANGES[setting][-1], width=5, command=self._save_times)
        box.set(self._settings.get(setting))
        box.bind("<KeyRelease>", lambda _event: self._save_times())
        box.pack(side="left")
        ttk.Label(field, text=_("ms"), style="Muted.TLabel").pack(side="left", padx=(px(6), 0))
        self.times[setting] = box

    def _save_times(self) -> bool:
        problem = ""
        for setting, box in self.times.items():
            text, allowed = box.get().strip(), _RANGES[setting]
            if not (text.isdecimal() and len(text) < 9 and int(text) in allowed):
                problem = _("Enter a whole number from 0 to {most}.", most=allowed[-1])
            elif int(text) != self._settings.get(setting):
                self._settings.set(setting, int(text))
        self._say(problem)
        return not problem

    def _say(self, text: str = "") -> None:
        usual = _("Choose a button, then press the new key.")
        if self._asking:
            usual = _("Esc keeps the old key, and Delete removes it.")
        self._message.show(text or usual, "Error.TLabel" if text else "Muted.TLabel")

    def _ask_for_key(self, place: tuple[str, int] | None) -> None:
        self._asking = place
        for (action, slot), button in self.slots.items():
            names = self.bindings[action][slot : slot + 1]
            text = keys.key_label(self.theme.system, names[0]) if names else "–"
            asks = (action, slot) == place
            button["text"] = _("Press a key") if asks else text
            button["style"] = "Accent.TButton" if asks else "TButton"
        if place:
            self.slots[place].focus_set()
        unbound = [_(name) for a, name in keys.ACTION_NAMES.items() if not self.bindings[a]]
        self._say(_("{action} has no key.", action=unbound[0]) if unbound and not place else "")

    def _focus_left(self, place: tuple[str, int], _event: object) -> None:
        if self._asking == place:
            self._ask_for_key(None)

    def _key_pressed(self, event: "tk.Event[ttk.Button]") -> str | None:
        if self._asking is None:
            return None
        (action, slot), name = self._asking, self.theme.key_of(event).name
        if name in ("Delete", "BackSpace"):
            del self.bindings[action][slot : slot + 1]
        elif keys.can_bind(name):
            keys.bind(self.bindings, action, slot, name)
        elif name != "Escape":
            self._say(_("That key is needed for the menus. Press another."))
            return "break"
        self._store()
        return "break"

    def _reset(self) -> None:
        self.bindings = keys.default_bindings(self.theme)
        for setting, box in self.times.items():
            box.set(setting.default)
        self._save_times()
        self._store()

    def _store(self) -> None:
        """The usual keys are not stored, so that they follow a change of keyboard."""
        usual = keys.default_bindings(self.theme)
        chosen = {a: names[:] for a, names in self.bindings.items() if names != usual[a]}
        self._settings.blocks_keys = dict(chosen)
        self._ask_for_key(None)
        self._changed()
