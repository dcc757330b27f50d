"""Stored games in a table, for both windows: their columns, and what can be done with one."""

import tkinter as tk
from collections.abc import Callable
from datetime import date
from functools import partial
from tkinter import ttk

from sweeper.game import Category, State
from sweeper.i18n import _, later, plural
from sweeper.mines.metrics import ratio
from sweeper.record import Record
from sweeper.storage.history import EVERYONE, Scope, Stored
from sweeper.storage.history.statistics import ORDERS
from sweeper.storage.players import Player
from sweeper.text.metrics import DASH, METRICS, metric_text, number, seconds
from sweeper.text.names import category_name, date_text, player_name, value_text
from sweeper.ui.kit import Item, Items, Message, confirm, pop_up
from sweeper.ui.kit.table import Column, Order, Table
from sweeper.ui.play.challenges import challenge_friend, race
from sweeper.ui.stats.window import HistoryWindow, who_name

_RESULTS = {"won": later("Won"), "lost": later("Lost"), "abandoned": later("Abandoned")}
_LOWEST_FIRST = ("time_ms", "rqp", "estimated_ms", "clicks", "path", "player")
# Each figure of a game has a name and a meaning. The windows offer whatever a game has here.
_FIGURES = {
    "mines": METRICS,
    "blocks": {
        "score": (later("Score"), later("Points for rows and drops.")),
        "rows": (later("Rows"), later("The rows cleared.")),
        "level": (later("Level"), later("The level reached.")),
        "time_ms": (later("Time"), later("From the first piece to the end, without pauses.")),
        "pieces": (later("Pieces"), later("The pieces placed.")),
        "pieces_per_second": (later("Pieces/s"), later("Speed: pieces placed in a second.")),
    },
}


def game_columns(category: Category) -> dict[str, Column[Stored]]:
    """Return every column that the games of a level have, by the key that sorts by it."""
    practice = _("Practice is a game with help. It counts in no figure.")
    columns = [
        Column("date", _("Date"), when_played, _("When the game ended."), "w"),
        Column("result", _("Result"), _result, practice, "w"),
        *(
            Column(key, _(name), partial(_figure, key), _(meaning))
            for key, (name, meaning) in _FIGURES[category.game].items()
        ),
        Column("player", _("Player"), _player, _("Who played the game."), "w"),
    ]
    return {column.key: column for column in columns}


def _figure(key: str, game: Stored) -> str:
    summary = game.summary
    if summary.metrics:
        return metric_text(key, summary.metrics)
    if key == "time_ms" or not summary.figures:
        return seconds(summary.time_ms)
    if key == "pieces_per_second":
        return number(ratio(1000 * summary.figures.pieces, summary.time_ms))
    return f"{getattr(summary.figures, key):,}"


def _player(game: Stored) -> str:
    played_here = game.source.origin == "played"
    return player_name(game.owner if game.owner and played_here else game.source.player, 20)


def when_played(game: Stored, with_time: bool = True) -> str:
    """Today's games always show their time."""
    when = game.source.local_date
    if when and when.date() == date.today():
        return _("Today {time}", time=f"{when:%H:%M}")
    return date_text(when) if with_time or not when else when.date().isoformat()


def _result(game: Stored) -> str:
    result = _(_RESULTS.get(game.summary.result, DASH))
    if game.summary.help:
        return _("{result}, practice", result=result)
    if game.summary.daily:
        return _("{result}, daily board", result=result)
    return _("{result}, challenge", result=result) if game.summary.challenge else result


class GameTable(Table[Stored]):
    """The caller also places `buttons`."""

    def __init__(
        self,
        window: HistoryWindow,
        parents: tuple[tk.Misc, tk.Misc],
        sort: Callable[[Order | None], object],
    ) -> None:
        """`parents` are those of the table and of its buttons. `sort` fills the table anew."""
        super().__init__(window.theme, parents[0], lambda game: window.watch(game.id))
        self._window, self._sort = window, sort
        self.buttons = window.buttons(
            parents[1],
            (f"{_('More')} ▼", lambda: pop_up(window.theme, self._menu, self.items())),
            (_("Race This Game"), partial(self._use, self._start_race)),
            (_("Watch Replay"), self.activate),
        )
        self._menu, self._race, self._watch = self.buttons.winfo_children()
        self.bind("<<TreeviewSelect>>", lambda _event: self.enable_buttons())
        self.bind("<<ContextMenu>>", self._right_click)
        for key in ("<Delete>", "<BackSpace>"):
            self.bind(key, lambda _event: self._ask_to_delete())

    def sort_by(self, key: str) -> None:
        """Put the best games first, or reverse the order if they are sorted by `key` already.

        A column that is no figure of a game brings the usual order back.
        """
        best_first = Order(key, descending=key not in _LOWEST_FIRST)
        order = Order(key, not best_first.descending) if self.order == best_first else best_first
        self._sort(order if key in ORDERS else None)

    def enable_buttons(self) -> None:
        game = self.chosen
        cleared = game and game.summary.metrics and game.summary.result == State.WON
        self._race["state"] = "normal" if cleared else "disabled"
        self._watch["state"] = "normal" if game else "disabled"

    def _use(self, action: Callable[[Record], object]) -> None:
        if game := self.chosen:
            self._window.with_record(game.id, action)

    def _start_race(self, record: Record) -> None:
        # This window would otherwise stay in front of the board.
        self._window.close()
        race(self._window.services, record)

    def items(self) -> Items:
        """Only what applies to the chosen game is listed."""
        game, window = self.chosen, self._window
        # One person must not be able to wipe out the games of all the others by mistake.
        played = [level.category for level in window.levels if window.player != EVERYONE]
        level, name = window.category, _("Reset {level}…", level=category_name(window.category))
        resets = [
            Item(name, partial(self._reset, level), enabled=level in played),
            Item(_("Reset All Levels…"), partial(self._reset, None), enabled=bool(played)),
        ]
        if game is None:
            return resets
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
        return [*items, *gifts, None, Item(_("Delete…"), self._ask_to_delete), *resets]

    def _right_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if name := self.identify_row(event.y):
            self.choose(name)
            pop_up(self._window.theme, self, self.items())

    def _give(self, game: Stored, other: Player) -> None:
        window, name = self._window, player_name(other)
        text = _("It will count in the best times and statistics of {name}.", name=name)
        give = partial(window.change, lambda history: history.give(game.id, other))
        heading = _("Give this game to {name}?", name=name)
        text = f"{_title(game)}\n\n{text}"
        Message(window.theme, window, heading, text, (_("Give"), give)).present(modal=True)

    def _ask_to_delete(self) -> None:
        if game := self.chosen:
            text = _("The game and its replay will be deleted. This cannot be undone.")
            self._ask(_("Delete this game?"), f"{_title(game)}\n\n{text}", [game.id])

    def _reset(self, category: Category | None) -> None:
        """`category` is None for all levels. A game that is stored during the question is kept."""
        who = self._window.player
        text = _(
            "Player: {player}\nLevel: {level}\n\nWins and losses alike will be deleted, with their "
            "replays, best times and statistics. This cannot be undone.",
            player=who_name(who),
            level=category_name(category) if category else _("all, in Minesweeper and Blocks"),
        )

        def ask(ids: list[int]) -> None:
            self._ask(plural(len(ids), "Delete {n:,} game?", "Delete {n:,} games?"), text, ids)

        games = Scope(category, who) if category else who
        self._window.ask(lambda history: history.ids(games), ask, "reset")

    def _ask(self, heading: str, text: str, ids: list[int]) -> None:
        delete = partial(self._window.change, lambda history: history.delete(*ids))
        confirm(self._window.theme, self._window, heading, text, _("Delete"), delete)


def _title(game: Stored) -> str:
    summary, when = game.summary, game.source.local_date
    result = seconds(summary.time_ms)
    if summary.value is not None:
        result = value_text(summary.category.ranked_by, summary.value)
    title = f"{category_name(summary.category)} · {result}"
    return f"{title} · {date_text(when)}" if when else title
