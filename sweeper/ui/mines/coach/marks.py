"""A lesson's marks, drawn over a board."""

import tkinter as tk

from sweeper.mines.rules import Cell
from sweeper.mines.tiles import COVERED
from sweeper.text.marker import Mark
from sweeper.ui.kit.tk_objects import PhotoImage
from sweeper.ui.mines.coach.badges import mark_png
from sweeper.ui.mines.view.board import BoardView

TAG = "lesson"
_LEAST_SIGN = 14


class Marks:
    def __init__(self, board: BoardView) -> None:
        self.shown: dict[Cell, Mark] = {}
        self._board = board
        self._pictures: dict[tuple[Mark, bool, bool], tk.PhotoImage] = {}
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
        last_row = board.game.difficulty.rows - 1
        # A subtraction hangs over the cell below, so the lower rows are drawn first.
        for cell, mark in sorted(self.shown.items(), reverse=True):
            if cell[0] in rows and cell[1] in cols:
                aside = board.game.picture_row(cell[0], cell[1], cell[1] + 1)[0] != COVERED
                picture = self._picture(mark, aside, bool(mark.reduced) and cell[0] < last_row)
                board.create_image(board.box(cell)[:2], image=picture, anchor="nw", tags=TAG)

    def _picture(self, mark: Mark, aside: bool, overhang: bool) -> tk.PhotoImage:
        key = (mark, aside, overhang)
        if key not in self._pictures:
            least = self._board.theme.px(_LEAST_SIGN)
            png = mark_png(mark, self._size, least, aside, overhang)
            self._pictures[key] = PhotoImage(master=self._board, data=png, format="png")
        return self._pictures[key]
