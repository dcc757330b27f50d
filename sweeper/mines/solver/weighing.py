"""Turn the counts of separate webs into exact chances, estimated ones, or a random layout.

The webs depend on each other only through the mine total.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import lgamma, log, nan, nextafter, prod
from operator import mul
from random import Random
from typing import NamedTuple

from sweeper.mines.solver.counting import Budget, Clue, Plan, Spots, Tally, weighted_index

_ABOVE_ZERO, _BELOW_ONE = nextafter(0, 1), nextafter(1, 0)


class Odds(NamedTuple):
    """The odds give each cell its chance of a mine. Only what is certain is exactly 0 or 1."""

    chances: dict[Spots, float]
    interior: float
    """This is the chance of a cell that touches no number, or 1 if there is none."""
    log_layouts: float

    def certain(self) -> dict[int, bool]:
        """Map each certain spot outside the interior to whether it is a mine."""
        groups = self.chances.items()
        return {spot: risk == 1 for spots, risk in groups if risk in (0, 1) for spot in spots}


def uncertain(chance: float) -> float:
    """Keep a chance from passing for a certainty by being rounded."""
    return min(max(chance, _ABOVE_ZERO), _BELOW_ONE)


def _shares(tally: Tally, weights: Sequence[int]) -> dict[Spots, float]:
    """Return each group's chance, if a layout with i spare mines counts `weights[i]` times."""
    total = sum(map(mul, tally.ways, weights))
    return {
        cells: _share(sum(map(mul, mines, weights)), total * len(cells))
        for cells, mines in tally.groups.items()
    }


def weigh(tallies: Sequence[Tally], interior: int, mines: int, budget: Budget) -> Odds | None:
    """Share `mines` among the webs and `interior` further cells. Return None if they do not fit."""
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

    chances: dict[Spots, float] = {}
    for tally in reversed(tallies):
        ways, others = tally.ways, before.pop()
        if len(ways) == 1:
            log_scale += log(ways[0])
            chances |= _shares(tally, (1,))
            continue
        chances |= _shares(tally, [sum(map(mul, others, weights[i:])) for i in range(len(ways))])
        weights = [sum(map(mul, ways, weights[i : i + len(ways)])) for i in range(len(others))]
    chance = _share(interior_mines, total * interior) if interior else 1.0
    return Odds(chances, chance, log(total) + log_scale)


def draw(
    tallies: Sequence[Tally], interior: list[int], mines: int, rng: Random, budget: Budget
) -> list[int] | None:
    """Draw the spots of `mines` evenly among the layouts that `weigh` counts, if there are any."""
    spare = mines - sum([tally.least for tally in tallies])
    # before[i][n] counts the layouts of the first i webs that hold n mines beyond their least.
    before = list(accumulate([tally.ways for tally in tallies], _convolve, initial=[1]))

    def weights(ways: list[int], left: int) -> list[int]:
        """Weigh each share of the last part by the ways to lay the rest in the webs before it."""
        earlier = dict(enumerate(before.pop()))
        return [count * earlier.get(left - share, 0) for share, count in enumerate(ways)]

    fewest, most = max(spare - len(before[-1]) + 1, 0), min(spare, len(interior))
    inside = weights(_binomials(len(interior), fewest, most), spare - fewest)
    if fewest > most or not any(inside):
        return None
    spots = rng.sample(interior, fewest + weighted_index(inside, rng))
    spare -= len(spots)
    for web, least, ways, _groups in reversed(tallies):
        share = weighted_index(weights(ways, spare), rng)
        spots += Plan(web, budget).draw(web, least + share, rng, budget)
        spare -= share
    return spots


def _share(part: int, whole: int) -> float:
    return part / whole if part in (0, whole) else uncertain(part / whole)


def _binomials(n: int, first: int, last: int) -> list[int]:
    """Return C(n, first) to C(n, last) without a common factor, which may have a million bits."""
    row = [prod(range(first + 1, last + 1))]
    for k in range(first, last):
        row.append(row[-1] * (n - k) // (k + 1))
    return row


def _convolve(left: list[int], right: list[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for start, factor in enumerate(right):
        for index, value in enumerate(left, start):
            product[index] += factor * value
    return product


def estimate(
    tallies: list[Tally], too_complex: list[Clue], patched: list[Tally], interior: int, mines: int
) -> Odds:
    """Weigh each web on its own, at the density that the mine total gives.

    `tallies` are the webs that were counted, `too_complex` the numbers of the others, and
    `patched` the counts of their patches.
    """
    rough = {cell: uncertain(need / len(cells)) for _, cells, need in too_complex for cell in cells}
    density = mines / (len(rough) + sum(len(tally.spots) for tally in tallies) + interior)
    for tally in patched:
        for cells, chance in _shares(tally, _weights(tally, density)).items():
            for cell in cells:
                if _says_more(chance, rough[cell], density):
                    rough[cell] = chance
    if interior:
        expected = sum(_mean(tally, density) for tally in tallies)
        density = (mines - sum(rough.values()) - expected) / interior
    chances: dict[Spots, float] = {(cell,): chance for cell, chance in rough.items()}
    for tally in tallies:
        chances |= _shares(tally, _weights(tally, density))
    return Odds(chances, uncertain(density), nan)


def _says_more(chance: float, other: float, density: float) -> bool:
    """A chance says more than another if it is certain, or further from the density."""
    if other in (0, 1):
        return False
    return chance in (0, 1) or abs(chance - density) >= abs(other - density)


def _weights(tally: Tally, density: float) -> list[int]:
    """The weights are whole numbers above 0, so weighing cannot change which cells are certain."""
    mined = min(max(round(1024 * density), 1), 1023)
    last = len(tally.ways) - 1
    return [mined**i * (1024 - mined) ** (last - i) for i in range(last + 1)]


def _mean(tally: Tally, density: float) -> float:
    layouts = list(map(mul, tally.ways, _weights(tally, density)))
    return tally.least + sum(i * n for i, n in enumerate(layouts)) / sum(layouts)
