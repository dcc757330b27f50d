"""This is Minesweeper, with no window and no clock.

These names are the rules of the game. What builds on them, such as the gestures, the metrics and
the solver, is imported from its own module.
"""

from sweeper.mines.board import OPENABLE, Layout, NoBoardError
from sweeper.mines.game import MARKS, SWEEPS, UNITS, Kind, Minesweeper, SweepListener, cell_of
from sweeper.mines.rules import LEVELS, Cell, Difficulty, Rules, check, custom

__all__ = [
    "LEVELS",
    "MARKS",
    "OPENABLE",
    "SWEEPS",
    "UNITS",
    "Cell",
    "Difficulty",
    "Kind",
    "Layout",
    "Minesweeper",
    "NoBoardError",
    "Rules",
    "SweepListener",
    "cell_of",
    "check",
    "custom",
]
