"""A chart with labelled axes. The pointer, or the arrow keys, bring up the values of a mark."""

import math
import tkinter as tk
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sweeper.i18n import wraps_anywhere
from sweeper.skins.palette import mix
from sweeper.ui.kit import Theme, rounded_box
from sweeper.ui.stats.cards import Card, Point, Sketch
from sweeper.ui.stats.plots import Bar, Dot, Plot


class Graph(NamedTuple):
    plot: Plot
    x_name: str
    y_name: str
    legend: Mapping[str, str]
    """This says what each colour of the palette stands for."""
    describe: Callable[[int], tuple[str, str]]
    """It takes the index of a dot or bar, and gives a value and a line to go under that."""
    activate: Callable[[int], object] = lambda _index: None
    """It is called for a double click or Return on a mark."""


class Chart(Card[Graph]):
    def __init__(self, theme: Theme, parent: tk.Misc, title: str) -> None:
        super().__init__(theme, parent, title)
        self.marks: list[tuple[Point, Dot | Bar]] = []
        self._pointed: int | None = None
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

    def show(self, graph: Graph | str) -> None:
        super().show(graph)
        self.marks, self._pointed = [], None
        self["takefocus"] = int(isinstance(graph, Graph))

    def paint(self, graph: Graph, width: int, height: int) -> None:
        theme, plot, px = self.theme, graph.plot, self.theme.px
        self.marks, self._pointed = [], None
        line = theme.line_height(theme.small)
        labels = max(theme.measure(text, theme.small) for text in plot.y.labels.values())
        self._left, self._right = self.margin + line + labels + px(8), width - self.margin - px(4)
        self._top, self._bottom = 2 * self.title_y + px(8), height - 2 * line - px(8)
        if self._left < self._right and self._top < self._bottom:
            self._plot, sketch = plot, Sketch(theme, width, height)
            self._legend(sketch, graph.legend, width - self.margin)
            self._axes(sketch, graph, width, height)
            self._bars(sketch)
            self._dots(sketch)
            self.put(sketch)

    def _x(self, value: float) -> float:
        return self._left + self._plot.x.share(value) * (self._right - self._left)

    def _y(self, value: float) -> float:
        return self._bottom - self._plot.y.share(value) * (self._bottom - self._top)

    def _legend(self, sketch: Sketch, legend: Mapping[str, str], right: int) -> None:
        palette, px = self.theme.palette, self.theme.px
        for tone, name in reversed(list(legend.items())):
            if left := self.write_after_title(right, name):
                sketch.dot((left - px(10), self.title_y), px(3.5), getattr(palette, tone))
                right = left - px(27)

    def _axes(self, sketch: Sketch, graph: Graph, width: int, height: int) -> None:
        """A label is left out if it would touch the one before it."""
        plot, theme, palette, px = self._plot, self.theme, self.theme.palette, self.theme.px
        for tick in (*plot.y.labels, plot.y.low):
            y = round(self._y(tick))
            colour = mix(palette.panel, palette.text, 0.3 if tick == plot.y.low else 0.09)
            sketch.box(self._left, y, self._right, y + px(1), colour)
        free = math.inf
        for tick, text in plot.y.labels.items():
            if self._y(tick) <= free:
                self.write((self._left - px(7), self._y(tick)), text, "e")
                free = self._y(tick) - theme.line_height(theme.small)
        widest = theme.measure(max(plot.x.labels.values(), key=len, default=""), theme.small)
        free = width - widest / 2
        for tick, text in reversed(list(plot.x.labels.items())):
            if self._x(tick) <= free:
                self.write((self._x(tick), self._bottom + px(5)), text, "n")
                free = self._x(tick) - 1.25 * widest
        self.write(((self._left + self._right) / 2, height - px(2)), graph.x_name, "s")
        beside = (self.margin - px(3), (self._top + self._bottom) / 2)
        if graph.y_name.isascii() or not wraps_anywhere():
            self.write(beside, graph.y_name, "n", angle=90)
        else:
            # Chinese is written downward, and not turned on its side.
            self.write(beside, "\n".join(graph.y_name), "w", justify="center")

    def _bars(self, sketch: Sketch) -> None:
        palette, px = self.theme.palette, self.theme.px
        for bar in self._plot.bars:
            left, right = round(self._x(bar.low)), round(self._x(bar.high))
            top = round(min(self._y(bar.games), self._bottom - px(2)))
            colour = palette.accent if bar.beyond is None else palette.warning
            sketch.box(left + px(1), top, right, self._bottom, mix(palette.panel, colour, 0.8))
            self.marks.append((((left + right) / 2, top), bar))
        if self._plot.median is not None:
            x = self._x(self._plot.median)
            dashed = self.create_line(x, self._top, x, self._bottom, dash=(px(4), px(3)))
            self.itemconfigure(dashed, fill=palette.text, width=px(1))

    def _dots(self, sketch: Sketch) -> None:
        plot, palette, scale = self._plot, self.theme.palette, self.theme.scale
        places = [((self._x(dot.x), self._y(dot.y)), dot) for dot in plot.dots]
        count = len(places)
        radius, opacity = (3.4, 0.75) if count < 120 else (2.6, 0.4) if count < 400 else (2, 0.26)
        for place, dot in places:
            strength = opacity if dot.tone == "accent" else 0.9
            sketch.dot(place, radius * scale, getattr(palette, dot.tone), strength)
        sketch.line([(self._x(x), self._y(y)) for x, y in plot.stairs], 1.6 * scale, palette.good)
        sketch.line([(self._x(x), self._y(y)) for x, y in plot.curve], 2.2 * scale, palette.accent)
        for place, dot in places:
            if dot.tone == "good":
                sketch.dot(place, (radius + 2) * scale, palette.panel)
                sketch.dot(place, (radius + 0.8) * scale, palette.good)
        self.marks += places

    # Pointing at a mark

    def _nearest(self, x: int, y: int) -> int | None:
        def distance(index: int) -> float:
            place, mark = self.marks[index]
            # For a bar only the distance across counts. A personal best is made easier to hit.
            if isinstance(mark, Bar):
                return abs(place[0] - x)
            return math.dist(place, (x, y)) - self.theme.px(3) * (mark.tone == "good")

        nearest = min(range(len(self.marks)), key=distance, default=None)
        return nearest if nearest is not None and distance(nearest) < self.theme.px(28) else None

    def _step(self, by: int) -> None:
        if last := len(self.marks):
            start = last - 1 if self._pointed is None else self._pointed
            self._point_at(min(max(start + by, 0), last - 1))

    def _choose(self) -> str:
        if self._pointed is not None and isinstance(self.content, Graph):
            self.content.activate(self._pointed)
        return "break"

    def _point_at(self, index: int | None) -> None:
        if index == self._pointed:
            return
        self._pointed = index
        self.delete("callout")
        if index is not None and isinstance(self.content, Graph):
            self._callout(self.marks[index][0], *self.content.describe(index))

    def _callout(self, place: Point, value: str, detail: str) -> None:
        theme, (x, y) = self.theme, place
        palette, px = theme.palette, theme.px
        ring = (x - px(5), y - px(5), x + px(5), y + px(5))
        self.create_oval(ring, outline=palette.text, width=px(2), tags="callout")
        width = max(theme.measure(value, theme.bold), theme.measure(detail, theme.small)) + px(18)
        first = theme.line_height(theme.bold)
        height = first + theme.line_height(theme.small) + px(12)
        left = max(min(x - width / 2, self.winfo_width() - width - px(4)), px(4))
        top = y - height - px(10) if y > height + px(14) else y + px(10)
        box = (left, top, left + width, top + height)
        rounded_box(self, box, px(8), fill=palette.text, tags="callout")
        for text, font, down in ((value, theme.bold, 0), (detail, theme.small, first)):
            at = (left + px(9), top + px(6) + down)
            self.write(at, text, "nw", font, palette.window, tags="callout")
