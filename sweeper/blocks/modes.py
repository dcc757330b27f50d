"""The modes of Blocks, as data for the one engine."""

from typing import Literal, NamedTuple

from sweeper.game import Measure


class Mode(NamedTuple):
    name: str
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
    ranked_by: Measure

    # As the category of a top ten

    @property
    def game(self) -> Literal["blocks"]:
        return "blocks"

    @property
    def level(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return f"blocks {self.name}"

    @property
    def order(self) -> tuple[int, ...]:
        return (1, list(MODES).index(self.name))


MODES = {
    "marathon": Mode(
        name="marathon",
        cols=10,
        shown=20,
        hidden=20,
        goal=150,
        last_level=15,
        previews=5,
        modern=True,
        ranked_by="score",
    ),
    "sprint": Mode(
        name="sprint",
        cols=10,
        shown=20,
        hidden=20,
        goal=40,
        last_level=1,
        previews=5,
        modern=True,
        ranked_by="time",
    ),
    "classic": Mode(
        name="classic",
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


def row_time(level: int) -> int:
    """Return the microseconds that one row of falling takes.

    Whole numbers are the same on any machine.
    """
    steps = level - 1
    return int(1_000_000 * (800 - 7 * steps) ** steps // 1000**steps)
