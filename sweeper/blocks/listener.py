"""What a game of Blocks tells its subscribers."""

from sweeper.blocks.pieces import Shape
from sweeper.blocks.scoring import Clear
from sweeper.record import Move


class ShapeListener:
    """Override the calls you want. All come after the move, or the fall, is fully applied."""

    def shape_moved(self, shape: Shape) -> None:
        """A piece spawned, fell, shifted, turned or came out of hold."""

    def shape_locked(self, shape: Shape, clear: Clear) -> None:
        """A piece joined the ground. `clear` has the rows, the spin and the points."""

    def failed(self) -> None:
        """The pile reached the top."""

    def finished(self) -> None:
        """The mode's goal is reached."""

    def played(self, move: Move) -> None:
        """A move was recorded. This comes last, and for every move, even a pause."""
