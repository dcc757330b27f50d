"""Name the levels and the metrics, say what they mean, and write their values."""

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


METRICS = {
    "time_ms": (later("Time"), later("From the first open to the last move, without pauses.")),
    "bbbv": (
        "3BV",
        later("The fewest left clicks that clear the board. 12/40 means that 12 were solved."),
    ),
    "bbbv_per_second": ("3BV/s", later("Speed: the 3BV solved in a second.")),
    "clicks": (
        later("Clicks"),
        later("Left clicks, right clicks and chords, wasted ones included."),
    ),
    "effective": (
        later("Effective clicks"),
        later("Clicks and chords that opened a safe cell, and the first flag on each mine."),
    ),
    "efficiency": (
        later("Efficiency"),
        later("IOE: the 3BV solved per click. Good chording takes it above 100%."),
    ),
    "correctness": (later("Correctness"), later("The share of the clicks that were effective.")),
    "throughput": (later("Throughput"), later("The 3BV solved per effective click.")),
    "zini": (
        "ZiNi",
        later("About how many clicks a thrifty player with flags needs for this board."),
    ),
    "rqp": ("RQP", later("The time divided by 3BV/s. Lower is better.")),
    "stnb": (
        "STNB",
        later("A score that compares across the 8×8, intermediate and expert levels."),
    ),
    "estimated_ms": (
        later("Estimated time"),
        later("How long the whole board would have taken at this pace."),
    ),
    "openings": (later("Openings"), later("The blank areas, each of which one click opens.")),
    "islands": (later("Islands"), later("The groups of numbers that touch no opening.")),
    "path": (
        later("Smoothed path"),
        later("Pixels that the pointer went on 16-pixel cells, sampled 40 times a second."),
    ),
    "no_flags": (later("No flags"), later("NF: no flag was ever placed.")),
}
"""Each attribute of Metrics has a name and a meaning, which are translated where they are shown."""


def metric_text(key: str, metrics: Metrics) -> str:
    value: float | None = getattr(metrics, key)
    if key in ("time_ms", "estimated_ms"):
        return seconds(value, 3 if key == "time_ms" else 1)
    if key in ("efficiency", "correctness"):
        return percent(value)
    if key == "no_flags":
        return _("Yes") if value else _("No")
    if key == "bbbv" and metrics.bbbv_solved != value:
        return f"{metrics.bbbv_solved}/{value}"
    return str(value) if isinstance(value, int) else number(value, 1 if key == "stnb" else 2)
