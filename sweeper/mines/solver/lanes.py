"""Hold a whole board in one integer, a byte a cell, so that a rule runs on all cells at once."""

from collections.abc import Iterable, Iterator

from sweeper.mines.grid import Grid, ones
from sweeper.mines.rules import Cell

# This counts cells times rounds.
_SETTLING_BUDGET = 100_000_000


class Lanes(Grid):
    """This does the arithmetic of planes that are kept as integers.

    A cell's byte is its *lane*, and the index of that byte its *spot*. A set of cells has 1 in
    their lanes.
    """

    def __init__(self, rows: int, cols: int) -> None:
        super().__init__(rows, cols)
        self.cells = self.pack(b"\1" * (rows * cols))
        self._size = self.index((rows, cols)) + 1
        self._ones = int.from_bytes(b"\1" * self._size)
        self._low_bits = 127 * self._ones

    def pack(self, values: bytes) -> int:
        """Make an integer from a byte for each cell, row after row."""
        return int.from_bytes(self.with_guards(values, 0), "little")

    def unpack(self, lanes: int) -> bytes:
        return lanes.to_bytes(self._size, "little")

    def spots(self, cells: int) -> Iterator[int]:
        """Return the spots of a set of cells, in reading order."""
        return ones(self.unpack(cells))

    def gather(self, cells: Iterable[Cell]) -> int:
        return sum([1 << 8 * self.index(cell) for cell in set(cells)])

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

    def settle(self, numbers: int, opened: int) -> tuple[int, int]:
        """Apply the simple rules. Return the cells that they leave unknown, and the mines."""
        unknown, mines = self.cells ^ opened, 0
        for _ in range(_SETTLING_BUDGET // (self.rows * self.stride)):
            found, room = self.around(mines), self.around(unknown)
            live = self.nonzero(room, opened)
            done = self.equal(numbers, found, live)
            full = self.equal(numbers, found + room, live)
            if done or full:
                safe, mined = self.around(done), self.around(full)
            else:
                # Adding 16 to every lane keeps the subtraction from borrowing from the next lane.
                safe, mined = self._compare(numbers + 16 * self._ones - found, live, unknown)
            if not (settled := self.nonzero(safe | mined, unknown)):
                break
            mines |= self.nonzero(mined, settled)
            unknown ^= settled
        return unknown, mines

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
