"""The page of Best Times for the daily boards: the recent days, with each player's result."""

from datetime import date, timedelta
from functools import partial
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.mines.challenge import DAILY_LEVELS
from sweeper.storage.history.challenges import DailyResults, daily_results, run_of_days
from sweeper.storage.players import Player
from sweeper.text.challenge import go_text
from sweeper.text.metrics import DASH, LEVEL_NAMES
from sweeper.text.names import player_name
from sweeper.ui.kit.widgets import chips, mark_chip
from sweeper.ui.play.challenges import play_daily
from sweeper.ui.stats.table import Column, Table
from sweeper.ui.stats.window import HistoryWindow

_DAYS = 30


class Days:
    """The window places `levels`, the frame of `table` and `actions`."""

    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._level = "beginner"

    def build(self, body: ttk.Frame) -> None:
        window = self._window
        names = {level: _(LEVEL_NAMES[level]) for level in DAILY_LEVELS}
        self.levels = chips(window.theme, body, names, self._level, self.choose_level)
        self.table: Table[date] = Table(window.theme, window.sheet, self._play)
        self.actions = window.buttons(body, (_("Play This Board"), self.table.activate))
        self._run = ttk.Label(self.actions)
        self._run.grid(row=0, column=0, sticky="w")

    def load(self) -> None:
        self._window.ask(daily_results, self._show)

    def _show(self, results: DailyResults) -> None:
        window, today = self._window, date.today()
        names = {today: _("Today"), today - timedelta(1): _("Yesterday")}

        def result(player: Player, day: date) -> str:
            game = results.get((day.isoformat(), self._level, player))
            return go_text(game.summary) if game else DASH

        columns = [
            Column[date]("day", _("Date"), lambda day: names.get(day, str(day)), anchor="w"),
            *(
                Column(player.key, player_name(player, 16), partial(result, player))
                for player in window.players
            ),
        ]
        days = {str(day): day for day in (today - timedelta(n) for n in range(_DAYS))}
        self.table.fill(columns, days, lambda day: "strong" if day == today else "")
        run, name = run_of_days(results, window.person, today), player_name(window.person, 16)
        words = plural(run, "{name}: {n} day in a row", "{name}: {n} days in a row", name=name)
        self._run["text"] = words if run else _("Everyone gets the same board each day.")
        window.sheet.show(self.table.frame)

    def choose_level(self, level: str) -> None:
        self._level = level
        mark_chip(self.levels, level)
        self.load()

    def _play(self, day: date) -> None:
        # This window would otherwise stay in front of the board.
        self._window.close()
        play_daily(self._window.services, day.isoformat(), self._level)
