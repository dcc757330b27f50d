"""Reads Viennasweeper's .rmv, versions 1 and 2: a table of lengths, then the sections."""

import itertools
import struct

from sweeper.errors import FormatError
from sweeper.formats import fields
from sweeper.formats.fields import Cursor, cut_short, unknown_event
from sweeper.formats.recording import MAX_EVENTS, Event, conditions_of_mode, play
from sweeper.mines import UNITS, Minesweeper

# For each version, this gives where the lengths stand, their sizes, and their sections.
_TABLES = {
    1: (10, "6HIH", "result banner player board flags properties events checksum"),
    2: (12, "6HIH", "banner player board flags properties extension events checksum"),
}
_KINDS = ("", "mv", "lc", "lr", "rc", "rr", "mc", "mr")
_MOUSE_CODES = frozenset(range(1, len(_KINDS)))
# An event has its code, the time in three bytes, the held buttons in a fourth, and then x and y.
_MOUSE = struct.Struct(">BIhh")
_CLOCK_CHANGE = 0
_ENDS = (15, 16, 17)
# These say what a cell now shows, which playing the clicks works out.
_CELL_CHANGES = frozenset(range(9, 28)).difference(_ENDS)
_STEP = 28
# Each half of a step's byte is a number from -8 to 7.
_STEPS = list(itertools.product([*range(8), *range(-8, 0)], repeat=2))


def read(data: bytes) -> Minesweeper:
    version, sections = _sections(data)
    board = Cursor(sections["board"])
    date = fields.unix_date(board.number(4) * 1_000_000)
    layout = board.layout()
    properties = sections["properties"].ljust(4, b"\0")
    helped, no_guess = conditions_of_mode(properties[2])
    size = properties[6] if version == 2 and len(properties) > 6 else UNITS
    flags = Cursor(sections["flags"] or bytes(2))
    events = [(0, "pf", col * size, row * size) for col, row in flags.pairs(flags.number(2))]
    mouse = _events(sections["events"], version)
    if mouse:
        # Recording begins at the release that starts the clock, so its press is missing.
        time, _kind, x, y = mouse[0]
        events += [(time, "lc", x, y), *mouse]
    about = _program(sections), _player(sections["player"]), date
    marks = bool(properties[0])
    return play(layout, events, *about, helped, no_guess, size, marks)


def _sections(data: bytes) -> tuple[int, dict[str, bytes]]:
    cursor = Cursor(data)
    if cursor.take(4) != b"*rmv":
        raise FormatError("this is not a replay of {program}", program="Viennasweeper")
    version = cursor.number(2)
    if version not in _TABLES:
        raise FormatError(
            "this is version {found} of the format, and Sweeper reads {first} to {last}",
            found=version,
            first=1,
            last=2,
        )
    # The length of the whole file is passed over: version 2 states it wrongly.
    cursor.position, sizes, titles = _TABLES[version]
    lengths = cursor.numbers(sizes)
    return version, dict(zip(titles.split(), map(cursor.take, lengths), strict=True))


def _player(section: bytes) -> str:
    """Return the name, or failing that the nickname."""
    cursor = Cursor(section or bytes(2))
    stated = [fields.name(cursor.counted()) for _ in range(min(cursor.number(2), 2))]
    return next(filter(None, stated), "")


def _program(sections: dict[str, bytes]) -> str:
    cursor = Cursor(sections.get("extension") or bytes(2))
    entries = {cursor.counted(): cursor.counted() for _ in range(cursor.number(2))}
    return fields.program(entries.get(b"clone_name") or sections["banner"])


def _events(data: bytes, version: int) -> list[Event]:
    # Version 1 measures from the corner of the window.
    left, top = (12, 56) if version == 1 else (0, 0)
    events: list[Event] = []
    position = time = x = y = 0
    end, unpack, mouse_bytes = len(data), _MOUSE.unpack_from, _MOUSE.size
    try:
        while position < end:
            code = data[position]
            if code in _CELL_CHANGES:
                position += 3
            elif code in _MOUSE_CODES:
                _code, stamp, x, y = unpack(data, position)
                time = stamp >> 8
                events.append((time, _KINDS[code], x - left, y - top))
                position += mouse_bytes
            elif code == _STEP and version == 2 and events:
                dx, dy = _STEPS[data[position + 2]]
                time, x, y = time + data[position + 1], x + dx, y + dy
                events.append((time, "mv", x, y))
                position += 3
                if len(events) > MAX_EVENTS:
                    break
            elif code in _ENDS:
                break
            elif code == _CLOCK_CHANGE and version == 1:
                position += 5
            else:
                raise unknown_event(code)
    except (struct.error, IndexError):
        raise cut_short() from None
    return events
