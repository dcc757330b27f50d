"""Choose a guess by looking at every number that it could show, and at the move after that."""

from contextlib import suppress
from itertools import islice

from sweeper.mines.solver.counting import Budget, Spots, TooComplex
from sweeper.mines.solver.frontier import Frontier
from sweeper.mines.solver.weighing import Odds

# These were tuned on expert games, and the win rate changes little near them. The exception is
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


def most_promising(frontier: Frontier, budget: Budget) -> int:
    """The best of the candidates that the budget reaches, which are taken safest first."""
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
