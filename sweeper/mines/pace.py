"""How far ahead of an earlier game, or behind it, a player is."""

from bisect import bisect_right
from typing import NamedTuple

from sweeper.mines.game import Minesweeper
from sweeper.mines.moves import MARKS, SWEEPS, Kind
from sweeper.record import Record

_BOARD_MOVES = frozenset({Kind.LAY, *SWEEPS, *MARKS})


class Pace(NamedTuple):
    """At `times[i]` milliseconds on its clock, a game had `opened[i]` cells open."""

    times: list[int]
    opened: list[int]

    def cells_ahead(self, opened: int, time_ms: int) -> int:
        """The cells that a player has open, less those that this game had open at that time."""
        return opened - self.opened[bisect_right(self.times, time_ms) - 1]


def pace_of(record: Record) -> Pace:
    """This replays the game, so keep the answer."""
    game = Minesweeper.from_record(record, 0)
    pace = Pace([0], [0])
    for move in record.moves:
        if move.kind in _BOARD_MOVES:
            game.play(move)
            if game.board.opened > pace.opened[-1]:
                pace.times.append(game.time_ms)
                pace.opened.append(game.board.opened)
    return pace
