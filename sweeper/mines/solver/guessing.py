"""The cell to open when none is certainly safe. docs/solver.md lists the rules."""

from contextlib import suppress
from itertools import combinations, islice
from math import log
from typing import NamedTuple

from sweeper.mines.rules import Cell
from sweeper.mines.solver.counting import Budget, Spots, TooComplex
from sweeper.mines.solver.endgame import all_layouts, web_layouts, winning_move
from sweeper.mines.solver.frontier import Frontier
from sweeper.mines.solver.odds import Survey, survey
from sweeper.mines.solver.position import Position
from sweeper.mines.solver.weighing import Odds

_ENDGAME_LAYOUTS = 1000
_ENDGAME_BUDGET = 20_000
_LOOKAHEAD_BUDGET = 20_000

# These weights were tuned on expert games. The win rate changes little near them, except for
# _BEST_OUTLOOK. Below 1.05, the guess after a 1 in the corner is a cell beside it, and that wins
# fewer games than another corner does.
_NEAR_SAFEST = 0.88
_INTERIOR_CANDIDATES = 12
_BEST_OUTLOOK = 1.05
_SECOND_AFTER_A_SAFE_MOVE = 0.5
_SECOND_AFTER_A_GUESS = 0.2
_NEGLIGIBLE = 0.01

# Scores this close are equal, so that rounding, which differs between systems, breaks no tie.
_TIE = 1e-7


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
    return _most_promising(frontier, budget)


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


def _most_promising(frontier: Frontier, budget: Budget) -> int:
    """Score the candidates, safest first, by every number that they could show and the move after.

    When the budget runs out, the best candidate so far is taken.
    """
    candidates = sorted(
        [*frontier.risks, *_interior_candidates(frontier)],
        key=lambda spot: (frontier.risk(spot), len(frontier.neighbours(spot)), spot),
    )
    best, best_score = candidates[0], 0.0
    floor = _NEAR_SAFEST * (1 - frontier.risk(best))
    with suppress(TooComplex):
        for spot in candidates:
            safety = 1 - frontier.risk(spot)
            if best_score and (safety < floor or safety * _BEST_OUTLOOK <= best_score):
                break
            score = _score(frontier, spot, best_score, budget)
            if score > best_score + _TIE:
                best, best_score = spot, score
    return best


def _interior_candidates(frontier: Frontier) -> list[int]:
    """One interior cell of each kind. Those with the fewest interior neighbours tell the most."""
    lanes, interior = frontier.lanes, frontier.interior
    crowds = lanes.around(interior)
    kinds: dict[tuple[int, Spots], int] = {}
    for crowd in range(1, 10):
        # An edge of a huge board has thousands of cells that are all alike.
        for spot in islice(lanes.each(lanes.equal(crowds, crowd * interior, interior)), 100):
            near = tuple([cell for cell in frontier.neighbours(spot) if cell in frontier.risks])
            kinds.setdefault((crowd, near), spot)
            if len(kinds) == _INTERIOR_CANDIDATES:
                return list(kinds.values())
    return list(kinds.values())


def _score(frontier: Frontier, spot: int, to_beat: float, budget: Budget) -> float:
    """The outlook after opening a cell, averaged over its numbers; a mine counts as 0.

    It is 0 for a cell that can show only one number, and for one that cannot reach `to_beat`.
    """
    unseen = safety = 1 - frontier.risk(spot)
    score = 0.0
    for chance, odds in frontier.outcomes(spot, budget):
        score += chance * _outlook(odds)
        unseen -= chance
        if chance > safety * (1 - _TIE) or score + unseen * _BEST_OUTLOOK <= to_beat:
            return 0
        if unseen < _NEGLIGIBLE:
            break
    return score + unseen


def _outlook(odds: Odds) -> float:
    """The safety of the next move, blended with its runner-up's, and a bonus if it is no guess."""
    groups = zip(odds.groups, odds.chances, strict=True)
    risks = [risk for cells, risk in groups for _ in cells[:2]]
    first, second = sorted([*risks, odds.interior, odds.interior])[:2]
    if first == 1:
        return _BEST_OUTLOOK
    if second == 1:
        second = first
    if first == 0:
        return _BEST_OUTLOOK - _SECOND_AFTER_A_SAFE_MOVE * second
    return 1 - first - _SECOND_AFTER_A_GUESS * (second - first)
