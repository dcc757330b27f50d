"""Turn a game into its position, and a position into a game."""

from collections.abc import Callable
from random import Random

from sweeper.game import branch
from sweeper.mines import Cell, Kind, Layout, Minesweeper, cell_of
from sweeper.mines.challenge import HEADER_KEYS
from sweeper.mines.solver import Position, draw_mines
from sweeper.mines.tiles import EDGE, FLAG
from sweeper.record import Move


def position_of(game: Minesweeper) -> Position:
    size = game.difficulty
    return Position(size.rows, size.cols, size.mines, game.visible())


class PositionGame(Minesweeper):
    """This game has no mines. Marks work in it, but no cell ever opens."""

    def __init__(
        self,
        position: Position,
        chosen: Callable[[list[Cell]], object] = lambda _cells: None,
        unflagged: Callable[[Cell], object] = lambda _cell: None,
    ) -> None:
        """`chosen` is told the cells that a click or a chord would have opened."""
        super().__init__(position.difficulty)
        self.board.tiles[:] = self.board.grid.with_guards(position.tiles, EDGE)
        self.board.flags = position.tiles.count(FLAG)
        self._chosen, self._unflagged = chosen, unflagged

    def mark(self, cell: Cell, time: int | None = None, *, question_marks: bool = True) -> None:
        was_flag = self.tile(cell) == FLAG
        super().mark(cell, time, question_marks=question_marks)
        if was_flag:
            self._unflagged(cell)

    def open(self, cell: Cell, time: int | None = None) -> None:
        self._choose(self.board.click_targets(self._index(cell)))

    def chord(self, cell: Cell, time: int | None = None) -> None:
        self._choose(self.board.chord_targets(self._index(cell)))

    def _choose(self, targets: list[int]) -> None:
        if targets:
            self._chosen([self.board.grid.cell(index) for index in targets])


def with_luck(lost: Minesweeper, rng: Random) -> tuple[Minesweeper, Move]:
    """Return a practice game just before a losing click, and that click, which is now safe.

    The new mines fit every number that was open, so the earlier moves replay as they were.
    """
    fatal_at = lost.changes[-1]
    fatal, before = lost.record.moves[fatal_at], Minesweeper.from_record(lost.record, fatal_at)
    mines = draw_mines(position_of(before), [cell_of(fatal)], rng)
    packed = Layout.of_cells(*lost.difficulty.size, mines).pack()

    record = branch(lost.record, fatal_at, "play-on")
    record.moves = [m._replace(data=packed) if m.kind == Kind.LAY else m for m in record.moves]
    # On other mines, the game is no longer the challenge that it may have been.
    for key in HEADER_KEYS:
        record.header.pop(key, None)
    return Minesweeper.from_record(record), fatal
