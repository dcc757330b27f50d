"""What can still be said of a position that is too complex to count."""

from collections.abc import Sequence
from math import nan
from operator import mul

from sweeper.mines.solver.counting import Budget, Clue, Tally, TooComplex, count, webs
from sweeper.mines.solver.weighing import Odds, shares, uncertain

# Numbers that share a cell are at most 2 apart, so any two of them lie in one patch together.
_PATCH, _OVERLAP = 8, 2
_PATCH_BUDGET = 1_000_000


def patches(too_complex: Sequence[Clue], stride: int) -> list[tuple[list[Clue], Tally]]:
    """Count overlapping squares of a web. Whatever a square proves holds for the whole web."""
    pitch = _PATCH - _OVERLAP
    squares: dict[tuple[int, int], list[Clue]] = {}
    for clue in too_complex:
        row, col = divmod(clue.spot, stride)
        for down in range((row - _OVERLAP) // pitch, row // pitch + 1):
            for across in range((col - _OVERLAP) // pitch, col // pitch + 1):
                squares.setdefault((down, across), []).append(clue)
    budget = Budget(_PATCH_BUDGET)
    counted = []
    for square in squares.values():
        if budget.left < _PATCH_BUDGET // 100:
            break
        for web in webs(square):
            try:
                counted.append((web, count(web, budget)))
            except TooComplex:
                continue
    return counted


def estimate(
    tallies: Sequence[Tally],
    too_complex: Sequence[Clue],
    patched: Sequence[Tally],
    interior: int,
    mines: int,
) -> Odds:
    """Odds as if each web drew its mines on its own, at the density that suits the total.

    `tallies` are the webs that were counted, `too_complex` the numbers of the others, and
    `patched` the counts of their patches.
    """
    rough: dict[int, float] = {}
    for _, cells, need in too_complex:
        rough.update(dict.fromkeys(cells, uncertain(need / len(cells))))
    frontier = len(rough) + sum(len(cells) for tally in tallies for cells in tally.groups)
    density = mines / (frontier + interior)
    for tally in patched:
        for cells, chance in zip(tally.groups, _chances(tally, density), strict=True):
            for cell in cells:
                if _says_more(chance, rough[cell], density):
                    rough[cell] = chance
    left = mines - sum(rough.values())
    if interior:
        expected = sum(_mean(tally, density) for tally in tallies)
        density = (left - expected) / interior
    groups = [cells for tally in tallies for cells in tally.groups]
    chances = [chance for tally in tallies for chance in _chances(tally, density)]
    groups += [(cell,) for cell in rough]
    return Odds(groups, [*chances, *rough.values()], uncertain(density), nan)


def _says_more(chance: float, other: float, density: float) -> bool:
    """Whether `chance` should replace `other`: it is certain, or further from the density."""
    if other in (0, 1):
        return False
    return chance in (0, 1) or abs(chance - density) >= abs(other - density)


def _weights(tally: Tally, density: float) -> list[int]:
    """The weights are whole numbers above 0, so weighing cannot change which cells are certain."""
    mined = min(max(round(1024 * density), 1), 1023)
    last = len(tally.ways) - 1
    return [mined**i * (1024 - mined) ** (last - i) for i in range(last + 1)]


def _chances(tally: Tally, density: float) -> list[float]:
    return shares(tally, _weights(tally, density))


def _mean(tally: Tally, density: float) -> float:
    layouts = list(map(mul, tally.ways, _weights(tally, density)))
    return tally.least + sum(i * n for i, n in enumerate(layouts)) / sum(layouts)
