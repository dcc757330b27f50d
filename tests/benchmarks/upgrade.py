"""The migration of a large history from the second schema, its backup and its rescue."""

import contextlib
import os
import sqlite3
import tempfile
from datetime import timedelta
from pathlib import Path

from support.figures import amount, clock_and_cpu, report
from support.histories import START, played_game
from sweeper.storage.history import backup, rows, unreported
from sweeper.storage.history.rows import pack
from sweeper.storage.history.schema import MIGRATIONS
from sweeper.storage.transfer import replace_history, upgrade

GAMES = amount(100_000, 20)


def old_history(home, count, level="beginner"):
    """Every game is the same win, with its pointer's path, at another date."""
    record = played_game(level, 1, date=START.isoformat()).record
    text, row = record.text(), rows.row_of(rows.prepare(record)) | {"owner": 1}
    for column in ("board", "challenge", "daily"):
        del row[column]
    row["merit"] = row.pop("sort_key")
    add = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    with contextlib.closing(sqlite3.connect(home / "history.db")) as db, db:
        for migration in MIGRATIONS[:2]:
            migration(db, unreported)
        db.execute("PRAGMA user_version = 2")
        for number in range(count):
            date = (START + timedelta(minutes=number)).isoformat()
            row |= {"digest": os.urandom(16), "date": date, "at": row["at"] + 60_000}
            packed = pack(text.replace(START.isoformat(), date))
            game_id = db.execute(add, row).lastrowid
            db.execute("INSERT INTO records VALUES (?, ?)", (game_id, packed))


def timed(name, action, *arguments):
    clock, cpu = clock_and_cpu(action, *arguments)
    report(name, clock / 1000, "s")
    report("  of which CPU", cpu / 1000, "s")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        old_history(home, GAMES)
        report(f"{GAMES:,} beginner wins", (home / "history.db").stat().st_size / 1e6, "MB")
        timed("migrate them", upgrade, home, unreported)
        timed("back them up", backup.refresh, home)
        timed("compare the history with its backup, as each launch does", backup.holds_more, home)
        (home / "history.db").unlink()
        timed("restore them", replace_history, home, unreported)


if __name__ == "__main__":
    main()
