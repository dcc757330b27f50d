"""Keeps scaled pictures and converted skins on disk, so that a launch needs no Pillow.

Losing them costs only time. A value is made of built-in types, which is all that `marshal` takes.
"""

import contextlib
import marshal
import os
from binascii import crc32
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import sweeper
from sweeper.errors import SweeperError
from sweeper.files import read_bytes, write_atomically

Value = TypeVar("Value")

MAX_BYTES = 64 << 20
MAX_ENTRIES = 400
# Raise the number when the same files come to give other pixels, or a bundled skin is redrawn.
_VERSION = f"{sweeper.__version__}/9/{marshal.version}"


def cached(home: Path, key: str, state: str, make: Callable[[], Value]) -> Value:
    """Return what was stored under a key while its source was in this state, or else make it."""
    with contextlib.suppress(SweeperError):
        data = memoryview(read_bytes(_path(home, key), MAX_BYTES))
        if data[:4] == _checksum(key, state, data[4:]):
            stored: list[Value] = marshal.loads(data[4:])
            return stored[0]
    return store(home, key, state, make())


def store(home: Path, key: str, state: str, value: Value) -> Value:
    path, body = _path(home, key), marshal.dumps([value])
    if len(body) <= MAX_BYTES // 2:  # A larger one would push everything else out.
        with contextlib.suppress(OSError, SweeperError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _checksum(key, state, body) + body, durable=False)
            _drop_oldest(path.parent)
    return value


def _path(home: Path, key: str) -> Path:
    return home / "cache" / "skins" / f"{crc32(ascii(key).encode()):08x}.sprites"


def _checksum(key: str, state: str, body: bytes | memoryview) -> bytes:
    """One comparison refuses a file that is damaged, outdated or made for another key."""
    return crc32(body, crc32(ascii([_VERSION, key, state]).encode())).to_bytes(4)


def _drop_oldest(folder: Path) -> None:
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: -entry.stat().st_mtime_ns)
    total = 0
    for count, entry in enumerate(entries, 1):
        total += entry.stat().st_size
        if total > MAX_BYTES or count > MAX_ENTRIES:
            os.unlink(entry.path)
