"""The pictures of marks and odds. Each brings its own background, and so reads on any skin."""

import io
import math

from PIL import Image, ImageDraw, ImageFont

from sweeper.text.lesson import BEST, FAULT, MINE, RING, SAFE, SHARED, Mark

Colour = tuple[int, int, int]

_WHITE, _INK = (255, 255, 255), (20, 22, 30)
_COLOURS = {
    SAFE: (16, 128, 66),
    MINE: (40, 42, 54),
    SHARED: (28, 92, 214),
    BEST: (128, 58, 200),
    FAULT: (206, 32, 44),
    RING: (28, 92, 214),
}
# From no risk to a certain mine. All are light enough for dark digits.
_RISKS = (
    (0, (178, 240, 190)),
    (20, (250, 246, 176)),
    (50, (255, 200, 130)),
    (100, (255, 146, 146)),
)
_FINER = 4

# A font that is scaled down this far is a blur, so the smallest digits are 3×5 dots, a row a digit.
_DOTS = ("75557", "26227", "71747", "71317", "55711", "74717", "74757", "71122", "75757", "75717")
_LEAST_FOR_FONT = 15


def mark_png(mark: Mark, cell: int, least: int, aside: bool, edges: tuple[bool, bool]) -> bytes:
    """To be centred on a cell. With `aside` it leaves the cell's own picture in sight.

    A letter is `least` pixels high if there is room. It hangs over the top left corner, except on
    a side where `edges` (left, top) says that the board ends.
    """
    small = max(0.46 * cell, min(least, 0.66 * cell))
    letter = max(small, 9)
    side = cell + 2 * math.ceil(letter * 0.7)
    image = Image.new("RGBA", (side * _FINER, side * _FINER), (*_WHITE, 0))
    draw = ImageDraw.Draw(image)
    middle, half, line = side * _FINER / 2, cell * _FINER / 2, max(cell / 16, 1) * _FINER
    colour = _COLOURS[mark.sign]
    if mark.sign == RING:
        for radius, ink, width in ((half + line, _WHITE, 2.4), (half + line / 2, colour, 1.4)):
            draw.ellipse(_square(middle, middle, radius), outline=ink, width=round(width * line))
    elif aside:
        for radius, ink, width in ((half + line / 2, _WHITE, 2), (half, colour, 1)):
            box = _square(middle, middle, radius)
            draw.rounded_rectangle(box, 2 * line, outline=ink, width=round(width * line))
        place = middle + half - small * _FINER * 0.46
        _sign(draw, mark.sign, place, place, small * _FINER * 0.56)
    else:
        _sign(draw, mark.sign, middle, middle, half * 0.74)
    if mark.letter:
        radius = letter * _FINER / 2
        x, y = (middle - (half - radius if edge else half * 0.45 + radius * 0.7) for edge in edges)
        box = _square(x, y, radius)
        draw.rounded_rectangle(box, radius / 2.5, _COLOURS[RING], _WHITE, round(radius / 7))
        _write(draw, mark.letter, x, y, radius * 1.6, _WHITE)
    return _png(image.resize((side, side), Image.Resampling.BOX))


def odds_png(percent: int, size: int) -> bytes:
    """A label `size` pixels wide. It is opaque, which Tk draws several times faster."""
    height = size if size < _LEAST_FOR_FONT else round(0.74 * size)
    certain = {0: SAFE, 100: MINE}.get(percent)
    colour = _COLOURS[certain] if certain else _tint(percent)
    image = Image.new("RGB", (size * _FINER, height * _FINER), colour)
    draw = ImageDraw.Draw(image)
    x, y = image.width / 2, image.height / 2
    if certain:
        _glyph(draw, certain, x, y, y * 1.15)
    elif size >= _LEAST_FOR_FONT:
        _write(draw, str(percent), x, y, image.width * 0.7, _INK)
    image = image.reduce(_FINER)
    if not certain and size < _LEAST_FOR_FONT:
        _dot_digits(image, str(percent))
    if size >= _LEAST_FOR_FONT:
        corners = Image.new("L", image.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, size - 1, height - 1), size // 7, 255)
        image.putalpha(corners)
    return _png(image)


def _sign(draw: ImageDraw.ImageDraw, sign: str, x: float, y: float, radius: float) -> None:
    if sign == SHARED:
        radius *= 0.55
    draw.ellipse(_square(x, y, radius), _COLOURS[sign], _WHITE, max(round(radius / 8), _FINER))
    _glyph(draw, sign, x, y, radius)


def _glyph(draw: ImageDraw.ImageDraw, sign: str, x: float, y: float, radius: float) -> None:
    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x + across * radius, y + down * radius) for across, down in points]

    if sign == SAFE:
        tick = at((-0.48, 0.02), (-0.14, 0.38), (0.48, -0.36))
        draw.line(tick, _WHITE, round(radius / 4), "curve")
    elif sign == MINE:
        draw.polygon(at((0, -0.62), (0.56, 0), (0, 0.62), (-0.56, 0)), _WHITE)
    elif sign == BEST:
        rays = [(0.3 if i % 2 else 0.72, i * math.pi / 5) for i in range(10)]
        draw.polygon(at(*((far * math.sin(a), -far * math.cos(a)) for far, a in rays)), _WHITE)
    elif sign == FAULT:
        draw.polygon(at((-0.16, -0.6), (0.16, -0.6), (0.1, 0.18), (-0.1, 0.18)), _WHITE)
        draw.ellipse(_square(x, y + 0.46 * radius, 0.15 * radius), _WHITE)


def _write(
    draw: ImageDraw.ImageDraw, text: str, x: float, y: float, size: float, ink: Colour
) -> None:
    """Centred on its ink. The outline makes a bold face of the one font that Pillow brings."""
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


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
