"""The people who play on this computer. The launch imports this, so it needs no database."""

import os
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from sweeper.errors import SweeperError, printable
from sweeper.record import Record
from sweeper.storage.settings import Settings

LONGEST_NAME = 40
UNNAMED = "Player 1"
"""What the first player is called until they are given a name."""

NAME = "player"
KEY = "player-id"


class Player(NamedTuple):
    name: str
    """The name is empty for somebody who has not given one."""
    key: str
    """Sixteen hex digits, which stay the same through a rename."""


FIRST = Player("", "0" * 16)
"""The player whom a new data directory starts with.

Their key is fixed, so that the launch knows it without the history. It would not tell two
computers' first players apart, so the history gives them a random one for exports.
"""


def current_player(settings: Settings) -> Player:
    stored = settings.player
    return read_player(stored.get("name"), stored.get("key"))


def player_of(record: Record) -> Player:
    """The player whom a game's header names."""
    return read_player(record.header.get(NAME), record.header.get(KEY))


def read_player(name: object, key: object) -> Player:
    """A player from the values in a file. The first player's stand in for any that are unusable."""
    return Player(
        name.strip().encode(errors="replace").decode() if isinstance(name, str) else FIRST.name,
        key if isinstance(key, str) and re.fullmatch("[0-9a-f]{16}", key) else FIRST.key,
    )


def sign(record: Record, player: Player) -> None:
    """Write a player into a game's header, so that `player_of` gives them back."""
    for key, value, usual in zip((NAME, KEY), player, FIRST, strict=True):
        if value == usual:
            record.header.pop(key, None)
        else:
            record.header[key] = value


def find_again(player: Player, players: Sequence[Player]) -> Player:
    """A remembered player as a history knows them now: by their key, or else by their name."""
    by_key = (each for each in players if each.key == player.key)
    by_name = (each for each in players if folded(each.name) == folded(player.name))
    return next(by_key, None) or next(by_name, player)


def new_key() -> str:
    return os.urandom(8).hex()


def checked_name(typed: str) -> str:
    """A name that someone typed, with its blanks tidied."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name:
        raise SweeperError("a player's name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise SweeperError("a player's name can have up to {most} characters", most=LONGEST_NAME)
    if printable(name) != name:
        raise SweeperError("a player's name cannot contain control characters")
    return name


def folded(name: str) -> str:
    """Names that differ only in case, blanks or the width of their letters are one name."""
    return unicodedata.normalize("NFKC", " ".join((name or UNNAMED).split())).casefold()
