"""Where the marks of a chart lie, in the units of its axes. This runs off the Tk thread."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median
from typing import NamedTuple

# More dots would only overlap, and slow the painting.
MAX_DOTS = 800
_CURVE_POINTS = 160
_HOUR = 3600


class Axis(NamedTuple):
    low: float
    high: float
    labels: Mapping[float, str]

    def share(self, value: float) -> float:
        """Tell how far along the axis a value lies, from 0 to 1."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


class Dot(NamedTuple):
    x: float
    y: float
    game: int
    """This is the game's index in the sequence that was plotted."""
    tone: str = "accent"
    """This names its colour in the palette. A personal best is `good`."""


class Bar(NamedTuple):
    low: float
    high: float
    games: int
    beyond: float | None = None
    """If this is set, the bar stands apart and holds all the games from this value on."""


class Plot(NamedTuple):
    x: Axis
    y: Axis
    dots: Sequence[Dot] = ()
    bars: Sequence[Bar] = ()
    curve: Sequence[tuple[float, float]] = ()
    stairs: Sequence[tuple[float, float]] = ()
    median: float | None = None


class Series(NamedTuple):
    """A series holds one figure of many games, oldest first."""

    values: Sequence[float]
    lowest_is_best: bool
    finest: float
    """An axis takes no smaller step than this, in the unit that it shows."""
    unit: int = 1
    """So many units of the values make one unit of the axis."""


def axis(low: float, high: float, finest: float, steps: int = 6) -> Axis:
    """The axis has a margin at both ends, but never starts below 0."""
    margin = max((high - low) / 16, high / 12 - (high - low) / 2, finest)
    return _numbered(max(low - margin, 0), high + margin, finest, steps)


def count_axis(count: int) -> Axis:
    margin = max(count / 100, 0.5)
    low, high, labels = _numbered(1 - margin, count + margin, 1, 8)
    return Axis(low, high, {tick: text for tick, text in labels.items() if tick > 0})


def date_axis(first: float, last: float) -> Axis:
    """The values are seconds since 1970, and the labels are local hours, days, months or years."""
    margin = max((last - first) / 50, _HOUR)
    low, high = first - margin, last + margin
    start, days = datetime.fromtimestamp(low), (high - low) / (24 * _HOUR)
    if days < 1:
        hour = start.replace(minute=0, second=0, microsecond=0)
        ticks, form = [hour + timedelta(hours=n) for n in range(25)], "%H:%M"
    else:
        midnight = start.replace(hour=0, minute=0, second=0, microsecond=0)
        ticks, form = [midnight + timedelta(n) for n in range(int(days) + 2)], "%Y-%m-%d"
    if days > 90:
        ticks, form = [tick for tick in ticks if tick.day == 1], "%Y-%m"
    if days > 1500:
        ticks, form = [tick for tick in ticks if tick.month == 1], "%Y"
    labels = {tick.timestamp(): tick.strftime(form) for tick in ticks}
    return Axis(low, high, {at: text for at, text in labels.items() if low <= at <= high})


def median_span(games: int) -> int:
    """Return the number of games that the rolling median looks back on."""
    return 5 if games < 40 else 12 if games < 300 else 50 if games < 2000 else 200


def timeline(series: Series, places: Sequence[float], x: Axis) -> Plot:
    """Put each game at its place along `x`, with a rolling median and the steps of the best."""
    values, lowest_is_best, finest, unit = series
    count, span = len(values), median_span(len(values))
    bests, best = {0}, values[0]
    for game, value in enumerate(values):
        if value < best if lowest_is_best else value > best:
            bests.add(game)
            best = value
    shown = sorted({*_sample(count, MAX_DOTS), *bests})
    ordered = sorted(values[game] for game in shown)
    top = _usual_top(ordered) if lowest_is_best else ordered[-1]
    y = axis(ordered[0] / unit, top / unit, finest)
    dots = []
    for game in shown:
        value = values[game] / unit
        tone = "warning" if value > y.high else "good" if game in bests else "accent"
        dots.append(Dot(places[game], value, game, tone))
    curve = [
        (places[game], median(values[max(game + 1 - span, 0) : game + 1]) / unit)
        for game in _sample(count, _CURVE_POINTS)
    ]
    stairs = [
        (places[end], values[game] / unit)
        for game, until in pairwise([*sorted(bests), count - 1])
        for end in (game, until)
    ]
    return Plot(x, y, dots, curve=curve, stairs=stairs)


def histogram(series: Series) -> Plot:
    ordered, unit = sorted(series.values), series.unit
    low, top = int(ordered[0]), int(_usual_top(ordered))
    wanted = min(max(2 * math.isqrt(len(ordered)), 8), 30)
    # Edges are whole numbers of the stored unit, so that no rounding moves a game across one.
    width = round(_round_step(max((top - low) / wanted, top / 60, series.finest * unit)))
    edges = range(low // width * width, top + width + 1, width)
    starts = [bisect_left(ordered, edge) for edge in edges]
    bars = [
        Bar(left / unit, right / unit, until - since)
        for (left, right), (since, until) in zip(pairwise(edges), pairwise(starts), strict=True)
    ]
    step, end = width / unit, edges[-1] / unit
    margin = step * max((10 - len(bars)) // 2, 1)
    x = _numbered(max(edges[0] / unit - margin, 0), end + margin, step, 6)
    if beyond := len(ordered) - starts[-1]:
        left = end + step * max(len(bars) // 5, 1)
        bars.append(Bar(left, left + step, beyond, end))
        labels = {tick: text for tick, text in x.labels.items() if tick < end}
        x = Axis(x.low, left + step + margin, {**labels, left + step / 2: f"≥ {end:,.10g}"})
    y = axis(0, max(bar.games for bar in bars), 1, steps=5)
    return Plot(x, y, bars=[bar for bar in bars if bar.games], median=median(ordered) / unit)


def _numbered(low: float, high: float, finest: float, steps: int) -> Axis:
    step = _round_step(max((high - low) / steps, finest))
    digits = max(-math.floor(math.log10(step)), 0)

    def label(value: float) -> str:
        return f"{value / 1000:,.0f}k" if value and step >= 5000 else f"{value:,.{digits}f}"

    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return Axis(low, high, {count * step: label(count * step) for count in counts})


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
    return ordered[bisect_left(ordered, fence + 1) - 1]
