"""The shapes in the Drills window: the table of a player's results, and the picture of each."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk

from sweeper.i18n import _
from sweeper.mines.coach import PositionGame, Shape
from sweeper.mines.drills import ENOUGH_RIGHT, GOALS_MS, ROUND, Course
from sweeper.skins.palette import mix
from sweeper.text.metrics import seconds
from sweeper.text.training import choice_name, picture_of, score
from sweeper.ui.kit import Paragraph, Theme, Timer, Tooltip, rounded_box
from sweeper.ui.mines.coach.overlays import MarksOverlay
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.services.current_skin import CurrentSkin

CHOICES: tuple[Shape | None, ...] = (*GOALS_MS, None)
"""These are the rows of the table. None stands for the mixed round."""

_BARS = 8
# These are in pixels at 100% scaling.
_HEAD = 30
_PADDING = 10
_FIGURE = 60
_COLUMN = 132
CARD_WIDTH = 320
CARD_TEXT_WIDTH = CARD_WIDTH - 6
"""A label is a little wider than its text."""


class ShapeTable(tk.Canvas):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        chose: Callable[[Shape | None], object],
        start: Callable[[], object],
    ) -> None:
        super().__init__(parent, highlightthickness=0, borderwidth=0, takefocus=True)
        self.configure(background=theme.palette.window, width=1, height=1)
        self._theme = theme
        self._chose = chose
        self._course = Course()
        self._chosen: Shape | None = None
        self._suggested: Shape | None = None
        self._redraw = Timer(self, self._draw)
        for sequence in ("<Configure>", "<FocusIn>", "<FocusOut>"):
            self.bind(sequence, lambda _event: self._redraw.when_idle())
        rows = len(CHOICES)
        for key, step in (("Up", -1), ("Down", 1), ("Home", -rows), ("End", rows)):
            self.bind(f"<{key}>", partial(self._step, step))
        self.bind("<space>", lambda _event: start())
        self.bind("<Button-1>", self._clicked)
        self.bind("<Double-ButtonRelease-1>", lambda e: self._row_at(e.y) is None or start())
        Tooltip(theme, self, self._meaning_at)

    def show(self, course: Course, chosen: Shape | None, suggested: Shape | None) -> None:
        self._course, self._chosen, self._suggested = course, chosen, suggested
        self._redraw.when_idle()

    def middle_of(self, row: int) -> float:
        return self._theme.px(_HEAD) + (row + 0.5) * self._pitch

    @property
    def _pitch(self) -> float:
        return (self.winfo_height() - self._theme.px(_HEAD + 6)) / len(CHOICES)

    @property
    def _column(self) -> int:
        """A figure and its bars share this width."""
        return max(self._theme.px(_COLUMN), self.winfo_width() // 4)

    def _row_at(self, y: int) -> int | None:
        row = int((y - self._theme.px(_HEAD)) // self._pitch)
        return row if 0 <= row < len(CHOICES) else None

    def _step(self, step: int, _event: object) -> None:
        row = CHOICES.index(self._chosen) + step
        self._chose(CHOICES[min(max(row, 0), len(CHOICES) - 1)])

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        self.focus_set()
        if (row := self._row_at(event.y)) is not None:
            self._chose(CHOICES[row])

    def _meaning_at(self, _x: int, y: int) -> str:
        row = self._row_at(y)
        shape = None if row is None else CHOICES[row]
        if shape is None or len(trend := self._course.trend(shape, _BARS)) < 2:
            return ""
        latest = score(self._course.latest(shape))
        return _("At first: {first}.\nNow: {latest}.", first=score(trend[0]), latest=latest)

    # Drawing

    def _draw(self) -> None:
        theme, palette, px = self._theme, self._theme.palette, self._theme.px
        width, height = self.winfo_width(), self.winfo_height()
        self.delete("all")
        box = (0, 0, width - 1, height - 1)
        rounded_box(self, box, px(12), fill=palette.panel, outline=palette.border)
        columns = (width - 2 * self._column, width - self._column)
        headings = (_("Shape"), _("Accuracy"), _("Time"))
        for x, heading in zip((px(3 * _PADDING), *columns), headings, strict=True):
            self._write(x, px(_HEAD / 2 + 2), heading, palette.muted, theme.small)
        for row, shape in enumerate(CHOICES):
            y = self.middle_of(row)
            if shape == self._chosen:
                focused = str(self.tk.call("focus")) == str(self)
                box = (px(4), int(y - self._pitch / 2), width - px(5), int(y + self._pitch / 2))
                fill = mix(palette.panel, palette.accent, 0.12)
                rounded_box(self, box, px(9), fill=fill, outline=palette.accent if focused else "")
            self._draw_row(shape, y, *columns)

    def _draw_row(self, shape: Shape | None, y: float, accuracy_x: int, time_x: int) -> None:
        theme, palette, px = self._theme, self._theme.palette, self._theme.px
        course = self._course
        is_next = shape == self._suggested
        tried = bool(course.tries[shape] if shape else course.tried)
        ink = palette.text if tried or is_next else palette.muted
        self._write(px(3 * _PADDING), y, choice_name(shape), ink, theme.bold if is_next else "")
        if shape in course.passed:
            self._write(px(_PADDING + 1), y, "✓", palette.good, theme.bold)
        elif is_next:
            self._write(px(_PADDING + 3), y, "›", palette.accent, theme.bold)
        if shape is None:
            return
        if not tried:
            if is_next:
                words = _("Your next shape") if course.passed else _("Start here")
                self._write(accuracy_x, y, words, palette.accent)
            return
        latest, trend = course.latest(shape), course.trend(shape, _BARS)
        self._write(accuracy_x, y, f"{latest.right}/{latest.tries}", palette.text)
        self._write(time_x, y, seconds(latest.time_ms, 1), palette.text)
        shares = [form.right / form.tries for form in trend]
        self._draw_bars(accuracy_x, y, shares, [each >= ENOUGH_RIGHT / ROUND for each in shares])
        times, goal = [form.time_ms or 0 for form in trend], GOALS_MS[shape]
        longest = max([goal, *times])
        heights = [time / longest for time in times]
        self._draw_bars(time_x, y, heights, [0 < time <= goal for time in times])

    def _draw_bars(self, x: int, y: float, heights: Sequence[float], good: Sequence[bool]) -> None:
        """The heights run from 0 to 1."""
        palette, px = self._theme.palette, self._theme.px
        tallest = 0.6 * self._pitch
        left, bottom = x + px(_FIGURE), round(y + tallest / 2)
        step = (self._column - px(_FIGURE + 16)) // _BARS
        if heights:
            right = left + _BARS * step - px(2)
            self.create_line(left, bottom, right, bottom, fill=palette.border, width=px(1))
        for height, is_good in zip(heights, good, strict=True):
            top = bottom - max(round(height * tallest), px(2))
            fill = palette.good if is_good else mix(palette.panel, palette.muted, 0.6)
            self.create_rectangle(left, top, left + step - px(2), bottom, fill=fill, width=0)
            left += step

    def _write(self, x: int, y: float, text: str, ink: str, font: str = "") -> None:
        self.create_text(x, y, text=text, anchor="w", fill=ink, font=font or self._theme.body)


class ShapeCard(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, theme: Theme, skin: CurrentSkin, shape: Shape | None, cell: int
    ) -> None:
        """Without a shape, the card describes the mixed round."""
        super().__init__(parent)
        px = theme.px
        self._heading = ttk.Label(self, style="Heading.TLabel")
        self._heading.grid(sticky="w", pady=(0, px(10)))
        game = PositionGame(picture_of(Shape.SINGLE).position)
        self._board = BoardView(self, theme, skin, game)
        self._board.grid(sticky="w", pady=(0, px(12)))
        self._board.set_cell(px(cell))
        self._marks = MarksOverlay(self._board)
        self._sentences = [Paragraph(self, theme, CARD_TEXT_WIDTH) for _sentence in range(3)]
        for label in self._sentences:
            label.grid(sticky="w", pady=(0, px(7)))
        self.turn_to(shape)

    def turn_to(self, shape: Shape | None) -> None:
        self._heading["text"] = choice_name(shape)
        board = self._board
        if shape:
            position, marks, sentences = picture_of(shape)
            board.follow(PositionGame(position))
            board.configure(width=position.cols * board.cell, height=position.rows * board.cell)
            board.grid()
            self._marks.show(marks)
        else:
            board.grid_remove()
            sentences = [
                _("The shapes that you have tried come in any order, as they do in a game."),
                _("The ones that you are slowest at, or miss most, come most often."),
                _("After a miss or a hint, the picture of the shape appears here."),
            ]
        for label, sentence in zip(self._sentences, sentences, strict=True):
            label.show(sentence)
