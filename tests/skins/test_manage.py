"""Editing, renaming, removing and exporting."""

import errno
import itertools
import shutil
import wave
from pathlib import Path

import pytest

from support.skins import (
    BLUE,
    RED,
    add_skin,
    appearance,
    colours,
    encoded,
    make_folder,
    pictures,
    plain,
    sheet,
    zipped,
)
from sweeper.errors import SweeperError
from sweeper.skins.files import in_memory
from sweeper.skins.find import BUNDLED, bundled_path, list_skins, locate
from sweeper.skins.importer.source import read_source
from sweeper.skins.library import open_skin
from sweeper.skins.manage import (
    add_draft,
    export_skin,
    is_editable,
    remove_skin,
    rename_skin,
    save_draft,
)
from sweeper.skins.manifest import with_settings
from sweeper.skins.palette import is_dark
from sweeper.skins.sprites import load_skin

DARK_SET = {"cells/closed.png": plain((9, 9, 9)), "numbers/one.png": plain((9, 9, 30))}
FORMS = {
    "folder": {"s/flag.png": plain(RED), "s/skin.toml": 'name = "Old"\nwindow = "#101010"'},
    "zip": {"s.zip": zipped({"x/flag.png": plain(RED), "x/skin.toml": 'name = "Old"'})},
    "picture": {"s.png": plain(RED)},
    "sheet": {"s.bmp": encoded(sheet(), "BMP")},
    "foreign": {f"s/{name}": data for name, data in DARK_SET.items()},
    "sheet in a folder": {"s/sheet.bmp": encoded(sheet(), "BMP")},
    "photo": {"s/whole-board.png": plain(BLUE)},
    "on another": {"s/skin.toml": 'base = "t"', "t/whole-board.png": plain(BLUE)},
}


def look(skin, home):
    return [appearance(skin, home, group, 12) for group in ("cells", "digits")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edited(skin, home, change, name=None):
    """Do what the editor does: save in place where that is allowed, and else make a copy."""
    draft = read_source(locate(skin, home), home).draft()
    if is_editable(draft, home):
        return save_draft(draft, change(draft), name, home)
    return add_draft(change(draft), name or "copy", home)


@pytest.mark.parametrize("form", FORMS)
def test_a_skin_keeps_its_look_through_export_and_can_be_removed(form, home, tmp_path):
    make_folder(home / "skins", FORMS[form])
    export_skin(locate("s", home), tmp_path / "out.zip", home)
    assert look(tmp_path / "out.zip", tmp_path / "another home") == look("s", home)
    remove_skin(locate("s", home), home)
    assert [skin.name for skin in list_skins(home)[len(BUNDLED) :]] in ([], ["t"])


@pytest.mark.parametrize(("form", "name"), [("folder", "Old"), ("photo", "s"), ("on another", "s")])
def test_an_export_keeps_its_name_whatever_its_file_is_called(form, name, home, tmp_path):
    make_folder(home / "skins", FORMS[form])
    export_skin(locate("s", home), tmp_path / "for Bo.zip", home)
    added = add_skin(tmp_path / "for Bo.zip", tmp_path / "Bo")
    assert added.name == open_skin(added.path, tmp_path / "Bo").title == name


def test_an_export_is_not_guessed_at_like_another_programs_tiles(home, tmp_path):
    make_folder(home / "skins/s", {f"{n}.png": plain((9, 9, 9)) for n in ("covered", *"012")})
    export_skin(locate("s", home), tmp_path / "out.zip", home)
    assert look(tmp_path / "out.zip", home) == look("s", home)


@pytest.mark.parametrize("form", FORMS)
def test_a_new_accent_and_name_change_nothing_else_and_no_foreign_file(form, home):
    files = contents(make_folder(home / "skins", FORMS[form]))
    before, old = pictures("s", home, size=12), load_skin("s", home).palette
    accent = "#ffd080" if is_dark(old.window) else "#803030"
    edited("s", home, lambda draft: draft.with_settings(accent=accent), "1")
    new = load_skin("1", home).palette
    assert (new.accent, new.window, pictures("1", home, size=12)) == (accent, old.window, before)
    is_foreign = form in ("zip", "picture", "sheet", "foreign")
    assert (files.items() <= contents(home / "skins").items()) == is_foreign


@pytest.mark.parametrize("form", ["folder", "sheet in a folder"])
def test_a_picture_is_replaced_and_then_dropped_in_place(form, home):
    make_folder(home / "skins", FORMS[form])
    before, blue = pictures("s", home), in_memory("sea.bmp", "sea.bmp", plain(BLUE, kind="BMP"))
    edited("s", home, lambda draft: draft.with_picture("flag", blue))
    assert colours(pictures("s", home)["flag"]) == {BLUE}
    edited("s", home, lambda draft: draft.with_picture("flag", None))
    after = pictures("s", home)
    assert [name for name in before if before[name] != after[name]] == ["flag"]
    assert "flag" not in open_skin(locate("s", home), home).files


def test_sounds_are_inherited_and_go_along_in_an_export(home, tmp_path):
    make_folder(home / "skins", FORMS["on another"])
    with wave.open(str(home / "skins/t/Win.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    sounds = {"win.wav": (home / "skins/t/Win.wav").read_bytes()}
    for skin in "st":
        export_skin(locate(skin, home), tmp_path / "out.zip", home)
        assert (
            load_skin(skin, home).sounds()
            == load_skin(str(tmp_path / "out.zip"), home).sounds()
            == sounds
        )


@pytest.mark.parametrize("skin", ["classic", "lighthouse"])
def test_a_bundled_skin_is_exported_whole_and_never_changed(skin, home, tmp_path):
    export_skin(bundled_path(skin), tmp_path / "out.zip", home)
    assert look(tmp_path / "out.zip", home) == look(skin, home)
    with pytest.raises(SweeperError, match="not in your skins folder"):
        remove_skin(bundled_path(skin), home)


@pytest.mark.parametrize("name", ["u", "海\u3000空", "a\xa0b", "T"])
def test_a_base_is_followed_when_renamed_and_kept_while_needed(name, home):
    make_folder(home / "skins", FORMS["on another"])
    before = look("s", home)
    base = rename_skin(locate("t", home), name, home)
    assert look("s", home) == before
    assert [path.name for path in base.iterdir()] == ["whole-board.png"]
    with pytest.raises(SweeperError, match="is the base of s"):
        remove_skin(base, home)
    with pytest.raises(SweeperError, match="already a skin"):
        rename_skin(base, "S", home)


def test_a_zip_follows_a_renamed_base_without_being_altered(home):
    packed = zipped({"skin.toml": 'base = "t"'})
    make_folder(home / "skins", {"s.zip": packed, "t/flag.png": plain(RED)})
    rename_skin(rename_skin(locate("t", home), "u", home), "v", home)
    assert colours(pictures("s", home)["flag"]) == {RED}
    assert (home / "skins/s.zip").read_bytes() == packed


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full")])
def test_a_rename_that_is_stopped_at_any_step_breaks_no_skin(failure, home, monkeypatch):
    files = {f"{name}/skin.toml": 'base = "t"' for name in "rs"}
    files |= {"t/flag.png": plain(RED), "t/skin.toml": 'name = "t"'}
    replace, outcomes = Path.replace, set()
    for steps in range(7):
        shutil.rmtree(home, ignore_errors=True)
        make_folder(home / "skins", files)
        count = itertools.count()

        def fail_later(source, target, count=count, steps=steps):
            # A full disk stops what is written, and a kill stops everything.
            is_stopped = source.suffix == ".tmp" or not isinstance(failure, OSError)
            if next(count) >= steps and is_stopped:
                raise failure
            return replace(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", fail_later)
            try:
                rename_skin(locate("t", home), "u", home)
            except (KeyboardInterrupt, SweeperError):
                outcomes.add("stopped")
        path = locate("t" if steps < 6 else "u", home)
        outcomes.add(path.name)
        assert open_skin(path, home).title == path.name
        assert len(list_skins(home)) == len(BUNDLED) + 3
        assert [open_skin(locate(n, home), home).supplier("flag").path.name for n in "rs"] in (
            ["t", "t"],
            ["u", "u"],
        )
    assert outcomes == {"stopped", "t", "u"}


def test_a_base_under_a_name_that_a_bundled_skin_once_had(home):
    make_folder(home / "skins/s", {"skin.toml": 'base = "Modern-Dark"'})
    assert look("s", home) == look("dark", home)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_recolouring_leaves_every_other_byte_as_it_was(encoding, home):
    text = 'author = "Jérôme"\r\naccent = "{}"\r\n'
    folder = make_folder(home / "skins/s", {"skin.toml": text.format("red").encode(encoding)})
    edited("s", home, lambda draft: draft.with_settings(accent="#803030"))
    assert (folder / "skin.toml").read_bytes() == text.format("#803030").encode(encoding)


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
    edited = with_settings(
        {"skin.toml": in_memory("skin.toml", "", old.encode())}, {"window": "#123"}
    )
    assert edited["skin.toml"].read().decode() == new
