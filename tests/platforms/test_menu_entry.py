import os
import plistlib
import shutil
import subprocess
import sys
import time

import pytest
from PIL import Image

from sweeper import desktop
from sweeper.cli.main import main
from sweeper.errors import FileError
from sweeper.platforms.menu_entry import AppBundle, DesktopFile, menu_entry

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
AWKWARD = 'my 100% "扫雷" $HOME `x` \\ it\'s'


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    folder = tmp_path / "Ann & 50%"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(folder))
    return folder


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def echo(tmp_path):
    """A command that writes down its arguments, and the file into which it does."""
    said = tmp_path / "said"
    return ["/bin/sh", "-c", f'printf "%s\\n" "$@" > {said}.new; mv {said}.new {said}', "sh"], said


def test_the_command_adds_an_entry_and_takes_all_of_it_out(user, capsys):
    assert main(["desktop", "remove"]) == 0
    assert (list(user.iterdir()), desktop.is_in_menu()) == ([], False)
    for _again in range(2):
        assert main(["desktop", "add"]) == 0
    entry = menu_entry()
    assert desktop.is_in_menu()
    assert str(entry.path) in capsys.readouterr().out
    with Image.open(entry.icon) as icon:
        assert (icon.format, icon.width >= 256) == (entry.icon.suffix[1:].upper(), True)
    written = entry.path.read_bytes().replace(b"\0", b"")
    assert b"minesweeper.pyw" in written
    assert main(["desktop", "remove"]) == 0
    # The folder of the Start Menu belongs to Windows.
    assert (files(user) if sys.platform == "win32" else set(user.iterdir())) == set()


def test_an_installed_package_is_started_as_a_module(tmp_path, monkeypatch):
    monkeypatch.setattr(desktop, "__file__", str(tmp_path / "site-packages/sweeper/desktop.py"))
    assert desktop._command() == [sys.executable, "-P", "-m", "sweeper"]


def test_a_failure_names_its_file_and_leaves_nothing(user, home, monkeypatch):
    monkeypatch.setattr(desktop, "menu_entry", DesktopFile)
    (user / "applications").write_text("a file in the way")
    with pytest.raises(FileError, match="applications"):
        desktop.add_to_menu(home)
    assert files(user) == {user / "applications"}


@needs("gio")
@needs("desktop-file-validate")
@needs("update-mime-database")
def test_on_linux_a_saved_game_opens_with_it_from_any_folder(user, tmp_path):
    entry, (command, said) = DesktopFile(), echo(tmp_path)
    entry.add([*command, AWKWARD], b"icon")
    checked = subprocess.run(["desktop-file-validate", entry.path], capture_output=True)
    assert (checked.returncode, checked.stdout) == (0, b"")
    save = tmp_path / "a game.sweep"
    save.write_text("sweeper 1\n")
    subprocess.run(["gio", "open", save], check=True)
    deadline = time.monotonic() + 20
    while not said.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert said.read_text().splitlines() == [AWKWARD, str(save)]


@needs("update-desktop-database")
def test_on_linux_the_entries_of_other_programs_stay(user):
    other = user / "applications/other.desktop"
    other.parent.mkdir()
    other.write_text("[Desktop Entry]\nType=Application\nName=O\nExec=o\nMimeType=text/plain;\n")
    DesktopFile().add(["python"], b"icon")
    DesktopFile().remove()
    index = other.with_name("mimeinfo.cache")
    assert files(user) == {other, index}
    assert index.read_text() == "[MIME Cache]\ntext/plain=other.desktop;\n"


@on_posix
def test_the_bundle_of_macos_starts_the_command(user, tmp_path):
    command, said = echo(tmp_path)
    AppBundle().add([*command, AWKWARD], b"icon")
    contents = user / "Applications/Sweeper.app/Contents"
    facts = plistlib.loads((contents / "Info.plist").read_bytes())
    assert facts["LSArchitecturePriority"] == [os.uname().machine]
    assert (contents / "Resources" / facts["CFBundleIconFile"]).read_bytes() == b"icon"
    subprocess.run([contents / "MacOS" / facts["CFBundleExecutable"]], check=True)
    assert said.read_text() == AWKWARD + "\n"
    AppBundle().remove()
    assert list(user.iterdir()) == []


def test_another_program_called_sweeper_on_macos_is_left_alone(user, home, monkeypatch):
    monkeypatch.setattr(desktop, "menu_entry", AppBundle)
    theirs = user / "Applications/Sweeper.app/Contents/Info.plist"
    theirs.parent.mkdir(parents=True)
    theirs.write_bytes(data := plistlib.dumps({"CFBundleIdentifier": "com.example.cleaner"}))
    with pytest.raises(FileError, match="another program"):
        desktop.add_to_menu(home)
    desktop.remove_from_menu()
    assert (files(user), theirs.read_bytes()) == ({theirs}, data)
