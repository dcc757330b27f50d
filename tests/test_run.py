"""tests/run.py and the display that it provides. No test here installs anything."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.display import NoDisplayError, needs_xvfb, virtual_display

ROOT = Path(__file__).resolve().parents[1]

only_x11 = pytest.mark.skipif(not needs_xvfb(), reason="Windows and macOS use their own screen")


class Commands(list):
    """Stands in for running commands: notes each, and fails those that hold a word of `failing`."""

    failing = ()

    def __call__(self, command, **variables):
        self.append(" ".join(map(str, command)))
        if "venv" in command:
            shutil.rmtree(command[-1], ignore_errors=True)
            command[-1].mkdir()
        return not any(word in command for word in self.failing)


@pytest.fixture
def run(tmp_path):
    """The script's own names, with a scratch folder for the project."""
    names = runpy.run_path(str(ROOT / "tests" / "run.py"))["main"].__globals__
    names.update(ROOT=tmp_path, ENVIRONMENT=tmp_path / ".venv-tests", PYTHON=sys.executable)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return names


@pytest.fixture
def commands(run):
    run["succeeds"] = Commands()
    return run["succeeds"]


def test_the_environment_is_reused_until_a_requirement_changes(run, commands, tmp_path):
    run["prepare_environment"]()
    assert "pillow" in commands[1]
    assert "ruff==" in commands[1]
    commands.clear()
    run["prepare_environment"]()
    assert commands == []
    project = tmp_path / "pyproject.toml"
    project.write_bytes(project.read_bytes().replace(b'"ruff==', b'"ruff==1'))
    run["prepare_environment"]()
    assert "ruff==1" in commands[1]


def test_a_failed_install_is_not_taken_for_an_environment(run, commands):
    commands.failing = ["pip"]
    for _ in range(2):
        with pytest.raises(SystemExit, match="needs the network"):
            run["prepare_environment"]()


def test_the_peer_is_optional(run, commands, capsys):
    commands.failing = ["--only-binary"]
    run["prepare_environment"]()
    assert "Going on without ms_toollib" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("failing", "status", "last_line"),
    [
        ([], 0, "== pytest"),
        (["--check"], 1, "Failed: ruff format"),
        (["mypy", "pytest"], 1, "Failed: mypy, pytest"),
    ],
)
def test_every_step_runs_and_any_can_fail_it(run, commands, capsys, failing, status, last_line):
    run.update(prepare_environment=lambda: None, provide_xvfb=lambda: None)
    commands.failing = failing
    assert run["main"]([]) == status
    tools = ["ruff check", "ruff format --check", "mypy", "lint-imports", "pytest"]
    assert all(tool in command for tool, command in zip(tools, commands, strict=True))
    assert capsys.readouterr().out.splitlines()[-1] == last_line


def test_arguments_go_to_pytest(run, commands):
    run.update(prepare_environment=lambda: None, provide_xvfb=lambda: None)
    assert run["main"](["-k", "chord"]) == 0
    (command,) = commands
    assert "-m pytest" in command
    assert command.endswith("-k chord")


@only_x11
@pytest.mark.parametrize(
    ("user", "programs", "installs"),
    [(0, ["apt-get"], True), (1000, ["apt-get"], False), (0, [], False), (0, ["Xvfb"], False)],
)
def test_only_root_on_apt_installs_xvfb(
    run, commands, monkeypatch, capsys, user, programs, installs
):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(shutil, "which", lambda name: name in programs)
    run["provide_xvfb"]()
    assert [command.split()[1] for command in commands] == ["update", "install"] * installs
    assert ("Install the package xvfb" in capsys.readouterr().out) == ("Xvfb" not in programs)


def test_benchmarks_run_apart_and_by_name(run, tmp_path, home, capfd):
    run.update(prepare_environment=lambda: None, provide_xvfb=lambda: None)
    folder = tmp_path / "tests" / "benchmarks"
    folder.mkdir(parents=True)
    (folder.parent / "helper.py").write_text("from os import environ")
    (folder / "broken.py").write_text("raise SystemExit(1)")
    (folder / "fine.py").write_text("import helper; print('in', helper.environ['SWEEPER_HOME'])")

    assert run["main"](["--benchmarks"]) == 1
    *_, place, verdict = capfd.readouterr().out.splitlines()
    assert verdict == "Failed: broken"
    assert place.startswith("in ")
    assert str(home) not in place
    assert run["main"](["--benchmarks", "fine"]) == 0
    with pytest.raises(SystemExit, match="Choose from: broken, fine"):
        run["main"](["--benchmarks", "other"])


@only_x11
def test_a_missing_xvfb_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoDisplayError, match="install the package xvfb"), virtual_display():
        pass


@only_x11
@pytest.mark.skipif(not shutil.which("Xvfb"), reason="the package xvfb is missing")
def test_the_display_has_the_size_asked_for_and_is_handed_back(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    screen = "import tkinter; t = tkinter.Tk(); print(t.winfo_screenwidth(), t.winfo_depth())"
    with virtual_display("640x480"):
        assert subprocess.check_output([sys.executable, "-c", screen]) == b"640 24\n"
    assert "DISPLAY" not in os.environ
