"""A lock on a file, which the system releases if the process that holds it dies."""

import contextlib
import errno
import os
from pathlib import Path
from typing import BinaryIO

from sweeper.platforms import host

_HELD = (errno.EAGAIN, errno.EWOULDBLOCK, errno.EACCES, errno.EDEADLK)


def acquire(path: Path) -> BinaryIO | None:
    """Open and lock a file, or return None if it is already locked. Closing it unlocks it."""
    file = path.open("ab", buffering=0)
    # Its last holder may have removed the file between our opening and our locking it.
    with contextlib.suppress(FileNotFoundError):
        if _lock(file) and os.path.samestat(os.fstat(file.fileno()), path.stat()):
            return file
    file.close()
    return None


def remove(file: BinaryIO, path: Path) -> None:
    """Release a lock and delete its file."""
    if not host.deletes_open_files:
        # Windows removes no open file, which also protects whoever locks it next.
        file.close()
    with contextlib.suppress(OSError):
        path.unlink()
    file.close()


def _lock(file: BinaryIO) -> bool:
    try:
        host.lock(file)
    except OSError as error:
        # Some network drives have no locks. Saving unguarded is better than not saving.
        return error.errno not in _HELD
    return True
