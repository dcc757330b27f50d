"""A chart with labelled axes. The pointer, or the arrow keys, bring up the values of a mark."""

import math
import tkinter as tk
from collections.abc import Callable, Mapping
from typing import NamedTuple

from sweeper.i18n import wraps_anywhere
from sweeper.skins.palette import mix
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.widgets import rounded_box
from sweeper.ui.stats.cards import Card, Point, Sketch
from sweeper.ui.stats.plots import Bar, Dot, Plot


class Graph(NamedTuple):
    """A plot with its words."""

    plot: Plot
    x_name: str
    y_name: str
    legend: Mapping[str, str]
    """This says what each colour of the palette stands for."""
    describe: Callable[[int], tuple[str, str]]
    """From the index of a dot or bar, it gives a value and a line to go under that."""
    activate: Callable[[int], object] = lambda _index: None
    """It is called for a double click or Return on a mark."""


class Chart(Card):
    def __init__(self, theme: Theme, parent: tk.Misc, title: str) -> None:
        super().__init__(theme, parent, title)
        self._graph: Graph | str = ""
        self._area = (0, 0, 1, 1)
        self.marks: list[tuple[Point, Dot | Bar]] = []
        self._pointed: int | None = None
        self.bind("<Motion>", lambda event: self._point_at(self._nearest(event.x, event.y)))
        for sequence in ("<Leave>", "<FocusOut>"):
            self.bind(sequence, lambda _event: self._point_at(None))
        self.bind("<FocusIn>", lambda _event: self._step(0))
        self.bind("<Left>", lambda _event: self._step(-1))
        self.bind("<Right>", lambda _event: self._step(1))
        self.bind("<Home>", lambda _event: self._step(-len(self.marks)))
        self.bind("<End>", lambda _event: self._step(len(self.marks)))
        for sequence in ("<Double-Button-1>", "<Return>", "<KP_Enter>"):
            self.bind(sequence, lambda _event: self._choose())

    def show(self, graph: Graph | str) -> None:
        """A plain text says why there is nothing to draw."""
        self._graph, self.marks, self._pointed = graph, [], None
        self["takefocus"] = int(isinstance(graph, Graph))
        self.repaint()

    def paint(self, width: int, height: int) -> None:
        graph, theme, margin = self._graph, self.theme, self.margin
        self.marks, self._pointed = [], None
        title_end, middle = self.head()
        if isinstance(graph, str):
            self.write_in_middle(graph)
            return
        plot, line = graph.plot, theme.line_height(theme.small)
        labels = max(theme.measure(text, theme.small) for text in plot.y.labels.values())
        left, top = margin + line + labels + theme.px(8), 2 * middle + theme.px(8)
        right, bottom = width - margin - theme.px(4), height - 2 * line - theme.px(8)
        if right <= left or bottom <= top:
            return
        self._area = (left, top, right, bottom)
        self._legend(graph.legend, title_end, middle, width - margin)
        self._axes(graph, height)
        spill = theme.px(6)
        sketch = self.sketch((left - spill, top - spill, right + spill, bottom + spill))
        self._grid(sketch, plot)
        self._bars(sketch, plot)
        self._dots(sketch, plot)
        self.put(sketch.finish(), sketch.left, sketch.top)

    def _at(self, plot: Plot, x: float, y: float) -> Point:
        left, top, right, bottom = self._area
        return left + plot.x.share(x) * (right - left), bottom - plot.y.share(y) * (bottom - top)

    def _legend(self, legend: Mapping[str, str], left: int, y: int, right: int) -> None:
        px = self.theme.px
        for tone, name in reversed(list(legend.items())):
            if right - self.theme.measure(name, self.theme.small) - px(24) > left:
                right = self.bbox(self.write((right, y), name, "e"))[0] - px(5)
                key = self.sketch((right - px(10), y - px(5), right, y + px(5)))
                key.dots([(right - px(5), y)], px(3.5), getattr(self.theme.palette, tone))
                self.put(key.finish(), key.left, key.top)
                right -= px(22)

    def _axes(self, graph: Graph, height: int) -> None:
        """A label is left out if it would touch the one before it."""
        (left, top, right, bottom), plot, theme = self._area, graph.plot, self.theme
        px, line = theme.px, theme.line_height(theme.small)
        free = math.inf
        for tick, text in plot.y.labels.items():
            if (y := self._at(plot, 0, tick)[1]) <= free:
                self.write((left - px(7), y), text, "e")
                free = y - line
        widest = theme.measure(max(plot.x.labels.values(), key=len, default=""), theme.small)
        free = self.winfo_width() - widest / 2
        for tick, text in reversed(list(plot.x.labels.items())):
            if (x := self._at(plot, tick, 0)[0]) <= free:
                self.write((x, bottom + px(5)), text, "n")
                free = x - 1.25 * widest
        self.write(((left + right) / 2, height - px(2)), graph.x_name, "s")
        beside = (self.margin - px(3), (top + bottom) / 2)
        if graph.y_name.isascii() or not wraps_anywhere():
            self.write(beside, graph.y_name, "n", angle=90)
        else:
            # Chinese is written downward, and not turned on its side.
            self.write(beside, "\n".join(graph.y_name), "w", justify="center")

    def _grid(self, sketch: Sketch, plot: Plot) -> None:
        palette, (left, _top, right, _bottom) = self.theme.palette, self._area
        for tick in (*plot.y.labels, plot.y.low):
            y = round(self._at(plot, 0, tick)[1])
            colour = mix(palette.panel, palette.text, 0.3 if tick == plot.y.low else 0.09)
            sketch.box((left, y, right, y + self.theme.px(1)), colour)

    def _bars(self, sketch: Sketch, plot: Plot) -> None:
        palette, px = self.theme.palette, self.theme.px
        _left, top, _right, bottom = self._area
        for bar in plot.bars:
            (left, y), (right, _y) = (self._at(plot, x, bar.games) for x in (bar.low, bar.high))
            y = min(y, bottom - px(2))
            colour = palette.accent if bar.beyond is None else palette.warning
            box = (round(left) + px(1), y, round(right), bottom)
            sketch.box(box, mix(palette.panel, colour, 0.8), px(3), top_only=True)
            self.marks.append((((left + right) / 2, y), bar))
        if plot.median is not None:
            x = round(self._at(plot, plot.median, 0)[0])
            for y in range(top, bottom - px(3), px(7)):
                sketch.box((x, y, x + px(1), y + px(4)), palette.text)

    def _dots(self, sketch: Sketch, plot: Plot) -> None:
        palette, scale = self.theme.palette, self.theme.scale
        places = [(self._at(plot, dot.x, dot.y), dot) for dot in plot.dots]
        count = len(places)
        radius, opacity = (3.4, 0.6) if count < 120 else (2.6, 0.4) if count < 400 else (2, 0.26)
        for tone, strength in (("accent", opacity), ("warning", 0.9)):
            centres = [place for place, dot in places if dot.tone == tone]
            sketch.dots(centres, radius * scale, getattr(palette, tone), strength)
        sketch.line([self._at(plot, *point) for point in plot.stairs], 1.6 * scale, palette.good)
        sketch.line([self._at(plot, *point) for point in plot.curve], 2.2 * scale, palette.accent)
        for place, dot in places:
            if dot.tone == "good":
                sketch.dots([place], (radius + 2) * scale, palette.panel)
                sketch.dots([place], (radius + 0.8) * scale, palette.good)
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
        if self._pointed is not None and isinstance(self._graph, Graph):
            self._graph.activate(self._pointed)
        return "break"

    def _point_at(self, index: int | None) -> None:
        if index == self._pointed:
            return
        self._pointed = index
        self.delete("callout")
        if index is not None and isinstance(self._graph, Graph):
            self._callout(self.marks[index][0], *self._graph.describe(index))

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
            self.write(
                (left + px(9), top + px(6) + down), text, "nw", font, palette.window, tags="callout"
            )
