"""The History page of the Statistics window: every game, sorted by any column."""

from collections.abc import Sequence
from functools import partial
from tkinter import ttk

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines.coach import Cause, cause_of_loss
from sweeper.storage.history import EVERYONE, History, Stored
from sweeper.storage.history.statistics import ordered_ids
from sweeper.text.verdicts import cause_name
from sweeper.ui.kit.menus import Item, Items, pop_up
from sweeper.ui.services.study import Study
from sweeper.ui.stats.actions import GameActions, delete_games
from sweeper.ui.stats.columns import game_columns
from sweeper.ui.stats.table import Column, Order, Table
from sweeper.ui.stats.window import HistoryWindow, keep_in_grid

PAGE = 100
_NEWEST_FIRST = Order("date", descending=True)
_USUAL = ("date", "result", "time_ms", "bbbv", "bbbv_per_second", "clicks", "efficiency")


class GameList:
    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self.causes = Study(window, window.services, cause_of_loss, self._show_causes)
        self._all_figures = False
        self._scope, self._order, self._start = window.scope, _NEWEST_FIRST, 0
        self._ids: Sequence[int] = ()

    def build(self, page: ttk.Frame) -> None:
        window, px = self._window, self._window.theme.px
        self._page = page
        self.table: Table[Stored] = Table(
            window.theme, page, lambda game: window.watch(game.id), self._sort
        )
        row = ttk.Frame(page)
        self._back = ttk.Button(row, text="‹", width=-2, command=lambda: self._turn(-PAGE))
        self._on = ttk.Button(row, text="›", width=-2, command=lambda: self._turn(PAGE))
        self._count = ttk.Label(row, style="Muted.TLabel", padding=(px(4), 0, px(12), 0))
        self._sort_by = ttk.Button(row, text=f"{_('Sort By')} ▾", command=self._offer_orders)
        self._figures_box = ttk.Checkbutton(row, text=_("All figures"), command=self._toggle)
        parts = (self._back, self._on, self._count, self._sort_by, self._figures_box)
        for column, part in enumerate(parts):
            part.grid(row=0, column=column, padx=(0, px(6)))
        self.actions = GameActions(window, page, self.table, self._delete_all)
        self.table.frame.grid(columnspan=2, sticky="nsew", pady=(0, px(8)))
        row.grid(sticky="w")
        self.actions.grid(row=1, column=1)
        page.rowconfigure(0, weight=1)
        page.columnconfigure(0, weight=1)

    def load(self, known: Sequence[int] = ()) -> None:
        """Turning the page passes the ids that are known, which saves sorting them again."""
        if self._scope != (scope := self._window.scope):
            self._scope, self._start, self._ids = scope, 0, ()
        if self._order.key not in game_columns(scope.category):
            self._order = _NEWEST_FIRST
        order, start = self._order, self._start

        def query(history: History) -> tuple[Sequence[int], int, list[Stored]]:
            ids = known or ordered_ids(history, scope, *order)
            first = max(min(start, (len(ids) - 1) // PAGE * PAGE), 0)
            return ids, first, history.page(ids[first : first + PAGE])

        self._window.ask(query, lambda answer: self._show(*answer))

    def _show(self, ids: Sequence[int], start: int, games: list[Stored]) -> None:
        self._ids, self._start = ids, start
        rows = {str(game.id): game for game in games}
        self.table.fill(
            self._columns(games),
            rows,
            lambda game: "faint" if game.summary.value is None else "",
            self._order,
        )
        lost = (game for game in games if game.summary.result == State.LOST)
        self.causes.turn_to([game.id for game in lost if game.summary.metrics])
        self._show_causes()
        self._figures_box.state(["!alternate", "selected" if self._all_figures else "!selected"])
        keep_in_grid(self._figures_box, self._scope.category.game == "mines")
        last, total = start + len(games), len(ids)
        self._count["text"] = _(
            "{first:,}–{last:,} of {total:,}", first=start + 1, last=last, total=total
        )
        self._back["state"] = "normal" if start else "disabled"
        self._on["state"] = "normal" if last < total else "disabled"
        self._window.show_page(self._page, has_games=bool(games))

    def _columns(self, games: list[Stored]) -> list[Column[Stored]]:
        """The usual figures fit the window. The one that the list is sorted by joins them."""
        who, mines = self._scope.player, self._scope.category.game == "mines"
        imported = any(game.source.origin == "imported" for game in games)
        named = who == EVERYONE or (imported and not isinstance(who, str))

        def wanted(key: str) -> bool:
            usual = key in _USUAL or self._all_figures or not mines
            return key == self._order.key or (named if key == "player" else usual)

        shown = [each for each in game_columns(self._scope.category).values() if wanted(each.key)]
        if mines:
            width = max(self._window.theme.measure(cause_name(cause)) for cause in Cause)
            meaning = _("Why the game was lost.")
            shown.insert(
                2, Column("cause", _("Verdict"), lambda _game: "", meaning, "w", None, width)
            )
        return shown

    def _show_causes(self) -> None:
        """A change of skin destroys the table of a page that is not in front."""
        for game_id, cause in self.causes.results.items():
            if self.table.winfo_exists() and self.table.exists(game_id):
                self.table.set(game_id, "cause", cause_name(cause))

    def _sort(self, order: Order) -> None:
        self._order, self._start, self._ids = order, 0, ()
        self.table.selection_set(())
        self.load()

    def _turn(self, by: int) -> None:
        self._start += by
        self.table.selection_set(())
        self.load(self._ids)

    def _toggle(self) -> None:
        self._all_figures = not self._all_figures
        self.load(self._ids)

    def _offer_orders(self) -> None:
        items = [
            Item(each.name, partial(self.table.sort_by, each), (), key == self._order.key, True)
            for key, each in game_columns(self._scope.category).items()
        ]
        pop_up(self._window.theme, self._sort_by, items)

    def _delete_all(self) -> Items:
        delete = partial(delete_games, self._window, self._scope.category, self._ids)
        return [Item(_("Delete All…"), delete, enabled=self._scope.player != EVERYONE)]
