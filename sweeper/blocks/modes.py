"""The modes of Blocks, as data for the one engine."""

from typing import Literal, NamedTuple


class Rules(NamedTuple):
    cols: int
    shown: int
    """How many rows can be seen, from the floor."""
    hidden: int
    goal: int | None
    """The rows that win the game."""
    last_level: int
    previews: int
    modern: bool
    """Whether the mode has bags, kicks, hold, ghost, hard drop, lock delay and points."""
    ranked_by: Literal["time", "score", "rows"]
    """What orders its top ten: the shortest time of a win, or the most points or rows."""


MODES = {
    "marathon": Rules(
        cols=10,
        shown=20,
        hidden=20,
        goal=150,
        last_level=15,
        previews=5,
        modern=True,
        ranked_by="score",
    ),
    "sprint": Rules(
        cols=10,
        shown=20,
        hidden=20,
        goal=40,
        last_level=1,
        previews=5,
        modern=True,
        ranked_by="time",
    ),
    "classic": Rules(
        cols=15,
        shown=15,
        hidden=0,
        goal=None,
        last_level=1,
        previews=0,
        modern=False,
        ranked_by="rows",
    ),
}
ROWS_A_LEVEL = 10
LOCK_DELAY = 500
LOCK_MOVES = 15
SOFT_DROP = 20
"""How many times faster than gravity a held Down is."""


def row_time(level: int) -> int:
    """The microseconds that one row of falling takes. Whole numbers are the same on any machine."""
    steps = level - 1
    return int(1_000_000 * (800 - 7 * steps) ** steps // 1000**steps)
