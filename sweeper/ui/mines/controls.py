"""Passes the window's mouse and key events on to the gesture machine."""

import tkinter as tk
from collections.abc import Callable

from sweeper.mines import Cell, Minesweeper
from sweeper.mines.gestures import Controls, Gestures, cell_at
from sweeper.platforms.windowing import Key, MouseEvent
from sweeper.storage.settings import Settings
from sweeper.ui.kit import Mouse
from sweeper.ui.mines.view.board import BoardView

_ARROWS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}


class BoardControls:
    def __init__(
        self,
        board: BoardView,
        settings: Settings,
        now: Callable[[], int],
        open_cell: Callable[[Cell, int], None],
        plain: bool = False,
    ) -> None:
        """With `plain` a left click never sets a flag, whatever the settings say."""
        self._plain = plain
        self._board = board
        self._settings = settings
        self._now = now
        self._open_cell = open_cell
        self._pointer: tuple[int, int] | None = None
        self._cursor: Cell | None = None
        self._mouse_moved_last = False
        self._mouse = Mouse(board, board.theme.system, self._mouse_event)
        self.follow(board.game)
        board.bind("<Leave>", self._left)

    def follow(self, game: Minesweeper) -> None:
        """Take up a game, with no button held."""
        self._machine = Gestures(game, Controls(), self._open_cell)

    def let_go(self) -> None:
        self._mouse.forget_buttons()
        self._machine.cancel(self._now())

    def key(self, key: Key) -> bool:
        if key.command or key.alt or key.name not in (*_ARROWS, "space", "Return", "f"):
            return False
        if self._machine.game.paused:
            return True
        if key.name in _ARROWS:
            self._move_cursor(*_ARROWS[key.name])
        elif not key.repeat and (cell := self._target()):
            gestures = self._gestures()
            act = gestures.mark if key.name == "f" else gestures.open_or_chord
            act(cell, self._now())
        return True

    def _gestures(self) -> Gestures:
        settings = self._settings
        flagging = (False, False) if self._plain else (settings.flag_mode, settings.auto_flag)
        self._machine.controls = Controls(settings.question_marks, settings.chord_click, *flagging)
        return self._machine

    def _mouse_event(self, event: MouseEvent) -> None:
        # Tk also reports a motion when the board scrolls under a resting pointer.
        if event.button is None and (event.x, event.y) == self._pointer:
            return
        self._pointer, self._mouse_moved_last = (event.x, event.y), True
        self._board.point_out(hover=self._under_pointer())
        gestures, now = self._gestures(), self._now()
        x, y = self._board.units(event.x, event.y)
        if event.button is None:
            gestures.move(x, y, now)
        elif event.kind == "release":
            gestures.release(event.button, x, y, now)
        elif gestures.game.paused:
            # The gesture machine is not given this press, so its release does nothing either.
            self.let_go()
            gestures.game.resume()
        elif event.kind == "press both":
            gestures.press_both(x, y, now)
        else:
            modifier = self._board.theme.system.click_modifier(event.state)
            gestures.press(event.button, x, y, now, modifier)

    def _left(self, event: "tk.Event[tk.Misc]") -> None:
        self._pointer = (event.x, event.y)
        self._board.point_out(cursor=self._board.cursor)
        self._machine.move(*self._board.units(event.x, event.y), self._now())

    def _under_pointer(self) -> Cell | None:
        if not (self._mouse_moved_last and self._pointer):
            return None
        return cell_at(self._machine.game, *self._board.units(*self._pointer))

    def _target(self) -> Cell | None:
        """Find the cell that a key acts on. Where there is none, the key only shows the cursor."""
        cell = self._board.cursor or self._under_pointer()
        if cell is None:
            self._move_cursor(0, 0)
        return cell

    def _move_cursor(self, down: int, right: int) -> None:
        board, difficulty = self._board, self._machine.game.difficulty
        cell = board.cursor or self._under_pointer()
        if cell:
            cell = (cell[0] + down, cell[1] + right)
        elif self._cursor and difficulty.holds(self._cursor):
            cell = self._cursor
        else:
            rows, cols = board.in_view()
            cell = ((rows.start + rows.stop) // 2, (cols.start + cols.stop) // 2)
        row = min(max(cell[0], 0), difficulty.rows - 1)
        self._cursor = (row, min(max(cell[1], 0), difficulty.cols - 1))
        self._mouse_moved_last = False
        board.point_out(cursor=self._cursor)
        board.reveal(self._cursor)
