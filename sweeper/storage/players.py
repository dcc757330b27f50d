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
PLAYED_AS = "played-as"
"""The header key for the name under which a game was first stored, if that has changed since."""


class Player(NamedTuple):
    name: str
    """Empty only for the first player, whom nobody asks for a name."""
    key: str
    """Stays the same through a rename, and is safe as a file name. Empty for the first player."""


FIRST = Player("", "")


def current_player(settings: Settings) -> Player:
    stored = settings.player
    return read_player(stored.get("name"), stored.get("key"))


def find_again(player: Player, players: Sequence[Player]) -> Player:
    """A remembered player as a history knows them now: by their key, or else by their name."""
    by_key = (each for each in players if each.key == player.key)
    by_name = (each for each in players if folded(each.name) == folded(player.name))
    return next(by_key, None) or next(by_name, player)


def new_key() -> str:
    return os.urandom(8).hex()


def read_player(name: object, key: object) -> Player:
    """The player whom a file names. What cannot be a name or a key is left out."""
    if not isinstance(name, str) or not name.strip():
        return FIRST
    valid = isinstance(key, str) and re.fullmatch("[0-9a-f]{16}", key)
    return Player(name.strip().encode(errors="replace").decode(), str(key) if valid else "")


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


def sign(record: Record, player: Player) -> None:
    """Put a player's name on a game that they are playing."""
    record.header.pop(PLAYED_AS, None)
    for key, value in ((NAME, player.name), (KEY, player.key)):
        if value:
            record.header[key] = value
        else:
            record.header.pop(key, None)


def played_as(record: Record) -> str:
    """The name that is part of the game's identity."""
    return record.header.get(PLAYED_AS, record.header.get(NAME, ""))


def sign_again(record: Record, player: Player) -> None:
    """Put another name on a finished game, so that a history still knows it as the same game."""
    before = played_as(record)
    sign(record, player)
    if before != player.name:
        record.header[PLAYED_AS] = before
