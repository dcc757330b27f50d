"""Rounded panels that draw themselves. Pillow draws their shapes, which X11 would leave jagged."""

import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import ttk
from typing import Any, Generic, NamedTuple, TypeVar

from sweeper.skins.drawing import Drawing
from sweeper.skins.palette import channels, mix
from sweeper.skins.sprites import as_bitmap
from sweeper.ui.kit import Theme, Timer, Tooltip, photo, wrapped

Point = tuple[float, float]
Content = TypeVar("Content")


class Sketch(Drawing):
    """A sketch lies behind a card's texts, and takes the coordinates of the canvas."""

    def __init__(self, theme: Theme, width: int, height: int) -> None:
        super().__init__("RGB", (width, height), theme.palette.panel, scale=2)

    def dot(self, centre: Point, radius: float, colour: str, opacity: float = 1) -> None:
        x, y, reach = self._scaled(*centre, radius)
        ink = (*channels(colour), round(255 * opacity))
        self.pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        """The line is an odd number of pixels wide, like the dots that round its corners."""
        (reach,) = self._scaled(width / 2 - 0.25)
        self.pen.line([self._scaled(*point) for point in points], colour, 2 * reach + 1)
        for point in points:
            self.dot(point, reach / self.scale, colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        left, top, right, bottom = self._scaled(left, top, right, bottom)
        self.pen.rectangle((left, top, max(right - 1, left), max(bottom - 1, top)), colour)

    def _scaled(self, *lengths: float) -> tuple[int, ...]:
        return tuple(round(length * self.scale) for length in lengths)


class Card(tk.Canvas, Generic[Content]):
    """The caller places `frame`. Subclasses write `paint`, which runs at every change of size."""

    def __init__(self, theme: Theme, parent: tk.Misc, title: str = "") -> None:
        self.frame = ttk.Frame(parent, style="Card.TFrame", padding=theme.px(5))
        super().__init__(self.frame, width=1, height=1, highlightthickness=0, borderwidth=0)
        self.pack(fill="both", expand=True)
        self["background"] = theme.palette.panel
        self.theme, self.title = theme, title
        self.margin = theme.px(10)
        self.title_y = theme.px(6) + theme.line_height(theme.bold) // 2
        self.content: Content | str = ""
        self.link: ttk.Button | None = None
        self._picture: tk.PhotoImage | None = None
        self._repaint = Timer(self, self._paint_all)
        self.bind("<Configure>", lambda _event: self._repaint.when_idle())
        # A picture takes much memory, so it is freed without waiting for the garbage collector.
        self.bind("<Destroy>", lambda _event: setattr(self, "_picture", None), add=True)

    def show(self, content: Content | str) -> None:
        """A plain text says why there is nothing to draw."""
        self.content = content
        self._repaint.when_idle()

    def paint(self, content: Content, width: int, height: int) -> None:
        raise NotImplementedError

    def add_link(self, text: str, command: Callable[[], object]) -> ttk.Button:
        """Put a flat button beside the title. An ordinary one has corners in the wrong colour."""
        palette, style, name = self.theme.palette, ttk.Style(self), "Link.Panel.TLabel"
        lit = mix(palette.panel, palette.accent, 0.2)
        style.configure(name, foreground=palette.accent, padding=self.theme.px(4))
        style.map(name, background=[("focus", lit), ("active", lit)])
        self.link = ttk.Button(self, text=text, command=command, style=name, cursor="hand2")
        return self.link

    def write(
        self, at: Point, text: str, anchor: str = "nw", font: str = "", ink: str = "", **more: Any
    ) -> int:
        """The text is small and muted by default."""
        item = self.create_text(at, text=text, font=font or self.theme.small)
        self.itemconfigure(item, anchor=anchor, fill=ink or self.theme.palette.muted, **more)
        return item

    def write_lines(self, at: Point, text: str, width: int, anchor: str, **more: Any) -> int:
        lines = wrapped(self.theme, text, width, self.theme.small)
        return self.write(at, lines, anchor, width=width, **more)

    def write_after_title(self, right: int, text: str) -> int | None:
        """Return where the text begins, or None if it was left out for lack of room."""
        left = right - self.theme.measure(text, self.theme.small)
        if left < self.bbox("title")[2] + self.theme.px(20):
            return None
        self.write((right, self.title_y), text, "e")
        return left

    def put(self, sketch: Sketch) -> None:
        self._picture = photo(self, as_bitmap(sketch.finish()))
        self.tag_lower(self.create_image(0, 0, image=self._picture, anchor="nw"))

    def _paint_all(self) -> None:
        theme, width, height = self.theme, self.winfo_width(), self.winfo_height()
        if min(width, height) < 3 * self.margin:
            return
        self.delete("all")
        at = (self.margin, self.title_y)
        self.write(at, self.title, "w", theme.bold, theme.palette.text, tags="title")
        if self.link:
            x = self.bbox("title")[2] + theme.px(8)
            self.create_window(x, self.title_y, window=self.link, anchor="w", tags="title")
        if isinstance(self.content, str):
            middle, room = (width / 2, height / 2), width - 4 * self.margin
            self.write_lines(middle, self.content, room, "center", justify="center")
        else:
            self.paint(self.content, width, height)


class Figure(NamedTuple):
    name: str
    value: str
    notes: Sequence[tuple[str, str]] = ()
    """These lesser figures stand under it, each with its name."""


class FigureRow(Card[list[Figure]]):
    """Large figures stand side by side, each with room for `notes` lines under it."""

    def __init__(self, theme: Theme, parent: tk.Misc, notes: int) -> None:
        super().__init__(theme, parent)
        small = theme.line_height(theme.small) + theme.px(2)
        self["height"] = (1 + notes) * small + theme.line_height(theme.large) + theme.px(15)

    def paint(self, figures: list[Figure], width: int, height: int) -> None:
        theme, margin, each = self.theme, self.margin, width // len(figures)
        palette, px, line = theme.palette, theme.px, theme.line_height(theme.small)
        widest = max(theme.measure(figure.value, theme.large) for figure in figures)
        font = theme.large if widest + margin + px(4) <= each else theme.heading
        for index, figure in enumerate(figures):
            left, y = index * each, px(6)
            if index:
                rule = mix(palette.panel, palette.text, 0.1)
                self.create_line(left, margin, left, height - margin, fill=rule, width=px(1))
            self.write((left + margin, y), figure.name)
            self.write((left + margin, y + line + px(1)), figure.value, "nw", font, palette.text)
            y += line + theme.line_height(theme.large) + px(5)
            for name, value in figure.notes:
                self.write((left + margin, y), name)
                self.write((left + each - margin, y), value, "ne", ink=palette.text)
                y += line + px(2)


class Share(NamedTuple):
    name: str
    meaning: str
    amount: float
    value: str
    tone: str = "accent"
    """This names the bar's colour in the palette."""


class Shares(NamedTuple):
    parts: Sequence[Share]
    sentence: str
    source: str = ""
    """These few words beside the title say which games were counted."""


class ShareCard(Card[Shares]):
    """Each part of a whole gets a bar, and a sentence stands under them."""

    def __init__(self, theme: Theme, parent: tk.Misc, title: str) -> None:
        super().__init__(theme, parent, title)
        self._top = 2 * self.title_y - theme.px(2)
        self._pitch = 1
        Tooltip(theme, self, self._meaning_at)

    def paint(self, shares: Shares, width: int, height: int) -> None:
        theme, margin, parts, top = self.theme, self.margin, shares.parts, self._top
        palette, px = theme.palette, theme.px
        self.write_after_title(width - margin, shares.source)
        room = width - 2 * margin
        text = self.write_lines((margin, 0), shares.sentence, room, "nw", ink=palette.text)
        pitch = (height - top - self.bbox(text)[3] - px(7)) // len(parts)
        self._pitch = pitch = min(max(pitch, theme.line_height(theme.small)), px(34))
        self.move(text, 0, top + len(parts) * pitch + px(3))
        names = max(theme.measure(part.name, theme.small) for part in parts)
        values = max(theme.measure(part.value, theme.small) for part in parts)
        left, length = margin + names + px(14), max(room - names - values - px(28), 0)
        sketch, whole = Sketch(theme, width, height), sum(part.amount for part in parts)
        track = mix(palette.panel, palette.text, 0.09)
        for row, part in enumerate(parts):
            y = top + row * pitch + pitch // 2
            self.write((margin, y), part.name, "w", ink=palette.text)
            self.write((width - margin, y), part.value, "e")
            sketch.line([(left, y), (left + length, y)], px(8), track)
            if part.amount:
                end = left + length * part.amount / whole
                sketch.line([(left, y), (end, y)], px(8), getattr(palette, part.tone))
        self.put(sketch)

    def _meaning_at(self, _x: int, y: int) -> str:
        parts = () if isinstance(self.content, str) else self.content.parts
        row = (y - self._top) // self._pitch
        return parts[row].meaning if 0 <= row < len(parts) else ""
