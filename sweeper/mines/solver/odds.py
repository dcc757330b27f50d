"""Work out the chance of a mine in each cell of a position, and draw a layout that fits it.

docs/solver.md has the method.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from sweeper.errors import RuleError
from sweeper.mines.rules import Cell
from sweeper.mines.solver.counting import Budget, Clue, Tally, TooComplex, count, webs
from sweeper.mines.solver.lanes import Lanes
from sweeper.mines.solver.position import Position
from sweeper.mines.solver.weighing import Odds, draw, estimate, weigh

_COUNTING_BUDGET = 2_000_000
_WEIGHING_BUDGET = 1_000_000
_PATCH_BUDGET = 1_000_000
# Drawing counts each web twice, so it needs over twice as much as counting.
_DRAWING_BUDGET = 10_000_000

# Numbers that share a cell are at most 2 apart, so any two of them lie in one patch together.
_PATCH, _OVERLAP = 8, 2

_NUMBER = bytes(tile if tile <= 8 else 0 for tile in range(256))
_IS_OPEN = bytes(tile <= 8 for tile in range(256))


@dataclass(frozen=True, slots=True)
class Solution:
    """A solution holds what follows from a position.

    `probabilities` has a list for each row: the chance of a mine for a covered cell, None for an
    open one. `safe` and `mines` are the covered cells that are certain, in reading order; they
    alone have a chance of exactly 0 or 1.

    If the position is too complex, `exact` is False. Then `safe` and `mines` are still certain
    but may be incomplete, and the other chances are estimates.
    """

    probabilities: list[list[float | None]]
    safe: list[Cell]
    mines: list[Cell]
    exact: bool

    def risk(self, cell: Cell) -> float:
        """Return the chance of a mine, which is 0 for an open cell."""
        return self.probabilities[cell[0]][cell[1]] or 0.0


def solve(position: Position) -> Solution:
    """Take marked cells as merely covered. Raise RuleError if no layout fits the position."""
    found = survey(position)
    lanes, odds = found.lanes, found.odds
    by_kind = (None, 0.0, 1.0, odds.interior)
    kinds = lanes.unpack(found.safe + 2 * found.mined + 3 * found.interior)
    chances = [by_kind[kind] for kind in kinds]
    safe = [*lanes.spots(found.safe | (found.interior if odds.interior == 0 else 0))]
    mines = [*lanes.spots(found.mined | (found.interior if odds.interior == 1 else 0))]
    for cells, chance in odds.chances.items():
        for spot in cells:
            chances[spot] = chance
        if chance == 0:
            safe += cells
        elif chance == 1:
            mines += cells
    starts = range(lanes.index((0, 0)), lanes.index((lanes.rows, 0)), lanes.stride)
    rows = [chances[start : start + lanes.cols] for start in starts]
    safe_cells, mine_cells = (list(map(lanes.cell, sorted(spots))) for spots in (safe, mines))
    return Solution(rows, safe_cells, mine_cells, found.exact)


class Survey(NamedTuple):
    """A survey is a solution in the form that guessing and the coach build on.

    Simple rules settle `safe` and `mined`, and `odds` covers the `unknown` rest, whose `interior`
    touches no number. These four are sets of cells in `lanes`. Unless `exact`, the odds are
    estimates.
    """

    lanes: Lanes
    safe: int
    mined: int
    unknown: int
    mines_left: int
    interior: int
    tallies: list[Tally]
    odds: Odds
    exact: bool


def survey(position: Position) -> Survey:
    lanes = Lanes(position.rows, position.cols)
    numbers = lanes.pack(position.tiles.translate(_NUMBER))
    opened = lanes.pack(position.tiles.translate(_IS_OPEN))
    unknown, mined = lanes.settle(numbers, opened)
    safe = lanes.cells ^ opened ^ unknown ^ mined
    interior = unknown ^ lanes.nonzero(lanes.around(opened), unknown)
    left = position.mines - mined.bit_count()

    budget = Budget(_COUNTING_BUDGET)
    tallies = []
    too_complex = []
    # Small webs go first, so that a huge one cannot use up the budget before they are counted.
    for web in sorted(webs(_clues(lanes, numbers, opened, unknown, mined)), key=len):
        try:
            tallies.append(count(web, budget))
        except TooComplex:
            too_complex += web
    patched = _patches(lanes, too_complex)
    for tally in tallies + patched:
        if not tally.ways:
            raise _contradiction(lanes, _first_unmet(tally.web))

    uncounted = interior.bit_count() + len({cell for clue in too_complex for cell in clue.cells})
    _check_total(position, tallies, mined.bit_count(), uncounted)
    try:
        if too_complex:
            raise TooComplex
        odds, exact = weigh(tallies, uncounted, left, Budget(_WEIGHING_BUDGET)), True
    except TooComplex:
        odds, exact = estimate(tallies, too_complex, patched, interior.bit_count(), left), False
    if odds is None:
        raise RuleError("the numbers cannot be met with a mine total of {n}", n=position.mines)
    return Survey(lanes, safe, mined, unknown, left, interior, tallies, odds, exact)


def _clues(lanes: Lanes, numbers: int, opened: int, unknown: int, mined: int) -> list[Clue]:
    """Return the numbers that still touch an unknown cell."""
    found, room = lanes.around(mined), lanes.around(unknown)
    unmet = lanes.greater(found, numbers, opened) | lanes.greater(numbers, found + room, opened)
    if unmet:
        # A number with too few covered cells is at fault itself, whatever followed from it.
        cramped = lanes.greater(numbers, lanes.around(lanes.cells ^ opened), opened)
        raise _contradiction(lanes, next(lanes.spots(cramped or unmet)))
    needs = lanes.unpack(numbers - (found & 255 * opened))
    is_unknown, steps = lanes.unpack(unknown), lanes.steps
    return [
        Clue(spot, tuple([spot + step for step in steps if is_unknown[spot + step]]), needs[spot])
        for spot in lanes.spots(lanes.nonzero(room, opened))
    ]


def _patches(lanes: Lanes, too_complex: list[Clue]) -> list[Tally]:
    """Count overlapping squares of a web. Whatever a square proves holds for the whole web."""
    pitch = _PATCH - _OVERLAP
    squares: dict[tuple[int, int], list[Clue]] = {}
    for clue in too_complex:
        row, col = lanes.cell(clue.spot)
        for down in range((row - _OVERLAP) // pitch, row // pitch + 1):
            for across in range((col - _OVERLAP) // pitch, col // pitch + 1):
                squares.setdefault((down, across), []).append(clue)
    budget = Budget(_PATCH_BUDGET)
    counted = []
    for square in squares.values():
        if budget.left < _PATCH_BUDGET // 100:
            break
        for web in webs(square):
            with suppress(TooComplex):
                counted.append(count(web, budget))
    return counted


def _first_unmet(web: Sequence[Clue]) -> int:
    """Find the first number of a web that cannot be met along with those before it."""
    budget, first = Budget(_COUNTING_BUDGET), len(web) - 1
    with suppress(TooComplex):
        first = bisect_left(range(first), True, key=lambda n: not count(web[: n + 1], budget).ways)
    return web[first].spot


def _contradiction(lanes: Lanes, spot: int) -> RuleError:
    row, col = lanes.cell(spot)
    return RuleError(
        "no layout of mines fits the number at row {row}, column {col} (counted from 0)",
        row=row,
        col=col,
    )


def _check_total(position: Position, tallies: list[Tally], mined: int, uncounted: int) -> None:
    least = mined + sum([tally.least for tally in tallies])
    most = mined + uncounted + sum([tally.most for tally in tallies])
    if not least <= position.mines <= most:
        raise RuleError(
            "the mine total is {n}, but the numbers allow only {least} to {most}",
            n=position.mines,
            least=least,
            most=most,
        )


def draw_mines(position: Position, safe: Collection[Cell], rng: Random) -> list[Cell]:
    """Draw a layout evenly among those that fit the numbers and leave the `safe` cells free."""
    found = survey(position)
    lanes, spared = found.lanes, found.lanes.gather(safe)
    # A cell that must be free is a clue of its own, which needs no mine.
    clues = [Clue(spot, (spot,), 0) for spot in lanes.spots(spared & found.unknown)]
    clues += [clue for tally in found.tallies for clue in tally.web]
    interior, budget = list(lanes.spots(found.interior & ~spared)), Budget(_DRAWING_BUDGET)
    try:
        if spared & found.mined:
            spots = None
        elif found.exact:
            tallies = [count(web, budget) for web in webs(clues)]
            spots = draw(tallies, interior, found.mines_left, rng, budget)
        else:
            raise TooComplex
    except TooComplex:
        raise RuleError("this position has too many layouts to count") from None
    if spots is None:
        raise RuleError("no layout of mines fits the numbers and leaves that cell safe")
    return [lanes.cell(spot) for spot in sorted([*spots, *lanes.spots(found.mined)])]
