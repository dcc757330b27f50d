"""What a game of Minesweeper tells its subscribers."""

from collections.abc import Collection

from sweeper.mines.difficulty import Cell
from sweeper.record import Move


class SweepListener:
    """Override the calls you want. All but `sweeping` come after the move is fully applied."""

    def sweeping(self, cell: Cell) -> None:
        """An open or a chord on this cell is about to change the board."""

    def swept(self, cells: Collection[Cell]) -> None:
        """The safe cells that the move opened: none, if it hit nothing but mines."""

    def state_changed(self, cell: Cell, old: str, new: str) -> None:
        """A mark changed. The states are `covered`, `flag` and `question`."""

    def failed(self, exploded: Collection[Cell]) -> None:
        """The game is lost."""

    def finished(self) -> None:
        """The game is won."""

    def played(self, move: Move) -> None:
        """A move was recorded. This comes last, and for every move, even a pause."""
