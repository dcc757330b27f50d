"""Describe a step of reasoning, name its shape, and find the steps that take few numbers."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import combinations
from typing import Literal, NamedTuple

from sweeper.mines import Cell

Cells = frozenset[Cell]
NONE: Cells = frozenset()

Rule = Literal["one", "two", "chain", "count", "whole"]
"""The rules are listed from the easiest. `whole` is a proof that is too long to spell out."""

Effect = Literal["full", "tight", "over", "short"]
"""Under a supposition a number has all its mines, needs all its remaining cells, has too many
mines, or has too few cells."""

# `distance` is squared, so it is at most this for cells that touch at a side or a corner.
_TOUCHING = 2


class Shape(StrEnum):
    """The shapes are listed from the easiest. Each equals its name in `solve --json`."""

    SINGLE = "single"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCED = "reduced"
    HOLE = "hole"
    TRIANGLE = "triangle"
    CORNERS = "corners"
    CHAIN = "chain"
    COUNT = "count"


_NAMED_BY_DIGITS = (Shape.ONE_ONE, Shape.ONE_TWO, Shape.ONE_TWO_ONE, Shape.ONE_TWO_TWO_ONE)


class Number(NamedTuple):
    """A number is an open cell with its covered neighbours. Its `cells` are still in doubt."""

    cell: Cell
    shown: int
    cells: Cells
    mines: Cells = NONE
    safe: Cells = NONE

    @property
    def need(self) -> int:
        return self.shown - len(self.mines)


class Link(NamedTuple):
    """A link says what a supposition does to one number."""

    number: Number
    effect: Effect
    cause: Cells
    """These are the number's supposed mines if it is `full` or `over`, or else its safe cells."""


class Case(NamedTuple):
    """A case is a second supposition, with the links that show it to be impossible."""

    cell: Cell
    mine: bool
    links: tuple[Link, ...]


class Step(NamedTuple):
    """`numbers` prove `safe` and `mines`, once earlier steps have settled the cells in `given`."""

    rule: Rule
    numbers: tuple[Number, ...]
    safe: Cells
    mines: Cells
    given: Cells = NONE
    pattern: str = ""
    """Players call the step by this name, such as `1-2-1`."""
    split: int = 0
    """If the step weighs two sides, as a 1-2 does, this many numbers come first and need more."""
    links: tuple[Link, ...] = ()
    """A `chain` supposes the opposite, and follows it through these links."""
    cases: tuple[Case, ...] = ()
    """If the links end without a contradiction, the chain goes on in these two cases."""
    effect: Effect | None = None
    """In a `count`, supposing the opposite does this to the mine total."""
    left: int = 0
    """In a `count`, this many mines are not among `given`."""

    @property
    def cells(self) -> Cells:
        return self.safe | self.mines

    @property
    def shape(self) -> Shape:
        """A shape that is named by its digits is `reduced` if known mines make it show others."""
        shape = self.basic_shape
        return Shape.REDUCED if shape in _NAMED_BY_DIGITS and mines_of(self.numbers) else shape

    @property
    def basic_shape(self) -> Shape:
        """This is the shape after the known mines have been subtracted."""
        if self.rule == "one":
            return Shape.SINGLE
        if self.rule == "two":
            return _pair_shape(*self.numbers) if self.split else Shape(self.pattern)
        if self.rule != "chain":
            return Shape.COUNT
        # Three numbers turn a corner if they lie within one 2×2 block.
        close = all(distance(a.cell, b.cell) <= _TOUCHING for a, b in combinations(self.numbers, 2))
        return Shape.CORNERS if len({n.cell for n in self.numbers}) == 3 and close else Shape.CHAIN

    @property
    def can_be_told(self) -> bool:
        """A step cannot be told if it says only that no layout of mines would fit otherwise."""
        ways = (self.split, self.links, self.cases, self.effect, self.counts_elsewhere)
        return self.rule in ("one", "two") or any(ways)

    @property
    def counts_elsewhere(self) -> bool:
        """A count about cells that its numbers do not touch needs no supposing."""
        return self.rule == "count" and self.cells.isdisjoint(cells_of(self.numbers))

    @property
    def obvious(self) -> bool:
        """A step is obvious if its number has just as many covered cells as it counts."""
        return self.rule == "one" and not self.safe and not self.given


class Reason(NamedTuple):
    """Each step of a reason comes after those that it builds on, and the last is its result."""

    steps: tuple[Step, ...]
    flags: Cells
    """These are the player's flags on cells that the steps mention. No step relies on them."""

    @property
    def last(self) -> Step:
        return self.steps[-1]

    @property
    def unflagged_premises(self) -> Cells:
        """The last step takes these mines as known, but the player has not flagged them."""
        return (self.last.given & mines_of(self.steps)) - self.flags


def given_by(*numbers: Number) -> Cells:
    return NONE.union(*(number.mines | number.safe for number in numbers))


def cells_of(numbers: Iterable[Number]) -> Cells:
    return NONE.union(*(number.cells for number in numbers))


def mines_of(parts: Iterable[Number | Step]) -> Cells:
    return NONE.union(*(part.mines for part in parts))


def distance(one: Cell, other: Cell) -> int:
    """Return the square of the distance, which is enough to tell which cell is nearer."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _pair_shape(first: Number, second: Number) -> Shape:
    shared = first.cells & second.cells
    if len(shared) > 2:
        return Shape.TRIANGLE
    if max(distance(*shared), distance(first.cell, second.cell)) > _TOUCHING:
        return Shape.HOLE
    return Shape.ONE_ONE if first.need == second.need else Shape.ONE_TWO


def by_one(number: Number) -> Step | None:
    """The step is given only the cells that it needs: known mines, or else known safe cells."""
    cell, shown, cells = number.cell, number.shown, number.cells
    mines, safe = number.mines, number.safe
    if number.need == 0:
        return Step("one", (Number(cell, shown, cells | safe, mines),), cells | safe, NONE, mines)
    if number.need == len(cells):
        plain = Number(cell, shown, cells | mines, NONE, safe)
        return Step("one", (plain,), NONE, plain.cells, safe)
    return None


def by_two(one: Number, other: Number, numbers: Mapping[Cell, Number]) -> Iterator[Step]:
    """If a number needs as many more mines than another as it has cells to itself, those are
    mines, and the cells that the other has to itself are safe. It comes first in the step."""
    if not (0 < one.need < len(one.cells) and 0 < other.need < len(other.cells)):
        return
    for first, second in ((one, other), (other, one)):
        mines = first.cells - second.cells
        if first.need - second.need != len(mines):
            continue
        safe = second.cells - first.cells
        if not (mines or safe):
            continue
        beside = distance(first.cell, second.cell) == 1
        pattern = f"1-{first.need}" if beside and second.need == 1 and first.need <= 2 else ""
        if pattern == "1-2" and (row := _row_pattern(second, first, numbers)):
            yield row
        yield Step("two", (first, second), safe, mines, given_by(first, second), pattern, split=1)


def _row_pattern(one: Number, two: Number, numbers: Mapping[Cell, Number]) -> Step | None:
    """Find the 1-2-1 or 1-2-2-1 in which a second 1-2 faces this one, each filling the other's
    1."""
    down, across = two.cell[0] - one.cell[0], two.cell[1] - one.cell[1]
    row = [one, two]
    while row[-1].need == 2 and len(row) < 4:
        following = numbers.get((row[-1].cell[0] + down, row[-1].cell[1] + across))
        if following is None:
            return None
        row.append(following)
    near, far = two.cells - one.cells, row[-2].cells - row[-1].cells
    if row[-1].need != 1 or len(far) != 1 or not (near <= row[-1].cells and far <= one.cells):
        return None
    row.sort()
    safe = (row[0].cells | row[-1].cells) - near - far
    pattern = "-".join(str(number.need) for number in row)
    return Step("two", tuple(row), safe, near | far, given_by(*row), pattern)
