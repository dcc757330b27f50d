"""Find layouts that logic can clear from the first click. docs/no-guess.md has the methods."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise, repeat
from math import comb
from random import Random
from typing import NamedTuple

from sweeper.mines.board import (
    ImpossibleBoardError,
    Layout,
    NoBoardError,
    random_layout,
    spared_cells,
)
from sweeper.mines.generator import cell_sets
from sweeper.mines.generator.cell_sets import CellSet, CellSets, moved, pick, without
from sweeper.mines.generator.playthrough import Playthrough, Spend, holds_coin_toss
from sweeper.mines.rules import Cell, Difficulty

_WORK_BETWEEN_CHECKS = 2000
_MINES_A_BATCH = 20_000

# A board with this few layouts has them all tried. That covers every board that is too full for an
# opening and might still need no guess, of which the largest is 4×4 with 8 mines.
_FEW_LAYOUTS = comb(15, 8)
_SMALL_BOARD = 100
_LARGEST_TO_DRAW = 1000
_DENSEST_TO_DRAW = 0.23
_DRAWS_BEFORE_REPAIR = 100

_BAND_CELLS = 12_000
_LEAST_BAND_ROWS = 16
_MARGIN = 6
# A band cannot use the mine total or move mines into another band, and a dense board needs both.
_DENSEST_FOR_BANDS = 0.4
_RANDOM_MOVE_CHANCE = 0.04


def no_guess_layout(
    difficulty: Difficulty,
    start: Cell,
    seed: int,
    keep_going: Callable[[], bool],
    *,
    hard: bool = False,
) -> Layout:
    """Find a layout that follows from the arguments alone, or raise NoBoardError.

    A `hard` layout is one that the rules for one and two numbers, and a counter at 0, cannot clear.
    `keep_going` is asked every few milliseconds, and ends the search by returning False.
    """
    (rows, cols), mine_count = difficulty.size, difficulty.mines
    rng = Random(seed)
    if mine_count in (0, rows * cols - 1):
        # The first click wins.
        if hard:
            raise _none_exists(difficulty, hard=True)
        return random_layout(difficulty, start, rng)
    if _always_needs_guess(difficulty, start):
        raise _none_exists(difficulty, hard=False)

    spend = _work_counter(keep_going, hard)
    sets = CellSets(rows, cols)
    first, spared = sets.of_cells([start]), sets.of_cells(spared_cells(difficulty, start))
    places = sets.all ^ spared
    try_all = rows * cols <= _SMALL_BOARD and comb(places.bit_count(), mine_count) <= _FEW_LAYOUTS
    if try_all:
        candidates = _shuffled_layouts(places, mine_count, rng)
    else:
        candidates = (_draw(places, mine_count, rng, spend) for _ in _draws(difficulty))
    # Taking the first of independent draws that passes gives every such layout the same chance.
    for mines in candidates:
        if _passes(sets, mines, first, spend, hard):
            return Layout(rows, cols, sets.plane(mines))
    if try_all:
        raise _none_exists(difficulty, hard=hard)
    while True:
        drawn = _draw(places, mine_count, rng, spend)
        if not hard:
            return Layout(rows, cols, sets.plane(_repaired(sets, first, spared, drawn, rng, spend)))
        # Mines move only where no logic gets on, which keeps the hard steps. Such a step may use
        # the mine total, so the board cannot be cut into bands.
        whole = _band(sets, range(rows), first, spared)
        mines = _settle(whole, drawn, rng, spend, Playthrough.clears_by_any_logic)
        if _passes(sets, mines, first, spend, hard):
            return Layout(rows, cols, sets.plane(mines))


def needs_guess(layout: Layout, start: Cell) -> bool:
    """Tell whether it is proven that logic alone cannot clear a layout from this first click."""
    sets = CellSets(layout.grid.rows, layout.grid.cols)
    mines, first = sets.of_cells(layout.mine_cells()), sets.of_cells([start])
    playthrough = Playthrough(sets, mines, first, sets.all, lambda work: None)
    return not (playthrough.clears_by_any_logic(sets.all) or playthrough.too_complex)


def _always_needs_guess(difficulty: Difficulty, start: Cell) -> bool:
    (rows, cols), mines = difficulty.size, difficulty.mines
    if len(spared_cells(difficulty, start)) == 1:
        # The first click shows a number. That proves a cell safe only if it counts every mine.
        return mines >= len(difficulty.block(start))
    # No number tells apart the two cells across a board two wide, so mines must come in pairs.
    return 2 in (rows, cols) and 1 not in (rows, cols) and mines % 2 == 1


def _draws(difficulty: Difficulty) -> Iterator[None]:
    """Yield once for each random draw to try before repair. A level is never repaired."""
    if difficulty.level != "custom":
        return repeat(None)
    cells = difficulty.cells
    sparse = cells <= _LARGEST_TO_DRAW and difficulty.mines <= _DENSEST_TO_DRAW * cells
    return repeat(None, _DRAWS_BEFORE_REPAIR if sparse or cells <= _SMALL_BOARD else 0)


def _draw(places: CellSet, count: int, rng: Random, spend: Spend) -> CellSet:
    """Draw a layout in batches, so that a search of a million cells can be ended meanwhile."""
    if count > (safe := places.bit_count() - count):
        return places ^ _draw(places, safe, rng, spend)
    mines = 0
    for done in range(0, count, _MINES_A_BATCH):
        batch = min(count - done, _MINES_A_BATCH)
        spend(10 + batch // 4)
        mines |= cell_sets.sample(places ^ mines, batch, rng)
    return mines


def _shuffled_layouts(places: CellSet, mines: int, rng: Random) -> Iterator[CellSet]:
    layouts = list(combinations(cell_sets.spots(places), mines))
    while layouts:
        yield cell_sets.of_spots(layouts.pop(int(rng.random() * len(layouts))))


def _passes(sets: CellSets, mines: CellSet, start: CellSet, spend: Spend, hard: bool) -> bool:
    """Tell whether logic clears the layout and, if it is to be `hard`, the simple rules do not."""
    if holds_coin_toss(sets, mines, start):
        return False
    playthrough = Playthrough(sets, mines, start, sets.all, spend)
    if playthrough.clears(sets.all):
        return not hard
    return playthrough.clears_by_any_logic(sets.all)


def _work_counter(keep_going: Callable[[], bool], hard: bool) -> Spend:
    """Make a counter that asks `keep_going` at once, and then after each set amount of work."""
    credit = 0

    def spend(units: int) -> None:
        nonlocal credit
        credit -= units
        if credit < 0:
            credit = _WORK_BETWEEN_CHECKS
            if keep_going():
                return
            if hard:
                raise NoBoardError("no board that needs hard logic was found in time")
            raise NoBoardError("no board that needs no guess was found in time")

    return spend


def _none_exists(difficulty: Difficulty, *, hard: bool) -> NoBoardError:
    size = {"cols": difficulty.cols, "rows": difficulty.rows, "n": difficulty.mines}
    if hard:
        return ImpossibleBoardError(
            "no {cols}×{rows} board with a mine count of {n} needs hard logic after this first "
            "click",
            **size,
        )
    return ImpossibleBoardError(
        "every {cols}×{rows} board with a mine count of {n} needs a guess after this first click",
        **size,
    )


class _Band(NamedTuple):
    """A band is some rows with a margin. It takes the bands before it as solved.

    Every rule costs in proportion to the cells that it runs on, and every move calls for a new
    playthrough, so a large board is proved band by band, outward from the first click.
    """

    sets: CellSets
    origin: int
    """The band begins at this spot of the whole board."""
    goal: CellSet
    given: CellSet
    readable: CellSet
    movable: CellSet


def _repaired(
    sets: CellSets, start: CellSet, spared: CellSet, mines: CellSet, rng: Random, spend: Spend
) -> CellSet:
    """Move mines, never into `spared`, until two-number logic clears the board from `start`.

    A move changes numbers that earlier steps relied on, so only a run that needed no move counts.
    """
    bands = [_band(sets, rows, start, spared) for rows in _cut(sets, mines)]
    bands.sort(key=lambda band: not band.given & band.goal)
    proved: dict[int, CellSet] = {}
    # A move in a margin undoes the neighbour's proof, so go round until nothing has changed.
    settled = False
    while not settled:
        settled = True
        for index, band in enumerate(bands):
            before = moved(mines, -band.origin) & band.sets.all
            if proved.get(index) != before:
                proved[index] = _settle(band, before, rng, spend, Playthrough.clears)
                mines ^= moved(before ^ proved[index], band.origin)
                settled = False
    return mines


def _cut(sets: CellSets, mines: CellSet) -> list[range]:
    cells = sets.rows * sets.cols
    count = min(cells // _BAND_CELLS, sets.rows // _LEAST_BAND_ROWS)
    if count < 2 or mines.bit_count() > _DENSEST_FOR_BANDS * cells:
        count = 1
    return [range(*ends) for ends in pairwise(n * sets.rows // count for n in range(count + 1))]


def _band(board: CellSets, rows: range, start: CellSet, spared: CellSet) -> _Band:
    top, bottom = max(rows.start - _MARGIN, 0), min(rows.stop + _MARGIN, board.rows)
    sets = CellSets(bottom - top, board.cols)
    origin = top * board.stride
    goal = sets.of_rows(range(rows.start - top, rows.stop - top))
    if start & board.of_rows(rows):
        given = moved(start, -origin)
    elif start & board.of_rows(range(rows.start)):
        given = sets.of_rows(range(rows.start - top))
    else:
        given = sets.of_rows(range(rows.stop - top, sets.rows))
    readable = sets.of_rows(range(top > 0, sets.rows - (bottom < board.rows)))
    return _Band(sets, origin, goal, given, readable, without(readable, moved(spared, -origin)))


def _settle(
    band: _Band,
    mines: CellSet,
    rng: Random,
    spend: Spend,
    clears: Callable[[Playthrough, CellSet], bool],
) -> CellSet:
    """Move mines at each stall and play on. Start again until a whole run needs no move."""
    while True:
        playthrough = Playthrough(band.sets, mines, band.given, band.readable, spend)
        if clears(playthrough, band.goal):
            return mines
        while True:
            changed = _unblock(band, playthrough, mines, rng)
            mines ^= changed
            playthrough.change(changed, mines)
            if clears(playthrough, band.goal):
                break


def _unblock(band: _Band, stalled: Playthrough, mines: CellSet, rng: Random) -> CellSet:
    """Choose as many mines to remove as safe cells to fill, so that play can go on."""
    around = band.sets.around
    near = around(stalled.opened)
    left = stalled.safe & band.goal
    unseen = without(band.movable, near)
    if rng.random() < _RANDOM_MOVE_CHANCE:
        # The moves below can undo each other for ever, so now and then a random cell is changed.
        changed = cells = pick(around(around(left)) & band.movable, rng)
    elif stuck := left & near:
        # Make one number's cells all safe or all mines, whichever is the smaller change.
        cells = around(pick(around(pick(stuck, rng)) & stalled.opened, rng)) & band.movable
        clear, fill = cells & stalled.mines, cells & stalled.safe
        clearing = clear.bit_count() + rng.random() < fill.bit_count() + 0.5
        changed = clear if clearing and clear else fill
    else:
        # The safe cells that are left lie behind a wall of mines.
        wall = mines & near & band.movable
        changed = cells = pick(wall & around(left) or wall, rng)

    # Keep the mine total by changing as many cells the other way. Cells that touch no open number
    # are preferred, because changing them spoils no earlier step.
    others = without(band.movable, cells) & (band.sets.all ^ mines if changed & mines else mines)
    swapped = 0
    for _ in range(changed.bit_count()):
        other = pick(others & unseen or others & band.goal, rng)
        if not other:
            return 0
        others ^= other
        swapped |= other
    return changed | swapped
