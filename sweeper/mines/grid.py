"""Does arithmetic on a whole board at once, quickly enough for a million cells.

A plane is a byte per cell, row after row, with a guard cell between rows and a guard row above
and below. Python's loops are slow and its long integers are not, so a plane is worked on as one
integer wherever that is possible. That arithmetic is kept to this file.
"""

from collections.abc import Callable, Collection, Iterator

from sweeper.mines.rules import Cell

Plane = bytes | bytearray
Span = tuple[int, int]
Mask = tuple[int, Plane]
"""A mask is the start of a stretch of a plane, and the stretch with a 1 on each chosen cell."""
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class PerCell:
    """Applies a function of two values below 16 to every cell of two planes."""

    def __init__(self, function: Callable[[int, int], int]) -> None:
        self._table = bytes(function(pair >> 4, pair & 15) for pair in range(256))

    def __call__(self, first: Plane, second: Plane) -> bytes:
        pairs = int.from_bytes(first) << 4 | int.from_bytes(second)
        return pairs.to_bytes(len(first)).translate(self._table)


def where(plane: Plane, *values: int) -> bytearray:
    """Return a plane of 1 where `plane` has one of the values, and 0 elsewhere."""
    table = bytearray(256)
    for value in values:
        table[value] = 1
    return bytearray(plane.translate(table))


def ones(plane: Plane) -> Iterator[int]:
    """Yield each place that holds a 1. The caller may clear places ahead meanwhile."""
    index = plane.find(1)
    while index >= 0:
        yield index
        index = plane.find(1, index + 1)


def to_bits(cells: Plane) -> int:
    """Make a bit of each 0 or 1. The last cell is bit 0."""
    return int(cells.translate(_TO_DIGITS), 2)


def from_bits(bits: int, length: int) -> bytes:
    return f"{bits:0{length}b}".encode().translate(_FROM_DIGITS)


def _touched_runs(bits: int, touched: int) -> int:
    """Return each whole run of 1s in `bits` that has a bit of `touched`."""
    runs = touched & bits
    # Adding a bit to a run carries to its high end, which finds that part of the run. The low
    # part is found by shifts that double in length each time.
    runs |= (bits + runs ^ bits) & bits
    unbroken, stride = bits, 1
    while more := runs >> stride & unbroken & ~runs:
        runs |= more
        unbroken &= unbroken >> stride
        stride *= 2
    return runs


class Grid:
    """A Grid knows where each cell of a board lies in its planes."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.stride = stride = cols + 1
        self.steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def index(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, index: int) -> Cell:
        return divmod(index - self.stride - 1, self.stride)

    def with_guards(self, cells: Plane, guard: int) -> bytes:
        """Make a plane from a byte per cell, by adding the guard cells."""
        one = bytes([guard])
        rows = (cells[start : start + self.cols] for start in range(0, len(cells), self.cols))
        return one * (self.stride + 1) + one.join(rows) + one * (self.stride + 1)

    def block_sums(self, plane: Plane) -> bytes:
        """Sum the 3×3 around each cell. This works on any stretch of a plane."""
        total = int.from_bytes(plane, "little")
        for shift in (8, 8 * self.stride):
            total += (total << shift) + (total >> shift)
        return total.to_bytes(len(plane) + self.stride + 1, "little")[: len(plane)]

    def surround(self, runs: list[Span]) -> set[Span]:
        """Return stretches that cover some runs of cells and all their neighbours."""
        rows = (-self.stride, 0, self.stride)
        return {(left + row - 1, right + row + 1) for left, right in runs for row in rows}

    def take_region(self, plane: bytearray, start: int, most: int | None = None) -> list[Span]:
        """Clear the group of touching 1s at `start`, and return the runs that it consisted of.

        A group of more than `most` runs is left as it is, and the list is then empty.
        """
        spans: list[Span] = []
        seeds = [start]
        find, rfind = plane.find, plane.rfind
        next_rows = (-self.stride, self.stride)
        while seeds:
            seed = seeds.pop()
            if plane[seed]:
                if len(spans) == most:
                    for left, right in spans:
                        plane[left:right] = b"\1" * (right - left)
                    return []
                left, right = rfind(0, 0, seed) + 1, find(0, seed)
                plane[left:right] = bytes(right - left)
                spans.append((left, right))
                for step in next_rows:
                    stop = right + step + 1
                    seed = find(1, left + step - 1, stop)
                    while seed >= 0:
                        seeds.append(seed)
                        seed = find(1, find(0, seed), stop)
        return spans

    def take_area(self, plane: bytearray, start: int) -> tuple[int, bytes]:
        """Do as `take_region` does, but a row at a time, which is quicker for a vast group.

        Returns the stretch of a plane that holds the group with a row to spare, and its start.
        """
        stride = self.stride
        whole: dict[int, int] = {}
        left: dict[int, int] = {}
        reached = {start // stride: 1 << (stride - 1 - start % stride)}
        step = 1
        while reached:
            # The passes go down and up in turn, so that each follows all the group's branches that
            # lead its way.
            for row in sorted(reached)[::step]:
                while touched := reached.pop(row, 0):
                    if row not in left:
                        whole[row] = left[row] = to_bits(plane[row * stride : (row + 1) * stride])
                    if runs := _touched_runs(left[row], touched):
                        left[row] ^= runs
                        for beside in (row - 1, row + 1):
                            reached[beside] = reached.get(beside, 0) | runs | runs << 1 | runs >> 1
                    row += step
            step = -step
        rows, first = sorted(left), min(left) * stride
        taken = b"".join([from_bits(whole[row] ^ left[row], stride) for row in rows])
        plane[first : first + len(taken)] = b"".join([from_bits(left[row], stride) for row in rows])
        return first, taken

    def take_regions(self, plane: bytearray, seeds: Plane | None = None) -> int:
        """Clear every group of touching 1s, or those that hold a seed, and count them."""
        count = 0
        for index in ones(plane if seeds is None else seeds):
            if plane[index]:
                self.take_region(plane, index)
                count += 1
        return count


class MaskedCells(Collection[Cell]):
    """A flood may open a million cells, so rows and columns are worked out only when asked for."""

    def __init__(self, grid: Grid, masks: list[Mask]) -> None:
        self._grid = grid
        self._masks = masks
        self._count = sum([mask.count(1) for _start, mask in masks])

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Cell]:
        return (self._grid.cell(start + i) for start, mask in self._masks for i in ones(mask))

    def __contains__(self, cell: object) -> bool:
        return any(cell == each for each in self)

    def __repr__(self) -> str:
        return f"<{len(self)} cells>"
