"""Keeps scaled pictures and converted skins on disk, so that a launch needs no Pillow.

Losing them costs only time.
"""

import contextlib
import io
import json
import os
from binascii import crc32
from pathlib import Path
from typing import Any, NamedTuple

import sweeper
from sweeper.errors import SweeperError
from sweeper.files import read_bytes, write_atomically

MAX_BYTES = 64 << 20
MAX_ENTRIES = 400
# Raise the number when the same files come to give other pixels, or a bundled skin is redrawn.
_VERSION = f"{sweeper.__version__}/7"


class Entry(NamedTuple):
    facts: dict[str, Any]
    parts: dict[str, bytes]


def _path(home: Path, key: str) -> Path:
    return home / "cache" / "skins" / f"{crc32(ascii(key).encode()):08x}.sprites"


def fetch(home: Path, key: str, state: str) -> Entry | None:
    """Return what was stored under a key, if it is whole and its source is in the same state."""
    try:
        data = read_bytes(_path(home, key), MAX_BYTES)
        if data[:4] != crc32(memoryview(data)[4:]).to_bytes(4):
            return None
        end = data.index(b"\n", 4)
        label, facts, lengths = json.loads(data[4:end])
    except ValueError:
        return None
    if label != [_VERSION, key, state]:
        return None
    rest = io.BytesIO(data)
    rest.seek(end + 1)
    return Entry(facts, {name: rest.read(length) for name, length in lengths.items()})


def store(home: Path, key: str, state: str, entry: Entry) -> None:
    lengths = {name: len(part) for name, part in entry.parts.items()}
    head = json.dumps([[_VERSION, key, state], entry.facts, lengths])
    body = b"".join([head.encode(), b"\n", *entry.parts.values()])
    if len(body) > MAX_BYTES // 2:  # It would push everything else out.
        return
    path = _path(home, key)
    with contextlib.suppress(OSError, SweeperError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, crc32(body).to_bytes(4) + body, durable=False)
        _drop_oldest(path.parent)


def _drop_oldest(folder: Path) -> None:
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: -entry.stat().st_mtime_ns)
    total = 0
    for count, entry in enumerate(entries, 1):
        total += entry.stat().st_size
        if total > MAX_BYTES or count > MAX_ENTRIES:
            os.unlink(entry.path)
