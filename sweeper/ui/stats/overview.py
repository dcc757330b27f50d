"""The first page of the Statistics window: figures, charts, and what the recent games teach."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial
from statistics import fmean, variance
from tkinter import ttk
from typing import NamedTuple

from sweeper.i18n import _, later, plural
from sweeper.mines import Metrics, Rules
from sweeper.mines.coach import Activity, Cause, cause_of_loss, time_spent
from sweeper.storage.history import EVERYONE, History, statistics
from sweeper.storage.history.statistics import Progress
from sweeper.text.metrics import DASH, number, seconds
from sweeper.text.names import date_text, value_text
from sweeper.text.verdicts import activity_meaning, activity_name, cause_meaning, cause_name
from sweeper.ui.kit import Item, Timer, pop_up
from sweeper.ui.services.services import Services
from sweeper.ui.services.study import Study
from sweeper.ui.stats import plots
from sweeper.ui.stats.cards import Figure, FigureRow, Share, ShareCard, Shares
from sweeper.ui.stats.chart import Chart, Graph
from sweeper.ui.stats.games import game_columns
from sweeper.ui.stats.plots import Plot, Series
from sweeper.ui.stats.window import HistoryWindow, keep_in_grid

_LOSSES = 50
_WINS = 30
_RESULTS = {"time": later("Time"), "score": later("Score"), "rows": later("Rows")}
# The Progress chart can show these figures too. Each has a unit, and a number of decimals.
_FIGURES = {
    "bbbv_per_second": ("3BV/s", 2),
    "pieces_per_second": (later("Pieces/s"), 2),
    "efficiency": ("%", 0),
}
# Not every system can turn a moment outside the years 1971 to 2200 into a local date.
_DATED_MS = range(32 * 10**9, 7258 * 10**9)
_ENOUGH_WINS = 10
# The solver waits this long, since it would slow the first painting of the charts.
START_MS = 100
# The split solves every position of a game, and a hint would have to wait for that.
_MAX_CELLS = 2500
# Mistakes of logic are red, and bad luck is grey.
_TONES = {
    Cause.SLIP: "warning",
    Cause.OPENING_GUESS: "muted",
    Cause.FORCED_GUESS: "muted",
    Cause.UNCOUNTED_GUESS: "muted",
}

Split = Mapping[Activity, float]


class View(NamedTuple):
    """A view says what the Progress chart shows."""

    figure: str = "result"
    """This is `result` or a key of `_FIGURES`."""
    along: str = "games"
    """This is `games`, `date` or `bbbv`."""


class Overview:
    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._view = View()

    def build(self, page: ttk.Frame) -> None:
        theme, gap = self._window.theme, self._window.theme.px(10)
        self._page = page
        self.figures = FigureRow(theme, page, notes=2)
        self.figures.frame.grid(columnspan=3, sticky="ew")
        self.progress = Chart(theme, page, _("Progress"))
        self._view_link = self.progress.add_link("", self._offer_views)
        self.histogram = Chart(theme, page, _("Distribution"))
        self.lessons = Lessons(self._window.services, page)
        self._corner = self.progress if self._window.sheet.is_low else self.histogram
        if self._corner is self.histogram:
            self.progress.frame.grid(columnspan=3, sticky="nsew", pady=(gap, 0))
            page.rowconfigure(1, weight=8)
        row = self._corner.frame, self.lessons.losses.frame, self.lessons.times.frame
        for column, card in enumerate(row):
            padding = (gap * (column > 0), 0)
            card.grid(row=2, column=column, sticky="nsew", padx=padding, pady=(gap, 0))
            page.columnconfigure(column, weight=1, uniform="cards")
        page.rowconfigure(2, weight=1, minsize=theme.px(185))

    def load(self) -> None:
        window, scope = self._window, self._window.scope
        figures, orders = self._views()
        if self._view.figure not in figures or self._view.along not in orders:
            self._view = View()
        view = self._view

        def query(history: History) -> Callable[[], None]:
            found = statistics.progress(history, scope)
            read = partial(statistics.ranked_figures, history, scope)
            charts = _timeline(found, view, read, window.watch), _histogram(found)
            losses = statistics.recent_losses(history, scope, _LOSSES)
            wins = statistics.recent_wins(history, scope, _WINS)
            return partial(self._show, found, charts, losses, wins)

        window.ask(query, lambda show: show())

    def _show(
        self,
        found: Progress,
        charts: Sequence[Graph | str],
        losses: list[int],
        wins: dict[int, Metrics],
    ) -> None:
        window, lessons = self._window, self.lessons
        mines = isinstance(window.category, Rules)
        one_player = window.player != EVERYONE
        self.figures.show(_figures(found, mines, one_player))
        self._view_link["text"] = f"{self._views()[0][self._view.figure]} ▼"
        self.progress.show(charts[0])
        self.histogram.show(charts[1])
        self._corner.frame.grid(columnspan=1 if mines else 3)
        own = window.player == window.services.player.current
        lessons.losses.title = _("Why you lost") if own else _("Why games were lost")
        lessons.turn_to(losses, wins, one_player)
        for card in (lessons.losses, lessons.times):
            keep_in_grid(card.frame, mines)
        window.show_page(self._page, has_games=bool(found.results.letters))

    def _views(self) -> tuple[dict[str, str], dict[str, str]]:
        """Return the names of the figures that the Progress chart can show, and of its orders."""
        columns = game_columns(self._window.category)
        figures = {"result": _(_RESULTS[self._window.category.ranked_by])}
        figures |= {key: columns[key].name for key in _FIGURES if key in columns}
        orders = {"games": _("Game by Game"), "date": _("By Date")}
        return figures, orders | ({"bbbv": _("By 3BV")} if "bbbv" in columns else {})

    def _offer_views(self) -> None:
        now, (figures, orders) = self._view, self._views()

        def item(name: str, view: View) -> Item:
            return Item(name, partial(self.choose_view, view), checked=view == now, radio=True)

        items = [
            *(item(name, View(figure, now.along)) for figure, name in figures.items()),
            None,
            *(item(name, View(now.figure, along)) for along, name in orders.items()),
        ]
        pop_up(self._window.theme, self._view_link, items)

    def choose_view(self, view: View) -> None:
        self._view = view
        self.load()


def _figures(found: Progress, mines: bool, one_player: bool) -> list[Figure]:
    results, timed = found.results, found.measure == "time"

    def value(amount: float | None, digits: int = 2) -> str:
        return value_text(found.measure, amount, digits)

    # A game of Classic goes on until it is lost.
    winnable = found.measure != "rows"
    counts = [(_("Won"), f"{results.won:,}")] if winnable else []
    counts.append((_("Practice"), f"{results.practice:,}"))
    rate = Figure(_("Win rate"), DASH, [(_("Only imported games"), "")] if results.played else [])
    if results.win_rate is not None:
        streaks = [
            (_("Current streak"), f"{results.streak:,}"),
            (_("Longest streak"), f"{results.longest_streak:,}"),
        ]
        # Without the longer name, the rate would seem to contradict the counts beside it.
        all_here = len(results.played_here) == results.played
        name = _("Win rate") if all_here else _("Win rate in Sweeper")
        rate = Figure(name, f"{results.win_rate:.1%}", streaks if one_player else [])
    bests = [(_("Best pieces/s"), number(found.best_rate))]
    if mines:
        no_flags = (_("Without flags"), value(found.best_without_flags, 3))
        bests = [(_("Best 3BV/s"), number(found.best_rate)), no_flags]
    ranked = (_("Ranked wins") if timed else _("Ranked games"), f"{len(found.values):,}")
    last = (_("Latest"), value(found.values[-1] if found.values else None, 3))
    means = [(_("Last {n}", n=n), value(found.mean_of_last(n))) for n in (12, 100)]
    return [
        Figure(_("Games"), f"{results.played:,}", counts),
        *[rate] * winnable,
        Figure(_("Best"), value(found.best, 3), bests),
        Figure(_("Median"), value(found.median), [last, ranked]),
        Figure(_("Mean of the last {n}", n=5), value(found.mean_of_last(5)), means),
    ]


def _results(found: Progress) -> tuple[Series, str]:
    """Return the values that the games are ranked by, and the name of their unit."""
    if found.measure == "time":
        return Series(found.values, True, 0.1, 1000), _("Seconds")
    return Series(found.values, False, 1), _(_RESULTS[found.measure])


def _nothing_to_draw(found: Progress) -> str:
    if found.measure == "time":
        return _("Your first win starts this chart.")
    return _("Your first finished game starts this chart.")


def _timeline(
    found: Progress,
    view: View,
    read: Callable[[str], dict[int, float]],
    watch: Callable[[int], object],
) -> Graph | str:
    """`read` gives a figure of each game by its id, and `watch` replays a game."""

    def column(key: str) -> list[float]:
        figures = read(key)
        return [figures.get(game, 0) for game in found.ids]

    if not found.ids:
        return _nothing_to_draw(found)
    if view.along == "date":
        dated = slice(*(bisect_left(found.dates, ms) for ms in (_DATED_MS[0], _DATED_MS.stop)))
        ids, dates, values = found.ids[dated], found.dates[dated], found.values[dated]
        found = found._replace(ids=ids, dates=dates, values=values)
        if not ids:
            return _("These games have no dates.")
    series, unit = _results(found)
    if view.figure in _FIGURES:
        unit, digits = _FIGURES[view.figure]
        series, unit = Series(column(view.figure), False, 10**-digits), _(unit)
    count = len(found.ids)
    if view.along == "date":
        times = [ms / 1000 for ms in found.dates]
        plot, order = plots.timeline(series, times, plots.date_axis(times[0], times[-1])), _("Date")
    elif view.along == "bbbv":
        boards = column("bbbv")
        plot = plots.timeline(series, boards, plots.axis(min(boards), max(boards), 1))
        plot, order = Plot(plot.x, plot.y, sorted(plot.dots)), "3BV"
    else:
        plot = plots.timeline(series, range(1, count + 1), plots.count_axis(count))
        order = _("Wins, oldest first") if found.measure == "time" else _("Games, oldest first")

    def describe(index: int) -> tuple[str, str]:
        dot = plot.dots[index]
        at, result = found.dates[dot.game], value_text(found.measure, found.values[dot.game])
        date = date_text(datetime.fromtimestamp(at / 1000) if at in _DATED_MS else None)
        if view.figure == "result":
            return result, date
        return f"{dot.y:.{digits}f} {unit}".replace(" %", "%"), f"{result} · {date}"

    curve = _("Median of the last {n}", n=plots.median_span(count))
    legend = ({"accent": curve} if plot.curve else {}) | {"good": _("Best so far")}
    if any(dot.tone == "warning" for dot in plot.dots):
        legend = {"warning": _("Off the scale"), **legend}
    ids = [found.ids[dot.game] for dot in plot.dots]
    return Graph(plot, order, unit, legend, describe, lambda index: watch(ids[index]))


def _histogram(found: Progress) -> Graph | str:
    if not found.ids:
        return _nothing_to_draw(found)
    (series, unit), timed = _results(found), found.measure == "time"
    plot = plots.histogram(series)

    def describe(index: int) -> tuple[str, str]:
        bar = plot.bars[index]
        low, high = (f"{edge:,.10g}" for edge in (bar.low, bar.high if timed else bar.high - 1))
        span = f"≥ {bar.beyond:,.10g}" if bar.beyond else low if low == high else f"{low}–{high}"
        if timed:
            return plural(bar.games, "{n:,} win", "{n:,} wins"), _("{time} s", time=span)
        return plural(bar.games, "{n:,} game", "{n:,} games"), span

    return Graph(plot, unit, _("Wins") if timed else _("Games"), {"text": _("Median")}, describe)


class Lessons:
    """Two cards say why the recent games were lost, and where the time of the recent wins went.

    Neither is stored. The solver works both out from the Records.
    """

    def __init__(self, services: Services, page: ttk.Frame) -> None:
        self.losses = ShareCard(services.theme, page, _("Why you lost"))
        self.losses.add_link(_("Drills…"), services.navigator.show_drills)
        self.times = ShareCard(services.theme, page, _("Where the time went"))
        self._causes = Study(page, services, cause_of_loss, self._show_losses)
        self._splits = Study(page, services, time_spent, self._show_times)
        self._later = Timer(page, self._study)

    def turn_to(self, losses: Sequence[int], wins: Mapping[int, Metrics], one_player: bool) -> None:
        """The games are given by their ids."""
        self._next = losses, wins, one_player
        self._later.start(START_MS)

    def stop(self) -> None:
        """What is known so far is kept for the next `turn_to`."""
        self._later.cancel()
        self._causes.turn_to(())
        self._splits.turn_to(())

    def _study(self) -> None:
        losses, self._wins, self._one_player = self._next
        too_large = any(win.difficulty.cells > _MAX_CELLS for win in self._wins.values())
        self._causes.turn_to(losses)
        self._splits.turn_to(() if too_large else list(self._wins))
        self._show_losses()
        self._show_times()
        if too_large:
            self.times.show(_("Boards of over {n:,} cells take too long to study.", n=_MAX_CELLS))

    def _show_losses(self) -> None:
        causes = list(self._causes.results.values())
        self.losses.show(why_lost(causes) if self._causes.done else _("Looking at the games…"))

    def _show_times(self) -> None:
        """A card waits for all its games, so that it never shows a conclusion that then changes."""
        wins = [(split, self._wins[game].bbbv) for game, split in self._splits.results.items()]
        done, looking = self._splits.done, _("Looking at the games…")
        self.times.show(where_time_went(wins, self._one_player) if done else looking)


def why_lost(causes: Sequence[Cause]) -> Shares | str:
    if not causes:
        return _("No losses to learn from.")
    counts, total = Counter(causes), len(causes)
    parts = [
        Share(cause_name(cause), cause_meaning(cause), n, str(n), _TONES.get(cause, "bad"))
        for cause in Cause
        if (n := counts[cause]) or cause != Cause.UNCOUNTED_GUESS
    ]
    return Shares(parts, plural(total, "The last loss", "The last {n} losses"))


def where_time_went(wins: Sequence[tuple[Split, int]], one_player: bool = True) -> Shares | str:
    """Each win comes with its 3BV. The faster wins of several players show nobody what to gain."""
    if not wins:
        return _("No wins to learn from.")
    means = {activity: fmean(split[activity] for split, _bbbv in wins) for activity in Activity}
    parts = [
        Share(activity_name(activity), activity_meaning(activity), ms, seconds(ms, 1))
        for activity, ms in means.items()
    ]
    # Each win is scaled to the mean board, or an easy board would pass for good play.
    usual = fmean(bbbv for _split, bbbv in wins)
    scaled = [{each: ms * usual / bbbv for each, ms in split.items()} for split, bbbv in wins]
    source = plural(len(wins), "The last win", "The last {n} wins")
    return Shares(parts, _greatest_gain(scaled), source) if one_player else Shares(parts, source)


def _greatest_gain(wins: Sequence[Split]) -> str:
    """Name the one or two activities that set the faster half of the wins apart from the slower.

    The largest part of the time is no guide, since much of it cannot be saved. What the player's
    own faster wins save is known to be within reach.
    """
    if len(wins) < _ENOUGH_WINS:
        return _("It takes {n} wins to say what would gain most.", n=_ENOUGH_WINS)
    ordered, half = sorted(wins, key=lambda win: sum(win.values())), len(wins) // 2
    faster, slower = ordered[:half], ordered[-half:]
    gains = {
        activity: fmean(win[activity] for win in slower) - fmean(win[activity] for win in faster)
        for activity in Activity
    }

    def leads(ahead: Activity, behind: Activity) -> bool:
        """A lead of two standard errors or less may be chance."""
        spreads = (variance(win[ahead] - win[behind] for win in wins) for wins in (faster, slower))
        return gains[ahead] - gains[behind] > 2 * math.sqrt(sum(spreads) / half)

    first, second, third = sorted(gains, key=gains.__getitem__, reverse=True)[:3]
    if leads(first, second):
        names, ms = activity_name(first), gains[first]
    elif leads(second, third):
        names = _("{one} and {other}", one=activity_name(first), other=activity_name(second))
        ms = gains[first] + gains[second]
    else:
        return _("No one part clearly sets the faster wins apart.")
    time = seconds(ms, 1)
    return _("Most to gain: {parts}. The faster wins save {time} there.", parts=names, time=time)
