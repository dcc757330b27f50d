"""The file that unexpected errors go to."""

import contextlib
import sys
import time
import traceback
from pathlib import Path

import sweeper

_MAX_BYTES = 1 << 20


def log_fault(home: Path, fault: BaseException) -> Path:
    """Add an error to the log, and return the log's path. If that fails, it goes to stderr."""
    path = home / "sweeper.log"
    heading = f"{time.asctime()}  Sweeper {sweeper.__version__}, Python {sys.version.split()[0]}"
    text = f"{heading}, {sys.platform}\n{''.join(traceback.format_exception(fault))}\n"
    try:
        home.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            if path.stat().st_size > _MAX_BYTES:
                path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(text)
    except OSError:
        print(text, file=sys.stderr)
    return path
