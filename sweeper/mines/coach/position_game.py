"""From a game to its position, and from a position to a game that a view can show."""

from collections.abc import Callable

from sweeper.mines.game import Minesweeper
from sweeper.mines.rules import Cell
from sweeper.mines.solver import Position
from sweeper.mines.tiles import EDGE, FLAG


def position_of(game: Minesweeper) -> Position:
    size = game.difficulty
    return Position(size.rows, size.cols, size.mines, game.visible())


class PositionGame(Minesweeper):
    """A game without mines, in which marks work but no cell ever opens."""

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
