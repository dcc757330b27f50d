"""This is Minesweeper, with its rules, gestures and metrics, but no window and no clock."""

from sweeper.mines.board import OPENABLE, ImpossibleBoardError, Layout, NoBoardError, random_layout
from sweeper.mines.game import (
    AIDS,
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
from sweeper.mines.metrics import (
    Metrics,
    apparent_bbbv,
    click_counts,
    figures,
    measure,
    ratio,
    zini,
)
from sweeper.mines.replay import Pace, Replay, pace_of, practise_from, same_board, undo, undo_mark
from sweeper.mines.rules import LEVELS, Cell, Difficulty, Rules, check, custom
