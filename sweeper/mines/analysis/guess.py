"""The cell to open when none is certainly safe."""

from typing import NamedTuple

from sweeper.mines.analysis.position import Position
from sweeper.mines.analysis.solver import solve
from sweeper.mines.difficulty import Cell


class Guess(NamedTuple):
    cell: Cell
    risk: float


def best_guess(position: Position) -> Guess | None:
    """The cell to open next and its chance of being a mine; None if no covered cell can be safe."""
    risks = [
        (risk, (row, col))
        for row, line in enumerate(solve(position).probabilities)
        for col, risk in enumerate(line)
        if risk is not None and risk < 1
    ]
    return Guess(*min(risks)[::-1]) if risks else None
