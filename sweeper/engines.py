"""Finds the right engine for a Record, or for the stored name of a top ten.

Blocks is imported late, so that someone who plays only Minesweeper never waits for it to load.
"""

from sweeper.game import Category, Game
from sweeper.mines.game import Minesweeper
from sweeper.mines.rules import Rules
from sweeper.record import Record


def game_from_record(record: Record) -> Game:
    """Return the game after all the moves of a Record."""
    if record.game == "mines":
        return Minesweeper.from_record(record)
    from sweeper.blocks import Blocks

    return Blocks.from_record(record)


def category_from_key(key: str) -> Category:
    """Raises ValueError for a text that is no category's `key`."""
    if key.startswith("mines "):
        return Rules.from_key(key)
    from sweeper.blocks import MODES

    for mode in MODES.values():
        if mode.key == key:
            return mode
    raise ValueError(key)
