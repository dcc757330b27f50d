"""The first page of the Statistics window: figures, charts, and what the recent games teach."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING, NamedTuple

from sweeper.i18n import _, later, plural
from sweeper.storage.history import History
from sweeper.storage.history.statistics import Progress, efficiencies, progress, recent_losses
from sweeper.text.metrics import DASH, number
from sweeper.text.names import date_text, value_text
from sweeper.ui.kit.menus import Item, pop_up
from sweeper.ui.kit.timers import Timer
from sweeper.ui.stats import plots
from sweeper.ui.stats.cards import Figure, FigureRow, ShareCard, Shares
from sweeper.ui.stats.chart import Chart, Graph
from sweeper.ui.stats.plots import Plot, Series
from sweeper.ui.stats.window import HistoryWindow, keep_in_grid

if TYPE_CHECKING:
    from sweeper.ui.stats.lessons import Lessons

_LOSSES = 50
_WINS = 30
_STUDY_AFTER_MS = 100
_RESULTS = {"time": later("Time"), "score": later("Score"), "rows": later("Rows")}
# Not every system can turn a moment outside the years 1971 to 2200 into a local date.
_DATED_MS = range(32 * 10**9, 7258 * 10**9)


class View(NamedTuple):
    """What the Progress chart shows."""

    figure: str = "result"
    """`result`, `rate` or `efficiency`."""
    along: str = "games"
    """`games`, `date` or `3bv`."""


class Report(NamedTuple):
    progress: Progress
    timeline: Graph | str
    histogram: Graph | str
    losses: list[int]


class Overview:
    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._view = View()
        self.lessons: Lessons | None = None

    def build(self, page: ttk.Frame) -> None:
        theme, gap = self._window.theme, self._window.theme.px(10)
        self._page = page
        self.figures = FigureRow(theme, page, notes=2)
        self.figures.frame.grid(columnspan=3, sticky="ew")
        self.progress = Chart(theme, page, _("Progress"))
        self._view_link = self.progress.add_link("", self._offer_views)
        self.histogram = Chart(theme, page, _("Distribution"))
        self.losses = ShareCard(theme, page, _("Why you lost"))
        self.losses.add_link(_("Drills…"), self._window.services.navigator.show_drills)
        self.times = ShareCard(theme, page, _("Where the time went"))
        self._corner = self.progress if self._window.sheet.is_low else self.histogram
        if self._corner is self.histogram:
            self.progress.frame.grid(columnspan=3, sticky="nsew", pady=(gap, 0))
            page.rowconfigure(1, weight=8)
        for column, card in enumerate((self._corner, self.losses, self.times)):
            padding = (gap * (column > 0), 0)
            card.frame.grid(row=2, column=column, sticky="nsew", padx=padding, pady=(gap, 0))
            page.columnconfigure(column, weight=1, uniform="cards")
        page.rowconfigure(2, weight=1, minsize=theme.px(185))
        self._later = Timer(page, self._study)

    def load(self) -> None:
        window, scope = self._window, self._window.scope
        figures, orders = self._views()
        if self._view.figure not in figures or self._view.along not in orders:
            self._view = View()
        view = self._view

        def query(history: History) -> Report:
            found = progress(history, scope)
            series, unit = _results(found)
            if view.figure == "rate":
                series, unit = Series(found.rates, False, 0.01), figures["rate"]
            elif view.figure == "efficiency":
                shares = efficiencies(history, scope)
                percents = [100 * (shares.get(game) or 0) for game in found.ids]
                series, unit = Series(percents, False, 1), "%"
            charts = _timeline(found, series, unit, view, window.watch), _histogram(found)
            return Report(found, *charts, recent_losses(history, scope, _LOSSES))

        window.ask(query, self._show)

    def _show(self, report: Report) -> None:
        self._report, mines = report, self._window.category.game == "mines"
        self._later.cancel()
        self.figures.show(_figures(report.progress, mines))
        self._view_link["text"] = f"{self._views()[0][self._view.figure]} ▾"
        self.progress.show(report.timeline)
        self.histogram.show(report.histogram)
        self._corner.frame.grid(columnspan=1 if mines else 3)
        own = self._window.player == self._window.services.player.current
        self.losses.title = _("Why you lost") if own else _("Why games were lost")
        for card in (self.losses, self.times):
            keep_in_grid(card.frame, mines)
        if mines:
            self._later.start(0 if self.lessons else _STUDY_AFTER_MS)
        self._window.show_page(self._page, has_games=bool(report.progress.results.letters))

    def _study(self) -> None:
        # Loading the solver would slow the first painting of the charts.
        from sweeper.ui.stats.lessons import Lessons

        self.lessons = self.lessons or Lessons(self._window, self._show_lessons)
        found = self._report.progress
        wins = dict(zip(found.ids[-_WINS:], found.work[-_WINS:], strict=True))
        self.lessons.turn_to(self._report.losses, wins)

    def _show_lessons(self, losses: Shares, times: Shares) -> None:
        self.losses.show(losses)
        self.times.show(times)

    def _views(self) -> tuple[dict[str, str], dict[str, str]]:
        """The names of the figures that the Progress chart can show, and of its orders."""
        category = self._window.category
        figures = {"result": _(_RESULTS[category.ranked_by]), "rate": _("Pieces/s")}
        orders = {"games": _("Game by Game"), "date": _("By Date")}
        if category.game == "mines":
            figures |= {"rate": "3BV/s", "efficiency": _("Efficiency")}
            orders["3bv"] = _("By 3BV")
        return figures, orders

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


def _figures(found: Progress, mines: bool) -> list[Figure]:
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
        rate = Figure(_("Win rate"), f"{results.win_rate:.1%}", streaks)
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
    """The values that the games are ranked by, and the name of their unit."""
    if found.measure == "time":
        return Series(found.values, True, 0.1, 1000), _("Seconds")
    return Series(found.values, False, 1), _(_RESULTS[found.measure])


def _nothing_to_draw(found: Progress) -> str:
    if found.measure == "time":
        return _("Your first win starts this chart.")
    return _("Your first finished game starts this chart.")


def _timeline(
    found: Progress, series: Series, unit: str, view: View, replay: Callable[[int], object]
) -> Graph | str:
    games: Sequence[int] = range(len(found.ids))
    if view.along == "date":
        games = [game for game in games if found.dates[game] in _DATED_MS]
    if not games:
        return _("These games have no dates.") if found.ids else _nothing_to_draw(found)
    if view.along == "date":
        dates = [found.dates[game] / 1000 for game in games]
        dated = series._replace(values=[series.values[game] for game in games])
        plot, order = plots.timeline(dated, dates, plots.date_axis(dates[0], dates[-1])), _("Date")
    elif view.along == "3bv":
        plot = plots.timeline(series, found.work, plots.axis(min(found.work), max(found.work), 1))
        plot, order = Plot(plot.x, plot.y, sorted(plot.dots)), "3BV"
    else:
        plot = plots.timeline(series, range(1, len(games) + 1), plots.count_axis(len(games)))
        order = _("Wins, oldest first") if found.measure == "time" else _("Games, oldest first")

    def describe(index: int) -> tuple[str, str]:
        dot = plot.dots[index]
        at, result = found.dates[games[dot.game]], found.values[games[dot.game]]
        date = date_text(datetime.fromtimestamp(at / 1000) if at in _DATED_MS else None)
        figures = {"rate": f"{dot.y:.2f} {unit}", "efficiency": f"{dot.y:.0f}%"}
        if view.figure in figures:
            return figures[view.figure], f"{value_text(found.measure, result)} · {date}"
        return value_text(found.measure, result), date

    curve = _("Median of the last {n}", n=plots.median_span(len(games)))
    legend = ({"accent": curve} if plot.curve else {}) | {"good": _("Personal best")}
    if any(dot.tone == "warning" for dot in plot.dots):
        legend = {"warning": _("Off the scale"), **legend}
    ids = [found.ids[games[dot.game]] for dot in plot.dots]
    return Graph(plot, order, unit, legend, describe, lambda index: replay(ids[index]))


def _histogram(found: Progress) -> Graph | str:
    if not found.ids:
        return _nothing_to_draw(found)
    (series, unit), timed = _results(found), found.measure == "time"
    plot = plots.histogram(series._replace(values=found.ordered))

    def describe(index: int) -> tuple[str, str]:
        bar = plot.bars[index]
        low, high = (f"{edge:,.10g}" for edge in (bar.low, bar.high if timed else bar.high - 1))
        span = f"≥ {bar.beyond:,.10g}" if bar.beyond else low if low == high else f"{low}–{high}"
        if timed:
            return plural(bar.games, "{n:,} win", "{n:,} wins"), _("{time} s", time=span)
        return plural(bar.games, "{n:,} game", "{n:,} games"), span

    return Graph(plot, unit, _("Wins") if timed else _("Games"), {"text": _("Median")}, describe)
