import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sweeper
from support import replay_files as made
from sweeper.cli import history
from sweeper.cli.main import COMMANDS, main
from sweeper.storage.history import History

ROOT = Path(sweeper.__file__).parents[1]
SKIN_ACTIONS = [f"skin {action}" for action in ("list", "check", "add", "new", "preview")]
BOARDS = "generate --level expert --start 0,0 --count"


@pytest.fixture
def stop(capsys):
    """Runs a command that argparse ends. Gives the status and the two outputs."""

    def run(command):
        with pytest.raises(SystemExit) as stopped:
            main(command.split())
        return stopped.value.code, *capsys.readouterr()

    return run


def start(command, stdout):
    arguments = [sys.executable, "-m", "sweeper", *command.split()]
    return subprocess.Popen(arguments, cwd=ROOT, stdout=stdout, stderr=subprocess.PIPE, text=True)


def test_help_lists_every_command(stop):
    status, out, _err = stop("--help")
    assert status == 0
    assert re.findall(r"(?m)^    (\w+)\s", out) == list(COMMANDS)


@pytest.mark.parametrize("command", [*COMMANDS, *SKIN_ACTIONS])
def test_each_command_has_help_and_the_manual_has_its_options(command, stop, home):
    status, out, err = stop(f"{command} --help")
    assert (status, err, home.exists()) == (0, "", False)
    assert out.startswith(f"usage: sweeper {command} [-h]")
    if command != "skin":
        page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
        synopsis = " ".join(re.findall(rf"(?m)^\| `{command} (.*?)` \|", page))
        synopsis = synopsis.replace("SIZE", "--level --size --mines")
        usage = out.partition("\n\n")[0]
        assert set(re.findall(r"--[a-z-]+", synopsis)) == set(re.findall(r"--[a-z-]+", usage))


def test_version(stop):
    assert stop("--version") == (0, f"sweeper {sweeper.__version__}\n", "")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("bets", "invalid choice: 'bets'"),
        ("best --js", "unrecognized arguments: --js"),
        ("history --json --csv", "not allowed with"),
        ("inspect", "required: FILE"),
        ("convert a.avf", "required: OUT"),
        ("skin", "required: ACTION"),
        ("blocks --mode zen", "invalid choice: 'zen'"),
        ("autoplay --games 1", "name a board"),
        ("autoplay --level expert --games many", "a whole number from 1 up, not 'many'"),
        ("skin preview dark a.png --cell 7", "from 8 to 192, not '7'"),
    ],
)
def test_wrong_usage_ends_with_status_2(command, cause, stop):
    status, out, err = stop(command)
    assert (status, out) == (2, "")
    assert cause in err.splitlines()[-1]


@pytest.mark.parametrize("command", ["play", "generate --start 0,0", "autoplay --games 1"])
@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ("--size 1x9 --mines 1", "2 to 1000 columns, not 1"),
        ("--size 9x1001 --mines 1", "2 to 1000 rows, not 1001"),
        ("--size 5x4 --mines 20", "a 5×4 board takes 1 to 19 mines, not 20"),
        ("--size 5x4 --mines 0", "1 to 19 mines, not 0"),
        ("--size 9 --mines 1", "COLSxROWS, such as 30x16, not '9'"),
        ("--size 9x9", "go together"),
        ("--level expert --mines 5", "go together"),
        ("--level expert --size 9x9 --mines 5", "not allowed with"),
    ],
)
def test_an_impossible_board_is_refused_with_what_is_allowed(command, size, cause, stop):
    status, _out, err = stop(f"{command} {size}")
    assert status == 2
    assert cause in err.splitlines()[-1]


@pytest.mark.parametrize("command", ["play", "blocks", "generate", "autoplay"])
@pytest.mark.parametrize("seed", ["lucky", "1" + "0" * 100], ids=len)
def test_a_seed_is_a_number_that_a_record_can_hold(command, seed, stop):
    status, _out, err = stop(f"{command} --seed {seed}")
    assert status == 2
    assert "--seed: needs a whole number of up to 100 digits" in err


@pytest.mark.parametrize("command", ["import", "export"])
def test_an_empty_path_is_not_the_current_folder(command, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main([command, ""])
    assert "is empty; write . for the current folder" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["best \x1b[2J", "best --\x1b[2J", "skin list \x1b[2J"])
def test_a_usage_error_echoes_no_escape_code(command, stop):
    status, _out, err = stop(command)
    assert (status, "\x1b" in err, "\ufffd[2J" in err) == (2, False, True)


def unread(*arguments):
    """The status of a command whose two outputs go to a pipe that is already closed."""
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "sweeper", *map(str, arguments)]
    with open(writing, "wb") as pipe:
        return subprocess.run(command, cwd=ROOT, stdout=pipe, stderr=pipe, check=False).returncode


def test_a_closed_output_costs_no_game_and_hides_no_failure(home, tmp_path):
    bad, good = tmp_path / "a.avf", tmp_path / "b.avf"
    bad.write_bytes(b"no replay")
    good.write_bytes(made.avf())
    assert unread("import", bad, good) == 1
    with History(home) as history:
        assert history.count() == 1
    assert unread("inspect", *[good] * 60, bad) == 1
    assert (unread("import", good), unread("history", "--csv"), unread("--help")) == (0, 0, 0)
    assert unread("history", "--no-such-option") == 2


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_command_runs_without_an_output(stream, monkeypatch):
    monkeypatch.setattr(sys, stream, None)
    assert main(["history", "--csv"]) == 0


def test_ctrl_c_ends_quietly(monkeypatch, capsys):
    def interrupted(_parser):
        raise KeyboardInterrupt

    monkeypatch.setattr(history, "run_best", interrupted)
    assert main(["best"]) == 130
    assert capsys.readouterr() == ("", "")


def test_a_reader_that_has_had_enough_is_no_fault():
    with start(f"{BOARDS} 100000", subprocess.PIPE) as process:
        assert process.stdout.readline().startswith("--size 30x16")
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", [f"{BOARDS} 1", f"{BOARDS} 100", "--help", "--version"])
def test_output_to_a_full_disk_is_one_line(command):
    with open("/dev/full", "w") as full, start(command, full) as process:
        assert process.stderr.read() == "sweeper: standard output: the disk is full\n"
        assert process.wait(30) == 1
