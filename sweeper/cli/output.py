"""Prints JSON lines, tables, complaints and progress, and copes when nobody reads them."""

import contextlib
import errno
import io
import json
import os
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TextIO, cast

from sweeper.errors import printable
from sweeper.files import file_error
from sweeper.mines import Rules
from sweeper.platforms import host


def print_json(facts: Mapping[str, object]) -> None:
    print(json.dumps(facts))


def rules_facts(rules: Rules) -> dict[str, object]:
    kind = {word.replace("-", "_"): applies for word, applies in rules.kind.items()}
    return {**rules.difficulty._asdict(), **kind}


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
        print(f"sweeper: {printable(problem)}", file=cast(TextIO, _Tolerant(sys.stderr)))


class ProgressLine:
    """A count on stderr that rewrites itself on a terminal, and is a rare line in a log."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._live = sys.stderr.isatty()
        self._shown_at = time.monotonic()
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.clear()

    def show(self, done: int, total: int) -> None:
        if time.monotonic() - self._shown_at < (0.1 if self._live else 10):
            return
        self._shown_at = time.monotonic()
        text = f"{done} of {total} {self._noun}"
        self._width = len(text) if self._live else 0
        print(text, end="\r" if self._live else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Wipe the count, so that something else can be printed."""
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0


@contextlib.contextmanager
def guarded_streams(*, stop_unread: bool) -> Iterator[None]:
    """Let a command run to its end, and so to its true status, even after `| head` or `>&-`.

    With `stop_unread` it ends quietly as soon as nobody reads it. Any other failure to print, such
    as a full disk, is a refusal.
    """
    with contextlib.ExitStack() as stack:
        output, errors = (
            stream or stack.enter_context(open(os.devnull, "w", encoding="utf-8"))
            for stream in (sys.stdout, sys.stderr)
        )
        for stream in (output, errors):
            if isinstance(stream, io.TextIOWrapper):
                # A name that the terminal cannot show is no reason to stop.
                stream.reconfigure(errors="backslashreplace")
        tolerant = cast(TextIO, _Tolerant(output, _reader_left))
        stack.enter_context(contextlib.redirect_stdout(output if stop_unread else tolerant))
        stack.enter_context(contextlib.redirect_stderr(cast(TextIO, _Tolerant(errors))))
        try:
            yield
            output.flush()
        except OSError as error:
            # Errors of files become SweeperErrors where they happen, so this one is of the output.
            if error.filename or not _reader_left(error):
                raise file_error(error, error.filename or "standard output") from error
        finally:
            # A refusal or a usage error keeps its own status if the output fails as well.
            _Tolerant(output).flush()


def _reader_left(error: OSError) -> bool:
    return host.is_closed_pipe(error) or error.errno == errno.EBADF


class _Tolerant:
    """A stream that discards its text from the first harmless failure on."""

    def __init__(
        self, stream: TextIO, harmless: Callable[[OSError], bool] = lambda error: True
    ) -> None:
        self._stream = stream
        self._harmless = harmless

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            if not self._harmless(error):
                raise
            # Python flushes the stream once more as it exits, and that must not fail again.
            with contextlib.suppress(AttributeError, OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
