"""A lesson's marks, drawn over a board."""

import tkinter as tk

from sweeper.mines.difficulty import Cell
from sweeper.mines.tiles import COVERED
from sweeper.text.lesson import Mark
from sweeper.ui.mines.coach.badges import mark_png
from sweeper.ui.mines.view.board import BoardView

TAG = "lesson"
_LEAST_LETTER = 14


class Marks:
    def __init__(self, board: BoardView) -> None:
        self.shown: dict[Cell, Mark] = {}
        self._board = board
        self._pictures: dict[tuple[Mark, bool, tuple[bool, bool]], tk.PhotoImage] = {}
        self._size = 0
        board.overlays.append(self.draw)
        # Left to the collector, a picture might be freed by a worker, which may not call Tk.
        board.bind("<Destroy>", lambda _event: self._pictures.clear(), add=True)

    def show(self, marks: dict[Cell, Mark]) -> None:
        if marks or self.shown:
            self.shown = marks
            self.draw()
            if not marks:
                self._pictures.clear()

    def draw(self) -> None:
        board = self._board
        board.delete(TAG)
        if self._size != board.cell:
            self._size = board.cell
            self._pictures.clear()
        if board.hidden or not board.cell:
            return
        rows, cols = board.in_view()
        # Letters hang over their neighbours, and so go on top.
        for cell, mark in sorted(self.shown.items(), key=lambda item: bool(item[1].letter)):
            if cell[0] in rows and cell[1] in cols:
                aside = board.game.picture_row(cell[0], cell[1], cell[1] + 1)[0] != COVERED
                left, top, right, bottom = board.box(cell)
                middle = ((left + right) // 2, (top + bottom) // 2)
                edges = (cell[1] == 0, cell[0] == 0)
                board.create_image(middle, image=self._picture(mark, aside, edges), tags=TAG)

    def _picture(self, mark: Mark, aside: bool, edges: tuple[bool, bool]) -> tk.PhotoImage:
        key = (mark, aside, edges)
        if key not in self._pictures:
            least = self._board.theme.px(_LEAST_LETTER)
            png = mark_png(mark, self._size, least, aside, edges)
            self._pictures[key] = tk.PhotoImage(master=self._board, data=png, format="png")
        return self._pictures[key]
