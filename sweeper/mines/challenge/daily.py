"""The daily boards, which follow from the date alone.

A day's board must stay the same in every version. This module therefore shares no code with the
generator or the solver, which are free to improve, and nothing in it may change a result.
"""

import hashlib
import itertools
import struct

from sweeper.mines.challenge.value import Challenge

DAILY_LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}


def daily_challenge(day: str, level: str) -> Challenge:
    """The first of a day's random boards that needs no guess. `day` is such as 2026-03-14."""
    rows, cols, mine_count = DAILY_LEVELS[level]
    around = [_neighbours(cell, rows, cols) for cell in range(rows * cols)]
    for attempt in itertools.count():
        start, *others = _shuffled(rows * cols, f"Sweeper {day} {level} {attempt}")
        mines = set([cell for cell in others if cell not in around[start]][:mine_count])
        if _needs_no_guess(around, mines, start):
            break
    mine_cells = tuple(divmod(cell, cols) for cell in sorted(mines))
    return Challenge(rows, cols, mine_cells, divmod(start, cols), day=day)


def _neighbours(cell: int, rows: int, cols: int) -> set[int]:
    row, col = divmod(cell, cols)
    block = itertools.product(range(row - 1, row + 2), range(col - 1, col + 2))
    return {r * cols + c for r, c in block if 0 <= r < rows and 0 <= c < cols} - {cell}


def _shuffled(count: int, seed: str) -> list[int]:
    """A hash gives the order, because Python's own shuffle may change from version to version."""
    keys = struct.unpack(f">{count}I", hashlib.shake_128(seed.encode()).digest(4 * count))
    return sorted(range(count), key=keys.__getitem__)


def _needs_no_guess(around: list[set[int]], mines: set[int], start: int) -> bool:
    """Whether looking at one or two numbers at a time finds every safe cell."""
    unknown = set(range(len(around)))
    undecided: dict[int, set[int]] = {}  # Each open number has its unknown neighbours here.
    found = {start}
    while found:
        unknown -= found
        numbers = [*undecided, *(found - mines)]
        undecided = {number: cells for number in numbers if (cells := around[number] & unknown)}
        found = _settled_by_one(undecided, mines) or _settled_by_two(undecided, mines)
    return unknown <= mines


def _settled_by_one(undecided: dict[int, set[int]], mines: set[int]) -> set[int]:
    """A number settles its cells if it needs none of them, or all."""
    settled = (cells for cells in undecided.values() if len(cells & mines) in (0, len(cells)))
    return set().union(*settled)


def _settled_by_two(undecided: dict[int, set[int]], mines: set[int]) -> set[int]:
    """Two numbers settle their unshared cells if one needs all of its own to outdo the other."""
    found: set[int] = set()
    for one, other in itertools.permutations(undecided.values(), 2):
        if one & other and len(one & mines) - len(other & mines) == len(one - other):
            found |= one ^ other
    return found
