"""The clicks that a game could have done without. This does not load the solver."""

from enum import StrEnum
from typing import NamedTuple

from sweeper.mines.game import Minesweeper
from sweeper.mines.gestures import cell_at
from sweeper.mines.moves import MARKS, SWEEPS, Kind, cell_of
from sweeper.mines.rules import Cell
from sweeper.record import Move


class Waste(StrEnum):
    """Each is equal to the string that `review --json` prints."""

    NO_EFFECT = "no-effect"
    UNUSED_MARK = "unused-mark"
    """A flag that served no chord, a question mark, or the removal of either."""


class WastedClick(NamedTuple):
    move: Move
    waste: Waste
    cell: Cell | None
    """None if the click was off the board, or the Record does not say where it was."""


def wasted_clicks(game: Minesweeper) -> list[WastedClick]:
    """The wasted clicks in the order of play."""
    changes = set(game.changes)
    wasted: dict[int, WastedClick] = {}
    flagged_at: dict[Cell, int] = {}
    pointer: Move | None = None
    for place, move in enumerate(game.record.moves):
        kind = move.kind
        if kind == Kind.POINT:
            pointer = move
        elif kind in (Kind.WASTE_LEFT, Kind.WASTE_RIGHT):
            cell = cell_at(game, *pointer.args) if pointer else None
            wasted[place] = WastedClick(move, Waste.NO_EFFECT, cell)
        elif kind in SWEEPS and place not in changes:
            wasted[place] = WastedClick(move, Waste.NO_EFFECT, cell_of(move))
        elif kind in MARKS:
            # A flag counts as wasted until a chord uses it.
            wasted[place] = WastedClick(move, Waste.UNUSED_MARK, cell_of(move))
            flagged_at.pop(cell_of(move), None)
            if kind == Kind.FLAG:
                flagged_at[cell_of(move)] = place
        elif kind == Kind.CHORD:
            for near in flagged_at.keys() & game.difficulty.block(cell_of(move)):
                del wasted[flagged_at.pop(near)]
    return list(wasted.values())
