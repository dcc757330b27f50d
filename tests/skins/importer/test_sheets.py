import pytest
from PIL import Image

from support.skins import PANEL, RED, colours, encoded, make_folder, pictures, plain, sheet, zipped
from sweeper.errors import SweeperError
from sweeper.skins.palette import channels
from sweeper.skins.sprites import load_skin

SHEETS = {
    "standard": sheet(),
    "extended": sheet(height=170),
    "doubled": sheet().resize((288, 244), Image.Resampling.NEAREST),
    "cells of 24": sheet(24, (17, 32), 39, (49, 82, 122), 104, 180),
    "cells of 24, extended": sheet(24, (17, 32), 39, (49, 82, 122), 104, 260),
}


@pytest.mark.parametrize("form", SHEETS)
def test_every_piece_is_cut_from_its_place(form, home, tmp_path):
    path = tmp_path / "skin.bmp"
    SHEETS[form].save(path)
    shown = pictures(path, home, "cells", 37) | pictures(path, home, "faces", 37)
    rows = {
        0: "012345678",
        1: ("covered", "pressed", "mine", "flag", "wrong-flag", "exploded"),
        3: ("face-ready", "face-press", "face-lost", "face-won"),
    }
    for row, stems in rows.items():
        for place, name in enumerate(stems):
            assert colours(shown[name]) == {(row, place, 0)}, name
    for place, digit in enumerate(pictures(path, home, "digits", 46).values()):
        assert colours(digit) == {(2, place, 0), (9, 9, 9)}
    assert channels(load_skin(str(path), home).palette.window) == PANEL


def test_an_empty_question_mark_and_the_blocks_are_inherited(home):
    make_folder(home / "skins", {"Old.png": encoded(sheet())})
    assert {(1, 0, 0), (0, 0, 0)} <= colours(pictures("old", home)["question"])
    assert pictures("old", home, "blocks") == pictures("classic", home, "blocks")


def test_a_sheet_in_a_zip_with_a_screenshot(home, tmp_path):
    files = {
        "x/a.bmp": encoded(sheet(), "BMP"),
        "x/shot.png": plain(RED, (300, 200)),
        "x/a.txt": "",
    }
    (tmp_path / "s.zip").write_bytes(zipped(files))
    assert colours(pictures(tmp_path / "s.zip", home)["flag"]) == {(1, 3, 0)}


def test_a_picture_beside_a_sheet_replaces_its_piece(home, tmp_path):
    skin = make_folder(tmp_path / "s", {"sheet.png": encoded(sheet()), "flag.png": plain(RED)})
    cells = pictures(skin, home)
    assert (colours(cells["flag"]), colours(cells["mine"])) == ({RED}, {(1, 2, 0)})


@pytest.mark.parametrize("size", [(143, 122), (144, 121), (144, 80), (200, 200), (130, 110)])
def test_a_sheet_of_the_wrong_size_is_refused(size, home, tmp_path):
    sheet().crop((0, 0, *size)).save(tmp_path / "s.bmp")
    with pytest.raises(
        SweeperError, match=f"s.bmp: .* must be 144×122, and this is {size[0]}×{size[1]}"
    ):
        pictures(tmp_path / "s.bmp", home)


def test_real_sheets_keep_their_exact_pixels(samples, home, tmp_path):
    paths = sorted((samples / "skins").iterdir())
    assert paths
    for path in paths:
        with Image.open(path) as file:
            original = file.convert("RGB")
        cells = pictures(path, home, size=16)
        assert cells["3"].tobytes() == original.crop((48, 0, 64, 16)).tobytes()
        assert cells["flag"].tobytes() == original.crop((48, 16, 64, 32)).tobytes()

        original.crop((0, 0, 144, 170)).save(tmp_path / f"tall {path.name}")
        assert pictures(tmp_path / f"tall {path.name}", home, size=16) == cells
        for name, wrong in (
            ("cut", original.crop((0, 0, 144, 90))),
            ("big", original.resize((200, 170), 0)),
        ):
            wrong.save(tmp_path / f"{name}.png")
            with pytest.raises(SweeperError, match="must be 144×122"):
                pictures(tmp_path / f"{name}.png", home)
