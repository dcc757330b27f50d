"""The solver plays by itself, which measures how good its guesses are."""

from random import Random

from sweeper.mines.analysis.guess import best_guess
from sweeper.mines.analysis.lanes import Lanes
from sweeper.mines.analysis.position import Position
from sweeper.mines.analysis.solver import solve
from sweeper.mines.difficulty import Cell, Difficulty
from sweeper.mines.tiles import COVERED


def deal(difficulty: Difficulty, opening: bool, seed: int, game: int) -> tuple[Cell, list[Cell]]:
    """The first click and the mines of one game in the series that a seed stands for."""
    rows, cols, mines, _ = difficulty
    start = (min(3, rows - 1), min(3, cols - 1)) if opening else (0, 0)
    spared = difficulty.block(start) if opening else [start]
    if mines > rows * cols - len(spared):
        spared = [start]
    places = list(range(rows * cols))
    for row, col in reversed(spared):
        del places[row * cols + col]
    random = Random(f"{seed}/{game}").random
    for laid in range(mines):
        drawn = laid + int(random() * (len(places) - laid))
        places[laid], places[drawn] = places[drawn], places[laid]
    return start, [divmod(place, cols) for place in places[:mines]]


def play(difficulty: Difficulty, start: Cell, mine_cells: list[Cell]) -> bool:
    """Whether the solver wins: it opens what is safe, and otherwise takes `best_guess`."""
    rows, cols, mines, _ = difficulty
    lanes = Lanes(rows, cols)
    layout = lanes.gather(mine_cells)
    hidden_numbers = lanes.around(layout)
    opened = flagged = 0
    clicks = lanes.gather([start])
    while not clicks & layout:
        opened |= clicks
        if opened | layout == lanes.cells:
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
