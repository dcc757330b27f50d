"""The light, dark and high-contrast skins: rounded tiles in a theme's colours.

A tile takes 15 of the 16 units and leaves the gap on its right and below, so that the gap is one
sharp pixel in the smallest cells.
"""

from sweeper.skins.palette import mix

from .drawing import Drawing, Paint, spokes
from .faces import MOODS, features
from .numerals import numeral
from .themes import Theme

_TILE = (0, 0, 15, 15)
_MIDDLE = 7.5
_RADIUS = 2.2
_GRID = "#5c5c5c"

# With high contrast a piece is known by its emblem, and not by its hue alone.
_EMBLEMS = {
    "i": "M7.5 4.5 L7.5 10.5",
    "o": "M5 5 L10 5 L10 10 L5 10 L5 5",
    "t": "M4.5 5 L10.5 5 M7.5 5 L7.5 10.5",
    "s": "M4.5 10.5 L10.5 4.5",
    "z": "M4.5 4.5 L10.5 10.5",
    "j": "M10 4.5 L10 10 L4.5 10",
    "l": "M5 4.5 L5 10 L10.5 10",
}


def draw(theme: Theme) -> dict[str, Drawing]:
    pictures = {
        "covered": _covered(theme),
        "pressed": _tile(theme.pressed),
        "0": _open(theme, theme.open),
        "flag": _flag(theme),
        "question": _question(theme),
        "wrong-flag": _wrong_flag(theme),
        "mine": _mine(Drawing(), theme.mine, theme.glint),
        "exploded": _exploded(theme),
        "block-empty": _open(theme, theme.well),
        "block-ghost": _ghost(theme),
    }
    for number, colour in enumerate(theme.numbers, 1):
        pictures[str(number)] = picture = Drawing()
        height, weight = (8.6, 2.2) if theme.bold else (7.9, 2)
        picture.stroke(numeral(str(number), _MIDDLE, _MIDDLE, height), colour, weight)
    for name in (*"0123456789", "minus"):
        pictures[f"digit-{name}"] = picture = Drawing(9, 16, pixels=6)
        picture.stroke(numeral(name, 4.5, 8, 8.7), theme.counter, 2.05 if theme.bold else 1.85)
    for mood in MOODS:
        pictures[f"face-{mood}"] = _face(theme, mood)
    for name, colour in zip(_EMBLEMS, theme.blocks, strict=True):
        pictures[f"block-{name}"] = _block(theme, name, colour)
    return pictures


def _tile(paint: Paint) -> Drawing:
    picture = Drawing()
    picture.box(_TILE, paint, _RADIUS)
    return picture


def _covered(theme: Theme) -> Drawing:
    picture = _tile(theme.lip)
    picture.box((0, 0, 15, 14), theme.covered, _RADIUS)
    return picture


def _open(theme: Theme, colour: str) -> Drawing:
    picture = _tile(colour)
    if theme.bold:
        picture.frame(_TILE, _GRID, _RADIUS, 0.5)
    return picture


def _flag(theme: Theme) -> Drawing:
    picture = Drawing()
    cloth = "M5 2.8 C7 2.6 8.6 4.9 11.9 5.3 C9.6 7.2 7.4 7 5 8.2"
    pole = "M4.5 2.5 L4.5 11.3 M3.3 11.5 L7 11.5"
    # The halo keeps the flag clear on whatever picture a player's skin puts beneath it.
    picture.shape(cloth, theme.halo, grow=0.95)
    picture.stroke(pole, theme.halo, 1.9)
    picture.shape(cloth, (theme.cloth, theme.fold), grow=0.6)
    picture.stroke(pole, theme.ink, 1.2)
    return picture


def _question(theme: Theme) -> Drawing:
    picture = Drawing()
    mark = numeral("?", _MIDDLE, 7.1, 7.4)
    picture.stroke(mark, theme.halo, 2.5)
    picture.stroke(mark, theme.ink, 1.65)
    return picture


def _wrong_flag(theme: Theme) -> Drawing:
    """The flag has lost its colour, and the cross leaves most of it in sight."""
    picture = _flag(theme._replace(cloth=theme.ink, fold=theme.ink))
    cross = "M6.6 6.6 L12.6 12.2 M12.6 6.6 L6.6 12.2"
    picture.stroke(cross, theme.halo, 2.5)
    picture.stroke(cross, (theme.cloth, theme.fold), 1.6)
    return picture


def _mine(picture: Drawing, paint: Paint, glint: str, scale: float = 1) -> Drawing:
    centre = (_MIDDLE, _MIDDLE)
    horns = [[centre, tip] for tip in spokes(*centre, [4.85 * scale], 8)]
    picture.stroke(horns, paint, 1.35 * scale)
    picture.disc(*centre, 3.85 * scale, paint)
    picture.disc(_MIDDLE - 1.3 * scale, _MIDDLE - 1.3 * scale, 0.95 * scale, glint)
    return picture


def _exploded(theme: Theme) -> Drawing:
    picture = _tile(theme.blast)
    burst = [spokes(_MIDDLE, _MIDDLE, [7, 4.6], 16, turn=1)]
    picture.shape(burst, "#ffffff" if theme.bold else ("#ffe680", "#ffc53d"), grow=0.15)
    return _mine(picture, "#000000" if theme.bold else ("#3a3f55", "#171b2b"), "#ffffffd0", 0.8)


def _face(theme: Theme, mood: str) -> Drawing:
    face = Drawing(pixels=8)
    if theme.bold:
        face.disc(8, 8, 7.5, "#ffee33")
    else:
        lost = mood == "lost"
        face.disc(8, 8, 7.5, ("#f59e57", "#e56f3a") if lost else ("#f9c23c", "#eb9d1c"))
        face.disc(8, 7.85, 7.1, ("#ffc98a", "#ff9a5c") if lost else ("#ffe372", "#ffc53a"))
    if mood == "ready" and not theme.bold:
        for x in (3.3, 12.7):
            face.disc(x, 8.8, 1.15, "#ff7a4550", tall=0.75)
    features(face, mood, "#000000" if theme.bold else "#4a2e14", 1.2 if theme.bold else 0.95)
    return face


def _block(theme: Theme, name: str, colour: str) -> Drawing:
    if theme.bold:
        picture = _tile(colour)
        picture.stroke(_EMBLEMS[name], "#000000", 1.6)
        return picture
    picture = _tile(mix(colour, "#101030", 0.25))
    picture.box((0, 0, 15, 14), (mix(colour, "#ffffff", 0.25), colour), _RADIUS)
    picture.box((2.5, 2.5, 12.5, 11.5), (colour, mix(colour, "#ffffff", 0.16)), 1.2)
    return picture


def _ghost(theme: Theme) -> Drawing:
    picture = Drawing() if theme.bold else _tile(theme.ghost + "28")
    picture.frame(_TILE, theme.ghost, _RADIUS, 1)
    return picture
