"""What is drawn over a board's cells: the marks of a lesson, and the odds."""

import tkinter as tk
from collections import Counter
from itertools import chain

from sweeper.mines.rules import Cell
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.text.marker import Mark
from sweeper.ui.kit.tk_objects import PhotoImage
from sweeper.ui.mines.coach.badges import mark_png, odds_png
from sweeper.ui.mines.view.board import BoardView

_MARKS_TAG = "lesson"
_LEAST_SIGN = 14

Chances = list[list[float | None]]
Label = tuple[int, bool]
"""A whole percentage, and whether it goes in a corner because the cell has a flag."""

_ODDS_TAG = "odds"
# Cells far from any number all have the same odds. More labels than this would hide the others.
_MAX_ALIKE = 40
_MAX_CERTAIN = 1500
_LEAST_FOR_BOTH = 20


class MarksOverlay:
    """The marks of a lesson."""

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
        board.delete(_MARKS_TAG)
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
                board.create_image(board.box(cell)[:2], image=picture, anchor="nw", tags=_MARKS_TAG)

    def _picture(self, mark: Mark, aside: bool, overhang: bool) -> tk.PhotoImage:
        key = (mark, aside, overhang)
        if key not in self._pictures:
            least = self._board.theme.px(_LEAST_SIGN)
            png = mark_png(mark, self._size, least, aside, overhang)
            self._pictures[key] = PhotoImage(master=self._board, data=png, format="png")
        return self._pictures[key]


class OddsOverlay:
    """The chance of a mine, written on the covered cells that are in view."""

    def __init__(self, board: BoardView) -> None:
        self.labels: dict[Cell, Label] = {}
        self._board = board
        self._chances: Chances = []
        self._unlabelled: float | None = None
        self._items: dict[Cell, int] = {}
        self._pictures: dict[Label, tk.PhotoImage] = {}
        self._size = 0
        self._hidden = False
        board.overlays.append(self.draw)
        # Left to the collector, a picture might be freed by a worker, which may not call Tk.
        board.bind("<Destroy>", lambda _event: self._pictures.clear(), add=True)

    def show(self, chances: Chances, unlabelled: float | None = None) -> None:
        if chances or self._chances:
            self._chances, self._unlabelled = chances, unlabelled
            self.draw()

    def set_hidden(self, hidden: bool) -> None:
        """Hide the odds while a lesson has marks on the board."""
        if hidden != self._hidden:
            self._hidden = hidden
            self.draw()

    def draw(self) -> None:
        """Touch only the labels that differ from those on the canvas."""
        board = self._board
        if self._size != board.cell:
            self._size = board.cell
            board.delete(_ODDS_TAG)
            self.labels, self._items, self._pictures = {}, {}, {}
        shown = self._chances and board.cell and not (board.hidden or self._hidden)
        wanted = self._in_view() if shown else {}
        stale = [cell for cell, label in self.labels.items() if wanted.get(cell) != label]
        if stale:
            board.delete(*(self._items.pop(cell) for cell in stale))
        for cell, label in wanted.items():
            if cell not in self._items:
                self._items[cell] = self._place(cell, label)
        self.labels = wanted
        board.tag_raise("cursor")

    def _in_view(self) -> dict[Cell, Label]:
        game = self._board.game
        rows, cols = self._board.in_view()
        found = {}
        # On a small cell a label would hide the flag altogether.
        beside_flags = self._size >= _LEAST_FOR_BOTH
        for row in rows:
            tiles = game.picture_row(row, cols.start, cols.stop)
            chances = self._chances[row][cols.start : cols.stop]
            for col, tile, chance in zip(cols, tiles, chances, strict=True):
                if (
                    chance is not None
                    and chance != self._unlabelled
                    and tile >= COVERED
                    and (tile != FLAG or (beside_flags and chance < 1))
                ):
                    found[row, col] = (_percent(chance), tile == FLAG)
        return found

    def _place(self, cell: Cell, label: Label) -> int:
        board, (percent, aside) = self._board, label
        if label not in self._pictures:
            size = max(round(self._size * (0.56 if aside else 0.76)), min(self._size - 1, 15))
            png = odds_png(percent, size)
            self._pictures[label] = PhotoImage(master=board, data=png, format="png")
        picture = self._pictures[label]
        left, top, right, bottom = board.box(cell)
        if aside:
            return board.create_image(right, bottom, image=picture, anchor="se", tags=_ODDS_TAG)
        return board.create_image(
            (left + right) // 2, (top + bottom) // 2, image=picture, tags=_ODDS_TAG
        )


def common_chance(chances: Chances) -> float | None:
    """A chance that too many cells share for each to get a label, if there is one."""
    for chance, count in Counter(chain.from_iterable(chances)).most_common(2):
        if chance is not None and count > (_MAX_CERTAIN if chance in (0, 1) else _MAX_ALIKE):
            return chance
    return None


def _percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
