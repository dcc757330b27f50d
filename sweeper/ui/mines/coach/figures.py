"""The figures of one game: its pace, where its time went, and the window with all its metrics."""

import tkinter as tk
from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil
from tkinter import ttk
from typing import NamedTuple

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines import Minesweeper
from sweeper.mines.coach import Activity
from sweeper.mines.metrics import Metrics
from sweeper.skins.palette import mix
from sweeper.text.metrics import METRICS, difficulty_name, metric_text, seconds
from sweeper.text.result import practice_note
from sweeper.text.verdicts import meaning_of, name_of
from sweeper.ui.kit import Dialog, Theme, Tooltip
from sweeper.ui.play.playback import outline

# These sizes are in pixels at 100% scaling.
SIDE_WIDTH = 396
PACE_HEIGHT = 48
# The seek bar keeps this margin at each end, so the chart above it must too.
_MARGIN = 8


class Run(NamedTuple):
    solved_at: Sequence[int]
    """The game's clock showed these times as each unit of its 3BV was solved."""
    time_ms: int


class PaceChart(tk.Canvas):
    """This draws the 3BV solved over time, on the scale of the seek bar under it."""

    def __init__(self, parent: tk.Misc, theme: Theme, duration: int) -> None:
        super().__init__(parent, width=1, height=theme.px(PACE_HEIGHT), highlightthickness=0)
        self.configure(background=theme.palette.window)
        self._theme, self._duration = theme, duration or 1
        self._game: Run | None = None
        self._best: Run | None = None
        self._position = 0
        self.bind("<Configure>", lambda _event: self._draw())

    def show(self, game: Run | None, best: Run | None) -> None:
        self._game, self._best = game, best
        self._draw()

    def move_cursor(self, position: int) -> None:
        self._position = position
        x = self._x(position)
        self.coords("cursor", x, self._theme.line_height(self._theme.small), x, self.winfo_height())

    def _x(self, position: int) -> float:
        margin = self._theme.px(_MARGIN)
        return margin + (self.winfo_width() - 2 * margin) * position / self._duration

    def _draw(self) -> None:
        self.delete("all")
        game, best, theme = self._game, self._best, self._theme
        if not (game and game.solved_at and game.time_ms):
            return
        palette, px = theme.palette, theme.px
        # The best game is cut off where this one ends, as the seek bar is.
        rival = [time for time in best.solved_at if time <= game.time_ms] if best else []
        most = max(len(game.solved_at), len(rival))
        own = self._line(game.solved_at, game.time_ms, most)
        fill = mix(palette.window, palette.accent, 0.16)
        self.create_polygon([*own, own[-2], own[1]], fill=fill, outline="")
        self.create_line(own, fill=palette.accent, width=px(2))
        write = partial(self.create_text, font=theme.small)
        write(px(_MARGIN), 0, text=_("3BV solved"), anchor="nw", fill=palette.accent)
        if best:
            line = self._line(rival, min(best.time_ms, game.time_ms), most)
            self.create_line(line, fill=palette.warning, width=px(1))
            words = _("Your best: {time}", time=seconds(best.time_ms))
            write(self._x(self._duration), 0, text=words, anchor="ne", fill=palette.warning)
        self.create_line(0, 0, 0, 0, fill=palette.muted, width=px(1), tags="cursor")
        self.move_cursor(self._position)

    def _line(self, solved_at: Sequence[int], end: int, most: int) -> list[float]:
        """The line rises in steps, with at most one for each pixel."""
        assert self._game
        start = self._duration - self._game.time_ms
        bottom = self.winfo_height() - self._theme.px(1)
        rise = (bottom - self._theme.line_height(self._theme.small) - self._theme.px(2)) / most
        steps = {round(self._x(start + time)): count for count, time in enumerate(solved_at, 1)}
        points: list[float] = [self._x(start), bottom]
        for x, count in steps.items():
            points += [x, points[-1], x, bottom - count * rise]
        return [*points, self._x(start + end), points[-1]]


class Entry(NamedTuple):
    shape: str
    colour: str
    text: str
    meaning: str = ""


class Legend(tk.Canvas):
    """A legend names the marks of a chart, two to a line."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, width=1, height=1, highlightthickness=0)
        self.configure(background=theme.palette.window)
        self._theme, self._line = theme, theme.line_height(theme.small) + theme.px(1)
        self._meanings: dict[int, str] = {}
        Tooltip(theme, self, self._meaning_at)

    def show(self, entries: Sequence[Entry]) -> None:
        theme, px = self._theme, self._theme.px
        self.delete("all")
        self["height"] = max(self._line * ceil(len(entries) / 2), 1)
        self._meanings = {place: entry.meaning for place, entry in enumerate(entries)}
        write = partial(self.create_text, anchor="w", font=theme.small, fill=theme.palette.text)
        for place, (shape, colour, text, _meaning) in enumerate(entries):
            x, y = px(7) + place % 2 * px(SIDE_WIDTH / 2), (place // 2 + 0.5) * self._line
            self.create_polygon(outline(shape, (x, y), px(6)), fill=colour, outline="")
            write(x + px(11), y, text=text)

    def _meaning_at(self, x: int, y: int) -> str:
        return self._meanings.get(y // self._line * 2 + (x >= self._theme.px(SIDE_WIDTH / 2)), "")


def time_split(parent: tk.Misc, theme: Theme, spent: Mapping[Activity, int]) -> None:
    """Show the whole time of a game as one bar, over the names of its parts."""
    palette, total = theme.palette, sum(spent.values())
    colours = {
        Activity.MOVING: palette.accent,
        Activity.CLICKING: mix(palette.window, palette.accent, 0.45),
        Activity.LOOKING: palette.good,
        Activity.WASTED: palette.bad,
        Activity.GUESSING: palette.warning,
    }
    ttk.Label(parent, text=_("Where the time went"), style="Small.TLabel").pack(fill="x")
    bar, legend = ttk.Frame(parent, height=theme.px(9)), Legend(parent, theme)
    bar.pack(fill="x", pady=(0, theme.px(4)))
    legend.pack(fill="x")
    entries, before = [], 0
    for activity, ms in spent.items():
        part = tk.Frame(bar, background=colours[activity])
        part.place(relx=before / total, relwidth=1, relheight=1)
        # The running total is rounded down and not each part, so that they add up to the time.
        tenths = (before + ms) // 100 - before // 100
        text = f"{name_of(activity)} {seconds(100 * tenths, 1)}"
        entries.append(Entry("square", colours[activity], text, meaning_of(activity)))
        before += ms
    legend.show(entries)


class Details(Dialog):
    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        game: Minesweeper,
        metrics: Metrics,
        compared: str = "",
    ) -> None:
        super().__init__(theme, parent)
        self._game, self._metrics, self._compared = game, metrics, compared

    def build(self, body: ttk.Frame) -> None:
        game, metrics, px = self._game, self._metrics, self.theme.px
        self.title(_("Details"))
        level = difficulty_name(game.difficulty)
        ttk.Label(body, text=level, style="Heading.TLabel").pack(fill="x")
        notes = (self._compared, practice_note(game.help))
        if note := "\n".join(filter(None, notes)):
            ttk.Label(body, text=note, style="Muted.TLabel").pack(anchor="w", pady=(px(2), 0))
        card = ttk.Frame(body, style="Card.TFrame", padding=(px(14), px(10)))
        card.pack(fill="x", pady=px(12))
        for row, (key, (title, tip)) in enumerate(METRICS.items()):
            if key == "estimated_ms" and game.state == State.WON:
                continue
            value = metric_text(key, metrics)
            if key == "clicks":
                value += f" ({metrics.left}+{metrics.right}+{metrics.double})"
            name = ttk.Label(card, text=_(title), style="Panel.TLabel")
            name.grid(row=row, sticky="w", pady=px(3))
            figure = ttk.Label(card, text=value, style="Panel.Bold.TLabel")
            figure.grid(row=row, column=1, sticky="e", padx=px(16))
            meaning = ttk.Label(card, text=_(tip), style="Panel.Small.TLabel")
            meaning.grid(row=row, column=2, sticky="w")
        self.buttons(body, (_("Close"), self.close)).pack(fill="x")
