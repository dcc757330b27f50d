"""Where the mines are. The solver is never given this, so a hint cannot cheat."""

from collections.abc import Iterable
from random import Random

from sweeper.errors import RuleError, SweeperError
from sweeper.mines.grid import FROM_DIGITS, TO_DIGITS, Grid, PerCell, Plane, ones
from sweeper.mines.rules import Cell, Difficulty
from sweeper.mines.tiles import EDGE, MINE

_NUMBER = PerCell(lambda content, count: content or count)
_TO_MINE = bytes.maketrans(b"\1", bytes([MINE]))


class Layout:
    def __init__(self, rows: int, cols: int, is_mine: Plane) -> None:
        """`is_mine` has a 0 or a 1 for each cell, row after row."""
        self.grid = grid = Grid(rows, cols)
        self.is_mine = bytes(is_mine)
        self.mines = is_mine.count(1)
        counts = grid.block_sums(grid.with_guards(is_mine, 0))
        self.numbers = _NUMBER(grid.with_guards(is_mine.translate(_TO_MINE), EDGE), counts)
        """The plane of what lies under each cell: its number, MINE or EDGE."""

    @classmethod
    def of_cells(cls, rows: int, cols: int, mine_cells: Iterable[Cell]) -> "Layout":
        is_mine = bytearray(rows * cols)
        for row, col in mine_cells:
            if not (0 <= row < rows and 0 <= col < cols):
                raise RuleError("the mine at [{row}, {col}] is off the board", row=row, col=col)
            if is_mine[row * cols + col]:
                raise RuleError("the mine at [{row}, {col}] is listed twice", row=row, col=col)
            is_mine[row * cols + col] = 1
        return cls(rows, cols, is_mine)

    @classmethod
    def unpack(cls, rows: int, cols: int, packed: bytes) -> "Layout":
        if len(packed) != (rows * cols + 7) // 8:
            raise RuleError("the layout does not fit a {cols}×{rows} board", cols=cols, rows=rows)
        digits = f"{int.from_bytes(packed):0{8 * len(packed)}b}"
        return cls(rows, cols, digits[: rows * cols].encode().translate(FROM_DIGITS))

    def pack(self) -> bytes:
        """Return a bit per cell, row after row, from the highest bit of the first byte."""
        digits = self.is_mine.translate(TO_DIGITS) + b"0" * (-len(self.is_mine) % 8)
        return int(digits, 2).to_bytes(len(digits) // 8)

    def mine_cells(self) -> list[Cell]:
        return [divmod(index, self.grid.cols) for index in ones(self.is_mine)]

    def has_mine(self, cell: Cell) -> bool:
        return self.numbers[self.grid.index(cell)] == MINE


class NoBoardError(SweeperError):
    """No board was found that logic alone can clear."""


class ImpossibleBoardError(NoBoardError):
    """No such board exists, so searching again cannot help."""


def spared_cells(difficulty: Difficulty, start: Cell) -> list[Cell]:
    """Return the 3×3 around the first click, or only its cell where the mines would not fit."""
    block = difficulty.block(start)
    return block if difficulty.mines <= difficulty.cells - len(block) else [start]


def random_layout(
    difficulty: Difficulty, start: Cell, rng: Random, *, opening: bool = True
) -> Layout:
    """Without `opening`, only the first click's own cell is kept free of mines."""
    (rows, cols), mines = difficulty.size, difficulty.mines
    free = spared_cells(difficulty, start) if opening else [start]
    spared = [row * cols + col for row, col in free]
    places = rows * cols - len(spared)
    # Drawing again after a collision is quick while half the places are free, so on a dense
    # board it is the safe cells that are drawn.
    drawn, wanted = (1, mines) if 2 * mines <= places else (0, places - mines)
    is_mine = bytearray([1 - drawn]) * places
    # A seed must give the same board for ever, and `random` is the only method of Random whose
    # results Python promises to keep from version to version.
    random = rng.random
    while wanted:
        place = int(random() * places)
        if is_mine[place] != drawn:
            is_mine[place] = drawn
            wanted -= 1
    for index in spared:
        is_mine.insert(index, 0)
    return Layout(rows, cols, is_mine)
