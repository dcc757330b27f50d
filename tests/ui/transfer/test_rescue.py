"""What a launch does about an old, emptied or overwritten history."""

import shutil
from pathlib import Path

import pytest

from support.histories import day, small, store
from support.window import dialogs, pump, texts, widget_with
from sweeper.storage import paths
from sweeper.storage.history import History, backup, schema
from sweeper.text.names import date_text
from sweeper.ui import launch as launching

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def start(launch, monkeypatch):
    monkeypatch.setattr(launching, "_CHECK_AFTER_MS", 0)

    def fill(window):
        launching.look_after_history(window)
        window.show_mines()

    return lambda: launch(fill)


@pytest.fixture
def backed_up(home):
    store(home, small(date=day(1)), small(date=day(2)))
    backup.refresh(home)
    return home / "history.db"


def count(home):
    with History(home) as history:
        return history.count()


@pytest.mark.parametrize(
    ("spoil", "button"),
    [(Path.unlink, "Restore"), (lambda path: path.write_text("x" * 5000), "Rescue History")],
)
def test_a_lost_history_comes_back_from_its_backup(start, backed_up, home, spoil, button):
    spoil(backed_up)
    (home / "rescue-killed.tmp").mkdir()
    app = start()
    pump(app, lambda: dialogs(app))
    (window,) = dialogs(app)
    assert f"backup of {date_text(backup.date_of(home))}" in " ".join(texts(window))
    widget_with(window, button).invoke()
    pump(app, lambda: "A new history is ready" in texts(window))
    assert (count(home), list(home.glob("*.tmp"))) == (2, [])


def test_starting_afresh_keeps_the_backup_and_ends_the_question(start, backed_up, home):
    backed_up.unlink()
    app = start()
    pump(app, lambda: dialogs(app))
    widget_with(dialogs(app)[0], "Start Afresh").invoke()
    assert (dialogs(app), backup.holds_more(home)) == ([], False)
    assert (home / "history-backup-old.db").exists()


def test_a_long_migration_shows_its_progress(start, home, monkeypatch):
    home.mkdir()
    shutil.copy(FIXTURES / "v2" / "history.db", home)
    monkeypatch.setattr(paths, "_SLOW_BYTES", 0)
    shown = []
    monkeypatch.setattr(
        "sweeper.ui.transfer.job.JobWindow.report", lambda _state, *progress: shown.append(progress)
    )
    assert len(schema.MIGRATIONS) == paths.SCHEMA_VERSION and paths.needs_upgrade(home)
    app = start()
    pump(app, lambda: not dialogs(app))
    assert (shown[-1], paths.needs_upgrade(home), count(home)) == ((5, 6), False, 6)
