"""One picture over the whole board."""

import io
import zipfile
from itertools import product
from math import dist

import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageStat

from support.skins import BLUE, RED, add_skin, encoded, make_folder, pictures, plain
from sweeper.errors import SweeperError
from sweeper.skins.manage import export_skin
from sweeper.skins.palette import channels, contrast, is_dark
from sweeper.skins.sprites import load_skin


def added(picture, home, name="p.png", **options):
    home.mkdir(parents=True, exist_ok=True)
    picture.save(home / name, **options)
    return add_skin(home / name, home, "board").name


def board(skin, home, size, cell=16):
    part = load_skin(skin, home).cover(size, cell).part(range(size[0]), range(size[1]))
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
    flag = Image.open(io.BytesIO(load_skin(skin, home).cover((1, 1), 32).marks["flag"]))
    flagged = Image.composite(flag.convert("RGB"), covered, flag)
    unlike = ImageChops.difference(flagged, covered).convert("L").point(lambda v: v > 60)
    assert ImageStat.Stat(unlike).mean[0] > 0.12


@pytest.mark.parametrize(
    "halves",
    [("white", "#203020"), ("white", "#f0f0c0", "black"), ("yellow", "cyan", "white", "navy")],
)
def test_covered_and_open_cells_differ_everywhere(halves, home):
    photo = Image.new("RGB", (120, 120))
    for place, colour in enumerate(halves):
        photo.paste(colour, (0, place * 120 // len(halves), 120, 120))
    assert_covered_differs(added(photo, home), home)


def test_a_pale_sky_stays_pale_but_a_finished_skin_keeps_its_look(home, tmp_path):
    photo = Image.new("RGB", (600, 400), "#e4ecf4")
    photo.paste("#1c5a82", (0, 180, 600, 400))
    skies = {}
    for name in ("sea.png", "whole-board.png"):
        photo.save(tmp_path / name)
        skies[name] = board(add_skin(tmp_path / name, home).name, home, (9, 9)).getpixel((7, 7))
    assert dist(skies["sea.png"], channels("#e4ecf4")) < 6
    assert max(skies["whole-board.png"]) < 210


def test_the_bundled_photograph_differs_from_its_open_cells_too(home):
    assert_covered_differs("lighthouse", home)


def assert_covered_differs(skin, home):
    covered, blank = board(skin, home, (12, 12), 24), pictures(skin, home, size=24)["0"]
    for x, y in product(range(10, 288, 24), repeat=2):
        assert contrast(as_hex(covered.getpixel((x, y))), as_hex(blank.getpixel((10, 10)))) >= 1.5


@pytest.mark.parametrize("place", ["skins/sea.jpg", "elsewhere/1.jpg", "skins/sea/field.jpg"])
def test_a_large_picture_is_spread_wherever_it_lies_unless_it_is_named_covered(place, home):
    path = make_folder(home, {place: plain(RED, (600, 450), "JPEG")}) / place
    skin = path.parent if path.parent.name == "sea" else path
    assert load_skin(str(skin), home).extras == ("board",)
    covered = path.rename(path.with_stem("covered"))
    assert load_skin(str(covered), home).extras == ()


def test_the_focus_and_the_zoom_choose_the_part_that_shows(home):
    photo = Image.new("RGB", (300, 100), BLUE)
    photo.paste(RED, (250, 0, 300, 50))
    settings = 'focus_x = 100\nfocus_y = 0\nzoom = "200%"'
    make_folder(home / "skins/s", {"whole-board.png": encoded(photo)})
    make_folder(home / "skins/t", {"skin.toml": f'base = "s"\n{settings}'})
    for skin, colour in (("s", BLUE), ("t", RED)):
        shown = board(skin, home, (2, 2))
        assert max(dist(shown.getpixel((x, x)), colour) for x in (7, 23)) < 8


def test_the_well_of_blocks_shows_the_photograph_in_the_windows_shade_and_the_frame(home):
    photo = Image.new("RGB", (60, 60), BLUE)
    photo.paste(RED, (0, 30, 60, 60))
    well = Image.frombytes(
        "RGB", (164, 324), load_skin(added(photo, home), home).well((20, 10), 16, 2).rgb
    )
    sky, ground = well.getpixel((10, 10)), well.getpixel((10, 310))
    assert sky[2] > sky[0] + 20
    assert ground[0] > ground[2] + 20
    assert all(is_dark(as_hex(colour)) for colour in (sky, ground))
    corner = pictures("lighthouse", home, "frame", 12)["frame-4-0"]
    well = Image.frombytes(
        "RGB", (184, 344), load_skin("lighthouse", home).well((20, 10), 16, 12).rgb
    )
    assert well.crop((0, 332, 12, 344)) == corner


def test_a_jpeg_of_200_megapixels_is_taken_and_a_larger_one_is_refused(home, tmp_path):
    data = plain((128, 128, 128), (16, 16), "JPEG")
    start = data.index(b"\xff\xc0") + 5

    def claiming(width, height):
        """The decoder fills with grey what the file lacks."""
        size = height.to_bytes(2) + width.to_bytes(2)
        return make_folder(tmp_path, {"p.jpg": data[:start] + size + data[start + 4 :]}) / "p.jpg"

    with Image.open(add_skin(claiming(16320, 12240), home).path / "whole-board.jpg") as installed:
        assert installed.size == (2560, 1920)
    with pytest.raises(SweeperError, match="more than 250 million"):
        add_skin(claiming(20000, 15000), home)


def test_the_window_takes_its_colours_from_it(home):
    for strongest, colour in enumerate(("#c03020", "#30a040", "#2040c0")):
        palette = load_skin(added(Image.new("RGB", (9, 9), colour), home), home).palette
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
    assert (
        dist(shown.getpixel((23, 7)), (0, 210, 0)) < 40
    )  # It is dimmed to differ from an open cell.
    assert dist(shown.getpixel((7, 23)), (0, 0, 255)) < 40


@pytest.mark.parametrize(
    ("mode", "kind"), [("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG"), ("1", "BMP"), ("RGB", "ICO")]
)
def test_whatever_pillow_reads_is_taken(mode, kind, home, tmp_path):
    (tmp_path / "p").write_bytes(encoded(Image.new("RGB", (64, 64), "white").convert(mode), kind))
    skin = add_skin(tmp_path / "p", home, "board").name
    assert min(board(skin, home, (1, 1)).getpixel((7, 7))) > 250


@pytest.mark.parametrize("focus", [(30, 20), (0, 100), (45, 50)])
def test_an_export_looks_the_same_and_leaves_out_what_was_zoomed_away(focus, home, tmp_path):
    slope = Image.linear_gradient("L")
    photo = Image.merge("RGB", (slope.point(lambda _: 0), slope, slope.rotate(90)))
    photo = photo.resize((900, 600))
    photo.paste("red", (700, 0, 900, 600))
    skin = add_skin(make_folder(tmp_path / "sea", {"whole-board.png": encoded(photo)}), home)
    settings = "zoom = 200\nfocus_x = {}\nfocus_y = {}\n".format(*focus)
    (skin.path / "skin.toml").write_text(settings, encoding="utf-8")
    export_skin(skin.path, tmp_path / "out.zip", home)
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        (name,) = (name for name in archive.namelist() if name.startswith("whole-board"))
        sent = Image.open(io.BytesIO(archive.read(name)))
    assert sent.size == (450, 300)
    assert sent.getchannel("R").getextrema()[1] < 20
    friends = add_skin(tmp_path / "out.zip", tmp_path / "friend").name
    assert load_skin(friends, tmp_path / "friend").palette == load_skin(skin.name, home).palette
    for size in ((9, 9), (16, 30), (20, 4)):
        boards = board(skin.name, home, size), board(friends, tmp_path / "friend", size)
        assert max(ImageStat.Stat(ImageChops.difference(*boards)).mean) < 2
