"""Drawing one layout at random, evenly among all that fit a position."""

from collections.abc import Collection
from operator import mul
from random import Random

from sweeper.errors import RuleError
from sweeper.mines.rules import Cell
from sweeper.mines.solver.counting import Budget, Clue, Plan, TooComplex, webs, weighted_index
from sweeper.mines.solver.odds import survey
from sweeper.mines.solver.position import Position
from sweeper.mines.solver.weighing import binomials, convolve

# Each web is counted twice, so this is well over twice what the odds of a position may take.
_BUDGET = 10_000_000


def draw_mines(position: Position, safe: Collection[Cell], rng: Random) -> list[Cell]:
    """The mines of a layout that fits the numbers and leaves the `safe` cells free."""
    found = survey(position)
    lanes, spared = found.lanes, found.lanes.gather(list(safe))
    if spared & found.mined:
        raise _no_layout()
    # A cell that must be free is a clue of its own, which needs no mine.
    clues = [Clue(spot, (spot,), 0) for spot in lanes.spots(spared & found.unknown)]
    clues += [clue for web, _tally in found.counted for clue in web]
    try:
        if not found.exact:
            raise TooComplex
        spots = _draw(webs(clues), lanes.spots(found.interior & ~spared), found.mines_left, rng)
    except TooComplex:
        raise RuleError("this position has too many layouts to count") from None
    return [lanes.cell(spot) for spot in sorted(spots + lanes.spots(found.mined))]


def _draw(all_webs: list[list[Clue]], interior: list[int], mines: int, rng: Random) -> list[int]:
    budget = Budget(_BUDGET)
    counted = []
    # ways[n] counts the layouts of the webs so far that hold n mines beyond their least.
    ways = [1]
    for web in all_webs:
        plan, needs = Plan([clue.cells for clue in web], budget), [clue.need for clue in web]
        tally = plan.count(needs, budget)
        counted.append((plan, needs, tally, ways))
        ways, mines = convolve(ways, tally.ways), mines - tally.least

    fewest, most = max(mines - len(ways) + 1, 0), min(mines, len(interior))
    in_webs = [ways[mines - inside] for inside in range(fewest, most + 1)]
    if not any(in_webs):
        raise _no_layout()
    weights = list(map(mul, in_webs, binomials(len(interior), fewest, most)))
    spots = rng.sample(interior, fewest + weighted_index(weights, rng))

    spare = mines - len(spots)
    for plan, needs, tally, earlier in reversed(counted):
        weights = [
            count * earlier[spare - extra] if 0 <= spare - extra < len(earlier) else 0
            for extra, count in enumerate(tally.ways)
        ]
        extra = weighted_index(weights, rng)
        spots += plan.draw(needs, tally.least + extra, rng, budget)
        spare -= extra
    return spots


def _no_layout() -> RuleError:
    return RuleError("no layout of mines fits the numbers and leaves that cell safe")
