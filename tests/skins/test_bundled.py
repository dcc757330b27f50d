"""What the bundled skins promise, measured on the pictures that ship."""

from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageChops, ImageStat

from support.skins import check_skin, pictures
from sweeper.skins import names
from sweeper.skins.find import BUNDLED, bundled_path
from sweeper.skins.palette import contrast
from sweeper.skins.sprites import load_skin

MODERN = ("light", "dark", "high-contrast")


def as_hex(colour):
    return "#" + bytes(colour).hex()


def commonest(image):
    return max(image.getcolors(image.width * image.height))[1]


def ink(cells, number):
    """The commonest colour among the pixels in which a number differs from the blank cell."""
    mask = ImageChops.difference(cells[number], cells["0"]).convert("L").point(lambda v: v and 255)
    marked = Image.composite(cells[number].convert("RGBA"), Image.new("RGBA", mask.size), mask)
    return max(pair for pair in marked.getcolors(10_000) if pair[1][3])[1][:3]


@pytest.mark.parametrize("skin", BUNDLED)
def test_complete_for_both_games_and_large_enough_for_96_pixels(skin, home):
    report = check_skin(bundled_path(skin), home)
    assert report.supplies == list(names.PICTURES)
    assert report.ignored_files == report.ignored_settings == {}
    assert min(report.skin.picture(name).height for name in names.PICTURES) >= 96


@pytest.mark.parametrize("size", [16, 24, 32, 96])
@pytest.mark.parametrize("skin", MODERN)
def test_numbers_reach_a_contrast_of_4_5_on_their_tile(skin, size, home):
    cells = pictures(skin, home, size=size)
    tile = as_hex(commonest(cells["0"]))
    for number in "12345678":
        assert contrast(as_hex(ink(cells, number)), tile) >= 4.5, number


@pytest.mark.parametrize("skin", BUNDLED)
def test_all_eight_numbers_differ_in_colour(skin, home):
    cells = pictures(skin, home)
    for first, second in combinations("12345678", 2):
        assert dist(ink(cells, first), ink(cells, second)) > 60, (first, second)


@pytest.mark.parametrize("skin", MODERN)
def test_covered_and_open_cells_differ_in_brightness(skin, home):
    cells = pictures(skin, home)
    covered, blank = (as_hex(cells[name].getpixel((15, 15))) for name in ("covered", "0"))
    assert contrast(covered, blank) >= 2


@pytest.mark.parametrize("group", ["cells", "faces"])
@pytest.mark.parametrize("skin", BUNDLED)
def test_no_state_is_told_by_hue_alone(skin, group, home):
    grey = {name: image.convert("L") for name, image in pictures(skin, home, group, 16).items()}
    grey.pop("pressed", None)  # meant to look like the open cell that it is about to be
    for first, second in combinations(grey, 2):
        unlike = ImageChops.difference(grey[first], grey[second]).point(lambda v: v > 40)
        assert ImageStat.Stat(unlike).sum[0] >= 8, (first, second)


def test_high_contrast_blocks_differ_in_shape(home):
    blocks = pictures("high-contrast", home, "blocks", 16)
    assert (
        len({image.convert("L").point(lambda v: v > 80).tobytes() for image in blocks.values()})
        == 9
    )


@pytest.mark.parametrize("skin", BUNDLED)
def test_window_colours_are_readable(skin, home):
    palette = load_skin(skin, home).palette
    for name in ("text", "muted", "accent", "good", "warning", "bad"):
        for ground in (palette.window, palette.panel):
            assert contrast(getattr(palette, name), ground) >= 4.5, name
    assert contrast(palette.on_accent, palette.accent) >= 4.5
