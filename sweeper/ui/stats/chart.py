"""A chart with labelled axes. The pointer, or the arrow keys, bring up the values of a mark."""

import math
import tkinter as tk
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweeper.i18n import wraps_anywhere
from sweeper.skins.palette import mix
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.widgets import rounded_box
from sweeper.ui.stats.card import Card, Point, Sketch
from sweeper.ui.stats.plots import Bar, Dot, Plot


class Caption(NamedTuple):
    """All the words of a chart."""

    title: str
    x_name: str
    y_name: str
    describe: Callable[[Dot | Bar], tuple[str, str]]
    """A mark's value, and a line to go under it."""
    empty: str
    curve_name: str = ""
    best_name: str = ""
    median_name: str = ""


class Chart(Card):
    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        width: int,
        height: int,
        activate: Callable[[int], object],
    ) -> None:
        """`activate` hears of a double click or Return on a dot, with the dot's game."""
        super().__init__(theme, parent, width, height)
        self._activate = activate
        self._plot: Plot | None = None
        self._caption: Caption | None = None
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

    def show(self, plot: Plot | None, caption: Caption) -> None:
        self._plot, self._caption = plot, caption
        self.marks, self._pointed = [], None
        self.repaint()

    def allow_focus(self, allowed: bool) -> None:
        self["takefocus"] = int(allowed and self._plot is not None)

    def paint(self, width: int, height: int) -> None:
        plot, caption, theme, margin = self._plot, self._caption, self.theme, self.margin
        self.marks, self._pointed = [], None
        if caption is None:
            return
        top = theme.px(10)
        title = self.write((margin, top), caption.title, font=theme.bold, ink=theme.palette.text)
        line = theme.line_height(theme.small)
        if plot is None:
            room = width - 4 * margin
            self.write(
                (width / 2, height / 2), caption.empty, "center", width=room, justify="center"
            )
            return
        labels = max(theme.measure(plot.y.label(tick), theme.small) for tick in plot.y.ticks)
        left, top = margin + line + labels + theme.px(8), self.bbox(title)[3] + theme.px(14)
        right, bottom = width - margin - theme.px(4), height - 2 * line - theme.px(12)
        if right <= left or bottom <= top:
            return
        self._area = (left, top, right, bottom)
        self._legend(caption, self.bbox(title), width - margin)
        self._axes(plot, caption, height)
        spill = theme.px(6)
        sketch = self.sketch((left - spill, top - spill, right + spill, bottom + spill))
        self._grid(sketch, plot)
        self._bars(sketch, plot)
        self._dots(sketch, plot)
        self.put(sketch.finish(), sketch.left, sketch.top)

    def _at(self, plot: Plot, x: float, y: float) -> Point:
        left, top, right, bottom = self._area
        return left + plot.x.share(x) * (right - left), bottom - plot.y.share(y) * (bottom - top)

    def _legend(self, caption: Caption, title: Sequence[int], right: int) -> None:
        palette, px = self.theme.palette, self.theme.px
        y = (title[1] + title[3]) // 2
        for name, colour in (
            (caption.best_name, palette.good),
            (caption.curve_name, palette.accent),
            (caption.median_name, palette.text),
        ):
            if name and right - self.theme.measure(name, self.theme.small) - px(24) > title[2]:
                right = self.bbox(self.write((right, y), name, "e"))[0] - px(5)
                key = self.sketch((right - px(10), y - px(5), right, y + px(5)))
                key.dots([(right - px(5), y)], px(3.5), colour)
                self.put(key.finish(), key.left, key.top)
                right -= px(22)

    def _axes(self, plot: Plot, caption: Caption, height: int) -> None:
        left, top, right, bottom = self._area
        px, line = self.theme.px, self.theme.line_height(self.theme.small)
        free = math.inf
        for tick in plot.y.ticks:
            if (y := self._at(plot, 0, tick)[1]) <= free:
                self.write((left - px(7), y), plot.y.label(tick), "e")
                free = y - line
        ticks = [tick for tick in plot.x.ticks if tick > 0 or plot.x.low == 0]
        widest = self.theme.measure(plot.x.label(plot.x.high), self.theme.small) + px(10)
        apart = (right - left) * plot.x.step / (plot.x.high - plot.x.low)
        for tick in ticks[:: math.ceil(widest / apart)]:
            self.write((self._at(plot, tick, 0)[0], bottom + px(5)), plot.x.label(tick), "n")
        self.write(((left + right) / 2, height - px(6)), caption.x_name, "s")
        beside = (self.margin - px(3), (top + bottom) / 2)
        if caption.y_name.isascii() or not wraps_anywhere():
            self.write(beside, caption.y_name, "n", angle=90)
        else:
            # Chinese is written downward, and not turned on its side.
            self.write(beside, "\n".join(caption.y_name), "w", justify="center")

    def _grid(self, sketch: Sketch, plot: Plot) -> None:
        palette, (left, _top, right, _bottom) = self.theme.palette, self._area
        for tick in (*plot.y.ticks, plot.y.low):
            y = round(self._at(plot, 0, tick)[1])
            colour = mix(palette.panel, palette.text, 0.3 if tick == plot.y.low else 0.09)
            sketch.box((left, y, right, y + self.theme.px(1)), colour)

    def _bars(self, sketch: Sketch, plot: Plot) -> None:
        palette, px = self.theme.palette, self.theme.px
        _left, top, _right, bottom = self._area
        for bar in plot.bars:
            (left, y), (right, _y) = (self._at(plot, x, bar.games) for x in (bar.low, bar.high))
            y = min(y, bottom - px(2))
            box = (round(left) + px(1), y, round(right), bottom)
            sketch.box(box, mix(palette.panel, palette.accent, 0.8), px(3), top_only=True)
            self.marks.append((((left + right) / 2, y), bar))
        if plot.median is not None:
            x = round(self._at(plot, plot.median, 0)[0])
            for y in range(top, bottom - px(3), px(7)):
                sketch.box((x, y, x + px(1), y + px(4)), palette.text)

    def _dots(self, sketch: Sketch, plot: Plot) -> None:
        palette, scale = self.theme.palette, self.theme.scale
        places = [(self._at(plot, dot.x, dot.y), dot) for dot in plot.dots]
        count = len(places)
        radius, opacity = (3.4, 0.55) if count < 60 else (2.6, 0.4) if count < 400 else (2, 0.26)
        for beyond, colour in ((False, palette.accent), (True, palette.warning)):
            centres = [place for place, dot in places if (dot.y > plot.y.high) == beyond]
            sketch.dots(centres, radius * scale, colour, 1 if beyond else opacity)
        sketch.line([self._at(plot, *point) for point in plot.stairs], 1.6 * scale, palette.good)
        sketch.line([self._at(plot, *point) for point in plot.curve], 2.2 * scale, palette.accent)
        for place, dot in places:
            if dot.best:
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
            return math.dist(place, (x, y)) - self.theme.px(3) * mark.best

        nearest = min(range(len(self.marks)), key=distance, default=None)
        return nearest if nearest is not None and distance(nearest) < self.theme.px(28) else None

    def _step(self, by: int) -> None:
        if last := len(self.marks):
            start = last - 1 if self._pointed is None else self._pointed
            self._point_at(min(max(start + by, 0), last - 1))

    def _choose(self) -> str:
        if self._pointed is not None and isinstance(mark := self.marks[self._pointed][1], Dot):
            self._activate(mark.game)
        return "break"

    def _point_at(self, index: int | None) -> None:
        if index == self._pointed:
            return
        self._pointed = index
        self.delete("callout")
        if index is not None and self._caption:
            place, mark = self.marks[index]
            self._callout(place, *self._caption.describe(mark))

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
