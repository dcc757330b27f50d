"""Other programs' folders and strips."""

import pytest
from PIL import Image, ImageDraw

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
)
from sweeper.skins.importer.source import ChoiceNeededError, folder_of_tile, read_source
from sweeper.skins.manage import add_draft
from sweeper.skins.palette import vividness
from sweeper.skins.sprites import load_skin

WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")


def row(pattern, first=1, last=8, role="{}"):
    return " ".join(f"{pattern.format(n)}={role.format(n)}" for n in range(first, last + 1))


def digits(pattern):
    return row(pattern, 0, 9, "digit-{}")


# Each file, and after "=" the picture that it must become. The others must be left out.
NAMINGS = [
    f"{row('tile_{}')} tile_plain=covered tile_clicked=0 tile_flag=flag tile_mine=mine"
    " tile_wrong=wrong-flag",
    f"{row('{}', 0)} bomb=mine flagged=flag hidden=covered digit0=digit-0",
    "cells/up=covered cells/down=pressed numbers/num1=1 numbers/num2=2 marks/flag1=flag",
    "1=1 number_1 digit-=digit-minus face_cry=face-lost pause_press",
    f"{row('open{}', 0)} {digits('time{}')} time-=digit-minus blank=covered bombdeath=exploded"
    " bombflagged=flag bombmisflagged=wrong-flag bombquestion=question bombrevealed=mine"
    " facesmile=face-ready faceooh=face-press facedead=face-lost facewin=face-won bordertl"
    f" {' '.join(f'moves{n}' for n in range(10))} shadow0",
    " ".join(f"ms_{word}={n}" for n, word in enumerate(WORDS))
    + " ms_button=covered ms_flag=flag ms_mine=mine ms_mine_bang=exploded ms_question=question",
    f"{row('Tile{}')} TileEmpty=0 TileUnknown=covered TileFlag=flag TileMine=mine"
    " TileExploded=exploded TileNotMine=wrong-flag",
    f"{row('grid{}')} Grid=covered empty=0 flag=flag mine=mine mineClicked=exploded"
    " mineFalse=wrong-flag",
    f"{row('Clear{}')} {digits('number{}')} Cleartile=0 Tile=covered ClearBomb=mine"
    " Explodebomb=exploded Flag=flag QuestionMark=question GameWindow smilyface1 smilyface2",
    f"{row('{}_cell')} default_cell=covered open_cell=0 pressed_cell=pressed flag_cell=flag"
    " mine_cell=mine wrongflag_cell=wrong-flag",
    f"{row('type{}', 0)} {digits('d{}')} closed=covered mine=mine mine_red=exploded"
    " mine_wrong=wrong-flag face_unpressed=face-ready face_win=face-won face_lose=face-lost",
    f"{row('src/main/resources/images/cells/{}', 0)} icons/settings"
    f" {digits('src/main/resources/images/digits/{}')}",
    f"{row('76px-Minesweeper_{}.svg', 0)} 76px-Minesweeper_unopened_square.svg=covered"
    " 76px-Minesweeper_flag.svg=flag 76px-Minesweeper_questionmark.svg=question",
    f"{row('{}', 0)} 9 10 11 12 logo screenshot board",
    "flag=flag covered_hover bomb_a bomb_b",
    f"{row('open{}')} empty=0 mine-ceil=mine mine-death=exploded misflagged=wrong-flag checked",
    f"{row('{}')} SmileyFace=face-ready SmileyFaceWithGlasses=face-won face_x=face-lost"
    " notSure=question unclicked-bomb=mine bomb-at-clicked-block=exploded",
    " ".join(f"tile_skin_win_{n}_{n}={n}" for n in range(1, 9))
    + " tile_skin_win_bomb=mine tile_skin_win_bomb_end=exploded tile_skin_win_flag=flag"
    " tile_skin_win_flag_fail=wrong-flag",
    f"{row('t{}', 0)} t-1 t-3",
    f"{row('stone{}')} unpressed=covered bombs=mine crossed=wrong-flag",
]


@pytest.mark.parametrize("naming", NAMINGS, ids=range(len(NAMINGS)))
def test_names_are_read_by_their_words(naming, home, tmp_path):
    wanted = dict(word.partition("=")[::2] for word in naming.split())
    folder = make_folder(tmp_path / "s", {f"{name}.png": plain(RED, (8, 8)) for name in wanted})
    sources = check_skin(folder, home).sources
    assert sources.keys() == set(wanted.values()) - {""}
    for name, role in wanted.items():
        assert not role or f"{name}.png".endswith(sources[role])


def test_a_wholly_transparent_picture_is_never_the_covered_cell(home, tmp_path):
    files = {f"{n}.png": plain(RED) for n in range(9)}
    folder = make_folder(tmp_path / "s", files | {"empty.png": encoded(Image.new("RGBA", (8, 8)))})
    assert "covered" not in check_skin(folder, home).sources


def test_one_tile_stands_for_its_set_but_a_numbered_photograph_does_not(tmp_path):
    tiles = [f"{style}_{name}.png" for style in ("ice", "wood") for name in (*"123456", "flag")]
    folder = make_folder(tmp_path / "s", dict.fromkeys([*tiles, "cat.png"], plain(RED)))
    source = read_source(folder_of_tile(folder / "wood_3.png"), tmp_path)
    assert source.propose(source.set_holding("wood_3.png")).files["flag"].name == "wood_flag.png"
    assert folder_of_tile(folder / "cat.png") == folder / "cat.png"
    album = make_folder(tmp_path / "album", {f"{n}.png": plain(RED) for n in range(1, 9)})
    assert folder_of_tile(album / "3.png") == album / "3.png"


def tile(ground, text="", raised=False):
    image = Image.new("RGB", (16, 16), ground)
    pen = ImageDraw.Draw(image)
    if raised:
        pen.polygon([(0, 0), (15, 0), (0, 15)], "white")
        pen.polygon([(15, 15), (15, 0), (0, 15)], "#707070")
        pen.rectangle((2, 2, 13, 13), ground)
    pen.text((5, 2), text, RED)
    return image


@pytest.mark.parametrize(
    ("ground", "raised", "base"),
    [("#202428", False, "dark"), ("#b0c8b0", True, "classic"), ("#f0f6ff", False, "light")],
)
def test_missing_pictures_come_from_the_skin_that_suits(ground, raised, base, home, tmp_path):
    files = {"closed.png": tile(ground, raised=raised), "one.png": tile(ground, "1")}
    folder = make_folder(tmp_path / "s", {name: encoded(each) for name, each in files.items()})
    assert list(check_skin(folder, home).inherits) == [base]
    assert pictures(add_skin(folder, home).path, home) == pictures(folder, home)


def test_an_installed_skin_keeps_its_base_and_its_name(home, tmp_path):
    files = {f"{name}.png": plain((9, 9, 9)) for name in ("covered", "0", "1", "2")}
    make_folder(home / "skins/garden", files)
    assert pictures("garden", home)["mine"] != pictures("dark", home)["mine"]
    assert colours(pictures("garden", home)["covered"]) == {(9, 9, 9)}
    assert list(check_skin(home / "skins/garden", home).inherits) == ["light"]
    assert list(check_skin(make_folder(tmp_path / "new", files), home).inherits) == ["dark"]


@pytest.mark.parametrize(
    ("across", "order"),
    [
        (1, "covered flag question exploded wrong-flag mine held 8 7 6 5 4 3 2 1 0"),
        (8, "covered 0 flag question held mine exploded wrong-flag 1 2 3 4 5 6 7 8"),
    ],
)
def test_a_strip_is_cut_into_tiles(across, order, home, tmp_path):
    tiles = {name: tile("silver", name[0]) for name in order.split()}
    strip = Image.new("RGB", (16 * across, 256 // across))
    for place, each in enumerate(tiles.values()):
        strip.paste(each, (place % across * 16, place // across * 16))
    strip.save(tmp_path / "tiles.bmp")
    tiles["pressed"] = tiles["0"]
    del tiles["held"]
    for skin in (tmp_path / "tiles.bmp", add_skin(tmp_path / "tiles.bmp", home).path):
        assert pictures(skin, home, size=16) == tiles


@pytest.mark.parametrize(
    "picture", [Image.effect_noise((128, 32), 60), Image.radial_gradient("L").resize((1024, 256))]
)
def test_a_panorama_is_no_strip(picture, home, tmp_path):
    picture.save(tmp_path / "view.png")
    assert check_skin(tmp_path / "view.png", home).supplies == ["covered"]


def test_sets_in_one_folder_are_told_apart_by_their_prefix(home, tmp_path):
    files = {
        f"{prefix}_{name}.png": plain(colour)
        for prefix, colour in (("ruby", RED), ("ocean", BLUE))
        for name in ("flag", "bomb", "closed")
    }
    folder = make_folder(tmp_path / "s", files)
    with pytest.raises(ChoiceNeededError, match="ocean, ruby"):
        add_skin(folder, home)
    assert colours(pictures(add_skin(folder, home, label="ocean").path, home)["mine"]) == {BLUE}


def test_one_piece_of_a_sheet_can_be_dropped_and_the_rest_stays(home, tmp_path):
    path = tmp_path / "s.bmp"
    sheet().save(path)
    add_draft(read_source(path, home).draft().with_picture("flag", None), "cut", home)
    before, after = pictures(path, home), pictures("cut", home)
    assert [name for name in before if before[name] != after[name]] == ["flag"]
    for group in ("digits", "frame"):
        assert appearance("cut", home, group, 25) == appearance(path, home, group, 25)


def test_a_vivid_panel_stays_inside_the_frame(home, tmp_path):
    image = sheet()
    image.putpixel((70, 82), (255, 0, 0))
    image.save(tmp_path / "s.bmp")
    skin = load_skin(str(tmp_path / "s.bmp"), home)
    assert skin.sprites("frame", 12)["frame-1-1"].rgb == bytes((255, 0, 0))
    assert skin.bar_colour == "#ff0000"
    assert vividness(skin.palette.window) < 50
