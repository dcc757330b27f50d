import contextlib
import os
import shutil
import sqlite3
import time

import pytest

from support.histories import day, small, store
from sweeper.mines.coach import Shape
from sweeper.mines.drills import Try
from sweeper.storage.history import History, backup, training, unreported
from sweeper.storage.players import FIRST
from sweeper.storage.transfer import Importer, export_all, replace_history


@pytest.fixture
def path(home):
    """A history with a backup, in which Player 1 has the times 1 and 2, and Ann has 3."""
    store(home, small(time_ms=1), small(time_ms=2), small(time_ms=3, player="Ann"))
    with History(home) as history:
        training.add_try(history, history.player_named("Ann"), Try(Shape.ONE_ONE, 5, 900, True))
    backup.refresh(home)
    return home / "history.db"


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def backed_up(home):
    return sorted(ms for (ms,) in sql(home / backup.BACKUP_NAME, "SELECT time_ms FROM games"))


def owners(home):
    with History(home) as history:
        return {game.summary.time_ms: game.player for game in history.games()}


def test_it_is_refreshed_only_if_the_history_has_changed(home, path):
    made = (home / backup.BACKUP_NAME).stat().st_ino
    backup.refresh(home)
    assert (home / backup.BACKUP_NAME).stat().st_ino == made
    store(home, small(time_ms=4))
    backup.refresh(home)
    assert backed_up(home) == [1, 2, 3, 4]
    assert sorted(os.listdir(home)) == [backup.BACKUP_NAME, "history.db"]


def test_an_import_refreshes_it(home, path, tmp_path):
    (tmp_path / "a.sweep").write_text(small(time_ms=4, date=day(1)).text())
    with History(home) as history:
        Importer(pytest.fail).run(history, [tmp_path / "a.sweep"])
    assert backed_up(home) == [1, 2, 3, 4]


def test_a_large_history_is_copied_once_a_day(home, path, monkeypatch):
    monkeypatch.setattr(backup, "LARGE_BYTES", 0)
    store(home, small(time_ms=4))
    backup.refresh(home)
    assert backed_up(home) == [1, 2, 3]
    os.utime(home / backup.BACKUP_NAME, (0, time.time() - 25 * 3600))
    backup.refresh(home)
    assert backed_up(home) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: sql(path, "DELETE FROM games"),
        lambda path: sql(path, "DELETE FROM drills"),
    ],
)
def test_a_wiped_history_never_replaces_it_and_is_restored_with_its_new_games(home, path, spoil):
    spoil(path)
    store(home, small(time_ms=4))
    backup.refresh(home)
    assert (backed_up(home), backup.holds_more(home)) == ([1, 2, 3], True)
    assert not replace_history(home, unreported)[0].complete
    assert (owners(home), backup.holds_more(home)) == ({1: "", 2: "", 3: "Ann", 4: ""}, False)
    assert len(sql(path, "SELECT * FROM drills")) == 1


def test_a_damaged_history_never_replaces_it_whichever_page_is_bad(home, path):
    store(home, small(time_ms=4))
    whole, before = path.read_bytes(), (home / backup.BACKUP_NAME).read_bytes()
    for start in range(0, len(whole), 4096):
        path.write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
        backup.refresh(home)
        assert (home / backup.BACKUP_NAME).read_bytes() == before or backed_up(home) == [1, 2, 3, 4]
    path.write_bytes(whole)
    sql(path, "UPDATE records SET packed = x'00' WHERE id = 1")
    (home / backup.BACKUP_NAME).write_bytes(before)
    backup.refresh(home, at_once=True)
    assert (home / backup.BACKUP_NAME).read_bytes() == before
    assert replace_history(home, unreported)[0].complete
    assert len(owners(home)) == 4


def test_what_was_deleted_on_purpose_does_not_come_back(home, path):
    with History(home) as history:
        history.delete(1)
        ann = history.player_named("Ann")
        history.remove_player(ann, history.holdings(ann))
    assert not backup.holds_more(home)
    path.unlink()
    replace_history(home, unreported)
    with History(home) as history:
        assert (owners(home), history.players()) == ({2: ""}, [FIRST])
    assert sql(path, "SELECT * FROM drills") == []


def test_a_rescue_keeps_what_changed_after_the_backup(home, path):
    with History(home) as history:
        history.give(1, history.rename_player(history.player_named("Ann"), "Anna"))
    store(home, small(time_ms=4))
    path.write_bytes(path.read_bytes()[:60] + bytes(12) + path.read_bytes()[72:])
    assert replace_history(home, unreported)[0].complete
    assert owners(home) == {1: "Anna", 2: "", 3: "Anna", 4: ""}


def test_export_reads_the_backup_of_a_missing_history(home, path, tmp_path):
    path.unlink()
    games, training_files, rescued = export_all(home, tmp_path / "out")
    assert (games, training_files, rescued.lost_games, path.exists()) == (3, 1, None, False)


def test_export_has_the_backup_too_when_a_game_was_played_after_the_wipe(home, path, tmp_path):
    path.unlink()
    store(home, small(time_ms=4))
    assert export_all(home, tmp_path / "out").games == 4


def test_a_damaged_backup_is_set_aside_and_made_anew(home, path):
    (home / backup.BACKUP_NAME).write_bytes(b"damaged" * 1000)
    store(home, small(time_ms=4))
    backup.refresh(home)
    assert backed_up(home) == [1, 2, 3, 4]
    assert (home / "history-backup-old.db").read_bytes() == b"damaged" * 1000


def test_only_the_copies_of_a_killed_rescue_are_cleared(home, path):
    with backup.scratch_folder(home) as running:
        shutil.copy(path, running)
        shutil.copytree(running, home / "rescue-killed.tmp", ignore=shutil.ignore_patterns("lock"))
        backup.clear_scratch(home)
        assert list(home.glob("*.tmp")) == [running]
