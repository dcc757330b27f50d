"""Rounded panels that draw themselves. Pillow draws their shapes, which X11 would leave jagged."""

import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import ttk
from typing import Any, NamedTuple

from PIL import Image

from sweeper.skins.drawing import Drawing
from sweeper.skins.palette import channels, mix
from sweeper.skins.sprites import as_bitmap
from sweeper.ui.kit.paragraph import wrapped
from sweeper.ui.kit.theme import Theme, photo
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import Tooltip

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
    """The caller places `frame`. Subclasses write `paint`, which runs at every change of size."""

    def __init__(self, theme: Theme, parent: tk.Misc, title: str = "") -> None:
        self.frame = ttk.Frame(parent, style="Card.TFrame", padding=theme.px(5))
        super().__init__(self.frame, width=1, height=1, highlightthickness=0, borderwidth=0)
        self.pack(fill="both", expand=True)
        self["background"] = theme.palette.panel
        self.theme, self.title = theme, title
        self.margin = theme.px(10)
        self.links: list[ttk.Button] = []
        self._pictures: list[tk.PhotoImage] = []
        self._repaint = Timer(self, self._paint_all)
        self.bind("<Configure>", lambda _event: self.repaint())
        # Pictures take much memory, so they are freed without waiting for the garbage collector.
        self.bind("<Destroy>", lambda _event: self._pictures.clear(), add=True)

    def paint(self, width: int, height: int) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        self._repaint.when_idle()

    def add_link(self, text: str, command: Callable[[], object]) -> ttk.Button:
        """A flat button beside the title. An ordinary one has corners in the window's colour."""
        palette, style, name = self.theme.palette, ttk.Style(self), "Link.Panel.TLabel"
        lit = mix(palette.panel, palette.accent, 0.2)
        style.configure(name, foreground=palette.accent, padding=self.theme.px(4))
        style.map(name, background=[("focus", lit), ("active", lit)])
        self.links.append(ttk.Button(self, text=text, command=command, style=name, cursor="hand2"))
        return self.links[-1]

    def head(self) -> tuple[int, int]:
        """Write the title and its links. Returns where they end, and the middle of their line."""
        theme = self.theme
        y = theme.px(6) + theme.line_height(theme.bold) // 2
        item = self.write((self.margin, y), self.title, "w", theme.bold, theme.palette.text)
        for link in self.links:
            x = self.bbox(item)[2] + theme.px(8)
            item = self.create_window(x, y, window=link, anchor="w")
        return self.bbox(item)[2], y

    def write_in_middle(self, text: str) -> None:
        width, height = self.winfo_width(), self.winfo_height()
        lines = wrapped(self.theme, text, width - 4 * self.margin, self.theme.small)
        self.write(
            (width / 2, height / 2),
            lines,
            "center",
            justify="center",
            width=width - 4 * self.margin,
        )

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


class Figure(NamedTuple):
    name: str
    value: str
    notes: Sequence[tuple[str, str]] = ()
    """These lesser figures stand under it, each with its name."""


class FigureRow(Card):
    """Large figures side by side, each with room for `notes` lines under it."""

    def __init__(self, theme: Theme, parent: tk.Misc, notes: int) -> None:
        super().__init__(theme, parent)
        small = theme.line_height(theme.small) + theme.px(2)
        self["height"] = (1 + notes) * small + theme.line_height(theme.large) + theme.px(15)
        self._figures: Sequence[Figure] = ()

    def show(self, figures: Sequence[Figure]) -> None:
        self._figures = figures
        self.repaint()

    def paint(self, width: int, height: int) -> None:
        theme, margin = self.theme, self.margin
        palette, px, line = theme.palette, theme.px, theme.line_height(theme.small)
        widest = max((theme.measure(each.value, theme.large) for each in self._figures), default=0)
        font = (
            theme.large
            if (widest + margin + px(4)) * len(self._figures) <= width
            else theme.heading
        )
        for index, figure in enumerate(self._figures):
            left, right = (width * edge // len(self._figures) for edge in (index, index + 1))
            if index:
                rule = mix(palette.panel, palette.text, 0.1)
                self.create_line(left, margin, left, height - margin, fill=rule, width=px(1))
            left, right, y = left + margin, right - margin, px(6)
            self.write((left, y), figure.name)
            self.write((left, y + line + px(1)), figure.value, font=font, ink=palette.text)
            y += line + theme.line_height(theme.large) + px(5)
            for name, value in figure.notes:
                self.write((left, y), name)
                self.write((right, y), value, "ne", ink=palette.text)
                y += line + px(2)


class Share(NamedTuple):
    name: str
    meaning: str
    amount: float
    value: str
    tone: str = "accent"
    """The name of the bar's colour in the palette."""


class Shares(NamedTuple):
    """The parts of a whole. Without any parts, the sentence says why there are none."""

    sentence: str
    source: str = ""
    """These few words beside the title say which games were counted."""
    parts: Sequence[Share] = ()


class ShareCard(Card):
    """One bar for each part of a whole, above a sentence about them."""

    def __init__(self, theme: Theme, parent: tk.Misc, title: str) -> None:
        super().__init__(theme, parent, title)
        self._shares = Shares("")
        self._meanings: dict[range, str] = {}
        Tooltip(theme, self, self._meaning_at)

    def show(self, shares: Shares) -> None:
        self._shares = shares
        self.repaint()

    def paint(self, width: int, height: int) -> None:
        theme, margin, (sentence, source, parts) = self.theme, self.margin, self._shares
        palette, px = theme.palette, theme.px
        title_end, middle = self.head()
        top = 2 * middle - px(2)
        if title_end + theme.measure(source, theme.small) + px(6) < width - margin:
            self.write((width - margin, middle), source, "e")
        self._meanings = {}
        if not parts:
            self.write_in_middle(sentence)
            return
        lines = wrapped(theme, sentence, width - 2 * margin, theme.small)
        text = self.write((margin, 0), lines, ink=palette.text, width=width - 2 * margin)
        pitch = (height - top - self.bbox(text)[3] * bool(lines) - px(7)) // len(parts)
        pitch = min(max(pitch, theme.line_height(theme.small)), px(34))
        self.move(text, 0, top + len(parts) * pitch + px(3))
        names = max(theme.measure(part.name, theme.small) for part in parts)
        values = max(theme.measure(part.value, theme.small) for part in parts)
        left = margin + names + px(10)
        length = max(width - margin - values - px(10) - left, px(8))
        whole = sum(part.amount for part in parts)
        for row, part in enumerate(parts):
            y = top + row * pitch + pitch // 2
            self._meanings[range(y - pitch // 2, y + pitch // 2 + 1)] = part.meaning
            self.write((margin, y), part.name, "w", ink=palette.text)
            self.write((width - margin, y), part.value, "e")
            track = (left, y - px(4), left + length, y + px(4))
            bar = self.sketch(track)
            bar.box(track, mix(palette.panel, palette.text, 0.09), px(4))
            if part.amount:
                end = left + max(length * part.amount / whole, px(8))
                bar.box((left, track[1], end, track[3]), getattr(palette, part.tone), px(4))
            self.put(bar.finish(), bar.left, bar.top)

    def _meaning_at(self, _x: int, y: int) -> str:
        return next((text for rows, text in self._meanings.items() if y in rows), "")
