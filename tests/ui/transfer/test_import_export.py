import threading

import pytest
from PIL import Image

from support import replay_files as made
from support.histories import SMALL, day, small, store
from support.stats_windows import column, settle
from support.window import change_language, choose, dialogs, key, pump, texts, widget_with, win
from sweeper.blocks.game import Blocks
from sweeper.formats.reading import parse_game, read_game
from sweeper.mines import Difficulty, Rules
from sweeper.storage.history import EVERYONE, History
from sweeper.storage.players import FIRST
from sweeper.ui import players
from sweeper.ui.kit import descendants, sizing
from sweeper.ui.skins.editor import SkinEditor
from sweeper.ui.stats.best_times import BestTimes
from sweeper.ui.transfer import importing, opening


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "replays"
    (folder / "old").mkdir(parents=True)
    (folder / "a.avf").write_bytes(made.avf(name=b"[exit] {one}"))
    (folder / "b.evf").write_bytes(made.evf(name=b"Two"))
    (folder / "old" / "c.rmv").write_bytes(b"")
    monkeypatch.setattr(players, "ask_path", lambda *_arguments: folder)
    return folder


@pytest.fixture
def gate(monkeypatch):
    """Holds an import at its first file."""
    reached, go = threading.Event(), threading.Event()

    def parse_slowly(data, extension):
        reached.set()
        go.wait(20)
        return parse_game(data, extension)

    monkeypatch.setattr("sweeper.storage.transfer.importing.parse_game", parse_slowly)
    yield reached, go
    go.set()


def start_import(app):
    listing = players.PlayersDialog(app.services).present()
    widget_with(listing, "Import Folder…").invoke()
    listing.close()
    return importing.ImportWindow.find(app.services.theme)


def chooser(window):
    (names,) = (each for each in descendants(window) if each.winfo_class() == "TCombobox")
    return names


def test_import_ends_with_counts_reasons_and_players(app, folder, home):
    window = start_import(app)
    pump(app, lambda: not window.running)
    shown = texts(window)
    assert shown[2:8] == ["2", "added", "0", "already present", "1", "refused"]
    assert window.reasons.get("1.0", "end").strip() == "old/c.rmv: the file is empty"
    assert chooser(window).get() == "[exit] {one} (1 game)"
    for own in (True, False):
        key(widget_with(window, "Count as mine"), "space")
        pump(app)
        with History(home) as history:
            assert [bool(each.owner) for each in history.imported_players()] == [False, own]
    change_language(app, "zh")
    assert "空" in window.reasons.get("1.0", "end")


@pytest.mark.parametrize("own", [False, True])
def test_after_an_import_best_times_opens_where_most_of_its_games_stand(app, folder, home, own):
    hard = Rules(Difficulty(2, 5, 2, no_guess=True), hard=True)
    store(home, small())
    app.services.settings.remember(Rules(SMALL))
    for ms in (1200, 1300, 1400):
        record = small(
            time_ms=ms, hard="yes", origin="imported", player="Kim", **{"no-guess": "yes"}
        )
        (folder / f"{ms}.sweep").write_text(record.text())
    window = start_import(app)
    pump(app, lambda: not window.running)
    if own:
        widget_with(window, "Count as mine").invoke()
        pump(app)
    widget_with(window, "Best Times").invoke()
    best = settle(BestTimes.find(app.services.theme))
    assert (best.category, column(best.table, "time_ms")) == (
        hard,
        ["1.200 s", "1.300 s", "1.400 s"],
    )
    assert best.player == (FIRST if own else EVERYONE)


def test_a_picture_that_is_opened_is_offered_as_a_skin(app, tmp_path):
    Image.new("RGB", (300, 200), "teal").save(tmp_path / "sea.BMP")
    opening.open_file(app.services, tmp_path / "sea.BMP")
    pump(app, lambda: dialogs(app))
    gallery = dialogs(app)[0]
    pump(app, lambda: any(isinstance(each, SkinEditor) for each in gallery.winfo_children()))
    assert "sea.BMP" in texts(gallery)


def test_a_zip_of_pictures_that_is_opened_goes_to_the_skins(app, tmp_path):
    Image.new("RGB", (32, 32), "teal").save(tmp_path / "covered.png")
    files = {"covered.png": (tmp_path / "covered.png").read_bytes(), "readme.txt": b"Mine"}
    (tmp_path / "teal.zip").write_bytes(made.zipped(files))
    opening.open_file(app.services, tmp_path / "teal.zip")
    pump(app, lambda: dialogs(app))
    assert [window.title() for window in dialogs(app)][:1] == ["Skin Gallery"]


def test_an_import_holds_nothing_up_and_can_be_cancelled(app, folder, gate, home):
    reached, go = gate
    window = start_import(app)
    pump(app, reached.is_set)
    saved = []
    app.services.disk.submit(lambda: "saved", saved.append)
    pump(app, lambda: saved)
    assert window.running and start_import(app) is window
    key(window, "Escape")
    go.set()
    assert window.state() == "withdrawn"
    pump(app, lambda: not dialogs(app))
    with History(home) as history:
        assert history.count() == 1


def test_a_folder_without_games_says_what_is_read(app, tmp_path):
    (tmp_path / "bare").mkdir()
    window = importing.ImportWindow(app.services, tmp_path / "bare").present()
    pump(app, lambda: not window.running)
    assert texts(window)[0] == "No games found"


@pytest.fixture
def record():
    return parse_game(made.avf(), ".avf").record


def export_to(app, record, path, choice, monkeypatch):
    monkeypatch.setattr(opening, "ask_path", lambda *_arguments: path)
    dialog = opening.SaveDialog(app.services, app.root, record).present(modal=True)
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
    dialog = opening.SaveDialog(app.services, app.root, Blocks().record).present(modal=True)
    pump(app)
    assert dialog.focus_lastfor() is widget_with(dialog, "Sweeper game (.sweep)")
    assert widget_with(dialog, "Animation (.gif)").instate(["disabled"])
    assert widget_with(dialog, "Sweeper game (.sweep)").instate(["selected"])
    assert "Only a .sweep file can hold a game of Blocks" in texts(dialog)


def open_by_menu(app, monkeypatch, *paths):
    monkeypatch.setattr(opening, "ask_paths", lambda *_arguments: paths)
    choose(app, "Open…")
    pump(app)
    return dialogs(app)[-1]


def test_open_imports_several_files(app, folder, monkeypatch):
    window = open_by_menu(app, monkeypatch, folder / "a.avf", folder / "old" / "c.rmv")
    pump(app, lambda: not window.running)
    assert texts(window)[2:8] == ["1", "added", "0", "already present", "1", "refused"]


def test_open_offers_to_add_a_replay_until_the_history_has_it(app, folder, monkeypatch):
    widget_with(open_by_menu(app, monkeypatch, folder / "a.avf"), "Add to History").invoke()
    (window,) = dialogs(app)
    pump(app, lambda: not window.running)
    assert texts(window)[2:4] == ["1", "added"]
    window.close()
    assert type(open_by_menu(app, monkeypatch, folder / "a.avf")).__name__ == "MinesReplay"


def test_save_asks_for_a_format_only_once_the_game_is_over(app, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "ask_path", lambda *_arguments: tmp_path / "a.sweep")
    choose(app, "Save…")
    pump(app)
    assert (dialogs(app), read_game(tmp_path / "a.sweep").over) == ([], False)
    win(app)
    choose(app, "Save…")
    assert "Save this game as" in texts(dialogs(app)[-1])


def test_a_zip_that_is_opened_is_imported_and_what_was_passed_over_is_said(app, tmp_path):
    files = {"a.avf": made.avf(), "x/b.evf": b"", "a.jpg": b"", "more.7z": b""}
    (tmp_path / "a.zip").write_bytes(made.zipped(files))
    opening.open_file(app.services, tmp_path / "a.zip")
    pump(app, lambda: dialogs(app))
    (window,) = dialogs(app)
    pump(app, lambda: not window.running)
    assert texts(window)[2:4] == ["1", "added"]
    assert window.reasons.get("1.0", "end").strip() == "x/b.evf: the file is empty"
    shown = " ".join(texts(window))
    assert "Passed over 2 files" in shown and "(1 .jpg, 1 .7z)" in shown and "7-Zip" in shown


@pytest.mark.parametrize(
    ("typed", "owners"), [("", [""]), ("player  1", [""]), ("Kim", ["Kim"]), (None, [])]
)
def test_the_window_asks_whose_nameless_games_are(app, home, tmp_path, gate, typed, owners):
    (tmp_path / "a.sweep").write_text(small(date=day(1)).text())
    window = importing.ImportWindow(app.services, tmp_path / "a.sweep").present()
    # Without a window manager, a window that is rebuilt before it has the focus never gets it.
    pump(app, lambda: window.focus_lastfor() is not window)
    gate[1].set()
    pump(app, lambda: "Whose games are these?" in texts(window))
    pump(app, lambda: window.focus_lastfor() is not window)
    if typed:
        window.focus_lastfor().delete(0, "end")
        key(window, "Return")
        assert "A player's name cannot be empty" in texts(window)
        window.focus_lastfor().insert(0, typed)
    key(window, "Escape" if typed is None else "Return")
    pump(app, lambda: not window.running)
    with History(home) as history:
        assert [game.owner.name for game in history.games()] == owners


@pytest.mark.parametrize("writable", [True, False])
def test_exporting_a_players_games_goes_on_only_if_they_were_written(
    app, home, tmp_path, monkeypatch, writable
):
    store(home, small(date=day(1)), small(date=day(2), player="Bob"))
    target = tmp_path / "out"
    if not writable:
        target.write_text("a file")
    monkeypatch.setattr(players, "ask_path", lambda *_arguments: target)
    listing = players.PlayersDialog(app.services).present()
    for button in ("Remove…", "Export First…"):
        pump(app, lambda: not app.services.disk.pending)
        widget_with(dialogs(app)[-1], button).invoke()
    window = dialogs(app)[-1]
    pump(app, lambda: not window.running)
    assert texts(window)[0] == ("1 game was exported" if writable else "The export was stopped")
    key(window, "Return")
    pump(app, lambda: not app.services.disk.pending)
    went_on = dialogs(app)[-1] is not listing
    assert went_on == len(list(tmp_path.glob("out/*/*.sweep"))) == writable


def test_any_name_can_be_claimed_and_the_report_fits_on_a_short_screen(
    app, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(sizing, "room", lambda theme, _widget: (theme.px(900), theme.px(470)))
    files = {
        f"{name}.sweep": small(date=day(ord(name)), origin="imported", player=name).text().encode()
        for name in "ABCDEF"
    }
    files |= {f"{number}.avf": b"" for number in range(9)} | {"more.rar": b""}
    (tmp_path / "a.zip").write_bytes(made.zipped(files))
    window = importing.ImportWindow(app.services, tmp_path / "a.zip").present()
    pump(app, lambda: not window.running)
    chooser(window).current(5)
    chooser(window).event_generate("<<ComboboxSelected>>")
    assert chooser(window).get() == "F (1 game)"
    widget_with(window, "Count as mine").invoke()
    pump(app, lambda: not app.services.disk.pending)
    with History(home) as history:
        assert [each.name for each in history.imported_players() if each.owner] == ["F"]
    assert window.winfo_reqheight() <= app.services.theme.px(470)
    widget_with(window, "Best Times").invoke()
    assert [each.title() for each in dialogs(app)] == ["Best Times"]
