"""How commands print: JSON lines, tables, complaints and progress."""

import argparse
import json
import sys
import time
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from sweeper.errors import printable


def add_json_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def print_json(facts: Mapping[str, object]) -> None:
    print(json.dumps(facts))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(headings), *([printable("-" if v is None else v) for v in row] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            text + " " * (width - _width(text)) for text, width in zip(line, widths, strict=True)
        )
        print("  ".join(cells).rstrip())


def _width(text: str) -> int:
    """A Chinese character takes two columns of a terminal. An accent or a joiner takes none."""
    if text.isascii():
        return len(text)
    spacing = (sign for sign in text if unicodedata.category(sign) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(sign) in ("W", "F") else 1 for sign in spacing)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def complain(problem: object) -> None:
    """Print one line on stderr. Without a stderr, `print` would write it among the results."""
    if sys.stderr is not None:
        print(f"sweeper: {printable(problem)}", file=sys.stderr)


class Progress:
    """A count on stderr that rewrites itself on a terminal, and is a rare line in a log."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._live = sys.stderr.isatty()
        self._shown_at = time.monotonic()
        self._width = 0

    def show(self, done: int, total: int) -> None:
        if time.monotonic() - self._shown_at < (0.1 if self._live else 10):
            return
        self._shown_at = time.monotonic()
        text = f"{done} of {total} {self._noun}"
        self._width = len(text) if self._live else 0
        print(text, end="\r" if self._live else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Call before printing anything else."""
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0
