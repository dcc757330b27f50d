"""The modes of Blocks are data for the one engine."""

from typing import Literal, NamedTuple

from sweeper.game import Measure


class Mode(NamedTuple):
    name: str
    ranked_by: Measure
    goal: int | None = None
    """Clearing this many rows wins the game."""
    last_level: int = 1
    cols: int = 10
    shown: int = 20
    """This many rows can be seen, from the floor."""
    hidden: int = 20
    previews: int = 5
    modern: bool = True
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


_MARATHON = Mode("marathon", "score", goal=150, last_level=15)
_SPRINT = Mode("sprint", "time", goal=40)
_CLASSIC = Mode("classic", "rows", cols=15, shown=15, hidden=0, previews=0, modern=False)
MODES = {mode.name: mode for mode in (_MARATHON, _SPRINT, _CLASSIC)}

ROWS_A_LEVEL = 10
LOCK_DELAY = 500
LOCK_MOVES = 15


def row_time(level: int) -> int:
    """Return the microseconds that one row of falling takes, the same on every machine."""
    steps = level - 1
    return int(1_000_000 * (800 - 7 * steps) ** steps // 1000**steps)
