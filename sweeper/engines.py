"""Finds the right engine for a Record, or for the stored name of a top ten."""

from sweeper.blocks.modes import MODES
from sweeper.game import Category, Game
from sweeper.mines.game import Minesweeper
from sweeper.mines.rules import Rules
from sweeper.record import Record


def game_from_record(record: Record) -> Game:
    """Return the game after all the moves of a Record."""
    if record.game == "mines":
        return Minesweeper.from_record(record)
    # Someone who plays only Minesweeper does not wait for the other engine to load.
    from sweeper.blocks.game import Blocks

    return Blocks.from_record(record)


def category_from_key(key: str) -> Category:
    """Raises ValueError for a text that is no category's `key`."""
    return next((mode for mode in MODES.values() if mode.key == key), None) or Rules.from_key(key)
