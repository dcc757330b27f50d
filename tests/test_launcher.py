"""The launcher, run as users run it, but beside a stand-in game and on stand-in packages."""

import ast
import contextlib
import importlib.util
import json
import os
import runpy
import select
import shutil
import socket
import subprocess
import sys
import time
import tomllib
import zipfile
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import PIL
import pytest

import sweeper.files
from sweeper.platforms.hosts import Linux, MacOS
from sweeper.storage.paths import data_dir

ROOT = Path(__file__).resolve().parents[1]
LAUNCHER = ROOT / "minesweeper.pyw"

GAME = """
import json, sys

def pillow_file():
    import PIL, platformdirs
    return PIL.__file__

def is_worker_and_pillow(_job):
    return sys.argv[0] == "-c", pillow_file()

def main():
    facts = {"arguments": sys.argv[1:], "loaded": sorted(sys.modules), "pillow": pillow_file()}
    if "share" in sys.argv:
        from sweeper.parallel import map_in_order
        facts["jobs"] = list(map_in_order(is_worker_and_pillow, [0], 1, processes=2))
    print(json.dumps(facts))
    return 3 if "refuse" in sys.argv else 0
"""


def package_files(pillow="11.0.0"):
    return {
        "pillow": {"PIL/__init__.py": "", "PIL/_version.py": f'__version__ = "{pillow}"\n'},
        "platformdirs": {"platformdirs/__init__.py": ""},
    }


def write_packages(folder, **versions):
    for files in package_files(**versions).values():
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
    return folder


def write_wheels(folder):
    for package, files in package_files().items():
        info = f"{package}-11.0.0.dist-info"
        with zipfile.ZipFile(folder / f"{package}-11.0.0-py3-none-any.whl", "w") as wheel:
            for name, text in files.items():
                wheel.writestr(name, text)
            metadata = f"Metadata-Version: 2.1\nName: {package}\nVersion: 11.0.0\n"
            wheel.writestr(f"{info}/METADATA", metadata)
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture(autouse=True)
def wheels(tmp_path, monkeypatch):
    """The only place where pip may look. While it is empty, pip is as good as offline."""
    folder = tmp_path / "wheels"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return folder


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my 扫雷 clone"
    (folder / "sweeper" / "cli").mkdir(parents=True)
    (folder / "sweeper" / "__init__.py").touch()
    (folder / "sweeper" / "cli" / "main.py").write_text(GAME)
    shutil.copy(LAUNCHER, folder)
    shutil.copytree(ROOT / "sweeper" / "platforms", folder / "sweeper" / "platforms")
    for name in ("files.py", "errors.py", "parallel.py"):
        shutil.copy(ROOT / "sweeper" / name, folder / "sweeper")
    return folder


@pytest.fixture
def launcher(monkeypatch):
    """The launcher's own names, to call and to replace."""
    monkeypatch.setattr(sys, "path", sys.path[:])
    return runpy.run_path(str(LAUNCHER))["main"].__globals__


def start(clone, *arguments, before=""):
    """Launch from elsewhere, on a Python that sees no installed package. `before` spoils it."""
    script = str(clone / "minesweeper.pyw")
    spoil = f"import runpy, sys; {before}; runpy.run_path({script!r}, run_name='__main__')"
    command = [sys.executable, "-S", "-B", *(["-c", spoil] if before else [script]), *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=clone.parent, text=True, errors="replace", **pipes)


def played(process, status=0):
    out, err = process.communicate(timeout=120)
    assert process.returncode == status, err
    return json.loads(out), err


def refused(process):
    out, err = process.communicate(timeout=120)
    assert (process.returncode, out) == (1, "")
    assert "Traceback" not in err
    return err.splitlines()[-1]


def test_the_real_game_starts_from_any_directory(tmp_path, home, monkeypatch):
    # The packages are on the path, and the game is not.
    monkeypatch.setenv("PYTHONPATH", str(Path(PIL.__file__).parents[1]))
    command = [sys.executable, "-P", LAUNCHER, "--version"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == (f"sweeper {sweeper.__version__}\n", "")
    assert not home.exists()


def test_with_all_there_it_loads_nothing_and_passes_all_on(clone, tmp_path, home, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write_packages(tmp_path / "system")))
    facts, said = played(start(clone, "refuse", "two words"), status=3)
    assert facts["arguments"] == ["refuse", "two words"]
    assert not {"PIL", "platformdirs", "tkinter", "venv", "subprocess"} & set(facts["loaded"])
    assert said == ""
    assert not home.exists()


def test_a_first_launch_installs_for_the_later_ones(clone, tmp_path, home, wheels, monkeypatch):
    write_wheels(wheels)
    system = write_packages(tmp_path / "system", pillow="9.4.0")
    monkeypatch.setenv("PYTHONPATH", str(system))
    monkeypatch.setenv("PIP_TARGET", str(system))
    monkeypatch.setenv("PIP_USER", "1")
    outside = sorted([*clone.rglob("*"), *system.rglob("*")])

    first, said = played(start(clone))

    (environment,) = (home / "environments").iterdir()
    assert "missing pillow 10.1 or newer. Installing" in said
    assert Path(first["pillow"]).is_relative_to(environment)
    assert sorted([*clone.rglob("*"), *system.rglob("*")]) == outside

    shutil.rmtree(wheels)
    facts, said = played(start(clone, "share"))
    assert said == ""
    assert facts["pillow"] == first["pillow"]
    assert facts["jobs"] == [[True, first["pillow"]]]


@pytest.mark.parametrize("step", ["install", "move"])
def test_two_first_launches_share_one_environment(launcher, monkeypatch, step):
    """The other launch ends while this one installs, or just before this one moves its draft."""
    environment, real_move = Path(launcher["environment_folder"]()), sweeper.files.move

    def install(draft):
        Path(draft, "ours").mkdir(parents=True)
        if step == "install":
            (environment / "theirs").mkdir(parents=True)

    def move(source, target, **_patience):
        (environment / "theirs").mkdir(parents=True)
        real_move(source, target)

    monkeypatch.setattr(sweeper.files, "move", move)
    launcher["install"] = install
    launcher["missing_packages"] = lambda: [] if environment.exists() else ["pillow"]
    launcher["use_private_environment"]()
    assert list(environment.parent.rglob("*")) == [environment, environment / "theirs"]


def test_no_network_gets_a_sentence_and_leaves_nothing(launcher, home, capsys):
    """A real pip fails. It is a copy of this Python's, since venv takes seconds to install one."""
    run_module, pip = launcher["run_module"], importlib.util.find_spec("pip")

    def run_with_copied_pip(python, arguments):
        if arguments[0] != "venv" or not pip:
            return run_module(python, arguments)
        problem = run_module(python, [*arguments, "--without-pip"])
        packages = next(Path(arguments[1]).rglob("site-packages"))
        shutil.copytree(Path(pip.origin).parent, packages / "pip")
        return problem

    launcher.update(run_module=run_with_copied_pip, missing_packages=lambda: ["pillow"])
    launcher["needs_message_box"] = lambda: False
    assert launcher["main"]() == 1
    said = capsys.readouterr().err.splitlines()[-1]
    assert "needs the network" in said
    assert "No matching distribution found for pillow" in said
    assert list((home / "environments").iterdir()) == []


@pytest.mark.parametrize("module", ["venv", "ensurepip"])
def test_all_that_is_missing_is_named_before_any_download(clone, home, wheels, module):
    write_wheels(wheels)
    said = refused(start(clone, before=f"sys.modules[{module!r}] = sys.modules['_tkinter'] = None"))
    assert "This Python is missing tkinter, venv, pillow and platformdirs." in said
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [
        *((line, True) for line in ("", "play", "blocks --seed 1", "--level expert", "a.avf")),
        *((line, False) for line in ("best", "import a.avf", "--version", "play --help")),
    ],
)
def test_only_a_window_needs_tkinter(launcher, monkeypatch, arguments, needed):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    monkeypatch.setattr(sys, "argv", ["minesweeper.pyw", *arguments.split()])
    launcher["missing_packages"] = lambda: ["pillow"]
    refusal = pytest.raises(launcher["SetupError"], match="missing tkinter and pillow")
    with refusal if needed else contextlib.nullcontext():
        launcher["check_python_parts"]()


@pytest.mark.parametrize(
    ("platform", "family", "for_parts", "for_age"),
    [
        ("linux", "ubuntu debian", "apt install python3.12-tk python3.12-venv", "apt install"),
        ("linux", "rocky rhel fedora", "dnf install python3.12-tkinter", "dnf install python3.11"),
        ("linux", "manjaro arch", "pacman -S tk", "package manager"),
        ("freebsd14", "", "packages for: tkinter venv", "package manager"),
        ("darwin", "", "brew install python-tk@3.12", "python.org"),
        ("win32", "", "Modify", "Microsoft Store"),
    ],
)
def test_the_advice_fits_the_system(launcher, platform, family, for_parts, for_age):
    python = SimpleNamespace(platform=platform, version_info=(3, 12), argv=[""])
    launcher.update(sys=python, linux_family=family.split, can_import=lambda _name: False)
    launcher["missing_packages"] = lambda: ["pillow"]
    with pytest.raises(launcher["SetupError"], match=for_parts):
        launcher["check_python_parts"]()
    python.version_info = (3, 9)
    with pytest.raises(launcher["SetupError"], match=for_age):
        launcher["check_python"]()


def test_each_processor_of_a_mac_has_its_own_environment(launcher, monkeypatch):
    launcher["sys"] = SimpleNamespace(platform="darwin", implementation=sys.implementation)
    folders = set()
    for machine in ("x86_64", "arm64"):
        uname = partial(SimpleNamespace, machine=machine)
        monkeypatch.setattr(os, "uname", uname, raising=False)
        folders.add(launcher["environment_folder"]())
    assert len(folders) == 2


def test_a_redirected_environment_is_run_by_its_real_path(launcher, home, tmp_path, monkeypatch):
    """Under the Store's Python, a folder that is made in AppData really lies in its package."""
    real, programs = tmp_path / "package", []

    def run_module(python, arguments):
        if arguments[0] == "venv":
            os.makedirs(arguments[1])
        else:
            programs.append(Path(python))

    launcher.update(run_module=run_module, missing_packages=lambda: ["pillow"])
    monkeypatch.setattr(os.path, "realpath", lambda path: path.replace(str(home), str(real)))
    launcher["create"](str(home / "environments" / "kind"))
    assert [program.is_relative_to(real) for program in programs] == [True]
    assert os.listdir(real / "environments") == ["kind"]


def test_too_old_a_python_is_told_so(clone):
    said = refused(start(clone, before="sys.version_info = (3, 10, 13)"))
    assert "Python 3.10 is too old. Install Python 3.11 or newer" in said


def test_old_pythons_can_read_it():
    source = LAUNCHER.read_text(encoding="ascii")
    newer = (ast.JoinedStr, ast.AnnAssign, ast.NamedExpr, ast.Nonlocal, ast.YieldFrom)
    for node in ast.walk(ast.parse(source, feature_version=(3, 7))):
        assert not isinstance(node, newer)
        for part in ("annotation", "returns", "cause", "kwonlyargs"):
            assert not getattr(node, part, None)
        assert not any(isinstance(item, ast.Starred) for item in getattr(node, "elts", []))


def test_a_home_that_cannot_be_written_is_named(clone, home):
    home.write_text("a file in the way")
    said = refused(start(clone))
    assert "Set SWEEPER_HOME to a folder that you can write to" in said
    assert home.read_text() == "a file in the way"


def test_a_launcher_that_was_copied_out_says_so(clone):
    shutil.rmtree(clone / "sweeper")
    assert "is not beside this file" in refused(start(clone))


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_link_to_the_launcher_works(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write_packages(tmp_path / "system")))
    (tmp_path / "desktop").mkdir()
    (tmp_path / "desktop" / "minesweeper.pyw").symlink_to(clone / "minesweeper.pyw")
    assert played(start(tmp_path / "desktop", "best"))[0]["arguments"] == ["best"]


def test_a_damaged_environment_is_replaced_and_old_drafts_go(launcher):
    environment = Path(launcher["environment_folder"]())
    for name in ("draft-killed", "draft-running", f"{environment.name}/half"):
        (environment.parent / name).mkdir(parents=True)
    last_week = time.time() - 7 * 24 * 3600
    os.utime(environment.parent / "draft-killed", (last_week, last_week))
    launcher["install"] = lambda draft: Path(draft, "whole").mkdir(parents=True)
    launcher["missing_packages"] = lambda: [] if (environment / "whole").exists() else ["pillow"]

    launcher["use_private_environment"]()

    assert os.listdir(environment) == ["whole"]
    assert set(os.listdir(environment.parent)) == {environment.name, "draft-running"}


def test_an_interrupted_install_leaves_nothing(launcher, home):
    def interrupt(draft):
        os.mkdir(draft)
        raise KeyboardInterrupt

    launcher.update(install=interrupt, missing_packages=lambda: ["pillow"])
    assert launcher["main"]() == 130
    assert list((home / "environments").iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="the message program is that of Linux")
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [("sys.version_info = (3, 9)", "too old"), ("sys.modules['_tkinter'] = None", "no tkinter")],
)
def test_a_launch_from_a_desktop_that_fails_is_shown(tmp_path, monkeypatch, spoil, cause):
    """The launcher refuses the first Python, and the game the second."""
    shown, zenity = tmp_path / "shown", tmp_path / "zenity"
    os.mkfifo(shown)
    zenity.write_text(f'#!/bin/sh\necho "$@" > "{shown}"')
    zenity.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    script = f"import runpy, sys; {spoil}; runpy.run_path({str(LAUNCHER)!r}, run_name='__main__')"
    journal, stderr = socket.socketpair()
    with journal, stderr, open(shown, "r+b", buffering=0) as screen:
        assert subprocess.run([sys.executable, "-c", script], stderr=stderr).returncode == 1
        assert cause in journal.recv(1000).decode()
        assert select.select([screen], [], [], 20)[0]
        assert cause in screen.read(1000).decode()


@pytest.mark.parametrize(("command", "shown"), [("play", [True]), ("best", [])])
def test_a_message_box_only_stands_in_for_a_window(launcher, monkeypatch, command, shown):
    boxes = []
    launcher.update(OLDEST_PYTHON=(99, 0), show_message_box=boxes.append)
    monkeypatch.setattr(sys, "argv", ["minesweeper.pyw", command])
    monkeypatch.setattr(sys, "stderr", None)
    assert launcher["main"]() == 1
    assert ["too old" in text for text in boxes] == shown


def test_the_launcher_and_the_game_know_the_same_message_programs(launcher):
    known = {*Linux.message_programs, *MacOS.message_programs}
    assert set(map(tuple, launcher["MESSAGE_PROGRAMS"])) == known


def test_it_keeps_to_the_games_data_directory(launcher, monkeypatch, tmp_path):
    assert Path(launcher["data_folder"]()) == data_dir()
    monkeypatch.delenv("SWEEPER_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert Path(launcher["data_folder"]()) == data_dir()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert Path(launcher["data_folder"]()) == data_dir()


def test_it_asks_for_what_the_project_asks_for(launcher):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert launcher["REQUIREMENTS"] == project["dependencies"]
    assert "pillow>={}.{}".format(*launcher["OLDEST_PILLOW"]) in project["dependencies"]
    assert ">={}.{}".format(*launcher["OLDEST_PYTHON"]) == project["requires-python"]
