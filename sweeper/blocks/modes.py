"""The modes of Blocks are data for the one engine."""

from typing import Literal, NamedTuple

from sweeper.game import Measure


class Mode(NamedTuple):
    name: str
    cols: int
    shown: int
    """This many rows can be seen, from the floor."""
    ranked_by: Measure
    hidden: int = 0
    goal: int | None = None
    """Clearing this many rows wins the game."""
    last_level: int = 1
    previews: int = 0
    modern: bool = False
    """A modern mode has bags, kicks, hold, ghost, hard drop, lock delay and points."""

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


_MARATHON = Mode(
    name="marathon",
    cols=10,
    shown=20,
    hidden=20,
    goal=150,
    last_level=15,
    previews=5,
    modern=True,
    ranked_by="score",
)
_SPRINT = _MARATHON._replace(name="sprint", goal=40, last_level=1, ranked_by="time")
_CLASSIC = Mode(name="classic", cols=15, shown=15, ranked_by="rows")
MODES = {mode.name: mode for mode in (_MARATHON, _SPRINT, _CLASSIC)}

ROWS_A_LEVEL = 10
LOCK_DELAY = 500
LOCK_MOVES = 15


def row_time(level: int) -> int:
    """Return the microseconds that one row of falling takes, the same on every machine."""
    steps = level - 1
    return int(1_000_000 * (800 - 7 * steps) ** steps // 1000**steps)
