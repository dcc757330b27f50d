"""Rounded panels that draw themselves: large figures, the shares of a whole, and charts."""

import math
import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from tkinter import ttk
from typing import Generic, NamedTuple, TypeVar

from sweeper.skins.drawing import Drawing
from sweeper.skins.palette import channels, mix
from sweeper.skins.sprites import as_bitmap
from sweeper.ui.kit import Theme, Timer, Tooltip, photo, rounded_box, wrapped
from sweeper.ui.stats.plots import Mark, Plot

Point = tuple[float, float]
Content = TypeVar("Content")


class Card(tk.Canvas, Generic[Content]):
    """The caller places `frame`. Subclasses write `paint`, which runs at every change of size."""

    def __init__(self, theme: Theme, parent: tk.Misc, title: str = "") -> None:
        self.frame = ttk.Frame(parent, style="Card.TFrame", padding=theme.px(5))
        super().__init__(self.frame, width=1, height=1, highlightthickness=0, borderwidth=0)
        self.pack(fill="both", expand=True)
        self["background"] = theme.palette.panel
        self.theme, self.title = theme, title
        self.margin, self.line = theme.px(10), theme.line_height(theme.small)
        self.title_y = theme.px(6) + theme.line_height(theme.bold) // 2
        self.content: Content | str = ""
        self.link: ttk.Button | None = None
        self._repaint = Timer(self, self._paint_all)
        self.bind("<Configure>", lambda _event: self._repaint.when_idle())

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

    def write(self, at: Point, text: str, anchor: str, tone: str = "muted", **more: object) -> int:
        """The text is small unless it is given a font. `tone` names a colour of the palette."""
        item = self.create_text(at, text=text, fill=getattr(self.theme.palette, tone))
        self.itemconfigure(item, {"anchor": anchor, "font": self.theme.small, **more})
        return item

    def write_if_free(self, at: Point, text: str, anchor: str, tone: str = "muted") -> None:
        """Leave a text out if it would touch another, or an edge."""
        item, gap = self.write(at, text, anchor, tone), self.theme.px(6)
        left, top, right, bottom = self.bbox(item)
        touched = self.find_overlapping(left - gap, top + 1, right + gap, bottom - 1)
        if len(touched) > 1 or left < 0 or right > self.winfo_width():
            self.delete(item)

    def write_legend(self, legend: Mapping[str, str]) -> None:
        """Say beside the title what each colour of the palette stands for."""
        right = self.winfo_width() - self.margin
        for tone, name in reversed(list(legend.items())):
            text = name if tone == "muted" else f"● {name}"
            self.write_if_free((right, self.title_y), text, "e", tone)
            right -= self.theme.measure(text, self.theme.small) + self.theme.px(14)

    def _paint_all(self) -> None:
        theme, width, height = self.theme, self.winfo_width(), self.winfo_height()
        if min(width, height) < 3 * self.margin:
            return
        self.delete("all")
        title = self.write((self.margin, self.title_y), self.title, "w", "text", font=theme.bold)
        if self.link:
            x = self.bbox(title)[2] + theme.px(8)
            self.create_window(x, self.title_y, window=self.link, anchor="w")
        if isinstance(self.content, str):
            room = width - 4 * self.margin
            text = wrapped(theme, self.content, room, theme.small)
            self.write((width / 2, height / 2), text, "center", width=room, justify="center")
        else:
            self.paint(self.content, width, height)


class Figure(NamedTuple):
    name: str
    value: str
    notes: Sequence[tuple[str, str]]
    """Up to two lesser figures stand under it, each with its name."""


class FigureRow(Card[list[Figure]]):
    def __init__(self, theme: Theme, parent: tk.Misc) -> None:
        super().__init__(theme, parent)
        self["height"] = 3 * self.line + theme.line_height(theme.large) + theme.px(21)

    def paint(self, figures: list[Figure], width: int, height: int) -> None:
        theme, margin, each, px = self.theme, self.margin, width // len(figures), self.theme.px
        widest = max(theme.measure(figure.value, theme.large) for figure in figures)
        font = theme.large if widest + margin + px(4) <= each else theme.heading
        for index, figure in enumerate(figures):
            left, y = index * each, px(6)
            if index:
                rule = mix(theme.palette.panel, theme.palette.text, 0.1)
                self.create_line(left, margin, left, height - margin, fill=rule, width=px(1))
            self.write((left + margin, y), figure.name, "nw")
            self.write((left + margin, y + self.line), figure.value, "nw", "text", font=font)
            y += self.line + theme.line_height(theme.large) + px(5)
            for name, value in figure.notes:
                self.write((left + margin, y), name, "nw")
                self.write((left + each - margin, y), value, "ne", "text")
                y += self.line + px(2)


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
    legend: Mapping[str, str]


class ShareCard(Card[Shares]):
    """Each part of a whole gets a bar, and a sentence stands under them."""

    def __init__(self, theme: Theme, parent: tk.Misc, title: str) -> None:
        super().__init__(theme, parent, title)
        self._top, self._pitch = 2 * self.title_y - theme.px(2), 1
        Tooltip(theme, self, self._meaning_at)

    def paint(self, shares: Shares, width: int, height: int) -> None:
        theme, margin, parts, top = self.theme, self.margin, shares.parts, self._top
        palette, px, room = theme.palette, theme.px, width - 2 * margin
        self.write_legend(shares.legend)
        sentence = wrapped(theme, shares.sentence, room, theme.small)
        text = self.write((margin, 0), sentence, "nw", "text", width=room)
        pitch = (height - top - self.bbox(text)[3] - px(7)) // len(parts)
        self._pitch = pitch = min(max(pitch, self.line), px(34))
        self.move(text, 0, top + len(parts) * pitch + px(3))
        names = max(theme.measure(part.name, theme.small) for part in parts)
        values = max(theme.measure(part.value, theme.small) for part in parts)
        left, length = margin + names + px(10), max(room - names - values - px(20), 0)
        whole, track = sum(part.amount for part in parts), mix(palette.panel, palette.text, 0.09)
        for row, part in enumerate(parts):
            y = top + row * pitch + pitch // 2
            self.write((margin, y), part.name, "w", "text")
            self.write((width - margin, y), part.value, "e")
            self.create_line(left, y, left + length, y, width=px(8), fill=track)
            end = left + math.ceil(length * part.amount / (whole or 1))
            self.create_line(left, y, end, y, width=px(8), fill=getattr(palette, part.tone))

    def _meaning_at(self, _x: int, y: int) -> str:
        parts = () if isinstance(self.content, str) else self.content.parts
        row = (y - self._top) // self._pitch
        return parts[row].meaning if 0 <= row < len(parts) else ""


class Sketch(Drawing):
    """Pillow draws the dots and the curves of a chart, which a canvas would leave jagged."""

    def dot(self, centre: Point, radius: float, colour: str, opacity: float = 1) -> None:
        x, y, reach = self._scaled(*centre, radius)
        ink = (*channels(colour), round(255 * opacity))
        self.pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)

    def line(self, points: Sequence[Point], width: float, colour: str) -> None:
        if scaled := [self._scaled(*point) for point in points]:
            self.pen.line(scaled, colour, round(width * self.scale), "curve")

    def _scaled(self, *lengths: float) -> tuple[int, ...]:
        return tuple(round(length * self.scale) for length in lengths)


class Chart(Card[Plot]):
    """The pointer or the arrow keys bring up the values of a mark."""

    def __init__(
        self, theme: Theme, parent: tk.Misc, title: str, replay: Callable[[int], object]
    ) -> None:
        """`replay` gets the id of a game after a double click or Return on its dot."""
        super().__init__(theme, parent, title)
        self.marks: list[tuple[Point, Mark]] = []
        self._replay = replay
        self._pointed: int | None = None
        self._picture: tk.PhotoImage | None = None
        self.bind("<Motion>", lambda event: self._point_at(self._nearest(event.x, event.y)))
        self.bind("<Leave>", lambda _event: self._point_at(None))
        self.bind("<FocusOut>", lambda _event: self._point_at(None))
        self.bind("<FocusIn>", lambda _event: self._step(0))
        self.bind("<Left>", lambda _event: self._step(-1))
        self.bind("<Right>", lambda _event: self._step(1))
        self.bind("<Home>", lambda _event: self._step(-len(self.marks)))
        self.bind("<End>", lambda _event: self._step(len(self.marks)))
        for sequence in ("<Double-Button-1>", "<Return>", "<KP_Enter>"):
            self.bind(sequence, lambda _event: self._choose())
        # A picture takes much memory, so it is freed without waiting for the garbage collector.
        self.bind("<Destroy>", lambda _event: setattr(self, "_picture", None), add=True)

    def show(self, plot: Plot | str) -> None:
        super().show(plot)
        self.marks, self._pointed = [], None
        self["takefocus"] = int(isinstance(plot, Plot))

    def paint(self, plot: Plot, width: int, height: int) -> None:
        theme, palette, px = self.theme, self.theme.palette, self.theme.px
        labels = max(theme.measure(text, theme.small) for text in plot.y.labels.values())
        left, right = self.margin + labels + px(8), width - self.margin - px(4)
        top, bottom = 2 * self.title_y + self.line + px(2), height - 2 * self.line - px(8)

        def at(x: float, y: float) -> Point:
            across, up = plot.x.share(x), plot.y.share(y)
            return left + across * (right - left), bottom - up * (bottom - top)

        self.marks, self._pointed = [(at(mark.x, mark.y), mark) for mark in plot.marks], None
        self.write_legend(plot.legend)
        self.write((self.margin, top - px(6)), plot.y.name, "sw")
        self.write(((left + right) / 2, height - px(2)), plot.x.name, "s")
        for tick, text in reversed(list(plot.x.labels.items())):
            self.write_if_free((at(tick, 0)[0], bottom + px(5)), text, "n")
        sketch = Sketch("RGB", (width, height), palette.panel, scale=2)
        for tick, text in [*plot.y.labels.items(), (plot.y.low, "")]:
            y, colour = at(0, tick)[1], mix(palette.panel, palette.text, 0.1 if text else 0.3)
            sketch.line([(left, round(y)), (right, round(y))], theme.scale, colour)
            self.write_if_free((left - px(7), y), text, "e")
        for (x, y), mark in self.marks:
            if mark.width:
                half = at(mark.x + mark.width / 2, 0)[0] - x
                box = (x - half + px(1), min(y, bottom - px(2)), x + half, bottom)
                self.create_rectangle(box, width=0, fill=getattr(palette, mark.tone))
        self._draw_dots(sketch)
        sketch.line([at(*point) for point in plot.stairs], 1.6 * theme.scale, palette.good)
        sketch.line([at(*point) for point in plot.curve], 2.2 * theme.scale, palette.accent)
        self._picture = photo(self, as_bitmap(sketch.finish()))
        self.tag_lower(self.create_image(0, 0, image=self._picture, anchor="nw"))

    def _draw_dots(self, sketch: Sketch) -> None:
        """The more dots there are, the smaller and fainter they are, but for the special ones."""
        count, scale = len(self.marks), self.theme.scale
        usual = (3.4, 0.75) if count < 120 else (2.6, 0.4) if count < 400 else (2, 0.26)
        for place, mark in self.marks:
            if not mark.width:
                radius, opacity = usual if mark.tone == "accent" else (usual[0] + 0.8, 1)
                sketch.dot(place, radius * scale, getattr(self.theme.palette, mark.tone), opacity)

    # Pointing at a mark

    def _nearest(self, x: int, y: int) -> int | None:
        def distance(index: int) -> float:
            place, mark = self.marks[index]
            # For a bar only the distance across counts. A personal best is made easier to hit.
            if mark.width:
                return abs(place[0] - x)
            return math.dist(place, (x, y)) - self.theme.px(3) * (mark.tone == "good")

        nearest = min(range(len(self.marks)), key=distance, default=None)
        return nearest if nearest is not None and distance(nearest) < self.theme.px(28) else None

    def _step(self, by: int) -> None:
        if last := len(self.marks):
            start = last - 1 if self._pointed is None else self._pointed
            self._point_at(min(max(start + by, 0), last - 1))

    def _choose(self) -> str:
        if self._pointed is not None and (game := self.marks[self._pointed][1].game):
            self._replay(game)
        return "break"

    def _point_at(self, index: int | None) -> None:
        """Ring a mark, and show its text on the side that has more room."""
        self._pointed = index
        self.delete("callout")
        if index is None:
            return
        ((x, y), mark), px, ink = self.marks[index], self.theme.px, self.theme.palette.text
        ring = (x - px(5), y - px(5), x + px(5), y + px(5))
        self.create_oval(ring, outline=ink, width=px(2), tags="callout")
        dx, side = (px(8), "w") if x < self.winfo_width() / 2 else (-px(8), "e")
        dy, end = (px(15), "n") if y < self.winfo_height() / 2 else (-px(15), "s")
        text = self.write((x + dx, y + dy), mark.text, end + side, "window", tags="callout")
        left, top, right, bottom = self.bbox(text)
        box = (left - px(8), top - px(6), right + px(8), bottom + px(6))
        self.tag_lower(rounded_box(self, box, px(8), fill=ink, tags="callout"), text)
