"""The picture of a shape in the current skin, with the sentences that go with it."""

import tkinter as tk
from tkinter import ttk

from sweeper.i18n import _
from sweeper.mines.coach import PositionGame, Shape
from sweeper.text.shapes import picture_of
from sweeper.text.training import choice_name
from sweeper.ui.kit.paragraph import Paragraph
from sweeper.ui.kit.theme import Theme
from sweeper.ui.mines.coach.marks import Marks
from sweeper.ui.mines.view.board import BoardView
from sweeper.ui.services.current_skin import CurrentSkin

# At 100% scaling.
WIDTH = 320
TEXT_WIDTH = WIDTH - 6
"""A label is a little wider than its text."""


class ShapeCard(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, theme: Theme, skin: CurrentSkin, shape: Shape | None, cell: int
    ) -> None:
        """Without a shape it describes the mixed round."""
        super().__init__(parent)
        px = theme.px
        self._heading = ttk.Label(self, style="Heading.TLabel")
        self._heading.grid(sticky="w", pady=(0, px(10)))
        game = PositionGame(picture_of(Shape.SINGLE).position)
        self._board = BoardView(self, theme, skin, game)
        self._board.grid(sticky="w", pady=(0, px(12)))
        self._board.set_cell(px(cell))
        self._marks = Marks(self._board)
        self._sentences = [Paragraph(self, theme, TEXT_WIDTH) for _sentence in range(3)]
        for label in self._sentences:
            label.grid(sticky="w", pady=(0, px(7)))
        self._show(shape)

    def turn_to(self, shape: Shape | None) -> None:
        if shape != self.shape:
            self._show(shape)

    def _show(self, shape: Shape | None) -> None:
        self.shape: Shape | None = shape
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
