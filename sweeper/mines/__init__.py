"""Minesweeper: its rules, gestures and metrics, with no window and no clock."""

from sweeper.mines.game import Minesweeper, SweepListener, make_layout
from sweeper.mines.gestures import Controls, Gestures, pressed_cells
from sweeper.mines.layout import Layout, random_layout
from sweeper.mines.metrics import Metrics, click_counts, measure
from sweeper.mines.moves import Kind
from sweeper.mines.rules import LEVELS, Cell, Difficulty, Rules, custom

__all__ = [
    "LEVELS",
    "Cell",
    "Controls",
    "Difficulty",
    "Gestures",
    "Kind",
    "Layout",
    "Metrics",
    "Minesweeper",
    "Rules",
    "SweepListener",
    "click_counts",
    "custom",
    "make_layout",
    "measure",
    "pressed_cells",
    "random_layout",
]
