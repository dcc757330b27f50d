"""What follows from supposing something about a few cells: a chord's risk, and coin tosses."""

from collections.abc import Collection
from contextlib import suppress
from math import expm1, isclose
from typing import NamedTuple

from sweeper.mines.coach.steps import Cells
from sweeper.mines.rules import Cell
from sweeper.mines.solver import Position, Solution
from sweeper.mines.solver.counting import Budget, Clue, Spots, TooComplex, count
from sweeper.mines.solver.odds import Survey, survey
from sweeper.mines.solver.weighing import Odds, uncertain, weigh

_BUDGET = 1_000_000


class CoinToss(NamedTuple):
    """Either all of `these` are mines and all of `those` are safe, or the other way round."""

    these: Cells
    those: Cells


def joint_risk(position: Position, solution: Solution, cells: Collection[Cell]) -> float:
    """The chance of a mine in the one cell of a click, or in any of the cells of a chord."""
    risks = {cell: risk for cell in cells if (risk := solution.probabilities[cell[0]][cell[1]])}
    highest = max(risks.values(), default=0.0)
    if len(risks) < 2 or highest == 1 or not solution.exact:
        return highest
    # The cells are not independent, so count the layouts again with all of them empty.
    found = survey(position)
    with suppress(TooComplex):
        odds = _odds_if(found, tuple(map(found.lanes.spot, risks)), mines=0)
        return uncertain(-expm1(odds.log_layouts - found.odds.log_layouts)) if odds else 1.0
    return highest


def coin_toss(position: Position, solution: Solution, cell: Cell) -> CoinToss | None:
    """The coin toss that has this cell among `these`, if no other move could ever settle it.

    That is so if both ways use as many mines, and look the same from every other cell that is
    open or might be opened. A cell that is known to be safe but is still covered counts too.
    """
    chances = solution.probabilities
    if not (solution.exact and isclose(chances[cell[0]][cell[1]] or 0, 0.5)):
        return None
    found = survey(position)
    try:
        if_safe, if_mine = (_certain_if(found, cell, mines) for mines in (0, 1))
    except TooComplex:
        return None
    tied = {other for other, mine in if_mine.items() if if_safe.get(other, mine) != mine}
    these = frozenset(other for other in tied if if_mine[other])
    those = frozenset(tied - these)
    block = position.difficulty.block
    openable = {near for other in tied for near in block(other) if chances[near[0]][near[1]] != 1}
    views = [set(block(near)) for near in openable - tied]
    if all(len(view & these) == len(view & those) for view in [tied, *views]):
        return CoinToss(these, those)
    return None


def _certain_if(found: Survey, cell: Cell, mines: int) -> dict[Cell, bool]:
    """Whether each cell that the supposition settles is a mine."""
    odds = _odds_if(found, (found.lanes.spot(cell),), mines)
    if odds is None:
        return {}
    chances = dict(zip(odds.groups, odds.chances, strict=True))
    if odds.interior in (0, 1):
        chances[tuple(found.lanes.spots(found.interior))] = odds.interior
    settled = {
        found.lanes.cell(spot): chance == 1
        for spots, chance in chances.items()
        if chance in (0, 1)
        for spot in spots
    }
    return settled | {cell: bool(mines)}


def _odds_if(found: Survey, spots: Spots, mines: int) -> Odds | None:
    """The odds if some undecided cells hold so many mines; None if they cannot."""
    budget = Budget(_BUDGET)
    clues, tallies = [Clue(-1, spots, mines)], []
    untouched = set(spots)
    for web, tally in found.counted:
        if inside := untouched.intersection(spot for group in tally.groups for spot in group):
            untouched -= inside
            clues += web
        else:
            tallies.append(tally)
    supposed = count(clues, budget)
    if not supposed.ways:
        return None
    interior = found.interior.bit_count() - len(untouched)
    return weigh([supposed, *tallies], interior, found.mines_left, budget)
