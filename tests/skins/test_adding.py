"""Adding and copying skins, and the refusal of broken ones."""

import errno
import shutil
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image

from support.skins import (
    BLUE,
    RED,
    add_skin,
    appearance,
    check_skin,
    colours,
    encoded,
    make_folder,
    pictures,
    plain,
    sheet,
    zipped,
)
from sweeper.errors import SweeperError
from sweeper.skins.find import BUNDLED, bundled_path, list_skins, locate
from sweeper.skins.manage import new_skin
from sweeper.skins.palette import is_dark
from sweeper.skins.sprites import load_skin

FLAG = {"flag.png": plain(RED)}


def cut(kind):
    data = encoded(Image.linear_gradient("L").rotate(30).convert("RGB"), kind)
    return data[: len(data) * 2 // 3]


def claiming(width, height):
    """A PNG header with no such picture behind it: decoding would fail in other words."""
    data = plain(RED)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def toml(text):
    return FLAG | {"skin.toml": text}


def link():
    entry = zipfile.ZipInfo("mine.png")
    entry.external_attr = 0o120777 << 16
    return entry


BROKEN = {
    **{
        f"cut {kind}": (FLAG | {f"block-t.{kind}": cut(kind)}, f"block-t.{kind}: .* cut short")
        for kind in ("png", "bmp", "gif", "jpeg", "webp")
    },
    "empty file": ({"flag.png": b""}, "flag.png: .* cut short"),
    "text": ({"flag.png": "not a picture at all"}, "flag.png: this is not a PNG"),
    "postscript": (
        {"flag.png": "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\n"},
        "flag.png: this is not a PNG",
    ),
    "vast picture": ({"flag.png": claiming(20_000, 20_000)}, "more than 50 million pixels"),
    "nothing": ({}, "no pictures"),
    "only words": ({"readme.txt": "", "skin.toml": 'name = "x"'}, "no pictures"),
    "an album": ({"a.png": plain(RED), "b.png": plain(RED)}, "such as covered.png"),
    "a slip": ({"flagg.png": plain(RED)}, "flagg.png should probably be flag.png"),
    "svg": (FLAG | {"mine.svg": "<svg/>"}, "mine.svg: SVG"),
    "svg theme": ({"cellup.svg": "<svg/>"}, "cellup.svg: SVG"),
    "heic": ({"IMG_1.HEIC": b"\0\0\0\x18ftypheic"}, "IMG_1.HEIC: HEIC.* save the photo as JPEG"),
    "renamed heic": ({"a.jpg": b"\0\0\0\x18ftypheic"}, "a.jpg: HEIC"),
    "bad sound": (toml("") | {"win.wav": "RIFF"}, "win.wav: this is not a WAV"),
    "bad zoom": (toml("zoom = 20"), "line 1: zoom must be a number from 100 to 400"),
    "renamed svg": ({"flag.png": "<?xml ?><svg/>"}, "flag.png: SVG"),
    "bad toml": (toml('name = "x"\n[colours'), "skin.toml: line 2: this is not valid TOML"),
    "no quotes": (toml("\n\nwindow = #fff\n"), "line 3: .* straight quotes"),
    "deep toml": (toml("a = " + "[" * 5000), "not valid TOML"),
    "bad colour": (toml('[colours]\ntext = "#12345g"'), "skin.toml: line 2: text .*#12345g"),
    "colour past 255": (toml('text = "rgb(300,0,0)"'), "must be a colour"),
    "number for a colour": (toml("text = 5"), "must be a colour"),
    "number for a base": (toml("base = 5"), "base must be a text"),
    "bad scaling": (toml('scaling = "crisp"'), '"pixel" or "smooth", not "crisp"'),
    "no base": (toml('base = "gone"'), "skin.toml: the base skin “gone” is not installed"),
    "a path for a base": (toml('base = ".."'), "is not installed"),
    "own base": (toml('base = "broken"'), "loop: broken → broken"),
    "long key": (toml("\n" + "a." * 32_000 + "a = 1"), "line 2: a key may have 100 parts"),
    "long quoted key": (toml('"#".' * 9000 + "a = 1"), "a key may have 100 parts"),
    "big pictures": (
        {f"{number}.png": claiming(7000, 7000) for number in range(3)},
        "100 million pixels in all",
    ),
    "long toml": (toml("#" * 70_000), "skin.toml: .* 64 KB"),
    "huge picture": ({"flag.png": claiming(9000, 9000)}, "flag.png: .* 9000×9000; the limit"),
    "long picture": ({"flag.png": claiming(60_000, 2)}, "60000×2; the limit"),
    "two skins": ({"a/flag.png": plain(RED), "b/flag.png": plain(RED)}, r"several skins \(a, b\)"),
    "many files": (FLAG | dict.fromkeys(map(str, range(1000)), ""), "1000 files"),
}
BROKEN_ZIPS = {
    **{
        name: (lambda name=name: zipped(FLAG | {name: "x"}), "leads outside")
        for name in ("../mine.png", "a/../../x", "/tmp/x", "..\\x", "C:x")
    },
    "link": (lambda: zipped(FLAG | {link(): "../x"}), "leads outside"),
    "cut": (lambda: zipped(FLAG)[:-30], "archive is damaged"),
    "spoilt": (
        lambda: zipped(FLAG, zipfile.ZIP_STORED).replace(b"IDAT", b"IDAX"),
        "archive is damaged",
    ),
    "deep": (lambda: zipped({"a/" * 1500 + "flag.png": plain(RED)}), "no pictures"),
    "bomb": (lambda: zipped(FLAG | {"x": bytes(65 << 20)}), "more than 64 MB"),
}


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_skin_is_refused_with_the_file_and_cause(case, packed, home, tmp_path):
    files, cause = BROKEN[case]
    if packed:
        path = make_folder(tmp_path, {"broken.zip": zipped(files)}) / "broken.zip"
    else:
        path = make_folder(tmp_path / "broken", files)
    with pytest.raises(SweeperError, match=cause) as refusal:
        add_skin(path, home)
    assert refusal.value.file.startswith(str(path))
    assert not home.exists()


@pytest.mark.parametrize("case", BROKEN_ZIPS)
def test_a_broken_zip_is_refused(case, home, tmp_path):
    make, cause = BROKEN_ZIPS[case]
    path = make_folder(tmp_path, {"s.zip": make()}) / "s.zip"
    with pytest.raises(SweeperError, match=cause):
        add_skin(path, home)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_file_that_was_added_to_a_zip_again_replaces_the_first(home, tmp_path):
    path = make_folder(tmp_path, {"s.zip": zipped(FLAG | {"mine.png": plain(RED)})}) / "s.zip"
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("flag.png", plain(BLUE))
    assert colours(pictures(path, home)["flag"]) == {BLUE}


def test_the_limit_on_all_pixels_spares_a_skin_that_is_installed(home, tmp_path, monkeypatch):
    monkeypatch.setattr("sweeper.skins.importer.source.MAX_PIXELS_IN_ALL", 1500)
    files = FLAG | {"mine.png": plain(BLUE)}
    with pytest.raises(SweeperError, match="pixels in all"):
        pictures(make_folder(tmp_path / "new", files), home)
    make_folder(home / "skins/old", files)
    assert colours(pictures("old", home)["mine"]) == {BLUE}


def test_dots_in_comments_and_texts_are_no_long_key(home, tmp_path):
    dots = "." * 200
    text = f'# {dots}\nname = "{dots}"\nauthor = """\n{dots}"""'
    assert check_skin(make_folder(tmp_path / "s", toml(text)), home).skin.title == dots


def test_a_loop_of_two_and_a_base_that_is_not_added_yet(home, tmp_path):
    first = make_folder(tmp_path / "a", toml('base = "b"'))
    make_folder(tmp_path / "b", toml('base = "a"'))
    with pytest.raises(SweeperError, match="loop: a → b → a"):
        add_skin(first, home)
    second = make_folder(tmp_path / "b", toml(""))
    with pytest.raises(SweeperError, match="add its base skin “b” first"):
        add_skin(first, home)
    assert [add_skin(path, home).name for path in (second, first)] == ["b", "a"]


@pytest.mark.parametrize(
    ("file", "data"),
    [
        ("My Cat.JPG", plain(BLUE, (1600, 1200), "JPEG")),
        ("Mine.png", plain(BLUE)),
        ("old.bmp", encoded(sheet(), "BMP")),
        ("pack.zip", zipped({"x/FLAG.png": plain(RED), "x/skin.toml": 'base = "dark"'})),
    ],
    ids=["photo", "named", "sheet", "zip"],
)
def test_an_added_skin_looks_the_same_and_needs_its_original_no_more(file, data, home, tmp_path):
    path = make_folder(tmp_path, {file: data}) / file
    before = appearance(path, home, "cells", 16)
    entry = add_skin(path, home)
    path.unlink()
    assert entry.name == path.stem
    assert appearance(entry.name, home, "cells", 16) == before
    assert list_skins(home)[len(BUNDLED) :] == [entry]


def test_adding_never_overwrites_and_keeps_only_pictures_and_credits(home, tmp_path):
    skin = make_folder(tmp_path / "Dark", FLAG | {"LICENSE": "free", "run.py": "", "Thumbs.db": ""})
    first, second = add_skin(skin, home), add_skin(skin, home)
    assert (first.name, second.name) == ("Dark 2", "Dark 3")
    assert {file.name for file in first.path.iterdir()} == {"flag.png", "LICENSE"}


def test_a_full_disk_leaves_nothing_half_installed(home, monkeypatch):
    write = Path.write_bytes

    def fill_up(path, data):
        if path.name == "flag.png":
            raise OSError(errno.ENOSPC, "No space left")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(SweeperError, match="disk is full"):
        new_skin("mine", bundled_path("dark"), home)
    assert list((home / "skins").iterdir()) == []


@pytest.mark.parametrize("files", [{"s.png": encoded(sheet())}, toml('window = "teal"')])
def test_a_copy_looks_the_same_and_outlives_its_original(files, home):
    original = make_folder(home / "skins/original", files)
    groups = ("cells", "faces", "digits", "blocks")
    before = [appearance("original", home, group, 24) for group in groups]
    new_skin("我的 copy", original, home)
    shutil.rmtree(original)
    assert [appearance("我的 copy", home, group, 24) for group in groups] == before


def test_a_copy_is_ready_to_edit(home):
    folder = new_skin("mine", bundled_path("light"), home).path
    text = (folder / "skin.toml").read_text("utf-8").replace("# window = ", 'window = "black" # ')
    make_folder(folder, FLAG | {"skin.toml": text})
    assert colours(pictures("mine", home)["flag"]) == {RED}
    assert not is_dark(load_skin("mine", home).palette.text)


@pytest.mark.parametrize(
    "name", ["", " ", "..", "../x", "a/b", "a\\b", "NUL", ".x", "x" * 61, "DARK"]
)
def test_a_name_that_cannot_be_a_new_folder_is_refused(name, home):
    with pytest.raises(SweeperError, match="name"):
        new_skin(name, locate("light", home), home)
    assert not home.exists()
