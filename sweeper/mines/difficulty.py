"""The size of a board, and the standard levels."""

from typing import NamedTuple

from sweeper.errors import RuleError, excerpt

Cell = tuple[int, int]
"""Row and column, from 0."""

LONGEST_SIDE = 1000


class Difficulty(NamedTuple):
    """The size of a board, its mine count, and whether logic alone must clear it."""

    rows: int
    cols: int
    mines: int
    no_guess: bool = False

    @property
    def level(self) -> str:
        """The name of the standard level of this size, or `custom`."""
        return _LEVEL_NAMES.get(Difficulty(self.rows, self.cols, self.mines), "custom")

    @property
    def size(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self.rows, self.cols

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def safe_cells(self) -> int:
        return self.rows * self.cols - self.mines

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def block(self, cell: Cell) -> list[Cell]:
        """The 3×3 around a cell, itself included, as far as it is on the board."""
        row, col = cell
        rows = range(max(row - 1, 0), min(row + 2, self.rows))
        cols = range(max(col - 1, 0), min(col + 2, self.cols))
        return [(r, c) for r in rows for c in cols]


LEVELS = {
    "beginner": Difficulty(9, 9, 10),
    "beginner8": Difficulty(8, 8, 10),
    "intermediate": Difficulty(16, 16, 40),
    "expert": Difficulty(16, 30, 99),
}
_LEVEL_NAMES = {difficulty: name for name, difficulty in LEVELS.items()}


def whole_number(value: float) -> int:
    """The int that a value such as 3.0 or True is equal to, or RuleError."""
    if isinstance(value, str) or value % 1 != 0:
        raise RuleError("{value} is not a whole number", value=excerpt(repr(value)))
    return int(value)


def check(difficulty: Difficulty, *, least_side: int = 1, least_mines: int = 0) -> Difficulty:
    """The same board in plain ints, or RuleError. Files hold boards down to 1×1 with no mine."""
    rows, cols, mines = map(whole_number, (difficulty.rows, difficulty.cols, difficulty.mines))
    limits = {"least": least_side, "most": LONGEST_SIDE}
    if not least_side <= cols <= LONGEST_SIDE:
        raise RuleError("a board has {least} to {most} columns, not {n}", n=cols, **limits)
    if not least_side <= rows <= LONGEST_SIDE:
        raise RuleError("a board has {least} to {most} rows, not {n}", n=rows, **limits)
    if not least_mines <= mines < rows * cols:
        raise RuleError(
            "a {cols}×{rows} board takes {least} to {most} mines, not {n}",
            cols=cols,
            rows=rows,
            least=least_mines,
            most=rows * cols - 1,
            n=mines,
        )
    return Difficulty(rows, cols, mines, bool(difficulty.no_guess))


def custom(rows: int, cols: int, mines: int) -> Difficulty:
    """A board that a player may ask for."""
    return check(Difficulty(rows, cols, mines), least_side=2, least_mines=1)
