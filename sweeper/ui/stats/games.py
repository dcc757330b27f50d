"""The second page of the Statistics window: every game, sorted by any column."""

from collections.abc import Callable, Sequence
from tkinter import ttk

from sweeper.game import State
from sweeper.i18n import _
from sweeper.storage.history.games import History
from sweeper.storage.history.listing import ordered_ids
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import EVERYONE, Scope
from sweeper.text.verdicts import cause_name
from sweeper.ui.kit.widgets import Chooser
from sweeper.ui.stats.columns import Column, history_columns
from sweeper.ui.stats.deleting import delete_game, delete_games
from sweeper.ui.stats.history_window import HistoryWindow
from sweeper.ui.stats.losses import LOSSES, LossVerdicts
from sweeper.ui.stats.table import AutoScrollbar, GameTable, arrow

PAGE = 100
_USUAL = ("date", "result", "time_ms", "bbbv", "bbbv_per_second", "clicks", "efficiency")


class GameList:
    """It outlives its widgets, so that the order and the page survive a change of skin."""

    def __init__(
        self, window: HistoryWindow, verdicts: LossVerdicts, loaded: Callable[[], object]
    ) -> None:
        self._window = window
        self._verdicts = verdicts
        self._loaded = loaded
        self._all_figures = False
        self._order, self._descending = "date", True
        self._scope = window.scope
        self._ids: Sequence[int] = ()
        self._start = 0
        self._games: Sequence[Stored] = ()

    def build(self, parent: ttk.Frame) -> ttk.Frame:
        window = self._window
        px = window.theme.px
        page = ttk.Frame(parent)
        page.columnconfigure(0, weight=1)
        page.rowconfigure(1, weight=1)
        self._build_top(page).grid(row=0, columnspan=2, sticky="ew", pady=(0, px(8)))
        self.table = table = GameTable(window.theme, page, window.replay, 1)
        table.grid(row=1, sticky="nsew")
        down = ttk.Scrollbar(page, command=table.yview)
        down.grid(row=1, column=1, sticky="ns")
        self.across = AutoScrollbar(page, table.xview, "horizontal")
        self.across.grid(row=2, sticky="ew")
        table.configure(yscrollcommand=down.set, xscrollcommand=self.across.follow)
        table.on_delete(self.delete)
        table.bind("<Left>", lambda _event: table.xview_scroll(-px(80), "units"))
        table.bind("<Right>", lambda _event: table.xview_scroll(px(80), "units"))
        row = ttk.Frame(page)
        row.grid(row=3, columnspan=2, sticky="ew", pady=(px(8), 0))
        self._clear = ttk.Button(row, text=_("Delete All…"), command=self.clear)
        self._clear["style"] = "Danger.TButton"
        self._clear.pack(side="left")
        actions = window.buttons(
            row,
            (_("Delete…"), self.delete),
            (_("Export…"), lambda: window.export(table.chosen)),
            (_("Try It Again"), lambda: window.try_again(table.chosen)),
            (_("Watch Replay"), lambda: window.replay(table.chosen)),
        )
        actions.pack(side="right")
        self._try_again = actions.grid_slaves(column=3)[0]
        table.bind("<<TreeviewSelect>>", lambda _event: self._offer_try_again())
        self._show()
        return page

    def _build_top(self, page: ttk.Frame) -> ttk.Frame:
        px = self._window.theme.px
        row = ttk.Frame(page)
        self.order_box: Chooser[Column] = Chooser(row, self._sort_anew, width=15)
        self._way = ttk.Button(row, width=-2, command=lambda: self.sort(self._column()))
        self._meaning = ttk.Label(row, style="Small.TLabel", width=1)
        self._figures_box = ttk.Checkbutton(
            row, text=_("All figures"), command=self._toggle_figures
        )
        self._count = ttk.Label(row, style="Muted.TLabel", padding=(px(10), 0, 0, 0))
        self.back = ttk.Button(row, text="‹", width=-2, command=lambda: self._turn(-PAGE))
        self.on = ttk.Button(row, text="›", width=-2, command=lambda: self._turn(PAGE))
        ttk.Label(row, text=_("Sort by"), style="Muted.TLabel").grid(row=0, column=0)
        parts = (self.order_box, self._way, self._meaning, self._figures_box, self._count)
        for column, part in enumerate((*parts, self.back, self.on), 1):
            part.grid(row=0, column=column, sticky="ew", padx=(px(6), 0))
        row.columnconfigure(3, weight=1)
        self._meaning.bind("<Configure>", lambda e: self._meaning.configure(wraplength=e.width))
        return row

    def load(self) -> None:
        scope, order, descending = self._window.scope, self._order, self._descending
        if order not in (column.key for column in history_columns(scope.category)):
            order, descending = "date", True
        self._load(scope, order, descending, self._start if scope == self._scope else 0)

    def sort(self, column: Column) -> None:
        """Sort by a column, or turn the order around if it is that column already."""
        again = column.key == self._order
        self._load(self._scope, column.key, not self._descending if again else column.descending, 0)

    def _sort_anew(self, column: Column) -> None:
        self._load(self._scope, column.key, column.descending, 0)

    def _turn(self, by: int) -> None:
        self._load(self._scope, self._order, self._descending, self._start + by, self._ids)

    def _load(
        self, scope: Scope, order: str, descending: bool, start: int, known: Sequence[int] = ()
    ) -> None:
        def query(history: History) -> tuple[Sequence[int], int, list[Stored]]:
            ids = known or ordered_ids(history, scope, order, descending)
            first = max(min(start, (len(ids) - 1) // PAGE * PAGE), 0)
            return ids, first, history.page(ids[first : first + PAGE])

        def loaded(answer: tuple[Sequence[int], int, list[Stored]]) -> None:
            view = (scope, order, descending, answer[1])
            if view != (self._scope, self._order, self._descending, self._start):
                self.table.forget_choice()
            self._scope, self._order, self._descending = scope, order, descending
            self._ids, self._start, self._games = answer
            self._loaded()
            self._show()

        self._window.ask("games", query, loaded)

    def _column(self) -> Column:
        return next(c for c in history_columns(self._scope.category) if c.key == self._order)

    def _toggle_figures(self) -> None:
        self._all_figures = not self._all_figures
        self._show()

    def _show(self) -> None:
        columns = history_columns(self._scope.category)
        sorting = next(column for column in columns if column.key == self._order)
        self.order_box.offer(tuple(columns), lambda column: column.name, sorting)
        self._way["text"], self._meaning["text"] = arrow(self._descending), sorting.meaning
        order = (self._order, self._descending)
        self.table.spare = () if self._all_figures else ("clicks", "efficiency", "bbbv_per_second")
        self.table.fill(self._shown(columns), self._games, _emphasis, self.sort, order)
        mines = self._scope.category.game == "mines"
        self._figures_box.state(["!alternate", "selected" if self._all_figures else "!selected"])
        for widget in (self._figures_box, self._try_again):
            (widget.grid if mines else widget.grid_remove)()
        first, last, total = self._start + 1, self._start + len(self._games), len(self._ids)
        words = _("{first:,}–{last:,} of {total:,}", first=first, last=last, total=total)
        self._count["text"] = words if total else ""
        self._clear["state"] = "disabled" if self._scope.player == EVERYONE else "normal"
        self.back["state"] = "normal" if self._start else "disabled"
        self.on["state"] = "normal" if last < total else "disabled"

    def _offer_try_again(self) -> None:
        game = self.table.chosen_game
        self._try_again["state"] = "normal" if game and _is_loss(game) else "disabled"

    def _shown(self, columns: list[Column]) -> list[Column]:
        """The usual figures fit the window. The one that the list is sorted by joins them."""
        who, mines = self._scope.player, self._scope.category.game == "mines"
        imported = any(game.source.origin == "imported" for game in self._games)
        named = who == EVERYONE or (imported and not isinstance(who, str))

        def wanted(key: str) -> bool:
            usual = key in _USUAL or self._all_figures or not mines
            return key == self._order or (named if key == "player" else usual)

        shown = [column for column in columns if wanted(column.key)]
        if mines:
            verdict = Column("verdict", _("Verdict"), _("Why the game was lost."), self._verdict)
            width = max(self._window.theme.measure(cause_name(each)) for each in LOSSES)
            shown.insert(2, verdict._replace(numeric=False, sortable=False, least_width=width))
        return shown

    @property
    def losses(self) -> list[int]:
        """The lost games of Minesweeper on this page."""
        return [game.id for game in self._games if _is_loss(game)]

    def show_verdict(self, game_id: int) -> None:
        for game in self._games:
            if game.id == game_id and _is_loss(game):
                self.table.set(game_id, "verdict", self._verdict(game))

    def _verdict(self, game: Stored) -> str:
        verdict = self._verdicts.of(game.id)
        return cause_name(verdict) if verdict else ""

    def delete(self) -> None:
        if game := self.table.chosen_game:
            delete_game(self._window, game)

    def clear(self) -> None:
        """Delete what is listed, on all its pages."""
        delete_games(self._window, self._ids, self._scope.player, self._scope.category)


def _is_loss(game: Stored) -> bool:
    return game.summary.result == State.LOST and game.summary.metrics is not None


def _emphasis(game: Stored) -> str:
    return "faint" if game.summary.merit is None else ""
