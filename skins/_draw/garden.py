"""The garden skin: hedgehogs sleep under a lawn, and the worst that happens is that one wakes."""

from sweeper.skins.palette import mix

from .drawing import Drawing, spokes
from .faces import MOODS
from .numerals import numeral

_INK, _CREAM, _SAND = "#3b2a1a", "#fffaf0", "#fbf0d6"
_SPINES, _FUR, _CHEEK = ("#8a5a34", "#5c3a20"), "#f6d5a6", "#ff7a6a70"
_WOOD, _GRAIN, _DARK_WOOD = "#c8935a", "#e2b47c", "#7d5230"
_NUMBERS = ("#1660cf", "#1c7428", "#cc2436", "#6c30b8", "#9c4c00", "#00727c", "#2a2018", "#b01c86")
_PETALS = ("#3cb8e0", "#f5c51e", "#a868e0", "#58b848", "#ee5a68", "#4f7fe8", "#f7923a")


def draw() -> dict[str, Drawing]:
    pictures = {
        "covered": _lawn(),
        "pressed": _ground("#cfe3a0"),
        "0": _ground(_SAND),
        "flag": _flag(("#ff6b7d", "#e5364f")),
        "question": _question(),
        "wrong-flag": _wrong_flag(),
        "mine": _hedgehog(Drawing(), awake=False),
        "exploded": _hedgehog(_ground("#ff9d42"), awake=True),
        "block-empty": _ground(_SAND),
        "block-ghost": Drawing(),
        "window-frame": _fence(),
        "counter-box": _sign(),
    }
    pictures["block-ghost"].frame((1, 1, 15, 15), "#8a7448", 4, 1)
    for number, colour in enumerate(_NUMBERS, 1):
        pictures[str(number)] = picture = Drawing()
        picture.stroke(numeral(str(number), 8, 8, 8.4), colour, 2.3)
    for name in (*"0123456789", "minus"):
        pictures[f"digit-{name}"] = picture = Drawing(11, 21, pixels=6)
        picture.stroke(numeral(name, 5.5, 10.5, 11.5), _CREAM, 2.4)
    for mood in MOODS:
        pictures[f"face-{mood}"] = _sun(mood)
    for name, colour in zip("iotszjl", _PETALS, strict=True):
        pictures[f"block-{name}"] = picture = Drawing()
        picture.box((0.3, 0.3, 15.7, 15.7), (colour, mix(colour, _INK, 0.2)), 3.5)
        _flower(picture, 8, 8, 3.1, mix(colour, "#ffffff", 0.72))
    return pictures


def _ground(colour: str) -> Drawing:
    picture = Drawing()
    picture.box((0, 0, 16, 16), "#e6d3a8")
    picture.box((0.4, 0.4, 15.6, 15.6), colour, 1.6)
    return picture


def _lawn() -> Drawing:
    picture = Drawing()
    picture.box((0, 0, 16, 16), "#3f7f2a")
    picture.box((0.4, 0.4, 15.6, 14.9), ("#7cc24c", "#62ab3c"), 2.6)
    for x, y, colour in ((4.4, 6, "#a0d96c"), (11.2, 12, "#4c9430")):
        blades = f"M{x - 0.5} {y} L{x - 1.4} {y - 1.6} M{x} {y} L{x} {y - 2.3}"
        picture.stroke(f"{blades} M{x + 0.5} {y} L{x + 1.4} {y - 1.6}", colour, 0.6)
    return picture


def _flower(picture: Drawing, x: float, y: float, radius: float, petals: str) -> None:
    for centre in spokes(x, y, [radius], 5):
        picture.disc(*centre, radius * 0.7, petals)
    picture.disc(x, y, radius * 0.58, "#ffc61a")


def _flag(cloth: tuple[str, str]) -> Drawing:
    picture = Drawing()
    shape = "M4.8 2.8 C7.5 1.8 9.5 4 13 3 L13 8.8 C9.5 9.8 7.5 7.6 4.8 8.6"
    pole = "M4.3 2.4 L4.3 13"
    picture.shape(shape, _CREAM, grow=0.8)
    picture.stroke(pole, _CREAM, 2.2)
    picture.shape(shape, cloth, grow=0.3)
    picture.stroke(pole, _INK, 1.3)
    _flower(picture, 9, 5.8, 1.2, _CREAM)
    return picture


def _wrong_flag() -> Drawing:
    picture = _flag(("#6f6a60", "#4c483f"))
    cross = "M7.4 7.6 L13.4 13.4 M13.4 7.6 L7.4 13.4"
    picture.stroke(cross, _CREAM, 2.7)
    picture.stroke(cross, "#d62839", 1.7)
    return picture


def _question() -> Drawing:
    picture = Drawing()
    mark = numeral("?", 8, 7.7, 8)
    picture.stroke(mark, _INK, 2.9)
    picture.stroke(mark, _CREAM, 1.8)
    return picture


def _hedgehog(picture: Drawing, *, awake: bool) -> Drawing:
    """It faces the player, so that its eyes can be told at the smallest size."""
    picture.shape([spokes(8, 8.3, [6.7, 5.2], 28)], _SPINES, grow=0.25)
    for x in (4.9, 11.1):
        picture.disc(x, 6.4, 1.15, _FUR)
        picture.disc(x + (8 - x) / 4, 13.8, 1.2, _FUR, tall=0.7)
    picture.disc(8, 9.7, 4.3, _FUR, tall=0.86)
    picture.shape("M6.3 5.5 L9.7 5.5 L8 7.6", _SPINES[0], grow=0.3)
    for x in (6.1, 9.9):
        picture.disc(x + (x - 8) / 2, 10.9, 0.85, _CHEEK, tall=0.7)
        if awake:
            picture.disc(x, 8.9, 1.25, "#ffffff")
            picture.disc(x, 9, 0.75, _INK)
        else:
            picture.stroke(f"M{x - 0.9} 9 C{x - 0.5} 9.9 {x + 0.5} 9.9 {x + 0.9} 9", _INK, 0.5)
    picture.disc(8, 10.7, 0.8, _INK, tall=0.75)
    if awake:
        picture.disc(8, 12.2, 0.55, "#a8323c")
    return picture


def _sun(mood: str) -> Drawing:
    face = Drawing(pixels=8)
    face.shape([spokes(8, 8, [7.5, 5.7], 24)], "#ffa21f", grow=0.3)
    face.disc(8, 8, 5.5, ("#ffe769", "#ffcc33"))
    for x in (6, 10):
        face.disc(x + (x - 8) * 0.7, 8.9, 0.9, _CHEEK, tall=0.7)
        if mood == "won":
            face.stroke(f"M{x - 1} 7.2 C{x - 0.6} 5.6 {x + 0.6} 5.6 {x + 1} 7.2", _INK, 0.75)
        elif mood == "press":
            face.disc(x, 6.6, 1.45, "#ffffff")
            face.disc(x, 6.7, 0.8, _INK)
        else:
            face.disc(x, 6.8, 0.7, _INK, tall=1.3)
    if mood == "ready":
        face.stroke("M5.8 9.5 C6.8 11.5 9.2 11.5 10.2 9.5", _INK, 0.75)
    elif mood == "press":
        face.disc(8, 10.7, 1.2, _INK, tall=1.2)
    elif mood == "won":
        face.shape("M5.2 8.9 L10.8 8.9 C10.4 13.2 5.6 13.2 5.2 8.9", _INK, grow=0.25)
        face.disc(8, 11.3, 1.2, "#ff7a7a", tall=0.55)
    else:
        # The sun hides behind a cloud.
        for colour, grow in (("#5f86b0", 0.45), ("#ffffff", 0)):
            for left, y, radius in ((4, 12.4, 2.3), (7.4, 11.2, 2.9), (11.4, 12.2, 2.5)):
                face.disc(left, y, radius + grow, colour)
            face.box((4, 12, 11.4, 14.7 + grow), colour)
    return face


def _fence() -> Drawing:
    picture = Drawing(25, 36, pixels=6)
    picture.box((0, 0, 25, 36), _DARK_WOOD, 6)
    picture.box((1, 1, 24, 34.5), _GRAIN, 5)
    picture.box((2.5, 2.5, 22.5, 33), _WOOD, 4)
    picture.box((10.5, 9.5, 14.5, 13.5), _DARK_WOOD, 1)
    picture.box((10.5, 21.5, 14.5, 25.5), _DARK_WOOD, 1)
    picture.box((11.8, 10.8, 13.2, 12.2), "#bfe6fa")
    picture.box((11.8, 22.8, 13.2, 24.2), "#3f7f2a")
    for x in (5.8, 19.2):
        for y in (5.5, 17.5, 30):
            _flower(picture, x, y, 2.3, _CREAM if y != 17.5 else "#ff9db0")
    return picture


def _sign() -> Drawing:
    picture = Drawing(41, 25, pixels=6)
    picture.box((0, 1, 41, 24), "#5c3a20", 2)
    picture.box((1, 2, 40, 22.5), ("#96633a", "#7d5230"), 1)
    return picture
