"""Sheets in layouts that we do not know."""

import io

import pytest
from PIL import Image, ImageFilter

from support.skins import add_skin, check_skin, encoded, make_folder, sheet
from support.tiles import STYLES, sheet_of, tile
from sweeper.skins.files import file_at, in_memory
from sweeper.skins.find import bundled_path
from sweeper.skins.importer.sheets import cut, tile_size
from sweeper.skins.importer.source import ChoiceNeededError

ROLES = ("covered", *"012345678", "flag", "mine")
LAYOUTS = {
    "row": {"across": 12},
    "column": {"across": 1},
    "grid": {"across": 4},
    "with empty places": {"across": 5},
    "the shape of a strip": {"across": 8},
    "gaps": {"across": 5, "gap": 3, "ground": "magenta"},
    "thin gaps and a margin": {"across": 4, "gap": 1, "margin": 2, "ground": "lime"},
}


def as_file(image, kind="PNG"):
    return in_memory("s.png", "s.png", encoded(image, kind))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_is_never_used_whole_and_is_cut_into_its_tiles(layout, style, home, tmp_path):
    tiles = [tile(role, style, 24) for role in ROLES]
    path = tmp_path / "tiles.png"
    sheet_of(tiles, **LAYOUTS[layout]).save(path)
    with pytest.raises(ChoiceNeededError, match=r"unknown layout.*Add Skin"):
        add_skin(path, home)
    pieces = cut(file_at(path), tile_size(file_at(path)))
    assert [Image.open(io.BytesIO(piece.read())).tobytes() for piece in pieces] == [
        each.tobytes() for each in tiles
    ]


@pytest.mark.parametrize(
    "image",
    [
        sheet_of([tile(role, side=128) for role in ROLES], 4),
        sheet_of([tile(role, ground=False) for role in ROLES], 4),
        sheet_of([tile(role) for role in ROLES], 6).convert("RGB"),
    ],
    ids=["as large as a photo", "figures", "jpeg"],
)
def test_a_sheet_in_a_folder_beside_a_logo(image, home, tmp_path):
    data = encoded(image, "JPEG" if image.mode == "RGB" else "PNG")
    folder = make_folder(tmp_path / "s", {"cells.png": data, "logo.png": encoded(tile("L"))})
    with pytest.raises(ChoiceNeededError, match=r"cells\.png: .*unknown layout"):
        add_skin(folder, home)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("across", [1, 4])
def test_a_few_tiles_in_a_line_are_a_sheet(style, across):
    tiles = [tile(role, style, 20) for role in ("covered", "0", "flag", "mine")]
    assert tile_size(as_file(sheet_of(tiles, across))) == 20


def test_a_row_of_narrow_digits_is_cut_into_whole_ones():
    row = Image.new("RGB", (130, 22))
    for digit in range(10):
        row.paste(tile(str(digit % 8 + 1), "flat", 22).crop((5, 0, 18, 22)), (13 * digit, 0))
    assert tile_size(as_file(row)) == 13
    assert {Image.open(io.BytesIO(p.read())).size for p in cut(as_file(row), 13)} == {(13, 22)}


def test_a_sheet_that_has_the_name_of_a_cell_is_still_a_sheet(home, tmp_path):
    sheet().save(tmp_path / "mine.bmp")
    assert "digit-0" in check_skin(tmp_path / "mine.bmp", home).supplies
    for name in ("flag.png", "covered.png"):
        sheet_of([tile(role) for role in ROLES], 4).save(tmp_path / name)
    with pytest.raises(ChoiceNeededError):
        add_skin(tmp_path / "flag.png", home)
    assert check_skin(tmp_path / "covered.png", home).supplies == ["covered"]


@pytest.mark.parametrize("size", [(320, 240), (960, 160), (96, 64)])
def test_photographs_textures_and_single_tiles_are_no_sheets(size):
    with Image.open(bundled_path("lighthouse") / "whole-board.jpg") as photo:
        drawing = photo.resize(size)
    blocky = drawing.resize((size[0] // 8, size[1] // 8)).resize(size, Image.Resampling.NEAREST)
    noise = Image.effect_noise(size, 80).filter(ImageFilter.GaussianBlur(1))
    for image in (drawing, blocky, noise, tile("flag", "textured", size[1])):
        assert tile_size(as_file(image)) is None
