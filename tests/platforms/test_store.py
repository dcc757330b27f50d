"""Python from the Microsoft Store, whose writes to AppData land inside its own package."""

import os
import shutil
import sys
from pathlib import Path

import platformdirs
import pytest

from support.histories import small, store
from sweeper.platforms.hosts import Windows
from sweeper.storage import paths
from sweeper.storage.history import History, unreported
from sweeper.storage.transfer import upgrade

RELEASED = Path(__file__).parents[1] / "fixtures" / "v1"
STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_x64__qbz5n2kfra8p0"
OTHER = r"C:\Users\Li\AppData\Local\Programs\Python\Python313"


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    usual = tmp_path / "AppData/Local/sweeper"
    monkeypatch.delenv("SWEEPER_HOME")
    monkeypatch.setattr(paths.host, "data_folders", Windows().data_folders)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda *_, **__: str(usual))
    return tmp_path


@pytest.fixture
def data_dir(monkeypatch):
    def under(python):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "base_prefix", python)
            return paths.data_dir()

    return under


def redirected(user, version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return user / "AppData/Local/Packages" / package / "LocalCache/Local/sweeper"


def fill_as_released(folder):
    for name in ("unfinished", "skins/mine", "cache"):
        (folder / name).mkdir(parents=True)
    shutil.copy(RELEASED / "history.db", folder)
    shutil.copy(RELEASED / "mines-save.sweep", folder / "unfinished/mines-1.sweep")
    (folder / "skins/mine/skin.toml").write_text('name = "Mine"')
    (folder / "settings.json").write_text('{"skin": "mine"}')
    return folder


def make_older(folder):
    for path in folder.iterdir():
        os.utime(path, (1e9, 1e9))


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def games(folder):
    with History(folder) as history:
        return {(game.digest, bool(game.owner)) for game in history.games()}


def test_only_the_stores_python_keeps_its_data_outside_app_data(user, data_dir):
    assert data_dir(OTHER) == user / "AppData/Local/sweeper"
    assert data_dir(STORE) == user / ".sweeper/data"
    assert list(user.iterdir()) == []


@pytest.mark.parametrize("python", [STORE, OTHER])
def test_what_a_release_left_is_taken_over_whole_and_once(user, data_dir, python):
    old = fill_as_released(redirected(user, "3.12"))
    before = contents(old)
    new = data_dir(python)
    assert new == user / ".sweeper/data"
    assert contents(new) == contents(old) == before
    (new / "settings.json").write_text("{}")
    assert data_dir(STORE) == data_dir(OTHER) == new
    assert (new / "settings.json").read_text() == "{}"
    assert os.listdir(new.parent) == ["data"]


def test_the_histories_of_two_versions_of_python_become_one(user, data_dir):
    first, second = fill_as_released(redirected(user, "3.11")), redirected(user, "3.12")
    make_older(first)
    store(second, small("won", 1234))
    (second / "settings.json").write_text('{"skin": "dark"}')
    before = contents(first)
    new = data_dir(STORE)
    assert paths.needs_upgrade(new)
    upgrade(new, unreported)
    assert not paths.needs_upgrade(new)
    assert contents(first) == before
    assert games(new) == games(first) | games(second)
    assert len(games(new)) > len(games(first)) > 1
    assert (new / "settings.json").read_text() == '{"skin": "dark"}'
    assert {Path("skins/mine/skin.toml"), Path("unfinished/mines-1.sweep")} < set(contents(new))


def test_a_damaged_older_history_does_not_block_the_newer_one(user, data_dir):
    first, second = fill_as_released(redirected(user, "3.11")), redirected(user, "3.12")
    (first / "history.db").write_bytes(b"damaged" * 1000)
    make_older(first)
    store(second, small())
    new = data_dir(STORE)
    upgrade(new, unreported)
    assert (new, games(new)) == (user / ".sweeper/data", games(second))


def test_the_data_of_another_python_stays_in_use(user, data_dir):
    usual = fill_as_released(user / "AppData/Local/sweeper")
    assert data_dir(STORE) == data_dir(OTHER) == usual


def test_if_the_copy_fails_the_old_folder_serves_until_it_works(user, data_dir):
    old = fill_as_released(redirected(user, "3.12"))
    (user / ".sweeper").write_text("a file in the way")
    assert data_dir(STORE) == old
    (user / ".sweeper").unlink()
    assert contents(data_dir(STORE)) == contents(old)
    assert data_dir(STORE) != old
