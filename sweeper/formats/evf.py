"""Metasweeper's .evf. Versions 0 to 4 are read, and version 4 is written."""

import struct
from collections.abc import Iterable

from sweeper.errors import FormatError
from sweeper.formats import texts
from sweeper.formats.cursor import Cursor, cut_short, unknown_event
from sweeper.formats.replay import MOST_EVENTS, Event, Replay, numbered_mode, play
from sweeper.mines.difficulty import Difficulty, check
from sweeper.mines.game import MARKS, Minesweeper
from sweeper.mines.layout import Layout
from sweeper.record import Record

_VERSION = 4
_WON, _OFFICIAL, _FAIR, _NO_FLAGS, _CONVERTED = 0x80, 0x40, 0x20, 0x10, 0x08
# By code. The last three flip a button: they press it if it is up, and otherwise release it.
_KINDS = ("", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m")
_STEP = struct.Struct(">BBhh")
_WAIT = 255
_CLICKS = ("open", "chord", "waste-left", "waste-right", *MARKS)


def recognise(data: bytes) -> bool:
    """Whether the file parses to its end. There is no signature."""
    try:
        return bool(_parse(data).events)
    except ValueError:
        return False


def read(data: bytes) -> Minesweeper:
    return _without_false_starts(play(_parse(data)))


def _parse(data: bytes) -> Replay:
    cursor = Cursor(data)
    version, summary = cursor.take(2)
    if version > _VERSION:
        raise FormatError("this is not a replay of Metasweeper, or a version of .evf after 4")
    if version >= 3:
        cursor.take(1)  # The settings. They claim question marks, which Metasweeper lacks.
    rows, cols, mines, size, mode_number, _bbbv = cursor.numbers("BBHBHH")
    check(Difficulty(rows, cols, mines))
    mode = numbered_mode(mode_number)
    if summary & _WON and not summary & _FAIR:
        mode = mode._replace(helped=True)
    program, player, date = _about(cursor, summary) if version == 4 else _old_about(cursor, version)
    layout = Layout.unpack(rows, cols, cursor.take((rows * cols + 7) // 8))
    if layout.mines != mines:
        raise FormatError(
            "the file is damaged: its board has {found} mines, and should have {stated}",
            found=layout.mines,
            stated=mines,
        )
    events = _events(cursor) if version == 4 else _old_events(cursor)
    program = texts.name(program)
    return Replay(layout, _without_flips(events), program, texts.name(player), date, mode, size)


def _about(cursor: Cursor, summary: int) -> tuple[bytes, bytes, str]:
    _time, _country, start, _end = cursor.numbers("IHQQ")
    program, *_conversion = [cursor.until_zero() for _ in range(3 if summary & _CONVERTED else 1)]
    player, _tournament, _tag = [cursor.until_zero() for _ in range(3)]
    cursor.counted(2)  # The device.
    return program, player, texts.unix_date(start)


def _old_about(cursor: Cursor, version: int) -> tuple[bytes, bytes, str]:
    cursor.take(3)  # The time.
    fields = [cursor.until_zero() for _ in range(8 if version >= 2 else 7)]
    program, player, _tournament, _tag, start = fields[:5]
    return program, player, texts.written_date(texts.name(start))


def _events(cursor: Cursor) -> list[Event]:
    for _name_of_statistic in range(cursor.number(2)):
        cursor.until_zero()
    events: list[Event] = []
    time = x = y = 0
    data = cursor.data
    while len(events) <= MOST_EVENTS:
        if cursor.at_end:
            raise cut_short()
        if 0 < data[cursor.position] < len(_KINDS):
            code, passed, dx, dy = _STEP.unpack(cursor.take(_STEP.size))
            time, x, y = time + passed, x + dx, y + dy
            events.append((time, _KINDS[code], x, y))
        elif code := cursor.number():
            time += _pass_over(cursor, code)
        else:
            cursor.counted(2)  # The checksum.
            break
    return events


def _pass_over(cursor: Cursor, code: int) -> int:
    """Read a record that is no mouse event. Returns the time that it adds."""
    passed = cursor.number(2 if code == _WAIT else 1)
    if 100 <= code <= 201:
        cursor.take(2)  # The cell whose picture changes, or the index of a statistic.
    elif code not in (81, 82, 83, 99, _WAIT):
        raise unknown_event(code)
    if code == 200:
        cursor.take(8)
    elif code == 201:
        cursor.until_zero()
    return passed


def _old_events(cursor: Cursor) -> list[Event]:
    events: list[Event] = []
    while (code := cursor.number()) not in (0, 255) and len(events) <= MOST_EVENTS:
        if code >= len(_KINDS):
            raise unknown_event(code)
        high, low, x, y = struct.unpack(">BHHH", cursor.take(7))
        events.append((high << 16 | low, _KINDS[code], x, y))
    if code == 0:
        cursor.take(32)  # The checksum.
    return events


def _without_flips(events: Iterable[Event]) -> list[Event]:
    held: set[str] = set()
    plain = []
    for event in events:
        time, kind, x, y = event
        if len(kind) == 1:
            kind += "r" if kind in held else "c"
            event = (time, kind, x, y)
        if kind == "cc":
            held |= {"l", "r"}
        elif kind[1] == "c":
            held.add(kind[0])
        elif kind[1] == "r":
            held.discard(kind[0])
        plain.append(event)
    return plain


def _without_false_starts(game: Minesweeper) -> Minesweeper:
    """Metasweeper sets its counts back to zero whenever no flag stands and no cell is open."""
    moves = game.record.moves
    opening = next((i for i in game.changes if moves[i].kind not in MARKS), len(moves))
    flags = forgotten = 0
    for index, move in enumerate(moves[:opening]):
        flags += (move.kind == "flag") - (move.kind == "unmark")
        if not flags and move.kind in _CLICKS:
            forgotten = index + 1
    if not forgotten:
        return game
    layout, *_early = moves[:forgotten]
    pointer = [move for move in moves[:forgotten] if move.kind == "point"][-1:]
    kept = [layout, *pointer, *moves[forgotten:]]
    return Minesweeper.from_record(Record("mines", game.record.header, kept))
