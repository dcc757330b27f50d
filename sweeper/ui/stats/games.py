"""The second page of the Statistics window: every game, sorted by any column."""

from collections.abc import Sequence
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.storage.history import History
from sweeper.storage.listing import ordered_ids
from sweeper.storage.rows import Stored
from sweeper.storage.scope import Scope
from sweeper.text.metrics import seconds
from sweeper.text.names import date_text, player_name, subject_name
from sweeper.ui.kit.dialog import confirm
from sweeper.ui.stats.columns import Column, history_columns
from sweeper.ui.stats.history_window import Chooser, HistoryWindow
from sweeper.ui.stats.table import GameTable

PAGE = 100


class GameList:
    """It outlives its widgets, so that the order and the page survive a change of skin."""

    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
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
        across = ttk.Scrollbar(page, command=table.xview, orient="horizontal")
        across.grid(row=2, sticky="ew")
        table.configure(yscrollcommand=down.set, xscrollcommand=across.set)
        for key in ("<Delete>", "<BackSpace>"):
            table.bind(key, lambda _event: self.delete())
        table.bind("<Left>", lambda _event: table.xview_scroll(-px(80), "units"))
        table.bind("<Right>", lambda _event: table.xview_scroll(px(80), "units"))
        row = ttk.Frame(page)
        row.grid(row=3, columnspan=2, sticky="ew", pady=(px(8), 0))
        clear = ttk.Button(row, text=_("Delete All…"), style="Danger.TButton", command=self.clear)
        clear.pack(side="left")
        window.buttons(
            row,
            (_("Delete…"), self.delete),
            (_("Export…"), lambda: window.export(table.chosen)),
            (_("Watch Replay"), lambda: window.replay(table.chosen)),
        ).pack(side="right")
        self._show()
        return page

    def _build_top(self, page: ttk.Frame) -> ttk.Frame:
        px = self._window.theme.px
        row = ttk.Frame(page)
        self.order_box: Chooser[Column] = Chooser(row, self._sort_anew, width=15)
        self._way = ttk.Button(row, width=-2, command=lambda: self.sort(self._column()))
        self._meaning = ttk.Label(row, style="Small.TLabel", width=1)
        self._count = ttk.Label(row, style="Muted.TLabel")
        self.back = ttk.Button(row, text="‹", width=-2, command=lambda: self._turn(-PAGE))
        self.on = ttk.Button(row, text="›", width=-2, command=lambda: self._turn(PAGE))
        ttk.Label(row, text=_("Sort by"), style="Muted.TLabel").grid(row=0, column=0)
        parts = (self.order_box, self._way, self._meaning, self._count, self.back, self.on)
        for column, part in enumerate(parts, 1):
            part.grid(row=0, column=column, sticky="ew", padx=(px(6), 0))
        row.columnconfigure(3, weight=1)
        self._meaning.bind("<Configure>", lambda e: self._meaning.configure(wraplength=e.width))
        return row

    def load(self) -> None:
        scope, order, descending = self._window.scope, self._order, self._descending
        if order not in (column.key for column in history_columns(scope.subject)):
            order, descending = "date", True
        self._load(scope, order, descending, self._start if scope == self._scope else 0)

    def sort(self, column: Column) -> None:
        """By a column; if it is sorted so already, the other way."""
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
            self._show()

        self._window.ask("games", query, loaded)

    def _column(self) -> Column:
        return next(c for c in history_columns(self._scope.subject) if c.key == self._order)

    def _show(self) -> None:
        columns = history_columns(self._scope.subject)
        if not any(game.source.player for game in self._games) and self._order != "player":
            columns.pop()
        place = [column.key for column in columns].index(self._order)
        sorting, arrow = columns[place], "▼" if self._descending else "▲"
        self.order_box.offer(tuple(columns), lambda column: column.name, sorting)
        self._way["text"], self._meaning["text"] = arrow, sorting.meaning
        columns[place] = sorting._replace(name=f"{sorting.name} {arrow}")
        self.table.fill(columns, self._games, _emphasis, self.sort)
        first, last, total = self._start + 1, self._start + len(self._games), len(self._ids)
        words = _("{first:,}–{last:,} of {total:,}", first=first, last=last, total=total)
        self._count["text"] = words if total else ""
        self.back["state"] = "normal" if self._start else "disabled"
        self.on["state"] = "normal" if last < total else "disabled"

    def delete(self) -> None:
        window = self._window
        game = next((game for game in self._games if game.id == self.table.chosen), None)
        if game is None:
            return
        text = _(
            "The game of {date}, {time}, goes for good, with its replay.",
            date=date_text(game.source.local_date),
            time=seconds(game.summary.time_ms),
        )

        def action() -> None:
            window.change(lambda history: history.delete(game.id))

        confirm(window.theme, window, _("Delete this game?"), text, _("Delete"), action)

    def clear(self) -> None:
        """Delete what is listed, on all its pages, and no game that is stored meanwhile."""
        window, scope, ids = self._window, self._scope, self._ids
        if not ids:
            return
        heading = plural(len(ids), "Delete {n:,} game?", "Delete {n:,} games?")
        text = _(
            "All pages of this list ({subject}; {player}) go for good, "
            "with their replays and their places among the best.",
            subject=subject_name(scope.subject),
            player=player_name(window.player),
        )

        def action() -> None:
            window.change(lambda history: history.delete(*ids))

        confirm(window.theme, window, heading, text, _("Delete"), action)


def _emphasis(game: Stored) -> str:
    return "faint" if game.summary.merit is None else ""
