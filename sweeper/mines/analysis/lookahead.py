"""Choose a guess by looking at every number that it could show, and at the move after that."""

from collections.abc import Iterator

from sweeper.mines.analysis.counting import Budget, TooComplex
from sweeper.mines.analysis.frontier import Frontier
from sweeper.mines.analysis.weighing import Odds

_PROGRESS_BONUS = 0.05
_RUNNER_UP_SHARE = 0.2
_INLAND_CANDIDATES = 6
_NEAR_SAFEST = 0.88
_NEGLIGIBLE = 0.01
_TOSS = 0.9
_DEAD = 1


def most_promising(frontier: Frontier, budget: Budget) -> int:
    """The best of the candidates that the budget reaches, which are taken safest first."""
    candidates = _candidates(frontier)
    best, best_score = candidates[0], 0.0
    floor = _NEAR_SAFEST * (1 - frontier.risk(best))
    try:
        for spot in candidates:
            if 1 - frontier.risk(spot) < floor and best_score:
                break
            score = _score(frontier, spot, best_score, budget)
            # The margin keeps rounding, which differs between systems, from breaking a tie.
            if score > best_score + 1e-7:
                best, best_score = spot, score
    except TooComplex:
        pass
    return best


def _candidates(frontier: Frontier) -> list[int]:
    spots = [*frontier.risks, *_inland_candidates(frontier)]
    return sorted(spots, key=lambda s: (frontier.risk(s), len(frontier.neighbours(s)), s))


def _inland_candidates(frontier: Frontier) -> list[int]:
    """Inland cells differ only in their neighbours. A number says most where few are inland."""
    kinds: dict[object, int] = {}
    for crowd, spot in _by_crowd(frontier):
        near = tuple([cell for cell in frontier.neighbours(spot) if cell in frontier.risks])
        kinds.setdefault((crowd, near), spot)
        if len(kinds) >= _INLAND_CANDIDATES:
            break
    return list(kinds.values())


def _by_crowd(frontier: Frontier) -> Iterator[tuple[int, int]]:
    lanes, inland = frontier.lanes, frontier.inland
    crowds = lanes.unpack(lanes.around(inland) & 255 * inland)
    for crowd in range(1, 10):
        spot = -1
        for _ in range(30):
            if (spot := crowds.find(crowd, spot + 1)) < 0:
                break
            yield crowd, spot


def _score(frontier: Frontier, spot: int, to_beat: float, budget: Budget) -> float:
    """The chance of surviving this move and the next, with a bonus if the next is no guess.

    It is 0 for a cell that can show only one number, and for one that cannot reach `to_beat`.
    """
    neighbours = frontier.neighbours(spot)
    if not neighbours:
        return 0
    unseen = safety = 1 - frontier.risk(spot)
    boost = 1 + _TOSS * _toss_up(frontier, spot, budget) / safety
    most = 1 + _PROGRESS_BONUS
    score = 0.0
    if safety * most * boost <= to_beat:
        return 0
    for chance, odds in frontier.suppose(spot, neighbours, range(len(neighbours) + 1), budget):
        if chance > safety * (1 - 1e-7):
            return 0
        score += chance * _outlook(odds)
        unseen -= chance
        if (score + unseen * most) * boost <= to_beat:
            return 0
        if unseen < _NEGLIGIBLE:
            break
    return (score + unseen) * boost


def _outlook(odds: Odds) -> float:
    first, second = sorted([*odds.chances, odds.inland])[:2]
    if first == 1:
        return 1 + _PROGRESS_BONUS
    if first == 0:
        if second == 1 or len(odds.groups[odds.chances.index(0)] if odds.inland != 0 else "..") > 1:
            second = 0
        return 1 + _PROGRESS_BONUS - _RUNNER_UP_SHARE * second
    return 1 - first - _RUNNER_UP_SHARE * (second - first)


def _toss_up(frontier: Frontier, spot: int, budget: Budget) -> float:
    """The chance that a cell is the mine of a pair that nothing will ever tell apart.

    Half of such games are lost however they are played, so that part of the risk costs nothing.
    """
    chance = 0.0
    stride = frontier.lanes.stride
    for twin in frontier.neighbours(spot):
        if abs(twin - spot) in (1, stride):
            witnesses = frontier.witnesses(spot, twin)
            if witnesses is not None and len(witnesses) <= 2:
                mines = (spot, *sorted(witnesses))
                for share, _ in frontier.suppose(twin, mines, [len(mines)], budget):
                    chance = max(chance, share)
    return chance
