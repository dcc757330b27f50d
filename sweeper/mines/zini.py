"""Greedy ZiNi: an estimate of the clicks that a player who flags needs for a layout."""

from sweeper.mines.board import OPENABLE, Board
from sweeper.mines.figures import lone_numbers
from sweeper.mines.grid import ones, where
from sweeper.mines.layout import Layout
from sweeper.mines.tiles import COVERED, FLAG, MINE

MOST_CELLS = 10_000
"""The work grows with the square of the board, so a larger board gets no ZiNi."""

_NO_CELL = -99


def zini(layout: Layout) -> int | None:
    return _GreedyPlayer(layout).clear() if len(layout.is_mine) <= MOST_CELLS else None


class _GreedyPlayer:
    """Always chords where that gains most, and keeps each cell's gain up to date as it goes."""

    def __init__(self, layout: Layout) -> None:
        self.grid = grid = layout.grid
        self.numbers = layout.numbers
        self.board = Board(grid.rows, grid.cols)
        self.board.lay(layout)
        # Ties go to the first cell, column by column.
        self.scan = [grid.index((row, col)) for col in range(grid.cols) for row in range(grid.rows)]
        self.place = {index: place for place, index in enumerate(self.scan)}
        self.gains = [
            _NO_CELL if self.numbers[i] == MINE else -2 - self.numbers[i] for i in self.scan
        ]
        # For each cell of an unsolved unit of 3BV, the cells that have the unit in their 3×3.
        self.units: dict[int, set[int]] = {}
        blanks = where(self.numbers, 0)
        units = [[index] for index in ones(lone_numbers(grid, self.numbers))]
        for index in ones(blanks):
            units.append([i for span in grid.take_region(blanks, index) for i in range(*span)])
        for unit in units:
            near = {index + step for index in unit for step in (0, *grid.around)}
            self.units.update(dict.fromkeys(unit, near))
            self._credit(near, 1)

    def clear(self) -> int:
        tiles = self.board.tiles
        unsolved = (i for i in self.scan if i in self.units and tiles[i] == COVERED)
        clicks = 0
        while self.units:
            gain = max(self.gains)
            if gain >= 0:
                clicks += self._chord(self.scan[self.gains.index(gain)])
            else:
                clicks += self._open([next(unsolved)])
        return clicks

    def _chord(self, index: int) -> int:
        clicks = self._open(self.board.click_targets(index))
        around = [index + step for step in self.grid.around]
        for mine in around:
            if self.numbers[mine] == MINE and self.board.tiles[mine] != FLAG:
                self.board.mark(mine, FLAG)
                self._credit({mine + step for step in self.grid.around}, 1)
                clicks += 1
        self._open([i for i in around if self.board.tiles[i] in OPENABLE])
        return clicks + 1

    def _open(self, targets: list[int]) -> int:
        for index in map(self.grid.index, self.board.open(targets)):
            self.gains[self.place[index]] += 1
            if near := self.units.pop(index, None):
                self._credit(near, -1)
                near.clear()  # The other cells of an opening share this set.
        return 1 if targets else 0

    def _credit(self, cells: set[int], amount: int) -> None:
        for index in cells:
            if self.numbers[index] < COVERED:
                self.gains[self.place[index]] += amount
