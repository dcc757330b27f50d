"""The modes of Blocks, as data for the one engine."""

from typing import NamedTuple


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
    """With bags, kicks, hold, ghost, hard drop, lock delay and points, or with none of them."""


MODES = {
    "marathon": Rules(10, 20, 20, goal=150, last_level=15, previews=5, modern=True),
    "sprint": Rules(10, 20, 20, goal=40, last_level=1, previews=5, modern=True),
    "classic": Rules(15, 15, 0, goal=None, last_level=1, previews=0, modern=False),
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
