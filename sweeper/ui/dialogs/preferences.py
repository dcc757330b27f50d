"""The one Preferences dialog. Every change applies at once."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from sweeper.errors import SweeperError
from sweeper.i18n import LANGUAGES, _, explain
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.options import chord_click, option

if TYPE_CHECKING:
    from sweeper.ui.main_window import App


class Preferences(Dialog):
    def build(self, body: ttk.Frame) -> None:
        self.title(_("Preferences"))
        app = self.app
        self._variables: list[tk.Variable] = []
        self._heading(_("Playing"), first=True)
        self.first_focus = self._switch("question_marks", _("Question marks"))
        self._switch("pause_unfocused", _("Pause when the window loses the focus"))
        self._heading(_("Chord with the left button"))
        clicks = {"single": _("Single click"), "double": _("Double click"), "never": _("Never")}
        self._choice(clicks, chord_click(app.settings), partial(self._set, "chord_click"))
        note = _("Both buttons together, or the middle one, always chord.")
        ttk.Label(body, text=note, style="Small.TLabel").pack(anchor="w", pady=(app.theme.px(4), 0))
        self._heading(_("Animation"))
        self._switch("animation", _("Wins and losses"))
        self._switch("ripple", _("Ripple when an area opens"))
        self._heading(_("Language"))
        languages = {"": _("As the system"), **LANGUAGES}
        self._choice(languages, app.settings.get("language", ""), app.set_language)
        self._problem = ttk.Label(body, style="Error.TLabel", wraplength=app.theme.px(340))
        self._problem.pack(fill="x")
        self.buttons(body, (_("Close"), self.close)).pack(fill="x")

    def _heading(self, text: str, first: bool = False) -> None:
        px = self.app.theme.px
        label = ttk.Label(self.body, text=text, style="Bold.TLabel")
        label.pack(anchor="w", pady=(0 if first else px(14), px(4)))

    def _switch(self, key: str, text: str) -> ttk.Checkbutton:
        on = tk.BooleanVar(self, option(self.app.settings, key))
        self._variables.append(on)
        box = ttk.Checkbutton(
            self.body, text=text, variable=on, command=lambda: self._set(key, on.get())
        )
        box.pack(anchor="w")
        return box

    def _choice(self, names: dict[str, str], value: str, choose: Callable[[str], object]) -> None:
        chosen = tk.StringVar(self, value)
        self._variables.append(chosen)
        row = ttk.Frame(self.body)
        row.pack(anchor="w")
        for key, text in names.items():
            button = ttk.Radiobutton(row, text=text, value=key, variable=chosen)
            button.configure(command=partial(choose, key))
            button.pack(side="left", padx=(0, self.app.theme.px(14)))

    def _set(self, key: str, value: object) -> None:
        self.app.settings.set(key, value)
        try:
            self.app.settings.save()
        except SweeperError as error:
            text = _("This holds until you quit. {cause}", cause=explain(error))
            self._problem.configure(text=text)


def open_preferences(app: "App") -> None:
    Preferences(app).present()
