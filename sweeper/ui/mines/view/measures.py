"""How large the cells, the counters and the footer are in the room that a window has."""

from collections.abc import Callable
from typing import NamedTuple

from sweeper.mines.rules import Difficulty
from sweeper.ui.kit.theme import Theme
from sweeper.ui.play.footer import WIDE
from sweeper.ui.play.zoom import LARGEST_CELL

# At 100% scaling.
MARGIN = 16
NARROWEST = 378
_USUAL_CELL = 32
_LARGEST_USUAL = 48
_LARGEST_FIT = 96
_LEGIBLE_CELL = 20
_SMALLEST_FIT = 14
_USUAL_BARS = 180
"""About the height of the counters and the footer together."""

_MAX_ENLARGED = 2.5


class Measures(NamedTuple):
    cell: int
    theme: Theme
    """For the counters and the footer, which grow with the board."""
    footer_width: int
    bars_height: int
    """Of all that stands above and below the board."""


def measure(
    theme: Theme,
    board: Difficulty,
    room: tuple[int, int],
    bars_height: Callable[[Theme, int], int],
    *,
    chosen_cell: int,
    fill: bool,
) -> Measures:
    """Without a chosen cell, the cells `fill` the room, or else are no larger than usual.

    `bars_height` is given the footer's width, because a wide footer is a lower one.
    """
    px, rows, cols = theme.px, board.rows, board.cols
    width, height = room[0] - px(2 * MARGIN), room[1]
    # A small board gets larger cells, so that it is as wide as the counters above it.
    usual = px(min(max(_USUAL_CELL, -(-NARROWEST // cols)), _LARGEST_USUAL))
    growth = min(
        width / max(cols * usual, px(NARROWEST)),
        height / (rows * usual + px(_USUAL_BARS)),
        chosen_cell / usual or (_MAX_ENLARGED if fill else 1),
        _MAX_ENLARGED,
    )
    # Growing by quarters keeps the number of fonts and scaled pictures small.
    larger = theme.enlarged(max(int(growth * 4) / 4, 1))

    def fitted(least_footer: int) -> Measures:
        cell = chosen_cell or min(width // cols, larger.px(_LARGEST_FIT) if fill else usual)
        while True:
            footer = max(min(max(cols * cell, larger.px(least_footer)), width), 1)
            bars = bars_height(larger, footer)
            if chosen_cell or rows * cell + bars <= height or cell < px(_SMALLEST_FIT):
                return Measures(min(cell, LARGEST_CELL), larger, footer, bars)
            cell = (height - bars) // rows

    found = fitted(NARROWEST)
    if chosen_cell or found.cell >= px(_LEGIBLE_CELL):
        return found
    found = max(found, fitted(WIDE), key=lambda each: each.cell)
    if found.cell >= px(_SMALLEST_FIT):
        return found
    # A board that scrolls anyway may as well be legible.
    return measure(theme, board, room, bars_height, chosen_cell=px(_LEGIBLE_CELL), fill=fill)
