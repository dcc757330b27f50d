"""What the charts show, worked out off the Tk thread and in the units of their axes."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sweeper.storage.history.progress import Progress, median_of

# More dots would only overlap, and slow the painting.
MAX_DOTS = 800
_CURVE_POINTS = 160
_STEPS = (1, 2, 5, 10)


class Axis(NamedTuple):
    low: float
    high: float
    step: float

    @property
    def ticks(self) -> list[float]:
        first, last = math.ceil(self.low / self.step - 1e-9), self.high / self.step + 1e-9
        return [count * self.step for count in range(first, math.floor(last) + 1)]

    def share(self, value: float) -> float:
        """How far along a value lies. One beyond the axis lies at its end."""
        share = (value - self.low) / (self.high - self.low)
        return 0 if share < 0 else 1 if share > 1 else share

    def label(self, value: float) -> str:
        if self.step >= 5000:
            return f"{value / 1000:,.0f}k" if value else "0"
        return f"{value:,.{max(-math.floor(math.log10(self.step)), 0)}f}"


class Dot(NamedTuple):
    x: float
    y: float
    game: int
    """Its place among the ranked games."""
    best: bool = False
    """It beat all before it."""


class Bar(NamedTuple):
    low: float
    high: float
    games: int
    open_ended: bool = False
    """It also holds all that lies beyond the axis."""


class Plot(NamedTuple):
    x: Axis
    y: Axis
    dots: Sequence[Dot] = ()
    bars: Sequence[Bar] = ()
    curve: Sequence[tuple[float, float]] = ()
    stairs: Sequence[tuple[float, float]] = ()
    median: float | None = None


class Plots(NamedTuple):
    timeline: Plot | None
    histogram: Plot | None
    speed: Plot | None


def plots(progress: Progress, speed_by_work: bool) -> Plots:
    if not progress.values:
        return Plots(None, None, None)
    return Plots(timeline(progress), histogram(progress), speed(progress, speed_by_work))


def round_step(least: float) -> float:
    """The next 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in _STEPS if step * power >= least * (1 - 1e-9))


def axis(low: float, high: float, least_step: float, steps: int = 7) -> Axis:
    """A range with a margin at both ends. It never starts below 0."""
    margin = max((high - low) / 16, high / 12 - (high - low) / 2, least_step)
    low, high = max(low - margin, 0), high + margin
    return Axis(low, high, round_step(max((high - low) / steps, least_step)))


def median_span(games: int) -> int:
    """How many games the rolling median looks back on."""
    return 5 if games < 40 else 12 if games < 300 else 50 if games < 2000 else 200


def timeline(progress: Progress) -> Plot:
    values, unit = progress.values, _unit(progress)
    count, span = len(values), median_span(len(values))
    bests = _personal_bests(values, lowest=progress.measure == "time")
    shown = sorted({*_sample(count, MAX_DOTS), *bests})
    dots = [Dot(game + 1, values[game] / unit, game, game in bests) for game in shown]
    curve = [
        (game + 1.0, median_of(sorted(values[max(game + 1 - span, 0) : game + 1])) / unit)
        for game in _sample(count, _CURVE_POINTS)
    ]
    stairs = [
        (end + 1.0, values[game] / unit)
        for game, until in pairwise([*sorted(bests), count - 1])
        for end in (game, until)
    ]
    top = _usual_top(progress.ordered) if progress.measure == "time" else progress.ordered[-1]
    y = axis(progress.ordered[0] / unit, top / unit, _finest(progress))
    return Plot(_count_axis(count), y, dots, curve=curve, stairs=stairs)


def histogram(progress: Progress) -> Plot:
    ordered, unit = progress.ordered, _unit(progress)
    low, top = ordered[0], _usual_top(ordered)
    wanted = min(max(3 * math.isqrt(len(ordered)), 8), 40)
    # Edges are whole numbers of the stored unit, so that no rounding moves a game across one.
    width = round(round_step(max((top - low) / wanted, top / 60, _finest(progress) * unit)))
    edges = range(low // width * width, top + width + 1, width)
    starts = [*(bisect_left(ordered, edge) for edge in edges[:-1]), len(ordered)]
    bars = [
        Bar(left / unit, right / unit, until - since)
        for (left, right), (since, until) in zip(pairwise(edges), pairwise(starts), strict=True)
    ]
    bars[-1] = bars[-1]._replace(open_ended=ordered[-1] >= edges[-1])
    margin = width * max((12 - len(bars)) // 2, 1)
    left, right = max(edges[0] - margin, 0) / unit, (edges[-1] + margin) / unit
    x = Axis(left, right, round_step(max((right - left) / 7, width / unit)))
    y = axis(0, max(bar.games for bar in bars), 1, steps=5)
    return Plot(x, y, bars=[bar for bar in bars if bar.games], median=(progress.median or 0) / unit)


def speed(progress: Progress, by_work: bool) -> Plot | None:
    """3BV/s against 3BV, or pieces a second from game to game."""
    rates, best = progress.rates, progress.best_rate
    if best is None:
        return None
    fastest = rates.index(best)
    dots = sorted(
        Dot(progress.work[game] if by_work else game + 1, rate, game, game == fastest)
        for game in {*_sample(len(rates), MAX_DOTS), fastest}
        if (rate := rates[game]) is not None
    )
    x = axis(dots[0].x, dots[-1].x, 1, steps=9) if by_work else _count_axis(len(rates))
    return Plot(x, axis(min(dot.y for dot in dots), best, 0.01, steps=6), dots)


def _unit(progress: Progress) -> int:
    return 1000 if progress.measure == "time" else 1


def _finest(progress: Progress) -> float:
    return 0.1 if progress.measure == "time" else 1


def _count_axis(count: int) -> Axis:
    margin = max(count / 100, 0.5)
    return Axis(1 - margin, count + margin, round_step(max(count / 8, 1)))


def _sample(count: int, most: int) -> list[int]:
    """Evenly spread places, with the first and the last."""
    return sorted({*range(0, count, math.ceil(count / most)), count - 1})


def _personal_bests(values: Sequence[int], lowest: bool) -> set[int]:
    bests, best = {0}, values[0]
    for game, value in enumerate(values):
        if value < best if lowest else value > best:
            bests.add(game)
            best = value
    return bests


def _usual_top(ordered: Sequence[int]) -> int:
    """The highest value that is no outlier. One very slow game would flatten all the others."""
    last = len(ordered) - 1
    lower, upper = ordered[last // 4], ordered[3 * last // 4]
    fence = max(upper + 3 * (upper - lower), 2 * upper) if last >= 4 else ordered[-1]
    return ordered[bisect_left(ordered, fence + 1) - 1]
