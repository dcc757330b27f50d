"""Name the levels and the metrics, say what they mean, and write their values."""

from collections.abc import Callable
from typing import NamedTuple

from sweeper.i18n import _, later
from sweeper.mines import Difficulty
from sweeper.mines.metrics import Metrics

DASH = "–"
LEVEL_NAMES = {
    "beginner": later("Beginner"),
    "beginner8": later("Beginner 8×8"),
    "intermediate": later("Intermediate"),
    "expert": later("Expert"),
}


def difficulty_name(difficulty: Difficulty) -> str:
    rows, cols, mines, no_guess = difficulty
    level = LEVEL_NAMES.get(difficulty.level)
    name = _(level) if level else f"{cols}×{rows}/{mines}"
    return _("{level}, no guessing", level=name) if no_guess else name


def seconds(ms: float | None, digits: int = 3) -> str:
    return DASH if ms is None else _("{time} s", time=f"{ms / 1000:.{digits}f}")


def number(value: float | None, digits: int = 2) -> str:
    return DASH if value is None else f"{value:.{digits}f}"


def percent(share: float | None) -> str:
    return DASH if share is None else f"{share:.0%}"


class MetricText(NamedTuple):
    """`name` and `meaning` are translated where they are shown."""

    name: str
    meaning: str
    write: Callable[[Metrics], str]


METRICS = {
    "time_ms": MetricText(
        later("Time"),
        later("From the first open to the last move, without pauses."),
        lambda m: seconds(m.time_ms),
    ),
    "bbbv": MetricText(
        "3BV",
        later("The fewest left clicks that clear the board. 12/40 means that 12 were solved."),
        lambda m: str(m.bbbv) if m.bbbv_solved == m.bbbv else f"{m.bbbv_solved}/{m.bbbv}",
    ),
    "bbbv_per_second": MetricText(
        "3BV/s",
        later("Speed: the 3BV solved in a second."),
        lambda m: number(m.bbbv_per_second),
    ),
    "clicks": MetricText(
        later("Clicks"),
        later("Left clicks, right clicks and chords, wasted ones included."),
        lambda m: str(m.clicks),
    ),
    "effective": MetricText(
        later("Effective clicks"),
        later("Clicks and chords that opened a safe cell, and the first flag on each mine."),
        lambda m: str(m.effective),
    ),
    "efficiency": MetricText(
        later("Efficiency"),
        later("IOE: the 3BV solved per click. Good chording takes it above 100%."),
        lambda m: percent(m.efficiency),
    ),
    "correctness": MetricText(
        later("Correctness"),
        later("The share of the clicks that were effective."),
        lambda m: percent(m.correctness),
    ),
    "throughput": MetricText(
        later("Throughput"),
        later("The 3BV solved per effective click."),
        lambda m: number(m.throughput),
    ),
    "zini": MetricText(
        "ZiNi",
        later("About how many clicks a thrifty player with flags needs for this board."),
        lambda m: number(m.zini, 0),
    ),
    "rqp": MetricText(
        "RQP",
        later("The time divided by 3BV/s. Lower is better."),
        lambda m: number(m.rqp),
    ),
    "stnb": MetricText(
        "STNB",
        later("A score that compares across the 8×8, intermediate and expert levels."),
        lambda m: number(m.stnb, 1),
    ),
    "estimated_ms": MetricText(
        later("Estimated time"),
        later("How long the whole board would have taken at this pace."),
        lambda m: seconds(m.estimated_ms, 1),
    ),
    "openings": MetricText(
        later("Openings"),
        later("The blank areas, each of which one click opens."),
        lambda m: str(m.openings),
    ),
    "islands": MetricText(
        later("Islands"),
        later("The groups of numbers that touch no opening."),
        lambda m: str(m.islands),
    ),
    "path": MetricText(
        later("Smoothed path"),
        later("Pixels that the pointer went on 16-pixel cells, sampled 40 times a second."),
        lambda m: str(m.path),
    ),
    "no_flags": MetricText(
        later("No flags"),
        later("NF: no flag was ever placed."),
        lambda m: _("Yes") if m.no_flags else _("No"),
    ),
}
"""The keys are the names of the attributes of Metrics."""
