"""The kinds of move in Minesweeper. docs/files.md says what each one means."""

from sweeper.errors import RuleError, excerpt
from sweeper.game import Word
from sweeper.mines import tiles
from sweeper.mines.rules import Cell, whole_number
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

_ARGUMENT_COUNTS: dict[str, int] = {
    kind: 2 if kind in (Kind.POINT, *SWEEPS, *MARKS) else 0 for kind in Kind
}


def cell_of(move: Move) -> Cell:
    """Return the cell that an open, a chord or a mark was made on."""
    row, col = move.args
    return row, col


def well_formed(move: Move) -> Move:
    """Return the move as its text would read back, with ints and bytes, or raise RuleError."""
    time, kind, args, data = move
    if _ARGUMENT_COUNTS.get(kind) != len(args):
        words = " ".join(map(str, (kind, *args)))
        raise RuleError("'{move}' is no move of Minesweeper", move=excerpt(words))
    whole = not args or type(args[0]) is type(args[1]) is int
    if whole and type(args) is tuple and type(data) is bytes:
        return move
    # The pointer may lie between two sixteenths, but a cell has a whole row and column.
    args = tuple(whole_number(n // 1 if kind == Kind.POINT else n) for n in args)
    return Move(time, kind, args, bytes(data or b""))
