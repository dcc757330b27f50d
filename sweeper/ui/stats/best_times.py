"""The Best Times window: every level's best at a glance, beside the top ten of one of them."""

from functools import partial
from tkinter import ttk

from sweeper.game import Category
from sweeper.i18n import _
from sweeper.storage.history.games import PLACES, History, Ranking
from sweeper.storage.history.listing import all_ids, sorted_ids
from sweeper.storage.history.rows import Stored
from sweeper.storage.history.scope import EVERYONE
from sweeper.storage.history.top_ten import Level, TopTen, top_ten
from sweeper.storage.players import Player
from sweeper.text.names import best_title, category_name
from sweeper.ui.kit.menus import Item, pop_up
from sweeper.ui.kit.widgets import chip_height, chips
from sweeper.ui.services.services import Services
from sweeper.ui.stats.columns import Column, ranking_columns
from sweeper.ui.stats.deleting import delete_game, delete_games
from sweeper.ui.stats.history_window import HistoryWindow
from sweeper.ui.stats.level_list import LevelList
from sweeper.ui.stats.notice import Notice
from sweeper.ui.stats.table import GameTable

_BY_PLACE = ("place", False)


class BestTimes(HistoryWindow):
    def __init__(self, services: Services, category: Category) -> None:
        super().__init__(services, category)
        self._ranking: Ranking = "best"
        self._order = _BY_PLACE
        """The key of a column, and whether it descends."""
        self._top: TopTen | None = None

    def build(self, body: ttk.Frame) -> None:
        theme, px = self.theme, self.theme.px
        body.columnconfigure(1, weight=1)
        # With several players, the list of players takes this label's place.
        ttk.Label(body, text=_("Your best at each level"), style="Muted.TLabel").grid(sticky="w")
        buttons = ttk.Frame(body)
        self.make_player_boxes(body, buttons)
        self.player_box.grid(row=0, column=0, sticky="ew")
        self.level_list = LevelList(theme, body, self.choose_category)
        self.level_list.grid(row=1, column=0, sticky="nsew", pady=px(10))
        self._build_heading(body).grid(row=0, column=1, sticky="ew", padx=(px(14), 0))
        # The frame holds the window's size steady while the columns change.
        frame = ttk.Frame(body)
        frame.grid(row=1, column=1, padx=(px(14), 0), pady=px(10))
        self.table = GameTable(theme, frame, self.replay, PLACES + 1)
        room = self.winfo_screenwidth() - self.level_list.tree.winfo_reqwidth() - px(90)
        frame.configure(width=min(px(690), room), height=self.table.winfo_reqheight())
        self.table.place(relwidth=1, relheight=1)
        self.table.on_delete(self.delete)
        self.notice = Notice(theme, frame, self.services.navigator)
        self._build_buttons(buttons)
        buttons.grid(row=2, columnspan=2, sticky="ew")
        # Tab follows the stacking order.
        buttons.lift()
        self.first_focus = self.table
        self.show_choices()
        self.show()

    def _build_heading(self, body: ttk.Frame) -> ttk.Frame:
        row = ttk.Frame(body)
        names: dict[Ranking, str] = {
            "best": _("Fastest"),
            "no-flags": _("No flags"),
            "rate": _("By 3BV/s"),
        }
        self._rankings = chips(self.theme, row, names, self._ranking, self._choose_ranking)
        self._heading = ttk.Label(row, style="Large.TLabel", width=1)
        self._heading.grid(row=0, column=0, sticky="ew")
        self._rankings.grid(row=0, column=1)
        row.columnconfigure(0, weight=1)
        # Blocks has no chips, and the row should not shrink without them.
        row.rowconfigure(0, minsize=chip_height(self._rankings))
        return row

    def _build_buttons(self, row: ttk.Frame) -> None:
        ttk.Button(row, text=_("Statistics"), command=self._open_statistics).grid(row=0, column=0)
        self._reset = ttk.Button(row, text=f"{_('Reset')}…", command=self._offer_resets)
        self._reset.grid(row=0, column=1, padx=self.theme.px(6))
        self.own_box.grid(row=0, column=2, padx=self.theme.px(6))
        self.own_box.lift()
        self._actions = self.buttons(
            row,
            (_("Delete…"), self.delete),
            (_("Export…"), lambda: self.export(self.table.chosen)),
            (_("Watch Replay"), self.accept),
        )
        self._actions.grid(row=0, column=3, sticky="e")
        row.columnconfigure(3, weight=1)

    def accept(self) -> None:
        if isinstance(chip := self.focus_lastfor(), ttk.Radiobutton):
            chip.invoke()
        elif chip is self.level_list.tree:
            self.table.focus_set()
        else:
            self.replay(self.table.chosen)

    def has_games(self, level: Level) -> bool:
        return level.best is not None

    def load(self) -> None:
        scope, ranking = self.scope, self._ranking if self.category.game == "mines" else "best"
        player = self.player if isinstance(self.player, Player) else self.services.player.current
        if self._order[0] not in (column.key for column in self._columns(None)):
            self._order = _BY_PLACE
        order, descending = self._order

        def query(history: History) -> TopTen:
            top = top_ten(history, scope, ranking, player)
            if order == "place":
                return top._replace(games=top.games[:: -1 if descending else 1])
            ids = sorted_ids(history, list(top.places), order, descending)
            return top._replace(games=history.page(ids))

        self.ask("best", query, self._loaded)

    def _loaded(self, top: TopTen) -> None:
        other_games = self._top is None or top.places != self._top.places
        self._top = top
        if other_games:
            self.table.forget_choice()
        self.show()
        if other_games and top.latest:
            self.table.choose(top.latest)

    def show_choices(self) -> None:
        super().show_choices()
        bests = {level.category: level.best for level in self.levels}
        self.level_list.show({each: bests.get(each) for each in self.categories()}, self.category)
        self._show_notice()

    def show(self) -> None:
        self.title(best_title(self.category))
        self._heading["text"] = category_name(self.category)
        (self._rankings.grid if self.category.game == "mines" else self._rankings.grid_remove)()
        top = None if self.problem else self._top
        games = top.games if top else []
        self.table.spare = ("no_flags", "efficiency", "bbbv", "pieces_per_second", "level")
        self.table.fill(self._columns(top), games, self._emphasis, self._sort, self._order)
        self._show_notice()
        for button in self._actions.winfo_children():
            button["state"] = "normal" if games else "disabled"
        # One person must not be able to wipe out the games of all the others by mistake.
        self._reset["state"] = "normal" if self.levels and self.player != EVERYONE else "disabled"

    def _columns(self, top: TopTen | None) -> list[Column]:
        places, paused, latest = top[1:] if top else ({}, set(), None)

        def notes(game: Stored) -> str:
            marks = ((_("Latest"), game.id == latest), (_("With pause"), game.id in paused))
            return " · ".join(mark for mark, applies in marks if applies)

        meaning = _("Latest: the last game at this level. With pause: the clock was stopped.")
        return [
            Column("place", "#", _("The place in the ranking."), lambda game: str(places[game.id])),
            *ranking_columns(self.category, with_player=self.player == EVERYONE),
            Column("notes", "", meaning, notes, numeric=False, sortable=False),
        ]

    def _emphasis(self, game: Stored) -> str:
        if self._top and game.id == self._top.latest:
            return "latest"
        return "strong" if self._top and self._top.places[game.id] == 1 else ""

    def _show_notice(self) -> None:
        self.notice.cover(self.table, self._why_empty(), self.problem)

    def _why_empty(self) -> tuple[str, str] | None:
        if self._top is None or self._top.games:
            return None
        if isinstance(self.player, Player) and not self.levels and self.imported:
            hint = _(
                "Imported games stand under their players' names, in the list at the top left."
            )
            return _("No games yet"), hint
        if self.category.ranked_by != "time":
            return _("No best scores yet"), _("Play a game to its end, and it will stand here.")
        if self.category.game == "mines" and self._ranking == "no-flags":
            return _("No best times yet"), _("Win without setting a flag, and it will stand here.")
        return _("No best times yet"), _("Win a game without help, and it will stand here.")

    def _choose_ranking(self, ranking: Ranking) -> None:
        self._ranking, self._order = ranking, _BY_PLACE
        self.load()

    def _sort(self, column: Column) -> None:
        key, descending = self._order
        self._order = column.key, not descending if column.key == key else column.descending
        self.load()

    def delete(self) -> None:
        if game := self.table.chosen_game:
            delete_game(self, game)

    def _offer_resets(self) -> None:
        played = any(level.category == self.category for level in self.levels)
        label = _("Reset {level}…", level=category_name(self.category))
        items = [
            Item(label, partial(self.reset, self.category), enabled=played),
            Item(_("Reset All Levels…"), partial(self.reset, None)),
        ]
        pop_up(self.theme, self._reset, items)

    def reset(self, category: Category | None) -> None:
        who = self.player
        self.ask(
            "reset",
            lambda history: all_ids(history, who, category),
            lambda ids: delete_games(self, ids, who, category),
        )

    def _open_statistics(self) -> None:
        from sweeper.ui.stats.statistics import Statistics

        Statistics.open(self.services, self.category, self.player)
