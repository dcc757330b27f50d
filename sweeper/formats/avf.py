"""Reads Minesweeper Arbiter's .avf: level, mines, a stamp of text, events and a footer.

Check data of no fixed length lies between the parts, so each is found by what it looks like.
"""

import re
import struct

from sweeper.errors import FormatError
from sweeper.formats import fields
from sweeper.formats.fields import Cursor, cut_short, unknown_event
from sweeper.formats.recording import MAX_EVENTS, Event, check_count, play
from sweeper.mines import LEVELS, UNITS, Difficulty, Layout, Minesweeper, check

_LEVELS = {3: LEVELS["beginner8"], 4: LEVELS["intermediate"], 5: LEVELS["expert"]}
_CUSTOM = 6
_MARKS_ON = 17
_STAMP = re.compile(rb"\[[0-3]\|([ -\\^-~]{0,400})\]")
_KINDS = {1: "mv", 3: "lc", 5: "lr", 9: "rc", 11: "sc", 17: "rr", 21: "lr", 33: "mc"}
_KINDS |= {65: "mr", 145: "rr", 193: "mr"}
_EVENT = struct.Struct("BbBBBbBB")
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
    player, program = _footer(data, start + _EVENT.size * len(events))
    # The start comes first, or second in a custom game, after its size.
    date = next(filter(None, map(fields.written_date, stamp[1].decode().split("|")[:2])), "")
    marks = data[stamp.start() - 2] == _MARKS_ON
    return play(layout, events, program, player, date, question_marks=marks)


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
        run = data[start : start + 2 * _EVENT.size]
        if len(run) < 2 * _EVENT.size:
            raise cut_short()
        code, x_high, seconds_low, _x, hundredths, _y, seconds_high = run[:7]
        is_first = (seconds_high, seconds_low) == (0, 1) and x_high <= most_x_high
        more_follows = run[8] in _KINDS or run[10] == run[14] == 0
        return is_first and code in _KINDS and hundredths < 100 and more_follows

    first = next(filter(fits, range(after, after + _MAX_CHECK_BYTES)), None)
    if first is None:
        raise FormatError("the file is damaged: its events cannot be found")
    # Check data and the start of an event may fit by chance. The true first one has the least time.
    return min(filter(fits, range(first, first + _EVENT.size)), key=lambda start: data[start + 4])


def _events(data: bytes, start: int) -> list[Event]:
    events: list[Event] = []
    count = min((len(data) - start) // _EVENT.size, MAX_EVENTS + 1)
    records = _EVENT.iter_unpack(data[start : start + count * _EVENT.size])
    for code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low in records:
        # The seconds start at 1, and 0 ends the events.
        if not (seconds_low or seconds_high):
            return events
        if code not in _KINDS:
            raise unknown_event(code)
        time = 256_000 * seconds_high + 1000 * seconds_low + 10 * hundredths - 1000
        events.append((time, _KINDS[code], 256 * x_high + x_low, 256 * y_high + y_low))
    check_count(count)
    raise cut_short()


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
