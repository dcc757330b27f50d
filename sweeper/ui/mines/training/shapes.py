"""The shapes in the Drills window: the table of a player's results, and the picture of each."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from sweeper.i18n import _
from sweeper.mines.coach import PositionGame, Shape
from sweeper.mines.drills import GOALS_MS, Course
from sweeper.text.metrics import seconds
from sweeper.text.training import choice_name, picture_of
from sweeper.ui.kit import Paragraph, Theme
from sweeper.ui.mines.coach.overlay import Overlay
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.services.current_skin import CurrentSkin

CHOICES: tuple[Shape | None, ...] = (*GOALS_MS, None)
"""These are the rows of the table. None stands for the mixed round."""

CARD_WIDTH = 320
"""This is in pixels at 100% scaling."""
CARD_TEXT_WIDTH = CARD_WIDTH - 6
"""A label is a little wider than its text."""


class ShapeTable(ttk.Treeview):
    def __init__(
        self, parent: tk.Misc, theme: Theme, height: int, chose: Callable[[Shape | None], object]
    ) -> None:
        """The rows share the `height`, so that all of them are in sight on a low screen too."""
        ttk.Style(parent).configure("Shapes.Treeview", rowheight=height // len(CHOICES))
        names = (_("Shape"), _("Accuracy"), _("Time"))
        super().__init__(parent, columns=(0, 1, 2), show="headings", selectmode="browse")
        self["style"] = "Shapes.Treeview"
        for column, name in enumerate(names):
            self.heading(column, text=name, anchor="w")
            self.column(column, width=theme.px(130 if column else 160))
        for row in range(len(CHOICES)):
            self.insert("", "end", str(row))
        self.tag_configure("next", font=theme.bold)

        def selected(_event: object) -> None:
            # Tk also reports the row that `show` selects, which the player did not choose.
            if (shape := CHOICES[int(self.focus())]) != self._chosen:
                chose(shape)

        self.bind("<<TreeviewSelect>>", selected)

    def show(self, course: Course, chosen: Shape | None, suggested: Shape | None) -> None:
        for row, shape in enumerate(CHOICES):
            name = choice_name(shape) + " ✓" * (shape in course.passed)
            forms = course.trend(shape) if shape else []
            accuracy = " → ".join(f"{form.right}/{form.tries}" for form in forms)
            time = " → ".join(seconds(form.time_ms, 1) for form in forms)
            if shape == suggested and not forms:
                accuracy = _("Your next shape") if course.passed else _("Start here")
            self.item(row, values=(name, accuracy, time), tags="next" if shape == suggested else "")
        self._chosen = chosen
        self.focus(CHOICES.index(chosen))
        self.selection_set(CHOICES.index(chosen))


class ShapeCard(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, theme: Theme, skin: CurrentSkin, shape: Shape | None, cell: int
    ) -> None:
        """Without a shape, the card describes the mixed round."""
        super().__init__(parent)
        px = theme.px
        self._heading = ttk.Label(self, style="Heading.TLabel")
        self._heading.grid(sticky="w", pady=(0, px(10)))
        game = PositionGame(picture_of(Shape.SINGLE)[0])
        self._board = BoardView(self, theme, skin, game)
        self._board.grid(sticky="w", pady=(0, px(12)))
        self._board.set_cell(px(cell))
        self._overlay = Overlay(self._board)
        self._sentences = [Paragraph(self, theme, CARD_TEXT_WIDTH) for _sentence in range(3)]
        for label in self._sentences:
            label.grid(sticky="w", pady=(0, px(7)))
        self.turn_to(shape)

    def turn_to(self, shape: Shape | None) -> None:
        self.shape = shape
        self._heading["text"] = choice_name(shape)
        board = self._board
        if shape:
            position, marks, sentences = picture_of(shape)
            board.follow(PositionGame(position))
            board.configure(width=position.cols * board.cell, height=position.rows * board.cell)
            board.grid()
            self._overlay.show(marks)
        else:
            board.grid_remove()
            sentences = [
                _("The shapes that you have tried come in any order, as they do in a game."),
                _("The ones that you are slowest at, or miss most, come most often."),
                _("After a miss or a hint, the picture of the shape appears here."),
            ]
        for label, sentence in zip(self._sentences, sentences, strict=True):
            label.show(sentence)
