import threading

import pytest

from support import replay_files as made
from support.window import key, pump, speak, texts, widget_with
from sweeper.blocks.game import Blocks
from sweeper.formats.reading import parse_game, read_game
from sweeper.storage.history import History
from sweeper.ui.dialogs import exporting, importing


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "replays"
    (folder / "old").mkdir(parents=True)
    (folder / "a.avf").write_bytes(made.avf(name=b"[exit] {one}"))
    (folder / "b.evf").write_bytes(made.evf(name=b"Two"))
    (folder / "old" / "c.rmv").write_bytes(b"")
    monkeypatch.setattr(importing, "ask_path", lambda *_arguments: folder)
    return folder


@pytest.fixture
def gate(monkeypatch):
    """Holds an import at its first file."""
    reached, go = threading.Event(), threading.Event()

    def parse_slowly(data, extension):
        reached.set()
        go.wait(20)
        return parse_game(data, extension)

    monkeypatch.setattr(importing, "parse_game", parse_slowly)
    yield reached, go
    go.set()


def start_import(app):
    importing.ask_and_import(app.services, "folder")
    return importing.ImportWindow.find(app.services.theme)


def test_import_ends_with_counts_reasons_and_players(app, folder, home):
    window = start_import(app)
    pump(app, lambda: not window.running)
    shown = texts(window)
    assert shown[2:8] == ["2", "added", "0", "already present", "1", "refused"]
    assert window.reasons.get("1.0", "end").strip() == "old/c.rmv: the file is empty"
    for own in (True, False):
        key(widget_with(window, "[exit] {one} (1 game)"), "space")
        pump(app)
        with History(home) as history:
            assert [bool(each.owner) for each in history.imported_players()] == [False, own]
    speak(app, "zh")
    assert "空" in window.reasons.get("1.0", "end")


def test_an_import_holds_nothing_up_and_can_be_cancelled(app, folder, gate):
    reached, go = gate
    window = start_import(app)
    pump(app, reached.is_set)
    saved = []
    app.services.disk.submit(lambda: "saved", saved.append)
    pump(app, lambda: saved)
    assert window.running and start_import(app) is window
    key(window, "Escape")
    go.set()
    pump(app, lambda: not window.running)
    assert texts(window)[0] == "The import was stopped"
    assert texts(window)[2:4] == ["1", "added"]


def test_a_folder_without_games_says_what_is_read(app, tmp_path):
    (tmp_path / "bare").mkdir()
    window = importing.ImportWindow(app.services, tmp_path / "bare").present()
    pump(app, lambda: not window.running)
    assert texts(window)[0] == "No games found"


@pytest.fixture
def record():
    return parse_game(made.avf(), ".avf").record


def export_to(app, record, path, choice, monkeypatch):
    monkeypatch.setattr(exporting, "ask_path", lambda *_arguments: path)
    dialog = exporting.ExportDialog(app.services, app.root, record).present(modal=True)
    key(widget_with(dialog, choice), "space")
    key(dialog, "Return")
    return dialog


@pytest.mark.parametrize(("typed", "name"), [("a.evf", "a.evf"), ("best 2.50", "best 2.50.evf")])
def test_export_by_keyboard(app, record, tmp_path, monkeypatch, typed, name):
    dialog = export_to(app, record, tmp_path / typed, "Metasweeper replay (.evf)", monkeypatch)
    pump(app, lambda: not dialog.winfo_exists())
    assert made.outcome(read_game(tmp_path / name)) == made.OUTCOME
    assert app.services.settings.export_format == ".evf"


def test_a_failed_export_says_why_and_stays_open(app, record, tmp_path, monkeypatch):
    dialog = export_to(app, record, tmp_path / "gone" / "a.gif", "Animation (.gif)", monkeypatch)
    pump(app, lambda: not dialog.worker.pending)
    assert "a.gif: there is no such file or folder" in texts(dialog)


def test_formats_that_cannot_hold_the_game_give_the_reason(app):
    dialog = exporting.ExportDialog(app.services, app.root, Blocks().record).present(modal=True)
    pump(app)
    assert dialog.focus_lastfor() is widget_with(dialog, "Sweeper game (.sweep)")
    assert widget_with(dialog, "Animation (.gif)").instate(["disabled"])
    assert widget_with(dialog, "Sweeper game (.sweep)").instate(["selected"])
    assert "Only a .sweep file can hold a game of Blocks" in texts(dialog)
