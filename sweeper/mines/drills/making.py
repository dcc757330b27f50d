"""Make practice positions that each depend on one shape. docs/training.md describes them.

A small game is dealt and played by every means except the wanted shape. If that leaves the shape
as the easiest way on, the position is cut out of the game at that moment.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

from sweeper.mines import Cell, Layout
from sweeper.mines.coach import (
    Cells,
    Doubt,
    Number,
    Reason,
    Shape,
    Step,
    by_two,
    explain,
    middle,
    shape_of,
)
from sweeper.mines.generator.cell_sets import CellSet, CellSets, pick, sample, spots, without
from sweeper.mines.solver import Position, solve
from sweeper.mines.tiles import COVERED, EDGE, FLAG

SIDE = 8
MINES = 12

# There are only a few openings smaller than this, and a player would learn them by heart.
_LEAST_OPEN = 12
_SETS = CellSets(SIDE, SIDE)
_BEYOND_PAIRS = (Shape.CORNERS, Shape.CHAIN, Shape.COUNT)
# Few games hold these shapes, so a game is played only if one of its rows has the digits.
_DIGITS = {Shape.ONE_TWO_ONE: bytes([1, 2, 1]), Shape.ONE_TWO_TWO_ONE: bytes([1, 2, 2, 1])}


class UnprovenFlags(NamedTuple):
    """A chord trusted these flags though nothing proved them."""

    number: Cell
    cells: Cells
    reason: Reason | None
    """This says why one of them is on a safe cell, if the numbers show that."""
    doubts: tuple[Doubt, ...]


class Drill(NamedTuple):
    shape: Shape
    position: Position
    safe: list[Cell]
    reason: Reason
    mistake: Cell | None = None
    """If the position is from the player's own game, they went wrong on this cell."""
    flags: UnprovenFlags | None = None
    """If there are any, the task is to take one of them off, and not to open a cell."""


def make_drill(shape: Shape, rng: Random) -> Drill:
    while True:
        start = pick(_SETS.all, rng)
        game = _Game(sample(without(_SETS.all, _SETS.around(start)), MINES, rng), start)
        if _DIGITS.get(shape, b"") not in game.numbers:
            continue
        for position in game.candidates(shape, rng):
            if drill := _as_drill(_turned(position, rng), shape):
                return drill


def mixed_shapes(rng: Random) -> Iterator[Shape]:
    """Yield shapes without end, so that every shape comes once before any comes again."""
    while True:
        yield from sorted(Shape, key=lambda _shape: rng.random())


def _turned(position: Position, rng: Random) -> Position:
    """Turn and mirror a square board in one of the eight ways."""
    tiles = position.tiles
    rows = [tiles[start : start + SIDE] for start in range(0, SIDE * SIDE, SIDE)]
    if rng.random() < 0.5:
        rows = [tiles[col::SIDE] for col in range(SIDE)]
    if rng.random() < 0.5:
        rows.reverse()
    if rng.random() < 0.5:
        rows = [row[::-1] for row in rows]
    return Position(SIDE, SIDE, MINES, b"".join(rows))


def _as_drill(position: Position, shape: Shape) -> Drill | None:
    safe = solve(position).safe
    if not safe or _passes_by_luck(position, _SETS.of_cells(safe)):
        return None
    reason = explain(position, safe, middle(position), mine=False)
    earlier = reason.steps[:-1]
    if shape_of(reason.last) != shape or not all(step.obvious for step in earlier):
        return None
    if not reason.last.can_be_told:
        return None
    # Finding more than one mine without a flag would take longer than the shape itself.
    if sum(not step.mines <= reason.flags for step in earlier) > 1:
        return None
    return Drill(shape, position, safe, reason)


def _passes_by_luck(position: Position, safe: CellSet) -> bool:
    """Luck passes if most of the covered cells are safe, or most of those that touch a number."""
    tiles = [(divmod(index, SIDE), tile) for index, tile in enumerate(position.tiles)]
    covered = _SETS.of_cells(cell for cell, tile in tiles if tile == COVERED)
    front = covered & _SETS.around(_SETS.of_cells(cell for cell, tile in tiles if tile < COVERED))
    return any(2 * (cells & safe).bit_count() > cells.bit_count() for cells in (covered, front))


class _Game:
    """The player of this game knows the rules for one and two numbers, and always guesses right."""

    def __init__(self, mines: CellSet, start: CellSet) -> None:
        self.numbers = Layout(SIDE, SIDE, _SETS.plane(mines)).numbers
        self._mines = mines
        self._opened = start
        self._known_mines = 0

    def candidates(self, shape: Shape, rng: Random) -> Iterator[Position]:
        """Play to the end, and yield each position in which the shape may be the only way on."""
        around = _SETS.around
        while unopened := _SETS.all ^ self._mines ^ self._opened:
            # A mine is flagged once it touches a number that has no safe cell left to open.
            flags = around(without(self._opened, around(unopened))) & self._mines
            self._known_mines |= flags
            grown = self._opened.bit_count() >= _LEAST_OPEN
            satisfied = without(self._opened, around(self._mines ^ self._known_mines))
            if safe := around(satisfied) & unopened:
                beside_blanks = around(without(self._opened, around(self._mines))) & unopened
                if shape == Shape.SINGLE and grown and not beside_blanks:
                    # Without the flags, the player first has to find a mine by a single number.
                    yield self._position(flags if rng.random() < 0.5 else 0)
                self._opened |= beside_blanks or safe
                continue
            steps = self._pair_steps()
            wanted = [set(s.numbers) for s in steps if s.safe and shape_of(s) == shape]
            # The two ends of a 1-2-1 are steps too, but they are part of what is wanted.
            others = [s for s in steps if not any(set(s.numbers) <= each for each in wanted)]
            if grown and not others and (wanted or shape in _BEYOND_PAIRS):
                yield self._position(flags)
            if steps:
                step = (others or steps)[0]
                self._opened |= _SETS.of_cells(step.safe)
                self._known_mines |= _SETS.of_cells(step.mines)
            else:
                self._opened |= pick(around(self._opened) & unopened or unopened, rng)

    def _pair_steps(self) -> list[Step]:
        in_doubt = _SETS.all ^ self._opened ^ self._known_mines
        numbers = {}
        for spot in spots(self._opened & _SETS.around(in_doubt)):
            cell, block = divmod(spot, _SETS.stride), _SETS.around(1 << spot)
            shown = (block & self._mines).bit_count()
            known = _cells(block & self._known_mines)
            numbers[cell] = Number(cell, shown, _cells(block & in_doubt), known)
        return [
            step
            for one, other in combinations(numbers.values(), 2)
            if not one.cells.isdisjoint(other.cells)
            for step in by_two(one, other, numbers)
        ]

    def _position(self, flags: CellSet) -> Position:
        numbers = self.numbers.translate(None, bytes([EDGE]))
        cells = zip(numbers, _SETS.plane(self._opened), _SETS.plane(flags), strict=True)
        tiles = (
            number if is_open else FLAG if flag else COVERED for number, is_open, flag in cells
        )
        return Position(SIDE, SIDE, MINES, bytes(tiles))


def _cells(cells: CellSet) -> Cells:
    return frozenset(divmod(spot, _SETS.stride) for spot in spots(cells))
