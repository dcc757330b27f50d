"""Measures how much work a board is, and how well a game on it was played."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, starmap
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
# A chord costs two clicks and a flag for each mine. Mines and guard cells stay far below _EVEN.
_FIRST_GAIN = bytes(_EVEN - 2 - number if number < COVERED else 0 for number in range(256))


def zini(layout: Layout) -> int | None:
    """Return the clicks that a player needs who always flags and chords where that gains most."""
    if len(layout.is_mine) > _MAX_ZINI_CELLS:
        return None
    # Ties go to the first cell column by column, so the board is turned to make those its rows.
    rows, cols = layout.grid.rows, layout.grid.cols
    turned = Layout(cols, rows, b"".join(layout.is_mine[col::cols] for col in range(cols)))
    steps, numbers = turned.grid.steps, turned.numbers
    gains = bytearray(numbers.translate(_FIRST_GAIN))
    covered, unflagged = where(numbers, *range(COVERED)), where(numbers, MINE)
    # Each cell of an unsolved unit of 3BV maps to the cells with that unit in their 3×3.
    unsolved: dict[int, Collection[int]] = {}

    def credit(cells: Iterable[int], amount: int) -> None:
        for cell in cells:
            gains[cell] += amount

    def open_cell(index: int) -> None:
        near = unsolved.get(index, ())
        credit(near, -1)
        # Opening a blank opens exactly the cells that have its opening in their 3×3.
        for cell in near if numbers[index] == 0 else (index,):
            gains[cell] += covered[cell]
            covered[cell] = 0
            unsolved.pop(cell, None)

    for unit, near in _units(turned):
        unsolved.update(dict.fromkeys(unit, near))
        credit(near, 1)
    in_order = (index for index in sorted(unsolved) if index in unsolved)
    clicks = 0
    while unsolved:
        clicks += 1
        best = next((gains.find(gain) for gain in _BEST_FIRST if gain in gains), None)
        if best is None:
            open_cell(next(in_order))
            continue
        clicks += covered[best]
        for cell in (best, *[best + step for step in steps]):
            if covered[cell]:
                open_cell(cell)
            elif unflagged[cell]:
                unflagged[cell] = 0
                credit([cell + step for step in steps], 1)
                clicks += 1
    return clicks


def _units(layout: Layout) -> Iterator[tuple[Iterable[int], Collection[int]]]:
    """Yield the cells of each unit of 3BV, which is a lone number or an opening, and their 3×3s."""
    grid, blanks = layout.grid, where(layout.numbers, 0)
    for index in ones(lone_numbers(grid, layout.numbers)):
        yield [index], [index + step for step in (0, *grid.steps)]
    for index in ones(blanks):
        runs = grid.take_region(blanks, index)
        yield chain(*starmap(range, runs)), set(chain(*starmap(range, grid.surround(runs))))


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
    point = Kind.POINT  # Looking a member up on its enum is slow in Python 3.11.
    total, last = 0.0, None
    for time, kind, place, _data in game.record.moves:
        if kind == point:
            on_board = 0 <= place[0] < width and 0 <= place[1] < height
            if on_board and last and time > start:
                total += math.dist(last, place)
            last = place if on_board else None
    return total
