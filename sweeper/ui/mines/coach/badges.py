"""The pictures of marks and odds. Each brings its own background, and so reads on any skin."""

import math

from PIL import Image, ImageDraw, ImageFont

from sweeper.skins.drawing import SCALE, Drawing, encode
from sweeper.text.marker import Mark, Sign

Colour = tuple[int, int, int]

_WHITE, _INK = (255, 255, 255), (20, 22, 30)
_COLOURS = {
    Sign.SAFE: (16, 128, 66),
    Sign.MINE: (40, 42, 54),
    Sign.SHARED: (28, 92, 214),
    Sign.BEST: (128, 58, 200),
    Sign.FAULT: (206, 32, 44),
    Sign.RING: (28, 92, 214),
    Sign.KNOWN_MINE: (104, 110, 126),
    Sign.SUPPOSED_MINE: (190, 88, 0),
    Sign.SUPPOSED_SAFE: (0, 126, 140),
    Sign.NO_EFFECT: (206, 32, 44),
    Sign.UNUSED_MARK: (190, 88, 0),
}
# The colours run from no risk to a certain mine. All are light enough for dark digits.
_RISKS = (
    (0, (178, 240, 190)),
    (20, (250, 246, 176)),
    (50, (255, 200, 130)),
    (100, (255, 146, 146)),
)

# On the smallest cells a font is a blur, so 0 to 9 are 3×5 dots. Each octal digit is one row.
_DOTS = ("75557", "26227", "71747", "71317", "55711", "74717", "74757", "71122", "75757", "75717")
_LEAST_FOR_FONT = 15
_LEAST_FOR_PERCENT_SIGN = 22
_LEAST_FOR_SUM = 28


def mark_png(mark: Mark, cell: int, least: int, aside: bool, overhang: bool = False) -> bytes:
    """A picture of the cell's size, so that the board's edge cuts nothing off.

    With `aside` the sign goes in a corner, so that a flag or a mine stays in sight, and is at least
    `least` pixels high if the cell has room. With `overhang` a subtraction reaches into the cell
    below, and so covers less of its number.
    """
    side = cell * SCALE
    drawing = Drawing("RGBA", (cell, cell + overhang * (cell // 6)), (*_WHITE, 0))
    draw = drawing.pen
    line, colour = max(cell / 16, 1) * SCALE, _COLOURS[mark.sign]
    small = max(0.46 * cell, min(least, 0.66 * cell)) * SCALE
    if mark.sign == Sign.RING or aside or mark.framed:
        corner = side / 2 if mark.sign == Sign.RING else 2 * line
        thickness = 1.3 if mark.sign == Sign.RING or mark.framed else 1
        for inset, ink, width in ((0, _WHITE, thickness + 0.8), (0.4 * line, colour, thickness)):
            box = (inset, inset, side - 1 - inset, side - 1 - inset)
            draw.rounded_rectangle(box, corner, outline=ink, width=round(width * line))
    if mark.reduced:
        _subtraction(draw, mark.reduced, drawing.large.size, small, roomy=cell >= _LEAST_FOR_SUM)
    elif mark.sign != Sign.RING:
        radius = small * 0.54 if aside else side * (0.3 if mark.framed else 0.37)
        place = side - radius if aside else side / 2
        _sign(draw, mark.sign, place, place, radius)
    return encode(drawing.finish(), compress_level=1)


def _subtraction(
    draw: ImageDraw.ImageDraw,
    reduced: tuple[int, int],
    corner: tuple[int, int],
    small: float,
    *,
    roomy: bool,
) -> None:
    """A label such as 3-2=1 under a number, or on a small cell only the result."""
    (shown, need), (side, bottom) = reduced, corner
    width, height = (side, 0.36 * side) if roomy else (small, small)
    box = (side - width, bottom - height, side - 1, bottom - 1)
    draw.rounded_rectangle(box, height / 3, _COLOURS[Sign.RING], _WHITE, SCALE // 2)
    text = f"{shown}-{shown - need}={need}" if roomy else str(need)
    _write(
        draw, text, side - width / 2, bottom - height / 2, height * (0.86 if roomy else 1), _WHITE
    )


def odds_png(percent: int, size: int) -> bytes:
    """A label `size` pixels wide. It is opaque, which Tk draws several times faster."""
    height = size if size < _LEAST_FOR_FONT else round(0.74 * size)
    certain = {0: Sign.SAFE, 100: Sign.MINE}.get(percent)
    colour = _COLOURS[certain] if certain else _tint(percent)
    drawing = Drawing("RGB", (size, height), colour)
    draw, image = drawing.pen, drawing.large
    x, y = image.width / 2, image.height / 2
    if certain:
        _glyph(draw, certain, x, y, y * 1.15)
    elif size >= _LEAST_FOR_PERCENT_SIGN and percent < 10:
        # A single digit could be taken for the number in an open cell.
        _write(draw, f"{percent}%", x, y, image.width * 0.58, _INK)
    elif size >= _LEAST_FOR_FONT:
        _write(draw, str(percent), x, y, image.width * 0.7, _INK)
    image = drawing.finish()
    if not certain and size < _LEAST_FOR_FONT:
        _dot_digits(image, str(percent))
    if size >= _LEAST_FOR_FONT:
        corners = Image.new("L", image.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, size - 1, height - 1), size // 7, 255)
        image.putalpha(corners)
    return encode(image, compress_level=1)


def _sign(draw: ImageDraw.ImageDraw, sign: Sign, x: float, y: float, radius: float) -> None:
    if sign == Sign.SHARED:
        radius *= 0.55
    draw.ellipse(_square(x, y, radius), _COLOURS[sign], _WHITE, max(round(radius / 8), SCALE))
    _glyph(draw, sign, x, y, radius)


def _glyph(draw: ImageDraw.ImageDraw, sign: Sign, x: float, y: float, radius: float) -> None:
    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x + across * radius, y + down * radius) for across, down in points]

    if sign == Sign.SAFE:
        tick = at((-0.48, 0.02), (-0.14, 0.38), (0.48, -0.36))
        draw.line(tick, _WHITE, round(radius / 4), "curve")
    elif sign == Sign.MINE:
        draw.polygon(at((0, -0.62), (0.56, 0), (0, 0.62), (-0.56, 0)), _WHITE)
    elif sign == Sign.KNOWN_MINE:
        diamond = at((0, -0.68), (0.62, 0), (0, 0.68), (-0.62, 0))
        draw.polygon(diamond, outline=_WHITE, width=round(radius / 6))
    elif sign == Sign.SUPPOSED_MINE:
        draw.polygon(at((0, -0.6), (0.54, 0.38), (-0.54, 0.38)), _WHITE)
    elif sign == Sign.SUPPOSED_SAFE:
        draw.ellipse(_square(x, y, 0.52 * radius), outline=_WHITE, width=round(radius / 5))
    elif sign == Sign.NO_EFFECT:
        for slope in (-0.4, 0.4):
            draw.line(at((-0.4, -slope), (0.4, slope)), _WHITE, round(radius / 4))
    elif sign == Sign.UNUSED_MARK:
        draw.line(at((-0.5, 0), (0.5, 0)), _WHITE, round(radius / 4))
    elif sign == Sign.BEST:
        rays = [(0.3 if i % 2 else 0.72, i * math.pi / 5) for i in range(10)]
        draw.polygon(at(*((far * math.sin(a), -far * math.cos(a)) for far, a in rays)), _WHITE)
    elif sign == Sign.FAULT:
        draw.polygon(at((-0.16, -0.6), (0.16, -0.6), (0.1, 0.18), (-0.1, 0.18)), _WHITE)
        draw.ellipse(_square(x, y + 0.46 * radius, 0.15 * radius), _WHITE)


def _write(
    draw: ImageDraw.ImageDraw, text: str, x: float, y: float, size: float, ink: Colour
) -> None:
    """Write text centred on a point. Pillow brings no bold font, so an outline thickens it."""
    font, bold = ImageFont.load_default(size), round(size / 36)
    left, top, right, bottom = draw.textbbox((0, 0), text, font)
    place = (x - (left + right) / 2, y - (top + bottom) / 2)
    draw.text(place, text, ink, font, stroke_width=bold)


def _dot_digits(image: Image.Image, digits: str) -> None:
    dots = Image.new("1", (4 * len(digits) - 1, 5))
    for place, digit in enumerate(digits):
        for y, row in enumerate(_DOTS[int(digit)]):
            for x in range(3):
                dots.putpixel((4 * place + x, y), int(row) >> 2 - x & 1)
    if image.width >= 14:
        dots = dots.resize((2 * dots.width, 10))
    image.paste(_INK, ((image.width - dots.width) // 2, (image.height - dots.height) // 2), dots)


def _tint(percent: int) -> Colour:
    above = next(place for place, (risk, _colour) in enumerate(_RISKS) if risk > percent)
    (low, start), (high, end) = _RISKS[above - 1 : above + 1]
    share = (percent - low) / (high - low)
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _square(x: float, y: float, radius: float) -> tuple[float, float, float, float]:
    return x - radius, y - radius, x + radius, y + radius
