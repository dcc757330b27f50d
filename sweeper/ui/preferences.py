"""The one Preferences dialog. Every change applies at once."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain, language_name, languages, set_language
from sweeper.storage.settings import Setting, Settings, Value
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.paragraph import Paragraph
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.tk_objects import BooleanVar, StringVar


class Preferences(Dialog):
    def __init__(self, theme: Theme, settings: Settings) -> None:
        super().__init__(theme)
        self._settings = settings

    def build(self, body: ttk.Frame) -> None:
        self.title(_("Preferences"))
        settings = self._settings
        self._variables: list[tk.Variable] = []
        self._heading(_("Playing"), first=True)
        self.first_focus = self._switch(Settings.question_marks, _("Question marks"))
        self._switch(Settings.pause_unfocused, _("Pause when the window loses the focus"))
        self._heading(_("Chord with the left button"))
        clicks = {"single": _("Single click"), "double": _("Double click"), "never": _("Never")}
        self._choice(clicks, settings.chord_click, partial(self._set, Settings.chord_click))
        note = _("Both buttons together, or the middle one, always chord.")
        ttk.Label(body, text=note, style="Small.TLabel").pack(
            anchor="w", pady=(self.theme.px(4), 0)
        )
        self._heading(_("Playing for speed"))
        self._switch(Settings.tenths, _("Tenths of a second on the clock"))
        self._switch(Settings.pace_line, _("Show how far ahead of my best game I am"))
        self._switch(Settings.live_line, _("Show 3BV, speed and efficiency"))
        self._switch(
            Settings.classic_first_click,
            _("Classic first click: safe, but not always an opening"),
        )
        self._heading(_("Animation"))
        self._switch(Settings.animation, _("Wins and losses"))
        self._switch(Settings.ripple, _("Ripple when an area opens"))
        self._heading(_("Language"))
        names = {"": _("As the system")} | {code: language_name(code) for code in languages()}
        self._choice(names, settings.language, self._choose_language)
        self._problem = Paragraph(body, self.theme, 340, style="Error.TLabel")
        self._problem.pack(fill="x")
        self.buttons(body, (_("Close"), self.close)).pack(fill="x")

    def _heading(self, text: str, first: bool = False) -> None:
        px = self.theme.px
        label = ttk.Label(self.body, text=text, style="Bold.TLabel")
        label.pack(anchor="w", pady=(0 if first else px(14), px(4)))

    def _switch(self, setting: Setting[bool], text: str) -> ttk.Checkbutton:
        on = BooleanVar(self, self._settings.get(setting))
        self._variables.append(on)
        box = ttk.Checkbutton(
            self.body, text=text, variable=on, command=lambda: self._set(setting, on.get())
        )
        box.pack(anchor="w")
        return box

    def _choice(self, names: dict[str, str], value: str, choose: Callable[[str], object]) -> None:
        chosen = StringVar(self, value)
        self._variables.append(chosen)
        row = ttk.Frame(self.body)
        row.pack(anchor="w")
        for key, text in names.items():
            button = ttk.Radiobutton(row, text=text, value=key, variable=chosen)
            button.configure(command=partial(choose, key))
            button.pack(side="left", padx=(0, self.theme.px(14)))

    def _choose_language(self, language: str) -> None:
        self._settings.language = language
        set_language(language)
        self.theme.restyle()

    def _set(self, setting: Setting[Value], value: Value) -> None:
        self._settings.set(setting, value)
        try:
            self._settings.file.save()
        except SweeperError as error:
            text = _("This holds until you quit. {cause}", cause=explain(error))
            self._problem.show(text)
