"""Placing mines at random around a first click."""

from random import Random

from sweeper.errors import SweeperError
from sweeper.mines.difficulty import Cell, Difficulty
from sweeper.mines.layout import Layout


class NoBoardError(SweeperError):
    """No board was found that logic alone can clear."""


class ImpossibleBoardError(NoBoardError):
    """No such board exists, so searching again cannot help."""


def spared_cells(difficulty: Difficulty, start: Cell) -> list[Cell]:
    """The 3×3 around the first click, or only its cell where the mines would not fit."""
    block = difficulty.block(start)
    return block if difficulty.mines <= difficulty.cells - len(block) else [start]


def random_layout(
    difficulty: Difficulty, start: Cell, rng: Random, *, opening: bool = True
) -> Layout:
    """Without `opening`, only the first click's own cell is kept free of mines."""
    (rows, cols), mines = difficulty.size, difficulty.mines
    free = spared_cells(difficulty, start) if opening else [start]
    spared = [row * cols + col for row, col in free]
    places = rows * cols - len(spared)
    # Drawing again after a collision is quick while half the places are free, so on a dense
    # board it is the safe cells that are drawn.
    drawn, wanted = (1, mines) if 2 * mines <= places else (0, places - mines)
    is_mine = bytearray([1 - drawn]) * places
    # A seed must give the same board for ever, and `random` is the only method of Random whose
    # results Python promises to keep from version to version.
    random = rng.random
    while wanted:
        place = int(random() * places)
        if is_mine[place] != drawn:
            is_mine[place] = drawn
            wanted -= 1
    for index in spared:
        is_mine.insert(index, 0)
    return Layout(rows, cols, is_mine)
