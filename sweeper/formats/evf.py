"""Reads versions 0 to 4 of Metasweeper's .evf, and writes version 4.

An .evfs is a set: the .evf files of one sitting, each behind its name and its length.
"""

import re
import struct
from collections.abc import Iterator

import sweeper
from sweeper.errors import FormatError
from sweeper.formats import fields, recording
from sweeper.formats.fields import Cursor, cut_short, unknown_event
from sweeper.formats.mouse import is_known_board, mouse_events
from sweeper.formats.recording import MAX_EVENTS, Event, check_count, play
from sweeper.game import State
from sweeper.mines import MARKS, SWEEPS, UNITS, Difficulty, Kind, Layout, Minesweeper, check
from sweeper.mines.metrics import figures
from sweeper.record import Record

_VERSION = 4
_SET_VERSION = 0
_WON, _OFFICIAL, _FAIR, _NO_FLAGS, _CONVERTED = 0x80, 0x40, 0x20, 0x10, 0x08
_NO_QUESTION_MARKS = 0x80
_STANDARD, _KNOWN_BOARD, _NO_GUESS = 0, 1, 5
# An event's code is its index here. The last three press a button if it is up, or else release it.
_KINDS = ("", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m")
_STEP = struct.Struct(">BBhh")
_OLD_EVENT = struct.Struct(">BBHHH")
# Unpacking mouse events in runs is several times quicker than taking them one by one.
_MOUSE_RUN = re.compile(rb"(?s)(?:[\x01-\x0c].{5}){1,4096}")
_OLD_MOUSE_RUN = re.compile(rb"(?s)(?:[\x01-\x0c].{7}){1,4096}")
_WAIT = 255
_CLICKS = (*SWEEPS, Kind.WASTE_LEFT, Kind.WASTE_RIGHT, *MARKS)


def games_of_set(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Yields each name with its .evf. A cut file gives its whole games before it is refused."""
    if not data:
        raise FormatError("the file is empty")
    cursor = Cursor(data)
    version, checksum_bytes = cursor.number(), cursor.number(2)
    if version != _SET_VERSION:
        raise FormatError("this is not a set of replays from Metasweeper, or is a newer kind")
    while cursor.position < len(data):
        name, game = fields.name(cursor.until_zero()), cursor.counted(4)
        yield (name if name.lower().endswith(".evf") else f"{name or 'game'}.evf"), game
        cursor.take(checksum_bytes)


def read(data: bytes) -> Minesweeper:
    cursor = Cursor(data)
    version, summary = cursor.take(2)
    if version > _VERSION:
        raise FormatError("this is not a replay of Metasweeper, or a version of .evf after 4")
    if version >= 3:
        cursor.take(1)  # The settings. They claim question marks, which Metasweeper lacks.
    rows, cols, mines, size, mode, _bbbv = cursor.numbers("BBHBHH")
    check(Difficulty(rows, cols, mines))
    helped, no_guess = recording.conditions_of_mode(mode)
    helped |= summary & (_WON | _FAIR) == _WON
    about = _about(cursor, summary) if version == 4 else _old_about(cursor, version)
    layout = Layout.unpack(rows, cols, cursor.take((rows * cols + 7) // 8))
    if layout.mines != mines:
        raise FormatError(
            "the file is damaged: its board has {found} mines, and should have {stated}",
            found=layout.mines,
            stated=mines,
        )
    events = _without_flips(_events(cursor) if version == 4 else _old_events(cursor))
    return _without_false_starts(play(layout, events, *about, helped, no_guess, size))


def _about(cursor: Cursor, summary: int) -> tuple[str, str, str]:
    _time, _country, start, _end = cursor.numbers("IHQQ")
    program, *_conversion = [cursor.until_zero() for _ in range(3 if summary & _CONVERTED else 1)]
    player, _tournament, _tag = [cursor.until_zero() for _ in range(3)]
    cursor.counted(2)  # The device.
    return fields.name(program), fields.name(player), fields.unix_date(start)


def _old_about(cursor: Cursor, version: int) -> tuple[str, str, str]:
    cursor.take(3)  # The time.
    texts = [cursor.until_zero() for _ in range(8 if version >= 2 else 7)]
    program, player, _tournament, _tag, start = map(fields.name, texts[:5])
    return program, player, fields.written_date(start)


def _events(cursor: Cursor) -> list[Event]:
    for _name_of_statistic in range(cursor.number(2)):
        cursor.until_zero()
    events: list[Event] = []
    time = x = y = others = 0
    while len(events) <= MAX_EVENTS:
        if run := _MOUSE_RUN.match(cursor.data, cursor.position):
            for code, passed, dx, dy in _STEP.iter_unpack(run[0]):
                time += passed
                x += dx
                y += dy
                events.append((time, _KINDS[code], x, y))
            cursor.position = run.end()
        elif (code := cursor.number()) == 0:
            cursor.counted(2)  # The checksum.
            break
        elif code < len(_KINDS):
            raise cut_short()
        else:
            time += _pass_over(cursor, code)
            others += 1
            check_count(others)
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
    while len(events) <= MAX_EVENTS and (run := _OLD_MOUSE_RUN.match(cursor.data, cursor.position)):
        events += [
            (high << 16 | low, _KINDS[code], x, y)
            for code, high, low, x, y in _OLD_EVENT.iter_unpack(run[0])
        ]
        cursor.position = run.end()
    check_count(len(events))
    code = cursor.number()
    if code == 0:
        cursor.take(32)  # The checksum.
    elif code != 255:
        raise cut_short() if code < len(_KINDS) else unknown_event(code)
    return events


def _without_flips(events: list[Event]) -> list[Event]:
    """Turn each flip of a button into a press or a release, in place."""
    is_down = dict.fromkeys("lrm", False)
    for index, (time, kind, x, y) in enumerate(events):
        if kind == "mv":
            continue
        if kind in is_down:
            kind += "r" if is_down[kind] else "c"
            events[index] = (time, kind, x, y)
        if kind == "cc":
            is_down["l"] = is_down["r"] = True
        elif kind[1] in "cr":
            is_down[kind[0]] = kind[1] == "c"
    return events


def _without_false_starts(game: Minesweeper) -> Minesweeper:
    """Metasweeper sets its counts back to zero whenever no flag stands and no cell is open."""
    moves = game.record.moves
    flags = forgotten = 0
    for index, move in enumerate(moves[: recording.opening_index(game)]):
        flags += (move.kind == Kind.FLAG) - (move.kind == Kind.UNMARK)
        if not flags and move.kind in _CLICKS:
            forgotten = index + 1
    if not forgotten:
        return game
    pointer = [move for move in moves[:forgotten] if move.kind == Kind.POINT][-1:]
    kept = [moves[0], *pointer, *moves[forgotten:]]
    return Minesweeper.from_record(Record("mines", game.record.header, kept))


def write(game: Minesweeper, layout: Layout) -> bytes:
    """Write version 4, in the stricter form that Metasweeper and its ranking site accept."""
    rows, cols = game.difficulty.size
    # After a click on a flag before the start, their reader takes the left button to be still down.
    opening = recording.opening_index(game)
    moves = [m for i, m in enumerate(game.record.moves) if i >= opening or m.kind != Kind.OPEN]
    events = _strict(mouse_events(game, moves, question_marks=False), cols * UNITS, rows * UNITS)
    if len(events) > MAX_EVENTS or game.time_ms >> 32:
        raise recording.too_long(".evf")
    known = is_known_board(game)
    mode = _KNOWN_BOARD if known else _NO_GUESS if game.difficulty.no_guess else _STANDARD
    won = game.state == State.WON
    flagged = any(move.kind == Kind.FLAG for move in game.record.moves)
    summary = _WON * won + _OFFICIAL * (won and mode == _STANDARD)
    summary += _FAIR * (not known) + _NO_FLAGS * (not flagged)
    start = fields.unix_microseconds(game.record.header.get("date", ""))
    end = start and start + 1000 * game.time_ms
    player = fields.one_line(game.record.header.get("player", ""))
    parts = [
        bytes([_VERSION, summary, _NO_QUESTION_MARKS, rows, cols]),
        struct.pack(">HBHHI", layout.mines, UNITS, mode, figures(layout).bbbv, game.time_ms),
        struct.pack(">2sQQ", b"XX", start, end),
        f"Sweeper {sweeper.__version__}\0{player}\0\0\0".encode(),
        bytes(2),  # No device.
        layout.pack(),
        bytes(2),  # No statistics.
        _records(events),
        bytes(3),  # The end of the events, and no checksum.
    ]
    return b"".join(parts)


def _strict(events: list[Event], width: int, height: int) -> list[Event]:
    """Their reader wants a press on the board first, and one point for everywhere off it."""
    kept: list[Event] = []
    for time, kind, x, y in events:
        on_board = 0 <= x < width and 0 <= y < height
        if kept or (on_board and kind in ("lc", "rc")):
            kept.append((time, kind, x, y) if on_board else (time, kind, width, height))
    return kept


def _records(events: list[Event]) -> bytes:
    """Their reader takes no records but mouse events and waits."""
    records = bytearray()
    now = last_x = last_y = 0
    for time, kind, x, y in events:
        while time - now > 0xFF:
            wait = min(time - now, 0xFFFF)
            records += struct.pack(">BH", _WAIT, wait)
            now += wait
        records += _STEP.pack(_KINDS.index(kind), time - now, x - last_x, y - last_y)
        now, last_x, last_y = time, x, y
    return bytes(records)
