"""What `play` and `blocks` do before there is a window, and when there can be none."""

import sys
import tkinter

import pytest

from sweeper.cli.main import main
from sweeper.mines import Minesweeper
from sweeper.platforms import host
from sweeper.ui import launch

LAUNCHES = pytest.mark.parametrize("command", ["", "play --level expert", "blocks"])


@pytest.fixture(autouse=True)
def no_display(monkeypatch, tmp_path):
    def refuse(**_options):
        raise tkinter.TclError("no display name\nand more")

    monkeypatch.setattr(tkinter, "Tk", refuse)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def refusal(capsys):
    """Runs a command that must be refused, and gives its one line."""

    def run(command):
        assert main(command.split()) == 1
        out, err = capsys.readouterr()
        (line,) = err.splitlines()
        assert out == ""
        return line.removeprefix("sweeper: ")

    return run


@LAUNCHES
def test_no_display(command, refusal):
    assert refusal(command).startswith("no window could be opened (no display name). Start")


@LAUNCHES
def test_no_tkinter(command, refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    monkeypatch.delitem(sys.modules, "sweeper.ui.launch")
    assert refusal(command).startswith("this Python has no tkinter. Install it")


@LAUNCHES
def test_a_fault_of_our_own_goes_to_the_log(command, refusal, monkeypatch, home):
    monkeypatch.setattr(launch, "run", lambda *arguments: 1 / 0)
    assert refusal(command) == f"something went wrong. The details are in {home / 'sweeper.log'}"
    assert "ZeroDivisionError" in (home / "sweeper.log").read_text()


@pytest.mark.parametrize("command", ["play ", ""])
@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("gone.avf", None, "there is no such file or folder"),
        ("empty.evf", "", "the file is empty"),
        ("notes", "sweep 1", "the name does not end in one of: .sweep"),
        ("cut.sweep", "sweep 1\ngame: mines\n", "line 2: the file is cut short"),
        (
            "cheat.sweep",
            "sweep 1\ngame: blocks\nmode: classic\nseed: 1\nmoves\n5 hold\nend 1",
            "line 6: 'hold' is not possible",
        ),
    ],
)
def test_a_bad_file_is_refused_before_any_window(command, name, contents, cause, refusal, tmp_path):
    if contents is not None:
        (tmp_path / name).write_text(contents)
    assert refusal(command + name).startswith(f"{name}: {cause}")


@pytest.mark.parametrize("command", ["play a.sweep", "a.sweep", "--level expert --no-guess"])
def test_a_good_file_or_size_gets_as_far_as_the_window(command, refusal, tmp_path):
    (tmp_path / "a.sweep").write_text(Minesweeper("expert").record.text())
    assert refusal(command).startswith("no window could be opened")


@pytest.mark.parametrize("command", ["play", "blocks"])
def test_a_missing_skin_is_refused_before_any_window(command, refusal):
    assert "no-such-skin" in refusal(f"{command} --skin no-such-skin")


def test_without_a_console_a_refusal_is_shown_in_a_box(monkeypatch):
    shown = []
    monkeypatch.setattr(host, "alert", shown.append)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["gone.avf"]) == 1
    assert shown == ["gone.avf: there is no such file or folder"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cell 7", "from 8 to 192, not '7'"),
        ("--cell 193", "from 8 to 192, not '193'"),
        ("--lang fr", "invalid choice: 'fr'"),
        ("a.sweep --level expert", "a FILE brings its own board"),
        ("a.sweep --no-guess", "a FILE brings its own board"),
        ("a.sweep --seed 0", "a FILE brings its own board"),
    ],
)
def test_wrong_usage(options, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["play", *options.split()])
    assert cause in capsys.readouterr().err.splitlines()[-1]
