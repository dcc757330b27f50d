"""Measures how much work a board is, and how well a game on it was played."""

import math
from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from sweeper.mines.board import Board, Layout
from sweeper.mines.game import MARKS, UNITS, Kind, Minesweeper, cell_of
from sweeper.mines.grid import Grid, PerCell, Plane, ones, where
from sweeper.mines.rules import Difficulty
from sweeper.mines.tiles import COVERED, FLAG, MINE, QUESTION

_LONE = PerCell(lambda number, blanks_near: 1 <= number <= 8 and not blanks_near)
_BOTH = PerCell(lambda first, second: first and second)

# The work grows with the square of the board, so a larger board gets no ZiNi.
_MAX_ZINI_CELLS = 10_000


class Figures(NamedTuple):
    bbbv: int
    bbbv_solved: int
    openings: int
    islands: int


def lone_numbers(grid: Grid, numbers: Plane) -> bytes:
    """Return the plane of the numbers that no opening uncovers."""
    return _LONE(numbers, grid.block_sums(where(numbers, 0)))


def figures(layout: Layout, tiles: Plane | None = None) -> Figures:
    """Return the figures of a layout, with the 3BV that is solved on the board `tiles`."""
    grid = layout.grid
    blanks = where(layout.numbers, 0)
    lone = lone_numbers(grid, layout.numbers)
    covered = where(tiles, COVERED, FLAG, QUESTION) if tiles else bytes([1]) * len(lone)
    unsolved_openings = grid.take_regions(blanks, seeds=_BOTH(blanks, covered))
    solved_openings = grid.take_regions(blanks)
    openings = unsolved_openings + solved_openings
    solved = solved_openings + lone.count(1) - _BOTH(lone, covered).count(1)
    return Figures(openings + lone.count(1), solved, openings, grid.take_regions(bytearray(lone)))


def apparent_bbbv(board: Board) -> int:
    """Count the solved 3BV as far as the open cells show it.

    The true figure would tell whether a number borders on a hidden opening, so it has to wait for
    the end of the game.
    """
    grid = board.grid
    return grid.take_regions(where(board.tiles, 0)) + lone_numbers(grid, board.tiles).count(1)


# Gains are kept as bytes, in which the best is found quickly. This byte stands for a gain of 0.
_EVEN = 100
# A cell has at most nine units of 3BV in its 3×3, and the chord itself costs a click.
_BEST_FIRST = range(_EVEN + 8, _EVEN - 1, -1)


def zini(layout: Layout) -> int | None:
    """Return the clicks that a player needs who flags and chords wherever that saves some."""
    return _GreedyPlayer(layout).clear() if len(layout.is_mine) <= _MAX_ZINI_CELLS else None


class _GreedyPlayer:
    """Always chords where that gains most, and keeps each cell's gain up to date as it goes."""

    def __init__(self, layout: Layout) -> None:
        grid = layout.grid
        self.around = around = grid.around
        self.numbers = numbers = layout.numbers
        self.untouched = bytearray(b"\1") * len(numbers)
        """This is 0 for each cell that has been opened or flagged."""
        # Ties go to the first cell, column by column.
        self.scan: list[int] = []
        for first in range(grid.index((0, 0)), grid.index((0, grid.cols))):
            self.scan += range(first, first + grid.rows * grid.stride, grid.stride)
        self.place = {index: at for at, index in enumerate(self.scan) if numbers[index] < COVERED}
        """Each safe cell stands at this place in `scan` and in `gains`."""
        self.gains = bytearray(
            0 if numbers[i] == MINE else _EVEN - 2 - numbers[i] for i in self.scan
        )
        self.units: dict[int, list[int]] = {}
        """Each cell of an unsolved unit of 3BV maps to the cells with the unit in their 3×3."""
        block = (0, *around)
        for index in ones(lone_numbers(grid, numbers)):
            self.units[index] = near = [index + step for step in block]
            self._credit(near, 1)
        blanks = where(numbers, 0)
        rows = (-grid.stride, 0, grid.stride)
        for index in ones(blanks):
            runs = grid.take_region(blanks, index)
            wider = (range(left + row - 1, right + row + 1) for left, right in runs for row in rows)
            near = list(set[int]().union(*wider))
            for run in runs:
                self.units.update(dict.fromkeys(range(*run), near))
            self._credit(near, 1)

    def clear(self) -> int:
        unsolved = (i for i in self.scan if i in self.units)
        clicks = 0
        while self.units:
            for gain in _BEST_FIRST:
                if (place := self.gains.find(gain)) >= 0:
                    clicks += self._chord(self.scan[place])
                    break
            else:
                self._open(next(unsolved))
                clicks += 1
        return clicks

    def _chord(self, index: int) -> int:
        clicks = 1 + self.untouched[index]
        self._open(index)
        for step in self.around:
            if self.numbers[near := index + step] != MINE:
                self._open(near)
            elif self.untouched[near]:
                self.untouched[near] = 0
                self._credit([near + step for step in self.around], 1)
                clicks += 1
        return clicks

    def _open(self, index: int) -> None:
        untouched, place, units = self.untouched, self.place, self.units
        if not (untouched[index] and index in place):
            return
        near = units.get(index, [])
        self._credit(near, -1)
        # Opening a blank opens exactly the cells that have its opening in their 3×3.
        for cell in near if self.numbers[index] == 0 else (index,):
            if untouched[cell] and cell in place:
                untouched[cell] = 0
                self.gains[place[cell]] += 1
                units.pop(cell, None)

    def _credit(self, cells: list[int], amount: int) -> None:
        gains, place = self.gains, self.place
        for index in cells:
            if index in place:
                gains[place[index]] += amount


_STNB_FACTORS = {"beginner8": 36, "intermediate": 162, "expert": 435}


class Metrics(NamedTuple):
    """Each property is derived from the counts, and is None where its divisor is 0."""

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
        """The whole board would have taken this long at the same pace."""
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
