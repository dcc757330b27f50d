"""A guess by name is checked against the pictures."""

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from support.skins import check_skin, colours, encoded, make_folder, pictures
from support.tiles import STYLES, numbers, tile


def folder_of(files, tmp_path):
    return make_folder(tmp_path / "s", {f"{n}.png": encoded(each) for n, each in files.items()})


def cases(style):
    """Each is some files beside the numbers n1 to n8, with the role that each must get or None."""
    blank, lid, flag, mine = (tile(role, style) for role in ("0", "covered", "flag", "mine"))
    bare_flag = tile("flag", ground=False)
    glow = ImageOps.colorize(Image.radial_gradient("L").resize((32, 32)), "yellow", "red")
    return {
        "all is well": {
            "closed": (lid, "covered"),
            "open": (blank, "0"),
            "flag": (flag, "flag"),
            "bomb": (mine, "mine"),
            "boom": (tile("exploded", style), "exploded"),
        },
        "figures of any size": {
            "flag": (tile("flag", side=256, ground=False), "flag"),
            "bomb": (tile("mine", side=12, ground=False), "mine"),
        },
        "the ground is called tile": {
            "tile": (blank, "0"),
            "lid": (lid, "covered"),
            "flag": (flag, "flag"),
        },
        "the ground is called covered": {"covered": (blank, "0")},
        "the lid is called empty": {"empty": (lid, "covered")},
        "the lid is called 0": {"0": (lid, "covered"), "flag": (flag, "flag")},
        "the two are swapped": {"blank": (lid, "covered"), "cell": (blank, "0")},
        "a flag is called empty": {"empty": (bare_flag, None), "flag": (flag, "flag")},
        "a mine is called clear": {"clear": (mine, None), "hidden": (lid, "covered")},
        "a mine is called default": {"default": (mine, None), "empty": (blank, "0")},
        "a flag is called down": {"down": (flag, None), "closed": (lid, "covered")},
        "the lid is called bomb too": {"bomb": (lid, None), "closed": (lid, "covered")},
        "a glow is called boom": {"bomb": (mine, "mine"), "boom": (glow, None)},
        "an arrow is called up": {"up": (tile("^", ground=False), None)},
        "a button is called 3": {"3": (tile("3", "flat").resize((96, 32)), None)},
        "an icon is called 3": {"3": (tile("3", side=128, ground=False), None)},
        "the program's icon is called mine": {
            "mine": (tile("mine", "rounded", 256), None),
            "cell_mine": (mine, "mine"),
        },
        "a colour is called bomb": {"bomb": (Image.new("RGB", (32, 32), "red"), None)},
        "the flag is called mine": {"bomb": (flag, None), "flag": (flag, "flag")},
        "a backdrop for a mine that has a ground": {
            "bomb": (mine, "mine"),
            "blast": (Image.new("RGB", (32, 32), "red"), None),
        },
    }


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("case", cases("flat"))
def test_each_picture_gets_its_true_role_or_none(case, style, home, tmp_path):
    files = cases(style)[case]
    folder = folder_of(numbers("n{}", style) | {n: each[0] for n, each in files.items()}, tmp_path)
    report = check_skin(folder, home)
    wanted = {n: f"n{n}.png" for n in "12345678"}
    wanted |= {role: f"{name}.png" for name, (_picture, role) in files.items() if role}
    assert report.sources == wanted
    assert report.left_out.keys() == {f"{name}.png" for name, each in files.items() if not each[1]}


@pytest.mark.parametrize("colour", ["silver", "white", "#20242c"])
@pytest.mark.parametrize("name", ["tile", "open"])
def test_the_base_never_lends_a_cell_that_looks_like_the_other_kind(name, colour, home, tmp_path):
    files = numbers("n{}", ground=False) | {name: Image.new("RGB", (32, 32), colour)}
    cells = pictures(folder_of(files, tmp_path), home)
    difference = ImageChops.difference(cells["covered"], cells["0"]).crop((2, 2, 29, 29))
    assert max(ImageStat.Stat(difference).mean) > 12


def test_an_open_cell_is_also_known_as_the_ground_of_the_mine(home, tmp_path):
    files = {"tile": tile("0"), "lid": tile("covered"), "flag": tile("flag"), "mine": tile("mine")}
    sources = check_skin(folder_of(files | numbers("n{}", ground=False), tmp_path), home).sources
    assert (sources["0"], sources["covered"]) == ("tile.png", "lid.png")


def test_the_mine_is_drawn_over_a_backdrop(home, tmp_path):
    files = {"bomb": tile("mine", ground=False), "hit": Image.new("RGB", (16, 16), "red")}
    hit = pictures(folder_of(files, tmp_path), home)["exploded"]
    assert (hit.getpixel((16, 16)), hit.getpixel((1, 1))) == ((0, 0, 0), (255, 0, 0))


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), "#c0c0c0"])
def test_numbers_that_are_cut_to_their_outlines_get_a_margin(ground, home, tmp_path):
    files = {}
    for name, glyph in numbers("{}", ground=False).items():
        tight = glyph.crop(glyph.getbbox()).resize((20, 20))
        files[name] = Image.alpha_composite(Image.new("RGBA", (20, 20), ground), tight)
    cells = pictures(folder_of(files, tmp_path), home)
    for name in files:
        edges = (cells[name].crop(box) for box in ((8, 2, 24, 4), (8, 28, 24, 29)))
        assert all(len(colours(edge)) == 1 for edge in edges), name


def test_numbers_of_different_widths_keep_them_even_if_the_one_is_a_bar(home, tmp_path):
    files = {name: each.crop(each.getbbox()) for name, each in numbers("{}", ground=False).items()}
    files["1"] = Image.new("RGB", (4, files["2"].height), "blue")
    one = pictures(folder_of(files, tmp_path), home)["1"]
    left, top, right, bottom = one.getchannel("R").point(lambda red: red < 60).getbbox()
    assert (right - left, bottom - top) == pytest.approx((5, 22), abs=2)


def test_our_names_are_believed_with_a_skin_toml_and_in_the_skins_folder(home, tmp_path):
    files = {f"{n}.png": encoded(tile("flag")) for n in ("0", "1", "2", "covered", "mine")}
    written = make_folder(tmp_path / "s", files | {"skin.toml": ""})
    dropped = make_folder(home / "skins/s", files | {"screenshot.png": files["0.png"]})
    assert [len(check_skin(path, home).supplies) for path in (written, dropped)] == [5, 5]


def test_a_foreign_folder_is_converted_once_and_again_when_it_changes(home, tmp_path, monkeypatch):
    folder = folder_of(numbers("n{}"), tmp_path)
    first = pictures(folder, home)
    pictures("light", home)
    with monkeypatch.context() as patch:
        patch.delattr("sweeper.skins.importer.source.read_source")
        assert pictures(folder, home, size=20)["1"].size == (20, 20)
    folder_of({"bomb": tile("mine", "flat")}, tmp_path)
    assert pictures(folder, home)["mine"] != first["mine"]


def test_numbers_may_each_have_a_ground_of_their_own(home, tmp_path):
    files = {
        name: Image.alpha_composite(Image.new("RGBA", (32, 32), f"hsl({place}0,90%,70%)"), glyph)
        for place, (name, glyph) in zip(
            range(0, 32, 4), numbers("n{}", ground=False).items(), strict=True
        )
    }
    files |= {"empty": tile("0", "flat"), "flag": tile("flag"), "mine": tile("mine")}
    folder = folder_of(files, tmp_path)
    assert check_skin(folder, home).left_out == {}
    assert pictures(folder, home)["3"] == files["n3"].convert("RGB")
    folder_of({"square": tile("0", "flat"), "3": tile("3", "rounded")}, tmp_path)
    assert check_skin(folder, home).left_out.keys() == {"square.png", "3.png"}
