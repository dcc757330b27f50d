"""Work out what a guess risks, and whether any other move could have spared the player that."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import product
from math import expm1, isclose
from typing import NamedTuple

from sweeper.mines import Cell
from sweeper.mines.coach.steps import NONE, Cells, Number
from sweeper.mines.solver import Position, Solution
from sweeper.mines.solver.counting import Budget, Clue, TooComplex, count
from sweeper.mines.solver.odds import Survey, survey
from sweeper.mines.solver.weighing import Odds, uncertain, weigh
from sweeper.mines.tiles import COVERED

_BUDGET = 1_000_000
# The counter takes at most this many cells under one clue, and 8 of those that touch no number.
_MAX_POCKET, _MAX_UNTOUCHED = 15, 8
_ROUNDING = 1e-6


class CoinToss(NamedTuple):
    """Either all of `these` are mines and all of `those` are safe, or the other way round."""

    these: Cells
    those: Cells


class Doubt(NamedTuple):
    """A doubt is about a cell that may or may not hold a mine."""

    cell: Cell
    chance: float
    number: Number | None
    """Of the numbers that touch the cell, this one best accounts for the chance."""


def doubts_about(position: Position, solution: Solution, cells: Iterable[Cell]) -> list[Doubt]:
    """The cells that are certain are left out, and all are if the odds are only estimates."""
    block, chance = position.difficulty.block, solution.risk

    def number_at(place: Cell) -> Number:
        mines = frozenset(near for near in block(place) if chance(near) == 1)
        return Number(place, position.tile(place), _in_doubt(solution, block(place)), mines)

    def doubt(cell: Cell) -> Doubt:
        numbers = [number_at(place) for place in block(cell) if position.tile(place) < COVERED]
        best = min(numbers, key=lambda n: abs(n.need / len(n.cells) - chance(cell)), default=None)
        return Doubt(cell, chance(cell), best)

    return [doubt(cell) for cell in cells if solution.exact and 0 < chance(cell) < 1]


def joint_risk(position: Position, solution: Solution, cells: Collection[Cell]) -> float:
    """Return the chance of a mine in the one cell of a click, or in any cell of a chord."""
    risks = {cell: risk for cell in cells if (risk := solution.risk(cell))}
    highest = max(risks.values(), default=0.0)
    if len(risks) < 2 or highest == 1 or not solution.exact:
        return highest
    # The cells are not independent, so count the layouts again with all of them empty.
    found = survey(position)
    with suppress(TooComplex):
        odds = _odds_if(found, risks, mines=0)
        return uncertain(-expm1(odds.log_layouts - found.odds.log_layouts)) if odds else 1.0
    return highest


def coin_toss(position: Position, solution: Solution, cell: Cell) -> CoinToss | None:
    """Find the coin toss that has this cell among `these`, if no other move could settle it.

    That is so if both ways use as many mines, and look the same from every other cell that is
    open or might be opened. A cell that is known to be safe but is still covered counts too.
    """
    if not (solution.exact and isclose(solution.risk(cell), 0.5)):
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
    openable = {near for other in tied for near in block(other) if solution.risk(near) != 1}
    views = [set(block(near)) for near in openable - tied]
    if all(len(view & these) == len(view & those) for view in [tied, *views]):
        return CoinToss(these, those)
    return None


def sealed_pocket(position: Position, solution: Solution, cell: Cell) -> Cells:
    """Find the cells in doubt around this one about which no other move could tell anything.

    Such a pocket holds the same number of mines in every layout, and so does the part of it that
    any other cell touches. It grows from the one cell until that is so, or it is too large.
    """
    if not (solution.exact and 0 < solution.risk(cell) < 1):
        return NONE
    block, chance = position.difficulty.block, solution.risk
    # Most guesses are told from a pocket by their chances alone, without counting again.
    surveyed = cache(partial(survey, position))
    in_doubt = partial(_in_doubt, solution)

    @cache
    def is_fixed(cells: Cells) -> bool:
        """Tell whether these cells hold as many mines in one layout as in any other."""
        mines = sum(map(chance, cells))
        if abs(mines - round(mines)) > _ROUNDING:
            return False
        found = surveyed()
        if (found.interior & found.lanes.gather(cells)).bit_count() > _MAX_UNTOUCHED:
            return False
        odds = _odds_if(found, cells, round(mines))
        return odds is not None and found.odds.log_layouts - odds.log_layouts < _ROUNDING

    pocket = frozenset([cell])
    with suppress(TooComplex):
        while len(pocket) <= _MAX_POCKET:
            around = sorted({near for each in pocket for near in block(each)} - pocket)
            telling = [
                near
                for near in around
                if chance(near) < 1 and not is_fixed(pocket.intersection(block(near)))
            ]
            numbers = (near for near in telling if position.tile(near) < COVERED)
            if rests := [rest for near in numbers if (rest := in_doubt(block(near)) - pocket)]:
                pocket |= min(rests, key=len)
            elif more := in_doubt(telling):
                pocket |= more
            elif is_fixed(pocket):
                # What is left of `telling` is safe to open, and would show something new.
                return NONE if telling else pocket
            else:
                # The mine total ties the pocket to all the other cells in doubt.
                rest = in_doubt(product(range(position.rows), range(position.cols)))
                if rest == pocket:
                    return NONE if telling else pocket
                pocket = rest
    return NONE


def _in_doubt(solution: Solution, cells: Iterable[Cell]) -> Cells:
    return frozenset(cell for cell in cells if 0 < solution.risk(cell) < 1)


def _certain_if(found: Survey, cell: Cell, mines: int) -> dict[Cell, bool]:
    """Map each cell that the supposition settles to whether it is a mine."""
    odds = _odds_if(found, [cell], mines)
    if odds is None:
        return {}
    settled = odds.certain()
    if odds.interior in (0, 1):
        settled |= dict.fromkeys(found.lanes.spots(found.interior), odds.interior == 1)
    return {found.lanes.cell(spot): mine for spot, mine in settled.items()} | {cell: bool(mines)}


def _odds_if(found: Survey, cells: Iterable[Cell], mines: int) -> Odds | None:
    """Return the odds if some undecided cells hold so many mines, or None if they cannot."""
    budget, spots = Budget(_BUDGET), tuple(map(found.lanes.index, cells))
    clues, tallies = [Clue(-1, spots, mines)], []
    untouched = set(spots)
    for tally in found.tallies:
        if inside := untouched.intersection(tally.spots):
            untouched -= inside
            clues += tally.web
        else:
            tallies.append(tally)
    supposed = count(clues, budget)
    if not supposed.ways:
        return None
    interior = found.interior.bit_count() - len(untouched)
    return weigh([supposed, *tallies], interior, found.mines_left, budget)
