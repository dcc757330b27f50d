"""Standard output and standard error when nobody reads them, as after `| head` or `>&-`."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO, cast

from sweeper.platforms import host


def reader_left(error: OSError) -> bool:
    """Return whether a write failed because its pipe or its descriptor is closed."""
    return host.is_closed_pipe(error) or error.errno == errno.EBADF


def discard_output(stream: TextIO) -> None:
    """Send the rest of a stream nowhere. Otherwise Python's last flush would fail again."""
    with contextlib.suppress(AttributeError, OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextlib.contextmanager
def guarded(*, stop_unread: bool) -> Iterator[None]:
    """Let a command run to its end, and so to its true status, whether or not it is read.

    With `stop_unread` a closed standard output raises, for commands that do nothing but print.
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
        if not stop_unread:
            output = cast(TextIO, _Tolerant(output, reader_left))
        stack.enter_context(contextlib.redirect_stdout(output))
        stack.enter_context(contextlib.redirect_stderr(cast(TextIO, _Tolerant(errors))))
        yield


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
            discard_output(self._stream)
