"""Removing, renaming, recolouring and exporting."""

import pytest

from support.skins import BLUE, RED, encoded, make_folder, pictures, plain, sheet, zipped
from sweeper.skins.errors import SkinError
from sweeper.skins.find import BUNDLED, bundled_path, list_skins, locate
from sweeper.skins.manage import export_skin, recolour_skin, remove_skin, rename_skin
from sweeper.skins.manifest import with_settings
from sweeper.skins.palette import is_dark
from sweeper.skins.skin import open_skin
from sweeper.skins.source import in_memory
from sweeper.skins.sprites import load_sprites

DARK_SET = {"cells/closed.png": plain((9, 9, 9)), "numbers/one.png": plain((9, 9, 30))}
FORMS = {
    "folder": {"s/flag.png": plain(RED), "s/skin.toml": 'name = "Old"\nwindow = "#101010"'},
    "zip": {"s.zip": zipped({"x/flag.png": plain(RED), "x/skin.toml": 'name = "Old"'})},
    "picture": {"s.png": plain(RED)},
    "sheet": {"s.bmp": encoded(sheet(), "BMP")},
    "foreign": {f"s/{name}": data for name, data in DARK_SET.items()},
    "photo": {"s/whole-board.png": plain(BLUE)},
    "on another": {"s/skin.toml": 'base = "t"', "t/whole-board.png": plain(BLUE)},
}


def look(skin, home):
    return [load_sprites(str(skin), home, group, 12) for group in ("cells", "digits")]


@pytest.mark.parametrize("form", FORMS)
def test_a_skin_keeps_its_look_through_rename_and_export(form, home, tmp_path):
    make_folder(home / "skins", FORMS[form])
    before = look("s", home)
    renamed = rename_skin(locate("s", home), "1", home)
    assert (open_skin(renamed.path, home).title, look("1", home)) == ("1", before)
    export_skin(renamed.path, tmp_path / "out.zip", home)
    assert look(tmp_path / "out.zip", tmp_path / "another home") == before
    remove_skin(renamed.path, home)
    assert [skin.name for skin in list_skins(home)[len(BUNDLED) :]] in ([], ["t"])


@pytest.mark.parametrize("form", FORMS)
def test_a_new_accent_changes_nothing_else(form, home):
    make_folder(home / "skins", FORMS[form])
    before, old = pictures("s", home, size=12), look("s", home)[0].palette
    accent = "#ffd080" if is_dark(old.window) else "#803030"
    assert recolour_skin(locate("s", home), {"accent": accent}, home, "copy").name == "s"
    new = look("s", home)[0].palette
    assert (new.accent, new.window, pictures("s", home, size=12)) == (accent, old.window, before)


@pytest.mark.parametrize("skin", ["classic", "lighthouse"])
def test_a_bundled_skin_is_exported_whole_and_never_changed(skin, home, tmp_path):
    export_skin(bundled_path(skin), tmp_path / "out.zip", home)
    assert look(tmp_path / "out.zip", home) == look(skin, home)
    with pytest.raises(SkinError, match="not in your skins folder"):
        remove_skin(bundled_path(skin), home)


def test_a_base_is_followed_when_renamed_and_kept_while_needed(home):
    make_folder(home / "skins", FORMS["on another"])
    before = look("s", home)
    base = rename_skin(locate("t", home), "u", home)
    assert look("s", home) == before
    with pytest.raises(SkinError, match="“u” is the base of s"):
        remove_skin(base.path, home)
    with pytest.raises(SkinError, match="already a skin"):
        rename_skin(base.path, "S", home)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# window = 'x'\n", "window = \"#123\"\n# window = 'x'\n"),
        ("[colours]\nWindow = '#fff' # mine\n", '[colours]\nwindow = "#123" # mine\n'),
        ('c = { text = "#000", window = "red" }', 'c = { text = "#000", window = "#123" }'),
        ("name = \"window = 'x'\"", 'window = "#123"\nname = "window = \'x\'"'),
    ],
)
def test_a_setting_is_changed_in_place(old, new):
    edited = with_settings(in_memory("skin.toml", "", old.encode()), {"window": "#123"})
    assert edited.read().decode() == new
