"""Loading for the window: sizes, layers, the cache and the watch for edits."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from support.skins import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    appearance,
    colours,
    encoded,
    make_folder,
    pictures,
    plain,
)
from sweeper.errors import SweeperError
from sweeper.skins import cache, names
from sweeper.skins.palette import channels
from sweeper.skins.sprites import load_skin, load_sprites, stamp


@pytest.mark.parametrize("size", [8, 33, 192])
def test_every_group_comes_at_the_size_asked(size, home):
    groups = {"cells": names.CELLS, "faces": names.FACES, "blocks": names.BLOCKS, "icon": ["icon"]}
    for group, stems in groups.items():
        sizes = {name: image.size for name, image in pictures("dark", home, group, size).items()}
        assert sizes == dict.fromkeys(stems, (size, size))


def test_digits_of_mixed_shapes_come_equally_wide(home, tmp_path):
    files = {"digit-1.png": plain(RED, (10, 20)), "digit-2.png": plain(RED, (90, 30))}
    digits = pictures(make_folder(tmp_path / "s", files), home, "digits", 40)
    assert {name: d.size for name, d in digits.items()} == dict.fromkeys(names.DIGITS, (20, 40))


def test_transparent_parts_show_the_tile_beneath(home, tmp_path):
    files = {f"{name}.png": plain(CLEAR) for name in names.CELLS}
    files |= {"covered.png": plain(RED), "0.png": plain(GREEN), "skin.toml": 'window = "#102030"'}
    cells = pictures(make_folder(tmp_path / "s", files), home)
    assert {name: colours(image) for name, image in cells.items()} == {
        **{name: {RED} for name in ("covered", "flag", "question", "wrong-flag")},
        **{name: {GREEN} for name in (*"012345678", "mine", "exploded")},
        "pressed": {(0x10, 0x20, 0x30)},
    }


def test_what_is_missing_comes_from_the_bases_in_turn(home):
    make_folder(home / "skins/a", {"flag.png": plain(RED), "skin.toml": 'base = "B"'})
    files = {"flag.png": plain(BLUE), "mine.png": plain(GREEN), "skin.toml": 'base = "dark"'}
    make_folder(home / "skins/b", files)
    cells = pictures("a", home)
    assert (colours(cells["flag"]), colours(cells["mine"])) == ({RED}, {GREEN})
    assert cells["3"] == pictures("dark", home)["3"]
    assert appearance("a", home, "blocks", 20) == appearance("dark", home, "blocks", 20)


def test_inherited_digits_stay_legible_on_another_window(home):
    make_folder(home / "skins/night", {"skin.toml": 'window = "#101020"'})
    text = load_skin("night", home).palette.text
    for digit in pictures("night", home, "digits", 30).values():
        assert channels(text) in colours(digit)


@pytest.mark.parametrize(
    ("side", "setting", "crisp"),
    [
        (16, "", True),
        (16, 'scaling = "smooth"', False),
        (70, 'scaling = "Pixel"', True),
        (70, "", False),
    ],
)
def test_pixel_art_stays_crisp(side, setting, crisp, home, tmp_path):
    art = Image.new("RGB", (side, side), RED)
    art.paste(BLUE, (3, 3, 8, 8))
    skin = make_folder(tmp_path / "s", {"flag.png": encoded(art), "skin.toml": setting})
    assert (colours(pictures(skin, home, size=90)["flag"]) == {RED, BLUE}) is crisp


def test_a_warm_load_imports_nothing_heavy(home):
    make_folder(home / "skins/a", {"flag.png": plain(RED), "skin.toml": 'base = "dark"'})
    stamp("a", home)
    load_sprites("a", home, "cells", 32)
    program = (
        "import sys, pathlib; from sweeper.skins import find, sprites;"
        "home = pathlib.Path(sys.argv[1]); find.list_skins(home); sprites.stamp('a', home);"
        "print(sprites.load_sprites('a', home, 'cells', 32)['flag'].rgb[:3].hex(),"
        " *{'PIL', 'tomllib', 'zipfile', 'hashlib'} & set(sys.modules))"
    )
    command = [sys.executable, "-S", "-c", program, home]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert output.split() == [bytes(RED).hex()]


@pytest.mark.parametrize("damage", [lambda d: b"", lambda d: d[:-9], lambda d: d[:-1] + b"\1"])
def test_a_damaged_cache_is_harmless(damage, home):
    first = appearance("light", home, "faces", 20)
    assert appearance("light", home, "faces", 20) == first
    for entry in (home / "cache/skins").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert appearance("light", home, "faces", 20) == first


def test_a_cache_that_cannot_be_written_is_harmless(home, tmp_path):
    make_folder(home, {"cache": "a file in the folder's place"})
    assert pictures("light", home, "faces") == pictures("light", tmp_path / "other", "faces")


def test_the_cache_is_bounded(home, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 50_000)
    for size in range(30, 40):
        load_sprites("light", home, "faces", size)
    assert 0 < sum(file.stat().st_size for file in (home / "cache/skins").iterdir()) <= 50_000


@pytest.mark.parametrize(
    "text", ["base = 'b'", '"base" = "b"', 'skin = { Base = "\\u0062" }', 'base = """b"""']
)
def test_an_edit_to_a_base_shows_in_the_stamp_and_the_pictures(text, home):
    make_folder(home / "skins/a", {"skin.toml": text.encode("utf-16")})
    base = make_folder(home / "skins/b", {"mine.png": plain(RED)})
    before = stamp("a", home)
    assert colours(pictures("a", home)["mine"]) == {RED}
    assert stamp("a", home) == before

    (base / "mine.png").write_bytes(plain(BLUE, (64, 64))[:60])
    half_written = stamp("a", home)
    with pytest.raises(SweeperError, match="cut short"):
        pictures("a", home)

    (base / "mine.png").write_bytes(plain(BLUE, (64, 64)))
    assert before != half_written != stamp("a", home) != before
    assert colours(pictures("a", home)["mine"]) == {BLUE}

    shutil.rmtree(base)
    with pytest.raises(SweeperError, match="“b” is not installed"):
        pictures("a", home)


def test_a_broken_picture_of_another_group_is_refused_too(home):
    skin = make_folder(home / "skins/a", {"block-t.png": plain(RED)})
    load_sprites("a", home, "faces", 8)
    (skin / "block-t.png").write_bytes(plain(RED)[:50])
    with pytest.raises(SweeperError, match=r"block-t\.png"):
        load_sprites("a", home, "faces", 8)


def test_the_stamp_never_raises(home):
    make_folder(home / "skins", {"loop/skin.toml": 'base = "loop"', "cut.zip": b"PK"})
    assert len({stamp(name, home) for name in ("loop", "cut", "gone")}) == 3
