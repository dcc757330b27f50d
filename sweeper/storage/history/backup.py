"""The backup of the history, which SQLite makes.

Whatever the player deletes is deleted from the backup too. So a history that lacks something which
the backup holds has lost it, and such a history never replaces the backup.
"""

import contextlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.files import as_file_error, move, unused_path
from sweeper.storage.history.database import DamagedError, Database
from sweeper.storage.history.roster import Roster
from sweeper.storage.history.rows import unpack
from sweeper.storage.paths import HISTORY_FILE, lock
from sweeper.storage.players import Player

BACKUP_NAME = "history-backup.db"
# Copying and checking a larger history takes seconds, so it is done once a day.
LARGE_BYTES = 64 << 20
_DAY_SECONDS = 24 * 3600


def refresh(home: Path, *, at_once: bool = False) -> None:
    """Replace the backup, if the history has changed, is whole and has lost nothing.

    A failure is not reported. The old backup then stays, and the next call tries again.
    """
    path, target = home / HISTORY_FILE, home / BACKUP_NAME
    with contextlib.suppress(SweeperError, OSError):
        status, made = path.stat(), target.stat().st_mtime if target.exists() else 0
        recent = status.st_size > LARGE_BYTES and 0 <= time.time() - made < _DAY_SECONDS
        if not status.st_size or (not at_once and (recent or status.st_mtime < made < time.time())):
            return
        with scratch_folder(home) as folder, Database(path) as history:
            state = history.query("PRAGMA data_version")
            draft = folder / BACKUP_NAME
            history.copy_to(draft)
            with Database(draft) as copy:
                copy.check()
                # SQLite's own check does not look inside a Record.
                whole = copy.read(lambda row: bool(unpack(row[0])), "SELECT packed FROM records")
            if not all(whole) or holds_more(home, draft):
                return
            with history.writing() as db:
                # Another window may have deleted a game since the copy was made.
                if db.execute("PRAGMA data_version").fetchall() == state:
                    move(draft, target)


def date_of(home: Path) -> datetime | None:
    """When the backup was made, if there is one."""
    with contextlib.suppress(OSError):
        return datetime.fromtimestamp((home / BACKUP_NAME).stat().st_mtime)
    return None


def holds_more(home: Path, history: Path | None = None) -> bool:
    """Whether the backup has a game or a drill result that the history lacks."""
    if not (home / BACKUP_NAME).exists():
        return False
    with Database(history or home / HISTORY_FILE) as database:
        present = _contents(database)
    with _opened(home) as backup:
        return not _contents(backup) <= present
    return False


def delete(home: Path, digests: Sequence[bytes], player: Player | None = None) -> None:
    """Delete games from the backup, and a player, who is given with their key for exports."""
    if not (home / BACKUP_NAME).exists():
        return
    made = (home / BACKUP_NAME).stat().st_mtime
    with _opened(home) as backup, backup.writing() as db:
        db.executemany("DELETE FROM games WHERE digest = ?", zip(digests))
        for each in backup.players():
            if player and backup.as_exported(each).key == player.key:
                backup.remove(each)
    # The file's date goes on telling when the backup was made.
    with contextlib.suppress(OSError):
        os.utime(home / BACKUP_NAME, (made, made))


def set_aside(home: Path) -> None:
    """Keep the backup under a name that Sweeper does not read, so that a new one can be made."""
    path = home / BACKUP_NAME
    with as_file_error(path):
        move(path, unused_path(path.with_stem(f"{path.stem}-old")))


@contextlib.contextmanager
def scratch_folder(parent: Path | None) -> Iterator[Path]:
    """A folder for copies of the history. If its process is killed, `clear_scratch` removes it."""
    with (
        tempfile.TemporaryDirectory(
            ".tmp", "rescue-", parent, ignore_cleanup_errors=True
        ) as folder,
        lock(Path(folder, "lock")) or contextlib.nullcontext(),
    ):
        yield Path(folder)


def clear_scratch(home: Path) -> None:
    for folder in home.glob("rescue-*.tmp"):
        with contextlib.suppress(OSError):
            if held := lock(folder / "lock"):
                held.close()
                shutil.rmtree(folder)


@contextlib.contextmanager
def _opened(home: Path) -> Iterator[Roster]:
    """The backup. One that turns out to be damaged is set aside, and the block ends there."""
    try:
        with Roster(home / BACKUP_NAME) as backup:
            yield backup
    except DamagedError:
        set_aside(home)


def _contents(database: Database) -> set[object]:
    games = database.query("SELECT digest FROM games")
    return {*games, *database.query("SELECT at, shape FROM drills")}
