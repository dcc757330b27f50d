"""The two optional kinds of help: dimming finished numbers, and flagging by a click on a number.

Both use only what the player sees. Each is noted in the header's `help`, since it lasts for the
whole game and is not a move.
"""

from sweeper.game import Word
from sweeper.header import add_help
from sweeper.mines.board import OPENABLE
from sweeper.mines.game import Minesweeper
from sweeper.mines.grid import PerCell, where
from sweeper.mines.moves import Kind
from sweeper.mines.rules import Cell
from sweeper.mines.tiles import COVERED, FLAG

_HAS_ITS_FLAGS = PerCell(lambda tile, flags_near: 0 < tile < COVERED and tile == flags_near)
_FINISHED = PerCell(lambda has_its_flags, openable_near: has_its_flags and not openable_near)


class Assist(Word):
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
    cells = [] if game.over or game.paused else _cells_to_flag(game, cell)
    if cells:
        note_assist(game, Assist.AUTO_FLAG)
    for near in cells:
        game.act(Kind.FLAG, time, *near)
    return bool(cells)


def _cells_to_flag(game: Minesweeper, cell: Cell) -> list[Cell]:
    covered = [near for near in game.difficulty.block(cell) if game.tile(near) >= COVERED]
    if game.tile(cell) >= COVERED or game.tile(cell) != len(covered):
        return []
    return [near for near in covered if game.tile(near) != FLAG]
