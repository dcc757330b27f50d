"""Minesweeper: its rules, gestures and metrics, with no window and no clock."""

from sweeper.mines.board import OPENABLE, Layout, NoBoardError, random_layout
from sweeper.mines.game import (
    MARKS,
    SWEEPS,
    UNITS,
    Kind,
    Minesweeper,
    SweepListener,
    cell_of,
    make_layout,
)
from sweeper.mines.gestures import (
    Assist,
    Button,
    Controls,
    Gestures,
    cell_at,
    finished_numbers,
    note_assist,
    pressed_cells,
)
from sweeper.mines.metrics import Metrics, apparent_bbbv, click_counts, figures, measure, ratio
from sweeper.mines.replay import Pace, Replay, pace_of, practise_from, same_board, undo, undo_mark
from sweeper.mines.rules import LEVELS, Cell, Difficulty, Rules, custom

__all__ = [
    "LEVELS",
    "MARKS",
    "OPENABLE",
    "SWEEPS",
    "UNITS",
    "Assist",
    "Button",
    "Cell",
    "Controls",
    "Difficulty",
    "Gestures",
    "Kind",
    "Layout",
    "Metrics",
    "Minesweeper",
    "NoBoardError",
    "Pace",
    "Replay",
    "Rules",
    "SweepListener",
    "apparent_bbbv",
    "cell_at",
    "cell_of",
    "click_counts",
    "custom",
    "figures",
    "finished_numbers",
    "make_layout",
    "measure",
    "note_assist",
    "pace_of",
    "practise_from",
    "pressed_cells",
    "random_layout",
    "ratio",
    "same_board",
    "undo",
    "undo_mark",
]
