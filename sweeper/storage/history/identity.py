"""The text of a Record as the history keeps it, and the keys by which it is known there.

A game is its date, its board and its moves. Its player's name and its modes are no part of that.
The keys are stored, so what goes into them may never change. They are taken from the text without
parsing the moves, which would make a migration many times slower.
"""

import hashlib
import json
import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

from sweeper.rank import board_key
from sweeper.record import Move, Record, head_text
from sweeper.storage.history.summary import epoch_ms, source_of

# zlib's usual level 6 takes over twice as long, to save a twelfth of the size.
_PACKING = 4
# The pointer, the presses and the pauses change no cell, and some formats drop them.
_MOVE = re.compile(r"\n\d+ (?!point|press|release|pause|resume).*")
_LAYOUT = re.compile(r"\n\d+ lay =(\w+)")


class Keys(NamedTuple):
    digest: bytes
    board: str | None
    """All games on one board share this key. It is None while the mines are not laid."""


def keys_of(text: str) -> Keys:
    """The text must be as `Record.text` writes it."""
    head, moves = _split(text)
    date = source_of(head).date
    when = date and (epoch_ms(date) if date.tzinfo else date.isoformat(timespec="milliseconds"))
    if layout := _LAYOUT.search(moves):
        head.moves.append(Move(0, "lay", data=bytes.fromhex(layout[1])))
    board = board_key(head)
    facts = json.dumps([when, board, "".join(_MOVE.findall(moves))])
    return Keys(hashlib.sha256(facts.encode()).digest()[:16], board)


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(), _PACKING)


def unpack(packed: bytes) -> str | None:
    """The text of a Record, or None if it is damaged."""
    try:
        return zlib.decompress(packed).decode()
    except (zlib.error, TypeError, UnicodeDecodeError):
        return None


def edit_header(text: str, edit: Callable[[Record], object]) -> str:
    """Change the header of a stored text without the cost of parsing its moves."""
    head, moves = _split(text)
    edit(head)
    return head_text(head) + moves[1:]


def _split(text: str) -> tuple[Record, str]:
    """A Record with the header alone, and the lines of the moves, each after a line break."""
    head, _line, moves = text.partition("\nmoves\n")
    return Record.parse(f"{head}\nmoves\nend 0\n"), f"\n{moves}"
