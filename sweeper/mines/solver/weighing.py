"""Turn the counts of separate webs into chances, by way of the mine total that ties them."""

from collections.abc import Sequence
from math import lgamma, log, nextafter
from operator import mul
from typing import NamedTuple

from sweeper.mines.solver.counting import Budget, Spots, Tally

_LEAST, _MOST = nextafter(0, 1), nextafter(1, 0)


class Odds(NamedTuple):
    """The chance of a mine in each cell. Only what is certain is exactly 0 or 1."""

    groups: list[Spots]
    chances: list[float]
    interior: float  # for a cell that touches no number; 1 if there is none
    log_layouts: float


def uncertain(chance: float) -> float:
    """Keep a chance from passing for a certainty by being rounded."""
    return min(max(chance, _LEAST), _MOST)


def shares(tally: Tally, weights: Sequence[int]) -> list[float]:
    """Each group's chance, if a layout with the i-th number of mines counts `weights[i]` times."""
    total = sum(map(mul, tally.ways, weights))
    return [
        _share(sum(map(mul, mines, weights)), total * len(cells))
        for cells, mines in zip(tally.groups, tally.mines, strict=True)
    ]


def weigh(tallies: Sequence[Tally], interior: int, mines: int, budget: Budget) -> Odds | None:
    """The odds with `mines` in these webs and `interior` further cells; None if they do not fit."""
    spare = mines - sum([tally.least for tally in tallies])
    spread = sum([len(tally.ways) - 1 for tally in tallies])
    fewest, most = max(spare - spread, 0), min(spare, interior)
    if fewest > most:
        return None
    bits = spread * (interior.bit_length() + 3)
    budget.spend(10 + 2 * len(tallies) + spread * spread * (1 + (bits // 900) ** 2) // 3)

    # weights[i] is proportional to the interior's layouts when the webs take i spare mines.
    row = _binomials(interior, fewest, most)
    weights = [0] * (spare - most) + row[::-1] + [0] * (spread - spare + fewest)
    log_scale = (
        lgamma(interior + 1) - lgamma(fewest + 1) - lgamma(interior - fewest + 1) - log(row[0])
    )

    before = [[1]]
    for tally in tallies:
        ways = tally.ways
        before.append(_convolve(before[-1], ways) if len(ways) > 1 else before[-1])
    layouts = list(map(mul, before.pop(), weights))
    total = sum(layouts)
    if not total:
        return None
    interior_mines = sum(map(mul, layouts, range(spare, -1, -1)))

    groups: list[Spots] = []
    chances: list[float] = []
    for tally in reversed(tallies):
        ways, others = tally.ways, before.pop()
        groups += tally.groups
        if len(ways) == 1:
            log_scale += log(ways[0])
            chances += shares(tally, (1,))
            continue
        chances += shares(tally, [sum(map(mul, others, weights[i:])) for i in range(len(ways))])
        weights = [sum(map(mul, ways, weights[i : i + len(ways)])) for i in range(len(others))]
    chance = _share(interior_mines, total * interior) if interior else 1.0
    return Odds(groups, chances, chance, log(total) + log_scale)


def _share(part: int, whole: int) -> float:
    if not part:
        return 0.0
    if part == whole:
        return 1.0
    chance = part / whole
    return chance if 0 < chance < 1 else uncertain(chance)


def _binomials(n: int, first: int, last: int) -> list[int]:
    """C(n, first) to C(n, last), up to a common factor: in full they may have a million bits."""
    value = 1
    for k in range(first + 1, last + 1):
        value *= k
    row = [value]
    for k in range(first, last):
        value = value * (n - k) // (k + 1)
        row.append(value)
    return row


def _convolve(left: list[int], right: list[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for start, factor in enumerate(right):
        for index, value in enumerate(left, start):
            product[index] += factor * value
    return product
