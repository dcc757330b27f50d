"""What the replay windows of both games share: play, pause, speed, step and a seek bar."""

import time
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import NamedTuple, Self

from sweeper.i18n import _
from sweeper.platforms.windowing import Key
from sweeper.skins.palette import mix
from sweeper.ui.kit import Dialog, Theme, Timer, Tooltip
from sweeper.ui.play.zoom import Zoomable, zoom_by_key

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
HEIGHT = 84
_FRAME_MS = 16

# Each outline lies in a square from -1 to 1. Marks differ in shape too, for colour-blind players.
_SHAPES = {
    "triangle": (0, -1, 1, 0.8, -1, 0.8),
    "diamond": (0, -1.1, 1.1, 0, 0, 1.1, -1.1, 0),
    "square": (-0.8, -0.8, 0.8, -0.8, 0.8, 0.8, -0.8, 0.8),
    "bar": (-1, -0.3, 1, -0.3, 1, 0.3, -1, 0.3),
    "slash": (0.2, -1, 0.9, -1, -0.2, 1, -0.9, 1),
    "arrow": (-0.8, -1, 1, 0, -0.8, 1),
    "wedge": (-1, -0.8, 1, -0.8, 0, 1),
}


def outline(shape: str, middle: tuple[float, float], radius: int) -> list[float]:
    return [middle[i % 2] + radius * value for i, value in enumerate(_SHAPES[shape])]


class SeekMark(NamedTuple):
    """A moment on the seek bar."""

    time: int
    shape: str
    tone: str
    """The mark's colour has this name in the palette."""
    text: str
    action: Callable[[], object]


class ReplayWindow(Dialog):
    """A subclass's `build` makes the `view`, and places what `make_bar` returns."""

    stretches = True
    padding = 0
    view: Zoomable

    def __init__(self, theme: Theme, duration: int) -> None:
        super().__init__(theme)
        self.duration = duration
        self.position = 0.0
        self.speed = 1.0
        self.marks: Sequence[SeekMark] = ()
        self._next_frame = Timer(self, self._advance)
        self._ticked_at = 0.0
        self._redraw_bar = Timer(self, self._draw_bar).when_idle
        self._on_mark = False
        self.bind("<KeyPress>", self._key_pressed)

    def show_time(self, ms: int) -> None:
        raise NotImplementedError

    def step(self, direction: int) -> None:
        """Go one move back (-1) or on (1), and then call `pause` with the time of that move."""
        raise NotImplementedError

    def other_key(self, key: Key) -> None:
        """Handle a key that neither zooms nor controls the playback."""

    @property
    def playing(self) -> bool:
        return self._next_frame.pending

    def play(self) -> Self:
        if self.position >= self.duration:
            self.seek(0)
        self._ticked_at = time.perf_counter()
        self._next_frame.start(_FRAME_MS)
        return self

    def pause(self, ms: int | None = None) -> None:
        """`ms` is a time that the picture shows already, as after a step."""
        self.position = self.position if ms is None else ms
        self._next_frame.cancel()
        self._redraw_bar()

    def accept(self) -> None:
        (self.pause if self.playing else self.play)()

    def seek(self, ms: float) -> None:
        self.position = min(max(ms, 0), self.duration)
        self.show_time(int(self.position))
        self._redraw_bar()

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
        self._redraw_bar()

    def set_marks(self, marks: Sequence[SeekMark]) -> None:
        self.marks = marks
        self._redraw_bar()

    def _advance(self) -> None:
        before, self._ticked_at = self._ticked_at, time.perf_counter()
        ms = self.position + (self._ticked_at - before) * 1000 * self.speed
        if ms < self.duration:
            self._next_frame.start(_FRAME_MS)
        self.seek(ms)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key = self.theme.key_of(event)
        actions: dict[str, Callable[[], object]] = {
            "p": self.accept,
            "Left": partial(self.step, -1),
            "Right": partial(self.step, 1),
            "Up": partial(self.change_speed, 1),
            "Down": partial(self.change_speed, -1),
            "Home": partial(self.seek, 0),
            "End": partial(self.seek, self.duration),
            "Prior": partial(self.seek, self.position - 5000),
            "Next": partial(self.seek, self.position + 5000),
        }
        # Space is left to a button that has the focus.
        if event.widget is self.track:
            actions["space"] = self.accept
        if not zoom_by_key(self.view, key.shortcut):
            actions.get(key.shortcut, partial(self.other_key, key))()

    # The seek bar and its buttons

    def make_bar(self, parent: tk.Misc) -> ttk.Frame:
        px, bar = self.theme.px, ttk.Frame(parent)
        track = tk.Canvas(bar, width=1, height=px(34), highlightthickness=0, takefocus=True)
        self.first_focus = self.track = track
        track.pack(fill="x")
        row = ttk.Frame(bar)
        row.pack(fill="x", pady=(px(4), 0))
        self._button(row, "‹", _("A move back (Left)"), partial(self.step, -1))
        self._play_button = self._button(row, "", _("Play or pause (Space)"), self.accept)
        self._play_button.configure(style="Accent.TButton", width=-5)
        self._button(row, "›", _("A move on (Right)"), partial(self.step, 1))
        self._time_label = ttk.Label(row, style="Small.TLabel", width=1)
        self._time_label.pack(side="left", fill="x", expand=True, padx=px(4))
        self._button(row, "−", _("Slower (Down)"), partial(self.change_speed, -1))
        self._speed_label = ttk.Label(row, width=5, anchor="center")
        self._speed_label.pack(side="left")
        self._button(row, "+", _("Faster (Up)"), partial(self.change_speed, 1))
        self._drawn_marks: object = None
        for sequence in ("<Configure>", "<FocusIn>", "<FocusOut>"):
            track.bind(sequence, lambda _event: self._redraw_bar())
        track.bind("<ButtonPress-1>", self._pressed)
        track.bind("<B1-Motion>", self._dragged)
        Tooltip(self.theme, track, lambda x, y: mark.text if (mark := self._mark_at(x, y)) else "")
        return bar

    def _button(
        self, row: ttk.Frame, text: str, tip: str, action: Callable[[], object]
    ) -> ttk.Button:
        button = ttk.Button(row, text=text, command=action, width=-1)
        button.pack(side="left", padx=self.theme.px(1))
        Tooltip(self.theme, button, tip)
        return button

    def _x(self, ms: float) -> float:
        margin = self.theme.px(8)
        length = self.track.winfo_width() - 2 * margin
        return margin + length * ms / (self.duration or 1)

    def _mark_at(self, x: int, y: int) -> SeekMark | None:
        px = self.theme.px
        mark = min(self.marks, key=lambda m: abs(self._x(m.time) - x), default=None)
        return mark if mark and y < px(17) and abs(self._x(mark.time) - x) <= px(7) else None

    def _pressed(self, event: "tk.Event[tk.Canvas]") -> None:
        self.track.focus_set()
        mark = self._mark_at(event.x, event.y)
        self._on_mark = mark is not None
        if mark:
            mark.action()
        self._dragged(event)

    def _dragged(self, event: "tk.Event[tk.Canvas]") -> None:
        start, end = self._x(0), self._x(self.duration or 1)
        if not self._on_mark and end > start:
            self.seek((event.x - start) / (end - start) * self.duration)

    def _draw_bar(self) -> None:
        track, palette, px = self.track, self.theme.palette, self.theme.px
        # Tenths are rounded down, as on the clock and in the headline of a loss.
        times = f"{self.position // 100 / 10} / {self.duration // 100 / 10}"
        for widget, text in (
            (self._play_button, _("Pause") if self.playing else _("Play")),
            (self._time_label, _("{time} s", time=times)),
            (self._speed_label, f"{self.speed:g}×"),
        ):
            if str(widget["text"]) != text:
                widget["text"] = text
        if (self.marks, track.winfo_width()) != self._drawn_marks:
            self._drawn_marks = (self.marks, track.winfo_width())
            self._draw_marks()
        track.delete("bar")
        y, here = px(24), self._x(self.position)
        rail = mix(palette.window, palette.text, 0.2)
        for end, colour in ((self._x(self.duration or 1), rail), (here, palette.accent)):
            track.create_line(px(8), y, end, y, fill=colour, width=px(4), tags="bar")
        ring = palette.text if str(self.tk.call("focus")) == str(track) else palette.accent
        knob = (here - px(3), y - px(7), here + px(3), y + px(7))
        track.create_rectangle(knob, fill=palette.accent, outline=ring, width=px(2), tags="bar")

    def _draw_marks(self) -> None:
        palette, px = self.theme.palette, self.theme.px
        self.track.configure(background=palette.window)
        self.track.delete("mark")
        for mark in self.marks:
            points = outline(mark.shape, (self._x(mark.time), px(8)), px(6))
            fill = getattr(palette, mark.tone)
            self.track.create_polygon(points, fill=fill, outline=palette.window, tags="mark")
