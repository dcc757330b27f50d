"""How well a game was played."""

import math
from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from sweeper.mines.figures import Figures, figures, zini
from sweeper.mines.game import Minesweeper
from sweeper.mines.moves import MARKS, UNITS, Kind, cell_of
from sweeper.mines.rules import Difficulty

_STNB_FACTORS = {"beginner8": 36, "intermediate": 162, "expert": 435}


class Metrics(NamedTuple):
    """The counts of a game. Each property is derived, and is None where a divisor is 0."""

    difficulty: Difficulty
    time_ms: int
    bbbv: int
    bbbv_solved: int
    openings: int
    islands: int
    zini: int | None
    left: int
    right: int
    double: int
    effective: int
    path: int
    no_flags: bool

    @property
    def clicks(self) -> int:
        return self.left + self.right + self.double

    @property
    def bbbv_per_second(self) -> float | None:
        return ratio(1000 * self.bbbv_solved, self.time_ms)

    @property
    def efficiency(self) -> float | None:
        return ratio(self.bbbv_solved, self.clicks)

    @property
    def correctness(self) -> float | None:
        return ratio(self.effective, self.clicks)

    @property
    def throughput(self) -> float | None:
        return ratio(self.bbbv_solved, self.effective)

    @property
    def rqp(self) -> float | None:
        return ratio((self.time_ms / 1000) ** 2, self.bbbv_solved)

    @property
    def estimated_ms(self) -> float | None:
        """The time that the whole board would have taken at this pace."""
        return ratio(self.time_ms * self.bbbv, self.bbbv_solved)

    @property
    def stnb(self) -> float | None:
        factor = _STNB_FACTORS.get(self.difficulty.level)
        if factor is None or not self.bbbv:
            return None
        progress = math.sqrt(self.bbbv_solved / self.bbbv)
        return ratio(factor * self.bbbv_solved * progress, (self.time_ms / 1000) ** 1.7)


def ratio(amount: float, divisor: float) -> float | None:
    return amount / divisor if divisor else None


def click_counts(game: Minesweeper) -> tuple[int, int, int]:
    """Count the left, right and chord clicks, wasted ones included."""
    kinds = Counter(map(attrgetter("kind"), game.record.moves))
    right = kinds[Kind.WASTE_RIGHT] + sum(kinds[kind] for kind in MARKS)
    return kinds[Kind.OPEN] + kinds[Kind.WASTE_LEFT], right, kinds[Kind.CHORD]


def measure(game: Minesweeper) -> Metrics:
    layout = game.board.layout
    board = figures(layout, game.board.tiles) if layout else Figures(0, 0, 0, 0)
    changes = [game.record.moves[index] for index in game.changes]
    flagged = {cell_of(move) for move in changes if move.kind == Kind.FLAG}
    effective = game.useful_sweeps + (sum(map(layout.has_mine, flagged)) if layout else 0)
    return Metrics(
        game.difficulty,
        game.time_ms,
        *board,
        zini(layout) if layout else None,
        *click_counts(game),
        effective,
        round(_path(game)),
        not flagged,
    )


def _path(game: Minesweeper) -> float:
    """Return the pointer's travel on the board while the clock ran."""
    width, height = game.difficulty.cols * UNITS, game.difficulty.rows * UNITS
    start = game.now - game.time_ms
    point = Kind.POINT
    total = 0.0
    last = None
    for move in game.record.moves:
        if move.kind == point:
            x, y = place = move.args
            if 0 <= x < width and 0 <= y < height:
                if last and move.time > start:
                    total += math.dist(last, place)
                last = place
            else:
                last = None
    return total
