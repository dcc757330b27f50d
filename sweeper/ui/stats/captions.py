"""The words of the three charts."""

from datetime import datetime

from sweeper.i18n import _, plural
from sweeper.storage.history.progress import Progress
from sweeper.text.metrics import number
from sweeper.text.names import date_text, value_text
from sweeper.ui.stats.chart import Caption
from sweeper.ui.stats.plots import Bar, Dot, median_span


def captions(progress: Progress, blocks: bool) -> tuple[Caption, Caption, Caption]:
    """For the timeline, the histogram and the chart of speed."""
    measure = progress.measure
    timed = measure == "time"
    unit = _("Seconds") if timed else _("Score") if measure == "score" else _("Rows")
    games = _("Wins") if timed else _("Games")
    empty = (
        _("Your first win starts this chart.")
        if timed
        else _("Your first finished game starts this chart.")
    )

    def describe(mark: Dot | Bar) -> tuple[str, str]:
        if isinstance(mark, Bar):
            return _bar_texts(mark, timed)
        return value_text(measure, progress.values[mark.game]), f"{rate(mark)} · {date(mark)}"

    def describe_speed(mark: Dot | Bar) -> tuple[str, str]:
        if isinstance(mark, Bar):
            return describe(mark)
        facts = [value_text(measure, progress.values[mark.game]), date(mark)]
        return rate(mark), " · ".join(facts if blocks else [f"3BV {mark.x:.0f}", *facts])

    def rate(dot: Dot) -> str:
        figure = number(progress.rates[dot.game])
        return _("{rate} pieces/s", rate=figure) if blocks else f"{figure} 3BV/s"

    def date(dot: Dot) -> str:
        try:
            return date_text(datetime.fromtimestamp(progress.dates[dot.game] / 1000))
        except (OverflowError, OSError, ValueError):
            return date_text(None)

    in_order = _("Wins, oldest first") if timed else _("Games, oldest first")
    curve = _("Median of the last {n}", n=median_span(len(progress.values)))
    speed_axes = (in_order, _("Pieces/s")) if blocks else ("3BV", "3BV/s")
    speed_title = _("Speed") if blocks else _("Speed against 3BV")
    return (
        Caption(_("Progress"), in_order, unit, describe, empty, curve, _("Personal best")),
        Caption(_("Distribution"), unit, games, describe, empty, median_name=_("Median")),
        Caption(speed_title, *speed_axes, describe_speed, empty, best_name=_("Fastest")),
    )


def _bar_texts(bar: Bar, timed: bool) -> tuple[str, str]:
    low, high = (f"{edge:,.10g}" for edge in (bar.low, bar.high if timed else bar.high - 1))
    span = f"≥ {low}" if bar.open_ended else low if low == high else f"{low}–{high}"
    if timed:
        return plural(bar.games, "{n:,} win", "{n:,} wins"), _("{time} s", time=span)
    return plural(bar.games, "{n:,} game", "{n:,} games"), span
