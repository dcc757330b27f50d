"""Brings up to date what earlier versions, and other Pythons, have left in the data directory."""

import contextlib
import shutil
from pathlib import Path

from sweeper.storage.history import DamagedError, History, Report, backup
from sweeper.storage.paths import EARLIER
from sweeper.storage.transfer.exports import export_all
from sweeper.storage.transfer.importing import Importer


def upgrade(home: Path, progress: Report) -> None:
    """If this is stopped or killed, nothing is lost, and the next call starts again."""
    with History(home) as history:
        history.database.progress = progress
        # The first transaction that writes runs the migrations.
        with history.database.writing():
            pass
        for earlier in sorted(home.glob(f"{EARLIER}/*")):
            # The original of a history that cannot be read is still in the other Python's folder.
            with contextlib.suppress(DamagedError), backup.scratch_folder(home) as scratch:
                export_all(earlier, scratch, progress=progress)
                Importer(lambda _error: None).run(history, [scratch])
    shutil.rmtree(home / EARLIER, ignore_errors=True)
