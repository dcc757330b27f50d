import contextlib
import sqlite3
from unittest import mock

import pytest

from support.histories import invent, played_game, small, store
from sweeper.errors import SweeperError
from sweeper.storage.history import History, StorageError, database, prepare
from sweeper.storage.history.database import Database
from sweeper.storage.history.schema import MIGRATIONS


@pytest.fixture
def path(home):
    store(home, small())
    return home / "history.db"


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def contents(home):
    return {file.name: file.read_bytes() for file in home.iterdir()}


def refuses_to_store(home, cause):
    before = contents(home)
    with pytest.raises(StorageError, match=f"history.db: .*{cause}"):
        store(home, small("lost"))
    assert contents(home) == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database\n" * 500,
        lambda data: b"\n",
        lambda data: data[:100],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + bytes(4096),
        lambda data: bytes(len(data)),
    ],
)
def test_a_damaged_file_is_left_as_it_is(home, path, spoil):
    path.write_bytes(spoil(path.read_bytes()))
    refuses_to_store(home, "is damaged .* rescue its games")


def test_damage_on_any_page_is_found_before_writing(home):
    invent(home, 100)
    path = home / "history.db"
    whole = path.read_bytes()
    for start in range(0, len(whole), 4096):
        path.write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
        refuses_to_store(home, "is damaged")


def test_a_newer_file_is_neither_read_nor_written(home, path):
    sql(path, "ALTER TABLE games ADD COLUMN note")
    sql(path, "PRAGMA user_version = 99")
    refuses_to_store(home, "a newer Sweeper wrote this history, in version 99")
    with History(home) as history, pytest.raises(StorageError, match="update Sweeper"):
        history.count()


@pytest.mark.parametrize("version", [0, 1])
def test_another_programs_database_is_left_as_it_is(home, version):
    home.mkdir()
    sql(home / "history.db", "CREATE TABLE recipes (name)")
    sql(home / "history.db", f"PRAGMA user_version = {version}")
    refuses_to_store(home, "not a history of Sweeper")


def test_a_locked_file_takes_the_game_once_it_is_free(home, path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.02)
    with History(home) as history:
        with contextlib.closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN EXCLUSIVE")
            with pytest.raises(StorageError, match="another program has locked"):
                history.add(small("lost"))
        assert history.add_all([prepare(small("lost"))]) == [True]
        assert history.count() == 2


def test_a_read_only_file_can_still_be_read(home, path, monkeypatch):
    # Permissions would not hold back a test that runs as root.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda p, *a, **k: connect(f"{p.as_uri()}?mode=ro", *a, uri=True, **k)
    )
    refuses_to_store(home, "read-only .* SWEEPER_HOME")
    with History(home) as history:
        assert history.count() == 1


def test_a_full_disk_changes_nothing(home, path):
    before = contents(home)
    with History(home) as history:
        with history.reading() as db:
            db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError, match="the disk is full"):
            history.add(played_game("expert", 1).record)
    assert contents(home) == before


def test_a_file_or_folder_in_the_way_is_named(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SweeperError, match="file"):
        store(tmp_path / "file", small())
    (tmp_path / "history.db").mkdir()
    with pytest.raises(SweeperError, match="this is a folder"):
        store(tmp_path, small())


def test_an_empty_file_is_a_new_history(home):
    home.mkdir()
    (home / "history.db").touch()
    with History(home) as history:
        assert history.count() == 0
        assert contents(home) == {"history.db": b""}
        assert history.add_all([prepare(small())]) == [True]


def add_notes(db, _progress):
    db.execute("ALTER TABLE games ADD COLUMN note TEXT DEFAULT 'none'")


def notes(path, *migrations):
    with (
        mock.patch.object(database, "MIGRATIONS", (*MIGRATIONS, *migrations)),
        Database(path) as later,
        later.reading() as db,
    ):
        return db.execute("SELECT note FROM games").fetchall()


def test_a_migration_makes_a_backup_first_and_runs_once(home, path):
    version, rows = len(MIGRATIONS), sql(path, "SELECT * FROM games")
    assert notes(path, add_notes) == notes(path, add_notes) == [("none",)]
    backup = home / f"history-v{version}-backup.db"
    assert set(home.iterdir()) == {path, backup}
    assert sql(path, "PRAGMA user_version") == [(version + 1,)]
    assert sql(backup, "PRAGMA user_version") == [(version,)]
    assert sql(backup, "SELECT * FROM games") == rows


def test_an_earlier_backup_is_kept(home, path):
    earlier = home / f"history-v{len(MIGRATIONS)}-backup.db"
    earlier.write_text("earlier")
    notes(path, add_notes)
    assert earlier.read_text() == "earlier"
    assert sql(earlier.with_stem(f"{earlier.stem}-2"), "SELECT count(*) FROM games") == [(1,)]


def test_a_migration_that_fails_changes_nothing(home, path):
    before = contents(home)
    with pytest.raises(StorageError, match="no such table"):
        notes(path, add_notes, lambda db, _progress: db.execute("DROP TABLE missing"))
    assert contents(home) == before
