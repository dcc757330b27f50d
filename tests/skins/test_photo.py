"""One picture over the whole board."""

import io
from math import dist

import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageStat

from support.skins import encoded, pictures
from sweeper.skins.install import add_skin
from sweeper.skins.palette import channels, contrast
from sweeper.skins.sprites import load_cover, load_sprites


def added(picture, home, name="p.png", **options):
    home.mkdir(parents=True, exist_ok=True)
    picture.save(home / name, **options)
    return add_skin(home / name, home, "board")[0].name


def board(skin, home, size, cell=16):
    part = load_cover(skin, home, size, cell).part(range(size[0]), range(size[1]))
    return Image.frombytes("RGB", part[:2], part.rgb)


def as_hex(colour):
    return "#" + bytes(colour).hex()


@pytest.mark.parametrize("size", [(9, 9), (8, 30), (30, 8)])
def test_it_is_cropped_to_the_board_and_never_stretched(size, home):
    photo = Image.new("RGB", (900, 600))
    ImageDraw.Draw(photo).ellipse((390, 240, 509, 359), (0, 255, 0))
    shown = board(added(photo, home), home, size)
    left, top, right, bottom = shown.getchannel("G").point(lambda v: v > 200).getbbox()
    scale = max(shown.width / 900, shown.height / 600)
    assert (right - left, bottom - top) == pytest.approx((120 * scale,) * 2, abs=6)
    assert (left + right, top + bottom) == pytest.approx(shown.size, abs=6)


@pytest.mark.parametrize("colour", ["white", "black", "red", "#808080"])
def test_edges_open_cells_and_flags_show_on_any_colour(colour, home):
    skin = added(Image.new("RGB", (60, 60), colour), home)
    covered, cells = board(skin, home, (1, 1), 32), pictures(skin, home)
    darkest, lightest = covered.convert("L").getextrema()
    assert lightest - darkest > 60
    assert contrast(*(as_hex(each.getpixel((15, 15))) for each in (covered, cells["0"]))) > 3
    flag = Image.open(io.BytesIO(load_cover(skin, home, (1, 1), 32).marks["flag"]))
    flagged = Image.composite(flag.convert("RGB"), covered, flag)
    unlike = ImageChops.difference(flagged, covered).convert("L").point(lambda v: v > 60)
    assert ImageStat.Stat(unlike).mean[0] > 0.12


def test_the_well_of_blocks_has_no_harsh_grid_when_the_window_is_dark(home):
    skin = added(Image.new("RGB", (9, 9), "navy"), home)
    wells = (load_sprites(each, home, "blocks", 16).pictures for each in (skin, "light"))
    assert len({well["block-empty"] for well in wells}) == 1


def test_the_window_takes_its_colours_from_it(home):
    for strongest, colour in enumerate(("#c03020", "#30a040", "#2040c0")):
        palette = load_sprites(
            added(Image.new("RGB", (9, 9), colour), home), home, "icon", 8
        ).palette
        for shade in map(channels, (palette.window, palette.accent)):
            assert shade.index(max(shade)) == strongest


@pytest.mark.parametrize("name", ["p.jpg", "p.png", "p.tif", "p.webp"])
def test_it_is_turned_upright_and_shown_in_its_own_colours(name, home):
    # This profile calls its red green, and its green red.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")
    photo, exif = Image.new("RGB", (80, 80), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 40, 80))
    exif[0x0112] = 6
    shown = board(added(photo, home, name, exif=exif, icc_profile=profile), home, (2, 2))
    assert dist(shown.getpixel((23, 7)), (0, 255, 0)) < 40
    assert dist(shown.getpixel((7, 23)), (0, 0, 255)) < 40


@pytest.mark.parametrize(
    ("mode", "kind"), [("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG"), ("1", "BMP"), ("RGB", "ICO")]
)
def test_whatever_pillow_reads_is_taken(mode, kind, home, tmp_path):
    (tmp_path / "p").write_bytes(encoded(Image.new("RGB", (64, 64), "white").convert(mode), kind))
    skin = add_skin(tmp_path / "p", home, "board")[0].name
    assert min(board(skin, home, (1, 1)).getpixel((7, 7))) > 250
