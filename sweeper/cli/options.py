"""The kinds of argument that several commands take."""

import contextlib
from pathlib import Path

from sweeper.errors import excerpt
from sweeper.ui.play.zoom import LARGEST_CELL, SMALLEST_CELL


def count(text: str) -> int:
    return _number(text, range(1, 10**100), "from 1 up")


def seed(text: str) -> int:
    return _number(text, range(1 - 10**100, 10**100), "of up to 100 digits")


def cell_size(text: str) -> int:
    sizes = range(SMALLEST_CELL, LARGEST_CELL + 1)
    return _number(text, sizes, f"from {SMALLEST_CELL} to {LARGEST_CELL}")


def path(text: str) -> Path:
    if not text:
        # An unset variable in a script, which Path would take for the current folder.
        raise _wrong("is empty; write . for the current folder")
    return Path(text)


def _number(text: str, allowed: range, limits: str) -> int:
    with contextlib.suppress(ValueError):
        if int(text) in allowed:
            return int(text)
    raise _wrong(f"needs a whole number {limits}, not '{excerpt(text)}'")


def _wrong(cause: str) -> Exception:
    # The everyday launch loads this module, and should not wait for argparse.
    from argparse import ArgumentTypeError

    return ArgumentTypeError(cause)
