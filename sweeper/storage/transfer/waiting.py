"""Finished games that are still in their autosave files, because the history did not take them."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sweeper.engines import game_from_record
from sweeper.errors import SweeperError
from sweeper.game import Game
from sweeper.storage.autosave import ended_saves, read_save
from sweeper.storage.players import NAME, Player

if TYPE_CHECKING:
    pass


class Waiting(NamedTuple):
    path: Path
    game: Game
    player: Player


def waiting_games(home: Path) -> Iterator[Waiting]:
    """Those of both games and of every player. No file is locked or changed."""
    for path, key in ended_saves(home):
        try:
            game = game_from_record(read_save(path))
        except SweeperError:
            # The window reports such a file, and sets it aside, when its game is next opened.
            continue
        if game.over:
            yield Waiting(path, game, Player(game.record.header.get(NAME, ""), key))
