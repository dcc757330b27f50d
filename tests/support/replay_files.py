"""Files as other programs write them, made without any of the product's writers.

All hold GAME unless told otherwise: an 8×8 board, won in 2.5 s with 2 left clicks, 1 right click
and 1 chord.
"""

import io
import math
import struct
import zipfile
from typing import NamedTuple

from sweeper.mines import Difficulty, Minesweeper
from sweeper.mines.gestures import Controls, Gestures
from sweeper.mines.metrics import click_counts


class Script(NamedTuple):
    rows: int
    cols: int
    mines: list
    events: list


def at(row, col):
    return 16 * col + 5, 16 * row + 9


def click(time, button, row, col):
    return [(time, button + "c", *at(row, col)), (time, button + "r", *at(row, col))]


# The first click leaves [0, 0] and [7, 7] covered, each in the shadow of mines.
MINES = [(0, 1), (5, 5), (5, 6), (5, 7), (6, 5), (6, 6), (6, 7), (7, 4), (7, 5), (7, 6)]
EVENTS = [
    *click(0, "l", 3, 1),
    (200, "mv", *at(2, 1)),
    *click(500, "r", 0, 1),
    (900, "lc", *at(1, 0)),
    (950, "rc", *at(1, 0)),
    (1000, "lr", *at(1, 0)),
    (1010, "rr", *at(1, 0)),
    (2000, "mv", *at(6, 6)),
    (2400, "lc", *at(7, 7)),
    (2500, "lr", *at(7, 7)),
]
GAME = Script(8, 8, MINES, EVENTS)
OUTCOME = ("won", 2500, (2, 1, 1))
STARTED = 1_700_000_000
_KINDS = ("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m")
_CODES = {kind: code for code, kind in enumerate(_KINDS, 1)}


def outcome(game):
    return game.state, game.time_ms, click_counts(game)


def _counted(data, size=1):
    return len(data).to_bytes(size) + data


def _board(script, first=0):
    mines = b"".join(bytes([col + first, row + first]) for row, col in script.mines)
    return struct.pack(">BBH", script.cols, script.rows, len(script.mines)) + mines


def mbf(script=GAME):
    return _board(script)


def avf(script=GAME, *, name=b"Player One", marks=False, codes=None, old=False, check=b"\7\1\1[9"):
    rows, cols, mines, events = script
    level = {(8, 8, 10): 3, (16, 16, 40): 4, (16, 30, 99): 5}.get((rows, cols, len(mines)), 6)
    data = bytearray([52, 1, 2, 3, 4, level])
    size = ""
    if level == 6:
        data += struct.pack(">BBH", cols - 1, rows - 1, len(mines))
        size = f"W{cols}H{rows}M{len(mines)}|"
    data += b"".join(bytes([row + 1, col + 1]) for row, col in mines)
    start = "18.20:15:35:6606" if old else "18.10.2022.20:15:35:6606"
    data += b"\x90[7|[\3" + bytes([17 if marks else 127, 60])
    data += f"[{level - 3}|{size}{start}|18.20:16:24:8868B3T9,99]".encode() + check
    known = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
    known |= codes or {}
    for time, kind, x, y in events:
        seconds, x, y = time // 1000 + 1, x & 0xFFFF, y & 0xFFFF
        data += bytes([known[kind], x >> 8, seconds & 255, x & 255, time % 1000 // 10])
        data += bytes([y >> 8, seconds >> 8, y & 255])
    lines = [] if old else [b"RealTime: 9.99", b"Skin: 3.1"]
    lines += [name, b"Minesweeper Arbiter 0.52.3. Copyright \xa9 2005"]
    return bytes(data) + bytes(8) + b"0100cs=" + b"\r" * 17 + b"\r".join(lines)


def rmv(script=GAME, *, version=2, names=(b"Player One", b"one"), mode=0, marks=False, **extra):
    size, flags = extra.get("size", 16), extra.get("flags", ())
    left, top = (12, 56) if version == 1 else (0, 0)
    records = b"\0\1\2\3\4" if version == 1 else b""
    last = None
    for time, kind, x, y in script.events[1:]:
        x, y = x * size // 16 + left, y * size // 16 + top
        near = last and time - last[0] < 256 and {x - last[1], y - last[2]} <= set(range(-8, 8))
        if version == 2 and kind == "mv" and near:
            records += bytes([28, time - last[0], (x - last[1]) % 16 * 16 + (y - last[2]) % 16])
        else:
            records += bytes([_CODES[kind]]) + time.to_bytes(3) + struct.pack(">Bhh", 3, x, y)
            records += bytes([9, 1, 1, 27, 2, 2])
        last = (time, x, y)
    entries = extra.get("entries", {})
    sections = [
        b"\nSCORE:9.99#\n",
        b"Vienna Minesweeper - Release 5.0 Copyright (C) 2008",
        len(names).to_bytes(2) + b"".join(map(_counted, names)),
        STARTED.to_bytes(4) + _board(script),
        len(flags).to_bytes(2) + b"".join(bytes([c, r]) for r, c in flags) if flags else b"",
        bytes([marks, 0, mode, 0]) + (bytes([3, 0, size, 99]) if version == 2 else b""),
        len(entries).to_bytes(2) + b"".join(_counted(t) for e in entries.items() for t in e),
        records + b"\x10" + last[0].to_bytes(3) + b"\xee\xee",
        b"checksum",
    ]
    del sections[6 if version == 1 else 0]
    head = b"*rmv" + version.to_bytes(2) + bytes(4 if version == 1 else 6)
    return head + struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)


def _samples(events, left, middle, right):
    held = 0
    for time, kind, x, y in events:
        if kind != "mv":
            held ^= {"l": left, "m": middle, "r": right}[kind[0]]
        yield time, held, x, y


def mvf(script=GAME, *, year="5", name=b"Player One", key=4321, mode=1, marks=False, day=18):
    wide = year in ("6", "7")
    head = (b"\x11Minesweeper Clone".ljust(27) + year.encode()).ljust(53)
    head = (head + _counted(f"200{year} release 2".encode())).ljust(71 if wide else 74)
    data = head if year else bytes(7)
    data += struct.pack(">BBH5B", 10, day, 2008, 20, 15, 35, 1, mode) + bytes(3 if wide else 13)
    data += bytes([marks]) + _board(script, 1) + _counted(name)
    data += key.to_bytes(2) + len(script.events).to_bytes(3)
    a, b = key**0.5, (key + 1000) ** 0.5
    c, d = (a + 1000) ** 0.5, (b + 1000) ** 0.5
    cos, sin = math.cos, math.sin
    waves = (cos(c + 1000), sin(b**0.5), cos(c), sin(a**0.5 + 1000), cos(d), sin(d))
    size = 6 if wide else 5
    digits = "".join(f"{abs(wave) * 1e8:08.0f}" for wave in waves)[: 8 * size]
    places = [i for digit in "0123456789" for i in range(8 * size) if digits[i] == digit]
    for time, held, x, y in _samples(script.events, 4, 2, 1):
        if wide:
            plain = held | y + 32 << 3 | x + 32 << 14 | time << 25
        else:
            plain = held | y << 3 | x << 12 | time % 1000 // 10 << 21 | time // 1000 << 28
        stored = sum((plain >> bit & 1) << place for bit, place in enumerate(places))
        data += stored.to_bytes(size, "little")
    return data + b"trailing"


def old_mvf(script=GAME, *, release="0.96", name=b"Player One", marks=False):
    """The last release of a button is not stored, and stale samples follow the game."""
    data = _board(script) + bytes([marks, 0])
    end = script.events[-1][0]
    *samples, _release = _samples(script.events, 1, 2, 4)
    for time, held, x, y in [*samples, (end, *samples[-1][1:]), (10, 4, 8, 8)]:
        data += struct.pack(">BBBHHx", time // 1000, time % 1000 // 10, held, x, y)
    data += struct.pack(">HB", end // 1000, end % 1000 // 10)
    endings = {"0.96": name.ljust(100) + b"x" * 22, "0.76": name.ljust(100) + b"1234567890"}
    return data + endings.get(release, b"1234567890")


def evf(script=GAME, *, version=4, name=b"Player One", mode=0, size=16, summary=0xE0, **extra):
    """The events start 700 ms before the clock does."""
    rows, cols, mines, events = script
    events = [
        (time + 700 * bool(index), kind, x * size // 16, y * size // 16)
        for index, (time, kind, x, y) in enumerate(events)
    ]
    packed = bytearray((rows * cols + 7) // 8)
    for row, col in mines:
        packed[(row * cols + col) // 8] |= 0x80 >> (row * cols + col) % 8
    data = bytes([version, summary]) + bytes(version >= 3)
    data += struct.pack(">BBHBHH", rows, cols, len(mines), size, mode, 3)
    program = "元3.2".encode()
    if version < 4:
        fields = [program, name, b"", b"", extra.get("start", b"%d000000" % STARTED), b"", b"XX"]
        data += bytes(3) + b"\0".join([*fields, *[b"device"] * (version >= 2), b""]) + packed
        for time, kind, x, y in events:
            data += bytes([_CODES[kind]]) + time.to_bytes(3) + struct.pack(">HH", x, y)
        return data + (b"\0" + b"c" * 32 if version % 2 else b"\xff")
    data += struct.pack(">I2sQQ", 9999, b"XX", STARTED * 10**6, 0) + program + b"\0"
    data += b"converter\0gbk\0" * bool(summary & 8) + name + b"\0cup\0tag\0"
    data += _counted(b"device", 2) + packed + b"\0\2first\0second\0"
    now = last_x = last_y = 0
    for time, kind, x, y in events:
        if time - now > 255:
            # Each of the four records that are no mouse event takes a millisecond.
            data += b"\x64\1\2\3" + b"\xc8\1\x27\x10" + bytes(8) + b"\xc9\1\x27\x11text\0\x63\1"
            data += b"\xff" + (time - now - 4).to_bytes(2)
            now = time
        data += struct.pack(">BBhh", _CODES[kind], time - now, x - last_x, y - last_y)
        now, last_x, last_y = time, x, y
    return data + b"\x52\0\0" + _counted(b"checksum", 2)


def rawvf(script=GAME, **header):
    rows, cols, mines, events = script
    header = {"RawVF_Version": "Rev5", "Program": "Other", "Player": "Player One"} | header
    header = {"Width": cols, "Height": rows, "Mines": len(mines)} | header
    lines = [f"{key}: {value}" for key, value in header.items() if value is not None]
    lines.append("Board:")
    lines += ["".join("0*"[(r, c) in mines] for c in range(cols)) for r in range(rows)]
    lines += ["Events:", "0.000 start"]
    for time, kind, x, y in events:
        lines += [f"{time / 1000:.3f} {kind} {x // 16} {y // 16} ({x} {y})", "number3 4 2"]
    return "".join(line + "\n" for line in lines).encode()


def evfs(games, checksum=b""):
    """`games` are names with their contents."""
    parts = (name.encode() + b"\0" + _counted(data, 4) + checksum for name, data in games.items())
    return b"\0" + len(checksum).to_bytes(2) + b"".join(parts)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents, method)
    return data.getvalue()


def every_variant():
    """File names, and the contents of each."""
    return {
        "new.avf": avf(),
        "old.avf": avf(old=True),
        "codes.avf": avf(codes={"lr": 21, "rr": 145}),
        **{f"v{version}.rmv": rmv(version=version) for version in (1, 2)},
        "large.rmv": rmv(size=24),
        **{f"year{year}.mvf": mvf(year=year) for year in ("", "5", "6", "7", "8")},
        **{f"{r}.mvf": old_mvf(release=r) for r in ("0.96", "0.76", "older")},
        **{f"v{version}.evf": evf(version=version) for version in range(5)},
        "converted.evf": evf(summary=0xE8, size=40),
        "plain.rawvf": rawvf(),
    }


def mutate(data, random):
    """Some bytes changed, dropped, doubled or cut off, more often near the start."""
    data = bytearray(data)
    for _change in range(random.choice((1, 1, 2, 6))):
        place = int(random.random() ** 2 * len(data))
        length = random.choice((1, 1, 2, 8, 40))
        data[place : place + length] = random.choice(
            (
                random.randbytes(length),
                bytes([random.choice(b"\0\1\xff\x7f\x80-9 \n:(.")]) * length,
                b"",
                data[place : place + length] * 2,
            )
        )
    return bytes(data[: random.randrange(len(data) + 1)] if random.random() < 0.1 else data)


def random_game(random, *, marks=True):
    """A game of ours with every kind of move, by mouse and by keyboard. It may not have ended."""
    rows, cols = random.randint(4, 9), random.randint(4, 12)
    game = Minesweeper(Difficulty(rows, cols, rows * cols // 6), seed=random.randrange(1 << 30))
    gestures = Gestures(game, Controls())
    time, end = 0, random.choice((30, 2000, 2000))
    while not game.over and (game.state == "ready" or len(game.record.moves) < end):
        if game.state == "playing":
            time += random.choice((0, 1, 30, 255, 256, 700, 700, 70_000))
        x, y = random.randint(-9, 16 * cols + 9), random.randint(-9, 16 * rows + 9)
        cell = (random.randrange(rows), random.randrange(cols))
        button = random.choice(("left", "left", "right", "middle"))
        layout = game.board.layout
        under = (y // 16, x // 16)
        risky = layout and game.difficulty.holds(under) and layout.has_mine(under)
        if risky and random.random() < 0.97:
            gestures.mark(under, time)
            continue
        action = random.randrange(12)
        if action < 4:
            gestures.press(button, x, y, time, random.choice(("", "", "", "shift", "control")))
        elif action < 8:
            gestures.release(button, x, y, time)
        elif action == 8:
            gestures.move(x, y, time)
        elif action == 9 and not (layout and layout.has_mine(cell)):
            gestures.open_or_chord(cell, time)
        elif action == 10:
            game.pause(time)
            game.resume()
            gestures.cancel(time)
        gestures.controls = Controls(question_marks=marks and random.random() < 0.7)
    return game
