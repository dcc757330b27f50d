"""The cells that have locked."""

from sweeper.blocks.pieces import STATES, Shape

EMPTY = "."


class Ground:
    def __init__(self, cols: int, height: int) -> None:
        self.cols = cols
        self.height = height
        self.lines = [EMPTY * cols] * height
        """A string per row from the floor up, with the kind of piece that left each cell."""

    @property
    def empty(self) -> bool:
        return self.lines.count(EMPTY * self.cols) == self.height

    @property
    def top(self) -> int:
        """How many rows high the pile is."""
        return self.height - self.lines.count(EMPTY * self.cols)

    def filled(self, x: int, y: int) -> bool:
        """Everything beyond the edges counts as filled."""
        return not (0 <= x < self.cols and 0 <= y < self.height and self.lines[y][x] == EMPTY)

    def fits(self, shape: Shape) -> bool:
        kind, left, bottom, turns = shape
        return not any(self.filled(left + x, bottom + y) for x, y in STATES[kind][turns])

    def landing(self, shape: Shape) -> Shape:
        """Where a shape comes to rest if it falls straight down."""
        while self.fits(lower := shape.moved(0, -1)):
            shape = lower
        return shape

    def take(self, shape: Shape) -> tuple[int, ...]:
        """Lock a shape in and remove the full rows. Returns where they stood, lowest first."""
        cells = shape.cells
        for x, y in cells:
            self.lines[y] = self.lines[y][:x] + shape.kind + self.lines[y][x + 1 :]
        full = sorted({y for _x, y in cells if EMPTY not in self.lines[y]})
        for y in reversed(full):
            del self.lines[y]
            self.lines.append(EMPTY * self.cols)
        return tuple(full)
