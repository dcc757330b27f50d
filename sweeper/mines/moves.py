"""The kinds of move in Minesweeper. docs/files.md says what each one means."""

from sweeper.game import Word
from sweeper.mines import tiles
from sweeper.mines.rules import Cell
from sweeper.record import Move

UNITS = 16
"""The pointer is placed in sixteenths of a cell, from the board's top left corner."""
FARTHEST = 1 << 20


class Kind(Word):
    LAY = "lay"
    OPEN = "open"
    CHORD = "chord"
    FLAG = "flag"
    QUESTION = "question"
    UNMARK = "unmark"
    WASTE_LEFT = "waste-left"
    WASTE_RIGHT = "waste-right"
    POINT = "point"
    PRESS = "press"
    PRESS_BLOCK = "press-block"
    RELEASE = "release"
    HINT = "hint"
    ODDS = "odds"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"


MARKS: dict[str, int] = {
    Kind.FLAG: tiles.FLAG,
    Kind.QUESTION: tiles.QUESTION,
    Kind.UNMARK: tiles.COVERED,
}
"""The tile that each kind of mark leaves on its cell."""
SWEEPS = frozenset({Kind.OPEN, Kind.CHORD})
PRESSES = frozenset({Kind.PRESS, Kind.PRESS_BLOCK, Kind.RELEASE})
AIDS = frozenset({Kind.HINT, Kind.ODDS})

ARGUMENT_COUNTS: dict[str, int] = {
    kind: 2 if kind in (Kind.POINT, *SWEEPS, *MARKS) else 0 for kind in Kind
}


def cell_of(move: Move) -> Cell:
    """The cell that an open, a chord or a mark was made on."""
    row, col = move.args
    return row, col
