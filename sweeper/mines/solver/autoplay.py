"""The solver plays by itself, which measures how good its guesses are."""

from random import Random

from sweeper.mines.board import Board, Layout, random_layout
from sweeper.mines.rules import Cell, Difficulty
from sweeper.mines.solver import Position, best_guess, solve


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
    grid, board = layout.grid, Board(layout.grid.rows, layout.grid.cols)
    board.lay(layout)
    cells = [start]
    while cells and not any(map(layout.has_mine, cells)):
        board.open([grid.index(cell) for cell in cells])
        position = Position(grid.rows, grid.cols, layout.mines, board.visible())
        cells = solve(position).safe
        if not cells and (guess := best_guess(position)):
            cells = [guess.cell]
    return not cells
