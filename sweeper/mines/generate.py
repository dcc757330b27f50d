"""Laying the mines for a first click."""

import itertools
from collections.abc import Callable
from random import Random

from sweeper.errors import SweeperError
from sweeper.mines.difficulty import Cell, Difficulty
from sweeper.mines.layout import Layout

# How often a search that nobody watches may ask to go on. It counts work, as there is no clock.
_PATIENCE = 5000


class NoBoardError(SweeperError):
    """No board was found that logic alone can clear."""


def make_layout(
    difficulty: Difficulty, start: Cell, seed: int, keep_going: Callable[[], bool] | None = None
) -> Layout:
    """The layout of a seed and a first click. A no-guess search ends when `keep_going` says no."""
    if not difficulty.no_guess:
        return random_layout(difficulty, start, Random(seed))
    from sweeper.mines.analysis.no_guess import no_guess_layout

    asked = itertools.count()
    return no_guess_layout(difficulty, start, seed, keep_going or (lambda: next(asked) < _PATIENCE))


def spared_cells(difficulty: Difficulty, start: Cell) -> list[Cell]:
    """The 3×3 around the first click, or only its cell where the mines would not fit."""
    block = difficulty.block(start)
    return block if difficulty.mines <= difficulty.rows * difficulty.cols - len(block) else [start]


def random_layout(difficulty: Difficulty, start: Cell, rng: Random) -> Layout:
    rows, cols, mines, _ = difficulty
    spared = [row * cols + col for row, col in spared_cells(difficulty, start)]
    places = rows * cols - len(spared)
    # Drawing again after a collision is quick while half the places are free, so on a dense
    # board it is the safe cells that are drawn.
    drawn, wanted = (1, mines) if 2 * mines <= places else (0, places - mines)
    is_mine = bytearray([1 - drawn]) * places
    random = rng.random  # The one method whose results Python keeps from version to version.
    while wanted:
        place = int(random() * places)
        if is_mine[place] != drawn:
            is_mine[place] = drawn
            wanted -= 1
    for index in spared:
        is_mine.insert(index, 0)
    return Layout(rows, cols, is_mine)
