"""One step of reasoning, in a form that can be put into words and marked on a board."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from sweeper.mines.rules import Cell

Cells = frozenset[Cell]
NONE: Cells = frozenset()

Rule = Literal["one", "two", "chain", "count", "whole"]
"""The rules are listed from the easiest. `whole` is a proof that is too long to spell out."""

Effect = Literal["full", "tight", "over", "short"]
"""What a supposition does to a number: it has all its mines, or needs all its remaining cells,
or has too many mines, or too few cells."""


class Number(NamedTuple):
    """An open cell and its covered neighbours: those still in doubt, and those settled before."""

    cell: Cell
    shown: int
    cells: Cells
    mines: Cells = NONE
    safe: Cells = NONE

    @property
    def need(self) -> int:
        return self.shown - len(self.mines)


class Link(NamedTuple):
    """What a supposition does to one number."""

    number: Number
    effect: Effect
    cause: Cells
    """The number's supposed mines if it is `full` or `over`, and else its supposed safe cells."""


class Case(NamedTuple):
    """A second supposition, and the links that show it to be impossible."""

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
    """The players' name for it, such as `1-2-1`."""
    split: int = 0
    """If the step weighs some numbers against the rest, as in a 1-2: how many are on the side that
    needs the most. They come first."""
    links: tuple[Link, ...] = ()
    """In a `chain`, what follows from supposing the opposite, one number after another."""
    cases: tuple[Case, ...] = ()
    """If the links end without a contradiction, the two cases in which the chain goes on."""
    effect: Effect | None = None
    """In a `count`, what supposing the opposite does to the mine total."""
    left: int = 0
    """In a `count`, the mines that are not among `given`."""

    @property
    def cells(self) -> Cells:
        return self.safe | self.mines

    @property
    def can_be_told(self) -> bool:
        """False if all that can be said is that no layout of mines would fit otherwise."""
        if self.rule == "count":
            return bool(self.effect) or self.cells.isdisjoint(cells_of(self.numbers))
        return self.rule in ("one", "two") or bool(self.split or self.links or self.cases)

    @property
    def obvious(self) -> bool:
        """Whether this is a number with just as many covered cells as it counts."""
        return self.rule == "one" and not self.safe and not self.given


class Reason(NamedTuple):
    """Steps, each after those that it builds on. The last one is the point of them all."""

    steps: tuple[Step, ...]
    flags: Cells
    """The player's flags on cells that the steps mention. No step relies on them."""

    @property
    def last(self) -> Step:
        return self.steps[-1]


def given_by(*numbers: Number) -> Cells:
    return NONE.union(*(number.mines | number.safe for number in numbers))


def cells_of(numbers: Iterable[Number]) -> Cells:
    return NONE.union(*(number.cells for number in numbers))


def distance(one: Cell, other: Cell) -> int:
    """The square of the distance, which is enough to tell which of two cells is nearer."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
