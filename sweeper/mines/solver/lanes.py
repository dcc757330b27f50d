"""Hold a whole board in one integer, a byte a cell, so that a rule runs on all cells at once."""

import re
from collections.abc import Iterable, Iterator

from sweeper.mines.rules import Cell

_ONE = re.compile(b"\1")


class Lanes:
    """This does the arithmetic of such integers for one size of board.

    A cell's byte is its *lane*, and the index of that byte its *spot*. A set of cells has 1 in
    their lanes. An empty lane follows each row, so that no row touches the next.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self.cols = cols
        self.stride = stride = cols + 1
        self.size = rows * stride
        self.steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        self.cells = int.from_bytes((b"\1" * cols + b"\0") * rows, "little")
        self._ones = int.from_bytes(b"\1" * (self.size + 2 * stride), "little")
        self._low_bits = 127 * self._ones

    def spot(self, cell: Cell) -> int:
        return cell[0] * self.stride + cell[1]

    def cell(self, spot: int) -> Cell:
        return divmod(spot, self.stride)

    def pack(self, values: bytes) -> int:
        """Make an integer from a byte for each cell, row after row."""
        cols = self.cols
        rows = [values[start : start + cols] for start in range(0, len(values), cols)]
        return int.from_bytes(b"\0".join(rows), "little")

    def unpack(self, lanes: int) -> bytes:
        """Return the value at each spot. One step off the board, in any direction, reads 0."""
        return lanes.to_bytes(self.size + self.stride + 1, "little")

    def each(self, cells: int) -> Iterator[int]:
        """Return the spots of a set of cells, in reading order."""
        return map(re.Match.start, _ONE.finditer(self.unpack(cells)))

    def spots(self, cells: int) -> list[int]:
        return list(self.each(cells))

    def gather(self, cells: Iterable[Cell]) -> int:
        lanes = bytearray(self.size)
        for row, col in cells:
            lanes[row * self.stride + col] = 1
        return int.from_bytes(lanes, "little")

    def around(self, cells: int) -> int:
        """Count, for each cell, how many of `cells` are in its 3×3 block."""
        return _triple(_triple(cells, 8), 8 * self.stride)

    def nonzero(self, values: int, among: int) -> int:
        """Select the cells of `among` that are not 0. All comparisons need values below 128."""
        return (values + self._low_bits) >> 7 & among

    def equal(self, left: int, right: int, among: int) -> int:
        return self.nonzero(left ^ right, among) ^ among

    def greater(self, left: int, right: int, among: int) -> int:
        return (left + self._low_bits - right) >> 7 & among

    def deduce(self, numbers: int, opened: int, unknown: int, mines: int) -> tuple[int, int]:
        """Return the unknown cells that one round of simple rules proves safe, and the mines."""
        found, room = self.around(mines), self.around(unknown)
        live = self.nonzero(room, opened)
        done = self.equal(numbers, found, live)
        full = self.equal(numbers, found + room, live)
        if done or full:
            safe, mined = self.around(done), self.around(full)
        else:
            # Adding 16 to every lane keeps the subtraction from borrowing from the next lane.
            safe, mined = self._compare(numbers + 16 * self._ones - found, live, unknown)
        mined = self.nonzero(mined, unknown)
        return self.nonzero(safe, unknown ^ mined), mined

    def _compare(self, needs: int, live: int, unknown: int) -> tuple[int, int]:
        """Apply the rule for two numbers side by side, of which 1-1 and 1-2 are cases.

        Each has three cells to itself. If one needs as many more mines than the other as it has
        unknown cells of its own, those are mines and the other's own are safe.
        """
        safe = mined = 0
        for along, across in ((8, 8 * self.stride), (8 * self.stride, 8)):
            own = _triple(unknown, across)
            pairs = live & live >> along
            second_needs = needs >> along
            first = self.equal(needs, second_needs + (own << along), pairs)
            second = self.equal(second_needs, needs + (own >> 2 * along), pairs)
            mined += _triple(first >> along | second << 2 * along, across)
            safe += _triple(second >> along | first << 2 * along, across)
        return safe, mined


def _triple(lanes: int, shift: int) -> int:
    return lanes + (lanes << shift) + (lanes >> shift)
