"""A lock on a file, which the system releases if the process that holds it dies."""

import errno
from pathlib import Path
from typing import BinaryIO

from sweeper.platforms import host

_HELD = (errno.EAGAIN, errno.EWOULDBLOCK, errno.EACCES, errno.EDEADLK)


def acquire(path: Path) -> BinaryIO | None:
    """Open and lock a file, or return None if it is already locked. Closing it unlocks it."""
    file = path.open("ab", buffering=0)
    try:
        host.lock(file)
    except OSError as error:
        # Some network drives have no locks. Saving unguarded is better than not saving.
        if error.errno in _HELD:
            file.close()
            return None
    return file
