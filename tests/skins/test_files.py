"""What people really bring loads the same as a clean folder."""

from math import dist

import pytest
from PIL import Image

from support.skins import (
    BLUE,
    GREEN,
    RED,
    add_skin,
    appearance,
    check_skin,
    colours,
    encoded,
    make_folder,
    pictures,
    plain,
    zipped,
)

TOML = 'name = "雪花 Snow"\nbase = "dark"\n[colours]\nwindow = "#203040"\n'
CLEAN = {"covered.png": plain(RED), "wrong-flag.png": plain(BLUE), "skin.toml": TOML}
LITTER = {"Thumbs.db": b"x", ".DS_Store": b"x", "._covered.png": b"x", "desktop.ini": b"x"}


def wrapped(folder):
    return {folder + name: data for name, data in CLEAN.items()}


def with_toml(data, name="skin.toml"):
    return {"covered.png": plain(RED), "wrong-flag.png": plain(BLUE), name: data}


FORMS = {
    "upper case": {name.upper(): data for name, data in CLEAN.items()},
    "litter": CLEAN | LITTER,
    "typed names": {
        "Covered.png.png": plain(RED),
        "wrong_flag.png": plain(BLUE),
        "skin.toml": TOML,
    },
    "mixed sizes": CLEAN | {"covered.png": plain(RED, (900, 1300))},
    "a wrong suffix": CLEAN | {"covered.png": plain(RED, kind="BMP")},
    "sources beside": CLEAN | {"covered.svg": "<svg/>", "covered.bmp": plain(GREEN, kind="BMP")},
    "an old version inside": CLEAN | {"old/covered.png": plain(GREEN)},
    "wrapped": wrapped("My 皮肤/") | {"__MACOSX/x/._covered.png": b"x", "shot.png": plain(GREEN)},
    "wrapped twice": wrapped("a/b/"),
    "notepad utf-8": with_toml(TOML.replace("\n", "\r\n").encode("utf-8-sig")),
    "notepad unicode": with_toml(TOML.replace("\n", "\r\n").encode("utf-16")),
    "notepad ansi": with_toml(TOML.encode("gbk")),
    "notepad suffix": with_toml(TOML, "skin.toml.txt"),
    "american": with_toml(TOML.replace("colours", "Colors").replace("window", "Window")),
    "pasted": with_toml(TOML.replace(" = ", "\xa0=\xa0")),
    "no hash": with_toml(TOML.replace("#", "")),
}


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("form", FORMS)
def test_loads_like_a_clean_folder(form, packed, home, tmp_path):
    clean = make_folder(tmp_path / "clean", CLEAN)
    path = tmp_path / "мой skin 皮肤.ZIP"
    if packed:
        path.write_bytes(zipped(FORMS[form]))
    else:
        path = make_folder(path.with_suffix(""), FORMS[form])
    assert appearance(path, home, "cells", 8) == appearance(clean, home, "cells", 8)
    assert check_skin(path, home).skin.title.endswith(
        " Snow" if form == "notepad ansi" else "雪花 Snow"
    )


def test_text_in_another_encoding_is_never_guessed_at(home):
    files = {"flag.png": plain(RED), "skin.toml": 'author = "Müller"'.encode("cp1252")}
    skin = check_skin(make_folder(home / "skins/old", files), home).skin
    assert skin.layers[0].manifest.author == "M\ufffdller"


@pytest.mark.parametrize(("name", "encoding"), [("雪花皮肤", "gbk"), ("Jérôme", "utf-8")])
def test_a_zip_keeps_names_that_are_not_marked_as_utf_8(name, encoding, home, tmp_path):
    raw = name.encode(encoding)
    packed = zipped({f"{'#' * len(raw)}/flag.png": plain(RED), "b/flag.png": plain(BLUE)})
    (tmp_path / "s.zip").write_bytes(packed.replace(b"#" * len(raw), raw))
    assert add_skin(tmp_path / "s.zip", home, label=name).name == f"s {name}"


def test_a_zip_with_backslashes(home, tmp_path):
    (tmp_path / "s.zip").write_bytes(zipped(wrapped("s\\")))
    assert colours(pictures(tmp_path / "s.zip", home)["covered"]) == {RED}


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [
        *(("png", mode) for mode in ("P", "L", "LA", "RGB", "RGBA", "I;16")),
        *(("bmp", mode) for mode in ("P", "L", "RGB", "RGBA")),
        *(("jpeg", mode) for mode in ("L", "RGB", "CMYK")),
        ("gif", "P"),
        ("webp", "RGB"),
        ("webp", "RGBA"),
    ],
)
def test_every_format_and_mode(suffix, mode, home, tmp_path):
    grey = Image.new("L", (20, 20), 100)
    image = Image.new(mode, grey.size, 100 * 257) if mode == "I;16" else grey.convert(mode)
    image.save(tmp_path / f"flag.{suffix}")
    shown = colours(pictures(tmp_path / f"flag.{suffix}", home)["flag"])
    assert max(dist(colour, (100, 100, 100)) for colour in shown) < 3


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_a_transparent_palette_entry(kind, home, tmp_path):
    flag = encoded(Image.new("P", (16, 16), 0), kind, transparency=0)
    skin = make_folder(tmp_path / "s", {f"flag.{kind}": flag, "covered.png": plain(RED)})
    assert colours(pictures(skin, home)["flag"]) == {RED}


@pytest.mark.parametrize("size", [(16, 16), (144, 144), (390, 1200), (640, 380), (1, 1), (300, 2)])
@pytest.mark.parametrize("given", ["cat.png", "."])
def test_a_single_picture_becomes_the_covered_cell(size, given, home, tmp_path):
    folder = make_folder(tmp_path / "s", {"cat.png": plain(GREEN, size)})
    cells = pictures(folder / given, home)
    assert colours(cells["covered"]) == {GREEN}
    assert cells["1"] == pictures("light", home)["1"]


def test_a_photograph_is_turned_upright(home, tmp_path):
    photo = Image.new("RGB", (80, 80), "white")
    photo.paste("black", (0, 0, 40, 80))
    exif = Image.Exif()
    exif[0x0112] = 6
    photo.save(tmp_path / "IMG_1.JPG", exif=exif)
    covered = pictures(tmp_path / "IMG_1.JPG", home)["covered"].convert("L")
    assert covered.getpixel((28, 4)) < 10
    assert covered.getpixel((4, 28)) > 245


def test_an_oblong_tile_loses_its_ends_and_an_oblong_figure_is_shown_whole(home, tmp_path):
    tile = Image.new("RGB", (30, 10), BLUE)
    tile.paste(RED, (10, 0, 20, 10))
    figure = Image.new("RGBA", (8, 32), GREEN)
    figure.putpixel((0, 0), (0, 0, 0, 0))
    files = {"covered.png": encoded(tile), "flag.png": encoded(figure)}
    cells = pictures(make_folder(tmp_path / "s", files), home)
    assert colours(cells["covered"]) == {RED}
    assert sorted(cells["flag"].getcolors()) == [(8 * 32 - 1, GREEN), (24 * 32 + 1, RED)]
