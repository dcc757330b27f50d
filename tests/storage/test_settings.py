import json

import pytest

from sweeper.errors import SweeperError
from sweeper.storage.settings import Settings


def test_two_windows_keep_each_others_changes_and_unknown_keys(home):
    home.mkdir()
    (home / "settings.json").write_text('{"from_the_future": [1]}')
    first, second = Settings(home), Settings(home)
    first.set("skin", "dark")
    second.override("language", "zh")
    second.set("cell", 20)
    stored = json.loads((home / "settings.json").read_text())
    assert stored == {"from_the_future": [1], "skin": "dark", "cell": 20}


def test_choosing_the_value_of_this_run_remembers_it(home):
    settings = Settings(home)
    settings.override("cell", 20)
    settings.set("cell", 20)
    assert Settings(home).get("cell", 0) == 20


def test_a_value_of_the_wrong_type_gives_the_default_and_notepad_changes_nothing(home):
    home.mkdir()
    (home / "settings.json").write_text('{"cell": true,\r\n"skin": "深"}', encoding="utf-16")
    settings = Settings(home)
    assert (settings.get("cell", 0), settings.get("skin", ""), settings.problem) == (0, "深", None)


@pytest.mark.parametrize("text", ['{"skin": "dark",\n oops', "[1]", "[" * 100_000], ids=len)
def test_a_damaged_file_is_reported_and_kept(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    settings = Settings(home)
    assert "settings.json" in str(settings.problem)
    settings.set("cell", 20)
    assert [path.read_text() for path in home.glob("*.damaged")] == [text]
    assert Settings(home).get("cell", 0) == 20


def test_a_setting_holds_even_if_it_cannot_be_written(home):
    home.write_text("a file where the folder should be")
    settings = Settings(home)
    settings.set("cell", 20)
    assert settings.get("cell", 0) == 20
    with pytest.raises(SweeperError, match=r"settings\.json"):
        settings.save()
