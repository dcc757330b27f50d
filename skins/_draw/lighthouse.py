"""The lighthouse skin: one picture of a coast at dusk, spread over the board, in a brass frame."""

from itertools import pairwise
from random import Random

from sweeper.skins.palette import mix

from . import modern, themes
from .drawing import Drawing, spokes
from .faces import MOODS, features
from .numerals import numeral

_NIGHT, _BRASS, _LAMP, _ROCK = "#141830", "#c99a4e", "#ffe9a8", "#2c2450"
_THEME = themes.DARK._replace(
    open="#212749",
    well="#212749",
    pressed="#3c4472",
    ink="#fff6e0",
    halo="#1a1438",
    cloth="#ff6a5c",
    fold="#f03e48",
    mine=("#f0cf8e", "#b07e34"),
    blocks=("#5cc8dc", "#ffd66b", "#b48af0", "#6fd0a0", "#f56d7c", "#6a8cf0", "#ff9f5a"),
)
_HORIZON = 56
_SKY = ((0, "#3b4a9c"), (20, "#7d5cb4"), (36, "#e0749a"), (47, "#ff9f78"), (_HORIZON, "#ffd98c"))


def draw() -> dict[str, Drawing]:
    pictures = modern.draw(_THEME)
    pictures |= {
        "whole-board": _coast(),
        "covered": _pane(),
        "window-frame": _frame(),
        "counter-box": _counter_box(),
    }
    for name in ("flag", "question", "wrong-flag"):
        # A darker pane sets a mark off from the sky.
        mark, pictures[name] = pictures[name], Drawing()
        pictures[name].box((0, 0, 15, 15), "#1a143858", 2.2)
        pictures[name].lay(mark, 0, 0)
    for name in (*"0123456789", "minus"):
        pictures[f"digit-{name}"] = picture = Drawing(11, 21, pixels=6)
        for colour, width in (("#ff8a2a30", 3.8), ("#ff9a3a80", 2.5), (_LAMP, 1.4)):
            picture.stroke(numeral(name, 5.5, 10.5, 11.5), colour, width)
    for mood in MOODS:
        pictures[f"face-{mood}"] = _porthole(mood)
    return pictures


def _pane() -> Drawing:
    """A covered cell is glass, through which the picture shows."""
    picture = Drawing()
    picture.frame((-3, -3, 18, 18), _NIGHT, 5.2, 3)
    picture.frame((0, 0, 15, 15), ("#ffffff70", "#ffffff20"), 2.2, 0.5)
    return picture


def _coast() -> Drawing:
    """A square board shows only the middle, so the tower and the sun stand there."""
    picture, chance = Drawing(160, 90, pixels=12, oversampling=2), Random(3)
    for (top, upper), (bottom, lower) in pairwise(_SKY):
        picture.box((0, top, 160, bottom), (upper, lower))
    for _star in range(70):
        x, y = chance.uniform(0, 160), chance.uniform(0, 24)
        picture.disc(x, y, chance.uniform(0.12, 0.3), "#ffffffd0")
    for radius, colour in ((21, "#ffe9a820"), (16, "#ffe9a838"), (11, "#fff6d0")):
        picture.disc(62, 51, radius, colour)
    for x, y, length in ((8, 34, 30), (20, 38, 24), (44, 29, 20), (116, 38, 34), (128, 42, 22)):
        picture.box((x, y, x + length, y + 2.6), "#ffd9d070", 1.3)
    picture.shape("M0 56 L0 47 C8 42 14 46 20 49 C26 48 32 53 40 56", "#9a5c9c")
    picture.shape("M122 56 C134 50 140 45 148 47 C153 45 157 46 160 45 L160 56", "#9a5c9c")
    picture.box((0, _HORIZON, 160, 90), ("#c878a4", "#2f56a4"))
    for row in range(13):
        y, half = _HORIZON + 1 + row * 2.4, chance.uniform(6, 12) * (1 - row / 20)
        x = 62 + chance.uniform(-3, 3)
        picture.box((x - half, y, x + half, y + 0.9), mix("#fff0b8", "#c890c0", row / 14), 0.4)
    for _wave in range(60):
        x, y = chance.uniform(0, 152), chance.uniform(58, 89)
        picture.box((x, y, x + chance.uniform(3, 8), y + 0.45), "#ffffff30", 0.2)
    picture.shape("M28 68 L42 68 L39.5 71 L30.5 71", _ROCK)
    picture.shape("M35.5 53 L35.5 67 L43 67 M34.5 56 L34.5 67 L29 67", "#fff3e0")
    for x, y in ((70, 27), (76, 23), (126, 29)):
        wings = f"M{x - 2} {y} C{x - 1} {y - 1} {x} {y} {x} {y + 0.6}"
        picture.stroke(f"{wings} C{x} {y} {x + 1} {y - 1} {x + 2} {y}", _ROCK, 0.4)
    _tower(picture)
    return picture


def _tower(picture: Drawing) -> None:
    for end in (0, 160):
        picture.shape(f"M102 21 L{end} 9 L{end} 27", "#fff2c040")
    for band in range(5):
        top, bottom = 27 + 8.5 * band, 35.5 + 8.5 * band
        near, far = 4.6 + 0.75 * band, 5.35 + 0.75 * band
        outline = [(102 - near, top), (102 + near, top), (102 + far, bottom), (102 - far, bottom)]
        picture.shape([outline], "#e8434f" if band % 2 else "#fff6e8")
    picture.shape("M104 27 L106.6 27 L110.4 69.5 L106 69.5", "#40206038")
    picture.box((100.8, 46, 103.2, 50), _ROCK, 1.1)
    picture.box((98.5, 17.5, 105.5, 25), _LAMP)
    picture.disc(102, 21.2, 2.2, "#ffffff")
    picture.box((95.5, 24.8, 108.5, 27.2), _ROCK, 0.6)
    picture.shape("M96.8 17.8 L102 11.5 L107.2 17.8", "#c42f44", grow=0.4)
    rock = (
        "M76 90 C80 80 84 79 88 73 C91 67 97 67 103 67 C113 66 117 69 121 75 C129 77 134 83 140 90"
    )
    picture.shape(rock, ("#7a5c94", "#4a4484"))
    picture.shape("M96 90 C100 81 106 78 112 80 C120 77 126 84 130 90", "#3d3a78")


def _frame() -> Drawing:
    picture = Drawing(25, 36, pixels=6)
    picture.box((0, 0, 25, 36), "#6e4c1c", 5)
    picture.box((1, 1, 24, 35), "#f0cf8e", 4)
    picture.box((2, 2, 23, 34), _BRASS, 3)
    for top in (8, 20):
        picture.box((8, top - 0.5, 17, top + 7.5), "#6e4c1c", 3)
        picture.box((9, top + 0.5, 16, top + 6.5), _NIGHT, 2)
    for x in (5, 20):
        for y in (5, 17.5, 31):
            picture.disc(x, y + 0.3, 1.7, "#6e4c1c")
            picture.disc(x, y, 1.35, ("#fff0c4", _BRASS))
    return picture


def _counter_box() -> Drawing:
    picture = Drawing(41, 25, pixels=6)
    picture.box((0, 1, 41, 24), _BRASS, 2)
    picture.box((0.7, 1.7, 40.3, 23.3), ("#090a18", "#2a1a20"), 1.3)
    return picture


def _porthole(mood: str) -> Drawing:
    moon = Drawing(pixels=6)
    moon.disc(8, 8, 7.8, ("#ffc9a0", "#f09a78") if mood == "lost" else ("#fffbe8", "#f2dca0"))
    features(moon, mood, "#3a2c50", 0.95)
    picture = Drawing(22, 22, pixels=6)
    picture.disc(11, 11, 10.8, ("#f0cf8e", "#9c6e2c"))
    picture.disc(11, 11, 8.7, _NIGHT)
    for rivet in spokes(11, 11, [9.75], 8, turn=0.5):
        picture.disc(*rivet, 0.5, "#6e4c1c")
    picture.lay(moon, 3, 3)
    return picture
