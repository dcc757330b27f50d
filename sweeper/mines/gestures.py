"""Turns mouse events into moves, both in live play and for other programs' replays.

Places are in sixteenths of a cell from the board's top left corner, and may be off the board.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from sweeper.game import State, Word, add_help
from sweeper.mines.board import OPENABLE
from sweeper.mines.game import UNITS, Kind, Minesweeper
from sweeper.mines.grid import PerCell, where
from sweeper.mines.rules import Cell
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.record import MAX_MOVES

_HAS_ITS_FLAGS = PerCell(lambda tile, flags_near: 0 < tile < COVERED and tile == flags_near)
_FINISHED = PerCell(lambda has_its_flags, openable_near: has_its_flags and not openable_near)


class Assist(Word):
    """An assist lasts for the whole game and is not a move, so it is noted in the header."""

    DIMMING = "dimming"
    AUTO_FLAG = "auto-flag"


def note_assist(game: Minesweeper, assist: Assist) -> None:
    """Make the game practice if it is being played just now. A listener may call this.

    Help that is switched off again before the first click, or within a pause, has shown nothing.
    """
    if game.running:
        add_help(game.record, assist)


def finished_numbers(game: Minesweeper, rows: range) -> list[bytes]:
    """Return a byte per column for each of the rows: 1 on a finished number, and 0 elsewhere.

    A number is finished when it touches as many flags as it says, and no other covered cell.
    """
    grid = game.board.grid
    # The stretch takes in the row above and the row below, for the neighbours.
    first = grid.index((rows.start - 1, -1))
    tiles = game.board.tiles[first : grid.index((rows.stop + 1, 0))]
    has_its_flags = _HAS_ITS_FLAGS(tiles, grid.block_sums(where(tiles, FLAG)))
    finished = _FINISHED(has_its_flags, grid.block_sums(where(tiles, *OPENABLE)))
    starts = (grid.index((row, 0)) - first for row in rows)
    return [finished[start : start + grid.cols] for start in starts]


def flag_around(game: Minesweeper, cell: Cell, time: int | None = None) -> bool:
    """Flag a number's covered neighbours if they must all be mines. Returns whether it flagged any.

    Each flag is an ordinary move, so a replay needs to know nothing of this help.
    """
    covered = [near for near in game.difficulty.block(cell) if game.tile(near) >= COVERED]
    cells = [near for near in covered if game.tile(near) != FLAG]
    if not (game.running and cells and cell not in covered and game.tile(cell) == len(covered)):
        return False
    note_assist(game, Assist.AUTO_FLAG)
    for near in cells:
        game.act(Kind.FLAG, time, *near)
    return True


Button = Literal["left", "middle", "right"]
Modifier = Literal["", "shift", "control"]

DOUBLE_CLICK_MS = 400
SAMPLE_MS = 25
# The pointer's path may use half of the move limit, which leaves the rest for clicks.
MAX_WITH_PATH = MAX_MOVES // 2
_OTHER: dict[Button, Button] = {"left": "right", "middle": "middle", "right": "left"}


class Controls(NamedTuple):
    question_marks: bool = True
    chord_click: str = "single"
    """A `single` or a `double` left click on a number chords, or one `never` does."""
    flag_mode: bool = False
    auto_flag: bool = False
    """A click on a number flags its covered neighbours when they must all be mines."""
    presses_anywhere: bool = False
    """A press that began off the board counts, as it does in other programs."""


def cell_at(game: Minesweeper, x: int, y: int) -> Cell | None:
    cell = (y // UNITS, x // UNITS)
    return cell if game.difficulty.holds(cell) else None


def pressed_cells(game: Minesweeper) -> list[Cell]:
    """Return the covered cells that the buttons hold down."""
    cell = cell_at(game, *game.pointer) if game.pointer and game.press != Kind.RELEASE else None
    if cell is None:
        return []
    under = [cell] if game.press == Kind.PRESS else game.difficulty.block(cell)
    return [c for c in under if game.tile(c) in OPENABLE]


class Gestures:
    def __init__(
        self,
        game: Minesweeper,
        controls: Controls,
        open_cell: Callable[[Cell, int], None] | None = None,
    ) -> None:
        """`open_cell` is called in place of `game.open` where finding a layout may take a while."""
        self.game = game
        self.controls = controls
        self._open = open_cell or game.open
        self._held: set[Button] = set()
        self._left_counts = False
        """If this is true, the release of the left button will count as a click."""
        self._right_unused = False
        """A right press that marked nothing is a wasted click, unless a chord follows."""
        self._shift = False
        self._swapped = False
        """If this is true, left and right do each other's job until both are released."""
        self._last_click: tuple[Cell, int] | None = None
        self._sampled_at = 0
        self._unsampled: tuple[int, int, int] | None = None

    def move(self, x: int, y: int, time: int) -> None:
        game = self.game
        if self._held and (
            game.pointer is None or cell_at(game, *game.pointer) != cell_at(game, x, y)
        ):
            self._point(x, y, time)
            self._preview(time)
        elif game.state == State.PLAYING and len(game.record.moves) < MAX_WITH_PATH:
            if time - self._sampled_at >= SAMPLE_MS:
                self._point(x, y, time)
            else:
                self._unsampled = (x, y, time)

    def press(self, button: Button, x: int, y: int, time: int, modifier: Modifier = "") -> None:
        cell = cell_at(self.game, x, y)
        covered = cell is not None and self.game.tile(cell) >= COVERED
        if not self._held:
            if cell is None and not self.controls.presses_anywhere:
                return
            marking = modifier == "control" and button == "left"
            self._swapped = marking or (self.controls.flag_mode and covered)
        button = _OTHER[button] if self._swapped else button
        self._point(x, y, time)
        if button == "left":
            self._left_counts = True
            self._shift |= modifier == "shift"
        elif button == "right" and "left" not in self._held:
            if cell is not None and covered:
                self.mark(cell, time)
            else:
                self._right_unused = True
        self._held.add(button)
        self._preview(time)

    def press_both(self, x: int, y: int, time: int) -> None:
        """Press both buttons. Some files say that a second button went down, but not which."""
        self._held |= {"left", "right"}
        self._point(x, y, time)
        self._preview(time)

    def release(self, button: Button, x: int, y: int, time: int) -> None:
        button = _OTHER[button] if self._swapped else button
        if button not in self._held and not (button == "middle" and self.controls.presses_anywhere):
            return
        self._held.discard(button)
        self._point(x, y, time)
        cell = cell_at(self.game, x, y)
        if button == "middle" or _OTHER[button] in self._held or (button == "left" and self._shift):
            if cell is not None:
                self.game.chord(cell, time)
        elif button == "left" and self._left_counts:
            self._click(cell, time)
        elif button == "right" and self._right_unused:
            self.game.act(Kind.WASTE_RIGHT, time)
        if button != "middle":
            self._left_counts = self._right_unused = self._shift = False
        self._preview(time)

    def cancel(self, time: int) -> None:
        """Let go of everything without acting, as when the window loses the focus."""
        self._held.clear()
        self._left_counts = self._right_unused = self._shift = False
        self._preview(time)

    def mark(self, cell: Cell, time: int) -> None:
        self.game.mark(cell, time, question_marks=self.controls.question_marks)

    def open_or_chord(self, cell: Cell, time: int) -> None:
        """Do what the keyboard's open key does. The settings of the mouse do not apply."""
        self._use(cell, time, chords=self._is_number(cell))

    def _click(self, cell: Cell | None, time: int) -> None:
        if cell is None:
            self.game.act(Kind.WASTE_LEFT, time)
        else:
            is_open_move = self._use(cell, time, chords=self._click_chords(cell, time))
            self._last_click = (cell, time) if is_open_move else None

    def _use(self, cell: Cell, time: int, *, chords: bool) -> bool:
        """Flag around a cell, chord on it or open it. Return whether the move was an open."""
        if self.controls.auto_flag and flag_around(self.game, cell, time):
            return False
        (self.game.chord if chords else self._open)(cell, time)
        return not chords

    def _click_chords(self, cell: Cell | None, time: int) -> bool:
        if cell is None or self.controls.chord_click == "never" or not self._is_number(cell):
            return False
        if self.controls.chord_click == "double" and self._last_click:
            last_cell, last_time = self._last_click
            return last_cell == cell and time - last_time <= DOUBLE_CLICK_MS
        return self.controls.chord_click == "single"

    def _is_number(self, cell: Cell) -> bool:
        return 0 < self.game.tile(cell) < COVERED

    def _point(self, x: int, y: int, time: int) -> None:
        rested, self._unsampled = self._unsampled, None
        if rested and time - rested[2] >= SAMPLE_MS:
            # The pointer stopped between two samples. Without this, playback would miss the spot.
            self._point(rested[0], rested[1], max(rested[2], self.game.now))
        self._sampled_at = time
        if (x, y) != self.game.pointer:
            self.game.act(Kind.POINT, time, x, y)

    def _preview(self, time: int) -> None:
        game = self.game
        left = "left" in self._held
        if "middle" in self._held or (left and (self._shift or "right" in self._held)):
            press = Kind.PRESS_BLOCK
        elif left and self._left_counts and game.pointer:
            chords = self._click_chords(cell_at(game, *game.pointer), time)
            press = Kind.PRESS_BLOCK if chords else Kind.PRESS
        else:
            press = Kind.RELEASE
        if press != game.press:
            game.act(press, max(time, game.now))
