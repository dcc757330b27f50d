"""What to tell a player who asks for help. It sees what the player sees, and nothing else."""

from typing import Literal, NamedTuple

from sweeper.mines.coach.reasons import explain
from sweeper.mines.coach.steps import Number, Reason, distance
from sweeper.mines.grid import Grid, PerCell, ones, where
from sweeper.mines.rules import Cell
from sweeper.mines.solver import Guess, Position, Solution, best_guess, solve
from sweeper.mines.tiles import COVERED, EDGE, FLAG

_CROWDED = PerCell(lambda tile, flags: tile < COVERED and flags > tile)


class Hint(NamedTuple):
    kind: Literal["safe", "wrong-flag", "guess", "done"]
    reason: Reason | None = None
    crowded: Number | None = None
    """A number with too many flags, which are its `cells`, where it is not known which is wrong."""
    guess: Guess | None = None
    flagged: bool = False
    """Whether the player has a flag on the guess."""
    least_risk: float = 0.0
    exact: bool = True


def hint_for(
    position: Position, near: Cell | None = None, solution: Solution | None = None
) -> Hint:
    """Point out a flag that the numbers refute, before it does harm, or else the next move."""
    solution = solution or solve(position)
    near = near or middle(position)
    if wrong := [cell for cell in solution.safe if _is_flag(position, cell)]:
        return Hint("wrong-flag", explain(position, wrong, near, mine=False), exact=solution.exact)
    if crowded := _crowded(position, near):
        return Hint("wrong-flag", crowded=crowded, exact=solution.exact)
    return next_move(position, near, solution)


def next_move(position: Position, near: Cell, solution: Solution) -> Hint:
    """The easiest safe cell and why it is safe, or else the best guess."""
    if solution.safe:
        return Hint(
            "safe", explain(position, solution.safe, near, mine=False), exact=solution.exact
        )
    guess = best_guess(position)
    if guess is None:
        return Hint("done")
    least = min(min(filter(None, row), default=1.0) for row in solution.probabilities)
    flagged = _is_flag(position, guess.cell)
    return Hint("guess", guess=guess, flagged=flagged, least_risk=least, exact=solution.exact)


def middle(position: Position) -> Cell:
    return position.rows // 2, position.cols // 2


def flags_around(position: Position, cell: Cell) -> list[Cell]:
    return [near for near in position.difficulty.block(cell) if _is_flag(position, near)]


def _is_flag(position: Position, cell: Cell) -> bool:
    return position.tiles[cell[0] * position.cols + cell[1]] == FLAG


def _crowded(position: Position, near: Cell) -> Number | None:
    grid = Grid(position.rows, position.cols)
    tiles = grid.with_guards(position.tiles, EDGE)
    crowded = map(grid.cell, ones(_CROWDED(tiles, grid.block_sums(where(tiles, FLAG)))))
    cell = min(crowded, key=lambda cell: distance(cell, near), default=None)
    if cell is None:
        return None
    return Number(cell, tiles[grid.index(cell)], frozenset(flags_around(position, cell)))
