"""A game ranks unless the player could have known more than the board showed.

Whatever tells the player more is written into the game's Record as a word of help, and such a game
is practice. The history, the window and the commands all ask this module, and judge nothing
themselves.
"""

import hashlib
from collections.abc import Collection

from sweeper.game import State
from sweeper.record import Move, Record

# These moves neither change the board nor tell the player anything.
_IDLE_MOVES = frozenset(("point", "press", "press-block", "release", "pause", "resume", "abandon"))


def ranks(result: str, time_ms: int, help: Collection[str], timed: bool) -> bool:
    """Say whether a game that has ended competes for a top ten. `timed` says that time decides it.

    A win by the first click took no time, and so has none to rank by.
    """
    if help or result == State.ABANDONED:
        return False
    return not timed or (result == State.WON and time_ms > 0)


def is_copy(help: Collection[str]) -> bool:
    """Say whether this help means that a game's board came from another game."""
    return any(word in help for word in ("retry", "loaded", "replay", "seed"))


def board_key(record: Record) -> str | None:
    """Name what a game hides: its mines, or its coming pieces. Every copy has the same name.

    It is None until the mines are laid.
    """
    header = record.header
    if record.game == "blocks":
        hidden = f"{header['mode'].lower()} {int(header['seed'])}".encode()
    elif lay := next((move for move in record.moves if move.kind == "lay"), None):
        hidden = f"{int(header['rows'])} {int(header['cols'])} ".encode() + lay.data
    else:
        return None
    return hashlib.sha256(hidden).hexdigest()[:32]


def moves_made(record: Record) -> list[Move]:
    """Return the moves that count in telling how far a game has gone."""
    return [move for move in record.moves if move.kind not in _IDLE_MOVES]


def stands_at(record: Record, save: Record) -> bool:
    """Say whether a game is the one in a save, and never went past the saved move."""
    key = board_key(record)
    return key is not None and key == board_key(save) and moves_made(record) == moves_made(save)
