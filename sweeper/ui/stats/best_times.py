"""The Best Times window: every level's best at a glance, beside the top ten of one of them."""

from datetime import date, timedelta
from functools import partial
from tkinter import ttk

from sweeper.game import Category
from sweeper.i18n import _, plural
from sweeper.mines.challenge import DAILY_LEVELS
from sweeper.storage.history import EVERYONE, History, Stored, Who
from sweeper.storage.history.challenges import DailyResults, daily_results, run_of_days
from sweeper.storage.history.rankings import PLACES, Level, Ranking, TopTen, top_ten
from sweeper.storage.history.statistics import ordered_ids
from sweeper.storage.players import Player
from sweeper.text.challenge import go_text
from sweeper.text.metrics import DASH, LEVEL_NAMES
from sweeper.text.names import best_title, category_name, player_name, value_text
from sweeper.ui.kit import Chooser, chips, mark_chip, tick_box, when_destroyed
from sweeper.ui.kit.sizing import room
from sweeper.ui.kit.table import Column, Emphasis, Order, Table
from sweeper.ui.play.challenges import play_daily
from sweeper.ui.services.services import Services
from sweeper.ui.stats.games import GameTable, game_columns, when_played
from sweeper.ui.stats.window import HistoryWindow, Sheet, keep_in_grid

_DAILY = "daily"
_DAYS = 30
# A game is ranked by the first of these figures. The others come with their preference.
_FIGURES = {
    "time": ["time_ms", "bbbv", "bbbv_per_second", "efficiency", "pieces", "pieces_per_second"],
    "score": ["score", "rows", "level", "pieces_per_second"],
    "rows": ["rows", "time_ms", "pieces"],
}


class BestTimes(HistoryWindow):
    def __init__(self, services: Services, category: Category) -> None:
        super().__init__(services, category)
        # A transient window stays above its owner, and would cover a game that begins from here.
        self.tk.call("wm", "transient", self, "")
        self.days = Days(self)
        self._shows_days = False
        self._ranking: Ranking = "best"
        self._with_figures = services.settings.live_line
        when_destroyed(self, services.settings.changed.add(self._follow_settings))

    def build(self, body: ttk.Frame) -> None:
        theme, px = self.theme, self.theme.px
        gap, (room_across, room_down) = (px(14), 0), room(theme, self.owner)
        # With several players, the list of players covers this label.
        ttk.Label(body, text=_("Your best at each level"), style="Muted.TLabel").grid(sticky="w")
        self.player_box = Chooser(body, self.choose_player, width=18)
        self.player_box.grid(row=0, column=0, sticky="ew")
        self.level_list = Table[Category | str](theme, body, lambda _row: self.table.focus_set())
        self.level_list.frame.grid(row=1, column=0, sticky="nsew", pady=px(10))
        self.level_list.bind("<<TreeviewSelect>>", self._level_chosen)
        self._heading = ttk.Label(body, style="Large.TLabel")
        self._heading.grid(row=0, column=1, sticky="w", padx=gap)
        names: dict[Ranking, str] = {
            "best": _("Fastest"),
            "no-flags": _("No flags"),
            "rate": _("By 3BV/s"),
        }
        self._rankings = chips(theme, body, names, self._ranking, self._choose_ranking)
        width = min(px(740 if self._with_figures else 560), room_across - px(355))
        # There is room for the headings, the top ten, and the latest game below them.
        height = (PLACES + 2) * (theme.line_height() + px(10)) + px(6)
        self.sheet = Sheet(self.services, body, width, min(height, room_down - px(125)))
        self.sheet.grid(row=1, column=1, columnspan=2, sticky="nsew", padx=gap, pady=px(10))
        self.table: GameTable = GameTable(self, (self.sheet, body), self.load)
        self._places: dict[int, int] = {}
        self.sheet.show(self.table.frame)
        left = ttk.Frame(body)
        left.grid(row=2, column=0, sticky="w")
        ttk.Button(left, text=_("Statistics"), command=self._open_statistics).grid()
        self.own_box = tick_box(left, _("Count as mine"), False, self._count_as_own)
        self.own_box.grid(row=0, column=1, padx=gap)
        self.days.build(body)
        for choices in (self._rankings, self.days.levels):
            choices.grid(row=0, column=2, sticky="e", padx=gap)
        for buttons in (self.table.buttons, self.days.buttons):
            buttons.grid(row=2, column=1, columnspan=2, sticky="ew", padx=gap)
        body.columnconfigure(0, minsize=px(300))
        body.columnconfigure(1, weight=1)
        # The row of chips does not know its own height until Tk has laid it out.
        body.rowconfigure(0, minsize=self._rankings.winfo_children()[0].winfo_reqheight())
        self.first_focus = self.table

    def has_games(self, level: Level) -> bool:
        return level.best is not None

    def show_choices(self) -> None:
        super().show_choices()
        bests = {level.category: level.best for level in self.levels}

        def name(row: Category | str) -> str:
            return _("Today's Board") if isinstance(row, str) else category_name(row)

        def best(row: Category | str) -> str:
            return "" if isinstance(row, str) else value_text(row.ranked_by, bests.get(row))

        self.level_list.fill(
            [Column("level", _("Level or mode"), name, "", "w"), Column("best", _("Best"), best)],
            {_DAILY: _DAILY, **{category.key: category for category in self.categories()}},
            lambda row: "faint" if best(row) == DASH else "",
        )
        self.level_list.frame["width"] = sum(self.level_list.least_widths()) + self.theme.px(16)
        self.level_list.choose(_DAILY if self._shows_days else self.category.key)
        self._show_page_controls()
        owners = [each.owner for each in self.imported if each.name == self.player]
        self.own_box.state(["selected" if self.person in owners else "!selected"])
        keep_in_grid(self.own_box, isinstance(self.player, str))

    def _show_page_controls(self) -> None:
        days = self._shows_days
        self.title(_("Best Times") if days else best_title(self.category))
        self._heading["text"] = _("Today's Board") if days else category_name(self.category)
        keep_in_grid(self._rankings, self._has_rankings and not days)
        keep_in_grid(self.table.buttons, not days)
        keep_in_grid(self.days.levels, days)
        keep_in_grid(self.days.buttons, days)

    def turn_to(self, category: Category, who: Who) -> None:
        self._shows_days = False
        super().turn_to(category, who)

    def show_days(self, level: str) -> None:
        self._shows_days = True
        self.days.choose_level(level)
        self.show_choices()

    def load(self, order: Order | None = None) -> None:
        """An order changes neither the games of the top ten nor their places."""
        scope, ranking = self.scope, self._ranking if self._has_rankings else "best"
        person = self.person

        def query(history: History) -> TopTen:
            top = top_ten(history, scope, ranking, person)
            ids = ordered_ids(history, list(top.places), *order) if order else None
            return top._replace(games=history.page(ids)) if ids else top

        if self._shows_days:
            self.ask(daily_results, self.days.show)
        else:
            self.ask(query, partial(self._show, order))

    @property
    def _has_rankings(self) -> bool:
        return self._with_figures and "no_flags" in game_columns(self.category)

    def _show(self, order: Order | None, top: TopTen) -> None:
        def notes(game: Stored) -> str:
            marks = ((_("Latest"), game.id == top.latest), (_("With pause"), game.id in top.paused))
            return " · ".join(mark for mark, applies in marks if applies)

        def place(game: Stored) -> str:
            return str(top.places[game.id])

        def emphasis(game: Stored) -> Emphasis:
            return "latest" if game.id == top.latest else "strong" if place(game) == "1" else ""

        known = game_columns(self.category)
        figures = [key for key in _FIGURES[self.category.ranked_by] if key in known]
        keys = figures if self._with_figures else figures[:1]
        keys = [*keys, "player"] if self.player == EVERYONE else keys
        meaning = _("Latest: the last game at this level. With pause: the clock was stopped.")
        columns = [
            Column("place", "#", place, _("The place in the ranking.")),
            *(known[key] for key in keys),
            Column("date", _("Date"), partial(when_played, with_time=False)),
            Column("notes", "", notes, meaning, "w", least_width=self.theme.measure(_("Latest"))),
        ]
        self.table.fill(columns, {str(game.id): game for game in top.games}, emphasis, order)
        if top.places != self._places:
            self._places = top.places
            self.table.choose(str(top.latest or next(iter(top.places), "")))
        self.table.enable_buttons()
        if top.games:
            self.sheet.show(self.table.frame)
        else:
            self.say_empty(*self._why_empty())

    def _why_empty(self) -> tuple[str, str]:
        if self.category.ranked_by != "time":
            return _("No best scores yet"), _("Play a game to its end, and it will stand here.")
        if self._has_rankings and self._ranking == "no-flags":
            return _("No best times yet"), _("Win without setting a flag, and it will stand here.")
        return _("No best times yet"), _("Win a game without help, and it will stand here.")

    def _level_chosen(self, _event: object) -> None:
        row = self.level_list.chosen
        if row and row != (_DAILY if self._shows_days else self.category):
            self._shows_days = isinstance(row, str)
            self.choose_category(self.category if isinstance(row, str) else row)
            self._show_page_controls()

    def _choose_ranking(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.load()

    def _follow_settings(self) -> None:
        if self._with_figures != self.services.settings.live_line:
            self._with_figures = not self._with_figures
            self.rebuild()

    def _count_as_own(self, counts: bool) -> None:
        name, owner = self.player, self.person if counts else None
        if isinstance(name, str):
            self.change(lambda history: history.count_as_own(name, owner))

    def _open_statistics(self) -> None:
        # That window needs the solver and Pillow, which this one opens without.
        from sweeper.ui.stats.statistics import Statistics

        Statistics.open(self.services, self.category, self.player)


class Days:
    """This page lists each player's results on the recent days. The window places its widgets."""

    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._level = "beginner"

    def build(self, body: ttk.Frame) -> None:
        window = self._window
        names = {level: _(LEVEL_NAMES[level]) for level in DAILY_LEVELS}
        self.levels = chips(window.theme, body, names, self._level, self.choose_level)
        self.table: Table[date] = Table(window.theme, window.sheet, self._play)
        self.buttons = window.buttons(body, (_("Play This Board"), self.table.activate))
        self._run = ttk.Label(self.buttons)
        self._run.grid(row=0, column=0, sticky="w")

    def show(self, results: DailyResults) -> None:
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
        self._window.load()

    def _play(self, day: date) -> None:
        # This window would otherwise stay in front of the board.
        self._window.close()
        play_daily(self._window.services, day.isoformat(), self._level)
