"""Shapes on a grid of 16 units a cell, drawn large and scaled down.

An edge on a whole unit stays sharp in every cell whose size is a multiple of 16.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise

from PIL import Image, ImageChops, ImageColor, ImageDraw

Point = tuple[float, float]
# One colour, or the two ends of a gradient from top to bottom.
Paint = str | tuple[str, str]


def trace(path: str) -> list[list[Point]]:
    """The lines of a path, written with SVG's absolute M, L and C."""
    lines: list[list[Point]] = []
    for command, text in re.findall(r"([MLC])([^MLC]*)", path):
        numbers = [float(number) for number in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "M":
            lines.append([])
        lines[-1] += _curve(lines[-1][-1], *points) if command == "C" else points
    return lines


def _curve(*controls: Point) -> list[Point]:
    points = []
    for t in (step / 32 for step in range(1, 33)):
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        x, y = (
            sum(w * point[axis] for w, point in zip(weights, controls, strict=True))
            for axis in (0, 1)
        )
        points.append((x, y))
    return points


def _along(line: Sequence[Point]) -> Iterator[Point]:
    yield line[0]
    for (x0, y0), (x1, y1) in pairwise(line):
        steps = max(1, math.ceil(math.dist((x0, y0), (x1, y1)) * 60))
        for step in range(1, steps + 1):
            yield x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps


class Drawing:
    def __init__(
        self, width: int = 16, height: int = 16, *, pixels: int = 12, oversampling: int = 6
    ) -> None:
        """`pixels` is the length of a unit in the finished picture."""
        self._oversampling = oversampling
        self._unit = pixels * oversampling
        self._image = Image.new("RGBA", (width * self._unit, height * self._unit))

    def finish(self) -> Image.Image:
        return self._image.reduce(self._oversampling)

    def lay(self, other: "Drawing", x: float, y: float) -> None:
        """Put another drawing of the same fineness on this one."""
        self._image.alpha_composite(other._image, (round(x * self._unit), round(y * self._unit)))

    def box(self, box: Sequence[float], paint: Paint, radius: float = 0) -> None:
        self._fill(paint, lambda pen: pen.rounded_rectangle(*self._rounded(box, radius), 255))

    def frame(self, box: Sequence[float], paint: Paint, radius: float, width: float) -> None:
        shape, thickness = self._rounded(box, radius), round(width * self._unit)
        self._fill(paint, lambda pen: pen.rounded_rectangle(*shape, None, 255, thickness))

    def disc(self, x: float, y: float, radius: float, paint: Paint, tall: float = 1) -> None:
        box = self._box((x - radius, y - radius * tall, x + radius, y + radius * tall))
        self._fill(paint, lambda pen: pen.ellipse(box, 255))

    def shape(self, path: str | list[list[Point]], paint: Paint, grow: float = 0) -> None:
        """Fill a path. To `grow` it rounds its corners."""
        lines = trace(path) if isinstance(path, str) else path

        def draw(pen: ImageDraw.ImageDraw) -> None:
            for line in lines:
                pen.polygon([(x * self._unit, y * self._unit) for x, y in line], 255)
                if grow:
                    self._sweep(pen.ellipse, [[*line, line[0]]], 2 * grow, 2 * grow)

        self._fill(paint, draw)

    def stroke(self, path: str | list[list[Point]], paint: Paint, width: float) -> None:
        """Follow a path with a round pen."""
        lines = trace(path) if isinstance(path, str) else path
        self._fill(paint, lambda pen: self._sweep(pen.ellipse, lines, width, width))

    def chisel(self, path: str, paint: Paint, width: float, height: float) -> None:
        """Follow a path with an oblong pen."""
        lines = trace(path)
        self._fill(paint, lambda pen: self._sweep(pen.rectangle, lines, width, height))

    def _sweep(
        self, stamp: Callable[..., None], lines: list[list[Point]], width: float, height: float
    ) -> None:
        for x, y in chain.from_iterable(map(_along, lines)):
            stamp(self._box((x - width / 2, y - height / 2, x + width / 2, y + height / 2)), 255)

    def _box(self, box: Sequence[float]) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self._unit) for edge in box)
        return left, top, right - 1, bottom - 1

    def _rounded(self, box: Sequence[float], radius: float) -> tuple[Sequence[int], int]:
        return self._box(box), round(radius * self._unit)

    def _fill(self, paint: Paint, draw: Callable[[ImageDraw.ImageDraw], object]) -> None:
        mask = Image.new("L", self._image.size)
        draw(ImageDraw.Draw(mask))
        left, top, right, bottom = area = mask.getbbox() or (0, 0, 1, 1)
        size = (right - left, bottom - top)
        first, last = (
            Image.new("RGBA", size, ImageColor.getrgb(colour))
            for colour in ((paint, paint) if isinstance(paint, str) else paint)
        )
        layer = Image.composite(last, first, Image.linear_gradient("L").resize(size))
        layer.putalpha(ImageChops.multiply(layer.getchannel("A"), mask.crop(area)))
        self._image.alpha_composite(layer, (left, top))


def spokes(x: float, y: float, radii: Sequence[float], count: int, turn: float = 0) -> list[Point]:
    """Points evenly around a centre, at each of the radii in turn."""
    angles = (math.tau * (index + turn) / count for index in range(count))
    return [
        (x + radii[i % len(radii)] * math.sin(a), y - radii[i % len(radii)] * math.cos(a))
        for i, a in enumerate(angles)
    ]
