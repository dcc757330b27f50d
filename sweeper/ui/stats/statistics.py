"""The Statistics window, which has three pages, and the one of them that lists every game."""

from datetime import date
from functools import partial
from tkinter import ttk

from sweeper.game import Category, State
from sweeper.i18n import _
from sweeper.mines.coach import Cause, cause_of_loss
from sweeper.storage.history import EVERYONE, History, Scope, Stored
from sweeper.storage.history.scope import last_days
from sweeper.storage.history.statistics import ordered_ids
from sweeper.text.names import category_name
from sweeper.text.verdicts import name_of
from sweeper.ui.kit import Chooser, Item, chips, pop_up, tick_box
from sweeper.ui.kit.sizing import room
from sweeper.ui.kit.table import Column, Emphasis, Order
from sweeper.ui.services.services import Services
from sweeper.ui.services.study import Study
from sweeper.ui.stats.games import GameTable, game_columns
from sweeper.ui.stats.overview import Overview
from sweeper.ui.stats.rival import RivalPage
from sweeper.ui.stats.window import HistoryWindow, Sheet, keep_in_grid

_ALL_TIME = 0
_PAGE = 100
_NEWEST_FIRST = Order("date", descending=True)
# These columns fit the window. The box "All figures" adds the others.
_USUAL = {
    *("date", "result", "time_ms", "bbbv", "bbbv_per_second", "clicks", "efficiency"),
    *("score", "rows", "level", "pieces", "pieces_per_second"),
}


class Statistics(HistoryWindow):
    """A page outlives its widgets, so that its choices survive a change of skin."""

    stretches = True
    padding = 14

    def __init__(self, services: Services, category: Category) -> None:
        super().__init__(services, category)
        self._days = _ALL_TIME
        self.overview, self.rival, self.games = Overview(self), RivalPage(self), GameList(self)
        self._page: Page = self.overview

    @property
    def scope(self) -> Scope:
        period = None if self._days == _ALL_TIME else last_days(self._days, date.today())
        return Scope(self.category, self.player, period)

    def build(self, body: ttk.Frame) -> None:
        theme, px = self.theme, self.theme.px
        self.title(_("Statistics"))
        self.category_box: Chooser[Category] = Chooser(body, self.choose_category, width=24)
        self.player_box = Chooser(body, self.choose_player, width=26)
        periods = {_ALL_TIME: _("All time"), 30: _("30 days"), 1: _("Today")}
        self.period_box: Chooser[int] = Chooser(body, self._choose_period, width=9)
        self.period_box.show(list(periods), periods.__getitem__, self._days)
        boxes: list[ttk.Combobox] = [self.category_box, self.player_box, self.period_box]
        for column, box in enumerate(boxes):
            box.grid(row=0, column=column, padx=(0, px(8)))
        pages: dict[Page, str] = {
            self.overview: _("Overview"),
            self.rival: _("Rival"),
            self.games: _("History"),
        }
        chips(theme, body, pages, self._page, self._open_page).grid(row=0, column=3, sticky="e")
        width, height = room(theme, self.owner)
        size = min(px(995), width - px(28)), min(px(570), height - px(72))
        self.sheet = Sheet(self.services, body, *size)
        self.sheet.grid(columnspan=4, sticky="nsew", pady=(px(10), 0))
        body.columnconfigure(3, weight=1)
        body.rowconfigure(1, weight=1)
        self.minsize(min(px(860), width), min(px(540), height))
        self.first_focus = self.category_box
        for page in pages:
            page.build(ttk.Frame(self.sheet))

    def show_choices(self) -> None:
        super().show_choices()
        self.category_box.show(self.categories(), category_name, self.category)

    def load(self) -> None:
        self._page.load()

    def _choose_period(self, days: int) -> None:
        self._days = days
        self.load()

    def _open_page(self, page: "Page") -> None:
        # The solver would slow the new page with work for cards that are out of sight.
        self.overview.stop()
        self._page = page
        self.load()


class GameList:
    """The History page lists every game, sorted by any column."""

    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._all_figures = False
        self._scope, self._order, self._start = window.scope, _NEWEST_FIRST, 0

    def build(self, page: ttk.Frame) -> None:
        window, px = self._window, self._window.theme.px
        self._page = page
        self._causes = Study(page, window.services, cause_of_loss, self._show_causes)
        self.table = GameTable(window, (page, page), self._sort)
        row = ttk.Frame(page)
        self._back = ttk.Button(row, text="‹", width=-2, command=lambda: self._turn(-_PAGE))
        self._on = ttk.Button(row, text="›", width=-2, command=lambda: self._turn(_PAGE))
        self._count = ttk.Label(row, style="Muted.TLabel", padding=(px(4), 0, px(12), 0))
        self._sort_by = ttk.Button(row, text=f"{_('Sort By')} ▼", command=self._offer_orders)
        self._figures_box = tick_box(row, _("All figures"), self._all_figures, self._choose_figures)
        parts = (self._back, self._on, self._count, self._sort_by, self._figures_box)
        for column, part in enumerate(parts):
            part.grid(row=0, column=column, padx=(0, px(6)))
        self.table.frame.grid(columnspan=2, sticky="nsew", pady=(0, px(8)))
        row.grid(sticky="w")
        self.table.buttons.grid(row=1, column=1)
        page.rowconfigure(0, weight=1)
        page.columnconfigure(0, weight=1)

    def load(self) -> None:
        if self._scope != (scope := self._window.scope):
            self._scope, self._start = scope, 0
        if self._order.key not in game_columns(scope.category):
            self._order = _NEWEST_FIRST
        order, start = self._order, self._start

        def query(history: History) -> tuple[int, int, list[Stored]]:
            ids = ordered_ids(history, scope, *order)
            first = max(min(start, (len(ids) - 1) // _PAGE * _PAGE), 0)
            return len(ids), first, history.page(ids[first : first + _PAGE])

        self._window.ask(query, lambda answer: self._show(*answer))

    def _show(self, total: int, start: int, games: list[Stored]) -> None:
        def emphasis(game: Stored) -> Emphasis:
            return "faint" if game.summary.value is None else ""

        self._start = start
        rows = {str(game.id): game for game in games}
        self.table.fill(self._columns(games), rows, emphasis, self._order)
        lost = (game for game in games if game.summary.result == State.LOST)
        self._causes.after_painting([game.id for game in lost if game.summary.metrics])
        self._show_causes()
        keep_in_grid(self._figures_box, any(game.summary.metrics for game in games))
        last = start + len(games)
        self._count["text"] = _(
            "{first:,}–{last:,} of {total:,}", first=start + 1, last=last, total=total
        )
        self._back["state"] = "normal" if start else "disabled"
        self._on["state"] = "normal" if last < total else "disabled"
        self._window.show_page(self._page, has_games=bool(games))

    def _columns(self, games: list[Stored]) -> list[Column[Stored]]:
        who, known = self._scope.player, game_columns(self._scope.category)
        keys = (known.keys() - {"player"} if self._all_figures else _USUAL) | {self._order.key}
        imported = any(game.source.origin == "imported" for game in games)
        if who == EVERYONE or (imported and not isinstance(who, str)):
            keys.add("player")
        shown = [column for key, column in known.items() if key in keys]
        if any(game.summary.metrics for game in games):
            width = max(self._window.theme.measure(name_of(cause)) for cause in Cause)
            meaning = _("Why the game was lost.")
            shown.insert(2, Column("cause", _("Verdict"), lambda _game: "", meaning, "w", width))
        return shown

    def _show_causes(self) -> None:
        for game_id, cause in self._causes.results.items():
            self.table.set(game_id, "cause", name_of(cause))

    def _sort(self, order: Order | None) -> None:
        self._order = order or _NEWEST_FIRST
        self._turn(-self._start)

    def _turn(self, by: int) -> None:
        self._start += by
        self.table.selection_set(())
        self.load()

    def _choose_figures(self, wants_all: bool) -> None:
        self._all_figures = wants_all
        self.load()

    def _offer_orders(self) -> None:
        sort_by, now = self.table.sort_by, self._order.key
        items = [
            Item(each.name, partial(sort_by, key), checked=key == now, radio=True)
            for key, each in game_columns(self._scope.category).items()
        ]
        pop_up(self._window.theme, self._sort_by, items)


Page = Overview | RivalPage | GameList
