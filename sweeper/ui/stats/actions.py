"""What can be done with the chosen game of a table, in Best Times and in the history alike."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from sweeper.game import Category, State
from sweeper.i18n import _, plural
from sweeper.record import Record
from sweeper.storage.history.rows import Stored
from sweeper.storage.players import Player
from sweeper.text.names import category_name, date_text, player_name, value_text
from sweeper.ui.kit.dialog import Message, confirm
from sweeper.ui.kit.menus import Item, Items, pop_up
from sweeper.ui.play.challenges import challenge_friend, race
from sweeper.ui.stats.table import Table
from sweeper.ui.stats.window import HistoryWindow, who_name


class GameActions(ttk.Frame):
    """A row of buttons. `more` gives the items that the window adds to the More menu."""

    def __init__(
        self,
        window: HistoryWindow,
        parent: tk.Misc,
        table: Table[Stored],
        more: Callable[[], Items],
    ) -> None:
        super().__init__(parent)
        self._window, self._table, self._more = window, table, more
        row = window.buttons(
            self,
            (f"{_('More')} ▾", lambda: pop_up(window.theme, self._menu, self.items())),
            (_("Race This Game"), partial(self._use, self._start_race)),
            (_("Watch Replay"), table.activate),
        )
        row.pack(side="right")
        self._menu, self._race, self._watch = row.winfo_children()
        table.bind("<<TreeviewSelect>>", lambda _event: self.enable())
        table.bind("<<ContextMenu>>", self._right_click)
        for key in ("<Delete>", "<BackSpace>"):
            table.bind(key, lambda _event: self._delete())

    def enable(self) -> None:
        game = self._table.chosen
        cleared = game and game.summary.metrics and game.summary.result == State.WON
        self._race["state"] = "normal" if cleared else "disabled"
        self._watch["state"] = "normal" if game else "disabled"

    def _use(self, action: Callable[[Record], object]) -> None:
        if game := self._table.chosen:
            self._window.with_record(game.id, action)

    def _start_race(self, record: Record) -> None:
        # This window would otherwise stay in front of the board.
        self._window.close()
        race(self._window.services, record)

    def items(self) -> Items:
        """Only what applies to the chosen game is listed."""
        game, window = self._table.chosen, self._window
        if game is None:
            return self._more()
        navigator = window.services.navigator
        uses: dict[str, Callable[[Record], object]] = {}
        if game.summary.metrics and game.summary.result == State.LOST:
            uses[_("Practise My Mistakes")] = navigator.practise_mistakes
        if game.summary.metrics:
            uses[_("Challenge a Friend")] = partial(challenge_friend, window.services, window)
        uses[_("Save…")] = partial(navigator.export, window)
        gifts = [
            Item(_("Give to {name}…", name=player_name(other)), partial(self._give, game, other))
            for other in window.players
            if other != game.owner and game.source.origin == "played"
        ]
        items = [Item(label, partial(self._use, action)) for label, action in uses.items()]
        return [*items, *gifts, None, Item(_("Delete…"), self._delete), *self._more()]

    def _right_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if name := self._table.identify_row(event.y):
            self._table.choose(name)
            pop_up(self._window.theme, self._table, self.items())

    def _give(self, game: Stored, other: Player) -> None:
        window, name = self._window, player_name(other)
        text = _("It will count in the best times and statistics of {name}.", name=name)
        give = partial(window.change, lambda history: history.give(game.id, other))
        heading = _("Give this game to {name}?", name=name)
        Message(
            window.theme, window, heading, f"{_title(game)}\n\n{text}", (_("Give"), give)
        ).present(modal=True)

    def _delete(self) -> None:
        if game := self._table.chosen:
            text = _("The game and its replay will be deleted. This cannot be undone.")
            _ask(self._window, _("Delete this game?"), f"{_title(game)}\n\n{text}", [game.id])


def _title(game: Stored) -> str:
    summary, date = game.summary, game.source.local_date
    result = value_text("time", summary.time_ms)
    if summary.value is not None:
        result = value_text(summary.category.ranked_by, summary.value)
    return " · ".join(
        [category_name(summary.category), result, *([date_text(date)] if date else [])]
    )


def delete_games(window: HistoryWindow, category: Category | None, ids: Sequence[int]) -> None:
    """`category` is None for all levels. A game that is stored meanwhile is not among the ids."""
    if ids:
        text = _(
            "Player: {player}\nLevel: {level}\n\nWins and losses alike will be deleted, with their "
            "replays, best times and statistics. This cannot be undone.",
            player=who_name(window.player),
            level=category_name(category) if category else _("all, in Minesweeper and Blocks"),
        )
        _ask(window, plural(len(ids), "Delete {n:,} game?", "Delete {n:,} games?"), text, ids)


def _ask(window: HistoryWindow, heading: str, text: str, ids: Sequence[int]) -> None:
    delete = partial(window.change, lambda history: history.delete(*ids))
    confirm(window.theme, window, heading, text, _("Delete"), delete)
