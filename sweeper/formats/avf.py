"""Reads Minesweeper Arbiter's .avf: level, mines, a stamp of text, events and a footer.

Check data of no fixed length lies between the parts, so each is found by what it looks like.
"""

import re
import struct

from sweeper.errors import FormatError
from sweeper.formats import fields
from sweeper.formats.fields import Cursor, cut_short, unknown_event
from sweeper.formats.recording import Event, Recording, check_count, play
from sweeper.mines import LEVELS, UNITS, Difficulty, Layout, Minesweeper, check

_LEVELS = {3: LEVELS["beginner8"], 4: LEVELS["intermediate"], 5: LEVELS["expert"]}
_CUSTOM = 6
_MARKS_ON = 17
_STAMP = re.compile(rb"\[[0-3]\|([ -\\^-~]{0,400})\]")
_KINDS = {1: "mv", 3: "lc", 5: "lr", 9: "rc", 11: "sc", 17: "rr", 21: "lr", 33: "mc"}
_KINDS |= {65: "mr", 145: "rr", 193: "mr"}
# An event's bytes are: code, x high, seconds low, x low, hundredths, y high, seconds high, y low.
# The seconds start at 1.
_EVENT_BYTES = 8
_MAX_CHECK_BYTES = 1000
_MAX_BEFORE_STAMP = 1 << 16


def read(data: bytes) -> Minesweeper:
    cursor = Cursor(data, 5)
    layout = _layout(cursor)
    stamp = _STAMP.search(data, cursor.position, cursor.position + _MAX_BEFORE_STAMP)
    if stamp is None:
        raise FormatError("the file is cut short or damaged: no time stamp follows the mines")
    start = _first_event(data, stamp.end(), layout.grid.cols)
    events = _events(data, start)
    player, program = _footer(data, start + _EVENT_BYTES * len(events))
    # The start comes first, or second in a custom game, after its size.
    date = next(filter(None, map(fields.written_date, stamp[1].decode().split("|")[:2])), "")
    marks = data[stamp.start() - 2] == _MARKS_ON
    return play(Recording(layout, events, program, player, date, question_marks=marks))


def _layout(cursor: Cursor) -> Layout:
    level = cursor.number()
    if level == _CUSTOM:
        last_col, last_row, mines = cursor.numbers("BBH")
        size = check(Difficulty(last_row + 1, last_col + 1, mines))
    elif level in _LEVELS:
        size = _LEVELS[level]
    else:
        raise FormatError("this is not a replay of {program}", program="Minesweeper Arbiter")
    cells = [(row - 1, col - 1) for row, col in cursor.pairs(size.mines)]
    return Layout.of_cells(size.rows, size.cols, cells)


def _first_event(data: bytes, after: int, cols: int) -> int:
    """Find a click in the first second that has more events behind it."""
    most_x_high = max(1, cols * UNITS >> 8)

    def fits(start: int) -> bool:
        run = data[start : start + 2 * _EVENT_BYTES]
        if len(run) < 2 * _EVENT_BYTES:
            raise cut_short()
        code, x_high, seconds_low, _x, hundredths, _y, seconds_high = run[:7]
        is_first = (seconds_high, seconds_low) == (0, 1) and x_high <= most_x_high
        more_follows = run[8] in _KINDS or run[10] == run[14] == 0
        return is_first and code in _KINDS and hundredths < 100 and more_follows

    first = next(filter(fits, range(after, after + _MAX_CHECK_BYTES)), None)
    if first is None:
        raise FormatError("the file is damaged: its events cannot be found")
    # Check data and the start of an event may fit by chance. The true first one has the least time.
    return min(filter(fits, range(first, first + _EVENT_BYTES)), key=lambda start: data[start + 4])


def _events(data: bytes, start: int) -> list[Event]:
    """Each field is cut out of all events at once, which is much quicker than event by event."""
    records = data[start : len(data) - (len(data) - start) % _EVENT_BYTES]
    seconds = _words(records, 6, 2, "H")
    count = seconds.index(0) if 0 in seconds else len(seconds)
    check_count(count)
    codes = records[: count * _EVENT_BYTES : _EVENT_BYTES]
    if unknown := codes.translate(None, bytes(_KINDS)):
        raise unknown_event(unknown[0])
    if count == len(seconds):
        raise cut_short()
    clock = zip(seconds, records[4::_EVENT_BYTES], strict=True)
    times = [1000 * second + 10 * hundredths - 1000 for second, hundredths in clock]
    xs, ys = _words(records, 1, 3, "h"), _words(records, 5, 7, "h")
    return list(zip(times, map(_KINDS.__getitem__, codes), xs, ys, strict=False))


def _words(records: bytes, high: int, low: int, letter: str) -> tuple[int, ...]:
    """Read one number of every event, from the places of its two bytes and its `struct` letter."""
    count = len(records) // _EVENT_BYTES
    joined = bytearray(2 * count)
    joined[::2], joined[1::2] = records[high::_EVENT_BYTES], records[low::_EVENT_BYTES]
    return struct.unpack(f">{count}{letter}", joined)


def _footer(data: bytes, after: int) -> tuple[str, str]:
    """Read the player and the program from the last two lines."""
    mark = data.find(b"cs=", after)
    if mark < 0:
        raise cut_short()
    lines = data[mark + len(b"cs=") + 17 :].rstrip(b"\r\n\0").rsplit(b"\r", 3)
    lacks_banner = lines[0].startswith(b"RealTime:") and len(lines) < 4
    if len(lines) < 2 or (lacks_banner and b"Arbiter" not in lines[-1]):
        raise cut_short()
    player = fields.name(lines[-2])
    # Arbiter writes its request for a name in place of one.
    return "" if player.startswith("Anonymous!") else player, fields.program(lines[-1])
