"""A lesson's marks, drawn over a board."""

import tkinter as tk

from sweeper.mines.difficulty import Cell
from sweeper.mines.tiles import COVERED
from sweeper.text.marker import Mark
from sweeper.ui.mines.coach.badges import mark_png
from sweeper.ui.mines.view.board import BoardView

TAG = "lesson"
_LEAST_SIGN = 14


class Marks:
    def __init__(self, board: BoardView) -> None:
        self.shown: dict[Cell, Mark] = {}
        self._board = board
        self._pictures: dict[tuple[Mark, bool], tk.PhotoImage] = {}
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
        for cell, mark in self.shown.items():
            if cell[0] in rows and cell[1] in cols:
                aside = board.game.picture_row(cell[0], cell[1], cell[1] + 1)[0] != COVERED
                picture = self._picture(mark, aside)
                board.create_image(board.box(cell)[:2], image=picture, anchor="nw", tags=TAG)

    def _picture(self, mark: Mark, aside: bool) -> tk.PhotoImage:
        key = (mark, aside)
        if key not in self._pictures:
            least = self._board.theme.px(_LEAST_SIGN)
            png = mark_png(mark, self._size, least, aside)
            self._pictures[key] = tk.PhotoImage(master=self._board, data=png, format="png")
        return self._pictures[key]
