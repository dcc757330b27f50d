"""The first page of the Statistics window: figures, charts, and what the recent games teach."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import fmean, variance
from tkinter import ttk

from sweeper.i18n import _, later, plural
from sweeper.mines import Rules
from sweeper.mines.coach import Activity, Cause, cause_of_loss, time_spent
from sweeper.storage.history import EVERYONE, History, statistics
from sweeper.storage.history.statistics import Progress
from sweeper.text.metrics import DASH, number, seconds
from sweeper.text.names import value_text
from sweeper.text.verdicts import meaning_of, name_of
from sweeper.ui.kit import Item, pop_up
from sweeper.ui.services.study import Study
from sweeper.ui.stats import plots
from sweeper.ui.stats.cards import Chart, Figure, FigureRow, Share, ShareCard, Shares
from sweeper.ui.stats.games import game_columns
from sweeper.ui.stats.plots import Plot, View
from sweeper.ui.stats.window import HistoryWindow, keep_in_grid

_LOSSES = 50
_WINS = 30
_RESULTS = {"time": later("Time"), "score": later("Score"), "rows": later("Rows")}
_ENOUGH_WINS = 10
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


class Overview:
    def __init__(self, window: HistoryWindow) -> None:
        self._window = window
        self._view = View()

    def build(self, page: ttk.Frame) -> None:
        window, services = self._window, self._window.services
        theme, gap = window.theme, window.theme.px(10)
        self._page = page
        self.figures = FigureRow(theme, page)
        self.figures.frame.grid(columnspan=3, sticky="ew")
        self.progress = Chart(theme, page, _("Progress"), window.watch)
        self._view_link = self.progress.add_link("", self._offer_views)
        self.histogram = Chart(theme, page, _("Distribution"), window.watch)
        # The lessons of these two cards are not stored. The solver works them out from the Records.
        self.losses = ShareCard(theme, page, "")
        self.losses.add_link(_("Drills…"), services.navigator.show_drills)
        self.times = ShareCard(theme, page, _("Where the time went"))
        self._causes = Study(page, services, cause_of_loss, self._show_losses)
        self._splits = Study(page, services, time_spent, self._show_times)
        self._corner = self.progress if window.sheet.is_low else self.histogram
        if self._corner is self.histogram:
            self.progress.frame.grid(columnspan=3, sticky="nsew", pady=(gap, 0))
            page.rowconfigure(1, weight=8)
        for column, card in enumerate((self._corner.frame, self.losses.frame, self.times.frame)):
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
            charts: list[Plot | str] = [_nothing_to_draw(found)] * 2
            if found.ids:
                charts = [plots.timeline(found, view, read), plots.histogram(found)]
            losses = statistics.recent_losses(history, scope, _LOSSES)
            wins = read("bbbv", _WINS) if scope.category.game == "mines" else {}
            return partial(self._show, found, charts, losses, wins)

        window.ask(query, lambda show: show())

    def stop(self) -> None:
        """Stop the solver. What it has found so far is kept for the next `load`."""
        self._causes.turn_to(())
        self._splits.turn_to(())

    def _show(
        self, found: Progress, charts: list[Plot | str], losses: list[int], wins: dict[int, float]
    ) -> None:
        """`wins` has the 3BV of each recent win by its id."""
        window, category = self._window, self._window.category
        mines = isinstance(category, Rules)
        self.figures.show(_figures(found, mines, window.player != EVERYONE))
        self._view_link["text"] = f"{self._views()[0][self._view.figure]} ▼"
        self.progress.show(charts[0])
        self.histogram.show(charts[1])
        self._corner.frame.grid(columnspan=1 if mines else 3)
        for card in (self.losses, self.times):
            keep_in_grid(card.frame, mines)
        own = window.player == window.services.player.current
        self.losses.title = _("Why you lost") if own else _("Why games were lost")
        too_large = wins and isinstance(category, Rules) and category.difficulty.cells > _MAX_CELLS
        self._wins = wins
        self._causes.after_painting(losses)
        self._splits.after_painting(() if too_large else list(wins))
        self._show_losses()
        self._show_times()
        if too_large:
            self.times.show(_("Boards of over {n:,} cells take too long to study.", n=_MAX_CELLS))
        window.show_page(self._page, has_games=bool(found.results.letters))

    def _show_losses(self) -> None:
        causes = list(self._causes.results.values())
        self.losses.show(why_lost(causes) if self._causes.done else _("Looking at the games…"))

    def _show_times(self) -> None:
        """A card waits for all its games, so that it never shows a conclusion that then changes."""
        wins = [(split, self._wins[game]) for game, split in self._splits.results.items()]
        done, one_player = self._splits.done, self._window.player != EVERYONE
        self.times.show(where_time_went(wins, one_player) if done else _("Looking at the games…"))

    def _views(self) -> tuple[dict[str, str], dict[str, str]]:
        """Return the names of the figures that the Progress chart can show, and of its orders."""
        columns = game_columns(self._window.category)
        figures = {"result": _(_RESULTS[self._window.category.ranked_by])}
        figures |= {key: columns[key].name for key in plots.FIGURES if key in columns}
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


def _nothing_to_draw(found: Progress) -> str:
    if found.measure == "time":
        return _("Your first win starts this chart.")
    return _("Your first finished game starts this chart.")


def why_lost(causes: Sequence[Cause]) -> Shares | str:
    if not causes:
        return _("No losses to learn from.")
    counts, total = Counter(causes), len(causes)
    parts = [
        Share(name_of(cause), meaning_of(cause), n, str(n), _TONES.get(cause, "bad"))
        for cause in Cause
        if (n := counts[cause]) or cause != Cause.UNCOUNTED_GUESS
    ]
    return Shares(parts, plural(total, "The last loss", "The last {n} losses"), {})


def where_time_went(wins: Sequence[tuple[Split, float]], one_player: bool = True) -> Shares | str:
    """Each win comes with its 3BV. The faster wins of several players show nobody what to gain."""
    if not wins:
        return _("No wins to learn from.")
    means = {activity: fmean(split[activity] for split, _bbbv in wins) for activity in Activity}
    parts = [
        Share(name_of(activity), meaning_of(activity), ms, seconds(ms, 1))
        for activity, ms in means.items()
    ]
    # Each win is scaled to the mean board, or an easy board would pass for good play.
    usual = fmean(bbbv for _split, bbbv in wins)
    scaled = [{each: ms * usual / bbbv for each, ms in split.items()} for split, bbbv in wins]
    source = plural(len(wins), "The last win", "The last {n} wins")
    return Shares(parts, _greatest_gain(scaled) if one_player else "", {"muted": source})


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
        names, ms = name_of(first), gains[first]
    elif leads(second, third):
        names = _("{one} and {other}", one=name_of(first), other=name_of(second))
        ms = gains[first] + gains[second]
    else:
        return _("No one part clearly sets the faster wins apart.")
    time = seconds(ms, 1)
    return _("Most to gain: {parts}. The faster wins save {time} there.", parts=names, time=time)
