"""The values in a Record's header that both games read and write."""

import re
from collections.abc import Sequence

from sweeper.errors import FormatError, RuleError, excerpt
from sweeper.record import CLOSING_MOVES, PROVENANCE, SEED_DIGITS, Record, line_of, one_of

_HEADER_DIGITS = 100


def seed_text(seed: int) -> str:
    if abs(seed) >= 10**SEED_DIGITS:
        raise RuleError("a seed has at most {most:,} digits", most=SEED_DIGITS)
    return str(seed)


def header_number(record: Record, key: str, default: int | None = None) -> int:
    value = record.header.get(key)
    if value is None:
        if default is None:
            raise FormatError("the header has no '{key}'", key=key)
        return default
    digits = SEED_DIGITS if key == "seed" else _HEADER_DIGITS
    if not re.fullmatch(f"-?[0-9]{{1,{digits}}}", value):
        error = FormatError("'{key}' is '{value}', not a number", key=key, value=excerpt(value))
        raise error.at(line=line_of(record, key))
    return int(value)


def header_word(record: Record, key: str, words: Sequence[str]) -> str:
    """Read a value that must be one of `words`. A missing key gives the first of them."""
    try:
        return one_of(key, record.header.get(key, words[0]), words)
    except FormatError as error:
        raise error.at(line=line_of(record, key)) from None


def header_help(record: Record) -> list[str]:
    """Return the words that make the game practice, such as `retry`, `undo` and `seed`."""
    return record.header.get("help", "").split()


def add_help(record: Record, reason: str) -> None:
    record.header["help"] = " ".join(dict.fromkeys([*header_help(record), reason]))


def branch(record: Record, count: int, reason: str) -> Record:
    """Return the start of a new, unranked game: the first `count` moves of another."""
    header = {key: value for key, value in record.header.items() if key not in PROVENANCE}
    moves = [m for m in record.moves[:count] if m.kind not in CLOSING_MOVES]
    branched = Record(record.game, header, moves)
    add_help(branched, reason)
    return branched
