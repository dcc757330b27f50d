import json
import sys
from tkinter import filedialog

import pytest

from support.display import needs_xvfb
from support.window import click
from sweeper.platforms.windowing import FileRequest
from sweeper.ui.services.file_dialogs import ask_path, ask_paths

pytestmark = pytest.mark.skipif(not needs_xvfb(), reason="Tk has the other systems' own dialogs")

SEVERAL = FileRequest("open several", "", [])
CHOOSER = """#!{python} -IS
import json, os, pathlib, sys, time
here = pathlib.Path(sys.argv[0]).parent
with open(here / "calls", "a") as calls:
    print(json.dumps(sys.argv), file=calls)
while (here / "wait").exists():
    time.sleep(0.01)
status, path = {answers!r}[len((here / "calls").read_text().splitlines()) - 1]
sys.stdout.buffer.write(os.fsencode(path) + b"\\n" * bool(path))
sys.exit(status)
"""


@pytest.fixture
def desktop(app, tmp_path, monkeypatch):
    """Installs stand-ins that give some answers in turn. It returns a way to read their calls."""

    def install(names, *answers):
        monkeypatch.setenv("PATH", str(tmp_path))
        for name in names.split():
            (tmp_path / name).write_text(CHOOSER.format(python=sys.executable, answers=answers))
            (tmp_path / name).chmod(0o755)
        return lambda: list(map(json.loads, (tmp_path / "calls").read_text().splitlines()))

    monkeypatch.delenv("XDG_CURRENT_DESKTOP", raising=False)
    monkeypatch.setattr(filedialog, "askopenfilename", lambda **_options: "/from/tk")
    return install


def ask(app, purpose="open", name=""):
    return ask_path(app.services, app.root, purpose, "Title", [("Games", [".sweep"])], name)


def test_the_window_lives_on_beneath_the_desktops_dialog_but_takes_no_input(app, desktop, tmp_path):
    calls = desktop("zenity kdialog", (0, "/a folder/Jérôme | 1.sweep "))
    (tmp_path / "wait").touch()
    game = app.screen.game

    def meanwhile():
        app.root.event_generate("<KeyPress>", keysym="3")
        seen.append(app.root.grab_current() is not None)
        (tmp_path / "wait").unlink()

    seen = []
    app.root.after(30, meanwhile)
    assert str(ask(app)) == "/a folder/Jérôme | 1.sweep "
    assert (seen, app.screen.game, app.root.grab_current()) == ([True], game, None)
    assert calls()[0][-2:] == [
        "--file-filter=Games | *.sweep *.SWEEP",
        "--file-filter=All files | *",
    ]
    click(app.screen.panel.board, (4, 4))
    assert game.record.moves


def test_several_files_at_once(app, desktop):
    calls = desktop("zenity", (0, "/a|b.avf\n/c d.avf"))
    assert list(map(str, ask_paths(app.services, app.root, SEVERAL))) == ["/a|b.avf", "/c d.avf"]
    assert "--multiple" in calls()[0]


def test_more_files_than_a_pipe_holds(app, desktop):
    names = [f"/replays/{number:080}.avf" for number in range(2000)]
    desktop("zenity", (0, "\n".join(names)))
    app.root.after(10_000, app.close)
    assert list(map(str, ask_paths(app.services, app.root, SEVERAL))) == names


def test_kde_gets_its_own_and_cancel_is_final(app, desktop, monkeypatch):
    calls = desktop("zenity kdialog", (1, ""))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    assert ask(app) is None
    assert [call[-1] for call in calls()] == ["Games (*.sweep *.SWEEP)\nAll files (*)"]


@pytest.mark.parametrize("programs", ["", "zenity"])
def test_tks_dialog_stands_in_for_one_that_is_missing_or_broken(app, desktop, programs):
    desktop(programs, (255, ""))
    assert str(ask(app)) == "/from/tk"


def test_an_added_extension_replaces_no_file_unasked(app, desktop, tmp_path):
    (tmp_path / "old.sweep").touch()
    calls = desktop("zenity", (0, str(tmp_path / "old")), (0, str(tmp_path / "new")))
    assert ask(app, "save", "game.sweep") == tmp_path / "new.sweep"
    assert f"--filename={tmp_path / 'old.sweep'}" in calls()[1]


def test_closing_the_window_ends_the_dialog(app, desktop, tmp_path):
    desktop("zenity", (0, "/late"))
    (tmp_path / "wait").touch()
    app.root.after(30, app.close)
    assert ask(app) is None
