"""Move mines until a layout needs no guess, for boards where drawing again would take too long.

A move changes numbers that earlier steps relied on, so only a run that needed no move counts.
"""

from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import NamedTuple

from sweeper.mines.generator.cell_sets import CellSet, CellSets, moved, pick, without
from sweeper.mines.generator.playthrough import Playthrough, Spend

_BAND_CELLS = 12_000
_LEAST_BAND_ROWS = 16
_MARGIN = 6
# A band cannot use the mine total or move mines into another band, and a dense board needs both.
_DENSEST_FOR_BANDS = 0.4
_RANDOM_MOVE_CHANCE = 0.04


class _Band(NamedTuple):
    """Some rows with a margin: a puzzle of its own, which takes the bands before it as solved.

    Every rule costs in proportion to the cells that it runs on, and every move calls for a new
    playthrough, so a large board is proved band by band, outward from the first click.
    """

    sets: CellSets
    origin: int  # the spot on the whole board at which it begins
    goal: CellSet
    given: CellSet
    readable: CellSet
    movable: CellSet


def repaired(
    sets: CellSets,
    mines: CellSet,
    start: CellSet,
    spared: CellSet,
    rng: Random,
    spend: Spend,
    *,
    keep_hard_steps: bool = False,
) -> CellSet:
    """Move mines, never into `spared`, until two-number logic clears the board from `start`.

    With `keep_hard_steps` any logic may be needed, as mines move only where nothing can be proved.
    """
    if keep_hard_steps:
        # Such a step may use the mine total, so the board cannot be cut into bands.
        whole = _band(sets, range(sets.rows), start, spared)
        return _settle(whole, mines, rng, spend, Playthrough.clears_by_any_logic)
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
    """Cells to turn from mine to safe or back, as many each way, so that play can go on."""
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
