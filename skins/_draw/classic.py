"""The classic skin: grey bevels, square-cut numerals and a counter of red segments."""

from sweeper.skins.palette import mix

from .drawing import Drawing, spokes
from .faces import MOODS, features

_GREY, _LIGHT, _SHADE = "#c0c0c0", "#ffffff", "#808080"
_RED, _BLACK = "#e60000", "#000000"

# The paths of a pen 3 units wide and 2 high.
_NUMBERS = (
    ("#0000f0", "M6.5 6 L8.5 4 L8.5 12 M6.5 12 L10.5 12"),
    ("#007500", "M5.5 5 L6.5 4 L10.5 4 L11.5 5 L11.5 6.5 L5.5 11 L5.5 12 L11.5 12"),
    (_RED, "M5.5 4 L10.5 4 L11.5 5 L11.5 6.5 L10 8 L8 8 L10 8 L11.5 9.5 L11.5 11 L10.5 12 L5.5 12"),
    ("#000078", "M6.5 4 L4.9 9 L11.5 9 M10.5 4 L10.5 12"),
    ("#7d0000", "M11.5 4 L5.5 4 L5.5 8 L10.5 8 L11.5 9 L11.5 11 L10.5 12 L5.5 12"),
    ("#007478", "M10.5 4 L6.5 4 L5.5 5 L5.5 11 L6.5 12 L10.5 12 L11.5 11 L11.5 9 L10.5 8 L5.5 8"),
    (_BLACK, "M5.5 4 L11.5 4 L11.5 5.5 L8 12"),
    (
        "#666666",
        "M7 8 L5.5 6.5 L5.5 5 L6.5 4 L10.5 4 L11.5 5 L11.5 6.5 L10 8 L7 8"
        " L5.5 9.5 L5.5 11 L6.5 12 L10.5 12 L11.5 11 L11.5 9.5 L10 8",
    ),
)
# The two ends of each segment, and the digits that light it.
_SEGMENTS = (
    ((1.5, 1.5), (9.5, 1.5), "02356789"),
    ((1.5, 1.5), (1.5, 10.5), "045689"),
    ((9.5, 1.5), (9.5, 10.5), "01234789"),
    ((1.5, 10.5), (9.5, 10.5), "2345689-"),
    ((1.5, 10.5), (1.5, 19.5), "0268"),
    ((9.5, 10.5), (9.5, 19.5), "013456789"),
    ((1.5, 19.5), (9.5, 19.5), "0235689"),
)
_BLOCKS = ("#00bcd0", "#e8cc00", "#a030d0", "#18b428", "#e02020", "#2048e0", "#f08400")


def draw() -> dict[str, Drawing]:
    pictures = {
        "covered": _bevel(_GREY, _LIGHT, _SHADE),
        "pressed": _open(_GREY),
        "0": _open(_GREY),
        "flag": _flag(Drawing(), _RED),
        "question": _question(),
        "wrong-flag": _wrong_flag(),
        "mine": _mine(Drawing()),
        "exploded": _exploded(),
        "block-empty": _open("#101010", "#2c2c2c"),
        "block-ghost": Drawing(),
        "window-frame": _frame(),
        "counter-box": _counter_box(),
    }
    pictures["block-ghost"].frame((1, 1, 16, 16), "#a8a8a8", 0, 1)
    for number, (colour, path) in enumerate(_NUMBERS, 1):
        pictures[str(number)] = Drawing()
        pictures[str(number)].chisel(path, colour, 3, 2)
    for digit in "0123456789-":
        pictures[f"digit-{'minus' if digit == '-' else digit}"] = _digit(digit)
    for mood in MOODS:
        pictures[f"face-{mood}"] = _face(mood)
    for name, colour in zip("iotszjl", _BLOCKS, strict=True):
        light, shade = mix(colour, _LIGHT, 0.6), mix(colour, _BLACK, 0.45)
        pictures[f"block-{name}"] = _bevel(colour, light, shade)
    return pictures


def _bevel(face: str, light: str, shade: str) -> Drawing:
    picture = Drawing()
    picture.box((0, 0, 16, 16), shade)
    picture.shape("M0 0 L16 0 L0 16", light)
    picture.box((2, 2, 14, 14), face)
    return picture


def _open(colour: str, grid: str = _SHADE) -> Drawing:
    picture = Drawing()
    picture.box((0, 0, 16, 16), grid)
    picture.box((1, 1, 16, 16), colour)
    return picture


def _flag(picture: Drawing, cloth: str) -> Drawing:
    picture.box((8, 3, 9, 11), _BLACK)
    picture.shape("M9 2.8 L9 8.6 L3.2 5.7", cloth)
    picture.shape("M7 10 L10 10 L12 12 L12 13 L4 13 L4 12", _BLACK)
    return picture


def _question() -> Drawing:
    picture = Drawing()
    mark = "M6 5 L7 4 L9.5 4 L10.5 5 L10.5 6 L8 8.3 L8 9 M8 12"
    # Sheets with no question mark borrow this one, and some of them are dark.
    picture.chisel(mark, _GREY, 3, 3)
    picture.chisel(mark, _BLACK, 2, 2)
    return picture


def _mine(picture: Drawing) -> Drawing:
    picture.chisel("M2.5 8.5 L14.5 8.5 M8.5 2.5 L8.5 14.5", _BLACK, 1, 1)
    picture.stroke("M4.8 4.8 L12.2 12.2 M12.2 4.8 L4.8 12.2", _BLACK, 1.1)
    picture.disc(8.5, 8.5, 4.5, _BLACK)
    picture.box((6, 6, 8, 8), _LIGHT, 0.7)
    return picture


def _wrong_flag() -> Drawing:
    picture = _flag(_bevel(_GREY, _LIGHT, _SHADE), _BLACK)
    cross = "M8.3 7.3 L13.7 12.7 M13.7 7.3 L8.3 12.7"
    picture.stroke(cross, _LIGHT, 2.3)
    picture.stroke(cross, _RED, 1.5)
    return picture


def _exploded() -> Drawing:
    picture = _open("#ff0000")
    picture.shape([spokes(8.5, 8.5, [7.8, 4.8], 16, turn=1)], "#ffee00")
    return _mine(picture)


def _face(mood: str) -> Drawing:
    head = Drawing(pixels=4)
    head.disc(8, 8, 8, _BLACK)
    head.disc(8, 8, 7.3, "#ffee00")
    features(head, mood, _BLACK, 1.15)
    button = Drawing(26, 26, pixels=4)
    button.box((0, 0, 26, 26), _SHADE)
    _slope(button, (1, 1, 25, 25), 2, _LIGHT, _SHADE, _GREY)
    button.lay(head, 5, 5)
    return button


def _slope(
    picture: Drawing, box: tuple[int, int, int, int], width: int, near: str, far: str, inside: str
) -> None:
    """A bevel: `near` is the colour of its top and left, and `far` that of the other two edges."""
    left, top, right, bottom = box
    picture.box(box, far)
    corners = [(left, top), (right, top), (right - width, top + width)]
    corners += [(left + width, top + width), (left + width, bottom - width), (left, bottom)]
    picture.shape([[(float(x), float(y)) for x, y in corners]], near)
    picture.box((left + width, top + width, right - width, bottom - width), inside)


def _frame() -> Drawing:
    picture = Drawing(25, 36, pixels=4)
    _slope(picture, (0, 0, 25, 36), 3, _LIGHT, _SHADE, _GREY)
    _slope(picture, (9, 9, 16, 14), 2, _SHADE, _LIGHT, _GREY)
    _slope(picture, (9, 20, 16, 27), 3, _SHADE, _LIGHT, _GREY)
    return picture


def _counter_box() -> Drawing:
    picture = Drawing(41, 25, pixels=6)
    _slope(picture, (0, 0, 41, 25), 1, _SHADE, _LIGHT, _BLACK)
    return picture


def _digit(digit: str) -> Drawing:
    picture = Drawing(11, 21, pixels=6)
    picture.box((0, 0, 11, 21), _BLACK)
    for (x0, y0), (x1, y1), lit_in in _SEGMENTS:
        across, down = (1, 0) if y0 == y1 else (0, 1)
        end = x1 - x0 + y1 - y0
        # How far along the segment, and how far to its side, each corner of the hexagon lies.
        corners = ((0.25, 0), (1.6, 1.35), (end - 1.6, 1.35), (end - 0.25, 0))
        outline = [
            (x0 + a * across + b * down, y0 + a * down + b * across)
            for a, b in (*corners, (end - 1.6, -1.35), (1.6, -1.35))
        ]
        picture.shape([outline], "#ff3020" if digit in lit_in else "#2a0605")
    return picture
