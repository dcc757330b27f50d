"""Defines, turns and deals the seven pieces. x grows to the right and y upward."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

Cell = tuple[int, int]

# Each piece is drawn as it spawns, top row first, in the square box that it turns in.
_BOXES = {
    "I": ".... #### .... ....",
    "O": "## ##",
    "T": ".#. ### ...",
    "S": ".## ##. ...",
    "Z": "##. .## ...",
    "J": "#.. ### ...",
    "L": "..# ### ...",
}
KINDS = "".join(_BOXES)

# A clockwise turn tries these offsets, which are listed by the state that it leaves.
_KICKS = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_I_KICKS = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)


def _states(box: str) -> list[tuple[Cell, ...]]:
    lines = box.split()[::-1]
    cells = [(x, y) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark == "#"]
    states = []
    for _turn in range(4):
        states.append(tuple(sorted(cells)))
        cells = [(y, len(lines) - 1 - x) for x, y in cells]
    return states


STATES = {kind: _states(box) for kind, box in _BOXES.items()}
"""Each piece fills these cells of its box, after no, one, two and three clockwise turns."""


class Piece(NamedTuple):
    """`x` and `y` are the bottom left cell of the piece's box."""

    kind: str
    x: int = 0
    y: int = 0
    turns: int = 0

    @property
    def cells(self) -> list[Cell]:
        return [(self.x + x, self.y + y) for x, y in STATES[self.kind][self.turns]]

    @property
    def bottom(self) -> int:
        return self.y + min(y for _x, y in STATES[self.kind][self.turns])

    def moved(self, dx: int, dy: int) -> "Piece":
        return Piece(self.kind, self.x + dx, self.y + dy, self.turns)


def centred(kind: str, cols: int) -> Piece:
    """Return a new piece in the middle of the field, or half a cell to the left of it."""
    return Piece(kind, (cols - len(_BOXES[kind].split())) // 2)


def kicks(shape: Piece, way: int) -> list[Piece]:
    """Return the places that a turn tries, in order. `way` is 1 for clockwise, or else -1."""
    turned = shape._replace(turns=(shape.turns + way) % 4)
    table = _I_KICKS if shape.kind == "I" else _KICKS
    # A turn back tries the opposites of the turn that it undoes.
    offsets = table[shape.turns if way > 0 else turned.turns]
    return [turned.moved(dx * way, dy * way) for dx, dy in offsets]


# A Record holds only the seed, so these two deals are part of the file format and can never change.


def bags(seed: int) -> Iterator[str]:
    """Deal all seven pieces in some order, then all seven again."""
    chance = Random(seed)
    while True:
        bag = list(KINDS)
        while bag:
            yield bag.pop(int(chance.random() * len(bag)))


def draws(seed: int) -> Iterator[str]:
    """Deal any piece, whatever came before."""
    chance = Random(seed)
    while True:
        yield KINDS[int(chance.random() * len(KINDS))]
