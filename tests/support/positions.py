"""Positions to test the solver on, and the slow, plain answers to hold it against."""

from functools import cache
from itertools import combinations
from random import Random

from hypothesis import strategies as st

from sweeper.mines import Difficulty
from sweeper.mines.solver import Position
from sweeper.mines.tiles import COVERED


def position(mines, *rows):
    return Position.parse("\n".join([f"{len(rows[0])}x{len(rows)}x{mines}", *rows]))


def showing(rows, cols, mine_cells, opened):
    block = Difficulty(rows, cols, 0).block
    tiles = [
        len(mine_cells.intersection(block((r, c)))) if (r, c) in opened else COVERED
        for r in range(rows)
        for c in range(cols)
    ]
    return Position(rows, cols, len(mine_cells), bytes(tiles))


def scattered(rows, cols, density, is_open, seed=1):
    """A position in which the safe cells that `is_open(row, col)` picks are open, and its mines."""
    random = Random(seed).random
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    mine_cells = {cell for cell in cells if random() < density}
    opened = {cell for cell in cells if cell not in mine_cells and is_open(*cell)}
    return showing(rows, cols, mine_cells, opened), mine_cells


@st.composite
def small_positions(draw, most_covered=12):
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(2, 6))
    rng = Random(draw(st.integers(0, 10**6)))
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    cells.sort(key=lambda _: rng.random())
    covered = min(max(2, len(cells) - int(rng.random() * 6)), most_covered)
    mines = int(rng.random() * covered)
    return showing(rows, cols, set(cells[:mines]), set(cells[covered:]))


def covered_cells(position):
    return [divmod(i, position.cols) for i, tile in enumerate(position.tiles) if tile > 8]


def every_layout(position):
    block = Difficulty(position.rows, position.cols, 0).block
    numbers = [
        (set(block(divmod(i, position.cols))), tile)
        for i, tile in enumerate(position.tiles)
        if tile <= 8
    ]
    return [
        layout
        for layout in map(frozenset, combinations(covered_cells(position), position.mines))
        if all(len(layout & cells) == number for cells, number in numbers)
    ]


def wins_by_first_move(position):
    """For each covered cell, how many layouts perfect play wins after opening it."""
    block = Difficulty(position.rows, position.cols, 0).block
    cells = covered_cells(position)

    def outcomes(layouts, cell):
        by_number = {}
        for layout in layouts:
            if cell not in layout:
                by_number.setdefault(len(layout.intersection(block(cell))), []).append(layout)
        return [tuple(part) for part in by_number.values()]

    @cache
    def wins(layouts):
        splits = [outcomes(layouts, cell) for cell in cells]
        return (
            max((sum(map(wins, parts)) for parts in splits if parts != [layouts]), default=0) or 1
        )

    layouts = every_layout(position)
    return {cell: sum(map(wins, outcomes(layouts, cell))) for cell in cells}
