"""What the charts show, in the units of their axes. This runs off the Tk thread."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from sweeper.i18n import _, later, plural
from sweeper.storage.history.statistics import Progress
from sweeper.text.names import date_text, value_text

# More dots would only overlap, and slow the painting.
MAX_DOTS = 800
_CURVE_POINTS = 160
_HOUR_MS = 3_600_000
# Not every system can turn a moment outside the years 1971 to 2200 into a local date.
_DATED_MS = range(32 * 10**9, 7258 * 10**9)


class Unit(NamedTuple):
    name: str
    digits: int = 0
    """An axis has no more decimals than this."""
    size: int = 1
    """So many of the stored values make one of this unit."""


RESULTS = {
    "time": Unit(later("Seconds"), 1, 1000),
    "score": Unit(later("Score")),
    "rows": Unit(later("Rows")),
}
FIGURES = {
    "bbbv_per_second": Unit("3BV/s", 2),
    "pieces_per_second": Unit(later("Pieces/s"), 2),
    "efficiency": Unit("%"),
}


class View(NamedTuple):
    """A view says what the Progress chart shows."""

    figure: str = "result"
    """This is `result` or a key of `FIGURES`."""
    along: str = "games"
    """This is `games`, `date` or `bbbv`."""


class Axis(NamedTuple):
    name: str
    low: float
    high: float
    labels: Mapping[float, str]

    def share(self, value: float) -> float:
        """Tell how far along the axis a value lies, from 0 to 1."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


class Mark(NamedTuple):
    """A mark is a dot for the game with this id, or else a bar of this width."""

    x: float
    y: float
    tone: str
    """This names its colour in the palette. A personal best is `good`."""
    text: str
    game: int = 0
    width: float = 0


class Plot(NamedTuple):
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    legend: Mapping[str, str]
    """This says what each colour of the palette stands for."""
    curve: Sequence[tuple[float, float]] = ()
    stairs: Sequence[tuple[float, float]] = ()


def timeline(found: Progress, view: View, read: Callable[[str], dict[int, float]]) -> Plot | str:
    """Give each game a dot, with a rolling median and the steps of the best.

    `read` gives a figure of each game by its id.
    """

    def column(key: str) -> list[float]:
        figures = read(key)
        return [figures.get(game, 0) for game in found.ids]

    def dot(game: int) -> Mark:
        at, value = found.dates[game], values[game]
        date = date_text(datetime.fromtimestamp(at / 1000) if at in _DATED_MS else None)
        text = f"{value_text(found.measure, found.values[game])}\n{date}"
        if view.figure in FIGURES:
            text = f"{value:.{unit.digits}f} {y.name}\n{text}".replace(" %", "%")
        tone = "warning" if value > y.high else "good" if game in bests else "accent"
        return Mark(places[game], value, tone, text, found.ids[game])

    if view.along == "date":
        dated = slice(*(bisect_left(found.dates, ms) for ms in (_DATED_MS[0], _DATED_MS.stop)))
        ids, dates, results = found.ids[dated], found.dates[dated], found.values[dated]
        found = found._replace(ids=ids, dates=dates, values=results)
        if not ids:
            return _("These games have no dates.")
    places, x = _places(found, view.along, column)
    unit = FIGURES.get(view.figure, RESULTS[found.measure])
    stored = column(view.figure) if view.figure in FIGURES else found.values
    values = [value / unit.size for value in stored]
    count, timed = len(values), unit == RESULTS["time"]
    bests, best = {0}, values[0]
    for game, value in enumerate(values):
        if value < best if timed else value > best:
            bests.add(game)
            best = value
    shown = {*_sample(count, MAX_DOTS), *bests}
    ordered = sorted(values[game] for game in shown)
    y = axis(_(unit.name), ordered[0], _usual_top(ordered) if timed else ordered[-1], unit.digits)
    dots = sorted(map(dot, shown))
    legend = {"warning": _("Off the scale")} if ordered[-1] > y.high else {}
    if view.along == "bbbv":
        return Plot(x, y, dots, legend | {"good": _("Best so far")})
    span = 5 if count < 40 else 12 if count < 300 else 50 if count < 2000 else 200
    legend |= {"accent": _("Median of the last {n}", n=span), "good": _("Best so far")}
    curve = [
        (places[game], median(values[max(game + 1 - span, 0) : game + 1]))
        for game in _sample(count, _CURVE_POINTS)
    ]
    steps = pairwise([*sorted(bests), count - 1])
    stairs = [(places[end], values[game]) for game, until in steps for end in (game, until)]
    return Plot(x, y, dots, legend, curve, stairs)


def _places(
    found: Progress, along: str, column: Callable[[str], list[float]]
) -> tuple[Sequence[float], Axis]:
    """Return where each game lies from left to right, and the axis for that."""
    if along == "bbbv":
        boards = column("bbbv")
        return boards, axis("3BV", min(boards), max(boards))
    if along == "date":
        margin = max((found.dates[-1] - found.dates[0]) / 50, _HOUR_MS)
        low, high = found.dates[0] - margin, found.dates[-1] + margin
        form = "%Y-%m-%d" if high - low > 7 * 24 * _HOUR_MS else "%Y-%m-%d %H:%M"
        ticks = (low + (high - low) * step / 7 for step in range(1, 7))
        labels = {ms: datetime.fromtimestamp(ms / 1000).strftime(form) for ms in ticks}
        return found.dates, Axis(_("Date"), low, high, labels)
    count, margin = len(found.ids), max(len(found.ids) / 100, 0.5)
    name = _("Wins, oldest first") if found.measure == "time" else _("Games, oldest first")
    return range(1, count + 1), Axis(name, 1 - margin, count + margin, _labels(1, count, 1))


def histogram(found: Progress) -> Plot:
    """Games that lie far above the rest share one last bar, which stands apart."""
    ordered, unit, timed = sorted(found.values), RESULTS[found.measure], found.measure == "time"

    def number(value: float) -> str:
        return f"{value / unit.size:,.10g}"

    def bar(left: int, games: int, tone: str, span: str) -> Mark:
        count = plural(games, "{n:,} game", "{n:,} games")
        if timed:
            count, span = plural(games, "{n:,} win", "{n:,} wins"), _("{time} s", time=span)
        middle = (left + width / 2) / unit.size
        return Mark(middle, games, tone, f"{count}\n{span}", width=width / unit.size)

    low, top = ordered[0], int(_usual_top(ordered))
    wanted = min(max(2 * math.isqrt(len(ordered)), 8), 30)
    # Edges are whole numbers of the stored unit, so that no rounding moves a game across one.
    width = round(_round_step(max((top - low) / wanted, top / 60, unit.size / 10**unit.digits)))
    edges = range(low // width * width, top + width + 1, width)
    bars = []
    for left, right in pairwise(edges):
        if games := bisect_left(ordered, right) - bisect_left(ordered, left):
            ends = dict.fromkeys((number(left), number(right if timed else right - 1)))
            bars.append(bar(left, games, "accent", "–".join(ends)))
    margin, end = width * max((11 - len(edges)) // 2, 1), edges[-1]
    start, beyond = max(edges[0] - margin, 0) / unit.size, len(ordered) - bisect_left(ordered, end)
    labels = _labels(start, (end - 1 if beyond else end + margin) / unit.size, width / unit.size)
    if beyond:
        span, end = f"≥ {number(end)}", end + width * max(len(edges) // 5, 1)
        bars.append(bar(end, beyond, "warning", span))
        labels[bars[-1].x] = span
    x = Axis(_(unit.name), start, (end + width + margin) / unit.size, labels)
    y = axis(_("Wins") if timed else _("Games"), 0, max(mark.y for mark in bars))
    return Plot(x, y, bars, {})


def axis(name: str, low: float, high: float, digits: int = 0) -> Axis:
    """The axis has a margin at both ends, but never starts below 0."""
    margin = max((high - low) / 16, high / 12 - (high - low) / 2, 10**-digits)
    low, high = max(low - margin, 0), high + margin
    return Axis(name, low, high, _labels(low, high, 10**-digits))


def _labels(low: float, high: float, finest: float) -> dict[float, str]:
    step = _round_step(max((high - low) / 6, finest))
    digits = max(-math.floor(math.log10(step)), 0)

    def label(value: float) -> str:
        return f"{value / 1000:,.0f}k" if value and step >= 5000 else f"{value:,.{digits}f}"

    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return {count * step: label(count * step) for count in counts}


def _round_step(least: float) -> float:
    """Round up to 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * (1 - 1e-9))


def _sample(count: int, most: int) -> list[int]:
    """Return evenly spread indexes, with the first and the last."""
    return sorted({*range(0, count, math.ceil(count / most)), count - 1})


def _usual_top(ordered: Sequence[float]) -> float:
    """Return the highest value that is no outlier. One very slow game would flatten the rest."""
    last = len(ordered) - 1
    lower, upper = ordered[last // 4], ordered[3 * last // 4]
    fence = max(upper + 3 * (upper - lower), 2 * upper) if last >= 4 else ordered[-1]
    return ordered[bisect_right(ordered, fence) - 1]
