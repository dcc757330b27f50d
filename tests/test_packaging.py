"""What `pip install` gives."""

import configparser
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import PIL
import pytest

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = str(Path(PIL.__file__).parents[1])


def build(project, target, folder):
    command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    (built,) = folder.iterdir()
    return built


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_under(folder):
    """As they would be named inside a wheel, without the litter of tools and file managers."""
    paths = (path.relative_to(ROOT) for path in (ROOT / folder).rglob("*") if path.is_file())
    names = (path.as_posix() for path in paths)
    return {name for name in names if "/." not in name and "__pycache__" not in name}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(ROOT, "wheel", tmp_path_factory.mktemp("wheel"))


def test_the_wheel_holds_the_package_and_its_skins_and_no_more(wheel):
    names = {name for name in contents(wheel) if ".dist-info/" not in name}
    skins = files_under("skins") - files_under("skins/_draw")
    sources = {name for name in files_under("sweeper") if not name.endswith(".po")}
    assert names == sources | {f"sweeper/{name}" for name in skins}
    assert {
        "sweeper/py.typed",
        "sweeper/i18n/zh.mo",
        "sweeper/skins/classic/covered.png",
    } <= names


def test_the_wheel_offers_both_commands(wheel):
    (text,) = (data for name, data in contents(wheel).items() if name.endswith("entry_points.txt"))
    commands = configparser.ConfigParser()
    commands.read_string(text.decode())
    assert dict(commands["console_scripts"]) == {"sweeper": "sweeper.cli.main:main"}
    assert dict(commands["gui_scripts"]) == {"minesweeper": "sweeper.cli.main:main"}


def test_the_sdist_builds_the_same_wheel(wheel, tmp_path):
    sdist = build(ROOT, "sdist", tmp_path / "sdist")
    options = {"filter": "data"} if sys.version_info >= (3, 12) else {}
    shutil.unpack_archive(sdist, tmp_path / "source", **options)
    (project,) = (tmp_path / "source").iterdir()
    assert contents(build(project, "wheel", tmp_path / "wheel")) == contents(wheel)


def test_the_installed_game_finds_its_skins(wheel, tmp_path):
    site = tmp_path / "site"
    shutil.unpack_archive(wheel, site, "zip")
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join([str(site), PACKAGES])}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True)

    assert python("-c", "import sweeper; print(sweeper.__file__)").startswith(str(site))
    listed = python("-m", "sweeper", "skin", "list")
    bundled = [path.parent.name for path in (ROOT / "skins").glob("*/skin.toml")]
    assert len(bundled) >= 2
    assert all(name in listed for name in bundled)
    python("-m", "sweeper", "skin", "preview", "classic", "preview.png")
    assert (tmp_path / "preview.png").read_bytes().startswith(b"\x89PNG")
