"""Playing on after a guess that no logic could avoid, as if the guess had been lucky."""

from random import Random

from sweeper.game import branch
from sweeper.mines.board import Layout
from sweeper.mines.challenge import HEADER_KEYS
from sweeper.mines.coach.position_game import position_of
from sweeper.mines.game import Kind, Minesweeper, cell_of
from sweeper.mines.solver import draw_mines
from sweeper.record import Move


def with_luck(lost: Minesweeper, rng: Random) -> tuple[Minesweeper, Move]:
    """A practice game that stands just before the losing move, and that move, which is now safe.

    The new mines fit every number that was open, so the earlier moves replay as they were.
    """
    fatal_at = lost.changes[-1]
    fatal, before = lost.record.moves[fatal_at], Minesweeper.from_record(lost.record, fatal_at)
    board = before.board
    targets = board.click_targets if fatal.kind == Kind.OPEN else board.chord_targets
    safe = [board.grid.cell(index) for index in targets(board.grid.index(cell_of(fatal)))]
    mines = draw_mines(position_of(before), safe, rng)
    packed = Layout.of_cells(*lost.difficulty.size, mines).pack()

    record = branch(lost.record, fatal_at, "play-on")
    record.moves = [m._replace(data=packed) if m.kind == Kind.LAY else m for m in record.moves]
    # On other mines, the game is no longer the challenge that it may have been.
    for key in HEADER_KEYS:
        record.header.pop(key, None)
    return Minesweeper.from_record(record), fatal
