import pytest

from support.skins import RED, make_folder, plain
from sweeper.errors import SweeperError
from sweeper.skins.find import BUNDLED, bundled_path, list_skins, locate


def test_bundled_skins_come_first_and_litter_is_left_out(home):
    files = ["Zebra/flag.png", "apple.zip", "Mid.BMP", "notes.txt", "Thumbs.db", "._Mid.BMP"]
    make_folder(home / "skins", dict.fromkeys(files, b"never opened"))
    assert [(skin.name, skin.bundled) for skin in list_skins(home)] == [
        *((name, True) for name in BUNDLED),
        *((name, False) for name in ("apple", "Mid", "Zebra")),
    ]


def test_every_listed_name_leads_to_its_own_skin_even_when_names_clash(home):
    files = ["dark/flag.png", "classic.bmp", "cat/flag.png", "cat.png", "cat.zip", "v1.2.png"]
    make_folder(home / "skins", dict.fromkeys(files, plain(RED)))
    skins = list_skins(home)
    assert len(skins) == len(BUNDLED) + len(files)
    assert [locate(skin.name, home) for skin in skins] == [skin.path for skin in skins]


def test_a_bundled_skin_in_any_letter_case(home):
    assert locate("DARK", home) == bundled_path("dark")


def test_a_players_skin_in_any_letter_case(home):
    folder = make_folder(home / "skins" / "Étoile", {"flag.png": plain(RED)})
    assert locate("éTOILE", home).samefile(folder)


def test_a_relative_path_and_the_path_of_a_skin_toml(home, tmp_path, monkeypatch):
    folder = make_folder(tmp_path / "mine", {"skin.toml": ""})
    monkeypatch.chdir(tmp_path)
    assert locate("mine", home) == locate("mine/skin.toml", home) == folder


@pytest.mark.parametrize("name", ["gone", "", "a\0b", "x" * 5000, "no/such/path"])
def test_what_is_not_there_is_refused(name, home):
    with pytest.raises(SweeperError, match="no skin"):
        locate(name, home)
