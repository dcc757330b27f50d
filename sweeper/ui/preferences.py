"""The one Preferences dialog. Every change applies at once."""

from functools import partial
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain, language_name, languages, set_language
from sweeper.storage.settings import Setting, Settings, Value
from sweeper.ui.kit import Dialog, Paragraph, Theme, chips, tick_box
from sweeper.ui.services.current_skin import CurrentSkin


class Preferences(Dialog):
    def __init__(self, theme: Theme, settings: Settings, skin: CurrentSkin) -> None:
        super().__init__(theme)
        self._settings, self._skin = settings, skin

    def build(self, body: ttk.Frame) -> None:
        self.title(_("Preferences"))
        theme, settings, skin = self.theme, self._settings, self._skin
        columns = ttk.Frame(body)
        columns.pack()
        self._begin_column(columns)
        self._heading(_("Language"))
        names = {"": _("As the system")} | {code: language_name(code) for code in languages()}
        chips(theme, self._column, names, settings.language, self._choose_language).pack(anchor="w")
        self._heading(_("Playing"))
        self.first_focus = self._switch(Settings.question_marks, _("Question marks"))
        self._switch(Settings.pause_unfocused, _("Pause when the window loses the focus"))
        self._heading(_("Chord with the left button"))
        clicks = {"single": _("Single click"), "double": _("Double click"), "never": _("Never")}
        choose = partial(self._set, Settings.chord_click)
        chips(theme, self._column, clicks, settings.chord_click, choose).pack(anchor="w")
        note = _("Both buttons together, or the middle one, always chord.")
        ttk.Label(self._column, text=note, style="Small.TLabel").pack(anchor="w")
        self._heading(_("Help that makes a game practice"))
        self._switch(Settings.dim_finished, _("Dim finished numbers"))
        self._switch(Settings.auto_flag, _("Click a number to flag around it"))
        self._begin_column(columns)
        self._heading(_("Playing for speed"))
        self._switch(Settings.tenths, _("Tenths of a second on the clock"))
        self._switch(Settings.pace_line, _("Show how far ahead of my best game I am"))
        self._switch(Settings.live_line, _("Show 3BV, speed and efficiency"))
        self._switch(
            Settings.classic_first_click,
            _("Classic first click: safe, but not always an opening"),
        )
        self._heading(_("Looks"))
        text = _("Light or dark skin, as the system is set")
        tick_box(self._column, text, skin.follows_system, self._follow_system).pack(anchor="w")
        self._switch(Settings.animation, _("Animate wins and losses"))
        self._switch(Settings.ripple, _("Ripple when an area opens"))
        self._problem = Paragraph(body, self.theme, 340, style="Error.TLabel")
        self._problem.pack(fill="x")
        self.buttons(body, (_("Close"), self.close)).pack(fill="x")

    def _begin_column(self, columns: ttk.Frame) -> None:
        gap = self.theme.px(24) if columns.children else 0
        self._column = ttk.Frame(columns)
        self._column.pack(side="left", anchor="n", padx=(gap, 0))

    def _heading(self, text: str) -> None:
        above = self.theme.px(14) if self._column.children else 0
        label = ttk.Label(self._column, text=text, style="Bold.TLabel")
        label.pack(anchor="w", pady=(above, self.theme.px(4)))

    def _switch(self, setting: Setting[bool], text: str) -> ttk.Checkbutton:
        box = tick_box(self._column, text, self._settings.get(setting), partial(self._set, setting))
        box.pack(anchor="w")
        return box

    def _follow_system(self, follows: bool) -> None:
        if follows:
            self._skin.follow_system()
        else:
            self._skin.choose(self._skin.name)

    def _choose_language(self, language: str) -> None:
        self._settings.language = language
        set_language(language)
        self.theme.restyle()

    def _set(self, setting: Setting[Value], value: Value) -> None:
        self._settings.set(setting, value)
        try:
            self._settings.save()
        except SweeperError as error:
            text = _("This holds until you quit. {cause}", cause=explain(error))
            self._problem.show(text)
