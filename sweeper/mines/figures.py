"""How much work a board is: openings, islands and 3BV."""

from typing import NamedTuple

from sweeper.mines.board import Board
from sweeper.mines.grid import Grid, Plane, Rule, where
from sweeper.mines.layout import Layout
from sweeper.mines.tiles import COVERED, FLAG, QUESTION

_LONE = Rule(lambda number, blanks_near: 1 <= number <= 8 and not blanks_near)
_BOTH = Rule(lambda first, second: first and second)


class Figures(NamedTuple):
    bbbv: int
    bbbv_solved: int
    openings: int
    islands: int


def lone_numbers(grid: Grid, numbers: Plane) -> bytes:
    """The plane of the numbers that no opening uncovers."""
    return _LONE(numbers, grid.block_sums(where(numbers, 0)))


def figures(layout: Layout, tiles: Plane | None = None) -> Figures:
    """The figures of a layout, with the 3BV that is solved on the board `tiles`."""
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
    """Solved 3BV as far as the open cells show it.

    The true figure would tell whether a number borders on a hidden opening, so it has to wait for
    the end of the game.
    """
    grid = board.grid
    return grid.take_regions(where(board.tiles, 0)) + lone_numbers(grid, board.tiles).count(1)
