"""Reads a file for a window. It needs no Tk, so a bad file is refused before a window opens."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sweeper.errors import SweeperError
from sweeper.formats import read_game
from sweeper.game import Game, branch
from sweeper.mines import Kind
from sweeper.record import Record
from sweeper.storage.history.rows import source_of

if TYPE_CHECKING:
    from sweeper.mines.solver import Position, Solution

POSITION_EXTENSION = ".mine"


class Loaded(NamedTuple):
    record: Record
    playable: bool
    """A save or a board is playable. Anything else is a replay, to be watched."""
    final: Game | None = None
    """A replay comes with the game at its end."""


class LoadedPosition(NamedTuple):
    position: "Position"
    solution: "Solution"


def load_file(path: Path) -> Loaded | LoadedPosition:
    if path.suffix.lower() != POSITION_EXTENSION:
        return load_game(path)
    from sweeper.formats.position import solve_file

    return LoadedPosition(*solve_file(path))


def load_game(path: Path) -> Loaded:
    game = read_game(path)
    record = game.record
    try:
        imported = source_of(record).origin == "imported"
    except SweeperError as error:
        raise error.at(file=path) from None
    if game.over or (imported and len(record.moves) > 1):
        return Loaded(record, playable=False, final=game)
    # It is practice, unless the session finds the game that it was saved from.
    save = branch(record, len(record.moves), "loaded")
    if record.moves and record.moves[-1].kind == Kind.PAUSE:
        save.moves.append(record.moves[-1])
    return Loaded(save, playable=True)
