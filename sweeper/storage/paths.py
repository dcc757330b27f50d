"""The data directory: where it is, whether it needs an upgrade, its locks and its log."""

import contextlib
import errno
import os
import shutil
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import BinaryIO

import sweeper
from sweeper.files import move
from sweeper.platforms import host

HISTORY_FILE = "history.db"
SCHEMA_VERSION = 3
"""The number of migrations in `history/schema.py`, which the launch must not wait for."""
EARLIER = "earlier"
"""The folder for the histories of other Pythons, until they have been imported."""

# A smaller history is migrated in about a second, by whatever reads it first.
_SLOW_BYTES = 4 << 20
_VERSION_AND_OWNER = slice(60, 72)
_LOCK_IS_HELD = (errno.EAGAIN, errno.EWOULDBLOCK, errno.EACCES, errno.EDEADLK)
_MAX_LOG_BYTES = 1 << 20


def data_dir() -> Path:
    """The folder for everything that Sweeper keeps. It may not exist yet."""
    if home := os.environ.get("SWEEPER_HOME"):
        # Path.expanduser raises for a folder named like `~games`.
        return Path(os.path.expanduser(home)).absolute()
    # A run with SWEEPER_HOME set does not wait for this import.
    import platformdirs

    # Without appauthor=False, Windows repeats the name in the path.
    usual = Path(platformdirs.user_data_dir("sweeper", appauthor=False))
    folder, earlier = host.data_folders(usual)
    if earlier:
        with contextlib.suppress(OSError):
            _copy_together(earlier, folder)
    # If the copy has failed, the newest earlier folder serves, and the next launch tries again.
    return earlier[0] if earlier and not folder.is_dir() else folder


def needs_upgrade(home: Path) -> bool:
    """Whether `transfer.upgrade` has so much to do that the player should see its progress."""
    with contextlib.suppress(OSError), (home / HISTORY_FILE).open("rb") as file:
        header = file.read(100)[_VERSION_AND_OWNER]
        is_old = header.endswith(b"SWPR") and 0 < int.from_bytes(header[:4]) < SCHEMA_VERSION
        if is_old and file.seek(0, os.SEEK_END) > _SLOW_BYTES:
            return True
    return os.path.isdir(home / EARLIER)


def lock(path: Path) -> BinaryIO | None:
    """Open and lock a file, or return None if it is already locked.

    The system releases the lock when the file is closed or its process dies.
    """
    file = path.open("ab", buffering=0)
    try:
        host.lock(file)
    except OSError as error:
        # Some network drives have no locks. Saving unguarded is better than not saving.
        if error.errno in _LOCK_IS_HELD:
            file.close()
            return None
    return file


def log_fault(home: Path, fault: BaseException) -> Path:
    """Add an error to the log, and return the log's path. If that fails, it goes to stderr."""
    path = home / "sweeper.log"
    heading = f"{time.asctime()}  Sweeper {sweeper.__version__}, Python {sys.version.split()[0]}"
    text = f"{heading}, {sys.platform}\n{''.join(traceback.format_exception(fault))}\n"
    try:
        home.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            if path.stat().st_size > _MAX_LOG_BYTES:
                path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(text)
    except OSError:
        print(text, file=sys.stderr)
    return path


def _copy_together(earlier: list[Path], folder: Path) -> None:
    """Copy several data directories into a new one. The first is the newest, and its files win."""
    left_out = shutil.ignore_patterns("environments", "cache", "*.lock")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as drafts:
        draft = Path(drafts, "new")
        for number, source in enumerate(reversed(earlier)):
            for path in list(draft.glob("history*")):
                place = draft / EARLIER / str(number)
                place.mkdir(parents=True, exist_ok=True)
                move(path, place / path.name)
            shutil.copytree(source, draft, ignore=left_out, dirs_exist_ok=True)
        move(draft, folder)
