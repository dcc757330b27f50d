import json
import sys

import pytest

from sweeper.errors import SweeperError
from sweeper.mines import Difficulty
from sweeper.storage.paths import data_dir
from sweeper.storage.settings import Setting, Settings


def test_two_windows_keep_each_others_changes_and_unknown_keys(home):
    home.mkdir()
    (home / "settings.json").write_text('{"from_the_future": [1]}')
    first, second = Settings(home), Settings(home)
    first.skin = "dark"
    second.override(Settings.language, "zh")
    second.cell = 20
    stored = json.loads((home / "settings.json").read_text())
    assert stored == {"from_the_future": [1], "skin": "dark", "cell": 20}


def test_choosing_the_value_of_this_run_remembers_it(home):
    settings = Settings(home)
    settings.override(Settings.cell, 20)
    settings.cell = 20
    assert Settings(home).cell == 20


def test_a_value_of_the_wrong_type_gives_the_default_and_notepad_changes_nothing(home):
    home.mkdir()
    (home / "settings.json").write_text('{"cell": true,\r\n"skin": "深"}', encoding="utf-16")
    settings = Settings(home)
    assert (settings.cell, settings.skin) == (0, "深")
    assert "the value of" in str(settings.problem)
    assert str(settings.problem).endswith("settings.json: the value of 'cell' cannot be used")
    settings.cell = 20
    assert settings.problem is None


@pytest.mark.parametrize("size", ['{"rows": "n/a", "cols": 30, "mines": 99}', "{}", '"expert"'])
def test_a_level_that_cannot_be_used_is_named(home, size):
    home.mkdir()
    (home / "settings.json").write_text(f'{{"difficulty": {size}}}')
    settings = Settings(home)
    assert settings.difficulty.level == "beginner" and "'difficulty'" in str(settings.problem)


@pytest.mark.parametrize("text", ['{"skin": "dark",\n oops', "[1]", "[" * 100_000], ids=len)
def test_a_damaged_file_is_reported_and_kept(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    settings = Settings(home)
    assert "settings.json" in str(settings.problem)
    settings.cell = 20
    assert [path.read_text() for path in home.glob("*.damaged")] == [text]
    assert Settings(home).cell == 20


def test_a_setting_holds_even_if_it_cannot_be_written(home):
    home.write_text("a file where the folder should be")
    settings = Settings(home)
    settings.cell = 20
    assert settings.cell == 20
    with pytest.raises(SweeperError, match=r"settings\.json"):
        settings.save()


@pytest.mark.parametrize(
    ("written", "default", "meant"),
    [
        ("32.0", 0, 32),
        ('" 32"', 0, 32),
        ('"False"', True, False),
        ('"true"', False, True),
        ('"32"', "", "32"),
        ("32.5", 7, 7),
        ("NaN", 7, 7),
        ('"inf"', 7, 7),
        ('"n/a"', 7, 7),
        ('"true"', 7, 7),
        ("null", 7, 7),
    ],
)
def test_a_number_or_switch_may_be_spelt_another_way(home, written, default, meant):
    home.mkdir()
    (home / "settings.json").write_text(f'{{"key": {written}}}')
    assert repr(Settings(home).get(Setting(default, key="key"))) == repr(meant)


def test_the_line_of_a_fault_counts_blank_ones(home):
    home.mkdir()
    (home / "settings.json").write_text('\n\n{"cell":\n oops}')
    assert Settings(home).problem.line == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_linked_file_stays_linked(home, tmp_path):
    home.mkdir()
    (tmp_path / "mine.json").write_text("{}")
    (home / "settings.json").symlink_to(tmp_path / "mine.json")
    Settings(home).cell = 20
    assert json.loads((tmp_path / "mine.json").read_text()) == {"cell": 20}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes any name for a user's")
def test_a_tilde_in_sweeper_home_is_expanded_where_it_can_be(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    for written, folder in (("~/games", "me/games"), ("~no-such-user", "~no-such-user")):
        monkeypatch.setenv("SWEEPER_HOME", written)
        assert data_dir() == tmp_path / folder


def test_the_numbers_of_a_difficulty_may_be_texts(home):
    home.mkdir()
    size = {"rows": "16", "cols": 30.0, "mines": " 99", "no_guess": "True"}
    (home / "settings.json").write_text(json.dumps({"difficulty": size}))
    assert Settings(home).difficulty == Difficulty(16, 30, 99, no_guess=True)
