"""The solver plays by itself, which measures how good its guesses are."""

from random import Random

from sweeper.mines.board import Layout, random_layout
from sweeper.mines.rules import Cell, Difficulty
from sweeper.mines.solver.guessing import best_guess
from sweeper.mines.solver.lanes import Lanes
from sweeper.mines.solver.odds import solve
from sweeper.mines.solver.position import Position
from sweeper.mines.tiles import COVERED


def deal(difficulty: Difficulty, opening: bool, seed: int, game: int) -> tuple[Layout, Cell]:
    """Return the mines and the first click of one game in the series that a seed stands for."""
    (rows, cols), mines = difficulty.size, difficulty.mines
    rng = Random(f"{seed}/{game}")
    if opening:
        start = (min(3, rows - 1), min(3, cols - 1))
        return random_layout(difficulty, start, rng), start
    # This is Floyd's way to draw a sample, from every place but 0. The published win rates name
    # their seeds, and `random_layout` would turn those into other games.
    is_mine = bytearray(rows * cols)
    for last in range(rows * cols - mines, rows * cols):
        place = 1 + int(rng.random() * last)
        is_mine[last if is_mine[place] else place] = 1
    return Layout(rows, cols, is_mine), (0, 0)


def play(layout: Layout, start: Cell) -> bool:
    """Tell whether the solver wins: it opens what is safe, and otherwise takes `best_guess`."""
    rows, cols, mines = layout.grid.rows, layout.grid.cols, layout.mines
    lanes = Lanes(rows, cols)
    hidden = lanes.pack(layout.is_mine)
    hidden_numbers = lanes.around(hidden)
    opened = flagged = 0
    clicks = lanes.gather([start])
    while not clicks & hidden:
        opened |= clicks
        if opened | hidden == lanes.cells:
            return True
        numbers = hidden_numbers & 255 * opened
        covered = lanes.cells ^ opened
        clicks, found = lanes.deduce(numbers, opened, covered ^ flagged, flagged)
        flagged |= found
        if not (clicks or found):
            position = Position(rows, cols, mines, lanes.values(numbers + COVERED * covered))
            clicks = lanes.gather(_next_cells(position))
    return False


def _next_cells(position: Position) -> list[Cell]:
    if safe := solve(position).safe:
        return safe
    guess = best_guess(position)
    assert guess is not None, "a game that is not yet won has a cell without a mine"
    return [guess.cell]
