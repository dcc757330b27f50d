"""The Statistics window: the choice of level, player and period, above one of three pages."""

from datetime import date
from functools import cached_property
from tkinter import ttk
from typing import TYPE_CHECKING

from sweeper.game import Category
from sweeper.i18n import _
from sweeper.storage.history import Scope
from sweeper.storage.history.scope import last_days
from sweeper.text.names import category_name
from sweeper.ui.kit.sizing import room
from sweeper.ui.kit.widgets import Chooser, chips
from sweeper.ui.services.services import Services
from sweeper.ui.stats.overview import Overview
from sweeper.ui.stats.rival import RivalPage
from sweeper.ui.stats.window import HistoryWindow, Sheet

if TYPE_CHECKING:
    from sweeper.ui.stats.games import GameList

_ALL_TIME = 0


class Statistics(HistoryWindow):
    """A page outlives its widgets, so that its choices survive a change of skin."""

    stretches = True
    padding = 14

    def __init__(self, services: Services, category: Category) -> None:
        super().__init__(services, category)
        self._days = _ALL_TIME
        self.overview, self.rival = Overview(self), RivalPage(self)
        self._page_name = "overview"

    @cached_property
    def games(self) -> "GameList":
        # This page loads the solver, which the opening of the window does not wait for.
        from sweeper.ui.stats.games import GameList

        return GameList(self)

    @property
    def _page(self) -> "Overview | RivalPage | GameList":
        if self._page_name == "games":
            return self.games
        return self.rival if self._page_name == "rival" else self.overview

    @property
    def scope(self) -> Scope:
        period = None if self._days == _ALL_TIME else last_days(self._days, date.today())
        return Scope(self.category, self.player, period)

    def build(self, body: ttk.Frame) -> None:
        theme, px = self.theme, self.theme.px
        self.title(_("Statistics"))
        self.category_box: Chooser[Category] = Chooser(body, self.choose_category, width=24)
        self.player_box = Chooser(body, self.choose_player, width=18)
        periods = {_ALL_TIME: _("All time"), 30: _("30 days"), 1: _("Today")}
        self.period_box: Chooser[int] = Chooser(body, self._choose_period, width=9)
        self.period_box.show(list(periods), periods.__getitem__, self._days)
        boxes: list[ttk.Combobox] = [self.category_box, self.player_box, self.period_box]
        for column, box in enumerate(boxes):
            box.grid(row=0, column=column, padx=(0, px(8)))
        pages = {"overview": _("Overview"), "rival": _("Rival"), "games": _("History")}
        page_chips = chips(theme, body, pages, self._page_name, self._open_page)
        page_chips.grid(row=0, column=3, sticky="e")
        width, height = room(theme, self.owner)
        size = min(px(995), width - px(28)), min(px(570), height - px(72))
        self.sheet = Sheet(self.services, body, *size)
        self.sheet.grid(columnspan=4, sticky="nsew", pady=(px(10), 0))
        body.columnconfigure(3, weight=1)
        body.rowconfigure(1, weight=1)
        self.minsize(min(px(860), width), min(px(540), height))
        self.first_focus = self.category_box
        self._built: set[str] = set()
        self._build_page()

    def show_choices(self) -> None:
        super().show_choices()
        self.category_box.show(self.categories(), category_name, self.category)

    def load(self) -> None:
        self._page.load()

    def _build_page(self) -> None:
        if self._page_name not in self._built:
            self._built.add(self._page_name)
            self._page.build(ttk.Frame(self.sheet))

    def _choose_period(self, days: int) -> None:
        self._days = days
        self.load()

    def _open_page(self, name: str) -> None:
        self._page_name = name
        self.load()
        self._build_page()
