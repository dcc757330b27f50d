"""Keeps the cells that have locked, moves the piece that falls on them, and scores it."""

from typing import NamedTuple

from sweeper.blocks.modes import LOCK_DELAY, LOCK_MOVES
from sweeper.blocks.pieces import STATES, Piece

EMPTY = "."


class Ground:
    def __init__(self, cols: int, height: int) -> None:
        self.cols = cols
        self.height = height
        self.lines = [EMPTY * cols] * height
        """Each row, from the floor up, has the kind of piece that left each of its cells."""

    @property
    def top(self) -> int:
        """The pile is this many rows high."""
        return self.height - self.lines.count(EMPTY * self.cols)

    def filled(self, x: int, y: int) -> bool:
        """Everything beyond the edges counts as filled."""
        return not (0 <= x < self.cols and 0 <= y < self.height and self.lines[y][x] == EMPTY)

    def fits(self, shape: Piece) -> bool:
        kind, left, bottom, turns = shape
        return not any(self.filled(left + x, bottom + y) for x, y in STATES[kind][turns])

    def landing(self, shape: Piece) -> Piece:
        """Return where a shape comes to rest if it falls straight down."""
        while self.fits(lower := shape.moved(0, -1)):
            shape = lower
        return shape

    def take(self, shape: Piece) -> tuple[int, ...]:
        """Lock a shape in and remove the full rows. Returns where they stood, lowest first."""
        cells = shape.cells
        for x, y in cells:
            self.lines[y] = self.lines[y][:x] + shape.kind + self.lines[y][x + 1 :]
        full = sorted({y for _x, y in cells if EMPTY not in self.lines[y]})
        for y in reversed(full):
            del self.lines[y]
            self.lines.append(EMPTY * self.cols)
        return tuple(full)


class Falling:
    def __init__(self, ground: Ground, shape: Piece, row_time: int, lock_delay: bool) -> None:
        self.shape = shape
        self.kick: int | None = None
        """If the last movement was a turn, this is the index of the offset that it used."""
        self.resting = False
        self.rested = 0
        """This many milliseconds of the lock delay have passed."""
        self._ground = ground
        self._row_time = row_time
        self._lock_delay = lock_delay
        self._fall_time = 0
        """This many microseconds have passed towards the next row of falling."""
        self._lowest = shape.bottom
        self._landed = False
        self._moves = 0
        self._settle()

    @property
    def due(self) -> int:
        if self.resting and self._lock_delay:
            return LOCK_DELAY - self.rested
        return max(0, -((self._fall_time - self._row_time) // 1000))

    @property
    def out_of_moves(self) -> bool:
        """A piece that has used up its moves on the ground locks at once."""
        return self._lock_delay and self.resting and self._moves >= LOCK_MOVES

    def wait(self, ms: int) -> None:
        if self.resting and self._lock_delay:
            self.rested += ms
        else:
            self._fall_time += 1000 * ms

    def fall(self) -> None:
        """Fall one row by gravity. What is left of the millisecond counts towards the next."""
        self._fall_time -= self._row_time
        self._place(self.shape.moved(0, -1))

    def push(self, shape: Piece) -> None:
        """Move down by a soft or hard drop. In the modern game this restarts gravity's timer."""
        if self._lock_delay:
            self._fall_time = 0
        self._place(shape)

    def steer(self, shape: Piece, kick: int | None) -> None:
        """Move by a shift or a turn, which uses up a move once the piece has landed."""
        self._moves += self._landed
        self._place(shape, kick)

    def _place(self, shape: Piece, kick: int | None = None) -> None:
        self.shape, self.kick, self.rested = shape, kick, 0
        if (bottom := shape.bottom) < self._lowest:
            self._lowest, self._landed, self._moves = bottom, False, 0
        self._settle()

    def _settle(self) -> None:
        self.resting = not self._ground.fits(self.shape.moved(0, -1))
        if self.resting and self._lock_delay:
            self._landed, self._fall_time = True, 0


# Scoring

_COMBO = 50
# The points are listed by the number of rows cleared. A mini spin cannot clear three, because
# three full rows would fill both corners beside the T's point.
_POINTS = {"": (0, 100, 300, 500, 800), "mini": (100, 200, 400), "full": (400, 800, 1200, 1600)}
_EMPTIED = (0, 800, 1200, 1800, 2000)
_EMPTIED_BACK_TO_BACK = 3200
# These go clockwise from the top left, so a T after n turns points between corners n and n + 1.
_CORNERS = ((0, 2), (2, 2), (2, 0), (0, 0))
_LAST_KICK = 4


class Clear(NamedTuple):
    """A Clear says what one piece did as it locked."""

    rows: tuple[int, ...] = ()
    """The rows that vanished stood here, counted from the floor."""
    spin: str = ""
    """This is `full`, `mini` or empty."""
    points: int = 0
    combo: int = 0
    """This many pieces just before this one cleared rows too."""
    back_to_back: bool = False
    emptied: bool = False


def spin_of(ground: Ground, shape: Piece, kick: int | None) -> str:
    """`kick` is the index of the offset used, if the shape's last movement was a turn."""
    if shape.kind != "T" or kick is None:
        return ""
    corners = [ground.filled(shape.x + x, shape.y + y) for x, y in _CORNERS]
    if sum(corners) < 3:
        return ""
    pointed = corners[shape.turns] and corners[(shape.turns + 1) % 4]
    return "full" if pointed or kick == _LAST_KICK else "mini"


class Streaks:
    """Scores each locked piece, and keeps track of combos and back-to-back clears."""

    def __init__(self) -> None:
        self._run = 0
        self._difficult = False

    def score(self, rows: tuple[int, ...], spin: str, emptied: bool, level: int) -> Clear:
        count = len(rows)
        points = _POINTS[spin][count]
        if not rows:
            self._run = 0
            return Clear(rows, spin, points * level)
        difficult = count == 4 or bool(spin)
        back_to_back, combo = difficult and self._difficult, self._run
        self._difficult, self._run = difficult, combo + 1
        if back_to_back:
            points = points * 3 // 2
        if emptied:
            points += _EMPTIED_BACK_TO_BACK if back_to_back and count == 4 else _EMPTIED[count]
        return Clear(rows, spin, (points + _COMBO * combo) * level, combo, back_to_back, emptied)
