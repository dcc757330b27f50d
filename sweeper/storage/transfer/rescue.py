"""Builds a new history from the backup and from every row that SQLite can still select."""

import contextlib
import shutil
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sweeper.files import file_error, move, unused_path
from sweeper.storage.history import backup
from sweeper.storage.history.database import DamagedError, Database, StorageError
from sweeper.storage.history.games import History
from sweeper.storage.history.schema import Report
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.transfer.salvage import salvage


class Rescued(NamedTuple):
    """What a rescue saved and what it lost. A loss is None if too little is left to count it."""

    games: int
    lost_games: int | None = 0
    lost_results: int | None = 0
    """The tries at drills, and the mistakes that were kept to be asked again."""
    lost_players: int = 0
    backup_date: datetime | None = None
    """When the backup was made, if there was one."""

    @property
    def complete(self) -> bool:
        return self.lost_games == self.lost_results == self.lost_players == 0


def rebuild(home: Path, history: History, progress: Report) -> Rescued:
    """Fill a new history from the files of a data directory, which are only read."""
    saved, date = home / backup.BACKUP_NAME, backup.date_of(home)
    if date:
        try:
            with contextlib.closing(Database(saved)) as database:
                database.check()
                database.copy_to(history.database.path)
        except DamagedError:
            salvage(saved, history, progress)
    had = salvage(home / HISTORY_FILE, history, progress)

    def lost(*tables: str) -> int | None:
        with history.database.reading() as db:
            kept = sum(db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables)
        if not had.keys() >= set(tables):
            return None
        # If the backup held more than the file counts, the file was wiped and its count is wrong.
        missing: int = sum(had[name] for name in tables) - kept
        return None if missing < 0 else missing

    players = lost("players") or 0
    return Rescued(history.count(), lost("games"), lost("drills", "mistakes"), players, date)


def replace_history(home: Path, progress: Report) -> tuple[Rescued, Path | None]:
    """Put a rebuilt history in place of the present one, and return where that is now kept.

    Until the last step, which is a rename, the present file stays where it was.
    """
    path, kept = home / HISTORY_FILE, None
    try:
        with backup.scratch_folder(home) as folder:
            before = _state(path)
            with History(folder) as history:
                rescued = rebuild(home, history, progress)
            copy = before[0] and shutil.copyfile(path, folder / "damaged")
            if _state(path) != before:
                raise StorageError("another window changed the history meanwhile; try again")
            if copy:
                kept = unused_path(path.with_stem(f"{path.stem}-damaged"))
                move(copy, kept)
            # SQLite would apply the old file's journal to the new one.
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
            move(folder / HISTORY_FILE, path)
    except OSError as error:
        raise file_error(error, path) from error
    backup.refresh(home, at_once=True)
    return rescued, kept


def _state(path: Path) -> tuple[int, int]:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else (0, 0)
