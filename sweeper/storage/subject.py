"""A level or mode, each of which has its own top ten. The launch imports this: keep it light."""

import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from sweeper.mines.difficulty import LEVELS, Difficulty
from sweeper.mines.game import Minesweeper

if TYPE_CHECKING:
    from sweeper.blocks.game import Blocks
    from sweeper.blocks.modes import Rules

Measure = Literal["time", "score", "rows"]


class Subject(NamedTuple):
    """A difficulty of Minesweeper, or a mode of Blocks."""

    difficulty: Difficulty | None = None
    mode: str = ""
    hard: bool = False
    """Whether the boards are no-guess boards of the hard grade."""

    @classmethod
    def of(cls, game: "Minesweeper | Blocks") -> "Subject":
        if isinstance(game, Minesweeper):
            return cls(game.difficulty, hard=game.hard)
        return cls(mode=game.mode)

    @classmethod
    def from_key(cls, key: str) -> "Subject":
        """Raises ValueError for a text that is no subject's `key`."""
        if found := re.fullmatch(r"mines (\d+)x(\d+)/(\d+)( no-guess)?( hard)?", key):
            cols, rows, mines, no_guess, hard = found.groups()
            difficulty = Difficulty(int(rows), int(cols), int(mines), bool(no_guess))
            return cls(difficulty, hard=bool(hard))
        game, _space, mode = key.partition(" ")
        if game == "blocks" and mode in _modes():
            return cls(mode=mode)
        raise ValueError(key)

    @property
    def game(self) -> Literal["mines", "blocks"]:
        return "mines" if self.difficulty else "blocks"

    @property
    def level(self) -> str:
        """The name of the standard level, `custom`, or the mode."""
        return self.difficulty.level if self.difficulty else self.mode

    @property
    def ranked_by(self) -> Measure:
        return "time" if self.difficulty else _modes()[self.mode].ranked_by

    @property
    def key(self) -> str:
        """The subject as the history stores it, so its spelling may never change."""
        if not self.difficulty:
            return f"blocks {self.mode}"
        rows, cols, mines, no_guess = self.difficulty
        return f"mines {cols}x{rows}/{mines}" + " no-guess" * no_guess + " hard" * self.hard

    @property
    def order(self) -> tuple[int, ...]:
        """Sorts the standard levels first, then custom boards by size, then the modes of Blocks."""
        if not self.difficulty:
            return (len(LEVELS) + 1, list(_modes()).index(self.mode))
        cells = self.difficulty.rows * self.difficulty.cols
        return ([*LEVELS, "custom"].index(self.level), cells, *self.difficulty, self.hard)


def _modes() -> "dict[str, Rules]":
    # Someone who plays only Minesweeper loads none of Blocks.
    from sweeper.blocks.modes import MODES

    return MODES
