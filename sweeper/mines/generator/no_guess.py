"""Find layouts that logic can clear from the first click. docs/no-guess.md has the methods."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, combinations, islice, pairwise, repeat
from math import comb
from random import Random

from sweeper.mines.board import (
    ImpossibleBoardError,
    Layout,
    NoBoardError,
    random_layout,
    spared_cells,
)
from sweeper.mines.generator import cell_sets
from sweeper.mines.generator.cell_sets import CellSet, CellSets, moved, pick, without
from sweeper.mines.generator.playthrough import Band, Playthrough, Spend, holds_coin_toss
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
    board = _whole_board(difficulty, start)
    places, passes = board.movable, partial(_passes, board, spend, hard)
    if rows * cols <= _SMALL_BOARD and comb(places.bit_count(), mine_count) <= _FEW_LAYOUTS:
        found: Iterator[CellSet] = filter(passes, _shuffled_layouts(places, mine_count, rng))
    else:
        draws = (_draw(places, mine_count, rng, spend) for _ in repeat(None))
        # Taking the first of independent draws that passes gives every such layout the same chance.
        lucky = filter(passes, islice(draws, _draws_before_repair(difficulty)))
        repaired = (_repaired(board, mines, rng, spend, hard) for mines in draws)
        found = chain(lucky, filter(passes, repaired) if hard else repaired)
    if (mines := next(found, None)) is None:
        raise _none_exists(difficulty, hard=hard)
    return Layout(rows, cols, board.sets.plane(mines))


def needs_guess(layout: Layout, start: Cell) -> bool:
    """Tell whether it is proven that logic alone cannot clear a layout from this first click."""
    board = _whole_board(Difficulty(layout.grid.rows, layout.grid.cols, layout.mines), start)
    playthrough = Playthrough(board, board.sets.of_cells(layout.mine_cells()), lambda work: None)
    return not (playthrough.clears_by_any_logic() or playthrough.too_complex)


def _whole_board(difficulty: Difficulty, start: Cell) -> Band:
    sets = CellSets(*difficulty.size)
    places = sets.all ^ sets.of_cells(spared_cells(difficulty, start))
    return Band(sets, sets.all, given=sets.of_cells([start]), readable=sets.all, movable=places)


def _always_needs_guess(difficulty: Difficulty, start: Cell) -> bool:
    (rows, cols), mines = difficulty.size, difficulty.mines
    if len(spared_cells(difficulty, start)) == 1:
        # The first click shows a number. That proves a cell safe only if it counts every mine.
        return mines >= len(difficulty.block(start))
    # No number tells apart the two cells across a board two wide, so mines must come in pairs.
    return 2 in (rows, cols) and 1 not in (rows, cols) and mines % 2 == 1


def _draws_before_repair(difficulty: Difficulty) -> int | None:
    """There is no limit for a level, which is never repaired."""
    if difficulty.level != "custom":
        return None
    cells = difficulty.cells
    sparse = cells <= _LARGEST_TO_DRAW and difficulty.mines <= _DENSEST_TO_DRAW * cells
    return _DRAWS_BEFORE_REPAIR if sparse or cells <= _SMALL_BOARD else 0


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


def _passes(board: Band, spend: Spend, hard: bool, mines: CellSet) -> bool:
    """Tell whether logic clears the layout and, if it is to be `hard`, the simple rules do not."""
    if holds_coin_toss(board.sets, mines, board.given):
        return False
    playthrough = Playthrough(board, mines, spend)
    return not hard if playthrough.clears() else playthrough.clears_by_any_logic()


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


def _repaired(board: Band, mines: CellSet, rng: Random, spend: Spend, hard: bool) -> CellSet:
    """Move mines until logic clears the board: any logic if `hard`, and else that of two numbers.

    A move changes numbers that earlier steps relied on, so only a run that needed no move counts.
    """
    clears = Playthrough.clears_by_any_logic if hard else Playthrough.clears
    # Moving mines only where no logic gets on keeps the hard steps. Such a step may use the mine
    # total, so the board cannot be cut into bands.
    bands = [board] if hard else _bands(board, mines)
    proved: dict[int, CellSet] = {}
    # A move in a margin undoes the neighbour's proof, so go round until nothing has changed.
    settled = False
    while not settled:
        settled = True
        for index, band in enumerate(bands):
            before = inside = moved(mines, -band.origin) & band.sets.all
            if proved.get(index) == before:
                continue
            while not clears(playthrough := Playthrough(band, inside, spend)):
                inside = _forced_through(playthrough, inside, rng, clears)
            mines ^= moved(before ^ inside, band.origin)
            proved[index], settled = inside, False
    return mines


def _bands(board: Band, mines: CellSet) -> list[Band]:
    """Cut a large board into bands, beginning with that of the first click.

    Every rule costs in proportion to the cells that it runs on, and every move calls for a new
    playthrough. So each band is proved alone, and takes those towards the first click as solved.
    """
    rows, cells = board.sets.rows, board.sets.rows * board.sets.cols
    count = min(cells // _BAND_CELLS, rows // _LEAST_BAND_ROWS)
    if count < 2 or mines.bit_count() > _DENSEST_FOR_BANDS * cells:
        return [board]
    cuts = pairwise(n * rows // count for n in range(count + 1))
    bands = [_band(board, range(*ends)) for ends in cuts]
    return sorted(bands, key=lambda band: not band.given & band.goal)


def _band(board: Band, rows: range) -> Band:
    whole = board.sets
    top, bottom = max(rows.start - _MARGIN, 0), min(rows.stop + _MARGIN, whole.rows)
    sets, origin = CellSets(bottom - top, whole.cols), top * whole.stride
    goal = sets.of_rows(range(rows.start - top, rows.stop - top))
    if board.given & whole.of_rows(rows):
        given = moved(board.given, -origin)
    elif board.given & whole.of_rows(range(rows.start)):
        given = sets.of_rows(range(rows.start - top))
    else:
        given = sets.of_rows(range(rows.stop - top, sets.rows))
    readable = sets.of_rows(range(top > 0, sets.rows - (bottom < whole.rows)))
    return Band(sets, goal, given, readable, readable & moved(board.movable, -origin), origin)


def _forced_through(
    stalled: Playthrough, mines: CellSet, rng: Random, clears: Callable[[Playthrough], bool]
) -> CellSet:
    """Move mines at each stall and play on to the goal. Return the layout that this leaves."""
    while True:
        changed = _unblock(stalled, mines, rng)
        mines ^= changed
        stalled.change(changed, mines)
        if clears(stalled):
            return mines


def _unblock(stalled: Playthrough, mines: CellSet, rng: Random) -> CellSet:
    """Choose as many mines to remove as safe cells to fill, so that play can go on."""
    band, around = stalled.band, stalled.sets.around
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
