"""A rounded panel that draws itself. Pillow draws its shapes, which X11 would leave jagged."""

import tkinter as tk
from collections.abc import Sequence
from typing import Any

from PIL import Image

from sweeper.skins.drawing import Drawing
from sweeper.skins.palette import channels
from sweeper.skins.sprites import as_bitmap
from sweeper.ui.kit.theme import Theme, photo
from sweeper.ui.kit.timers import Timer

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class Sketch(Drawing):
    """Shapes in the pixels of a canvas, drawn large and scaled down."""

    def __init__(self, box: tuple[int, int, int, int], ground: str, zoom: int) -> None:
        self.left, self.top, right, bottom = box
        super().__init__("RGB", (right - self.left, bottom - self.top), ground, zoom)

    def dots(
        self, centres: Sequence[Point], radius: float, colour: str, opacity: float = 1
    ) -> None:
        ink, reach = (*channels(colour), round(255 * opacity)), round(radius * self.scale)
        for x, y in self._scaled(centres):
            self.pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        if len(points) > 1:
            self.pen.line(self._scaled(points), colour, round(width * self.scale))
            self.dots(points, (width - 1 / self.scale) / 2, colour)

    def box(self, box: Box, colour: str, radius: float = 0, top_only: bool = False) -> None:
        (left, top), (right, bottom) = self._scaled([box[:2], box[2:]])
        corners = (left, top, max(right - 1, left), max(bottom - 1, top))
        radius = max(min(round(radius * self.scale), (min(right - left, bottom - top) - 4) // 2), 0)
        rounded = (True, True, not top_only, not top_only)
        self.pen.rounded_rectangle(corners, radius, colour, corners=rounded)

    def _scaled(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        zoom = self.scale
        return [(round((x - self.left) * zoom), round((y - self.top) * zoom)) for x, y in points]


class Card(tk.Canvas):
    """Subclasses write `paint`, which runs again whenever the size changes."""

    def __init__(self, theme: Theme, parent: tk.Misc, width: int, height: int) -> None:
        self.theme = theme
        super().__init__(parent, width=theme.px(width), height=theme.px(height))
        self.configure(background=theme.palette.panel, highlightthickness=0, borderwidth=0)
        self.margin = theme.px(14)
        self._pictures: list[tk.PhotoImage] = []
        self._repaint = Timer(self, self._paint_all)
        for sequence in ("<Configure>", "<Map>"):
            self.bind(sequence, lambda _event: self.repaint())
        # Pictures take much memory, so they are freed without waiting for the garbage collector.
        self.bind("<Destroy>", lambda _event: self._pictures.clear(), add=True)

    def paint(self, width: int, height: int) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        self._repaint.when_idle()

    def sketch(self, box: tuple[int, int, int, int]) -> Sketch:
        return Sketch(box, self.theme.palette.panel, 3 if self.theme.scale < 1.5 else 2)

    def put(self, image: Image.Image, x: int, y: int) -> None:
        picture = photo(self, as_bitmap(image))
        self._pictures.append(picture)
        self.tag_lower(self.create_image(x, y, image=picture, anchor="nw"))

    def write(
        self, at: Point, text: str, anchor: str = "nw", font: str = "", ink: str = "", **more: Any
    ) -> int:
        """Small and muted, unless told otherwise."""
        item = self.create_text(at, text=text, font=font or self.theme.small)
        self.itemconfigure(item, anchor=anchor, fill=ink or self.theme.palette.muted, **more)
        return item

    def _paint_all(self) -> None:
        width, height = self.winfo_width(), self.winfo_height()
        if min(width, height) < 3 * self.margin:
            return
        self.delete("all")
        self._pictures.clear()
        self.paint(width, height)
        self._frame(width, height)

    def _frame(self, width: int, height: int) -> None:
        palette, line, radius = self.theme.palette, self.theme.px(1), self.theme.px(8)
        disc = Sketch((0, 0, 2 * radius, 2 * radius), palette.window, 4)
        disc.box((0, 0, 2 * radius, 2 * radius), palette.border, radius)
        disc.box((line, line, 2 * radius - line, 2 * radius - line), palette.panel, radius - line)
        corners = disc.finish()
        for x, left in ((0, 0), (width - radius, radius)):
            for y, top in ((0, 0), (height - radius, radius)):
                self.put(corners.crop((left, top, left + radius, top + radius)), x, y)
        for x in (0, width - line):
            self.create_rectangle(x, radius, x + line, height - radius, tags="edge")
        for y in (0, height - line):
            self.create_rectangle(radius, y, width - radius, y + line, tags="edge")
        self.itemconfigure("edge", fill=palette.border, outline="", width=0)
