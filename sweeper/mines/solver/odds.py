"""Exact mine probabilities from what a player can see."""

from dataclasses import dataclass

from sweeper.mines.rules import Cell
from sweeper.mines.solver.position import Position
from sweeper.mines.solver.survey import survey


@dataclass(frozen=True, slots=True)
class Solution:
    """What follows from a position.

    `probabilities` has a list for each row: the chance of a mine for a covered cell, None for an
    open one. `safe` and `mines` are the covered cells that are certain, in reading order; they
    alone have a chance of exactly 0 or 1.

    If the position is too complex, `exact` is False. Then `safe` and `mines` are still certain
    but may be incomplete, and the other chances are estimates.
    """

    probabilities: list[list[float | None]]
    safe: list[Cell]
    mines: list[Cell]
    exact: bool


def solve(position: Position) -> Solution:
    """Solve a position, taking marked cells as merely covered. RuleError if no layout fits it."""
    found = survey(position)
    lanes, odds = found.lanes, found.odds
    by_kind = (None, 0.0, 1.0, odds.interior)
    kinds = lanes.unpack(found.safe + 2 * found.mined + 3 * found.interior)
    chances = [by_kind[kind] for kind in kinds]
    safe = lanes.spots(found.safe | (found.interior if odds.interior == 0 else 0))
    mines = lanes.spots(found.mined | (found.interior if odds.interior == 1 else 0))
    for cells, chance in zip(odds.groups, odds.chances, strict=True):
        for spot in cells:
            chances[spot] = chance
        if chance == 0:
            safe += cells
        elif chance == 1:
            mines += cells
    stride = lanes.stride
    return Solution(
        [chances[start : start + lanes.cols] for start in range(0, lanes.size, stride)],
        [divmod(spot, stride) for spot in sorted(safe)],
        [divmod(spot, stride) for spot in sorted(mines)],
        found.exact,
    )
