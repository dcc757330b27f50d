"""Lays the mines, and keeps what the player sees as cells are opened and marked."""

from collections.abc import Iterable
from random import Random

from sweeper.errors import RuleError, SweeperError
from sweeper.game import State
from sweeper.mines.grid import Grid, Mask, MaskedCells, PerCell, Plane, from_bits, ones, to_bits
from sweeper.mines.rules import Cell, Difficulty
from sweeper.mines.tiles import COVERED, EDGE, EXPLODED, FLAG, MINE, QUESTION, WRONG_FLAG

_NUMBER = PerCell(lambda content, count: content or count)
_TO_MINE = bytes.maketrans(b"\1", bytes([MINE]))


class Layout:
    """A Layout says where the mines are. The solver is never given one, so a hint cannot cheat."""

    def __init__(self, rows: int, cols: int, is_mine: Plane) -> None:
        """`is_mine` has a 0 or a 1 for each cell, row after row."""
        self.grid = grid = Grid(rows, cols)
        self.is_mine = bytes(is_mine)
        self.mines = is_mine.count(1)
        counts = grid.block_sums(grid.with_guards(is_mine, 0))
        self.numbers = _NUMBER(grid.with_guards(is_mine.translate(_TO_MINE), EDGE), counts)
        """This plane has what lies under each cell: its number, MINE or EDGE."""

    @classmethod
    def of_cells(cls, rows: int, cols: int, mine_cells: Iterable[Cell]) -> "Layout":
        is_mine = bytearray(rows * cols)
        for row, col in mine_cells:
            if not (0 <= row < rows and 0 <= col < cols):
                raise RuleError("the mine at [{row}, {col}] is off the board", row=row, col=col)
            if is_mine[row * cols + col]:
                raise RuleError("the mine at [{row}, {col}] is listed twice", row=row, col=col)
            is_mine[row * cols + col] = 1
        return cls(rows, cols, is_mine)

    @classmethod
    def unpack(cls, rows: int, cols: int, packed: bytes) -> "Layout":
        if len(packed) != (rows * cols + 7) // 8:
            raise RuleError("the layout does not fit a {cols}×{rows} board", cols=cols, rows=rows)
        return cls(rows, cols, from_bits(int.from_bytes(packed), 8 * len(packed))[: rows * cols])

    def pack(self) -> bytes:
        """Return a bit per cell, row after row, from the highest bit of the first byte."""
        padded = self.is_mine + bytes(-len(self.is_mine) % 8)
        return to_bits(padded).to_bytes(len(padded) // 8)

    def mine_cells(self) -> list[Cell]:
        return [divmod(index, self.grid.cols) for index in ones(self.is_mine)]

    def has_mine(self, cell: Cell) -> bool:
        return self.numbers[self.grid.index(cell)] == MINE


class NoBoardError(SweeperError):
    """No board was found that logic alone can clear."""


class ImpossibleBoardError(NoBoardError):
    """No such board exists, so searching again cannot help."""


def spared_cells(difficulty: Difficulty, start: Cell) -> list[Cell]:
    """Return the 3×3 around the first click, or only its cell where the mines would not fit."""
    block = difficulty.block(start)
    return block if difficulty.mines <= difficulty.cells - len(block) else [start]


def random_layout(
    difficulty: Difficulty, start: Cell, rng: Random, *, opening: bool = True
) -> Layout:
    """Without `opening`, only the first click's own cell is kept free of mines."""
    (rows, cols), mines = difficulty.size, difficulty.mines
    free = spared_cells(difficulty, start) if opening else [start]
    spared = [row * cols + col for row, col in free]
    places = rows * cols - len(spared)
    # Drawing again after a collision is quick while half the places are free, so on a dense
    # board it is the safe cells that are drawn.
    drawn, wanted = (1, mines) if 2 * mines <= places else (0, places - mines)
    is_mine = bytearray([1 - drawn]) * places
    # A seed must give the same board for ever, and `random` is the only method of Random whose
    # results Python promises to keep from version to version.
    random = rng.random
    while wanted:
        place = int(random() * places)
        if is_mine[place] != drawn:
            is_mine[place] = drawn
            wanted -= 1
    for index in spared:
        is_mine.insert(index, 0)
    return Layout(rows, cols, is_mine)


OPENABLE = (COVERED, QUESTION)

_CAN_FLOOD = PerCell(lambda tile, number: tile in OPENABLE and number == 0)
_REACHED = PerCell(lambda tile, blanks_near: tile in OPENABLE and blanks_near > 0)
_ONLY_IF = PerCell(lambda reached, number: number if reached else EDGE)
_OVER = PerCell(lambda new, old: old if new == EDGE else new)
_NUMBER_OR_FLAG = PerCell(lambda tile, number: FLAG if tile == FLAG else number)
_IS_OPENABLE = bytes(tile in OPENABLE for tile in range(256))
_AFTER_WIN = bytes.maketrans(bytes(OPENABLE), bytes([FLAG, FLAG]))

# A flood works run by run. Past this many runs of blanks a row, working on whole rows is quicker.
_RUNS_A_ROW = 8


@PerCell
def _after_loss(tile: int, under: int) -> int:
    if tile == FLAG:
        return FLAG if under == MINE else WRONG_FLAG
    return MINE if under == MINE else tile


class Board:
    """Cells are indexes into the planes of `grid`. An exploded mine stays covered here."""

    def __init__(self, rows: int, cols: int) -> None:
        self.grid = Grid(rows, cols)
        self.tiles = bytearray(self.grid.with_guards(bytes([COVERED]) * (rows * cols), EDGE))
        self.layout: Layout | None = None
        self.flags = 0
        self.opened = 0
        self.exploded: list[int] = []
        self._numbers = b""
        self._can_flood = bytearray(len(self.tiles))
        self._flooded = bytearray()
        """Once a flood has reached a cell, it shows this: its number, unless it is flagged."""

    def lay(self, layout: Layout) -> None:
        self.layout = layout
        self._numbers = layout.numbers
        self._can_flood = bytearray(_CAN_FLOOD(self.tiles, layout.numbers))
        self._flooded = bytearray(_NUMBER_OR_FLAG(self.tiles, layout.numbers))

    def mark(self, index: int, tile: int) -> None:
        self.flags += (tile == FLAG) - (self.tiles[index] == FLAG)
        self.tiles[index] = tile
        if self.layout:
            self._can_flood[index] = tile != FLAG and self._numbers[index] == 0
            self._flooded[index] = FLAG if tile == FLAG else self._numbers[index]

    def visible(self) -> bytes:
        return bytes(self.tiles.translate(None, bytes([EDGE])))

    def click_targets(self, index: int) -> list[int]:
        return [index] if self.tiles[index] in OPENABLE else []

    def chord_targets(self, index: int) -> list[int]:
        tiles = self.tiles
        around = [index + step for step in self.grid.steps]
        if tiles[index] != [tiles[i] for i in around].count(FLAG):
            return []
        return [i for i in around if tiles[i] in OPENABLE]

    def open(self, targets: list[int]) -> MaskedCells:
        """Open the safe targets and explode the others. Returns all the cells that opened."""
        masks: list[Mask] = []
        for index in targets:
            number = self._numbers[index]
            if number == MINE:
                self.exploded.append(index)
            elif self._can_flood[index]:
                masks += self._flood(index)
            elif self.tiles[index] in OPENABLE:
                self.tiles[index] = number
                masks.append((index, b"\1"))
        cells = MaskedCells(self.grid, masks)
        self.opened += len(cells)
        return cells

    def picture(self, start: int, stop: int, state: State) -> bytes:
        """Return a stretch of tiles, with what the end of a game reveals."""
        shown = bytes(self.tiles[start:stop])
        if state == State.WON:
            return shown.translate(_AFTER_WIN)
        if state != State.LOST:
            return shown
        revealed = bytearray(_after_loss(shown, self._numbers[start:stop]))
        for index in self.exploded:
            if start <= index < stop:
                revealed[index - start] = EXPLODED
        return bytes(revealed)

    def _flood(self, index: int) -> list[Mask]:
        """Open the blanks that touch this one, and everything next to them."""
        runs = self.grid.take_region(self._can_flood, index, _RUNS_A_ROW * self.grid.rows)
        if not runs:
            return [self._flood_by_rows(index)]
        tiles, flooded = self.tiles, self._flooded
        masks: list[Mask] = []
        # Sorted, the masks give their cells in reading order.
        for start, stop in sorted(self.grid.surround(runs)):
            masks.append((start, tiles[start:stop].translate(_IS_OPENABLE)))
            tiles[start:stop] = flooded[start:stop]
        return masks

    def _flood_by_rows(self, index: int) -> Mask:
        """This works on the whole of each row that is reached, which suits a vast opening."""
        start, blanks = self.grid.take_area(self._can_flood, index)
        stop = start + len(blanks)
        tiles = self.tiles[start:stop]
        reached = _REACHED(tiles, self.grid.block_sums(blanks))
        self.tiles[start:stop] = _OVER(_ONLY_IF(reached, self._numbers[start:stop]), tiles)
        return start, reached
