"""The cell to open when none is certainly safe."""

from contextlib import suppress
from itertools import combinations
from math import log
from typing import NamedTuple

from sweeper.mines.rules import Cell
from sweeper.mines.solver.counting import Budget, TooComplex
from sweeper.mines.solver.endgame import all_layouts, web_layouts, winning_move
from sweeper.mines.solver.frontier import Frontier
from sweeper.mines.solver.lookahead import most_promising
from sweeper.mines.solver.position import Position
from sweeper.mines.solver.survey import Survey, survey

_ENDGAME_LAYOUTS = 1000
_ENDGAME_BUDGET = 20_000
_LOOKAHEAD_BUDGET = 20_000


class Guess(NamedTuple):
    cell: Cell
    risk: float


def best_guess(position: Position) -> Guess | None:
    """The cell to open next and its chance of being a mine; None if no covered cell can be safe.

    It is a safe cell if one is known. Otherwise it is chosen to win the game, and so is not always
    the safest. In a position too complex to count, the risk is an estimate.
    """
    found = survey(position)
    risk, spot = _safest(found)
    if risk == 1:
        return None
    if risk > 0 and found.exact:
        with suppress(TooComplex):
            budget = Budget(_LOOKAHEAD_BUDGET)
            frontier = Frontier(found, budget)
            spot = _choose(frontier, budget)
            risk = frontier.risk(spot)
    return Guess(found.lanes.cell(spot), risk)


def _safest(found: Survey) -> tuple[float, int]:
    lanes, odds = found.lanes, found.odds
    options = [(1.0, 0), *zip(odds.chances, map(min, odds.groups), strict=True)]
    for cells, risk in ((found.safe, 0.0), (found.interior, odds.interior)):
        if cells:
            options.append((risk, next(lanes.each(cells))))
    return min(options)


def _choose(frontier: Frontier, budget: Budget) -> int:
    with suppress(TooComplex):
        search = Budget(_ENDGAME_BUDGET)
        for rule in (_inseparable_pair, _isolated_web, _endgame):
            if (spot := rule(frontier, search)) is not None:
                return spot
    return most_promising(frontier, budget)


def _inseparable_pair(frontier: Frontier, budget: Budget) -> int | None:
    """One of two cells that hold one mine at most and that nothing can ever tell apart.

    Waiting cannot lessen this risk, while taking it now may reveal something.
    """
    for web, tally in frontier.webs:
        for cells in tally.groups:
            if len(cells) > 1 and any(c.need == 1 and cells[0] in c.cells for c in web):
                for one, other in combinations(cells, 2):
                    budget.spend(5)
                    if frontier.alike(one, other):
                        return one
    return None


def _isolated_web(frontier: Frontier, budget: Budget) -> int | None:
    """The best move in a web about which the rest of the board can tell nothing."""
    for web, tally in frontier.webs:
        if len(tally.ways) > 1 or tally.ways[0] > _ENDGAME_LAYOUTS:
            continue
        spots = [spot for cells in tally.groups for spot in cells]
        budget.spend(2 * len(spots))
        outside = {near for spot in spots for near in frontier.neighbours(spot)}.difference(spots)
        if not outside:
            return winning_move(frontier, spots, web_layouts(web, spots, budget), budget)
        if tally.ways == [2]:
            layout, _ = web_layouts(web, spots, budget)
            sign = {spot: 1 if layout >> i & 1 else -1 for i, spot in enumerate(spots)}
            # With two layouts, each the opposite of the other, a number outside sees no
            # difference if it touches as many mines of the one as of the other.
            if not any(sum(sign.get(s, 0) for s in frontier.neighbours(o)) for o in outside):
                return min(spots)
    return None


def _endgame(frontier: Frontier, budget: Budget) -> int | None:
    # The count is known only as a logarithm, so allow half a layout for its rounding.
    if frontier.log_layouts > log(_ENDGAME_LAYOUTS + 0.5):
        return None
    spots = [*frontier.risks, *frontier.lanes.spots(frontier.interior)]
    return winning_move(frontier, spots, all_layouts(frontier, spots, budget), budget)
