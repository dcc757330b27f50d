"""Hold a set of cells in an integer, a bit a cell, so that a rule runs on all of them at once.

`|`, `&` and `^` are union, intersection and difference from a superset. The shifts stay in here.
"""

from collections.abc import Iterable
from random import Random

from sweeper.mines.grid import from_bits
from sweeper.mines.rules import Cell

CellSet = int

_ZERO, _ONE = b"01"


class CellSets:
    """This makes the sets of one size of board.

    A cell's bit is its *spot*, and a *step* leads from one spot to another. An unused bit follows
    each row, so that no row touches the next. `around` and `moved` may spill into those bits and
    past the last row: intersect what they return with a set of real cells.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.stride = stride = cols + 1
        self.all = int(("0" + "1" * cols) * rows, 2)
        self.block_steps = sorted({row * stride + col for row in (-1, 0, 1) for col in (-1, 0, 1)})

    def of_cells(self, cells: Iterable[Cell]) -> CellSet:
        return of_spots(row * self.stride + col for row, col in cells)

    def of_rows(self, rows: range) -> CellSet:
        """Rows beyond the board are left out."""
        start, stop = (max(row, 0) * self.stride for row in (rows.start, rows.stop))
        return self.all & (1 << stop) - (1 << start)

    def plane(self, cells: CellSet) -> bytearray:
        """Return a 0 or a 1 for each cell, row after row."""
        plane = bytearray(from_bits(cells, self.rows * self.stride)[::-1])
        del plane[self.cols :: self.stride]
        return plane

    def around(self, cells: CellSet) -> CellSet:
        """Return the cells and their neighbours."""
        cells |= cells << 1 | cells >> 1
        return cells | cells << self.stride | cells >> self.stride


def moved(cells: CellSet, step: int) -> CellSet:
    return cells << step if step >= 0 else cells >> -step


def without(cells: CellSet, others: CellSet) -> CellSet:
    # `cells & ~others` says the same, but negative integers take twice as long.
    return cells ^ cells & others


def of_spots(spots: Iterable[int]) -> CellSet:
    return sum([1 << spot for spot in set(spots)])


def spots(cells: CellSet) -> list[int]:
    found = []
    while cells:
        spot = cells.bit_length() - 1
        found.append(spot)
        cells ^= 1 << spot
    return found


def pick(cells: CellSet, rng: Random) -> CellSet:
    """Draw one of the cells evenly, and return it as a set. An empty set stays empty."""
    rank = int(rng.random() * cells.bit_count())
    spot = 0
    while cells > 1:
        half = cells.bit_length() // 2
        lower = cells & (1 << half) - 1
        if rank < (count := lower.bit_count()):
            cells = lower
        else:
            cells >>= half
            spot += half
            rank -= count
    return cells << spot


def sample(cells: CellSet, count: int, rng: Random) -> CellSet:
    """Draw `count` of the cells evenly. This is slow if the set is sparse."""
    digits = bytearray(f"{cells:b}", "ascii")
    length, random = len(digits), rng.random
    while count:
        index = int(random() * length)
        if digits[index] == _ONE:
            digits[index] = _ZERO
            count -= 1
    return cells ^ int(digits, 2)
