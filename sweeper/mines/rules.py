"""The rules of a game are the size of its board, its kind, and what the first click gives."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, NamedTuple

from sweeper.errors import RuleError, excerpt
from sweeper.game import Measure, header_number, header_word
from sweeper.record import Record, line_of

Cell = tuple[int, int]
"""A cell is a row and a column, counted from 0."""

LONGEST_SIDE = 1000


class Difficulty(NamedTuple):
    """With `no_guess`, logic alone must be able to clear the board."""

    rows: int
    cols: int
    mines: int
    no_guess: bool = False

    @property
    def level(self) -> str:
        """This names the standard level of this size, or is `custom`."""
        return _LEVEL_NAMES.get(Difficulty(self.rows, self.cols, self.mines), "custom")

    @property
    def size(self) -> tuple[int, int]:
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
        """Return the 3×3 around a cell, itself included, as far as it is on the board."""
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
    """Turn a value such as 3.0 or True into the int that it equals, or raise RuleError."""
    if isinstance(value, str) or value % 1 != 0:
        raise RuleError("{value} is not a whole number", value=excerpt(repr(value)))
    return int(value)


def check(difficulty: Difficulty, *, least_side: int = 1, least_mines: int = 0) -> Difficulty:
    """Return the board in plain ints, or raise RuleError. A file may hold 1×1 with no mine."""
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
    """Make a board that a player has asked for, or raise RuleError."""
    return check(Difficulty(rows, cols, mines), least_side=2, least_mines=1)


@dataclass(frozen=True)
class Rules:
    """The rules, the seed and the cell of the first click decide where the mines lie."""

    difficulty: Difficulty
    hard: bool = False
    """A hard no-guess board needs more than the rules for one and two numbers."""
    opening: bool = True
    """The first click opens an area. Without this it is safe, but may show a number."""

    game: ClassVar[Literal["mines"]] = "mines"
    ranked_by: ClassVar[Measure] = "time"

    def __post_init__(self) -> None:
        if self.hard and not self.difficulty.no_guess:
            raise RuleError("only a no-guess board can be hard")

    def with_difficulty(self, difficulty: Difficulty) -> "Rules":
        """Return the same rules on another board, as far as they apply to it."""
        return replace(self, difficulty=difficulty, hard=self.hard and difficulty.no_guess)

    def with_size(self, size: Difficulty) -> "Rules":
        """Return the same kind of board with other rows, columns and mines."""
        return replace(self, difficulty=size._replace(no_guess=self.difficulty.no_guess))

    @property
    def classic_first_click(self) -> bool:
        """A classic first click may show a number, which it never does on a no-guess board."""
        return not (self.opening or self.difficulty.no_guess)

    # In a Record's header

    @classmethod
    def from_record(cls, record: Record) -> "Rules":
        rows, cols, mines = (header_number(record, key) for key in ("rows", "cols", "mines"))
        no_guess = header_word(record, "no-guess", ("no", "yes")) == "yes"
        try:
            difficulty = check(Difficulty(rows, cols, mines, no_guess))
        except RuleError as error:
            sides = {"cols": cols, "rows": rows}
            wrong = (key for key, side in sides.items() if not 1 <= side <= LONGEST_SIDE)
            raise error.at(line=line_of(record, next(wrong, "mines"))) from None
        # A header may hold keys of its writer's own, so another value here is not an error.
        hard = no_guess and record.header.get("hard", "").lower() == "yes"
        return cls(difficulty, hard, record.header.get("first-click", "").lower() != "safe")

    def header(self) -> dict[str, str]:
        header = {key: str(getattr(self.difficulty, key)) for key in ("rows", "cols", "mines")}
        header.update(dict.fromkeys(self.kind_words, "yes"))
        if self.classic_first_click:
            header["first-click"] = "safe"
        return header

    # As the category of a top ten

    @property
    def category(self) -> "Rules":
        """Games with either first click share a top ten."""
        return replace(self, opening=True)

    @classmethod
    def from_key(cls, key: str) -> "Rules":
        """Raises ValueError for a text that is not the `key` of any rules."""
        if found := re.match(r"mines (\d+)x(\d+)/(\d+)", key):
            (cols, rows, mines), words = map(int, found.groups()), key.split()
            rules = cls(Difficulty(rows, cols, mines, "no-guess" in words), "hard" in words)
            if rules.key == key:
                return rules
        raise ValueError(key)

    @property
    def key(self) -> str:
        rows, cols, mines, _no_guess = self.difficulty
        return " ".join(["mines", f"{cols}x{rows}/{mines}", *self.kind_words])

    @property
    def level(self) -> str:
        return self.difficulty.level

    @property
    def order(self) -> tuple[int, ...]:
        level = [*LEVELS, "custom"].index(self.level)
        return (0, level, self.difficulty.cells, *self.difficulty, *self.kind.values())

    @property
    def kind(self) -> dict[str, bool]:
        """Each special kind of board has one word in headers, keys and options."""
        return {"no-guess": self.difficulty.no_guess, "hard": self.hard}

    @property
    def kind_words(self) -> list[str]:
        return [word for word, applies in self.kind.items() if applies]
