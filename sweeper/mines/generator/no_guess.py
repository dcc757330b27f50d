"""Layouts that logic alone can clear from the first click. docs/no-guess.md has the methods."""

from collections.abc import Callable, Iterator
from itertools import combinations, repeat
from math import comb
from random import Random

from sweeper.mines.board import (
    ImpossibleBoardError,
    Layout,
    NoBoardError,
    random_layout,
    spared_cells,
)
from sweeper.mines.generator.cell_sets import CellSet, CellSets, of_spots, sample, spots
from sweeper.mines.generator.playthrough import Playthrough, Spend, holds_coin_toss
from sweeper.mines.generator.repair import repaired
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


def no_guess_layout(
    difficulty: Difficulty,
    start: Cell,
    seed: int,
    keep_going: Callable[[], bool],
    *,
    hard: bool = False,
) -> Layout:
    """A layout that depends only on the board, the start, the seed and `hard`, or NoBoardError.

    A `hard` layout is one that the rules for one and two numbers, and a counter at 0, cannot clear.
    `keep_going` is asked every few milliseconds, and ends the search by returning False.
    """
    (rows, cols), mine_count = difficulty.size, difficulty.mines
    rng = Random(seed)
    if mine_count in (0, rows * cols - 1):
        # The first click wins.
        if hard:
            raise _none_is_hard(difficulty)
        return random_layout(difficulty, start, rng)
    if _always_needs_guess(difficulty, start):
        raise _none_exists(difficulty)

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
        raise _none_is_hard(difficulty) if hard else _none_exists(difficulty)
    while True:
        drawn = _draw(places, mine_count, rng, spend)
        mines = repaired(sets, drawn, first, spared, rng, spend, keep_hard_steps=hard)
        if not hard or _passes(sets, mines, first, spend, hard):
            return Layout(rows, cols, sets.plane(mines))


def needs_guess(layout: Layout, start: Cell) -> bool:
    """Whether it is proven that logic alone cannot clear a layout from this first click."""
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
    """An item for each random draw to try before repair. A standard level is never repaired."""
    if difficulty.level != "custom":
        return repeat(None)
    cells = difficulty.cells
    sparse = cells <= _LARGEST_TO_DRAW and difficulty.mines <= _DENSEST_TO_DRAW * cells
    return repeat(None, _DRAWS_BEFORE_REPAIR if sparse or cells <= _SMALL_BOARD else 0)


def _draw(places: CellSet, count: int, rng: Random, spend: Spend) -> CellSet:
    """A random layout, in batches so that a search of a million cells can be ended meanwhile."""
    if count > (safe := places.bit_count() - count):
        return places ^ _draw(places, safe, rng, spend)
    mines = 0
    for done in range(0, count, _MINES_A_BATCH):
        batch = min(count - done, _MINES_A_BATCH)
        spend(10 + batch // 4)
        mines |= sample(places ^ mines, batch, rng)
    return mines


def _shuffled_layouts(places: CellSet, mines: int, rng: Random) -> Iterator[CellSet]:
    layouts = list(combinations(spots(places), mines))
    while layouts:
        yield of_spots(layouts.pop(int(rng.random() * len(layouts))))


def _passes(sets: CellSets, mines: CellSet, start: CellSet, spend: Spend, hard: bool) -> bool:
    """Whether logic clears the layout and, if it is to be `hard`, the simple rules do not."""
    if holds_coin_toss(sets, mines, start):
        return False
    playthrough = Playthrough(sets, mines, start, sets.all, spend)
    if playthrough.clears(sets.all):
        return not hard
    return playthrough.clears_by_any_logic(sets.all)


def _work_counter(keep_going: Callable[[], bool], hard: bool) -> Spend:
    """Calls `keep_going` at the start, and then whenever a set amount of work has been done."""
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


def _none_is_hard(difficulty: Difficulty) -> NoBoardError:
    return ImpossibleBoardError(
        "no {cols}×{rows} board with a mine count of {n} needs hard logic after this first click",
        cols=difficulty.cols,
        rows=difficulty.rows,
        n=difficulty.mines,
    )


def _none_exists(difficulty: Difficulty) -> NoBoardError:
    return ImpossibleBoardError(
        "every {cols}×{rows} board with a mine count of {n} needs a guess after this first click",
        cols=difficulty.cols,
        rows=difficulty.rows,
        n=difficulty.mines,
    )
