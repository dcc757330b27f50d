"""A window frame has five rows of three pieces, around the counters and the board.

From the top, the rows are the upper edge, the counters, the divider, the board and the lower edge.
The middle column and the rows of the counters and the board stretch to any length.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

Box = tuple[int, int, int, int]
Piece = tuple[int, int]
"""A piece is known by its row and column."""

COLUMNS = (12, 1, 12)
ROWS = (11, 1, 11, 1, 12)
INSIDE = ((1, 1), (3, 1))
"""These pieces lie behind the counters and behind the board."""


def piece_name(piece: Piece) -> str:
    return f"frame-{piece[0]}-{piece[1]}"


def piece_boxes(width: int, height: int) -> dict[Piece, Box]:
    """Locate the pieces in a frame's picture of this size."""
    across, down = width / sum(COLUMNS), height / sum(ROWS)
    return _boxes([length * across for length in COLUMNS], [length * down for length in ROWS])


def bar_height(side: int) -> int:
    """The upper edge and the divider are this high where the other edges are `side` thick."""
    return round(side * ROWS[0] / COLUMNS[0])


def frame_boxes(side: int, width: int, counters: int, board: int) -> dict[Piece, Box]:
    """Lay the pieces around counters and a board of these heights and this width."""
    bar = bar_height(side)
    return _boxes((side, width, side), (bar, counters, bar, board, side))


def _boxes(widths: Sequence[float], heights: Sequence[float]) -> dict[Piece, Box]:
    xs, ys = ([round(end) for end in accumulate(each, initial=0.0)] for each in (widths, heights))
    return {
        (row, column): (left, top, right, bottom)
        for row, (top, bottom) in enumerate(pairwise(ys))
        for column, (left, right) in enumerate(pairwise(xs))
    }
