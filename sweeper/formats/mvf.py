"""Reads Minesweeper Clone's .mvf, which holds samples of the buttons' state in place of events."""

import math
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from sweeper.errors import FormatError
from sweeper.formats import fields
from sweeper.formats.fields import Cursor, cut_short
from sweeper.formats.recording import Event, check_count, play
from sweeper.mines.game import Minesweeper

Sample = tuple[int, int, int, int]
"""A sample has its milliseconds, the held buttons, x and y."""

_PROGRAM = "Minesweeper Clone"
_SIGNATURE = b"\x11M"
_OLD_SIZES = (b"\x08\x08", b"\x10\x10", b"\x1e\x10")
# An old sample has seconds, hundredths, buttons, x, y and a spare byte.
_OLD_SAMPLE = struct.Struct(">BBBhhx")
_NAME_BYTES = 100
_KNOWN_BOARD, _CHEAT = 3, 4


def read(data: bytes) -> Minesweeper:
    if data[:2] == b"\0\0":
        return _play_scrambled(Cursor(data, 7))
    if data[:2] != _SIGNATURE:
        return _play_old(data)
    year = Cursor(data, 27).take(1)
    if year in b"58":
        return _play_scrambled(Cursor(data, 74))
    if year in b"67":
        return _play_scrambled(Cursor(data, 71), fields.name(Cursor(data, 53).counted()), wide=True)
    raise FormatError("this is a release of Minesweeper Clone that Sweeper does not know")


def _play_scrambled(cursor: Cursor, release: str = "0.97", *, wide: bool = False) -> Minesweeper:
    """Read release 0.97, or with `wide` samples the releases of 2006 and 2007."""
    month, day, year, hour, minute, second, _level, mode = cursor.numbers("BBH5B")
    cursor.take(3 if wide else 13)  # The time and the counts are worked out by playing.
    marks = bool(cursor.number())
    layout = cursor.layout(first=1)
    player = fields.name(cursor.counted())
    key, count = cursor.number(2), cursor.number(3)
    size = 6 if wide else 5
    data = cursor.take(count * size)
    check_count(count)
    readings = [_samples(data, order, wide) for order in _bit_orders(key, size)]
    samples = readings[0] if len(readings) == 1 else min(readings, key=_steps_back)
    events = _events(samples, left=4, middle=2, right=1)
    program = f"{_PROGRAM} {release}".strip()
    date = fields.local_date(year, month, day, hour, minute, second)
    helped = mode in (_KNOWN_BOARD, _CHEAT)
    return play(layout, events, program, player, date, helped, question_marks=marks)


def _bit_orders(key: int, size: int) -> list[list[int]]:
    """Work out where each plain bit of a sample is stored.

    The order is that of the digits of some sines and cosines, eight from each. For a few keys one
    of them rounds up to nine digits, and it is unknown what Clone then does, so each way is given.
    """
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    waves = [math.cos(c + 1000), math.sin(math.sqrt(b)), math.cos(c)]
    waves += [math.sin(math.sqrt(a) + 1000), math.cos(d), math.sin(d)]
    parts = [f"{round(abs(wave) * 1e8):08}" for wave in waves[:size]]
    ways = ("".join(part[cut] for part in parts) for cut in (slice(8), slice(9), slice(-8, None)))
    return [sorted(range(8 * size), key=digits.__getitem__) for digits in dict.fromkeys(ways)]


def _samples(data: bytes, order: list[int], wide: bool) -> list[Sample]:
    if wide:
        unscrambled = _unscramble(data, order, widths=(3, 11, 11, 22))
        return [(time, held, x - 32, y - 32) for held, y, x, time in unscrambled]
    unscrambled = _unscramble(data, order, widths=(3, 9, 9, 7, 10))
    return [(1000 * whole + 10 * part, held, x, y) for held, y, x, part, whole in unscrambled]


def _unscramble(data: bytes, order: list[int], widths: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Yield the fields of each sample, which have these numbers of bits.

    Each byte position of all samples is taken as one long integer, so that one shift moves a bit
    of every sample.
    """
    size = len(order) // 8
    count = len(data) // size
    stored = [int.from_bytes(data[place::size]) for place in range(size)]
    lowest_bits = int.from_bytes(b"\1" * count)
    sample, sources = struct.Struct(f"<{len(widths)}I"), iter(order)
    samples = bytearray(sample.size * count)
    for field, width in enumerate(widths):
        for done in range(0, width, 8):
            plain = 0
            for bit, source in enumerate(islice(sources, min(8, width - done))):
                plain |= (stored[source // 8] >> source % 8 & lowest_bits) << bit
            samples[4 * field + done // 8 :: sample.size] = plain.to_bytes(count)
    return sample.iter_unpack(samples)


def _steps_back(samples: list[Sample]) -> int:
    return sum(later[0] < earlier[0] for earlier, later in pairwise(samples))


def _play_old(data: bytes) -> Minesweeper:
    """Read release 0.96 or earlier, which has no signature and does not count its samples."""
    if data[:2] not in _OLD_SIZES:
        raise FormatError("this is not a replay of {program}", program=_PROGRAM)
    cursor = Cursor(data)
    layout = cursor.layout()
    marks, _spare = cursor.take(2)
    time_at, player = _old_ending(data)
    if time_at < cursor.position + _OLD_SAMPLE.size:
        raise cut_short()
    seconds, hundredths = Cursor(data, time_at).numbers("HB")
    game_time = 1000 * seconds + 10 * hundredths
    count = (time_at - cursor.position) // _OLD_SAMPLE.size
    check_count(count)
    samples: list[Sample] = []
    for seconds, hundredths, buttons, x, y in _OLD_SAMPLE.iter_unpack(
        cursor.take(count * _OLD_SAMPLE.size)
    ):
        time = 1000 * seconds + 10 * hundredths
        if not (samples[-1][0] if samples else 0) <= time <= game_time:
            break
        samples.append((time, buttons, x, y))
    if not samples:
        raise cut_short()
    time, _buttons, x, y = samples[-1]
    events = _events([*samples, (time, 0, x, y)], left=1, middle=2, right=4)
    game = play(layout, events, _PROGRAM, player, question_marks=bool(marks))
    # In a cut file, other bytes stand where the time and the text behind it should.
    time_fits = game.time_ms == game_time > 0
    text_follows = 0 not in data[time_at + 3 : time_at + 13]
    if game.over + time_fits + text_follows < 2:
        raise cut_short()
    return game


def _old_ending(data: bytes) -> tuple[int, str]:
    """Return where the time stands, and the name behind it."""
    if not (data[-1:].isdigit() or data[-22:-21].isdigit()):
        time_at = len(data) - 125
    elif data[-13:-10] == b"   ":
        time_at = len(data) - 113
    else:
        return len(data) - 13, ""
    return time_at, fields.name(data[time_at + 3 : time_at + 3 + _NAME_BYTES])


def _events(samples: Iterable[Sample], *, left: int, middle: int, right: int) -> list[Event]:
    """Return what changed from each sample to the next. The arguments are the buttons' bits."""
    buttons = ((left, "lc", "lr"), (right, "rc", "rr"), (middle, "mc", "mr"))
    events: list[Event] = []
    before, last_x, last_y = 0, None, None
    for time, held, x, y in samples:
        if x != last_x or y != last_y:
            events.append((time, "mv", x, y))
            last_x, last_y = x, y
        if held != before:
            events += [(time, down, x, y) for bit, down, _up in buttons if held & ~before & bit]
            events += [(time, up, x, y) for bit, _down, up in buttons if before & ~held & bit]
            before = held
    return events
