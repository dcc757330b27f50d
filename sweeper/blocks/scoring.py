"""What a locked piece is worth."""

from typing import NamedTuple

from sweeper.blocks.ground import Ground
from sweeper.blocks.pieces import Piece

SOFT_DROP_POINTS = 1
HARD_DROP_POINTS = 2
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
    """What one piece did as it locked."""

    rows: tuple[int, ...] = ()
    """Where the rows that vanished stood, counted from the floor."""
    spin: str = ""
    """`full`, `mini` or nothing."""
    points: int = 0
    combo: int = 0
    """How many pieces just before this one cleared rows too."""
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
